//! Defines properties, and lowers the targets that belong to no thing.

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, Setting, Share, StockId};

use super::{Lowered, Recipe};
use crate::diagnostics::Context;
use crate::graph::{Build, Origin, choose, number};
use crate::model::{self, Amount, Number, Spanned, Table};
use crate::names::{EntityId, Property, PropertySlot};
use crate::{Code, Diagnostic, Span};

const DEFAULT_OFFLINE_SECONDS: f64 = 4.0 * 3600.0;

/// One entry of an amount, as it is written.
pub(super) struct Entry {
    pub(super) recipe: Recipe,
    pub(super) span: Span,
}

impl Lowered<'_> {
    pub(super) fn entries(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        targets: Vec<PropertySlot>,
        amount: &Spanned<Amount>,
    ) -> Vec<Entry> {
        let entry = |target: PropertySlot| {
            let written = match &amount.value {
                Amount::Main(value) => amount.with(value),
                Amount::ById(values) => {
                    let value = &values[&self.names[target.entry?].id];
                    value.with(&value.value)
                }
            };
            let base = self.number(context, owner, &written);
            Some(Entry { recipe: Recipe::new(owner, target, base), span: written.span })
        };
        targets.into_iter().filter_map(entry).collect()
    }

    /// Those of an amount that is not in a `one_of`.
    pub(super) fn own_entries(
        &mut self,
        context: &mut Context,
        owner: impl Into<EntityId> + Copy,
        property: Property,
        amount: &Spanned<Amount>,
    ) -> Vec<Entry> {
        let targets = self.names[owner].entries_of(property, None).to_vec();
        self.entries(context, owner.into(), targets, amount)
    }

    /// Gives a property its formula.
    pub(super) fn define(
        &mut self,
        owner: impl Into<EntityId>,
        target: PropertySlot,
        formula: Expr,
        span: Option<Span>,
    ) -> Expr {
        let origin = Origin::new(format!("`{}`", self.names.label(owner.into(), target)), span);
        self.graph.define(target.slot, formula, Some(origin));
        Expr::Slot(target.slot)
    }

    /// Defines a target that has one entry and stops at 0.
    pub(super) fn target(
        &mut self,
        owner: impl Into<EntityId> + Copy,
        property: Property,
        base: Expr,
        span: Option<Span>,
    ) -> Expr {
        let target = self.names[owner].declared(property);
        let formula = self.modify(Recipe::new(owner.into(), target, base));
        self.define(owner, target, formula.with(Binary::Max, number(0.0)), span)
    }

    /// The stock that an entry of a price or an income is in.
    pub(super) fn stock(&self, target: PropertySlot) -> StockId {
        self.stock_of[&target.entry.unwrap_or(self.names.main_currency)]
    }

    /// Defines an `earns`, and gives what it comes to with each currency's `gain`.
    pub(super) fn earns(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        amount: &Spanned<Amount>,
    ) -> Vec<Share> {
        let entries = self.own_entries(context, owner, Property::Earns, amount);
        self.earnings(owner, entries)
    }

    /// The same for what a currency earns of itself.
    pub(super) fn own_earnings(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        written: &Spanned<Number>,
    ) -> Vec<Share> {
        let target = self.names[owner].declared(Property::Earns);
        let base = self.number(context, owner, written);
        self.earnings(
            owner,
            vec![Entry { recipe: Recipe::new(owner, target, base), span: written.span }],
        )
    }

    fn earnings(&mut self, owner: EntityId, entries: Vec<Entry>) -> Vec<Share> {
        let mut shares = Vec::new();
        for Entry { recipe, span } in entries {
            let target = recipe.target;
            let earns = self.modify(recipe);
            let earns = self.define(owner, target, earns, Some(span));
            let gain = target.entry.and_then(|currency| self.names[currency].find(Property::Gain));
            let gain = gain.map_or(number(1.0), Expr::Slot);
            let gained = earns.clone().with(Binary::Max, number(0.0)).with(Binary::Mul, gain);
            let amount = gained.with(Binary::Add, earns.with(Binary::Min, number(0.0)));
            shares.push(Share { stock: self.stock(target), amount: self.graph.add(amount, None) });
        }
        shares
    }

    pub(super) fn values(&mut self, context: &mut Context, values: &Table<model::Value>) {
        for (owner, value) in self.names.values.keys().map(EntityId::Value).zip(values.values()) {
            let target = self.names[owner].declared(Property::Own);
            let written = value.formula();
            let base = written
                .as_ref()
                .map_or(number(1.0), |written| self.number(context, owner, written));
            let base = match value.table().and_then(|table| table.set.as_ref()) {
                Some(range) => self.setting(context, owner, base, range),
                None => base,
            };
            let formula = self.modify(Recipe::new(owner, target, base));
            self.define(owner, target, formula, Some(value.span_of(written.as_ref())));
        }
    }

    /// Gives what the player has set, or until then `usual`.
    fn setting(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        usual: Expr,
        range: &Spanned<model::Range>,
    ) -> Expr {
        let from = self.number_or(context, owner, range.from.as_ref(), 0.0);
        let to = self.number_or(context, owner, range.to.as_ref(), Num::MAX);
        if from.constant().zip(to.constant()).is_some_and(|(from, to)| from > to) {
            let error = Diagnostic::new(Code::BadValue, range.span, "`from` is more than `to`");
            context.report(error.hint("swap the two"));
        }
        let [chosen, is_chosen] = [(); 2].map(|()| self.graph.input());
        let value = choose(Expr::Slot(is_chosen), Expr::Slot(chosen), usual);
        let value = value.with(Binary::Max, from.clone()).with(Binary::Min, to.clone());
        let id = self.names[owner].id.clone();
        self.program.settings.push(Setting {
            id,
            chosen,
            is_chosen,
            value: value.clone(),
            from,
            to,
        });
        value
    }

    pub(super) fn click(&mut self, context: &mut Context, click: &Spanned<model::Click>) {
        let one = click.with(Amount::ONE);
        let earns = self.earns(context, EntityId::Click, click.earns.as_ref().unwrap_or(&one));
        self.program.click = if click.enabled.as_ref().is_none_or(|enabled| enabled.value) {
            Some(earns)
        } else {
            None
        };
    }

    pub(super) fn offline(&mut self, context: &mut Context, offline: &model::Offline) {
        let mut target = |property, written: Option<&Spanned<Number>>, default: f64| {
            let base = self.number_or(context, EntityId::Offline, written, default);
            self.target(EntityId::Offline, property, base, written.map(|written| written.span))
        };
        let limit = target(Property::Limit, offline.limit.as_ref(), DEFAULT_OFFLINE_SECONDS);
        let rate = target(Property::Rate, offline.rate.as_ref(), 1.0);
        (self.program.offline_limit, self.program.offline_rate) = (limit, rate);
    }
}
