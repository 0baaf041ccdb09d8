//! Lowers `after`, `after_any` and `excludes` to parts of what a thing requires.

use std::collections::HashSet;

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Kind, Unary};
use indexmap::IndexSet;

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, chain, number};
use crate::model::{List, Name, Spanned};
use crate::names::Property;
use crate::{Code, Diagnostic};

/// A group that each of its own members names has as many links as members, squared.
const MOST_LINKS: usize = 200_000;

#[derive(Default)]
pub struct Links {
    pub after: IndexSet<ThingId>,
    pub after_any: IndexSet<ThingId>,
    /// Also those that name this one.
    pub excludes: IndexSet<ThingId>,
}

impl Lowered<'_> {
    pub(super) fn links(&mut self, context: &mut Context) {
        let mut count = 0;
        for (owner, spec) in self.specs.iter_enumerated() {
            let Some(access) = spec.access() else { continue };
            let [after, after_any, excludes] = [&access.after, &access.after_any, &access.excludes]
                .map(|names| self.linked(context, owner, names));
            if [&after, &after_any, &excludes].iter().all(|things| things.is_empty()) {
                continue;
            }
            count += after.len() + after_any.len() + excludes.len();
            if count > MOST_LINKS {
                let message = "`after`, `after_any` and `excludes` name over 200,000 things in all";
                let error = Diagnostic::new(Code::Limit, spec.key, message);
                return context
                    .report(error.hint("for a large group, write `requires` with `count(GROUP)`"));
            }
            if let Some(&both) = after.intersection(&excludes).next() {
                let message = format!(
                    "`{}` comes after `{}`, and also excludes it",
                    spec.id, self.specs[both].id
                );
                let error = Diagnostic::new(Code::BadValue, access.excludes.span, message);
                context.report(
                    error
                        .related(access.after.span, "it is needed here")
                        .hint("take it out of one of the two"),
                );
            }
            for &other in &excludes {
                if self.notes.links.entry(other).or_default().excludes.insert(owner) {
                    self.program.forks.push(vec![owner.min(other), owner.max(other)]);
                }
            }
            let links = self.notes.links.entry(owner).or_default();
            (links.after, links.after_any) = (after, after_any);
            links.excludes.extend(excludes);
        }
    }

    /// The things that a list names. In a group, the owner is passed over.
    fn linked(
        &self,
        context: &mut Context,
        owner: ThingId,
        names: &Spanned<List<Name>>,
    ) -> IndexSet<ThingId> {
        let mut things = IndexSet::new();
        let mut seen = HashSet::new();
        for name in names.iter().filter(|name| seen.insert(&*name.value)) {
            if self.names.thing(name) == Some(owner) {
                let error = Diagnostic::new(
                    Code::Loop,
                    name.span,
                    format!("`{}` names itself here", &*name.value),
                );
                context.report(error.hint("name another thing"));
            }
            things.extend(
                self.things_named(context, name, name.span)
                    .into_iter()
                    .filter(|&thing| thing != owner),
            );
        }
        things
    }

    /// What a thing's links ask for, each of which must hold.
    pub(super) fn link_conditions(&self, owner: ThingId) -> Vec<Expr> {
        let Some(links) = self.notes.links.get(&owner) else { return Vec::new() };
        let is_had = |&thing: &ThingId| match self.specs[thing].kind() {
            // Both may be held in parts.
            Kind::Currency | Kind::Generator => {
                self.count(thing).with(Binary::AtLeast, number(1.0))
            }
            _ => self.count(thing).truth(),
        };
        let mut conditions = Vec::new();
        // Being ruled out comes first, as it is the reason that will not pass.
        for other in &links.excludes {
            conditions.push(is_had(other).then(Unary::Not));
            // A challenge that is running may be won at any moment.
            if let Some(active) = self.names[*other].find(Property::Active) {
                conditions.push(Expr::Slot(active).then(Unary::Not));
            }
        }
        conditions.extend(links.after.iter().map(is_had));
        if !links.after_any.is_empty() {
            conditions.push(chain(Binary::Or, links.after_any.iter().map(is_had).collect()));
        }
        conditions
    }
}
