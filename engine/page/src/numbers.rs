//! The values that the player sets.

use std::collections::HashSet;

use clicker_compiler::lower::GuardKey;
use clicker_compiler::names::EntityId;
use clicker_contract::TextKey;
use clicker_game::ir::Figure;
use clicker_game::{Style, ThingId};
use serde::Serialize;

use super::Presenter;
use super::live::Live;
use super::text::Text;

#[derive(Serialize)]
pub(super) struct OwnNumber {
    id: String,
    name: String,
    value: Live,
    /// "1 to 100".
    range: Text,
}

impl Presenter<'_, '_, '_> {
    /// Those that stand beside a thing's automation switch.
    pub(super) fn numbers_of(&mut self, thing: ThingId) -> Vec<OwnNumber> {
        let values = self.read_by_automation(thing);
        values.into_iter().filter_map(|value| self.own_number(value)).collect()
    }

    /// Those that no switch has beside it.
    pub(super) fn other_numbers(&mut self) -> Vec<OwnNumber> {
        let placed: HashSet<_> =
            self.specs.keys().flat_map(|it| self.read_by_automation(it)).collect();
        let values = self.names.values.keys().map(EntityId::Value);
        values
            .filter(|value| !placed.contains(value))
            .filter_map(|it| self.own_number(it))
            .collect()
    }

    fn read_by_automation(&self, thing: ThingId) -> Vec<EntityId> {
        if self.program.settings.is_empty() || self.program.things[thing].hidden {
            return Vec::new();
        }
        let mut values = Vec::new();
        for (key, holds) in self.guards.get(&thing).into_iter().flatten() {
            if matches!(key, GuardKey::AutoBuy | GuardKey::AutoUse) {
                values.extend(self.meanings.values_read(holds));
            }
        }
        let mut seen = HashSet::new();
        values.retain(|&value| seen.insert(value));
        values
    }

    fn own_number(&mut self, value: EntityId) -> Option<OwnNumber> {
        let setting = self.program.settings.iter().find(|it| it.id == self.names[value].id)?;
        let low = self.figure(setting.from.clone(), Figure::Number(Style::Factor));
        let high = self.figure(setting.to.clone(), Figure::Number(Style::Factor));
        Some(OwnNumber {
            id: setting.id.clone(),
            name: self.name(value),
            value: self.watch(setting.value.clone()),
            range: self.say(TextKey::Between, &[("low", low), ("high", high)]),
        })
    }
}
