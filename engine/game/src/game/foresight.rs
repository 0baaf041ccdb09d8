//! What the page promises, found by rehearsing the move.

use super::Game;
use crate::ir::Expr;
use crate::{Num, Quantity, Quote, ThingId};

/// The search for what is missing squares its guess this often, to a number of 5,000 digits.
const MOST_SQUARINGS: usize = 14;
/// More digits than any notation shows.
const PRECISION: f64 = 1e-7;

type Read<'a, 'r> = &'a dyn Fn(&Game<'r>) -> Num;

impl<'r> Game<'r> {
    /// Reads the game as it would be after a press of a thing's button, luck aside.
    ///
    /// With no `quote` that is for one unit. What cannot be afforded is rehearsed unpaid.
    pub(crate) fn foresee(&mut self, id: ThingId, quote: Option<Quote>, read: Read<'_, 'r>) -> Num {
        let quote = quote.or_else(|| self.quote(id, Quantity::Units(1)));
        let units = quote.as_ref().map_or(1, |quote| quote.units);
        let paid = quote.filter(|quote| quote.is_affordable);
        // Only these rehearsals clear things, so the bots' need not put the cycles back.
        let cycles = self.cycle_anchors.clone();
        let result = self.rehearse(|rehearsal| {
            let game = &mut *rehearsal.0;
            let thing = game.rules.thing(id);
            if thing.kind.is_used() {
                let sure = game.sure_outcome(id);
                game.carry_out(id, paid.and(thing.offer.as_ref()), Some(sure));
            } else {
                for (share, (_, price)) in
                    thing.price().iter().zip(paid.iter().flat_map(|q| &q.price))
                {
                    game.pay(share.stock, *price);
                }
                game.take_units(id, units);
            }
            game.settle();
            read(game)
        });
        self.cycle_anchors = cycles;
        result
    }

    /// The value of `formula` if there were `more` of a thing, and nothing came of that.
    pub(crate) fn suppose(&mut self, id: ThingId, more: Num, formula: &Expr) -> Num {
        self.rehearse(|rehearsal| {
            let game = &mut *rehearsal.0;
            match game.rules.thing(id).stock {
                Some(stock) => game.restock(stock, |amounts| amounts.earn(more, Num::MAX)),
                None => game.count_bought(id, more),
            }
            game.sheet.update();
            game.sheet.eval(formula)
        })
    }

    /// How much more of a thing takes `formula` to its next whole number above 0. 0 if none does.
    pub(crate) fn missing(&mut self, id: ThingId, formula: &Expr) -> Num {
        let wanted = self.sheet.eval(formula).floor().max(Num::ZERO) + Num::ONE;
        // The search is in the thing's smallest amounts.
        let scale = Num::from(10_u64.pow(self.rules.decimals(id).into()));
        let mut is_enough = |more: Num| self.suppose(id, more / scale, formula).at_least(wanted);
        let mut few = Num::ZERO;
        let mut enough = Num::from(2.0);
        let mut squarings = 0;
        while !is_enough(enough) {
            if squarings == MOST_SQUARINGS {
                return Num::ZERO;
            }
            (few, enough, squarings) = (enough, enough * enough, squarings + 1);
        }
        while enough - few > (enough * PRECISION.into()).max(Num::ONE) {
            let middle = (few * enough).sqrt().unwrap_or_default().floor().max(few + Num::ONE);
            if is_enough(middle) {
                enough = middle;
            } else {
                few = middle;
            }
        }
        enough / scale
    }
}
