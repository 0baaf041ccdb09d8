//! Locations in a file, in the units that a host counts in.

use std::path::PathBuf;

use clicker_compiler::{Sources, Span, plain_path};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a [`Position`]'s `character` counts.
#[derive(Clone, Copy)]
pub enum Units {
    Utf8,
    Utf16,
    Utf32,
}

impl Units {
    pub(crate) fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    /// The column just past `text`.
    pub(crate) fn column(self, text: &str) -> usize {
        text.chars().rev().take_while(|&c| c != '\n').map(|c| self.width(c)).sum()
    }
}

/// Both count from 0.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

/// Where a cursor is.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Cursor {
    pub path: PathBuf,
    pub position: Position,
}

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Location {
    pub path: PathBuf,
    pub start: Position,
    pub end: Position,
}

impl Location {
    pub(crate) fn of(sources: &Sources, span: Span, units: Units) -> Self {
        let at = sources.locate(span);
        let position = |line: usize, offset: usize| Position {
            line: line - 1,
            character: units.column(&at.lines[..offset]),
        };
        Self {
            path: plain_path(at.path),
            start: position(at.start.0, at.range.start),
            end: position(at.end.0, at.range.end),
        }
    }
}

/// Puts `text` at a location. Those of a list of edits are all from before any of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Edit {
    pub location: Location,
    pub text: String,
}
