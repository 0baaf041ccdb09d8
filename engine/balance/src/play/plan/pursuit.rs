//! Turns the best candidates into what to buy, craft and staff next.

use clicker_game::ir::{self, StockId};
use clicker_game::{Game, Num};

use super::ways::{Means, Way, cycle_seconds};
use super::{Aim, Candidate, Plan};
use crate::play::shop::Shop;

/// A job is begun with enough of what it uses for this many seconds.
pub(super) const SUPPLY_SECONDS: f64 = 60.0;

/// The stocks that an aim draws on. Several may share a bit.
type Claims = u128;

fn claim(stock: StockId) -> Claims {
    1 << (usize::from(stock) % 128)
}

impl Plan {
    /// Takes the best for each currency, and the trades and jobs that lead to it.
    pub(super) fn choose(&mut self, shop: &Shop, game: &Game, horizon: f64) {
        self.wanted.clear();
        self.marks.clear();
        self.focus.clear();
        self.sales.clear();
        let mut activities = shop.catalogue.activities.iter().copied();
        self.task = activities.find(|&id| {
            game.is_on_offer(id) && self.route.need_of(game, id).is_some_and(|it| !it.is_a_means)
        });
        let mut ranked = std::mem::take(&mut self.ranked);
        let order = |candidate: &Candidate| (candidate.wait > horizon, candidate.payback);
        let is_before = |a: &Candidate, b: &Candidate| order(a) < order(b);
        let mut reserved = 0;
        while let Some(best) = (0..ranked.len()).reduce(|best, other| {
            if is_before(&ranked[other], &ranked[best]) { other } else { best }
        }) {
            let aim = ranked.remove(best).aim;
            let before = (
                self.wanted.len(),
                self.marks.len(),
                self.focus.len(),
                self.sales.len(),
                self.task,
            );
            let claims = self.pursue(shop, game, aim);
            if claims & reserved != 0 {
                self.wanted.truncate(before.0);
                self.sales.truncate(before.3);
                // The marks of a new task say when it is done.
                if self.task == before.4 {
                    self.marks.truncate(before.1);
                }
            } else {
                reserved |= claims;
            }
            // Workers go by the best aim that has work for them.
            if before.2 > 0 || claims & !reserved != 0 {
                self.focus.truncate(before.2);
            }
            if matches!(aim, Aim::Save(_))
                || reserved.count_ones() as usize == self.economy.stocks.len()
            {
                break;
            }
            ranked.retain(|other| match other.aim {
                Aim::Get(place) => self.market.stalls[place]
                    .price
                    .iter()
                    .all(|due| claim(due.stock) & reserved == 0),
                Aim::Save(_) | Aim::Hold(..) => true,
            });
        }
        self.ranked = ranked;
    }

    /// An absence is spent on one activity, so that had better be the longest that the goal needs.
    pub(super) fn choose_longest_task(&mut self, shop: &Shop, game: &Game) {
        let mut longest = self.task.map(|task| (task, self.task_seconds));
        let mut holdings: Vec<_> = self.route.holdings(shop, game).collect();
        holdings.retain(|holding| self.economy.stocks[holding.0].is_by_hand);
        for holding in holdings {
            self.task = None;
            self.focus.clear();
            self.gather(shop, game, holding, &mut 0);
            if let Some(task) = self.task
                && longest.is_none_or(|(_, seconds)| self.task_seconds > seconds)
            {
                longest = Some((task, self.task_seconds));
            }
        }
        self.task = longest.map(|(task, _)| task);
    }

    fn pursue(&mut self, shop: &Shop, game: &Game, aim: Aim) -> Claims {
        let mut claims = 0;
        match aim {
            Aim::Get(place) if self.shunned.contains(&shop.catalogue.listings[place].id) => {}
            Aim::Get(place) => self.want(shop, game, place, &mut claims),
            Aim::Hold(stock, amount) => self.hold(shop, game, (stock, amount), &mut claims),
            Aim::Save(prize) => {
                for holding in self.bundles[prize].needs.holdings.clone() {
                    self.hold(shop, game, holding, &mut claims);
                }
            }
        }
        claims
    }

    fn want(&mut self, shop: &Shop, game: &Game, place: usize, claims: &mut Claims) {
        self.wanted.push(place);
        for share in 0..self.market.stalls[place].price.len() {
            let due = self.market.stalls[place].price[share];
            self.gather(shop, game, (due.stock, due.amount), claims);
        }
    }

    fn hold(&mut self, shop: &Shop, game: &Game, holding: (StockId, Num), claims: &mut Claims) {
        if !self.economy.stocks[holding.0].held.at_least(holding.1) {
            self.marks.push(holding);
        }
        self.gather(shop, game, holding, claims);
    }

    fn gather(
        &mut self,
        shop: &Shop,
        game: &Game,
        (stock, amount): (StockId, Num),
        claims: &mut Claims,
    ) {
        let supply = self.economy.stocks[stock];
        *claims |= claim(stock);
        let Some(source) = supply.source.filter(|_| !supply.held.at_least(amount)) else { return };
        let way = self.economy.ways[source].clone();
        let trade = shop.catalogue.place(way.id);
        let is_in_hand =
            self.focus.contains(&stock) || trade.is_some_and(|it| self.wanted.contains(&it));
        if is_in_hand || self.shunned.contains(&way.id) {
            return;
        }
        if way.means != Means::Trade {
            self.focus.push(stock);
            self.marks.push((stock, amount));
        }
        let each =
            way.outputs.iter().find(|output| output.0 == stock).map_or(Num::ONE, |output| output.1);
        let times = ((amount - supply.held) / each).ceil();
        match way.means {
            Means::Trade => {
                trade.into_iter().for_each(|trade| self.want(shop, game, trade, claims))
            }
            Means::Job => self.supply_job(shop, game, &way, claims),
            Means::Activity if self.task.is_some() => {}
            Means::Activity => {
                self.gather_inputs(shop, game, (&way, times), claims);
                if self.task.is_none() {
                    let supplied = way
                        .inputs
                        .iter()
                        .map(|&(input, each)| self.economy.stocks[input].held / each);
                    self.task = Some(way.id);
                    self.task_seconds = supplied.fold(times, Num::min) * way.seconds;
                }
            }
            Means::Sale => {
                if self.gather_inputs(shop, game, (&way, times), claims) {
                    self.sales.push((way.id, times));
                }
            }
        }
    }

    /// Says whether all is there for so many `times`, or for as many as can be stored.
    fn gather_inputs(
        &mut self,
        shop: &Shop,
        game: &Game,
        (way, times): (&Way, Num),
        claims: &mut Claims,
    ) -> bool {
        let is_running = self.economy.at_work.contains(&way.id);
        let running = shop.program.things[way.id].running.as_ref();
        let is_mid_cycle =
            is_running && running.is_some_and(|units| !ir::eval(game, units).is_zero());
        let mut is_all_there = true;
        for &(stock, each) in &way.inputs {
            let input = self.economy.stocks[stock];
            let enough = if is_running { each } else { (each * times).min(input.cap) };
            if !input.held.at_least(enough) && !is_mid_cycle {
                is_all_there = false;
                self.hold(shop, game, (stock, (each * times).min(input.cap)), claims);
            }
        }
        is_all_there
    }

    fn supply_job(&mut self, shop: &Shop, game: &Game, way: &Way, claims: &mut Claims) {
        let job = &shop.program.things[way.id];
        for input in &job.uses {
            let supply = self.economy.stocks[input.stock];
            let per_second = ir::eval(game, &input.amount) / cycle_seconds(shop, game, job);
            let enough = (per_second * (2.0 * SUPPLY_SECONDS).into()).min(supply.cap);
            if !supply.held.at_least(enough / 2.0.into()) {
                self.hold(shop, game, (input.stock, enough), claims);
            }
        }
    }
}
