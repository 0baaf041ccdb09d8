//! Puts every currency on one scale: the time that it takes to get.

use clicker_game::ir::{self, Kind, StockId};
use clicker_game::{Game, Num, ThingId};
use typed_index_collections::TiVec;

use super::market::{Market, Status};
use super::route::Route;
use super::ways::{Means, Way, open_ways};
use crate::play::shop::Shop;

/// How much a rise in another currency's income counts, beside the same rise in the main one's.
const SIDE_WEIGHT: f64 = 0.5;
/// The same for one that buys nothing, but that some formula goes by.
const FAINT_WEIGHT: f64 = 0.25;
/// What all of a holding that nothing earns is taken to be worth.
const WINDFALL_SECONDS: f64 = 60.0;
/// Gifts that have stopped, as they do during a boss, keep this share of their rate from plan to plan.
const GIFTS_REMEMBERED: f64 = 0.95;
/// How many steps deep a currency may be, as when ore makes bars that make tools.
const MOST_STEPS: usize = 12;

/// The incomes and holdings of one moment, by stock.
#[derive(Clone, Default)]
pub(crate) struct Economy {
    pub(crate) clicks_per_second: Num,
    pub(crate) stocks: TiVec<StockId, Supply>,
    /// Whether anything that is still to be had is priced in each.
    pub(crate) is_spent: TiVec<StockId, bool>,
    /// What kills and automatic actions have lately given of each in a second.
    pub(crate) gifts: TiVec<StockId, Num>,
    pub(super) ways: Vec<Way>,
    /// The activities that are running.
    pub(super) at_work: Vec<ThingId>,
    pub(super) handiness: f64,
}

/// How one stock stands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Supply {
    pub(crate) income: Num,
    pub(crate) held: Num,
    /// What can be had each second: the income, or more by way of `source`.
    pub(crate) pace: Num,
    /// The place of the way that makes it faster than it is earned.
    pub(super) source: Option<usize>,
    /// Whether that way goes through an activity, of which there is only one at a time.
    pub(crate) is_by_hand: bool,
    /// What a rise in its income counts for.
    pub(crate) weight: f64,
    pub(crate) cap: Num,
    /// Whether more is needed than the cap allows, so that raising it counts.
    is_cramped: bool,
}

impl Supply {
    /// Its income, with the activities that would make it.
    pub(crate) fn earnings(&self) -> Num {
        if self.is_by_hand { self.pace } else { self.income }
    }
}

/// What a move does to one stock.
#[derive(Clone, Copy)]
pub(super) struct Change {
    stock: StockId,
    income: Num,
    cap: Num,
    /// The share by which activities become faster.
    speed: f64,
}

impl Economy {
    /// Also writes each open stall's cost and wait.
    pub(super) fn refresh(
        &mut self,
        shop: &Shop,
        game: &mut Game,
        market: &mut Market,
        route: &Route,
    ) {
        let program = shop.program;
        if market.has_turned || self.is_spent.is_empty() {
            self.is_spent = vec![false; program.stocks.len()].into();
            let stalls = shop.catalogue.listings.iter().zip(&market.stalls);
            for (listing, _) in stalls.filter(|(_, stall)| stall.status != Status::SoldOut) {
                listing.thing.price().iter().for_each(|share| self.is_spent[share.stock] = true);
            }
        }
        self.ways =
            if program.stocks.len() > 1 { open_ways(shop, game, market) } else { Vec::new() };
        self.at_work.clear();
        self.at_work
            .extend(shop.catalogue.activities.iter().filter(|&&id| !game.count(id).is_zero()));
        self.gifts.resize(program.stocks.len(), Num::ZERO);
        self.stocks.clear();
        for (id, stock) in program.stocks.iter_enumerated() {
            // What an activity finds by luck is counted with its way, and stops when it does.
            let given =
                if self.is_made_by_hand(id) { Num::ZERO } else { game.gift_rate(stock.thing) };
            self.gifts[id] =
                if given.is_zero() { self.gifts[id] * GIFTS_REMEMBERED.into() } else { given };
            let income = self.income(shop, game, id) + self.gifts[id];
            let held = ir::read(game, stock.held);
            // A generator that others make is wanted for what it earns in turn.
            let is_made = program.things[stock.thing].kind == Kind::Generator;
            let weight = match () {
                _ if id == program.main_stock => 1.0,
                _ if is_made || self.is_spent[id] => SIDE_WEIGHT,
                // Where nothing earns the main currency, it comes of such things as damage.
                _ if shop.stock_matters[id] && !shop.stock_flows[program.main_stock] => 1.0,
                _ if shop.stock_matters[id] => FAINT_WEIGHT,
                _ => 0.0,
            };
            let cap = ir::eval(game, &stock.cap);
            let is_cramped = held.at_least(cap) && shop.catalogue.staff.contains(&stock.thing);
            let pace = income.max(Num::ZERO);
            self.stocks.push(Supply {
                income,
                held,
                pace,
                source: None,
                is_by_hand: false,
                weight,
                cap,
                is_cramped,
            });
        }
        for (stock, amount) in route.holdings(shop, game) {
            let stock = &mut self.stocks[stock];
            stock.weight = stock.weight.max(SIDE_WEIGHT);
            stock.is_cramped |= !stock.cap.at_least(amount);
        }
        for _ in 0..MOST_STEPS {
            let mut has_found = false;
            for place in 0..self.ways.len() {
                has_found |= self.offer_source(place);
            }
            if !has_found {
                break;
            }
        }
        self.handiness = self.handiness(shop, game);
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

    fn is_made_by_hand(&self, stock: StockId) -> bool {
        let activities = self.ways.iter().filter(|way| way.means == Means::Activity);
        activities.flat_map(|way| &way.outputs).any(|output| output.0 == stock)
    }

    /// Takes a way wherever it is the fastest, and says whether that is anywhere new.
    fn offer_source(&mut self, place: usize) -> bool {
        let way = &self.ways[place];
        let mut seconds = way.seconds;
        // Activities take turns, while all else goes on at once.
        let mut by_hand = if way.means == Means::Activity { way.seconds } else { Num::ZERO };
        for &(stock, amount) in way.inputs.iter().filter(|(_, amount)| !amount.is_zero()) {
            let input = &self.stocks[stock];
            if input.pace.is_zero() || !input.cap.at_least(amount) {
                return false;
            } else if input.is_by_hand {
                by_hand = by_hand + amount / input.pace;
            } else {
                seconds = seconds.max(amount / input.pace);
            }
        }
        let mut has_found = false;
        for &(stock, amount) in way.outputs.iter().filter(|(_, amount)| *amount > Num::ZERO) {
            let is_circular = way.inputs.iter().any(|&(input, _)| input == stock);
            let supply = &mut self.stocks[stock];
            let beside = if by_hand.is_zero() { Num::ZERO } else { supply.income.max(Num::ZERO) };
            let pace = amount / seconds.max(by_hand) + beside;
            let is_first = supply.source.is_none() && pace.at_least(supply.pace);
            if (is_first || !supply.pace.at_least(pace)) && !is_circular {
                supply.pace = pace;
                supply.source = Some(place);
                supply.is_by_hand = !by_hand.is_zero();
                has_found = true;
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
        self.stocks.iter_enumerated().any(|(id, stock)| {
            self.income(shop, game, id) + self.gifts[id] < stock.income.min(Num::ZERO)
        })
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
            speed: 0.0,
            income: rise(supply.income, self.income(shop, game, stock) + self.gifts[stock]),
            cap: if supply.cap == Num::MAX {
                Num::ZERO
            } else {
                rise(supply.cap, ir::eval(game, &rules.cap))
            },
        });
        let mut changes: Vec<_> =
            changes.filter(|change| !change.income.is_zero() || !change.cap.is_zero()).collect();
        if !shop.catalogue.activities.is_empty() {
            let speed = libm::expm1(self.handiness(shop, game) - self.handiness).min(1e100);
            let stock = shop.program.main_stock;
            changes.extend(
                Some(Change { stock, income: Num::ZERO, cap: Num::ZERO, speed })
                    .filter(|_| speed != 0.0),
            );
        }
        changes
    }

    /// By what share some changes raise these incomes. A first income counts as a doubling.
    #[inline]
    pub(super) fn value(&self, changes: &[Change]) -> f64 {
        let value = |change: &Change| {
            let supply = &self.stocks[change.stock];
            let Supply { weight, cap, is_cramped, .. } = *supply;
            let income = supply.earnings();
            if change.speed != 0.0 {
                let without_hands = (supply.income / income).to_f64().clamp(0.0, 1.0);
                return change.speed * (1.0 - without_hands).max(FAINT_WEIGHT);
            }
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
