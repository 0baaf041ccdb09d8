//! One file of TOML: its lines, and its keys and values as they are written.

use std::ops::Range;
use std::path::{Path, PathBuf};

use clicker_compiler::language::{Part, Scalar, Shape, walk};
use clicker_compiler::plain_path;

use crate::{Edit, Place, Position, Units, touches};

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(crate) entries: Vec<Entry>,
    line_starts: Vec<usize>,
    units: Units,
}

/// A key, a value, or one item of a list.
pub(crate) struct Entry {
    /// Those that lead to it. A key is the last of its own.
    pub(crate) keys: Vec<Word>,
    pub(crate) value: Option<Word>,
}

pub(crate) struct Word {
    /// Without its quotes and escapes.
    pub(crate) text: String,
    /// With them.
    pub(crate) range: Range<usize>,
}

pub(crate) fn entries(text: &str) -> Vec<Entry> {
    let word =
        |scalar: &Scalar| Word { text: scalar.text.to_string(), range: scalar.range.clone() };
    let mut entries = Vec::new();
    walk(text, &mut |keys, part| {
        let value = if let Part::Value(value) = part { Some(word(value)) } else { None };
        entries.push(Entry { keys: keys.iter().map(word).collect(), value });
    });
    entries.retain(|entry| !entry.keys.is_empty());
    entries
}

impl Entry {
    /// The key or the value itself.
    pub(crate) fn word(&self) -> &Word {
        self.value.as_ref().unwrap_or(&self.keys[self.keys.len() - 1])
    }

    pub(crate) fn path(&self) -> Vec<&str> {
        self.keys.iter().map(|key| &*key.text).collect()
    }

    pub(crate) fn is_at(&self, path: &[&str]) -> bool {
        self.keys.iter().map(|key| &key.text).eq(path)
    }
}

pub(crate) fn shape_at(path: &[&str]) -> Shape {
    path.iter().fold(Shape::root(), |shape, key| shape.key(key))
}

impl Document {
    pub(crate) fn new(path: &Path, text: &str, units: Units) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self {
            path: plain_path(path),
            text: text.into(),
            entries: entries(text),
            line_starts,
            units,
        }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line) else { return self.text.len() };
        let mut column = 0;
        let before = self.text[start..].chars().take_while(|&character| {
            column += self.units.width(character);
            character != '\n' && column <= position.character
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }

    pub(crate) fn place(&self, range: Range<usize>) -> Place {
        let position = |offset| Position {
            line: self.line_starts.partition_point(|&start| start <= offset) - 1,
            character: self.units.column(&self.text[..offset]),
        };
        Place { path: self.path.clone(), start: position(range.start), end: position(range.end) }
    }

    pub(crate) fn edit(&self, range: Range<usize>, text: impl Into<String>) -> Edit {
        Edit { place: self.place(range), text: text.into() }
    }

    pub(crate) fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    pub(crate) fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length)
    }

    pub(crate) fn entry_at(&self, offset: usize) -> Option<&Entry> {
        self.entries.iter().find(|entry| touches(&entry.word().range, offset))
    }

    /// Whether a key is written in a `[header]`.
    pub(crate) fn is_in_header(&self, key: &Entry) -> bool {
        let (first, start) = (key.keys[0].range.start, self.line_start(key.word().range.start));
        key.value.is_none() && first >= start && self.text[start..first].trim().starts_with('[')
    }

    /// The value at a path, or each item of its list.
    pub(crate) fn values<'a>(&'a self, path: &[&str]) -> impl Iterator<Item = &'a Word> {
        let entries = self.entries.iter().filter(move |entry| entry.is_at(path));
        entries.filter_map(|entry| entry.value.as_ref())
    }

    /// The keys of a table, as often as each is written.
    pub(crate) fn keys<'a>(&'a self, table: &[&str]) -> impl Iterator<Item = &'a Word> {
        self.entries.iter().filter(|entry| entry.value.is_none()).filter_map(move |entry| {
            let (key, above) = entry.keys.split_last()?;
            above.iter().map(|key| &key.text).eq(table).then_some(key)
        })
    }
}
