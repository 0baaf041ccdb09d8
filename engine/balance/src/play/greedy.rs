//! Payback: the price of a purchase over the income that it adds, with the wait counted in.

use clicker_game::ir::{self, Expr, Gift, StockId};
use clicker_game::{Game, Num, Rehearsal, ThingId};
use typed_index_collections::{TiSlice, ti_vec};

use super::catalogue::Listing;
use super::economy::Economy;
use super::needs::Needs;
use super::shop::Shop;

/// What something is taken to add when it matters but adds no income at once. It makes such a
/// thing worth a twentieth of what a doubling would be.
const CURIOSITY: f64 = 0.05;
/// Nothing is left to pay back once the goal is reached, so only the wait counts.
const GOAL_GAIN: f64 = 1e6;

/// Something to buy next, or `None` to save up, with its payback in seconds.
pub(super) type Ranked = (f64, Option<ThingId>);

pub(super) struct Appraiser<'a, 't> {
    pub(super) shop: &'a Shop<'t>,
    pub(super) economy: &'a Economy,
    pub(super) on_offer: &'a [ThingId],
}

impl<'t> Appraiser<'_, 't> {
    /// Every purchase that is worth making, best first.
    pub(super) fn rank(&self, game: &mut Game<'t>, ranked: &mut Vec<Ranked>) {
        let listings = || self.on_offer.iter().filter_map(|&id| self.shop.catalogue.get(id));
        ranked.extend(listings().map(|listing| (self.single(game, listing), Some(listing.id))));
        let best = ranked.iter().fold(f64::INFINITY, |best, &(payback, _)| best.min(payback));

        let mut consider =
            |game: &mut Game<'t>, formula: &Expr, mark, then: Option<ThingId>, least_gain| {
                let Some(mut needs) = Needs::of(&self.shop.catalogue, game, formula, mark) else {
                    return;
                };
                if needs.units.is_empty() && needs.holdings.is_empty() {
                    return;
                }
                let first = self.cheapest_of(game, &needs);
                needs.units.extend(then.map(|thing| (thing, 1)));
                ranked.extend(
                    self.bundle(game, &needs, least_gain, best).map(|payback| (payback, first)),
                );
            };
        for ranks in self.shop.program.things.iter().filter_map(|thing| thing.ranks.as_ref()) {
            consider(game, &ranks.counted, ir::eval(game, &ranks.next), None, 0.0);
        }
        for prize in &self.shop.prizes {
            consider(
                game,
                &prize.ready,
                Num::ONE,
                self.shop.catalogue.get(prize.thing).map(|listing| listing.id),
                0.0,
            );
        }
        if let Some((_, goal)) = &self.shop.pacing.goal {
            consider(game, goal, Num::ONE, None, GOAL_GAIN);
        }
        ranked.retain(|(payback, _)| payback.is_finite());
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    }

    fn single(&self, game: &mut Game<'t>, listing: &Listing) -> f64 {
        let (mut cost, mut wait) = (0.0_f64, 0.0_f64);
        for share in listing.thing.price() {
            let price = ir::eval(game, &share.amount);
            cost = cost.max(self.economy.cost(share.stock, price));
            wait = wait.max(self.economy.wait(share.stock, price));
        }
        if wait.is_infinite() {
            return wait;
        }
        let id = listing.id;
        // What a boost adds does not last, so it is weighed as a chore.
        let mut gain = if listing.is_trade { 0.0 } else { self.gain_of(game, listing) };
        let is_new = game.count(id).is_zero();
        // A trade is a means to other things, and a free button must not be pressed for ever.
        if gain == 0.0 && listing.matters && (is_new || (cost > 0.0 && !listing.is_trade)) {
            gain = CURIOSITY / (1.0 + game.count(id).to_f64());
        }
        if gain > 0.0 { wait + cost / gain } else { f64::INFINITY }
    }

    /// The share by which one more would raise income, on average.
    pub(super) fn gain_of(&self, game: &mut Game<'t>, listing: &Listing) -> f64 {
        let outcome = &listing.thing.outcome;
        let prices = listing.changes_prices.then(|| self.other_prices(game, listing));
        let try_with = |game: &mut Game<'t>, drawn: &[Gift]| {
            let gifts = outcome.gives.iter().chain(drawn).filter(|_| listing.thing.kind.is_used());
            let gifts: Vec<_> =
                gifts.map(|gift| (gift.thing, ir::eval(game, &gift.amount))).collect();
            game.rehearse(|game| {
                game.acquire(listing.id, 1);
                gifts.into_iter().for_each(|(thing, amount)| game.give(thing, amount));
                if !listing.thing.uses.is_empty() && self.economy.starves(self.shop, game) {
                    return -1.0;
                }
                self.economy.gain(self.shop, game)
                    + prices.as_ref().map_or(0.0, |before| self.discount(game, listing, before))
            })
        };
        let sure = try_with(game, &[]);
        let (mut weighted, mut total) = (0.0, 0.0);
        for choice in &outcome.one_of {
            let weight = ir::eval(game, &choice.weight).to_f64().clamp(0.0, 1e100);
            weighted += weight * (try_with(game, &choice.gives) - sure);
            total += weight;
        }
        if total > 0.0 {
            sure + ir::eval(game, &outcome.draws).to_f64().min(1e4) * weighted / total
        } else {
            sure
        }
    }

    fn other_prices(&self, game: &Game, listing: &Listing) -> Vec<Num> {
        let others = self.on_offer.iter().filter(|&&id| id != listing.id);
        let shares = others.flat_map(|&id| self.shop.program.things[id].price());
        shares.map(|share| ir::eval(game, &share.amount)).collect()
    }

    /// Prices that fall by a share are as good as income that rises by it.
    fn discount(&self, game: &Game, listing: &Listing, before: &[Num]) -> f64 {
        let after = self.other_prices(game, listing);
        let falls = before.iter().zip(after).filter(|(_, after)| !after.is_zero());
        falls.map(|(&before, after)| (before / after).to_f64().min(1e100) - 1.0).sum::<f64>()
            / before.len().max(1) as f64
    }

    fn cheapest_of(&self, game: &Game, needs: &Needs) -> Option<ThingId> {
        let cost = |id: ThingId| {
            let price = self.shop.program.things[id].price().iter();
            price.fold(0.0_f64, |cost, share| {
                cost.max(self.economy.cost(share.stock, ir::eval(game, &share.amount)))
            })
        };
        needs.units.iter().map(|&(id, _)| id).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    /// The payback of several purchases together. `None` once the wait alone is worse than `to_beat`.
    fn bundle(
        &self,
        game: &mut Game<'t>,
        needs: &Needs,
        least_gain: f64,
        to_beat: f64,
    ) -> Option<f64> {
        let mut totals = ti_vec![Num::ZERO; self.economy.stocks.len()];
        needs.holdings.iter().for_each(|&(stock, amount)| totals[stock] = amount);
        let longest = |totals: &TiSlice<StockId, Num>, time: fn(&Economy, StockId, Num) -> f64| {
            totals.iter_enumerated().fold(0.0_f64, |longest, (stock, &total)| {
                longest.max(time(self.economy, stock, total))
            })
        };
        let gain = game.rehearse(|game: &mut Rehearsal<'_, 't>| {
            for &(id, units) in &needs.units {
                for _ in 0..units {
                    for share in self.shop.program.things[id].price() {
                        totals[share.stock] = totals[share.stock] + ir::eval(game, &share.amount);
                    }
                    (longest(&totals, Economy::wait) < to_beat).then_some(())?;
                    game.acquire(id, 1);
                }
            }
            Some(self.economy.gain(self.shop, game).max(least_gain))
        })?;
        (gain > 0.0)
            .then(|| longest(&totals, Economy::wait) + longest(&totals, Economy::cost) / gain)
    }
}
