//! Changes an id everywhere, so that players' saves follow it.

use std::collections::{BTreeSet, HashMap};

use clicker_compiler::Defined;
use clicker_compiler::spelling::is_reserved;

use crate::document::Document;
use crate::navigate::sharing;
use crate::write::quoted;
use crate::{Edit, Ide, Spot, noun};

/// The edits in file order, or a sentence that says why not. `themes` are [`crate::Family::relatives`].
pub fn rename(themes: &[Ide], spot: &Spot, new: &str) -> Result<Vec<Edit>, String> {
    let first = themes.first().ok_or("This file is no part of a theme.")?;
    let (old, _) = first.renamable(spot)?;
    let mut edits = BTreeSet::new();
    for theme in sharing(themes, spot).into_iter().flat_map(|(_, themes)| themes) {
        if new != old {
            theme.check_new_id(old, new)?;
            edits.extend(theme.rename(old, new));
        }
    }
    Ok(edits.into_iter().collect())
}

impl Ide {
    /// The id at a spot and its place, or a sentence that says why nothing there can be renamed.
    pub fn renamable(&self, spot: &Spot) -> Result<(&str, crate::Place), String> {
        let name = self.name_at(spot).ok_or("Put the cursor on an id, to rename it.")?;
        let id = &name.text;
        match (self.copy(id), self.origin(id)) {
            (Some(copy), _) => {
                Err(format!("`{id}` is a copy. Rename its series, `{}`.", copy.series))
            }
            (None, None) => Err(format!("Nothing is called `{id}`.")),
            (None, Some(_)) => Ok((id, self.place_of(name))),
        }
    }

    fn check_new_id(&self, old: &str, id: &str) -> Result<(), String> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if !id.chars().all(is_allowed) || !id.starts_with(|c: char| !c.is_ascii_digit()) {
            return Err("An id starts with a letter, and has only a to z, digits and `_`.".into());
        }
        if is_reserved(id) || ["it", "step"].contains(&id) {
            return Err(format!("Formulas use the word `{id}`, so choose another."));
        }
        if let Some(owner) = self.former_owner(id).filter(|&owner| owner != old) {
            return Err(format!("Old saves know `{owner}` as `{id}`, so choose another."));
        }
        self.meaning(id).map_or(Ok(()), |it| Err(format!("`{id}` is already {}.", noun(it))))
    }

    fn rename(&self, old: &str, new: &str) -> Vec<Edit> {
        let renamed = self.with_copies(old, new);
        let edits = self.names.iter().filter_map(|name| {
            Some(self.documents[name.document].edit(name.range.clone(), renamed.get(&*name.text)?))
        });
        let mut edits: Vec<_> = edits.collect();
        if let Some(origin) = self.origin(old)
            && let Some(Defined::Thing(kind)) = origin.defines
        {
            // A list replaces that of a base, so every `was` needs the old id.
            for (place, document) in self.documents.iter().enumerate() {
                let table = [kind.section(), old];
                edits.extend(document.lengthen_was(&table, new).or_else(|| {
                    let was = document.add_key(&table, new, "was", &quoted(old));
                    was.filter(|_| place == origin.document)
                }));
            }
        }
        edits
    }

    /// A copy's id holds those of its series and its member, which may be a copy itself.
    fn with_copies<'a>(&'a self, old: &'a str, new: &str) -> HashMap<&'a str, String> {
        let mut renamed = HashMap::from([(old, new.to_owned())]);
        loop {
            let known = renamed.len();
            for copy in &self.copies {
                let parts = [Some(&*copy.series), copy.member.as_deref()].into_iter().flatten();
                let step = &copy.id[parts.clone().collect::<Vec<_>>().join("_").len()..];
                let parts = parts.map(|part| renamed.get(part).map_or(part, String::as_str));
                let id = parts.collect::<Vec<_>>().join("_") + step;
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

impl Document {
    /// `None` if the thing has no `was` here.
    fn lengthen_was(&self, &[section, old]: &[&str; 2], new: &str) -> Option<Edit> {
        let path = [section, old, "was"];
        let former: Vec<_> = self.values(&path).collect();
        let Some(first) = former.first() else {
            let key = self.entries.iter().find(|entry| entry.is_at(&path))?.word().range.end;
            let inside = key + self.text[key..self.line_end(key)].find('[')? + 1;
            return Some(self.edit(inside..inside, quoted(old)));
        };
        // No id that is in use may be a former one.
        if let Some(taken_back) = former.iter().find(|id| id.text == new) {
            return Some(self.edit(taken_back.range.clone(), quoted(old)));
        }
        let both = format!("{}, {}", quoted(old), &self.text[first.range.clone()]);
        let is_in_list = !self.text[..first.range.start].trim_end().ends_with('=');
        Some(self.edit(first.range.clone(), if is_in_list { both } else { format!("[{both}]") }))
    }
}
