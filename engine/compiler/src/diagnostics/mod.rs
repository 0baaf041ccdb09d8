//! Mistakes as data, and their rendering as text and JSON.

mod codes;
mod context;
mod hint;
mod json;
mod render;
pub mod suggest;

pub use codes::Code;
pub use codes::Severity;
pub use context::Context;
pub use context::CopyOf;
pub use hint::Hint;
pub use render::{Level, Message, Paint};

use crate::Span;

/// One mistake, in an author's words.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// Its cause.
    pub message: String,
    /// Where it is. `None` if the file itself could not be read.
    pub span: Option<Span>,
    /// What to do about it.
    pub hints: Vec<String>,
    /// Other places that have a part in it.
    pub related: Vec<Related>,
    /// Ways of mending it, of which any one will do.
    pub fixes: Vec<Fix>,
}

/// A further place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq)]
pub struct Related {
    /// The place.
    pub span: Span,
    /// Its part in the mistake.
    pub message: String,
}

/// Edits that together mend a mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// They do not overlap.
    pub edits: Vec<Edit>,
}

/// Puts `text` in the place of `span`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// What is replaced. An empty one inserts.
    pub span: Span,
    /// What replaces it.
    pub text: String,
}

impl Diagnostic {
    /// A diagnostic with no hints yet.
    pub fn new(code: Code, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        let (hints, related, fixes) = Default::default();
        Self { code, message: message.into(), span: span.into(), hints, related, fixes }
    }

    /// Adds what to do about it, with a fix for each replacement that the hint offers.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<Hint>) -> Self {
        let Hint { text, replacements } = hint.into();
        self.hints.push(text);
        let Some(span) = self.span else { return self };
        replacements.into_iter().fold(self, |diagnostic, text| diagnostic.fix(span, text))
    }

    /// Offers to put `text` in the place of `span`.
    #[must_use]
    pub fn fix(mut self, span: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        let title = match (span.start == span.end, text.is_empty()) {
            (true, _) => format!("Add `{}`", text.trim()),
            (false, true) => "Remove it".into(),
            (false, false) => format!("Write `{text}`"),
        };
        self.fixes.push(Fix { title, edits: vec![Edit { span, text }] });
        self
    }

    #[must_use]
    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related { span, message: message.into() });
        self
    }

    /// Whether it stops the build.
    pub fn is_error(&self) -> bool {
        self.code.severity() != Severity::Warning
    }

    /// Whether it leaves no game to preview.
    pub fn stops_play(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}
