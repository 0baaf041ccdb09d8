//! Puts every currency on one scale: the time that it takes to get.

use clicker_game::ir::{self, Kind, StockId, Thing};
use clicker_game::{Game, Num, ThingId};
use typed_index_collections::TiVec;

use super::market::{Market, Status};
use super::route::Route;
use crate::play::shop::Shop;

/// How much a rise in another currency's income counts, beside the same rise in the main one's.
const SIDE_WEIGHT: f64 = 0.5;
/// The same for one that buys nothing, but that some formula goes by.
const FAINT_WEIGHT: f64 = 0.25;
/// What all of a holding that nothing earns is taken to be worth.
const WINDFALL_SECONDS: f64 = 60.0;
/// How long a manual cycle stands still, on average, before a bot starts it again.
const RESTART_SECONDS: f64 = 0.25;
/// How many steps deep a currency may be, as when ore makes bars that make tools.
const MOST_STEPS: usize = 12;

/// The incomes and holdings of one moment, by stock.
#[derive(Clone, Default)]
pub(crate) struct Economy {
    pub(crate) clicks_per_second: Num,
    pub(crate) stocks: TiVec<StockId, Supply>,
    /// Whether anything that is still to be had is priced in each.
    pub(crate) is_spent: TiVec<StockId, bool>,
}

/// How one stock stands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Supply {
    pub(crate) income: Num,
    pub(crate) held: Num,
    /// What can be had each second: the income, or more by way of `source`.
    pub(crate) pace: Num,
    /// The trade or the job that makes it faster than it is earned.
    pub(super) source: Option<ThingId>,
    /// What a rise in its income counts for.
    pub(super) weight: f64,
    pub(crate) cap: Num,
    /// Whether more is needed than the cap allows, so that raising it counts.
    is_cramped: bool,
}

/// What a move does to one stock.
#[derive(Clone, Copy)]
pub(super) struct Change {
    stock: StockId,
    income: Num,
    cap: Num,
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

    /// Also writes each open stall's cost and wait.
    pub(super) fn refresh(&mut self, shop: &Shop, game: &Game, market: &mut Market, route: &Route) {
        let program = shop.program;
        if market.has_turned || self.is_spent.is_empty() {
            self.is_spent = vec![false; program.stocks.len()].into();
            let stalls = shop.catalogue.listings.iter().zip(&market.stalls);
            for (listing, _) in stalls.filter(|(_, stall)| stall.status != Status::SoldOut) {
                listing.thing.price().iter().for_each(|share| self.is_spent[share.stock] = true);
            }
        }
        self.stocks.clear();
        for (id, stock) in program.stocks.iter_enumerated() {
            let income = self.income(shop, game, id);
            let held = ir::read(game, stock.held);
            // A generator that others make is wanted for what it earns in turn.
            let is_made = program.things[stock.thing].kind == Kind::Generator;
            let weight = match () {
                _ if id == program.main_stock => 1.0,
                _ if is_made || self.is_spent[id] => SIDE_WEIGHT,
                _ if shop.stock_matters[id] => FAINT_WEIGHT,
                _ => 0.0,
            };
            let cap = ir::eval(game, &stock.cap);
            let is_cramped = held.at_least(cap) && shop.catalogue.staff.contains(&stock.thing);
            let pace = income.max(Num::ZERO);
            self.stocks.push(Supply { income, held, pace, source: None, weight, cap, is_cramped });
        }
        for (stock, amount) in route.holdings(shop, game) {
            let stock = &mut self.stocks[stock];
            stock.weight = stock.weight.max(SIDE_WEIGHT);
            stock.is_cramped |= !stock.cap.at_least(amount);
        }
        if self.stocks.len() > 1 {
            for _ in 0..MOST_STEPS {
                if !self.find_sources(shop, game, market) {
                    break;
                }
            }
        }
        for &place in &market.open {
            let stall = &mut market.stalls[place];
            (stall.cost, stall.wait) = (0.0, 0.0);
            for due in &stall.price {
                stall.cost = stall.cost.max(self.cost(due.stock, due.amount));
                stall.wait = stall.wait.max(self.wait(due.stock, due.amount));
                if stall.wait.is_infinite() {
                    let stock = &mut self.stocks[due.stock];
                    stock.is_cramped |= !stock.cap.at_least(due.amount);
                }
            }
        }
    }

    /// Says whether it has found a faster way to anything.
    fn find_sources(&mut self, shop: &Shop, game: &Game, market: &Market) -> bool {
        let mut has_found = false;
        for &place in market.open.iter().filter(|&&at| shop.catalogue.listings[at].is_trade) {
            let listing = &shop.catalogue.listings[place];
            let price = &market.stalls[place].price;
            let inputs = price.iter().map(|due| (due.stock, due.amount));
            if inputs.clone().any(|(stock, amount)| !self.stocks[stock].cap.at_least(amount)) {
                continue;
            }
            let timing = listing.thing.timing.as_ref();
            let rest = timing.map(|timing| ir::eval(game, &timing.length));
            // No trade is made more often than a bot looks at the game.
            let rest = rest.filter(|&rest| rest != Num::MAX).unwrap_or_default().max(0.1.into());
            let outputs = expected_gifts(shop, game, listing.thing);
            has_found |= self.offer_source(listing.id, inputs, &outputs, rest);
        }
        for &id in &shop.catalogue.jobs {
            let thing = &shop.program.things[id];
            let Some(job) = &thing.job else { continue };
            if game.is_on_offer(id) || !game.count(id).is_zero() {
                let workers = game.count(job.staff).floor().min(ir::eval(game, &thing.limit));
                let all =
                    |share: &ir::Share| (share.stock, ir::eval(game, &share.amount) * workers);
                let outputs: Vec<_> = thing.earns.iter().map(all).collect();
                has_found |= self.offer_source(id, thing.uses.iter().map(all), &outputs, Num::ONE);
            }
        }
        has_found
    }

    /// Takes a way of turning `inputs` into `outputs`, in at least `seconds`, wherever it is the fastest.
    fn offer_source(
        &mut self,
        source: ThingId,
        inputs: impl Iterator<Item = (StockId, Num)> + Clone,
        outputs: &[(StockId, Num)],
        mut seconds: Num,
    ) -> bool {
        for (stock, amount) in inputs.clone().filter(|(_, amount)| !amount.is_zero()) {
            match self.stocks[stock].pace {
                Num::ZERO => return false,
                pace => seconds = seconds.max(amount / pace),
            }
        }
        let mut has_found = false;
        for &(stock, amount) in outputs {
            let is_circular = inputs.clone().any(|(input, _)| input == stock);
            let pace = amount / seconds;
            let supply = &mut self.stocks[stock];
            let is_first =
                supply.source.is_none() && pace > Num::ZERO && pace.at_least(supply.pace);
            if (is_first || !supply.pace.at_least(pace)) && !is_circular {
                (supply.pace, supply.source, has_found) = (pace, Some(source), true);
            }
        }
        has_found
    }

    /// Whether something is still to be bought with it, or goes by it.
    pub(crate) fn is_wanted(&self, stock: StockId) -> bool {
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
        if cap != Num::MAX && !cap.max(held).at_least(amount) {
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
    pub(crate) fn wait(&self, stock: StockId, amount: Num) -> f64 {
        let Supply { pace, held, cap, .. } = self.stocks[stock];
        if held.at_least(amount) {
            0.0
        } else if pace.is_zero() || (cap != Num::MAX && !cap.at_least(amount)) {
            f64::INFINITY
        } else {
            ((amount - held) / pace).to_f64()
        }
    }

    /// How the incomes and caps of `game` differ from these.
    pub(super) fn changes(&self, shop: &Shop, game: &Game) -> Vec<Change> {
        let rise = |from: Num, to: Num| if to.is_close(from) { Num::ZERO } else { to - from };
        let stocks = self.stocks.iter_enumerated().zip(&shop.program.stocks);
        let changes = stocks.map(|((stock, supply), rules)| Change {
            stock,
            income: rise(supply.income, self.income(shop, game, stock)),
            cap: if supply.cap == Num::MAX {
                Num::ZERO
            } else {
                rise(supply.cap, ir::eval(game, &rules.cap))
            },
        });
        changes.filter(|change| !change.income.is_zero() || !change.cap.is_zero()).collect()
    }

    /// By what share some changes raise these incomes. A first income counts as a doubling.
    #[inline]
    pub(super) fn value(&self, changes: &[Change]) -> f64 {
        let value = |change: &Change| {
            let Supply { income, weight, cap, is_cramped, .. } = self.stocks[change.stock];
            let scale = match income > Num::ZERO {
                true => income,
                false => (income + change.income).abs().max(income.abs()),
            };
            let room = if is_cramped { (change.cap / cap.max(Num::ONE)).to_f64() } else { 0.0 };
            weight * (change.income / scale).to_f64().min(1e100) + SIDE_WEIGHT * room.min(1.0)
        };
        changes.iter().map(value).sum()
    }

    pub(crate) fn gain(&self, shop: &Shop, game: &Game) -> f64 {
        self.value(&self.changes(shop, game))
    }
}

/// What a use gives of each stock, on average.
pub(super) fn expected_gifts(shop: &Shop, game: &Game, thing: &Thing) -> Vec<(StockId, Num)> {
    let outcome = &thing.outcome;
    let weight = |choice: &ir::Choice| ir::eval(game, &choice.weight).max(Num::ZERO);
    let total = outcome.one_of.iter().fold(Num::ZERO, |total, choice| total + weight(choice));
    let times = |choice| weight(choice) / total * ir::eval(game, &outcome.draws);
    let drawn = outcome.one_of.iter().map(|choice| (&choice.gives, times(choice)));
    let mut amounts: Vec<(StockId, Num)> = Vec::new();
    for (gifts, times) in drawn.chain([(&outcome.gives, Num::ONE)]) {
        for gift in gifts {
            let Some(stock) = shop.program.things[gift.thing].stock else { continue };
            let amount = ir::eval(game, &gift.amount) * times;
            match amounts.iter_mut().find(|(other, _)| *other == stock) {
                Some((_, sum)) => *sum = *sum + amount,
                None => amounts.push((stock, amount)),
            }
        }
    }
    amounts
}
