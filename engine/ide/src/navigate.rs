//! Definitions, references and the outline.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use clicker_compiler::language::defined_in;
use serde::Serialize;

use crate::{Ide, Place, Spot};

/// A line of a file's outline.
#[derive(Serialize)]
pub struct Symbol {
    pub section: String,
    /// `None` for the section itself.
    pub id: Option<String>,
    /// What the player sees it called, if that is written here.
    pub name: Option<String>,
    pub place: Place,
}

impl Ide {
    pub fn definition(&self, spot: &Spot) -> Option<Place> {
        self.find(&self.name_at(spot)?.text)
    }

    /// Where an id is defined, or where a rule or a target is written.
    pub fn find(&self, name: &str) -> Option<Place> {
        let defined = self.origin(name).or_else(|| self.origin(&self.copy(name)?.series));
        defined.map(|origin| self.place_of(origin)).or_else(|| {
            self.documents.iter().find_map(|document| {
                let entry = document.toml.entries.iter().find(|entry| {
                    matches!(entry.path()[..], ["balance", .., "rules" | "targets", key] if key == name)
                })?;
                Some(document.place(entry.word().range.clone()))
            })
        })
    }

    /// Each section and each thing, where it is first written.
    pub fn outline(&self, path: &Path) -> Vec<Symbol> {
        let Some(document) = self.document(path) else { return Vec::new() };
        let (mut symbols, mut places) = (Vec::<Symbol>::new(), HashMap::new());
        for entry in &document.toml.entries {
            let (section, id) = match (&entry.path()[..], &entry.value) {
                (&[section], None) => (section, None),
                (&[section, id], None) if defined_in(section).is_some() => (section, Some(id)),
                (&[section, id, "name"], Some(name)) => {
                    if let Some(&place) = places.get(&(section, Some(id))) {
                        let symbol: &mut Symbol = &mut symbols[place];
                        symbol.name = Some(name.text.clone());
                    }
                    continue;
                }
                _ => continue,
            };
            places.entry((section, id)).or_insert_with(|| {
                let place = document.place(entry.word().range.clone());
                let (section, id) = (section.into(), id.map(Into::into));
                symbols.push(Symbol { section, id, name: None, place });
                symbols.len() - 1
            });
        }
        symbols
    }

    pub(crate) fn places_of(&self, id: &str) -> impl Iterator<Item = Place> {
        self.names.iter().filter(move |name| name.text == id).map(|name| self.place_of(name))
    }
}

/// Every place that has the name at `spot`. `themes` are [`crate::Family::relatives`].
pub fn references(themes: &[Ide], spot: &Spot, with_definitions: bool) -> Vec<Place> {
    let Some((id, themes)) = sharing(themes, spot) else { return Vec::new() };
    let places = themes.into_iter().flat_map(|theme| {
        let names = theme.names.iter().filter(|name| name.text == id);
        names.filter(|name| with_definitions || name.defines.is_none()).map(|it| theme.place_of(it))
    });
    places.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The name at a spot of the first theme, and the themes in which it means the same.
pub(crate) fn sharing<'a>(themes: &'a [Ide], spot: &Spot) -> Option<(&'a str, Vec<&'a Ide>)> {
    let first = themes.first()?;
    let id = &*first.name_at(spot)?.text;
    let places: BTreeSet<_> = first.places_of(id).collect();
    let shares = |theme: &&Ide| theme.places_of(id).any(|place| places.contains(&place));
    Some((id, themes.iter().filter(shares).collect()))
}
