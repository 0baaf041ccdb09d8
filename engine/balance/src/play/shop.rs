//! What a bot knows of a theme before it plays.

use clicker_compiler::pacing::Pacing;
use clicker_game::ir::{self, Expr, Kind, Program, Purpose, Slot, Thing, Trigger};
use clicker_game::{Game, Num, Rules, ThingId};
use typed_index_collections::{TiSlice, TiVec};

use super::catalogue::Catalogue;
use super::needs::Needs;

/// A chain of milestones, each of which matters only for the next, is followed this far.
const LONGEST_CHAIN: usize = 8;

pub(crate) struct Shop<'t> {
    pub(crate) rules: &'t Rules,
    pub(crate) program: &'t Program,
    pub(crate) pacing: &'t Pacing,
    pub(crate) catalogue: Catalogue<'t>,
    /// Events and manual cycles, which every bot sees to at each look.
    pub(super) errands: Vec<ThingId>,
    /// Boosts that run out, which income leaves out.
    pub(super) timed_boosts: Vec<ThingId>,
    pub(super) can_skip_looks: bool,
    /// Unlocks and milestones that are worth buying toward.
    pub(super) prizes: Vec<&'t Trigger>,
}

impl<'t> Shop<'t> {
    pub(crate) fn new(rules: &'t Rules, pacing: &'t Pacing) -> Self {
        let program = ir::program(rules);
        let those = |is_wanted: fn(&Thing) -> bool| -> Vec<_> {
            rules.things().filter(|&id| is_wanted(&program.things[id])).collect()
        };
        let timed_boosts = those(|thing| {
            let runs_out = |timing: &ir::Timing| timing.length != Expr::Const(Num::MAX);
            thing.kind == Kind::Boost && thing.timing.as_ref().is_some_and(runs_out)
        });
        let errands =
            those(|thing| !thing.hidden && (thing.kind == Kind::Event || thing.cycle.is_some()));
        let matters = what_matters(program, pacing);
        let catalogue = Catalogue::new(program, &matters, &timed_boosts);
        let prizes = find_prizes(rules, &catalogue, &matters);
        let can_skip_looks = can_skip_looks(program, pacing);
        Self { rules, program, pacing, catalogue, errands, timed_boosts, can_skip_looks, prizes }
    }
}

/// An unlock that asks only for generators is no prize: they are bought for their own sake.
fn find_prizes<'t>(
    rules: &'t Rules,
    catalogue: &Catalogue<'t>,
    matters: &TiSlice<Slot, bool>,
) -> Vec<&'t Trigger> {
    let (program, game) = (catalogue.program, Game::new(rules, 0));
    let is_prize = |trigger: &&Trigger| {
        let thing = &program.things[trigger.thing];
        if trigger.sets == thing.count {
            return matters[thing.count] || thing.outcome.gifts().next().is_some();
        }
        let earns_nothing = |&(id, _): &(ThingId, u64)| program.things[id].earns.is_empty();
        let needs = Needs::of(catalogue, &game, &trigger.ready, Num::ONE);
        catalogue.get(trigger.thing).is_some()
            && needs.is_some_and(|needs| needs.units.iter().any(earns_nothing))
    };
    program.triggers.iter().filter(|trigger| trigger.is_a_step()).filter(is_prize).collect()
}

/// For each slot, whether it bears on income, prices, gifts, unlocks or the goal.
fn what_matters(program: &Program, pacing: &Pacing) -> TiVec<Slot, bool> {
    let mut roots = program.roots(Purpose::bears_on_progress);
    roots.extend(pacing.goal.iter().map(|(_, goal)| goal));
    // A milestone matters only if something comes of it, which may be another milestone.
    let mut waiting: Vec<_> =
        program.triggers.iter().filter(|trigger| trigger.is_a_step()).collect();
    let mut matters = program.upstream(&roots);
    for _ in 0..LONGEST_CHAIN {
        let found = roots.len();
        let leads_on = |trigger: &mut &Trigger| {
            let thing = &program.things[trigger.thing];
            trigger.sets != thing.count
                || matters[thing.count]
                || thing.outcome.gifts().next().is_some()
        };
        roots.extend(waiting.extract_if(.., leads_on).map(|trigger| &trigger.ready));
        if roots.len() == found {
            break;
        }
        matters = program.upstream(&roots);
    }
    matters
}

/// Whether all that a bot looks at, but for prices, changes only when the game's formulas do.
fn can_skip_looks(program: &Program, pacing: &Pacing) -> bool {
    let mut watched: Vec<&Expr> = pacing.targets.iter().map(|target| &target.condition).collect();
    watched.extend(pacing.goal.iter().map(|(_, goal)| goal));
    // Resets are weighed only when a plan is made.
    let is_looked_at = |thing: &Thing| thing.clears.is_empty();
    program.each_root(|root, formula| {
        if root.purpose.can_open_a_move()
            && root.thing.is_none_or(|id| is_looked_at(&program.things[id]))
        {
            watched.push(formula);
        }
    });
    let mut moves = program.per_slot(false);
    program.moving_inputs().for_each(|slot| moves[slot] = true);
    let mut reads_a_mover = false;
    for formula in watched {
        formula.each_read(&mut |slot| reads_a_mover |= moves[slot]);
    }
    let mut made = program.stocks.iter().map(|stock| &program.things[stock.thing]);
    let sells_what_is_made = made.any(|thing| thing.offer.is_some() || thing.cycle.is_some());
    !reads_a_mover && !sells_what_is_made
}
