use serde_json::{Value, json};
use snapbox::Data;

use crate::{clicker, repository};

/// `SNAPSHOTS=overwrite cargo test` brings it up to date.
#[test]
fn the_committed_schema_is_up_to_date() {
    let committed = Data::read_from(
        &repository("schema/theme.schema.json"),
        Some(snapbox::data::DataFormat::Text),
    );
    clicker().arg("schema").assert().success().stdout_eq(committed.raw());
}

#[test]
fn every_key_has_a_description() {
    fn count_keys(schema: &Value) -> usize {
        let keys = schema["properties"].as_object().into_iter().flatten().map(|(key, schema)| {
            assert!(schema["description"].is_string(), "`{key}` has no description");
            1 + count_keys(schema)
        });
        let inner = ["additionalProperties", "items"].into_iter().filter_map(|key| schema.get(key));
        keys.sum::<usize>() + inner.map(count_keys).sum::<usize>()
    }
    assert!(count_keys(clicker_compiler::merged_schema()) > 100);
}

#[test]
fn only_a_file_that_extends_no_other_must_be_whole() {
    let fits = |file| jsonschema::draft7::is_valid(clicker_compiler::schema(), &file);
    let (game, currencies) = (json!({ "id": "a" }), json!({ "c": {} }));
    let unfinished = json!({ "m": { "name": "M" } });
    assert!(fits(json!({ "game": game, "currencies": currencies })));
    assert!(!fits(json!({ "game": {}, "currencies": currencies })));
    assert!(!fits(json!({ "game": game, "currencies": currencies, "milestones": unfinished })));
    assert!(fits(json!({ "extends": "a.toml", "game": {}, "milestones": unfinished })));
}
