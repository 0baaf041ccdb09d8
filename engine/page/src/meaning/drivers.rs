//! What a formula goes by, and whether it rises with each.

use clicker_compiler::graph::Build;
use clicker_compiler::names::EntityId;
use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, Unary};

use super::{Meaning, Meanings};

/// More than this would be no use to a player, and values may read one another without end.
const MOST_FOLLOWED: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Driver {
    pub(crate) meaning: Meaning,
    /// Whether more of it never lowers the formula, as long as its terms are above zero.
    pub(crate) raises: bool,
}

/// `None` is a way that is not known.
type Rises = Option<bool>;

#[derive(Default)]
struct Found {
    drivers: Vec<Driver>,
    values: Vec<EntityId>,
}

impl Meanings<'_> {
    /// A value stands for what it reads, unless that is only the time.
    pub(crate) fn drivers(&self, formula: &Expr) -> Vec<Driver> {
        let mut found = Found::default();
        self.follow(formula, Some(true), &mut found);
        let mut distinct: Vec<Driver> = Vec::new();
        for driver in found.drivers {
            match distinct.iter().position(|other| other.meaning == driver.meaning) {
                Some(index) => distinct[index].raises &= driver.raises,
                None if distinct.len() < MOST_FOLLOWED => distinct.push(driver),
                None => {}
            }
        }
        distinct
    }

    /// The values that a formula reads, by way of others too.
    pub(crate) fn values_read(&self, formula: &Expr) -> Vec<EntityId> {
        let mut found = Found::default();
        self.follow(formula, None, &mut found);
        found.values
    }

    fn follow(&self, formula: &Expr, rises: Rises, found: &mut Found) {
        match formula {
            Expr::Const(_) | Expr::Rung(_) => {}
            Expr::Slot(_) => self.of(formula).into_iter().for_each(|m| self.note(m, rises, found)),
            Expr::Unary(Unary::Neg | Unary::Not, operand) => {
                self.follow(operand, flip(rises), found)
            }
            Expr::Unary(Unary::Abs, operand) => self.follow(operand, None, found),
            Expr::Unary(_, operand) => self.follow(operand, rises, found),
            Expr::If(parts) => {
                self.follow(&parts[0], None, found);
                parts[1..].iter().for_each(|part| self.follow(part, rises, found));
            }
            Expr::Chain(first, rest) => {
                let mut operands = Vec::new();
                let mut of_left = rises;
                for (index, (op, right)) in rest.iter().enumerate().rev() {
                    let left = if index == 0 { Some(&**first) } else { None };
                    let (left_way, right_way) = ways(left, *op, right);
                    operands.push((right, combine(of_left, right_way)));
                    of_left = combine(of_left, left_way);
                }
                self.follow(first, of_left, found);
                operands.into_iter().rev().for_each(|(right, way)| self.follow(right, way, found));
            }
        }
    }

    fn note(&self, meaning: Meaning, rises: Rises, found: &mut Found) {
        if let Meaning::Of(entity, ..) = meaning
            && let Some(&(base, has_effects)) = self.values.get(&entity)
            && found.values.len() < MOST_FOLLOWED
        {
            found.values.push(entity);
            let before = found.drivers.len();
            self.follow(base, rises, found);
            let inner = &found.drivers[before..];
            let goes_by_time =
                !inner.is_empty() && inner.iter().all(|d| d.meaning == Meaning::Time);
            if goes_by_time {
                found.drivers.truncate(before);
            } else if !has_effects {
                return;
            }
        }
        found.drivers.push(Driver { meaning, raises: rises == Some(true) });
    }
}

fn flip(rises: Rises) -> Rises {
    rises.map(|rises| !rises)
}

fn combine(outer: Rises, inner: Rises) -> Rises {
    Some(outer? == inner?)
}

/// How `left OP right` goes with each side. `left` is given where it is one term.
fn ways(left: Option<&Expr>, op: Binary, right: &Expr) -> (Rises, Rises) {
    let is_positive =
        |side: Option<&Expr>| !side.and_then(Build::constant).is_some_and(Num::is_negative);
    let up = Some(true);
    let down = Some(false);
    match op {
        Binary::Add | Binary::Min | Binary::Max | Binary::And | Binary::Or => (up, up),
        Binary::Sub | Binary::Above | Binary::AtLeast => (up, down),
        Binary::Below | Binary::AtMost => (down, up),
        Binary::Mul => (Some(is_positive(Some(right))), Some(is_positive(left))),
        Binary::Div => (Some(is_positive(Some(right))), Some(!is_positive(left))),
        Binary::Pow => (Some(is_positive(Some(right))), left.and_then(is_one_or_more)),
        Binary::Mod | Binary::Equal | Binary::Unequal => (None, None),
    }
}

fn is_one_or_more(base: &Expr) -> Option<bool> {
    match base {
        Expr::Chain(first, rest) if rest.iter().all(|(op, _)| *op == Binary::Add) => {
            is_one_or_more(first).filter(|&is| is)
        }
        _ => base.constant().map(|base| base >= Num::ONE),
    }
}
