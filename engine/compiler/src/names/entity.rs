//! An *entity* is whatever has properties: a thing, a value, the click or time away.

use clicker_game::ThingId;
use clicker_game::ir::{Kind, Slot};

use super::property::{Property, Role};
use crate::Span;

clicker_game::typed_ids! {
    pub ValueId,
    pub GroupId,
}

impl GroupId {
    /// The sections are the first groups.
    pub(super) fn section(kind: Kind) -> Self {
        (kind as usize).into()
    }

    pub fn as_section(self) -> Option<Kind> {
        Kind::ALL.get(usize::from(self)).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntityId {
    Thing(ThingId),
    Value(ValueId),
    Click,
    Offline,
}

impl From<ThingId> for EntityId {
    fn from(thing: ThingId) -> Self {
        Self::Thing(thing)
    }
}

impl EntityId {
    pub fn thing(self) -> Option<ThingId> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }
}

pub struct Entity {
    pub id: String,
    /// What players see, if the author wrote one.
    pub(super) name: Option<String>,
    pub role: Role,
    /// Its id, where that is written.
    pub(super) span: Span,
    /// Its section and its tags, in order of their names.
    pub groups: Vec<GroupId>,
    /// Sorted by property and choice, once all are declared.
    pub slots: Vec<PropertySlot>,
    /// Whether a mistake in it may explain a property that it lacks.
    pub is_damaged: bool,
}

/// One number of an entity.
#[derive(Clone, Copy)]
pub struct PropertySlot {
    pub property: Property,
    /// Which entry of an amount this is.
    pub entry: Option<ThingId>,
    /// Which entry of `one_of` it belongs to. Effects reach these, and formulas cannot read them.
    pub choice: Option<usize>,
    pub slot: Slot,
}

impl Entity {
    pub(super) fn new(id: &str, role: Role, span: Span, is_damaged: bool) -> Self {
        let (groups, slots) = Default::default();
        Self { id: id.into(), name: None, role, span, groups, slots, is_damaged }
    }

    /// Every entry of a property.
    pub fn entries(&self, property: Property) -> &[PropertySlot] {
        equal_range(&self.slots, property, |slot| slot.property)
    }

    /// Those of one entry of `one_of`, or with `None`, the entity's own.
    pub fn entries_of(&self, property: Property, choice: Option<usize>) -> &[PropertySlot] {
        equal_range(self.entries(property), choice, |slot| slot.choice)
    }

    pub fn find(&self, property: Property) -> Option<Slot> {
        self.entries(property).first().map(|entry| entry.slot)
    }

    /// A property that has been declared for it.
    pub fn declared(&self, property: Property) -> PropertySlot {
        *self.entries(property).first().expect("declared for this role")
    }

    pub fn slot(&self, property: Property) -> Slot {
        self.declared(property).slot
    }
}

fn equal_range<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    let from = &sorted[sorted.partition_point(|item| key(item) < wanted)..];
    &from[..from.partition_point(|item| key(item) == wanted)]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    One(EntityId),
    Group(GroupId),
}

/// A property of one entity, or of every member of a group that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selector {
    pub subject: Subject,
    pub property: Property,
    /// `None` means every entry.
    pub entry: Option<ThingId>,
}

impl Selector {
    pub fn entries(self, entity: &Entity) -> impl Iterator<Item = &PropertySlot> {
        let has_it =
            self.property == Property::Own || entity.role.properties().contains(&self.property);
        let entries = if has_it { entity.entries(self.property) } else { &[] };
        entries.iter().filter(move |slot| self.entry.is_none() || slot.entry == self.entry)
    }
}
