//! How the templates see the shop's tabs.

use clicker_compiler::graph::{Build, fold_in_groups, number};
use clicker_compiler::model::{Layout, View};
use clicker_contract::TextKey;
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Kind};
use indexmap::IndexSet;
use serde::Serialize;
use typed_index_collections::TiSlice;

use super::Presenter;
use super::assets::Icon;
use super::equipment::SlotView;
use super::exhibits::Section;
use super::jobs::Staff;
use super::live::Live;
use super::nodes::{Node, Tree};
use super::palette::Accent;
use super::shelves::{OWN, Shelf};
use super::story::Entry;
use super::text::Text;
use super::things::Shared;

#[derive(Serialize)]
pub(super) struct Tab {
    pub(super) id: String,
    name: String,
    /// Whether it is written under `[tabs]`, which may give it the next three.
    is_declared: bool,
    icon: Option<Icon>,
    description: Text,
    view: Option<View>,
    pub(super) accent: Option<Accent>,
    /// What its `show` names. None of that is in the lists below.
    sections: Vec<Section>,
    /// Whether it has anything to show yet. `None` for a tab that is always there.
    pub(super) is_shown: Option<Live>,
    /// Whether anything in it obeys ×10 and Max.
    has_quantity: bool,
    /// The ids of what Max all buys, the last first. It is empty unless there are several generators.
    maxed: Vec<String>,
    slots: Vec<SlotView>,
    /// What is bought many times.
    rows: Vec<Shared>,
    /// What is bought once, or used.
    cards: Vec<Shared>,
    /// How many of those are done with.
    bought: Live,
    /// What is found, and how many of them have been.
    collection: Vec<Shared>,
    found: Live,
    achievements: Vec<Shared>,
    reached: Live,
    /// With a `view`, all of those four together, in file order.
    nodes: Vec<Node>,
    tree: Option<Tree>,
    /// Currencies, boosts and events that are shown here and not by the main button.
    gauges: Vec<Shared>,
    /// Those who work at its jobs.
    staff: Vec<Staff>,
    log: Vec<Entry>,
}

impl Tab {
    pub(super) fn has_view(&self) -> bool {
        self.view.is_some()
    }

    pub(super) fn has_log(&self) -> bool {
        !self.log.is_empty()
    }

    pub(super) fn is_declared(&self) -> bool {
        self.is_declared
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Row,
    Card,
    Collected,
    Achievement,
    Gauge,
    Entry,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn tabs(
        &mut self,
        shelves: Vec<Shelf>,
        things: &TiSlice<ThingId, Shared>,
    ) -> Vec<Tab> {
        let slots = self.slots(&shelves, things);
        let mut tabs = Vec::new();
        for (index, shelf) in shelves.into_iter().enumerate() {
            tabs.push(self.tab(index, shelf, things));
        }
        for (index, slot) in slots {
            tabs[index].slots.push(slot);
        }
        tabs
    }

    fn maxed(&self, rows: impl Iterator<Item = ThingId>) -> Vec<String> {
        // To buy one of a fork is a choice, which the player makes.
        let rows =
            rows.filter(|row| self.notes.links.get(row).is_none_or(|it| it.excludes.is_empty()));
        let mut goods: Vec<_> = rows.map(|row| &self.program.things[row]).collect();
        goods.retain(|thing| thing.job.is_none() && !thing.price().is_empty());
        if goods.iter().filter(|thing| thing.kind == Kind::Generator).count() < 2 {
            return Vec::new();
        }
        goods.sort_by_key(|thing| thing.kind == Kind::Generator);
        goods.iter().rev().map(|thing| self.budget.copy(&thing.id)).collect()
    }

    /// An author's tab that is called "Story" is ours only if the story is in it.
    fn own_tab_called(&self, name: &str, members: &[(ThingId, Shape)]) -> Option<&'static str> {
        let holds = |kind| members.iter().any(|&(member, _)| self.specs[member].kind() == kind);
        let key = OWN.into_iter().find(|&key| {
            let has_its_things = match key {
                TextKey::Challenges => holds(Kind::Challenge),
                TextKey::Story => holds(Kind::Story),
                _ => true,
            };
            has_its_things
                && self.strings.get(key) == name
                && !self.model.tabs.contains_key(key.name())
        });
        key.map(TextKey::name)
    }

    fn tab(
        &mut self,
        index: usize,
        Shelf { name, declared, shown: exhibits, members }: Shelf,
        things: &TiSlice<ThingId, Shared>,
    ) -> Tab {
        let id = declared.map(|(id, _)| id).or_else(|| self.own_tab_called(&name, &members));
        let declared = declared.map(|(_, tab)| tab);
        let of_shape = |wanted| {
            members.iter().filter(move |(_, shape)| *shape == wanted).map(|&(member, _)| member)
        };
        let list = |wanted| of_shape(wanted).map(|member| things[member].clone()).collect();
        let rules = &self.program.things;
        let sum = |terms| fold_in_groups(Binary::Add, terms, |group| group);
        let is_text = *self.model.look.layout == Layout::Text;
        let named = exhibits.iter().filter_map(|&(entity, shape)| Some((entity.thing()?, shape)));
        let all: Vec<_> = named.chain(members.iter().copied()).collect();
        let all_rows = || all.iter().filter(|(_, shape)| *shape == Shape::Row).map(|&(row, _)| row);
        let shown = all.iter().map(|&(member, shape)| {
            // A missing card is no reason to show a tab, and nor is an entry that is not yet told.
            let is_open = match shape {
                Shape::Entry => number(false),
                // A story does not open on a list of what is to come.
                Shape::Achievement if is_text => number(false),
                _ => rules[member].unlocked.map_or(number(shape != Shape::Collected), Expr::Slot),
            };
            is_open.with(Binary::Add, Expr::Slot(rules[member].count))
        });
        let shown = if all.is_empty() && !exhibits.is_empty() {
            number(true)
        } else {
            sum(shown.collect())
        };
        let waits = declared.is_some() || is_text;
        let had = |shape| {
            sum(of_shape(shape).map(|member| Expr::Slot(rules[member].count).truth()).collect())
        };
        let is_complete = |card: ThingId| {
            Expr::Slot(rules[card].count).with(Binary::AtLeast, rules[card].limit.clone())
        };
        let bought = sum(of_shape(Shape::Card).map(is_complete).collect());
        let jobs = all_rows().filter_map(|row| rules[row].job.as_ref());
        let staff: IndexSet<_> = jobs.filter(|job| !job.is_activity).map(|job| job.staff).collect();
        let is_counted = |row: ThingId| rules[row].job.as_ref().is_none_or(|job| !job.is_activity);
        let view = declared.and_then(|tab| tab.view.as_ref());
        let (nodes, tree) =
            view.map_or_else(Default::default, |view| self.nodes(view, &members, things));
        Tab {
            is_declared: declared.is_some(),
            icon: declared.and_then(|tab| self.icon(None, &tab.icon)),
            accent: None,
            maxed: self.maxed(all_rows()),
            slots: Vec::new(),
            sections: self.sections(&exhibits, things),
            description: self.text(None, declared.and_then(|tab| tab.description.as_ref())),
            view: view.map(|view| view.value),
            is_shown: if waits || (index > 0 && id != Some("upgrades")) {
                Some(self.watch(shown))
            } else {
                None
            },
            has_quantity: all_rows().any(is_counted)
                || all.iter().any(|&(it, _)| things[it].is_in_bulk()),
            id: id.map_or(format!("tab-{index}"), str::to_owned),
            name,
            rows: list(Shape::Row),
            cards: list(Shape::Card),
            collection: list(Shape::Collected),
            found: self.watch(had(Shape::Collected)),
            bought: self.watch(bought),
            reached: self.watch(had(Shape::Achievement)),
            achievements: list(Shape::Achievement),
            nodes,
            tree,
            gauges: list(Shape::Gauge),
            staff: staff.into_iter().filter_map(|currency| self.staff(currency)).collect(),
            log: of_shape(Shape::Entry).map(|entry| self.entry(entry, things)).collect(),
        }
    }
}
