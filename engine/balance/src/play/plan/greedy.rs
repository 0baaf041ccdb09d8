//! Payback: the price of a purchase over the income that it adds, with the wait counted in.

use std::collections::BTreeSet;

use clicker_game::ir::{self, Gift, StockId};
use clicker_game::{Game, Num, Rehearsal, ThingId};

use super::economy::{Change, Economy};
use super::market::Market;
use super::needs::Needs;
use super::{Aim, Candidate};
use crate::play::ln;
use crate::play::shop::{Listing, Prize, Shop, Watch};

/// What something is taken to add when it matters but adds no income at once. It makes such a
/// thing worth a twentieth of what a doubling would be.
const CURIOSITY: f64 = 0.05;
/// Nothing is left to pay back once the goal is reached, so only the wait counts.
const GOAL_GAIN: f64 = 1e6;

/// The purchases that lead to a [`Prize`], kept until something that they go by changes.
#[derive(Clone, Default)]
pub(super) struct Bundle {
    watch: Watch,
    is_known: bool,
    /// Empty where buying and saving do not lead there.
    pub(super) needs: Needs,
    /// All that must be held or spent.
    totals: Vec<(StockId, Num)>,
    effect_watch: Watch,
    effect: Option<Vec<Change>>,
}

pub(super) struct Appraiser<'a, 't> {
    pub(super) shop: &'a Shop<'t>,
    pub(super) economy: &'a Economy,
}

impl<'t> Appraiser<'_, 't> {
    /// Every purchase that is worth making.
    pub(super) fn rank(
        &self,
        game: &mut Game<'t>,
        market: &mut Market,
        (bundles, shunned): (&mut Vec<Bundle>, &BTreeSet<ThingId>),
        ranked: &mut Vec<Candidate>,
    ) {
        // What is paid in the main currency alone, and could not be afforded before another such
        // thing had paid for itself, need not be rehearsed.
        let mut to_beat = f64::INFINITY;
        for at in 0..market.open.len() {
            let place = market.open[at];
            let stall = &market.stalls[market.open[at]];
            let cost = stall.cost;
            let wait = stall.wait;
            let is_plain =
                matches!(stall.price[..], [due] if due.stock == self.shop.program.main_stock);
            let is_hopeless = wait.is_infinite() || (is_plain && wait > to_beat);
            let gain = if is_hopeless { 0.0 } else { self.single(game, market, place) };
            if gain > 0.0 {
                let payback = wait + cost / gain;
                ranked.push(Candidate { payback, wait, aim: Aim::Get(place) });
                if is_plain && !shunned.contains(&self.shop.catalogue.listings[place].id) {
                    to_beat = to_beat.min(payback);
                }
            }
        }
        let best = ranked.iter().fold(f64::INFINITY, |best, other| best.min(other.payback));
        bundles.resize_with(self.shop.prizes.len(), Bundle::default);
        for (place, (prize, bundle)) in self.shop.prizes.iter().zip(bundles).enumerate() {
            if !bundle.is_known || bundle.watch.meets(&market.changed) {
                *bundle = self.bundle(game, prize);
            } else if bundle.effect_watch.meets(&market.changed) {
                bundle.effect = None;
            }
            if !bundle.totals.is_empty() {
                ranked.extend(self.weigh(game, market, (place, prize), bundle, best));
            }
        }
    }

    /// What one more is taken to add.
    fn single(&self, game: &mut Game<'t>, market: &mut Market, place: usize) -> f64 {
        let listing = &self.shop.catalogue.listings[place];
        // What a boost adds does not last, so it is weighed as a chore.
        let is_fleeting = listing.is_trade && listing.gives_a_boost;
        let gain = if is_fleeting { 0.0 } else { self.gain_of(game, market, place) };
        if gain != 0.0 || !listing.matters || listing.begins_a_venture {
            return gain;
        }
        // A trade is a means to other things, and a free button must not be pressed for ever.
        let count = game.count(listing.id).to_f64();
        let is_for_keeps = market.stalls[place].cost > 0.0 && !listing.is_trade;
        if count == 0.0 || is_for_keeps { CURIOSITY / (1.0 + count) } else { 0.0 }
    }

    /// The share by which one more would raise income, on average.
    pub(super) fn gain_of(&self, game: &mut Game<'t>, market: &mut Market, place: usize) -> f64 {
        let listing = &self.shop.catalogue.listings[place];
        let thing = listing.thing;
        if thing.kind.is_used() || listing.changes_prices || !thing.uses.is_empty() {
            return self.gain_afresh(game, market, listing);
        }
        let effect = market.stalls[place].effect.get_or_insert_with(|| {
            let changes = |game: &Game| self.economy.changes(self.shop, game);
            // What a milestone would add to it is weighed as a prize.
            if !listing.is_counted {
                return game.probe(listing.id, &self.shop.incomes, changes);
            }
            game.rehearse(|game| {
                game.acquire(listing.id, 1);
                changes(game)
            })
        });
        self.economy.value(effect)
    }

    fn gain_afresh(&self, game: &mut Game<'t>, market: &Market, listing: &Listing) -> f64 {
        let outcome = &listing.thing.outcome;
        let try_with = |game: &mut Game<'t>, drawn: &[Gift]| {
            let gifts = outcome.gives.iter().chain(drawn).filter(|_| listing.thing.kind.is_used());
            let gifts: Vec<_> =
                gifts.map(|gift| (gift.thing, ir::eval(game, &gift.amount))).collect();
            game.rehearse(|game| {
                game.acquire(listing.id, 1);
                let hired: f64 = gifts.into_iter().map(|gift| self.give(game, gift)).sum();
                if !listing.thing.uses.is_empty() && self.economy.starves(self.shop, game) {
                    return -1.0;
                }
                self.economy.gain(self.shop, game) + hired + self.discount(game, market, listing)
            })
        };
        let sure = try_with(game, &[]);
        let mut weighted = 0.0;
        let mut total = 0.0;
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

    /// Hands over a gift, and says by what share it adds to the workers.
    fn give(&self, game: &mut Rehearsal, (thing, amount): (ThingId, Num)) -> f64 {
        let before = game.count(thing);
        game.give(thing, amount);
        let share = (game.count(thing) - before) / before.max(Num::ONE);
        if self.shop.catalogue.staff.contains(&thing) { share.to_f64().min(1e100) } else { 0.0 }
    }

    /// Prices that fall by a share are as good as income that rises by it.
    fn discount(&self, game: &Game, market: &Market, listing: &Listing) -> f64 {
        let listings = &self.shop.catalogue.listings;
        let others = market.open.iter().filter(|&&place| listings[place].id != listing.id);
        let shares = others.filter(|_| listing.changes_prices).flat_map(|&place| {
            market.stalls[place].price.iter().zip(listings[place].thing.price())
        });
        let mut falls = 0.0;
        let mut count = 0.0_f64;
        for (before, share) in shares {
            let after = ir::eval(game, &share.amount);
            falls += if after.is_zero() {
                0.0
            } else {
                (before.amount / after).to_f64().min(1e100) - 1.0
            };
            count += 1.0;
        }
        falls / count.max(1.0)
    }

    fn bundle(&self, game: &mut Game<'t>, prize: &Prize) -> Bundle {
        let mut bundle = Bundle { watch: prize.watch, is_known: true, ..Bundle::default() };
        let mark = prize.mark.map_or(Num::ONE, |mark| ir::eval(game, mark));
        let needs = Needs::of(self.shop, game, prize.formula, mark, &mut bundle.watch);
        bundle.needs = needs.unwrap_or_default();
        if bundle.needs.units.is_empty() && bundle.needs.holdings.is_empty() {
            return bundle;
        }
        let mut totals = bundle.needs.holdings.clone();
        let mut spend = |stock, amount| super::ways::add(&mut totals, stock, amount);
        for (listing, units) in self.parts(prize, &bundle.needs) {
            bundle.watch |= listing.terms;
            bundle.effect_watch |= listing.worth;
            let price = listing.thing.price();
            match listing.thing.offer.as_ref().and_then(|offer| offer.geometric.as_ref()) {
                Some(curve) => {
                    let steps =
                        std::iter::successors(Some(Num::ONE), |&step| Some(step * curve.growth));
                    let times = steps.take(units as usize).fold(Num::ZERO, |sum, step| sum + step);
                    price.iter().for_each(|share| {
                        spend(share.stock, ir::eval(game, &share.amount) * times)
                    });
                }
                None => {
                    let amounts = |game: &Game| -> Vec<_> {
                        price.iter().map(|share| ir::eval(game, &share.amount)).collect()
                    };
                    let firsts = amounts(game);
                    let lasts = match units {
                        0 | 1 => firsts.clone(),
                        _ => game.rehearse(|game| {
                            game.acquire(listing.id, units - 1);
                            amounts(game)
                        }),
                    };
                    for (place, share) in price.iter().enumerate() {
                        spend(share.stock, sum_of_rising(firsts[place], lasts[place], units));
                    }
                }
            }
        }
        Bundle { totals, ..bundle }
    }

    /// What a bundle buys, the prize itself last.
    fn parts(&self, prize: &Prize, needs: &Needs) -> impl Iterator<Item = (&Listing<'t>, u64)> {
        let units = needs.units.iter().copied().chain(prize.opens.map(|thing| (thing, 1)));
        units.filter_map(|(id, units)| Some((self.shop.catalogue.get(id)?, units)))
    }

    /// The payback of several purchases together. `None` if the wait alone is worse than `to_beat`.
    fn weigh(
        &self,
        game: &mut Game<'t>,
        market: &Market,
        (place, prize): (usize, &Prize),
        bundle: &mut Bundle,
        to_beat: f64,
    ) -> Option<Candidate> {
        let longest = |time: fn(&Economy, StockId, Num) -> f64| {
            let times =
                bundle.totals.iter().map(|&(stock, total)| time(self.economy, stock, total));
            times.fold(0.0, f64::max)
        };
        let wait = longest(Economy::wait);
        let needs = &bundle.needs;
        if wait.is_infinite() || (wait >= to_beat && !needs.units.is_empty()) {
            return None;
        }
        let effect = bundle.effect.get_or_insert_with(|| {
            game.rehearse(|game| {
                self.parts(prize, needs).for_each(|(listing, units)| add(game, listing, units));
                self.economy.changes(self.shop, game)
            })
        });
        let gain = self.economy.value(effect).max(if prize.is_goal { GOAL_GAIN } else { 0.0 });
        let places = needs.units.iter().filter_map(|&(id, _)| self.shop.catalogue.place(id));
        let cheapest =
            places.min_by(|&a, &b| market.stalls[a].cost.total_cmp(&market.stalls[b].cost));
        let aim = cheapest.map_or(Aim::Save(place), Aim::Get);
        if gain > 0.0 {
            Some(Candidate { payback: wait + longest(Economy::cost) / gain, wait, aim })
        } else {
            None
        }
    }
}

/// Of so many prices, if they rise evenly. Rehearsing each purchase would be most of a long game's work.
fn sum_of_rising(first: Num, last: Num, units: u64) -> Num {
    if units < 3 || first.is_zero() || last.is_zero() || first.is_close(last) {
        return (first + last) * (units as f64 / 2.0).into();
    }
    let growth = Num::from(libm::exp((ln(last) - ln(first)) / (units - 1) as f64).min(f64::MAX));
    (last * growth - first) / (growth - Num::ONE)
}

/// A gift leaves the price alone, which saves working that out.
fn add(game: &mut Rehearsal, listing: &Listing, units: u64) {
    if listing.is_counted || listing.thing.kind.is_used() {
        game.acquire(listing.id, units);
    } else {
        game.give(listing.id, units.into());
    }
}

#[cfg(test)]
mod tests {
    use super::sum_of_rising;

    #[test]
    fn prices_are_summed_from_the_first_and_the_last() {
        for (first, last, units, sum) in
            [(10.0, 80.0, 4, 150.0), (7.0, 7.0, 5, 35.0), (3.0, 3.0, 1, 3.0), (0.0, 4.0, 5, 10.0)]
        {
            assert!(sum_of_rising(first.into(), last.into(), units).is_close(sum.into()), "{sum}");
        }
    }
}
