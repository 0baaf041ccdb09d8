//! Sorts things into the shop's tabs.

use clicker_game::ir::{self, Binary, Expr, Kind};
use clicker_game::{Num, ThingId};
use indexmap::IndexMap;
use serde::Serialize;
use typed_index_collections::TiSlice;

use super::Presenter;
use super::live::Live;
use super::things::Shared;
use crate::graph::{Build, fold_in_groups, number};

/// Our own tabs. Each is also the key of its name.
const OWN: [&str; 6] =
    ["generators", "upgrades", "actions", "collection", "prestige", "achievements"];

/// A game with more milestones than this lists them, as does one with a secret.
const MANY_MILESTONES: usize = 12;

#[derive(Serialize)]
pub(super) struct Tab {
    id: String,
    name: String,
    /// Whether it has anything to show yet. `None` for a tab that is always there.
    is_shown: Option<Live>,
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
    /// Currencies, boosts and events that are shown here and not by the main button.
    gauges: Vec<Shared>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Row,
    Card,
    Collected,
    Achievement,
    Gauge,
}

fn shape(
    thing: &ir::Thing,
    has_tab: bool,
    lists_milestones: bool,
) -> Option<(Shape, &'static str)> {
    let is_card = thing.offer.is_none() && thing.start == Expr::default();
    let is_single = thing.limit.constant() == Some(Num::ONE) && thing.ranks.is_none();
    Some(match thing.kind {
        _ if thing.hidden => return None,
        Kind::Milestone if has_tab || lists_milestones => (Shape::Achievement, "achievements"),
        Kind::Currency | Kind::Boost | Kind::Event if has_tab => (Shape::Gauge, "actions"),
        Kind::Currency | Kind::Milestone | Kind::Boost | Kind::Event => return None,
        Kind::Reset => (Shape::Card, "prestige"),
        Kind::Generator => (Shape::Row, "generators"),
        Kind::Upgrade if is_card => (Shape::Collected, "collection"),
        Kind::Upgrade => (if is_single { Shape::Card } else { Shape::Row }, "upgrades"),
        Kind::Action => (Shape::Card, "actions"),
    })
}

impl Presenter<'_, '_, '_> {
    pub(super) fn tabs(&mut self, things: &TiSlice<ThingId, Shared>) -> Vec<Tab> {
        let mut by_name: IndexMap<String, Vec<(ThingId, Shape)>> = IndexMap::new();
        by_name.extend(OWN[..2].iter().map(|key| (self.strings.get(key).to_owned(), Vec::new())));
        let milestones = self.program.things.iter().filter(|thing| thing.kind == Kind::Milestone);
        let lists_milestones = milestones.clone().any(|thing| thing.is_secret)
            || milestones.filter(|thing| !thing.hidden).count() > MANY_MILESTONES;
        for (member, thing) in self.program.things.iter_enumerated() {
            let tab = self.specs[member].common().tab.as_ref().map(|tab| tab.as_str());
            let Some((shape, default)) = shape(thing, tab.is_some(), lists_milestones) else {
                continue;
            };
            let name = tab.unwrap_or(self.strings.get(default));
            by_name.entry(name.into()).or_default().push((member, shape));
        }
        let has_any = by_name.values().any(|members| !members.is_empty());
        by_name.retain(|_, members| !has_any || !members.is_empty());
        // Achievements are for looking at, so they come after all that is for buying.
        by_name.sort_by_cached_key(|name, _| name == self.strings.get("achievements"));
        let tabs = by_name.into_iter().enumerate();
        tabs.map(|(place, (name, members))| self.tab(place, name, &members, things)).collect()
    }

    fn tab(
        &mut self,
        place: usize,
        name: String,
        members: &[(ThingId, Shape)],
        things: &TiSlice<ThingId, Shared>,
    ) -> Tab {
        let own = OWN.into_iter().find(|key| self.strings.get(key) == name);
        let of_shape = |wanted| {
            members.iter().filter(move |(_, shape)| *shape == wanted).map(|&(member, _)| member)
        };
        let list = |wanted| of_shape(wanted).map(|member| things[member].clone()).collect();
        let rules = &self.program.things;
        let sum = |terms| fold_in_groups(Binary::Add, terms, |group| group);
        let shown = members.iter().map(|&(member, shape)| {
            // A missing card is no reason to show a tab.
            let is_open =
                rules[member].unlocked.map_or(number(shape != Shape::Collected), Expr::Slot);
            is_open.with(Binary::Add, Expr::Slot(rules[member].count))
        });
        let shown = sum(shown.collect());
        let had = |shape| {
            sum(of_shape(shape).map(|member| Expr::Slot(rules[member].count).truth()).collect())
        };
        let is_complete = |card: ThingId| {
            Expr::Slot(rules[card].count).with(Binary::AtLeast, rules[card].limit.clone())
        };
        let bought = sum(of_shape(Shape::Card).map(is_complete).collect());
        Tab {
            id: own.map_or(format!("tab-{place}"), str::to_owned),
            name,
            is_shown: (place > 0 && own != Some("upgrades")).then(|| self.watch(shown)),
            rows: list(Shape::Row),
            cards: list(Shape::Card),
            collection: list(Shape::Collected),
            found: self.watch(had(Shape::Collected)),
            bought: self.watch(bought),
            reached: self.watch(had(Shape::Achievement)),
            achievements: list(Shape::Achievement),
            gauges: list(Shape::Gauge),
        }
    }
}
