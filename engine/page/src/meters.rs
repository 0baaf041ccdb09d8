//! The live values behind caps, cycles, timers, and switches.

use clicker_compiler::graph::{Build, choose, number};
use clicker_compiler::names::Property;
use clicker_game::ir::{self, Binary, Expr, Figure, Kind, TICKS, Unary};
use clicker_game::{Num, TICKS_PER_SECOND};
use serde::Serialize;

use super::Presenter;
use super::live::Live;

/// How a currency fills and empties.
#[derive(Serialize)]
pub(super) struct StoreMeter {
    /// Whether any generator earns or uses it.
    has_flow: bool,
    /// Whether it shows, and there has ever been any.
    has_begun: Live,
    /// How many have no job, if there are jobs for it.
    free: Option<Live>,
    cap: Option<Live>,
    fullness: Live,
    is_full: Live,
    is_filling: Live,
    is_emptying: Live,
    is_short: Live,
    /// Until it is full or empty.
    seconds: Live,
}

#[derive(Serialize)]
pub(super) struct CycleMeter {
    seconds: Live,
    /// The same, in words.
    time: Live,
    is_manual: Live,
}

/// A cooldown, a boost or an event's visit.
#[derive(Serialize)]
pub(super) struct TimerMeter {
    is_running: Live,
    /// `None` for a boost that lasts until it is cleared.
    seconds_left: Option<Live>,
    share_left: Live,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn cycle(&mut self, thing: &ir::Thing) -> Option<CycleMeter> {
        let cycle = self.program.cycles[thing.cycle?].clone();
        let is_manual = cycle.managed.then(Unary::Not).with(Binary::And, Expr::Slot(thing.count));
        Some(CycleMeter {
            time: self.watch(ir::Live { figure: Figure::Seconds, ..cycle.seconds.clone().into() }),
            seconds: self.watch(cycle.seconds),
            is_manual: self.watch(is_manual),
        })
    }

    pub(super) fn is_barred(&mut self, thing: &ir::Thing) -> Option<Live> {
        let requires = &thing.offer.as_ref()?.requires;
        if *requires != number(true) {
            Some(self.watch(requires.clone().then(Unary::Not)))
        } else {
            None
        }
    }

    pub(super) fn is_starved(&mut self, thing: &ir::Thing) -> Option<Live> {
        if let Some(recipe) = thing.cycle.and_then(|it| self.program.cycles[it].recipe.as_ref()) {
            let batch = Expr::Slot(recipe.batch);
            let at_work = choose(batch.clone(), batch, recipe.supplied.clone());
            return Some(self.watch(at_work.with(Binary::Below, Expr::Slot(thing.count))));
        }
        let shorts =
            thing.uses.iter().map(|share| Expr::Slot(self.program.stocks[share.stock].short));
        let is_short = shorts.reduce(|a, b| a.with(Binary::Or, b))?;
        Some(self.watch(is_short.with(Binary::And, Expr::Slot(thing.count))))
    }

    pub(super) fn pace(&mut self, thing: &ir::Thing) -> Option<Live> {
        let share = thing.running.clone()?.with(Binary::Div, Expr::Slot(thing.count));
        Some(self.watch(share.with(Binary::Mul, number(100.0)).then(Unary::Floor)))
    }

    pub(super) fn store(&mut self, thing: &ir::Thing) -> Option<StoreMeter> {
        let stock_id = thing.stock.filter(|_| thing.kind == Kind::Currency)?;
        let ir::Stock { held, flow: rate, income, cap, short, best, lifetime, .. } =
            self.program.stocks[stock_id].clone();
        let owner = self.program.stocks[stock_id].thing;
        let free = self.names[owner].find(Property::Free).filter(|_| self.staffs.contains(&owner));
        let has_cap = cap.constant() != Some(Num::MAX);
        let is_unlocked = thing.unlocked.map_or(number(true), Expr::Slot);
        let held = Expr::Slot(held);
        let is_full = held.clone().with(Binary::AtLeast, cap.clone());
        let rises = rate.clone().with(Binary::Above, number(0.0));
        let falls = rate.clone().with(Binary::Below, number(0.0));
        let is_drained = income
            .with(Binary::Below, number(0.0))
            .with(Binary::And, falls.clone().then(Unary::Not));
        let distance =
            choose(rises.clone(), cap.clone().with(Binary::Sub, held.clone()), held.clone());
        Some(StoreMeter {
            has_flow: self.flowing.contains(&stock_id),
            has_begun: self.watch(
                Expr::Slot(best)
                    .with(Binary::Or, Expr::Slot(lifetime))
                    .with(Binary::And, is_unlocked),
            ),
            free: free.map(|free| self.watch(Expr::Slot(free))),
            cap: if has_cap { Some(self.watch(cap.clone())) } else { None },
            fullness: self.watch(held.clone().with(Binary::Div, cap)),
            is_filling: self.watch(
                number(has_cap)
                    .with(Binary::And, rises)
                    .with(Binary::And, is_full.clone().then(Unary::Not)),
            ),
            is_emptying: self.watch(
                falls
                    .clone()
                    .with(Binary::And, held)
                    .with(Binary::And, Expr::Slot(short).then(Unary::Not)),
            ),
            is_full: self.watch(is_full.with(Binary::And, falls.then(Unary::Not))),
            is_short: self.watch(Expr::Slot(short).with(Binary::Or, is_drained)),
            seconds: self.watch(distance.with(Binary::Div, rate.then(Unary::Abs))),
        })
    }

    pub(super) fn timer(&mut self, thing: &ir::Thing) -> Option<TimerMeter> {
        let timing = thing.timing.as_ref()?;
        let has_end = timing.length != number(Num::MAX);
        let (is_running, mark) = match (&timing.visits, thing.kind) {
            (Some(visits), _) => (Expr::Slot(visits.is_here), visits.since),
            (_, Kind::Boost) => (
                thing.unlocked.iter().fold(Expr::Slot(thing.count), |on, &slot| {
                    on.with(Binary::And, Expr::Slot(slot))
                }),
                timing.used_at,
            ),
            _ if has_end => (timing.is_rested.clone().then(Unary::Not), timing.used_at),
            _ => return None,
        };
        let mut passed = Expr::Slot(TICKS)
            .with(Binary::Sub, Expr::Slot(mark))
            .with(Binary::Div, number(TICKS_PER_SECOND));
        if let Some(unplayed) = timing.unplayed {
            passed = passed.with(Binary::Add, Expr::Slot(unplayed));
        }
        // Still while it is not running, so that the page has nothing to redraw.
        let left = choose(
            is_running.clone(),
            timing.length.clone().with(Binary::Sub, passed),
            number(0.0),
        );
        Some(TimerMeter {
            is_running: self.watch(is_running),
            seconds_left: if has_end { Some(self.watch(left.clone())) } else { None },
            share_left: self.watch(left.with(Binary::Div, timing.length.clone())),
        })
    }
}
