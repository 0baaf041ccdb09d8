//! What is for sale, and is not bought before the ending.

use std::collections::HashSet;

use clicker_game::ThingId;

use crate::play::{First, Goal, Log};
use crate::report::middle_game;
use crate::study::Study;

impl Study<'_, '_> {
    /// The games of the one whose time is the game's length.
    pub(crate) fn main_games(&self) -> &[Log] {
        self.judges().next().map_or(&[], |(_, logs)| logs)
    }

    /// Whether the theme has an end, and that has been reached.
    pub(crate) fn is_finished(&self) -> bool {
        let logs = self.main_games();
        matches!(self.goal, Goal::Stated) && !logs.is_empty() && middle_game(logs).goal.is_some()
    }

    /// What half of the main games or more go without.
    pub(crate) fn unbought(&self) -> Vec<ThingId> {
        let logs = self.main_games();
        self.wanting(|thing| {
            2 * logs.iter().filter(|log| log.had(First::Bought(thing))).count() > logs.len()
        })
    }

    /// What nobody buys, and nobody could.
    pub(crate) fn out_of_reach(&self) -> Vec<ThingId> {
        let all = || self.logs.iter().flat_map(|(_, logs)| logs);
        let mut things = self.wanting(|thing| all().any(|log| log.had(First::Bought(thing))));
        let finished = || all().filter(|log| log.goal.is_some());
        things.retain(|thing| {
            finished().all(|log| log.too_dear.contains(thing) || !log.was_offered(*thing))
        });
        things
    }

    /// Leaves out what is rightly not bought: a way that was not taken, and what is for afterwards.
    fn wanting(&self, is_bought: impl Fn(ThingId) -> bool) -> Vec<ThingId> {
        let shop = self.shop;
        let traits = &shop.pacing.traits;
        let priced = shop.catalogue.listings.iter().filter(|it| !it.thing.price().is_empty());
        let (bought, mut unbought): (Vec<_>, Vec<_>) =
            priced.map(|listing| listing.id).partition(|&thing| is_bought(thing));
        // The last steps of a series for several members are there for those who play on.
        let begun: HashSet<_> =
            bought.iter().filter_map(|&thing| Some(&traits[thing].series.as_ref()?.id)).collect();
        let excused = self.excused(&unbought);
        unbought.retain(|&thing| {
            let series = traits[thing].series.as_ref();
            !excused.contains(&thing)
                && !series.is_some_and(|it| it.own_step.is_none() && begun.contains(&it.id))
        });
        unbought
    }

    fn excused(&self, unbought: &[ThingId]) -> HashSet<ThingId> {
        let shop = self.shop;
        let mut excused: HashSet<ThingId> = shop.pacing.never.clone();
        excused.extend(self.main_games().iter().flat_map(|log| &log.passed_over));
        excused.extend(shop.rules.things().filter(|&thing| shop.program.things[thing].is_ending));
        loop {
            let known = excused.len();
            for &thing in unbought {
                if shop.pacing.traits[thing].needs.iter().any(|need| excused.contains(need)) {
                    excused.insert(thing);
                }
            }
            if excused.len() == known {
                return excused;
            }
        }
    }
}
