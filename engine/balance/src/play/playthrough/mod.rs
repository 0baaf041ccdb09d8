//! The loop of a bot's game: wait, click, look, buy.

mod clicks;
mod record;
mod visit;

use clicker_game::ir::{self, Kind};
use clicker_game::{Game, Num, Quantity, TICKS_PER_SECOND, ThingId};
use rand_pcg::Pcg32;

use super::log::{First, Log, Purchase};
use super::plan::Plan;
use super::prestige::Prestige;
use super::shop::Shop;
use super::{draw, generator, ticks};
use crate::Bot;
use clicks::click_tick;
pub(crate) use visit::Moment;

/// Effects may read time or amounts, so a plan does not stand for ever.
const PLAN_TICKS: u64 = 300;
const MOST_MOVES_A_LOOK: usize = 8;
/// Past this many purchases a bot buys in bulk, or a game that has run away would never end.
const HURRY_FROM: usize = 5_000;
/// A game in which this many units have been bought one by one has run away for listing, and ends.
const MOST_UNITS: u64 = 300_000;
/// A bot that has not reached the goal plays on for up to this many durations.
const PATIENCE: u64 = 4;

#[derive(Clone, Copy, Default)]
pub(crate) enum Goal {
    /// Not yet known.
    #[default]
    None,
    /// The theme's `goal`, or its ending.
    Stated,
    Income(Num),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    /// The whole duration, and on to the goal.
    Duration,
    /// No longer than the rules and targets need.
    Judged,
}

#[derive(Clone)]
pub(crate) struct Playthrough<'s, 't> {
    shop: &'s Shop<'t>,
    pub(crate) bot: Bot,
    pub(crate) game: Game<'t>,
    pub(crate) log: Log,
    goal: Goal,
    plan: Plan,
    prestige: Prestige,
    /// The reset that the plan has decided on.
    reset: Option<ThingId>,
    planned_at: u64,
    planned_firings: u64,
    whim: Pcg32,
    ticks_a_click: f64,
    units: u64,
    clicks: u64,
    next_click: u64,
    script: Option<String>,
}

impl<'s, 't> Playthrough<'s, 't> {
    pub(crate) fn new(shop: &'s Shop<'t>, bot: Bot, seed: u64) -> Self {
        let speed = shop.pacing.clicks_per_second * (0.8 + 0.4 * draw(&mut generator(seed, 1)));
        let speed = if shop.program.click.is_some() { speed } else { 0.0 };
        let mut run = Self {
            shop,
            bot,
            game: Game::new(shop.rules, seed),
            log: Log::default(),
            goal: Goal::None,
            plan: Plan::default(),
            prestige: Prestige::default(),
            reset: None,
            planned_at: 0,
            planned_firings: 0,
            whim: generator(seed, 2),
            ticks_a_click: TICKS_PER_SECOND as f64 / speed,
            units: 0,
            clicks: 0,
            next_click: 0,
            script: None,
        };
        let targets = if bot == Bot::Greedy { shop.pacing.targets.len() } else { 0 };
        run.log.targets = vec![None; targets];
        run.plan.economy.clicks_per_second = speed.into();
        run.next_click = click_tick(1, run.ticks_a_click);
        run.replan();
        run
    }

    pub(crate) fn aim_for(&mut self, goal: Goal) {
        self.goal = goal;
        if let Goal::Income(mark) = goal {
            self.log.goal = self
                .log
                .incomes
                .iter()
                .find(|(_, income)| income.at_least(mark))
                .map(|&(tick, _)| tick);
        }
    }

    pub(crate) fn play_to(&mut self, tick: u64, is_cancelled: &dyn Fn() -> bool) {
        self.play_while(is_cancelled, |_, now| now < tick);
    }

    pub(crate) fn finish(&mut self, until: Until, is_cancelled: &dyn Fn() -> bool) {
        let pacing = self.shop.pacing;
        let duration = ticks(pacing.duration);
        let least = if until == Until::Duration { duration } else { 0 };
        self.play_while(is_cancelled, |run, now| {
            let mut targets = run.log.targets.iter().zip(&pacing.targets);
            let mut awaits_target = || {
                targets.any(|(met, target)| {
                    met.is_none() && now < duration.max(2 * ticks(target.window[1].min(1e12)))
                })
            };
            now < least
                || (now < PATIENCE * duration && (run.log.goal.is_none() || awaits_target()))
        });
    }

    fn play_while(
        &mut self,
        is_cancelled: &dyn Fn() -> bool,
        goes_on: impl Fn(&Self, u64) -> bool,
    ) {
        for looks in 0_u64.. {
            if !goes_on(self, self.game.ticks())
                || self.has_run_away()
                || (looks % 256 == 0 && is_cancelled())
            {
                break;
            }
            self.look();
            self.skip_looks(&goes_on);
            self.wait_and_click();
        }
        self.log.end = self.game.ticks();
    }

    #[inline]
    fn look(&mut self) {
        let now = self.game.ticks();
        self.run_errands();
        let has_opened = self.plan.awaited.iter().any(|&id| self.game.is_on_offer(id));
        if has_opened
            || self.game.firings() != self.planned_firings
            || now >= self.planned_at + PLAN_TICKS
        {
            self.replan();
        }
        self.check_conditions();
        if let Some(reset) = self.reset.take() {
            self.get(reset);
        }
        if let Some(staffing) = self.plan.staffing.take() {
            for (job, workers) in staffing {
                if self.game.assign(job, workers).is_ok() {
                    self.write(format_args!(
                        "assign {} {workers}",
                        self.shop.program.things[job].id
                    ));
                    self.log.firsts.entry(First::Bought(job)).or_insert(now);
                }
            }
            self.replan();
        }
        if let Some((sold, bought)) = self.plan.swap.take()
            && self.game.sell(sold).is_ok()
        {
            self.write(format_args!("sell {}", self.shop.program.things[sold].id));
            self.get(bought);
        }
        let mut affordable =
            self.plan.offers.iter().filter(|offer| self.plan.can_afford(&self.game, offer));
        if affordable.next().is_some() {
            self.log.note_affordable(now);
            if self.log.first_choice.is_none() && affordable.next().is_some() {
                self.log.first_choice = Some(now);
            }
        } else if self.plan.chores.is_empty() {
            return;
        }
        for thing in self.plan.chores.clone() {
            let rules = &self.shop.program.things[thing];
            let is_running = |gift: &ir::Gift| {
                self.shop.timed_boosts.contains(&gift.thing)
                    && !self.game.count(gift.thing).is_zero()
            };
            let is_open =
                self.game.is_on_offer(thing) && (!rules.kind.is_used() || self.game.can_act(thing));
            if is_open && !rules.outcome.gives.iter().any(is_running) {
                self.get(thing);
            }
        }
        for _ in 0..if self.is_hurried() { 1 } else { MOST_MOVES_A_LOOK } {
            let Some(thing) = self.pick() else { break };
            self.get(thing);
        }
    }

    /// Catches events and starts manual cycles.
    #[inline]
    fn run_errands(&mut self) {
        for &id in &self.shop.errands {
            let thing = &self.shop.program.things[id];
            if self.game.act(id).is_ok() {
                self.write(format_args!("use {}", thing.id));
                if thing.kind == Kind::Event {
                    self.replan();
                }
            }
        }
    }

    fn has_run_away(&self) -> bool {
        self.units > MOST_UNITS
    }

    fn is_hurried(&self) -> bool {
        self.log.purchases.len() >= HURRY_FROM
    }

    #[inline]
    fn pick(&mut self) -> Option<ThingId> {
        let is_affordable = |offer: &&_| self.plan.can_afford(&self.game, offer);
        if self.bot == Bot::Random {
            let lasting =
                || self.plan.offers.iter().filter(|offer| offer.is_lasting).filter(is_affordable);
            if let count @ 1.. = lasting().count() {
                return lasting()
                    .nth((draw(&mut self.whim) * count as f64) as usize)
                    .map(|offer| offer.thing);
            }
        }
        self.plan.wanted.iter().find(is_affordable).map(|offer| offer.thing)
    }

    /// Buys or uses a thing, and plans again.
    fn get(&mut self, id: ThingId) {
        let thing = &self.shop.program.things[id];
        let is_free =
            thing.price().iter().all(|share| ir::eval(&self.game, &share.amount).is_zero());
        let quantity = if self.is_hurried() && !is_free && !thing.kind.is_used() {
            Quantity::Max
        } else {
            Quantity::Units(1)
        };
        let main = self.shop.rules.main_currency();
        let shares = self.game.quote(id, quantity).map(|quote| quote.price).unwrap_or_default();
        let price = shares
            .iter()
            .find(|(currency, _)| *currency == main)
            .map_or(Num::ZERO, |share| share.1);
        let before = self.income();
        if matches!(thing.kind, Kind::Reset | Kind::Challenge) && self.game.can_act(id) {
            self.note_reset(id);
        }
        let outcome = if thing.kind.is_used() {
            self.game.act(id).map(|()| 1)
        } else {
            self.game.buy(id, quantity)
        };
        self.replan();
        let Ok(units @ 1..) = outcome else { return };
        match (thing.kind, units) {
            (Kind::Choice, _) => self.write(format_args!("choose {}", thing.id.replace('.', " "))),
            (kind, _) if kind.is_used() => self.write(format_args!("use {}", thing.id)),
            (_, 1) => self.write(format_args!("buy {}", thing.id)),
            _ => self.write(format_args!("buy {} max", thing.id)),
        }
        let has_closed_form = thing.offer.as_ref().is_some_and(|offer| offer.geometric.is_some());
        self.units += if has_closed_form { units.min(1_000) } else { units };
        let tick = self.game.ticks();
        self.log.firsts.entry(First::Bought(id)).or_insert(tick);
        if !is_free {
            self.log.purchases.push(Purchase {
                tick,
                thing: id,
                units,
                price,
                added: self.income() - before,
            });
        }
        self.check_conditions();
    }

    fn income(&self) -> Num {
        self.plan.economy.stocks[self.shop.program.main_stock].income
    }

    fn replan(&mut self) {
        let now = self.game.ticks();
        // A boost that runs out is no ground for a plan, so it is made on a game without them.
        let mut calm = None;
        for &boost in &self.shop.timed_boosts {
            if !self.game.count(boost).is_zero() {
                _ = calm.get_or_insert_with(|| self.game.clone()).give(boost, -Num::ONE);
            }
        }
        let game = calm.as_mut().unwrap_or(&mut self.game);
        self.plan.make(self.shop, game, self.bot);
        if self.bot != Bot::Idle && !self.shop.catalogue.resets.is_empty() && self.reset.is_none() {
            self.reset = self.prestige.choose(self.shop, game, &self.plan.economy, &self.log);
        }
        (self.planned_at, self.planned_firings) = (now, self.game.firings());
        self.note_changes();
    }
}
