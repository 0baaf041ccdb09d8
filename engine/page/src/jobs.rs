//! How the templates see a job, and the workers that are free.

use clicker_compiler::graph::{Build, chain, number};
use clicker_compiler::names::Property;
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr};
use serde::Serialize;

use super::Presenter;
use super::live::Live;
use super::things::Mention;

#[derive(Serialize)]
pub(super) struct JobView {
    is_activity: bool,
    can_grow: Live,
    is_manned: Live,
}

/// A currency that works at jobs.
#[derive(Serialize)]
pub(super) struct Staff {
    currency: Mention,
    free: Live,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn job(&mut self, id: ThingId) -> Option<JobView> {
        let thing = &self.program.things[id];
        let job = thing.job.as_ref()?;
        let workers = Expr::Slot(thing.count);
        let has_room = workers
            .clone()
            .with(Binary::Add, number(1.0))
            .with(Binary::AtMost, thing.limit.clone());
        let needs = vec![thing.offer.as_ref()?.requires.clone(), job.available.clone(), has_room];
        Some(JobView {
            is_activity: job.is_activity,
            can_grow: self.watch(chain(Binary::And, needs)),
            is_manned: self.watch(workers),
        })
    }

    pub(super) fn staff(&mut self, currency: ThingId) -> Option<Staff> {
        let free = self.watch(Expr::Slot(self.names[currency].find(Property::Free)?));
        Some(Staff { currency: self.mention(self.program.things[currency].stock?), free })
    }
}
