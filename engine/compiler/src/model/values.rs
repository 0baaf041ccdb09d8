//! Values that may be written in more than one way.
//!
//! Their schemas list several `type`s where schemars would write `anyOf`, so that a mistake
//! inside one is reported where it is.

use std::borrow::{Borrow, Cow};
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::spanned::{Field, FromNode, Key, Spanned, Table, leaf};
use crate::syntax::{Content, Node};

/// A number, or a formula in a string.
pub enum Number {
    Plain(f64),
    Flag(bool),
    Formula(String),
}

/// A formula that is true or false.
pub struct Condition(pub Number);

/// One number, meaning the main currency, or a table by id.
pub enum Amount {
    Main(Number),
    ById(Table<Number>),
}

/// One item or several.
pub struct List<T>(Vec<Spanned<T>>);

/// A setting, or `false` to switch it off. `true` keeps the default.
pub enum OrFalse<T> {
    Switch(bool),
    Set(T),
}

/// One plain value, or a table.
pub enum OrTable<P, T> {
    Plain(P),
    Table(T),
}

/// A wait: fixed, or drawn from a range.
pub enum Every {
    Fixed(Number),
    Between { from: Key<Number>, to: Key<Number> },
}

/// What a reset spares.
pub enum Keeps {
    Always(List<Name>),
    While(Table<Condition>),
}

impl Amount {
    pub const ONE: Self = Self::Main(Number::Plain(1.0));
}

impl Borrow<Number> for Condition {
    fn borrow(&self) -> &Number {
        &self.0
    }
}

fn is_table(node: &Node) -> bool {
    matches!(node.content, Content::Table(_))
}

impl FromNode for Number {
    fn from_node(node: &Node) -> Self {
        match &node.content {
            Content::Leaf(Value::String(formula)) => Self::Formula(formula.clone()),
            Content::Leaf(Value::Bool(flag)) => Self::Flag(*flag),
            _ => Self::Plain(leaf(node)),
        }
    }
}

impl FromNode for Condition {
    fn from_node(node: &Node) -> Self {
        Self(Number::from_node(node))
    }
}

impl FromNode for Amount {
    fn from_node(node: &Node) -> Self {
        if is_table(node) {
            Self::ById(Table::from_node(node))
        } else {
            Self::Main(Number::from_node(node))
        }
    }
}

impl<T: FromNode> FromNode for List<T> {
    fn from_node(node: &Node) -> Self {
        Self(Vec::from_node(node))
    }
}

impl<T: FromNode> FromNode for OrFalse<T> {
    fn from_node(node: &Node) -> Self {
        match node.content {
            Content::Leaf(Value::Bool(is_on)) => Self::Switch(is_on),
            _ => Self::Set(T::from_node(node)),
        }
    }
}

impl<P: FromNode, T: FromNode> FromNode for OrTable<P, T> {
    fn from_node(node: &Node) -> Self {
        if is_table(node) {
            Self::Table(T::from_node(node))
        } else {
            Self::Plain(P::from_node(node))
        }
    }
}

impl FromNode for Every {
    fn from_node(node: &Node) -> Self {
        if !is_table(node) {
            return Self::Fixed(Number::from_node(node));
        }
        Self::Between { from: Field::of(node, "from"), to: Field::of(node, "to") }
    }
}

impl FromNode for Keeps {
    fn from_node(node: &Node) -> Self {
        if is_table(node) {
            Self::While(Table::from_node(node))
        } else {
            Self::Always(List::from_node(node))
        }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = [Spanned<T>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

macro_rules! schema {
    ($name:ident $(<$($item:ident),+>)?, |$generator:pat_param| $body:expr) => {
        impl$(<$($item: JsonSchema),+>)? JsonSchema for $name$(<$($item),+>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $body
            }
        }
    };
}

/// Strings that may have names in them. The schema tells the analysis which kind each is.
macro_rules! strings {
    ($($(#[$about:meta])* $name:ident holds $holds:literal $(as $input:literal)?,)*) => {$(
        $(#[$about])*
        pub struct $name(String);

        impl FromNode for $name {
            fn from_node(node: &Node) -> Self {
                Self(leaf(node))
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        schema!($name, |_| json_schema!({ "type": "string", "x-holds": $holds $(, "x-input": $input)? }));
    )*};
}

strings! {
    /// `TARGET OP FORMULA`.
    Effect holds "formula" as "effect",
    /// A formula that cannot be a plain number.
    Formula holds "formula" as "condition",
    /// Words for the player, in which `{= formula}` is a live value.
    Text holds "text",
    /// The id of a thing, or a group.
    Name holds "name",
    Tag holds "tag",
}

schema!(Number, |_| json_schema!({ "type": ["number", "string"], "x-holds": "formula" }));
schema!(
    Condition,
    |_| json_schema!({ "type": ["string", "boolean"], "x-holds": "formula", "x-input": "condition" })
);
schema!(Amount, |generator| json_schema!({
    "type": ["number", "string", "object"],
    "additionalProperties": Number::json_schema(generator),
    "x-holds": "formula",
    "x-keys": "name",
}));
schema!(Every, |_| json_schema!({
    "type": ["number", "string", "object"],
    "properties": {
        "from": { "description": "The shortest wait.", "type": ["number", "string"], "examples": ["1min"], "x-holds": "formula" },
        "to": { "description": "The longest wait.", "type": ["number", "string"], "examples": ["3min"], "x-holds": "formula" },
    },
    "required": ["from", "to"],
    "x-holds": "formula",
}));
schema!(Keeps, |generator| {
    let mut keeps = or_type(List::<Name>::json_schema(generator), "object");
    keeps.insert("additionalProperties".into(), Condition::json_schema(generator).into());
    keeps.insert("x-keys".into(), "name".into());
    keeps
});
schema!(List<T>, |generator| {
    let item = T::json_schema(generator);
    let mut list = or_type(item.clone(), "array");
    list.insert("items".into(), item.into());
    list
});
schema!(OrFalse<T>, |generator| or_type(T::json_schema(generator), "boolean"));
schema!(OrTable<P, T>, |generator| {
    let mut either = or_type(P::json_schema(generator), "object");
    for (key, value) in T::json_schema(generator).as_object().into_iter().flatten() {
        either.ensure_object().entry(key).or_insert_with(|| value.clone());
    }
    either
});

fn or_type(mut schema: Schema, other: &str) -> Schema {
    let mut types = match schema.get("type") {
        Some(Value::Array(types)) => types.clone(),
        only => only.cloned().into_iter().collect(),
    };
    types.push(json!(other));
    schema.insert("type".into(), types.into());
    schema
}
