//! Moves that are made only to see what comes of them.

use std::ops::Deref;

use super::{Game, Refusal};
use crate::ir::{Expr, Program};
use crate::{Num, ThingId};

/// A game whose changes will be taken back. No time passes in it.
pub struct Rehearsal<'a, 'r>(pub(super) &'a mut Game<'r>);

impl<'r> Game<'r> {
    /// Runs `moves`, and then puts the game back as it was.
    pub fn rehearse<T>(&mut self, moves: impl FnOnce(&mut Rehearsal<'_, 'r>) -> T) -> T {
        let checkpoint = self.sheet.checkpoint();
        let notices = self.notices.len();
        let luck = self.luck.clone();
        let firings = self.firings;
        let routine_firings = self.routine_firings;
        let anchors = self.rehearsed.len();
        self.rehearsed.extend_from_slice(&self.anchors.raw);
        let deliveries = std::mem::take(&mut self.deliveries);
        let result = moves(&mut Rehearsal(self));
        self.sheet.roll_back(checkpoint);
        self.anchors.raw.copy_from_slice(&self.rehearsed[anchors..]);
        self.rehearsed.truncate(anchors);
        (self.luck, self.firings, self.deliveries) = (luck, firings, deliveries);
        self.routine_firings = routine_firings;
        self.notices.truncate(notices);
        result
    }
}

/// The slots that some formulas depend on, a bit for each.
pub struct Heeded(Vec<u64>);

impl Heeded {
    /// For these formulas of `program`.
    pub fn of(program: &Program, formulas: &[&Expr]) -> Self {
        let word =
            |slots: &[bool]| slots.iter().rfold(0, |word, &is_read| word << 1 | u64::from(is_read));
        Self(program.upstream(formulas).raw.chunks(64).map(word).collect())
    }
}

impl Game<'_> {
    /// A quicker rehearsal of owning one more of a thing that nothing makes. Nothing fires in it, and
    /// `read` may go only by the formulas that are `heeded`.
    pub fn probe<T>(
        &mut self,
        thing: ThingId,
        heeded: &Heeded,
        read: impl FnOnce(&Self) -> T,
    ) -> T {
        let checkpoint = self.sheet.probe(self.rules.thing(thing).count, &heeded.0);
        let result = read(self);
        self.sheet.end_probe(checkpoint);
        result
    }
}

impl Rehearsal<'_, '_> {
    /// Counts units as bought, with nothing paid and nothing asked.
    pub fn acquire(&mut self, thing: ThingId, units: u64) {
        self.0.take_units(thing, units);
        self.0.settle();
    }

    /// Sells one unit.
    pub fn sell(&mut self, thing: ThingId) -> Result<(), Refusal> {
        self.0.sell(thing)
    }

    /// Sets how many work at a job.
    pub fn assign(&mut self, job: ThingId, workers: u64) -> Result<(), Refusal> {
        self.0.assign(job, workers)
    }

    /// Puts a piece of equipment on.
    pub fn wear(&mut self, thing: ThingId) -> Result<(), Refusal> {
        self.0.set_worn(thing, true)
    }

    /// Hands over a gift.
    pub fn give(&mut self, thing: ThingId, amount: Num) {
        self.0.receive(thing, amount);
        self.0.settle();
    }
}

impl<'r> Deref for Rehearsal<'_, 'r> {
    type Target = Game<'r>;

    fn deref(&self) -> &Game<'r> {
        self.0
    }
}
