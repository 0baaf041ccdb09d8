//! Writes a bot's game down: in its log, and as a script if one is wanted.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use clicker_game::ir::{self, Expr, Kind};
use clicker_game::{Notice, Num, ThingId};

use super::{Goal, Playthrough, Who};
use crate::play::log::{First, ResetUse};

/// A smaller rise over the best so far is no progress.
const LEAST_RISE: f64 = 1.01;

/// When the game last came further than it had ever been.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub(super) at: u64,
    /// Since when no way has led to the goal.
    pub(super) lost_at: Option<u64>,
    income: Num,
    /// The most that has been earned of each thing that moves give.
    gifts: BTreeMap<ThingId, Num>,
}

impl Playthrough<'_, '_> {
    pub(super) fn note_first(&mut self, first: First) {
        if !self.log.firsts.contains_key(&first) {
            self.progress.at = self.now();
            self.log.firsts.insert(first, self.progress.at);
            self.lately.firsts.push(first);
        }
    }

    /// Logs what has happened since the last plan.
    pub(super) fn note_changes(&mut self) {
        let now = self.now();
        let income = self.income();
        let shop = self.shop;
        for &thing in &shop.program.automated {
            if !shop.rules.is_hidden(thing) && !self.game.count(thing).is_zero() {
                self.note_first(First::Bought(thing));
            }
        }
        self.log.note_income(now, income);
        if income > self.progress.income * LEAST_RISE.into() {
            (self.progress.at, self.progress.income) = (now, income);
        }
        if matches!(self.goal, Goal::Income(mark) if income.at_least(mark)) {
            self.log.goal.get_or_insert(now);
        }
        for notice in self.game.take_notices() {
            let first = match notice {
                Notice::Reached(thing) => First::Reached(thing),
                Notice::NewCard(thing) => First::Found(thing),
                Notice::Ranked(thing) => First::Ranked(thing, self.rank(thing)),
                _ => continue,
            };
            if !shop.rules.is_hidden(notice.thing()) {
                self.note_first(first);
            }
        }
        self.weigh_firsts();
        if self.plan.market.has_turned {
            self.note_first_offers();
        }
    }

    fn note_first_offers(&mut self) {
        let plan = &self.plan;
        let listings = &self.shop.catalogue.listings;
        let now = self.now();
        for (place, stall) in plan.market.priced() {
            self.log.first_offers.entry(listings[place].id).or_insert_with(|| {
                let thing = listings[place].thing;
                let is_earned =
                    stall.price.iter().all(|due| plan.economy.stocks[due.stock].income > Num::ZERO);
                let is_one_off =
                    thing.kind == Kind::Upgrade && thing.limit == Expr::Const(Num::ONE);
                (now, if is_one_off && is_earned { stall.cost } else { f64::MAX })
            });
        }
    }

    /// Counts a gift that takes a thing further than it has been as progress.
    pub(super) fn note_gifts(&mut self, used: ThingId) {
        let program = self.shop.program;
        for gift in program.things[used].outcome.gifts() {
            let thing = &program.things[gift.thing];
            let slot = thing.stock.map_or(thing.count, |stock| program.stocks[stock].earned);
            let had = ir::read(&self.game, slot);
            let now = self.now();
            let best = self.progress.gifts.entry(gift.thing).or_default();
            if had > *best * LEAST_RISE.into() {
                (*best, self.progress.at) = (had, now);
            }
        }
    }

    /// Logs a reset that is about to be used, and begins a new run.
    pub(super) fn note_reset(&mut self, thing: ThingId) {
        let rules = &self.shop.program.things[thing];
        let gifts = rules.outcome.gives.iter().filter(|_| rules.active.is_none());
        let gifts = gifts.map(|gift| (gift.thing, ir::eval(&self.game, &gift.amount))).collect();
        let tick = self.now();
        self.log.resets.push(ResetUse { tick, thing, income: self.income(), gifts });
        self.note_something_to_do();
        self.begin_run(rules);
        self.forget_grudges();
        (self.plan.favoured, self.planned.route_due, self.units) = (None, 0, 0);
    }

    fn rank(&self, thing: ThingId) -> u32 {
        let triggers = self.shop.program.triggers.iter().filter(|trigger| trigger.thing == thing);
        triggers
            .filter_map(|trigger| {
                if let ir::Firing::Rank(rank) = &trigger.firing { Some(rank) } else { None }
            })
            .map(|rank| ir::eval(&self.game, rank).to_f64() as u32)
            .sum()
    }

    #[inline]
    pub(super) fn check_conditions(&mut self) {
        let pacing = self.shop.pacing;
        let now = self.now();
        let holds = |condition| !ir::eval(&self.game, condition).is_zero();
        if let (Goal::Stated, None, Some((_, goal))) = (self.goal, self.log.goal, &pacing.goal)
            && holds(goal)
        {
            self.log.goal = Some(now);
            self.log.too_dear = self.too_dear();
        }
        for (met, target) in
            self.log.targets.iter_mut().zip(&self.checks.targets).filter(|(met, _)| met.is_none())
        {
            *met = if holds(&target.condition) { Some(now) } else { None };
        }
    }

    /// What costs more than all that there has been of its currency.
    #[cold]
    fn too_dear(&self) -> BTreeSet<ThingId> {
        let is_beyond = |share: &ir::Share| {
            let stock = &self.shop.program.stocks[share.stock];
            let most = ir::read(&self.game, stock.lifetime).max(ir::read(&self.game, stock.best));
            !most.at_least(ir::eval(&self.game, &share.amount))
        };
        let listings = self.shop.catalogue.listings.iter();
        listings.filter(|it| it.thing.price().iter().any(is_beyond)).map(|it| it.id).collect()
    }

    /// Starts writing the game down. It must come before the first move.
    pub(crate) fn record_script(&mut self, seed: u64) {
        let whose = match self.who {
            Who::Bot(bot) => format!("{bot} bot"),
            Who::Player(place) => format!("{} player", self.shop.pacing.players[place].name),
        };
        self.script = Some(format!("# The {whose}'s game.\nseed {seed}\n"));
    }

    #[inline]
    pub(super) fn write(&mut self, line: std::fmt::Arguments) {
        if let Some(script) = &mut self.script {
            _ = writeln!(script, "{line}");
        }
    }

    /// The script, ending in a check of every holding.
    pub(crate) fn into_script(mut self) -> String {
        let rules = self.shop.rules;
        for thing in rules.things() {
            let count = self.game.count(thing);
            self.write(format_args!("expect {} == {count}", rules.id(thing)));
        }
        self.script.unwrap_or_default()
    }
}
