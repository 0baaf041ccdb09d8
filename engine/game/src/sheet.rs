//! The numbers of a game, kept up to date as in a spreadsheet.

use typed_index_collections::TiVec;

use crate::ir::{Expr, Purpose, Slot, at, at_mut};
use crate::{Num, Rules};

const NO_BAND: (f64, f64) = (0.0, 0.0);

/// Every slot's value. Setting an input recomputes only what depends on it.
#[derive(Clone)]
pub(crate) struct Sheet<'r> {
    rules: &'r Rules,
    values: TiVec<Slot, Num>,
    /// For each input, bounds between which it moves with nothing to come of it.
    bands: TiVec<Slot, (f64, f64)>,
    /// Set by whoever has proven that time changes nothing. Any change that leaves a band clears it.
    pub(crate) is_calm: bool,
    /// One bit for each slot that waits to be recomputed.
    stale: Box<[u64]>,
    /// The words of `stale` from the first to the last that may have a bit set.
    first_stale: usize,
    last_stale: usize,
    /// One bit for each slot that [`Sheet::update`] heeds. The rest stay stale until the sheet wakes.
    awake: Box<[u64]>,
    is_dozing: bool,
    /// The old values of slots, while a [`Checkpoint`] is open.
    journal: Vec<(Slot, Num)>,
    open_checkpoints: u32,
    undefined: Vec<Slot>,
}

/// A moment that the sheet can go back to.
#[must_use]
pub(crate) struct Checkpoint {
    journal: usize,
    undefined: usize,
}

impl<'r> Sheet<'r> {
    /// A sheet whose inputs are 0. The caller sets them, and then calls [`Sheet::update`].
    pub(crate) fn new(rules: &'r Rules) -> Self {
        let slots = rules.readers.len();
        let mut sheet = Self {
            rules,
            values: rules.program.per_slot(Num::ZERO),
            bands: rules.program.per_input(NO_BAND),
            is_calm: false,
            stale: vec![0; slots.div_ceil(64)].into(),
            first_stale: usize::MAX,
            last_stale: 0,
            awake: vec![u64::MAX; slots.div_ceil(64)].into(),
            is_dozing: false,
            journal: Vec::new(),
            open_checkpoints: 0,
            undefined: Vec::new(),
        };
        rules.program.derived().for_each(|(slot, _)| sheet.mark_stale(&[slot]));
        sheet
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: Slot) -> Num {
        *at(&self.values, slot)
    }

    #[inline]
    pub(crate) fn eval(&self, expr: &Expr) -> Num {
        self.eval_inline(expr)
    }

    /// [`Sheet::eval`] for what each tick reads, where a call would cost more than the work.
    #[inline(always)]
    pub(crate) fn eval_inline(&self, expr: &Expr) -> Num {
        expr.eval(&self.values, &mut false)
    }

    pub(crate) fn is_undefined(&self, expr: &Expr) -> bool {
        let mut undefined = false;
        expr.eval(&self.values, &mut undefined);
        undefined
    }

    #[inline]
    pub(crate) fn holds(&self, expr: &Expr) -> bool {
        !self.eval_inline(expr).is_zero()
    }

    /// Writes a slot. What depends on it is stale until [`Sheet::update`].
    #[inline]
    pub(crate) fn set(&mut self, slot: Slot, value: Num) {
        let old = std::mem::replace(at_mut(&mut self.values, slot), value);
        if old == value {
            return;
        }
        self.is_calm = false;
        if self.open_checkpoints > 0 {
            self.journal.push((slot, old));
        }
        self.mark_stale(at(&self.rules.readers, slot).as_slice());
    }

    /// Whether a clock or an amount can move to `value` with nothing to come of it.
    #[inline(always)]
    pub(crate) fn is_within_band(&self, slot: Slot, value: Num) -> bool {
        let (old, (low, high)) = (self.get(slot), *at(&self.bands, slot));
        let is_inside = |number: Num| low < number.to_f64() && number.to_f64() < high;
        (is_inside(old) && is_inside(value)) || old == value
    }

    /// Makes a move that [`Sheet::is_within_band`] allows, outside any checkpoint.
    #[inline(always)]
    pub(crate) fn set_within_band(&mut self, slot: Slot, value: Num) {
        *at_mut(&mut self.values, slot) = value;
    }

    /// [`Sheet::set`] for a clock or an amount, which changes all the time and seldom matters.
    #[inline(always)]
    pub(crate) fn track(&mut self, slot: Slot, value: Num) {
        if self.open_checkpoints == 0 && self.is_within_band(slot, value) {
            self.set_within_band(slot, value);
        } else {
            self.set_and_band(slot, value);
        }
    }

    #[inline(never)]
    fn set_and_band(&mut self, slot: Slot, value: Num) {
        if self.is_within_band(slot, value) {
            self.journal.push((slot, self.get(slot)));
            return self.set_within_band(slot, value);
        }
        self.set(slot, value);
        let Rules { program, readers, has_band, .. } = self.rules;
        if has_band[slot] {
            let ladders = readers[slot].iter().filter_map(|&reader| program.ladder(reader));
            self.bands[slot] = ladders.fold((f64::MIN, f64::MAX), |band, ladder| {
                let (low, high) = ladder.band(value);
                (band.0.max(low.to_f64()), band.1.min(high.to_f64()))
            });
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, slot: Slot, amount: Num) {
        self.set(slot, self.get(slot) + amount);
    }

    /// `slots` are in ascending order.
    #[inline(always)]
    fn mark_stale(&mut self, slots: &[Slot]) {
        let (Some(&first), Some(&last)) = (slots.first(), slots.last()) else { return };
        self.first_stale = self.first_stale.min(usize::from(first) / 64);
        self.last_stale = self.last_stale.max(usize::from(last) / 64);
        for &slot in slots {
            self.stale[usize::from(slot) / 64] |= 1 << (usize::from(slot) % 64);
        }
    }

    /// Recomputes stale slots. A formula reads only earlier slots, so one pass is enough.
    #[inline]
    pub(crate) fn update(&mut self) {
        if self.first_stale <= self.last_stale {
            self.recompute();
        }
    }

    fn recompute(&mut self) {
        let program = &self.rules.program;
        let formulas = program.formulas.as_slice();
        let mut word = self.first_stale;
        while word <= self.last_stale {
            let bits = self.stale[word] & self.awake[word];
            if bits == 0 {
                word += 1;
                continue;
            }
            self.stale[word] ^= bits & bits.wrapping_neg();
            let index = word * 64 + bits.trailing_zeros() as usize;
            let slot = Slot::from(index);
            let formula = &formulas[index - program.inputs];
            let mut undefined = false;
            let value = formula.eval(&self.values, &mut undefined);
            if undefined && !self.undefined.contains(&slot) {
                self.undefined.push(slot);
            }
            self.set(slot, value);
        }
        (self.first_stale, self.last_stale) = (usize::MAX, 0);
    }

    /// Keeps up to date only what a tick reads, for as long as only clocks and amounts move.
    pub(crate) fn doze(&mut self) {
        let program = &self.rules.program;
        let mut moves = program.per_input(false);
        let shorts = program.stocks.iter().map(|stock| stock.short);
        program.moving_inputs().chain(shorts).for_each(|slot| moves[slot] = true);
        self.awake.fill(0);
        let mut waiting = program.roots(Purpose::is_read_each_tick);
        waiting.extend(program.cycles.iter().flat_map(|cycle| &cycle.pays).map(|pay| &pay.amount));
        while let Some(formula) = waiting.pop() {
            match formula {
                // Such as the condition of an unlock that has been met.
                Expr::If(parts) if matches!(parts[0], Expr::Slot(slot) if moves.get(slot) == Some(&false)) =>
                {
                    waiting.push(&parts[if self.holds(&parts[0]) { 1 } else { 2 }]);
                }
                Expr::Slot(slot) => {
                    let word = usize::from(*slot) / 64;
                    let bit = 1 << (usize::from(*slot) % 64);
                    waiting.extend(program.formula(*slot).filter(|_| self.awake[word] & bit == 0));
                    self.awake[word] |= bit;
                }
                _ => formula.each_operand(|operand| waiting.push(operand)),
            }
        }
        self.is_dozing = true;
    }

    /// Adds 1 to an input, for [`Sheet::end_probe`] to take back, and updates only the `heeded`.
    pub(crate) fn probe(&mut self, slot: Slot, heeded: &[u64]) -> Checkpoint {
        let checkpoint = self.checkpoint();
        self.awake.copy_from_slice(heeded);
        self.add(slot, Num::ONE);
        self.update();
        checkpoint
    }

    pub(crate) fn end_probe(&mut self, checkpoint: Checkpoint) {
        self.roll_back(checkpoint);
        self.stale.fill(0);
        self.awake.fill(u64::MAX);
    }

    #[inline]
    pub(crate) fn wake(&mut self) {
        if std::mem::take(&mut self.is_dozing) {
            self.awake.fill(u64::MAX);
            (self.first_stale, self.last_stale) = (0, self.stale.len() - 1);
            self.recompute();
        }
    }

    pub(crate) fn undefined(&self) -> &[Slot] {
        &self.undefined
    }

    /// Forgets the formulas that are defined by now.
    pub(crate) fn recheck_undefined(&mut self) {
        let program = &self.rules.program;
        let mut undefined = std::mem::take(&mut self.undefined);
        undefined.retain(|&slot| {
            program.formula(slot).is_some_and(|formula| self.is_undefined(formula))
        });
        self.undefined = undefined;
    }

    /// Starts changes that may be taken back. The sheet is up to date, here and at their end.
    pub(crate) fn checkpoint(&mut self) -> Checkpoint {
        self.open_checkpoints += 1;
        Checkpoint { journal: self.journal.len(), undefined: self.undefined.len() }
    }

    pub(crate) fn commit(&mut self, _: Checkpoint) {
        self.open_checkpoints -= 1;
        if self.open_checkpoints == 0 {
            self.journal.clear();
        }
    }

    #[inline]
    pub(crate) fn roll_back(&mut self, checkpoint: Checkpoint) {
        for (slot, old) in self.journal.drain(checkpoint.journal..).rev() {
            *at_mut(&mut self.values, slot) = old;
        }
        self.undefined.truncate(checkpoint.undefined);
        self.open_checkpoints -= 1;
    }
}
