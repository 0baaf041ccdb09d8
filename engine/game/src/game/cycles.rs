//! Generators that pay when a cycle finishes.

use super::{Game, Refusal, TICKS_PER_SECOND};
use crate::ir::Cycle;
use crate::{Num, ThingId};

/// A cycle's anchor: `progress` at `tick`, going on at one cycle every `seconds`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Turning {
    pub(super) tick: u64,
    pub(super) progress: Num,
    /// 0 while it stands still.
    pub(super) seconds: Num,
    pub(super) is_started: bool,
}

impl Turning {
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
        for (cycle, turning) in self.rules.program.cycles.iter().zip(&mut self.turnings) {
            let is_owned =
                !self.sheet.get(self.rules.program.things[cycle.thing as usize].count).is_zero();
            turning.is_started |= is_owned && self.sheet.holds(&cycle.managed);
            let seconds = if turning.is_started && is_owned {
                self.sheet.eval(&cycle.seconds)
            } else {
                Num::ZERO
            };
            if seconds != turning.seconds {
                *turning = Turning {
                    tick: self.ticks,
                    progress: turning.at(self.ticks),
                    seconds,
                    ..*turning
                };
            }
        }
    }

    #[inline]
    pub(super) fn finishes_a_cycle_by(&self, tick: u64) -> bool {
        self.turnings.iter().any(|turning| turning.at(tick).at_least(Num::ONE))
    }

    /// Finishes the cycles that the coming tick completes, and puts their pay in `self.due`.
    pub(super) fn finish_cycles(&mut self) {
        let tick = self.ticks + 1;
        for (cycle, turning) in self.rules.program.cycles.iter().zip(&mut self.turnings) {
            let progress = turning.at(tick);
            if !progress.at_least(Num::ONE) {
                continue;
            }
            let is_managed = self.sheet.holds(&cycle.managed);
            let finished = if is_managed { progress.floor() } else { Num::ONE };
            *turning = match is_managed {
                true => Turning { tick, progress: progress.take(finished), ..*turning },
                false => Turning { tick, ..Turning::default() },
            };
            for share in &cycle.pays {
                let cap = self.sheet.eval(&self.rules.program.stocks[share.stock as usize].cap);
                self.due.push((share.stock, self.sheet.eval(&share.amount) * finished, cap));
            }
        }
    }

    fn cycle(&self, thing: ThingId) -> Option<(usize, &Cycle)> {
        let index = self.rules.thing(thing).cycle? as usize;
        Some((index, &self.rules.program.cycles[index]))
    }

    /// The cycle's place, if the player can start it now.
    pub(crate) fn check_start(&self, thing: ThingId) -> Result<usize, Refusal> {
        let (index, cycle) = self.cycle(thing).ok_or(Refusal::NotUsable)?;
        if self.count(thing).is_zero() {
            return Err(Refusal::NoneOwned);
        }
        let is_running = self.turnings[index].is_started || self.sheet.holds(&cycle.managed);
        if is_running { Err(Refusal::Running) } else { Ok(index) }
    }

    pub(super) fn start_cycle(&mut self, thing: ThingId) -> Result<(), Refusal> {
        let index = self.check_start(thing)?;
        self.turnings[index].is_started = true;
        self.sheet.is_calm = false;
        Ok(())
    }

    /// How far a thing's cycle has come, from 0 to 1. One too fast to follow stands full.
    pub(crate) fn cycle_progress(&self, thing: ThingId) -> Option<Num> {
        let turning = &self.turnings[self.cycle(thing)?.0];
        let is_blur = !turning.seconds.is_zero() && turning.seconds < Num::from(0.3);
        Some(if is_blur { Num::ONE } else { turning.at(self.ticks) })
    }
}
