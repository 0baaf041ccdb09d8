//! Reads a formula back into what the author meant by it.

mod drivers;
mod needs;

use std::collections::HashMap;

use clicker_compiler::graph::Graph;
use clicker_compiler::lower::Notes;
use clicker_compiler::names::{EntityId, GroupId, Names, Property, PropertySlot, Role, Subject};
use clicker_game::ThingId;
use clicker_game::ir::{CLICKS, Expr, Slot, TIME};

pub(super) use needs::{Need, Test};

/// What a slot holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Time,
    Clicks,
    /// With the entry, for an amount.
    Of(EntityId, Property, Option<ThingId>),
    /// The function, if it is over the plain counts of the members.
    OfGroup(GroupId, Option<GroupFunction>),
}

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum GroupFunction {
    Count,
    Sum,
    Min,
    Max,
}

impl Meaning {
    pub(super) fn thing(self) -> Option<ThingId> {
        if let Self::Of(entity, ..) = self { entity.thing() } else { None }
    }

    /// The thing of which it is the plain count.
    pub(super) fn count(self) -> Option<ThingId> {
        self.thing().filter(|_| matches!(self, Self::Of(_, Property::Own, _)))
    }
}

pub(super) struct Meanings<'a> {
    names: &'a Names,
    by_slot: HashMap<Slot, Meaning>,
    /// Each value as it is written, and whether effects change it.
    values: HashMap<EntityId, (&'a Expr, bool)>,
}

impl<'a> Meanings<'a> {
    pub(super) fn new(names: &'a Names, graph: &Graph, notes: &'a Notes) -> Self {
        let mut by_slot = HashMap::from([(TIME, Meaning::Time), (CLICKS, Meaning::Clicks)]);
        let things = names.things.keys().map(EntityId::from);
        let others =
            names.values.keys().map(EntityId::Value).chain([EntityId::Click, EntityId::Offline]);
        for entity in things.chain(others) {
            for &PropertySlot { slot, property, entry, .. } in &names[entity].slots {
                by_slot.insert(slot, Meaning::Of(entity, property, entry));
            }
        }
        for (spelling, formula) in &graph.shared {
            if let (Expr::Slot(slot), Some(meaning)) = (formula, over_group(names, spelling)) {
                by_slot.insert(*slot, meaning);
            }
        }
        let values = notes.recipes.iter().filter(|recipe| names[recipe.owner].role == Role::Value);
        let mut values: HashMap<_, _> =
            values.map(|value| (value.owner, (&value.base, false))).collect();
        for modifier in &notes.modifiers {
            if let Subject::One(entity) = modifier.selector.subject {
                values.entry(entity).and_modify(|(_, has_effects)| *has_effects = true);
            }
        }
        Self { names, by_slot, values }
    }

    /// `None` for a formula that is more than one name.
    pub(super) fn of(&self, formula: &Expr) -> Option<Meaning> {
        let Expr::Slot(slot) = formula else { return None };
        self.by_slot.get(slot).copied()
    }
}

/// Of a key of [`Graph::shared`], such as `sum generators.bought`.
fn over_group(names: &Names, spelling: &str) -> Option<Meaning> {
    let (function, path) = spelling.split_once(' ')?;
    let (group, property) = path.split_once('.').unwrap_or((path, ""));
    let function = function.parse().ok().filter(|_| property.is_empty());
    Some(Meaning::OfGroup(names.group(group.trim())?, function))
}
