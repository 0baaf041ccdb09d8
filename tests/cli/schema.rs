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

#[test]
fn the_compiler_refuses_just_what_a_standard_validator_does() {
    let standard = jsonschema::draft7::new(clicker_compiler::merged_schema()).unwrap();
    let values = [
        "1",
        "7",
        "-0.5",
        "'wide'",
        "true",
        "[1]",
        "['g']",
        "{}",
        "{ c = 1 }",
        "[{ weight = true }]",
    ];
    let keys = "format look.layout look.scene currencies.c.decimals currencies.c.icon generators.g.cost \
                currencies.c.tags actions.a.one_of events.e.every sounds.click.vary balance.seeds values.v";
    let desk = crate::Desk::with(&[]);
    for key in keys.split_whitespace() {
        for value in values {
            let text = format!("game.id = 't'\ncurrencies.c.name = 'C'\n{key} = {value}");
            let document: Value = toml_edit::de::from_str(&text).unwrap();
            desk.write("a.toml", &text);
            let said = String::from_utf8(desk.clicker("check").output().unwrap().stderr).unwrap();
            let signs = [
                "` must be ",
                "` cannot be ",
                "] has no key",
                "] needs `",
                "reads theme format",
                "stands directly",
            ];
            let is_refused = signs.iter().any(|sign| said.contains(sign));
            assert_eq!(is_refused, !standard.is_valid(&document), "{key} = {value}\n{said}");
        }
    }
}
