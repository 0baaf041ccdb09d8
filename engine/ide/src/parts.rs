//! Joins files to a theme, and keeps them from changing what its amounts mean.

use clicker_compiler::edit::{Entry, TextEdit, TomlFile, quoted};
use clicker_compiler::language::defined_in;

use crate::{Cursor, Edit, Ide};

impl Ide {
    /// Has the theme extend `file`, which is a path from its own folder.
    pub fn extend(&self, file: &str) -> Vec<Edit> {
        let Some(theme) = self.documents.first() else { return Vec::new() };
        let base = add_base(&theme.toml, &quoted(file)).map(|edit| theme.edit(edit));
        base.into_iter().chain(self.name_main_currency()).collect()
    }

    /// Puts a picture or a font to use: a font for the game, and a picture for what is at `spot`.
    /// `file` is its path from the folder of the spot's own. Also says where it went.
    pub fn use_file(&self, cursor: &Cursor, file: &str) -> Option<(Edit, String)> {
        let (document, offset) = self.locate(cursor)?;
        let line_end = document.toml.line_end(offset);
        let here = document.toml.entries.iter().rfind(|entry| entry.word().range.start <= line_end);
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
        let edit = document.edit(document.toml.set(&path, &quoted(file))?);
        Some((edit, format!("the `{key}` of `[{}]`", table.join("."))))
    }

    /// The first currency is the main one unless one is named, and a base's come first.
    pub(crate) fn name_main_currency(&self) -> Option<Edit> {
        let unnamed =
            self.main_currency().filter(|_| self.written(&["game", "currency"]).is_none())?;
        let theme = self.documents.first()?;
        Some(theme.edit(theme.toml.set(&["game", "currency"], &quoted(unnamed))?))
    }

    pub(crate) fn main_currency(&self) -> Option<&str> {
        let first =
            || self.documents.iter().rev().find_map(|it| it.toml.keys(&["currencies"]).next());
        self.written(&["game", "currency"]).or_else(|| Some(&first()?.text))
    }
}

fn add_base(theme: &TomlFile, name: &str) -> Option<TextEdit> {
    let path = ["extends"];
    match (theme.get(&path), theme.values(&path).last()) {
        (Some(list), Some(last)) if list.starts_with('[') => {
            Some(TextEdit::insert(last.range.end, format!(", {name}")))
        }
        (Some(only), Some(_)) => theme.set(&path, &format!("[{only}, {name}]")),
        (Some(list), None) if list.starts_with('[') => theme.set(&path, &format!("[{name}]")),
        _ => theme.set(&path, name),
    }
}
