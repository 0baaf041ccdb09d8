//! Tries a move on a copy of the game, beside a copy that carries on without it.
//!
//! This is how a bot weighs whatever payback cannot: a free button, a boss, a piece of equipment, the
//! last reset of a game, and any move at all once the game has stalled.

use std::collections::BTreeMap;

use clicker_game::ir::{self, Kind};
use clicker_game::{Num, ThingId};

use super::{PATIENCE, Playthrough};
use crate::Bot;
use crate::play::log::Log;
use crate::play::plan::Route;
use crate::play::{DAY, MINUTE, ln, ticks};

/// A copy plays for at least this long, and a player's for a day, unless its move is a small one.
const SHORTEST_LOOK_AHEAD: u64 = 10 * MINUTE;
/// A small move that is no help is tried again after this, and then ever more seldom.
const FIRST_PAUSE: u64 = MINUTE / 6;
/// A smaller lead is chance.
const LEAST_LEAD: f64 = 0.002;
/// What it is worth to have seen something new.
const NEWS: f64 = 0.05;
/// Copies may take this many times the work of the game itself, and [`FREE_WORK`] more.
const WORK_OF_COPIES: u64 = 12;
const FREE_WORK: u64 = 1_000_000;

#[derive(Clone, Default)]
pub(super) struct Trials {
    /// Whether this is such a copy, which makes none of its own.
    pub(super) is_copy: bool,
    /// For each small move that was no help: when to try it again, and after what pause.
    pauses: BTreeMap<ThingId, (u64, u64)>,
    pub(super) due: u64,
    reviewed_at: u64,
    /// In things weighed, by the game itself and by its copies.
    pub(super) work: u64,
    pub(super) work_of_copies: u64,
}

/// How far along the way to the goal a game is.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// When it got there, or the largest number.
    pub(super) goal: u64,
    /// A sum of logarithms: of what the goal needs, of incomes, and of all that has been earned.
    pub(super) score: f64,
}

impl Standing {
    pub(super) fn is_ahead_of(self, other: Self) -> bool {
        self.goal < other.goal || (self.goal == other.goal && self.score > other.score + LEAST_LEAD)
    }
}

impl Playthrough<'_, '_> {
    pub(super) fn can_try(&self) -> bool {
        let Trials { is_copy, work, work_of_copies, .. } = self.trials;
        !is_copy && self.bot != Bot::Idle && work_of_copies <= WORK_OF_COPIES * work + FREE_WORK
    }

    /// When a copy stops that plays for a share of the time so far.
    pub(super) fn look_ahead(&self, share: f64) -> u64 {
        let least = if self.calendar.has_visits() { DAY } else { SHORTEST_LOOK_AHEAD };
        self.now() + least.min(ticks(self.duration())).max((self.now() as f64 * share) as u64)
    }

    /// A copy that has made its `first` move and played to `end`, or until it `is_done` or reaches the goal.
    pub(super) fn play_copy(
        &mut self,
        first: impl FnOnce(&mut Self),
        end: u64,
        is_done: impl Fn(&Self) -> bool,
    ) -> Self {
        let mut copy = self.copy();
        first(&mut copy);
        copy.play_on(end, |copy| is_done(copy) || copy.log.goal != self.log.goal);
        self.trials.work_of_copies += copy.trials.work - self.trials.work;
        copy
    }

    pub(super) fn play_on(&mut self, end: u64, is_done: impl Fn(&Self) -> bool) {
        while self.now() < end && !self.has_run_away() && !is_done(self) {
            self.look();
            if !is_done(self) {
                self.pass_time(end);
            }
        }
    }

    /// It keeps of the log only what its decisions go by.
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
        copy.log.firsts = log.firsts.clone();
        copy.log.goal = log.goal;
        copy.log.first_choice = log.first_choice;
        copy.trials.is_copy = true;
        self.log = log;
        self.script = script;
        copy
    }

    pub(super) fn standing(&mut self, route: &Route) -> Standing {
        self.replan();
        let economy = &self.plan.economy;
        let earned = self.game.lifetime(self.shop.rules.main_currency());
        let mut score = route.nearness(self.shop, &self.game)
            + ln(Num::ONE + earned)
            + NEWS * self.log.firsts.len() as f64;
        for (supply, &gifts) in economy.stocks.iter().zip(&economy.gifts) {
            score += supply.weight * ln(Num::ONE + (supply.earnings() - gifts).max(Num::ZERO));
        }
        Standing { goal: self.log.goal.unwrap_or(u64::MAX), score }
    }

    /// How the game stands at `end`, after a `first` move.
    pub(super) fn try_out(&mut self, first: impl FnOnce(&mut Self), end: u64) -> Standing {
        self.play_copy(first, end, |_| false).standing(&self.plan.route)
    }

    /// The one of `moves` that comes out furthest ahead of carrying on.
    fn best_of(&mut self, moves: &[ThingId], end: u64) -> Option<ThingId> {
        moves.first()?;
        let mut to_beat = self.try_out(|_| {}, end);
        let mut best = None;
        for &id in moves {
            if best.is_some() && !self.can_try() {
                break;
            }
            let standing = self.try_out(|copy| copy.make(id), end);
            if standing.is_ahead_of(to_beat) {
                to_beat = standing;
                best = Some(id);
            }
        }
        best
    }

    /// Uses a thing, or puts it on, or leaves the challenge.
    pub(super) fn make(&mut self, id: ThingId) {
        if self.is_in_challenge(id) {
            self.leave_venture();
        } else if let Some(place) =
            self.shop.ventures.iter().position(|venture| venture.entry == id)
        {
            self.enter(place, u64::MAX);
        } else if self.can_wear(id) && self.game.set_worn(id, true).is_ok() {
            self.write(format_args!("wear {}", self.shop.rules.id(id)));
            self.replan();
        } else {
            self.get(id);
        }
    }

    fn is_in_challenge(&self, id: ThingId) -> bool {
        self.shop.program.things[id]
            .active
            .is_some_and(|slot| !ir::read(&self.game, slot).is_zero())
    }

    pub(super) fn can_wear(&self, id: ThingId) -> bool {
        self.shop.program.things[id].equipment.is_some()
            && !self.game.count(id).is_zero()
            && !self.game.is_worn(id)
    }

    /// The moves that are open, and that the plan has no use for.
    fn neglected(&self) -> Vec<ThingId> {
        let is_open = |id| self.game.can_act(id) || self.can_wear(id) || self.is_in_challenge(id);
        let mut moves = self.shop.options.clone();
        moves.retain(|&id| {
            is_open(id) && !self.plan.chores.contains(&id) && !self.plan.shunned.contains(&id)
        });
        moves
    }

    /// Whether it throws little away, so that a minute or so tells what it is worth.
    fn is_small(&self, id: ThingId) -> bool {
        let thing = &self.shop.program.things[id];
        // Only greedy weighs what a button costs it later on.
        let is_a_button = self.bot == Bot::Greedy
            && thing.kind == Kind::Action
            && thing.price().is_empty()
            && !self.shop.enters(id);
        let is_an_exit = self.shop.ventures.iter().any(|venture| venture.exits.contains(&id));
        (is_a_button && !is_an_exit) || thing.kind == Kind::Fight || thing.equipment.is_some()
    }

    #[inline]
    pub(super) fn try_neglected_moves(&mut self) {
        if self.now() >= self.trials.due && !self.shop.options.is_empty() && self.can_try() {
            self.try_moves_that_are_due();
        }
    }

    fn try_moves_that_are_due(&mut self) {
        let now = self.now();
        self.trials.due = now + FIRST_PAUSE / 2;
        let mut small = self.neglected();
        small.retain(|&id| self.is_small(id));
        self.trials.pauses.retain(|id, _| {
            small.contains(id) || self.shop.program.things[*id].equipment.is_some()
        });
        small.retain(|id| self.trials.pauses.get(id).is_none_or(|&(due, _)| now >= due));
        let mut horizon = MINUTE;
        for &id in &small {
            let (due, pause) = self.trials.pauses.entry(id).or_insert((now, FIRST_PAUSE));
            *due = now + *pause;
            horizon = horizon.max(*pause).min(SHORTEST_LOOK_AHEAD);
            *pause += if self.shop.program.things[id].equipment.is_some() {
                3 * *pause
            } else {
                *pause / 5
            };
        }
        if let Some(id) = self.best_of(&small, now + horizon) {
            self.trials.pauses.remove(&id);
            return self.make(id);
        }
        if self.has_stalled() {
            self.trials.reviewed_at = now;
            self.review().into_iter().for_each(|id| self.make(id));
        }
    }

    /// Whether it has long come no further, or the goal is overdue.
    fn has_stalled(&self) -> bool {
        let now = self.now();
        let least = if self.calendar.has_visits() { DAY } else { SHORTEST_LOOK_AHEAD };
        let is_late = now > ticks(self.duration()) && now < PATIENCE * ticks(self.duration());
        let since = if is_late {
            self.trials.reviewed_at
        } else {
            self.trials.reviewed_at.max(self.progress.at)
        };
        self.log.goal.is_none()
            && self.shop.pacing.goal.is_some()
            && now - since > least.max(now / 4)
    }

    /// The best of all the neglected moves, if any helps.
    pub(super) fn review(&mut self) -> Option<ThingId> {
        self.best_of(&self.neglected(), self.look_ahead(0.25))
    }
}
