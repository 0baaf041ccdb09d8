//! A file that has been written out, and is yet to take its name.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::guard::real_path;
use super::{Way, Write};
use crate::disk::folder_of;

pub(super) enum Staged {
    Named {
        path: TempPath,
        target: PathBuf,
    },
    /// A pipe or a device, such as /dev/stdout, is written to and not replaced.
    Stream,
}

impl Staged {
    pub(super) fn new(write: &Write) -> io::Result<Self> {
        let old = fs::metadata(&write.path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self::Stream);
        }
        let target = real_path(&write.path)?;
        fs::create_dir_all(folder_of(&target))?;
        remove_leftovers(&target);
        // Opened by hand, since a temporary file's own permissions would hide it from a web server.
        let mut file = Builder::new()
            .prefix(&prefix(&target))
            .make_in(folder_of(&target), |path| File::create_new(path))?;
        if let Some(old) = old {
            copy_access(&old, file.as_file())?;
        }
        file.write_all(&write.bytes)?;
        if write.way == Way::Replace {
            file.as_file().sync_all()?;
        }
        Ok(Self::Named { path: file.into_temp_path(), target })
    }

    pub(super) fn put_in_place(self, write: &Write) -> io::Result<()> {
        let Self::Named { path, target } = self else {
            return fs::write(&write.path, &write.bytes);
        };
        match write.way {
            Way::Create => Ok(path.persist_noclobber(target)?),
            Way::Replace | Way::Rebuild => Ok(path.persist(target)?),
        }
    }
}

fn prefix(target: &Path) -> OsString {
    let mut prefix = OsString::from(".");
    prefix.push(target.file_name().unwrap_or_default());
    prefix.push(".clicker-staged-");
    prefix
}

/// Removes what a killed attempt staged for this file.
pub(super) fn remove_leftovers(target: &Path) {
    let prefix = prefix(target);
    for entry in fs::read_dir(folder_of(target)).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_encoded_bytes()) {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn copy_access(old: &fs::Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and anyone else's stays theirs.
        _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    // A drive with no permissions of its own gives every file the same, and may refuse to set them.
    if file.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    file.set_permissions(old.permissions())
}
