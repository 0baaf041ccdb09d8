//! Lowers unlocks and milestones to triggers.

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Slot, Trigger};

use super::{GuardKey, Lowered};
use crate::diagnostics::Context;
use crate::graph::{Build, Origin, chain, choose, number};

impl Lowered<'_> {
    pub(super) fn triggers(&mut self, context: &mut Context, owner: ThingId) {
        let spec = self.specs[owner];
        if let Some(unlock) = &spec.common().unlock {
            let condition = self.guard(context, owner, GuardKey::Unlock, unlock);
            let unlocked = self.graph.input();
            self.program.things[owner].unlocked = Some(unlocked);
            self.trigger(
                owner,
                unlocked,
                condition,
                self.origin_of_key(owner, "unlock", unlock.span),
            );
        }
        let Some(milestone) = spec.milestone() else { return };
        let Some(when) = &milestone.when else { return };
        let condition = self.guard(context, owner, GuardKey::When, when);
        let progress = match &milestone.progress {
            Some(progress) => self.number(context, owner, progress),
            None => progress_toward(&condition),
        };
        let thing = &mut self.program.things[owner];
        thing.progress = within_zero_and_one(progress);
        let is_unlocked = thing.unlocked.map_or(number(true), Expr::Slot);
        let (reached, condition) = (thing.count, choose(is_unlocked, condition, number(false)));
        self.trigger(owner, reached, condition, self.origin_of_key(owner, "when", when.span));
    }

    fn trigger(&mut self, thing: ThingId, sets: Slot, condition: Expr, origin: Origin) {
        let ready =
            self.graph.add(choose(Expr::Slot(sets), number(false), condition), Some(origin));
        self.program.triggers.push(Trigger { thing, sets, ready, rank: None });
    }
}

fn within_zero_and_one(share: Expr) -> Expr {
    share.with(Binary::Max, number(0.0)).with(Binary::Min, number(1.0))
}

/// a ÷ b for `a >= b`; the mean over an `and`, and the best over an `or`.
fn progress_toward(condition: &Expr) -> Expr {
    let Expr::Chain(first, rest) = condition else { return condition.clone() };
    let parts = || std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part));
    let ratio = |a: &Expr, b: &Expr| {
        let share = within_zero_and_one(a.clone().with(Binary::Div, b.clone()));
        choose(condition.clone(), number(1.0), share)
    };
    match &rest[..] {
        [(Binary::AtLeast | Binary::Above | Binary::Equal, second)] => ratio(first, second),
        [(Binary::AtMost | Binary::Below, second)] => ratio(second, first),
        [(Binary::And, _), ..] => chain(Binary::Add, parts().map(progress_toward).collect())
            .with(Binary::Div, number(rest.len() as u64 + 1)),
        [(Binary::Or, _), ..] => chain(Binary::Max, parts().map(progress_toward).collect()),
        _ => condition.clone(),
    }
}
