//! When to reset.
//!
//! A reset is worth the logarithm of what it multiplies income by, over the time that the run
//! took. A bot resets once that has passed its peak, so long as the reward is a large one or
//! growth has flattened.

use clicker_game::ir::{self, Expr, Kind};
use clicker_game::{Game, Num, ThingId};

use super::catalogue::Listing;
use super::economy::Economy;
use super::log::Log;
use super::shop::Shop;

/// A reward that doubles income is worth starting over for.
const LARGE_GAIN: f64 = 1.0;
/// A run has flattened when its second half raised income by less than this share.
const FLAT_GROWTH: f64 = 0.5;
const SMALL_GAIN: f64 = 0.1;
/// How far below its peak a reset's worth must be, since rewards come in steps.
const PAST_PEAK: f64 = 0.97;
const SHORTEST_RUN_TICKS: u64 = 100;

#[derive(Clone, Default)]
pub(super) struct Prestige {
    /// For each reset, by thing: its best worth in this run.
    peaks: Vec<(ThingId, f64)>,
}

impl Prestige {
    /// The reset to use now, if any.
    pub(super) fn choose<'t>(
        &mut self,
        shop: &Shop<'t>,
        game: &mut Game<'t>,
        economy: &Economy,
        log: &Log,
    ) -> Option<ThingId> {
        let (now, start) = (game.ticks(), log.resets.last().map_or(0, |reset| reset.tick));
        // From the last in the file, as deeper layers come later and are worth more.
        for listing in shop.catalogue.resets.iter().rev() {
            let id = listing.id;
            if !game.can_act(id) || now < start + SHORTEST_RUN_TICKS {
                continue;
            }
            let is_flat = log.income_at(now)
                < log.income_at(start.midpoint(now)) * Num::from(1.0 + FLAT_GROWTH);
            // A challenge is entered when things have slowed, and is not thrown away for a reset.
            if listing.thing.active.is_some() && is_flat && listing.matters {
                self.peaks.clear();
                return Some(id);
            }
            let ends_one =
                listing.thing.ends.iter().any(|&active| !ir::read(game, active).is_zero());
            if listing.thing.active.is_some() || (ends_one && !is_flat) {
                continue;
            }
            let (gain, reaches_goal) = appraise(shop, game, economy, listing);
            let since =
                log.resets.iter().rfind(|reset| reset.thing == id).map_or(0, |reset| reset.tick);
            let worth = libm::log1p(gain.max(0.0)) / (now - since) as f64;
            let peak = self.raise_peak(listing.id, worth);
            // A reset that earns nothing at once, such as a challenge, is tried when things have slowed.
            let is_untried = game.count(id).is_zero() && listing.matters;
            let is_enough = gain >= LARGE_GAIN || (is_flat && gain >= SMALL_GAIN);
            if reaches_goal
                || (is_enough && worth < peak * PAST_PEAK)
                || (is_untried && is_flat && gain <= 0.0)
            {
                self.peaks.clear();
                return Some(listing.id);
            }
        }
        None
    }

    fn raise_peak(&mut self, reset: ThingId, worth: f64) -> f64 {
        let place = self.peaks.iter().position(|&(other, _)| other == reset).unwrap_or_else(|| {
            self.peaks.push((reset, 0.0));
            self.peaks.len() - 1
        });
        self.peaks[place].1 = self.peaks[place].1.max(worth);
        self.peaks[place].1
    }
}

/// The share by which the reward would raise income, and whether it would reach the goal.
fn appraise<'t>(
    shop: &Shop<'t>,
    game: &mut Game<'t>,
    economy: &Economy,
    reset: &Listing,
) -> (f64, bool) {
    let gifts: Vec<_> = reset
        .thing
        .outcome
        .gives
        .iter()
        .map(|gift| (gift.thing, ir::eval(game, &gift.amount)))
        .collect();
    let holds = |game: &Game, goal: &Expr| !ir::eval(game, goal).is_zero();
    let goal = shop.pacing.goal.as_ref().map(|(_, goal)| goal).filter(|goal| !holds(game, goal));
    // A currency that is to be spent counts by how much it adds to all that has been had of it.
    let to_spend = gifts
        .iter()
        .filter(|&&(thing, _)| shop.program.things[thing].kind == Kind::Currency)
        .map(|&(thing, amount)| {
            let is_wanted =
                shop.program.things[thing].stock.is_some_and(|stock| economy.is_wanted(stock));
            if is_wanted {
                (amount / game.lifetime(thing).max(Num::ONE)).to_f64().min(1e100)
            } else {
                0.0
            }
        });
    let to_spend = to_spend.fold(0.0, f64::max);
    game.rehearse(|game| {
        game.acquire(reset.id, 1);
        gifts.iter().for_each(|&(thing, amount)| game.give(thing, amount));
        (economy.gain(shop, game).max(to_spend), goal.is_some_and(|goal| holds(game, goal)))
    })
}
