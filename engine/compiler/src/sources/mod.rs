//! The files that a theme is made of, and places in them.

mod files;
mod used;

use std::num::NonZeroU32;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

pub use files::{FileError, Files};
pub use used::UsedFiles;

/// A stretch of one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: Reading,
    pub start: usize,
    pub end: usize,
}

/// A file, as it is read for one purpose. The text of a series is read once for each copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reading {
    place: u32,
    copy: Option<NonZeroU32>,
}

impl Span {
    pub fn new(file: Reading, range: Range<usize>) -> Self {
        Self { file, start: range.start, end: range.end }
    }

    /// The empty span at its end.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// The same text, as it is read for one copy of a series, or for none.
    pub fn for_copy(self, copy: Option<usize>) -> Self {
        let copy = copy.and_then(|place| NonZeroU32::new(place as u32 + 1));
        Self { file: Reading { copy, ..self.file }, ..self }
    }

    pub fn copy(self) -> Option<usize> {
        self.file.copy.map(|number| number.get() as usize - 1)
    }

    /// Its bytes in its file.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn is_in_file_of(self, other: Self) -> bool {
        self.file.place == other.file.place
    }

    pub fn covers(self, other: Self) -> bool {
        self.is_in_file_of(other) && self.start <= other.start && other.end <= self.end
    }
}

/// A [`Span`] as a person would look it up. Lines and columns count characters, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file.
    pub path: &'a Path,
    /// The line and column of the first character.
    pub start: (usize, usize),
    /// The line and column just past the last character.
    pub end: (usize, usize),
    /// The whole lines that the span touches.
    pub lines: &'a str,
    /// The span's bytes in `lines`.
    pub range: Range<usize>,
}

/// The text of every file that a diagnostic may point into.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The files that `[game] translations` names.
    pub translations: Vec<Span>,
    files: Vec<Source>,
    /// Those that are TOML: the theme, and all that it extends.
    pub themes: Vec<Span>,
    /// The same, in the order in which they are laid over one another.
    pub merge_order: Vec<Span>,
}

#[derive(Clone, Debug)]
struct Source {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
    first_line: usize,
}

impl Sources {
    fn of(&self, span: Span) -> &Source {
        &self.files[span.file.place as usize]
    }

    /// Adds a file, and gives the span of its whole text.
    pub fn add(&mut self, path: &Path, text: String) -> Span {
        self.add_lines(path, 1, text)
    }

    /// Adds the part of a file that starts at `first_line`, and gives its span.
    pub fn add_lines(&mut self, path: &Path, first_line: usize, text: String) -> Span {
        let breaks = text.match_indices('\n').map(|(index, _)| index + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        let span = Span::new(Reading { place: self.files.len() as u32, copy: None }, 0..text.len());
        self.files.push(Source { path: path.into(), text, line_starts, first_line });
        span
    }

    /// A part of `span`, by bytes from its start, widened to whole characters.
    pub fn part(&self, span: Span, range: Range<usize>) -> Span {
        let text = self.text(span);
        let start = text.floor_char_boundary(range.start);
        let end = text.ceil_char_boundary(range.end.clamp(start, text.len()));
        Span::new(span.file, span.start + start..span.start + end)
    }

    /// The text that a span covers.
    pub fn text(&self, span: Span) -> &str {
        &self.of(span).text[span.start..span.end]
    }

    /// Where a span is.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let Source { path, text, line_starts, first_line } = self.of(span);
        let line_of = |offset| line_starts.partition_point(|&start| start <= offset) - 1;
        let position = |offset| {
            let line = line_of(offset);
            (first_line + line, text[line_starts[line]..offset].chars().count() + 1)
        };
        let from = line_starts[line_of(span.start)];
        let to = line_starts.get(line_of(span.end) + 1).map_or(text.len(), |next| next - 1);
        Location {
            path,
            start: position(span.start),
            end: position(span.end),
            lines: &text[from..to],
            range: span.start - from..span.end - from,
        }
    }

    /// Each file of TOML, whole: the theme, and then what it extends.
    pub fn themes(&self) -> &[Span] {
        &self.themes
    }

    pub fn path(&self, span: Span) -> &Path {
        &self.of(span).path
    }
}

/// Text as the compiler reads it: UTF-8, with no byte order mark and with Unix line ends.
pub fn decode(bytes: &[u8]) -> Result<String, std::str::Utf8Error> {
    Ok(std::str::from_utf8(bytes)?.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// The path without `.` and `..`, to tell whether two names mean one file.
pub fn plain_path(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}
