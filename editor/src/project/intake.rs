//! Takes in the files of a project that may come from anyone.

use std::collections::BTreeMap;
use std::path::Path;

use clicker_site::starter::SCHEMA_FILE;

use super::{Project, Unpacked};
use crate::questions::Bytes;

pub(super) const MOST_FILES: usize = 2_000;
/// The most that the compiler reads of one file.
pub(super) const MOST_BYTES_EACH: usize = 16 << 20;
/// What it reads of pictures and of TOML, together.
pub(super) const MOST_BYTES: usize = 72 << 20;
const LONGEST_PATH: usize = 240;

#[derive(Default)]
pub(super) struct Intake {
    files: BTreeMap<String, Vec<u8>>,
    bytes: usize,
}

impl Intake {
    pub(super) fn all(files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<Self, String> {
        let mut intake = Self::default();
        for (name, bytes) in files {
            intake.add(&name, bytes.len(), || Ok(bytes))?;
        }
        Ok(intake)
    }

    /// `read` is called only for a file that is wanted and fits, and gives at most `size` bytes.
    pub(super) fn add(
        &mut self,
        name: &str,
        size: usize,
        read: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<(), String> {
        let Some(path) = wanted_path(name)? else { return Ok(()) };
        // It is made afresh for each zip, and so must not count toward the limits.
        if Path::new(&path).ends_with(SCHEMA_FILE) {
            return Ok(());
        }
        if size > MOST_BYTES_EACH {
            return Err(format!(
                "`{path}` is too large: a file may have {} MiB.",
                MOST_BYTES_EACH >> 20
            ));
        }
        self.bytes += size;
        if self.bytes > MOST_BYTES || self.files.len() >= MOST_FILES {
            return Err(too_much());
        }
        match self.files.insert(path.clone(), read()?) {
            Some(_) => Err(format!("It has two files called `{path}`.")),
            None => Ok(()),
        }
    }

    /// Without a `main`, that is the theme which no other extends.
    pub(super) fn finish(self, main: Option<&str>) -> Result<Unpacked, String> {
        let shared = self.shared_folder();
        let files =
            self.files.into_iter().map(|(path, bytes)| (path[shared..].into(), Bytes(bytes)));
        let mut project = Project { main: String::new(), files: files.collect() };
        // What `clicker build` writes is made afresh.
        project.files.retain(|path, _| !path.starts_with("dist/"));
        let family = project.family();
        let named = main.map(Path::new).filter(|main| family.reaches(main, main));
        let Some(main) = named.or_else(|| family.outermost().first().copied()) else {
            return Err(match project.files.contains_key("index.html") {
                true => "This is a built game, which cannot be edited. Open the project's own zip.",
                false => "There is no game in it: none of its files is a game's text, which ends in `.toml`.",
            }
            .into());
        };
        Ok(Unpacked {
            main: main.display().to_string(),
            files: project.files.into_iter().collect(),
        })
    }

    /// The length of the folder that holds everything, as when a folder is zipped.
    fn shared_folder(&self) -> usize {
        let first = self.files.keys().next().map_or("", String::as_str);
        let ends = first.rmatch_indices('/').map(|(slash, _)| slash + 1);
        let holds_all =
            |&end: &usize| self.files.keys().all(|path| path.starts_with(&first[..end]));
        ends.into_iter().find(holds_all).unwrap_or(0)
    }
}

pub(super) fn too_much() -> String {
    format!("It is too large: a project may have {MOST_FILES} files and {} MiB.", MOST_BYTES >> 20)
}

/// `None` for a folder, and for the hidden files that systems add.
fn wanted_path(name: &str) -> Result<Option<String>, String> {
    let shown: String = name.chars().take(LONGEST_PATH).collect();
    let parts: Vec<_> = name.split(['/', '\\']).filter(|&part| part != ".").collect();
    let starts_at_root =
        parts.first().is_some_and(|first| first.is_empty() || first.ends_with(':'));
    if name.ends_with(['/', '\\']) && !parts.contains(&"..") {
        return Ok(None);
    }
    if starts_at_root || parts.contains(&"..") {
        return Err(format!("The path `{shown}` leads out of the project."));
    }
    if name.len() > LONGEST_PATH || parts.contains(&"") || name.contains(char::is_control) {
        return Err(format!("`{shown}` cannot be the name of a file."));
    }
    let is_hidden = parts.iter().any(|&part| part.starts_with('.') || part == "__MACOSX");
    if is_hidden || parts.is_empty() {
        return Ok(None);
    }
    Ok(Some(parts.join("/")))
}
