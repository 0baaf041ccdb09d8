//! Splits a formula into tokens, and knows the usual slips in spelling them.

use std::ops::Range;

use clicker_game::Num;

use super::Error;
use crate::diagnostics::Hint;
use crate::syntax::spelling::grouped;
use crate::syntax::typing::{Slip, plain_form};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'t> {
    Number(Num),
    Word(&'t str),
    Heading(&'static str),
    End,
}

/// Longer ones first.
const SYMBOLS: &[&str] = &[
    "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "^=", "<", ">", "+", "-", "*", "/", "^", "(",
    ")", ",", ".", "=",
];

/// What authors write from habit, and what formulas have for it. Longer ones first.
const FOREIGN: &[(&str, &str)] = &[
    ("===", "=="),
    ("!==", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("**", "^"),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("×=", "*="),
    ("&", "and"),
    ("|", "or"),
    ("≥", ">="),
    ("≤", "<="),
    ("≠", "!="),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("[", "("),
    ("]", ")"),
];

/// Each unit of time, as so many seconds over a divisor: 50 ÷ 1000 is nearer than 50 × 0.001.
const UNITS: &[(&str, u64, u64)] =
    &[("ms", 1, 1000), ("s", 1, 1), ("min", 60, 1), ("h", 3600, 1), ("d", 86_400, 1)];

const UNIT_NAMES: &[(&str, &[&str])] = &[
    ("s", &["s", "sec", "secs", "second", "seconds"]),
    ("ms", &["ms"]),
    ("min", &["min", "mins", "minute", "minutes"]),
    ("h", &["h", "hr", "hrs", "hour", "hours"]),
    ("d", &["d", "day", "days"]),
];

pub(super) fn lex(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Error> {
    if !text.is_ascii() {
        reject_typing_slips(text)?;
    }
    let mut tokens = Vec::new();
    let mut at = 0;
    let mut open_brackets = 0_usize;
    loop {
        at = text.len() - text[at..].trim_start().len();
        let rest = &text[at..];
        let starts_fraction = rest.strip_prefix('.').is_some_and(|rest| digits(rest) > 0);
        let (token, length) = match rest.chars().next() {
            None => break,
            Some(first) if first.is_ascii_digit() || starts_fraction => {
                number(rest, open_brackets > 0).map_err(|error| Error {
                    range: at + error.range.start..at + error.range.end,
                    is_in_number: true,
                    ..error
                })?
            }
            Some(first) if is_word_part(first) => {
                let word = &rest[..word_length(rest)];
                (Token::Word(word), word.len())
            }
            Some(first) => {
                let symbol = symbol(rest, first, at)?;
                open_brackets = (open_brackets + usize::from(symbol == "("))
                    .saturating_sub(usize::from(symbol == ")"));
                (Token::Heading(symbol), symbol.len())
            }
        };
        tokens.push((token, at..at + length));
        at += length;
    }
    tokens.push((Token::End, at..at));
    Ok(tokens)
}

/// Any kind of space will do in a formula, so only the other slips count.
fn reject_typing_slips(text: &str) -> Result<(), Error> {
    let slip_in = |c: char| plain_form(c).filter(|_| !c.is_whitespace());
    let Some((slip, _)) = text.chars().find_map(slip_in) else { return Ok(()) };
    let mut found = text.match_indices(|c| slip_in(c).is_some());
    let first = found.next().map_or(0..0, |(at, c)| at..at + c.len());
    let range = first.start..found.next_back().map_or(first.end, |(at, c)| at + c.len());
    let plain = text[range.clone()].chars().filter_map(|c| slip_in(c).map_or(Some(c), |it| it.1));
    let plain: String = plain.collect();
    let advice = match slip {
        Slip::OtherScript => format!("write `{plain}`"),
        _ => "it often comes with pasted text; type this part again".into(),
    };
    Err(Error::new(range, slip.cause(), Hint::from(advice).or_write(plain)))
}

pub(super) fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn word_length(text: &str) -> usize {
    text.find(|c| !is_word_part(c)).unwrap_or(text.len())
}

/// The length of the digits at the start, with any `_` between them.
fn digits(text: &str) -> usize {
    let run = text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
    if text.starts_with('_') { 0 } else { text[..run].trim_end_matches('_').len() }
}

fn symbol(rest: &str, first: char, at: usize) -> Result<&'static str, Error> {
    if let Some((theirs, ours)) = FOREIGN.iter().find(|(theirs, _)| rest.starts_with(theirs)) {
        let cause = format!("formulas have no `{theirs}`");
        // `a&&b` must not become one word.
        let is_cramped = ours.starts_with(is_word_part) && !rest[theirs.len()..].starts_with(' ');
        let hint = Hint::meant(ours).in_words().or_write(if is_cramped {
            format!(" {ours} ")
        } else {
            ours.to_string()
        });
        return Err(Error::new(at..at + theirs.len(), cause, hint));
    }
    SYMBOLS.iter().copied().find(|symbol| rest.starts_with(symbol)).ok_or_else(|| {
        let fix = match first {
            '!' => "did you mean `not`?",
            '%' => "for a remainder, write `mod(a, b)`",
            '?' | ':' => "for a choice, write `if(condition, a, b)`",
            ';' => "several effects go in a list: [\"one\", \"another\"]",
            '"' | '\'' | '“' | '”' | '‘' | '’' => {
                "write an id as it is, with no quotes of its own"
            }
            _ => "a formula has numbers, ids, functions, brackets, + - * / ^ and comparisons",
        };
        Error::new(at..at + first.len_utf8(), format!("formulas have no `{first}`"), fix)
    })
}

fn number(text: &str, is_in_brackets: bool) -> Result<(Token<'static>, usize), Error> {
    let mut end = digits(text);
    if let Some(fraction) = text[end..].strip_prefix('.').map(digits).filter(|&length| length > 0) {
        end += 1 + fraction;
    }
    if let Some(power) = text[end..].strip_prefix(['e', 'E']) {
        let sign = usize::from(power.starts_with(['+', '-']));
        end += Some(digits(&power[sign..])).filter(|&n| n > 0).map_or(0, |n| 1 + sign + n);
    }
    let (written, rest) = text.split_at(end);
    let value = Num::parse(&written.replace('_', "")).unwrap_or_default();
    reject_comma(text, end, is_in_brackets)?;
    reject_spaces(text, end)?;
    reject_dots(text)?;
    if rest.starts_with('%') {
        let share = value / 100_u64.into();
        let more = share + Num::ONE;
        let hint = Hint::from(format!("did you mean `{share}`, or `{more}` for {written}% more?"));
        let hint = hint.or_write(share).or_write(more);
        return Err(Error::new(0..end + 1, "numbers have no percent sign", hint));
    }

    let gap = rest.len() - rest.trim_start_matches(' ').len();
    let suffix = &rest[gap..gap + word_length(&rest[gap..])];
    let range = 0..end + gap + suffix.len();
    if let Some(&(_, seconds, divisor)) = UNITS.iter().find(|unit| gap == 0 && unit.0 == suffix) {
        return Ok((Token::Number(value * seconds.into() / divisor.into()), range.end));
    }
    let lower = suffix.to_lowercase();
    let unit = UNIT_NAMES.iter().find(|(_, names)| names.contains(&&*lower));
    let times = |factor: u64| grouped(&(value * factor.into()).to_string());
    let hint = match (&*lower, unit) {
        (_, Some((unit, _))) => Hint::meant(format!("{written}{unit}")),
        ("w" | "week" | "weeks", _) => Hint::meant(format!("{}d", value * 7_u64.into())),
        ("thousand", _) => Hint::meant(times(1_000)),
        ("million", _) => Hint::meant(times(1_000_000)),
        ("billion", _) => Hint::meant(times(1_000_000_000)),
        ("trillion", _) => Hint::meant(format!("{written}e12")),
        _ if gap > 0 || suffix.is_empty() => return Ok((Token::Number(value), end)),
        ("m", _) => {
            let minutes = format!("{written}min");
            let millions = times(1_000_000);
            let hint =
                Hint::from(format!("did you mean `{minutes}` for minutes, or `{millions}`?"));
            hint.or_write(minutes).or_write(millions)
        }
        ("k", _) => Hint::meant(times(1_000)),
        ("b", _) => Hint::meant(times(1_000_000_000)),
        ("t", _) => Hint::meant(format!("{written}e12")),
        ("x", _) => {
            Hint::from(format!("write just `{written}`, and multiply with `*`")).or_write(written)
        }
        _ => in_one_unit(value, suffix).map(Hint::meant).unwrap_or_else(|| {
            format!("to multiply, write `{written} * {suffix}`; times are ms, s, min, h or d")
                .into()
        }),
    };
    Err(Error::new(range.clone(), format!("`{}` is not a number", &text[range]), hint))
}

/// `90min` for 1 and `h30min`.
fn in_one_unit(value: Num, suffix: &str) -> Option<String> {
    let (first, rest) = suffix.split_at(suffix.find(|c: char| c.is_ascii_digit())?);
    let (more, second) = rest.split_at(digits(rest));
    let seconds = |name| UNITS.iter().find(|unit| unit.0 == name && unit.2 == 1).map(|unit| unit.1);
    let parts = Some(seconds(first)? / seconds(second)?).filter(|&parts| parts > 1)?;
    Some(format!("{}{second}", value * parts.into() + Num::parse(more)?))
}

/// Many languages write 2 000.
fn reject_spaces(text: &str, number_end: usize) -> Result<(), Error> {
    let mut end = number_end;
    while text[end..].strip_prefix(' ').map(digits) == Some(3) {
        end += 4;
    }
    if end == number_end || digits(text) < number_end {
        return Ok(());
    }
    Err(Error::new(0..end, "numbers have no spaces", Hint::meant(text[..end].replace(' ', "_"))))
}

/// Many languages write 1.000.000.
fn reject_dots(text: &str) -> Result<(), Error> {
    let mut end = digits(text);
    while text[end..].strip_prefix('.').map(digits) == Some(3) {
        end += 4;
    }
    if text[..end].matches('.').count() < 2 {
        return Ok(());
    }
    let meant = Hint::meant(text[..end].replace('.', "_"));
    Err(Error::new(0..end, "numbers have no dots between their thousands", meant))
}

/// In brackets a comma also parts a function's numbers, so only `,0xx` is surely a slip there.
fn reject_comma(text: &str, number_end: usize, is_in_brackets: bool) -> Result<(), Error> {
    let mut end = number_end;
    let mut groups = Vec::new();
    while let Some(length) = text[end..].strip_prefix(',').map(digits).filter(|&n| n > 0) {
        groups.push(&text[end + 1..end + 1 + length]);
        end += 1 + length;
    }
    let are_thousands = groups.iter().all(|group| group.len() == 3);
    let is_sure = are_thousands && groups.iter().any(|group| group.starts_with('0'));
    if groups.is_empty() || (is_in_brackets && !is_sure) {
        return Ok(());
    }
    let meant = text[..end].replace(',', if are_thousands { "_" } else { "." });
    Err(Error::new(0..end, "numbers have no commas", Hint::meant(meant)))
}
