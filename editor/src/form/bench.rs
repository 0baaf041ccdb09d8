//! A project with changes that the page has not taken yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clicker_compiler::edit::ThemeWriter;
use clicker_compiler::{Compilation, FileError, Files, plain_path};
use clicker_ide::{Edit, Ide};

use crate::project::Project;
use crate::{Answer, UNITS};

pub(super) struct Bench<'p> {
    pub(super) project: &'p Project,
    pub(super) changed: BTreeMap<PathBuf, String>,
}

impl Bench<'_> {
    pub(super) fn compile(&self) -> Compilation {
        clicker_compiler::compile(self, Path::new(&self.project.main))
    }

    pub(super) fn ide(&self) -> Ide {
        Ide::new(self, Path::new(&self.project.main), UNITS)
    }

    pub(super) fn write(
        &mut self,
        change: impl FnOnce(&mut ThemeWriter) -> Answer<()>,
    ) -> Answer<()> {
        let mut writer = self.compile().writer();
        change(&mut writer)?;
        self.take(&writer);
        Ok(())
    }

    pub(super) fn take(&mut self, writer: &ThemeWriter) {
        for file in writer.rewrites() {
            self.changed.insert(file.path, String::from_utf8_lossy(&file.new).into());
        }
    }

    pub(super) fn apply(&mut self, ide: &Ide, edits: &[Edit]) {
        self.changed.extend(ide.edited(edits));
    }
}

impl Files for Bench<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        match self.changed.get(&plain_path(path)) {
            Some(text) => Ok(text.clone().into()),
            None => self.project.read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        self.project.list(folder)
    }
}
