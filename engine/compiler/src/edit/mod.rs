//! The one TOML writer. It changes only the bytes that it must, so comments and layout stay, and it
//! works on a text that has mistakes.

mod add;
mod file;
mod put;
mod remove;
mod theme;

use std::ops::Range;

pub use file::{Entry, TomlFile, Word};
pub use theme::{Origin, Rewrite, ThemeWriter};

use crate::syntax::spelling::grouped;

/// Puts `text` in the place of some bytes of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct TextEdit {
    /// An empty one inserts.
    pub range: Range<usize>,
    /// What takes its place.
    pub text: String,
}

impl TextEdit {
    /// Replaces `range`.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// Inserts at `offset`.
    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }
}

/// A text as a TOML value.
pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// The text that a TOML value is, if it is one.
pub fn unquoted(value: &str) -> Option<String> {
    Some(value.parse::<toml::Value>().ok()?.as_str()?.into())
}

/// A number as a TOML value: `1.15`, `12_000` or `3.4e20`.
pub fn number(value: f64) -> String {
    if value >= 1e15 { format!("{value:e}") } else { grouped(&value.to_string()) }
}

/// Keys as TOML writes a path of them.
pub fn dotted(keys: &[&str]) -> String {
    let is_bare = |key: &str| {
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    };
    let keys = keys.iter().map(|&key| if is_bare(key) { key.into() } else { quoted(key) });
    keys.collect::<Vec<_>>().join(".")
}
