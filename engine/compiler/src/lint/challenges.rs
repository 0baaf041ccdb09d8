//! Finds challenges that are met as soon as they are entered.

use std::collections::HashSet;

use clicker_game::ir::{Firing, Program, Slot};

use crate::diagnostics::Context;
use crate::lower::Draft;
use crate::{Code, Diagnostic};

pub(super) fn report(context: &mut Context, draft: &Draft, program: &Program) {
    for trigger in program.triggers.iter().filter(|trigger| matches!(trigger.firing, Firing::Reach))
    {
        let challenge = &program.things[trigger.thing];
        let spec = draft.specs[trigger.thing];
        if challenge.active.is_none() || challenge.clears.is_empty() {
            continue;
        }
        let mut restarted: HashSet<Slot> =
            challenge.timing.iter().map(|timing| timing.used_at).collect();
        for thing in challenge.clears.iter().map(|clear| &program.things[clear.thing]) {
            let stock = thing.stock.map(|stock| &program.stocks[stock]);
            restarted.extend(stock.into_iter().flat_map(|stock| [stock.earned, stock.best]));
            restarted.extend([thing.count, thing.bought]);
        }
        let is_read = program.upstream(&[&trigger.ready]);
        if !restarted.into_iter().any(|slot| is_read[slot]) {
            let message = format!(
                "this goal reads nothing that entering `{}` clears, so it may be met at once",
                spec.id
            );
            let hint = "`.lifetime` outlasts a reset; for what is earned inside, write `.earned`";
            context.report(
                Diagnostic::new(Code::FreeChallenge, spec.span_of(spec.when()), message).hint(hint),
            );
        }
    }
}
