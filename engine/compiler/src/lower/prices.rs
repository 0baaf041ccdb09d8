//! Lowers prices: `cost × growth ^ bought`, then effects, then rounded up.

use clicker_game::ir::{Binary, Expr, Geometric, Offer, Share, Slot, Unary};
use clicker_game::{Num, ThingId};

use super::Lowered;
use super::targets::Entry;
use crate::diagnostics::Context;
use crate::graph::{Build, choose, number};
use crate::model::{Amount, List, Name, Section, Spanned};
use crate::names::Property;
use crate::{Code, Diagnostic};

pub const DEFAULT_GROWTH: f64 = 1.15;

impl Lowered<'_> {
    pub(super) fn offer(&mut self, context: &mut Context, owner: ThingId) -> Option<Offer> {
        let spec = self.specs[owner];
        let requires = self.requirement(context, owner);
        let sell = spec.generator().and_then(|generator| generator.sell.as_ref());
        let sell = sell.map(|share| self.number(context, owner, share));
        let (price, geometric) = match spec.cost() {
            Some(cost) => self.price(context, owner, cost),
            None if spec.staff().is_some() => (Vec::new(), None),
            None => {
                self.check_priceless(context, owner);
                if !spec.kind().is_used() {
                    return None;
                }
                (Vec::new(), None)
            }
        };
        let geometric = geometric
            .filter(|_| requires.is_none() && (spec.kind().is_used() || spec.gives().is_none()));
        Some(Offer {
            price,
            geometric,
            requires: requires.unwrap_or(number(true)),
            sell,
            paid: Vec::new(),
        })
    }

    fn check_priceless(&self, context: &mut Context, owner: ThingId) {
        let spec = self.specs[owner];
        if self.names[owner].is_damaged {
            return;
        }
        let can_be_had = spec.start().is_some()
            || self.supplied.contains(&owner)
            || self.names.lost.contains(spec.id);
        if spec.goods().is_some() && !can_be_had {
            let message = format!("`{}` has no `cost`, so nobody can ever get it", spec.id);
            let hint = "add a line such as `cost = 10`, a `start`, or something that `gives` it";
            context.report(Diagnostic::new(Code::MissingKey, spec.span, message).hint(hint));
        }
        let access = spec.goods().map(|goods| &goods.access);
        let requires = access.and_then(|access| access.requires.as_ref());
        let key_of =
            |names: &Spanned<List<Name>>| if names.is_empty() { None } else { Some(names.key) };
        let sell = spec.generator().and_then(|generator| generator.sell.as_ref());
        for (key, span) in [
            ("growth", spec.growth().map(|growth| growth.key)),
            ("requires", requires.map(|requires| requires.key)),
            ("after", access.and_then(|access| key_of(&access.after))),
            ("after_any", access.and_then(|access| key_of(&access.after_any))),
            ("sell", sell.map(|sell| sell.key)),
            ("gives", spec.goods().and(spec.gives()).map(|gives| gives.key)),
        ] {
            if span.is_some() {
                let error = Diagnostic::new(
                    Code::BadValue,
                    span,
                    format!("`{key}` means nothing without a `cost`"),
                );
                context.report(error.hint(format!("add a `cost`, or remove `{key}`")));
            }
        }
    }

    fn price(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        cost: &Spanned<Amount>,
    ) -> (Vec<Share>, Option<Geometric>) {
        let spec = self.specs[owner];
        let own = [Property::Own, Property::Bought, Property::Rank]
            .map(|count| self.names[owner].find(count));
        let bought = Expr::Slot(self.names[owner].slot(Property::Bought));
        let entries = self.own_entries(context, owner, Property::Cost, cost);
        let mut is_own_curve = false;
        for (entry, base_cost) in entries.iter().zip(self.names[owner].entries(Property::BaseCost))
        {
            entry.recipe.base.each_read(&mut |slot| is_own_curve |= own.contains(&Some(slot)));
            self.graph.define(
                base_cost.slot,
                replaced(&entry.recipe.base, &Vec::from_iter(own.into_iter().flatten()), 0.0),
                None,
            );
        }
        if is_own_curve && let Some(growth) = spec.growth() {
            let message = "this `cost` reads its own count, so it takes no `growth`";
            let error = Diagnostic::new(Code::BadValue, growth.key, message);
            context
                .report(error.related(cost.span, "the count is read here").hint("remove `growth`"));
        }
        let default = if is_own_curve || spec.kind().is_used() { 1.0 } else { DEFAULT_GROWTH };
        let growth = self.number_or(context, owner, spec.growth(), default);
        self.notes.prices.push((growth.clone(), spec.span_of(spec.growth())));

        let plain_growth = growth.constant().filter(|&growth| growth >= Num::ONE);
        let mut geometric = plain_growth.map(|growth| Geometric { growth, exact: Vec::new() });
        let mut price = Vec::new();
        for Entry { mut recipe, span } in entries {
            let target = recipe.target;
            self.notes.prices.push((recipe.base.clone(), span));
            if recipe.base.constant().is_none() || !self.has_only_plain_factors(owner, target) {
                geometric = None;
            }
            recipe.growth = if !is_own_curve {
                Some(growth.clone().with(Binary::Pow, bought.clone()))
            } else {
                None
            };
            let exact = self.modify(recipe).with(Binary::Max, number(0.0));
            if let Some(curve) = &mut geometric {
                curve.exact.push(exact.clone());
            }
            let decimals = target.entry.map_or(0, |currency| self.decimals(currency));
            let scale = number(10_u64.pow(decimals.into()));
            let rounded =
                exact.with(Binary::Mul, scale.clone()).then(Unary::Ceil).with(Binary::Div, scale);
            price.push(Share {
                stock: self.stock(target),
                amount: self.define(owner, target, rounded, Some(span)),
            });
        }
        (price, geometric)
    }

    pub(super) fn decimals(&self, currency: ThingId) -> u8 {
        match self.specs[currency].section {
            Section::Currency(currency) => currency.decimals.value as u8,
            _ => 0,
        }
    }
}

/// A formula with a number in the place of each of `slots`.
pub(super) fn replaced(formula: &Expr, slots: &[Slot], by: f64) -> Expr {
    let inner = |operand: &Expr| replaced(operand, slots, by);
    match formula {
        Expr::Slot(slot) if slots.contains(slot) => number(by),
        Expr::Const(_) | Expr::Slot(_) | Expr::Rung(_) => formula.clone(),
        Expr::Unary(op, operand) => inner(operand).then(*op),
        Expr::If(parts) => choose(inner(&parts[0]), inner(&parts[1]), inner(&parts[2])),
        Expr::Chain(first, rest) => Expr::Chain(
            inner(first).into(),
            rest.iter().map(|(op, right)| (*op, inner(right))).collect(),
        ),
    }
}
