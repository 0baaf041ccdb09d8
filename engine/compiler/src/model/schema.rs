//! The JSON schema, generated from the model.

use std::sync::LazyLock;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The JSON schema of a theme file, for editors.
pub fn schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let mut schema = merged_schema().clone();
        // A file that extends another may leave anything to that one.
        schema["else"] = take_demands(&mut schema).unwrap_or_default();
        schema["if"] = json!({ "required": ["extends"], "additionalProperties": true });
        allow_infinity(&mut schema);
        remove_notes(&mut schema);
        schema
    });
    &SCHEMA
}

/// What a theme is validated against, once its files are merged.
pub fn merged_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        // Editors' TOML plug-ins understand draft 7.
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        let settings = settings.with_transform(RecursiveTransform(fit_to_toml));
        settings.into_generator().into_root_schema_for::<super::theme::Theme>().into()
    });
    &SCHEMA
}

/// What the names in a string or a key are, as the model's types note it in the schema.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holds {
    Formula,
    Text,
    Name,
    Tag,
    /// `generators.stand.cost.wood`.
    Path,
}

/// The part of the schema that describes one place in a theme.
#[derive(Clone, Copy)]
pub struct Shape(&'static Value);

impl Shape {
    /// That of a whole file.
    pub fn root() -> Self {
        Self(merged_schema())
    }

    /// That of a key here, or in an item of this list.
    pub fn key(self, key: &str) -> Self {
        Self(self.0["properties"].get(key).unwrap_or(&self.0["additionalProperties"]))
    }

    /// Those that it can have, if it is a table of fixed keys.
    pub fn keys(self) -> impl Iterator<Item = (&'static str, Self)> {
        let keys = self.0["properties"].as_object().into_iter().flatten();
        keys.map(|(key, shape)| (&**key, Self(shape)))
    }

    /// What its key means.
    pub fn help(self) -> Option<&'static str> {
        self.0["description"].as_str()
    }

    /// A value that it can have, as TOML.
    pub fn example(self) -> Option<String> {
        Some(toml::Value::deserialize(self.0["examples"].get(0)?).ok()?.to_string())
    }

    /// The words that it can be, if it is one of a few.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        self.0["enum"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    /// Whether it can be of a JSON type, such as `object`.
    pub fn takes(self, kind: &str) -> bool {
        let own = &self.0["type"];
        own == kind || own.as_array().is_some_and(|kinds| kinds.iter().any(|own| own == kind))
    }

    /// What the names in its value, or in each item of that, are.
    pub fn values_hold(self) -> Option<Holds> {
        Holds::deserialize(self.0.get("x-holds").or(self.0["items"].get("x-holds"))?).ok()
    }

    /// What the names in its keys are.
    pub fn keys_hold(self) -> Option<Holds> {
        Holds::deserialize(self.0.get("x-keys")?).ok()
    }
}

fn remove_notes(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.retain(|key, _| !key.starts_with("x-"));
    schema.values_mut().for_each(remove_notes);
}

/// Moves what a schema requires, at any depth, into a schema of its own.
fn take_demands(schema: &mut Value) -> Option<Value> {
    let schema = schema.as_object_mut()?;
    let own = ["required", "minProperties"].into_iter();
    let mut demands: Map<_, _> = own.filter_map(|key| schema.shift_remove_entry(key)).collect();
    let keys = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    let of_keys: Map<_, _> =
        keys.filter_map(|(key, shape)| Some((key.clone(), take_demands(shape)?))).collect();
    if !of_keys.is_empty() {
        demands.insert("properties".into(), of_keys.into());
    }
    let holds_things =
        schema.get("additionalProperties").is_some_and(|of| of["properties"]["for"].is_object());
    let mut of_others = schema.get_mut("additionalProperties").and_then(take_demands);
    // An id with a `_` may be laid over a copy of a series, and then needs no key at all.
    if let Some(of_things) = of_others.take_if(|_| holds_things) {
        demands.insert("patternProperties".into(), json!({ "^[^_]*$": of_things }));
    }
    if demands.is_empty() && of_others.is_none() {
        return None;
    }
    // Tombi reads silence about other keys as a ban on them.
    demands.insert("additionalProperties".into(), of_others.unwrap_or(true.into()));
    Some(demands.into())
}

/// JSON has no `inf`, so Taplo checks it as null.
fn allow_infinity(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    if let Some(Value::Array(types)) = schema.get_mut("type")
        && ["number", "string"].iter().all(|name| types.iter().any(|other| other == name))
    {
        types.push("null".into());
    }
    schema.values_mut().for_each(allow_infinity);
}

fn fit_to_toml(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    // Descriptions state the defaults, and `format` would name Rust's number types.
    schema.retain(|key, _| key != "default" && key != "format");
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
    // TOML has no null.
    if let Some(Value::Array(options)) = schema.get_mut("enum") {
        options.retain(|option| !option.is_null());
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = &types[..] {
            schema["type"] = only.clone();
        }
    }
}
