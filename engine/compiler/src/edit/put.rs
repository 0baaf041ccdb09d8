//! Reads and writes a theme as JSON, as a form sees it.

use serde_json::Value;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::{TextEdit, ThemeWriter, TomlFile, dotted, number, quoted};
use crate::diagnostics::Context;
use crate::syntax::{self, Content, Node};

/// A longer list gets a line for each item.
const LONGEST_LINE: usize = 90;

impl ThemeWriter {
    /// All that is written, merged and in file order. A series is still one thing.
    /// `None` if the text is too broken to be read.
    pub fn document(&self) -> Option<Value> {
        Some(in_file_order(&syntax::read(&mut Context::new(self), self.path())?.root))
    }

    /// Makes `value` what is at `path`, by rewriting only what differs. Null removes it.
    pub fn put(&mut self, path: &[&str], value: &Value) -> Result<(), String> {
        let document = self.document().ok_or("The text has a mistake. Mend that first.")?;
        self.change(path, path.iter().fold(&document, |table, key| &table[key]), value)
    }

    fn change(&mut self, path: &[&str], old: &Value, new: &Value) -> Result<(), String> {
        let wants_header = old.is_null() && path.len() <= 2;
        match new {
            _ if old == new => Ok(()),
            Value::Null => self.remove(path),
            Value::Object(table) if old.is_object() || (wants_header && !table.is_empty()) => {
                let old_keys = old.as_object().into_iter().flat_map(|it| it.keys());
                let dropped = old_keys.filter(|key| !table.contains_key(*key));
                for key in table.keys().chain(dropped) {
                    self.change(&[path, &[key]].concat(), &old[key], &new[key])?;
                }
                Ok(())
            }
            Value::Array(items) => self.change_list(path, old, items),
            _ => self.set(path, &inline(new)),
        }
    }

    fn change_list(&mut self, path: &[&str], old: &Value, items: &[Value]) -> Result<(), String> {
        let index = self.layer_for(path);
        if let Some(edits) = replaced_leaves(self.file(index), path, old, &items.into()) {
            self.apply(index, edits);
            return Ok(());
        }
        let written = self.file(index).get(path).unwrap_or_default();
        let mut lines: Vec<_> = comments(written).map(|at| written[at].to_owned()).collect();
        let one_line = inline(&items.into());
        if lines.is_empty() && one_line.len() <= LONGEST_LINE {
            return self.set(path, &one_line);
        }
        lines.extend(items.iter().map(|item| inline(item) + ","));
        self.set(path, &format!("[\n  {}\n]", lines.join("\n  ")))
    }
}

impl TomlFile {
    /// The same theme, for a reader who is a program.
    pub fn without_comments(&self) -> String {
        let edits = comments(&self.text).map(|comment| {
            let before = self.text[..comment.start].trim_end_matches([' ', '\t']);
            let has_own_line = before.is_empty() || before.ends_with('\n');
            let end = (comment.end + usize::from(has_own_line)).min(self.text.len());
            TextEdit::new(before.len()..end, "")
        });
        self.edited(edits.collect()).text
    }
}

fn comments(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| token.span().start()..token.span().end())
}

/// The edits for a list that keeps its shape, however it is laid out. `None` for any other.
fn replaced_leaves(
    file: &TomlFile,
    path: &[&str],
    old: &Value,
    new: &Value,
) -> Option<Vec<TextEdit>> {
    let mut edits = Vec::new();
    let mut old_leaves = Vec::new();
    let mut new_leaves = Vec::new();
    gather_leaves(path, old, &mut old_leaves);
    gather_leaves(path, new, &mut new_leaves);
    if old.as_array()?.len() != new.as_array()?.len() || old_leaves.len() != new_leaves.len() {
        return None;
    }
    for (index, ((keys, before), (new_keys, after))) in
        old_leaves.iter().zip(&new_leaves).enumerate()
    {
        let turn = old_leaves[..index].iter().filter(|(other, _)| other == keys).count();
        let word = file.values(keys).nth(turn).filter(|_| keys == new_keys)?;
        if before != after {
            edits.push(TextEdit::new(word.range.clone(), inline(after)));
        }
    }
    Some(edits).filter(|edits| !edits.is_empty())
}

fn gather_leaves<'a>(
    path: &[&'a str],
    value: &'a Value,
    leaves: &mut Vec<(Vec<&'a str>, &'a Value)>,
) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather_leaves(path, item, leaves)),
        Value::Object(table) => {
            for (key, value) in table {
                gather_leaves(&[path, &[key]].concat(), value, leaves);
            }
        }
        _ => leaves.push((path.into(), value)),
    }
}

fn in_file_order(node: &Node) -> Value {
    match &node.content {
        Content::Table(_) => {
            let mut entries: Vec<_> = node.entries().collect();
            entries.sort_by_key(|(_, child)| child.order);
            entries.into_iter().map(|(key, child)| (key.clone(), in_file_order(child))).collect()
        }
        Content::Array(items) => items.iter().map(in_file_order).collect(),
        Content::Leaf(value) => value.clone(),
    }
}

/// A value as TOML, on one line unless it holds a text of several.
fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Number(amount) => match amount.as_f64().unwrap_or_default() {
            amount if amount < 0.0 => format!("-{}", number(-amount)),
            amount => number(amount),
        },
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Object(table) if table.is_empty() => "{}".into(),
        Value::Object(table) => {
            let pairs =
                table.iter().map(|(key, it)| format!("{} = {}", dotted(&[key]), inline(it)));
            format!("{{ {} }}", Vec::from_iter(pairs).join(", "))
        }
        Value::Bool(flag) => flag.to_string(),
        Value::Null => "\"\"".into(),
    }
}
