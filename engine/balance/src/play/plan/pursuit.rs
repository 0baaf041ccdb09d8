//! Turns the best candidates into what to buy, craft and staff next.

use clicker_game::ir::{self, StockId};
use clicker_game::{Game, Num};

use super::{Aim, Candidate, Plan};
use crate::play::shop::Shop;

/// A job is begun with enough of what it uses for this many seconds.
pub(super) const SUPPLY_SECONDS: f64 = 60.0;

/// The stocks that an aim draws on. Several may share a bit.
type Claims = u128;

fn claim(stock: StockId) -> Claims {
    1 << (usize::from(stock) % 128)
}

impl Plan {
    /// Takes the best for each currency, and the trades and jobs that lead to it.
    pub(super) fn choose(&mut self, shop: &Shop, game: &Game, horizon: f64) {
        self.wanted.clear();
        self.marks.clear();
        self.focus.clear();
        let mut ranked = std::mem::take(&mut self.ranked);
        let order = |candidate: &Candidate| (candidate.wait > horizon, candidate.payback);
        let is_before = |a: &Candidate, b: &Candidate| order(a) < order(b);
        let mut reserved = 0;
        while let Some(best) = (0..ranked.len()).reduce(|best, other| {
            if is_before(&ranked[other], &ranked[best]) { other } else { best }
        }) {
            let aim = ranked.remove(best).aim;
            let before = (self.wanted.len(), self.marks.len(), self.focus.len());
            let claims = self.pursue(shop, game, aim);
            if claims & reserved != 0 {
                self.wanted.truncate(before.0);
                self.marks.truncate(before.1);
            } else {
                reserved |= claims;
            }
            // Workers go by the best aim that has work for them.
            if before.2 > 0 || claims & !reserved != 0 {
                self.focus.truncate(before.2);
            }
            if matches!(aim, Aim::Save(_))
                || reserved.count_ones() as usize == self.economy.stocks.len()
            {
                break;
            }
            ranked.retain(|other| match other.aim {
                Aim::Get(place) => self.market.stalls[place]
                    .price
                    .iter()
                    .all(|due| claim(due.stock) & reserved == 0),
                Aim::Save(_) | Aim::Hold(..) => true,
            });
        }
        self.ranked = ranked;
    }

    fn pursue(&mut self, shop: &Shop, game: &Game, aim: Aim) -> Claims {
        let mut claims = 0;
        match aim {
            Aim::Get(place) if self.shunned.contains(&shop.catalogue.listings[place].id) => {}
            Aim::Get(place) => self.want(shop, game, place, &mut claims),
            Aim::Hold(stock, amount) => self.hold(shop, game, (stock, amount), &mut claims),
            Aim::Save(prize) => {
                for holding in self.bundles[prize].needs.holdings.clone() {
                    self.hold(shop, game, holding, &mut claims);
                }
            }
        }
        claims
    }

    fn want(&mut self, shop: &Shop, game: &Game, place: usize, claims: &mut Claims) {
        self.wanted.push(place);
        for share in 0..self.market.stalls[place].price.len() {
            let due = self.market.stalls[place].price[share];
            self.gather(shop, game, (due.stock, due.amount), claims);
        }
    }

    fn hold(&mut self, shop: &Shop, game: &Game, holding: (StockId, Num), claims: &mut Claims) {
        if !self.economy.stocks[holding.0].held.at_least(holding.1) {
            self.marks.push(holding);
        }
        self.gather(shop, game, holding, claims);
    }

    fn gather(
        &mut self,
        shop: &Shop,
        game: &Game,
        (stock, amount): (StockId, Num),
        claims: &mut Claims,
    ) {
        let supply = self.economy.stocks[stock];
        *claims |= claim(stock);
        let Some(source) = supply.source.filter(|_| !supply.held.at_least(amount)) else { return };
        if let Some(trade) = shop.catalogue.place(source) {
            if !self.wanted.contains(&trade) {
                self.want(shop, game, trade, claims);
            }
            return;
        }
        if self.focus.contains(&stock) {
            return;
        }
        self.focus.push(stock);
        self.marks.push((stock, amount));
        for input in &shop.program.things[source].uses {
            let Self { economy, .. } = self;
            let supply = ir::eval(game, &input.amount) * (2.0 * SUPPLY_SECONDS).into();
            let enough = supply.min(economy.stocks[input.stock].cap);
            if !economy.stocks[input.stock].held.at_least(enough / 2.0.into()) {
                self.hold(shop, game, (input.stock, enough), claims);
            }
        }
    }
}
