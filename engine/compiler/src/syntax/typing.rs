//! Characters that a phone, a word processor or a chat put into a text behind its author's back.
//!
//! One of them seldom comes alone, so each kind is reported once, with one fix for all of it.

use std::ops::Range;

use crate::diagnostics::Context;
use crate::{Code, Diagnostic, Edit, Fix, Span};

const DOUBLE_QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '＂', '「', '」'];
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '＇'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slip {
    LineEnd,
    Fence,
    CurlyQuote,
    Invisible,
    OtherScript,
}

impl Slip {
    const ALL: [Self; 5] =
        [Self::LineEnd, Self::Fence, Self::CurlyQuote, Self::Invisible, Self::OtherScript];

    pub(super) fn cause(self) -> &'static str {
        match self {
            Self::LineEnd => "this line ends in a character that TOML takes for no line end",
            Self::Fence => "this is a Markdown fence, which was copied along with the text",
            Self::CurlyQuote => "these are curly quotes",
            Self::Invisible => "there is an invisible character here",
            Self::OtherScript => "these are full-width or non-Latin digits or signs",
        }
    }

    pub(super) fn remedy(self) -> &'static str {
        match self {
            Self::LineEnd => "Use ordinary line ends",
            Self::Fence => "Remove the fences",
            Self::CurlyQuote => "Use straight quotes",
            Self::Invisible => "Use plain spaces, and remove other invisible characters",
            Self::OtherScript => "Use the plain ones, such as 0 to 9",
        }
    }
}

/// What a character outside of quotes was meant as, if it cannot have been meant as itself.
pub(super) fn plain_form(c: char) -> Option<(Slip, Option<char>)> {
    let shifted = |from: char, to: char| char::from_u32(c as u32 - from as u32 + to as u32);
    match c {
        ' ' | '\t' | '\n' => None,
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
            Some((Slip::LineEnd, Some('\n')))
        }
        _ if c.is_whitespace() => Some((Slip::Invisible, Some(' '))),
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {
            Some((Slip::Invisible, None))
        }
        '\u{2060}'..='\u{2069}' | '\u{feff}' => Some((Slip::Invisible, None)),
        _ if c.is_control() => Some((Slip::Invisible, None)),
        '！'..='～' => Some((Slip::OtherScript, shifted('！', '!'))),
        '٠'..='٩' => Some((Slip::OtherScript, shifted('٠', '0'))),
        '۰'..='۹' => Some((Slip::OtherScript, shifted('۰', '0'))),
        '०'..='९' => Some((Slip::OtherScript, shifted('०', '0'))),
        _ => None,
    }
}

/// Reports each kind that a file has, and says whether it has any.
pub(super) fn report(context: &mut Context, file: Span) -> bool {
    let text = context.sources.text(file);
    let mut scanner = Scanner { text, at: 0, depth: 0, previous: '\n', found: Vec::new() };
    scanner.scan();
    let mut errors = Vec::new();
    for slip in Slip::ALL {
        let found: Vec<_> = scanner.found.iter().filter(|it| it.slip == slip).collect();
        let (Some(first), Some(last)) = (found.first(), found.last()) else { continue };
        let mut mended = String::new();
        let mut copied = first.range.start;
        for Found { range, meant, .. } in &found {
            mended += &text[copied..range.start];
            mended += meant;
            copied = range.end;
        }
        let span = context.sources.part(file, first.range.start..last.range.end);
        let shown = text[first.range.clone()].trim_end_matches('\n');
        let marked = context.sources.part(file, first.range.start..first.range.start + shown.len());
        let mut error = Diagnostic::new(Code::Syntax, marked, slip.cause());
        error.hints.push(advice(slip, &text[first.range.clone()], found.len()));
        error
            .fixes
            .push(Fix { title: slip.remedy().into(), edits: vec![Edit { span, text: mended }] });
        errors.push(error);
    }
    let has_any = !errors.is_empty();
    errors.into_iter().for_each(|error| context.report(error));
    has_any
}

fn advice(slip: Slip, first: &str, count: usize) -> String {
    let code = first.chars().next().map_or(0, u32::from);
    let advice = match slip {
        Slip::LineEnd if first == "\r" => {
            "it is a lone CR; save the file with LF or CRLF line ends".into()
        }
        Slip::LineEnd => format!("it is U+{code:04X}; press Enter in its place"),
        Slip::Fence => "remove this line".into(),
        Slip::CurlyQuote => "write \" at both ends of a text; curly ones may stay inside it".into(),
        Slip::Invisible => {
            format!("it is U+{code:04X}, which often comes with pasted text; type this part again")
        }
        Slip::OtherScript => {
            "outside quotes, write 0 to 9 and the signs of an English keyboard".into()
        }
    };
    if count > 1 { format!("{advice} (the file has {count} to mend)") } else { advice }
}

/// Makes one diagnostic, with one fix, of those that formulas have for the same slip.
pub fn join_typing_slips(diagnostics: &mut Vec<Diagnostic>) {
    for slip in [Slip::Invisible, Slip::OtherScript] {
        let is_alike = |it: &Diagnostic| it.code == Code::Formula && it.message == slip.cause();
        let Some(first) = diagnostics.iter().position(is_alike) else { continue };
        let others: Vec<_> = diagnostics.extract_if(first + 1.., |it| is_alike(it)).collect();
        let joined = &mut diagnostics[first];
        if !others.is_empty() {
            joined.hints.push(format!("{} formulas have this", others.len() + 1));
        }
        if let Some(fix) = joined.fixes.first_mut() {
            fix.title = slip.remedy().into();
            fix.edits.extend(others.into_iter().flat_map(|it| it.fixes).flat_map(|fix| fix.edits));
        }
    }
}

struct Found {
    slip: Slip,
    range: Range<usize>,
    meant: String,
}

/// Reads TOML as it was meant, since TOML's own lexer takes a text in curly quotes for no text.
struct Scanner<'t> {
    text: &'t str,
    at: usize,
    /// Of brackets and braces.
    depth: usize,
    /// The last character that was no space.
    previous: char,
    found: Vec<Found>,
}

impl<'t> Scanner<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &'t str {
        self.rest().split(is_line_end).next().unwrap_or_default()
    }

    fn note(&mut self, slip: Slip, range: Range<usize>, meant: impl Into<String>) {
        self.found.push(Found { slip, range, meant: meant.into() });
    }

    fn scan(&mut self) {
        let mut found_before_value = 0;
        while let Some(c) = self.rest().chars().next() {
            let may_start_text = "\n=[{,.".contains(self.previous);
            if c == '#' {
                self.at += self.rest_of_line().len();
            } else if self.previous == '\n'
                && ["```", "~~~"].iter().any(|it| self.rest().starts_with(it))
            {
                self.fence();
            } else if may_start_text && (DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c)) {
                self.quoted(c);
                self.previous = '"';
            } else if c.is_ascii() || plain_form(c).is_some() {
                self.character(c);
                if "\n=".contains(self.previous) {
                    found_before_value = self.found.len();
                }
            } else {
                // Words or an emoji that lack their quotes, in which any character may be meant.
                self.found.truncate(found_before_value);
                self.at += self.rest_of_line().len();
            }
        }
    }

    fn fence(&mut self) {
        let line = self.at..self.at + self.rest_of_line().len();
        self.at = line.end + usize::from(self.text[line.end..].starts_with('\n'));
        self.note(Slip::Fence, line.start..self.at, "");
    }

    fn character(&mut self, c: char) {
        let range = self.at..self.at + c.len_utf8();
        self.at = range.end;
        let mut meant = Some(c);
        if let Some((slip, plain)) = plain_form(c) {
            let next_digits = self.rest().bytes().take(4).take_while(u8::is_ascii_digit).count();
            let is_in_number = self.text[..range.start].ends_with(|c: char| c.is_ascii_digit());
            // French parts thousands with a narrow space.
            meant = if plain == Some(' ') && is_in_number && next_digits == 3 {
                Some('_')
            } else {
                plain
            };
            self.note(slip, range, meant.map(String::from).unwrap_or_default());
        }
        match meant {
            None | Some(' ' | '\t') => return,
            Some('[' | '{') => self.depth += 1,
            Some(']' | '}') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.previous = meant.unwrap_or(c);
    }

    fn quoted(&mut self, opener: char) {
        let family: &[char] =
            if DOUBLE_QUOTES.contains(&opener) { &DOUBLE_QUOTES } else { &SINGLE_QUOTES };
        if is_triple(self.rest(), family) {
            return self.multiline(family);
        }
        let start = self.at;
        self.at += opener.len_utf8();
        if opener.is_ascii()
            && let Some(length) = straight_closer(self.rest(), opener)
        {
            self.at += length + 1;
            return;
        }

        let straight = if opener.is_ascii() { opener } else { '"' };
        if opener != straight {
            self.note(Slip::CurlyQuote, start..self.at, straight);
        }
        let Some((length, closer)) = self.likely_closer(family) else {
            self.at += self.rest_of_line().len();
            return;
        };
        let inside = &self.rest()[..length];
        for (offset, _) in inside.match_indices('"').filter(|_| straight == '"') {
            if !inside[..offset].ends_with('\\') {
                self.note(Slip::CurlyQuote, self.at + offset..self.at + offset, "\\");
            }
        }
        let end = self.at + length;
        self.at = end + closer.len_utf8();
        if closer != straight {
            self.note(Slip::CurlyQuote, end..self.at, straight);
        }
    }

    /// The first quote after which the value can end. Any before it is a part of the text.
    fn likely_closer(&self, family: &[char]) -> Option<(usize, char)> {
        let is_key = self.previous != '=';
        let line = self.rest().char_indices().take_while(|&(_, c)| !is_line_end(c));
        line.filter(|(_, c)| family.contains(c)).find(|&(offset, quote)| {
            let mut after = self.rest()[offset + quote.len_utf8()..].chars().filter_map(visible);
            match after.next() {
                None | Some('\n' | '#') => true,
                Some(',' | ']' | '}') if self.depth > 0 => true,
                Some('=' | '.') => is_key,
                Some(_) => false,
            }
        })
    }

    fn multiline(&mut self, family: &[char]) {
        let straight = family[0].to_string().repeat(3);
        let is_straight = self.rest().starts_with(&straight);
        self.three_quotes(&straight);
        let mut places = self.rest().char_indices().map(|(offset, _)| offset);
        let closer = self.rest().find(&straight).filter(|_| is_straight);
        let closer = closer.or_else(|| places.find(|&at| is_triple(&self.rest()[at..], family)));
        let length = closer.unwrap_or(self.rest().len());
        for (offset, _) in self.rest()[..length].match_indices('\r') {
            self.note(Slip::LineEnd, self.at + offset..self.at + offset + 1, "\n");
        }
        self.at += length;
        if closer.is_some() {
            self.three_quotes(&straight);
        }
    }

    fn three_quotes(&mut self, straight: &str) {
        let start = self.at;
        self.at += self.rest().chars().take(3).map(char::len_utf8).sum::<usize>();
        if self.text[start..self.at] != *straight {
            self.note(Slip::CurlyQuote, start..self.at, straight);
        }
    }
}

fn is_line_end(c: char) -> bool {
    c == '\n' || matches!(plain_form(c), Some((Slip::LineEnd, _)))
}

/// A character as it was meant, unless that is a space or nothing.
fn visible(c: char) -> Option<char> {
    plain_form(c).map_or(Some(c), |(_, plain)| plain).filter(|c| !" \t".contains(*c))
}

fn is_triple(text: &str, family: &[char]) -> bool {
    text.chars().take(3).filter(|c| family.contains(c)).count() == 3
}

/// Where a text in straight quotes ends, if it does so on its line.
fn straight_closer(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().take_while(|&(_, c)| c != '\n' && c != '\r');
    while let Some((offset, c)) = characters.next() {
        if c == quote {
            return Some(offset);
        }
        if c == '\\' && quote == '"' {
            characters.next();
        }
    }
    None
}
