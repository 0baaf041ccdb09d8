//! Puts an effect into words: "Stand earns ×2".

use clicker_game::ir::{Binary, Gift, Kind};

use super::text::{Text, plain};
use super::{Presenter, name_from};
use crate::declare::SECTIONS;
use crate::graph::{Build, number};
use crate::lower::{Modifier, Per};
use crate::names::{OWN, Role};
use crate::resolve::Subject;

impl Presenter<'_, '_, '_> {
    /// `None` for an effect on something hidden, which has no name to give away.
    pub(super) fn word(&mut self, modifier: &Modifier) -> Option<Text> {
        let property = modifier.selector.property;
        let (name, key) = match &modifier.selector.subject {
            Subject::One(entity) => {
                if self.lowered.program.things.get(*entity).is_some_and(|thing| thing.hidden) {
                    return None;
                }
                let key = match self.lowered.names.entities[*entity].role {
                    Role::Click => "effect_click".into(),
                    Role::Offline => format!("effect_offline_{property}"),
                    _ if property == OWN => "effect_value".into(),
                    _ => format!("effect_{property}"),
                };
                (plain(&self.name(*entity)), key)
            }
            Subject::Group(group) => {
                let is_section = SECTIONS.contains(&&**group);
                let own_name = self.strings.find(&format!("all_{group}")).filter(|_| is_section);
                let name = own_name.map_or_else(
                    || {
                        self.fill(
                            self.strings.get("all_tagged"),
                            &[("tag", plain(&name_from(group)))],
                        )
                    },
                    plain,
                );
                let own_key = format!("effect_group_{property}");
                let has_own = self.strings.find(&own_key).is_some();
                (name, if has_own { own_key } else { format!("effect_{property}") })
            }
        };
        let change = self.change(
            modifier,
            match property {
                _ if key == "effect_offline_limit" => Some(("hours", 3600.0)),
                "cycle" | "cooldown" | "lasts" | "every" => Some(("seconds", 1.0)),
                _ => None,
            },
        );
        let effect = self.fill(self.strings.find(&key)?, &[("name", name), ("change", change)]);
        let effect = match (modifier.per, self.lowered.things[modifier.owner].spec.kind()) {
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
        let thing = gift.thing as usize;
        if self.lowered.program.things[thing].hidden {
            return None;
        }
        let is_taking = self.lowered.is_taking(gift);
        let key = match (self.lowered.program.things[thing].kind, is_taking) {
            (Kind::Boost, false) => "starts",
            (Kind::Boost, true) => "stops",
            (_, false) => "gives",
            (_, true) => "takes",
        };
        let amount = self.live(gift.amount.clone().then(clicker_game::ir::Unary::Abs));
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
