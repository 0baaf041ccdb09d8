//! Works out what each reset clears and keeps.

use std::collections::{BTreeMap, HashSet};

use clicker_game::ir::{Binary, Clear, Expr, Kind};

use super::Lowered;
use crate::context::Context;
use crate::graph::{Build, chain, number};
use crate::model::{Keeps, Spec};
use crate::names::EntityId;
use crate::{Code, Diagnostic, Span, suggest};

impl Lowered<'_> {
    pub(super) fn reset(&mut self, context: &mut Context, owner: EntityId) {
        let thing = self.things[owner];
        let Spec::Reset(reset) = thing.spec else { return };
        let mut cleared: BTreeMap<EntityId, Vec<Expr>> = BTreeMap::new();
        match &reset.clears {
            Some(names) => {
                let mut seen = HashSet::new();
                let names = names.iter().zip(thing.node.get("clears").items());
                for (name, node) in names.filter(|(name, _)| seen.insert(*name)) {
                    cleared.extend(
                        self.things_named(context, name, node.span)
                            .into_iter()
                            .map(|index| (index, Vec::new())),
                    );
                }
            }
            None if self.names.groups["resets"].len() > 1 && !thing.node.is_damaged => {
                let message = format!(
                    "the theme has several resets, so `{}` must say what it `clears`",
                    thing.id
                );
                let error = Diagnostic::new(Code::MissingKey, thing.node.span, message);
                context.report(error.hint(
                    "list ids and groups: clears = [\"generators\", \"upgrades\", \"coins\"]",
                ));
            }
            None => cleared.extend(self.cleared_by_default(owner).map(|index| (index, Vec::new()))),
        }

        let table = thing.node.get("keeps");
        let kept: Vec<_> = match &reset.keeps {
            None => Vec::new(),
            Some(Keeps::Always(names)) => names
                .iter()
                .zip(table.items())
                .map(|(name, node)| (name, node.span, number(true)))
                .collect(),
            Some(Keeps::While(conditions)) => (conditions.iter())
                .map(|(name, condition)| {
                    (
                        name,
                        table.get(name).key,
                        self.number(context, owner, &condition.0, table.get(name)).truth(),
                    )
                })
                .collect(),
        };
        let mut seen = HashSet::new();
        for (name, span, mut condition) in kept.into_iter().filter(|kept| seen.insert(kept.0)) {
            // In a slot of its own, or a long one would be copied for each member of a group.
            if condition != number(true) {
                condition = self.graph.add(condition, None);
            }
            for index in self.things_named(context, name, span) {
                cleared.entry(index).and_modify(|conditions| conditions.push(condition.clone()));
            }
        }
        let clears = cleared
            .into_iter()
            .map(|(index, kept)| Clear { thing: index as u32, is_kept: chain(Binary::Or, kept) });
        let rules = &mut self.program.things[owner];
        rules.clears = clears.filter(|clear| clear.is_kept != number(true)).collect();

        let gives_one: Vec<_> = rules
            .outcome
            .gifts()
            .map(|gift| gift.amount.clone().with(Binary::AtLeast, number(1.0)))
            .collect();
        if let Some(offer) = rules.offer.as_mut().filter(|_| reset.requires.is_none()) {
            if gives_one.is_empty()
                && !thing.node.is_damaged
                && !self.names.entities[owner].is_damaged
            {
                let error = Diagnostic::new(
                    Code::MissingKey,
                    thing.node.span,
                    format!("`{}` gives nothing, so it needs `requires`", thing.id),
                );
                context.report(error.hint("say when it can be used, or add what it `gives`"));
            }
            offer.requires = chain(Binary::Or, gives_one);
        }
    }

    fn things_named(&self, context: &mut Context, name: &str, span: Span) -> Vec<EntityId> {
        let one = self.names.by_id.get(name).filter(|&&index| index < self.things.len());
        let found = self.names.groups.get(name).cloned().or(one.map(|&index| vec![index]));
        if found.is_none() && !self.names.lost.contains(name) && !context.is_flooded() {
            let known = self
                .things
                .iter()
                .map(|thing| thing.id)
                .chain(self.names.groups.keys().map(String::as_str));
            let error = Diagnostic::new(
                Code::UnknownName,
                span,
                format!("no thing or group is called `{name}`"),
            );
            context.report(error.hint(suggest::hint(name, known, "choices")));
        }
        found.unwrap_or_default()
    }

    /// The currencies that a reset gives, other than the main one.
    pub(crate) fn prestige_stocks(&self, reset: EntityId) -> HashSet<u32> {
        let things = &self.program.things;
        let given = things[reset].outcome.gifts().map(|gift| &things[gift.thing as usize]);
        let stocks =
            given.filter(|thing| thing.kind == Kind::Currency).filter_map(|thing| thing.stock);
        stocks.filter(|&stock| stock != self.program.main_stock).collect()
    }

    /// Currencies, generators, upgrades and boosts, but for cards, prestige currencies and
    /// whatever is priced in them.
    fn cleared_by_default(&self, reset: EntityId) -> impl Iterator<Item = EntityId> {
        let things = &self.program.things;
        let prestige = self.prestige_stocks(reset);
        (0..things.len()).filter(move |&index| {
            let thing = &things[index];
            let is_priced_in_prestige = thing
                .offer
                .iter()
                .flat_map(|offer| &offer.price)
                .any(|share| prestige.contains(&share.stock));
            match thing.kind {
                Kind::Currency => !thing.stock.is_some_and(|stock| prestige.contains(&stock)),
                Kind::Upgrade if thing.offer.is_none() => self.things[index].spec.start().is_some(),
                Kind::Generator | Kind::Upgrade | Kind::Boost => !is_priced_in_prestige,
                _ => false,
            }
        })
    }
}
