//! Grows the set of what some play might reach.

use std::collections::BTreeSet;

use clicker_game::ir::{
    CLICKS, Expr, Firing, Offer, PRESENT_TICKS, Program, Share, Slot, StockId, TICKS, TIME, Thing,
};
use clicker_game::{Num, ThingId};
use typed_index_collections::TiVec;

use super::range::Ranges;

/// About a second. A long chain, each link of which has an effect on a large group, takes more.
const MOST_WORK: usize = 5_000_000;

pub(super) struct Reach<'p> {
    pub(super) program: &'p Program,
    pub(super) ranges: Ranges<'p>,
}

/// The search for what can be reached was given up.
pub(super) struct TooMuchWork;

/// Which things to look at again when a range changes.
pub(super) struct Agenda {
    /// For each slot, the things that it may put within reach.
    watchers: TiVec<Slot, Vec<ThingId>>,
    /// For each thing, the places of its unlock and its `when` among the triggers.
    triggers: TiVec<ThingId, Vec<usize>>,
    due: BTreeSet<ThingId>,
}

impl Agenda {
    pub(super) fn new(program: &Program) -> Self {
        let mut watchers = program.per_slot(Vec::new());
        let mut watch = |thing: ThingId, formula: &Expr| {
            formula.each_read(&mut |slot| watchers[slot].push(thing));
        };
        program.each_root(|root, formula| {
            if let Some(thing) = root.thing.filter(|_| root.purpose.can_bring_within_reach()) {
                watch(thing, formula);
            }
        });
        // What bears on a thing, and is written in another.
        for share in payments(program) {
            watch(program.stocks[share.stock].thing, &share.amount);
        }
        for (id, thing) in program.things.iter_enumerated() {
            let held = thing.price().iter().map(|share| program.stocks[share.stock].held);
            for slot in held.chain(thing.unlocked).chain([thing.count]) {
                watch(id, &Expr::Slot(slot));
            }
            thing.outcome.gifts().for_each(|gift| watch(id, &program.things[gift.thing].limit));
        }
        let mut triggers: TiVec<ThingId, _> = vec![Vec::new(); program.things.len()].into();
        for (index, trigger) in program.triggers.iter().enumerate() {
            if trigger.is_a_step()
                || matches!(trigger.firing, Firing::Kill | Firing::FallBack | Firing::Supply)
            {
                triggers[trigger.thing].push(index);
            }
        }
        Self { watchers, triggers, due: program.things.keys().collect() }
    }
}

/// What clicks and cycles add to stocks.
fn payments(program: &Program) -> impl Iterator<Item = &Share> {
    program.click.iter().flatten().chain(program.cycles.iter().flat_map(|cycle| &cycle.pays))
}

impl<'p> Reach<'p> {
    /// What a new game has.
    pub(super) fn new(program: &'p Program, mut ranges: Ranges<'p>) -> Self {
        let starts: Vec<_> =
            program.things.iter().map(|thing| ranges.eval(&thing.start).high).collect();
        for (thing, start) in program.things.iter().zip(starts) {
            ranges.raise(thing.count, start);
            ranges.raise(thing.bought, start);
            if let Some(stock) = thing.stock {
                ranges.raise(program.stocks[stock].best, start);
            }
        }
        let timings = program.things.iter().flat_map(|thing| &thing.timing);
        let visits = timings
            .clone()
            .flat_map(|timing| &timing.visits)
            .flat_map(|visits| [visits.is_here, visits.luck]);
        for slot in program.stocks.iter().map(|stock| stock.short).chain(visits) {
            ranges.raise(slot, Num::ONE);
        }
        for slot in timings.map(|timing| timing.used_at).chain([TIME, TICKS, PRESENT_TICKS]) {
            ranges.raise(slot, Num::MAX);
        }
        let rolls = program.things.iter().flat_map(|thing| &thing.outcome.rolls);
        rolls.for_each(|&roll| ranges.raise(roll, 2.0.into()));
        for setting in &program.settings {
            ranges.raise(setting.chosen, Num::MAX);
            ranges.raise(setting.is_chosen, Num::ONE);
        }
        for slot in program.things.iter().flat_map(|thing| thing.timing.as_ref()?.unplayed) {
            ranges.raise(slot, Num::MAX);
        }
        ranges.raise(CLICKS, if program.click.is_some() { Num::MAX } else { Num::ZERO });
        ranges.update();
        Self { program, ranges }
    }

    /// What a game would have if nothing stood in the way of anything.
    pub(super) fn everything(&self) -> Self {
        let mut all = Self { ranges: self.ranges.clone(), program: self.program };
        self.program.things.iter().for_each(|thing| all.assume(thing));
        all.ranges.update();
        // Limits may have risen with the rest.
        self.program.things.iter().for_each(|thing| all.assume(thing));
        all.ranges.update();
        all
    }

    pub(super) fn assume(&mut self, thing: &Thing) {
        thing
            .unlocked
            .iter()
            .chain(&thing.active)
            .for_each(|&slot| self.ranges.raise(slot, Num::ONE));
        let recipe = thing.cycle.and_then(|cycle| self.program.cycles[cycle].recipe.as_ref());
        for slot in
            recipe.map(|it| it.batch).into_iter().chain(thing.equipment.as_ref().map(|it| it.place))
        {
            self.ranges.raise(slot, Num::MAX);
        }
        thing.fight.iter().for_each(|fight| self.ranges.raise(fight.has_fallen_back, Num::ONE));
        self.obtain(thing);
    }

    /// Lets a thing be had up to its limit.
    fn obtain(&mut self, thing: &Thing) {
        let limit = self.ranges.eval(&thing.limit).high;
        self.ranges.raise(thing.count, limit);
        self.ranges.raise(thing.bought, limit);
        let of_fight = thing.fight.iter().flat_map(|it| [it.cleared, it.kills, it.foe_since]);
        let paid = thing.offer.iter().flat_map(|offer| offer.paid.iter().copied());
        for slot in of_fight.chain(paid) {
            self.ranges.raise(slot, Num::MAX);
        }
        if let Some(stock) = thing.stock.map(|stock| &self.program.stocks[stock]) {
            self.ranges.raise(stock.held, limit);
            self.ranges.raise(stock.best, limit);
            self.ranges.raise(stock.earned, Num::MAX);
            self.ranges.raise(stock.lifetime, Num::MAX);
        }
    }

    pub(super) fn is_unlocked(&self, thing: &Thing) -> bool {
        thing.unlocked.is_none_or(|slot| !self.ranges.get(slot).is_zero())
    }

    /// The first currency of which there can never be enough.
    pub(super) fn shortfall(&self, price: &[Share]) -> Option<StockId> {
        let held = |share: &Share| self.ranges.get(self.program.stocks[share.stock].held).high;
        price
            .iter()
            .find(|share| !held(share).at_least(self.ranges.eval(&share.amount).low))
            .map(|share| share.stock)
    }

    pub(super) fn can_buy(&self, thing: &Thing) -> bool {
        let is_possible = |offer: &Offer| {
            !self.ranges.eval(&offer.requires).is_zero() && self.shortfall(&offer.price).is_none()
        };
        self.is_unlocked(thing) && thing.offer.as_ref().is_some_and(is_possible)
    }

    pub(super) fn is_earned(&self, stock: StockId) -> bool {
        let paid = payments(self.program).filter(|share| share.stock == stock);
        let mut sources =
            paid.map(|share| &share.amount).chain([&self.program.stocks[stock].inflow]);
        sources.any(|amount| self.ranges.eval(amount).high > Num::ZERO)
    }

    /// What a thing's outcome may add to.
    pub(super) fn gifts(&self, thing: &Thing) -> Vec<&'p Thing> {
        let gifts =
            thing.outcome.gifts().filter(|gift| self.ranges.eval(&gift.amount).high > Num::ZERO);
        let fetched = thing.sale.iter().map(|share| self.program.stocks[share.stock].thing);
        gifts.map(|gift| gift.thing).chain(fetched).map(|id| &self.program.things[id]).collect()
    }

    /// Grows until nothing more can be had. Formulas are worked out between rounds only, or each
    /// effect on a group would go through all of its members again.
    pub(super) fn grow(&mut self, agenda: &mut Agenda) -> Result<(), TooMuchWork> {
        loop {
            self.ranges.update();
            for slot in self.ranges.changed.drain(..) {
                self.ranges.work += agenda.watchers[slot].len();
                agenda.due.extend(&agenda.watchers[slot]);
            }
            if agenda.due.is_empty() {
                return Ok(());
            }
            if self.ranges.work > MOST_WORK {
                return Err(TooMuchWork);
            }
            while let Some(thing) = agenda.due.pop_first() {
                self.look_at(&self.program.things[thing], &agenda.triggers[thing]);
            }
        }
    }

    fn look_at(&mut self, thing: &Thing, triggers: &[usize]) {
        for trigger in triggers.iter().map(|&index| &self.program.triggers[index]) {
            if !self.ranges.eval(&trigger.ready).is_zero() {
                self.ranges.raise(
                    trigger.sets,
                    if matches!(trigger.firing, Firing::Supply) { Num::MAX } else { Num::ONE },
                );
                if matches!(trigger.firing, Firing::Kill) {
                    self.obtain(thing);
                }
            }
        }
        if let Some(active) = thing.active {
            if self.can_buy(thing) {
                self.ranges.raise(active, Num::ONE);
            }
            if !self.ranges.get(thing.count).is_zero() {
                self.obtain(thing);
            }
        } else if self.can_buy(thing) || thing.stock.is_some_and(|stock| self.is_earned(stock)) {
            self.obtain(thing);
        }
        let is_had = !self.ranges.get(thing.count).is_zero();
        if let Some(equipment) = thing.equipment.as_ref().filter(|_| is_had) {
            self.ranges.raise(equipment.place, Num::MAX);
        }
        // The main currency has the gifts of lucky clicks.
        if is_had || thing.stock == Some(self.program.main_stock) {
            self.gifts(thing).into_iter().for_each(|gift| self.obtain(gift));
        }
    }
}
