//! Puts every currency on one scale: the time that it takes to get.

use clicker_game::ir::{self, StockId};
use clicker_game::{Game, Num, ThingId};
use typed_index_collections::TiVec;

use super::shop::Shop;

/// How much a rise in another currency's income counts, beside the same rise in the main one's.
const SIDE_WEIGHT: f64 = 0.5;
/// What all of a holding that nothing earns is taken to be worth.
const WINDFALL_SECONDS: f64 = 60.0;
/// How long a manual cycle stands still, on average, before a bot starts it again.
const RESTART_SECONDS: f64 = 0.25;
/// How many trades deep a currency may be, as when ore makes bars that make tools.
const MOST_TRADES: usize = 4;

/// The incomes and holdings of one moment, by stock.
#[derive(Clone, Default)]
pub(super) struct Economy {
    pub(super) clicks_per_second: Num,
    pub(super) stocks: TiVec<StockId, Supply>,
}

/// How one stock stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    pub(super) income: Num,
    pub(super) held: Num,
    /// What can be had each second: the income, or more by way of `trade`.
    pace: Num,
    /// The action that makes it faster than it is earned.
    pub(super) trade: Option<ThingId>,
    /// What a rise in its income counts for. Nothing, if nothing is priced in it.
    weight: f64,
    cap: Num,
    /// Whether something on offer costs more than the cap, so that raising it counts.
    is_cramped: bool,
}

impl Economy {
    /// From generators and clicks.
    #[inline]
    pub(super) fn income(&self, shop: &Shop, game: &Game, stock: StockId) -> Num {
        let flows = &shop.program.stocks[stock];
        let mut rate = ir::eval(game, &flows.rate);
        for cycle in
            shop.program.cycles.iter().filter(|cycle| ir::eval(game, &cycle.managed).is_zero())
        {
            let pays = cycle
                .pays
                .iter()
                .filter(|share| share.stock == stock)
                .map(|share| ir::eval(game, &share.amount));
            rate = pays.fold(rate, |rate, pay| {
                rate + pay / (ir::eval(game, &cycle.seconds) + RESTART_SECONDS.into())
            });
        }
        let clicked = shop.program.click.iter().flatten().find(|share| share.stock == stock);
        clicked.map_or(rate, |share| rate + ir::eval(game, &share.amount) * self.clicks_per_second)
    }

    /// `on_offer` are the things that can be bought or used now.
    pub(super) fn refresh(&mut self, shop: &Shop, game: &Game, on_offer: &[ThingId]) {
        self.stocks.clear();
        for (id, stock) in shop.program.stocks.iter_enumerated() {
            let (income, held) = (self.income(shop, game, id), ir::read(game, stock.held));
            // A generator that others make is wanted for what it earns in turn.
            let is_made = shop.program.things[stock.thing].kind == ir::Kind::Generator;
            let (weight, cap) =
                (if is_made { SIDE_WEIGHT } else { 0.0 }, ir::eval(game, &stock.cap));
            self.stocks.push(Supply {
                income,
                held,
                pace: income.max(Num::ZERO),
                trade: None,
                weight,
                cap,
                is_cramped: false,
            });
        }
        if self.stocks.len() > 1 {
            let unsold = shop.catalogue.listings.iter().filter(|listing| {
                !ir::read(game, listing.thing.count).at_least(ir::eval(game, &listing.thing.limit))
            });
            for share in unsold.flat_map(|listing| listing.thing.price()) {
                self.stocks[share.stock].weight = SIDE_WEIGHT;
            }
            (0..MOST_TRADES).for_each(|_| self.find_trades(shop, game, on_offer));
        }
        self.stocks[shop.program.main_stock].weight = 1.0;
        if self.stocks.iter().any(|stock| stock.cap != Num::MAX) {
            for share in on_offer.iter().flat_map(|&id| shop.program.things[id].price()) {
                let stock = &mut self.stocks[share.stock];
                stock.is_cramped |= !stock.cap.at_least(ir::eval(game, &share.amount));
            }
        }
    }

    fn find_trades(&mut self, shop: &Shop, game: &Game, on_offer: &[ThingId]) {
        for listing in on_offer
            .iter()
            .filter_map(|&id| shop.catalogue.get(id))
            .filter(|listing| listing.is_trade)
        {
            let price = listing.thing.price();
            let seconds = price
                .iter()
                .map(|share| ir::eval(game, &share.amount) / self.stocks[share.stock].pace);
            let is_fed = price.iter().all(|share| !self.stocks[share.stock].pace.is_zero());
            // No trade is made more often than a bot looks at the game.
            let seconds = seconds.fold(Num::from(0.1), Num::max);
            for gift in listing.thing.outcome.gives.iter().filter(|_| is_fed) {
                let Some(stock) = shop.program.things[gift.thing].stock else { continue };
                let pace = ir::eval(game, &gift.amount) / seconds;
                let is_circular = price.iter().any(|share| share.stock == stock);
                let stock = &mut self.stocks[stock];
                if pace > stock.pace && !is_circular {
                    (stock.pace, stock.trade) = (pace, Some(listing.id));
                }
            }
        }
    }

    /// The logarithms of the incomes of `game`, weighed. Unlike [`Economy::gain`] it is the same
    /// from whichever side it is seen, so swaps that raise it never go round in a circle.
    pub(super) fn worth(&self, shop: &Shop, game: &Game) -> f64 {
        let power =
            |id| self.income(shop, game, id).max(1e-6.into()).log10().unwrap_or_default().to_f64();
        self.stocks.iter_enumerated().map(|(id, stock)| stock.weight * power(id)).sum()
    }

    /// Whether something is still to be bought with it.
    pub(super) fn is_wanted(&self, stock: StockId) -> bool {
        self.stocks[stock].weight > 0.0
    }

    /// Whether `game` would run something dry that these incomes do not.
    pub(super) fn starves(&self, shop: &Shop, game: &Game) -> bool {
        self.stocks
            .iter_enumerated()
            .any(|(id, stock)| self.income(shop, game, id) < stock.income.min(Num::ZERO))
    }

    /// How long an amount takes to earn.
    #[inline]
    pub(super) fn cost(&self, stock: StockId, amount: Num) -> f64 {
        let Supply { pace, held, cap, .. } = self.stocks[stock];
        if !cap.max(held).at_least(amount) {
            f64::INFINITY
        } else if !pace.is_zero() {
            (amount / pace).to_f64()
        } else if held.at_least(amount) {
            (amount / held).to_f64() * WINDFALL_SECONDS
        } else {
            f64::INFINITY
        }
    }

    /// How long until an amount is held.
    #[inline]
    pub(super) fn wait(&self, stock: StockId, amount: Num) -> f64 {
        let Supply { pace, held, cap, .. } = self.stocks[stock];
        if held.at_least(amount) {
            0.0
        } else if pace.is_zero() || !cap.at_least(amount) {
            f64::INFINITY
        } else {
            self.cost(stock, amount - held)
        }
    }

    /// By what share the incomes of `game` are above these. A first income counts as a doubling.
    #[inline]
    pub(super) fn gain(&self, shop: &Shop, game: &Game) -> f64 {
        let shares = self.stocks.iter_enumerated().filter(|(_, stock)| stock.weight > 0.0).map(
            |(id, stock)| {
                let after = self.income(shop, game, id);
                let scale = if stock.income > Num::ZERO {
                    stock.income
                } else {
                    after.abs().max(stock.income.abs())
                };
                let is_same = after.is_close(stock.income);
                if is_same {
                    0.0
                } else {
                    stock.weight * ((after - stock.income) / scale).to_f64().min(1e100)
                }
            },
        );
        let cramped =
            self.stocks.iter().zip(&shop.program.stocks).filter(|(stock, _)| stock.is_cramped);
        let room = cramped.map(|(stock, rules)| {
            SIDE_WEIGHT
                * ((ir::eval(game, &rules.cap) - stock.cap) / stock.cap.max(Num::ONE))
                    .to_f64()
                    .min(1.0)
        });
        shares.chain(room).sum()
    }
}
