//! Changes an id everywhere, so that players' saves follow it.

use std::collections::{BTreeSet, HashMap};

use clicker_compiler::Defined;
use clicker_compiler::edit::{TextEdit, TomlFile, quoted};
use clicker_compiler::language::defined_in;
use clicker_compiler::spelling::is_reserved;
use clicker_game::ir::Kind;

use crate::navigate::sharing;
use crate::{Cursor, Edit, Ide, noun};

/// The edits in file order, or a sentence that says why not. `themes` are [`crate::Family::relatives`].
pub fn rename(themes: &[Ide], cursor: &Cursor, new: &str) -> Result<Vec<Edit>, String> {
    let first = themes.first().ok_or("This file is no part of a theme.")?;
    let mut edits = BTreeSet::new();
    if first.renamable(cursor)?.0 != new
        && let Some((old, themes)) = sharing(themes, cursor)
    {
        for theme in themes {
            theme.check_new_id(old, new)?;
            edits.extend(theme.rename(old, new));
        }
    }
    Ok(edits.into_iter().collect())
}

/// The `left` of `fork.left`. Any other name is its own.
fn own_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Ide {
    /// The id at a spot and its place, or a sentence that says why nothing there can be renamed.
    pub fn renamable(&self, cursor: &Cursor) -> Result<(&str, crate::Location), String> {
        let name = self.name_at(cursor).ok_or("Put the cursor on an id, to rename it.")?;
        let id = &name.text;
        match (self.copy(id), self.origin(id)) {
            (Some(copy), _) => {
                Err(format!("`{id}` is a copy. Rename its series, `{}`.", copy.series))
            }
            (None, None) => Err(format!("Nothing is called `{id}`.")),
            (None, Some(_)) => Ok((own_part(id), self.place_of(name))),
        }
    }

    /// The edits that change an id in this theme alone. Only with `is_played` do saves follow it.
    pub fn change_id(&self, old: &str, new: &str, is_played: bool) -> Result<Vec<Edit>, String> {
        self.check_new_id(old, new)?;
        Ok(if is_played { self.rename(old, new) } else { self.respell(old, new) })
    }

    fn check_new_id(&self, old: &str, id: &str) -> Result<(), String> {
        let is_step = self.meaning(old) == Some(Defined::Step);
        let starts_well = id.starts_with(|c: char| is_step || !c.is_ascii_digit());
        if !starts_well || !id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err("An id starts with a letter, and has only a to z, digits and `_`.".into());
        }
        if !is_step && (is_reserved(id) || ["it", "step"].contains(&id)) {
            return Err(format!("Formulas use the word `{id}`, so choose another."));
        }
        let name = format!("{}{id}", &old[..old.len() - own_part(old).len()]);
        if let Some(owner) = self.former_owner(&name).filter(|owner| owner != old) {
            return Err(format!("Old saves know `{owner}` as `{id}`, so choose another."));
        }
        if let Some(other) = self.sharing_a_word_with(old) {
            return Err(format!(
                "A series reads `{old}` and `{other}` by one word, so they must keep one name."
            ));
        }
        self.meaning(&name).map_or(Ok(()), |it| Err(format!("`{id}` is already {}.", noun(it))))
    }

    fn sharing_a_word_with(&self, name: &str) -> Option<&str> {
        let words = self.names.chunk_by(|a, b| (a.document, &a.range) == (b.document, &b.range));
        let shared = words.filter(|names| names.iter().any(|it| it.text == name)).flatten();
        shared.map(|it| &*it.text).find(|other| *other != name)
    }

    fn respell(&self, old: &str, new: &str) -> Vec<Edit> {
        let renamed = self.with_copies(old, new);
        let mut edits = Vec::new();
        for name in &self.names {
            if let Some(new) = renamed.get(&*name.text) {
                edits.push(
                    self.documents[name.document].edit(TextEdit::new(name.range.clone(), new)),
                );
            }
        }
        for document in &self.translations {
            for entry in document.toml.entries.iter().filter(|it| it.value.is_none()) {
                if let [section, id] | ["translated_from", section, id] = entry.path()[..]
                    && defined_in(section).is_some()
                    && let Some(new) = renamed.get(id)
                {
                    edits.push(document.edit(TextEdit::new(entry.word().range.clone(), new)));
                }
            }
        }
        edits
    }

    fn rename(&self, old: &str, new: &str) -> Vec<Edit> {
        let mut edits = self.respell(old, new);
        let Some(origin) = self.origin(old) else { return edits };
        let (Some(path), Some(spelling)) =
            (self.path_of_was(old, own_part(old)), self.path_of_was(old, new))
        else {
            return edits;
        };
        // A list replaces that of a base, so every `was` needs the old id.
        for (index, document) in self.documents.iter().enumerate() {
            let edit = if document.toml.has(&path) {
                lengthen_was(&document.toml, &path, own_part(old), new)
            } else if index == origin.document {
                document.toml.add(&path, &spelling, &quoted(own_part(old)))
            } else {
                None
            };
            edits.extend(edit.map(|edit| document.edit(edit)));
        }
        edits
    }

    /// The key that lists the former ids of `name`, once its own part is `id`.
    fn path_of_was<'a>(&self, name: &'a str, id: &'a str) -> Option<Vec<&'a str>> {
        let owner = name.split('.').next()?;
        match (self.meaning(name)?, self.meaning(owner)?) {
            (Defined::Thing(Kind::Choice), _) => Some(vec!["story", owner, "choices", id, "was"]),
            (Defined::Thing(kind), _) => Some(vec![kind.section(), id, "was"]),
            (Defined::Step, Defined::Thing(kind)) => {
                Some(vec![kind.section(), owner, "steps_were", id])
            }
            _ => None,
        }
    }

    /// A copy's id holds those of its series, its step and its member, which may be a copy itself.
    fn with_copies<'a>(&'a self, old: &'a str, new: &str) -> HashMap<&'a str, String> {
        let mut renamed = HashMap::from([(old, new.to_owned())]);
        loop {
            let known = renamed.len();
            for copy in &self.copies {
                let step = copy.step.as_ref().map(|step| format!("{}.{step}", copy.series));
                let parts =
                    [Some(&copy.series), copy.member.as_ref(), step.as_ref()].into_iter().flatten();
                let parts =
                    parts.map(|part| renamed.get(&**part).map_or(own_part(part), String::as_str));
                let id = parts.collect::<Vec<_>>().join("_");
                if id != copy.id {
                    renamed.insert(&copy.id, id);
                }
            }
            if renamed.len() == known {
                return renamed;
            }
        }
    }
}

fn lengthen_was(file: &TomlFile, path: &[&str], old: &str, new: &str) -> Option<TextEdit> {
    // No id that is in use may be a former one.
    if let Some(taken_back) = file.values(path).find(|id| id.text == new) {
        return Some(TextEdit::new(taken_back.range.clone(), quoted(old)));
    }
    let written = file.get(path)?;
    match file.values(path).next() {
        None => file.set(path, &format!("[{}]", quoted(old))),
        Some(first) if written.starts_with('[') => {
            Some(TextEdit::insert(first.range.start, quoted(old) + ", "))
        }
        Some(_) => file.set(path, &format!("[{}, {written}]", quoted(old))),
    }
}
