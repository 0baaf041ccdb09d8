//! Lowers what goes by the clock: `since`, cooldowns, boosts, events and automation.

use clicker_game::ir::{
    Automation, Binary, Expr, PRESENT_TICKS, Slot, TICKS, Timer, Timing, Unary, Visits,
};
use clicker_game::{Num, TICKS_PER_SECOND, ThingId};

use super::{GuardKey, Lowered};
use crate::diagnostics::Context;
use crate::graph::{Build, chain, choose, number};
use crate::model::{Action, Boost, Event, Every, Number, Section, Spanned};
use crate::names::Property;
use crate::{Code, Diagnostic};

const DEFAULT_VISIT_SECONDS: f64 = 10.0;

/// In whole ticks until the last step, so that no dust builds up as the game grows old.
pub(super) fn seconds_since(clock: Slot, mark: Slot) -> Expr {
    Expr::Slot(clock)
        .with(Binary::Sub, Expr::Slot(mark))
        .with(Binary::Div, number(TICKS_PER_SECOND))
}

impl Lowered<'_> {
    /// A duration that effects can change.
    pub(super) fn duration(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        property: Property,
        written: &Spanned<Number>,
    ) -> Expr {
        let base = self.number(context, owner, written);
        self.target(owner, property, base, Some(written.span))
    }

    /// Runs after the thing's triggers, since an event waits for its unlock.
    pub(super) fn timing(&mut self, context: &mut Context, owner: ThingId) -> Option<Timing> {
        let spec = self.specs[owner];
        let has_since = self.names[owner].find(Property::Since).is_some();
        if !has_since && !matches!(spec.section, Section::Boost(_)) {
            return None;
        }
        let used_at = self.graph.input();
        let count = self.count(owner);
        let since = seconds_since(TICKS, used_at);
        let unplayed = if has_since { Some(self.graph.input()) } else { None };
        let ago = since.clone().with(Binary::Add, unplayed.map_or(number(0.0), Expr::Slot));
        if has_since {
            self.define(owner, self.names[owner].declared(Property::Since), since.clone(), None);
            self.define(owner, self.names[owner].declared(Property::Ago), ago.clone(), None);
        }
        let mut timing = Timing {
            used_at,
            unplayed,
            length: number(Num::MAX),
            is_rested: number(true),
            visits: None,
        };
        match spec.section {
            Section::Action(Action { cooldown: Some(cooldown), .. }) => {
                timing.length = self.duration(context, owner, Property::Cooldown, cooldown);
                let is_over = ago.with(Binary::AtLeast, timing.length.clone());
                timing.is_rested = choose(count, is_over, number(true));
            }
            Section::Boost(Boost { lasts: Some(lasts), .. }) => {
                timing.length = self.duration(context, owner, Property::Lasts, lasts);
                let is_over = since.with(Binary::AtLeast, timing.length.clone());
                self.timer(owner, choose(count, is_over, number(false)));
            }
            Section::Event(event) => {
                let lasts =
                    self.number_or(context, owner, event.lasts.as_ref(), DEFAULT_VISIT_SECONDS);
                let span = spec.span_of(event.lasts.as_ref());
                timing.length = self.target(owner, Property::Lasts, lasts, Some(span));
                let visits = self.visits(context, owner, event, &timing.length);
                timing.is_rested = Expr::Slot(visits.is_here);
                timing.visits = Some(visits);
            }
            _ => {}
        }
        Some(timing)
    }

    /// An event's wait, before effects. `luck` picks it from a range.
    fn wait(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        every: &Spanned<Every>,
        luck: Slot,
    ) -> Expr {
        let (from, to) = match &every.value {
            Every::Fixed(wait) => return self.number(context, owner, &every.with(wait)),
            Every::Between { from, to } => (from.as_ref(), to.as_ref()),
        };
        let from = self.number_or(context, owner, from, 0.0);
        let spread = self.number_or(context, owner, to, Num::MAX).with(Binary::Sub, from.clone());
        if spread.constant().is_some_and(Num::is_negative) {
            let error = Diagnostic::new(Code::BadValue, every.span, "`from` is later than `to`");
            context.report(error.hint("swap the two"));
        }
        spread.with(Binary::Mul, Expr::Slot(luck)).with(Binary::Add, from)
    }

    fn visits(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        event: &Event,
        lasts: &Expr,
    ) -> Visits {
        let [is_here, since, turn, luck] = [(); 4].map(|()| self.graph.input());
        let written = event.every.as_ref();
        let base = written.map_or(number(1.0), |every| self.wait(context, owner, every, luck));
        let every =
            self.target(owner, Property::Every, base, Some(self.specs[owner].span_of(written)));
        let is_unlocked = self.program.things[owner].unlocked.map_or(number(true), Expr::Slot);
        // A wait of 0 is still a tick, so that an event never leaves and comes at once.
        let waited = seconds_since(PRESENT_TICKS, since);
        let is_due = waited
            .clone()
            .with(Binary::AtLeast, every)
            .with(Binary::And, waited.with(Binary::Above, number(0.0)));
        let is_over = seconds_since(TICKS, since).with(Binary::AtLeast, lasts.clone());
        self.timer(
            owner,
            choose(Expr::Slot(is_here), is_over, choose(is_unlocked, is_due, number(false))),
        );
        Visits { is_here, since, turn, luck }
    }

    fn timer(&mut self, owner: ThingId, ready: Expr) {
        let ready = self.graph.add(ready, None);
        self.program.timers.push(Timer { thing: owner, ready });
    }

    /// Runs last, since it is ready only when everything else about the thing allows.
    pub(super) fn automation(
        &mut self,
        context: &mut Context,
        owner: ThingId,
    ) -> Option<Automation> {
        let spec = self.specs[owner];
        let written = spec.automation()?;
        let key = if spec.kind().is_used() { GuardKey::AutoUse } else { GuardKey::AutoBuy };
        let is_available = self.condition(context, owner, key, written);
        let thing = &self.program.things[owner];
        let Some(offer) = &thing.offer else {
            let error = Diagnostic::new(
                Code::BadValue,
                written.key,
                "there is no `cost`, so it cannot be bought",
            );
            return context.fail(error.hint("add a `cost`, or remove `auto_buy`"));
        };
        let is_off = self.graph.input();
        let has_room = Expr::Slot(thing.count)
            .with(Binary::AtMost, thing.limit.clone().with(Binary::Sub, number(1.0)));
        let mut needs = vec![
            Expr::Slot(is_off).then(Unary::Not),
            is_available.clone(),
            offer.requires.clone(),
            has_room,
        ];
        needs.extend(thing.unlocked.map(Expr::Slot));
        // Only the player may throw a challenge's run away.
        let ended =
            thing.ends.iter().filter_map(|&challenge| self.program.things[challenge].active);
        if !thing.ends.is_empty() {
            needs.push(chain(Binary::Or, ended.map(Expr::Slot).collect()).then(Unary::Not));
        }
        needs.extend(thing.timing.as_ref().map(|timing| timing.is_rested.clone()));
        needs.extend(offer.price.iter().map(|share| {
            Expr::Slot(self.program.stocks[share.stock].held)
                .with(Binary::AtLeast, share.amount.clone())
        }));
        // Nested, so that the scheduler sees that each need matters only once those before it hold.
        let ready =
            needs.into_iter().rev().reduce(|rest, need| choose(need, rest, number(false)))?;
        // In `manager and self.cost < 100`, the switch must not come and go with the price.
        let written = match &is_available {
            Expr::Slot(slot) => self.graph.formula(*slot),
            _ => None,
        };
        let is_available = match written {
            Some(Expr::Chain(first, rest)) if rest[0].0 == Binary::And => (**first).clone(),
            _ => is_available,
        };
        self.program.automated.push(owner);
        Some(Automation { is_off, is_available, ready: self.graph.add(ready, None) })
    }
}
