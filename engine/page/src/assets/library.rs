//! The pictures that come with Clicker.

use clicker_compiler::diagnostics::{Context, Hint, suggest};
use clicker_compiler::{Code, Diagnostic, Span};
use clicker_library::{PREFIX, Shelf};
use percent_encoding::utf8_percent_encode;

use super::pictures::UNSAFE_IN_URL;

pub(crate) fn find(
    context: &mut Context,
    shelf: &'static Shelf,
    name: &str,
    span: Span,
) -> Option<&'static str> {
    if let Some(svg) = shelf.get(name) {
        return Some(svg);
    }
    let hint = match suggest::closest(name, shelf.names()) {
        Some(meant) => Hint::meant(format!("{PREFIX}{meant}")).quoted(),
        None => "the manual's page on looks lists them".into(),
    };
    let message = format!("Clicker has no picture called `{name}` for this place");
    context.fail(Diagnostic::new(Code::UnknownName, span, message).hint(hint))
}

/// Our drawings have no apostrophes, so those can stand for quotes, which would need escaping.
pub(crate) fn url(svg: &str) -> String {
    let parts =
        svg.trim_end().split('"').map(|it| utf8_percent_encode(it, UNSAFE_IN_URL).to_string());
    format!("data:image/svg+xml,{}", parts.collect::<Vec<_>>().join("'"))
}
