//! The language server: `clicker-ide` over standard input and output.

mod answers;
mod handshake;
mod wire;
mod workspace;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use gen_lsp_types::{self as lsp, LspNotificationMethod, LspRequestMethod};
use lsp_server::{Connection, ErrorCode, Message, Notification, Response};
use serde_json::from_value;

use crate::disk::Root;
use workspace::Workspace;

struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace,
    /// The files of which the editor has been told that they have problems.
    with_problems: BTreeSet<PathBuf>,
    /// Whether a file may have changed since then.
    is_stale: bool,
}

pub(crate) fn serve(root: Root) -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let workspace = handshake::shake_hands(&connection, root)?;
    Server { connection: &connection, workspace, with_problems: BTreeSet::new(), is_stale: false }
        .listen()?;
    drop(connection);
    Ok(threads.join()?)
}

impl Server<'_> {
    fn listen(&mut self) -> Result<()> {
        let connection = self.connection;
        for message in &connection.receiver {
            match message {
                Message::Request(request)
                    if request.method == LspRequestMethod::Shutdown.as_str() =>
                {
                    self.publish()?;
                    connection.sender.send(Response::new_ok(request.id, ()).into())?;
                    return wait_for_exit(connection);
                }
                Message::Request(request) => {
                    connection.sender.send(answers::answer(&mut self.workspace, request).into())?
                }
                Message::Notification(notification)
                    if notification.method == LspNotificationMethod::Exit.as_str() =>
                {
                    bail!("the editor ended the server without shutting it down")
                }
                // The protocol has no way to refuse a notification that is malformed.
                Message::Notification(notification) => _ = self.hear(notification),
                Message::Response(_) => {}
            }
            // Keys that were typed while the last check ran need only one more.
            if connection.receiver.is_empty() {
                self.publish()?;
            }
        }
        bail!("the editor went away without shutting the server down")
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match LspNotificationMethod::from(&*method) {
            LspNotificationMethod::TextDocumentDidOpen => {
                let document = from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
                self.set_text(&document.uri, Some(&document.text));
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let params: lsp::DidChangeTextDocumentParams = from_value(params)?;
                if let Some(
                    lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(
                        whole,
                    ),
                ) = params.content_changes.last()
                {
                    self.set_text(
                        &params.text_document.text_document_identifier.uri,
                        Some(&whole.text),
                    );
                }
            }
            LspNotificationMethod::TextDocumentDidClose => {
                self.set_text(
                    &from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri,
                    None,
                );
            }
            LspNotificationMethod::TextDocumentDidSave
            | LspNotificationMethod::WorkspaceDidChangeWatchedFiles => {
                self.workspace.forget();
                self.is_stale = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn set_text(&mut self, uri: &lsp::Uri, text: Option<&str>) {
        if let Some(path) = wire::path(uri) {
            self.workspace.set_text(path, text);
            self.is_stale = true;
        }
    }

    fn publish(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let mut by_file = self.workspace.problems();
        for path in std::mem::take(&mut self.with_problems) {
            by_file.entry(path).or_default();
        }
        for (path, problems) in by_file {
            let diagnostics = problems.iter().map(wire::diagnostic).collect();
            let params =
                lsp::PublishDiagnosticsParams { uri: wire::uri(&path), version: None, diagnostics };
            let method = LspNotificationMethod::TextDocumentPublishDiagnostics.to_string();
            self.connection.sender.send(Notification::new(method, params).into())?;
            if !problems.is_empty() {
                self.with_problems.insert(path);
            }
        }
        Ok(())
    }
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
            Message::Notification(notification)
                if notification.method == LspNotificationMethod::Exit.as_str() =>
            {
                break;
            }
            _ => {}
        }
    }
    Ok(())
}
