//! Answers the editor's requests.

use clicker_ide::Cursor;
use gen_lsp_types::{self as lsp, LspRequestMethod as Method};
use lsp_server::{ErrorCode, Request, Response};

use super::wire;
use super::workspace::Workspace;

/// A refusal is a sentence for the author.
type Answer<R> = Result<<R as lsp::Request>::Result, String>;

pub(super) fn answer(workspace: &mut Workspace, request: Request) -> Response {
    match Method::from(&*request.method.clone()) {
        Method::TextDocumentCompletion => {
            respond::<lsp::CompletionRequest>(workspace, request, complete)
        }
        Method::TextDocumentHover => respond::<lsp::HoverRequest>(workspace, request, hover),
        Method::TextDocumentDefinition => {
            respond::<lsp::DefinitionRequest>(workspace, request, definition)
        }
        Method::TextDocumentReferences => {
            respond::<lsp::ReferencesRequest>(workspace, request, references)
        }
        Method::TextDocumentDocumentSymbol => {
            respond::<lsp::DocumentSymbolRequest>(workspace, request, outline)
        }
        Method::TextDocumentCodeAction => {
            respond::<lsp::CodeActionRequest>(workspace, request, fixes)
        }
        Method::TextDocumentPrepareRename => {
            respond::<lsp::PrepareRenameRequest>(workspace, request, renamable)
        }
        Method::TextDocumentRename => respond::<lsp::RenameRequest>(workspace, request, rename),
        method => Response::new_err(
            request.id,
            ErrorCode::MethodNotFound as i32,
            format!("Clicker does not know `{method}`"),
        ),
    }
}

fn respond<R: lsp::Request>(
    workspace: &mut Workspace,
    Request { id, params, .. }: Request,
    handle: fn(&mut Workspace, R::Params) -> Answer<R>,
) -> Response {
    match serde_json::from_value(params).map(|params| handle(workspace, params)) {
        Ok(Ok(result)) => Response::new_ok(id, result),
        Ok(Err(refusal)) => Response::new_err(id, ErrorCode::RequestFailed as i32, refusal),
        Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}

/// A text that has never been saved has no path, and so is in no theme.
fn cursor(at: &lsp::TextDocumentPositionParams) -> Cursor {
    Cursor {
        path: wire::path(&at.text_document.uri).unwrap_or_default(),
        position: wire::position(at.position),
    }
}

fn complete(
    workspace: &mut Workspace,
    params: lsp::CompletionParams,
) -> Answer<lsp::CompletionRequest> {
    let cursor = cursor(&params.text_document_position_params);
    Ok(workspace.theme(&cursor.path).and_then(|ide| ide.complete(&cursor)).map(wire::completions))
}

fn hover(workspace: &mut Workspace, params: lsp::HoverParams) -> Answer<lsp::HoverRequest> {
    let cursor = cursor(&params.text_document_position_params);
    Ok(workspace.theme(&cursor.path).and_then(|ide| ide.hover(&cursor)).map(wire::hover))
}

fn definition(
    workspace: &mut Workspace,
    params: lsp::DefinitionParams,
) -> Answer<lsp::DefinitionRequest> {
    let cursor = cursor(&params.text_document_position_params);
    let location = workspace.theme(&cursor.path).and_then(|ide| ide.definition(&cursor));
    Ok(location.map(|location| lsp::Definition::Location(wire::to_location(&location)).into()))
}

fn references(
    workspace: &mut Workspace,
    params: lsp::ReferenceParams,
) -> Answer<lsp::ReferencesRequest> {
    let cursor = cursor(&params.text_document_position_params);
    let themes = workspace.relatives(&cursor.path);
    let locations = clicker_ide::references(&themes, &cursor, params.context.include_declaration);
    Ok(Some(locations.iter().map(wire::to_location).collect()))
}

fn outline(
    workspace: &mut Workspace,
    params: lsp::DocumentSymbolParams,
) -> Answer<lsp::DocumentSymbolRequest> {
    let path = wire::path(&params.text_document.uri).unwrap_or_default();
    let symbols = workspace.theme(&path).into_iter().flat_map(|ide| ide.outline(&path));
    // The protocol allows no symbol without a name.
    let named =
        symbols.map(wire::symbol).filter(|symbol| !symbol.base_symbol_information.name.is_empty());
    Ok(Some(lsp::DocumentSymbolResponse::SymbolInformationList(named.collect())))
}

fn fixes(
    workspace: &mut Workspace,
    params: lsp::CodeActionParams,
) -> Answer<lsp::CodeActionRequest> {
    let path = wire::path(&params.text_document.uri).unwrap_or_default();
    let Some(ide) = workspace.theme(&path) else { return Ok(None) };
    let mut actions = Vec::new();
    for problem in ide.problems() {
        let Some(location) = problem.location.as_ref().filter(|location| location.path == path)
        else {
            continue;
        };
        let range = wire::range(location);
        if range.end.line < params.range.start.line || params.range.end.line < range.start.line {
            continue;
        }
        for fix in &problem.fixes {
            actions.push(lsp::CodeActionResponse::CodeAction(lsp::CodeAction {
                title: fix.title.clone(),
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![wire::diagnostic(problem)]),
                edit: Some(wire::workspace_edit(&fix.edits)),
                ..Default::default()
            }));
        }
    }
    Ok(Some(actions))
}

fn renamable(
    workspace: &mut Workspace,
    params: lsp::PrepareRenameParams,
) -> Answer<lsp::PrepareRenameRequest> {
    let cursor = cursor(&params.text_document_position_params);
    let Some(ide) = workspace.theme(&cursor.path) else { return Ok(None) };
    let (_, location) = ide.renamable(&cursor)?;
    Ok(Some(wire::range(&location).into()))
}

fn rename(workspace: &mut Workspace, params: lsp::RenameParams) -> Answer<lsp::RenameRequest> {
    let cursor = cursor(&params.text_document_position_params);
    let edits = clicker_ide::rename(&workspace.relatives(&cursor.path), &cursor, &params.new_name)?;
    Ok(Some(wire::workspace_edit(&edits)))
}
