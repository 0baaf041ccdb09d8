//! Finds things that can be had for nothing, without end.

use clicker_game::Num;
use clicker_game::ir::{Offer, Program};

use super::range::{Range, Ranges};
use crate::diagnostics::Context;
use crate::graph::number;
use crate::lower::Draft;
use crate::{Code, Diagnostic};

pub(super) fn report(context: &mut Context, draft: &Draft, program: &Program, mut ranges: Ranges) {
    let never_free =
        |offer: &Offer| offer.price.iter().any(|share| ranges.eval(&share.amount).low > Num::ZERO);
    let mut goods = program.things.iter().filter(|thing| !thing.kind.is_used());
    if goods.all(|thing| thing.offer.as_ref().is_none_or(never_free)) {
        return;
    }
    // A first one for free is a gift. It is the rest that matter.
    for thing in program.things.iter().filter(|thing| thing.offer.is_some()) {
        for slot in [thing.count, thing.bought] {
            ranges.set(slot, Range { low: Num::ONE, high: Num::MAX });
        }
    }
    ranges.update();
    for (thing, spec) in program.things.iter().zip(&draft.specs) {
        let Some(offer) = &thing.offer else { continue };
        if offer.price.iter().all(|share| ranges.eval(&share.amount).is_zero())
            && !thing.kind.is_used()
            && offer.requires == number(true)
            && ranges.eval(&thing.limit).low == Num::MAX
        {
            let message =
                format!("`{}` is free, and there is no limit to how many can be had", thing.id);
            let warning =
                Diagnostic::new(Code::FreeWithoutLimit, spec.span_of(spec.cost()), message);
            context.report(
                warning.hint("give it a price above 0; for a free first one, write `start = 1`"),
            );
        }
    }
}
