//! The lowest and highest values that each slot can take, given those of the inputs.

use std::collections::BTreeSet;

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, Program, Slot, Unary};
use typed_index_collections::{TiSlice, TiVec};

/// Limits that raise one another would rise for ever, so past this many steps there is no limit.
const MOST_RAISES: u16 = 256;

/// It may be wider than what play can reach, and is never narrower.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    pub(super) low: Num,
    pub(super) high: Num,
}

impl Range {
    pub(super) fn up_to(high: Num) -> Self {
        Self { low: Num::ZERO, high }
    }

    fn around(values: impl IntoIterator<Item = Num>) -> Self {
        let empty = Self { low: Num::MAX, high: -Num::MAX };
        values.into_iter().fold(empty, |range, value| Self {
            low: range.low.min(value),
            high: range.high.max(value),
        })
    }

    fn any() -> Self {
        Self { low: -Num::MAX, high: Num::MAX }
    }

    fn truth(can_be_false: bool, can_be_true: bool) -> Self {
        Self { low: (!can_be_false).into(), high: can_be_true.into() }
    }

    /// Each end once, since a power is slow to work out.
    fn ends(self) -> impl Iterator<Item = Num> {
        [self.low, self.high].into_iter().take(if self.low == self.high { 1 } else { 2 })
    }

    fn can_be_zero(self) -> bool {
        self.low <= Num::ZERO && self.high >= Num::ZERO
    }

    pub(super) fn is_zero(self) -> bool {
        self.low.is_zero() && self.high.is_zero()
    }

    fn unary(self, op: Unary) -> Self {
        // Every function goes one way on each side of zero.
        let zero = if self.can_be_zero() { Some(Num::ZERO) } else { None };
        let points = [self.low, self.high].into_iter().chain(zero);
        match op {
            Unary::Ln | Unary::Log2 | Unary::Log10 if self.low <= Num::ZERO => Self {
                low: -Num::MAX,
                high: op.apply(self.high).unwrap_or_default().max(Num::ZERO),
            },
            _ => Self::around(points.map(|point| op.apply(point).unwrap_or_default())),
        }
    }

    fn binary(self, op: Binary, other: Self) -> Self {
        let a = self;
        let b = other;
        let corners = a.ends().flat_map(|a| b.ends().map(move |b| (a, b)));
        let at_corners = Self::around(corners.map(|(a, b)| op.apply(a, b).unwrap_or_default()));
        let can_be_equal = a.high.at_least(b.low) && b.high.at_least(a.low);
        match op {
            _ if a.low == a.high && b.low == b.high => at_corners,
            Binary::Equal => Self::truth(true, can_be_equal),
            Binary::Unequal => Self::truth(can_be_equal, true),
            Binary::And => {
                Self::truth(a.can_be_zero() || b.can_be_zero(), !a.is_zero() && !b.is_zero())
            }
            Binary::Or => {
                Self::truth(a.can_be_zero() && b.can_be_zero(), !a.is_zero() || !b.is_zero())
            }
            Binary::Mod => Self::around([b.low, b.high, Num::ZERO]),
            Binary::Div if b.can_be_zero() => Self::any(),
            Binary::Pow if a.low.is_negative() || (a.low.is_zero() && b.low.is_negative()) => {
                Self::any()
            }
            _ => at_corners,
        }
    }
}

#[derive(Clone)]
pub(super) struct Ranges<'p> {
    program: &'p Program,
    readers: &'p TiSlice<Slot, Vec<Slot>>,
    slots: TiVec<Slot, Range>,
    stale: BTreeSet<Slot>,
    /// How often each input has been raised.
    raises: TiVec<Slot, u16>,
    /// The slots whose ranges have changed since this was last emptied.
    pub(super) changed: Vec<Slot>,
    /// How many formulas have been worked out.
    pub(super) work: usize,
}

impl<'p> Ranges<'p> {
    /// With every input at 0.
    pub(super) fn new(program: &'p Program, readers: &'p TiSlice<Slot, Vec<Slot>>) -> Self {
        let slots = program.per_slot(Range::up_to(Num::ZERO));
        let stale = program.derived().map(|(slot, _)| slot).collect();
        let raises = program.per_input(0);
        let mut ranges =
            Self { program, readers, slots, stale, raises, changed: Vec::new(), work: 0 };
        ranges.update();
        ranges
    }

    pub(super) fn get(&self, slot: Slot) -> Range {
        self.slots[slot]
    }

    /// What reads the slot is stale until [`Ranges::update`].
    pub(super) fn set(&mut self, slot: Slot, range: Range) {
        if std::mem::replace(&mut self.slots[slot], range) != range {
            self.stale.extend(&self.readers[slot]);
            self.changed.push(slot);
        }
    }

    /// Lets an input reach `high`.
    pub(super) fn raise(&mut self, slot: Slot, high: Num) {
        if high > self.get(slot).high {
            let raises = &mut self.raises[slot];
            *raises += 1;
            let high = if *raises > MOST_RAISES { Num::MAX } else { high };
            self.set(slot, Range::up_to(high));
        }
    }

    pub(super) fn update(&mut self) {
        while let Some(slot) = self.stale.pop_first() {
            self.work += 1;
            if let Some(formula) = self.program.formula(slot) {
                self.set(slot, self.eval(formula));
            }
        }
    }

    pub(super) fn eval(&self, expr: &Expr) -> Range {
        match expr {
            Expr::Const(value) => Range { low: *value, high: *value },
            Expr::Slot(slot) => self.get(*slot),
            Expr::Unary(op, operand) => self.eval(operand).unary(*op),
            Expr::Chain(first, rest) => rest
                .iter()
                .fold(self.eval(first), |left, (op, right)| left.binary(*op, self.eval(right))),
            Expr::If(parts) => match parts.each_ref().map(|part| self.eval(part)) {
                [condition, _, otherwise] if condition.is_zero() => otherwise,
                [condition, then, _] if !condition.can_be_zero() => then,
                [_, a, b] => Range::around([a.low, a.high, b.low, b.high]),
            },
            Expr::Rung(ladder) => {
                let Range { low, high } = self.get(ladder.slot);
                Range { low: ladder.rung(low), high: ladder.rung(high) }
            }
        }
    }
}
