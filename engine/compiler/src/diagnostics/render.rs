//! Messages as text, with the lines that they are about.

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use super::{Diagnostic, Related};
use crate::{Sources, Span};

/// How grave a [`Message`] is.
#[derive(Clone, Copy)]
pub enum Level {
    Error,
    Warning,
    Note,
}

/// Whether text has a terminal's colours in it.
#[derive(Clone, Copy)]
pub enum Paint {
    Plain,
    Coloured,
}

/// Anything that is shown as a diagnostic is.
#[derive(Clone)]
pub struct Message {
    level: Level,
    name: Option<&'static str>,
    text: String,
    span: Option<Span>,
    hints: Vec<String>,
    related: Vec<Related>,
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        let Diagnostic { code, message, span, hints, related, fixes: _ } = diagnostic.clone();
        let is_error = diagnostic.is_error();
        let level = if is_error { Level::Error } else { Level::Warning };
        // A warning's name is what `[check] allow` takes.
        Self {
            level,
            name: if !is_error { Some(code.name()) } else { None },
            text: message,
            span,
            hints,
            related,
        }
    }
}

impl Message {
    /// A message with no hints yet.
    pub fn new(level: Level, span: impl Into<Option<Span>>, text: impl Into<String>) -> Self {
        let (name, hints, related) = Default::default();
        Self { level, name, text: text.into(), span: span.into(), hints, related }
    }

    /// Says that the formula called `label` has met an undefined operation.
    pub fn undefined(label: &str, span: Option<Span>) -> Self {
        Self::new(Level::Warning, span, format!("{label} met an undefined operation, which gave 0"))
            .hint("look for a division by 0, or a root or logarithm of too small a number")
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<super::Hint>) -> Self {
        self.hints.push(hint.into().text);
        self
    }

    /// The message over several lines.
    pub fn render(&self, sources: &Sources, paint: Paint) -> String {
        let level = match self.level {
            Level::Error => annotate_snippets::Level::ERROR,
            Level::Warning => annotate_snippets::Level::WARNING,
            Level::Note => annotate_snippets::Level::NOTE,
        };
        let mut title = level.primary_title(&self.text);
        if let Some(name) = self.name {
            title = title.id(name);
        }
        let snippet = |span, kind: AnnotationKind, label: Option<&String>| {
            let at = sources.locate(span);
            let mark = kind.span(at.range).label(label.map(|label| printable(label)));
            let snippet = Snippet::source(at.lines).line_start(at.start.0).annotation(mark);
            snippet.path(at.path.display().to_string())
        };
        let own = self.span.map(|span| snippet(span, AnnotationKind::Primary, None));
        let others = self.related.iter();
        let others = others.map(|to| snippet(to.span, AnnotationKind::Context, Some(&to.message)));
        let help = |hint: &String| annotate_snippets::Level::HELP.message(printable(hint));
        let group = Group::with_title(title).elements(own).elements(others);
        let renderer = match paint {
            Paint::Plain => Renderer::plain(),
            Paint::Coloured => Renderer::styled(),
        };
        renderer.render(&[group.elements(self.hints.iter().map(help))])
    }
}

/// Hints quote the author's text, which must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
