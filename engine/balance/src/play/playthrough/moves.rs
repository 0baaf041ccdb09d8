//! What a bot does at one look.

use clicker_game::ir::{self, Kind, Thing};
use clicker_game::{Game, Num, Quantity, ThingId};

use super::Playthrough;
use crate::Bot;
use crate::play::log::{First, Purchase};

const MOST_MOVES_A_LOOK: usize = 8;
/// Past this many purchases a bot buys several at a time, or a game that has run away would never end.
const HURRY_FROM: u64 = 5_000;
/// Past this many at a time, it buys all that it can.
const LARGEST_BATCH: u64 = 1_000;

impl Playthrough<'_, '_> {
    #[inline]
    pub(super) fn look(&mut self) {
        self.run_errands();
        self.outrun_automation();
        if self.game.ticks() >= self.planned.due || self.has_news(&self.game) {
            self.replan();
        }
        self.check_conditions();
        if let Some(reset) = self.prestige.chosen.take()
            && !self.ventures_first(reset)
            && self.beats_carrying_on(reset)
        {
            self.get(reset);
        }
        self.keep_habits();
        self.sell_goods();
        self.see_to_ventures();
        self.move_workers();
        let now = self.now();
        if self.log.first_choice.is_none() && self.has_a_choice_of_work() {
            self.log.first_choice = Some(now);
        }
        let enough = if self.log.first_choice.is_none() { 2 } else { 1 };
        let stalls = self.plan.market.priced();
        let affordable = stalls.filter(|(_, stall)| stall.is_affordable(&self.game));
        if let count @ 1.. = affordable.take(enough).count() {
            if count == 2 {
                self.log.first_choice = Some(now);
            }
            self.log.note_affordable(now);
            self.note_something_to_do();
        }
        self.do_chores();
        self.spend(MOST_MOVES_A_LOOK);
        self.try_neglected_moves();
    }

    fn has_a_choice_of_work(&self) -> bool {
        let activities = self.shop.catalogue.activities.iter();
        activities.filter(|&&id| self.game.is_on_offer(id)).count() >= 2
    }

    #[inline]
    fn keep_habits(&mut self) {
        for (&id, condition) in
            self.habits.iter().filter(|_| self.bot != Bot::Idle).collect::<Vec<_>>()
        {
            let thing = &self.shop.program.things[id];
            let can_pay = |game: &Game| {
                thing.price().iter().all(|share| {
                    ir::read(game, self.shop.program.stocks[share.stock].held)
                        .at_least(ir::eval(game, &share.amount))
                })
            };
            if ir::eval(&self.game, condition).is_zero() || self.shop.pacing.never.contains(&id) {
                continue;
            } else if thing.job.is_some() && self.game.most_workers(id) > self.game.count(id) {
                self.plan.staffing = Some(vec![(id, self.game.count(id).to_f64() as u64 + 1)]);
            } else if self.can_wear(id)
                || (thing.job.is_none() && self.game.is_on_offer(id) && can_pay(&self.game))
            {
                self.make(id);
            }
        }
    }

    #[inline]
    pub(super) fn sell_goods(&mut self) {
        let mut sales = std::mem::take(&mut self.plan.sales);
        let is_planned = !sales.is_empty();
        if self.bot != Bot::Idle {
            sales.extend(
                self.shop
                    .merchandise
                    .iter()
                    .map(|&it| (self.shop.program.stocks[it].thing, Num::MAX)),
            );
        }
        for (goods, most) in sales {
            if let Ok(sold) = self.game.sell_goods(goods, most) {
                let units =
                    if self.game.count(goods) < Num::ONE { "max".into() } else { sold.to_string() };
                self.write(format_args!("sell {} {units}", self.shop.rules.id(goods)));
            }
        }
        if is_planned {
            self.replan();
        }
    }

    /// Catches events and starts manual cycles.
    #[inline]
    fn run_errands(&mut self) {
        for &id in &self.shop.errands {
            let thing = &self.shop.program.things[id];
            if !self.habits.contains_key(&id) && self.game.act(id).is_ok() {
                self.write(format_args!("use {}", thing.id));
                if thing.kind == Kind::Event {
                    self.replan();
                }
            }
        }
    }

    #[inline]
    pub(super) fn move_workers(&mut self) {
        let things = &self.shop.program.things;
        if let Some(staffing) = self.plan.staffing.take() {
            for (job, workers) in staffing {
                if self.game.assign(job, workers).is_ok() {
                    self.write(format_args!("assign {} {workers}", things[job].id));
                    self.note_first(First::Bought(job));
                }
            }
            self.replan();
        }
        if let Some((sold, bought)) = self.plan.swap.take()
            && self.game.sell(sold).is_ok()
        {
            self.write(format_args!("sell {}", things[sold].id));
            self.get(bought);
        }
    }

    #[inline]
    pub(super) fn do_chores(&mut self) {
        if self.plan.chores.is_empty() {
            return;
        }
        for id in self.plan.chores.clone() {
            let thing = &self.shop.program.things[id];
            let is_running = |gift: &ir::Gift| {
                self.shop.timed_boosts.contains(&gift.thing)
                    && !self.game.count(gift.thing).is_zero()
            };
            let is_open =
                self.game.is_on_offer(id) && (!thing.kind.is_used() || self.game.can_act(id));
            if is_open && !thing.outcome.gives.iter().any(is_running) && self.takes_fork(id) {
                self.get(id);
            }
        }
    }

    /// Gets what is wanted and affordable, in at most so many moves.
    #[inline]
    pub(super) fn spend(&mut self, moves: usize) {
        for _ in 0..moves {
            let stalls = &self.plan.market.stalls;
            let mut wanted = self.plan.wanted.iter();
            let Some(&place) = wanted.find(|&&place| stalls[place].is_affordable(&self.game))
            else {
                return;
            };
            let id = self.shop.catalogue.listings[place].id;
            if self.plan.fancy == Some(place) {
                self.plan.fancy = None;
            }
            if self.takes_fork(id) && !self.get(id) {
                return;
            }
        }
    }

    /// Automation buys one a tick, and a player who is rich can do the same much faster.
    #[inline]
    fn outrun_automation(&mut self) {
        let things = &self.shop.program.things;
        if self.bot == Bot::Idle {
            return;
        }
        for &id in self.shop.program.automated.iter().rev() {
            let Some(automation) = things[id].automation.as_ref().filter(|_| {
                self.shop.catalogue.place(id).is_some() && !self.plan.shunned.contains(&id)
            }) else {
                continue;
            };
            let mut units = 0;
            while units < LARGEST_BATCH
                && !ir::eval(&self.game, &automation.ready).is_zero()
                && self.game.buy(id, Quantity::Units(1)).is_ok()
            {
                units += 1;
            }
            if units > 0 {
                self.write(format_args!("buy {} {units}", things[id].id));
            }
        }
    }

    /// As many as double the price, or an eighth of those that there are.
    fn batch(&self, id: ThingId, thing: &Thing) -> Quantity {
        let curve = thing.offer.as_ref().and_then(|offer| offer.geometric.as_ref());
        let to_double = curve.map(|curve| libm::log(2.0) / libm::log(curve.growth.to_f64()));
        let eighth = self.game.count(id).to_f64() / 8.0;
        match to_double.unwrap_or(f64::INFINITY).min(eighth) as u64 {
            _ if self.purchases < HURRY_FROM || self.must_count_its_steps() => Quantity::Units(1),
            LARGEST_BATCH.. => Quantity::Max,
            units => Quantity::Units(units.max(1)),
        }
    }

    /// Buys or uses a thing, and plans again. Says whether it could.
    pub(super) fn get(&mut self, id: ThingId) -> bool {
        let thing = &self.shop.program.things[id];
        let main = self.shop.program.main_stock;
        let mut price = Num::ZERO;
        let mut side_prices = Vec::new();
        for share in thing.price() {
            let amount = ir::eval(&self.game, &share.amount);
            if share.stock == main {
                price = amount;
            } else if !amount.is_zero() {
                side_prices.push((self.shop.program.stocks[share.stock].thing, amount));
            }
        }
        let is_free = price.is_zero() && side_prices.is_empty();
        let income = self.income();
        let held = self.game.count(self.shop.rules.main_currency());
        let units = if thing.kind.is_used() { self.use_once(id) } else { self.buy(id, is_free) };
        if units > 0 {
            self.note_first(First::Bought(id));
            self.lately.purchase = Some((id, units));
            self.plan.favoured.take_if(|favoured| *favoured == id);
        }
        self.replan();
        if units > 1 {
            price = price.max(held - self.game.count(self.shop.rules.main_currency()));
        }
        if units > 0 && !is_free {
            let tick = self.now();
            let added = self.income() - income;
            self.log.purchases.push(Purchase { tick, thing: id, units, price, side_prices, added });
            self.purchases += u64::from(!thing.kind.is_used());
        }
        self.check_conditions();
        units > 0
    }

    fn use_once(&mut self, id: ThingId) -> u64 {
        let thing = &self.shop.program.things[id];
        if matches!(thing.kind, Kind::Reset | Kind::Challenge) && self.game.can_act(id) {
            self.note_reset(id);
        }
        if self.game.act(id).is_err() {
            return 0;
        }
        match thing.kind {
            Kind::Choice => self.write(format_args!("choose {}", thing.id.replace('.', " "))),
            _ => self.write(format_args!("use {}", thing.id)),
        }
        self.note_gifts(id);
        1
    }

    fn buy(&mut self, id: ThingId, is_free: bool) -> u64 {
        let thing = &self.shop.program.things[id];
        let quantity = if is_free { Quantity::Units(1) } else { self.batch(id, thing) };
        let before = ir::read(&self.game, thing.bought);
        // Those before one that is refused stay bought.
        let units = (self.game.buy(id, quantity))
            .unwrap_or_else(|_| (ir::read(&self.game, thing.bought) - before).to_f64() as u64);
        match (units, quantity) {
            (0, _) => {}
            (1, _) => self.write(format_args!("buy {}", thing.id)),
            (_, Quantity::Max) => self.write(format_args!("buy {} max", thing.id)),
            _ => self.write(format_args!("buy {} {units}", thing.id)),
        }
        let has_closed_form = thing.offer.as_ref().is_some_and(|offer| offer.geometric.is_some());
        self.units += if has_closed_form { units.min(LARGEST_BATCH) } else { units };
        units
    }

    pub(super) fn income(&self) -> Num {
        self.plan.economy.stocks[self.shop.program.main_stock].earnings()
    }
}
