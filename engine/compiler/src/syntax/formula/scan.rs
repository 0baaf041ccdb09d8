//! Finds the names in a formula and the formulas in a text, without reading them. It never fails.

use std::ops::Range;

use super::Word;
use super::lex::{is_word_part, word_length};

/// Each `stand` or `stand.cost.wood`, leaving out functions and numbers.
pub(crate) fn paths(formula: &str) -> Vec<Vec<Word<'_>>> {
    let mut paths: Vec<Vec<Word>> = Vec::new();
    let (mut at, mut is_in_path) = (0, false);
    while let Some(gap) = formula[at..].find(is_word_part) {
        let follows_dot = formula[at..at + gap].trim() == ".";
        let range = at + gap..at + gap + word_length(&formula[at + gap..]);
        at = range.end;
        let word = Word { text: &formula[range.clone()], range };
        let is_call = formula[at..].trim_start().starts_with('(');
        match paths.last_mut() {
            _ if word.text.starts_with(|c: char| c.is_ascii_digit()) || is_call => {
                is_in_path = false
            }
            Some(path) if follows_dot && is_in_path => path.push(word),
            _ => {
                paths.push(vec![word]);
                is_in_path = true;
            }
        }
    }
    paths
}

/// A `{= formula}` in a text.
pub(crate) struct LiveValue {
    /// Where its `{=` is.
    pub(crate) opening: Range<usize>,
    /// To the end of the text, if it is not closed.
    pub(crate) formula: Range<usize>,
    pub(crate) is_closed: bool,
}

pub(crate) fn live_values(text: &str) -> impl Iterator<Item = LiveValue> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let open = at + text[at..].find("{=")?;
        let close = text[open..].find('}').map(|length| open + length);
        at = close.unwrap_or(text.len());
        Some(LiveValue {
            opening: open..open + 2,
            formula: open + 2..at,
            is_closed: close.is_some(),
        })
    })
}
