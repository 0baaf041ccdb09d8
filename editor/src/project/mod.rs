//! A game's sources in memory, and the ways in which they come and go.

pub(crate) mod archive;
mod intake;
pub(crate) mod link;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use clicker_compiler::{Compilation, FileError, Files, decode, plain_path};
use clicker_ide::Family;
use clicker_page::{Presented, picture};
use clicker_site::{list, starter};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::questions::Bytes;
use crate::{Answer, Engine};
use intake::Intake;

#[derive(Default)]
pub(crate) struct Project {
    /// The theme that is played.
    pub(crate) main: String,
    /// By paths that have `/` between their parts, and no `.` or `..`.
    pub(crate) files: BTreeMap<String, Bytes>,
}

/// A project, for the page to take in.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Unpacked {
    main: String,
    files: Vec<(String, Bytes)>,
}

/// A new project: a copy of a theme with the files that it uses, or else the starter.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Start {
    name: String,
    theme: Option<String>,
    files: Vec<(String, Bytes)>,
    luck: u64,
}

/// A new project whose numbers are blanks, for the pacer to fill.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct FromList {
    title: String,
    rows: Vec<list::Row>,
    luck: u64,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewPicture {
    name: String,
    bytes: Bytes,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CleanPicture {
    media_type: &'static str,
    bytes: Bytes,
}

pub(crate) fn start(_: &mut Engine, Start { name, theme, files, luck }: Start) -> Answer<Unpacked> {
    let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.0));
    let files = starter::project((&name, &name), theme.as_deref(), files.collect(), luck)?;
    let files = files.into_iter().map(|(path, bytes)| (path.display().to_string(), bytes));
    Intake::all(files)?.finish(Some(&format!("{name}.toml")))
}

pub(crate) fn from_list(
    _: &mut Engine,
    FromList { title, rows, luck }: FromList,
) -> Answer<Unpacked> {
    let name = list::id_for(&title).replace('_', "-");
    let theme = starter::with_own_id(&list::of_rows(&rows)?, &name, luck)?;
    let main = format!("{name}.toml");
    Ok(Unpacked { files: vec![(main.clone(), Bytes(theme.text.into()))], main })
}

/// The same game under a new id.
pub(crate) fn remix(engine: &mut Engine, luck: u64) -> Answer<Unpacked> {
    let Project { main, files } = &engine.project;
    let mut files = files.clone();
    let name = Path::new(main).file_stem().unwrap_or_default().to_string_lossy();
    let theme = files.entry(main.clone()).or_default();
    let text = decode(theme).map_err(|error| error.to_string())?;
    *theme = Bytes(starter::with_own_id(&text, &name, luck)?.text.into());
    Ok(Unpacked { main: main.clone(), files: files.into_iter().collect() })
}

pub(crate) fn from_files(_: &mut Engine, files: Vec<(String, Bytes)>) -> Answer<Unpacked> {
    Intake::all(files.into_iter().map(|(path, bytes)| (path, bytes.0)))?.finish(None)
}

pub(crate) fn clean_picture(
    _: &mut Engine,
    NewPicture { name, bytes }: NewPicture,
) -> Answer<CleanPicture> {
    match picture::clean(&name, &bytes, picture::BACKDROP_SIDE) {
        Ok(picture) => Ok(CleanPicture {
            media_type: picture.media_type,
            bytes: Bytes(picture.bytes.to_vec()),
        }),
        Err(flaw) => Err(format!("`{name}` would show as nothing: {}; {}.", flaw.cause, flaw.fix)),
    }
}

/// Refuses a format that this release does not know.
fn check_format(format: &str, newest: u32, what: &str) -> Result<(), String> {
    match format.parse::<u32>() {
        Ok(format) if (1..=newest).contains(&format) => Ok(()),
        Ok(2..) => Err(format!("This {what} is from a newer Clicker. Open it in a newer editor.")),
        _ => Err(format!("This {what} is damaged.")),
    }
}

impl Project {
    pub(crate) fn compile(&self) -> Compilation<Presented> {
        clicker_page::compile(self, Path::new(&self.main))
    }

    pub(crate) fn family(&self) -> Family {
        let themes = self.files.keys().filter(|path| path.to_lowercase().ends_with(".toml"));
        Family::of(self, themes.map(PathBuf::from))
    }
}

fn key(path: &Path) -> Result<String, FileError> {
    let path = plain_path(path);
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    if is_inside { Ok(path.display().to_string()) } else { Err(FileError::Outside) }
}

impl Files for Project {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let bytes = self.files.get(&key(path)?).ok_or(FileError::Missing)?;
        if bytes.len() as u64 <= limit { Ok(bytes.to_vec()) } else { Err(FileError::TooLarge) }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        let folder = key(folder)?;
        let inside =
            self.files.keys().filter_map(|path| Path::new(path).strip_prefix(&folder).ok());
        let names = inside.filter_map(|rest| Some(rest.iter().next()?.to_string_lossy().into()));
        let names: BTreeSet<String> = names.collect();
        if !names.is_empty() { Ok(names.into_iter().collect()) } else { Err(FileError::Missing) }
    }
}
