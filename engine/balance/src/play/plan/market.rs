//! What is on offer and at what price, worked out again only where something has changed.

use clicker_game::ir::{self, Slot, StockId};
use clicker_game::{Game, Num, ThingId};

use super::economy::Change;
use crate::play::shop::{Listing, Shop, Watch};

#[derive(Clone, Default)]
pub(crate) struct Market {
    /// The watched inputs, as they were last seen.
    seen: Vec<Num>,
    /// What has changed since the time before.
    pub(super) changed: Watch,
    /// One for each listing.
    pub(crate) stalls: Vec<Stall>,
    /// The places of those that are on offer.
    pub(crate) open: Vec<usize>,
    /// What is unlocked but barred for now, by a cooldown or by `requires`.
    pub(crate) barred: Vec<ThingId>,
    /// Whether any of them has come or gone since the time before.
    pub(crate) has_turned: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Stall {
    pub(super) status: Status,
    pub(crate) price: Vec<Due>,
    /// What one more would change, once that has been rehearsed.
    pub(super) effect: Option<Vec<Change>>,
    /// The price in seconds of income, and the seconds until it is held.
    pub(crate) cost: f64,
    pub(crate) wait: f64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Status {
    #[default]
    Locked,
    Barred,
    Open,
    SoldOut,
}

/// One share of a price.
#[derive(Clone, Copy)]
pub(crate) struct Due {
    pub(crate) stock: StockId,
    pub(crate) held: Slot,
    pub(crate) amount: Num,
}

impl Stall {
    #[inline]
    pub(crate) fn is_affordable(&self, game: &Game) -> bool {
        self.price.iter().all(|due| ir::read(game, due.held).at_least(due.amount))
    }

    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        self.price.iter().all(|due| due.amount.is_zero())
    }
}

impl Market {
    pub(super) fn refresh(&mut self, shop: &Shop, game: &Game) {
        let listings = &shop.catalogue.listings;
        let sources = &shop.watches.sources;
        (self.changed, self.has_turned) = (Watch::default(), self.stalls.len() != listings.len());
        if self.seen.len() != sources.len() || self.has_turned {
            self.seen.resize(sources.len(), Num::ZERO);
            self.stalls.resize_with(listings.len(), Stall::default);
            self.changed = Watch::ALL;
        }
        for ((slot, watch), seen) in sources.iter().zip(&mut self.seen) {
            let value = ir::read(game, *slot);
            if value != *seen {
                *seen = value;
                self.changed |= *watch;
            }
        }
        for (listing, stall) in listings.iter().zip(&mut self.stalls) {
            if listing.worth.meets(&self.changed) {
                stall.effect = None;
            }
            if listing.terms.meets(&self.changed) {
                let status = status(game, listing);
                self.has_turned |= std::mem::replace(&mut stall.status, status) != status;
                let shares = listing.thing.price().iter().filter(|_| status == Status::Open);
                stall.price.clear();
                stall.price.extend(shares.map(|share| Due {
                    stock: share.stock,
                    held: shop.program.stocks[share.stock].held,
                    amount: ir::eval(game, &share.amount),
                }));
            }
        }
        if self.has_turned {
            let stalls = &self.stalls;
            let those = |status| (0..listings.len()).filter(move |&at| stalls[at].status == status);
            self.open.clear();
            self.open.extend(those(Status::Open));
            self.barred.clear();
            self.barred.extend(those(Status::Barred).map(|place| listings[place].id));
        }
    }

    /// Those on offer for a price.
    pub(crate) fn priced(&self) -> impl Iterator<Item = (usize, &Stall)> + Clone {
        let open = self.open.iter().map(|&place| (place, &self.stalls[place]));
        open.filter(|(_, stall)| !stall.is_free())
    }
}

fn status(game: &Game, listing: &Listing) -> Status {
    if game.is_on_offer(listing.id) {
        Status::Open
    } else if game.count(listing.id).at_least(ir::eval(game, &listing.thing.limit)) {
        Status::SoldOut
    } else if game.is_unlocked(listing.id) {
        Status::Barred
    } else {
        Status::Locked
    }
}
