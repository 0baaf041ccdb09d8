//! What a bot means to do until something changes.

use std::ops::Range;

use clicker_game::ir::{self, Expr, Kind, Slot};
use clicker_game::{Game, Num};

use super::economy::{Economy, price_of};
use super::greedy::{Appraiser, Ranked};
use super::shop::{Good, Shop};
use crate::Bot;

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub(super) economy: Economy,
    on_offer: Vec<u32>,
    /// What is on offer for a price, cheapest first.
    pub(super) offers: Vec<Offer>,
    /// The shares of every price: the slot of what is held, how much is needed, and the stock.
    shares: Vec<(Slot, Num, u32)>,
    /// What to get as soon as it can be afforded. No two of these compete for a currency.
    pub(super) wanted: Vec<Offer>,
    /// What costs nothing, or pays for itself at once. Each is done once a look.
    pub(super) chores: Vec<u32>,
    /// What is unlocked but barred for now, by a cooldown or by `requires`.
    pub(super) awaited: Vec<u32>,
    /// What to sell now, and what to buy with the refund.
    pub(super) swap: Option<(u32, u32)>,
    ranked: Vec<Ranked>,
    /// For each stock, just under the least price that is more than is held.
    pub(super) ceilings: Vec<Num>,
}

#[derive(Clone)]
pub(super) struct Offer {
    pub(super) thing: u32,
    /// In seconds of income.
    cost: f64,
    shares: Range<usize>,
    /// Whether it adds to what the player has, and is not a trade or a pack with nothing new in it.
    pub(super) is_lasting: bool,
}

impl Plan {
    #[inline(always)]
    pub(super) fn can_afford(&self, game: &Game, offer: &Offer) -> bool {
        self.shares[offer.shares.clone()]
            .iter()
            .all(|&(held, price, _)| ir::read(game, held).at_least(price))
    }

    /// Sets `ceilings`, and says whether anything is affordable.
    pub(super) fn find_ceilings(&mut self, shop: &Shop, game: &Game) -> bool {
        self.ceilings.clear();
        self.ceilings.resize(shop.program.stocks.len(), Num::MAX);
        for &(held, price, stock) in &self.shares {
            if !ir::read(game, held).at_least(price) {
                let ceiling = &mut self.ceilings[stock as usize];
                *ceiling = (*ceiling).min(price * Num::from(1.0 - 1e-12));
            }
        }
        self.offers.iter().any(|offer| self.can_afford(game, offer))
    }

    pub(super) fn make<'t>(&mut self, shop: &Shop<'t>, game: &mut Game<'t>, bot: Bot) {
        self.on_offer.clear();
        self.on_offer.extend(
            shop.goods
                .iter()
                .map(|good| good.index)
                .filter(|&index| game.is_on_offer(ir::thing_id(index))),
        );
        let can_change = |good: &&Good| {
            good.thing.timing.is_some()
                || good
                    .thing
                    .offer
                    .as_ref()
                    .is_some_and(|offer| !matches!(offer.requires, Expr::Const(_)))
        };
        let is_barred = |&index: &u32| {
            game.is_unlocked(ir::thing_id(index)) && !game.is_on_offer(ir::thing_id(index))
        };
        self.awaited.clear();
        self.awaited
            .extend(shop.goods.iter().filter(can_change).map(|good| good.index).filter(is_barred));
        self.economy.refresh(shop, game, &self.on_offer);
        self.list_offers(shop, game, bot);

        self.ranked.clear();
        match bot {
            Bot::Greedy => Appraiser { shop, economy: &self.economy, on_offer: &self.on_offer }
                .rank(game, &mut self.ranked),
            Bot::Cheapest | Bot::Random => {
                let offers =
                    self.offers.iter().filter(|offer| offer.is_lasting && offer.cost.is_finite());
                self.ranked.extend(offers.map(|offer| (offer.cost, Some(offer.thing))));
            }
            Bot::Idle => {}
        }
        self.choose(shop, game);
        self.swap = (bot == Bot::Greedy)
            .then(|| super::swap::best(shop, game, &self.economy, &self.on_offer))
            .flatten();
    }

    fn list_offers<'t>(&mut self, shop: &Shop<'t>, game: &mut Game<'t>, bot: Bot) {
        self.offers.clear();
        self.shares.clear();
        self.chores.clear();
        for good in self.on_offer.iter().filter_map(|&index| shop.good(index)) {
            let (start, mut cost) = (self.shares.len(), 0.0_f64);
            for share in price_of(good.thing) {
                let price = ir::eval(game, &share.amount);
                cost = cost.max(self.economy.cost(share.stock, price));
                self.shares.push((
                    shop.program.stocks[share.stock as usize].held,
                    price,
                    share.stock,
                ));
            }
            let is_free = self.shares[start..].iter().all(|(_, price, _)| price.is_zero());
            if bot != Bot::Idle && (is_free || good.is_trade) && self.is_chore(shop, game, good) {
                self.chores.push(good.index);
            }
            if !is_free {
                let starves = |game: &mut clicker_game::Rehearsal| {
                    game.acquire(ir::thing_id(good.index), 1);
                    self.economy.starves(shop, game)
                };
                let is_lasting = !good.is_trade
                    && is_lasting(shop, game, good)
                    && (good.thing.uses.is_empty() || !game.rehearse(starves));
                self.offers.push(Offer {
                    thing: good.index,
                    cost,
                    shares: start..self.shares.len(),
                    is_lasting,
                });
            }
        }
        self.offers.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }

    /// Whether a free thing or a trade leaves the player better off in some way, and worse in none.
    fn is_chore<'t>(&self, shop: &Shop<'t>, game: &mut Game<'t>, good: &Good) -> bool {
        let mut net = vec![Num::ZERO; shop.program.stocks.len()];
        for share in price_of(good.thing) {
            net[share.stock as usize] = -ir::eval(game, &share.amount);
        }
        let outcome = &good.thing.outcome;
        let weight = |choice: &ir::Choice| ir::eval(game, &choice.weight).max(Num::ZERO);
        let total = outcome.one_of.iter().fold(Num::ZERO, |total, choice| total + weight(choice));
        let drawn = outcome
            .one_of
            .iter()
            .map(|choice| (&choice.gives, weight(choice) / total * ir::eval(game, &outcome.draws)));
        for (gifts, times) in drawn.chain([(&outcome.gives, Num::ONE)]) {
            for gift in gifts {
                let Some(stock) = shop.program.things[gift.thing as usize].stock else { continue };
                net[stock as usize] = net[stock as usize] + ir::eval(game, &gift.amount) * times;
            }
        }
        let gain = Appraiser { shop, economy: &self.economy, on_offer: &self.on_offer }
            .gain_of(game, good);
        let boosts =
            good.thing.outcome.gifts().filter(|gift| shop.timed_boosts.contains(&gift.thing));
        let timings =
            boosts.filter_map(|gift| shop.program.things[gift.thing as usize].timing.as_ref());
        if let Some(lasts) = timings.map(|timing| ir::eval(game, &timing.length)).reduce(Num::max) {
            let main = shop.program.main_stock as usize;
            net[main] = net[main] + self.economy.stocks[main].income * gain.into() * lasts;
        }
        let is_untried = game.count(ir::thing_id(good.index)).is_zero() && good.matters;
        let is_better = gain > 0.0 || net.iter().any(|&net| net > Num::ZERO) || is_untried;
        is_better && gain >= 0.0 && !net.iter().any(|net| net.is_negative())
    }

    /// Takes the best for each currency, and the trades that lead to it.
    fn choose(&mut self, shop: &Shop, game: &Game) {
        self.wanted.clear();
        let mut reserved = 0_u128;
        let bit = |stock: u32| 1_u128 << (stock % 128);
        for &(_, thing) in &self.ranked {
            // Saving up for the goal leaves nothing for anything worse.
            let Some(mut thing) = thing else { return };
            let mut claimed = 0;
            let start = self.wanted.len();
            for _ in 0..shop.program.stocks.len() {
                let price = price_of(&shop.program.things[thing as usize]);
                claimed = price.iter().fold(claimed, |claimed, share| claimed | bit(share.stock));
                self.wanted.extend(self.offers.iter().find(|offer| offer.thing == thing).cloned());
                let lacking = price.iter().filter(|share| {
                    self.economy.wait(share.stock, ir::eval(game, &share.amount)) > 0.0
                });
                let Some(trade) = lacking
                    .filter_map(|share| self.economy.stocks[share.stock as usize].trade)
                    .next()
                else {
                    break;
                };
                thing = trade;
            }
            if claimed & reserved != 0 {
                self.wanted.truncate(start);
            } else {
                reserved |= claimed;
            }
            if reserved.count_ones() as usize == shop.program.stocks.len() {
                return;
            }
        }
    }
}

fn is_lasting(shop: &Shop, game: &Game, good: &Good) -> bool {
    let has_room = |gift: &ir::Gift| {
        let thing = &shop.program.things[gift.thing as usize];
        thing.kind != Kind::Currency
            && !ir::read(game, thing.count).at_least(ir::eval(game, &thing.limit))
    };
    good.thing.outcome.gifts().next().is_none() || good.thing.outcome.gifts().any(has_room)
}
