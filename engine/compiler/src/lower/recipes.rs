//! Lowers a `cycle` that goes with `uses`.

use clicker_game::ir::{Binary, Expr, Firing, Recipe, Share, Trigger, Unary};
use clicker_game::{Num, ThingId};

use super::Lowered;
use crate::graph::{Build, chain, choose, number};
use crate::names::Property;

/// More than a price may be missed by and still be paid.
const DUST: f64 = 1.0 + 1e-13;

impl Lowered<'_> {
    pub(super) fn recipe(&mut self, owner: ThingId, uses: &[Share], managed: &Expr) -> Recipe {
        let currencies = self.names[owner].entries(Property::Uses).iter().filter_map(|it| it.entry);
        let held: Vec<_> = currencies.map(|currency| self.count(currency)).collect();
        let enough_for = uses.iter().zip(&held).map(|(share, held)| {
            let units = held
                .clone()
                .with(Binary::Mul, number(DUST))
                .with(Binary::Div, share.amount.clone());
            choose(share.amount.clone(), units.then(Unary::Floor), number(Num::MAX))
        });
        let supplied = chain(Binary::Min, enough_for.collect());
        // Comparisons, and not the number above, so that time can be skipped while it waits.
        let is_supplied = uses
            .iter()
            .zip(held)
            .map(|(share, held)| held.with(Binary::AtLeast, share.amount.clone()));
        let can_start = chain(
            Binary::And,
            [self.count(owner).truth(), managed.clone()].into_iter().chain(is_supplied).collect(),
        );
        let batch = self.graph.input();
        let has_lost_units = Expr::Slot(batch).with(Binary::Above, self.count(owner));
        let ready = self.graph.add(choose(Expr::Slot(batch), has_lost_units, can_start), None);
        self.program.triggers.push(Trigger {
            thing: owner,
            sets: batch,
            ready,
            firing: Firing::Supply,
        });
        Recipe { batch, taken: uses.iter().map(|_| self.graph.input()).collect(), supplied }
    }
}
