//! Our data, as the protocol spells it.

use std::path::{Path, PathBuf};

use clicker_ide::{Completions, Edit, Place, Problem, Sort, Symbol};
use serde_json::{Map, Value, json};
use url::Url;

pub(super) const WHOLE_TEXT: u8 = 1;

/// An address such as `git:/game.toml` has a file's path, but is another version of it.
pub(super) fn path(uri: &Value) -> Option<PathBuf> {
    Url::parse(uri.as_str()?).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn uri(path: &Path) -> String {
    Url::from_file_path(path).map(String::from).unwrap_or_default()
}

pub(super) fn range(place: &Place) -> Value {
    json!({ "start": place.start, "end": place.end })
}

pub(super) fn location(place: &Place) -> Value {
    json!({ "uri": uri(&place.path), "range": range(place) })
}

pub(super) fn diagnostic(problem: &Problem) -> Value {
    let start = json!({ "line": 0, "character": 0 });
    let message = [std::slice::from_ref(&problem.message), &problem.hints].concat().join("\n");
    let related = problem
        .related
        .iter()
        .map(|other| json!({ "location": location(&other.place), "message": other.message }));
    json!({
        "range": problem.place.as_ref().map_or(json!({ "start": start, "end": start }), range),
        "severity": if problem.is_error { 1 } else { 2 },
        "code": problem.code,
        "source": "clicker",
        "message": message,
        "relatedInformation": related.collect::<Value>(),
    })
}

pub(super) fn workspace_edit(edits: &[Edit]) -> Value {
    let by_file = edits.chunk_by(|a, b| a.place.path == b.place.path).map(|edits| {
        let changes =
            edits.iter().map(|it| json!({ "range": range(&it.place), "newText": it.text }));
        (uri(&edits[0].place.path), changes.collect())
    });
    json!({ "changes": by_file.collect::<Map<_, _>>() })
}

pub(super) fn completions(Completions { place, items }: Completions) -> Value {
    let items = items.into_iter().map(|item| {
        let kind = match item.sort {
            Sort::Function => 3,
            Sort::Key => 5,
            Sort::Id => 6,
            Sort::Section => 9,
            Sort::Property => 10,
            Sort::Word => 14,
        };
        json!({
            "label": item.label,
            "kind": kind,
            "filterText": format!("{} {}", item.label, item.name).trim_end(),
            "detail": item.detail,
            "documentation": item.help,
            "textEdit": { "range": range(&place), "newText": item.text },
        })
    });
    items.collect()
}

pub(super) fn symbol(Symbol { section, id, place, .. }: Symbol) -> Value {
    const NAMESPACE: u8 = 3;
    const OBJECT: u8 = 19;
    let location = location(&place);
    match id {
        Some(id) => {
            json!({ "name": id, "kind": OBJECT, "containerName": section, "location": location })
        }
        None => json!({ "name": section, "kind": NAMESPACE, "location": location }),
    }
}
