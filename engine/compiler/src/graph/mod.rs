//! The graph of formulas before it is ordered.

mod build;

use std::collections::HashMap;

use clicker_game::ir::{BUILT_IN_INPUTS, Binary, Expr, Slot};
use typed_index_collections::TiVec;

pub use build::{Build, chain, choose, fold_in_groups, is_comparison, number};

use crate::Span;

clicker_game::typed_ids! {
    pub CellId,
}

/// Until they are ordered, cells are read as the slots from here. Inputs have their final slots.
const FIRST_DRAFT: usize = 1 << 31;

impl CellId {
    /// `None` for a slot that is final.
    pub fn of(slot: Slot) -> Option<Self> {
        usize::from(slot).checked_sub(FIRST_DRAFT).map(Self::from)
    }

    pub fn slot(self) -> Slot {
        (FIRST_DRAFT + usize::from(self)).into()
    }
}

pub struct Graph {
    /// While a gift is being read: an input for each `random` in it so far.
    pub rolls: Option<Vec<Slot>>,
    pub inputs: usize,
    pub cells: TiVec<CellId, Cell>,
    /// Formulas over groups, by their spelling, so that each is worked out once.
    pub shared: HashMap<String, Expr>,
}

#[derive(Default)]
pub struct Cell {
    pub formula: Expr,
    pub origin: Option<Origin>,
}

/// What an author would call a formula.
#[derive(Clone, Debug)]
pub struct Origin {
    pub label: String,
    /// Where it is written, unless the compiler wrote it.
    pub span: Option<Span>,
    pub is_effect: bool,
}

impl Origin {
    pub fn new(label: String, span: impl Into<Option<Span>>) -> Self {
        Self { label, span: span.into(), is_effect: false }
    }
}

impl Default for Graph {
    fn default() -> Self {
        Self::new()
    }
}

impl Graph {
    /// `None` outside a gift.
    pub fn roll(&mut self) -> Option<Slot> {
        self.rolls.as_ref()?;
        let roll = self.input();
        self.rolls.as_mut()?.push(roll);
        Some(roll)
    }

    pub fn new() -> Self {
        Self {
            rolls: None,
            inputs: BUILT_IN_INPUTS.len(),
            cells: TiVec::new(),
            shared: HashMap::new(),
        }
    }

    pub fn input(&mut self) -> Slot {
        self.inputs += 1;
        (self.inputs - 1).into()
    }

    /// A slot that can be read before it is defined.
    pub fn reserve(&mut self) -> Slot {
        self.cells.push_and_get_key(Cell::default()).slot()
    }

    pub fn define(&mut self, slot: Slot, formula: Expr, origin: Option<Origin>) {
        self.cells[CellId::of(slot).expect("it was reserved")] = Cell { formula, origin };
    }

    pub fn add(&mut self, formula: Expr, origin: Option<Origin>) -> Expr {
        Expr::Slot(self.cells.push_and_get_key(Cell { formula, origin }).slot())
    }

    /// `None` for an input.
    pub fn formula(&self, slot: Slot) -> Option<&Expr> {
        Some(&self.cells[CellId::of(slot)?].formula)
    }

    /// A slot that folds `terms` with `op`. No terms give 0.
    pub fn fold(&mut self, op: Binary, terms: Vec<Expr>) -> Expr {
        let folded = fold_in_groups(op, terms, |group| self.add(group, None));
        self.add(folded, None)
    }
}
