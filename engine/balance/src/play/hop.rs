//! Passing over the looks at which a bot would do nothing.

use clicker_compiler::pacing::Pacing;
use clicker_game::ir::{Expr, Program};

use super::run::{PLAN_TICKS, Run, click_tick};

/// Whether all that a bot looks at, but for prices, changes only when the game's formulas do.
pub(super) fn is_possible(program: &Program, pacing: &Pacing) -> bool {
    let mut moves = vec![false; program.inputs as usize];
    program.moving_inputs().for_each(|slot| moves[slot as usize] = true);

    let mut watched: Vec<&Expr> = pacing.targets.iter().map(|target| &target.condition).collect();
    watched.extend(pacing.goal.iter().map(|(_, goal)| goal));
    // Resets are weighed only when a plan is made.
    for thing in program.things.iter().filter(|thing| thing.clears.is_empty()) {
        watched.extend(thing.offer.iter().flat_map(|offer| [&offer.requires, &thing.limit]));
        watched.extend(thing.timing.iter().map(|timing| &timing.is_rested));
    }
    let mut reads_a_mover = false;
    for formula in watched {
        formula.each_read(&mut |slot| reads_a_mover |= moves.get(slot as usize) == Some(&true));
    }
    let mut made = program.stocks.iter().map(|stock| &program.things[stock.thing as usize]);
    let has_made_goods = made.any(|thing| thing.offer.is_some() || thing.cycle.is_some());
    !reads_a_mover && !has_made_goods
}

impl Run<'_, '_> {
    /// After a look, clicks on to just before the next one that could differ. `goes_on` says whether
    /// the game lasts to a tick.
    #[inline]
    pub(super) fn hop(&mut self, goes_on: impl Fn(&Self, u64) -> bool) {
        let end = self.planned_at + PLAN_TICKS;
        let was_idle = self.planned_at < self.game.ticks() && self.plan.chores.is_empty();
        // A script has a line for each click.
        let is_plain = self.shop.can_hop && self.ticks_a_click > 1.0 && self.script.is_none();
        if !was_idle || !is_plain || self.next_click >= end || !goes_on(self, end) {
            return;
        }
        let has_affordable = self.plan.find_ceilings(self.shop, &self.game);
        let pace = self.ticks_a_click;
        let clicks = (self.clicks + 1..).map(|click| click_tick(click, pace));
        let made = self.game.click_quietly(clicks, end, &self.plan.ceilings);
        self.clicks += made;
        self.next_click = click_tick(self.clicks + 1, pace);
        if has_affordable {
            self.log.stay_affordable(self.game.ticks());
        }
    }
}
