//! Says what to do for a milestone that has no description: "Earn 100 Coins."

use clicker_compiler::graph::Build;
use clicker_compiler::lower::GuardKey;
use clicker_compiler::names::{EntityId, Property};
use clicker_contract::TextKey;
use clicker_game::ir::{Binary, Figure, Kind};
use clicker_game::{Style, ThingId};

use crate::Presenter;
use crate::meaning::{Meaning, Need, Test};
use crate::text::{Text, plain};

impl Presenter<'_, '_, '_> {
    pub(crate) fn word_goal(&mut self, milestone: ThingId) -> Option<Text> {
        let need = self.need(milestone, GuardKey::When)?;
        if let Need::Test(test) = &need
            && let Some(words) = self.word_task(test)
        {
            return Some(words);
        }
        let is_owning = need.tests().iter().all(|(test, _)| self.is_about_owning(test));
        let what = self.phrase(&need, false)?;
        let key = if is_owning { TextKey::GoalIs } else { TextKey::Needs };
        self.say_if_translated(key, &[("what", what)])
    }

    fn is_about_owning(&self, test: &Test) -> bool {
        let thing = self.meanings.of(&test.measure).and_then(Meaning::count);
        thing.is_some_and(|it| matches!(self.specs[it].kind(), Kind::Currency | Kind::Generator))
    }

    /// For a test that has a verb of its own.
    fn word_task(&mut self, test: &Test) -> Option<Text> {
        let meaning = self.meanings.of(&test.measure)?;
        let is_for_one = test.wants_some();
        if !(test.op == Binary::AtLeast || is_for_one) {
            return None;
        }
        let (key, name) = match meaning {
            Meaning::Time => (TextKey::GoalTime, String::new()),
            Meaning::Clicks if !is_for_one => (TextKey::GoalClicks, String::new()),
            Meaning::Of(value @ EntityId::Value(_), ..) if !is_for_one => {
                (TextKey::GoalReach, self.name(value))
            }
            Meaning::Of(EntityId::Thing(thing), property, _) if self.can_name(thing) => {
                let key = match (property, self.specs[thing].kind()) {
                    (Property::Lifetime, _) if !is_for_one => TextKey::GoalEarn,
                    (Property::Own, _) if self.is_a_counter(thing) && !is_for_one => {
                        TextKey::GoalReach
                    }
                    (Property::Own, Kind::Upgrade | Kind::Milestone) if is_for_one => {
                        TextKey::GoalGet
                    }
                    (Property::Own, Kind::Challenge) if is_for_one => TextKey::GoalComplete,
                    (Property::Own, Kind::Action | Kind::Reset) if is_for_one => TextKey::GoalUse,
                    (Property::Own, Kind::Action | Kind::Reset) => TextKey::GoalUseTimes,
                    _ => return None,
                };
                (key, self.noun_after(thing, test.bound.constant()))
            }
            _ => return None,
        };
        let figure =
            if key == TextKey::GoalTime { Figure::Seconds } else { Figure::Number(Style::Factor) };
        let amount = self.measured(meaning, test.bound.clone(), figure);
        self.say_if_translated(key, &[("amount", amount), ("name", plain(&name))])
    }
}
