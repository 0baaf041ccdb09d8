//! For the pacer, which changes a game's numbers in the middle of it.

use clicker_game::ir::{Kind, StockId};
use clicker_game::{Game, Json, Num, ThingId};

use super::{Ahead, Calendar, Clicks, Playthrough, Prestige, Progress, Trials, Until, Who};
use crate::play::log::Log;
use crate::play::shop::Shop;

/// The bots click at an average speed with this seed.
pub(crate) fn average_seed() -> u64 {
    let distance = |&seed: &u64| (super::click_luck(seed) - 0.5).abs();
    (1..=20).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1)
}

/// A game with nothing of its rules in it.
pub(crate) struct Paused {
    who: Who,
    save: Json,
    log: Log,
    prestige: Prestige,
    trials: Trials,
    ahead: Ahead,
    progress: Progress,
    calendar: Calendar,
    clicks: Clicks,
    purchases: u64,
}

impl<'s, 't> Playthrough<'s, 't> {
    pub(crate) fn pause(self) -> Paused {
        let Self {
            who,
            game,
            log,
            prestige,
            trials,
            ahead,
            progress,
            calendar,
            clicks,
            purchases,
            ..
        } = self;
        let save = game.to_json(None);
        Paused { who, save, log, prestige, trials, ahead, progress, calendar, clicks, purchases }
    }

    /// `shop` must have the same things as before.
    pub(crate) fn resume(shop: &'s Shop<'t>, paused: Paused) -> Option<Self> {
        let Paused {
            who,
            save,
            log,
            prestige,
            trials,
            ahead,
            progress,
            calendar,
            clicks,
            purchases,
        } = paused;
        let (game, _) = Game::from_json(shop.rules, &save).ok()?;
        let fresh = Self::new(shop, who, log.seed);
        let mut run = Self {
            game,
            log,
            prestige,
            trials,
            ahead,
            progress,
            calendar,
            clicks,
            purchases,
            ..fresh
        };
        run.planned.route_due = 0;
        run.replan();
        Some(run)
    }

    pub(crate) fn play_until(&mut self, tick: u64) {
        self.play(Until::Duration, tick, usize::MAX);
        self.replan();
    }

    /// Plays to the last moment of a visit, which is counted from 0.
    pub(crate) fn play_through_visit(&mut self, visit: usize) {
        while self.log.visits.len() <= visit && self.come_again() {}
        self.play_until(self.calendar.leaves_at);
    }

    /// Plays to the first moment of the next visit. Says whether it got there.
    pub(crate) fn come_again(&mut self) -> bool {
        let visits = self.log.visits.len();
        self.play_until(self.calendar.leaves_at + 1);
        self.log.visits.len() > visits
    }

    pub(crate) fn income_of(&self, stock: StockId) -> Num {
        self.plan.economy.stocks[stock].earnings()
    }

    /// The share by which one more of a thing would raise income.
    pub(crate) fn gain_of(&self, thing: ThingId) -> f64 {
        let mut game = self.without_boosts().unwrap_or_else(|| self.game.clone());
        game.rehearse(|game| {
            game.acquire(thing, 1);
            self.plan.economy.gain(self.shop, game)
        })
    }

    /// The seconds in which the best generator on offer pays for itself.
    pub(crate) fn best_payback(&self) -> Option<f64> {
        let paybacks = self.plan.market.priced().filter_map(|(index, stall)| {
            let listing = &self.shop.catalogue.listings[index];
            if listing.thing.kind != Kind::Generator {
                return None;
            }
            Some(stall.cost / self.gain_of(listing.id))
        });
        paybacks.filter(|payback| (1e-3..1e9).contains(payback)).reduce(f64::min)
    }
}
