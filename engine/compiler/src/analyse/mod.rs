//! Finds the mistakes that only play would find.

mod absence;
mod blocks;
mod effects;
mod growth;
mod range;
mod reach;
mod rewards;
mod slips;

use std::collections::HashSet;

use clicker_game::Num;
use clicker_game::ir::{Expr, Program, Slot};

use range::{Range, Ranges};
use reach::Reach;

use crate::context::Context;
use crate::graph::FIRST_DRAFT;
use crate::lower::Lowered;
use crate::order::{Ordered, each_draft};
use crate::read::Node;
use crate::{Code, Diagnostic, Severity, model, suggest};

pub(crate) fn analyse(
    context: &mut Context,
    model: &model::Theme,
    root: &Node,
    lowered: &Lowered,
    ordered: &Ordered,
) {
    for (price, span) in &lowered.prices {
        if matches!(ordered.folder.fold(price), Expr::Const(price) if price.is_negative()) {
            let error = Diagnostic::new(Code::NegativePrice, *span, "a price cannot be negative");
            context.report(error.hint("write 0 or more"));
        }
    }
    // With a formula missing, any guess about play would be a guess about another game.
    if !context
        .diagnostics
        .iter()
        .any(|diagnostic| diagnostic.is_error() && spoils_rules(diagnostic, root))
    {
        let (program, readers) = (&ordered.program, ordered.program.readers());
        let reach = Reach::new(program, Ranges::new(program, &readers));
        let everything = reach.everything();
        absence::report(context, program, root.get("offline"), &reach.ranges, &everything.ranges);
        if reach.report(context, lowered, &everything).is_err() {
            let message = "this theme is too entangled to search for all that can never be reached";
            let hint = "`clicker balance` lists what its bots never buy";
            context
                .report(Diagnostic::new(Code::Unchecked, root.get("game").key, message).hint(hint));
        }
        let read = slots_read(lowered);
        effects::report_useless(context, lowered, ordered, &everything.ranges, &read);
        slips::report(context, lowered, program, &read);
        growth::report(context, lowered, program);
        rewards::report(context, lowered);
        report_free(context, lowered, program, everything.ranges);
    }
    drop_allowed_warnings(context, model, root.get("check").get("allow"));
}

/// Whether an error may have changed the rules, and not just how the game looks or sounds.
fn spoils_rules(error: &Diagnostic, root: &Node) -> bool {
    let is_in = |section| {
        root.find(section).is_some_and(|node| error.span.is_some_and(|span| node.holds(span)))
    };
    error.code != Code::File && !["look", "sounds", "text"].into_iter().any(is_in)
}

/// The slots that the author's formulas read, other than a thing's own price and the page's figures.
fn slots_read(lowered: &Lowered) -> HashSet<Slot> {
    let mut read = HashSet::new();
    let mut note = |formula: &Expr| formula.each_read(&mut |slot| _ = read.insert(slot));
    let prices: HashSet<_> = lowered
        .names
        .entities
        .iter()
        .flat_map(|entity| entity.entries("cost"))
        .map(|price| price.slot)
        .collect();
    let cells =
        (FIRST_DRAFT..).zip(&lowered.graph.cells).filter(|(slot, _)| !prices.contains(slot));
    cells.for_each(|(_, cell)| note(&cell.formula));
    lowered.prices.iter().for_each(|(formula, _)| note(formula));
    let mut program = lowered.program.clone();
    program
        .things
        .iter_mut()
        .for_each(|thing| thing.offer.iter_mut().for_each(|offer| offer.geometric = None));
    program.live.clone_from(&lowered.quoted);
    each_draft(&mut program, |formula| note(formula));
    read
}

fn report_free(context: &mut Context, lowered: &Lowered, program: &Program, mut ranges: Ranges) {
    // A first one for free is a gift. It is the rest that matter.
    for thing in program.things.iter().filter(|thing| thing.offer.is_some()) {
        for slot in [thing.count, thing.bought] {
            ranges.set(slot, Range { low: Num::ONE, high: Num::MAX });
        }
    }
    ranges.update();
    for (thing, written) in program.things.iter().zip(&lowered.things) {
        let Some(offer) = &thing.offer else { continue };
        let is_free = offer.price.iter().all(|share| ranges.eval(&share.amount).is_zero());
        if is_free
            && !thing.kind.is_used()
            && offer.requires == crate::graph::number(true)
            && ranges.eval(&thing.limit).low == Num::MAX
        {
            let message =
                format!("`{}` is free, and there is no limit to how many can be had", thing.id);
            let warning =
                Diagnostic::new(Code::FreeWithoutLimit, written.node.get("cost").span, message);
            context.report(
                warning.hint("give it a price above 0; for a free first one, write `start = 1`"),
            );
        }
    }
}

fn drop_allowed_warnings(context: &mut Context, model: &model::Theme, list: &Node) {
    let warnings = Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
    let warnings = warnings.map(|code| code.name());
    for (name, node) in model.check.allow.iter().zip(list.items()) {
        if warnings.clone().any(|warning| warning == name) {
            context.diagnostics.retain(|diagnostic| diagnostic.code.name() != name);
        } else {
            let message = format!("there is no warning called `{name}`");
            let hint = suggest::hint(name, warnings.clone(), "warnings");
            context.report(Diagnostic::new(Code::BadValue, node.span, message).hint(hint));
        }
    }
}
