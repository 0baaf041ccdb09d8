//! Works out what is constant in a formula, without changing any result.

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, Slot, Unary};
use typed_index_collections::TiVec;

use crate::graph::{Build, CellId, choose, is_comparison, number};

/// Rewrites draft formulas over the slots that have been ordered so far.
pub(crate) struct Folder {
    /// What each draft slot has become: a constant or a final slot.
    pub(super) drafts: TiVec<CellId, Expr>,
    /// For each final slot, whether it can be below zero.
    pub(super) can_be_negative: TiVec<Slot, bool>,
}

impl Folder {
    pub(crate) fn fold(&self, expr: &Expr) -> Expr {
        match expr {
            Expr::Slot(slot) => CellId::of(*slot).map_or(expr, |cell| &self.drafts[cell]).clone(),
            Expr::Const(_) | Expr::Rung(_) => expr.clone(),
            Expr::Unary(op, operand) => {
                let operand = self.fold(operand);
                // What is undefined stays in the game, so that play can name it.
                let value = constant(&operand).and_then(|value| op.apply(value));
                value.map_or_else(|| operand.then(*op), Expr::Const)
            }
            Expr::If(parts) => match parts.each_ref().map(|part| self.fold(part)) {
                [Expr::Const(condition), then, _] if !condition.is_zero() => then,
                [Expr::Const(_), _, otherwise] => otherwise,
                [Expr::Slot(_), then @ Expr::Const(_), otherwise] if then == otherwise => then,
                [condition, then, otherwise] => choose(condition, then, otherwise),
            },
            Expr::Chain(first, rest) => self.fold_chain(first, rest),
        }
    }

    fn fold_chain(&self, first: &Expr, rest: &[(Binary, Expr)]) -> Expr {
        use Binary::{Add, And, Div, Max, Min, Mul, Or, Pow, Sub};
        let mut first = self.fold(first);
        let mut kept = Vec::new();
        let mut may_be_negative = self.may_be_negative(&first);
        for (op, operand) in rest {
            let operand = self.fold(operand);
            let left = constant(&first).filter(|_| kept.is_empty());
            let right = constant(&operand);
            let is = |value: Option<Num>, wanted: f64| value == Some(wanted.into());
            let is_lone_slot = kept.is_empty() && matches!(first, Expr::Slot(_));
            let result = left.zip(right).and_then(|(a, b)| op.apply(a, b));
            let was_negative = may_be_negative;
            may_be_negative =
                result_may_be_negative(was_negative, *op, self.may_be_negative(&operand));
            match (op, result) {
                (_, Some(result)) => first = number(result),
                (Add | Sub, _) if is(right, 0.0) => may_be_negative = was_negative,
                (Mul | Div | Pow, _) if is(right, 1.0) => {}
                (Max, _) if is(right, 0.0) && !was_negative => {}
                (Min, _) if is(right, 0.0) && !was_negative && is_lone_slot => first = operand,
                (And, _) if is(left, 0.0) => {}
                (Or, _) if left.is_some_and(|left| !left.is_zero()) => first = number(true),
                (Mul, _) if is(left, 0.0) && matches!(operand, Expr::Slot(_)) => {}
                (Add, _) if is(left, 0.0) => first = operand,
                (Mul, _) if is(left, 1.0) => first = operand,
                _ => kept.push((*op, operand)),
            }
        }
        if kept.is_empty() { first } else { Expr::Chain(first.into(), kept) }
    }

    /// Of a formula over final slots.
    pub(crate) fn may_be_negative(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Const(value) => value.is_negative(),
            Expr::Slot(slot) => self.can_be_negative[*slot],
            Expr::Unary(Unary::Not | Unary::Abs | Unary::Sqrt | Unary::Exp, _) => false,
            Expr::Unary(Unary::Floor | Unary::Ceil | Unary::Round | Unary::Cbrt, operand) => {
                self.may_be_negative(operand)
            }
            Expr::Unary(..) | Expr::Rung(_) => true,
            Expr::If(parts) => parts[1..].iter().any(|part| self.may_be_negative(part)),
            Expr::Chain(first, rest) => {
                rest.iter().fold(self.may_be_negative(first), |left, (op, x)| {
                    result_may_be_negative(left, *op, self.may_be_negative(x))
                })
            }
        }
    }

    /// Of a formula over final slots.
    pub(crate) fn may_be_undefined(&self, expr: &Expr) -> bool {
        let mut may = match expr {
            Expr::Unary(Unary::Sqrt, operand) => self.may_be_negative(operand),
            Expr::Unary(Unary::Ln | Unary::Log2 | Unary::Log10, operand) => {
                !self.is_positive(operand)
            }
            Expr::Chain(_, rest) => rest.iter().any(|(op, operand)| match op {
                Binary::Div | Binary::Mod => constant(operand).is_none_or(Num::is_zero),
                _ => *op == Binary::Pow,
            }),
            _ => false,
        };
        expr.each_operand(|operand| may |= self.may_be_undefined(operand));
        may
    }

    /// Whether it is a sum such as `1 + coins`.
    fn is_positive(&self, expr: &Expr) -> bool {
        let Expr::Chain(first, rest) = expr else { return false };
        let mut terms = rest.iter().map(|(_, term)| term).chain([&**first]);
        rest.iter().all(|(op, _)| *op == Binary::Add)
            && !self.may_be_negative(expr)
            && terms.any(|term| constant(term).is_some_and(|term| term > Num::ZERO))
    }

    /// The number of the next final slot.
    pub(crate) fn next_slot(&self) -> Slot {
        self.can_be_negative.next_key()
    }
}

fn constant(expr: &Expr) -> Option<Num> {
    match expr {
        Expr::Const(value) => Some(*value),
        _ => None,
    }
}

fn result_may_be_negative(left: bool, op: Binary, right: bool) -> bool {
    match op {
        _ if is_comparison(op) => false,
        Binary::And | Binary::Or => false,
        Binary::Sub => true,
        Binary::Max => left && right,
        Binary::Pow => left,
        Binary::Mod => right,
        _ => left || right,
    }
}
