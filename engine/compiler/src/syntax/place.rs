//! Finds a part of a formula in the file, through TOML's quotes and escapes.

use std::ops::Range;

use crate::{Sources, Span};

/// A formula's text, and where it came from.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub text: &'a str,
    span: Span,
    /// Where `text` starts in the string that `span` spells. `None` if `span` is `text` itself.
    offset: Option<usize>,
}

impl<'a> Written<'a> {
    /// The `text` that the TOML string or key at `span` spells.
    pub fn in_string(text: &'a str, span: Span) -> Self {
        Self { text, span, offset: Some(0) }
    }

    /// The part of this text that lies at `range`.
    pub fn part(self, range: Range<usize>) -> Self {
        let Some(offset) = self.offset else {
            let span = Span::new(
                self.span.file,
                self.span.start + range.start..self.span.start + range.end,
            );
            return Self { text: &self.text[range], span, offset: None };
        };
        Self { offset: Some(offset + range.start), text: &self.text[range], span: self.span }
    }

    /// The copy of a series that it is read for.
    pub fn copy(self) -> Option<usize> {
        self.span.copy()
    }

    /// All of the string or line that it is part of.
    pub fn place(self) -> Span {
        self.span
    }

    /// The very text at `span`.
    pub fn bare(sources: &'a Sources, span: Span) -> Self {
        Self { text: sources.text(span), span, offset: None }
    }

    pub fn span_of(&self, sources: &Sources, range: Range<usize>) -> Span {
        let is_quoted = sources.text(self.span).starts_with(['"', '\'']);
        if self.offset.is_some() && (self.text.is_empty() || !is_quoted) {
            return self.span;
        }
        self.spans_of(sources, &[range])[0]
    }

    /// [`Written::span_of`] for each of `ranges`, which ascend, in one pass over the string.
    pub fn spans_of(&self, sources: &Sources, ranges: &[Range<usize>]) -> Vec<Span> {
        let literal = sources.text(self.span);
        let Some(offset) = self.offset.filter(|_| literal.starts_with(['"', '\''])) else {
            return ranges.iter().map(|range| sources.part(self.span, range.clone())).collect();
        };
        let mut cursor = Cursor::new(literal);
        let span = |range: &Range<usize>| {
            let start = cursor.seek(offset + range.start);
            sources.part(self.span, start..cursor.seek(offset + range.end))
        };
        ranges.iter().map(span).collect()
    }
}

/// A place in a TOML string literal, and the same place in its value.
struct Cursor<'a> {
    literal: &'a str,
    spelt: usize,
    meant: usize,
}

impl<'a> Cursor<'a> {
    fn new(literal: &'a str) -> Self {
        let is_multiline = ["\"\"\"", "'''"].iter().any(|quotes| literal.starts_with(quotes));
        let spelt = if is_multiline { 3 + usize::from(literal[3..].starts_with('\n')) } else { 1 };
        Self { literal, spelt, meant: 0 }
    }

    /// Goes on to the byte that spells byte `offset` of the value.
    fn seek(&mut self, offset: usize) -> usize {
        while let Some(next) = self.literal[self.spelt..].chars().next() {
            let rest = &self.literal[self.spelt..];
            let code = |digits: usize| {
                let code =
                    rest.get(2..2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
                (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
            };
            let (spelt, meant) = match rest.as_bytes() {
                _ if next != '\\' || self.literal.starts_with('\'') => {
                    (next.len_utf8(), next.len_utf8())
                }
                [_, b'x', ..] => code(2),
                [_, b'u', ..] => code(4),
                [_, b'U', ..] => code(8),
                [_, b' ' | b'\t' | b'\n', ..] => {
                    (rest.len() - rest[1..].trim_start_matches([' ', '\t', '\n']).len(), 0)
                }
                _ => (2, 1),
            };
            if self.meant >= offset && meant > 0 {
                break;
            }
            self.spelt =
                self.literal.ceil_char_boundary((self.spelt + spelt).min(self.literal.len()));
            self.meant += meant;
        }
        self.spelt
    }
}
