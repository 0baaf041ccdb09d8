//! Questions about the text.

use std::path::{Path, PathBuf};

use clicker_ide::{Family, Ide, Spot};
use serde::Deserialize;
use serde_json::json;

use crate::{Answer, Engine, UNITS, reply};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    Check(PathBuf),
    Complete(Spot),
    Hover(Spot),
    Definition(Spot),
    Find(Vec<String>),
    References(Spot),
    Renamable(Spot),
    Rename(Spot, String),
    Add(PathBuf, String),
    UseFile(Spot, String),
    Extend(String),
}

impl Engine {
    pub(crate) fn answer_source(&mut self, question: Question) -> Answer {
        match question {
            Question::Check(path) => {
                let ide = self.ide(&path);
                reply(json!({ "problems": ide.problems(), "outline": ide.outline(&path) }))
            }
            Question::Complete(spot) => reply(self.ide(&spot.path).complete(&spot)),
            Question::Hover(spot) => reply(self.ide(&spot.path).hover(&spot)),
            Question::Definition(spot) => reply(self.ide(&spot.path).definition(&spot)),
            Question::Find(names) => {
                let main = PathBuf::from(&self.project.main);
                let ide = self.ide(&main);
                reply(names.iter().map(|name| ide.find(name)).collect::<Vec<_>>())
            }
            Question::References(spot) => {
                reply(clicker_ide::references(&self.relatives(&spot.path), &spot, true))
            }
            Question::Renamable(spot) => reply(self.ide(&spot.path).renamable(&spot)?.0),
            Question::Rename(spot, new) => {
                reply(clicker_ide::rename(&self.relatives(&spot.path), &spot, &new)?)
            }
            Question::Add(path, section) => reply(self.ide(&path).add(&path, &section)?),
            Question::UseFile(spot, file) => reply(self.ide(&spot.path).use_file(&spot, &file)),
            Question::Extend(file) => {
                let main = PathBuf::from(&self.project.main);
                reply(self.ide(&main).extend(&file))
            }
        }
    }

    /// The game itself, unless the file is TOML that it does not extend.
    fn theme_for(&self, path: &Path) -> PathBuf {
        let main = Path::new(&self.project.main);
        if path == main || Family::of(&self.project, [main.into()]).reaches(main, path) {
            return main.into();
        }
        self.project.family().theme_for(path).unwrap_or(main).into()
    }

    fn ide(&mut self, path: &Path) -> &Ide {
        let theme = self.theme_for(path);
        self.themes.entry(theme).or_insert_with_key(|theme| Ide::new(&self.project, theme, UNITS))
    }

    fn relatives(&self, path: &Path) -> Vec<Ide> {
        let (family, theme) = (self.project.family(), self.theme_for(path));
        family.relatives(&theme).map(|theme| Ide::new(&self.project, theme, UNITS)).collect()
    }
}
