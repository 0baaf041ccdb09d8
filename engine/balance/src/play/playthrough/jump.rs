//! Stops a game at a moment that the preview asks for.

use clicker_game::{Game, ThingId};

use super::{PATIENCE, Playthrough};
use crate::play::ticks;

const JUST_BEFORE_TICKS: u64 = 30;

#[derive(Clone, Copy)]
pub(crate) enum Moment {
    /// So many seconds in. A player is found as its next visit begins.
    At(f64),
    /// Just before a milestone: a few seconds short of it, or with the purchase that reaches it in hand.
    Before(ThingId),
}

impl<'t> Playthrough<'_, 't> {
    /// The game at a moment, and the time by the calendar, if it gets there.
    pub(crate) fn jump(mut self, moment: Moment) -> Option<(Game<'t>, u64)> {
        let limit = PATIENCE * ticks(self.shop.pacing.duration);
        let tick = match moment {
            Moment::At(seconds) => Some(ticks(seconds)).filter(|&tick| tick <= limit)?,
            Moment::Before(milestone) => self.clone().find(milestone, limit)?,
        };
        while self.now() < tick {
            if self.has_run_away() {
                return None;
            }
            self.look();
            self.pass_time(tick);
        }
        let now = self.now();
        Some((self.game, now))
    }

    /// The time at which to stop short of a milestone.
    fn find(mut self, milestone: ThingId, limit: u64) -> Option<u64> {
        let is_ahead = |run: &Self| run.game.count(milestone).is_zero();
        let mut looked_at = 0;
        while is_ahead(&self) {
            looked_at = Some(self.now()).filter(|&now| now < limit && !self.has_run_away())?;
            self.look();
            if !is_ahead(&self) {
                return Some(looked_at);
            }
            self.pass_time(limit);
        }
        let has_been_away = self.log.visits.last().is_some_and(|visit| visit.start > looked_at);
        Some(if has_been_away { looked_at } else { self.now().saturating_sub(JUST_BEFORE_TICKS) })
    }
}
