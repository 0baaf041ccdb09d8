//! Selling units back.

use super::{Game, Refusal};
use crate::ir::{Kind, Share, StockId};
use crate::{Num, ThingId};

impl Game<'_> {
    /// Sells one unit, for a share of what buying it back would cost.
    pub fn sell(&mut self, thing: ThingId) -> Result<(), Refusal> {
        for (stock, refund) in self.take_back(thing)? {
            self.pay_back(stock, refund);
        }
        self.settle();
        Ok(())
    }

    pub(super) fn pay_back(&mut self, stock: StockId, refund: Num) {
        let cap = self.cap(stock);
        self.restock(stock, |amounts| _ = amounts.add_unearned(refund, cap));
    }

    /// What selling one would refund in each currency, if one can be sold.
    pub(crate) fn refund(&mut self, thing: ThingId) -> Option<Vec<(StockId, Num)>> {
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
        let refund = |price: &Share| {
            let scale = self.rules.program.stocks[price.stock].scale();
            (price.stock, (self.sheet.eval(&price.amount) * share * scale).floor() / scale)
        };
        Ok(offer.price.iter().map(refund).collect())
    }
}
