//! What was written against a release, or stored with it, goes on working. The fixtures are never edited.

#[path = "../fixtures/release-0.1/program.rs"]
mod program;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Desk, files_in, repository};

/// A desk with the fixtures of release 0.1, and the theme and save of format 1.
fn released() -> Desk {
    let desk = Desk::with(&[]);
    for folder in ["tests/fixtures/format-1", "tests/fixtures/release-0.1"] {
        let entries = fs::read_dir(repository(folder)).unwrap().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.path().is_file()) {
            desk.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }
    desk
}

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
    let desk = released();
    desk.clicker("play theme.toml goes-on.play --load save.json").assert().success();
    assert_opens_whole(&desk.path("theme.toml"), &desk.path("save.json"));
}

#[test]
fn the_themes_and_saves_of_release_0_2_open_whole() {
    for theme in files_in("tests/fixtures/release-0.2", "toml") {
        assert_opens_whole(&theme, &theme.with_extension("json"));
    }
}

#[test]
fn a_theme_builds_with_the_templates_of_release_0_2() {
    let desk = Desk::with(&[("a.toml", "extends = 'base.toml'\nlook.templates = 'own'")]);
    for template in fs::read_dir(repository("tests/fixtures/release-0.2/templates")).unwrap() {
        let path = template.unwrap().path();
        desk.write(
            &format!("own/{}", path.file_name().unwrap().display()),
            fs::read(&path).unwrap(),
        );
    }
    for theme in files_in("tests/fixtures/release-0.2", "toml") {
        desk.write("base.toml", fs::read(theme).unwrap());
        desk.clicker("build a.toml --pwa").assert().success();
    }
}

#[test]
fn a_late_save_of_each_shipped_theme_opens_whole() {
    for save in files_in("tests/fixtures/release-0.1/saves", "json") {
        let theme = repository("themes").join(save.file_name().unwrap()).with_extension("toml");
        assert_opens_whole(&theme, &save);
    }
}

#[test]
fn its_commands_and_flags_work() {
    let desk = released();
    for line in desk.read("flags.txt").lines() {
        let mut words = line.split(' ');
        let help = desk.clicker(words.next().unwrap()).arg("--help").assert().success();
        let help = String::from_utf8_lossy(&help.get_output().stdout);
        words.for_each(|flag| assert!(help.split_whitespace().any(|word| word == flag), "{flag}"));
    }
    for line in desk.read("commands.txt").lines() {
        desk.clicker(line).stdin("").assert().success();
    }
}

/// Adds the path and type of each value that is not null.
fn list_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(table) => {
            return table
                .iter()
                .for_each(|(key, x)| list_fields(&format!("{path}.{key}"), x, fields));
        }
        Value::Array(list) => {
            return list.iter().for_each(|item| list_fields(&format!("{path}[]"), item, fields));
        }
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    fields.insert(format!("{path} {kind}"));
}

#[test]
fn its_json_keeps_every_field() {
    let desk = released();
    for (command, list) in [
        ("check broken.toml --json", "check-fields.txt"),
        ("balance paced.toml --json --without-each --seeds 2", "balance-fields.txt"),
    ] {
        let json = serde_json::from_slice(&desk.clicker(command).output().unwrap().stdout).unwrap();
        let mut fields = BTreeSet::new();
        list_fields("", &json, &mut fields);
        let list = desk.read(list);
        assert_eq!(list.lines().filter(|f| !fields.contains(*f)).collect::<Vec<_>>(), [""; 0]);
    }
}
