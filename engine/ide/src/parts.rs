//! Joins files to a theme, and keeps them from changing what its amounts mean.

use crate::document::Document;
use crate::write::quoted;
use crate::{Edit, Ide};

impl Ide {
    /// Has the theme extend `file`, which is a path from its own folder.
    pub fn extend(&self, file: &str) -> Vec<Edit> {
        let Some(theme) = self.documents.first() else { return Vec::new() };
        std::iter::once(theme.add_base(&quoted(file))).chain(self.name_main_currency()).collect()
    }

    /// The first currency is the main one unless one is named, and a base's come first.
    pub(crate) fn name_main_currency(&self) -> Option<Edit> {
        let unnamed =
            self.main_currency().filter(|_| self.written(&["game", "currency"]).is_none());
        self.documents.first()?.add_key(&["game"], "game", "currency", &quoted(unnamed?))
    }

    pub(crate) fn main_currency(&self) -> Option<&str> {
        let first = || self.documents.iter().rev().find_map(|it| it.keys(&["currencies"]).next());
        self.written(&["game", "currency"]).or_else(|| Some(&first()?.text))
    }
}

impl Document {
    fn add_base(&self, name: &str) -> Edit {
        let insert = |at: usize, text: String| self.edit(at..at, text);
        let Some(key) = self.keys(&[]).find(|key| key.text == "extends") else {
            let first = self.entries.first().map_or(0, |entry| entry.word().range.start);
            return insert(self.line_start(first), format!("extends = {name}\n\n"));
        };
        let after_key = &self.text[key.range.end..];
        let value = after_key.trim_start_matches([' ', '\t', '=']);
        let start = self.text.len() - value.len();
        match (value.starts_with('['), self.values(&["extends"]).last()) {
            (true, Some(last)) => insert(last.range.end, format!(", {name}")),
            (true, None) => insert(start + 1, name.into()),
            (false, Some(only)) => {
                let list = format!("[{}, {name}]", &self.text[only.range.clone()]);
                self.edit(only.range.clone(), list)
            }
            (false, None) => insert(start, name.into()),
        }
    }
}
