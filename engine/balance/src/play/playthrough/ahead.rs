//! Decisions that are made by playing a copy of the game ahead: ventures, and forks.

use std::collections::BTreeMap;

use clicker_game::ir::{self, Thing};
use clicker_game::{Game, Num, ThingId};

use super::Playthrough;
use crate::Bot;
use crate::play::MINUTE;
use crate::play::plan::Route;
use crate::play::shop::Venture;

/// After a venture is found too hard, the game goes on for this share longer before it is tried again.
const RETRY_SHARE: f64 = 0.3;
/// So soon after a reset, a venture throws nothing away.
const FRESH_TICKS: u64 = 20;
const MOST_WAYS: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Ahead {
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
        self.venture().map_or(Num::ZERO, |venture| self.prizes_of(venture, game))
    }

    fn prizes_of(&self, venture: &Venture, game: &Game) -> Num {
        venture.prizes.iter().fold(Num::ZERO, |won, &prize| {
            let automation = self.shop.program.things[prize].automation.as_ref();
            let is_due = automation.is_some_and(|auto| !ir::eval(game, &auto.ready).is_zero());
            won + game.count(prize) + is_due.into()
        })
    }

    #[inline]
    pub(super) fn see_to_ventures(&mut self) {
        if self.shop.ventures.is_empty() {
            return;
        }
        let now = self.now();
        if let Some(inside) = self.ahead.inside {
            self.leave_when_done(inside);
        } else if self.can_try() && self.calendar.has_time(now) {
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

    /// A deep reset clears more than a venture does, and takes the strength that could win one.
    pub(super) fn ventures_first(&mut self, reset: ThingId) -> bool {
        let things = &self.shop.program.things;
        if self.ahead.inside.is_some() || !self.can_try() {
            return false;
        }
        (0..self.shop.ventures.len()).any(|place| {
            let is_shallower =
                things[self.shop.ventures[place].entry].clears.len() < things[reset].clears.len();
            if let Some(retry) = self.ahead.retries.get_mut(&place).filter(|_| is_shallower) {
                *retry = 0;
            }
            is_shallower && self.try_venture(place)
        })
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
        if !is_due
            || !self.game.can_act(venture.entry)
            || self.habits.contains_key(&venture.entry)
            || !venture.prizes.iter().any(is_left)
        {
            return false;
        }
        // With no other way to grow, it is worth a long try.
        let is_all_there_is = self.shop.catalogue.resets.is_empty() || self.is_stale();
        let end = self.look_ahead(if is_all_there_is { 4.0 } else { 0.25 });
        let before = self.prizes_of(venture, &self.game);
        let has_won = |copy: &Self| copy.prizes_of(venture, &copy.game) > before;
        let is_over = |copy: &Self| has_won(copy) || ir::read(&copy.game, venture.flag).is_zero();
        let copy = self.play_copy(|copy| copy.enter(place, u64::MAX), end, is_over);
        let is_won = has_won(&copy);
        if !is_won && copy.is_at_a_standstill() {
            self.log.unwinnable.insert(venture.entry);
        }
        if is_won {
            self.enter(place, copy.now() + (copy.now() - now).max(MINUTE));
        } else {
            self.put_off(place);
        }
        is_won
    }

    /// Whether nothing comes in, and nothing can be afforded.
    fn is_at_a_standstill(&self) -> bool {
        let stocks = &self.plan.economy.stocks;
        stocks.iter().all(|stock| stock.pace.is_zero())
            && self.plan.market.priced().all(|(_, stall)| !stall.is_affordable(&self.game))
    }

    fn put_off(&mut self, place: usize) {
        let wait = (self.now() as f64 * RETRY_SHARE) as u64;
        self.ahead.retries.insert(place, self.now() + wait.max(MINUTE));
    }

    pub(super) fn enter(&mut self, place: usize, deadline: u64) {
        let entry = self.shop.ventures[place].entry;
        self.log.stays.push((self.now(), u64::MAX, entry));
        self.log.unwinnable.remove(&entry);
        let prizes = self.prizes_of(&self.shop.ventures[place], &self.game);
        self.ahead.inside = Some(Inside { place, prizes, deadline });
        self.ahead.retries.remove(&place);
        self.get(entry);
    }

    fn leave_when_done(&mut self, Inside { place, prizes, deadline }: Inside) {
        let venture = &self.shop.ventures[place];
        let counted =
            venture.prizes.iter().fold(Num::ZERO, |won, &prize| won + self.game.count(prize));
        let has_won = counted > prizes;
        let is_inside = !ir::read(&self.game, venture.flag).is_zero();
        if is_inside && !has_won && self.now() < deadline {
            return;
        }
        if !has_won {
            self.put_off(place);
        }
        self.leave_venture();
    }

    pub(super) fn leave_venture(&mut self) {
        let Some(venture) = self.venture() else { return };
        let is_inside = !ir::read(&self.game, venture.flag).is_zero();
        let now = self.now();
        self.log.stays.last_mut().into_iter().for_each(|stay| stay.1 = now);
        self.ahead.inside = None;
        self.forget_grudges();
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
            _ if self.bot != Bot::Greedy || !self.can_try() => {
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
            let end = self.look_ahead(0.1);
            let scores = ways.iter().take(MOST_WAYS).map(|&way| {
                let mut copy =
                    self.play_copy(|copy| copy.commit_to(all, Some(way)), end, |_| false);
                let standing = copy.standing(&self.plan.route);
                let left = Route::of(copy.shop, &copy.game).length();
                let is_waiting = copy.plan.favoured == Some(way);
                ((standing.goal, is_waiting, left, -standing.score), way)
            });
            best = scores
                .reduce(|best, other| if other.0 < best.0 { other } else { best })
                .map_or(last, |best| best.1);
        }
        self.ahead.forks.insert(all[0], (met + 1, best));
        best
    }
}
