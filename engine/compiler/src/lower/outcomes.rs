//! Lowers `gives` and `one_of`.

use std::collections::HashSet;

use clicker_game::ir::{Binary, Choice, Expr, Gift, Kind, Outcome, Slot};
use clicker_game::{Num, ThingId};

use super::Lowered;
use super::prices::replaced;
use super::targets::Entry;
use crate::diagnostics::Context;
use crate::graph::{Build, chain, choose, number};
use crate::model::{self, Amount, Spanned};
use crate::names::{EntityId, Property};
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    /// Runs once a fight knows its bosses.
    pub(super) fn outcome(&mut self, context: &mut Context, owner: ThingId) -> Outcome {
        let spec = self.specs[owner];
        let mut outcome = Outcome::default();
        outcome.gives = self.gifts(context, owner.into(), None, spec.gives(), &mut outcome.rolls);
        self.add_choices(context, owner.into(), spec.one_of(), &mut outcome);
        outcome.draws = self.draws(context, owner, spec.outcome());
        let fight = self.program.things[owner].fight.as_ref();
        let (Some(of_boss), Some(is_boss)) =
            (spec.boss_outcome(), fight.map(|it| it.is_boss.clone()))
        else {
            return outcome;
        };
        let place = Some(outcome.one_of.len());
        let gifts =
            self.gifts(context, owner.into(), place, of_boss.gives.as_ref(), &mut outcome.rolls);
        let only_for = |wants_boss: bool, amount: &mut Expr| {
            let is_wanted = is_boss.clone().with(Binary::Equal, number(wants_boss));
            *amount = choose(is_wanted, std::mem::take(amount), number(0.0));
        };
        let own_gifts = outcome.gives.len();
        let own_choices = outcome.one_of.len() - of_boss.one_of.len();
        outcome.gives.extend(gifts);
        for (index, gift) in outcome.gives.iter_mut().enumerate() {
            only_for(index >= own_gifts, &mut gift.amount);
        }
        for (index, choice) in outcome.one_of.iter_mut().enumerate() {
            only_for(index >= own_choices, &mut choice.weight);
        }
        outcome.draws = choose(is_boss, self.draws(context, owner, Some(of_boss)), outcome.draws);
        outcome
    }

    pub(super) fn lucky_clicks(&mut self, context: &mut Context, click: &model::Click) {
        let mut outcome = Outcome { draws: number(1.0), ..Outcome::default() };
        self.add_choices(context, EntityId::Click, click.luck.one_of.iter(), &mut outcome);
        self.program.things[self.names.main_currency].outcome = outcome;
    }

    fn add_choices<'c>(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        written: impl Iterator<Item = &'c Spanned<model::Choice>>,
        outcome: &mut Outcome,
    ) {
        for (index, choice) in written.enumerate() {
            let weight = self.number_or(context, owner, choice.weight.as_ref(), 1.0);
            let gives =
                self.gifts(context, owner, Some(index), choice.gives.as_ref(), &mut outcome.rolls);
            outcome.one_of.push(Choice { weight, gives });
        }
    }

    fn draws(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        outcome: Option<&model::Outcome>,
    ) -> Expr {
        let draws = outcome.and_then(|outcome| outcome.draws.as_ref());
        if let Some(draws) = draws
            && outcome.is_some_and(|it| it.one_of.is_empty())
            && !self.specs[owner].is_damaged
        {
            let error = Diagnostic::new(Code::BadValue, draws.key, "there is nothing to draw from");
            context.report(error.hint("add `one_of`, or remove `draws`"));
        }
        self.number_or(context, owner, draws, 1.0)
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
        owner: EntityId,
        choice: Option<usize>,
        amount: Option<&Spanned<Amount>>,
        rolls: &mut Vec<Slot>,
    ) -> Vec<Gift> {
        let Some(amount) = amount else { return Vec::new() };
        let targets = self.names[owner].entries_of(Property::Gives, choice).to_vec();
        let mut gifts = Vec::new();
        self.graph.rolls = Some(Vec::new());
        let entries = self.entries(context, owner, targets, amount);
        let own_rolls = self.graph.rolls.take().unwrap_or_default();
        rolls.extend(&own_rolls);
        for Entry { recipe, span } in entries {
            let target = recipe.target;
            let mut is_random = false;
            recipe.base.each_read(&mut |slot| is_random |= own_rolls.contains(&slot));
            if recipe.base.constant().is_some_and(|base| base.is_negative()) {
                self.notes.takings.insert(target.slot);
            }
            // Effects stop a gift at 0; only one that is written as a taking takes.
            let takes = recipe.base.clone().with(Binary::Below, number(0.0));
            let amount = self.modify(recipe);
            let amount = choose(takes, amount.clone(), amount.with(Binary::Max, number(0.0)));
            if is_random {
                let ends = [1.0, 2.0].map(|luck| replaced(&amount, &own_rolls, luck));
                self.notes.ranges.insert(
                    target.slot,
                    [Binary::Min, Binary::Max].map(|op| chain(op, ends.to_vec())),
                );
            }
            let amount = self.define(owner, target, amount, Some(span));
            gifts.extend(target.entry.map(|thing| Gift { thing, amount }));
        }
        gifts
    }
}

fn is_among(gift: &Gift, slots: &HashSet<Slot>) -> bool {
    matches!(gift.amount, Expr::Slot(slot) if slots.contains(&slot))
}
