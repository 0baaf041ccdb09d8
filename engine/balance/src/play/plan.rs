//! What a bot means to do until something changes.

use std::ops::Range;

use clicker_game::ir::{self, Expr, Kind, Slot, StockId};
use clicker_game::{Game, Num, ThingId};
use typed_index_collections::{TiVec, ti_vec};

use super::catalogue::Listing;
use super::economy::Economy;
use super::greedy::{Appraiser, Ranked};
use super::shop::Shop;
use super::staffing::{self, Staffing};
use crate::Bot;

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub(super) economy: Economy,
    on_offer: Vec<ThingId>,
    /// What is on offer for a price, cheapest first.
    pub(super) offers: Vec<PriceTag>,
    /// The shares of every price: the slot of what is held, how much is needed, and the stock.
    shares: Vec<(Slot, Num, StockId)>,
    /// What to get as soon as it can be afforded. No two of these compete for a currency.
    pub(super) wanted: Vec<PriceTag>,
    /// What costs nothing, or pays for itself at once. Each is done once a look.
    pub(super) chores: Vec<ThingId>,
    /// What is unlocked but barred for now, by a cooldown or by `requires`.
    pub(super) awaited: Vec<ThingId>,
    /// What to sell now, and what to buy with the refund.
    pub(super) swap: Option<(ThingId, ThingId)>,
    pub(super) staffing: Option<Staffing>,
    ranked: Vec<Ranked>,
    /// For each stock, just under the least price that is more than is held.
    pub(super) ceilings: TiVec<StockId, Num>,
}

#[derive(Clone)]
pub(super) struct PriceTag {
    pub(super) thing: ThingId,
    /// In seconds of income.
    cost: f64,
    shares: Range<usize>,
    /// Whether it adds to what the player has, and is not a trade or a pack with nothing new in it.
    pub(super) is_lasting: bool,
}

impl Plan {
    #[inline(always)]
    pub(super) fn can_afford(&self, game: &Game, offer: &PriceTag) -> bool {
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
                let ceiling = &mut self.ceilings[stock];
                *ceiling = (*ceiling).min(price * Num::from(1.0 - 1e-12));
            }
        }
        self.offers.iter().any(|offer| self.can_afford(game, offer))
    }

    pub(super) fn make<'t>(&mut self, shop: &Shop<'t>, game: &mut Game<'t>, bot: Bot) {
        self.on_offer.clear();
        self.on_offer.extend(
            shop.catalogue
                .listings
                .iter()
                .map(|listing| listing.id)
                .filter(|&id| game.is_on_offer(id)),
        );
        let can_change = |listing: &&Listing| {
            listing.thing.timing.is_some()
                || listing
                    .thing
                    .offer
                    .as_ref()
                    .is_some_and(|offer| !matches!(offer.requires, Expr::Const(_)))
        };
        let is_barred = |&id: &ThingId| game.is_unlocked(id) && !game.is_on_offer(id);
        self.awaited.clear();
        self.awaited.extend(
            shop.catalogue
                .listings
                .iter()
                .filter(can_change)
                .map(|listing| listing.id)
                .filter(is_barred),
        );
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
        self.staffing =
            (bot != Bot::Idle).then(|| staffing::best(shop, game, &self.economy)).flatten();
        self.swap = (bot == Bot::Greedy)
            .then(|| super::swap::best(shop, game, &self.economy, &self.on_offer))
            .flatten();
    }

    fn list_offers<'t>(&mut self, shop: &Shop<'t>, game: &mut Game<'t>, bot: Bot) {
        self.offers.clear();
        self.shares.clear();
        self.chores.clear();
        for listing in self.on_offer.iter().filter_map(|&id| shop.catalogue.get(id)) {
            let (start, mut cost) = (self.shares.len(), 0.0_f64);
            for share in listing.thing.price() {
                let price = ir::eval(game, &share.amount);
                cost = cost.max(self.economy.cost(share.stock, price));
                self.shares.push((shop.program.stocks[share.stock].held, price, share.stock));
            }
            let is_free = self.shares[start..].iter().all(|(_, price, _)| price.is_zero());
            if bot != Bot::Idle
                && (is_free || listing.is_trade)
                && self.is_chore(shop, game, listing)
            {
                self.chores.push(listing.id);
            }
            if !is_free {
                let starves = |game: &mut clicker_game::Rehearsal| {
                    game.acquire(listing.id, 1);
                    self.economy.starves(shop, game)
                };
                let is_lasting = !listing.is_trade
                    && is_lasting(shop, game, listing)
                    && (listing.thing.uses.is_empty() || !game.rehearse(starves));
                self.offers.push(PriceTag {
                    thing: listing.id,
                    cost,
                    shares: start..self.shares.len(),
                    is_lasting,
                });
            }
        }
        self.offers.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }

    /// Whether a free thing or a trade leaves the player better off in some way, and worse in none.
    fn is_chore<'t>(&self, shop: &Shop<'t>, game: &mut Game<'t>, listing: &Listing) -> bool {
        let mut net: TiVec<StockId, _> = ti_vec![Num::ZERO; shop.program.stocks.len()];
        for share in listing.thing.price() {
            net[share.stock] = -ir::eval(game, &share.amount);
        }
        let outcome = &listing.thing.outcome;
        let weight = |choice: &ir::Choice| ir::eval(game, &choice.weight).max(Num::ZERO);
        let total = outcome.one_of.iter().fold(Num::ZERO, |total, choice| total + weight(choice));
        let drawn = outcome
            .one_of
            .iter()
            .map(|choice| (&choice.gives, weight(choice) / total * ir::eval(game, &outcome.draws)));
        for (gifts, times) in drawn.chain([(&outcome.gives, Num::ONE)]) {
            for gift in gifts {
                let Some(stock) = shop.program.things[gift.thing].stock else { continue };
                net[stock] = net[stock] + ir::eval(game, &gift.amount) * times;
            }
        }
        let gain = Appraiser { shop, economy: &self.economy, on_offer: &self.on_offer }
            .gain_of(game, listing);
        let boosts =
            listing.thing.outcome.gifts().filter(|gift| shop.timed_boosts.contains(&gift.thing));
        let timings = boosts.filter_map(|gift| shop.program.things[gift.thing].timing.as_ref());
        if let Some(lasts) = timings.map(|timing| ir::eval(game, &timing.length)).reduce(Num::max) {
            let main = shop.program.main_stock;
            net[main] = net[main] + self.economy.stocks[main].income * gain.into() * lasts;
        }
        let is_untried = game.count(listing.id).is_zero() && listing.matters;
        let is_better = gain > 0.0 || net.iter().any(|&net| net > Num::ZERO) || is_untried;
        is_better && gain >= 0.0 && !net.iter().any(|net| net.is_negative())
    }

    /// Takes the best for each currency, and the trades that lead to it.
    fn choose(&mut self, shop: &Shop, game: &Game) {
        self.wanted.clear();
        let mut reserved = 0_u128;
        let bit = |stock: StockId| 1_u128 << (usize::from(stock) % 128);
        for &(_, thing) in &self.ranked {
            // Saving up for the goal leaves nothing for anything worse.
            let Some(mut thing) = thing else { return };
            let mut claimed = 0;
            let start = self.wanted.len();
            for _ in 0..shop.program.stocks.len() {
                let price = shop.program.things[thing].price();
                claimed = price.iter().fold(claimed, |claimed, share| claimed | bit(share.stock));
                self.wanted.extend(self.offers.iter().find(|offer| offer.thing == thing).cloned());
                let lacking = price.iter().filter(|share| {
                    self.economy.wait(share.stock, ir::eval(game, &share.amount)) > 0.0
                });
                let Some(trade) =
                    lacking.filter_map(|share| self.economy.stocks[share.stock].trade).next()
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

fn is_lasting(shop: &Shop, game: &Game, listing: &Listing) -> bool {
    let has_room = |gift: &ir::Gift| {
        let thing = &shop.program.things[gift.thing];
        thing.kind != Kind::Currency
            && !ir::read(game, thing.count).at_least(ir::eval(game, &thing.limit))
    };
    listing.thing.outcome.gifts().next().is_none() || listing.thing.outcome.gifts().any(has_room)
}
