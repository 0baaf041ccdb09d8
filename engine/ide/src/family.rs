//! Which of a folder's files extend which.

use std::path::{Path, PathBuf};

use clicker_compiler::edit::{Entry, TomlFile};
use clicker_compiler::language::defined_in;
use clicker_compiler::{Files, decode, plain_path};

use crate::document::shape_at;

/// As much TOML as the compiler reads.
const MOST_BYTES: u64 = 8 << 20;
const MOST_FILES: usize = 1_000;

/// Some files of TOML, each with all that it extends.
pub struct Family(Vec<Chain>);

struct Chain {
    /// Its own file is the first.
    paths: Vec<PathBuf>,
    has_id: bool,
    has_currency: bool,
    /// Whether it has keys, and none of them a theme's.
    is_foreign: bool,
}

impl Family {
    pub fn of(files: &dyn Files, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| Chain::read(files, path)).collect())
    }

    /// The theme to check for a file: itself if it is a whole game, or else one that extends it.
    /// `None` for TOML that is something else, such as a Cargo.toml.
    pub fn theme_for(&self, path: &Path) -> Option<&Path> {
        let chains = self.0.iter().filter(|chain| chain.holds(path) && !chain.is_foreign);
        let best = chains.min_by_key(|chain| (!chain.is_whole(), chain.paths[0] != path));
        best.map(Chain::theme)
    }

    /// Whether `theme` is that file, or extends it.
    pub fn reaches(&self, theme: &Path, path: &Path) -> bool {
        self.0.iter().any(|chain| chain.theme() == theme && chain.holds(path))
    }

    /// The themes that no other extends, with the whole games first.
    pub fn outermost(&self) -> Vec<&Path> {
        let is_extended =
            |path: &Path| self.0.iter().any(|chain| chain.theme() != path && chain.holds(path));
        let mut chains: Vec<_> = self.0.iter().filter(|it| !is_extended(it.theme())).collect();
        chains.sort_by_key(|chain| !chain.is_whole());
        chains.into_iter().filter(|chain| !chain.is_foreign).map(Chain::theme).collect()
    }

    /// `theme`, and then each other that has a file in common with it.
    pub fn relatives<'a>(&'a self, theme: &'a Path) -> impl Iterator<Item = &'a Path> {
        let is_related = move |chain: &&Chain| {
            chain.theme() != theme && chain.paths.iter().any(|path| self.reaches(theme, path))
        };
        std::iter::once(theme).chain(self.0.iter().filter(is_related).map(Chain::theme))
    }
}

/// Other programs have a `[format]` or an `extends` too, so it takes more than a key's name.
fn is_foreign(file: &TomlFile) -> bool {
    let is_ours = |entry: &Entry| match entry.path()[..] {
        ["extends"] => entry.word().text.to_lowercase().ends_with(".toml"),
        ["values", _] => true,
        [section, _] if defined_in(section).is_some() => {
            file.is_in_header(entry) || file.get(&entry.path()) == Some("{}")
        }
        ref path => path.len() > 1 && shape_at(path).help().is_some(),
    };
    !file.entries.is_empty() && !file.entries.iter().any(is_ours) && !is_just_begun(file)
}

fn is_just_begun(file: &TomlFile) -> bool {
    file.entries.len() == 1 && file.entries[0].value.is_none()
}

impl Chain {
    fn read(files: &dyn Files, path: PathBuf) -> Self {
        let mut chain =
            Self { paths: vec![path], has_id: false, has_currency: false, is_foreign: false };
        let mut next = 0;
        while let Some(path) = chain.paths.get(next).cloned() {
            let bytes = files.read(&path, MOST_BYTES).unwrap_or_default();
            let file = TomlFile::new(decode(&bytes).unwrap_or_default());
            if next == 0 {
                chain.is_foreign = is_foreign(&file);
            }
            for entry in &file.entries {
                chain.note(&path, entry);
            }
            next += 1;
        }
        chain
    }

    fn note(&mut self, file: &Path, entry: &Entry) {
        match (&entry.path()[..], &entry.value) {
            (["game", "id"], _) => self.has_id = true,
            (["currencies", _], _) => self.has_currency = true,
            (["extends"] | ["game", "translations"], Some(name)) => {
                let base = plain_path(&file.with_file_name(name.text.replace('\\', "/")));
                if self.paths.len() < MOST_FILES && !self.holds(&base) {
                    self.paths.push(base);
                }
            }
            _ => {}
        }
    }

    fn theme(&self) -> &Path {
        &self.paths[0]
    }

    fn holds(&self, path: &Path) -> bool {
        self.paths.iter().any(|own| own == path)
    }

    fn is_whole(&self) -> bool {
        self.has_id && self.has_currency
    }
}
