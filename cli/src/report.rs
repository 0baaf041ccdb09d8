//! What the terminal shows.

use std::fmt::{self, Display};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::AnsiColor;
use clicker_compiler::{Diagnostic, Sources, Span};

use crate::terminal::{print_error, say};

/// A failure whose cause has been printed already.
#[derive(Debug)]
pub(crate) struct Reported;

impl Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("see above")
    }
}

impl std::error::Error for Reported {}

/// A message about a place in a source.
pub(crate) struct Message<'a> {
    pub(crate) level: Level<'static>,
    pub(crate) name: Option<&'a str>,
    pub(crate) text: &'a str,
    pub(crate) span: Option<Span>,
    pub(crate) hints: &'a [String],
}

impl<'a> From<&'a Diagnostic> for Message<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        let is_error = diagnostic.is_error();
        Self {
            level: if is_error { Level::ERROR } else { Level::WARNING },
            // A warning's name is what `[check] allow` takes.
            name: (!is_error).then(|| diagnostic.code.name()),
            text: &diagnostic.message,
            span: diagnostic.span,
            hints: &diagnostic.hints,
        }
    }
}

impl Message<'_> {
    pub(crate) fn render(&self, sources: &Sources, renderer: &Renderer) -> String {
        let title = self.level.clone().primary_title(self.text);
        let title = self.name.into_iter().fold(title, |title, name| title.id(name));
        let snippet = self.span.map(|span| {
            let at = sources.locate(span);
            let mark = AnnotationKind::Primary.span(at.range);
            let snippet = Snippet::source(at.lines).line_start(at.start.0).annotation(mark);
            snippet.path(at.path.display().to_string())
        });
        // Hints quote the author's text, which must not steer the terminal.
        let hints = self
            .hints
            .iter()
            .map(|hint| hint.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}"));
        let hints = hints.map(|hint| Level::HELP.message(hint));
        renderer.render(&[Group::with_title(title).elements(snippet).elements(hints)])
    }

    pub(crate) fn print(&self, sources: &Sources) {
        print_error(&format!("{}\n", self.render(sources, &Renderer::styled())));
    }
}

pub(crate) fn diagnostics(sources: &Sources, diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| Message::from(diagnostic).print(sources));
}

pub(crate) fn failure(error: &anyhow::Error) {
    if !error.is::<Reported>() {
        let title = Level::ERROR.primary_title(format!("{error:#}"));
        print_error(&Renderer::styled().render(&[Group::with_title(title)]));
    }
}

/// Says that the formula called `label` has met an undefined operation.
pub(crate) fn undefined(
    sources: &Sources,
    label: &str,
    span: Option<Span>,
    renderer: &Renderer,
) -> String {
    let text = &format!("{label} met an undefined operation, which gave 0");
    let hints = &["look for a division by 0, or a root or logarithm of too small a number".into()];
    Message { level: Level::WARNING, name: None, text, span, hints }.render(sources, renderer)
}

pub(crate) fn warn_undefined(sources: &Sources, label: &str, span: Option<Span>) {
    print_error(&format!("{}\n", undefined(sources, label, span, &Renderer::styled())));
}

pub(crate) fn warning(text: &str) {
    Message { level: Level::WARNING, name: None, text, span: None, hints: &[] }
        .print(&Sources::default());
}

pub(crate) fn note(text: &str) {
    Message { level: Level::NOTE, name: None, text, span: None, hints: &[] }
        .print(&Sources::default());
}

/// "1 error", "2 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// One line about what was done.
pub(crate) fn status(verb: &str, what: impl Display) {
    let style = AnsiColor::Green.on_default().bold();
    say!("{style}{verb}{style:#} {what}");
}
