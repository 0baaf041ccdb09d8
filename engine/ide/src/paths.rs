//! Places in a theme as paths of keys, for an editor that shows forms and not text.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clicker_compiler::edit::TextEdit;

use crate::{Edit, Ide, Location};

impl Ide {
    /// The keys that lead to what is written at a location, or just after it.
    pub fn path_at(&self, location: &Location) -> Vec<String> {
        let entry = self.document(&location.path).and_then(|document| {
            let start = document.offset(location.start);
            let end = document.offset(location.end);
            let entries = &document.toml.entries;
            let mut inside = entries.iter().filter(|it| it.word().range.end > start);
            let first = inside.next()?;
            // A header's last key names its table.
            let header = inside.take_while(|it| it.word().range.end <= end);
            Some(header.filter(|it| document.toml.is_in_header(it)).last().unwrap_or(first))
        });
        entry.map_or(Vec::new(), |entry| entry.path().into_iter().map(Into::into).collect())
    }

    /// Whether an id is this theme's to change: it is no copy's, and no other game's.
    pub fn is_own_id(&self, id: &str) -> bool {
        let extends_a_game = self.documents.iter().skip(1).any(|it| it.toml.has(&["game", "id"]));
        self.copy(id).is_none()
            && self.origin(id).is_some_and(|it| it.document == 0 || !extends_a_game)
    }

    /// Each key that names an id, in itself or in its value.
    pub fn paths_using(&self, id: &str) -> BTreeSet<Vec<String>> {
        let uses = self.names.iter().filter(|name| name.text == id && name.defines.is_none());
        uses.map(|name| self.path_at(&self.place_of(name))).collect()
    }

    /// The new text of each of its files that some edits change.
    pub fn edited(&self, edits: &[Edit]) -> Vec<(PathBuf, String)> {
        let mut files = Vec::new();
        for document in self.documents.iter().chain(&self.translations) {
            let own = edits.iter().filter(|edit| edit.location.path == document.path);
            let own = own.map(|Edit { location, text }| {
                TextEdit::new(document.offset(location.start)..document.offset(location.end), text)
            });
            let own: Vec<_> = own.collect();
            if !own.is_empty() {
                files.push((document.path.clone(), document.toml.edited(own).text));
            }
        }
        files
    }
}
