//! What a bot does between two looks at the game.

use super::{PLAN_TICKS, Playthrough};
use crate::play::seconds;

/// A bot looks at the game at each click, and at least this often.
const LOOK_TICKS: u64 = 10;

impl Playthrough<'_, '_> {
    #[inline]
    pub(super) fn wait_and_click(&mut self) {
        let now = self.game.ticks();
        let wait = self.next_click.min(now + LOOK_TICKS) - now;
        self.game.advance(wait);
        self.write(format_args!("wait {}s", seconds(wait)));
        while self.next_click <= now + wait {
            self.clicks += 1;
            self.next_click = click_tick(self.clicks + 1, self.ticks_a_click);
            if self.game.click().is_ok() {
                self.write(format_args!("click"));
            }
        }
    }

    /// After a look, clicks on to just before the next one that could differ. `goes_on` says whether
    /// the game lasts to a tick.
    #[inline]
    pub(super) fn skip_looks(&mut self, goes_on: impl Fn(&Self, u64) -> bool) {
        let end = self.planned_at + PLAN_TICKS;
        let was_idle = self.planned_at < self.game.ticks() && self.plan.chores.is_empty();
        // A script has a line for each click.
        let is_plain =
            self.shop.can_skip_looks && self.ticks_a_click > 1.0 && self.script.is_none();
        if !was_idle || !is_plain || self.next_click >= end || !goes_on(self, end) {
            return;
        }
        let has_affordable = self.plan.find_ceilings(self.shop, &self.game);
        let pace = self.ticks_a_click;
        let clicks = (self.clicks + 1..).map(|click| click_tick(click, pace));
        let made = self.game.skip_clicks(clicks, end, &self.plan.ceilings);
        self.clicks += made;
        self.next_click = click_tick(self.clicks + 1, pace);
        if has_affordable {
            self.log.stay_affordable(self.game.ticks());
        }
    }
}

#[inline]
pub(super) fn click_tick(click: u64, ticks_a_click: f64) -> u64 {
    let exact = click as f64 * ticks_a_click;
    // Rounded up by hand, as `ceil` is a call on plain x86-64.
    (exact as u64).saturating_add(u64::from((exact as u64 as f64) < exact))
}
