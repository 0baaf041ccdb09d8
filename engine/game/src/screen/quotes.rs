//! The quotes on the Buy buttons.
//!
//! A quote buys unit by unit, and Max may come to 100,000 of them. Such a long one is kept while
//! it holds, and the button buys just what it shows.

use typed_index_collections::TiVec;

use crate::game::CLOSED_FORM_FROM;
use crate::{Game, Num, Quantity, Quote, ThingId};

/// A quote of fewer purchases is made anew each time.
const LONG: u64 = 500;
/// The purchases that each drawing may spend on renewing long quotes.
const ALLOWANCE: u64 = 2_000;

pub(super) struct Quotes {
    pub(super) quantity: Quantity,
    /// The actions whose buttons say for how many uses they stand. No other obeys the quantity.
    pub(super) in_bulk: Vec<ThingId>,
    kept: TiVec<ThingId, Option<Kept>>,
    /// What has been saved up of the allowance.
    credit: u64,
    /// The place of the thing whose long quote is next to be renewed.
    turn: usize,
}

struct Kept {
    quote: Quote,
    /// How many purchases it took. 0 for one that is short.
    work: u64,
    terms: Terms,
    /// What was held of each currency of the price.
    funds: Vec<Num>,
}

/// What a long quote rests on, apart from the funds.
#[derive(Default, PartialEq)]
struct Terms {
    next: Option<Quote>,
    room: u64,
    bought: Num,
}

impl Terms {
    fn of(game: &mut Game, id: ThingId) -> Self {
        let thing = game.rules.thing(id);
        let room = game.room(thing);
        let bought = game.sheet.get(thing.bought);
        Self { next: game.quote(id, Quantity::Units(1)), room, bought }
    }
}

impl Kept {
    fn new(game: &mut Game, thing: ThingId, quantity: Quantity) -> Option<Self> {
        let quote = game.quote(thing, quantity)?;
        let is_summed = game.rules.thing(thing).offer.as_ref()?.geometric.is_some()
            && !game.rules.kind(thing).is_used();
        let work = if is_summed { quote.units.min(CLOSED_FORM_FROM) } else { quote.units };
        if work < LONG || quantity != Quantity::Max {
            return Some(Self { quote, work: 0, terms: Terms::default(), funds: Vec::new() });
        }
        let funds = quote.price.iter().map(|&(currency, _)| game.count(currency)).collect();
        Some(Self { quote, work, terms: Terms::of(game, thing), funds })
    }

    /// Whether it can still be paid, and is not far short of what the funds would buy.
    fn holds(&self, game: &mut Game, thing: ThingId) -> bool {
        let suits = |(&(currency, price), &before): (&(ThingId, Num), &Num)| {
            game.count(currency).at_least(price) && game.count(currency) <= before * 1.5.into()
        };
        self.work > 0
            && self.quote.price.iter().zip(&self.funds).all(suits)
            && self.terms == Terms::of(game, thing)
    }
}

impl Quotes {
    pub(super) fn new(things: usize) -> Self {
        let kept = (0..things).map(|_| None).collect();
        Self { quantity: Quantity::Units(1), in_bulk: Vec::new(), kept, credit: 0, turn: 0 }
    }

    pub(super) fn set_quantity(&mut self, quantity: Quantity) {
        self.quantity = quantity;
        self.kept.iter_mut().for_each(|kept| *kept = None);
    }

    /// Forgets the quotes that the game has moved on from, and those whose turn it is.
    pub(super) fn age(&mut self, game: &mut Game) {
        for (thing, kept) in game.rules.things().zip(&mut self.kept) {
            kept.take_if(|kept| !kept.holds(game, thing));
        }
        self.credit += ALLOWANCE;
        for _ in 0..self.kept.len() {
            let kept = &mut self.kept[ThingId::from(self.turn)];
            let work = kept.as_ref().map_or(0, |kept| kept.work);
            let Some(left) = self.credit.checked_sub(work) else { return };
            (self.credit, *kept) = (left, None);
            self.turn = (self.turn + 1) % self.kept.len();
        }
        self.credit = 0;
    }

    pub(super) fn get(&mut self, game: &mut Game, thing: ThingId) -> Option<&Quote> {
        let kept = &mut self.kept[thing];
        if kept.is_none() {
            let is_single = game.rules.kind(thing).is_used() && !self.in_bulk.contains(&thing);
            *kept =
                Kept::new(game, thing, if is_single { Quantity::Units(1) } else { self.quantity });
        }
        kept.as_ref().map(|kept| &kept.quote)
    }

    /// The quote for a press of the button, which may come between two drawings.
    pub(super) fn at_press(&mut self, game: &mut Game, thing: ThingId) -> Option<Quote> {
        let kept = self.kept[thing].take().filter(|kept| kept.holds(game, thing));
        game.quote(thing, kept.map_or(self.quantity, |kept| Quantity::Units(kept.quote.units)))
    }
}
