//! Orders the graph so that each formula reads only earlier slots, and reports loops.

use std::collections::{HashMap, HashSet};

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, Ladder, Program, Slot};

use crate::context::Context;
use crate::fold::Folder;
use crate::graph::{Build, Cell, FIRST_DRAFT, Origin, number};
use crate::lower::Lowered;
use crate::{Code, Diagnostic};

pub(crate) struct Ordered {
    pub(crate) program: Program,
    /// Turns any draft formula into one over the program's slots.
    pub(crate) folder: Folder,
    pub(crate) origins: HashMap<Slot, Origin>,
    /// Inputs that change often, and so get ladders.
    busy: HashSet<Slot>,
    ladders: HashMap<(Slot, Binary), Slot>,
}

pub(crate) fn order(context: &mut Context, lowered: &Lowered) -> Ordered {
    let (cells, mut program) = (&lowered.graph.cells, lowered.program.clone());
    program.by_id = (0..program.things.len() as u32).collect();
    program.by_id.sort_by_key(|&thing| &program.things[thing as usize].id);
    let mut ordered = Ordered {
        folder: Folder {
            drafts: vec![Expr::default(); cells.len()],
            can_be_negative: vec![false; program.inputs as usize],
        },
        origins: HashMap::new(),
        busy: program.moving_inputs().collect(),
        ladders: HashMap::new(),
        program,
    };
    let is_read = cells_in_use(lowered);
    for index in sort(context, cells) {
        let mut formula = ordered.folder.fold(&cells[index].formula);
        ordered.climb_ladders(&mut formula);
        let next = ordered.folder.next_slot();
        let is_on_demand = !is_read[index] && ordered.is_better_on_demand(&formula);
        ordered.folder.drafts[index] = if is_on_demand { formula } else { ordered.keep(formula) };
        if let Some(origin) =
            cells[index].origin.as_ref().filter(|_| ordered.folder.next_slot() > next)
        {
            ordered.origins.insert(next, origin.clone());
        }
    }
    for formula in &mut ordered.program.formulas {
        if let Expr::Rung(ladder) = formula {
            ladder.thresholds.sort_by(|a, b| a.partial_cmp(b).expect("no number is NaN"));
            ladder.thresholds.dedup();
        }
    }
    let Ordered { program, folder, .. } = &mut ordered;
    each_draft(program, |expr| *expr = folder.fold(expr));
    ordered
}

/// For each cell, whether another cell reads it or every tick does.
fn cells_in_use(lowered: &Lowered) -> Vec<bool> {
    let (cells, program) = (&lowered.graph.cells, &lowered.program);
    let flows = program.stocks.iter().flat_map(|s| [&s.inflow, &s.outflow, &s.cap, &s.is_short]);
    let cycles = program.cycles.iter().flat_map(|cycle| [&cycle.seconds, &cycle.managed]);
    let mut is_read = vec![false; cells.len()];
    for formula in cells.iter().map(|cell| &cell.formula).chain(flows).chain(cycles) {
        formula.each_read(&mut |slot| {
            slot.checked_sub(FIRST_DRAFT).into_iter().for_each(|cell| is_read[cell as usize] = true)
        });
    }
    is_read
}

impl Ordered {
    /// Gives a folded formula a slot, unless it is as cheap to read as one.
    pub(crate) fn keep(&mut self, formula: Expr) -> Expr {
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
        formula.each_read(&mut |slot| moves |= self.busy.contains(&slot));
        moves && !self.folder.may_be_undefined(formula)
    }

    /// Makes each comparison of a busy input with a constant read a [`Ladder`] instead.
    fn climb_ladders(&mut self, expr: &mut Expr) {
        use Binary::{Above, AtLeast, AtMost, Below};
        match expr {
            Expr::Const(_) | Expr::Slot(_) | Expr::Rung(_) => {}
            Expr::Unary(_, operand) => self.climb_ladders(operand),
            Expr::If(parts) => parts.iter_mut().for_each(|part| self.climb_ladders(part)),
            Expr::Chain(first, rest) => match (&**first, &rest[..]) {
                (
                    &Expr::Slot(slot),
                    &[(op @ (AtLeast | Above | Below | AtMost), Expr::Const(mark))],
                ) if self.busy.contains(&slot) => {
                    let passes = if matches!(op, AtLeast | Below) { AtLeast } else { Above };
                    let compare = if matches!(op, AtLeast | Above) { AtLeast } else { Below };
                    *expr = self.rung(slot, passes, mark).with(compare, number(mark));
                }
                _ => {
                    self.climb_ladders(first);
                    rest.iter_mut().for_each(|(_, operand)| self.climb_ladders(operand));
                }
            },
        }
    }

    fn rung(&mut self, slot: Slot, passes: Binary, threshold: Num) -> Expr {
        let next = self.folder.next_slot();
        let rung = *self.ladders.entry((slot, passes)).or_insert(next);
        if rung == next {
            self.keep(Expr::Rung(Ladder { slot, passes, thresholds: Vec::new() }.into()));
        }
        if let Expr::Rung(ladder) =
            &mut self.program.formulas[(rung - self.program.inputs) as usize]
        {
            ladder.thresholds.push(threshold);
        }
        Expr::Slot(rung)
    }
}

/// Every formula of the program that stands outside the graph.
pub(crate) fn each_draft(program: &mut Program, mut visit: impl FnMut(&mut Expr)) {
    for thing in &mut program.things {
        [&mut thing.start, &mut thing.limit, &mut thing.progress].into_iter().for_each(&mut visit);
        thing.earns.iter_mut().chain(&mut thing.uses).for_each(|share| visit(&mut share.amount));
        thing.clears.iter_mut().for_each(|clear| visit(&mut clear.is_kept));
        thing
            .timing
            .iter_mut()
            .flat_map(|timing| [&mut timing.length, &mut timing.is_rested])
            .for_each(&mut visit);
        thing
            .automation
            .iter_mut()
            .flat_map(|auto| [&mut auto.is_available, &mut auto.ready])
            .for_each(&mut visit);
        if let Some(ranks) = &mut thing.ranks {
            [&mut ranks.counted, &mut ranks.last, &mut ranks.next].into_iter().for_each(&mut visit);
        }
        let outcome = &mut thing.outcome;
        visit(&mut outcome.draws);
        outcome.one_of.iter_mut().for_each(|choice| visit(&mut choice.weight));
        let drawn = outcome.one_of.iter_mut().flat_map(|choice| &mut choice.gives);
        outcome.gives.iter_mut().chain(drawn).for_each(|gift| visit(&mut gift.amount));
        if let Some(offer) = &mut thing.offer {
            offer.sell.iter_mut().chain([&mut offer.requires]).for_each(&mut visit);
            offer.price.iter_mut().for_each(|share| visit(&mut share.amount));
            offer.geometric.iter_mut().flat_map(|curve| &mut curve.exact).for_each(&mut visit);
        }
    }
    for stock in &mut program.stocks {
        [
            &mut stock.inflow,
            &mut stock.outflow,
            &mut stock.rate,
            &mut stock.cap,
            &mut stock.is_short,
        ]
        .into_iter()
        .for_each(&mut visit);
    }
    for cycle in &mut program.cycles {
        let pays = cycle.pays.iter_mut().map(|share| &mut share.amount);
        pays.chain([&mut cycle.seconds, &mut cycle.managed]).for_each(&mut visit);
    }
    program.timers.iter_mut().for_each(|timer| visit(&mut timer.ready));
    program.click.iter_mut().flatten().for_each(|share| visit(&mut share.amount));
    for trigger in &mut program.triggers {
        trigger.rank.iter_mut().chain([&mut trigger.ready]).for_each(&mut visit);
    }
    let singles = [
        &mut program.due,
        &mut program.busy,
        &mut program.offline_limit,
        &mut program.offline_rate,
    ];
    singles.into_iter().chain(&mut program.due_among).chain(&mut program.live).for_each(visit);
}

/// The cells, each after those that it reads. It keeps its own stack, as a chain of values
/// may be thousands long.
fn sort(context: &mut Context, cells: &[Cell]) -> Vec<usize> {
    #[derive(Clone, Copy)]
    enum Visit {
        Waiting,
        Open { depth: usize },
        Done,
    }
    let reads = |index: usize| {
        let mut reads = Vec::new();
        cells[index].formula.each_read(&mut |slot| reads.extend(slot.checked_sub(FIRST_DRAFT)));
        reads.into_iter().map(|draft| draft as usize)
    };
    let mut visits = vec![Visit::Waiting; cells.len()];
    let (mut sorted, mut path, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    let (mut roots, mut blamed, mut loops_left) = (0..cells.len(), HashSet::new(), 1000);
    loop {
        let next = unread.last_mut().map_or_else(|| roots.next(), Iterator::next);
        match next.map(|index| (index, visits[index])) {
            Some((index, Visit::Waiting)) => {
                visits[index] = Visit::Open { depth: path.len() };
                path.push(index);
                unread.push(reads(index));
            }
            Some((_, Visit::Open { depth })) if loops_left > 0 => {
                loops_left -= 1;
                let steps = path[depth..].iter().filter_map(|&index| cells[index].origin.as_ref());
                let error = describe_loop(steps.collect());
                if blamed.insert(error.span.map(|span| (span.file, span.start))) {
                    context.report(error);
                }
            }
            Some(_) => {}
            None => {
                let Some(index) = path.pop() else { return sorted };
                unread.pop();
                visits[index] = Visit::Done;
                sorted.push(index);
            }
        }
    }
}

fn describe_loop(mut steps: Vec<&Origin>) -> Diagnostic {
    const MOST_SHOWN: usize = 12;
    // An effect is the likeliest thing to have closed the loop.
    let blame = |step: &Origin| (!step.is_effect, step.span.is_none(), step.span);
    let first = (0..steps.len()).min_by_key(|&index| blame(steps[index])).unwrap_or(0);
    steps.rotate_left(first);
    let (label, span) = steps.first().map_or(("a formula", None), |step| (&*step.label, step.span));
    let mut labels: Vec<_> = steps.iter().take(MOST_SHOWN).map(|step| &*step.label).collect();
    labels.extend((steps.len() > MOST_SHOWN).then_some("…"));
    Diagnostic::new(Code::Loop, span, format!("{label} depends on its own result"))
        .hint(format!("each of these reads the next: {} → {label}", labels.join(" → ")))
        .hint("break the loop by reading a count, or an amount such as `.lifetime`, instead")
}
