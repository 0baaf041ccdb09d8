//! Puts what a thing gives into words: "Gives 5 Wood".

use std::collections::HashSet;

use clicker_compiler::graph::{Build, chain, number};
use clicker_contract::TextKey;
use clicker_game::ir::{Binary, Expr, Figure, Gift, Kind, Source};
use clicker_game::{Num, Style, ThingId};

use crate::Presenter;
use crate::live::{Line, Phrase, mark};
use crate::text::{Text, plain};

/// A longer `one_of` is summed up.
const MOST_CHANCES: usize = 6;

impl Presenter<'_, '_, '_> {
    /// What a thing is sure to give, and then what it may. The effects must have been worded.
    pub(crate) fn word_outcome(&mut self, giver: ThingId) -> Vec<Text> {
        let thing = &self.program.things[giver];
        let mut lines = Vec::new();
        // What comes of a kill or of a lucky click is told when it comes.
        if self.specs[giver].common().says.is_some()
            || matches!(thing.kind, Kind::Fight | Kind::Currency)
        {
            return lines;
        }
        for gift in &thing.outcome.gives {
            let source = match thing.kind {
                Kind::Action | Kind::Reset => Source::Gift(giver, gift.thing),
                Kind::Milestone | Kind::Story | Kind::Choice if self.is_worked_out(gift) => {
                    Source::Now(self.as_handed_over(giver, gift.amount.clone()))
                }
                _ => Source::Now(gift.amount.clone()),
            };
            lines.extend(self.word_gift(gift, source, TextKey::Gives));
        }
        lines.extend(self.word_chances(giver).unwrap_or_default());
        lines
    }

    /// For a toast: what came of these gifts when `giver` was last used.
    pub(crate) fn word_gains(&mut self, giver: ThingId, gifts: &[Gift]) -> Vec<Line> {
        if !self.specs[giver].kind().is_used() {
            return Vec::new();
        }
        // Cards have a dialog of their own.
        let gifts: Vec<_> = gifts.iter().filter(|gift| !self.is_card(gift.thing)).collect();
        self.word_deliveries(giver, gifts.into_iter())
    }

    pub(crate) fn word_deliveries<'g>(
        &mut self,
        giver: ThingId,
        gifts: impl Iterator<Item = &'g Gift>,
    ) -> Vec<Line> {
        let mut lines = Vec::new();
        if self.specs[giver].common().says.is_some() {
            return lines;
        }
        let mut told = HashSet::new();
        for gift in gifts {
            let thing = &self.program.things[gift.thing];
            let source = Source::Delivered(giver, gift.thing);
            if thing.hidden || !told.insert(gift.thing) {
                continue;
            }
            let words = if thing.kind == Kind::Boost {
                self.word_boost(gift)
            } else {
                let phrase = |sign| {
                    Phrase::counted(|is_one| {
                        [plain(sign), self.amount_of(TextKey::AmountOf, gift, is_one)].concat()
                    })
                };
                let loss = phrase("−");
                let gain = phrase("+");
                self.by_sign(source.clone(), self.figure_of(gift.thing), loss, gain)
            };
            lines.push(Line { words, applies: self.watch(source) });
        }
        lines
    }

    /// Whether it is an upgrade that is found and not bought.
    pub(crate) fn is_card(&self, thing: ThingId) -> bool {
        let thing = &self.program.things[thing];
        thing.kind == Kind::Upgrade && thing.offer.is_none()
    }

    /// Whether a pack has nothing left to give. `None` for a thing that gives more than cards.
    pub(crate) fn is_exhausted(&self, giver: ThingId) -> Option<Expr> {
        let is_full = |gift: &Gift| {
            let card = &self.program.things[gift.thing];
            let is_full = Expr::Slot(card.count).with(Binary::AtLeast, card.limit.clone());
            if self.is_card(gift.thing) { Some(is_full) } else { None }
        };
        let cards: Vec<_> =
            self.program.things[giver].outcome.gifts().map(is_full).collect::<Option<_>>()?;
        if !cards.is_empty() { Some(chain(Binary::And, cards)) } else { None }
    }

    /// `None` for a gift of something hidden. `key` has the words for a gain.
    pub(crate) fn word_gift(&mut self, gift: &Gift, source: Source, key: TextKey) -> Option<Text> {
        let thing = &self.program.things[gift.thing];
        if thing.hidden {
            return None;
        }
        if thing.kind == Kind::Boost {
            return Some(self.word_boost(gift));
        }
        if let Expr::Slot(slot) = gift.amount
            && let Some(ends) = self.notes.ranges.get(&slot)
        {
            let [low, high] = ends.clone().map(|end| self.figure(end, self.figure_of(gift.thing)));
            let amount = self.say(TextKey::Between, &[("low", low), ("high", high)]);
            let name = plain(&self.noun_after(gift.thing, ends[1].constant()));
            return Some(self.say(key, &[("amount", amount), ("name", name)]));
        }
        let phrase = |key| Phrase::counted(|is_one| self.amount_of(key, gift, is_one));
        let takes = phrase(TextKey::Takes);
        let gives = phrase(if self.is_taking(gift) { TextKey::Takes } else { key });
        Some(self.by_sign(source, self.figure_of(gift.thing), takes, gives))
    }

    fn amount_of(&self, key: TextKey, gift: &Gift, is_one: bool) -> Text {
        self.say(
            key,
            &[("amount", mark()), ("name", plain(&self.noun_in_phrase(gift.thing, is_one)))],
        )
    }

    fn figure_of(&self, thing: ThingId) -> Figure {
        let is_whole = self.program.things[thing].kind == Kind::Upgrade;
        Figure::Number(if is_whole { Style::Holding(0) } else { Style::Factor })
    }

    /// Whether its amount is written as a formula.
    fn is_worked_out(&self, gift: &Gift) -> bool {
        matches!(gift.amount, Expr::Slot(slot) if self.bases.contains_key(&slot))
    }

    fn is_taking(&self, gift: &Gift) -> bool {
        matches!(gift.amount, Expr::Slot(slot) if self.notes.takings.contains(&slot))
    }

    /// "Starts Frenzy: All generators earn ×7, for 77 sec".
    fn word_boost(&mut self, gift: &Gift) -> Text {
        let name = [("name", plain(&self.name(gift.thing)))];
        if self.is_taking(gift) {
            return self.say(TextKey::Stops, &name);
        }
        let mut words = self.say(TextKey::Starts, &name);
        let effects = &self.effects[gift.thing];
        if let Some(effects) = self.list_of(effects.len(), effects.iter().cloned()) {
            words = self.say(TextKey::BoostDoes, &[("start", words), ("effects", effects)]);
        }
        let timing = self.program.things[gift.thing].timing.as_ref();
        let Some(length) =
            timing.map(|timing| &timing.length).filter(|&length| *length != number(Num::MAX))
        else {
            return words;
        };
        let time = self.figure(length.clone(), Figure::Seconds);
        self.say_if_translated(TextKey::BoostLasts, &[("boost", words.clone()), ("time", time)])
            .unwrap_or(words)
    }

    pub(crate) fn word_chances(&mut self, giver: ThingId) -> Option<Vec<Text>> {
        let outcome = &self.program.things[giver].outcome;
        let gifts = || outcome.one_of.iter().flat_map(|choice| &choice.gives);
        let shown: HashSet<_> = gifts()
            .map(|gift| gift.thing)
            .filter(|&thing| !self.program.things[thing].hidden)
            .collect();
        if shown.is_empty() {
            return None;
        }
        let draws = self.figure(outcome.draws.clone(), Figure::Number(Style::Holding(0)));
        let summary =
            |total: usize| [("count", draws.clone()), ("total", plain(&total.to_string()))];
        if gifts().all(|gift| self.is_card(gift.thing)) {
            return Some(vec![self.say_if_translated(TextKey::DrawsCards, &summary(shown.len()))?]);
        }
        let summary =
            self.say_if_translated(TextKey::DrawsOutcomes, &summary(outcome.one_of.len()));
        if outcome.one_of.len() > MOST_CHANCES {
            return Some(vec![summary?]);
        }
        let mut lines = Vec::from_iter(summary.filter(|_| outcome.draws != number(1.0)));
        let weights: Vec<_> = outcome
            .one_of
            .iter()
            .map(|choice| choice.weight.clone().with(Binary::Max, number(0.0)))
            .collect();
        let total = chain(Binary::Add, weights.clone());
        for (choice, weight) in outcome.one_of.iter().zip(weights) {
            let percent = weight.with(Binary::Div, total.clone()).with(Binary::Mul, number(100.0));
            let percent = self.figure(percent, Figure::Number(Style::Rate));
            let gifts = choice.gives.iter().filter_map(|gift| {
                self.word_gift(gift, Source::Now(gift.amount.clone()), TextKey::AmountOf)
            });
            let gifts = gifts.collect();
            let what = match self.list(gifts) {
                Some(what) => what,
                None if choice.gives.is_empty() => self.say(TextKey::Nothing, &[]),
                None => self.say(TextKey::Secret, &[]),
            };
            lines.push(self.say(TextKey::Chance, &[("percent", percent), ("outcome", what)]));
        }
        Some(lines)
    }
}
