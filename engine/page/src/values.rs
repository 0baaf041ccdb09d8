//! Values that are written as tables, with a name and a way of being shown.

use clicker_compiler::model::{Spanned, Value};
use clicker_compiler::names::{EntityId, Property};
use clicker_game::ir::Expr;
use serde::Serialize;

use super::Presenter;
use super::assets::Icon;
use super::text::Text;

/// A value that stands beside the currencies.
#[derive(Serialize)]
pub(super) struct Shown {
    id: String,
    name: String,
    icon: Option<Icon>,
    amount: Text,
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

    pub(super) fn shown_values(&mut self) -> Vec<Shown> {
        let values = self.names.values.keys().map(EntityId::Value);
        let mut values: Vec<_> =
            values.filter_map(|value| Some((value, self.value(value)?))).collect();
        values.sort_by_key(|(_, written)| written.order);
        let shown = |(value, written): (_, &Spanned<Value>)| {
            let table = written.table().filter(|table| table.shown)?;
            let formula = Expr::Slot(self.names[value].slot(Property::Own));
            self.quoted.push(formula.clone());
            Some(Shown {
                id: self.names[value].id.clone(),
                name: self.name(value),
                icon: self.assets.icon(self.context, &table.icon),
                amount: match &table.says {
                    Some(says) => self.text(None, Some(says)),
                    None => self.quote(formula),
                },
            })
        };
        values.into_iter().filter_map(shown).collect()
    }
}
