//! Decisions that are made by playing a copy of the game ahead: ventures, and forks.

use std::collections::BTreeMap;

use clicker_game::ir::{self, Thing};
use clicker_game::{Game, Num, ThingId};

use super::Playthrough;
use crate::Bot;
use crate::play::log::Log;
use crate::play::plan::Route;
use crate::play::shop::Venture;
use crate::play::{DAY, MINUTE};

/// A copy plays for at least this long, and a player's for a day.
const SHORTEST_LOOK_AHEAD: u64 = 10 * MINUTE;
/// After a venture is found too hard, the game goes on for this share longer before it is tried again.
const RETRY_SHARE: f64 = 0.3;
/// So soon after a reset, a venture throws nothing away.
const FRESH_TICKS: u64 = 20;
const MOST_WAYS: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Ahead {
    /// Whether this is such a copy, which makes none of its own.
    is_copy: bool,
    inside: Option<Inside>,
    /// For each venture, by its place, the time before which it is not tried.
    retries: BTreeMap<usize, u64>,
    due: u64,
    /// For the first way of each fork: how often it has been met, and the way that was best.
    forks: BTreeMap<ThingId, (u32, ThingId)>,
}

#[derive(Clone, Copy)]
struct Inside {
    place: usize,
    prizes: Num,
    deadline: u64,
}

impl<'s, 't> Playthrough<'s, 't> {
    fn venture(&self) -> Option<&'s Venture> {
        self.ahead.inside.map(|inside| &self.shop.ventures[inside.place])
    }

    /// Whether a thing is the mark of the venture that it is in.
    pub(super) fn is_inside(&self, mark: ThingId) -> bool {
        self.venture().is_some_and(|venture| venture.mark == Some(mark))
    }

    /// Shuns whatever one more of would spoil the venture that it is in.
    pub(super) fn hold_back(&mut self) {
        let Some(venture) = self.venture().filter(|venture| !venture.ceilings.is_empty()) else {
            return;
        };
        let program = self.shop.program;
        for &(slot, _) in venture
            .ceilings
            .iter()
            .filter(|ceiling| ir::read(&self.game, ceiling.0).at_least(ceiling.1))
        {
            // The slot may be a group's sum.
            let counts = program.upstream(&[&ir::Expr::Slot(slot)]);
            let goods = self.shop.catalogue.listings.iter().filter(|listing| {
                counts[listing.thing.count] && !venture.prizes.contains(&listing.id)
            });
            self.plan.shunned.extend(goods.map(|listing| listing.id));
        }
    }

    pub(super) fn must_count_its_steps(&self) -> bool {
        self.venture().is_some_and(|venture| !venture.ceilings.is_empty())
    }

    /// The ventures that it has found too hard, and has not won since.
    pub(super) fn too_hard(&self) -> Vec<ThingId> {
        self.ahead.retries.keys().map(|&place| self.shop.ventures[place].entry).collect()
    }

    pub(super) fn would_end_venture(&self, reset: &Thing) -> bool {
        self.venture().is_some_and(|venture| {
            let clears = |mark| {
                reset.clears.iter().any(|clear| {
                    clear.thing == mark && ir::eval(&self.game, &clear.is_kept).is_zero()
                })
            };
            let is_prize = venture
                .prizes
                .iter()
                .any(|&prize| self.shop.program.things[prize].count == reset.count);
            !is_prize && (reset.ends.contains(&venture.entry) || venture.mark.is_some_and(clears))
        })
    }

    /// A count that rises with each prize of the venture that it is in, or that is about to come.
    pub(super) fn prizes_won(&self, game: &Game) -> Num {
        let prizes = self.venture().into_iter().flat_map(|venture| &venture.prizes);
        prizes.fold(Num::ZERO, |won, &prize| {
            let automation = self.shop.program.things[prize].automation.as_ref();
            let is_due = automation.is_some_and(|auto| !ir::eval(game, &auto.ready).is_zero());
            won + game.count(prize) + is_due.into()
        })
    }

    /// A copy that keeps of the log only what its decisions go by.
    fn copy(&mut self) -> Self {
        let log = std::mem::take(&mut self.log);
        let script = self.script.take();
        let mut copy = self.clone();
        let starts =
            self.shop.catalogue.resets.iter().map(|reset| self.prestige.start_of(reset.thing));
        let start = starts.min().unwrap_or(self.prestige.began);
        let from = log.incomes.partition_point(|&(tick, _)| tick < start);
        copy.log = Log::default();
        copy.log.incomes = log.incomes[from.saturating_sub(1)..].into();
        (copy.log.firsts, copy.log.goal) = (log.firsts.clone(), log.goal);
        copy.log.first_choice = log.first_choice;
        copy.ahead.is_copy = true;
        (self.log, self.script) = (log, script);
        copy
    }

    fn play_ahead(&mut self, end: u64, is_done: impl Fn(&Self) -> bool) {
        while self.now() < end && !self.has_run_away() && !is_done(self) {
            self.look();
            if !is_done(self) {
                self.pass_time(end);
            }
        }
    }

    fn look_ahead(&self, share: f64) -> u64 {
        let least = if self.calendar.has_visits() { DAY } else { SHORTEST_LOOK_AHEAD };
        least.max((self.now() as f64 * share) as u64)
    }

    #[inline]
    pub(super) fn see_to_ventures(&mut self) {
        if self.shop.ventures.is_empty() {
            return;
        }
        let now = self.now();
        if let Some(inside) = self.ahead.inside {
            self.leave_when_done(inside);
        } else if !self.ahead.is_copy && self.bot != Bot::Idle && self.calendar.has_time(now) {
            let is_due = now >= self.ahead.due && !self.prestige.is_ripening;
            let is_fresh = now > 0 && now - self.prestige.began < FRESH_TICKS;
            if !is_due && !is_fresh {
                return;
            }
            self.ahead.due = now + MINUTE / 2;
            (0..self.shop.ventures.len()).any(|place| {
                let entry = &self.shop.program.things[self.shop.ventures[place].entry];
                let loses_nothing =
                    is_fresh && self.prestige.start_of(entry) == self.prestige.began;
                (loses_nothing || (is_due && self.is_flat(entry))) && self.try_venture(place)
            });
        }
    }

    /// Enters a venture if a copy wins it soon enough.
    fn try_venture(&mut self, place: usize) -> bool {
        let venture = &self.shop.ventures[place];
        let now = self.now();
        let is_left = |&prize: &ThingId| {
            let thing = &self.shop.program.things[prize];
            let is_reached_once = thing.offer.is_none() && !self.game.count(prize).is_zero();
            !is_reached_once && !self.game.count(prize).at_least(ir::eval(&self.game, &thing.limit))
        };
        let is_due = self.ahead.retries.get(&place).is_none_or(|&retry| now >= retry);
        if !is_due || !self.game.can_act(venture.entry) || !venture.prizes.iter().any(is_left) {
            return false;
        }
        // With no other way to grow, it is worth a long try.
        let is_all_there_is = self.shop.catalogue.resets.is_empty() || self.is_stale();
        let end = now + self.look_ahead(if is_all_there_is { 4.0 } else { 0.25 });
        let mut copy = self.copy();
        copy.enter(place, u64::MAX);
        let prizes = copy.ahead.inside.map(|inside| inside.prizes);
        let flag = venture.flag;
        let has_won = |copy: &Self| Some(copy.prizes_won(&copy.game)) > prizes;
        copy.play_ahead(end, |copy| has_won(copy) || ir::read(&copy.game, flag).is_zero());
        let is_won = has_won(&copy);
        if is_won {
            self.enter(place, copy.now() + (copy.now() - now).max(MINUTE));
        } else {
            self.put_off(place);
        }
        is_won
    }

    fn put_off(&mut self, place: usize) {
        let wait = (self.now() as f64 * RETRY_SHARE) as u64;
        self.ahead.retries.insert(place, self.now() + wait.max(MINUTE));
    }

    fn enter(&mut self, place: usize, deadline: u64) {
        self.ahead.inside = Some(Inside { place, prizes: Num::ZERO, deadline });
        let prizes = self.prizes_won(&self.game);
        self.ahead.inside = Some(Inside { place, prizes, deadline });
        self.ahead.retries.remove(&place);
        self.get(self.shop.ventures[place].entry);
    }

    fn leave_when_done(&mut self, Inside { place, prizes, deadline }: Inside) {
        let venture = &self.shop.ventures[place];
        let counted =
            venture.prizes.iter().fold(Num::ZERO, |won, &prize| won + self.game.count(prize));
        let has_won = counted > prizes;
        let is_inside = !ir::read(&self.game, venture.flag).is_zero();
        if self.ahead.is_copy || (is_inside && !has_won && self.now() < deadline) {
            return;
        }
        self.ahead.inside = None;
        self.plan.shunned.clear();
        if !has_won {
            self.put_off(place);
        }
        if self.game.stop(venture.entry).is_ok() {
            self.write(format_args!("stop {}", self.shop.rules.id(venture.entry)));
        } else if let Some(&exit) =
            venture.exits.iter().find(|&&exit| is_inside && self.game.can_act(exit))
        {
            self.get(exit);
        }
        self.planned.route_due = 0;
        self.replan();
    }

    /// Whether to go on with something that may rule out other things. If not, it has planned again.
    pub(super) fn takes_fork(&mut self, id: ThingId) -> bool {
        let shop = self.shop;
        if !shop.catalogue.get(id).is_some_and(|listing| listing.may_be_a_fork)
            || self.plan.favoured == Some(id)
        {
            return true;
        }
        let open = self.plan.market.open.iter().map(|&place| shop.catalogue.listings[place].id);
        let open: Vec<_> =
            open.filter(|other| *other != id && !self.plan.shunned.contains(other)).collect();
        let mut ways = self.game.rehearse(|game| {
            game.acquire(id, 1);
            let rivals = open.into_iter().filter(|&other| !game.is_on_offer(other));
            Vec::from_iter([id].into_iter().chain(rivals))
        });
        ways.sort();
        let all = ways.clone();
        let was_possible = !self.plan.route.is_impossible;
        ways.retain(|&way| {
            let is_possible = |game: &mut clicker_game::Rehearsal<'_, 't>| {
                game.acquire(way, 1);
                for gift in &shop.program.things[way].outcome.gives {
                    game.give(gift.thing, ir::eval(game, &gift.amount));
                }
                !Route::of(shop, game).is_impossible
            };
            !was_possible || self.game.rehearse(is_possible)
        });
        let best = match ways[..] {
            // It may be needed on the way to a later run.
            [] if all.len() > 1 => Some(id),
            [] => None,
            [only] => Some(only),
            _ if self.bot != Bot::Greedy || self.ahead.is_copy => {
                Some(if ways.contains(&id) { id } else { ways[0] })
            }
            _ => Some(self.best_way(&all, &ways)),
        };
        self.log.passed_over.extend(all.iter().filter(|&&other| Some(other) != best));
        if best != Some(id) {
            self.commit_to(&all, best);
        }
        best == Some(id)
    }

    fn commit_to(&mut self, all: &[ThingId], way: Option<ThingId>) {
        self.plan.shunned.extend(all.iter().filter(|&&other| Some(other) != way));
        self.plan.favoured = way;
        self.replan();
    }

    /// The way that reaches the goal soonest, or else comes nearest to it, or else earns most.
    fn best_way(&mut self, all: &[ThingId], ways: &[ThingId]) -> ThingId {
        let (met, last) = self.ahead.forks.get(&all[0]).copied().unwrap_or((0, ways[0]));
        // A fork that comes in every run is looked into ever more seldom.
        let mut best = last;
        if (met + 1).is_power_of_two() || !ways.contains(&last) {
            let end = self.now() + self.look_ahead(0.1);
            let scores = ways.iter().take(MOST_WAYS).map(|&way| {
                let mut copy = self.copy();
                let had_goal = copy.log.goal.is_some();
                copy.commit_to(all, Some(way));
                copy.play_ahead(end, |copy| copy.log.goal.is_some() && !had_goal);
                let left = Route::of(copy.shop, &copy.game).length();
                let is_waiting = copy.plan.favoured == Some(way);
                ((copy.log.goal.unwrap_or(u64::MAX), is_waiting, left, -copy.income()), way)
            });
            best = scores
                .reduce(|best, other| if other.0 < best.0 { other } else { best })
                .map_or(last, |best| best.1);
        }
        self.ahead.forks.insert(all[0], (met + 1, best));
        best
    }
}
