//! Shorthand for writing formulas.

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, FAN_IN, Unary};
use typed_index_collections::TiSlice;

/// Folds `terms` with `op`, passing each full group through `keep`. No terms give 0.
pub fn fold_in_groups(
    op: Binary,
    mut terms: Vec<Expr>,
    mut keep: impl FnMut(Expr) -> Expr,
) -> Expr {
    while terms.len() > FAN_IN {
        terms = terms.chunks(FAN_IN).map(|group| keep(chain(op, group.to_vec()))).collect();
    }
    chain(op, terms)
}

/// `terms` folded with `op`. No terms give 0.
pub fn chain(op: Binary, terms: Vec<Expr>) -> Expr {
    let mut terms = terms.into_iter();
    let first = terms.next().unwrap_or_default();
    let rest: Vec<_> = terms.map(|term| (op, term)).collect();
    if rest.is_empty() { first } else { Expr::Chain(first.into(), rest) }
}

pub fn number(value: impl Into<Num>) -> Expr {
    Expr::Const(value.into())
}

pub fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    Expr::If([condition, then, otherwise].into())
}

pub fn is_comparison(op: Binary) -> bool {
    use Binary::{Above, AtLeast, AtMost, Below, Equal, Unequal};
    matches!(op, Equal | Unequal | Below | AtMost | Above | AtLeast)
}

pub trait Build: Sized {
    fn with(self, op: Binary, operand: Expr) -> Expr;
    fn then(self, op: Unary) -> Expr;
    /// 1 or 0. Spelling out the comparison lets the scheduler see when it changes.
    fn truth(self) -> Expr;
    /// The value, if it reads nothing.
    fn constant(&self) -> Option<Num>;
}

impl Build for Expr {
    fn with(self, op: Binary, operand: Expr) -> Expr {
        Expr::Chain(self.into(), vec![(op, operand)])
    }

    fn then(self, op: Unary) -> Expr {
        Expr::Unary(op, self.into())
    }

    fn truth(self) -> Expr {
        let is_logic = |op| is_comparison(op) || matches!(op, Binary::And | Binary::Or);
        match &self {
            Expr::Unary(Unary::Not, _) => self,
            Expr::Chain(_, rest) if rest.last().is_some_and(|&(op, _)| is_logic(op)) => self,
            _ => self.with(Binary::Unequal, number(0.0)),
        }
    }

    fn constant(&self) -> Option<Num> {
        let mut reads = false;
        self.each_read(&mut |_| reads = true);
        if !reads { Some(self.eval(TiSlice::from_ref(&[]), &mut false)) } else { None }
    }
}
