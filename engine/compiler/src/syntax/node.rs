//! A TOML document that remembers where each part was written.

use indexmap::IndexMap;
use serde_json::Value;
use toml::Spanned;
use toml::de::DeValue;

use crate::Span;

#[derive(Clone)]
pub struct Node {
    pub content: Content,
    /// The value, or a table's header.
    pub span: Span,
    /// The key that names it.
    pub key: Span,
    /// Its place in file order: its file's turn in the merge, then its first byte.
    pub order: (usize, usize),
    /// Whether a mistake in it has been reported and taken out, so that a gap is no news.
    pub is_damaged: bool,
}

#[derive(Clone)]
pub enum Content {
    Table(IndexMap<String, Node>),
    Array(Vec<Node>),
    /// A date, or `nan`, is null, which the schema accepts nowhere.
    Leaf(Value),
}

impl Node {
    pub(super) fn new(value: Spanned<DeValue>, key: Span) -> Self {
        let span = Span::new(key.file, value.span());
        let content = match value.into_inner() {
            DeValue::Table(table) => {
                let entries = table.into_iter().map(|(name, value)| {
                    let key = Span::new(key.file, name.span());
                    (name.into_inner().into_owned(), Self::new(value, key))
                });
                Content::Table(entries.collect())
            }
            DeValue::Array(items) => {
                Content::Array(items.into_iter().map(|item| Self::new(item, key)).collect())
            }
            DeValue::String(text) => Content::Leaf(text.into()),
            DeValue::Boolean(flag) => Content::Leaf(flag.into()),
            DeValue::Float(float) => Content::Leaf(number(float.as_str())),
            DeValue::Integer(integer) => Content::Leaf(match integer.radix() {
                10 => number(integer.as_str()),
                radix => u64::from_str_radix(integer.as_str(), radix).ok().into(),
            }),
            DeValue::Datetime(_) => Content::Leaf(Value::Null),
        };
        let mut node = Self { content, span, key, order: (0, key.start), is_damaged: false };
        // A table's key is the last that names it, which may be a later `[table.part]`.
        let first = node.entries().map(|(_, child)| child.order).min();
        node.order = first.map_or(node.order, |first| first.min(node.order));
        node
    }

    pub fn find(&self, key: &str) -> Option<&Self> {
        match &self.content {
            Content::Table(entries) => entries.get(key),
            _ => None,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        let entries = match &self.content {
            Content::Table(entries) => Some(entries),
            _ => None,
        };
        entries.into_iter().flatten()
    }

    pub fn entries_mut(&mut self) -> Option<&mut IndexMap<String, Self>> {
        if let Content::Table(entries) = &mut self.content { Some(entries) } else { None }
    }

    /// Other content in the same place.
    pub fn with(&self, content: Content) -> Self {
        Self { content, ..*self }
    }

    /// A list's items. A value that is not a list is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::Array(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether a span lies in this node's keys or values.
    pub fn holds(&self, span: Span) -> bool {
        self.span.covers(span)
            || self.key.covers(span)
            || self.entries().any(|(_, child)| child.holds(span))
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.content {
            Content::Leaf(value) => value.as_str(),
            _ => None,
        }
    }

    pub fn to_json(&self) -> Value {
        match &self.content {
            Content::Table(entries) => {
                entries.iter().map(|(key, node)| (key.clone(), node.to_json())).collect()
            }
            Content::Array(items) => items.iter().map(Self::to_json).collect(),
            Content::Leaf(value) => value.clone(),
        }
    }

    /// Lays `over` on top of this: tables merge by key, and anything else is replaced.
    pub fn merge(&mut self, over: Self) {
        self.is_damaged |= over.is_damaged;
        match (&mut self.content, over.content) {
            (Content::Table(entries), Content::Table(others)) => {
                for (key, node) in others {
                    Self::merge_entry(entries, key, node);
                }
            }
            (_, content) => (self.content, self.span, self.key) = (content, over.span, over.key),
        }
    }

    pub fn merge_entry(entries: &mut IndexMap<String, Self>, key: String, node: Self) {
        match entries.get_mut(&key) {
            Some(existing) => existing.merge(node),
            None => drop(entries.insert(key, node)),
        }
    }

    /// Marks the tables whose headers start at any of the sorted `offsets`.
    pub(super) fn damage_headers(&mut self, offsets: &[usize]) {
        self.is_damaged |= offsets.binary_search(&self.span.start).is_ok();
        match &mut self.content {
            Content::Table(entries) => entries.values_mut().for_each(|n| n.damage_headers(offsets)),
            Content::Array(items) => items.iter_mut().for_each(|n| n.damage_headers(offsets)),
            Content::Leaf(_) => {}
        }
    }
}

/// A number too large for JSON becomes the formula that spells it.
fn number(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(integer), _) => integer.into(),
        (_, Ok(float)) if float.is_infinite() => text.trim_start_matches('+').into(),
        (_, float) => float.ok().into(),
    }
}
