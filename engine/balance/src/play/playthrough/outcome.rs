//! Says honestly how a game stands when it is left.

use std::collections::BTreeMap;

use clicker_game::ir::{self, Kind};
use clicker_game::{Game, Num, ThingId};
use indexmap::IndexSet;

use super::{MOST_UNITS, Playthrough};
use crate::Bot;
use crate::play::log::{First, Log, Outcome};
use crate::play::plan::Route;
use crate::play::{DAY, seconds};

/// So many resets with nothing to show are a loop.
const LOOP: usize = 3;
/// A game that seems over is left alone for a month, or for this many ticks that cannot be skipped.
const IDLE_STEPS: u64 = 50_000;

impl Playthrough<'_, '_> {
    pub(crate) fn into_log(mut self) -> Log {
        let now = self.now();
        self.log.end = now;
        self.log.stays.iter_mut().for_each(|stay| stay.1 = stay.1.min(now));
        self.log.visits.pop_if(|visit| visit.start >= now);
        self.log
            .visits
            .last_mut()
            .into_iter()
            .filter(|visit| visit.end == visit.start)
            .for_each(|visit| visit.end = now);
        self.log.outcome = self.outcome();
        self.log.work = self.trials.work + self.trials.work_of_copies;
        self.log
    }

    fn outcome(&mut self) -> Outcome {
        let now = self.now();
        let since = self.progress.at;
        if self.log.goal.is_some() {
            return Outcome::Reached;
        } else if self.has_run_away() {
            return Outcome::RanAway(MOST_UNITS);
        } else if self.is_opening_only() {
            return Outcome::Opening;
        }
        self.planned.route_due = 0;
        self.replan();
        if self.plan.route.is_impossible
            && !Route::of(self.shop, &Game::new(self.shop.rules, 0)).is_impossible
        {
            let since = self.progress.lost_at.unwrap_or(now);
            return Outcome::DeadEnd { since, holds: self.holdings(), has_moves: true };
        }
        if let Some(neglected) = self.review_at_the_end() {
            return Outcome::Neglects(neglected);
        }
        let holds = self.holdings();
        let lacks = self
            .plan
            .route
            .things(&self.game)
            .filter(|(id, need)| !need.is_a_means && !self.shop.rules.is_hidden(*id));
        let lacks = lacks.map(|(id, _)| id).collect::<IndexSet<_>>().into_iter().collect();
        let slow = Outcome::Slow { lacks, too_hard: self.too_hard() };
        if since >= now - now / 4 {
            return slow;
        }
        let mut repeated = BTreeMap::new();
        for reset in self.log.resets.iter().filter(|reset| reset.tick > since) {
            *repeated.entry(reset.thing).or_insert(0) += 1;
        }
        if repeated.values().sum::<usize>() >= LOOP {
            return Outcome::Loops(since, repeated.into_iter().collect());
        }
        if self.is_gaining() {
            return slow;
        }
        let mut later = self.game.clone();
        let mut open = self.open_moves(&later);
        if open.is_empty() {
            later.elapse_in_part(Num::from(seconds(30 * DAY) * 1000.0), IDLE_STEPS);
            open = self.open_moves(&later);
        }
        match open.is_empty() {
            true => Outcome::DeadEnd { since, holds, has_moves: false },
            false => Outcome::Stands(since, open),
        }
    }

    fn holdings(&self) -> Vec<(ThingId, Num)> {
        let things = self.shop.rules.things().filter(|&id| !self.shop.rules.is_hidden(id));
        things.map(|id| (id, self.game.count(id))).filter(|(_, count)| !count.is_zero()).collect()
    }

    /// A move that helps, and that it has never made.
    fn review_at_the_end(&mut self) -> Option<ThingId> {
        if self.bot == Bot::Idle {
            return None;
        }
        self.review().filter(|&id| !self.log.firsts.contains_key(&First::Bought(id)))
    }

    /// Whether it is coming nearer to a purchase, a reset or something that the goal needs.
    fn is_gaining(&self) -> bool {
        let plan = &self.plan;
        let shop = self.shop;
        let is_coming = |wait: f64| wait > 0.0 && wait.is_finite();
        let is_rising = |(stock, amount): (ir::StockId, Num)| {
            let supply = &plan.economy.stocks[stock];
            supply.income > Num::ZERO && supply.cap.at_least(amount)
        };
        plan.wanted.iter().any(|&place| is_coming(plan.market.stalls[place].wait))
            || plan.route.holdings(shop, &self.game).any(is_rising)
    }

    fn open_moves(&self, game: &Game) -> Vec<ThingId> {
        let is_open = |&(id, thing): &(ThingId, &ir::Thing)| {
            let is_held = |share: &ir::Share| {
                let amount = ir::eval(game, &share.amount);
                game.count(self.shop.program.stocks[share.stock].thing).at_least(amount)
                    || self.plan.economy.wait(share.stock, amount).is_finite()
            };
            let is_sold = thing.offer.as_ref().is_some_and(|offer| offer.sell.is_some());
            let can_get = game.is_on_offer(id) && thing.price().iter().all(is_held);
            let is_left = thing.active.is_some_and(|slot| !ir::read(game, slot).is_zero());
            !thing.hidden
                && thing.kind != Kind::Event
                && (can_get || is_left || (is_sold && !game.count(id).is_zero()))
        };
        self.shop.program.things.iter_enumerated().filter(is_open).map(|(id, _)| id).collect()
    }
}
