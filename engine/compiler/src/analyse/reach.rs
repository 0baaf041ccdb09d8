//! Grows the set of what some play might reach.

use clicker_game::Num;
use clicker_game::ir::{CLICKS, Offer, PRESENT_TICKS, Program, Share, TICKS, TIME, Thing};

use super::range::Ranges;

/// A theme whose things unlock one another against the file's order takes a round for each.
const MOST_ROUNDS: usize = 200;
/// The first rounds work formulas out only at their end, or each effect on a group would go through
/// all of its members again.
const BATCHED_ROUNDS: usize = 12;

pub(super) struct Reach<'p> {
    pub(super) program: &'p Program,
    pub(super) ranges: Ranges<'p>,
    rounds: usize,
}

impl<'p> Reach<'p> {
    /// What a new game has.
    pub(super) fn new(program: &'p Program, mut ranges: Ranges<'p>) -> Self {
        let starts: Vec<_> =
            program.things.iter().map(|thing| ranges.eval(&thing.start).high).collect();
        for (thing, start) in program.things.iter().zip(starts) {
            ranges.raise(thing.count, start);
            ranges.raise(thing.bought, start);
            thing
                .stock
                .iter()
                .for_each(|&stock| _ = ranges.raise(program.stocks[stock as usize].best, start));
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
        ranges.raise(CLICKS, if program.click.is_some() { Num::MAX } else { Num::ZERO });
        ranges.update();
        Self { program, ranges, rounds: 0 }
    }

    /// What a game would have if nothing stood in the way of anything.
    pub(super) fn everything(&self) -> Self {
        let mut all = Self { ranges: self.ranges.clone(), ..*self };
        self.program.things.iter().for_each(|thing| all.assume(thing));
        all.ranges.update();
        // Limits may have risen with the rest.
        self.program.things.iter().for_each(|thing| all.assume(thing));
        all.ranges.update();
        all
    }

    pub(super) fn assume(&mut self, thing: &Thing) {
        thing.unlocked.iter().for_each(|&slot| _ = self.ranges.raise(slot, Num::ONE));
        self.obtain(thing);
    }

    /// Lets a thing be had up to its limit. Says whether that is news.
    fn obtain(&mut self, thing: &Thing) -> bool {
        let limit = self.ranges.eval(&thing.limit).high;
        let mut is_news = self.ranges.raise(thing.count, limit);
        if let Some(stock) = thing.stock.map(|stock| &self.program.stocks[stock as usize]) {
            self.ranges.raise(stock.best, limit);
            self.ranges.raise(stock.earned, Num::MAX);
            is_news |= self.ranges.raise(stock.lifetime, Num::MAX);
        }
        is_news |= self.ranges.raise(thing.bought, limit);
        is_news
    }

    pub(super) fn is_unlocked(&self, thing: &Thing) -> bool {
        thing.unlocked.is_none_or(|slot| !self.ranges.get(slot).is_zero())
    }

    /// The first currency of which there can never be enough.
    pub(super) fn shortfall(&self, price: &[Share]) -> Option<u32> {
        let held =
            |share: &Share| self.ranges.get(self.program.stocks[share.stock as usize].held).high;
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

    pub(super) fn is_earned(&self, stock: u32) -> bool {
        let cycles = self.program.cycles.iter().flat_map(|cycle| &cycle.pays);
        let clicked =
            self.program.click.iter().flatten().chain(cycles).filter(|share| share.stock == stock);
        let mut sources =
            clicked.map(|share| &share.amount).chain([&self.program.stocks[stock as usize].inflow]);
        sources.any(|amount| self.ranges.eval(amount).high > Num::ZERO)
    }

    /// What a thing's outcome may add to.
    pub(super) fn gifts(&self, thing: &Thing) -> Vec<&'p Thing> {
        let gifts =
            thing.outcome.gifts().filter(|gift| self.ranges.eval(&gift.amount).high > Num::ZERO);
        gifts.map(|gift| &self.program.things[gift.thing as usize]).collect()
    }

    /// Grows until nothing more can be had. `None` if that takes too long to find out.
    pub(super) fn grow(&mut self) -> Option<()> {
        loop {
            self.rounds = Some(self.rounds + 1).filter(|&rounds| rounds <= MOST_ROUNDS)?;
            if !self.round(self.rounds > BATCHED_ROUNDS) {
                return Some(());
            }
        }
    }

    /// Goes through the things once, and says whether any was news. An eager round works out what
    /// follows from each at once, and so gets to the end of a chain that runs in file order.
    fn round(&mut self, is_eager: bool) -> bool {
        let (program, mut has_grown) = (self.program, false);
        let follow = |ranges: &mut Ranges| is_eager.then(|| ranges.update());
        let mut triggers = program.triggers.iter().peekable();
        for (index, thing) in (0..).zip(&program.things) {
            while let Some(trigger) = triggers.next_if(|trigger| trigger.thing == index) {
                if trigger.rank.is_none() && !self.ranges.eval(&trigger.ready).is_zero() {
                    has_grown |= self.ranges.raise(trigger.sets, Num::ONE);
                    follow(&mut self.ranges);
                }
            }
            if self.can_buy(thing) || thing.stock.is_some_and(|stock| self.is_earned(stock)) {
                has_grown |= self.obtain(thing);
                follow(&mut self.ranges);
            }
            if !self.ranges.get(thing.count).is_zero() {
                self.gifts(thing).into_iter().for_each(|gift| has_grown |= self.obtain(gift));
                follow(&mut self.ranges);
            }
        }
        self.ranges.update();
        has_grown
    }
}
