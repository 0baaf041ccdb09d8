//! Which milestones the progress bar may follow: those that something in view leads to.

use clicker_compiler::graph::{Build, chain, number};
use clicker_compiler::lower::GuardKey;
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Goal, Kind};
use typed_index_collections::TiVec;

use super::Presenter;
use super::meaning::Need;

/// A thing with more givers than this is taken to be in view.
const MOST_GIVERS: usize = 8;

/// For each thing, those that may give it.
type Givers = TiVec<ThingId, Vec<ThingId>>;

impl Presenter<'_, '_, '_> {
    pub(super) fn goals(&self) -> Vec<Goal> {
        let things = &self.program.things;
        let mut givers: Givers = things.iter().map(|_| Vec::new()).collect();
        for (giver, thing) in things.iter_enumerated().filter(|(_, thing)| thing.offer.is_some()) {
            thing.outcome.gifts().for_each(|gift| givers[gift.thing].push(giver));
        }
        let milestones =
            things.keys().filter(|&id| things[id].kind == Kind::Milestone && !things[id].hidden);
        let goal = |milestone| {
            let need = self.need(milestone, GuardKey::When).filter(|_| self.can_name(milestone));
            Goal {
                milestone,
                is_in_view: need.map_or(number(false), |need| self.is_led_to(&need, &givers)),
            }
        };
        milestones.map(goal).collect()
    }

    fn is_led_to(&self, need: &Need, givers: &Givers) -> Expr {
        let each = |parts: &[Need]| parts.iter().map(|part| self.is_led_to(part, givers)).collect();
        match need {
            Need::All(parts) => chain(Binary::And, each(parts)),
            Need::Any(parts) => chain(Binary::Or, each(parts)),
            Need::Test(test) => {
                let drivers = self.meanings.drivers(&test.measure).into_iter();
                let things =
                    drivers.map(|driver| driver.meaning.thing().filter(|_| !test.wants_none()));
                let ways: Vec<_> = things
                    .map(|thing| thing.map_or(number(true), |thing| self.is_in_view(thing, givers)))
                    .collect();
                if ways.is_empty() { number(true) } else { chain(Binary::Or, ways) }
            }
        }
    }

    fn is_in_view(&self, id: ThingId, givers: &Givers) -> Expr {
        let is_unlocked =
            |id: ThingId| self.program.things[id].unlocked.map_or(number(true), Expr::Slot);
        let thing = &self.program.things[id];
        if givers[id].len() > MOST_GIVERS {
            return number(true);
        }
        // A boost shows only while it runs, and an entry once it is told.
        let shows = if matches!(thing.kind, Kind::Boost | Kind::Story) {
            number(false)
        } else {
            is_unlocked(id)
        };
        let ways = [shows, Expr::Slot(thing.count)]
            .into_iter()
            .chain(givers[id].iter().copied().map(is_unlocked));
        chain(Binary::Or, ways.collect()).truth()
    }
}
