//! The compiler's window on the disk, which shows only a theme's own folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use clap::Args;
use clicker_compiler::edit::ThemeWriter;
use clicker_compiler::{Compilation, FileError, Files, Sources};
use clicker_page::Presented;

use crate::inputs::{Recorder, hash};
use crate::output::Guard;
use crate::report::{self, Reported};

#[derive(Args, Clone, Default)]
pub(crate) struct Root {
    /// The folder whose files a theme may use [default: the theme's own]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

impl Root {
    pub(crate) fn disk(&self, theme: &Path) -> Result<Disk> {
        let root = match &self.root {
            Some(root) => fs::canonicalize(root)
                .with_context(|| format!("`--root {}` cannot be opened", root.display()))?,
            // If the folder is missing so is the theme, and the compiler says that.
            None => fs::canonicalize(folder_of(theme)).unwrap_or_else(|_| theme.into()),
        };
        Ok(Disk { root, theme: theme.into() })
    }

    /// Compiles a theme to be played without its page, and prints its diagnostics.
    pub(crate) fn compile(&self, path: &Path) -> Result<Compiled> {
        let recorder = Recorder::new(self.disk(path)?);
        Compiled::new(clicker_page::compile(&recorder, path), recorder)
    }

    /// The same, with the files as they were at that moment.
    pub(crate) fn compile_for_editing(&self, path: &Path) -> Result<(Compiled, ThemeWriter)> {
        let recorder = Recorder::new(self.disk(path)?);
        let compilation = clicker_page::compile(&recorder, path);
        let writer = compilation.writer();
        Ok((Compiled::new(compilation, recorder)?, writer))
    }
}

impl Compiled {
    fn new(compilation: Compilation<Presented>, recorder: Recorder) -> Result<Self> {
        let Compilation { theme, mut diagnostics, sources, .. } = compilation;
        // What spoils only the page does not stop a script or a bot.
        diagnostics.retain(|diagnostic| diagnostic.stops_play() || !diagnostic.is_error());
        report::diagnostics(&sources, &diagnostics);
        let mut guard = Guard::default();
        guard.protect(recorder.finish().files());
        Ok(Self { theme: theme.ok_or(Reported)?, sources, guard })
    }
}

pub(crate) struct Compiled {
    pub(crate) theme: Presented,
    pub(crate) sources: Sources,
    pub(crate) guard: Guard,
}

pub(crate) struct Disk {
    pub(crate) root: PathBuf,
    theme: PathBuf,
}

impl Disk {
    /// Links are followed first, so that building a stranger's theme publishes nothing else.
    fn confine(&self, path: &Path) -> Result<PathBuf, FileError> {
        let real = fs::canonicalize(or_here(path)).map_err(file_error)?;
        let is_allowed = real.starts_with(&self.root) || path == self.theme;
        if is_allowed { Ok(real) } else { Err(FileError::Outside) }
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let path = self.confine(path)?;
        match fs::metadata(&path).map_err(file_error)? {
            about if about.is_dir() => Err(FileError::Other("it is a folder".into())),
            about if !about.is_file() => Err(FileError::Other("it is not an ordinary file".into())),
            about if about.len() > limit => Err(FileError::TooLarge),
            _ => fs::read(path).map_err(file_error),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        let entries = fs::read_dir(self.confine(folder)?).map_err(file_error)?;
        let mut names: Vec<String> =
            entries.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect();
        // Editors keep their own files beside the ones being edited.
        names.retain(|name| !name.starts_with('.') && !name.ends_with('~'));
        names.sort();
        Ok(names)
    }

    fn identity(&self, path: &Path) -> Option<u64> {
        let file = self.confine(path).ok().filter(|file| file.is_file())?;
        Some(hash(&file))
    }
}

fn file_error(error: io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::NotFound => FileError::Missing,
        kind => FileError::Other(kind.to_string()),
    }
}

fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    or_here(file.parent().unwrap_or(file))
}

/// A theme's name: that of its file, without the extension.
pub(crate) fn stem(theme: &Path) -> String {
    let stem = theme.file_stem().unwrap_or_default().to_string_lossy();
    // `...toml` must not be built into the folder above.
    if stem.chars().all(|c| c == '.') { "game".into() } else { stem.into() }
}
