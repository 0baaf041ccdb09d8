//! The themes that travel inside the binary.

use std::path::{Path, PathBuf};

use clicker_compiler::{FileError, Files};
use include_dir::{Dir, include_dir};

static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes");

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    THEMES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
}

/// The text of one of [`names`], and the other files that it uses.
pub(crate) fn theme(name: &str) -> (&'static str, Vec<(PathBuf, Vec<u8>)>) {
    let path = PathBuf::from(format!("{name}.toml"));
    let mut used = clicker_page::compile(&Shipped, &path).used;
    used.remove(&path);
    let text = THEMES.get_file(&path).and_then(|file| file.contents_utf8());
    (
        text.unwrap_or_default(),
        used.iter().map(|(path, bytes)| (path.into(), bytes.into())).collect(),
    )
}

struct Shipped;

impl Files for Shipped {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        Ok(THEMES.get_file(path).ok_or(FileError::Missing)?.contents().into())
    }

    fn list(&self, _: &Path) -> Result<Vec<String>, FileError> {
        Err(FileError::Missing)
    }
}
