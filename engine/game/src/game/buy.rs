//! Buying, and quoting for it.
//!
//! A quote is a purchase that is taken back, so the quote is always the charge.

use super::outcome::Drawn;
use super::{Game, Refusal};
use crate::ir::{Geometric, Kind, Offer, StockId, Thing};
use crate::{Num, ThingId};

/// After this many units, a closed form stands in for a plain geometric price.
pub(crate) const CLOSED_FORM_FROM: u64 = 1_000;
/// Where there is no closed form, [`Quantity::Max`] stops here.
const MOST_SINGLES: u64 = 100_000;
/// An action's Max stops here, each of its draws counting as a use.
const MOST_USES: u64 = 10_000;
/// An `f64` counts no further by ones.
const MOST_UNITS: u64 = 1 << 53;

/// How many units to buy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// This many.
    Units(u64),
    /// As many as can be afforded, which may be none.
    Max,
}

/// What a purchase would come to.
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    /// The units that it is for: fewer than were asked for where a limit comes first.
    pub units: u64,
    /// The total in each currency.
    pub price: Vec<(ThingId, Num)>,
    /// Whether the player can make it now.
    pub is_affordable: bool,
}

/// What a run of purchases has bought, and what stopped it early.
struct Receipt {
    units: u64,
    refusal: Option<Refusal>,
}

/// Called with each payment: the place of its share in the price, and the amount.
type Till<'a> = &'a mut dyn FnMut(usize, Num);

impl<'r> Game<'r> {
    /// Buys one unit after another, and says how many.
    ///
    /// If one of a number of [`Quantity::Units`] is refused, those before it stay bought.
    pub fn buy(&mut self, thing: ThingId, quantity: Quantity) -> Result<u64, Refusal> {
        if self.rules.kind(thing).is_used() || self.rules.thing(thing).job.is_some() {
            return Err(Refusal::NotForSale);
        }
        self.take_run(thing, quantity)
    }

    /// Uses an action again and again, as [`Game::buy`] buys, and says how often.
    pub fn act_in_bulk(&mut self, action: ThingId, quantity: Quantity) -> Result<u64, Refusal> {
        if self.rules.kind(action) != Kind::Action {
            return Err(Refusal::NotUsable);
        }
        // A refused press must leave the last message as it was.
        if self.check(action, false).is_ok() {
            self.forget_deliveries(action);
        }
        self.take_run(action, quantity)
    }

    fn take_run(&mut self, thing: ThingId, quantity: Quantity) -> Result<u64, Refusal> {
        let receipt = self.buy_run(thing, quantity, false, &mut |_, _| {});
        match (receipt.refusal, quantity) {
            (Some(refusal @ Refusal::NotForSale), _) | (Some(refusal), Quantity::Units(_)) => {
                Err(refusal)
            }
            _ => Ok(receipt.units),
        }
    }

    /// What [`Game::buy`] or [`Game::act_in_bulk`] would charge. A `Max` that buys none is quoted as one unit.
    /// `None` for a thing that is not for sale.
    pub fn quote(&mut self, id: ThingId, quantity: Quantity) -> Option<Quote> {
        let offer = self.rules.thing(id).offer.as_ref()?;
        let next = offer.price.iter();
        let next =
            next.map(|share| (self.rules.currency(share.stock), self.sheet.eval(&share.amount)));
        let single =
            Quote { units: 1, price: next.collect(), is_affordable: self.check(id, false).is_ok() };
        if quantity == Quantity::Units(1)
            || offer.price.is_empty()
            || self.rules.kind(id) == Kind::Choice
        {
            return Some(single);
        }
        let mut rehearse = |on_credit| {
            let mut price: Vec<_> = single.price.iter().map(|&(id, _)| (id, Num::ZERO)).collect();
            let mut till = |share: usize, paid| price[share].1 = price[share].1 + paid;
            let receipt = self.rehearse(|game| game.0.buy_run(id, quantity, on_credit, &mut till));
            let falls_short = matches!(receipt.refusal, Some(Refusal::TooDear { .. }));
            let is_affordable = !on_credit && (quantity == Quantity::Max || !falls_short);
            Quote { units: receipt.units, price, is_affordable }
        };
        let quote = Some(rehearse(false)).filter(|quote| quote.is_affordable);
        let quote = quote.unwrap_or_else(|| rehearse(true));
        Some(if quote.units == 0 { single } else { quote })
    }

    /// Whether a thing could be bought or used now, if the player had the price.
    pub fn is_on_offer(&self, thing: ThingId) -> bool {
        self.check(thing, true).is_ok()
    }

    /// Pays the price of one more.
    pub(super) fn pay_next(&mut self, offer: &Offer) {
        for (index, share) in offer.price.iter().enumerate() {
            self.pay_share(offer, index, self.sheet.eval(&share.amount));
        }
    }

    #[inline]
    fn pay_share(&mut self, offer: &Offer, index: usize, price: Num) {
        self.pay(offer.price[index].stock, price);
        if let Some(&paid) = offer.paid.get(index) {
            self.sheet.add(paid, price);
        }
    }

    pub(super) fn pay(&mut self, stock: StockId, price: Num) {
        self.restock(stock, |amounts| amounts.held = amounts.held.take(price));
        let thing = self.rules.thing(self.rules.currency(stock));
        // So that its own price falls back.
        if thing.kind == Kind::Generator {
            self.sheet.set(thing.bought, self.sheet.get(thing.bought).take(price));
        }
    }

    /// Counts units as bought, with what they are sure to give.
    pub(super) fn take_units(&mut self, id: ThingId, units: u64) {
        let thing = self.rules.thing(id);
        if thing.kind.is_used() || thing.outcome.gives.is_empty() {
            return self.count_bought(id, units.into());
        }
        for _ in 0..units.min(MOST_USES) {
            let sure = self.sure_outcome(id);
            self.count_bought(id, Num::ONE);
            self.hand_over(sure);
            self.sheet.update();
        }
    }

    pub(super) fn count_bought(&mut self, thing: ThingId, units: Num) {
        let thing = self.rules.thing(thing);
        match thing.stock {
            Some(stock) => self.restock(stock, |amounts| _ = amounts.add_unearned(units, Num::MAX)),
            None => self.sheet.add(thing.count, units),
        }
        self.sheet.add(thing.bought, units);
    }

    /// Read before a unit is paid for, like any outcome.
    #[inline]
    fn gifts_of_purchase(&mut self, thing: ThingId) -> Option<Drawn> {
        if self.rules.thing(thing).outcome.gives.is_empty() {
            None
        } else {
            Some(self.draw_gifts(thing))
        }
    }

    fn count_purchase(&mut self, thing: ThingId, units: Num, gifts: Option<Drawn>) {
        self.count_bought(thing, units);
        self.sheet.add(self.rules.program.purchases, units);
        if let Some(gifts) = gifts {
            self.forget_deliveries(thing);
            self.hand_over(gifts);
        }
    }

    /// Buys one unit for automation, which leaves unlocks and milestones until it has done.
    pub(super) fn buy_one(&mut self, thing: ThingId) -> Result<(), Refusal> {
        let offer = self.check(thing, false)?;
        let gifts = self.gifts_of_purchase(thing);
        self.pay_next(offer);
        self.count_purchase(thing, Num::ONE, gifts);
        Ok(())
    }

    /// How many more units the thing's limit allows.
    #[inline]
    pub(crate) fn room(&self, thing: &Thing) -> u64 {
        (self.sheet.eval(&thing.limit) - self.sheet.get(thing.count)).floor().to_f64() as u64
    }

    /// The offer, if one unit can be bought now. `on_credit` overlooks the price.
    pub(crate) fn check(&self, id: ThingId, on_credit: bool) -> Result<&'r Offer, Refusal> {
        let thing = self.rules.thing(id);
        let offer = thing.offer.as_ref().ok_or(Refusal::NotForSale)?;
        if !self.is_unlocked(id) {
            return Err(Refusal::Locked);
        }
        if self.room(thing) == 0 {
            return Err(Refusal::AtLimit);
        }
        if !self.sheet.holds(&offer.requires) {
            return Err(Refusal::Unmet);
        }
        if thing.timing.as_ref().is_some_and(|timing| !self.sheet.holds(&timing.is_rested)) {
            return Err(Refusal::NotYet);
        }
        for share in &offer.price {
            let price = self.sheet.eval(&share.amount);
            if !on_credit && !self.amounts(share.stock).held.at_least(price) {
                return Err(Refusal::TooDear { currency: self.rules.currency(share.stock), price });
            }
        }
        Ok(offer)
    }

    fn buy_run(&mut self, id: ThingId, quantity: Quantity, on_credit: bool, till: Till) -> Receipt {
        let thing = self.rules.thing(id);
        let is_used = thing.kind.is_used();
        let (wanted, most_singles) = match quantity {
            Quantity::Units(units) => (units, units),
            Quantity::Max if is_used => {
                let draws = self.sheet.eval(&thing.outcome.draws).to_f64() as u64;
                (MOST_UNITS, MOST_USES / draws.clamp(1, MOST_USES))
            }
            Quantity::Max => (MOST_UNITS, MOST_SINGLES),
        };
        let mut units = 0;
        while units < most_singles {
            let offer = match self.check(id, on_credit) {
                Ok(offer) => offer,
                Err(refusal) => return Receipt { units, refusal: Some(refusal) },
            };
            let drawn = if is_used { Some(self.draw(id)) } else { self.gifts_of_purchase(id) };
            let bulk = offer.geometric.as_ref().filter(|_| units == CLOSED_FORM_FROM && !is_used);
            let most = || (wanted - units).min(self.room(thing));
            let bulk = bulk.and_then(|curve| self.bulk(offer, curve, most(), on_credit));
            for (index, share) in offer.price.iter().enumerate() {
                let price = match &bulk {
                    Some((_, price)) => price[index],
                    None => self.sheet.eval(&share.amount),
                };
                self.pay_share(offer, index, price);
                till(index, price);
            }
            let bought = bulk.map_or(1, |(units, _)| units);
            if is_used {
                self.carry_out(id, None, drawn);
            } else {
                self.count_purchase(id, bought.into(), drawn);
            }
            self.settle();
            units += bought;
        }
        Receipt { units, refusal: None }
    }

    /// The most units that can be afforded, up to `most`, and their price by the closed form.
    fn bulk(
        &self,
        offer: &Offer,
        curve: &Geometric,
        most: u64,
        on_credit: bool,
    ) -> Option<(u64, Vec<Num>)> {
        let total = |units: u64| -> Vec<Num> {
            let shares = offer.price.iter().zip(&curve.exact);
            shares
                .map(|(share, exact)| {
                    if curve.growth == Num::ONE {
                        return self.sheet.eval(&share.amount) * units.into();
                    }
                    let grown = curve.growth.pow(units.into()).unwrap_or_default();
                    let sum =
                        self.sheet.eval(exact) * (grown - Num::ONE) / (curve.growth - Num::ONE);
                    let scale = self.rules.program.stocks[share.stock].scale();
                    (sum * scale).ceil() / scale
                })
                .collect()
        };
        if total(1).iter().all(|price| price.is_zero()) {
            return None;
        }
        let can_afford = |units| {
            let mut shares = offer.price.iter().zip(total(units));
            on_credit || shares.all(|(share, price)| self.amounts(share.stock).held.at_least(price))
        };
        let mut affordable = 0;
        let mut too_many = most.min(MOST_UNITS) + 1;
        while too_many - affordable > 1 {
            let units = affordable.midpoint(too_many);
            if can_afford(units) {
                affordable = units;
            } else {
                too_many = units;
            }
        }
        if affordable > 0 { Some((affordable, total(affordable))) } else { None }
    }
}
