//! The keys of `[text]`.

use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, json};

/// Each line is a key, its English text, and where it is shown, with tabs between.
const TABLE: &str = include_str!("strings.tsv");

pub(crate) fn rows() -> impl Iterator<Item = [&'static str; 3]> {
    TABLE.lines().filter_map(|line| line.split('\t').collect::<Vec<_>>().try_into().ok())
}

/// The names in braces.
pub(crate) fn holes(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

pub(super) fn text_schema(_: &mut SchemaGenerator) -> Schema {
    let properties = rows().map(|[key, english, place]| {
        let description = format!("{place} Default: \"{english}\"");
        (key.to_owned(), json!({ "description": description, "type": "string" }))
    });
    json_schema!({ "type": "object", "properties": properties.collect::<Map<_, _>>() })
}
