//! The effects behind what a generator earns.
//!
//! An effect on a group is listed once, under a topic that each member names. A list for each
//! generator would grow with things × effects.

use std::collections::{HashMap, HashSet};

use clicker_compiler::graph::{Build, number};
use clicker_compiler::lower::Modifier;
use clicker_compiler::names::{EntityId, Property, Selector, Subject};
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Kind};
use serde::Serialize;

use super::Presenter;
use super::assets::Icon;
use super::live::Live;

/// One effect on earnings.
#[derive(Serialize)]
pub(super) struct Cause {
    topic: usize,
    /// Of the thing that has the effect.
    name: String,
    icon: Option<Icon>,
    /// The value that it changes, if it works through one.
    through: Option<String>,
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
        let generators = self.names.section(Kind::Generator).iter();
        let values: HashSet<_> = generators.flat_map(|&thing| self.values_behind(thing)).collect();
        let is_cause = |modifier: &&Modifier| {
            let is_direct = matches!(modifier.selector.property, Property::Earns | Property::Gain);
            (is_direct || values.contains(&modifier.selector))
                && !self.program.things[modifier.owner].hidden
        };
        let mut modifiers: Vec<_> = self.notes.modifiers.iter().filter(is_cause).collect();
        modifiers.sort_by_key(|modifier| (modifier.selector.property, modifier.stage()));
        let cause = |modifier: &Modifier| {
            let (sign, nothing) = modifier.sign_and_nothing();
            let next = self.topics.len();
            Cause {
                topic: *self.topics.entry(modifier.selector).or_insert(next),
                name: self.name(modifier.owner),
                through: match modifier.selector.subject {
                    Subject::One(value @ EntityId::Value(_)) => Some(self.name(value)),
                    _ => None,
                },
                icon: self.icons[modifier.owner].clone(),
                sign,
                is_active: self
                    .watch(modifier.applied.clone().with(Binary::Unequal, number(nothing))),
                amount: self.watch(modifier.applied.clone()),
            }
        };
        modifiers.into_iter().map(cause).collect()
    }

    /// The values that a generator's `earns` reads.
    fn values_behind(&self, thing: ThingId) -> Vec<Selector> {
        let earns = self.names[thing].entries(Property::Earns).iter();
        let bases = earns.filter_map(|earns| self.bases.get(&earns.slot));
        let values = bases.flat_map(|base| self.meanings.values_read(base));
        values
            .map(|value| Selector {
                subject: Subject::One(value),
                property: Property::Own,
                entry: None,
            })
            .collect()
    }

    /// The topics of the effects that reach a generator's earnings.
    pub(super) fn topics_of(&self, thing: ThingId) -> Vec<usize> {
        let mut selectors = self.values_behind(thing);
        for &earns in self.names[thing].entries(Property::Earns) {
            selectors.extend(self.names.selectors(thing.into(), earns));
            let Some(currency) = earns.entry else { continue };
            for &gain in self.names[currency].entries(Property::Gain) {
                selectors.extend(self.names.selectors(currency.into(), gain));
            }
        }
        selectors.iter().filter_map(|selector| self.topics.get(selector).copied()).collect()
    }
}
