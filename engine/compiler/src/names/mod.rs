//! Everything that a formula can name: declared first, and then resolved.

mod declare;
mod entity;
mod ids;
mod property;
mod resolve;

use std::collections::{HashMap, HashSet};
use std::ops::{Index, IndexMut};

use clicker_game::ThingId;
use clicker_game::ir::Kind;
use indexmap::IndexMap;
use typed_index_collections::TiVec;

pub use declare::{Declared, declare};
pub use entity::{Entity, EntityId, GroupId, PropertySlot, Selector, Subject, ValueId};
pub use property::{Property, Role};
pub use resolve::{Formulas, Resolver};
pub use resolve::{FunctionHelp, functions};

use crate::diagnostics::{Hint, suggest};
use crate::model::Copy;
use crate::syntax::spelling::is_reserved;

pub struct Names {
    /// In file order.
    pub things: TiVec<ThingId, Entity>,
    pub values: TiVec<ValueId, Entity>,
    click: Entity,
    offline: Entity,
    pub by_id: HashMap<String, EntityId>,
    /// Sections and tags, each with its members in id order.
    groups: IndexMap<String, Vec<ThingId>>,
    pub main_currency: ThingId,
    /// The copies of every series. A span knows which of them it is read for.
    pub copies: Vec<Copy>,
    /// Names whose mistakes have been reported, so that using one is no news.
    pub lost: HashSet<String>,
    /// Ids that a formula cannot spell. They have been reported too.
    malformed: Vec<String>,
}

impl<Id: Into<EntityId>> Index<Id> for Names {
    type Output = Entity;

    fn index(&self, id: Id) -> &Entity {
        match id.into() {
            EntityId::Thing(thing) => &self.things[thing],
            EntityId::Value(value) => &self.values[value],
            EntityId::Click => &self.click,
            EntityId::Offline => &self.offline,
        }
    }
}

impl<Id: Into<EntityId>> IndexMut<Id> for Names {
    fn index_mut(&mut self, id: Id) -> &mut Entity {
        match id.into() {
            EntityId::Thing(thing) => &mut self.things[thing],
            EntityId::Value(value) => &mut self.values[value],
            EntityId::Click => &mut self.click,
            EntityId::Offline => &mut self.offline,
        }
    }
}

impl Names {
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.things.iter().chain(&self.values).chain([&self.click, &self.offline])
    }

    pub fn thing(&self, id: &str) -> Option<ThingId> {
        self.by_id.get(id)?.thing()
    }

    /// Whether a name, or the series that it may be a copy of, has been reported.
    pub fn is_lost(&self, name: &str) -> bool {
        let series = name.match_indices('_').map(|(end, _)| &name[..end]);
        self.lost.contains(name)
            || series.take(8).any(|series| self.lost.contains(&format!("{series}_")))
    }

    /// Those of an entry of the story. None for any other thing.
    pub fn choices(&self, entry: ThingId) -> impl Iterator<Item = ThingId> {
        let has_any = self[entry].role == Role::Thing(Kind::Story);
        let later = (usize::from(entry) + 1..self.things.len()).map(ThingId::from);
        later.take_while(move |&next| has_any && self[next].role == Role::Thing(Kind::Choice))
    }

    pub fn group(&self, name: &str) -> Option<GroupId> {
        self.groups.get_index_of(name).map(GroupId::from)
    }

    pub fn members(&self, group: GroupId) -> &[ThingId] {
        &self.groups[usize::from(group)]
    }

    pub fn group_name(&self, group: GroupId) -> &str {
        self.groups.get_index(group.into()).map_or("", |(name, _)| name)
    }

    /// Those that are worth suggesting, in alphabetical order.
    pub fn group_names(&self) -> impl Iterator<Item = &str> {
        let names = self.groups.iter().filter(|(name, members)| {
            is_reserved(name) || (!members.is_empty() && !name.starts_with('['))
        });
        let mut names: Vec<_> = names.map(|(name, _)| &**name).collect();
        names.sort_unstable();
        names.into_iter()
    }

    /// The things of a section, in id order.
    pub fn section(&self, kind: Kind) -> &[ThingId] {
        self.members(GroupId::section(kind))
    }

    /// Every selector that takes in a property.
    pub fn selectors(
        &self,
        owner: EntityId,
        target: PropertySlot,
    ) -> impl Iterator<Item = Selector> {
        let groups = self[owner].groups.iter().copied().map(Subject::Group);
        std::iter::once(Subject::One(owner)).chain(groups).flat_map(move |subject| {
            let entries = std::iter::once(None).chain(target.entry.map(Some));
            entries.map(move |entry| Selector { subject, property: target.property, entry })
        })
    }

    /// The thing that `id` names as a key of the amount `property`.
    fn entry(&self, property: Property, id: &str) -> Option<ThingId> {
        let mut roles = property.entry_kinds().iter().map(|&kind| Role::Thing(kind));
        self.thing(id).filter(|&entry| roles.any(|role| role == self[entry].role))
    }

    /// Why [`Names::entry`] found nothing, and what to do.
    fn explain_entry(&self, property: Property, id: &str) -> (String, Hint) {
        let is_gift = matches!(property, Property::Gives | Property::Earns);
        let cause = match self.by_id.get(id).map(|&other| self[other].role.noun()) {
            Some(noun) if is_gift => {
                format!("`{id}` is {noun}, which cannot be earned or given here")
            }
            Some(noun) => format!("`{id}` is {noun}, not a currency"),
            None if is_gift => format!("nothing is called `{id}`"),
            None => format!("there is no currency called `{id}`"),
        };
        let kinds = if is_gift { property.entry_kinds() } else { &[Kind::Currency] };
        let ids = kinds.iter().flat_map(|&kind| self.ids_of(kind));
        (cause, suggest::hint(id, ids, if is_gift { "choices" } else { "currencies" }))
    }

    /// `stand.cost.wood`, leaving out the entry where there is only one.
    pub fn label(&self, owner: EntityId, target: PropertySlot) -> String {
        let entity = &self[owner];
        let entry = target.entry.filter(|_| entity.entries(target.property).len() > 1);
        let entry = entry.map_or("", |entry| &self[entry].id);
        let parts = [&entity.id, target.property.name(), entry];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
    }

    /// For an author who wrote a thing's name, or a word of it, where its id belongs.
    fn hint_by_name(&self, word: &str) -> Option<Hint> {
        let word = word.to_lowercase();
        let is_meant = |name: &str| {
            let name = name.to_lowercase();
            name.replace(' ', "_") == word || name.split(' ').any(|part| part == word)
        };
        let mut named = self.things.iter().filter_map(|it| Some((&it.id, it.name.as_ref()?)));
        let (id, name) = named.find(|(_, name)| is_meant(name))?;
        Some(Hint::from(format!("formulas use ids, and that of {name:?} is `{id}`")).or_write(id))
    }

    /// Those that the author gave.
    fn ids(&self) -> impl Iterator<Item = &str> {
        self.things.iter().chain(&self.values).map(|entity| &*entity.id)
    }

    /// In file order.
    pub fn ids_of(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let things = self.things.iter().filter(move |thing| thing.role == Role::Thing(kind));
        things.map(|thing| &*thing.id)
    }
}
