//! Values that are written as tables, with a name and a way of being shown.

use clicker_compiler::graph::Build;
use clicker_compiler::model::{Spanned, Value};
use clicker_compiler::names::{EntityId, Property};
use clicker_game::ir::{Binary, Expr};
use serde::Serialize;

use super::Presenter;
use super::assets::Icon;
use super::live::Live;
use super::text::Text;

/// A value that stands beside the currencies.
#[derive(Serialize)]
pub(super) struct Shown {
    id: String,
    name: String,
    icon: Option<Icon>,
    amount: Text,
    /// For a bar: what it is full at, and how full it is.
    of: Text,
    fullness: Option<Live>,
}

impl<'a> Presenter<'a, '_, '_> {
    fn value(&self, entity: EntityId) -> Option<&'a Spanned<Value>> {
        let EntityId::Value(value) = entity else { return None };
        Some(&self.model.values[usize::from(value)])
    }

    pub(super) fn value_name(&self, entity: EntityId) -> Option<&'a Spanned<String>> {
        self.value(entity)?.table()?.name.as_ref()
    }

    pub(super) fn is_percent(&self, entity: EntityId) -> bool {
        self.value(entity).and_then(Spanned::table).is_some_and(|table| table.percent)
    }

    /// In file order.
    pub(super) fn values_with_shown(&self) -> Vec<EntityId> {
        let mut values: Vec<_> = self.names.values.keys().map(EntityId::Value).collect();
        values
            .retain(|&it| self.value(it).and_then(Spanned::table).is_some_and(|table| table.shown));
        values.sort_by_key(|&value| self.value(value).map(|written| written.order));
        values
    }

    pub(super) fn shown_values(&mut self) -> Vec<Shown> {
        self.values_with_shown().into_iter().filter_map(|value| self.shown_value(value)).collect()
    }

    /// `None` for what is no value.
    pub(super) fn shown_value(&mut self, value: EntityId) -> Option<Shown> {
        let table = self.value(value)?.table();
        let formula = Expr::Slot(self.names[value].slot(Property::Own));
        let of = table.and_then(|table| table.of.as_ref());
        let of = of.map(|written| self.formulas.number(self.context, value, written));
        self.quoted.extend(of.iter().chain([&formula]).cloned());
        let says = table.and_then(|table| table.says.as_ref());
        Some(Shown {
            id: self.names[value].id.clone(),
            name: self.name(value),
            icon: table.and_then(|table| self.icon(None, &table.icon)),
            fullness: of.clone().map(|of| self.watch(formula.clone().with(Binary::Div, of))),
            of: match of {
                Some(of) if says.is_none() && !self.is_percent(value) => self.live(of),
                _ => Text::new(),
            },
            amount: if says.is_some() { self.text(None, says) } else { self.quote(formula) },
        })
    }
}
