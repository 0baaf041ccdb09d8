//! Cycles that take inputs.

use super::Game;
use crate::ir::{CycleId, Recipe};
use crate::{Num, ThingId};

impl<'r> Game<'r> {
    pub(super) fn recipe(&self, id: ThingId) -> Option<&'r Recipe> {
        self.rules.program.cycles[self.rules.thing(id).cycle?].recipe.as_ref()
    }

    /// Sets to work as many units as can be supplied, or stops those that are no longer there.
    pub(super) fn supply(&mut self, id: ThingId) {
        let Some(recipe) = self.recipe(id) else { return };
        let owned = self.count(id);
        if self.sheet.get(recipe.batch) > owned {
            return self.stop_recipe(id, owned);
        }
        let units = owned.min(self.sheet.eval(&recipe.supplied));
        self.sheet.set(recipe.batch, units);
        for (share, &taken) in self.rules.thing(id).uses.iter().zip(&recipe.taken) {
            let amount = self.sheet.eval(&share.amount) * units;
            self.sheet.set(taken, amount);
            self.pay(share.stock, amount);
        }
    }

    /// Gives back the inputs of all but `left` units.
    pub(super) fn stop_recipe(&mut self, id: ThingId, left: Num) {
        let Some(recipe) = self.recipe(id) else { return };
        let batch = self.sheet.get(recipe.batch);
        self.sheet.set(recipe.batch, left);
        for (share, &taken) in self.rules.thing(id).uses.iter().zip(&recipe.taken) {
            let all = self.sheet.get(taken);
            let kept = if left.is_zero() { left } else { all * left / batch };
            self.sheet.set(taken, kept);
            self.pay_back(share.stock, all.take(kept));
        }
    }

    /// What is left to do once a cycle has paid, which it finished so many `times` in the tick.
    pub(super) fn end_cycle(&mut self, cycle: CycleId, times: Num) {
        let id = self.rules.program.cycles[cycle].thing;
        if let Some(recipe) = self.recipe(id) {
            for &slot in recipe.taken.iter().chain([&recipe.batch]) {
                self.sheet.set(slot, Num::ZERO);
            }
            if times > Num::ONE {
                self.run_at_once(id, recipe, (times - Num::ONE) * self.count(id));
            }
        }
        if !self.rules.thing(id).outcome.one_of.is_empty() {
            self.try_luck(id, times);
        }
        self.sheet.update();
    }

    /// For a cycle that is shorter than a tick.
    fn run_at_once(&mut self, id: ThingId, recipe: &Recipe, most_units: Num) {
        self.sheet.update();
        let thing = self.rules.thing(id);
        let units = most_units.min(self.sheet.eval(&recipe.supplied));
        for share in &thing.uses {
            self.pay(share.stock, self.sheet.eval(&share.amount) * units);
        }
        for share in &thing.earns {
            self.earn(share.stock, self.sheet.eval(&share.amount) * units);
        }
    }
}
