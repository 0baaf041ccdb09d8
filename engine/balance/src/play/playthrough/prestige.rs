//! When to reset.
//!
//! A reset is worth the logarithm of what it multiplies income by, over the time that the run
//! took. A bot resets once that has passed its peak, so long as the reward is a large one or
//! growth has flattened, and waiting would open nothing better as soon.

use std::collections::BTreeMap;

use clicker_game::ir::{self, Expr, Kind, Thing};
use clicker_game::{Game, Num, Rehearsal, ThingId};

use super::Playthrough;
use crate::Bot;
use crate::play::log::First;
use crate::play::shop::Listing;
use crate::play::{seconds, ticks};

/// A reward that doubles income is worth starting over for.
const LARGE_GAIN: f64 = 1.0;
/// A run has flattened when its second half raised income by less than this share.
const FLAT_GROWTH: f64 = 0.5;
const SMALL_GAIN: f64 = 0.1;
/// How far below its peak a reset's worth must be, since rewards come in steps.
const PAST_PEAK: f64 = 0.97;
const SHORTEST_RUN_TICKS: u64 = 100;
/// In a run this many times as long as any before it, any reward will do.
const STALE_RUNS: u64 = 3;

/// Resets are weighed this many times in a run of any length.
const LOOKS_A_RUN: u64 = 25;
/// However little a reset adds, it is put off for no more than this many times its run.
const LONGEST_PUSH: f64 = 10.0;
/// The goal is in sight when it is no more than this many runs away at the present pace.
const SIGHT: f64 = 100.0;
/// With no copy to go by, a bot carries on for a goal that is within this many runs.
const FAR: f64 = 3.0;
const MOST_SPENDINGS: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Prestige {
    /// The reset that has been decided on.
    pub(super) chosen: Option<ThingId>,
    /// When this run began.
    pub(super) began: u64,
    /// When the resets are next weighed.
    pub(super) due: u64,
    longest_run: u64,
    /// Whether a reset that is worth something is being put off until its worth has peaked.
    pub(super) is_ripening: bool,
    /// For each reset, its best worth in its own run, and its latest.
    worths: BTreeMap<ThingId, (f64, f64)>,
    /// Each run that has ended: when, how much was cleared, and its last income.
    runs: Vec<(u64, usize, Num)>,
    /// Resets that clear so much or more are left alone until this time.
    held: (usize, u64),
    /// For each reset, how often it has been due for a small gain since waiting last paid.
    small_gains: BTreeMap<ThingId, u32>,
}

impl Prestige {
    /// A reset's own run takes in those of the resets that clear less.
    pub(super) fn start_of(&self, reset: &Thing) -> u64 {
        self.runs.iter().rfind(|run| run.1 >= reset.clears.len()).map_or(0, |run| run.0)
    }
}

impl<'t> Playthrough<'_, 't> {
    pub(super) fn begin_run(&mut self, reset: &Thing) {
        let now = self.now();
        let income = self.income();
        let things = &self.shop.program.things;
        let prestige = &mut self.prestige;
        prestige.longest_run = prestige.longest_run.max(now - prestige.began);
        (prestige.began, prestige.due) = (now, now + SHORTEST_RUN_TICKS);
        prestige.worths.retain(|&other, _| things[other].clears.len() > reset.clears.len());
        prestige.runs.push((now, reset.clears.len(), income));
        self.plan.economy.gifts.clear();
    }

    /// Whether the second half of a reset's own run has hardly raised the best income.
    pub(super) fn is_flat(&self, reset: &Thing) -> bool {
        let start = self.prestige.start_of(reset);
        let now = self.now();
        let best_by = |tick| {
            let runs = self.prestige.runs.iter().rev().take_while(|run| run.0 > start);
            runs.filter(|run| run.0 <= tick)
                .fold(self.log.income_at(tick), |best, run| best.max(run.2))
        };
        best_by(now) <= best_by(start.midpoint(now)) * Num::from(1.0 + FLAT_GROWTH)
    }

    /// Whether this run has nothing left to give.
    pub(super) fn is_stale(&self) -> bool {
        let Prestige { began, longest_run, .. } = self.prestige;
        let is_long = longest_run > 0 && self.now() - began >= STALE_RUNS * longest_run;
        let is_idle = self.plan.economy.stocks.iter().all(|stock| stock.pace.is_zero());
        is_long || (is_idle && self.plan.wanted.is_empty())
    }

    /// `calm` is the game without its passing boosts, if it has any.
    pub(super) fn consider_resets(&mut self, calm: Option<&mut Game<'t>>) {
        let now = self.now();
        let resets = &self.shop.catalogue.resets;
        let age = now - self.prestige.began;
        if now < self.prestige.due || self.prestige.chosen.is_some() {
            return;
        }
        let never = resets.is_empty() || self.bot == Bot::Idle;
        let step = (age / LOOKS_A_RUN).max(SHORTEST_RUN_TICKS / 5);
        self.prestige.due = if never { u64::MAX } else { now + step };
        self.prestige.is_ripening = false;
        if never || !resets.iter().any(|reset| self.game.can_act(reset.id)) {
            return;
        }
        let mut copy = None;
        let game = calm.unwrap_or_else(|| copy.insert(self.game.clone()));
        // From the last in the file, as deeper layers come later and are worth more.
        for reset in resets.iter().rev() {
            let is_held =
                reset.thing.clears.len() >= self.prestige.held.0 && now < self.prestige.held.1;
            if game.can_act(reset.id)
                && !self.habits.contains_key(&reset.id)
                && !self.would_end_venture(reset.thing)
                && self.is_time_for(game, reset)
                && !is_held
            {
                self.prestige.chosen = Some(reset.id);
                return;
            }
        }
    }

    fn is_time_for(&mut self, game: &mut Game<'t>, reset: &Listing) -> bool {
        let id = reset.id;
        let now = self.now();
        let (gain, reaches_goal) = self.appraise(game, reset);
        let since = now - self.prestige.start_of(reset.thing);
        let worth = libm::log1p(gain.max(0.0)) / since.max(SHORTEST_RUN_TICKS) as f64;
        let (peak, last) = self.prestige.worths.entry(id).or_default();
        let is_past_peak = worth < *peak * PAST_PEAK && worth < *last;
        (*peak, *last) = (peak.max(worth), worth);

        let is_old = now - self.prestige.began >= SHORTEST_RUN_TICKS;
        let is_flat = self.is_flat(reset.thing);
        let is_stale = self.is_stale();
        let is_fixed =
            reset.thing.outcome.gifts().all(|gift| matches!(gift.amount, Expr::Const(_)));
        let need = self.plan.route.need_of(game, id);
        // One that earns nothing at once is tried when things have slowed, and only once.
        let is_untried = reset.matters && !self.log.firsts.contains_key(&First::Bought(id));
        let is_enough =
            gain >= LARGE_GAIN || (is_flat && gain >= SMALL_GAIN) || (is_stale && gain > 0.0);
        let is_time = (is_enough && is_past_peak)
            || need.is_some_and(|need| {
                is_fixed || (!need.is_a_means && is_flat && (is_past_peak || gain <= 0.0))
            })
            || (is_untried && is_flat && gain <= 0.0);
        self.prestige.is_ripening |= gain >= SMALL_GAIN;
        reaches_goal
            || (is_time
                && is_old
                && self.calendar.has_time(now)
                && !self.is_worth_waiting(game, reset, gain))
    }

    /// The share by which the reward would raise income, and whether it would reach the goal.
    fn appraise(&self, game: &mut Game<'t>, reset: &Listing) -> (f64, bool) {
        let shop = self.shop;
        let economy = &self.plan.economy;
        let gifts =
            reset.thing.outcome.gives.iter().chain(
                reset.thing.outcome.one_of.first().into_iter().flat_map(|choice| &choice.gives),
            );
        let gifts: Vec<_> = gifts.map(|gift| (gift.thing, ir::eval(game, &gift.amount))).collect();
        let holds = |game: &Game, goal: &Expr| !ir::eval(game, goal).is_zero();
        let goal =
            shop.pacing.goal.as_ref().map(|(_, goal)| goal).filter(|goal| !holds(game, goal));
        // A currency that is to be spent, or whose good does not show in income, counts by how much
        // it adds to all that has been had of it: four times as much is taken to double income.
        let to_spend = gifts.iter().filter_map(|&(id, amount)| {
            let thing = &shop.program.things[id];
            let stock = thing
                .stock
                .filter(|&stock| thing.kind == Kind::Currency && economy.is_wanted(stock))?;
            let earned = ir::read(game, shop.program.stocks[stock].earned);
            let share = (amount / earned.max(Num::ONE)).to_f64().min(1e100);
            // The first are worth seeing.
            let is_new = earned.is_zero();
            Some((
                economy.is_spent[stock],
                if is_new { share } else { libm::sqrt(1.0 + share) - 1.0 },
            ))
        });
        let shares: Vec<_> = to_spend.collect();
        game.rehearse(|game| {
            game.acquire(reset.id, 1);
            gifts.iter().for_each(|&(thing, amount)| game.give(thing, amount));
            let gain = economy.gain(shop, game);
            let shares = shares.iter().filter(|(is_spent, _)| *is_spent || gain <= 0.0);
            let mut gain = shares.fold(gain, |gain, (_, share)| gain.max(*share));
            let mut reaches_goal = false;
            for _ in 0..MOST_SPENDINGS {
                reaches_goal |= goal.is_some_and(|goal| holds(game, goal));
                if self.spend_gifts(game, &gifts).is_none() {
                    break;
                }
                gain = gain.max(economy.gain(shop, game));
            }
            (gain, reaches_goal)
        })
    }

    /// Buys one thing with what a reset gives: what the goal needs, or else the cheapest.
    fn spend_gifts(&self, game: &mut Rehearsal, gifts: &[(ThingId, Num)]) -> Option<()> {
        let offers = self.shop.catalogue.listings.iter().filter_map(|listing| {
            let [share] = listing.thing.price() else { return None };
            let currency = self.shop.program.stocks[share.stock].thing;
            let is_given =
                gifts.iter().any(|gift| gift.0 == currency) && !listing.thing.kind.is_used();
            let price = (is_given && game.is_on_offer(listing.id))
                .then(|| ir::eval(game, &share.amount))?;
            let order = (self.plan.route.need_of(game, listing.id).is_none(), price);
            if game.count(currency).at_least(price) {
                Some((order, currency, listing.id))
            } else {
                None
            }
        });
        let ((_, price), currency, id) = offers.reduce(|a, b| if b.0 < a.0 { b } else { a })?;
        game.give(currency, -price);
        game.acquire(id, 1);
        Some(())
    }

    /// Where the goal is in sight, copies find out whether a reset would reach it sooner.
    pub(super) fn beats_carrying_on(&mut self, id: ThingId) -> bool {
        let reset = &self.shop.program.things[id];
        let now = self.now();
        let age = now - self.prestige.start_of(reset);
        let Some(wait) = self.wait_for_goal().filter(|&wait| wait <= SIGHT * seconds(age)) else {
            return !self.pays_more_later(id, age);
        };
        if !self.can_try() {
            return wait == 0.0 || wait > FAR * seconds(age);
        }
        let end = now + ticks(2.0 * wait).min(2 * ticks(self.duration())).max(2 * age);
        let held = (reset.clears.len(), u64::MAX);
        let carrying_on = self.try_out(|copy| copy.prestige.held = held, end).goal;
        let last_reset = |copy: &mut Self| {
            copy.prestige.held = held;
            copy.get(id);
        };
        if carrying_on == u64::MAX {
            return true;
        }
        let at_once = self.try_out(last_reset, carrying_on).goal;
        let later = |copy: &mut Self| {
            copy.prestige.held = held;
            copy.play_on(now + age, |_| false);
            copy.get(id);
        };
        if at_once < carrying_on && self.try_out(later, at_once).goal >= at_once {
            return true;
        }
        self.prestige.held = (held.0, now + age / 4);
        false
    }

    /// A peak of worth may be only the first. If a copy finds a higher one, the reset is held until then.
    fn pays_more_later(&mut self, id: ThingId, age: u64) -> bool {
        let (peak, _) = self.prestige.worths.get(&id).copied().unwrap_or_default();
        let is_small = peak * (age as f64) < libm::log1p(LARGE_GAIN);
        let tries = self.prestige.small_gains.entry(id).or_default();
        *tries += u32::from(is_small);
        if !is_small || !tries.is_power_of_two() || peak == 0.0 || !self.can_try() {
            return false;
        }
        let clears = self.shop.program.things[id].clears.len();
        let is_higher =
            |copy: &Self| copy.prestige.worths.get(&id).is_none_or(|worth| worth.0 > peak);
        let end = self.now() + LONGEST_PUSH as u64 * age;
        let copy = self.play_copy(|copy| copy.prestige.held = (clears, u64::MAX), end, is_higher);
        let is_better = is_higher(&copy) || copy.log.goal != self.log.goal;
        if is_better {
            self.prestige.held = (clears, copy.now() + 1);
            self.prestige.small_gains.remove(&id);
        }
        is_better
    }

    /// In seconds, as far as amounts tell. `None` if the way there has a reset in it, or there is no way.
    fn wait_for_goal(&self) -> Option<f64> {
        let route = &self.plan.route;
        let is_a_reset = |id| matches!(self.shop.rules.kind(id), Kind::Reset | Kind::Challenge);
        if self.shop.pacing.goal.is_none()
            || self.log.goal.is_some()
            || route.things(&self.game).any(|(id, _)| is_a_reset(id))
        {
            return None;
        }
        let economy = &self.plan.economy;
        let coming =
            route.holdings(self.shop, &self.game).filter(|it| !economy.stocks[it.0].pace.is_zero());
        Some(coming.map(|(stock, amount)| economy.wait(stock, amount)).sum())
    }

    /// Whether waiting would win a prize, or open a deeper reset, sooner than another
    /// run with `gain` would.
    fn is_worth_waiting(&self, game: &mut Game<'t>, reset: &Listing, gain: f64) -> bool {
        let shop = self.shop;
        let age = seconds(self.now() - self.prestige.began);
        let push = Num::from(age * (1.0 / gain.max(1.0 / LONGEST_PUSH)).max(1.0));
        let is_deeper = |other: &&Listing| {
            let mut gifts = reset.thing.outcome.gifts();
            gifts.any(|gift| shop.origins.takers[gift.thing].contains(&other.id))
        };
        let closed = shop.catalogue.resets.iter().filter(is_deeper);
        let closed: Vec<_> = closed
            .filter(|other| !game.can_act(other.id) && !self.would_end_venture(other.thing))
            .collect();
        let prizes = self.prizes_won(game);
        game.rehearse(|game| {
            for (stock, supply) in shop.program.stocks.iter().zip(&self.plan.economy.stocks) {
                game.give(stock.thing, supply.income.max(Num::ZERO) * push);
            }
            closed.iter().any(|other| game.can_act(other.id)) || self.prizes_won(game) > prizes
        })
    }
}
