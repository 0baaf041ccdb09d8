//! Selling one thing in order to buy another, as when a worker changes jobs.

use clicker_game::ir::{self, Share};
use clicker_game::{Game, ThingId};

use super::Plan;
use super::staffing::{LEAST_GAIN, worth};
use crate::play::shop::Shop;

/// The best thing to sell, and what to buy with the refund.
///
/// Only for a price in something that nothing earns: for any other, waiting costs less.
pub(super) fn best<'t>(
    shop: &Shop<'t>,
    game: &mut Game<'t>,
    plan: &Plan,
) -> Option<(ThingId, ThingId)> {
    let catalogue = &shop.catalogue;
    let mut swaps = Vec::new();
    let out_of_reach = plan.market.priced().filter(|(_, stall)| stall.wait.is_infinite());
    for (place, stall) in out_of_reach.filter(|_| !catalogue.sellable.is_empty()) {
        let lacking =
            stall.price.iter().filter(|due| plan.economy.wait(due.stock, due.amount).is_infinite());
        for due in lacking {
            let refunds = |&&sold: &&ThingId| {
                shop.program.things[sold].price().iter().any(|share| share.stock == due.stock)
            };
            swaps.extend(
                catalogue
                    .sellable
                    .iter()
                    .filter(refunds)
                    .map(|&sold| (sold, catalogue.listings[place].id)),
            );
        }
    }
    swaps.first()?;
    let to_beat = worth(shop, game, plan) + LEAST_GAIN;
    let worths = swaps.into_iter().filter_map(|(sold, bought)| {
        game.rehearse(|game| {
            game.sell(sold).ok()?;
            let held = |share: &Share| ir::read(game, shop.program.stocks[share.stock].held);
            let mut price = shop.program.things[bought].price().iter();
            price.all(|share| held(share).at_least(ir::eval(game, &share.amount))).then_some(())?;
            game.acquire(bought, 1);
            Some((worth(shop, game, plan), (sold, bought)))
        })
    });
    worths
        .filter(|(worth, _)| *worth > to_beat)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, swap)| swap)
}
