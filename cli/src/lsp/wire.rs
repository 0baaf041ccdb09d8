//! Our data, in the protocol's types.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clicker_ide::{Completions, Edit, Heading, Location, Position, Problem, Sort};
use gen_lsp_types as lsp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// An address such as `git:/game.toml` has a file's path, but is another version of it.
pub(super) fn path(uri: &lsp::Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.0.strip_prefix("file://")?).decode_utf8().ok()?;
    match path.strip_prefix('/') {
        Some(from_drive) if cfg!(windows) => Some(from_drive.into()),
        Some(_) => Some(path.into_owned().into()),
        None => Some(format!("//{path}").into()),
    }
}

pub(super) fn uri(path: &Path) -> lsp::Uri {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = format!("/{}", path.replace('\\', "/"));
    }
    // A network path begins with its host.
    let path = path.strip_prefix("///").unwrap_or(&path);
    format!("file://{}", utf8_percent_encode(path, ESCAPED_IN_PATH)).into()
}

pub(super) fn position(lsp::Position { line, character }: lsp::Position) -> Position {
    Position { line: line as usize, character: character as usize }
}

pub(super) fn range(location: &Location) -> lsp::Range {
    let [start, end] = [location.start, location.end]
        .map(|at| lsp::Position::new(at.line as u32, at.character as u32));
    lsp::Range { start, end }
}

pub(super) fn to_location(location: &Location) -> lsp::Location {
    lsp::Location { uri: uri(&location.path), range: range(location) }
}

pub(super) fn diagnostic(problem: &Problem) -> lsp::Diagnostic {
    let message = [std::slice::from_ref(&problem.message), &problem.hints].concat().join("\n");
    let related = problem.related.iter().map(|other| lsp::DiagnosticRelatedInformation {
        location: to_location(&other.location),
        message: other.message.clone(),
    });
    let severity = if problem.is_error {
        lsp::DiagnosticSeverity::Error
    } else {
        lsp::DiagnosticSeverity::Warning
    };
    lsp::Diagnostic {
        range: problem.location.as_ref().map(range).unwrap_or_default(),
        severity: Some(severity),
        code: Some(lsp::Code::String(problem.code.into())),
        code_description: None,
        source: Some("clicker".into()),
        message: message.into(),
        tags: None,
        related_information: Some(related.collect()),
        data: None,
    }
}

pub(super) fn workspace_edit(edits: &[Edit]) -> lsp::WorkspaceEdit {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for Edit { location, text } in edits {
        changes
            .entry(uri(&location.path))
            .or_default()
            .push(lsp::TextEdit::new(range(location), text.clone()));
    }
    lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }
}

pub(super) fn completions(Completions { location, items }: Completions) -> lsp::CompletionResponse {
    let items = items.into_iter().map(|item| lsp::CompletionItem {
        kind: Some(match item.sort {
            Sort::Function => lsp::CompletionItemKind::Function,
            Sort::Key => lsp::CompletionItemKind::Field,
            Sort::Id => lsp::CompletionItemKind::Variable,
            Sort::Section => lsp::CompletionItemKind::Module,
            Sort::Property => lsp::CompletionItemKind::Property,
            Sort::Word => lsp::CompletionItemKind::Keyword,
        }),
        filter_text: Some(format!("{} {}", item.label, item.name).trim_end().into()),
        label: item.label,
        detail: Some(item.detail),
        documentation: Some(item.help.into()),
        text_edit: Some(lsp::TextEdit::new(range(&location), item.text).into()),
        ..Default::default()
    });
    lsp::CompletionResponse::CompletionItemList(items.collect())
}

/// As plain text, since Markdown would read an author's `*` or `<`.
pub(super) fn hover(hover: clicker_ide::Hover) -> lsp::Hover {
    let value = [vec![hover.title], hover.lines].concat().join("\n");
    let contents = lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value };
    lsp::Hover { contents: contents.into(), range: Some(range(&hover.location)) }
}

#[expect(deprecated, reason = "the field `deprecated` must be named")]
pub(super) fn symbol(Heading { section, id, location, .. }: Heading) -> lsp::SymbolInformation {
    let base_symbol_information = match id {
        Some(id) => {
            lsp::BaseSymbolInformation::new(id, lsp::SymbolKind::Object, None, Some(section))
        }
        None => lsp::BaseSymbolInformation::new(section, lsp::SymbolKind::Namespace, None, None),
    };
    lsp::SymbolInformation {
        deprecated: None,
        location: to_location(&location),
        base_symbol_information,
    }
}
