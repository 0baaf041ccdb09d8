//! Works backward from a condition to the purchases that would make it hold.

use clicker_game::ir::{self, Binary, Expr, Kind, Slot, StockId};
use clicker_game::{Game, Num, ThingId};

use crate::play::shop::{Input, Shop, Watch};

/// A longer way than this is not planned for.
const MOST_UNITS: f64 = 150.0;
const MOST_STEPS: usize = 400;

#[derive(Clone, Default)]
pub(super) struct Needs {
    /// Things, each with how many more to buy.
    pub(super) units: Vec<(ThingId, u64)>,
    /// Stocks, each with how much to hold.
    pub(super) holdings: Vec<(StockId, Num)>,
}

struct Solver<'a, 't> {
    shop: &'a Shop<'t>,
    game: &'a Game<'t>,
    needs: Needs,
    steps: usize,
    watch: &'a mut Watch,
}

impl Needs {
    /// What would bring `formula` up to `mark`. `None` if buying and saving alone would not.
    /// What else the answer goes by is added to `watch`.
    pub(super) fn of<'t>(
        shop: &Shop<'t>,
        game: &Game<'t>,
        formula: &Expr,
        mark: Num,
        watch: &mut Watch,
    ) -> Option<Self> {
        let mut solver = Solver { shop, game, needs: Self::default(), steps: 0, watch };
        solver.raise(formula, mark).map(|()| solver.needs)
    }
}

impl Solver<'_, '_> {
    fn value(&self, formula: &Expr) -> Num {
        ir::eval(self.game, formula)
    }

    fn raise(&mut self, formula: &Expr, mark: Num) -> Option<()> {
        let value = self.value(formula);
        if value.at_least(mark) {
            return Some(());
        }
        self.steps = Some(self.steps + 1).filter(|&steps| steps <= MOST_STEPS)?;
        match formula {
            Expr::Slot(slot) => self.raise_slot(*slot, mark),
            Expr::Rung(ladder) => self.raise(&Expr::Slot(ladder.slot), mark),
            Expr::If(parts) => match &**parts {
                [condition, then, _] if !self.value(condition).is_zero() => self.raise(then, mark),
                [condition, then, Expr::Const(_)] => {
                    self.raise(condition, Num::ONE).and_then(|()| self.raise(then, mark))
                }
                [_, _, otherwise] => self.raise(otherwise, mark),
            },
            Expr::Chain(first, rest) => {
                let mut parts = std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part));
                let are_all = |wanted: &[Binary]| rest.iter().all(|(op, _)| wanted.contains(op));
                match &rest[..] {
                    _ if are_all(&[Binary::And, Binary::Min]) => {
                        parts.try_for_each(|part| self.raise(part, mark))
                    }
                    _ if are_all(&[Binary::Or, Binary::Max]) => {
                        parts.find_map(|part| self.attempt(part, mark))
                    }
                    _ if are_all(&[Binary::Add]) => {
                        parts.find_map(|part| self.attempt(part, self.value(part) + mark - value))
                    }
                    [(Binary::AtLeast | Binary::Equal, other)] => {
                        self.raise(first, self.value(other))
                    }
                    [(Binary::Above | Binary::Unequal, other)] => {
                        self.raise(first, self.value(other).floor() + Num::ONE)
                    }
                    [(Binary::AtMost, other)] => self.raise(other, self.value(first)),
                    _ => None,
                }
            }
            Expr::Const(_) | Expr::Unary(..) => None,
        }
    }

    /// One way of several, which leaves nothing behind if it fails.
    fn attempt(&mut self, formula: &Expr, mark: Num) -> Option<()> {
        let before = self.needs.clone();
        self.raise(formula, mark).or_else(|| {
            self.needs = before;
            None
        })
    }

    fn raise_slot(&mut self, slot: Slot, mark: Num) -> Option<()> {
        let Shop { program, origins, catalogue, .. } = self.shop;
        if let Some(formula) = program.formula(slot) {
            return self.raise(formula, mark);
        }
        match origins.inputs[slot] {
            Input::Held(stock) => self.needs.holdings.push((stock, mark)),
            Input::Count(id)
                if matches!(program.things[id].kind, Kind::Milestone | Kind::Story) =>
            {
                *self.watch |= self.shop.watches.of_trigger(slot);
                return self.raise(origins.triggers.get(&slot)?, mark);
            }
            Input::Other | Input::Total(_) | Input::Unlocked(_) | Input::Active(_) => return None,
            Input::Count(id) => {
                let thing = &program.things[id];
                *self.watch |= catalogue.get(id)?.terms;
                let units = (mark - self.value(&Expr::Slot(slot))).ceil();
                let fits =
                    self.value(&thing.limit).at_least(self.value(&Expr::Slot(thing.count)) + units);
                let is_open = self.game.is_on_offer(id);
                let units = Some(units.to_f64())
                    .filter(|&units| fits && is_open && units <= MOST_UNITS)?
                    as u64;
                match self.needs.units.iter_mut().find(|(other, _)| *other == id) {
                    Some((_, planned)) => *planned = units.max(*planned),
                    None => self.needs.units.push((id, units)),
                }
            }
        }
        Some(())
    }
}
