//! The ways of making a currency on purpose: a trade, a sale, a job or an activity.

use clicker_game::ir::{self, Share, StockId, Thing};
use clicker_game::{Game, Num, ThingId};

use super::market::Market;
use crate::play::shop::Shop;

/// No trade is made more often than a bot looks at the game.
const SHORTEST_TRADE: f64 = 0.1;
/// Enough of anything for one cycle.
const PLENTY: f64 = 1_000.0;

pub(super) type Amounts = Vec<(StockId, Num)>;

#[derive(Clone)]
pub(super) struct Way {
    /// For a sale, the goods.
    pub(super) id: ThingId,
    pub(super) means: Means,
    pub(super) inputs: Amounts,
    pub(super) outputs: Amounts,
    pub(super) seconds: Num,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Means {
    Trade,
    Sale,
    Job,
    Activity,
}

pub(super) fn open_ways(shop: &Shop, game: &mut Game, market: &Market) -> Vec<Way> {
    let mut ways = Vec::new();
    for &place in market.open.iter().filter(|&&at| shop.catalogue.listings[at].is_trade) {
        let listing = &shop.catalogue.listings[place];
        let rest = listing.thing.timing.as_ref().map(|timing| ir::eval(game, &timing.length));
        ways.push(Way {
            id: listing.id,
            means: Means::Trade,
            inputs: market.stalls[place].price.iter().map(|due| (due.stock, due.amount)).collect(),
            outputs: expected_gifts(shop, game, listing.thing),
            seconds: rest
                .filter(|&rest| rest != Num::MAX)
                .unwrap_or_default()
                .max(SHORTEST_TRADE.into()),
        });
    }
    for &stock in &shop.catalogue.goods {
        let id = shop.program.stocks[stock].thing;
        let outputs = amounts(game, &shop.program.things[id].sale);
        ways.push(Way {
            id,
            means: Means::Sale,
            inputs: vec![(stock, Num::ONE)],
            outputs,
            seconds: Num::ZERO,
        });
    }
    for &id in &shop.catalogue.jobs {
        if game.is_on_offer(id) || !game.count(id).is_zero() {
            ways.extend(work(shop, game, id));
        }
    }
    ways
}

fn amounts(game: &Game, shares: &[Share]) -> Amounts {
    shares.iter().map(|share| (share.stock, ir::eval(game, &share.amount))).collect()
}

/// Of one cycle, or 1 for a generator that has none.
pub(super) fn cycle_seconds(shop: &Shop, game: &Game, thing: &Thing) -> Num {
    thing.cycle.map_or(Num::ONE, |cycle| ir::eval(game, &shop.program.cycles[cycle].seconds))
}

/// With all the workers that it can have.
fn work(shop: &Shop, game: &mut Game, id: ThingId) -> Option<Way> {
    let thing = &shop.program.things[id];
    let job = thing.job.as_ref()?;
    let workers = game.count(job.staff).floor().min(ir::eval(game, &thing.limit));
    let mut net = amounts(game, &thing.earns);
    if net.iter().any(|(_, amount)| amount.is_zero()) {
        // What it earns may wait for the very things that it takes.
        net = game.rehearse(|game| {
            for currency in thing.earns.iter().map(|share| shop.program.stocks[share.stock].thing) {
                if shop.program.things[currency].ranks.is_none() {
                    game.give(currency, PLENTY.into());
                }
            }
            amounts(game, &thing.earns)
        });
    }
    net.extend(expected_gifts_of_draws(shop, game, thing));
    net.extend(amounts(game, &thing.uses).into_iter().map(|(stock, amount)| (stock, -amount)));
    let means = if job.is_activity { Means::Activity } else { Means::Job };
    let mut way = Way {
        id,
        means,
        inputs: Vec::new(),
        outputs: Vec::new(),
        seconds: cycle_seconds(shop, game, thing),
    };
    for (stock, amount) in net {
        let side = if amount.is_negative() { &mut way.inputs } else { &mut way.outputs };
        add(side, stock, amount.abs() * workers);
    }
    Some(way)
}

pub(super) fn add(amounts: &mut Amounts, stock: StockId, amount: Num) {
    match amounts.iter_mut().find(|(other, _)| *other == stock) {
        Some((_, sum)) => *sum = *sum + amount,
        None => amounts.push((stock, amount)),
    }
}

/// What a use gives of each stock, on average.
pub(super) fn expected_gifts(shop: &Shop, game: &Game, thing: &Thing) -> Amounts {
    let mut amounts = expected_gifts_of_draws(shop, game, thing);
    for gift in &thing.outcome.gives {
        if let Some(stock) = shop.program.things[gift.thing].stock {
            add(&mut amounts, stock, ir::eval(game, &gift.amount));
        }
    }
    amounts
}

fn expected_gifts_of_draws(shop: &Shop, game: &Game, thing: &Thing) -> Amounts {
    let outcome = &thing.outcome;
    let weight = |choice: &ir::Choice| ir::eval(game, &choice.weight).max(Num::ZERO);
    let total = outcome.one_of.iter().fold(Num::ZERO, |total, choice| total + weight(choice));
    let mut amounts = Amounts::new();
    for choice in &outcome.one_of {
        let times = weight(choice) / total * ir::eval(game, &outcome.draws);
        for gift in &choice.gives {
            if let Some(stock) = shop.program.things[gift.thing].stock {
                add(&mut amounts, stock, ir::eval(game, &gift.amount) * times);
            }
        }
    }
    amounts
}
