//! Putting workers to work. A trigger takes them off again when there are too few.

use super::{Game, Refusal};
use crate::{Num, ThingId};

impl Game<'_> {
    /// Sets how many work at a job. An activity takes its worker from any other.
    pub fn assign(&mut self, id: ThingId, workers: u64) -> Result<(), Refusal> {
        let thing = self.rules.thing(id);
        let wanted = Num::from(workers);
        let job = thing.job.as_ref().ok_or(Refusal::NotAJob)?;
        if wanted > self.count(id) {
            if thing.hidden {
                return Err(Refusal::Locked);
            }
            self.check(id, false)?;
            if !self.sheet.eval(&thing.limit).at_least(wanted) {
                return Err(Refusal::AtLimit);
            }
            if wanted > self.most_workers(id) {
                return Err(Refusal::TooFewFree);
            }
            for other in self.rules.program.things.iter().filter(|_| job.is_activity) {
                if other.job.as_ref().is_some_and(|other| other.staff == job.staff) {
                    self.sheet.set(other.count, Num::ZERO);
                }
            }
        }
        self.sheet.set(thing.count, wanted);
        self.settle();
        Ok(())
    }

    /// The most that could be assigned to a job now.
    pub fn most_workers(&self, id: ThingId) -> Num {
        let thing = self.rules.thing(id);
        let available = thing.job.as_ref().map_or(Num::ZERO, |job| self.sheet.eval(&job.available));
        self.count(id) + available.min(self.room(thing).into())
    }
}
