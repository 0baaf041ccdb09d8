//! Changes a theme that may be spread over files and series.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{TextEdit, TomlFile, dotted};
use crate::{Compilation, CopyOf, FileError, Files, Sources, UsedFiles, plain_path};

/// A theme's files, with the changes that have been made so far. It can be compiled as it stands.
#[derive(Clone)]
pub struct ThemeWriter {
    /// The theme's own first, and then each that it is laid over.
    layers: Vec<Layer>,
    /// The series of each copy.
    series: Arc<HashMap<String, String>>,
    original: UsedFiles,
    /// A base with an id is a game that others may play, and is not this theme's to change.
    extends_a_game: bool,
}

#[derive(Clone)]
struct Layer {
    path: PathBuf,
    file: Arc<TomlFile>,
    is_changed: bool,
}

/// Where a value is written.
#[derive(Debug, PartialEq)]
pub struct Origin<'a> {
    /// The file that has the last word on it.
    pub file: &'a Path,
    /// The series from which a copy takes it.
    pub series: Option<&'a str>,
    /// The value, as TOML.
    pub text: &'a str,
}

/// A file that has been changed.
pub struct Rewrite {
    /// Where it is.
    pub path: PathBuf,
    /// Its bytes as they were read.
    pub old: Vec<u8>,
    /// Its bytes as they would be, with its own line ends and byte order mark.
    pub new: Vec<u8>,
}

impl ThemeWriter {
    pub fn new(sources: &Sources, original: UsedFiles, copies: &[CopyOf]) -> Self {
        let layers = sources.merge_order.iter().rev().map(|&file| Layer {
            path: plain_path(sources.path(file)),
            file: TomlFile::new(sources.text(file)).into(),
            is_changed: false,
        });
        let layers: Vec<_> = layers.collect();
        Self {
            extends_a_game: layers.iter().skip(1).any(|base| base.file.has(&["game", "id"])),
            layers,
            series: series_of(copies),
            original,
        }
    }

    /// The value at a path, and where it comes from.
    pub fn get(&self, path: &[&str]) -> Option<Origin<'_>> {
        if let Some(origin) = self.get_as_written(path) {
            return Some(origin);
        }
        let series = self.series.get(*path.get(1)?)?;
        let origin = self.get_as_written(&[&[path[0], series], &path[2..]].concat())?;
        Some(Origin { series: Some(series), ..origin })
    }

    fn get_as_written(&self, path: &[&str]) -> Option<Origin<'_>> {
        let mut layers = self.layers.iter();
        layers.find_map(|layer| {
            Some(Origin { file: &layer.path, series: None, text: layer.file.get(path)? })
        })
    }

    /// Whether any file has a key or a table at this path.
    pub fn has(&self, path: &[&str]) -> bool {
        self.get(path).is_some() || self.layers.iter().any(|layer| layer.file.has(path))
    }

    /// Gives a path a value, which is TOML. For a copy, that leaves the rest of its series alone.
    pub fn set(&mut self, path: &[&str], value: &str) -> Result<(), String> {
        let index = self.layer_for(path);
        let file = &self.layers[index].file;
        if file.has(path) && file.get(path).is_none() {
            self.apply(index, file.remove(path));
        }
        let edit = self.layers[index].file.set(path, value);
        let edit = edit.ok_or_else(|| {
            format!("`{}` has no place in the text as it is written", dotted(path))
        })?;
        self.apply(index, vec![edit]);
        Ok(())
    }

    /// [`ThemeWriter::set`] for many paths, none of them inside another.
    pub fn set_all(&mut self, changes: &[(Vec<&str>, String)]) -> Result<(), String> {
        // Each file is read again after each change, so those that need no new key go together.
        let mut replacements = vec![Vec::new(); self.layers.len()];
        let mut additions = Vec::new();
        for (path, value) in changes {
            let index = self.layer_for(path);
            match self.layers[index].file.value_range(path) {
                Some(range) => replacements[index].push(TextEdit::new(range, value)),
                None => additions.push((path, value)),
            }
        }
        for (index, edits) in replacements.into_iter().enumerate() {
            self.apply(index, edits);
        }
        additions.into_iter().try_for_each(|(path, value)| self.set(path, value))
    }

    /// Takes a key or a thing out of every file that has it.
    pub fn remove(&mut self, path: &[&str]) -> Result<(), String> {
        let indices: Vec<_> =
            (0..self.layers.len()).filter(|&it| self.layers[it].file.has(path)).collect();
        if let Some(&index) = indices.iter().find(|&&index| !self.may_change(index)) {
            return Err(self.belongs_to_a_game(path, index));
        }
        if indices.is_empty()
            && let Some(Origin { series: Some(series), .. }) = self.get(path)
        {
            return Err(format!("`{}` comes from the series `{series}`", dotted(path)));
        }
        for index in indices {
            self.apply(index, self.layers[index].file.remove(path));
        }
        Ok(())
    }

    /// Moves a thing to just before another of its section.
    pub fn move_before(&mut self, path: &[&str], other: &[&str]) -> Result<(), String> {
        self.reorder(path, other, TomlFile::move_before)
    }

    /// Moves a thing to just after another of its section.
    pub fn move_after(&mut self, path: &[&str], other: &[&str]) -> Result<(), String> {
        self.reorder(path, other, TomlFile::move_after)
    }

    fn reorder(
        &mut self,
        path: &[&str],
        other: &[&str],
        edits: impl Fn(&TomlFile, &[&str], &[&str]) -> Option<Vec<TextEdit>>,
    ) -> Result<(), String> {
        // A thing's turn is that of the deepest file that has it.
        let deepest = |path| self.layers.iter().rposition(|layer| layer.file.has(path));
        let both = format!("`{}` and `{}`", dotted(path), dotted(other));
        let Some(index) = deepest(path).filter(|&index| Some(index) == deepest(other)) else {
            return Err(format!("{both} are not written in one file"));
        };
        if !self.may_change(index) {
            return Err(self.belongs_to_a_game(path, index));
        }
        let edits = edits(&self.layers[index].file, path, other);
        self.apply(index, edits.ok_or(format!("{both} are written in different ways"))?);
        Ok(())
    }

    /// Adds whole tables to the theme's own file, after the last of their section.
    pub fn add_tables(&mut self, section: &str, tables: &str) {
        self.apply(0, vec![self.layers[0].file.add_tables(section, tables)]);
    }

    /// Takes note of the series in a compilation of the text as it now stands.
    pub fn follow(&mut self, compilation: &Compilation) {
        self.series = series_of(&compilation.copies);
    }

    /// Whether an id is anywhere in the text, even as a part of a word or a note.
    pub fn mentions(&self, id: &str) -> bool {
        self.layers.iter().any(|layer| layer.file.text.contains(id))
    }

    /// The rules of the theme as it now stands.
    pub fn compile(&self) -> Compilation {
        crate::compile(self, self.path())
    }

    pub(super) fn path(&self) -> &Path {
        &self.layers[0].path
    }

    pub(super) fn file(&self, index: usize) -> &TomlFile {
        &self.layers[index].file
    }

    /// Each file that has been changed.
    pub fn rewrites(&self) -> Vec<Rewrite> {
        let mut rewrites = Vec::new();
        for Layer { path, file, .. } in self.layers.iter().filter(|layer| layer.is_changed) {
            let old = self.original.get(path).unwrap_or_default();
            let mark = if old.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
            let line_end = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
            let new = mark.to_owned() + &file.text.replace('\n', line_end);
            rewrites.push(Rewrite { path: path.clone(), old: old.into(), new: new.into() });
        }
        rewrites
    }

    /// The file that has the value, or else its thing, or else the theme's own.
    pub(super) fn layer_for(&self, path: &[&str]) -> usize {
        let first_with = |path| self.layers.iter().position(|layer| layer.file.has(path));
        let index = first_with(path).or_else(|| first_with(&path[..path.len().min(2)]));
        index.filter(|&index| self.may_change(index)).unwrap_or(0)
    }

    fn may_change(&self, index: usize) -> bool {
        index == 0 || !self.extends_a_game
    }

    fn belongs_to_a_game(&self, path: &[&str], index: usize) -> String {
        let file = self.layers[index].path.display();
        format!("`{}` is written in `{file}`, which is a part of another game", dotted(path))
    }

    pub(super) fn apply(&mut self, index: usize, edits: Vec<TextEdit>) {
        if !edits.is_empty() {
            let layer = &mut self.layers[index];
            layer.file = layer.file.edited(edits).into();
            layer.is_changed = true;
        }
    }
}

fn series_of(copies: &[CopyOf]) -> Arc<HashMap<String, String>> {
    Arc::new(copies.iter().map(|copy| (copy.id.clone(), copy.series.clone())).collect())
}

impl Files for ThemeWriter {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let plain = plain_path(path);
        match self.layers.iter().find(|layer| layer.path == plain) {
            Some(layer) => Ok(layer.file.text.clone().into()),
            None => self.original.read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        self.original.list(folder)
    }
}
