//! Finds prices that rise twice over: by a formula, and by the default `growth` on top of it.

use std::collections::{HashMap, HashSet};

use clicker_game::Num;
use clicker_game::ir::{Expr, Program, Slot};

use crate::context::Context;
use crate::graph::FIRST_DRAFT;
use crate::lower::Lowered;
use crate::names::Role;
use crate::{Code, Diagnostic};

/// A count that reaches its price by a longer way than this was not put there as a price curve.
const MOST_STEPS: usize = 500;

pub(super) fn report(context: &mut Context, lowered: &Lowered, program: &Program) {
    let readers = readers_through_values(lowered);
    let mut reported = HashSet::new();
    for recipe in lowered.recipes.iter().filter(|recipe| recipe.growth.is_some()) {
        let (thing, rules) = (lowered.things[recipe.owner], &program.things[recipe.owner]);
        let is_single = matches!(rules.limit, Expr::Const(limit) if limit <= Num::ONE);
        if thing.spec.growth().is_some() || thing.spec.goods().is_none() || is_single {
            continue;
        }
        let mut read = Vec::new();
        recipe.base.each_read(&mut |slot| read.push(slot));
        let rank = lowered.names.entities[recipe.owner].slot("rank");
        if leads_to(&readers, vec![rules.count, rules.bought, rank], &read)
            && reported.insert(recipe.owner)
        {
            let message = format!(
                "this price already follows how many of `{}` there are, and each one bought also adds 15%",
                thing.id
            );
            let warning = Diagnostic::new(Code::DoubleGrowth, thing.node.get("cost").span, message);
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
fn readers_through_values(lowered: &Lowered) -> HashMap<Slot, Vec<Slot>> {
    let things = lowered.names.entities.iter().filter(|entity| entity.role != Role::Value);
    let properties: HashSet<_> = things.flat_map(|e| &e.properties).map(|p| p.slot).collect();
    let mut unvisited = Vec::new();
    lowered.prices.iter().for_each(|(price, _)| price.each_read(&mut |slot| unvisited.push(slot)));
    let (mut readers, mut seen) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    while let Some(slot) = unvisited.pop() {
        if slot >= FIRST_DRAFT && !properties.contains(&slot) && seen.insert(slot) {
            lowered.graph.cells[(slot - FIRST_DRAFT) as usize].formula.each_read(&mut |read| {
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
