//! Sorts the cells, and reports those that read one another.

use std::collections::HashSet;

use typed_index_collections::{TiSlice, TiVec};

use crate::diagnostics::Context;
use crate::graph::{Cell, CellId, Origin};
use crate::{Code, Diagnostic};

/// The cells, each after those that it reads. It keeps its own stack, as a chain of values
/// may be thousands long.
pub(super) fn sort(context: &mut Context, cells: &TiSlice<CellId, Cell>) -> Vec<CellId> {
    #[derive(Clone, Copy)]
    enum Visit {
        Waiting,
        Open { depth: usize },
        Done,
    }
    let reads = |cell: CellId| {
        let mut reads = Vec::new();
        cells[cell].formula.each_read(&mut |slot| reads.extend(CellId::of(slot)));
        reads.into_iter()
    };
    let mut visits: TiVec<CellId, _> = vec![Visit::Waiting; cells.len()].into();
    let mut sorted = Vec::new();
    let mut path = Vec::new();
    let mut unread = Vec::new();
    let mut roots = cells.keys();
    let mut blamed = HashSet::new();
    let mut loops_left = 1000;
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
    if steps.len() > MOST_SHOWN {
        labels.push("…");
    }
    let mut error = Diagnostic::new(Code::Loop, span, format!("{label} depends on its own result"));
    for (step, next) in steps.iter().zip(steps.iter().cycle().skip(1)).take(MOST_SHOWN).skip(1) {
        if let Some(span) = step.span {
            error = error.related(span, format!("this reads {}", next.label));
        }
    }
    error
        .hint(format!("each of these reads the next: {} → {label}", labels.join(" → ")))
        .hint("break the loop by reading a count, or an amount such as `.lifetime`, instead")
}
