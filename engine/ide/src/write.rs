//! Writes keys and tables into a file, in whichever way its author writes them.

use clicker_compiler::language::defined_in;

use crate::document::{Document, Entry, shape_at};
use crate::{Edit, Ide, Spot};

pub(crate) fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

impl Ide {
    /// Puts a picture or a font to use: a font for the game, and a picture for what is at `spot`.
    /// `file` is its path from the folder of the spot's own. Also says where it went.
    pub fn use_file(&self, spot: &Spot, file: &str) -> Option<(Edit, String)> {
        let (document, offset) = self.locate(spot)?;
        let line_end = document.line_end(offset);
        let here = document.entries.iter().rfind(|entry| entry.word().range.start <= line_end);
        let path = match here.map(Entry::path).unwrap_or_default()[..] {
            _ if file.to_lowercase().ends_with(".woff2") => vec!["look", "font"],
            ["look", "scene"] => vec!["look", "scene"],
            ["look", ..] => vec!["look", "backdrop"],
            ["values", ..] => vec!["click", "icon"],
            [section, id, ..] if defined_in(section).is_some() || section == "tabs" => {
                vec![section, id, "icon"]
            }
            _ => vec!["click", "icon"],
        };
        let (key, table) = path.split_last()?;
        let edit = match document.values(&path).next() {
            Some(old) => document.edit(old.range.clone(), quoted(file)),
            None => document.add_key(table, table.last()?, key, &quoted(file))?,
        };
        Some((edit, format!("the `{key}` of `[{}]`", table.join("."))))
    }
}

impl Document {
    /// Adds `key = value` to a table, whose last key is to be spelt `id`. `None` if it is no table.
    pub(crate) fn add_key(&self, table: &[&str], id: &str, key: &str, value: &str) -> Option<Edit> {
        let insert = |at: usize, text: String| Some(self.edit(at..at, text));
        let following = |entry: &Entry| self.text[entry.word().range.end..].trim_start();
        let is_in_part =
            |entry: &&Entry| self.is_in_header(entry) && following(entry).starts_with('.');
        let mut places = self.entries.iter().filter(|it| it.value.is_none() && it.is_at(table));
        let Some(entry) = places.find(|entry| !is_in_part(entry)) else {
            let header = [&table[..table.len() - 1], &[id]].concat().join(".");
            return Some(self.add_table(table[0], &format!("[{header}]\n{key} = {value}\n")));
        };
        let own = entry.word().range.clone();
        if self.is_in_header(entry) {
            return insert(self.line_end(own.end), format!("\n{key} = {value}"));
        }
        if !following(entry).starts_with('.') {
            let inside = following(entry).strip_prefix('=')?.trim_start().strip_prefix('{')?;
            let (brace, is_empty) =
                (self.text.len() - inside.len(), inside.trim_start().starts_with('}'));
            return insert(brace, format!(" {key} = {value}{}", if is_empty { " " } else { "," }));
        }
        let mut start = own.start;
        for above in entry.keys.iter().rev().skip(1) {
            if self.text[above.range.end..start].trim() == "." {
                start = above.range.start;
            }
        }
        let indent = &self.text[self.line_start(start)..start];
        let joint = if indent.trim().is_empty() { format!("\n{indent}") } else { ", ".into() };
        insert(start, format!("{}{id}.{key} = {value}{joint}", &self.text[start..own.start]))
    }

    /// Adds whole tables after the last of their section, or else where the schema has that.
    pub(crate) fn add_table(&self, section: &str, tables: &str) -> Edit {
        let is_header = |entry: &&Entry| entry.keys.len() == 1 && self.is_in_header(entry);
        let headers: Vec<_> = self.entries.iter().filter(is_header).map(Entry::word).collect();
        let turn = |section: &str| shape_at(&[]).keys().position(|(key, _)| key == section);
        let last = headers.iter().rposition(|header| header.text == section).or_else(|| {
            let is_thing = |section: &str| defined_in(section).is_some() && section != "values";
            let is_earlier = |other: &str| turn(other) < turn(section) && is_thing(other);
            headers.iter().rposition(|header| is_earlier(&header.text))
        });
        let next = last.and_then(|last| headers.get(last + 1));
        let end = next.map_or(self.text.len(), |header| self.line_start(header.range.start));
        // The comments above a header belong to it.
        let is_note = |line: &&str| line.trim_start().starts_with('#') && next.is_some();
        let notes = self.text[..end].split_inclusive('\n').rev().take_while(is_note);
        let end = self.text[..end - notes.map(str::len).sum::<usize>()].trim_end().len();
        self.edit(end..end, format!("\n\n{}", tables.trim_end()))
    }
}
