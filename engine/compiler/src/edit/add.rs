//! Writes keys and tables into a file, in whichever way its author writes them.

use super::{Entry, TextEdit, TomlFile, dotted};
use crate::analysis::defined_in;
use crate::model::Shape;

impl TomlFile {
    /// Gives a path this value, which is TOML. `None` if a key on the way holds no table, or if the
    /// path is a table with a header of its own.
    pub fn set(&self, path: &[&str], value: &str) -> Option<TextEdit> {
        match self.value_range(path) {
            Some(range) => Some(TextEdit::new(range, value)),
            None if self.has(path) => None,
            None => self.add(path, path, value),
        }
    }

    /// Adds a key that is not there. Any of `path` that must be written out is spelt as in
    /// `spelling`, which differs from it while a thing is being renamed.
    pub fn add(&self, path: &[&str], spelling: &[&str], value: &str) -> Option<TextEdit> {
        let depth_of_parent = path.len().checked_sub(1)?;
        if depth_of_parent == 0 {
            return Some(self.add_at_top(&format!("{} = {value}", dotted(spelling))));
        }
        for depth in (1..=depth_of_parent).rev() {
            let Some(table) = self.own_place(&path[..depth]) else { continue };
            let is_inline = self.after(table).starts_with('=');
            // A new thing gets a header, where TOML allows that.
            if depth > 1 || depth == depth_of_parent || is_inline {
                let assignment = format!("{} = {value}", dotted(&spelling[depth..]));
                return self.add_to(table, path[depth], spelling[depth - 1], &assignment);
            }
        }
        let (header, key) = spelling.split_at(depth_of_parent.min(2));
        let table = format!("[{}]\n{} = {value}\n", dotted(header), dotted(key));
        Some(self.add_tables(path[0], &table))
    }

    /// Where a table is opened, other than in the header of one of its parts.
    fn own_place(&self, table: &[&str]) -> Option<&Entry> {
        let mut keys = self.at(table).filter(|entry| entry.value.is_none());
        keys.find(|key| !(self.is_in_header(key) && self.after(key).starts_with('.')))
    }

    fn add_at_top(&self, assignment: &str) -> TextEdit {
        let Some(first) = self.entries.first() else {
            return TextEdit::insert(self.text.len(), format!("\n{assignment}\n"));
        };
        let gap = if self.is_in_header(first) { "\n\n" } else { "\n" };
        TextEdit::insert(self.line_start(first.word().range.start), format!("{assignment}{gap}"))
    }

    fn add_to(&self, table: &Entry, key: &str, id: &str, assignment: &str) -> Option<TextEdit> {
        let own = table.word().range.clone();
        if self.is_in_header(table) {
            let end = self.end_of_earlier_key(table, key).unwrap_or(own.end);
            return Some(TextEdit::insert(self.line_end(end), format!("\n{assignment}")));
        }
        if !self.after(table).starts_with('.') {
            let inside = self.after(table).strip_prefix('=')?.trim_start().strip_prefix('{')?;
            if let Some(end) = self.end_of_earlier_key(table, key) {
                return Some(TextEdit::insert(end, format!(", {assignment}")));
            }
            let joint = if inside.trim_start().starts_with('}') { " " } else { "," };
            return Some(TextEdit::insert(
                self.text.len() - inside.len(),
                format!(" {assignment}{joint}"),
            ));
        }
        let start = self.start_of_dotted(table);
        let indent = &self.text[self.line_start(start)..start];
        let joint = if indent.trim().is_empty() { format!("\n{indent}") } else { ", ".into() };
        let prefix = &self.text[start..own.start];
        Some(TextEdit::insert(start, format!("{prefix}{}.{assignment}{joint}", dotted(&[id]))))
    }

    /// Where the value ends whose key is the nearest before `key` in the schema.
    fn end_of_earlier_key(&self, table: &Entry, key: &str) -> Option<usize> {
        let shape = table.keys.iter().fold(Shape::root(), |shape, key| shape.key(&key.text));
        let depth = table.keys.len();
        let start = table.word().range.start;
        let first = self.entries.partition_point(|entry| entry.word().range.start <= start);
        let inside = self.entries[first..].iter().take_while(|entry| {
            entry.keys.get(depth - 1).is_some_and(|above| above.range.start == start)
        });
        let ends = inside.filter_map(|entry| {
            Some((schema_order(shape, &entry.keys.get(depth)?.text), self.assigned_to(entry)?.end))
        });
        ends.filter(|&(order, _)| order <= schema_order(shape, key)).max().map(|(_, end)| end)
    }

    /// Adds whole tables after the last of their section, or else where the schema has that.
    pub fn add_tables(&self, section: &str, tables: &str) -> TextEdit {
        let headers: Vec<_> = self.headers().map(|header| &header.keys[0]).collect();
        let is_earlier_thing = |other: &str| {
            defined_in(other).is_some()
                && other != "values"
                && schema_order(Shape::root(), other) < schema_order(Shape::root(), section)
        };
        let last = headers.iter().rposition(|header| header.text == section);
        let last =
            last.or_else(|| headers.iter().rposition(|header| is_earlier_thing(&header.text)));
        let end = match last.and_then(|last| headers.get(last + 1)) {
            Some(next) => self.start_of_comments(next.range.start),
            None => self.text.len(),
        };
        let end = self.text[..end].trim_end().len();
        let gap = if end == 0 { "" } else { "\n\n" };
        TextEdit::insert(end, format!("{gap}{}", tables.trim_end()))
    }
}

fn schema_order(table: Shape, key: &str) -> Option<usize> {
    table.keys().position(|(known, _)| known == key)
}
