//! Writes files so that a failure or a kill leaves each one whole, old or new.

mod built;
mod guard;
mod staged;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clicker_compiler::Files;
use clicker_compiler::edit::Rewrite;

use crate::disk::Disk;

pub(crate) use built::Site;
pub(crate) use guard::{Bounds, Guard, real_path};

use staged::Staged;

/// Changes that are all checked, and then all written out, before the first takes effect.
#[derive(Default)]
pub(crate) struct Batch {
    writes: Vec<Write>,
    removals: Vec<PathBuf>,
}

struct Write {
    /// As the author knows it.
    path: PathBuf,
    bytes: Vec<u8>,
    way: Way,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Create,
    Replace,
    /// Replaces what can be built again, and so need not wait for the disk.
    Rebuild,
}

impl Batch {
    /// Keeps the file's permissions, and any link to it.
    pub(crate) fn replace(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) -> Result<()> {
        self.add(path, bytes.into(), Way::Replace)
    }

    /// A file that is there with these very bytes is no obstacle, so an attempt can be repeated.
    fn create(&mut self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        if path.is_file() && fs::read(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let is_free = path.symlink_metadata().is_err();
        let shown = path.display();
        ensure!(is_free, "`{shown}` exists already, so nothing was written; choose another name");
        self.add(path, bytes, Way::Create)
    }

    fn add(&mut self, path: &Path, bytes: Vec<u8>, way: Way) -> Result<()> {
        check_writable(path)?;
        self.writes.push(Write { path: path.into(), bytes, way });
        Ok(())
    }

    pub(crate) fn commit(self) -> Result<()> {
        let failed = |path: &Path| format!("`{}` cannot be written", path.display());
        let stage = |write: &Write| Staged::new(write).with_context(|| failed(&write.path));
        let staged = self.writes.iter().map(stage).collect::<Result<Vec<_>>>()?;
        for (staged, write) in staged.into_iter().zip(&self.writes) {
            staged.put_in_place(write).with_context(|| failed(&write.path))?;
        }
        for path in &self.removals {
            fs::remove_file(path)
                .with_context(|| format!("`{}` cannot be removed", path.display()))?;
        }
        Ok(())
    }
}

pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let shown = path.display();
    if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
        bail!("`{shown}` cannot be written: `{}` is a file, and not a folder", file.display());
    }
    let Ok(about) = fs::metadata(path) else { return Ok(()) };
    ensure!(!about.is_dir(), "`{shown}` cannot be written: it is a folder");
    ensure!(
        !about.permissions().readonly(),
        "`{shown}` cannot be written: it is read-only; allow writing to it, and try again"
    );
    Ok(())
}

pub(crate) fn replace_file(path: &Path, bytes: impl Into<Vec<u8>>) -> Result<()> {
    let mut batch = Batch::default();
    batch.replace(path, bytes)?;
    batch.commit()
}

pub(crate) fn rewrite(batch: &mut Batch, disk: &Disk, files: &[Rewrite]) -> Result<()> {
    // The bots take a while, in which the author may well have saved.
    for Rewrite { path, old, new } in files {
        let is_same = disk.read(path, u64::MAX).is_ok_and(|now| now == *old);
        ensure!(
            is_same,
            "`{}` changed while the bots played, so nothing was written",
            path.display()
        );
        batch.replace(path, &new[..])?;
    }
    Ok(())
}

/// Writes new files into `folder`, in order, or none if any of them exists.
pub(crate) fn create_files(folder: &Path, files: Vec<(PathBuf, Vec<u8>)>) -> Result<()> {
    let mut batch = Batch::default();
    for (name, bytes) in files {
        batch.create(&folder.join(name), bytes)?;
    }
    batch.commit()
}
