//! One file of a theme, with its lines as an editor counts them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use clicker_compiler::edit::{Entry, TextEdit, TomlFile};
use clicker_compiler::language::Shape;
use clicker_compiler::plain_path;

use crate::{Edit, Location, Position, Units, touches};

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    pub(crate) toml: TomlFile,
    line_starts: Vec<usize>,
    units: Units,
}

pub(crate) fn shape_at(path: &[&str]) -> Shape {
    path.iter().fold(Shape::root(), |shape, key| shape.key(key))
}

impl Document {
    pub(crate) fn new(path: &Path, text: &str, units: Units) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self { path: plain_path(path), toml: TomlFile::new(text), line_starts, units }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let text = &self.toml.text;
        let Some(&start) = self.line_starts.get(position.line) else { return text.len() };
        let mut column = 0;
        let before = text[start..].chars().take_while(|&character| {
            column += self.units.width(character);
            character != '\n' && column <= position.character
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }

    pub(crate) fn location(&self, range: Range<usize>) -> Location {
        let position = |offset| Position {
            line: self.line_starts.partition_point(|&start| start <= offset) - 1,
            character: self.units.column(&self.toml.text[..offset]),
        };
        Location { path: self.path.clone(), start: position(range.start), end: position(range.end) }
    }

    pub(crate) fn edit(&self, TextEdit { range, text }: TextEdit) -> Edit {
        Edit { location: self.location(range), text }
    }

    pub(crate) fn entry_at(&self, offset: usize) -> Option<&Entry> {
        self.toml.entries.iter().find(|entry| touches(&entry.word().range, offset))
    }
}
