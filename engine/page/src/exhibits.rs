//! What `show` puts on the stage or in a tab.

use std::collections::HashSet;

use clicker_compiler::diagnostics::suggest;
use clicker_compiler::model::{List, Name, Spanned};
use clicker_compiler::names::EntityId;
use clicker_compiler::{Code, Diagnostic, Span};
use clicker_game::ThingId;
use clicker_game::ir::Kind;
use serde::Serialize;
use typed_index_collections::TiSlice;

use super::Presenter;
use super::tabs::Shape;
use super::things::Shared;
use super::values::Shown;

/// One thing or value that a `show` names.
#[derive(Clone, Copy)]
pub(super) struct Named {
    pub(super) entity: EntityId,
    pub(super) is_of_group: bool,
    span: Span,
}

/// A thing, or else a value.
#[derive(Serialize)]
pub(super) struct Exhibit {
    thing: Option<Shared>,
    value: Option<Shown>,
}

/// Neighbours in a `show` that have one shape. A value's is that of a gauge.
#[derive(Serialize)]
pub(super) struct Section {
    shape: Shape,
    exhibits: Vec<Exhibit>,
}

#[derive(Serialize)]
pub(super) struct Stage {
    /// The currency with the large number.
    lead: Shared,
    /// The other currencies, and the values.
    stores: Vec<Exhibit>,
    buttons: Vec<Shared>,
    fight: Option<Shared>,
    /// All that can be under way: challenges, boosts and activities.
    running: Vec<Shared>,
}

impl Presenter<'_, '_, '_> {
    /// A group's members come in file order, and nothing comes twice.
    pub(super) fn named_in(&mut self, show: &List<Name>) -> Vec<Named> {
        let mut named = Vec::new();
        let mut seen = HashSet::new();
        for name in show.iter().filter(|name| seen.insert(&*name.value)) {
            let span = name.span;
            if let Some(group) = self.names.group(name) {
                let mut members = self.names.members(group).to_vec();
                members.sort();
                named.extend(members.into_iter().map(|it| Named {
                    entity: it.into(),
                    is_of_group: true,
                    span,
                }));
            } else if let Some(&entity) = self.names.by_id.get(&*name.value) {
                named.push(Named { entity, is_of_group: false, span });
            } else if !self.names.is_lost(name) {
                self.report_unknown(name);
            }
        }
        let mut seen = HashSet::new();
        named.retain(|it| {
            let is_hidden =
                it.entity.thing().is_some_and(|thing| self.program.things[thing].hidden);
            !is_hidden && seen.insert(it.entity)
        });
        named
    }

    fn report_unknown(&mut self, name: &Spanned<Name>) {
        let names = self.names;
        self.context.report_name(name.span, |_| {
            let ids = names.things.iter().chain(&names.values).map(|entity| &*entity.id);
            let message = format!("no thing, value or group is called `{}`", &*name.value);
            Diagnostic::new(Code::UnknownName, name.span, message)
                .hint(suggest::thing(name, ids.chain(names.group_names())))
        });
    }

    fn exhibit(&mut self, entity: EntityId, things: &TiSlice<ThingId, Shared>) -> Exhibit {
        let thing = entity.thing().map(|thing| things[thing].clone());
        Exhibit { thing, value: self.shown_value(entity) }
    }

    pub(super) fn sections(
        &mut self,
        shown: &[(EntityId, Shape)],
        things: &TiSlice<ThingId, Shared>,
    ) -> Vec<Section> {
        let mut sections = Vec::new();
        for run in shown.chunk_by(|a, b| a.1 == b.1) {
            let exhibits = run.iter().map(|&(entity, _)| self.exhibit(entity, things)).collect();
            sections.push(Section { shape: run[0].1, exhibits });
        }
        sections
    }

    /// `in_tabs` is what the tabs' own `show` has taken.
    pub(super) fn stage(
        &mut self,
        named: &[Named],
        in_tabs: &HashSet<EntityId>,
        things: &TiSlice<ThingId, Shared>,
    ) -> Stage {
        let mut stores = Vec::new();
        let mut buttons = Vec::new();
        for &Named { entity, is_of_group, span } in named {
            match entity.thing().map(|thing| (thing, self.specs[thing].kind())) {
                None | Some((_, Kind::Currency)) => stores.push(entity),
                Some((thing, _)) if self.has_stage_button(thing) => {
                    buttons.push(things[thing].clone())
                }
                Some((thing, _)) if is_of_group || self.can_be_under_way(thing) => {}
                Some((thing, _)) if Some(thing) == self.fight_on_stage() => {}
                Some(_) => {
                    let error = Diagnostic::new(Code::BadValue, span, "the stage cannot show this");
                    self.context.report(error.hint(
                        "it shows currencies, values, what has a button and what is under way; put this in a tab",
                    ));
                }
            }
        }
        let main = self.names.main_currency;
        let lead = stores.iter().find_map(|entity| entity.thing()).unwrap_or(main);
        let visible = || self.specs.iter_enumerated().filter(|(_, spec)| !spec.common().hidden);
        let currencies = visible().filter(|(_, spec)| spec.kind() == Kind::Currency);
        let homeless = currencies.filter(|&(id, spec)| spec.common().tab.is_none() || id == main);
        let others = homeless.map(|(id, _)| id.into()).chain(self.values_with_shown());
        let listed: HashSet<_> = stores.iter().copied().collect();
        stores.extend(others.filter(|it| !listed.contains(it) && !in_tabs.contains(it)));
        let damages = self.damages();
        stores
            .retain(|entity| entity.thing().is_none_or(|it| it != lead && !damages.contains(&it)));
        let fight = self.fight_on_stage().filter(|&fight| !in_tabs.contains(&fight.into()));
        let running = visible().filter(|&(id, _)| self.can_be_under_way(id));
        Stage {
            running: running.map(|(id, _)| things[id].clone()).collect(),
            lead: things[lead].clone(),
            fight: fight.map(|fight| things[fight].clone()),
            stores: stores.into_iter().map(|entity| self.exhibit(entity, things)).collect(),
            buttons,
        }
    }

    pub(super) fn has_stage_button(&self, id: ThingId) -> bool {
        let thing = &self.program.things[id];
        let is_pressed =
            matches!(thing.kind, Kind::Action | Kind::Reset | Kind::Generator | Kind::Upgrade);
        is_pressed && thing.offer.is_some() && thing.job.is_none()
    }

    fn can_be_under_way(&self, id: ThingId) -> bool {
        let thing = &self.program.things[id];
        matches!(thing.kind, Kind::Challenge | Kind::Boost)
            || thing.job.as_ref().is_some_and(|job| job.is_activity)
    }
}
