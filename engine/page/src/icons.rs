//! An `icon`, which may go by a formula.

use clicker_compiler::graph::{Build, number};
use clicker_compiler::model::{self, Key, OrTable};
use clicker_compiler::names::EntityId;
use clicker_compiler::{Code, Diagnostic};
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Unary};

use super::Presenter;
use super::assets::Icon;

const MOST_CHOICES: usize = 100;

impl Presenter<'_, '_, '_> {
    pub(super) fn icon(&mut self, owner: Option<ThingId>, icon: &Key<model::Icon>) -> Option<Icon> {
        let written = icon.as_ref()?;
        let changing = match &written.value {
            OrTable::Plain(name) => return self.assets.icon(self.context, name, written.span),
            OrTable::Table(changing) => changing,
        };
        if !(1..=MOST_CHOICES).contains(&changing.pictures.len()) && !written.is_damaged {
            let message = format!("an icon has from 1 to {MOST_CHOICES} pictures");
            let error = Diagnostic::new(Code::BadValue, changing.pictures.span, message);
            return self.context.fail(error.hint("for example: pictures = [\"🌱\", \"🌻\"]"));
        }
        let pictures = changing.pictures.iter();
        let choices: Vec<_> =
            pictures.filter_map(|it| self.assets.icon(self.context, it, it.span)).collect();
        let owner = owner.map_or(EntityId::Click, Into::into);
        let by = self.formulas.number(self.context, owner, changing.by.as_ref()?);
        self.quoted.push(by.clone());
        let mut icon = choices.first()?.clone();
        let last = number(choices.len() as f64 - 1.0);
        let index = by.then(Unary::Floor).with(Binary::Max, number(0.0)).with(Binary::Min, last);
        icon.by = Some(self.watch(index));
        icon.choices = choices;
        Some(icon)
    }
}
