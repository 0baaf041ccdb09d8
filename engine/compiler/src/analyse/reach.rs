//! Finds what no play can ever reach, by growing the set of what some play might.

use clicker_game::Num;
use clicker_game::ir::{CLICKS, Kind, Offer, PRESENT_TICKS, Program, Share, TICKS, TIME, Thing};

use super::range::Ranges;
use crate::context::Context;
use crate::lower::Lowered;
use crate::names::EntityId;
use crate::{Code, Diagnostic};

/// A theme whose things unlock one another against the file's order takes a round for each.
const MOST_ROUNDS: usize = 200;
/// The first rounds work formulas out only at their end, or each effect on a group would go through
/// all of its members again.
const BATCHED_ROUNDS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Unearned,
    Locked,
    Unreached,
    /// Its `requires` never holds.
    Barred,
    Ungiven,
    /// For want of the currency with this stock.
    TooDear(u32),
}

pub(super) struct Reach<'p> {
    program: &'p Program,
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

    fn assume(&mut self, thing: &Thing) {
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

    fn is_unlocked(&self, thing: &Thing) -> bool {
        thing.unlocked.is_none_or(|slot| !self.ranges.get(slot).is_zero())
    }

    /// The first currency of which there can never be enough.
    fn shortfall(&self, price: &[Share]) -> Option<u32> {
        let held =
            |share: &Share| self.ranges.get(self.program.stocks[share.stock as usize].held).high;
        price
            .iter()
            .find(|share| !held(share).at_least(self.ranges.eval(&share.amount).low))
            .map(|share| share.stock)
    }

    fn can_buy(&self, thing: &Thing) -> bool {
        let is_possible = |offer: &Offer| {
            !self.ranges.eval(&offer.requires).is_zero() && self.shortfall(&offer.price).is_none()
        };
        self.is_unlocked(thing) && thing.offer.as_ref().is_some_and(is_possible)
    }

    fn is_earned(&self, stock: u32) -> bool {
        let cycles = self.program.cycles.iter().flat_map(|cycle| &cycle.pays);
        let clicked =
            self.program.click.iter().flatten().chain(cycles).filter(|share| share.stock == stock);
        let mut sources =
            clicked.map(|share| &share.amount).chain([&self.program.stocks[stock as usize].inflow]);
        sources.any(|amount| self.ranges.eval(amount).high > Num::ZERO)
    }

    /// What a thing's outcome may add to.
    fn gifts(&self, thing: &Thing) -> Vec<&'p Thing> {
        let gifts =
            thing.outcome.gifts().filter(|gift| self.ranges.eval(&gift.amount).high > Num::ZERO);
        gifts.map(|gift| &self.program.things[gift.thing as usize]).collect()
    }

    /// Grows until nothing more can be had. `None` if that takes too long to find out.
    fn grow(&mut self) -> Option<()> {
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

    fn block(&self, thing: &Thing) -> Option<Block> {
        let is_had = !self.ranges.get(thing.count).is_zero();
        match thing.kind {
            Kind::Currency if !is_had => Some(Block::Unearned),
            _ if is_had && thing.kind != Kind::Currency => None,
            _ if !self.is_unlocked(thing) => Some(Block::Locked),
            Kind::Milestone => Some(Block::Unreached),
            Kind::Boost => Some(Block::Ungiven),
            _ if self.ranges.eval(&thing.offer.as_ref()?.requires).is_zero() => Some(Block::Barred),
            _ => self.shortfall(&thing.offer.as_ref()?.price).map(Block::TooDear),
        }
    }

    /// Whether a block would stand even here, where everything else can be had.
    fn confirms(&self, index: EntityId, block: Block) -> bool {
        let thing = &self.program.things[index];
        let never_fires = |slot| {
            let mut triggers = self.program.triggers.iter();
            triggers.any(|trigger| {
                Some(trigger.sets) == slot && self.ranges.eval(&trigger.ready).is_zero()
            })
        };
        match block {
            Block::Barred => thing
                .offer
                .as_ref()
                .is_some_and(|offer| self.ranges.eval(&offer.requires).is_zero()),
            Block::Unearned | Block::Ungiven => {
                let gives_it =
                    |giver| self.gifts(giver).into_iter().any(|gift| std::ptr::eq(gift, thing));
                thing.stock.is_none_or(|stock| !self.is_earned(stock))
                    && !self.program.things.iter().any(gives_it)
            }
            Block::Locked => never_fires(thing.unlocked),
            Block::Unreached => never_fires(Some(thing.count)),
            Block::TooDear(_) => {
                thing.offer.as_ref().is_some_and(|offer| self.shortfall(&offer.price).is_some())
            }
        }
    }

    /// Reports each block, and then looks past it, so that what merely follows from it is spared.
    pub(super) fn report(
        mut self,
        context: &mut Context,
        lowered: &Lowered,
        everything: &Self,
    ) -> Option<()> {
        self.grow()?;
        let things = &self.program.things;
        let goods = || things.iter().enumerate().filter(|(_, thing)| thing.offer.is_some());
        if let Some((first, _)) =
            goods().find(|(_, thing)| matches!(self.block(thing), Some(Block::TooDear(_))))
            && !goods().any(|(_, thing)| self.can_buy(thing))
        {
            let span = lowered.things[first].node.get("cost").span;
            let warning = Diagnostic::new(
                Code::NeverAffordable,
                span,
                "the player can never afford anything",
            );
            context.report(warning.hint(
                "let clicks earn this currency, or give it a `start` that pays for something",
            ));
            return Some(());
        }
        loop {
            let blocks = things
                .iter()
                .enumerate()
                .filter_map(|(index, thing)| Some((index, self.block(thing)?)));
            let is_want =
                |block| matches!(block, Block::Unearned | Block::Ungiven | Block::TooDear(_));
            let mut blocks: Vec<_> = blocks.take(1000).collect();
            blocks.sort_by_cached_key(|&(index, block)| {
                (!everything.confirms(index, block), is_want(block))
            });
            let &(index, block) = blocks.first()?;
            context.report(describe(lowered, self.program, index, block));
            self.assume(&things[index]);
            self.ranges.update();
            self.grow()?;
        }
    }
}

fn describe(lowered: &Lowered, program: &Program, index: EntityId, block: Block) -> Diagnostic {
    let crate::declare::Thing { id, node, .. } = lowered.things[index];
    let impossible = "look for a number past a limit, or for things that wait for one another";
    match block {
        Block::Unearned => {
            Diagnostic::new(Code::NeverEarned, node.key, format!("nothing ever earns `{id}`"))
                .hint(format!("name it in a generator or in [click]: earns = {{ {id} = 1 }}"))
        }
        Block::Locked => Diagnostic::new(
            Code::NeverUnlocks,
            node.get("unlock").span,
            format!("`{id}` can never unlock"),
        )
        .hint(impossible),
        Block::Unreached => Diagnostic::new(
            Code::NeverUnlocks,
            node.get("when").span,
            format!("`{id}` can never be reached"),
        )
        .hint(impossible),
        Block::Barred => Diagnostic::new(
            Code::NeverUnlocks,
            node.get("requires").span,
            format!("what `{id}` requires can never hold"),
        )
        .hint(impossible),
        Block::Ungiven => {
            Diagnostic::new(Code::NeverEarned, node.key, format!("nothing ever starts `{id}`"))
                .hint(format!("name it in an action or an event: gives = {{ {id} = 1 }}"))
        }
        Block::TooDear(stock) => {
            let currency = lowered.things[program.stocks[stock as usize].thing as usize].id;
            Diagnostic::new(
                Code::NeverAffordable,
                node.get("cost").span,
                format!("the player can never afford `{id}`"),
            )
            .hint(format!("there is never that much of `{currency}`"))
        }
    }
}
