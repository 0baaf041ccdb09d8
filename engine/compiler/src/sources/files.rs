//! The one way in for input.

use std::path::Path;

/// Where the compiler gets its input, so that it never touches a disk itself.
pub trait Files {
    /// The bytes of a file of at most `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError>;

    /// The names of what a folder holds.
    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError>;

    /// The same number for every name of one file, so that it is read once.
    fn identity(&self, _: &Path) -> Option<u64> {
        None
    }
}

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileError {
    /// There is no such file.
    Missing,
    /// It lies outside the folder that the theme may use.
    Outside,
    /// It is larger than the limit.
    TooLarge,
    /// Any other cause, in words.
    Other(String),
}
