//! What a theme has for sale, and what each thing is good for.

use std::collections::{BTreeSet, HashSet};

use clicker_compiler::pacing::Pacing;
use clicker_game::ir::{Expr, Gift, Kind, Program, Purpose, Slot, StockId, Thing};
use clicker_game::{Num, ThingId};
use typed_index_collections::{TiSlice, TiVec, ti_vec};

use super::{Venture, Watch, Watches};

pub(crate) struct Catalogue<'t> {
    /// What a player can see and buy or use, in file order.
    pub(crate) listings: Vec<Listing<'t>>,
    /// Those that neither begin nor give up a [`Venture`].
    pub(crate) resets: Vec<Listing<'t>>,
    pub(crate) sellable: Vec<ThingId>,
    /// The currencies that can be sold.
    pub(crate) goods: Vec<StockId>,
    /// How many things cost or use each stock.
    pub(crate) buyers: TiVec<StockId, usize>,
    pub(crate) jobs: Vec<ThingId>,
    pub(crate) activities: Vec<ThingId>,
    /// The currencies that work at them.
    pub(crate) staff: BTreeSet<ThingId>,
    /// Each thing's place in `listings`.
    places: TiVec<ThingId, Option<usize>>,
}

pub(crate) struct Listing<'t> {
    pub(crate) id: ThingId,
    pub(crate) thing: &'t Thing,
    /// Whether having it bears on anything, now or later.
    pub(crate) matters: bool,
    pub(crate) changes_prices: bool,
    /// Whether it only turns currencies into currencies, or into boosts that run out.
    pub(crate) is_trade: bool,
    pub(crate) gives_a_boost: bool,
    /// Whether it is had once, and may bar something else.
    pub(crate) may_be_a_fork: bool,
    pub(crate) begins_a_venture: bool,
    /// Whether others make it, or anything but its own price goes by how many were bought.
    pub(crate) is_counted: bool,
    /// What its price and its being on offer go by.
    pub(crate) terms: Watch,
    /// What the income that it adds goes by.
    pub(crate) worth: Watch,
}

impl<'t> Catalogue<'t> {
    pub(super) fn new(
        program: &'t Program,
        pacing: &Pacing,
        matters: &TiSlice<Slot, bool>,
        timed_boosts: &[ThingId],
        ventures: &[Venture],
        watches: &mut Watches,
    ) -> Self {
        let upstream = |is_wanted: fn(Purpose) -> bool| program.upstream(&program.roots(is_wanted));
        let in_prices = upstream(|purpose| purpose == Purpose::Price);
        let in_permits = upstream(|purpose| purpose == Purpose::Permit);
        let in_play = upstream(|purpose| {
            use Purpose::{Benefit, Click, Flow, Trigger};
            matches!(purpose, Benefit | Click | Flow | Trigger)
        });
        let is_boost = |gift: &Gift| timed_boosts.contains(&gift.thing);
        let is_fleeting =
            |gift: &Gift| program.things[gift.thing].kind == Kind::Currency || is_boost(gift);
        let exits: HashSet<_> = ventures.iter().flat_map(|venture| &venture.exits).collect();
        let entries: HashSet<_> = ventures.iter().map(|venture| venture.entry).collect();
        let mut catalogue = Self {
            listings: Vec::new(),
            resets: Vec::new(),
            sellable: Vec::new(),
            goods: Vec::new(),
            buyers: ti_vec![0; program.stocks.len()],
            jobs: Vec::new(),
            activities: Vec::new(),
            staff: BTreeSet::new(),
            places: ti_vec![None; program.things.len()],
        };
        for (id, thing) in program.things.iter_enumerated() {
            let is_passed_over = pacing.never.contains(&id) || exits.contains(&id);
            catalogue.goods.extend(
                thing.stock.filter(|_| !thing.sale.is_empty() && !thing.hidden && !is_passed_over),
            );
            for share in thing.price().iter().chain(&thing.uses) {
                catalogue.buyers[share.stock] += 1;
            }
            let Some(offer) = &thing.offer else { continue };
            if thing.hidden || matches!(thing.kind, Kind::Event | Kind::Fight) || is_passed_over {
                continue;
            }
            let has_gifts = thing.outcome.gifts().next().is_some();
            let own = [thing.count].into_iter().chain(thing.unlocked).map(Expr::Slot);
            let own: Vec<_> = own.collect();
            let terms = offer.price.iter().map(|share| &share.amount);
            let terms = terms.chain(thing.timing.iter().map(|timing| &timing.is_rested));
            let is_one_off = thing.limit == Expr::Const(Num::ONE);
            let listing = Listing {
                id,
                thing,
                matters: matters[thing.count] || has_gifts || thing.kind == Kind::Choice,
                changes_prices: in_prices[thing.count],
                is_trade: has_gifts
                    && thing.kind == Kind::Action
                    && thing.outcome.gifts().all(is_fleeting),
                gives_a_boost: thing.outcome.gifts().any(is_boost),
                may_be_a_fork: thing.kind == Kind::Choice
                    || (is_one_off && in_permits[thing.count]),
                begins_a_venture: entries.contains(&id),
                is_counted: in_play[thing.bought]
                    || thing.stock.is_some()
                    || thing.equipment.is_some()
                    || has_gifts,
                terms: watches.of(terms.chain([&offer.requires, &thing.limit]).chain(&own)),
                worth: watches.bearing_on(id),
            };
            if let Some(job) = &thing.job {
                catalogue.jobs.push(id);
                catalogue.activities.extend(Some(id).filter(|_| job.is_activity));
                catalogue.staff.insert(job.staff);
            } else if !matches!(thing.kind, Kind::Reset | Kind::Challenge) {
                catalogue.places[id] = Some(catalogue.listings.len());
                catalogue.sellable.extend(offer.sell.as_ref().map(|_| id));
                catalogue.listings.push(listing);
            } else if !listing.begins_a_venture {
                catalogue.resets.push(listing);
            }
        }
        catalogue
    }

    pub(crate) fn place(&self, thing: ThingId) -> Option<usize> {
        self.places[thing]
    }

    pub(crate) fn get(&self, thing: ThingId) -> Option<&Listing<'t>> {
        self.places[thing].map(|place| &self.listings[place])
    }
}
