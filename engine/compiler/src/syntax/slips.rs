//! Puts a TOML syntax error into an author's words.

use std::ops::Range;

use super::formula::{self, Syntax};
use crate::diagnostics::Hint;

/// Its ranges are bytes in the line.
pub(super) struct Slip {
    pub(super) range: Range<usize>,
    pub(super) cause: String,
    pub(super) hint: Hint,
    /// A fix that reaches elsewhere than `range`.
    pub(super) edit: Option<(Range<usize>, String)>,
}

fn slip(range: Range<usize>, cause: impl Into<String>, hint: impl Into<Hint>) -> Slip {
    Slip { range, cause: cause.into(), hint: hint.into(), edit: None }
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn key_end(line: &str) -> Option<usize> {
    line.find(['=', ':']).filter(|_| !is_header(line))
}

/// The line's key, if a mistake in the line stays within it.
pub(super) fn lone_key(line: &str) -> Option<String> {
    let count = |marks: [char; 2]| line.matches(marks).count();
    let is_closed = count(['[', '{']) == count([']', '}']) && !line.contains("\"\"\"");
    key_end(line).filter(|_| is_closed).map(|end| line[..end].trim().to_owned())
}

pub(super) fn has_open_quote(literal: &str) -> bool {
    ['"', '\'']
        .into_iter()
        .any(|quote| literal.strip_prefix(quote).is_some_and(|rest| !rest.ends_with(quote)))
}

/// Explains the error that the TOML parser found at `at` in `line` and called `message`.
pub(super) fn explain(line: &str, at: Range<usize>, message: &str) -> Slip {
    let indent = line.len() - line.trim_start().len();
    let whole = indent..line.trim_end().len().max(indent);
    if message.contains("duplicate") {
        let cause = format!("`{}` is written twice", line.get(at.clone()).unwrap_or_default());
        let hint = match is_header(line) {
            true => {
                "move these lines under the first one, and remove this header; for a new thing, choose another id"
            }
            false => {
                "keep one of the two; several effects or tags go in one list: [\"one\", \"another\"]"
            }
        };
        return slip(at, cause, hint);
    }
    if message.contains("recurs") {
        return slip(
            at,
            "tables or lists are nested too deeply",
            "a theme needs only a few levels",
        );
    }
    // In a text or a note. Those outside have been reported.
    if let Some((index, odd)) =
        line.char_indices().find(|&(_, c)| c.is_ascii_control() && c != '\t')
    {
        let cause = format!("this line holds an invisible character, U+{:04X}", u32::from(odd));
        let hint = Hint::from("delete it, and save the file as plain UTF-8 text");
        return slip(index..index + 1, cause, hint.or_write(""));
    }
    if is_header(line) {
        let hint = "a header looks like [generators.lemon_tree], with an id of the letters a to z, \
                    digits and `_`";
        let header = line[whole.clone()].split(" #").next().unwrap_or_default().trim_end();
        let edit = mended_header(header).map(|mended| (indent..indent + header.len(), mended));
        return Slip { edit, ..slip(whole, "this header cannot be read", hint) };
    }
    if is_sentence(line) {
        let hint = Hint::from("delete it, or make it a note with a `#` in front")
            .or_write(format!("# {}", &line[whole.clone()]));
        return slip(whole, "this line reads as a sentence, and is no part of a theme", hint);
    }
    let Some(end) = key_end(line) else {
        let hint = "a line is `key = value` or a `[header]`, and a note starts with `#`; in a list \
                    of several lines, check the commas and the closing `]`";
        return slip(if whole.is_empty() { at } else { whole }, "this line cannot be read", hint);
    };
    let key = line[..end].trim();
    if !key.chars().all(is_bare) && format!("{key} = 0").parse::<toml::Table>().is_err() {
        let hint = "a key has only the letters a to z, digits and `_`, and a note starts with `#`";
        return slip(indent..indent + key.len(), format!("`{key}` cannot be a key"), hint);
    }
    if line[end..].starts_with(':') {
        let hint =
            Hint::from("write `=`").or_write(if line[..end].ends_with(' ') { "=" } else { " =" });
        return slip(end..end + 1, "a key is followed by `=`, not `:`", hint);
    }
    explain_value(line, end + 1, at)
}

/// Such as comes with a theme that is pasted from a chat or a forum.
fn is_sentence(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(char::is_uppercase)
        && line.ends_with(['.', '!', '?', ':'])
        && line.contains(' ')
        && !line.contains(['=', '"'])
}

fn is_bare(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_-.".contains(c)
}

/// A header with its bracket closed, and no spaces in its id.
fn mended_header(header: &str) -> Option<String> {
    let keys = header.strip_prefix('[')?.trim_end_matches(']').trim();
    let keys = keys.split('.').map(|key| key.trim().replace(' ', "_")).collect::<Vec<_>>();
    let is_sound = keys.iter().all(|key| !key.is_empty() && key.chars().all(is_bare));
    Some(format!("[{}]", keys.join("."))).filter(|mended| is_sound && mended != header)
}

fn explain_value(line: &str, from: usize, at: Range<usize>) -> Slip {
    let key = line[..from - 1].trim();
    let rest = line[from..].trim_start();
    let start = line.len() - rest.len();
    let value = rest.split(" #").next().unwrap_or_default().trim_end();
    let range = start..start + value.len();
    let write_as = |text: &str| Hint::from(format!("write it as: {key} = {text}")).or_write(text);
    // A quote at its end has lost its partner.
    let bare = value.trim_end_matches('"');
    let in_quotes =
        || Hint::from(format!("write it as: {key} = \"{bare}\"")).or_write(bare).quoted();

    let is_open = |quote: char| value.starts_with(quote) && rest.matches(quote).count() % 2 == 1;
    let has_no_end = |quote: char| value.len() == 1 || !value.ends_with(quote);
    match value.chars().next() {
        None => slip(from - 1..from, format!("`{key}` has no value"), "write one after the `=`"),
        Some('#') => slip(range, "outside quotes, `#` starts a note", in_quotes()),
        Some('"') if rest.contains('\\') && !is_open('"') => {
            let hint = "use `/` in the name of a file, or write `\\\\` for a backslash";
            slip(at, "a backslash in double quotes starts an escape", hint)
        }
        Some(quote @ ('"' | '\''))
            if value.ends_with(&format!("{quote}{quote}"))
                && value.matches(quote).count() == 3
                && value.len() > 3 =>
        {
            let hint = Hint::from("remove one").or_write("");
            slip(range.end - 1..range.end, "this text has two closing quotes", hint)
        }
        Some(quote @ ('"' | '\''))
            if (is_open(quote) && has_no_end(quote)) || value.starts_with("\"\"\"") =>
        {
            let is_triple = value.starts_with(&quote.to_string().repeat(3));
            let other_quote = usize::from(value.len() > 1 && value.ends_with(['"', '\'']));
            let edit = if !is_triple {
                Some((range.end - other_quote..range.end, quote.into()))
            } else {
                None
            };
            Slip {
                edit,
                ..slip(range, "this text has no closing quote", format!("end it with {quote}"))
            }
        }
        Some('"' | '\'') => {
            let hint = "keep it all in one pair of quotes, and write a quote inside them as \\\"; \
                        several items go in [ ]";
            slip(at, "there is more after the closing quote", hint)
        }
        Some('[') => {
            let hint = "a list looks like [\"one\", \"two\"]: text in quotes, with commas between";
            slip(at, "this list cannot be read", hint)
        }
        Some('{') => {
            let hint = "a table looks like { wood = 5, length = \"80ms\" }: numbers have no commas, \
                        and durations and formulas go in quotes";
            slip(at, "this table cannot be read", hint)
        }
        _ if ["true", "false"].contains(&&*value.to_lowercase()) => {
            let cause = "`true` and `false` are written in small letters";
            slip(range, cause, write_as(&value.to_lowercase()))
        }
        Some(sign @ ('$' | '€' | '£' | '¥')) => {
            let hint = Hint::from(format!("remove the `{sign}`"))
                .or_write(value[sign.len_utf8()..].trim());
            slip(range, "numbers have no currency sign", hint)
        }
        _ if value.parse::<f64>().is_ok_and(f64::is_finite) => {
            let number = value.parse::<f64>().unwrap_or_default().to_string();
            slip(range, format!("`{value}` is not how TOML writes this number"), write_as(&number))
        }
        Some(first) => match formula::parse(value) {
            Err(error) if first.is_ascii_digit() && error.is_in_number => {
                let part = start + error.range.start..start + error.range.end;
                slip(
                    part,
                    error.cause,
                    error.hint.without(|number| number.parse::<toml::Value>().is_err()),
                )
            }
            Ok(parsed) if matches!(parsed.syntax, Syntax::Number(_)) && first.is_ascii_digit() => {
                slip(range, "a duration needs quotes", in_quotes())
            }
            _ => slip(range, "text and formulas need quotes", in_quotes()),
        },
    }
}
