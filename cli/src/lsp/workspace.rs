//! The files that an editor has open, laid over the disk, and the themes that they belong to.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use clicker_compiler::{FileError, Files, plain_path};
use clicker_ide::{Family, Ide, Problem, Units};

use crate::disk::{Disk, Root};

pub(super) struct Workspace {
    root: Root,
    /// The folder that the editor has open.
    folder: Option<PathBuf>,
    units: Units,
    open: BTreeMap<PathBuf, String>,
    /// By the path of each theme, until the next change.
    themes: HashMap<PathBuf, Ide>,
}

struct Overlay<'a> {
    open: &'a BTreeMap<PathBuf, String>,
    disk: Disk,
}

impl Workspace {
    pub(super) fn new(root: Root, folder: Option<PathBuf>, units: Units) -> Self {
        Self { root, folder, units, open: BTreeMap::new(), themes: HashMap::new() }
    }

    /// `None` closes the file.
    pub(super) fn set_text(&mut self, path: PathBuf, text: Option<&str>) {
        match text {
            Some(text) => self.open.insert(path, text.into()),
            None => self.open.remove(&path),
        };
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        self.themes.clear();
    }

    /// The theme that a file is, or is a part of.
    pub(super) fn theme(&mut self, path: &Path) -> Option<&Ide> {
        let theme = self.family(path)?.theme_for(path)?.to_owned();
        if !self.themes.contains_key(&theme) {
            self.themes.insert(theme.clone(), self.analyse(&theme)?);
        }
        self.themes.get(&theme)
    }

    /// That theme, and all that share a file with it, as they are on the disk at this moment.
    pub(super) fn relatives(&self, path: &Path) -> Vec<Ide> {
        let Some(family) = self.family(path) else { return Vec::new() };
        let themes = family.theme_for(path).into_iter().flat_map(|theme| family.relatives(theme));
        themes.filter_map(|theme| self.analyse(theme)).collect()
    }

    /// Those of every open file's theme, by the file that each is in.
    pub(super) fn problems(&mut self) -> BTreeMap<PathBuf, Vec<Problem>> {
        let mut by_file = BTreeMap::<_, Vec<Problem>>::new();
        for path in self.open.keys().cloned().collect::<Vec<_>>() {
            by_file.entry(path.clone()).or_default();
            let Some(ide) = self.theme(&path) else { continue };
            let has_templates = ide.theme().is_some_and(|theme| !theme.templates().is_empty());
            let problems = ide.problems().to_vec();
            let built = if has_templates { self.problems_of_build(&path) } else { None };
            for problem in built.unwrap_or(problems) {
                let file = problem.location.as_ref().map_or(&path, |location| &location.path);
                let known = by_file.entry(file.clone()).or_default();
                if !known
                    .iter()
                    .any(|it| (&it.location, &it.message) == (&problem.location, &problem.message))
                {
                    known.push(problem);
                }
            }
        }
        by_file
    }

    /// A mistake in a template shows only when it is rendered.
    fn problems_of_build(&self, path: &Path) -> Option<Vec<Problem>> {
        let family = self.family(path)?;
        let theme = family.theme_for(path)?;
        let built = crate::trial::build(&self.files(theme)?, theme, Default::default());
        Some(clicker_ide::problems(&built.sources, &built.diagnostics, self.units))
    }

    fn analyse(&self, theme: &Path) -> Option<Ide> {
        Some(Ide::new(&self.files(theme)?, theme, self.units))
    }

    fn files(&self, theme: &Path) -> Option<Overlay<'_>> {
        Some(Overlay { open: &self.open, disk: self.root.disk(theme).ok()? })
    }

    /// A theme's parts lie in its folder or below, so what extends a file is beside it or above.
    fn family(&self, path: &Path) -> Option<Family> {
        let is_toml =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let top = self.folder.as_deref().filter(|top| path.starts_with(top)).or(path.parent())?;
        let folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
        let stored = folders.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let paths = stored.chain(self.open.keys().cloned()).filter(|path| is_toml(path));
        Some(Family::of(&self.files(&top.join("any.toml"))?, paths.collect::<BTreeSet<_>>()))
    }
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        match (self.open.get(&plain_path(path)), self.disk.read(path, limit)) {
            (None, stored) | (_, stored @ Err(FileError::Outside)) => stored,
            (Some(text), _) if text.len() as u64 > limit => Err(FileError::TooLarge),
            (Some(text), _) => Ok(text.clone().into()),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        self.disk.list(folder)
    }
}
