//! What comes in while a bot does nothing about it, and how fast its own hands are.

use clicker_game::ir::{self, Share, StockId};
use clicker_game::{Game, Num};

use super::economy::Economy;
use super::ways::{Means, cycle_seconds};
use crate::play::ln;
use crate::play::shop::Shop;

/// How long a manual cycle stands still, on average, before a bot starts it again.
const RESTART_SECONDS: f64 = 0.25;

fn share_of(game: &Game, shares: &[Share], stock: StockId) -> Num {
    let share = shares.iter().find(|share| share.stock == stock);
    share.map_or(Num::ZERO, |share| ir::eval(game, &share.amount))
}

impl Economy {
    /// From generators, activities and clicks.
    #[inline]
    pub(super) fn gross_income(&self, shop: &Shop, game: &Game, stock: StockId) -> Num {
        let mut rate = ir::eval(game, &shop.program.stocks[stock].rate);
        for cycle in shop.manual_cycles.iter().filter(|it| ir::eval(game, &it.managed).is_zero()) {
            let seconds = ir::eval(game, &cycle.seconds) + RESTART_SECONDS.into();
            rate = rate + share_of(game, &cycle.pays, stock) / seconds;
        }
        match &shop.program.click {
            Some(shares) => rate + share_of(game, shares, stock) * self.clicks_per_second,
            None => rate,
        }
    }

    /// Without the activity of the moment, which the next aim may change.
    #[inline]
    fn steady_income(&self, shop: &Shop, game: &Game, stock: StockId) -> Num {
        let mut income = self.gross_income(shop, game, stock);
        for &activity in &self.at_work {
            let thing = &shop.program.things[activity];
            let net = share_of(game, &thing.earns, stock) - share_of(game, &thing.uses, stock);
            let own = net / cycle_seconds(shop, game, thing);
            income = if income.is_close(own) { Num::ZERO } else { income - own };
        }
        income
    }

    /// With what merchandise fetches.
    #[inline]
    pub(super) fn income(&self, shop: &Shop, game: &Game, stock: StockId) -> Num {
        let mut income = self.steady_income(shop, game, stock);
        for &goods in &shop.merchandise {
            let sale = &shop.program.things[shop.program.stocks[goods].thing].sale;
            income = income + self.steady_income(shop, game, goods) * share_of(game, sale, stock);
        }
        income
    }

    /// The mean logarithm of what each open activity yields in a second, and of the price of the best goods.
    pub(super) fn handiness(&self, shop: &Shop, game: &Game) -> f64 {
        let mut sum = 0.0;
        let mut activities = 0.0_f64;
        for way in self.ways.iter().filter(|way| way.means == Means::Activity) {
            let thing = &shop.program.things[way.id];
            for &(stock, _) in &way.outputs {
                sum += ln(share_of(game, &thing.earns, stock)) / way.outputs.len() as f64;
            }
            sum -= ln(cycle_seconds(shop, game, thing));
            activities += 1.0;
        }
        let main = shop.program.main_stock;
        let best = self.stocks[main].source.map(|place| &self.ways[place]);
        let price = best
            .filter(|way| way.means == Means::Sale)
            .map_or(0.0, |goods| ln(share_of(game, &shop.program.things[goods.id].sale, main)));
        sum / activities.max(1.0) + price
    }
}
