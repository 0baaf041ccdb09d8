//! Selling one thing in order to buy another, as when a worker changes jobs.

use clicker_game::ir::{self, Share};
use clicker_game::{Game, ThingId};

use super::economy::Economy;
use super::shop::Shop;

/// A smaller rise in the economy's worth is not worth the trouble.
const LEAST_GAIN: f64 = 0.01;

/// The best thing to sell, and what to buy with the refund.
///
/// Only for a price in something that nothing earns: for any other, waiting costs less.
pub(super) fn best<'t>(
    shop: &Shop<'t>,
    game: &mut Game<'t>,
    economy: &Economy,
    on_offer: &[ThingId],
) -> Option<(ThingId, ThingId)> {
    let is_out_of_reach = |&id: &ThingId| {
        let mut price = shop.program.things[id].price().iter();
        price.any(|share| economy.wait(share.stock, ir::eval(game, &share.amount)).is_infinite())
    };
    let sellable =
        shop.catalogue.listings.iter().filter(|listing| {
            listing.thing.offer.as_ref().is_some_and(|offer| offer.sell.is_some())
        });
    sellable.clone().next()?;
    let wanted: Vec<_> = on_offer.iter().copied().filter(is_out_of_reach).collect();
    let to_beat = economy.worth(shop, game) + LEAST_GAIN;
    let swaps = sellable.flat_map(|listing| wanted.iter().map(|&bought| (listing.id, bought)));
    let worths = swaps.filter_map(|(sold, bought)| {
        game.rehearse(|game| {
            game.sell(sold).ok()?;
            let held = |share: &Share| ir::read(game, shop.program.stocks[share.stock].held);
            let mut price = shop.program.things[bought].price().iter();
            price.all(|share| held(share).at_least(ir::eval(game, &share.amount))).then_some(())?;
            game.acquire(bought, 1);
            Some((economy.worth(shop, game), (sold, bought)))
        })
    });
    worths
        .filter(|(worth, _)| *worth > to_beat)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, swap)| swap)
}
