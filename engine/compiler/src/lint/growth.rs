//! Finds prices that rise twice over: by a formula, and by the default `growth` on top of it.

use std::collections::{HashMap, HashSet};

use clicker_game::Num;
use clicker_game::ir::{Expr, Program, Slot};

use crate::diagnostics::Context;
use crate::lower::Draft;
use crate::names::{Property, Role};
use crate::{Code, Diagnostic};

/// A count that reaches its price by a longer way than this was not put there as a price curve.
const MOST_STEPS: usize = 500;

pub(super) fn report(context: &mut Context, draft: &Draft, program: &Program) {
    let readers = readers_through_values(draft);
    let mut reported = HashSet::new();
    for recipe in draft.notes.recipes.iter().filter(|recipe| recipe.growth.is_some()) {
        let Some(owner) = recipe.owner.thing() else { continue };
        let spec = draft.specs[owner];
        let rules = &program.things[owner];
        let is_single = matches!(rules.limit, Expr::Const(limit) if limit <= Num::ONE);
        if spec.growth().is_some() || spec.goods().is_none() || is_single {
            continue;
        }
        let mut read = Vec::new();
        recipe.base.each_read(&mut |slot| read.push(slot));
        let rank = draft.names[owner].slot(Property::Rank);
        if leads_to(&readers, vec![rules.count, rules.bought, rank], &read)
            && reported.insert(owner)
        {
            let message = format!(
                "this price already follows how many of `{}` there are, and each one bought also adds 15%",
                spec.id
            );
            let warning = Diagnostic::new(Code::DoubleGrowth, spec.span_of(spec.cost()), message);
            context.report(
                warning.hint(
                    "add `growth = 1` for the formula alone, or `growth = 1.15` to keep both",
                ),
            );
        }
    }
}

/// For each slot, the values, effects and sums over groups that read it. A way through any other
/// property, such as a currency's rate, is not a price curve.
fn readers_through_values(draft: &Draft) -> HashMap<Slot, Vec<Slot>> {
    let things = draft.names.entities().filter(|entity| entity.role != Role::Value);
    let properties: HashSet<_> = things.flat_map(|e| &e.slots).map(|p| p.slot).collect();
    let mut unvisited = Vec::new();
    draft
        .notes
        .prices
        .iter()
        .for_each(|(price, _)| price.each_read(&mut |slot| unvisited.push(slot)));
    let (mut readers, mut seen) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    while let Some(slot) = unvisited.pop() {
        if let Some(formula) = draft.graph.formula(slot)
            && !properties.contains(&slot)
            && seen.insert(slot)
        {
            formula.each_read(&mut |read| {
                readers.entry(read).or_default().push(slot);
                unvisited.push(read);
            });
        }
    }
    readers
}

fn leads_to(readers: &HashMap<Slot, Vec<Slot>>, mut reached: Vec<Slot>, ends: &[Slot]) -> bool {
    let mut next = 0;
    while let Some(slot) = reached.get(next).filter(|_| !ends.is_empty()) {
        if ends.contains(slot) {
            return true;
        }
        let room = MOST_STEPS.saturating_sub(reached.len());
        reached.extend(readers.get(slot).into_iter().flatten().take(room));
        next += 1;
    }
    false
}
