//! Everything that a formula can name.

use std::collections::{BTreeMap, HashMap, HashSet};

use clicker_game::ir::{Kind, Slot};

use crate::{Span, suggest};

/// The place of an [`Entity`] in [`Names`]. Things come first, in file order.
pub(crate) type EntityId = usize;

#[derive(Default)]
pub(crate) struct Names {
    pub(crate) entities: Vec<Entity>,
    pub(crate) by_id: HashMap<String, EntityId>,
    /// Tags and section names, each with its members in id order.
    pub(crate) groups: BTreeMap<String, Vec<EntityId>>,
    pub(crate) main_currency: EntityId,
    /// Names whose mistakes have been reported, so that using one is no news.
    pub(crate) lost: HashSet<String>,
    /// Ids that a formula cannot spell. They have been reported too.
    pub(crate) malformed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Thing(Kind),
    Value,
    Click,
    Offline,
}

pub(crate) struct Entity {
    pub(crate) id: String,
    pub(crate) role: Role,
    /// Its id, where that is written.
    pub(crate) span: Span,
    /// Its section and its tags, in order of their names.
    pub(crate) groups: Vec<String>,
    pub(crate) properties: Vec<Property>,
    /// Whether a mistake in it may explain a property that it lacks.
    pub(crate) is_damaged: bool,
}

pub(crate) struct Property {
    /// [`OWN`] for the entity itself.
    pub(crate) name: &'static str,
    /// Which entry of an amount this is.
    pub(crate) entry: Option<EntityId>,
    /// Which entry of `one_of` it belongs to. Effects reach these, and formulas cannot read them.
    pub(crate) choice: Option<usize>,
    pub(crate) slot: Slot,
}

/// The property that a bare id reads.
pub(crate) const OWN: &str = "";
/// Properties that effects can change.
pub(crate) const TARGETS: &[&str] = &[
    "earns", "uses", "cost", "gives", "cycle", "cap", "limit", "cooldown", "lasts", "every",
    "gain", "rate",
];
/// Properties that have an entry for each currency.
pub(crate) const AMOUNTS: &[&str] = &["earns", "uses", "cost", "gives"];

impl Role {
    /// The properties that an entity of this role can have.
    pub(crate) fn properties(self) -> &'static [&'static str] {
        match self {
            Self::Thing(Kind::Currency) => {
                &["earned", "best", "lifetime", "rate", "gain", "cap", "short"]
            }
            Self::Thing(Kind::Generator) => {
                &["bought", "cost", "earns", "uses", "cycle", "limit", "rank"]
            }
            Self::Thing(Kind::Upgrade) => &["bought", "cost", "limit", "rank"],
            Self::Thing(Kind::Action) => &["bought", "cost", "gives", "limit", "cooldown", "since"],
            Self::Thing(Kind::Boost) => &["lasts"],
            Self::Thing(Kind::Event) => &["bought", "gives", "every", "lasts", "since"],
            Self::Thing(Kind::Reset) => &["bought", "gives", "since"],
            Self::Thing(Kind::Milestone) => &["gives"],
            Self::Value => &[],
            Self::Click => &["earns"],
            Self::Offline => &["limit", "rate"],
        }
    }

    pub(crate) fn is_target(self, property: &str) -> bool {
        match (self, property) {
            (Self::Value, OWN) => true,
            (Self::Thing(Kind::Currency), "rate") => false,
            _ => TARGETS.contains(&property) && self.properties().contains(&property),
        }
    }

    /// "a generator".
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Thing(Kind::Currency) => "a currency",
            Self::Thing(Kind::Generator) => "a generator",
            Self::Thing(Kind::Upgrade) => "an upgrade",
            Self::Thing(Kind::Milestone) => "a milestone",
            Self::Thing(Kind::Action) => "an action",
            Self::Thing(Kind::Boost) => "a boost",
            Self::Thing(Kind::Event) => "an event",
            Self::Thing(Kind::Reset) => "a reset",
            Self::Value => "a value",
            Self::Click => "the main button",
            Self::Offline => "time away",
        }
    }
}

pub(crate) fn section(kind: Kind) -> &'static str {
    match kind {
        Kind::Currency => "currencies",
        Kind::Generator => "generators",
        Kind::Upgrade => "upgrades",
        Kind::Milestone => "milestones",
        Kind::Action => "actions",
        Kind::Boost => "boosts",
        Kind::Event => "events",
        Kind::Reset => "resets",
    }
}

impl Entity {
    /// Every entry of a property.
    pub(crate) fn entries<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Property> {
        self.properties.iter().filter(move |property| property.name == name)
    }

    pub(crate) fn find(&self, name: &str) -> Option<Slot> {
        self.entries(name).next().map(|property| property.slot)
    }

    /// A property that every entity of its role has.
    pub(crate) fn slot(&self, name: &str) -> Slot {
        self.find(name).expect("declared for this role")
    }
}

/// An id that cannot be a key of some amount.
pub(crate) struct BadEntry<'a> {
    id: &'a str,
    allowed: &'static [Kind],
}

impl BadEntry<'_> {
    /// The cause and the fix.
    pub(crate) fn describe(&self, names: &Names) -> (String, String) {
        let (id, is_gift) = (self.id, self.allowed.len() > 1);
        let cause = match names.by_id.get(id).map(|&other| names.entities[other].role.noun()) {
            Some(noun) if is_gift => {
                format!("`{id}` is {noun}, which cannot be earned or given here")
            }
            Some(noun) => format!("`{id}` is {noun}, not a currency"),
            None if is_gift => format!("nothing is called `{id}`"),
            None => format!("there is no currency called `{id}`"),
        };
        let ids = self.allowed.iter().flat_map(|&kind| names.ids_of(Role::Thing(kind)));
        (cause, suggest::hint(id, ids, if is_gift { "choices" } else { "currencies" }))
    }
}

impl Names {
    /// The thing that `id` names as a key of the amount `property`.
    pub(crate) fn entry<'a>(&self, property: &str, id: &'a str) -> Result<EntityId, BadEntry<'a>> {
        let allowed: &[Kind] = match property {
            "gives" => &[Kind::Currency, Kind::Generator, Kind::Upgrade, Kind::Boost],
            "earns" => &[Kind::Currency, Kind::Generator],
            _ => &[Kind::Currency],
        };
        let is_allowed = |&entry: &EntityId| {
            allowed.iter().any(|&kind| self.entities[entry].role == Role::Thing(kind))
        };
        self.by_id.get(id).copied().filter(is_allowed).ok_or(BadEntry { id, allowed })
    }

    /// `stand.cost.wood`, leaving out the entry where there is only one.
    pub(crate) fn label(&self, entity: EntityId, property: &Property) -> String {
        let entity = &self.entities[entity];
        let entry = property.entry.filter(|_| entity.entries(property.name).nth(1).is_some());
        let entry = entry.map_or("", |entry| &self.entities[entry].id);
        let parts = [&entity.id, property.name, entry].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(".")
    }

    /// Those that the author gave.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.entities
            .iter()
            .filter(|entity| matches!(entity.role, Role::Thing(_) | Role::Value))
            .map(|entity| &*entity.id)
    }

    pub(crate) fn ids_of(&self, role: Role) -> impl Iterator<Item = &str> {
        self.entities.iter().filter(move |entity| entity.role == role).map(|entity| &*entity.id)
    }
}
