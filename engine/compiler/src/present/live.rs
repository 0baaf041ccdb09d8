//! The numbers that the core keeps up to date for the page.

use clicker_game::ir::{Expr, LiveId};

use super::Presenter;

/// The number of a live value, for `data-live`, `data-when`, `data-bar` and `data-clock`.
pub(super) type Live = LiveId;

impl Presenter<'_, '_, '_> {
    pub(super) fn watch(&mut self, formula: Expr) -> Live {
        self.live.push_and_get_key(formula)
    }
}
