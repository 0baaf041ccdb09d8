//! Lowers `staff`: a job's count is an input that the player sets, and a trigger lowers.

use std::collections::BTreeMap;

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Job, Kind, Unary};

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, choose, number};
use crate::names::Property;
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    pub(super) fn jobs(&mut self, context: &mut Context) {
        let currencies = self.names.section(Kind::Currency).iter();
        let mut by_staff: BTreeMap<_, _> =
            currencies.map(|&currency| (currency, Vec::new())).collect();
        for (job, spec) in self.specs.iter_enumerated() {
            let staff = spec.staff().and_then(|staff| self.names.thing(staff));
            if let Some(jobs) = staff.and_then(|staff| by_staff.get_mut(&staff)) {
                jobs.push(job);
                self.check_job(context, job);
            }
        }
        for (staff, jobs) in by_staff {
            self.share_out(staff, &jobs);
        }
    }

    /// Each job may have the workers that those before it leave, so the last loses them first.
    fn share_out(&mut self, staff: ThingId, jobs: &[ThingId]) {
        let mut total = self.count(staff).then(Unary::Floor);
        let free = self.names[staff].declared(Property::Free);
        let is_activity = self.program.things[staff].limit == number(1.0);
        if is_activity {
            // A save from before the cap may hold more.
            total = total.with(Binary::Min, number(1.0));
        }
        let left_by =
            |busy: Expr| total.clone().with(Binary::Sub, busy).with(Binary::Max, number(0.0));
        let mut busy = number(0.0);
        for &job in jobs {
            let workers = self.count(job);
            let most = left_by(busy.clone()).with(Binary::Min, self.places(job));
            // An update may have made a job of a generator that was owned in parts.
            let most = most.with(Binary::Min, workers.clone()).then(Unary::Floor);
            let is_over = workers.clone().with(Binary::Above, most.clone());
            self.adjust(job, self.program.things[job].count, is_over, most);
            let available =
                if is_activity { left_by(workers.clone()) } else { Expr::Slot(free.slot) };
            self.program.things[job].job = Some(Job { staff, is_activity, available });
            self.also_require(job, self.count(staff).with(Binary::AtLeast, number(1.0)));
            busy = self.graph.add(busy.with(Binary::Add, workers), None);
        }
        self.define(staff, free, left_by(busy), None);
    }

    /// Workers in a job that is off the page could never be freed, so it holds only its `start`.
    fn places(&self, job: ThingId) -> Expr {
        let job = &self.program.things[job];
        let limit = job.limit.clone().with(Binary::Max, number(0.0));
        let start = job.start.clone().with(Binary::Max, number(0.0));
        let when_closed = start.with(Binary::Min, limit.clone());
        match job.unlocked {
            _ if job.hidden => when_closed,
            Some(unlocked) => choose(Expr::Slot(unlocked), limit, when_closed),
            None => limit,
        }
    }

    fn check_job(&self, context: &mut Context, job: ThingId) {
        let spec = self.specs[job];
        let (Some(generator), Some(staff)) = (spec.generator(), spec.staff()) else { return };
        for (key, span) in [
            ("cost", spec.cost().map(|cost| cost.key)),
            ("growth", spec.growth().map(|growth| growth.key)),
            ("sell", generator.sell.as_ref().map(|sell| sell.key)),
            ("gives", spec.gives().map(|gives| gives.key)),
            ("auto_buy", spec.automation().map(|auto| auto.key)),
        ] {
            if span.is_some() {
                let error = Diagnostic::new(
                    Code::BadValue,
                    span,
                    format!("a job is not bought, so it takes no `{key}`"),
                );
                let hint = format!(
                    "remove `{key}`; for a price, let an action give more `{}`",
                    &*staff.value
                );
                context.report(error.related(staff.key, "this makes it a job").hint(hint));
            }
        }
        if self.supplied.contains(&job) || self.stock_of.contains_key(&job) {
            let message = format!("`{}` is a job, so nothing can earn, give or cost it", spec.id);
            let error = Diagnostic::new(Code::BadValue, staff.key, message);
            context.report(error.hint(format!("earn or give `{}` instead", &*staff.value)));
        }
    }
}
