//! A theme's files with some numbers changed, and every other byte as it was.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clicker_compiler::pacing::{Dial, Place};
use clicker_compiler::spelling::grouped;
use clicker_compiler::{FileError, Files, Sources, Span};

/// Reads each file once, however many candidates are compiled.
pub(super) struct Editor<'a> {
    files: &'a (dyn Files + Sync),
    read: Mutex<HashMap<PathBuf, Result<Vec<u8>, FileError>>>,
    pub(super) sources: &'a Sources,
    pub(super) dials: &'a [Dial],
}

/// The files with the dials set to `values`.
pub(super) struct Edited<'a> {
    pub(super) editor: &'a Editor<'a>,
    pub(super) values: &'a [f64],
}

impl<'a> Editor<'a> {
    pub(super) fn new(
        files: &'a (dyn Files + Sync),
        sources: &'a Sources,
        dials: &'a [Dial],
    ) -> Self {
        Self { files, read: Mutex::default(), sources, dials }
    }
}

impl Files for Edited<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let Editor { files, read, sources, dials } = self.editor;
        let mut read = read.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let bytes = read.entry(path.into()).or_insert_with(|| files.read(path, limit)).clone()?;
        drop(read);

        let moved = dials.iter().zip(self.values).filter(|(dial, value)| dial.value != **value);
        let mut edits: Vec<_> = moved
            .map(|(dial, &value)| (sources.locate(span_of(dial)), dial, spell(value)))
            .filter(|(at, ..)| at.path == path)
            .collect();
        if edits.is_empty() {
            return Ok(bytes);
        }
        // By line and column, since the sources have lost any byte order mark and carriage returns.
        let text = String::from_utf8_lossy(&bytes);
        let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut tables: BTreeMap<&str, String> = BTreeMap::new();
        edits.sort_by_key(|(at, ..)| std::cmp::Reverse(at.start));
        for (at, dial, value) in edits {
            let (table, key) = dial.path.rsplit_once('.').unwrap_or_default();
            if let Place::End(_) = dial.place {
                *tables.entry(table).or_default() += &format!("{key} = {value}{newline}");
                continue;
            }
            let line = lines.get_mut(at.start.0 - 1).filter(|line| {
                line.contains(&at.lines[..at.range.start])
                    && line.contains(&at.lines[at.range.clone()])
            });
            let line =
                line.ok_or_else(|| FileError::Other("it changed while it was being tuned".into()))?;
            let mark = line.len() - line.trim_start_matches('\u{feff}').len();
            if let Place::Beside(_) = dial.place {
                // The key that is there gets the dotted path before it written again.
                let before = &at.lines[..at.range.start];
                let (joint, dotted) = match before.rfind(['{', ',']) {
                    Some(start) => (", ", before[start + 1..].trim_start()),
                    None => (newline, before),
                };
                line.insert_str(mark + at.range.start, &format!("{key} = {value}{joint}{dotted}"));
            } else {
                line.replace_range(mark + at.range.start..mark + at.range.end, &value);
            }
        }
        for (table, keys) in tables {
            let gap = if text.ends_with('\n') { "" } else { newline };
            lines.push(format!("{gap}{newline}[{table}]{newline}{keys}"));
        }
        Ok(lines.concat().into())
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        self.editor.files.list(folder)
    }
}

pub(super) fn span_of(dial: &Dial) -> Span {
    let (Place::Number(span) | Place::Beside(span) | Place::End(span)) = dial.place;
    span
}

/// A number as TOML: `1.15`, `12_000` or `3.4e20`.
pub(super) fn spell(value: f64) -> String {
    if value >= 1e15 {
        return format!("{value:e}");
    }
    grouped(&value.to_string())
}
