//! Tells what is new to a player from what only happens for the first time.

use clicker_compiler::pacing::Influence;
use clicker_game::ir::{self, Kind, StockId};
use clicker_game::{Num, ThingId};
use typed_index_collections::TiVec;

use super::Playthrough;
use crate::play::log::First;

/// Players call a smaller rise of income nothing.
const NOTICED_RISE: f64 = 0.05;

/// What has happened since the last plan.
#[derive(Clone, Default)]
pub(super) struct Lately {
    pub(super) firsts: Vec<First>,
    /// With its number of units.
    pub(super) purchase: Option<(ThingId, u64)>,
    incomes_before: TiVec<StockId, Num>,
}

impl Playthrough<'_, '_> {
    /// Call it with each new plan, whose incomes it goes by.
    #[inline]
    pub(super) fn weigh_firsts(&mut self) {
        while let Some(first) = self.lately.firsts.pop() {
            if !self.changes_play(first) {
                self.log.unremarkable.insert(first);
            }
        }
        self.lately.purchase = None;
        self.lately.incomes_before.clear();
        self.lately.incomes_before.extend(self.plan.economy.stocks.iter().map(|it| it.income));
    }

    fn changes_play(&self, first: First) -> bool {
        let (_, thing, rank) = first.parts();
        let traits = &self.shop.pacing.traits[thing];
        let influence = match self.shop.rules.kind(thing) {
            _ if rank.is_some() => traits.influence_of_ranks,
            Kind::Upgrade | Kind::Milestone => traits.influence,
            _ => return true,
        };
        match influence {
            Influence::Nothing => false,
            Influence::Earnings => self.largest_rise() >= NOTICED_RISE,
            Influence::Value => self.largest_rise() >= NOTICED_RISE || self.largest_rise() == 0.0,
            Influence::Rules => true,
        }
    }

    /// As a share of any one income, and without what the units that were just bought earn.
    fn largest_rise(&self) -> f64 {
        let mut largest = 0.0_f64;
        for (stock, &before) in self.lately.incomes_before.iter_enumerated() {
            let after = self.plan.economy.stocks[stock].income - self.earned_by_purchase(stock);
            if after > before && !after.is_close(before) {
                let rise =
                    if before.is_zero() { Num::ONE } else { (after - before) / before.abs() };
                // So that a rise of exactly 5% is not rounded down.
                largest = largest.max(rise.to_f64() + 1e-9);
            }
        }
        largest
    }

    fn earned_by_purchase(&self, stock: StockId) -> Num {
        let Some((thing, units)) = self.lately.purchase else { return Num::ZERO };
        self.earned_by_one(thing, stock) * units.into()
    }

    /// In a second.
    pub(crate) fn earned_by_one(&self, thing: ThingId, stock: StockId) -> Num {
        let program = self.shop.program;
        let thing = &program.things[thing];
        let share = thing.earns.iter().find(|share| share.stock == stock);
        let earned = share.map_or(Num::ZERO, |share| ir::eval(&self.game, &share.amount));
        match thing.cycle {
            Some(cycle) => earned / ir::eval(&self.game, &program.cycles[cycle].seconds),
            None => earned,
        }
    }
}
