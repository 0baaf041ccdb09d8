//! How the templates see a challenge.

use clicker_compiler::graph::{Build, choose, number};
use clicker_contract::TextKey;
use clicker_game::ir::{Binary, Expr, Unary};
use clicker_game::{Num, ThingId};
use serde::Serialize;

use super::Presenter;
use super::live::{Line, Live};
use super::text::{Text, plain};

#[derive(Serialize)]
pub(super) struct ChallengeView {
    /// Empty if it cannot be put into words.
    goal: Text,
    pub(super) rewards: Vec<Text>,
    is_active: Live,
    is_outside: Live,
    /// From 0 to 1, and 0 outside it.
    progress: Live,
    /// The same, as a whole percentage.
    percent: Live,
    /// Whether it can be completed without limit.
    is_endless: bool,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn challenge(&mut self, id: ThingId) -> Option<ChallengeView> {
        let thing = &self.program.things[id];
        let active = Expr::Slot(thing.active?);
        let progress = choose(active.clone(), thing.progress.clone(), number(0.0));
        Some(ChallengeView {
            goal: self.word_condition(id).unwrap_or_default(),
            rewards: Vec::new(),
            percent: self.watch(whole_percent(progress.clone())),
            progress: self.watch(progress),
            is_endless: thing.limit == number(Num::MAX),
            is_outside: self.watch(active.clone().then(Unary::Not)),
            is_active: self.watch(active),
        })
    }

    /// What a reset's dialog says is lost while a challenge that it ends is running.
    pub(super) fn word_ending(&mut self, challenge: ThingId) -> Option<Line> {
        let thing = &self.program.things[challenge];
        let active = Expr::Slot(thing.active.filter(|_| !thing.hidden)?);
        let name = plain(&self.name(challenge));
        let percent = self.live(whole_percent(thing.progress.clone()));
        let fillings = [("name", name.clone()), ("percent", percent)];
        let words = self.say_if_translated(TextKey::EndsChallenge, &fillings).unwrap_or(name);
        Some(Line { words, applies: self.watch(active) })
    }

    /// The reason that a challenge has beside its own.
    pub(super) fn word_other_challenge(&mut self, id: ThingId) -> Option<Line> {
        let is_outside = Expr::Slot(self.program.things[id].active?).then(Unary::Not);
        let applies = self.notes.is_in_a_challenge.clone()?.with(Binary::And, is_outside);
        Some(Line { words: self.say(TextKey::OtherChallenge, &[]), applies: self.watch(applies) })
    }
}

fn whole_percent(share: Expr) -> Expr {
    share.with(Binary::Mul, number(100.0)).then(Unary::Floor)
}
