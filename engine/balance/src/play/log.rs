//! What happened in one game. Times are in ticks, by the calendar.

use std::collections::{BTreeMap, BTreeSet};

use clicker_game::{Num, ThingId};

/// Shorter gaps are only the time between two looks.
const SHORTEST_DEAD_STRETCH: u64 = 11;

#[derive(Clone, Default)]
pub(crate) struct Log {
    /// Leaving out what was free.
    pub(crate) purchases: Vec<Purchase>,
    pub(crate) resets: Vec<ResetUse>,
    /// When each first happened.
    pub(crate) firsts: BTreeMap<First, u64>,
    /// Those of them that changed nothing in play.
    pub(crate) unremarkable: BTreeSet<First>,
    /// When the goal was reached.
    pub(crate) too_dear: BTreeSet<ThingId>,
    /// Each change of income.
    pub(crate) incomes: Vec<(u64, Num)>,
    /// The stretches with nothing affordable that have ended.
    dead: Vec<(u64, u64)>,
    last_affordable: u64,
    pub(crate) first_choice: Option<u64>,
    /// When each of the theme's targets first held.
    pub(crate) targets: Vec<Option<u64>>,
    pub(crate) goal: Option<u64>,
    pub(crate) end: u64,
    pub(crate) seed: u64,
    /// What it took to play, in things weighed by the bot and its copies.
    pub(crate) work: u64,
    /// For a player.
    pub(crate) visits: Vec<Visit>,
    /// When each thing was first on offer, and for a one-off upgrade its price then, in seconds of income.
    pub(crate) first_offers: BTreeMap<ThingId, (u64, f64)>,
    /// What was ruled out by another choice.
    pub(crate) passed_over: BTreeSet<ThingId>,
    /// Each stay in a challenge: from when to when, and the move that began it.
    pub(crate) stays: Vec<(u64, u64, ThingId)>,
    /// The challenges in which a copy of the game came to a standstill, and that it has not won since.
    pub(crate) unwinnable: BTreeSet<ThingId>,
    pub(crate) outcome: Outcome,
}

#[derive(Clone, Default)]
pub(crate) struct Visit {
    pub(crate) start: u64,
    pub(crate) end: u64,
    pub(crate) had_something: bool,
    /// The absence before it, and how much of that earned nothing.
    pub(crate) away: u64,
    pub(crate) wasted: f64,
}

/// How a game stood when it was left.
#[derive(Clone, Default)]
pub(crate) enum Outcome {
    #[default]
    Reached,
    /// With what the goal still needs, and the challenges that no copy of it has won.
    Slow { lacks: Vec<ThingId>, too_hard: Vec<ThingId> },
    /// Since a time it has gained nothing, and has made these moves so many times each.
    Loops(u64, Vec<(ThingId, usize)>),
    /// It has left out this move, which would bring it nearer to the goal.
    Neglects(ThingId),
    /// Since a time it has gained nothing, with these moves open.
    Stands(u64, Vec<ThingId>),
    /// Since a time it has held these, with no move open or else no way left to the goal.
    DeadEnd { since: u64, holds: Vec<(ThingId, Num)>, has_moves: bool },
    /// It bought more than this many units in one run, or made as many purchases in all.
    RanAway(u64),
    /// It was played only for the opening, since the theme has players.
    Opening,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum First {
    Bought(ThingId),
    Found(ThingId),
    Ranked(ThingId, u32),
    Reached(ThingId),
}

impl First {
    /// Its kind as the report says it, its thing and its rank.
    pub(crate) fn parts(self) -> (&'static str, ThingId, Option<u32>) {
        match self {
            Self::Bought(thing) => ("purchase", thing, None),
            Self::Found(thing) => ("card", thing, None),
            Self::Ranked(thing, rank) => ("rank", thing, Some(rank)),
            Self::Reached(thing) => ("milestone", thing, None),
        }
    }

    pub(crate) fn bought(self) -> Option<ThingId> {
        if let Self::Bought(thing) = self { Some(thing) } else { None }
    }
}

#[derive(Clone)]
pub(crate) struct ResetUse {
    pub(crate) tick: u64,
    pub(crate) thing: ThingId,
    /// The income that was given up.
    pub(crate) income: Num,
    pub(crate) gifts: Vec<(ThingId, Num)>,
}

#[derive(Clone)]
pub(crate) struct Purchase {
    pub(crate) tick: u64,
    pub(crate) thing: ThingId,
    pub(crate) units: u64,
    /// In the main currency.
    pub(crate) price: Num,
    /// What one unit cost in other currencies.
    pub(crate) side_prices: Vec<(ThingId, Num)>,
    /// What it added to income.
    pub(crate) added: Num,
}

impl Log {
    #[inline]
    pub(super) fn note_affordable(&mut self, tick: u64) {
        if tick - self.last_affordable >= SHORTEST_DEAD_STRETCH {
            self.dead.push((self.last_affordable, tick));
        }
        self.last_affordable = tick;
    }

    /// Something has been affordable at every look since the last that was noted.
    pub(super) fn stay_affordable(&mut self, tick: u64) {
        self.last_affordable = tick;
    }

    pub(super) fn note_income(&mut self, tick: u64, income: Num) {
        match self.incomes.last_mut() {
            Some((_, last)) if *last == income => {}
            Some((at, last)) if *at == tick && tick > 0 => *last = income,
            _ => self.incomes.push((tick, income)),
        }
    }

    /// The goal, or the end of a game that never reached it.
    pub(crate) fn finish(&self) -> u64 {
        self.goal.unwrap_or(self.end)
    }

    /// Whether it happened by the goal.
    pub(crate) fn had(&self, first: First) -> bool {
        self.firsts.get(&first).is_some_and(|&tick| tick <= self.finish())
    }

    pub(crate) fn was_offered(&self, thing: ThingId) -> bool {
        self.first_offers.get(&thing).is_some_and(|&(tick, _)| tick < self.finish())
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        matches!(self.outcome, Outcome::RanAway(_) | Outcome::Opening)
    }

    /// The challenge in which it spent most of a stretch, if it did.
    pub(crate) fn inside(&self, from: u64, to: u64) -> Option<ThingId> {
        let mut stays = self.stays.iter();
        stays
            .find(|&&(start, end, _)| 2 * end.min(to).saturating_sub(start.max(from)) > to - from)
            .map(|stay| stay.2)
    }

    pub(crate) fn income_at(&self, tick: u64) -> Num {
        let known = self.incomes.partition_point(|&(at, _)| at <= tick);
        self.incomes[..known].last().map_or(Num::ZERO, |&(_, income)| income)
    }

    pub(crate) fn purchases_to_goal(&self) -> &[Purchase] {
        &self.purchases[..self.purchases.partition_point(|purchase| purchase.tick <= self.finish())]
    }

    /// The part of the longest dead stretch that lies between two ticks.
    pub(crate) fn longest_dead(&self, from: u64, to: u64) -> (u64, u64) {
        let stretches = self.dead.iter().copied().chain([(self.last_affordable, self.end)]);
        longest(stretches.map(|(start, end)| (start.clamp(from, to), end.clamp(from, to))))
    }

    /// The stretches with nothing new, up to the goal.
    pub(crate) fn lulls(&self) -> impl Iterator<Item = (u64, u64)> {
        let news = self.firsts.iter().filter(|(first, _)| !self.unremarkable.contains(first));
        let mut firsts: Vec<_> = news.map(|(_, &tick)| tick).collect();
        firsts.sort_unstable();
        between(firsts.into_iter(), self.finish())
    }

    /// The visits that began by the goal.
    pub(crate) fn visits_to_goal(&self) -> &[Visit] {
        &self.visits[..self.visits.partition_point(|visit| visit.start <= self.finish())]
    }

    /// The stretches between purchases, up to `end`.
    pub(crate) fn waits(&self, end: u64) -> impl Iterator<Item = (u64, u64)> {
        between(self.purchases.iter().map(|purchase| purchase.tick), end)
    }

    /// The stretches from one doubling of income to the next, up to `end`.
    pub(crate) fn doublings(&self, end: u64) -> impl Iterator<Item = (u64, u64)> {
        let base = self.incomes.iter().find(|(_, income)| *income > Num::ZERO);
        let base = base.and_then(|(_, income)| income.log10()).unwrap_or_default();
        let mut level = 0.0;
        let doubled = self.incomes.iter().filter(move |(_, income)| {
            let doublings = ((income.log10().unwrap_or(base) - base)
                / std::f64::consts::LOG10_2.into())
            .floor()
            .to_f64();
            let is_higher = doublings > level;
            level = doublings.max(level);
            is_higher
        });
        between(doubled.map(|&(tick, _)| tick), end)
    }
}

/// The stretches from 0 to `end` that `marks` cut it into.
fn between(marks: impl Iterator<Item = u64>, end: u64) -> impl Iterator<Item = (u64, u64)> {
    let marks = marks.take_while(move |&mark| mark < end).chain([end]);
    marks.scan(0, |last, mark| Some((std::mem::replace(last, mark), mark)))
}

pub(crate) fn longest(stretches: impl Iterator<Item = (u64, u64)>) -> (u64, u64) {
    stretches.max_by_key(|(start, end)| end - start).unwrap_or_default()
}
