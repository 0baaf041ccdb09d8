//! What a theme has for sale, and what each thing is good for.

use std::collections::HashMap;

use clicker_game::ThingId;
use clicker_game::ir::{Gift, Kind, Program, Purpose, Slot, Thing};
use typed_index_collections::{TiSlice, TiVec, ti_vec};

pub(crate) struct Catalogue<'t> {
    pub(super) program: &'t Program,
    /// What a player can see and buy or use, in file order.
    pub(crate) listings: Vec<Listing<'t>>,
    /// And challenges, which begin with one.
    pub(super) resets: Vec<Listing<'t>>,
    pub(super) jobs: Vec<ThingId>,
    /// Each thing's place in `listings`.
    places: TiVec<ThingId, Option<usize>>,
    /// The thing that each count belongs to.
    pub(super) owner_of: HashMap<Slot, ThingId>,
}

pub(crate) struct Listing<'t> {
    pub(crate) id: ThingId,
    pub(crate) thing: &'t Thing,
    /// Whether having it bears on anything, now or later.
    pub(crate) matters: bool,
    pub(super) changes_prices: bool,
    /// Whether it only turns currencies into currencies, or into boosts that run out.
    pub(super) is_trade: bool,
}

impl<'t> Catalogue<'t> {
    pub(super) fn new(
        program: &'t Program,
        matters: &TiSlice<Slot, bool>,
        timed_boosts: &[ThingId],
    ) -> Self {
        let in_prices = program.upstream(&program.roots(|purpose| purpose == Purpose::Price));
        let is_fleeting = |gift: &Gift| {
            program.things[gift.thing].kind == Kind::Currency || timed_boosts.contains(&gift.thing)
        };
        let mut catalogue = Self {
            program,
            listings: Vec::new(),
            resets: Vec::new(),
            jobs: Vec::new(),
            places: ti_vec![None; program.things.len()],
            owner_of: HashMap::new(),
        };
        for (id, thing) in program.things.iter_enumerated() {
            catalogue.owner_of.extend([(thing.count, id), (thing.bought, id)]);
            if thing.offer.is_none() || thing.hidden || thing.kind == Kind::Event {
                continue;
            }
            let has_gifts = thing.outcome.gifts().next().is_some();
            let listing = Listing {
                id,
                thing,
                matters: matters[thing.count] || has_gifts,
                changes_prices: in_prices[thing.count],
                is_trade: has_gifts && thing.outcome.gifts().all(is_fleeting),
            };
            if thing.job.is_some() {
                catalogue.jobs.push(id);
            } else if matches!(thing.kind, Kind::Reset | Kind::Challenge) {
                catalogue.resets.push(listing);
            } else {
                catalogue.places[id] = Some(catalogue.listings.len());
                catalogue.listings.push(listing);
            }
        }
        catalogue
    }

    pub(super) fn get(&self, thing: ThingId) -> Option<&Listing<'t>> {
        self.places[thing].map(|place| &self.listings[place])
    }
}
