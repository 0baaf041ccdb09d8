//! Runs the real binary on files in a temporary folder.

mod advice;
mod assets;
mod balance;
mod bots;
mod build;
mod check;
mod docs;
mod fixes;
mod generated;
mod languages;
mod limits;
mod list;
mod long;
mod looks;
mod lsp;
mod output;
mod pace;
mod pictures;
mod play;
mod players;
mod reference;
mod report;
mod schema;
mod serve;
mod share;
mod start;
mod stored;
mod templates;
mod tune;
mod typing;
mod wording;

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

fn hour_long_themes() -> [PathBuf; 4] {
    ["coffee", "space", "studio", "sushi"].map(|name| repository(&format!("themes/{name}.toml")))
}

/// A PNG of noise, which does not compress.
fn png(side: u32) -> Vec<u8> {
    let (mut luck, mut bytes) = (fastrand::Rng::with_seed(1), std::io::Cursor::new(Vec::new()));
    let noise = image::RgbImage::from_fn(side, side, |_, _| [(); 3].map(|()| luck.u8(..)).into());
    noise.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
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

    #[cfg(unix)]
    fn link(&self, name: &str, target: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(self.path(target), self.path(name)).unwrap();
    }

    /// A line of `sh`, in which `$CLICKER` is the binary.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Command {
        let shell = Command::new("sh").args(["-c", line]).current_dir(self.0.path());
        shell.env("NO_COLOR", "1").env("CLICKER", env!("CARGO_BIN_EXE_clicker"))
    }

    /// `clicker` with these arguments, which are split at spaces.
    fn clicker(&self, arguments: &str) -> Command {
        clicker().current_dir(self.0.path()).args(arguments.split(' '))
    }
}

/// The disk, for tests that call the libraries.
struct Plain;

impl clicker_compiler::Files for Plain {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, clicker_compiler::FileError> {
        Ok(fs::read(path).unwrap())
    }

    fn list(&self, _: &Path) -> Result<Vec<String>, clicker_compiler::FileError> {
        Ok(Vec::new())
    }
}
