//! Puts built games in place of earlier builds, and of nothing else.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clicker_site::{Authorship, FILE_NAMES, File, MOST_FILE_BYTES, is_name_of_a_build};

use super::{Batch, Bounds, Guard, Way, check_writable, staged};

/// The folder that a build writes into.
pub(crate) struct Site {
    pub(crate) folder: PathBuf,
    pub(crate) bounds: Bounds,
    pub(crate) guard: Guard,
}

impl Site {
    /// Writes a game's files, and removes those that only an earlier build had.
    pub(crate) fn game(&self, name: &str, files: &[File]) -> Result<Batch> {
        let folder = self.folder.join(name);
        check_writable(&folder.join("index.html"))?;
        self.bounds.check(&folder)?;
        let mut batch = Batch::default();
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let present = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut others: BTreeSet<_> =
            present.chain(files.iter().map(|it| it.name.clone())).collect();
        others.retain(|name| is_name_of_a_build(name) && !FILE_NAMES.contains(&&**name));
        for name in others.iter().map(String::as_str).chain(FILE_NAMES) {
            let path = folder.join(name);
            if let Some(file) = files.iter().find(|file| file.name == name) {
                self.rebuild(&mut batch, &path, &file.bytes, |old| Authorship::of(name, old))?;
                continue;
            }
            staged::remove_leftovers(&path);
            let is_ours =
                read(&path).is_some_and(|old| Authorship::of(name, &old) == Authorship::Clicker);
            if is_ours && !self.guard.has_read(&path) {
                check_writable(&path)?;
                batch.removals.push(path);
            }
        }
        Ok(batch)
    }

    /// Writes a file beside the games' folders. `authorship` judges the one that is there.
    pub(crate) fn file(
        &self,
        name: &str,
        bytes: &[u8],
        authorship: impl Fn(&[u8]) -> Authorship,
    ) -> Result<Batch> {
        let path = self.folder.join(name);
        let mut batch = Batch::default();
        self.rebuild(&mut batch, &path, bytes, authorship)?;
        Ok(batch)
    }

    fn rebuild(
        &self,
        batch: &mut Batch,
        path: &Path,
        bytes: &[u8],
        authorship: impl Fn(&[u8]) -> Authorship,
    ) -> Result<()> {
        check_writable(path)?;
        self.bounds.check(path)?;
        if !path.exists() {
            return batch.add(path, bytes.into(), Way::Rebuild);
        }
        let (cause, remedy) = match read(path).map_or(Authorship::Other, |old| authorship(&old)) {
            _ if self.guard.has_read(path) => ("is one of the theme's own files", "rename it"),
            Authorship::Edited => (
                "has been edited since Clicker built it",
                "make the change in the theme (see `[look] css` and `clicker eject`) and delete this file",
            ),
            Authorship::Other => ("is not from a Clicker build", "move it away"),
            Authorship::Clicker => return batch.add(path, bytes.into(), Way::Rebuild),
        };
        bail!(
            "`{}` {cause}, so nothing was written; {remedy}, or choose another folder with `--out`",
            path.display()
        )
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let about = fs::metadata(path).ok()?;
    if !about.is_file() || about.len() > 2 * MOST_FILE_BYTES as u64 {
        return None;
    }
    fs::read(path).ok()
}
