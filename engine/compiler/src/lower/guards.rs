//! Keeps each condition as it is written, for the page to put into words.

use clicker_game::ThingId;
use clicker_game::ir::Expr;
use strum::IntoStaticStr;

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::Build;
use crate::model::{Condition, Spanned};
use crate::names::Subject;

pub(crate) struct Guard {
    pub(crate) owner: ThingId,
    pub(crate) key: GuardKey,
    pub(crate) holds: Expr,
}

/// The key that a condition is written under.
#[derive(Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum GuardKey {
    Unlock,
    When,
    Requires,
    Managed,
    AutoBuy,
    AutoUse,
    /// Of what a reset keeps.
    Keeps(Subject),
}

impl Lowered<'_> {
    pub(super) fn guard(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        key: GuardKey,
        written: &Spanned<Condition>,
    ) -> Expr {
        let holds = self.number(context, owner, written).truth();
        self.notes.guards.push(Guard { owner, key, holds: holds.clone() });
        holds
    }

    /// A guard in a slot of its own.
    pub(super) fn condition(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        key: GuardKey,
        written: &Spanned<Condition>,
    ) -> Expr {
        let holds = self.guard(context, owner, key, written);
        self.graph.add(holds, Some(self.origin_of_key(owner, key.into(), written.span)))
    }
}
