//! Lowers unlocks, and what is reached on a condition, to triggers.

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Firing, Kind, Trigger};

use super::{GuardKey, Lowered};
use crate::diagnostics::Context;
use crate::graph::{Build, chain, choose, number};

impl Lowered<'_> {
    pub(super) fn triggers(&mut self, context: &mut Context, owner: ThingId) {
        let spec = self.specs[owner];
        if let Some(unlock) = &spec.common().unlock {
            let condition = self.guard(context, owner, GuardKey::Unlock, unlock);
            let unlocked = self.graph.input();
            self.program.things[owner].unlocked = Some(unlocked);
            let ready = choose(Expr::Slot(unlocked), number(false), condition);
            let ready =
                self.graph.add(ready, Some(self.origin_of_key(owner, "unlock", unlock.span)));
            self.program.triggers.push(Trigger {
                thing: owner,
                sets: unlocked,
                ready,
                firing: Firing::Unlock,
            });
        }
        let Some(when) = spec.when() else { return };
        let condition = self.guard(context, owner, GuardKey::When, when);
        let progress = match spec.milestone().and_then(|milestone| milestone.progress.as_ref()) {
            Some(progress) => self.number(context, owner, progress),
            None => progress_toward(&condition),
        };
        let thing = &mut self.program.things[owner];
        thing.progress = within_zero_and_one(progress);
        let (key, ready) = match thing.active {
            Some(active) => ("goal", choose(Expr::Slot(active), condition, number(false))),
            None => {
                let is_unlocked = thing.unlocked.map_or(number(true), Expr::Slot);
                let condition = choose(is_unlocked, condition, number(false));
                ("when", choose(Expr::Slot(thing.count), number(false), condition))
            }
        };
        let sets = thing.count;
        let ready = self.graph.add(ready, Some(self.origin_of_key(owner, key, when.span)));
        self.program.triggers.push(Trigger { thing: owner, sets, ready, firing: Firing::Reach });
        if spec.kind() == Kind::Story {
            self.number_in_log(owner);
        }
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
