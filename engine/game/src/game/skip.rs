//! Skipping ticks that are proven to change nothing but amounts and clocks.

use super::Game;
use crate::Num;
use crate::ir::{Expr, Slot};

impl Game<'_> {
    /// Goes to `tick` with no formula worked out, if nothing has changed since the rates were read
    /// and no clock or amount passes a threshold on the way. That is most of the time between clicks.
    #[inline]
    pub(super) fn skip_within_bands(&mut self, tick: u64) -> bool {
        let sheet = &self.sheet;
        let is_within_band =
            |moves: &[(Slot, Num)]| moves.iter().all(|&(slot, to)| sheet.is_within_band(slot, to));
        if !sheet.is_calm || self.finishes_a_cycle_by(tick) {
            return false;
        }
        let clocks = self.clocks_at(tick);
        self.skipped_amounts.clear();
        let stocks = self.rules.program.stocks.iter().zip(&self.anchors);
        let can_skip = is_within_band(&clocks)
            && stocks.filter(|(_, anchor)| !anchor.is_still()).all(|(stock, anchor)| {
                let amounts = anchor.at(tick).in_slots(stock);
                self.skipped_amounts.push(amounts);
                is_within_band(&amounts)
            });
        if can_skip {
            self.ticks = tick;
            let moves = clocks.iter().chain(self.skipped_amounts.as_flattened());
            moves.for_each(|&(slot, value)| self.sheet.set_within_band(slot, value));
        }
        can_skip
    }

    /// Goes to `end`, or to the last tick before anything changes.
    ///
    /// The crossing is found by trying the forward formula, since price ÷ rate can miss by a
    /// tick. Strides start short, so that a gate that changes often costs little.
    pub(super) fn skip_to_next_change<'a>(
        &mut self,
        end: u64,
        gates: impl Iterator<Item = &'a Expr> + Clone,
    ) {
        self.read_gates(gates.clone());
        if self.try_skip(end, gates.clone(), &|_| true) {
            return;
        }
        let mut too_far = end;
        let mut stride = 1;
        while too_far - self.ticks > 1 {
            let tick = self.ticks + stride.min((too_far - self.ticks) / 2);
            if self.try_skip(tick, gates.clone(), &|_| true) {
                stride = stride.saturating_mul(2);
            } else {
                too_far = tick;
            }
        }
    }

    pub(super) fn read_gates<'a>(&mut self, gates: impl Iterator<Item = &'a Expr>) {
        self.gates.clear();
        gates.for_each(|gate| self.gates.push(self.sheet.eval(gate)));
    }

    /// Goes to `tick` if no cycle finishes on the way, every gate and course is the same there,
    /// and the caller `allows` the game as it would be.
    pub(super) fn try_skip<'a>(
        &mut self,
        tick: u64,
        gates: impl Iterator<Item = &'a Expr>,
        allows: &dyn Fn(&Self) -> bool,
    ) -> bool {
        if self.finishes_a_cycle_by(tick) {
            return false;
        }
        let from = (self.ticks, self.away_ticks);
        let checkpoint = self.sheet.checkpoint();
        self.move_to(tick);
        self.sheet.update();
        let is_quiet = gates.zip(&self.gates).all(|(gate, &was)| self.sheet.eval(gate) == was)
            && self.stocks_hold_course()
            && allows(self);
        if is_quiet {
            self.sheet.commit(checkpoint);
        } else {
            self.sheet.roll_back(checkpoint);
            (self.ticks, self.away_ticks) = from;
        }
        is_quiet
    }
}
