//! Puts built games in place of earlier builds, and of nothing else.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clicker_site::{FILE_NAMES, File, MOST_FILE_BYTES, Maker};

use super::{Batch, Bounds, Guard, Way, check_writable, staged};

/// The folder that a build writes into.
pub(crate) struct Site {
    pub(crate) folder: PathBuf,
    pub(crate) bounds: Bounds,
    pub(crate) guard: Guard,
}

impl Site {
    /// Writes a game's files, and removes those that only an earlier build had. `overrides` are
    /// the names of the theme's own templates.
    pub(crate) fn game(&self, name: &str, files: &[File], overrides: &[&str]) -> Result<Batch> {
        let folder = self.folder.join(name);
        check_writable(&folder.join("index.html"))?;
        self.bounds.check(&folder)?;
        let maker = |name| clicker_site::maker(name, &|name| read(&folder.join(name)), overrides);
        let mut batch = Batch::default();
        // In this order, a kill leaves in place the files by which `maker` knows the others.
        for name in FILE_NAMES {
            let path = folder.join(name);
            if let Some(file) = files.iter().find(|file| file.name == name) {
                self.rebuild(&mut batch, &path, &file.bytes, || maker(name))?;
                continue;
            }
            staged::remove_leftovers(&path);
            if maker(name) == Maker::Clicker && !self.guard.has_read(&path) {
                check_writable(&path)?;
                batch.removals.push(path);
            }
        }
        Ok(batch)
    }

    /// Writes a file beside the games' folders. `maker` judges the one that is there.
    pub(crate) fn file(
        &self,
        name: &str,
        bytes: &[u8],
        maker: impl Fn(&[u8]) -> Maker,
    ) -> Result<Batch> {
        let (path, mut batch) = (self.folder.join(name), Batch::default());
        self.rebuild(&mut batch, &path, bytes, || {
            read(&path).map_or(Maker::Other, |old| maker(&old))
        })?;
        Ok(batch)
    }

    fn rebuild(
        &self,
        batch: &mut Batch,
        path: &Path,
        bytes: &[u8],
        maker: impl FnOnce() -> Maker,
    ) -> Result<()> {
        check_writable(path)?;
        self.bounds.check(path)?;
        let (cause, remedy) = match path.exists().then(maker) {
            Some(_) if self.guard.has_read(path) => {
                ("is one of the theme's own files", "rename it")
            }
            Some(Maker::Edited) => (
                "has been edited since Clicker built it",
                "make the change in the theme (see `[look] css` and `clicker eject`) and delete this file",
            ),
            Some(Maker::Other) => ("is not from a Clicker build", "move it away"),
            Some(Maker::Clicker) | None => return batch.add(path, bytes.into(), Way::Rebuild),
        };
        bail!(
            "`{}` {cause}, so nothing was written; {remedy}, or choose another folder with `--out`",
            path.display()
        )
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let about = fs::metadata(path).ok()?;
    (about.is_file() && about.len() <= 2 * MOST_FILE_BYTES as u64).then(|| fs::read(path).ok())?
}
