//! Values that know where they were written, and the way from the document to them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Deref;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};

use crate::Span;
use crate::syntax::{Content, Node};

/// A value and its place. One that is left out has its default, and the place of its table.
pub struct Spanned<T> {
    pub value: T,
    /// The value, or a table's header.
    pub span: Span,
    /// The key that names it.
    pub key: Span,
    /// Its place in file order.
    pub order: (usize, usize),
    /// Whether a mistake in it has been reported and taken out, so that a gap is no news.
    pub is_damaged: bool,
}

/// A key that may be left out.
pub type Key<T> = Option<Spanned<T>>;
/// A table whose keys are the author's own.
pub type Table<T> = IndexMap<String, Spanned<T>>;

impl<T> Spanned<T> {
    pub(super) fn at(node: &Node, value: T) -> Self {
        let Node { span, key, order, is_damaged, .. } = *node;
        Self { value, span, key, order, is_damaged }
    }

    /// Another value in the same place.
    pub fn with<U>(&self, value: U) -> Spanned<U> {
        let Self { span, key, order, is_damaged, .. } = *self;
        Spanned { value, span, key, order, is_damaged }
    }

    /// Where one of its keys has its value, or else where it is itself.
    pub fn span_of<U>(&self, key: Option<&Spanned<U>>) -> Span {
        key.map_or(self.span, |key| key.span)
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: JsonSchema> JsonSchema for Spanned<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}

impl<T: Default> Default for Spanned<T> {
    fn default() -> Self {
        let (value, span, key, order, is_damaged) = Default::default();
        Self { value, span, key, order, is_damaged }
    }
}

/// Reads a node that the schema has accepted.
pub(super) trait FromNode {
    fn from_node(node: &Node) -> Self;
}

impl<T: FromNode> FromNode for Spanned<T> {
    fn from_node(node: &Node) -> Self {
        Self::at(node, T::from_node(node))
    }
}

impl<T: FromNode> FromNode for Table<T> {
    fn from_node(node: &Node) -> Self {
        node.entries().map(|(key, node)| (key.clone(), Spanned::from_node(node))).collect()
    }
}

impl<T: FromNode> FromNode for Vec<T> {
    fn from_node(node: &Node) -> Self {
        node.items().iter().map(T::from_node).collect()
    }
}

/// For a type that serde can read from one plain value.
pub(super) fn leaf<T: serde::de::DeserializeOwned + Default>(node: &Node) -> T {
    match &node.content {
        Content::Leaf(value) => T::deserialize(value).unwrap_or_default(),
        Content::Table(_) | Content::Array(_) => T::default(),
    }
}

/// A field of a [`table!`].
pub(super) trait Field {
    fn of(table: &Node, key: &str) -> Self;
}

impl<T: FromNode> Field for Key<T> {
    fn of(table: &Node, key: &str) -> Self {
        table.find(key).map(Spanned::from_node)
    }
}

impl<T: FromNode + Default> Field for Spanned<T> {
    fn of(table: &Node, key: &str) -> Self {
        table.find(key).map_or_else(|| Self::at(table, T::default()), Self::from_node)
    }
}

/// What is worked out later, and is no key.
impl<T> Field for OnceCell<T> {
    fn of(_: &Node, _: &str) -> Self {
        Self::new()
    }
}

impl Field for bool {
    fn of(table: &Node, key: &str) -> Self {
        table.find(key).is_some_and(leaf)
    }
}

/// Declares tables of the theme file. A field's name is its key, so no key is spelt twice. A field
/// whose type is itself such a table, marked `flatten`, holds keys that several tables share.
macro_rules! table {
    ($($(#[$about:meta])* struct $name:ident { $($(#[$note:meta])* $key:ident: $type:ty,)* })*) => {$(
        #[derive(Default, schemars::JsonSchema)]
        #[schemars(default)]
        $(#[$about])*
        pub struct $name {
            $($(#[$note])* pub $key: $type,)*
        }

        impl $crate::model::spanned::FromNode for $name {
            fn from_node(table: &$crate::syntax::Node) -> Self {
                Self { $($key: $crate::model::spanned::Field::of(table, stringify!($key).trim_start_matches("r#")),)* }
            }
        }

        impl $crate::model::spanned::Field for $name {
            fn of(table: &$crate::syntax::Node, _: &str) -> Self {
                $crate::model::spanned::FromNode::from_node(table)
            }
        }
    )*};
}

/// Lets tables hold types that are one plain value.
macro_rules! leaves {
    ($($type:ty),*) => {$(
        impl $crate::model::spanned::FromNode for $type {
            fn from_node(node: &$crate::syntax::Node) -> Self {
                $crate::model::spanned::leaf(node)
            }
        }
    )*};
}

pub(super) use {leaves, table};

leaves!(bool, f64, String);
