//! Lowers `gives` and `one_of`.

use std::collections::HashSet;

use clicker_game::ir::{Binary, Choice, Expr, Gift, Kind, Outcome, Slot};
use clicker_game::{Num, ThingId};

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

    /// Keeps the player from paying for an action of which nothing would come.
    pub(super) fn refuse_empty_gifts(&mut self) {
        let counted = self.slots_that_rules_read();
        let recipes = self.notes.recipes.iter();
        let fixed: HashSet<_> =
            recipes.filter(|it| it.base.constant().is_some()).map(|it| it.target.slot).collect();
        for owner in self.names.section(Kind::Action).to_vec() {
            let action = &self.program.things[owner];
            let has_other_use =
                counted.contains(&action.count) || !self.specs[owner].common().effect.is_empty();
            if action.price().is_empty() || has_other_use {
                continue;
            }
            let gifts = action.outcome.gifts().filter(|it| !is_among(it, &self.notes.takings));
            let may_be_empty = |gift: &Gift| {
                let thing = &self.program.things[gift.thing];
                thing.kind != Kind::Boost
                    && (thing.limit != number(Num::MAX) || !is_among(gift, &fixed))
            };
            let gifts: Vec<_> = gifts.collect();
            if gifts.is_empty() || !gifts.iter().all(|gift| may_be_empty(gift)) {
                continue;
            }
            let arrivals = gifts.iter().map(|gift| self.would_arrive(gift)).collect();
            let holds = self.graph.fold(Binary::Add, arrivals).truth();
            self.also_require(owner, holds.clone());
            self.notes.gives_anything.insert(owner, holds);
        }
    }

    fn would_arrive(&self, gift: &Gift) -> Expr {
        let thing = &self.program.things[gift.thing];
        let has_room = Expr::Slot(thing.count).with(Binary::Below, thing.limit.clone());
        let takes = gift.amount.clone().with(Binary::Below, number(0.0));
        gift.amount.clone().truth().with(Binary::And, has_room.with(Binary::Or, takes))
    }

    /// By conditions, effects and amounts other than prices.
    fn slots_that_rules_read(&self) -> HashSet<Slot> {
        let recipes = self.notes.recipes.iter().filter(|it| it.target.property != Property::Cost);
        let formulas = recipes.map(|recipe| &recipe.base);
        let formulas = formulas.chain(self.notes.guards.iter().map(|guard| &guard.holds));
        let mut slots = HashSet::new();
        for formula in formulas.chain(self.notes.modifiers.iter().map(|it| &it.amount)) {
            formula.each_read(&mut |slot| _ = slots.insert(slot));
        }
        slots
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

fn is_among(gift: &Gift, slots: &HashSet<Slot>) -> bool {
    matches!(gift.amount, Expr::Slot(slot) if slots.contains(&slot))
}
