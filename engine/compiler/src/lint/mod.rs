//! Finds the mistakes that only play would find.

mod absence;
mod blocks;
mod challenges;
mod effects;
mod free;
mod growth;
mod range;
mod reach;
mod rewards;
mod rivals;
mod slips;
mod thousands;

use std::collections::HashSet;

use clicker_game::ir::{Expr, Program, Purpose, Slot};

use range::Ranges;
use reach::Reach;

use crate::diagnostics::{Context, Severity, suggest};
use crate::lower::Draft;
use crate::names::Property;
use crate::order::Ordered;
use crate::syntax::Node;
use crate::{Code, Diagnostic, model};

/// `read` is what [`slots_read`] found.
pub(crate) fn lint(
    context: &mut Context,
    model: &model::Theme,
    root: &Node,
    draft: &Draft,
    ordered: &Ordered,
    read: &HashSet<Slot>,
) {
    for (price, span) in &draft.notes.prices {
        if matches!(ordered.folder.fold(price), Expr::Const(price) if price.is_negative()) {
            let error = Diagnostic::new(Code::NegativePrice, *span, "a price cannot be negative");
            context.report(error.hint("write 0 or more"));
        }
    }
    // With a formula missing, any guess about play would be a guess about another game.
    if !context.diagnostics.iter().any(|diagnostic| spoils_rules(diagnostic, root)) {
        let program = &ordered.program;
        let readers = ordered.program.readers();
        let reach = Reach::new(program, Ranges::new(program, &readers));
        let everything = reach.everything();
        absence::report(context, program, &model.offline, &reach.ranges, &everything.ranges);
        if reach.report(context, draft, &everything).is_err() {
            let message = "this theme is too entangled to search for all that can never be reached";
            let hint = "`clicker balance` lists what its bots never buy";
            context.report(Diagnostic::new(Code::Unchecked, model.game.key, message).hint(hint));
        }
        effects::report_useless(context, draft, ordered, &everything.ranges, read);
        slips::report(context, draft, program, read);
        slips::report_offline(context, &model.offline);
        growth::report(context, draft, program);
        challenges::report(context, draft, program);
        rewards::report(context, draft, program);
        rivals::report(context, draft, program);
        free::report(context, draft, program, everything.ranges);
    }
    thousands::report(context, root);
    drop_allowed_warnings(context, &model.check);
}

/// Whether it is an error that may have changed the rules, and not just how the game looks or sounds.
fn spoils_rules(error: &Diagnostic, root: &Node) -> bool {
    let is_in = |section| {
        root.find(section).is_some_and(|node| error.span.is_some_and(|span| node.holds(span)))
    };
    error.stops_play()
        && error.code != Code::File
        && !["look", "sounds", "text"].into_iter().any(is_in)
}

/// The draft slots that the author's formulas read, other than a thing's own price and the page's
/// figures. It needs the program before that is ordered.
pub(crate) fn slots_read(draft: &Draft, program: &Program, goal: Option<&Expr>) -> HashSet<Slot> {
    let prices = draft.names.things.iter().flat_map(|thing| thing.entries(Property::Cost));
    let prices: HashSet<_> = prices.map(|price| price.slot).collect();
    let cells =
        draft.graph.cells.iter_enumerated().filter(|(cell, _)| !prices.contains(&cell.slot()));
    let formulas = cells
        .map(|(_, cell)| &cell.formula)
        .chain(draft.notes.prices.iter().map(|(price, _)| price))
        .chain(&draft.notes.quoted)
        .chain(goal)
        .chain(program.roots(|purpose| !matches!(purpose, Purpose::ExactPrice | Purpose::Live)));
    let mut read = HashSet::new();
    formulas.for_each(|formula| formula.each_read(&mut |slot| _ = read.insert(slot)));
    read
}

fn drop_allowed_warnings(context: &mut Context, check: &model::Check) {
    let warnings = Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
    let warnings = warnings.map(|code| code.name());
    for allowed in check.allow.iter() {
        let name = &allowed.value;
        match Code::ALL.iter().find(|code| code.name() == name).map(|code| code.severity()) {
            Some(Severity::Warning) => context.diagnostics.retain(|it| it.code.name() != name),
            Some(Severity::Blocker) => {
                let hint = "`allow` cannot switch this off, as players would get a broken game";
                for blocker in context.diagnostics.iter_mut().filter(|it| it.code.name() == name) {
                    blocker.hints.push(hint.into());
                }
            }
            Some(Severity::Error) | None => {
                let message = format!("there is no warning called `{name}`");
                let hint = suggest::hint(name, warnings.clone(), "warnings").quoted();
                context.report(Diagnostic::new(Code::BadValue, allowed.span, message).hint(hint));
            }
        }
    }
}
