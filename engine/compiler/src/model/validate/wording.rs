//! Puts what the schema refuses into an author's words.

use serde_json::Value;

use super::check::{Departure, Kind};
use super::{Path, Repair};
use crate::diagnostics::{Context, Hint};
use crate::model::schema::merged_schema;
use crate::syntax::Content;
use crate::{Code, Diagnostic, suggest};

impl Departure<'_> {
    fn key(&self) -> &str {
        let is_index = |step: &&String| step.parse::<usize>().is_ok();
        self.path.iter().rfind(|step| !is_index(step)).map_or("", String::as_str)
    }

    fn header(&self) -> String {
        format!("[{}]", self.path.join("."))
    }
}

pub(super) fn report_gap(context: &mut Context, subject: &Departure, key: &str) {
    if subject.node.is_damaged {
        return;
    }
    let (message, hint) = match key {
        "game" => (
            "the theme has no [game] section".into(),
            "start the file with these two lines:\n[game]\nid = \"my-game\"".into(),
        ),
        "currencies" => (
            "the theme has no currency".into(),
            "add what the player earns, such as:\n[currencies.coins]".into(),
        ),
        _ => (
            format!("{} needs `{key}`", subject.header()),
            format!(
                "add a line such as: {key} = {}",
                subject.schema["properties"][key]["examples"][0]
            ),
        ),
    };
    context.report(Diagnostic::new(Code::MissingKey, subject.node.span, message).hint(hint));
}

pub(super) fn report_fault(context: &mut Context, subject: &Departure) -> (Path, Repair) {
    if let Kind::UnknownKey(key) = subject.kind {
        let (diagnostic, repair) = unknown_key(subject, key);
        context.report(diagnostic);
        return ([&subject.path[..], &[key.into()]].concat(), repair);
    }
    let written = context.sources.text(subject.node.span);
    context.report(bad_value(subject, written));
    (subject.path.clone(), Repair::Remove)
}

fn keys(schema: &'static Value) -> impl Iterator<Item = &'static str> + Clone {
    schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str))
}

fn unknown_key(table: &Departure, key: &str) -> (Diagnostic, Repair) {
    let node = table.node.find(key).unwrap_or(table.node);
    let is_table = matches!(node.content, Content::Table(_));
    let message = match table.path.is_empty() {
        true if is_table => format!("there is no section called `{key}`"),
        true => format!("`{key}` stands before the first section"),
        false => format!("{} has no key `{key}`", table.header()),
    };
    let error = Diagnostic::new(Code::UnknownKey, node.key, message);
    let homes: Vec<_> = keys(merged_schema())
        .filter_map(|section| {
            let shape = &merged_schema()["properties"][section];
            let has_key = |shape: &Value| shape["properties"].get(key).is_some();
            let own = if section != "text" && has_key(shape) {
                Some(format!("[{section}]"))
            } else {
                None
            };
            own.or_else(|| {
                if has_key(&shape["additionalProperties"]) {
                    Some(format!("[{section}.ID]"))
                } else {
                    None
                }
            })
        })
        .collect();
    let hint = match suggest::closest(key, keys(table.schema)) {
        Some(meant) if is_table || !table.path.is_empty() || homes.is_empty() => {
            let can_rename = is_table || table.node.find(meant).is_none();
            let repair = if can_rename { Repair::Rename(meant.into()) } else { Repair::Remove };
            // In a file, two tables of one name do not merge as they do here.
            let is_taken = table.node.find(meant).is_some() && !table.path.is_empty();
            return (error.hint(Hint::meant(meant).without(|_| is_taken)), repair);
        }
        _ if key == "id" && table.path.len() == 2 => {
            format!("the id is `{}`, from the header; remove this line", table.key())
        }
        _ if !table.path.is_empty() && keys(merged_schema()).any(|top| top == key) => {
            format!("move `{key}` to the top of the file, above the first section")
        }
        _ if !homes.is_empty() => format!("it belongs under {}", suggest::join(&homes, "or")),
        _ => suggest::hint(key, keys(table.schema), "keys here").text,
    };
    (error.hint(hint), Repair::Remove)
}

fn bad_value(subject: &Departure, written: &str) -> Diagnostic {
    let Departure { path, node, schema: shape, .. } = subject;
    let key = subject.key();
    let error = |message: String| Diagnostic::new(Code::BadValue, node.span, message);
    let holds_things = |shape: &Value| shape["additionalProperties"]["type"] == "object";

    if written.starts_with("[[") {
        let fix = match holds_things(shape) {
            true => format!("give each its own header, with its id: [{}.my_id]", path.join(".")),
            false => format!("write {}", subject.header()),
        };
        return error(format!("`{written}` has double brackets, which make a list")).hint(fix);
    }
    if let [section, _] = &path[..]
        && holds_things(&merged_schema()["properties"][section])
    {
        let message = format!("`{key}` stands directly under [{section}]");
        let fix = format!("give each its own header, with its id: [{section}.my_id]");
        return Diagnostic::new(Code::BadValue, node.key, message).hint(fix);
    }
    if let Some(options) = shape["enum"].as_array() {
        let options = options.iter().filter_map(Value::as_str);
        let hint = suggest::hint(node.as_str().unwrap_or_default(), options, "choices");
        return error(format!("`{key}` cannot be {written}")).hint(hint.quoted());
    }
    if path == &["format"] {
        return error(format!("this Clicker reads theme format 1, not {written}"))
            .hint("write `format = 1`, or update Clicker if the theme was made with a newer one");
    }

    let found = match &node.content {
        Content::Table(_) => "a table",
        Content::Array(_) => "a list",
        Content::Leaf(Value::String(_)) if written.starts_with(['"', '\'']) => "text",
        Content::Leaf(_) => written,
    };
    let error = error(format!("`{key}` must be {}, not {found}", expected(shape)));
    let is_quoted_flag = node.as_str().is_some_and(|text| text == "true" || text == "false");
    match (&node.content, shape["examples"].get(0)) {
        _ if is_quoted_flag => error
            .hint(Hint::from("take the quotes away").or_write(node.as_str().unwrap_or_default())),
        (Content::Leaf(_), _) if shape["type"] == "string" => error.hint(
            Hint::from(format!("put it in quotes: \"{written}\"")).or_write(written).quoted(),
        ),
        (_, Some(example)) => error.hint(format!("for example: {key} = {example}")),
        _ if shape["type"] == "object" => error.hint(format!("start it with {}", subject.header())),
        _ => error.hint(format!("write {}", expected(shape))),
    }
}

/// What a schema accepts, in an author's words.
fn expected(schema: &Value) -> String {
    let types =
        schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    let is_rule = schema["x-holds"] == "formula";
    let range = match (schema.get("minimum"), schema.get("maximum")) {
        (Some(least), Some(most)) => format!(" from {least} to {most}"),
        (Some(least), None) => format!(" of at least {least}"),
        _ => String::new(),
    };
    let words = types.iter().map(|name| match name.as_str().unwrap_or_default() {
        "number" => format!("a number{range}"),
        "integer" => format!("a whole number{range}"),
        "string" if is_rule => "a formula in quotes".into(),
        "string" => "text in quotes".into(),
        "boolean" => "true or false".into(),
        "array" if types.len() > 1 => "a list of them".into(),
        "array" => "a list".into(),
        _ if is_rule && schema.get("properties").is_none() => "a table by id".into(),
        _ => "a table".into(),
    });
    suggest::join(&words.collect::<Vec<_>>(), "or")
}
