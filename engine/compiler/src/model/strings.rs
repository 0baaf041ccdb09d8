//! The keys of `[text]`.

use clicker_contract::TextKey;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, json};

pub(super) fn text_schema(_: &mut SchemaGenerator) -> Schema {
    let properties = TextKey::of_games().map(|key| {
        let description = format!("{} Default: \"{}\"", key.shown(), key.english());
        (key.name().to_owned(), json!({ "description": description, "type": "string" }))
    });
    json_schema!({ "type": "object", "properties": properties.collect::<Map<_, _>>() })
}
