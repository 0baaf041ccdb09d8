//! Themes and saves of each released format open whole. The fixtures are never edited.

use serde_json::Value;

use crate::{Desk, repository};

/// The same for `12` and `12.0`.
fn text_of(value: &Value) -> String {
    match value.as_array() {
        Some(items) => items.iter().map(text_of).collect::<Vec<_>>().join(","),
        None => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

/// The parts of `stored` that `reopened` lacks or has changed. It may have more.
fn losses(path: &str, stored: &Value, reopened: &Value) -> Vec<String> {
    match stored.as_object() {
        Some(fields) => (fields.iter())
            .flat_map(|(key, value)| losses(&format!("{path}.{key}"), value, &reopened[key]))
            .collect(),
        None if text_of(stored) == text_of(reopened) => Vec::new(),
        None => vec![format!("{path} was {stored} and is {reopened}")],
    }
}

#[test]
fn format_1_opens_whole() {
    let desk = Desk::with(&[]);
    for name in ["theme.toml", "save.json", "goes-on.play"] {
        desk.write(name, std::fs::read(repository("tests/fixtures/format-1").join(name)).unwrap());
    }
    desk.clicker("build theme.toml").assert().success();
    desk.clicker("play theme.toml goes-on.play --load save.json").assert().success();

    desk.clicker("play theme.toml --load save.json --save again.json").stdin("").assert().success();
    let [stored, reopened] =
        ["save.json", "again.json"].map(|name| serde_json::from_str(&desk.read(name)).unwrap());
    let mut losses = losses("", &stored, &reopened);
    // These follow the compiled rules, which any release may change. The amounts do not.
    losses.retain(|loss| !loss.starts_with(".rules ") && !loss.contains(".anchor."));
    assert_eq!(losses, [""; 0]);
}
