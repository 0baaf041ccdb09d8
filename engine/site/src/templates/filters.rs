//! The filters that templates can use, beside MiniJinja's own.

use clicker_compiler::spelling::pieces;
use minijinja::value::Kwargs;
use minijinja::{HtmlEscape, Value};
use unicode_segmentation::UnicodeSegmentation;

/// An interface string as HTML, with each `{name}` replaced by the argument of that name.
pub(super) fn fill(pattern: &str, fillings: Kwargs) -> Value {
    let html = pieces(pattern, |name| fillings.get::<Value>(name).ok()).map(|piece| match piece {
        (text, Some(value)) if value.is_safe() => format!("{}{value}", HtmlEscape(text)),
        (text, Some(value)) => HtmlEscape(&format!("{text}{value}")).to_string(),
        (text, None) => HtmlEscape(text).to_string(),
    });
    Value::from_safe_string(html.collect())
}

/// The first letter or emoji of a name, with all that belongs to it.
pub(super) fn initial(name: &str) -> String {
    name.trim_start().graphemes(true).next().unwrap_or_default().into()
}

/// Any text as a quoted CSS string.
pub(super) fn css_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            _ if c.is_control() || "\"\\<>{}".contains(c) => {
                quoted += &format!("\\{:x} ", u32::from(c))
            }
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
