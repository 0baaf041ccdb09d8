//! What is done at every look: free things, and trades that leave nothing the less.

use clicker_game::ir;
use clicker_game::{Game, Num};

use super::Plan;
use super::greedy::Appraiser;
use super::ways::{add, expected_gifts};
use crate::play::shop::Shop;

impl Plan {
    pub(super) fn find_chores<'t>(
        &mut self,
        shop: &Shop<'t>,
        game: &mut Game<'t>,
        is_leaving: bool,
    ) {
        self.chores.clear();
        for at in 0..self.market.open.len() {
            let place = self.market.open[at];
            let listing = &shop.catalogue.listings[place];
            if (listing.is_trade || self.market.stalls[place].is_free())
                && !self.shunned.contains(&listing.id)
                && self.is_chore(shop, game, place, is_leaving)
            {
                self.chores.push(listing.id);
            }
        }
    }

    fn buys_only_boosts(&self, shop: &Shop, stock: ir::StockId) -> bool {
        let mut buyers = self
            .market
            .priced()
            .filter(|(_, stall)| stall.price.iter().any(|due| due.stock == stock));
        buyers.all(|(place, _)| shop.catalogue.listings[place].is_trade)
    }

    /// Whether it leaves the player better off in some way, and worse in none.
    fn is_chore<'t>(
        &mut self,
        shop: &Shop<'t>,
        game: &mut Game<'t>,
        place: usize,
        is_leaving: bool,
    ) -> bool {
        let listing = &shop.catalogue.listings[place];
        let mut net = expected_gifts(shop, game, listing.thing);
        for due in &self.market.stalls[place].price {
            // Tokens that are good for nothing else cost nothing, and none are taken away unspent.
            let is_token = listing.gives_a_boost
                && !shop.stock_flows[due.stock]
                && !shop.stock_matters[due.stock];
            if !(is_token
                && (shop.catalogue.buyers[due.stock] == 1
                    || (is_leaving && self.buys_only_boosts(shop, due.stock))))
            {
                add(&mut net, due.stock, -due.amount);
            }
        }
        let gain =
            Appraiser { shop, economy: &self.economy }.gain_of(game, &mut self.market, place);
        let boosts =
            listing.thing.outcome.gifts().filter(|gift| shop.timed_boosts.contains(&gift.thing));
        let timings = boosts.filter_map(|gift| shop.program.things[gift.thing].timing.as_ref());
        if let Some(lasts) = timings.map(|timing| ir::eval(game, &timing.length)).reduce(Num::max) {
            let main = shop.program.main_stock;
            add(&mut net, main, self.economy.stocks[main].income * gain.into() * lasts);
        }
        let is_untried =
            game.count(listing.id).is_zero() && listing.matters && !listing.begins_a_venture;
        let is_better = gain > 0.0 || net.iter().any(|&(_, net)| net > Num::ZERO) || is_untried;
        is_better && gain >= 0.0 && !net.iter().any(|(_, net)| net.is_negative())
    }
}
