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
    /// It has no name yet, so a kill leaves nothing of it.
    #[cfg(target_os = "linux")]
    Unnamed {
        file: File,
        target: PathBuf,
    },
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
        let fill = |mut file: &File| {
            old.iter().try_for_each(|old| copy_access(old, file))?;
            file.write_all(&write.bytes)?;
            if write.way == Way::Replace { file.sync_all() } else { Ok(()) }
        };
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::open(folder_of(&target)) {
            fill(&file)?;
            return Ok(Self::Unnamed { file, target });
        }
        // Opened by hand, since a temporary file's own permissions would hide it from a web server.
        let file = beside(&target, |path| File::create_new(path))?;
        fill(file.as_file())?;
        Ok(Self::Named { path: file.into_temp_path(), target })
    }

    pub(super) fn put_in_place(self, write: &Write) -> io::Result<()> {
        let (path, target) = match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed { file, target } => {
                (beside(&target, |path| unnamed::link(&file, path))?.into_temp_path(), target)
            }
            Self::Named { path, target } => (path, target),
            Self::Stream => return fs::write(&write.path, &write.bytes),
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

fn beside<F>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<tempfile::NamedTempFile<F>> {
    Builder::new().prefix(&prefix(target)).make_in(folder_of(target), make)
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

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// `None` where the file system has no such files.
    pub(super) fn open(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        handle(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
