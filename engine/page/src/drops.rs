//! What comes with no press of its own, and is worth a toast: of a kill, a cycle or a lucky click.

use clicker_compiler::graph::Build;
use clicker_compiler::model::{Choice, Spanned};
use clicker_contract::TextKey;
use clicker_game::ir::Kind;
use clicker_game::{Num, ThingId};
use serde::Serialize;

use super::Presenter;
use super::assets::Icon;
use super::live::Line;
use super::text::Text;

/// An entry that is drawn more often than this is no news, unless it has a message.
const RARE: f64 = 0.25;

#[derive(Serialize)]
pub(super) struct Find {
    /// That of its thing, a dot, and the number of an entry of `one_of`, `fell`, `boss-fell` or `fell-back`.
    id: String,
    name: String,
    icon: Option<Icon>,
    message: Text,
    gains: Vec<Line>,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn drops(&mut self) -> Vec<Find> {
        let mut drops = Vec::new();
        let clicks: Vec<_> = self.model.click.luck.one_of.iter().collect();
        self.add_entries(&mut drops, self.names.main_currency, 0, &clicks, RARE);
        for (id, &spec) in self.specs.iter_enumerated() {
            if !matches!(spec.kind(), Kind::Generator | Kind::Fight) || spec.common().hidden {
                continue;
            }
            let entries: Vec<_> = spec.one_of().collect();
            let first_of_boss = entries.len() - spec.boss_outcome().map_or(0, |it| it.one_of.len());
            self.add_entries(&mut drops, id, 0, &entries[..first_of_boss], RARE);
            self.add_entries(&mut drops, id, first_of_boss, &entries[first_of_boss..], 1.0);
            self.add_kills(&mut drops, id);
        }
        drops.retain(|it| !it.message.is_empty() || !it.gains.is_empty());
        drops
    }

    fn find(&self, giver: ThingId, ending: &str, message: Text, gains: Vec<Line>) -> Find {
        let id = self.budget.copy(&format!("{}.{ending}", self.specs[giver].id));
        Find { id, name: self.name(giver), icon: self.icons[giver].clone(), message, gains }
    }

    fn add_entries(
        &mut self,
        drops: &mut Vec<Find>,
        giver: ThingId,
        first: usize,
        entries: &[&Spanned<Choice>],
        rare: f64,
    ) {
        let choices = &self.program.things[giver].outcome.one_of[first..first + entries.len()];
        let mut weights = Vec::new();
        for entry in entries {
            let weight = entry
                .weight
                .as_ref()
                .map(|weight| self.formulas.number(self.context, giver.into(), weight));
            weights.push(weight.and_then(|it| it.constant()).unwrap_or(Num::ONE).to_f64());
        }
        let total: f64 = weights.iter().sum();
        for (index, entry) in entries.iter().enumerate() {
            let message = self.message(giver, entry.message.as_ref());
            if !message.is_empty() || weights[index] <= rare * total {
                let gains = self.word_deliveries(giver, choices[index].gives.iter());
                drops.push(self.find(giver, &(first + index).to_string(), message, gains));
            }
        }
    }

    fn add_kills(&mut self, drops: &mut Vec<Find>, id: ThingId) {
        let Some(fight) = self.specs[id].fight() else { return };
        let message = self.message(id, fight.outcome.message.as_ref());
        drops.push(self.find(id, "fell", message, Vec::new()));
        let Some((written, boss)) = fight.boss.as_ref().zip(self.boss(id)) else { return };
        let message = self.message(id, written.outcome.message.as_ref());
        let gains = self.word_gains(id, &self.program.things[id].outcome.gives);
        let victory = self.find(id, "boss-fell", message, gains);
        let defeat = self.find(id, "fell-back", self.say(TextKey::FellBack, &[]), Vec::new());
        for find in [victory, defeat] {
            drops.push(Find { name: boss.name.clone(), icon: boss.icon.clone(), ..find });
        }
    }
}
