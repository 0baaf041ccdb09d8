//! Orders the graph so that each formula reads only earlier slots.

mod fold;
mod ladders;
mod loops;
mod schedule;

use std::collections::{HashMap, HashSet};

use clicker_game::ir::{Binary, Expr, Program, Purpose, Slot};
use typed_index_collections::TiVec;

pub(crate) use fold::Folder;
pub(crate) use schedule::{Motion, schedule};

use crate::diagnostics::Context;
use crate::graph::{CellId, Graph};

pub(crate) struct Ordered {
    pub(crate) program: Program,
    /// Turns any draft formula into one over the program's slots.
    pub(crate) folder: Folder,
    /// The cell that each slot was.
    pub(crate) cells: HashMap<Slot, CellId>,
    /// Inputs that change often, and so get ladders.
    moving: HashSet<Slot>,
    ladders: HashMap<(Slot, Binary), Slot>,
}

pub(crate) fn order(context: &mut Context, graph: &Graph, mut program: Program) -> Ordered {
    program.by_id = program.things.keys().collect();
    program.by_id.sort_by_key(|&thing| &program.things[thing].id);
    let is_read = cells_in_use(graph, &program);
    let mut ordered = Ordered {
        folder: Folder {
            drafts: vec![Expr::default(); graph.cells.len()].into(),
            can_be_negative: program.per_input(false),
        },
        cells: HashMap::new(),
        moving: program.moving_inputs().collect(),
        ladders: HashMap::new(),
        program,
    };
    for cell in loops::sort(context, &graph.cells) {
        let mut formula = ordered.folder.fold(&graph.cells[cell].formula);
        ordered.climb_ladders(&mut formula);
        let next = ordered.folder.next_slot();
        let is_on_demand = !is_read[cell] && ordered.is_better_on_demand(&formula);
        ordered.folder.drafts[cell] = if is_on_demand { formula } else { ordered.keep(formula) };
        if graph.cells[cell].origin.is_some() && ordered.folder.next_slot() > next {
            ordered.cells.insert(next, cell);
        }
    }
    ordered.sort_ladders();
    let Ordered { program, folder, .. } = &mut ordered;
    program.each_root_mut(|_, root| *root = folder.fold(root));
    ordered
}

/// For each cell, whether another cell reads it or every tick does.
fn cells_in_use(graph: &Graph, program: &Program) -> TiVec<CellId, bool> {
    let mut is_read: TiVec<CellId, _> = vec![false; graph.cells.len()].into();
    let formulas = graph.cells.iter().map(|cell| &cell.formula);
    for formula in formulas.chain(program.roots(Purpose::is_read_each_tick)) {
        formula.each_read(&mut |slot| {
            if let Some(cell) = CellId::of(slot) {
                is_read[cell] = true;
            }
        });
    }
    is_read
}

impl Ordered {
    /// Gives a folded formula a slot, unless it is as cheap to read as one.
    fn keep(&mut self, formula: Expr) -> Expr {
        if matches!(formula, Expr::Const(_) | Expr::Slot(_)) {
            return formula;
        }
        let slot = self.folder.next_slot();
        self.folder.can_be_negative.push(self.folder.may_be_negative(&formula));
        self.program.formulas.push(formula);
        Expr::Slot(slot)
    }

    /// Whether a formula that no other reads would be worked out in vain on every tick. One that
    /// may be undefined is still kept up to date, so that play can name it.
    fn is_better_on_demand(&self, formula: &Expr) -> bool {
        let mut moves = false;
        formula.each_read(&mut |slot| moves |= self.moving.contains(&slot));
        moves && !self.folder.may_be_undefined(formula)
    }
}
