//! Makes comparisons of a moving input with a constant read a [`Ladder`] instead.

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, Ladder, Slot};

use super::Ordered;
use crate::graph::{Build, number};

impl Ordered {
    pub(super) fn climb_ladders(&mut self, expr: &mut Expr) {
        use Binary::{Above, AtLeast, AtMost, Below};
        match expr {
            Expr::Const(_) | Expr::Slot(_) | Expr::Rung(_) => {}
            Expr::Unary(_, operand) => self.climb_ladders(operand),
            Expr::If(parts) => parts.iter_mut().for_each(|part| self.climb_ladders(part)),
            Expr::Chain(first, rest) => match (&**first, &rest[..]) {
                (
                    &Expr::Slot(slot),
                    &[(op @ (AtLeast | Above | Below | AtMost), Expr::Const(mark))],
                ) if self.moving.contains(&slot) => {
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
        let index = usize::from(rung) - self.program.inputs;
        if let Expr::Rung(ladder) = &mut self.program.formulas[index] {
            ladder.thresholds.push(threshold);
        }
        Expr::Slot(rung)
    }

    pub(super) fn sort_ladders(&mut self) {
        for formula in &mut self.program.formulas {
            if let Expr::Rung(ladder) = formula {
                ladder.thresholds.sort_by(|a, b| a.partial_cmp(b).expect("no number is NaN"));
                ladder.thresholds.dedup();
            }
        }
    }
}
