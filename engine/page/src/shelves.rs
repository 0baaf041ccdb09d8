//! Decides which tab each thing is in.

use std::collections::{HashMap, HashSet};

use clicker_compiler::diagnostics::{Hint, suggest};
use clicker_compiler::graph::Build;
use clicker_compiler::model::{self, Layout, Spanned};
use clicker_compiler::names::EntityId;
use clicker_compiler::syntax::spelling::name_from;
use clicker_compiler::{Code, Diagnostic};
use clicker_contract::TextKey;
use clicker_game::ir::{self, Expr, Kind};
use clicker_game::{Num, ThingId};

use super::Presenter;
use super::exhibits::Named;
use super::tabs::Shape;

/// Our own tabs, by the keys of their names, which are also their ids.
pub(super) const OWN: [TextKey; 8] = [
    TextKey::Generators,
    TextKey::Upgrades,
    TextKey::Actions,
    TextKey::Collection,
    TextKey::Prestige,
    TextKey::Achievements,
    TextKey::Challenges,
    TextKey::Story,
];

/// A game with more milestones than this has a tab of them, as does one with a secret.
const MANY_MILESTONES: usize = 12;
const MOST_COMPARED: usize = 100;

/// A tab before its things have been presented.
pub(super) struct Shelf<'a> {
    pub(super) name: String,
    pub(super) declared: Option<(&'a str, &'a Spanned<model::Tab>)>,
    /// What its `show` names, which comes first.
    pub(super) shown: Vec<(EntityId, Shape)>,
    pub(super) members: Vec<(ThingId, Shape)>,
}

#[derive(Default)]
pub(super) struct Shelves<'a> {
    pub(super) tabs: Vec<Shelf<'a>>,
    /// The entries of the story that are in no tab.
    pub(super) log: Vec<ThingId>,
    /// All that any tab's `show` names.
    pub(super) shown: HashSet<EntityId>,
    /// The index of each tab, by its id and by its name.
    indexes: HashMap<String, usize>,
}

impl Shelf<'_> {
    pub(super) fn things(&self) -> impl Iterator<Item = ThingId> {
        let shown = self.shown.iter().filter_map(|(entity, _)| entity.thing());
        shown.chain(self.members.iter().map(|&(member, _)| member))
    }

    fn is_empty(&self) -> bool {
        self.shown.is_empty() && self.members.is_empty()
    }
}

impl Shelves<'_> {
    fn find_or_add(&mut self, id: &str, name: &str) -> usize {
        if let Some(&index) = self.indexes.get(id).or(self.indexes.get(name)) {
            return index;
        }
        self.indexes.insert(name.into(), self.tabs.len());
        self.tabs.push(Shelf {
            name: name.into(),
            declared: None,
            shown: Vec::new(),
            members: Vec::new(),
        });
        self.tabs.len() - 1
    }
}

/// With the tab that it has by default.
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
        Kind::Action | Kind::Fight => (Shape::Card, TextKey::Actions),
    })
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

    pub(super) fn shelves(&mut self, on_stage: &[Named]) -> Shelves<'a> {
        let mut shelves = self.declared_shelves();
        for key in [TextKey::Generators, TextKey::Upgrades] {
            shelves.find_or_add(key.name(), self.strings.get(key));
        }
        let on_stage = on_stage.iter().filter_map(|named| named.entity.thing());
        let buttons = on_stage.filter(|&thing| self.has_stage_button(thing));
        let buttons: HashSet<_> = buttons.chain(self.fight_on_stage()).collect();
        let milestones = self.program.things.iter().filter(|thing| thing.kind == Kind::Milestone);
        let lists_milestones = milestones.clone().any(|thing| thing.is_secret)
            || milestones.filter(|thing| !thing.hidden).count() > MANY_MILESTONES
            || self.model.tabs.contains_key("achievements");
        let has_own_log =
            *self.model.look.layout != Layout::Classic && !self.model.tabs.contains_key("story");
        for (member, thing) in self.program.things.iter_enumerated() {
            let tab = self.specs[member].common().tab.as_ref();
            let Some((shape, own)) = shape(thing, tab.is_some(), lists_milestones) else {
                continue;
            };
            let index = match tab {
                _ if shelves.shown.contains(&member.into()) => continue,
                None if buttons.contains(&member) => continue,
                None if shape == Shape::Entry && has_own_log => {
                    shelves.log.push(member);
                    continue;
                }
                None => shelves.find_or_add(own.name(), self.strings.get(own)),
                Some(tab) => shelves.find_or_add(tab, tab),
            };
            let shelf = &mut shelves.tabs[index];
            if let Some(tab) = tab.filter(|_| shelf.declared.is_none() && shelf.is_empty()) {
                self.check_near_tab(tab);
            }
            shelf.members.push((member, shape));
        }
        self.drop_empty(&mut shelves.tabs);
        // Achievements are for looking at, so they come after all that is for buying.
        let achievements = self.strings.get(TextKey::Achievements);
        shelves.tabs.sort_by_key(|shelf| shelf.declared.is_none() && shelf.name == achievements);
        shelves
    }

    fn declared_shelves(&mut self) -> Shelves<'a> {
        let mut declared: Vec<_> = self.model.tabs.iter().map(|(id, tab)| (&**id, tab)).collect();
        declared.sort_by_key(|(_, tab)| tab.order);
        let mut shelves = Shelves::default();
        for (index, &(id, tab)) in declared.iter().enumerate() {
            let name = self.name_of_tab(id);
            shelves.indexes.entry(name.clone()).or_insert(index);
            let mut shelf =
                Shelf { name, declared: Some((id, tab)), shown: Vec::new(), members: Vec::new() };
            for Named { entity, is_of_group, .. } in self.named_in(&tab.show) {
                let Some(thing) = entity.thing() else {
                    shelf.shown.push((entity, Shape::Gauge));
                    shelves.shown.insert(entity);
                    continue;
                };
                let Some((shape, _)) = shape(&self.program.things[thing], true, true) else {
                    continue;
                };
                // A `view` draws what is named by its group, and the story has an order of its own.
                if shape == Shape::Entry || (is_of_group && tab.view.is_some()) {
                    shelf.members.push((thing, shape));
                } else {
                    shelf.shown.push((entity, shape));
                }
                shelves.shown.insert(entity);
            }
            shelves.tabs.push(shelf);
        }
        shelves
            .indexes
            .extend(declared.iter().enumerate().map(|(index, &(id, _))| (id.into(), index)));
        shelves
    }

    fn drop_empty(&mut self, shelves: &mut Vec<Shelf>) {
        for (id, tab) in shelves.iter().filter(|it| it.is_empty()).filter_map(|it| it.declared) {
            if !self.context.has_errors() {
                let warning =
                    Diagnostic::new(Code::Unused, tab.key, format!("nothing is in the tab `{id}`"));
                self.context
                    .report(warning.hint(format!("put a thing there with: tab = \"{id}\"")));
            }
        }
        if !shelves.iter().all(Shelf::is_empty) {
            shelves.retain(|shelf| !shelf.is_empty());
        }
    }

    fn check_near_tab(&mut self, tab: &Spanned<String>) {
        let ids = self.model.tabs.keys().take(MOST_COMPARED).map(String::as_str);
        if let Some(meant) = suggest::closest(tab, ids) {
            let message =
                format!("`{}` is not under [tabs], so it makes a tab of its own", tab.value);
            let warning = Diagnostic::new(Code::StrayTab, tab.span, message);
            self.context.report(warning.hint(Hint::meant(meant).quoted()));
        }
    }
}
