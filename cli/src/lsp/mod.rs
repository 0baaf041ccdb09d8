//! The language server: `clicker-ide` over standard input and output.

mod answers;
mod wire;
mod workspace;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clicker_ide::Units;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::disk::Root;
use workspace::Workspace;

const ENCODINGS: [(&str, Units); 3] =
    [("utf-16", Units::Utf16), ("utf-8", Units::Utf8), ("utf-32", Units::Utf32)];

pub(crate) fn serve(root: Root) -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let (id, client) = connection.initialize_start()?;
    // The client lists them in the order in which it prefers them.
    let offered = client["capabilities"]["general"]["positionEncodings"].as_array();
    let known = |name: &Value| ENCODINGS.into_iter().find(|(own, _)| name == own);
    let (encoding, units) = offered.into_iter().flatten().find_map(known).unwrap_or(ENCODINGS[0]);
    connection.initialize_finish(id, introduction(encoding))?;
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        connection.sender.send(watch_files().into())?;
    }
    listen(&connection, Workspace::new(root, wire::path(&client["rootUri"]), units))?;
    drop(connection);
    Ok(threads.join()?)
}

fn introduction(encoding: &str) -> Value {
    json!({
        "serverInfo": { "name": "clicker", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": encoding,
            "textDocumentSync": { "openClose": true, "change": wire::WHOLE_TEXT, "save": true },
            "completionProvider": { "triggerCharacters": [".", "[", "\""] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "codeActionProvider": true,
            "renameProvider": { "prepareProvider": true },
        },
    })
}

/// A picture or a base may be changed, added or removed by another program.
fn watch_files() -> Request {
    let others = ["toml", "css", "html", "js", "webmanifest", "woff2"];
    let pattern = format!(
        "**/*.{{{}}}",
        [&others[..], &clicker_compiler::picture::EXTENSIONS].concat().join(",")
    );
    let registration = json!({
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": pattern }] },
    });
    Request::new(
        0.into(),
        "client/registerCapability".into(),
        json!({ "registrations": [registration] }),
    )
}

/// After `shutdown`, the protocol has each request refused until `exit` comes.
fn wait_for_exit(connection: &Connection) -> Result<()> {
    for message in &connection.receiver {
        match message {
            Message::Request(request) => {
                let reason = "the server has been shut down".into();
                let refusal =
                    Response::new_err(request.id, ErrorCode::InvalidRequest as i32, reason);
                connection.sender.send(refusal.into())?;
            }
            Message::Notification(notification) if notification.method == "exit" => break,
            _ => {}
        }
    }
    Ok(())
}

fn listen(connection: &Connection, mut workspace: Workspace) -> Result<()> {
    let (mut published, mut is_stale) = (BTreeMap::new(), false);
    for message in &connection.receiver {
        match message {
            Message::Request(request) if request.method == "shutdown" => {
                if is_stale {
                    publish(connection, &mut workspace, &mut published)?;
                }
                connection.sender.send(Response::new_ok(request.id, ()).into())?;
                return wait_for_exit(connection);
            }
            Message::Request(request) => {
                connection.sender.send(answers::answer(&mut workspace, request).into())?;
            }
            Message::Notification(Notification { method, params }) => {
                is_stale |= hear(&mut workspace, &method, &params)?;
            }
            Message::Response(_) => {}
        }
        // Keys that were typed while the last check ran need only one more.
        if is_stale && connection.receiver.is_empty() {
            publish(connection, &mut workspace, &mut published)?;
            is_stale = false;
        }
    }
    bail!("the editor went away without shutting the server down")
}

/// Says whether any file may have changed.
fn hear(workspace: &mut Workspace, method: &str, params: &Value) -> Result<bool> {
    let path = wire::path(&params["textDocument"]["uri"]);
    let last_change = params["contentChanges"].as_array().and_then(|changes| changes.last());
    let text = last_change.unwrap_or(&params["textDocument"])["text"].as_str();
    match (method, path) {
        ("exit", _) => bail!("the editor ended the server without shutting it down"),
        (
            "textDocument/didOpen" | "textDocument/didChange" | "textDocument/didClose",
            Some(path),
        ) => {
            workspace.set_text(path, text);
        }
        ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => workspace.forget(),
        _ => return Ok(false),
    }
    Ok(true)
}

fn publish(
    connection: &Connection,
    workspace: &mut Workspace,
    published: &mut BTreeMap<PathBuf, Vec<Value>>,
) -> Result<()> {
    published.values_mut().for_each(Vec::clear);
    for (path, problems) in workspace.problems() {
        published.insert(path, problems.iter().map(wire::diagnostic).collect());
    }
    for (path, diagnostics) in &*published {
        let params = json!({ "uri": wire::uri(path), "diagnostics": diagnostics });
        let news = Notification::new("textDocument/publishDiagnostics".into(), params);
        connection.sender.send(news.into())?;
    }
    published.retain(|_, diagnostics| !diagnostics.is_empty());
    Ok(())
}
