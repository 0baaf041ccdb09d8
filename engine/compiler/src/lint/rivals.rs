//! Finds conditions that ask for two things of which only one can be had.

use std::collections::{HashMap, HashSet};

use clicker_game::ir::{Binary, Expr, Kind, Program, Slot};
use clicker_game::{Num, ThingId};

use crate::diagnostics::Context;
use crate::graph::Build;
use crate::lower::Draft;
use crate::{Code, Diagnostic};

/// Of a longer condition, only this many things are compared.
const MOST_NEEDS: usize = 64;

pub(super) fn report(context: &mut Context, draft: &Draft, program: &Program) {
    let excludes = |thing| draft.notes.links.get(&thing).map(|links| &links.excludes);
    let entry_of =
        |thing: ThingId| program.things[thing].id.split_once('.').map(|(entry, _)| entry);
    // A gift ignores `excludes`.
    let gifts = program.things.iter().flat_map(|thing| thing.outcome.gifts());
    let given: HashSet<_> = gifts.map(|gift| gift.thing).collect();
    let has_rivals = |&(id, _): &(ThingId, _)| {
        let is_excluded = excludes(id).is_some_and(|others| !others.is_empty());
        program.things[id].kind == Kind::Choice || (is_excluded && !given.contains(&id))
    };
    let rivals = program.things.iter_enumerated().filter(has_rivals);
    let rivals: HashMap<_, _> = rivals.map(|(id, thing)| (thing.count, id)).collect();
    if rivals.is_empty() {
        return;
    }
    let offers = program.things.iter_enumerated();
    let offers = offers.filter_map(|(id, thing)| Some((id, &thing.offer.as_ref()?.requires)));
    let triggers = program.triggers.iter().map(|trigger| (trigger.thing, &trigger.ready));
    for (owner, condition) in offers.chain(triggers) {
        let mut needs = Vec::new();
        collect_needs(program, condition, &mut HashSet::new(), &mut needs);
        let needs = needs.iter().filter_map(|slot| rivals.get(slot).copied()).take(MOST_NEEDS);
        let mut pairs = needs.clone().flat_map(|a| needs.clone().map(move |b| (a, b)));
        let clash = pairs.find(|&(a, b)| {
            let are_answers = entry_of(a).is_some() && entry_of(a) == entry_of(b);
            a < b && (are_answers || excludes(a).is_some_and(|others| others.contains(&b)))
        });
        if let Some((a, b)) = clash {
            let [id, a, b] = [owner, a, b].map(|thing| &program.things[thing].id);
            let message = format!("`{id}` needs both `{a}` and `{b}`, and only one can be had");
            let warning = Diagnostic::new(Code::NeverUnlocks, draft.specs[owner].key, message);
            context.report(warning.hint("for either of them, write `after_any` or `or`"));
        }
    }
}

/// The inputs that must each be above zero for `condition` to hold.
fn collect_needs(
    program: &Program,
    condition: &Expr,
    seen: &mut HashSet<Slot>,
    needs: &mut Vec<Slot>,
) {
    if let Expr::Slot(slot) = *condition {
        if seen.len() < 4 * MOST_NEEDS && seen.insert(slot) {
            match program.formula(slot) {
                Some(formula) => collect_needs(program, formula, seen, needs),
                None => needs.push(slot),
            }
        }
        return;
    }
    let mut need = |part| collect_needs(program, part, seen, needs);
    match condition {
        Expr::If(parts) if parts[1] == Expr::default() => need(&parts[2]),
        Expr::Chain(first, rest) => match &rest[..] {
            _ if rest.iter().all(|(op, _)| *op == Binary::And) => {
                need(first);
                rest.iter().for_each(|(_, part)| need(part));
            }
            [(Binary::Unequal | Binary::Above, zero)] if *zero == Expr::default() => need(first),
            [(Binary::AtLeast, mark)] if mark.constant() > Some(Num::ZERO) => need(first),
            _ => {}
        },
        _ => {}
    }
}
