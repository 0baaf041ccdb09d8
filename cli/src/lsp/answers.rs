//! Answers the editor's requests.

use std::path::Path;

use clicker_ide::{Ide, Position, Spot};
use lsp_server::{ErrorCode, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::wire;
use super::workspace::Workspace;

type Answer = Result<Value, (ErrorCode, String)>;

pub(super) fn answer(
    workspace: &mut Workspace,
    Request { id, method, params }: Request,
) -> Response {
    match dispatch(workspace, &method, &params) {
        Ok(result) => Response::new_ok(id, result),
        Err((code, reason)) => Response::new_err(id, code as i32, reason),
    }
}

fn dispatch(workspace: &mut Workspace, method: &str, params: &Value) -> Answer {
    // A text that has never been saved has no path, and so is in no theme.
    let path = wire::path(&params["textDocument"]["uri"]).unwrap_or_default();
    let spot = || Ok(Spot { path: path.clone(), position: position(&params["position"])? });
    let refusal = |reason| (ErrorCode::RequestFailed, reason);
    Ok(match method.strip_prefix("textDocument/").unwrap_or_default() {
        "completion" => {
            let spot = spot()?;
            workspace.theme(&path).and_then(|ide| ide.complete(&spot)).map(wire::completions).into()
        }
        "hover" => {
            let spot = spot()?;
            workspace.theme(&path).and_then(|ide| hover(ide, &spot)).into()
        }
        "definition" => {
            let spot = spot()?;
            let place = workspace.theme(&path).and_then(|ide| ide.definition(&spot));
            place.as_ref().map(wire::location).into()
        }
        "references" => {
            let with_definitions = params["context"]["includeDeclaration"] == true;
            let themes = workspace.relatives(&path);
            clicker_ide::references(&themes, &spot()?, with_definitions)
                .iter()
                .map(wire::location)
                .collect()
        }
        "documentSymbol" => {
            let symbols = workspace.theme(&path).into_iter().flat_map(|ide| ide.outline(&path));
            // The protocol allows no symbol without a name.
            symbols.map(wire::symbol).filter(|symbol| symbol["name"] != "").collect()
        }
        "codeAction" => {
            let [start, end] = ["start", "end"].map(|side| position(&params["range"][side]));
            let lines = start?.line..=end?.line;
            workspace.theme(&path).map(|ide| fixes(ide, &path, &lines)).into()
        }
        "prepareRename" => match workspace.theme(&path) {
            Some(ide) => wire::range(&ide.renamable(&spot()?).map_err(refusal)?.1),
            None => Value::Null,
        },
        "rename" => {
            let new = params["newName"].as_str().unwrap_or_default();
            let edits = clicker_ide::rename(&workspace.relatives(&path), &spot()?, new);
            wire::workspace_edit(&edits.map_err(refusal)?)
        }
        _ => return Err((ErrorCode::MethodNotFound, format!("Clicker does not know `{method}`"))),
    })
}

fn position(value: &Value) -> Result<Position, (ErrorCode, String)> {
    Position::deserialize(value).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

/// As plain text, since Markdown would read an author's `*` or `<`.
fn hover(ide: &Ide, spot: &Spot) -> Option<Value> {
    let hover = ide.hover(spot)?;
    let value = [vec![hover.title], hover.lines].concat().join("\n");
    Some(
        json!({ "range": wire::range(&hover.place), "contents": { "kind": "plaintext", "value": value } }),
    )
}

fn fixes(ide: &Ide, path: &Path, lines: &std::ops::RangeInclusive<usize>) -> Value {
    let here = ide.problems().iter().filter(|problem| {
        problem.place.as_ref().is_some_and(|place| {
            place.path == path
                && place.start.line <= *lines.end()
                && *lines.start() <= place.end.line
        })
    });
    let actions = here.flat_map(|problem| {
        problem.fixes.iter().map(|fix| {
            json!({
                "title": fix.title,
                "kind": "quickfix",
                "diagnostics": [wire::diagnostic(problem)],
                "edit": wire::workspace_edit(&fix.edits),
            })
        })
    });
    actions.collect()
}
