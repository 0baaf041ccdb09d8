//! Runs the real binary on files in a temporary folder.

mod balance;
mod build;
mod check;
mod docs;
mod play;
mod reference;
mod release;
mod schema;
mod serve;
mod share;
mod start;

use std::fs;
use std::path::{Path, PathBuf};

use snapbox::cmd::Command;
use tempfile::TempDir;

const LEMONADE: &str = include_str!("../../examples/lemonade.toml");

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files in a folder of the repository that end in `extension`, sorted.
fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|e| e == extension)).collect();
    paths.sort();
    assert!(!paths.is_empty(), "no .{extension} file in {folder}");
    paths
}

fn clicker() -> Command {
    Command::new(env!("CARGO_BIN_EXE_clicker")).env("NO_COLOR", "1")
}

/// A folder to work in.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The name and bytes of each file in a folder, sorted.
    fn contents(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let mut files: Vec<_> = entries
            .map(|entry| {
                (
                    entry.file_name().into_string().unwrap(),
                    fs::read(entry.path()).unwrap_or_default(),
                )
            })
            .collect();
        files.sort();
        files
    }

    fn names(&self, folder: &str) -> Vec<String> {
        self.contents(folder).into_iter().map(|(name, _)| name).collect()
    }

    /// `clicker` with these arguments, which are split at spaces.
    fn clicker(&self, arguments: &str) -> Command {
        clicker().current_dir(self.0.path()).args(arguments.split(' '))
    }
}
