//! What users have stored opens whole. The files in tests/stored are never edited.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Desk, files_in, repository};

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

fn assert_opens_whole(theme: &Path, save: &Path) {
    let desk = Desk::with(&[]);
    let play = desk.clicker("play --save again.json").arg(theme).arg("--load").arg(save);
    play.stdin("").assert().success();
    let stored = serde_json::from_slice(&fs::read(save).unwrap()).unwrap();
    let mut losses = losses("", &stored, &serde_json::from_str(&desk.read("again.json")).unwrap());
    // These follow the compiled rules, which any release may change. The amounts do not.
    losses.retain(|loss| !loss.starts_with(".rules ") && !loss.contains(".anchor."));
    assert_eq!(losses, [""; 0], "{}", save.display());
}

#[test]
fn format_1_opens_whole() {
    let folder = repository("tests/stored/format-1");
    let goes_on = crate::clicker().current_dir(&folder).args([
        "play",
        "theme.toml",
        "goes-on.play",
        "--load",
        "save.json",
    ]);
    goes_on.assert().success();
    assert_opens_whole(&folder.join("theme.toml"), &folder.join("save.json"));
}

#[test]
fn long_games_open_whole_with_their_saves() {
    for theme in files_in("tests/stored/long-games", "toml") {
        assert_opens_whole(&theme, &theme.with_extension("json"));
        Desk::with(&[]).clicker("build").arg(&theme).assert().success();
    }
}

#[test]
fn fights_recipes_and_layers_open_whole_with_their_saves() {
    for theme in files_in("tests/stored/mechanics", "toml") {
        assert_opens_whole(&theme, &theme.with_extension("json"));
    }
}

#[test]
fn a_late_save_of_each_shipped_theme_opens_whole() {
    for save in files_in("tests/stored/shipped-saves", "json") {
        // Coffee Empire has taken in its Spanish twin.
        let name = save.file_name().unwrap().to_string_lossy().replace("coffee-es", "coffee");
        let theme = repository("themes").join(name).with_extension("toml");
        assert_opens_whole(&theme, &save);
    }
}
