//! What the editor and the server agree on at the start.

use anyhow::Result;
use clicker_ide::Units;
use gen_lsp_types as lsp;
use lsp_server::{Connection, Request};
use serde_json::{from_value, to_value};

use super::wire;
use super::workspace::Workspace;
use crate::disk::Root;

pub(super) fn shake_hands(connection: &Connection, root: Root) -> Result<Workspace> {
    let (id, params) = connection.initialize_start()?;
    let client: lsp::InitializeParams = from_value(params)?;
    // The client lists them in the order in which it prefers them.
    let offered = client.capabilities.general.and_then(|general| general.position_encodings);
    let encoding = offered.into_iter().flatten().find(|it| units_of(it).is_some());
    let encoding = encoding.unwrap_or(lsp::PositionEncodingKind::UTF16);
    let units = units_of(&encoding).unwrap_or(Units::Utf16);
    connection.initialize_finish(id, to_value(introduction(encoding))?)?;

    let watching =
        client.capabilities.workspace.and_then(|workspace| workspace.did_change_watched_files);
    if watching.and_then(|watching| watching.dynamic_registration) == Some(true) {
        connection.sender.send(watch_files()?.into())?;
    }
    #[expect(deprecated, reason = "editors still send it, and one folder is all that is needed")]
    let folder = client.root_uri.as_ref().and_then(wire::path);
    Ok(Workspace::new(root, folder, units))
}

fn units_of(encoding: &lsp::PositionEncodingKind) -> Option<Units> {
    match encoding {
        lsp::PositionEncodingKind::UTF8 => Some(Units::Utf8),
        lsp::PositionEncodingKind::UTF16 => Some(Units::Utf16),
        lsp::PositionEncodingKind::UTF32 => Some(Units::Utf32),
        lsp::PositionEncodingKind::Custom(_) => None,
    }
}

fn introduction(encoding: lsp::PositionEncodingKind) -> lsp::InitializeResult {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::Full),
        save: Some(true.into()),
        ..Default::default()
    };
    let trigger_characters = Some([".", "[", "\""].map(String::from).into());
    let capabilities = lsp::ServerCapabilities {
        position_encoding: Some(encoding),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters,
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        code_action_provider: Some(true.into()),
        rename_provider: Some(
            lsp::RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        ),
        ..Default::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").into());
    lsp::InitializeResult {
        capabilities,
        server_info: Some(lsp::ServerInfo { name: "clicker".into(), version }),
    }
}

/// A picture or a base may be changed, added or removed by another program.
fn watch_files() -> Result<Request> {
    let others = ["toml", "css", "html", "js", "webmanifest", "woff2"];
    let endings = [&others[..], &clicker_page::picture::EXTENSIONS].concat().join(",");
    let watcher =
        lsp::FileSystemWatcher::new(lsp::GlobPattern::Pattern(format!("**/*.{{{endings}}}")), None);
    let registration = lsp::Registration {
        id: "files".into(),
        method: lsp::LspNotificationMethod::WorkspaceDidChangeWatchedFiles.to_string(),
        register_options: Some(to_value(lsp::DidChangeWatchedFilesRegistrationOptions::new(
            vec![watcher],
        ))?),
    };
    let method = lsp::LspRequestMethod::ClientRegisterCapability.to_string();
    Ok(Request::new(0.into(), method, lsp::RegistrationParams::new(vec![registration])))
}
