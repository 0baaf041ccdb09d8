//! What a form can do to a theme.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clicker_compiler::edit::ThemeWriter;
use clicker_game::ir::Kind;
use clicker_site::list::id_for;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::bench::Bench;
use crate::bots::BROKEN;
use crate::{Answer, Engine};

/// Keys that a thing works without, so that one which names something removed can go too.
const DISPENSABLE: [&str; 15] = [
    "unlock",
    "requires",
    "after",
    "after_any",
    "excludes",
    "effect",
    "each",
    "reward",
    "show",
    "clears",
    "keeps",
    "never",
    "fixed",
    "auto_buy",
    "auto_use",
];

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Edits {
    edits: Vec<FormEdit>,
    /// Whether anyone may have a save, which must then follow each change of an id.
    is_published: bool,
}

/// Values are JSON. An id may be one that an earlier edit of the same list has changed.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum FormEdit {
    /// Null removes.
    Put(Vec<String>, String),
    /// Like `put`, with the value as TOML.
    Set(Vec<String>, String),
    /// Like `put`, in the file of a translation.
    Translate(PathBuf, Vec<String>, String),
    /// A section, an id and the name that the id is to follow.
    Name(String, String, String),
    /// A section, the file to write in, and a table of values for the new thing.
    Add(String, PathBuf, String),
    Duplicate(String, String),
    Remove(String, String),
    /// A section, an id, its new neighbour, and whether it goes after that.
    Move(String, String, String, bool),
}

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Edited {
    /// The new text of each, by path.
    files: Vec<(PathBuf, String)>,
    /// Each id that has changed, and what to.
    renames: Vec<(String, String)>,
    added: Vec<String>,
    /// The paths that lost something, since it named a thing that was removed.
    touched: Vec<Vec<String>>,
}

struct Editor<'p> {
    bench: Bench<'p>,
    is_published: bool,
    done: Edited,
    /// What the author gave for new things, which has the last word over the pacer.
    given: Vec<(String, String, Value)>,
}

pub(crate) fn edit(engine: &mut Engine, Edits { edits, is_published }: Edits) -> Answer<Edited> {
    let bench = Bench { project: &engine.project, changed: BTreeMap::new() };
    if bench.compile().sources.themes().is_empty() {
        return Err(BROKEN.into());
    }
    let mut editor = Editor { bench, is_published, done: Edited::default(), given: Vec::new() };
    for edit in edits {
        editor.apply(edit)?;
    }
    editor.price_what_is_new()?;
    Ok(Edited { files: editor.bench.changed.into_iter().collect(), ..editor.done })
}

fn parsed(json: &str) -> Answer<Value> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn keys(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

impl Editor<'_> {
    fn apply(&mut self, edit: FormEdit) -> Answer<()> {
        match edit {
            FormEdit::Put(mut path, json) => {
                if let Some(id) = path.get_mut(1) {
                    *id = self.present_id(id);
                }
                self.bench.write(|writer| writer.put(&keys(&path), &parsed(&json)?))
            }
            FormEdit::Set(path, toml) => self.bench.write(|writer| writer.set(&keys(&path), &toml)),
            FormEdit::Translate(file, path, json) => {
                let mut writer = clicker_compiler::compile(&self.bench, &file).writer();
                writer.put(&keys(&path), &parsed(&json)?)?;
                self.bench.take(&writer);
                Ok(())
            }
            FormEdit::Name(section, id, name) => {
                self.name(&section, &id, &name, self.is_published).map(drop)
            }
            FormEdit::Add(section, file, json) => self.add(&section, file, parsed(&json)?),
            FormEdit::Duplicate(section, id) => self.duplicate(&section, &id),
            FormEdit::Remove(section, id) => self.remove(&section, &id),
            FormEdit::Move(section, id, other, is_after) => self.bench.write(|writer| {
                let place =
                    if is_after { ThemeWriter::move_after } else { ThemeWriter::move_before };
                place(writer, &[&section, &id], &[&section, &other])
            }),
        }
    }

    fn present_id(&self, id: &str) -> String {
        let renamed = self.done.renames.iter().find(|(old, _)| old == id);
        renamed.map_or(id, |(_, new)| new).into()
    }

    /// Gives the id that the thing then has.
    fn name(&mut self, section: &str, id: &str, name: &str, is_played: bool) -> Answer<String> {
        self.bench.write(|writer| writer.put(&[section, id, "name"], &name.into()))?;
        let wanted = id_for(name);
        // A series' name has blanks, and a template or a stylesheet may know the thing by its id.
        if wanted == id || name.contains('{') || self.is_named_outside_the_theme(id) {
            return Ok(id.into());
        }
        let ide = self.bench.ide();
        let attempts = [wanted.clone(), ide.unused_id(&wanted)];
        for new in attempts.into_iter().filter(|_| ide.is_own_id(id)) {
            if let Ok(edits) = ide.change_id(id, &new, is_played) {
                self.bench.apply(&ide, &edits);
                self.done.renames.push((id.into(), new.clone()));
                return Ok(new);
            }
        }
        Ok(id.into())
    }

    fn is_named_outside_the_theme(&self, id: &str) -> bool {
        let project = self.bench.project;
        let family = project.family();
        project.files.iter().any(|(path, bytes)| {
            let is_code = [".html", ".css", ".js", ".toml"].iter().any(|it| path.ends_with(it));
            is_code
                && !family.reaches(project.main.as_ref(), path.as_ref())
                && String::from_utf8_lossy(bytes).contains(id)
        })
    }

    fn add(&mut self, section: &str, file: PathBuf, mut values: Value) -> Answer<()> {
        let ide = self.bench.ide();
        let mut id = match Kind::ALL.iter().find(|kind| kind.section() == section) {
            Some(&kind) => {
                self.bench.apply(&ide, &ide.add(&file, section)?);
                ide.id_of_next(kind)
            }
            None => {
                let id = ide.unused_id(&id_for(values["name"].as_str().unwrap_or(section)));
                self.bench.write(|writer| writer.put(&[section, &id], &values.take()))?;
                id
            }
        };
        if let Some(name) = values["name"].as_str() {
            id = self.name(section, &id, name, false)?;
            // The next new thing has the same first id.
            self.done.renames.retain(|(_, new)| *new != id);
        }
        self.given.push((section.into(), id.clone(), values));
        self.done.added.push(id);
        Ok(())
    }

    fn duplicate(&mut self, section: &str, id: &str) -> Answer<()> {
        let mut writer = self.bench.compile().writer();
        let mut copy = writer.document().ok_or(BROKEN)?[section][id].take();
        let new = self.bench.ide().unused_id(id);
        if let Some(table) = copy.as_object_mut() {
            table.retain(|key, _| !["was", "steps_were", "ending"].contains(&key.as_str()));
            if let Some(name) = table.get("name").and_then(Value::as_str) {
                let number = new.rsplit('_').next().unwrap_or_default();
                table["name"] = json!(format!("{name} {number}"));
            }
        }
        writer.put(&[section, &new], &copy)?;
        // It stays last where the two are written in different files.
        _ = writer.move_after(&[section, &new], &[section, id]);
        self.bench.take(&writer);
        self.done.added.push(new);
        Ok(())
    }

    fn remove(&mut self, section: &str, id: &str) -> Answer<()> {
        let uses = self.bench.ide().paths_using(id);
        let mut writer = self.bench.compile().writer();
        writer.remove(&[section, id])?;
        let document = writer.document().ok_or(BROKEN)?;
        for path in uses {
            let value = path.iter().fold(&document, |table, key| &table[key]);
            let key = path.last().map_or("", String::as_str);
            if value.is_null() || !(DISPENSABLE.contains(&key) || names(key, id)) {
                continue;
            }
            let items = value.as_array().filter(|_| !names(key, id)).into_iter().flatten();
            let rest: Vec<_> = items.filter(|it| !names(it.as_str().unwrap_or(""), id)).collect();
            writer.put(&keys(&path), &if rest.is_empty() { Value::Null } else { json!(rest) })?;
            self.done.touched.push(path);
        }
        self.bench.take(&writer);
        Ok(())
    }

    fn price_what_is_new(&mut self) -> Answer<()> {
        if self.done.added.is_empty() {
            return Ok(());
        }
        let compilation = self.bench.compile();
        let writer = compilation.writer();
        let priced = compilation
            .theme
            .as_ref()
            .and_then(|theme| clicker_balance::price_newcomers(theme, &writer, &self.done.added));
        let mut writer = priced.unwrap_or(writer);
        for (section, id, values) in &self.given {
            for (key, value) in values.as_object().into_iter().flatten() {
                writer.put(&[section, id, key], value)?;
            }
        }
        self.bench.take(&writer);
        Ok(())
    }
}

fn names(formula: &str, id: &str) -> bool {
    formula.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == id)
}
