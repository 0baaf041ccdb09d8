//! Puts an effect into words: "Stand earns ×2".

use clicker_game::ir::{Binary, Expr, Gift, Kind, Unary};

use super::Presenter;
use super::text::{Text, plain};
use crate::graph::{Build, number};
use crate::lower::{Modifier, Per};
use crate::names::{EntityId, GroupId, Property, Subject};
use crate::syntax::spelling::name_from;

impl Presenter<'_, '_, '_> {
    /// "All generators", or "All Fruit".
    fn group_name(&self, group: GroupId) -> Text {
        let own = group
            .as_section()
            .and_then(|kind| self.strings.find(&format!("all_{}", kind.section())));
        own.map(plain).unwrap_or_else(|| {
            let tag = plain(&name_from(self.names.group_name(group)));
            self.fill(self.strings.get("all_tagged"), &[("tag", tag)])
        })
    }

    /// `None` for an effect on something hidden, which has no name to give away.
    pub(super) fn word(&mut self, modifier: &Modifier) -> Option<Text> {
        let (subject, property) = (modifier.selector.subject, modifier.selector.property);
        let name = match subject {
            Subject::One(EntityId::Thing(thing)) if self.program.things[thing].hidden => {
                return None;
            }
            Subject::One(entity) => plain(&self.name(entity)),
            Subject::Group(group) => self.group_name(group),
        };
        let key = match subject {
            Subject::One(EntityId::Click) => "effect_click".into(),
            Subject::One(EntityId::Offline) => format!("effect_offline_{}", property.name()),
            Subject::One(EntityId::Value(_)) => "effect_value".into(),
            Subject::One(EntityId::Thing(_)) => format!("effect_{}", property.name()),
            Subject::Group(_) => Some(format!("effect_group_{}", property.name()))
                .filter(|own| self.strings.find(own).is_some())
                .unwrap_or_else(|| format!("effect_{}", property.name())),
        };
        let unit = match (subject, property) {
            (Subject::One(EntityId::Offline), Property::Limit) => Some(("hours", 3600.0)),
            _ => property.is_duration().then_some(("seconds", 1.0)),
        };
        let change = self.change(modifier, unit);
        let effect = self.fill(self.strings.find(&key)?, &[("name", name), ("change", change)]);
        let effect = match (modifier.per, self.specs[modifier.owner].kind()) {
            (Per::Unit, Kind::Generator) => {
                self.fill(self.strings.get("effect_each"), &[("effect", effect)])
            }
            (Per::Unit, _) => {
                self.fill(self.strings.get("effect_per_level"), &[("effect", effect)])
            }
            _ => effect,
        };
        Some(match modifier.amount.constant() {
            Some(_) => effect,
            None => self.fill(self.strings.get("effect_varies"), &[("effect", effect)]),
        })
    }

    /// "Gives 5 Wood". `None` for a gift of something hidden.
    pub(super) fn word_gift(&mut self, gift: &Gift) -> Option<Text> {
        let thing = gift.thing;
        if self.program.things[thing].hidden {
            return None;
        }
        let is_taking =
            matches!(gift.amount, Expr::Slot(slot) if self.notes.takings.contains(&slot));
        let key = match (self.program.things[thing].kind, is_taking) {
            (Kind::Boost, false) => "starts",
            (Kind::Boost, true) => "stops",
            (_, false) => "gives",
            (_, true) => "takes",
        };
        let amount = self.live(gift.amount.clone().then(Unary::Abs));
        Some(
            self.fill(
                self.strings.get(key),
                &[("amount", amount), ("name", plain(&self.name(thing)))],
            ),
        )
    }

    /// "×2", or "+5 Wood". A time has a `unit`: the key of its wording, and its seconds.
    fn change(&mut self, modifier: &Modifier, unit: Option<(&str, f64)>) -> Text {
        let sign = match modifier.op {
            Binary::Add => "+",
            Binary::Sub => "−",
            Binary::Mul => "×",
            Binary::Div => "÷",
            _ => "^",
        };
        let amount = modifier.amount.clone();
        let amount = match unit.filter(|_| matches!(modifier.op, Binary::Add | Binary::Sub)) {
            Some((key, seconds)) => {
                let count = self.live(amount.with(Binary::Div, number(seconds)));
                self.fill(self.strings.get(key), &[("count", count)])
            }
            None => self.live(amount),
        };
        let currency =
            modifier.selector.entry.map(|entry| plain(&format!(" {}", self.name(entry))));
        [plain(sign), amount, currency.unwrap_or_default()].concat()
    }
}
