//! Compiled formulas, and what they evaluate to.

use serde::{Deserialize, Serialize};
use typed_index_collections::TiSlice;

use super::{Slot, at};
use crate::Num;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
// A tag of its own is quicker to read than one packed into the list.
#[repr(u8)]
pub enum Expr {
    Const(Num),
    Slot(Slot),
    Unary(Unary, Box<Expr>),
    /// Folds from the left. A list, so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Binary, Expr)>),
    If(Box<[Expr; 3]>),
    Rung(Box<Ladder>),
}

/// The highest threshold that a slot has passed, or the lowest number if it has passed none.
///
/// Conditions read this in place of the slot, so a growing amount wakes none of them
/// until it crosses a threshold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    pub slot: Slot,
    /// `AtLeast` or `Above`.
    pub passes: Binary,
    /// Ascending.
    pub thresholds: Vec<Num>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unary {
    Neg,
    Not,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Cbrt,
    Ln,
    Log2,
    Log10,
    Exp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Mod,
    Min,
    Max,
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
    And,
    Or,
}

impl Unary {
    /// Out of line, so that the walk over a formula stays small and quick.
    #[inline(never)]
    fn apply_or_zero(self, a: Num, undefined: &mut bool) -> Num {
        or_zero(self.apply(a), undefined)
    }

    /// `None` where the result is undefined.
    #[inline]
    pub fn apply(self, a: Num) -> Option<Num> {
        match self {
            Self::Neg => Some(-a),
            Self::Not => Some(a.is_zero().into()),
            Self::Abs => Some(a.abs()),
            Self::Floor => Some(a.floor()),
            Self::Ceil => Some(a.ceil()),
            Self::Round => Some(a.round()),
            Self::Sqrt => a.sqrt(),
            Self::Cbrt => Some(a.cbrt()),
            Self::Ln => a.ln(),
            Self::Log2 => a.log2(),
            Self::Log10 => a.log10(),
            Self::Exp => Some(a.exp()),
        }
    }
}

impl Binary {
    #[inline(never)]
    fn apply_or_zero(self, a: Num, b: Num, undefined: &mut bool) -> Num {
        or_zero(self.apply(a, b), undefined)
    }

    /// `None` where the result is undefined.
    #[inline]
    pub fn apply(self, a: Num, b: Num) -> Option<Num> {
        Some(match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div if b.is_zero() => return None,
            Self::Div => a / b,
            Self::Pow => return a.pow(b),
            Self::Mod => return a.modulo(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => a.is_close(b).into(),
            Self::Unequal => (!a.is_close(b)).into(),
            Self::Below => (!a.at_least(b)).into(),
            Self::AtMost => b.at_least(a).into(),
            Self::Above => (!b.at_least(a)).into(),
            Self::AtLeast => a.at_least(b).into(),
            Self::And => (!a.is_zero() && !b.is_zero()).into(),
            Self::Or => (!a.is_zero() || !b.is_zero()).into(),
        })
    }
}

#[inline]
fn or_zero(result: Option<Num>, undefined: &mut bool) -> Num {
    result.unwrap_or_else(|| {
        *undefined = true;
        Num::ZERO
    })
}

impl Ladder {
    /// Bounds between which a value surely has the same rung as `value`.
    pub(crate) fn band(&self, value: Num) -> (Num, Num) {
        let passed = self.passed(value);
        let margin = |threshold: &Num| threshold.abs() * Num::from(1e-12);
        let low = self.thresholds[..passed].last().map(|low| *low + margin(low));
        let high = self.thresholds.get(passed).map(|high| *high - margin(high));
        (low.unwrap_or(-Num::MAX), high.unwrap_or(Num::MAX))
    }

    fn passed(&self, value: Num) -> usize {
        self.thresholds.partition_point(|&threshold| match self.passes {
            Binary::Above => !threshold.at_least(value),
            _ => value.at_least(threshold),
        })
    }

    #[inline(never)]
    pub fn rung(&self, value: Num) -> Num {
        self.thresholds[..self.passed(value)].last().copied().unwrap_or(-Num::MAX)
    }
}

impl Default for Expr {
    fn default() -> Self {
        Self::Const(Num::ZERO)
    }
}

impl Expr {
    /// The value over `slots`. An undefined operation gives 0 and sets `undefined`.
    #[inline(always)]
    pub fn eval(&self, slots: &TiSlice<Slot, Num>, undefined: &mut bool) -> Num {
        match self {
            Self::Const(value) => *value,
            Self::Slot(slot) => *at(slots, *slot),
            _ => self.eval_branch(slots, undefined),
        }
    }

    /// An income is a sum of counts times rates, and a call for each would be most of its cost.
    #[inline(always)]
    fn eval_term(&self, slots: &TiSlice<Slot, Num>, undefined: &mut bool) -> Num {
        if let Self::Chain(first, rest) = self
            && let (Self::Slot(a), [(Binary::Mul, Self::Slot(b))]) = (&**first, rest.as_slice())
        {
            return *at(slots, *a) * *at(slots, *b);
        }
        self.eval(slots, undefined)
    }

    fn eval_branch(&self, slots: &TiSlice<Slot, Num>, undefined: &mut bool) -> Num {
        match self {
            Self::Chain(first, rest) => {
                let mut value = first.eval(slots, undefined);
                for (op, operand) in rest {
                    value = match op {
                        Binary::Add => value + operand.eval_term(slots, undefined),
                        Binary::Mul => value * operand.eval(slots, undefined),
                        Binary::AtLeast => value.at_least(operand.eval(slots, undefined)).into(),
                        Binary::And if value.is_zero() => Num::ZERO,
                        Binary::Or if !value.is_zero() => Num::ONE,
                        _ => op.apply_or_zero(value, operand.eval(slots, undefined), undefined),
                    };
                }
                value
            }
            Self::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let holds = !condition.eval(slots, undefined).is_zero();
                if holds { then } else { otherwise }.eval(slots, undefined)
            }
            Self::Unary(op, operand) => op.apply_or_zero(operand.eval(slots, undefined), undefined),
            Self::Rung(ladder) => ladder.rung(slots[ladder.slot]),
            Self::Const(_) | Self::Slot(_) => self.eval(slots, undefined),
        }
    }

    /// Calls `visit` with each operand.
    pub fn each_operand<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        match self {
            Self::Const(_) | Self::Slot(_) | Self::Rung(_) => {}
            Self::Unary(_, operand) => visit(operand),
            Self::Chain(first, rest) => {
                visit(first);
                rest.iter().for_each(|(_, operand)| visit(operand));
            }
            Self::If(parts) => parts.iter().for_each(visit),
        }
    }

    /// Puts what `replacement` gives in the place of each slot for which it gives something.
    pub fn replace_slots(&mut self, replacement: &mut dyn FnMut(Slot) -> Option<Expr>) {
        match self {
            Self::Const(_) | Self::Rung(_) => {}
            Self::Slot(slot) => {
                if let Some(formula) = replacement(*slot) {
                    *self = formula;
                }
            }
            Self::Unary(_, operand) => operand.replace_slots(replacement),
            Self::Chain(first, rest) => {
                first.replace_slots(replacement);
                rest.iter_mut().for_each(|(_, operand)| operand.replace_slots(replacement));
            }
            Self::If(parts) => parts.iter_mut().for_each(|part| part.replace_slots(replacement)),
        }
    }

    /// Calls `visit` with each slot that this reads.
    pub fn each_read(&self, visit: &mut dyn FnMut(Slot)) {
        match self {
            Self::Slot(slot) => visit(*slot),
            Self::Rung(ladder) => visit(ladder.slot),
            _ => self.each_operand(|operand| operand.each_read(visit)),
        }
    }
}
