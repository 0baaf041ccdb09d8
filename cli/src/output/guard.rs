//! Where a command must not write.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use clicker_compiler::edit::TomlFile;
use same_file::Handle;

use crate::disk::folder_of;

/// A larger file is no theme, and is not read to find out.
const MOST_THEME_BYTES: u64 = 8 << 20;

/// The files that a command has read.
#[derive(Default)]
pub(crate) struct Guard {
    read: Vec<PathBuf>,
}

impl Guard {
    pub(crate) fn protect<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        self.read.extend(paths.into_iter().filter(|path| path.is_file()).map(Path::to_owned));
    }

    /// Whether `path` is one of them, or standard input, under any name.
    pub(super) fn has_read(&self, path: &Path) -> bool {
        // Opening a pipe would wait for its other end.
        if !path.is_file() {
            return false;
        }
        let Ok(file) = Handle::from_path(path) else { return false };
        let read = self.read.iter().map(Handle::from_path).chain([Handle::stdin()]);
        read.flatten().any(|other| other == file)
    }

    /// Refuses a file that was read, a theme, and what cannot be written.
    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        let shown = path.display();
        ensure!(!is_theme(path), "`{shown}` is a theme, so it was not written over");
        ensure!(
            !self.has_read(path),
            "`{shown}` is read by this command, so it was not written over"
        );
        super::check_writable(path)
    }

    /// The same for the file that `flag` names.
    pub(crate) fn check_flag(&self, flag: &str, path: &Path) -> Result<()> {
        self.check(path).or_else(|cause| bail!("{cause}; after `{flag}`, name a file to write"))
    }
}

/// By its name, since a theme may be broken, or else by its top-level keys.
fn is_theme(path: &Path) -> bool {
    let Ok(real) = fs::canonicalize(path) else { return false };
    let Some(about) = fs::metadata(&real).ok().filter(fs::Metadata::is_file) else { return false };
    let is_toml = |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("toml"));
    if is_toml(path) || is_toml(&real) {
        return true;
    }
    if about.len() > MOST_THEME_BYTES {
        return false;
    }
    let bytes = fs::read(&real).unwrap_or_default();
    let file = TomlFile::new(clicker_compiler::decode(&bytes).unwrap_or_default());
    file.get(&["game", "id"]).is_some() || file.get(&["extends"]).is_some()
}

/// The folders that a path of our own choosing must stay in. A downloaded theme may bring links.
pub(crate) enum Bounds {
    Within(Vec<PathBuf>),
    Anywhere,
}

impl Bounds {
    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        let Self::Within(folders) = self else { return Ok(()) };
        let shown = path.display();
        let real = real_path(path).with_context(|| format!("`{shown}` cannot be written"))?;
        ensure!(
            folders.iter().any(|folder| real.starts_with(folder)),
            "a link leads `{shown}` outside the theme's folder, to `{}`, so nothing was written; \
             remove the link, or widen the folder with `--root`",
            real.display()
        );
        Ok(())
    }
}

/// The path with every link followed, whether or not its end exists yet.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let missing = match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => error,
        found => return found,
    };
    let folder = folder_of(path);
    let name = path.file_name().ok_or(missing)?;
    match fs::read_link(folder.join(name)) {
        Ok(target) => real_path(&folder.join(target)),
        Err(_) => Ok(real_path(folder)?.join(name)),
    }
}
