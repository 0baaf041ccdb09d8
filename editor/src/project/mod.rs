//! A game's sources in memory, and the ways in which they come and go.

mod archive;
mod intake;
mod link;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use clicker_compiler::{FileError, Files, decode, picture, plain_path};
use clicker_ide::Family;
use clicker_site::starter;
use serde::Deserialize;
use serde_bytes::{ByteBuf, Bytes};

use crate::{Answer, reply};
use intake::Intake;

#[derive(Default)]
pub(crate) struct Project {
    /// The theme that is played.
    pub(crate) main: String,
    /// By paths that have `/` between their parts, and no `.` or `..`.
    pub(crate) files: BTreeMap<String, ByteBuf>,
}

type Listed = Vec<(String, ByteBuf)>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    /// A new project: a copy of a theme with the files that it uses, or else the starter.
    Start {
        name: String,
        theme: Option<String>,
        files: Listed,
        luck: u64,
    },
    /// The same game under a new id, made with this luck.
    Remix(u64),
    FromFiles(Listed),
    FromZip(ByteBuf),
    FromLink(String),
    ToZip(u32),
    /// With a word that is the same in every link from this project.
    ToLink(String),
    /// A picture that is being added, with its name.
    CleanPicture(String, ByteBuf),
}

pub(crate) fn answer(project: &Project, question: Question) -> Answer {
    match question {
        Question::Start { name, theme, files, luck } => {
            let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into_vec()));
            let files = starter::project((&name, &name), theme.as_deref(), files.collect(), luck)?;
            let files = files.into_iter().map(|(path, bytes)| (path.display().to_string(), bytes));
            reply(Intake::all(files)?.finish(Some(&format!("{name}.toml")))?.listed())
        }
        Question::Remix(luck) => {
            let mut files = project.files.clone();
            let name = Path::new(&project.main).file_stem().unwrap_or_default().to_string_lossy();
            let theme = files.entry(project.main.clone()).or_default();
            let text = decode(theme).map_err(|error| error.to_string())?;
            *theme = starter::with_own_id(&text, &name, luck)?.text.into_bytes().into();
            reply(Project { main: project.main.clone(), files }.listed())
        }
        Question::FromFiles(files) => {
            let files = files.into_iter().map(|(path, bytes)| (path, bytes.into_vec()));
            reply(Intake::all(files)?.finish(None)?.listed())
        }
        Question::FromZip(bytes) => reply(archive::read(&bytes)?.listed()),
        Question::FromLink(text) => reply(link::read(&text)?),
        Question::ToZip(modified) => reply(Bytes::new(&archive::write(project, modified)?)),
        Question::ToLink(lineage) => reply(link::write(project, &lineage)?),
        Question::CleanPicture(name, bytes) => {
            match picture::clean(&name, &bytes, picture::BACKDROP_SIDE) {
                Ok(picture) => reply((picture.media_type, Bytes::new(&picture.bytes))),
                Err(flaw) => {
                    Err(format!("`{name}` would show as nothing: {}; {}.", flaw.cause, flaw.fix))
                }
            }
        }
    }
}

/// Refuses a format that is not this release's only one.
fn check_format(format: &str, what: &str) -> Result<(), String> {
    match format.parse::<u32>() {
        Ok(1) => Ok(()),
        Ok(2..) => Err(format!("This {what} is from a newer Clicker. Open it in a newer editor.")),
        _ => Err(format!("This {what} is damaged.")),
    }
}

impl Project {
    fn listed(self) -> (String, Listed) {
        (self.main, self.files.into_iter().collect())
    }

    pub(crate) fn family(&self) -> Family {
        let themes = self.files.keys().filter(|path| path.to_lowercase().ends_with(".toml"));
        Family::of(self, themes.map(PathBuf::from))
    }
}

fn key(path: &Path) -> Result<String, FileError> {
    let path = plain_path(path);
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then(|| path.display().to_string()).ok_or(FileError::Outside)
}

impl Files for Project {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let bytes = self.files.get(&key(path)?).ok_or(FileError::Missing)?;
        (bytes.len() as u64 <= limit).then(|| bytes.to_vec()).ok_or(FileError::TooLarge)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        let folder = key(folder)?;
        let inside =
            self.files.keys().filter_map(|path| Path::new(path).strip_prefix(&folder).ok());
        let names = inside.filter_map(|rest| Some(rest.iter().next()?.to_string_lossy().into()));
        let names: BTreeSet<String> = names.collect();
        (!names.is_empty()).then(|| names.into_iter().collect()).ok_or(FileError::Missing)
    }
}
