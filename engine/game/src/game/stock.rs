//! Amounts that change with time.
//!
//! While its rates stand still, a stock is an anchor plus rate × ticks since. Nothing is
//! summed tick by tick, so one long step gives the same bits as many short ones.

use super::{Game, TICKS_PER_SECOND};
use crate::Num;
use crate::ir::{Slot, Stock, StockId, at, at_mut};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Amounts {
    pub(super) held: Num,
    pub(super) earned: Num,
    pub(super) lifetime: Num,
    pub(super) best: Num,
}

impl Amounts {
    #[inline]
    pub(super) fn in_slots(self, stock: &Stock) -> [(Slot, Num); 4] {
        let Self { held, earned, lifetime, best } = self;
        [(stock.held, held), (stock.earned, earned), (stock.lifetime, lifetime), (stock.best, best)]
    }

    /// Adds up to `cap`, and gives what was added. A lowered cap removes nothing.
    #[inline]
    pub(super) fn add_unearned(&mut self, amount: Num, cap: Num) -> Num {
        let before = self.held;
        let sum = self.held + amount;
        self.held = if cap == Num::MAX { sum } else { sum.min(cap.max(before)) };
        self.best = self.best.max(self.held);
        if self.held == sum { amount } else { self.held - before }
    }

    /// A negative amount takes, down to zero, and lowers no earnings.
    #[inline]
    pub(super) fn earn(&mut self, amount: Num, cap: Num) {
        if amount.is_negative() {
            self.held = self.held.take(-amount);
        } else {
            let added = self.add_unearned(amount, cap);
            self.earned = self.earned + added;
            self.lifetime = self.lifetime + added;
        }
    }
}

/// Moves only at a move or when a rate changes; never at a save, a view or a wake-up.
#[derive(Clone, Copy, Default)]
pub(super) struct Anchor {
    pub(super) tick: u64,
    pub(super) amounts: Amounts,
    pub(super) inflow: Num,
    pub(super) outflow: Num,
}

/// What the coming tick does to a stock.
#[derive(Clone, Copy, PartialEq)]
enum Course {
    /// It gains and loses these each second, and will go on so.
    Steady(Num, Num),
    /// It runs dry or reaches its cap within the tick.
    Bends,
}

#[inline(always)]
fn per_tick(rate: Num) -> Num {
    rate / Num::from(TICKS_PER_SECOND)
}

impl Anchor {
    #[inline(always)]
    pub(super) fn is_still(&self) -> bool {
        self.inflow.is_zero() && self.outflow.is_zero()
    }

    #[inline]
    pub(super) fn at(&self, tick: u64) -> Amounts {
        if self.is_still() {
            return self.amounts;
        }
        let ticks = Num::from(tick - self.tick);
        let earned = per_tick(self.inflow * ticks);
        let change = match self.outflow.is_zero() {
            true => earned,
            false => per_tick((self.inflow - self.outflow) * ticks),
        };
        let from = self.amounts;
        let held = if change.is_negative() { from.held.take(-change) } else { from.held + change };
        Amounts {
            held,
            earned: from.earned + earned,
            lifetime: from.lifetime + earned,
            best: from.best.max(held),
        }
    }
}

impl Game<'_> {
    #[inline]
    pub(super) fn amounts(&self, stock: StockId) -> Amounts {
        let stock = at(&self.rules.program.stocks, stock);
        Amounts {
            held: self.sheet.get(stock.held),
            earned: self.sheet.get(stock.earned),
            lifetime: self.sheet.get(stock.lifetime),
            best: self.sheet.get(stock.best),
        }
    }

    #[inline]
    pub(super) fn write_amounts(&mut self, stock: StockId, amounts: Amounts) {
        let stock = at(&self.rules.program.stocks, stock);
        // A loop over `in_slots` would slow a catch-up in the core by a twentieth.
        self.sheet.track(stock.held, amounts.held);
        self.sheet.track(stock.earned, amounts.earned);
        self.sheet.track(stock.lifetime, amounts.lifetime);
        self.sheet.track(stock.best, amounts.best);
    }

    #[inline]
    pub(super) fn cap(&self, stock: StockId) -> Num {
        self.sheet.eval(&self.rules.program.stocks[stock].cap)
    }

    /// Changes a stock in a move, and anchors it there.
    #[inline]
    pub(super) fn restock(&mut self, stock: StockId, change: impl FnOnce(&mut Amounts)) {
        let mut amounts = self.amounts(stock);
        change(&mut amounts);
        self.write_amounts(stock, amounts);
        let anchor = &mut self.anchors[stock];
        (anchor.tick, anchor.amounts) = (self.ticks, amounts);
    }

    /// Up to its cap.
    #[inline]
    pub(super) fn earn(&mut self, stock: StockId, amount: Num) {
        let cap = self.cap(stock);
        self.restock(stock, |amounts| amounts.earn(amount, cap));
    }

    /// Takings come before gains, and what a cap turns away is not earned.
    #[inline(always)]
    fn course(&self, stock: &Stock) -> Course {
        let inflow = self.sheet.eval_inline(&stock.inflow);
        let outflow = self.sheet.eval_inline(&stock.outflow);
        let cap = self.sheet.eval_inline(&stock.cap);
        if outflow.is_zero() && cap == Num::MAX {
            return Course::Steady(inflow, outflow);
        }
        let held = self.sheet.get(stock.held);
        let left = held.take(per_tick(outflow));
        let inflow = if left.at_least(cap) { Num::ZERO } else { inflow };
        let overflows = !inflow.is_zero() && !cap.at_least(left + per_tick(inflow));
        match (held.at_least(per_tick(outflow)), overflows) {
            (false, _) if held.is_zero() && inflow.is_zero() => {
                Course::Steady(Num::ZERO, Num::ZERO)
            }
            (true, false) => Course::Steady(inflow, outflow),
            // A full stock earns only what is taken from it.
            (true, true) if held.is_close(cap) => Course::Steady(outflow, outflow),
            _ => Course::Bends,
        }
    }

    /// Whether every stock would go on as it is anchored, and go short as it did.
    #[inline]
    pub(super) fn stocks_hold_course(&self) -> bool {
        self.rules.program.stocks.iter().zip(&self.anchors).all(|(stock, anchor)| {
            self.course(stock) == Course::Steady(anchor.inflow, anchor.outflow)
                && self.sheet.eval(&stock.is_short) == self.sheet.get(stock.short)
        })
    }

    /// Reads the rates for the coming tick, and anchors each stock whose course has changed.
    /// Says whether that holds for this one tick only.
    pub(super) fn read_rates(&mut self) -> bool {
        let mut is_brief = false;
        for (index, stock) in self.rules.program.stocks.iter_enumerated() {
            is_brief |= self.sheet.eval_inline(&stock.is_short) != self.sheet.get(stock.short);
            let anchor = at(&self.anchors, index);
            *at_mut(&mut self.anchors, index) = match self.course(stock) {
                Course::Steady(inflow, outflow)
                    if (inflow, outflow) == (anchor.inflow, anchor.outflow) =>
                {
                    continue;
                }
                Course::Steady(inflow, outflow) => {
                    Anchor { tick: self.ticks, amounts: self.amounts(index), inflow, outflow }
                }
                Course::Bends => {
                    is_brief = true;
                    let mut amounts = self.amounts(index);
                    amounts.held = amounts.held.take(per_tick(self.sheet.eval(&stock.outflow)));
                    amounts.earn(per_tick(self.sheet.eval(&stock.inflow)), self.cap(index));
                    Anchor { tick: self.ticks + 1, amounts, ..Anchor::default() }
                }
            };
        }
        is_brief
    }
}
