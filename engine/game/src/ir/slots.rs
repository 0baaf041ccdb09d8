//! How a program's slots depend on one another.

use typed_index_collections::TiVec;

use super::{BUILT_IN_INPUTS, Expr, Ladder, Program, Slot};

impl Program {
    /// A list with `value` for each slot.
    pub fn per_slot<T: Clone>(&self, value: T) -> TiVec<Slot, T> {
        vec![value; self.inputs + self.formulas.len()].into()
    }

    /// A list with `value` for each input.
    pub fn per_input<T: Clone>(&self, value: T) -> TiVec<Slot, T> {
        vec![value; self.inputs].into()
    }

    /// `None` for an input.
    #[inline]
    pub fn formula(&self, slot: Slot) -> Option<&Expr> {
        self.formulas.get(usize::from(slot).checked_sub(self.inputs)?)
    }

    /// Each slot that is not an input, with its formula.
    pub fn derived(&self) -> impl DoubleEndedIterator<Item = (Slot, &Expr)> {
        let formulas = self.formulas.iter().enumerate();
        formulas.map(|(index, formula)| (Slot::from(self.inputs + index), formula))
    }

    /// The ladder that a slot climbs, if that is all that it does.
    pub(crate) fn ladder(&self, slot: Slot) -> Option<&Ladder> {
        match self.formula(slot)? {
            Expr::Rung(ladder) => Some(ladder),
            _ => None,
        }
    }

    /// The inputs that time and clicks change: the clocks, and each stock's amounts.
    pub fn moving_inputs(&self) -> impl Iterator<Item = Slot> {
        let amounts = self.stocks.iter().flat_map(|s| [s.held, s.earned, s.lifetime, s.best]);
        amounts.chain(BUILT_IN_INPUTS)
    }

    /// For each slot, the slots whose formulas read it.
    pub fn readers(&self) -> TiVec<Slot, Vec<Slot>> {
        let mut readers = self.per_slot(Vec::new());
        for (reader, formula) in self.derived() {
            formula.each_read(&mut |slot| {
                if readers[slot].last() != Some(&reader) {
                    readers[slot].push(reader);
                }
            });
        }
        readers
    }

    /// For each slot, whether any of `roots` depends on it.
    pub fn upstream(&self, roots: &[&Expr]) -> TiVec<Slot, bool> {
        let mut is_read = self.per_slot(false);
        roots.iter().for_each(|root| root.each_read(&mut |slot| is_read[slot] = true));
        for (slot, formula) in self.derived().rev() {
            if is_read[slot] {
                formula.each_read(&mut |slot| is_read[slot] = true);
            }
        }
        is_read
    }
}
