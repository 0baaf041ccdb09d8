//! The files that went into a game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileError, Files, plain_path};

/// Each file that a theme uses, and no other. A picture is as it is published.
/// The theme compiles from these alone.
#[derive(Clone, Default)]
pub struct UsedFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl UsedFiles {
    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: &Path, bytes: impl Into<Arc<[u8]>>) {
        self.0.insert(plain_path(path), bytes.into());
    }

    /// Takes out a file.
    pub fn remove(&mut self, path: &Path) {
        self.0.remove(&plain_path(path));
    }

    /// The bytes of a file.
    pub fn get(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(&plain_path(path)).map(|bytes| &**bytes)
    }

    /// Every file, in the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (&**path, &**bytes))
    }

    /// A folder exists only by way of a file in it, so an empty one is given a blank file.
    pub fn keep_folder(&mut self, folder: &Path) {
        if self.list(folder).is_err() {
            self.insert(&folder.join("empty.txt"), []);
        }
    }
}

impl Files for UsedFiles {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        match self.get(path) {
            None => Err(FileError::Missing),
            Some(bytes) if bytes.len() as u64 > limit => Err(FileError::TooLarge),
            Some(bytes) => Ok(bytes.into()),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        let folder = plain_path(folder);
        let inside = self.0.keys().filter(|path| path.parent() == Some(&folder));
        let names: Vec<_> =
            inside.filter_map(|path| Some(path.file_name()?.to_string_lossy().into())).collect();
        if names.is_empty() { Err(FileError::Missing) } else { Ok(names) }
    }
}
