//! One file of TOML, with its keys and values as they are written.

use std::collections::HashMap;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::TextEdit;
use crate::syntax::outline::{Part, Scalar, walk};

/// A text with Unix line ends, which need not be sound TOML.
#[derive(Clone)]
pub struct TomlFile {
    /// All of it.
    pub text: String,
    /// In the order in which they are written.
    pub entries: Vec<Entry>,
    /// The indices in `entries` of each path.
    by_path: HashMap<Vec<String>, Vec<usize>>,
}

/// A key, a value, or one item of a list.
#[derive(Clone)]
pub struct Entry {
    /// Those that lead to it. A key is the last of its own.
    pub keys: Vec<Word>,
    /// `None` for a key.
    pub value: Option<Word>,
}

/// A key or a value.
#[derive(Clone)]
pub struct Word {
    /// Without its quotes and escapes.
    pub text: String,
    /// With them.
    pub range: Range<usize>,
}

impl Word {
    fn of(scalar: &Scalar) -> Self {
        Self { text: scalar.text.to_string(), range: scalar.range.clone() }
    }
}

impl Entry {
    /// The key or the value itself.
    pub fn word(&self) -> &Word {
        self.value.as_ref().unwrap_or(&self.keys[self.keys.len() - 1])
    }

    /// The text of its keys.
    pub fn path(&self) -> Vec<&str> {
        self.keys.iter().map(|key| &*key.text).collect()
    }
}

impl TomlFile {
    /// Reads a text. It never fails.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let mut entries = Vec::new();
        let mut by_path = HashMap::<_, Vec<_>>::new();
        walk(&text, &mut |keys, part| {
            if keys.is_empty() {
                return;
            }
            let value = match part {
                Part::Value(value) => Some(Word::of(value)),
                Part::Key => None,
            };
            let path = keys.iter().map(|key| key.text.to_string()).collect();
            by_path.entry(path).or_default().push(entries.len());
            entries.push(Entry { keys: keys.iter().map(Word::of).collect(), value });
        });
        Self { text, entries, by_path }
    }

    /// The file after some edits, which do not overlap.
    #[must_use]
    pub fn edited(&self, mut edits: Vec<TextEdit>) -> Self {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut text = String::new();
        let mut copied = 0;
        for edit in edits {
            text += &self.text[copied..edit.range.start.max(copied)];
            text += &edit.text;
            copied = edit.range.end.max(copied);
        }
        Self::new(text + &self.text[copied..])
    }

    /// Each key and value that is written at a path.
    pub fn at<'a>(&'a self, path: &[&str]) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let path: Vec<_> = path.iter().map(|key| key.to_string()).collect();
        self.by_path.get(&path).into_iter().flatten().map(|&index| &self.entries[index])
    }

    /// Whether a key or a table is written here.
    pub fn has(&self, path: &[&str]) -> bool {
        self.at(path).next().is_some()
    }

    /// The value at a path, or each item of its list.
    pub fn values<'a>(&'a self, path: &[&str]) -> impl Iterator<Item = &'a Word> + use<'a> {
        self.at(path).filter_map(|entry| entry.value.as_ref())
    }

    /// The keys of a table, as often as each is written.
    pub fn keys<'a>(&'a self, table: &[&str]) -> impl Iterator<Item = &'a Word> {
        self.entries.iter().filter(|entry| entry.value.is_none()).filter_map(move |entry| {
            let (key, above) = entry.keys.split_last()?;
            if above.iter().map(|key| &key.text).eq(table) { Some(key) } else { None }
        })
    }

    /// The value at a path as it is written, with its quotes or brackets.
    pub fn get(&self, path: &[&str]) -> Option<&str> {
        Some(&self.text[self.value_range(path)?])
    }

    /// Where that value is.
    pub fn value_range(&self, path: &[&str]) -> Option<Range<usize>> {
        self.at(path).find_map(|entry| self.assigned_to(entry))
    }

    /// Where the value after a key's `=` is. `None` for a key with no `=`, or an open bracket.
    pub(super) fn assigned_to(&self, key: &Entry) -> Option<Range<usize>> {
        let after_sign = self.after(key).strip_prefix('=').filter(|_| key.value.is_none())?;
        let start = self.text.len() - after_sign.trim_start_matches([' ', '\t']).len();
        let mut end = start;
        let mut depth = 0;
        for token in Source::new(&self.text[start..]).lex() {
            match token.kind() {
                TokenKind::Comma
                | TokenKind::RightCurlyBracket
                | TokenKind::RightSquareBracket
                | TokenKind::Comment
                | TokenKind::Newline
                | TokenKind::Eof
                    if depth == 0 =>
                {
                    return Some(start..end);
                }
                TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => depth += 1,
                TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => depth -= 1,
                TokenKind::Whitespace => continue,
                _ => {}
            }
            end = start + token.span().end();
        }
        None
    }

    /// What follows a key or a value, from its first character that is no space.
    pub(super) fn after(&self, entry: &Entry) -> &str {
        self.text[entry.word().range.end..].trim_start_matches([' ', '\t'])
    }

    /// Where the dotted keys that end in this one begin.
    pub(super) fn start_of_dotted(&self, key: &Entry) -> usize {
        let mut start = key.word().range.start;
        for above in key.keys.iter().rev().skip(1) {
            if self.text[above.range.end..start].trim() == "." {
                start = above.range.start;
            }
        }
        start
    }

    /// Whether a key is written in a `[header]`.
    pub fn is_in_header(&self, key: &Entry) -> bool {
        let first = key.keys[0].range.start;
        let line_start = self.line_start(key.word().range.start);
        key.value.is_none()
            && first >= line_start
            && self.text[line_start..first].trim().starts_with('[')
    }

    /// The last key of each header.
    pub(super) fn headers(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| self.after(entry).starts_with(']') && self.is_in_header(entry))
    }

    /// Where the line of `offset` starts.
    pub fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Where the line of `offset` ends, before its line break.
    pub fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length)
    }

    /// Where the comments directly above the line of `offset` start. They belong to that line.
    pub(super) fn start_of_comments(&self, offset: usize) -> usize {
        let start = self.line_start(offset);
        let above = self.text[..start].split_inclusive('\n').rev();
        let comments =
            above.take_while(|line| line.trim_start().starts_with('#') && !line.starts_with("#:"));
        start - comments.map(str::len).sum::<usize>()
    }
}
