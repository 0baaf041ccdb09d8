//! Passing over ticks that are proven quiet.

use super::Game;
use crate::Num;
use crate::ir::{Expr, Slot};

impl Game<'_> {
    /// Goes to `tick` with no formula worked out, if nothing has changed since the rates were read
    /// and no clock or amount passes a threshold on the way. That is most of the time between clicks.
    #[inline]
    pub(super) fn coast_to(&mut self, tick: u64) -> bool {
        let clocks = self.clocks_at(tick);
        let sheet = &self.sheet;
        let can_glide =
            |moves: &[(Slot, Num)]| moves.iter().all(|&(slot, to)| sheet.can_glide(slot, to));
        if !sheet.is_calm || !can_glide(&clocks) || self.finishes_a_cycle_by(tick) {
            return false;
        }
        self.glides.clear();
        for (stock, anchor) in self.rules.program.stocks.iter().zip(&self.anchors) {
            if !anchor.is_still() {
                let moves = anchor.at(tick).in_slots(stock);
                if !can_glide(&moves) {
                    return false;
                }
                self.glides.push(moves);
            }
        }
        self.ticks = tick;
        clocks.into_iter().for_each(|(slot, time)| self.sheet.glide(slot, time));
        self.glides
            .as_flattened()
            .iter()
            .for_each(|&(slot, amount)| self.sheet.glide(slot, amount));
        true
    }

    /// Goes to `end`, or to the last tick before anything changes.
    ///
    /// The crossing is found by trying the forward formula, since price ÷ rate can miss by a
    /// tick. Strides start short, so that a gate that changes often costs little.
    pub(super) fn skip_quiet_ticks<'a>(
        &mut self,
        end: u64,
        gates: impl Iterator<Item = &'a Expr> + Clone,
    ) {
        self.gates.clear();
        gates.clone().for_each(|gate| self.gates.push(self.sheet.eval(gate)));
        if self.try_skip(end, gates.clone()) {
            return;
        }
        let (mut too_far, mut stride) = (end, 1);
        while too_far - self.ticks > 1 {
            let tick = self.ticks + stride.min((too_far - self.ticks) / 2);
            if self.try_skip(tick, gates.clone()) {
                stride = stride.saturating_mul(2);
            } else {
                too_far = tick;
            }
        }
    }

    /// Goes to `tick` if no cycle finishes on the way, and every gate and course is the same there.
    fn try_skip<'a>(&mut self, tick: u64, gates: impl Iterator<Item = &'a Expr>) -> bool {
        if self.finishes_a_cycle_by(tick) {
            return false;
        }
        let (from, checkpoint) = ((self.ticks, self.away_ticks), self.sheet.checkpoint());
        self.move_to(tick);
        self.sheet.update();
        let is_quiet = gates.zip(&self.gates).all(|(gate, &was)| self.sheet.eval(gate) == was)
            && self.stocks_hold_course();
        if is_quiet {
            self.sheet.commit(checkpoint);
        } else {
            self.sheet.roll_back(checkpoint);
            (self.ticks, self.away_ticks) = from;
        }
        is_quiet
    }
}
