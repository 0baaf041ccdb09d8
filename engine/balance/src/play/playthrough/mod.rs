//! The loop of a bot's game: wait, click, look, buy.

mod ahead;
mod calendar;
mod clicks;
mod jump;
mod moves;
mod news;
mod outcome;
mod prestige;
mod record;
mod resume;
mod trial;

use clicker_compiler::pacing::{Checks, Habits, Manner};
use clicker_game::ir::StockId;
use clicker_game::{Game, Num, TICKS_PER_SECOND};
use typed_index_collections::TiVec;

use super::log::Log;
use super::plan::{Plan, Route};
use super::shop::Shop;
use super::{MINUTE, draw, generator, ticks};
use crate::Bot;
use ahead::Ahead;
use calendar::Calendar;
use clicks::Clicks;
pub(crate) use jump::Moment;
use news::Lately;
use prestige::Prestige;
use record::Progress;
pub(crate) use resume::{Paused, average_seed};
use trial::Trials;

/// Effects may read time or amounts, so a plan does not stand for ever.
const PLAN_TICKS: u64 = 300;
/// What goes on all the time is reason to plan again only so often.
const ROUTINE_TICKS: u64 = 60;
/// In a long run, a plan may stand for this fraction of it.
const PLANS_A_RUN: u64 = 200;
/// A game in which this many units are bought one by one between two resets has run away, and ends.
const MOST_UNITS: u64 = 300_000;
/// A bot that has not reached the goal plays on for up to this many durations.
const PATIENCE: u64 = 4;
/// Where a theme has players, the bots that never leave play this long.
pub(crate) const OPENING: u64 = 80 * MINUTE;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Who {
    Bot(Bot),
    /// By its place among the theme's.
    Player(usize),
}

impl From<Bot> for Who {
    fn from(bot: Bot) -> Self {
        Self::Bot(bot)
    }
}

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
    Goal,
}

#[derive(Clone)]
pub(crate) struct Playthrough<'s, 't> {
    shop: &'s Shop<'t>,
    pub(crate) who: Who,
    bot: Bot,
    checks: &'t Checks,
    pub(crate) game: Game<'t>,
    pub(crate) log: Log,
    goal: Goal,
    plan: Plan,
    planned: Planned,
    prestige: Prestige,
    habits: &'t Habits,
    trials: Trials,
    ahead: Ahead,
    progress: Progress,
    lately: Lately,
    calendar: Calendar,
    clicks: Clicks,
    /// Scratch space for how much of each stock would be news.
    ceilings: TiVec<StockId, Num>,
    purchases: u64,
    /// Since the last reset.
    units: u64,
    script: Option<String>,
}

/// Until when the plan and its route stand, by the game's own clock.
#[derive(Clone, Copy, Default)]
struct Planned {
    due: u64,
    at: u64,
    firings: u64,
    rare_firings: u64,
    route_due: u64,
    firsts: usize,
}

impl<'s, 't> Playthrough<'s, 't> {
    pub(crate) fn new(shop: &'s Shop<'t>, who: Who, seed: u64) -> Self {
        let pacing = shop.pacing;
        let speed = pacing.clicks_per_second * (0.8 + 0.4 * click_luck(seed));
        let speed = if shop.program.click.is_some() { speed } else { 0.0 };
        let (bot, player) = match who {
            Who::Bot(bot) => (bot, None),
            Who::Player(place) => (bot_of(pacing.players[place].manner), pacing.players.get(place)),
        };
        let checks = player.map_or(&pacing.checks, |player| &player.checks);
        let mut run = Self {
            shop,
            who,
            bot,
            checks,
            game: Game::new(shop.rules, seed),
            log: Log::default(),
            goal: pacing.goal.as_ref().map_or(Goal::None, |_| Goal::Stated),
            plan: Plan::new(bot, speed, generator(seed, 2)),
            planned: Planned::default(),
            prestige: Prestige::default(),
            habits: player.map_or(&pacing.habits, |player| &player.habits),
            trials: Trials::default(),
            ahead: Ahead::default(),
            progress: Progress::default(),
            lately: Lately::default(),
            calendar: Calendar::new(player, seed),
            clicks: Clicks::new(TICKS_PER_SECOND as f64 / speed),
            ceilings: TiVec::new(),
            purchases: 0,
            units: 0,
            script: None,
        };
        let is_judged = bot == Bot::Greedy || player.is_some();
        run.log.targets = vec![None; if is_judged { checks.targets.len() } else { 0 }];
        run.log.seed = seed;
        run.log.visits.extend(player.map(|_| Default::default()));
        run.forget_grudges();
        run.replan();
        run
    }

    pub(crate) fn aim_for(&mut self, goal: Goal) {
        self.goal = goal;
        if let Goal::Income(mark) = goal {
            let reached = self.log.incomes.iter().find(|(_, income)| income.at_least(mark));
            self.log.goal = reached.map(|&(tick, _)| tick);
        }
    }

    /// By the calendar.
    #[inline]
    pub(crate) fn now(&self) -> u64 {
        self.game.ticks().saturating_add_signed(self.calendar.offset)
    }

    pub(crate) fn duration(&self) -> f64 {
        self.shop.pacing.duration
    }

    fn is_opening_only(&self) -> bool {
        matches!(self.who, Who::Bot(_)) && !self.shop.pacing.players.is_empty()
    }

    /// When the game would end, if nothing more were reached.
    pub(crate) fn end(&self, until: Until) -> u64 {
        let duration = ticks(self.shop.pacing.duration);
        let for_target = |place: usize| match self.log.targets.get(place) {
            Some(None) => duration.max(2 * ticks(self.checks.targets[place].window[1])),
            _ => 0,
        };
        let for_all = match self.log.goal {
            Some(_) => (0..self.log.targets.len()).map(for_target).max().unwrap_or(0),
            None => u64::MAX,
        };
        let end = match until {
            Until::Duration => for_all.max(duration),
            Until::Judged => for_all,
            Until::Goal => self.log.goal.map_or(u64::MAX, |_| 0),
        };
        end.min(if self.is_opening_only() { OPENING } else { PATIENCE * duration })
    }

    /// Plays for at most `looks`, and no further than `pause`. Says whether it has stopped at that
    /// or at its end. How a game is sliced does not change it.
    pub(crate) fn play(&mut self, until: Until, pause: u64, looks: usize) -> bool {
        for _ in 0..looks {
            let end = self.end(until).min(pause);
            self.log.end = self.now();
            if self.now() >= end || self.has_run_away() {
                return true;
            }
            self.look();
            self.pass_time(self.end(until).min(pause));
        }
        self.log.end = self.now();
        false
    }

    /// Shuns only what its habits see to.
    fn forget_grudges(&mut self) {
        self.plan.shunned = self.habits.keys().copied().collect();
    }

    fn has_run_away(&self) -> bool {
        self.units.max(self.purchases) > MOST_UNITS
    }

    /// Whether something has come about that the plan does not know of.
    #[inline]
    fn has_news(&self, game: &Game) -> bool {
        let stocks = &self.shop.program.stocks;
        let is_held =
            |&(stock, amount): &(StockId, Num)| game.count(stocks[stock].thing).at_least(amount);
        let is_stale = game.firings() != self.planned.firings
            && game.ticks() >= self.planned.at + ROUTINE_TICKS;
        is_stale
            || game.rare_firings() != self.planned.rare_firings
            || self.plan.marks.iter().any(is_held)
            || self.plan.market.barred.iter().any(|&id| game.is_on_offer(id))
    }

    /// The game with no passing boost, if one is running.
    #[inline]
    fn without_boosts(&self) -> Option<Game<'t>> {
        let mut calm = None;
        for &boost in self.shop.timed_boosts.iter().filter(|&&boost| !self.is_inside(boost)) {
            if !self.game.count(boost).is_zero() {
                _ = calm.get_or_insert_with(|| self.game.clone()).give(boost, -Num::ONE);
            }
        }
        calm
    }

    fn replan(&mut self) {
        let tick = self.game.ticks();
        let now = self.now();
        // A boost that runs out is no ground for a plan, so it is made on a game without them.
        let mut calm = self.without_boosts();
        let lifetime = PLAN_TICKS.max((now - self.prestige.began) / PLANS_A_RUN);
        let lifetime = if self.calendar.has_visits() { PLAN_TICKS } else { lifetime };
        self.trials.work += self.shop.program.things.len() as u64;
        // A step of work by hand is over with each rank.
        let may_have_risen = !self.shop.catalogue.activities.is_empty()
            && self.game.rare_firings() != self.planned.rare_firings;
        if tick >= self.planned.route_due
            || may_have_risen
            || self.log.firsts.len() != self.planned.firsts
        {
            self.plan.route = Route::of(self.shop, &self.game);
            let lost_at = self.progress.lost_at.unwrap_or(now);
            self.progress.lost_at =
                if self.plan.route.is_impossible { Some(lost_at) } else { None };
            (self.planned.route_due, self.planned.firsts) =
                (tick + lifetime, self.log.firsts.len());
        }
        self.hold_back();
        let horizon = self.calendar.seconds_left(now);
        self.plan.make(self.shop, calm.as_mut().unwrap_or(&mut self.game), horizon);
        self.planned.at = tick;
        self.planned.firings = self.game.firings();
        self.planned.rare_firings = self.game.rare_firings();
        self.note_changes();
        self.consider_resets(calm.as_mut());
        self.planned.due = tick + lifetime.min(self.prestige.due.saturating_sub(now)).max(1);
    }
}

fn click_luck(seed: u64) -> f64 {
    draw(&mut generator(seed, 1))
}

fn bot_of(manner: Manner) -> Bot {
    match manner {
        Manner::Greedy => Bot::Greedy,
        Manner::Cheapest => Bot::Cheapest,
        Manner::Random => Bot::Random,
        Manner::Idle => Bot::Idle,
    }
}
