//! Writes the theme reference from the schema. `SNAPSHOTS=overwrite cargo test` brings it up to date.

use std::fmt::Write;

use serde_json::Value;
use snapbox::{Data, assert_data_eq};

use crate::repository;

const INTRODUCTION: &str = "\
<!-- Generated from the schema by `SNAPSHOTS=overwrite cargo test`. Edit the model instead. -->

# Theme reference

Every key of a theme file. [Themes](themes.md) explains how they work together. A key that takes a list
also takes one item, and a key marked * is required.
";

type Key<'a> = (&'a str, &'a Value);

fn keys(table: &Value) -> Vec<Key<'_>> {
    let keys = table["properties"].as_object().into_iter().flatten();
    keys.map(|(key, shape)| (&**key, shape)).collect()
}

fn is_a_thing(keys: &[Key]) -> bool {
    keys.iter().any(|(key, _)| *key == "unlock")
}

fn describe(shape: &Value) -> String {
    shape["description"].as_str().unwrap().replace('\n', " ").replace('|', "\\|")
}

fn takes(shape: &Value) -> String {
    let types =
        shape["type"].as_array().map_or(std::slice::from_ref(&shape["type"]), Vec::as_slice);
    let is_rule = shape["x-holds"] == "formula";
    let words = types.iter().map(|name| match name.as_str().unwrap() {
        "string" if is_rule => "formula",
        "string" => "text",
        "integer" => "whole number",
        "boolean" => "true/false",
        "array" => "list",
        "object" => "table",
        other => other,
    });
    words.collect::<Vec<_>>().join(", ")
}

#[derive(Default)]
struct Page {
    text: String,
    /// The inner tables that have been listed, each with the header that it is under.
    inner: Vec<(Value, String)>,
}

impl Page {
    fn table(&mut self, table: &Value, keys: &[Key]) {
        self.text += "\n| Key | Takes | Meaning | Example |\n|---|---|---|---|\n";
        for (key, shape) in keys {
            let is_required =
                table["required"].as_array().is_some_and(|all| all.contains(&(*key).into()));
            let mark = if is_required { "*" } else { "" };
            let example =
                shape["examples"].get(0).map_or(String::new(), |value| format!("`{value}`"));
            writeln!(
                self.text,
                "| `{key}`{mark} | {} | {} | {example} |",
                takes(shape),
                describe(shape)
            )
            .unwrap();
        }
    }

    /// A section's keys, and then those of the tables inside it.
    fn section(&mut self, header: &str, table: &Value, own: &[Key]) {
        if !own.is_empty() {
            self.table(table, own);
        }
        for (key, shape) in own.iter().filter(|(_, shape)| !keys(shape).is_empty()) {
            let path = format!("{header}.{key}");
            if let Some((_, first)) =
                self.inner.iter().find(|(other, _)| *other == shape["properties"])
            {
                writeln!(self.text, "\n`{key}` has the keys of `{first}`.").unwrap();
                continue;
            }
            writeln!(self.text, "\n### `{path}`").unwrap();
            self.table(shape, &keys(shape));
            self.inner.push((shape["properties"].clone(), path));
        }
    }
}

fn reference(schema: &Value) -> String {
    let mut page = Page { text: INTRODUCTION.into(), ..Page::default() };
    let (sections, top): (Vec<_>, Vec<_>) =
        keys(schema).into_iter().partition(|(_, shape)| shape["type"] == "object");
    page.text += "\n## Top of the file\n";
    page.table(schema, &top);

    let things = sections.iter().map(|(_, shape)| keys(&shape["additionalProperties"]));
    let common = things.filter(|keys| is_a_thing(keys)).reduce(|mut common, keys| {
        common.retain(|key| keys.contains(key));
        common
    });
    let common = common.unwrap();
    page.text += "\n## Every thing\n\nEach section of things takes these keys too, and so does a choice, but for `tab` and those of a series.\n";
    page.table(&Value::Null, &common);

    for (name, shape) in sections {
        let thing = &shape["additionalProperties"];
        let has_ids = !keys(thing).is_empty();
        let (header, table) =
            if has_ids { (format!("{name}.ID"), thing) } else { (name.into(), shape) };
        writeln!(page.text, "\n## `[{header}]`\n\n{}", describe(shape)).unwrap();
        let mut own = keys(table);
        own.retain(|key| !common.contains(key) || !is_a_thing(&keys(table)));
        if name == "text" {
            page.text += "\n| Key | Where it is shown |\n|---|---|\n";
            for (key, shape) in own {
                writeln!(page.text, "| `{key}` | {} |", describe(shape)).unwrap();
            }
        } else {
            page.section(&header, table, &own);
        }
        let choice = &table["properties"]["choices"]["additionalProperties"];
        if choice.is_object() {
            writeln!(page.text, "\n### `{header}.choices.ID`").unwrap();
            page.table(
                choice,
                &keys(choice).into_iter().filter(|key| !common.contains(key)).collect::<Vec<_>>(),
            );
        }
    }
    page.text
}

#[test]
fn the_reference_is_up_to_date() {
    let format = Some(snapbox::data::DataFormat::Text);
    let committed = Data::read_from(&repository("docs/reference.md"), format);
    assert_data_eq!(reference(clicker_compiler::merged_schema()), committed.raw());
}
