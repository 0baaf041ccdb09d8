//! What a reset would lose, keep and be worth.

use std::collections::HashMap;

use clicker_compiler::graph::{Build, fold_in_groups, number};
use clicker_compiler::lower::GuardKey;
use clicker_compiler::names::Property;
use clicker_contract::TextKey;
use clicker_game::ir::{Binary, Expr, Figure, Gift, Kind, Source, Unary};
use clicker_game::{Num, Style, ThingId};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::Presenter;
use super::live::{Line, Live};
use super::meaning::Meaning;
use super::text::plain;

/// More things of one tab than this are told by the tab's name.
const MOST_NAMED: usize = 4;
/// Of effects, and of things opened. Each takes a rehearsal of the whole reset.
const MOST_WORTH: usize = 6;

#[derive(Serialize)]
pub(super) struct ResetView {
    /// Whether it is first shown, and then used.
    confirms: bool,
    refunds: bool,
    gifts: Vec<Line>,
    /// What it takes by a gift that is below zero, and the challenge that it would end.
    takings: Vec<Line>,
    lost: Vec<Fate>,
    kept: Vec<Fate>,
    /// What the reward would do, and what it would open.
    worth: Vec<Line>,
    /// How far off the next unit of the reward is.
    pub(super) next: Option<Line>,
}

/// Something that the player has, and whether a reset would lose, or keep, it now.
#[derive(Serialize)]
struct Fate {
    name: String,
    /// For several things under one name, how many.
    applies: Live,
    is_counted: bool,
}

/// For each thing, the effects that go by it and the things whose `unlock` does.
#[derive(Default)]
pub(super) struct Dependents(HashMap<ThingId, (Vec<usize>, Vec<ThingId>)>);

impl Presenter<'_, '_, '_> {
    pub(super) fn dependents(&self) -> Dependents {
        let mut dependents = Dependents::default();
        if self.names.section(Kind::Reset).is_empty() {
            return dependents;
        }
        let read =
            |formula| self.meanings.drivers(formula).into_iter().filter_map(|d| d.meaning.thing());
        for (index, modifier) in self.notes.modifiers.iter().enumerate() {
            for thing in read(&modifier.amount).chain([modifier.owner]) {
                dependents.0.entry(thing).or_default().0.push(index);
            }
        }
        for guard in self.notes.guards.iter().filter(|guard| guard.key == GuardKey::Unlock) {
            for thing in read(&guard.holds) {
                dependents.0.entry(thing).or_default().1.push(guard.owner);
            }
        }
        dependents
    }

    pub(super) fn reset(&mut self, reset: ThingId, dependents: &Dependents) -> ResetView {
        let spec = self.specs[reset];
        let confirm = spec.clearing().and_then(|clearing| clearing.confirm.as_deref());
        let confirms = confirm.copied().unwrap_or(true);
        let [lost, kept] = [false, true].map(|is_kept| {
            if confirms || !is_kept { self.fates(reset, is_kept) } else { Vec::new() }
        });
        let (gifts, takings, worth, next) = Default::default();
        let mut view = ResetView {
            confirms,
            refunds: self.program.things[reset].refunds,
            gifts,
            takings,
            lost,
            kept,
            worth,
            next,
        };
        // Entering a challenge gives nothing.
        if spec.challenge().is_none() {
            view.next = self.program.things[reset]
                .outcome
                .gives
                .iter()
                .find_map(|gift| self.next_unit(gift));
            (view.gifts, view.takings) = self.gifts_and_takings(reset);
            for &challenge in &self.program.things[reset].ends {
                view.takings.extend(self.word_ending(challenge));
            }
            if spec.common().says.is_some() {
                view.gifts.clear();
            } else {
                view.worth = self.worth(reset, dependents);
            }
        }
        view
    }

    fn gifts_and_takings(&mut self, reset: ThingId) -> (Vec<Line>, Vec<Line>) {
        let mut gifts = Vec::new();
        let mut takings = Vec::new();
        for gift in &self.program.things[reset].outcome.gives {
            let Some(words) =
                self.word_gift(gift, Source::Gift(reset, gift.thing), TextKey::AmountOf)
            else {
                continue;
            };
            let takes = gift.amount.clone().with(Binary::Below, number(0.0));
            gifts.push(Line {
                words: words.clone(),
                applies: self.watch(takes.clone().then(Unary::Not)),
            });
            takings.push(Line { words, applies: self.watch(takes) });
        }
        for words in self.word_chances(reset).unwrap_or_default() {
            gifts.push(Line { words, applies: self.watch(number(true)) });
        }
        (gifts, takings)
    }

    fn is_kept(&self, reset: ThingId, thing: ThingId) -> Expr {
        let clears = &self.program.things[reset].clears;
        let clear = clears.binary_search_by_key(&thing, |clear| clear.thing);
        clear.map_or(number(true), |index| clears[index].is_kept.clone())
    }

    /// "Upgrades", or "Upgrades in Sky". `None` for a thing that is always named.
    fn heading(&self, thing: ThingId) -> Option<String> {
        let key = match self.specs[thing].kind() {
            Kind::Upgrade if self.is_card(thing) => TextKey::Collection,
            Kind::Upgrade => TextKey::Upgrades,
            Kind::Generator => TextKey::Generators,
            Kind::Milestone => TextKey::MilestonesReached,
            Kind::Challenge => TextKey::Challenges,
            Kind::Story => TextKey::Story,
            Kind::Currency | Kind::Boost | Kind::Action | Kind::Event | Kind::Reset => return None,
            Kind::Choice | Kind::Fight => return None,
        };
        let things = self.strings.get(key);
        let tab = self.tab_name(thing).filter(|tab| tab != things);
        let Some(tab) = tab else { return Some(things.into()) };
        let words = self
            .say_if_translated(TextKey::InTab, &[("things", plain(things)), ("tab", plain(&tab))]);
        Some(words.map_or(tab, |words| words.into_iter().map(|part| part.text).collect()))
    }

    fn fates(&mut self, reset: ThingId, wants_kept: bool) -> Vec<Fate> {
        let mut by_tab: IndexMap<Option<String>, Vec<(ThingId, Expr)>> = IndexMap::new();
        for (id, thing) in self.program.things.iter_enumerated() {
            let is_kept = self.is_kept(reset, id);
            let applies = if wants_kept { is_kept } else { is_kept.then(Unary::Not) };
            let is_had =
                !thing.kind.is_used() || matches!(thing.kind, Kind::Challenge | Kind::Fight);
            if thing.hidden || !is_had || applies.constant() == Some(Num::ZERO) {
                continue;
            }
            by_tab
                .entry(self.heading(id))
                .or_default()
                .push((id, applies.with(Binary::And, Expr::Slot(thing.count))));
        }
        let mut fates = Vec::new();
        for (tab, things) in by_tab {
            // The log shows such an entry with no heading, so its id would mean nothing.
            let is_nameless = |&(id, _): &(ThingId, _)| {
                self.specs[id].kind() == Kind::Story && self.specs[id].common().name.is_none()
            };
            match tab.filter(|_| things.len() > MOST_NAMED || things.iter().any(is_nameless)) {
                Some(tab) => {
                    // "Generators (7)" would read as the number owned.
                    let is_counted =
                        things.iter().all(|&(id, _)| self.specs[id].kind() != Kind::Generator);
                    let terms = things.into_iter().map(|(_, applies)| applies).collect();
                    fates.push((
                        self.budget.copy(&tab),
                        fold_in_groups(Binary::Add, terms, |sum| sum),
                        is_counted,
                    ));
                }
                None => fates.extend(
                    things.into_iter().map(|(id, applies)| (self.name(id), applies, false)),
                ),
            }
        }
        let fate = |(name, applies, is_counted): (_, Expr, _)| Fate {
            name,
            applies: self.watch(applies),
            is_counted,
        };
        fates.into_iter().map(fate).collect()
    }

    fn worth(&mut self, reset: ThingId, dependents: &Dependents) -> Vec<Line> {
        let program = self.program;
        // A boost's strength is told with the gift, and the main currency is there before and after.
        let gifts = program.things[reset].outcome.gives.iter().map(|gift| gift.thing);
        let gifts = gifts.filter(|&gift| {
            program.things[gift].kind != Kind::Boost && gift != self.names.main_currency
        });
        let found: Vec<_> =
            gifts.chain([reset]).filter_map(|thing| dependents.0.get(&thing)).collect();
        let outlasts = |thing| self.is_kept(reset, thing).constant() != Some(Num::ZERO);
        let modifiers = found.iter().flat_map(|(modifiers, _)| modifiers).copied();
        let modifiers: IndexSet<_> =
            modifiers.filter(|&index| outlasts(self.notes.modifiers[index].owner)).collect();
        let opened = found.iter().flat_map(|(_, opened)| opened).copied();
        let is_news =
            |&thing: &ThingId| self.can_name(thing) && program.things[thing].kind != Kind::Currency;
        let opened: IndexSet<_> = opened.filter(is_news).collect();

        let mut lines = Vec::new();
        for modifier in
            modifiers.into_iter().take(MOST_WORTH).map(|index| &self.notes.modifiers[index])
        {
            let Some(words) = self.word_worth(reset, modifier) else { continue };
            let changes = Source::Change(reset, Binary::Unequal, modifier.applied.clone());
            lines.push(Line { words, applies: self.watch(changes) });
        }
        for thing in opened.into_iter().take(MOST_WORTH) {
            let words =
                self.say_if_translated(TextKey::Opens, &[("names", plain(&self.name(thing)))]);
            let Some((words, unlocked)) = words.zip(program.things[thing].unlocked) else {
                continue;
            };
            let opens = Source::Change(reset, Binary::Above, Expr::Slot(unlocked));
            lines.push(Line { words, applies: self.watch(opens) });
        }
        lines
    }

    /// "Next Medal: 640 more Coins".
    fn next_unit(&mut self, gift: &Gift) -> Option<Line> {
        let Expr::Slot(slot) = gift.amount else { return None };
        let is_amount = |property| {
            matches!(
                property,
                Property::Own
                    | Property::Earned
                    | Property::Lifetime
                    | Property::Best
                    | Property::Bought
            )
        };
        let drivers = self.meanings.drivers(self.bases.get(&slot)?).into_iter();
        let mut drivers = drivers.filter(|d| {
            d.raises && matches!(d.meaning, Meaning::Of(_, property, _) if is_amount(property))
        });
        let driver = drivers.find_map(|d| {
            d.meaning
                .thing()
                .filter(|&thing| thing != gift.thing && !self.specs[thing].kind().is_used())
        })?;
        if !self.can_name(gift.thing) || !self.can_name(driver) {
            return None;
        }
        let missing = Source::Missing(driver, gift.amount.clone());
        let amount = self.figure(missing.clone(), Figure::Number(Style::Rate));
        let reward = plain(&self.noun(gift.thing, true));
        let name = plain(&self.noun(driver, false));
        let words = self.say_if_translated(
            TextKey::NextUnit,
            &[("reward", reward), ("amount", amount), ("name", name)],
        )?;
        Some(Line { words, applies: self.watch(missing) })
    }
}
