//! Questions about the text.

use std::path::{Path, PathBuf};

use clicker_ide::{Completions, Cursor, Edit, Family, Heading, Hover, Ide, Location, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Answer, Engine, UNITS};

#[derive(Serialize, JsonSchema)]
pub(crate) struct Checked {
    problems: Vec<Problem>,
    outline: Vec<Heading>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Rename {
    cursor: Cursor,
    /// The new one.
    id: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct UseFile {
    cursor: Cursor,
    /// Its path from the folder of the cursor's own.
    file: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FileUse {
    edit: Edit,
    /// What the file has become, in words.
    role: String,
}

pub(crate) fn check(engine: &mut Engine, path: PathBuf) -> Answer<Checked> {
    let ide = engine.ide(&path);
    Ok(Checked { problems: ide.problems().into(), outline: ide.outline(&path) })
}

pub(crate) fn complete(engine: &mut Engine, cursor: Cursor) -> Answer<Option<Completions>> {
    Ok(engine.ide(&cursor.path).complete(&cursor))
}

pub(crate) fn hover(engine: &mut Engine, cursor: Cursor) -> Answer<Option<Hover>> {
    Ok(engine.ide(&cursor.path).hover(&cursor))
}

pub(crate) fn definition(engine: &mut Engine, cursor: Cursor) -> Answer<Option<Location>> {
    Ok(engine.ide(&cursor.path).definition(&cursor))
}

pub(crate) fn find(engine: &mut Engine, names: Vec<String>) -> Answer<Vec<Option<Location>>> {
    let ide = engine.main_ide();
    Ok(names.iter().map(|name| ide.find(name)).collect())
}

pub(crate) fn references(engine: &mut Engine, cursor: Cursor) -> Answer<Vec<Location>> {
    Ok(clicker_ide::references(&engine.relatives(&cursor.path), &cursor, true))
}

pub(crate) fn renamable(engine: &mut Engine, cursor: Cursor) -> Answer<String> {
    let (id, _) = engine.ide(&cursor.path).renamable(&cursor)?;
    Ok(id.into())
}

pub(crate) fn rename(engine: &mut Engine, Rename { cursor, id }: Rename) -> Answer<Vec<Edit>> {
    clicker_ide::rename(&engine.relatives(&cursor.path), &cursor, &id)
}

pub(crate) fn use_file(
    engine: &mut Engine,
    UseFile { cursor, file }: UseFile,
) -> Answer<Option<FileUse>> {
    Ok(engine.ide(&cursor.path).use_file(&cursor, &file).map(|(edit, role)| FileUse { edit, role }))
}

pub(crate) fn extend(engine: &mut Engine, file: String) -> Answer<Vec<Edit>> {
    Ok(engine.main_ide().extend(&file))
}

impl Engine {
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

    pub(crate) fn main_ide(&mut self) -> &Ide {
        self.ide(&PathBuf::from(&self.project.main))
    }

    fn relatives(&self, path: &Path) -> Vec<Ide> {
        let family = self.project.family();
        let theme = self.theme_for(path);
        family.relatives(&theme).map(|theme| Ide::new(&self.project, theme, UNITS)).collect()
    }
}
