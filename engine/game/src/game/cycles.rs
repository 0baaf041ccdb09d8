//! Generators that pay when a cycle finishes.

use super::{Game, Refusal, TICKS_PER_SECOND};
use crate::ir::{Cycle, CycleId, StockId};
use crate::{Num, ThingId};

/// `progress` at `tick`, going on at one cycle every `seconds`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct CycleAnchor {
    pub(super) tick: u64,
    pub(super) progress: Num,
    /// 0 while it stands still.
    pub(super) seconds: Num,
    pub(super) is_started: bool,
}

/// What a finished cycle pays, and the cap that stood at the start of its tick.
#[derive(Clone, Copy)]
pub(super) struct Payout {
    pub(super) stock: StockId,
    pub(super) amount: Num,
    pub(super) cap: Num,
}

impl CycleAnchor {
    #[inline]
    fn at(&self, tick: u64) -> Num {
        if self.seconds.is_zero() {
            return self.progress;
        }
        self.progress + Num::from(tick - self.tick) / (self.seconds * TICKS_PER_SECOND.into())
    }
}

impl Game<'_> {
    /// Anchors each cycle whose length has changed, or that a manager has started.
    pub(super) fn read_cycles(&mut self) {
        for (cycle, anchor) in self.rules.program.cycles.iter().zip(&mut self.cycle_anchors) {
            let is_owned = !self.sheet.get(self.rules.program.things[cycle.thing].count).is_zero();
            anchor.is_started |= is_owned && self.sheet.holds(&cycle.managed);
            let is_running = match &cycle.recipe {
                Some(recipe) => !self.sheet.get(recipe.batch).is_zero(),
                None => anchor.is_started && is_owned,
            };
            let seconds = if is_running { self.sheet.eval(&cycle.seconds) } else { Num::ZERO };
            if seconds != anchor.seconds {
                *anchor = CycleAnchor {
                    tick: self.ticks,
                    progress: anchor.at(self.ticks),
                    seconds,
                    ..*anchor
                };
            }
        }
    }

    #[inline]
    pub(super) fn finishes_a_cycle_by(&self, tick: u64) -> bool {
        self.cycle_anchors.iter().any(|anchor| anchor.at(tick).at_least(Num::ONE))
    }

    /// Finishes the cycles that the coming tick completes, and puts their pay in `self.payouts`.
    pub(super) fn finish_cycles(&mut self) {
        let tick = self.ticks + 1;
        for ((index, cycle), anchor) in
            self.rules.program.cycles.iter_enumerated().zip(&mut self.cycle_anchors)
        {
            let progress = anchor.at(tick);
            if !progress.at_least(Num::ONE) {
                continue;
            }
            let is_managed = self.sheet.holds(&cycle.managed);
            let finished = if is_managed { progress.floor() } else { Num::ONE };
            *anchor = match is_managed {
                true => CycleAnchor { tick, progress: progress.take(finished), ..*anchor },
                false => CycleAnchor { tick, ..CycleAnchor::default() },
            };
            if cycle.recipe.is_some() || !self.rules.thing(cycle.thing).outcome.one_of.is_empty() {
                self.endings.push((index, finished));
            }
            // Only the first of a recipe's has had its inputs.
            let finished = if cycle.recipe.is_some() { Num::ONE } else { finished };
            for share in &cycle.pays {
                let cap = self.sheet.eval(&self.rules.program.stocks[share.stock].cap);
                let amount = self.sheet.eval(&share.amount) * finished;
                self.payouts.push(Payout { stock: share.stock, amount, cap });
            }
        }
    }

    fn cycle(&self, thing: ThingId) -> Option<(CycleId, &Cycle)> {
        let index = self.rules.thing(thing).cycle?;
        Some((index, &self.rules.program.cycles[index]))
    }

    /// The thing's cycle, if the player can start it now.
    pub(crate) fn check_start(&self, thing: ThingId) -> Result<CycleId, Refusal> {
        let (index, cycle) = self.cycle(thing).ok_or(Refusal::NotUsable)?;
        if self.count(thing).is_zero() {
            return Err(Refusal::NoneOwned);
        }
        let is_started = match &cycle.recipe {
            Some(recipe) => !self.sheet.get(recipe.batch).is_zero(),
            None => self.cycle_anchors[index].is_started,
        };
        if is_started || self.sheet.holds(&cycle.managed) {
            return Err(Refusal::Running);
        }
        let is_short = cycle.recipe.as_ref().is_some_and(|it| !self.sheet.holds(&it.supplied));
        if is_short { Err(Refusal::ShortOfInputs) } else { Ok(index) }
    }

    pub(super) fn start_cycle(&mut self, thing: ThingId) -> Result<(), Refusal> {
        let index = self.check_start(thing)?;
        self.cycle_anchors[index].is_started = true;
        self.sheet.is_calm = false;
        self.supply(thing);
        self.settle();
        Ok(())
    }

    /// How far a thing's cycle has come, from 0 to 1. One too fast to follow stands full.
    pub(crate) fn cycle_progress(&self, thing: ThingId) -> Option<Num> {
        let anchor = &self.cycle_anchors[self.cycle(thing)?.0];
        let is_blur = !anchor.seconds.is_zero() && anchor.seconds < Num::from(0.3);
        Some(if is_blur { Num::ONE } else { anchor.at(self.ticks) })
    }
}
