//! Selling units back.

use super::{Game, Refusal};
use crate::ir::{Kind, Share, StockId};
use crate::{Num, ThingId};

impl Game<'_> {
    /// Sells one unit, for a share of what buying it back would cost.
    pub fn sell(&mut self, thing: ThingId) -> Result<(), Refusal> {
        if self.rules.kind(thing) == Kind::Currency {
            return self.sell_goods(thing, Num::ONE).map(drop);
        }
        for (stock, refund) in self.take_back(thing)? {
            self.pay_back(stock, refund);
        }
        self.settle();
        Ok(())
    }

    /// Sells up to `most` of a currency that has `sell`, but no more than there is room to be paid for.
    pub fn sell_goods(&mut self, id: ThingId, most: Num) -> Result<Num, Refusal> {
        let thing = self.rules.thing(id);
        let (Some(stock), [first, ..]) = (thing.stock, &thing.sale[..]) else {
            return Err(Refusal::NotSellable);
        };
        let mut units = most.min(self.count(id)).floor();
        if units.is_zero() {
            return Err(Refusal::NoneOwned);
        }
        let each = self.sheet.eval(&first.amount);
        if self.cap(first.stock) != Num::MAX && each > Num::ZERO {
            let room = self.cap(first.stock).take(self.amounts(first.stock).held);
            units = units.min((room / each).ceil());
        }
        if units.is_zero() {
            return Err(Refusal::NoRoom);
        }
        self.pay(stock, units);
        for share in &thing.sale {
            self.earn(share.stock, self.sheet.eval(&share.amount) * units);
        }
        self.settle();
        Ok(units)
    }

    pub(super) fn pay_back(&mut self, stock: StockId, refund: Num) {
        let cap = self.cap(stock);
        self.restock(stock, |amounts| _ = amounts.add_unearned(refund, cap));
    }

    /// What selling one would refund in each currency, if one can be sold.
    pub(crate) fn refund(&mut self, thing: ThingId) -> Option<Vec<(StockId, Num)>> {
        let sale =
            self.rules.thing(thing).sale.iter().map(|it| (it.stock, self.sheet.eval(&it.amount)));
        if sale.len() > 0 {
            return Some(sale.collect()).filter(|_| self.count(thing).at_least(Num::ONE));
        }
        self.rehearse(|game| game.0.take_back(thing)).ok()
    }

    fn take_back(&mut self, id: ThingId) -> Result<Vec<(StockId, Num)>, Refusal> {
        let thing = self.rules.thing(id);
        let offer = thing.offer.as_ref().filter(|_| thing.kind == Kind::Generator);
        let (offer, share) = offer
            .and_then(|offer| Some((offer, offer.sell.as_ref()?)))
            .ok_or(Refusal::NotSellable)?;
        // Only bought units sell.
        if !self.sheet.get(thing.bought).min(self.count(id)).at_least(Num::ONE) {
            return Err(Refusal::NoneOwned);
        }
        let share = self.sheet.eval(share).max(Num::ZERO);
        self.count_bought(id, -Num::ONE);
        self.sheet.update();
        for (price, &paid) in offer.price.iter().zip(&offer.paid) {
            self.sheet.set(paid, self.sheet.get(paid).take(self.sheet.eval(&price.amount)));
        }
        let refund = |price: &Share| {
            let scale = self.rules.program.stocks[price.stock].scale();
            (price.stock, (self.sheet.eval(&price.amount) * share * scale).floor() / scale)
        };
        Ok(offer.price.iter().map(refund).collect())
    }
}
