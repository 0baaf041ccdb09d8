//! Lowers `gives` and `one_of`.

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Choice, Gift, Outcome};

use super::Lowered;
use super::targets::Entry;
use crate::diagnostics::Context;
use crate::graph::{Build, choose, number};
use crate::model::{Amount, Spanned};
use crate::names::Property;
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    pub(super) fn outcome(&mut self, context: &mut Context, owner: ThingId) -> Outcome {
        let spec = self.specs[owner];
        let gives = self.gifts(context, owner, None, spec.gives());
        let Some(outcome) = spec.outcome() else {
            return Outcome { gives, ..Outcome::default() };
        };
        let one_of = outcome.one_of.iter().enumerate().map(|(index, choice)| Choice {
            weight: self.number_or(context, owner, choice.weight.as_ref(), 1.0),
            gives: self.gifts(context, owner, Some(index), choice.gives.as_ref()),
        });
        let one_of: Vec<_> = one_of.collect();
        if let Some(draws) = &outcome.draws
            && one_of.is_empty()
            && !spec.is_damaged
        {
            let error = Diagnostic::new(Code::BadValue, draws.key, "there is nothing to draw from");
            context.report(error.hint("add `one_of`, or remove `draws`"));
        }
        Outcome {
            gives,
            one_of,
            draws: self.number_or(context, owner, outcome.draws.as_ref(), 1.0),
        }
    }

    fn gifts(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        choice: Option<usize>,
        amount: Option<&Spanned<Amount>>,
    ) -> Vec<Gift> {
        let Some(amount) = amount else { return Vec::new() };
        let targets = self.names[owner].entries_of(Property::Gives, choice).to_vec();
        let mut gifts = Vec::new();
        for Entry { recipe, span } in self.entries(context, owner.into(), targets, amount) {
            let target = recipe.target;
            if recipe.base.constant().is_some_and(|base| base.is_negative()) {
                self.notes.takings.insert(target.slot);
            }
            // Effects stop a gift at 0; only one that is written as a taking takes.
            let takes = recipe.base.clone().with(Binary::Below, number(0.0));
            let amount = self.modify(recipe);
            let amount = choose(takes, amount.clone(), amount.with(Binary::Max, number(0.0)));
            let amount = self.define(owner, target, amount, Some(span));
            gifts.extend(target.entry.map(|thing| Gift { thing, amount }));
        }
        gifts
    }
}
