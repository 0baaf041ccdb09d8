//! Boosts that run out, and events that come and go.

use super::luck::Luck;
use super::{Game, Notice};
use crate::ir::{PRESENT_TICKS, TICKS, Timing, Visits};
use crate::{Num, ThingId};

impl Game<'_> {
    /// Step 2 of a tick.
    pub(super) fn run_timers(&mut self) {
        for timer in &self.rules.program.timers {
            if !self.sheet.holds(&timer.ready) {
                continue;
            }
            let id = timer.thing;
            let thing = &self.rules.program.things[timer.thing];
            self.firings += 1;
            match &thing.timing {
                Some(Timing { visits: Some(visits), .. })
                    if self.sheet.get(visits.is_here).is_zero() =>
                {
                    // Its wait stands still then, but an effect may shorten it.
                    if self.is_away {
                        continue;
                    }
                    self.sheet.set(visits.is_here, Num::ONE);
                    self.sheet.set(visits.since, self.sheet.get(TICKS));
                    self.announce(Notice::Came(id));
                }
                Some(Timing { visits: Some(visits), .. }) => self.send_away(id, visits),
                _ => self.sheet.set(thing.count, Num::ZERO),
            }
            self.sheet.update();
        }
    }

    /// Starts an event's next wait.
    pub(super) fn send_away(&mut self, event: ThingId, visits: &Visits) {
        self.sheet.set(visits.is_here, Num::ZERO);
        self.sheet.set(visits.since, self.sheet.get(PRESENT_TICKS));
        self.sheet.add(visits.turn, Num::ONE);
        self.draw_wait(event, visits);
    }

    /// Each wait has luck of its own, so an event that is left alone changes no other draw.
    pub(super) fn draw_wait(&mut self, event: ThingId, visits: &Visits) {
        let name = crate::rules::hash(self.rules.id(event).as_bytes());
        let turn = self.sheet.get(visits.turn).to_f64() as u64;
        self.sheet.set(visits.luck, Luck::new(self.luck.seed ^ name, turn).draw().into());
    }

    /// Lets cooldowns run on through seconds in which nothing else happens.
    pub(super) fn cool_down(&mut self, seconds: Num) {
        for thing in &self.rules.program.things {
            if let Some(unplayed) = thing.timing.as_ref().and_then(|timing| timing.unplayed) {
                self.sheet.add(unplayed, seconds);
            }
        }
        self.settle();
    }

    /// Sets a thing's timers going from now.
    pub(super) fn restart_timers(&mut self, thing: ThingId) {
        let Some(timing) = &self.rules.thing(thing).timing else { return };
        self.sheet.set(timing.used_at, self.sheet.get(TICKS));
        if let Some(unplayed) = timing.unplayed {
            self.sheet.set(unplayed, Num::ZERO);
        }
        if let Some(visits) = &timing.visits {
            self.send_away(thing, visits);
        }
    }
}
