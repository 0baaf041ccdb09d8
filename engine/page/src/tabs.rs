//! Sorts things into the shop's tabs.

use std::collections::HashMap;

use clicker_compiler::diagnostics::{Hint, suggest};
use clicker_compiler::graph::{Build, fold_in_groups, number};
use clicker_compiler::model::{self, Layout, Spanned, View};
use clicker_compiler::syntax::spelling::name_from;
use clicker_compiler::{Code, Diagnostic};
use clicker_contract::TextKey;
use clicker_game::ir::{self, Binary, Expr, Kind};
use clicker_game::{Num, ThingId};
use indexmap::IndexSet;
use serde::Serialize;
use typed_index_collections::TiSlice;

use super::Presenter;
use super::assets::Icon;
use super::jobs::Staff;
use super::live::Live;
use super::nodes::{Node, Tree};
use super::story::Entry;
use super::text::Text;
use super::things::Shared;

/// Our own tabs, by the keys of their names, which are also their ids.
const OWN: [TextKey; 8] = [
    TextKey::Generators,
    TextKey::Upgrades,
    TextKey::Actions,
    TextKey::Collection,
    TextKey::Prestige,
    TextKey::Achievements,
    TextKey::Challenges,
    TextKey::Story,
];

/// A game with more milestones than this lists them, as does one with a secret.
const MANY_MILESTONES: usize = 12;

#[derive(Serialize)]
pub(super) struct Tab {
    id: String,
    name: String,
    /// Whether it is written under `[tabs]`, which may give it the next three.
    is_declared: bool,
    icon: Option<Icon>,
    description: Text,
    view: Option<View>,
    /// Whether it has anything to show yet. `None` for a tab that is always there.
    is_shown: Option<Live>,
    /// Whether anything in it obeys ×10 and Max.
    has_quantity: bool,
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

fn shape(thing: &ir::Thing, has_tab: bool, lists_milestones: bool) -> Option<(Shape, TextKey)> {
    let is_card = thing.offer.is_none() && thing.start == Expr::default();
    let is_single = thing.limit.constant() == Some(Num::ONE) && thing.ranks.is_none();
    Some(match thing.kind {
        _ if thing.hidden => return None,
        Kind::Milestone if has_tab || lists_milestones => {
            (Shape::Achievement, TextKey::Achievements)
        }
        Kind::Currency | Kind::Boost | Kind::Event if has_tab => (Shape::Gauge, TextKey::Actions),
        Kind::Currency | Kind::Milestone | Kind::Boost | Kind::Event | Kind::Choice => return None,
        Kind::Reset => (Shape::Card, TextKey::Prestige),
        Kind::Challenge => (Shape::Card, TextKey::Challenges),
        Kind::Story => (Shape::Entry, TextKey::Story),
        Kind::Generator => (Shape::Row, TextKey::Generators),
        Kind::Upgrade if is_card => (Shape::Collected, TextKey::Collection),
        Kind::Upgrade => (if is_single { Shape::Card } else { Shape::Row }, TextKey::Upgrades),
        Kind::Action => (Shape::Card, TextKey::Actions),
    })
}

/// A tab before its things have been presented.
struct Shelf<'a> {
    name: String,
    declared: Option<(&'a str, &'a Spanned<model::Tab>)>,
    members: Vec<(ThingId, Shape)>,
}

impl<'a> Presenter<'a, '_, '_> {
    /// What the player sees the tab called that a thing names.
    pub(super) fn tab_name(&self, thing: ThingId) -> Option<String> {
        Some(self.budget.copy(&self.name_of_tab(self.specs[thing].common().tab.as_ref()?)))
    }

    /// Of a declared id. Any other word is a name already.
    fn name_of_tab(&self, word: &str) -> String {
        match self.model.tabs.get(word).map(|tab| &tab.name) {
            None => word.into(),
            Some(Some(name)) => name.value.clone(),
            Some(None) => match OWN.into_iter().find(|key| key.name() == word) {
                Some(key) => self.strings.get(key).into(),
                None => name_from(word),
            },
        }
    }

    /// The tabs, and the entries of the story that are in none.
    pub(super) fn tabs(&mut self, things: &TiSlice<ThingId, Shared>) -> (Vec<Tab>, Vec<Entry>) {
        let (mut shelves, log) = self.shelves();
        for (id, tab) in shelves
            .iter()
            .filter(|shelf| shelf.members.is_empty())
            .filter_map(|shelf| shelf.declared)
        {
            if !self.context.has_errors() {
                let warning =
                    Diagnostic::new(Code::Unused, tab.key, format!("nothing is in the tab `{id}`"));
                self.context
                    .report(warning.hint(format!("put a thing there with: tab = \"{id}\"")));
            }
        }
        if shelves.iter().any(|shelf| !shelf.members.is_empty()) {
            shelves.retain(|shelf| !shelf.members.is_empty());
        }
        // Achievements are for looking at, so they come after all that is for buying.
        shelves.sort_by_key(|shelf| {
            shelf.declared.is_none() && shelf.name == self.strings.get(TextKey::Achievements)
        });
        let tabs = shelves
            .into_iter()
            .enumerate()
            .map(|(index, shelf)| self.tab(index, shelf, things))
            .collect();
        (tabs, log.into_iter().map(|entry| self.entry(entry, things)).collect())
    }

    fn shelves(&mut self) -> (Vec<Shelf<'a>>, Vec<ThingId>) {
        let mut declared: Vec<_> = self.model.tabs.iter().map(|(id, tab)| (&**id, tab)).collect();
        declared.sort_by_key(|(_, tab)| tab.order);
        let by_id: HashMap<_, _> =
            declared.iter().enumerate().map(|(index, &(id, _))| (id, index)).collect();
        let shelf = |&(id, tab)| Shelf {
            name: self.name_of_tab(id),
            declared: Some((id, tab)),
            members: Vec::new(),
        };
        let mut shelves: Vec<_> = declared.iter().map(shelf).collect();
        let mut by_name: HashMap<_, _> = shelves
            .iter()
            .enumerate()
            .rev()
            .map(|(index, shelf)| (shelf.name.clone(), index))
            .collect();
        let mut find = |id: &str, name: &str, shelves: &mut Vec<Shelf>| {
            let known = by_id.get(id).or(by_name.get(name)).copied();
            known.unwrap_or_else(|| {
                by_name.insert(name.into(), shelves.len());
                shelves.push(Shelf { name: name.into(), declared: None, members: Vec::new() });
                shelves.len() - 1
            })
        };
        for key in [TextKey::Generators, TextKey::Upgrades] {
            find(key.name(), self.strings.get(key), &mut shelves);
        }

        let milestones = self.program.things.iter().filter(|thing| thing.kind == Kind::Milestone);
        let lists_milestones = milestones.clone().any(|thing| thing.is_secret)
            || milestones.filter(|thing| !thing.hidden).count() > MANY_MILESTONES
            || by_id.contains_key("achievements");
        let has_own_log =
            *self.model.look.layout != Layout::Classic && !by_id.contains_key("story");
        let mut log = Vec::new();
        for (member, thing) in self.program.things.iter_enumerated() {
            let tab = self.specs[member].common().tab.as_ref();
            let Some((shape, own)) = shape(thing, tab.is_some(), lists_milestones) else {
                continue;
            };
            let index = match tab {
                None if shape == Shape::Entry && has_own_log => {
                    log.push(member);
                    continue;
                }
                None => find(own.name(), self.strings.get(own), &mut shelves),
                Some(tab) => find(tab, tab, &mut shelves),
            };
            if let Some(tab) = tab
                .filter(|_| shelves[index].declared.is_none() && shelves[index].members.is_empty())
            {
                self.check_near_tab(tab, &declared);
            }
            shelves[index].members.push((member, shape));
        }
        (shelves, log)
    }

    fn check_near_tab(&mut self, tab: &Spanned<String>, declared: &[(&str, &Spanned<model::Tab>)]) {
        const MOST_COMPARED: usize = 100;
        let ids = declared.iter().take(MOST_COMPARED).map(|&(id, _)| id);
        if let Some(meant) = suggest::closest(tab, ids) {
            let message =
                format!("`{}` is not under [tabs], so it makes a tab of its own", tab.value);
            let warning = Diagnostic::new(Code::StrayTab, tab.span, message);
            self.context.report(warning.hint(Hint::meant(meant).quoted()));
        }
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
        Shelf { name, declared, members }: Shelf,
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
        let shown = members.iter().map(|&(member, shape)| {
            // A missing card is no reason to show a tab, and nor is an entry that is not yet told.
            let is_open = match shape {
                Shape::Entry => number(false),
                // A story does not open on a list of what is to come.
                Shape::Achievement if is_text => number(false),
                _ => rules[member].unlocked.map_or(number(shape != Shape::Collected), Expr::Slot),
            };
            is_open.with(Binary::Add, Expr::Slot(rules[member].count))
        });
        let shown = sum(shown.collect());
        let waits = declared.is_some() || is_text;
        let had = |shape| {
            sum(of_shape(shape).map(|member| Expr::Slot(rules[member].count).truth()).collect())
        };
        let is_complete = |card: ThingId| {
            Expr::Slot(rules[card].count).with(Binary::AtLeast, rules[card].limit.clone())
        };
        let bought = sum(of_shape(Shape::Card).map(is_complete).collect());
        let jobs = of_shape(Shape::Row).filter_map(|row| rules[row].job.as_ref());
        let staff: IndexSet<_> = jobs.filter(|job| !job.is_activity).map(|job| job.staff).collect();
        let is_counted = |row: ThingId| rules[row].job.as_ref().is_none_or(|job| !job.is_activity);
        let view = declared.and_then(|tab| tab.view.as_ref());
        let (nodes, tree) =
            view.map_or_else(Default::default, |view| self.nodes(view, &members, things));
        Tab {
            is_declared: declared.is_some(),
            icon: declared.and_then(|tab| self.assets.icon(self.context, &tab.icon)),
            description: self.text(None, declared.and_then(|tab| tab.description.as_ref())),
            view: view.map(|view| view.value),
            is_shown: if waits || (index > 0 && id != Some("upgrades")) {
                Some(self.watch(shown))
            } else {
                None
            },
            has_quantity: of_shape(Shape::Row).any(is_counted)
                || of_shape(Shape::Card).any(|card| things[card].is_in_bulk()),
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
