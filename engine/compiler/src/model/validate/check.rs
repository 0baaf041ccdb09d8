//! Finds where a document departs from the schema.
//!
//! The model uses few of JSON Schema's keywords. A general validator would be a sixth of the
//! editor's download, so the tests alone use one, to hold this to the standard.

use serde_json::Value;

use super::Path;
use crate::syntax::{Content, Node};

pub(super) struct Departure<'a> {
    pub(super) path: Path,
    pub(super) node: &'a Node,
    pub(super) schema: &'static Value,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    BadValue,
    UnknownKey(&'a str),
    MissingKey(&'static str),
}

/// In the order of the document.
pub(super) fn departures<'a>(root: &'a Node, schema: &'static Value) -> Vec<Departure<'a>> {
    let mut found = Vec::new();
    check(root, schema, &mut Path::new(), &mut found);
    found
}

fn check<'a>(
    node: &'a Node,
    schema: &'static Value,
    path: &mut Path,
    found: &mut Vec<Departure<'a>>,
) {
    if !fits(node, schema) {
        return found.push(Departure { path: path.clone(), node, schema, kind: Kind::BadValue });
    }
    if let Content::Array(items) = &node.content {
        for (index, item) in items.iter().enumerate() {
            path.push(index.to_string());
            check(item, &schema["items"], path, found);
            path.pop();
        }
    }
    let Content::Table(entries) = &node.content else { return };
    let mut own = Vec::new();
    for (key, child) in entries {
        match schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]) {
            Value::Bool(false) => own.push(Kind::UnknownKey(key)),
            shape => {
                path.push(key.clone());
                check(child, shape, path, found);
                path.pop();
            }
        }
    }
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    own.extend(required.filter(|key| !entries.contains_key(*key)).map(Kind::MissingKey));
    // No other table has a least size.
    if entries.is_empty() && schema.get("minProperties").is_some() {
        own.push(Kind::MissingKey("currencies"));
    }
    found.extend(own.into_iter().map(|kind| Departure { path: path.clone(), node, schema, kind }));
}

/// Whether the value itself is right, whatever it holds.
fn fits(node: &Node, schema: &Value) -> bool {
    let takes = |name: &str| match &schema["type"] {
        Value::Array(types) => types.iter().any(|own| own == name),
        only => only.is_null() || only == name,
    };
    let value = match &node.content {
        Content::Table(_) => return takes("object"),
        Content::Array(_) => return takes("array"),
        Content::Leaf(value) => value,
    };
    if let Some(number) = value.as_f64() {
        return (takes("number") || (takes("integer") && number.fract() == 0.0))
            && schema["minimum"].as_f64().is_none_or(|least| number >= least)
            && schema["maximum"].as_f64().is_none_or(|most| number <= most);
    }
    let is_of_type =
        (value.is_string() && takes("string")) || (value.is_boolean() && takes("boolean"));
    is_of_type && schema["enum"].as_array().is_none_or(|options| options.contains(value))
}
