//! What a bot means to do until something changes.

mod chores;
mod economy;
mod greedy;
mod income;
mod market;
mod needs;
mod pursuit;
mod route;
mod staffing;
mod swap;
mod ways;

use std::collections::BTreeSet;

use clicker_game::ir::{self, Kind, StockId};
use clicker_game::{Game, Num, ThingId};
use rand_pcg::Pcg32;

pub(super) use economy::Economy;
pub(super) use route::Route;

use super::draw;
use super::shop::{Listing, Shop};
use crate::Bot;
use greedy::{Appraiser, Bundle};
use market::Market;
use staffing::Staffing;

/// What something that the goal needs is taken to add, where it adds no income.
const ROUTE_GAIN: f64 = 0.25;
/// The random bot picks among what it can have within this many seconds.
const RANDOM_REACH: f64 = 180.0;

#[derive(Clone)]
pub(super) struct Plan {
    bot: Bot,
    pub(super) market: Market,
    pub(super) economy: Economy,
    pub(super) route: Route,
    /// What it has decided against.
    pub(super) shunned: BTreeSet<ThingId>,
    /// What it has decided for, at a fork.
    pub(super) favoured: Option<ThingId>,
    /// The places of what to get as soon as it can be afforded. No two aims compete for a currency.
    pub(super) wanted: Vec<usize>,
    /// What it is working to hold, other than prices. Holding one is reason to plan again.
    pub(super) marks: Vec<(StockId, Num)>,
    /// What costs nothing, or pays for itself at once. Each is done once a look.
    pub(super) chores: Vec<ThingId>,
    /// What to sell now, and what to buy with the refund.
    pub(super) swap: Option<(ThingId, ThingId)>,
    pub(super) staffing: Option<Staffing>,
    /// The activity that the best aim calls for.
    task: Option<ThingId>,
    /// For how long that is of use.
    task_seconds: Num,
    /// The goods to sell now, and how many.
    pub(super) sales: Vec<(ThingId, Num)>,
    /// The stocks that jobs should make first.
    focus: Vec<StockId>,
    bundles: Vec<Bundle>,
    ranked: Vec<Candidate>,
    whim: Pcg32,
    /// What the random bot is saving for.
    pub(super) fancy: Option<usize>,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// In seconds. The least comes first.
    payback: f64,
    wait: f64,
    aim: Aim,
}

#[derive(Clone, Copy)]
enum Aim {
    /// The listing at this place.
    Get(usize),
    /// What the prize at this place asks to be held, which leaves nothing for anything worse.
    Save(usize),
    Hold(StockId, Num),
}

impl Plan {
    pub(super) fn new(bot: Bot, clicks_per_second: f64, whim: Pcg32) -> Self {
        let economy = Economy { clicks_per_second: clicks_per_second.into(), ..Economy::default() };
        Self {
            bot,
            economy,
            whim,
            market: Market::default(),
            route: Route::default(),
            shunned: BTreeSet::new(),
            favoured: None,
            wanted: Vec::new(),
            marks: Vec::new(),
            chores: Vec::new(),
            swap: None,
            staffing: None,
            task: None,
            task_seconds: Num::ZERO,
            sales: Vec::new(),
            focus: Vec::new(),
            bundles: Vec::new(),
            ranked: Vec::new(),
            fancy: None,
        }
    }

    /// `horizon` is the seconds until the player leaves. What lies beyond it comes last.
    pub(super) fn make<'t>(&mut self, shop: &Shop<'t>, game: &mut Game<'t>, horizon: f64) {
        self.market.refresh(shop, game);
        self.economy.refresh(shop, game, &mut self.market, &self.route);
        if self.bot == Bot::Idle {
            return;
        }
        self.find_chores(shop, game, horizon == 0.0);
        self.ranked.clear();
        if self.bot == Bot::Greedy {
            let appraiser = Appraiser { shop, economy: &self.economy };
            appraiser.rank(
                game,
                &mut self.market,
                (&mut self.bundles, &self.shunned),
                &mut self.ranked,
            );
        } else {
            self.rank_by_price(shop, game);
        }
        self.rank_route(shop, game);
        self.choose(shop, game, horizon);
        if horizon == 0.0 {
            self.choose_longest_task(shop, game);
        }
        self.staffing = staffing::best(shop, game, self);
        self.swap = if self.bot == Bot::Greedy { swap::best(shop, game, self) } else { None };
    }

    fn rank_by_price<'t>(&mut self, shop: &Shop<'t>, game: &mut Game<'t>) {
        for (place, stall) in self.market.priced().filter(|(_, stall)| stall.cost.is_finite()) {
            if self.is_for_keeps(shop, game, &shop.catalogue.listings[place]) {
                let aim = Aim::Get(place);
                self.ranked.push(Candidate { payback: stall.cost, wait: stall.wait, aim });
            }
        }
        if self.bot == Bot::Random {
            self.follow_fancy();
        }
    }

    fn follow_fancy(&mut self) {
        let place = |candidate: &Candidate| match candidate.aim {
            Aim::Get(place) => Some(place),
            _ => None,
        };
        if !self.ranked.iter().any(|candidate| place(candidate) == self.fancy) {
            let near = self.ranked.iter().filter(|candidate| candidate.wait <= RANDOM_REACH);
            let pick = (draw(&mut self.whim) * near.clone().count() as f64) as usize;
            self.fancy = near.clone().nth(pick).and_then(place);
        }
        for candidate in self.ranked.iter_mut().filter(|other| place(other) == self.fancy) {
            candidate.payback = 0.0;
        }
    }

    /// Whether it adds to what the player has, and is not a trade or a pack with nothing new in it.
    fn is_for_keeps<'t>(&self, shop: &Shop<'t>, game: &mut Game<'t>, listing: &Listing) -> bool {
        let has_room = |gift: &ir::Gift| {
            let thing = &shop.program.things[gift.thing];
            (thing.kind != Kind::Currency || shop.catalogue.staff.contains(&gift.thing))
                && !shop.timed_boosts.contains(&gift.thing)
                && !game.count(gift.thing).at_least(ir::eval(game, &thing.limit))
        };
        let thing = listing.thing;
        let adds = thing.kind == Kind::Choice
            || thing.outcome.gifts().next().is_none()
            || thing.outcome.gifts().any(has_room);
        let starves = |game: &mut clicker_game::Rehearsal| {
            game.acquire(listing.id, 1);
            self.economy.starves(shop, game)
        };
        adds && !listing.begins_a_venture && (thing.uses.is_empty() || !game.rehearse(starves))
    }

    /// Adds what the goal needs, and would not be had for its own sake.
    fn rank_route(&mut self, shop: &Shop, game: &Game) {
        let gain = if self.bot == Bot::Greedy { ROUTE_GAIN } else { 1.0 };
        let candidate = |wait: f64, cost: f64, aim| {
            let payback = if self.bot == Bot::Greedy { wait + cost / gain } else { cost };
            if wait.is_finite() { Some(Candidate { payback, wait, aim }) } else { None }
        };
        let needed = self.route.things(game).map(|(id, need)| (id, need.is_a_means));
        for (id, is_a_means) in needed.chain(self.favoured.map(|id| (id, false))) {
            let Some(place) = shop.catalogue.place(id) else { continue };
            let listing = &shop.catalogue.listings[place];
            let stall = &self.market.stalls[place];
            let pays = !listing.thing.earns.is_empty() && !game.count(id).is_zero();
            let has_other_ways = (listing.is_trade && is_a_means) || listing.begins_a_venture;
            let adds_income =
                || stall.effect.as_ref().is_some_and(|effect| self.economy.value(effect) > 0.0);
            if self.market.open.contains(&place) && !pays && !has_other_ways && !adds_income() {
                self.ranked.extend(candidate(stall.wait, stall.cost, Aim::Get(place)));
            }
        }
        let by_hand =
            self.route.holdings(shop, game).filter(|it| self.economy.stocks[it.0].is_by_hand);
        let way_left: f64 = by_hand
            .map(|(stock, amount)| self.economy.wait(stock, amount))
            .filter(|it| it.is_finite())
            .sum();
        for (stock, amount) in self.route.holdings(shop, game) {
            let economy = &self.economy;
            let aim = Aim::Hold(stock, amount);
            let supply = &economy.stocks[stock];
            let wait = economy.wait(stock, amount);
            if supply.is_by_hand && wait.is_finite() {
                // Whatever pays for itself on the way comes first. Then come what opens other work, then
                // goods, and last what the making of those may bring along.
                let turn = if self.route.is_a_gate(stock) {
                    0.0
                } else if economy.is_spent[stock] {
                    1.0
                } else {
                    2.0
                };
                self.ranked.push(Candidate {
                    payback: way_left + turn + wait / (1.0 + way_left),
                    wait: 0.0,
                    aim,
                });
            } else if supply.source.is_some() {
                self.ranked.extend(candidate(
                    economy.wait(stock, amount),
                    economy.cost(stock, amount),
                    aim,
                ));
            } else if !shop.stock_flows[stock]
                && game.lifetime(shop.program.stocks[stock].thing).at_least(amount)
            {
                // What comes only in gifts is put by, once as much has been spent on other things.
                self.ranked.extend(candidate(0.0, 0.0, aim));
            }
        }
    }
}
