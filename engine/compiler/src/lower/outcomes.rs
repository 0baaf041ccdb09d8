//! Lowers `gives` and `one_of`.

use clicker_game::ir::{Binary, Choice, Expr, Gift, Outcome};

use super::{Lowered, Recipe};
use crate::context::Context;
use crate::graph::{Build, choose, number};
use crate::model::Amount;
use crate::names::EntityId;
use crate::read::Node;
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    pub(super) fn outcome(&mut self, context: &mut Context, owner: EntityId) -> Outcome {
        let thing = self.things[owner];
        let gives = self.gifts(context, owner, None, thing.spec.gives(), thing.node);
        let Some(outcome) = thing.spec.outcome() else {
            return Outcome { gives, ..Outcome::default() };
        };
        let choices = outcome.one_of.iter().zip(thing.node.get("one_of").items()).enumerate();
        let one_of = choices.map(|(index, (choice, table))| Choice {
            weight: self.setting(context, owner, (&choice.weight, table.get("weight")), 1.0),
            gives: self.gifts(context, owner, Some(index), choice.gives.as_ref(), table),
        });
        let one_of: Vec<_> = one_of.collect();
        if one_of.is_empty() && outcome.draws.is_some() && !thing.node.is_damaged {
            let error = Diagnostic::new(
                Code::BadValue,
                thing.node.get("draws").key,
                "there is nothing to draw from",
            );
            context.report(error.hint("add `one_of`, or remove `draws`"));
        }
        let draws = self.setting(context, owner, (&outcome.draws, thing.node.get("draws")), 1.0);
        Outcome { gives, one_of, draws }
    }

    /// Whether a gift is written as a fixed amount below zero.
    pub(crate) fn is_taking(&self, gift: &Gift) -> bool {
        matches!(gift.amount, Expr::Slot(slot) if self.takings.contains(&slot))
    }

    fn gifts(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        choice: Option<usize>,
        amount: Option<&Amount>,
        table: &Node,
    ) -> Vec<Gift> {
        let Some(amount) = amount else { return Vec::new() };
        let entries = self.entries(context, owner, ("gives", choice), (amount, table.get("gives")));
        let gifts = entries.into_iter().map(|(property, base, span)| {
            // Effects stop a gift at 0; only one that is written as a taking takes.
            let takes = base.clone().with(Binary::Below, number(0.0));
            let is_taking = base.constant().is_some_and(|base| base.is_negative());
            let amount = self.modify(Recipe::new(owner, property, base));
            let amount = choose(takes, amount.clone(), amount.with(Binary::Max, number(0.0)));
            let declared = &self.names.entities[owner].properties[property];
            let thing = declared.entry.unwrap_or_default();
            self.takings.extend(is_taking.then_some(declared.slot));
            let amount = self.define(owner, property, amount, Some(span));
            Gift { thing: thing as u32, amount }
        });
        gifts.collect()
    }
}
