//! A bound on the page's text, in which a long name or `[text]` string is repeated at each use.

use std::cell::Cell;

use clicker_compiler::diagnostics::Context;
use clicker_compiler::{Code, Diagnostic, Span};

const MOST_BYTES: usize = 128 << 20;
/// What a piece of text takes beside its bytes, so that empty ones count too.
const BYTES_A_PIECE: usize = 32;

#[derive(Default)]
pub(super) struct Budget {
    spent: Cell<usize>,
}

impl Budget {
    /// A copy of `text`, or nothing once the budget is spent.
    pub(super) fn copy(&self, text: &str) -> String {
        self.spent.set(self.spent.get().saturating_add(text.len() + BYTES_A_PIECE));
        if self.is_spent() { String::new() } else { text.into() }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.spent.get() > MOST_BYTES
    }

    pub(super) fn report(&self, context: &mut Context, span: Span) {
        if self.is_spent() {
            let message = format!("the game's text would be over {} MiB", MOST_BYTES >> 20);
            let hint = "shorten the longest id, `name` or [text] string: each use repeats it";
            context.report(Diagnostic::new(Code::Limit, span, message).hint(hint));
        }
    }
}
