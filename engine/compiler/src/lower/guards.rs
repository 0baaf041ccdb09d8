//! Keeps each condition as it is written, for the page to put into words.

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr};
use strum::IntoStaticStr;

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, chain};
use crate::model::{Condition, Spanned};
use crate::names::Subject;

pub struct Guard {
    pub owner: ThingId,
    pub key: GuardKey,
    pub holds: Expr,
}

/// The key that a condition is written under.
#[derive(Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum GuardKey {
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

    /// A thing's links and its `requires`, as one guard in a slot of its own.
    pub(super) fn requirement(&mut self, context: &mut Context, owner: ThingId) -> Option<Expr> {
        let spec = self.specs[owner];
        let mut parts = self.link_conditions(owner);
        parts.extend(spec.requires().map(|written| self.number(context, owner, written).truth()));
        if parts.is_empty() {
            return None;
        }
        let holds = chain(Binary::And, parts);
        self.notes.guards.push(Guard { owner, key: GuardKey::Requires, holds: holds.clone() });
        let origin = self.origin_of_key(owner, "requires", spec.span_of(spec.requires()));
        Some(self.graph.add(holds, Some(origin)))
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
