//! What the terminal shows.

use std::fmt::{self, Display};

use clap::builder::styling::AnsiColor;
use clicker_compiler::{Diagnostic, Level, Message, Paint, Sources};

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

pub(crate) fn message(message: &Message, sources: &Sources) {
    print_error(&format!("{}\n", message.render(sources, Paint::Coloured)));
}

pub(crate) fn diagnostics(sources: &Sources, diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| message(&diagnostic.into(), sources));
}

pub(crate) fn failure(error: &anyhow::Error) {
    if !error.is::<Reported>() {
        let message = Message::new(Level::Error, None, format!("{error:#}"));
        print_error(&message.render(&Sources::default(), Paint::Coloured));
    }
}

pub(crate) fn warning(text: &str) {
    message(&Message::new(Level::Warning, None, text), &Sources::default());
}

pub(crate) fn note(text: &str) {
    message(&Message::new(Level::Note, None, text), &Sources::default());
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
