//! The passing of time.
//!
//! [`Game::step`] defines the game. Everything else only skips ticks that are proven quiet.

use super::Game;
use super::cycles::Payout;
use crate::ir::{PRESENT_TICKS, SkipProof, Slot, TICKS, TIME, at};
use crate::{Condition, Num};

/// Game time is a count of ticks, this many to the second.
pub const TICKS_PER_SECOND: u64 = 10;
const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;
/// Time stops here, after 28 million years, since an `f64` counts no further by ones.
const LAST_TICK: u64 = 1 << 53;
/// Finding what the sheet may leave stale costs about as much as this many ticks.
const DOZE_AFTER: u64 = 24;

/// The part of an absence that is still to be played.
#[must_use]
pub struct Absence {
    left: u64,
    whole: u64,
    /// How long the player was away by the clock, whatever the offline limit and rate.
    real_ticks: u64,
}

impl Absence {
    /// The game time that is left of it, in ticks.
    pub fn ticks_left(&self) -> u64 {
        self.left
    }

    /// How much of it has been played, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.left == 0 { 1.0 } else { (self.whole - self.left) as f64 / self.whole as f64 }
    }
}

impl Game<'_> {
    /// The ticks that have passed in all time.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Lets whole ticks pass.
    pub fn advance(&mut self, ticks: u64) {
        let end = self.ticks.saturating_add(ticks).min(LAST_TICK);
        if !self.skip_within_bands(end) {
            self.run(ticks, None, u64::MAX);
        }
    }

    /// Lets ticks pass until `condition` holds, but no more than `most`. Says whether it holds.
    pub fn advance_until(&mut self, condition: &Condition, most: u64) -> bool {
        self.run(most, Some(condition), u64::MAX);
        self.holds(condition)
    }

    /// Lets milliseconds pass. Part of a tick carries over to the next call.
    pub fn elapse(&mut self, ms: Num) {
        let ticks = self.whole_ticks(ms);
        self.advance(ticks);
    }

    /// [`Game::elapse`], for at most `steps` ticks that are not skipped. Gives the milliseconds
    /// that have yet to pass.
    pub fn elapse_in_part(&mut self, ms: Num, steps: u64) -> f64 {
        let ticks = self.whole_ticks(ms);
        let end = self.ticks.saturating_add(ticks).min(LAST_TICK);
        if !self.skip_within_bands(end) {
            self.run(ticks, None, steps);
        }
        (end - self.ticks) as f64 * TICK_MS
    }

    /// Plays an absence of `ms` milliseconds, with the offline limit and rate as they are now.
    pub fn away(&mut self, ms: Num) {
        let mut absence = self.leave(ms);
        self.catch_up(&mut absence, u64::MAX);
        self.come_back(absence);
    }

    /// Begins [`Game::away`] in parts. No move may be made before [`Game::come_back`].
    pub fn leave(&mut self, ms: Num) -> Absence {
        let program = &self.rules.program;
        let limit = self.sheet.eval(&program.offline_limit) * 1000.0.into();
        let ticks = self.whole_ticks(ms.min(limit) * self.sheet.eval(&program.offline_rate));
        let ticks = ticks.min(LAST_TICK - self.ticks);
        let real_ticks = (ms / TICK_MS.into()).to_f64() as u64;
        Absence { left: ticks, whole: ticks, real_ticks }
    }

    /// Plays on for at most `steps` ticks, not counting those that are skipped.
    pub fn catch_up(&mut self, absence: &mut Absence, steps: u64) {
        let from = self.ticks;
        self.is_away = true;
        self.run(absence.left, None, steps);
        self.is_away = false;
        absence.left -= self.ticks - from;
    }

    /// Ends an absence, and gives up what is left of it. Cooldowns count all of it even so.
    pub fn come_back(&mut self, absence: Absence) {
        let unplayed = absence.real_ticks.saturating_sub(absence.whole - absence.left);
        self.cool_down(Num::from(unplayed) / TICKS_PER_SECOND.into());
    }

    fn whole_ticks(&mut self, ms: Num) -> u64 {
        let total = Num::from(self.spare_ms) + ms.max(Num::ZERO);
        let ticks = (total / TICK_MS.into()).floor();
        self.spare_ms = total.take(ticks * TICK_MS.into()).to_f64();
        ticks.to_f64() as u64
    }

    fn run(&mut self, ticks: u64, until: Option<&Condition>, mut steps: u64) {
        let end = self.ticks.saturating_add(ticks).min(LAST_TICK);
        let program = &self.rules.program;
        let no_proof = SkipProof::default();
        let proofs = [&program.skip_proof, until.map_or(&no_proof, |until| &until.skip_proof)];
        // How many ticks in a row have been played one by one, with nothing to come of them.
        let mut dull = 0;
        while self.ticks < end && steps > 0 && !until.is_some_and(|condition| self.holds(condition))
        {
            let is_brief = self.begin_tick();
            let is_restless = |proof: &&SkipProof| self.sheet.holds(&proof.restless);
            if !is_brief && end - self.ticks > 1 && !proofs.iter().any(is_restless) {
                self.sheet.wake();
                self.skip_to_next_change(end, proofs[0].gates.iter().chain(&proofs[1].gates));
                dull = 0;
            } else if dull == DOZE_AFTER && until.is_none() {
                self.sheet.doze();
            }
            if self.ticks < end {
                dull = if self.step(is_brief) { 0 } else { dull + 1 };
                steps -= 1;
            }
        }
        self.sheet.wake();
    }

    /// Reads what the coming tick will do, and says whether that holds for it alone.
    pub(super) fn begin_tick(&mut self) -> bool {
        self.read_cycles();
        let is_brief = self.read_rates() || self.sheet.holds(&self.rules.program.busy);
        self.sheet.is_calm = !is_brief;
        is_brief
    }

    /// One tick: production, timers, unlocks and milestones, automation, and those again. Says
    /// whether it had more to do than production.
    fn step(&mut self, is_brief: bool) -> bool {
        let program = &self.rules.program;
        // Until the sheet is updated, every formula keeps its value from the tick's start.
        self.finish_cycles();
        // A shortage that begins or ends makes a tick brief.
        if is_brief {
            for stock in &program.stocks {
                self.sheet.set(stock.short, self.sheet.eval(&stock.is_short));
            }
        }
        self.move_to(self.ticks + 1);
        for index in 0..self.payouts.len() {
            let Payout { stock, amount, cap } = self.payouts[index];
            self.restock(stock, |amounts| amounts.earn(amount, cap));
        }
        self.payouts.clear();
        self.sheet.update();
        let has_endings = !self.endings.is_empty();
        if has_endings {
            self.sheet.wake();
            while let Some((cycle, times)) = self.endings.pop() {
                self.end_cycle(cycle, times);
            }
        }
        if !self.sheet.holds(&program.busy) && !self.sheet.holds(&program.due) {
            return has_endings;
        }
        self.sheet.wake();
        if self.sheet.holds(&program.busy) {
            self.run_timers();
        }
        self.settle();
        if self.sheet.holds(&program.busy) {
            self.automate();
            self.settle();
        }
        true
    }

    pub(super) fn write_clocks(&mut self) {
        for &(slot, time) in &self.clocks_at(self.ticks) {
            self.sheet.track(slot, time);
        }
    }

    #[inline(always)]
    pub(super) fn clocks_at(&self, tick: u64) -> [(Slot, Num); 3] {
        let time = Num::from(tick) / TICKS_PER_SECOND.into();
        [(TICKS, tick.into()), (PRESENT_TICKS, (tick - self.away_ticks).into()), (TIME, time)]
    }

    pub(super) fn move_to(&mut self, tick: u64) {
        self.away_ticks += if self.is_away { tick - self.ticks } else { 0 };
        let from = std::mem::replace(&mut self.ticks, tick);
        self.write_clocks();
        for stock in self.rules.program.stocks.keys() {
            let anchor = at(&self.anchors, stock);
            if !anchor.is_still() || anchor.tick > from {
                self.write_amounts(stock, anchor.at(tick));
            }
        }
    }
}
