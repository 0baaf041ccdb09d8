//! Works out what each reset clears and keeps.

use std::collections::{BTreeMap, HashSet};

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Clear, Expr, Kind, Program, StockId};

use super::{Guard, GuardKey, Lowered};
use crate::diagnostics::{Context, suggest};
use crate::graph::{Build, chain, number};
use crate::model::{Clearing, Keeps, Section};
use crate::names::Subject;
use crate::{Code, Diagnostic, Span};

impl Lowered<'_> {
    /// Each after those that it includes.
    pub(super) fn resets(&mut self, context: &mut Context) {
        let mut waiting = Vec::new();
        for owner in self.specs.keys().filter(|&it| self.specs[it].clearing().is_some()) {
            waiting.push((owner, self.included(context, owner)));
        }
        let mut done = HashSet::new();
        while let Some(next) =
            waiting.iter().position(|(_, all)| all.iter().all(|it| done.contains(it)))
        {
            let (owner, included) = waiting.remove(next);
            self.reset(context, owner, &included);
            done.insert(owner);
        }
        if let Some(&(owner, _)) = waiting.first() {
            let spec = self.specs[owner];
            let error = Diagnostic::new(
                Code::Loop,
                spec.span,
                format!("the `includes` of `{}` lead round in a circle", spec.id),
            );
            context.report(error.hint("a reset includes those of the layers below it"));
        }
    }

    fn included(&self, context: &mut Context, owner: ThingId) -> Vec<ThingId> {
        let Section::Reset(reset) = self.specs[owner].section else { return Vec::new() };
        reset.includes.iter().filter_map(|name| self.reset_named(context, name)).collect()
    }

    fn reset(&mut self, context: &mut Context, owner: ThingId, included: &[ThingId]) {
        let spec = self.specs[owner];
        let Some(reset) = spec.clearing() else { return };
        // Such a challenge takes over what its reset clears.
        if spec.kind() == Kind::Challenge && reset.clears.is_none() {
            return;
        }
        // Each thing that it clears, with the conditions on which it is kept after all.
        let cleared = self.cleared(context, owner, reset).into_iter();
        let mut cleared: BTreeMap<_, _> = cleared.map(|thing| (thing, Vec::new())).collect();
        // One that it neither lists nor keeps itself is kept only if each of those would keep it.
        let mut inherited = BTreeMap::<_, Vec<_>>::new();
        for clear in included.iter().flat_map(|&other| &self.program.things[other].clears) {
            inherited.entry(clear.thing).or_default().push(clear.is_kept.clone());
        }
        inherited.retain(|thing, _| !cleared.contains_key(thing));
        cleared.extend(inherited.keys().map(|&thing| (thing, Vec::new())));
        let mut seen = HashSet::new();
        for (name, span, mut condition) in self.kept(context, owner, reset) {
            if !seen.insert(name) {
                continue;
            }
            // In a slot of its own, or a long one would be copied for each member of a group.
            if condition != number(true) {
                condition = self.graph.add(condition, None);
            }
            for thing in self.things_and_choices(context, name, span) {
                cleared.entry(thing).and_modify(|conditions| conditions.push(condition.clone()));
            }
        }
        let clears = cleared.into_iter().map(|(thing, kept)| match inherited.remove(&thing) {
            Some(by_others) if kept.is_empty() => {
                Clear { thing, is_kept: chain(Binary::And, by_others) }
            }
            _ => Clear { thing, is_kept: chain(Binary::Or, kept) },
        });
        self.program.things[owner].clears =
            clears.filter(|clear| clear.is_kept != number(true)).collect();
        let paid =
            if self.program.things[owner].refunds { self.note_payments(owner) } else { Vec::new() };
        if spec.kind() == Kind::Reset && spec.requires().is_none() {
            self.require_a_reward(context, owner, paid);
        }
    }

    /// Has the game keep count of what is paid for each thing that a reset clears. Gives those counts.
    fn note_payments(&mut self, reset: ThingId) -> Vec<Expr> {
        let mut paid = Vec::new();
        for Clear { thing, .. } in self.program.things[reset].clears.clone() {
            let Some(offer) = &mut self.program.things[thing].offer else { continue };
            offer.paid.resize_with(offer.price.len(), || self.graph.input());
            paid.extend(offer.paid.iter().copied().map(Expr::Slot));
        }
        paid
    }

    fn cleared(&self, context: &mut Context, owner: ThingId, reset: &Clearing) -> Vec<ThingId> {
        let spec = self.specs[owner];
        if let Some(names) = &reset.clears {
            let mut seen = HashSet::new();
            let names = names.iter().filter(|name| seen.insert(&*name.value));
            return names
                .flat_map(|name| self.things_and_choices(context, name, name.span))
                .collect();
        }
        if matches!(spec.section, Section::Reset(reset) if !reset.includes.is_empty()) {
            return Vec::new();
        }
        if self.names.section(Kind::Reset).len() > 1 && !spec.is_damaged {
            let message =
                format!("the theme has several resets, so `{}` must say what it `clears`", spec.id);
            let hint = "list ids and groups: clears = [\"generators\", \"upgrades\", \"coins\"]";
            context.report(Diagnostic::new(Code::MissingKey, spec.span, message).hint(hint));
            return Vec::new();
        }
        self.cleared_by_default(owner).collect()
    }

    /// Each name in `keeps`, with its place and its condition.
    fn kept<'r>(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        reset: &'r Clearing,
    ) -> Vec<(&'r str, Span, Expr)> {
        match reset.keeps.as_deref() {
            None => Vec::new(),
            Some(Keeps::Always(names)) => {
                names.iter().map(|name| (&*name.value, name.span, number(true))).collect()
            }
            Some(Keeps::While(conditions)) => conditions
                .iter()
                .map(|(name, holds)| {
                    let group = self.names.group(name).map(Subject::Group);
                    let kept = group.or(self.names.by_id.get(name).copied().map(Subject::One));
                    let condition = match kept {
                        Some(kept) => self.guard(context, owner, GuardKey::Keeps(kept), holds),
                        None => self.number(context, owner, holds),
                    };
                    (&**name, holds.key, condition)
                })
                .collect(),
        }
    }

    /// What a reset requires where it does not say: that it gives at least 1 of something, or has
    /// something of `paid` to refund.
    fn require_a_reward(&mut self, context: &mut Context, owner: ThingId, paid: Vec<Expr>) {
        let refund =
            if paid.is_empty() { None } else { Some(self.graph.fold(Binary::Add, paid).truth()) };
        let spec = self.specs[owner];
        let rules = &mut self.program.things[owner];
        let gifts = rules.outcome.gifts();
        let gives_one: Vec<_> = gifts
            .map(|gift| gift.amount.clone().with(Binary::AtLeast, number(1.0)))
            .chain(refund)
            .collect();
        if gives_one.is_empty() && !self.names[owner].is_damaged {
            let message = format!("`{}` gives nothing, so it needs `requires`", spec.id);
            let error = Diagnostic::new(Code::MissingKey, spec.span, message);
            context.report(error.hint("say when it can be used, or add what it `gives`"));
        }
        let Some(offer) = &mut rules.offer else { return };
        let holds = chain(Binary::Or, gives_one);
        if offer.requires == number(true) {
            offer.requires = holds.clone();
            self.notes.guards.push(Guard { owner, key: GuardKey::Requires, holds });
        } else {
            self.also_require(owner, holds);
        }
    }

    /// A choice is cleared and kept with its entry.
    fn things_and_choices(&self, context: &mut Context, name: &str, span: Span) -> Vec<ThingId> {
        let things = self.things_named(context, name, span).into_iter();
        things.flat_map(|thing| std::iter::once(thing).chain(self.names.choices(thing))).collect()
    }

    pub fn things_named(&self, context: &mut Context, name: &str, span: Span) -> Vec<ThingId> {
        if let Some(group) = self.names.group(name) {
            return self.names.members(group).to_vec();
        }
        let thing = self.names.thing(name);
        if thing.is_none() && !self.names.is_lost(name) {
            context.report_name(span, |_| {
                let known = self.specs.iter().map(|spec| spec.id).chain(self.names.group_names());
                let error = Diagnostic::new(
                    Code::UnknownName,
                    span,
                    format!("no thing or group is called `{name}`"),
                );
                error.hint(suggest::thing(name, known))
            });
        }
        Vec::from_iter(thing)
    }

    /// Currencies, generators, upgrades and boosts, but for cards, prestige currencies and
    /// whatever is priced in them.
    fn cleared_by_default(&self, reset: ThingId) -> impl Iterator<Item = ThingId> {
        let prestige = prestige_stocks(&self.program, reset);
        self.specs.keys().filter(move |&id| {
            let thing = &self.program.things[id];
            match thing.kind {
                Kind::Currency => !thing.stock.is_some_and(|stock| prestige.contains(&stock)),
                Kind::Upgrade if thing.offer.is_none() => self.specs[id].start().is_some(),
                Kind::Generator | Kind::Upgrade | Kind::Boost => {
                    !thing.price().iter().any(|share| prestige.contains(&share.stock))
                }
                Kind::Fight => true,
                Kind::Milestone | Kind::Action | Kind::Event | Kind::Reset => false,
                Kind::Challenge | Kind::Story | Kind::Choice => false,
            }
        })
    }
}

/// The currencies that a reset gives, other than the main one.
pub fn prestige_stocks(program: &Program, reset: ThingId) -> HashSet<StockId> {
    let given = program.things[reset].outcome.gifts().map(|gift| &program.things[gift.thing]);
    let stocks = given.filter(|thing| thing.kind == Kind::Currency).filter_map(|thing| thing.stock);
    stocks.filter(|&stock| stock != program.main_stock).collect()
}
