//! Finds the names in a formula and the formulas in a text, without reading them. It never fails.

use std::ops::Range;

use super::Word;
use super::lex::{is_word_part, word_length};

/// Each `stand` or `stand.cost.wood`, leaving out functions and numbers.
pub fn paths(formula: &str) -> Vec<Vec<Word<'_>>> {
    let mut paths: Vec<Vec<Word>> = Vec::new();
    let mut at = 0;
    let mut is_in_path = false;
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
pub struct LiveValue {
    /// Where its `{=` is.
    pub opening: Range<usize>,
    /// To the end of the text, if nothing ends it.
    pub formula: Range<usize>,
    /// The `A | B` of `{= formula: A | B}`.
    pub picks: Option<Range<usize>>,
    /// Just past its `}`, if it has one.
    pub end: Option<usize>,
}

/// Each of those in a text.
pub fn live_values(text: &str) -> impl Iterator<Item = LiveValue> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let open = at + text[at..].find("{=")?;
        // A series' `{it}` may stand among the picks.
        let mut braces = text[open..].match_indices('}').map(|(length, _)| open + length);
        let close =
            braces.find(|&end| !["{it", "{step"].iter().any(|hole| text[..end].ends_with(hole)));
        at = close.unwrap_or(text.len());
        let colon = text[open..at].find(':').map(|length| open + length);
        Some(LiveValue {
            opening: open..open + 2,
            formula: open + 2..colon.unwrap_or(at),
            picks: colon.map(|colon| colon + 1..at),
            end: close.map(|close| close + 1),
        })
    })
}
