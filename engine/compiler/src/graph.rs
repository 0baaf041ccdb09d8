//! The graph of formulas before it is ordered, and shorthand for writing formulas.

use std::collections::HashMap;

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, FAN_IN, PRESENT_TICKS, Slot, Unary};

use crate::Span;

/// Formulas are numbered from here until they are ordered. Inputs have their final numbers.
pub(crate) const FIRST_DRAFT: Slot = 1 << 31;

pub(crate) struct Graph {
    pub(crate) inputs: Slot,
    pub(crate) cells: Vec<Cell>,
    /// Formulas over groups, by their spelling, so that each is worked out once.
    pub(crate) shared: HashMap<String, Expr>,
}

#[derive(Default)]
pub(crate) struct Cell {
    pub(crate) formula: Expr,
    pub(crate) origin: Option<Origin>,
}

/// What an author would call a formula.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) label: String,
    /// Where it is written, unless the compiler wrote it.
    pub(crate) span: Option<Span>,
    pub(crate) is_effect: bool,
}

impl Origin {
    pub(crate) fn new(label: String, span: impl Into<Option<Span>>) -> Self {
        Self { label, span: span.into(), is_effect: false }
    }
}

impl Graph {
    pub(crate) fn new() -> Self {
        Self { inputs: PRESENT_TICKS + 1, cells: Vec::new(), shared: HashMap::new() }
    }

    pub(crate) fn input(&mut self) -> Slot {
        self.inputs += 1;
        self.inputs - 1
    }

    /// A slot that can be read before it is defined.
    pub(crate) fn reserve(&mut self) -> Slot {
        self.cells.push(Cell::default());
        FIRST_DRAFT + self.cells.len() as Slot - 1
    }

    pub(crate) fn define(&mut self, slot: Slot, formula: Expr, origin: Option<Origin>) {
        self.cells[(slot - FIRST_DRAFT) as usize] = Cell { formula, origin };
    }

    pub(crate) fn add(&mut self, formula: Expr, origin: Option<Origin>) -> Expr {
        let slot = self.reserve();
        self.define(slot, formula, origin);
        Expr::Slot(slot)
    }

    /// A slot that folds `terms` with `op`. No terms give 0.
    pub(crate) fn fold(&mut self, op: Binary, terms: Vec<Expr>) -> Expr {
        let folded = fold_in_groups(op, terms, |group| self.add(group, None));
        self.add(folded, None)
    }
}

/// Folds `terms` with `op`, passing each full group through `keep`. No terms give 0.
pub(crate) fn fold_in_groups(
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
pub(crate) fn chain(op: Binary, terms: Vec<Expr>) -> Expr {
    let mut terms = terms.into_iter();
    let first = terms.next().unwrap_or_default();
    let rest: Vec<_> = terms.map(|term| (op, term)).collect();
    if rest.is_empty() { first } else { Expr::Chain(first.into(), rest) }
}

pub(crate) fn number(value: impl Into<Num>) -> Expr {
    Expr::Const(value.into())
}

pub(crate) fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    Expr::If([condition, then, otherwise].into())
}

pub(crate) fn is_comparison(op: Binary) -> bool {
    use Binary::{Above, AtLeast, AtMost, Below, Equal, Unequal};
    matches!(op, Equal | Unequal | Below | AtMost | Above | AtLeast)
}

pub(crate) trait Build: Sized {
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
        (!reads).then(|| self.eval(&[], &mut false))
    }
}
