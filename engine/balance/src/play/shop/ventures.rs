//! Finds challenges, whether they are written as such or made of a boost and a milestone.

use clicker_compiler::pacing::Pacing;
use clicker_game::ir::{Binary, Expr, Firing, Gift, Kind, Program, Slot, Thing, Unary};
use clicker_game::{Num, ThingId};

use super::origins::is_negative;

/// A condition is followed through this many formulas.
const MOST_DEPTH: usize = 6;

/// A move into a state in which alone something can be had.
pub(crate) struct Venture {
    pub(crate) entry: ThingId,
    /// What is above zero inside it.
    pub(crate) flag: Slot,
    /// The thing that the flag is the count of. `None` for a challenge.
    pub(crate) mark: Option<ThingId>,
    pub(crate) prizes: Vec<ThingId>,
    /// The moves that only leave it.
    pub(crate) exits: Vec<ThingId>,
    /// The most that its prizes allow of some counts.
    pub(crate) ceilings: Vec<(Slot, Num)>,
}

pub(super) fn find(program: &Program, pacing: &Pacing, timed_boosts: &[ThingId]) -> Vec<Venture> {
    let is_open = |&(id, thing): &(ThingId, &Thing)| {
        !thing.hidden && thing.kind != Kind::Event && !pacing.never.contains(&id)
    };
    let moves = program.things.iter_enumerated().filter(|(_, thing)| thing.offer.is_some());
    let takings = program.things.iter().flat_map(|thing| thing.outcome.gifts());
    let takings: Vec<_> = takings.filter(|gift| is_negative(&gift.amount)).collect();
    let mut ventures = Vec::new();
    for (entry, thing) in moves.clone().filter(is_open) {
        if let Some(flag) = thing.active {
            let prizes = vec![entry];
            let ceilings = ceilings(program, &prizes);
            ventures.push(Venture { entry, flag, mark: None, prizes, exits: Vec::new(), ceilings });
            continue;
        }
        let is_a_mark = |gift: &&Gift| {
            let is_taken = || takings.iter().any(|taking| taking.thing == gift.thing);
            let is_boost = program.things[gift.thing].kind == Kind::Boost;
            let lasts = thing.kind == Kind::Reset || !timed_boosts.contains(&gift.thing);
            let is_free = thing.price().is_empty();
            gift.amount == Expr::Const(Num::ONE) && lasts && (is_boost || (is_free && is_taken()))
        };
        for mark in thing.outcome.gives.iter().filter(is_a_mark).map(|gift| gift.thing) {
            let only_leaves = |thing: &Thing| {
                thing.outcome.gifts().all(|gift| is_negative(&gift.amount))
                    && thing.outcome.gifts().any(|gift| gift.thing == mark)
                    && !is_read(program, thing)
            };
            let exits = moves.clone().filter(is_open).filter(|(_, thing)| only_leaves(thing));
            let exits: Vec<_> = exits.map(|(id, _)| id).collect();
            let flag = program.things[mark].count;
            let mut prizes = prizes(program, flag);
            prizes.retain(|prize| !exits.contains(prize) && *prize != entry);
            if !prizes.is_empty() {
                let ceilings = ceilings(program, &prizes);
                ventures.push(Venture { entry, flag, mark: Some(mark), prizes, exits, ceilings });
                break;
            }
        }
    }
    ventures
}

/// Whether some formula goes by how often a move has been made.
fn is_read(program: &Program, thing: &Thing) -> bool {
    let mut roots = Vec::new();
    program.each_root(|root, formula| {
        if root.purpose.bears_on_progress() {
            roots.push(formula);
        }
    });
    let reached = program.triggers.iter().filter(|trigger| trigger.is_a_step());
    roots.extend(reached.map(|trigger| &trigger.ready));
    program.upstream(&roots)[thing.count]
}

/// What can be reached or used only while `flag` is up.
fn prizes(program: &Program, flag: Slot) -> Vec<ThingId> {
    let reached = program.triggers.iter().filter(|trigger| matches!(trigger.firing, Firing::Reach));
    let reached = reached.map(|trigger| (trigger.thing, &trigger.ready));
    let used = program.things.iter_enumerated().flat_map(|(id, thing)| {
        let requires = thing.offer.iter().filter(|_| !thing.hidden).map(|offer| &offer.requires);
        requires.chain(thing.automation.iter().map(|auto| &auto.ready)).map(move |when| (id, when))
    });
    let needing = reached.chain(used).filter(|(_, when)| needs(program, when, flag, MOST_DEPTH));
    needing.map(|(id, _)| id).collect()
}

fn ceilings(program: &Program, prizes: &[ThingId]) -> Vec<(Slot, Num)> {
    let reached = program.triggers.iter().filter(|trigger| matches!(trigger.firing, Firing::Reach));
    let reached =
        reached.filter(|trigger| prizes.contains(&trigger.thing)).map(|trigger| &trigger.ready);
    let used =
        prizes.iter().map(|&prize| &program.things[prize]).filter(|thing| thing.active.is_none());
    let used = used.flat_map(|thing| {
        let requires = thing.offer.iter().map(|offer| &offer.requires);
        requires.chain(thing.automation.iter().map(|auto| &auto.ready))
    });
    let mut waiting = Vec::from_iter(reached.chain(used).map(|when| (when, 0)));
    let mut found = Vec::new();
    while let Some((condition, depth)) = waiting.pop() {
        let mut bound =
            |count: &Expr, most: Num| count.each_read(&mut |slot| found.push((slot, most)));
        match condition {
            Expr::Slot(slot) if depth < MOST_DEPTH => {
                waiting.extend(program.formula(*slot).map(|formula| (formula, depth + 1)))
            }
            Expr::If(parts) => waiting.extend(parts[1..].iter().map(|part| (part, depth))),
            Expr::Unary(Unary::Not, count) if matches!(**count, Expr::Slot(_)) => {
                bound(count, Num::ZERO)
            }
            Expr::Chain(first, rest) => match (&**first, &rest[..]) {
                (Expr::Slot(_), [(Binary::AtMost | Binary::Equal, Expr::Const(most))]) => {
                    bound(first, *most)
                }
                (Expr::Slot(_), [(Binary::Below, Expr::Const(mark))]) => {
                    bound(first, mark.ceil() - Num::ONE)
                }
                _ if rest.iter().all(|(op, _)| *op == Binary::And) => {
                    condition.each_operand(|part| waiting.push((part, depth)));
                }
                _ => {}
            },
            _ => {}
        }
    }
    found
}

/// Whether `formula` is zero unless `flag` is up.
fn needs(program: &Program, formula: &Expr, flag: Slot, depth: usize) -> bool {
    let does = |part: &Expr| *part == Expr::default() || needs(program, part, flag, depth);
    match formula {
        Expr::Slot(slot) if *slot == flag => true,
        Expr::Rung(ladder) => ladder.slot == flag,
        Expr::Slot(slot) => (program.formula(*slot))
            .is_some_and(|formula| depth > 0 && needs(program, formula, flag, depth - 1)),
        Expr::If(parts) => (does(&parts[0]) || does(&parts[1])) && does(&parts[2]),
        Expr::Chain(first, rest) => rest.iter().fold(does(first), |so_far, (op, other)| match op {
            Binary::And | Binary::Mul | Binary::Min => so_far || does(other),
            Binary::Or | Binary::Add | Binary::Max => so_far && does(other),
            Binary::Above => so_far,
            Binary::Unequal => so_far && *other == Expr::default(),
            Binary::AtLeast | Binary::Equal => {
                so_far && matches!(other, Expr::Const(mark) if *mark > Num::ZERO)
            }
            _ => false,
        }),
        Expr::Const(_) | Expr::Unary(..) => false,
    }
}
