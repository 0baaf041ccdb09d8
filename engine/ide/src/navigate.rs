//! Definitions, references and the outline.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use clicker_compiler::language::defined_in;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Cursor, Ide, Location};

/// A line of a file's outline.
#[derive(Serialize, JsonSchema)]
pub struct Heading {
    pub section: String,
    /// `None` for the section itself.
    pub id: Option<String>,
    /// What the player sees it called, if that is written here.
    pub name: Option<String>,
    pub location: Location,
}

impl Ide {
    pub fn definition(&self, cursor: &Cursor) -> Option<Location> {
        self.find(&self.name_at(cursor)?.text)
    }

    /// Where an id is defined, or where a rule or a target is written.
    pub fn find(&self, name: &str) -> Option<Location> {
        let defined = self.origin(name).or_else(|| self.origin(&self.copy(name)?.series));
        defined.map(|origin| self.place_of(origin)).or_else(|| {
            self.documents.iter().find_map(|document| {
                let entry = document.toml.entries.iter().find(|entry| {
                    matches!(entry.path()[..], ["balance", .., "rules" | "targets", key] if key == name)
                })?;
                Some(document.location(entry.word().range.clone()))
            })
        })
    }

    /// Each section and each thing, where it is first written.
    pub fn outline(&self, path: &Path) -> Vec<Heading> {
        let Some(document) = self.document(path) else { return Vec::new() };
        let mut symbols = Vec::<Heading>::new();
        let mut locations = HashMap::new();
        for entry in &document.toml.entries {
            let (section, id) = match (&entry.path()[..], &entry.value) {
                (&[section], None) => (section, None),
                (&[section, id], None) if defined_in(section).is_some() => (section, Some(id)),
                (&[section, id, "name"], Some(name)) => {
                    if let Some(&location) = locations.get(&(section, Some(id))) {
                        let symbol: &mut Heading = &mut symbols[location];
                        symbol.name = Some(name.text.clone());
                    }
                    continue;
                }
                _ => continue,
            };
            locations.entry((section, id)).or_insert_with(|| {
                let location = document.location(entry.word().range.clone());
                let section = section.into();
                let id = id.map(Into::into);
                symbols.push(Heading { section, id, name: None, location });
                symbols.len() - 1
            });
        }
        symbols
    }

    pub(crate) fn places_of(&self, id: &str) -> impl Iterator<Item = Location> {
        self.names.iter().filter(move |name| name.text == id).map(|name| self.place_of(name))
    }
}

/// Every place that has the name at `spot`. `themes` are [`crate::Family::relatives`].
pub fn references(themes: &[Ide], cursor: &Cursor, with_definitions: bool) -> Vec<Location> {
    let Some((id, themes)) = sharing(themes, cursor) else { return Vec::new() };
    let locations = themes.into_iter().flat_map(|theme| {
        let names = theme.names.iter().filter(|name| name.text == id);
        names.filter(|name| with_definitions || name.defines.is_none()).map(|it| theme.place_of(it))
    });
    locations.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The name at a spot of the first theme, and the themes in which it means the same.
pub(crate) fn sharing<'a>(themes: &'a [Ide], cursor: &Cursor) -> Option<(&'a str, Vec<&'a Ide>)> {
    let first = themes.first()?;
    let id = &*first.name_at(cursor)?.text;
    let locations: BTreeSet<_> = first.places_of(id).collect();
    let shares = |theme: &&Ide| theme.places_of(id).any(|location| locations.contains(&location));
    Some((id, themes.iter().filter(shares).collect()))
}
