//! The effects behind what a generator earns.
//!
//! An effect on a group is listed once, under a topic that each member names. A list for each
//! generator would grow with things × effects.

use std::collections::HashMap;

use clicker_game::ir::Binary;
use serde::Serialize;

use super::Presenter;
use super::assets::Icon;
use super::things::Live;
use crate::graph::{Build, number};
use crate::names::EntityId;
use crate::resolve::Selector;

/// One effect on earnings.
#[derive(Serialize)]
pub(super) struct Cause {
    topic: usize,
    /// Of the thing that has the effect.
    name: String,
    icon: Option<Icon>,
    /// `+`, `×` or `^`.
    sign: &'static str,
    amount: Live,
    is_active: Live,
}

/// A number for each target of an effect on earnings.
pub(super) type Topics = HashMap<Selector, usize>;

impl Presenter<'_, '_, '_> {
    /// In the order in which they apply.
    pub(super) fn causes(&mut self) -> Vec<Cause> {
        let modifiers = self.lowered.modifiers.iter().filter(|modifier| {
            matches!(modifier.selector.property, "earns" | "gain")
                && !self.lowered.program.things[modifier.owner].hidden
        });
        let mut modifiers: Vec<_> = modifiers.cloned().collect();
        modifiers.sort_by_key(|modifier| (modifier.selector.property == "gain", modifier.stage()));
        let cause = |modifier: crate::lower::Modifier| {
            let (sign, nothing) = modifier.sign_and_nothing();
            let next = self.topics.len();
            Cause {
                topic: *self.topics.entry(modifier.selector).or_insert(next),
                name: self.name(modifier.owner),
                icon: self.icons[modifier.owner].clone(),
                sign,
                is_active: self
                    .watch(modifier.applied.clone().with(Binary::Unequal, number(nothing))),
                amount: self.watch(modifier.applied),
            }
        };
        modifiers.into_iter().map(cause).collect()
    }

    /// The topics of the effects that reach a generator's earnings.
    pub(super) fn topics_of(&self, thing: EntityId) -> Vec<usize> {
        let names = &self.lowered.names;
        let places = |entity: EntityId, name: &'static str| {
            let properties = names.entities[entity].properties.iter().enumerate();
            properties.filter(move |(_, property)| property.name == name)
        };
        let mut selectors = Vec::new();
        for (place, earns) in places(thing, "earns") {
            selectors.extend(names.selectors(thing, place));
            if let Some(currency) = earns.entry {
                let gains = places(currency, "gain");
                selectors.extend(gains.flat_map(|(place, _)| names.selectors(currency, place)));
            }
        }
        selectors.iter().filter_map(|selector| self.topics.get(selector).copied()).collect()
    }
}
