//! Stops a game at a moment that the preview asks for.

use clicker_game::{Game, ThingId};

use super::{PATIENCE, Playthrough};
use crate::play::ticks;

const JUST_BEFORE_TICKS: u64 = 30;

#[derive(Clone, Copy)]
pub(crate) enum Moment {
    /// So many seconds in.
    At(f64),
    /// Just before a milestone: a few seconds short of it, or with the purchase that reaches it in hand.
    Before(ThingId),
}

impl<'t> Playthrough<'_, 't> {
    /// The game at a moment, if it gets there.
    pub(crate) fn visit(mut self, moment: Moment) -> Option<Game<'t>> {
        let limit = PATIENCE * ticks(self.shop.pacing.duration);
        let milestone = match moment {
            Moment::At(seconds) => {
                self.play_to(Some(ticks(seconds)).filter(|&tick| tick <= limit)?, &|| false);
                return Some(self.game);
            }
            Moment::Before(milestone) => milestone,
        };
        // A first game finds the moment, and a second stops short of it.
        let mut scout = self.clone();
        let is_ahead = |run: &Self| run.game.count(milestone).is_zero();
        while is_ahead(&scout) {
            if scout.game.ticks() >= limit || scout.has_run_away() {
                return None;
            }
            scout.look();
            if !is_ahead(&scout) {
                self.play_to(scout.game.ticks(), &|| false);
                return Some(self.game);
            }
            scout.wait_and_click();
        }
        self.play_to(scout.game.ticks().saturating_sub(JUST_BEFORE_TICKS), &|| false);
        Some(self.game)
    }
}
