//! Plain text with live values in it.

use std::cell::LazyCell;

use clicker_game::ir::{self, Expr};
use clicker_game::{Game, Rules, Style, ThingId};
use serde::Serialize;

use super::Presenter;
use super::live::Live;
use crate::model::{self, Spanned};
use crate::syntax::Written;
use crate::syntax::formula::{LiveValue, live_values};
use crate::syntax::spelling::pieces;
use crate::{Code, Diagnostic};

pub(super) type Text = Vec<Part>;

#[derive(Clone, Serialize)]
pub(super) struct Part {
    text: String,
    /// The number of a live value, which stands in place of `text`.
    live: Option<Live>,
}

pub(super) fn plain(text: &str) -> Text {
    vec![Part { text: text.into(), live: None }]
}

/// A text as a new game shows it.
pub(super) fn at_start(text: &Text, rules: &Rules) -> String {
    let game = LazyCell::new(|| Game::new(rules, 0));
    let show = |live: Live| {
        let value = ir::eval(&game, &ir::program(rules).live[live]);
        rules.number_format().show(value, Style::Factor)
    };
    text.iter().map(|part| part.live.map_or_else(|| part.text.clone(), show)).collect()
}

impl Presenter<'_, '_, '_> {
    /// `pattern`, with each `{name}` replaced by its text.
    pub(super) fn fill(&self, pattern: &str, fillings: &[(&str, Text)]) -> Text {
        let find = |name: &str| fillings.iter().find(|(known, _)| *known == name);
        let mut filled = Text::new();
        for (text, filling) in pieces(pattern, find).take_while(|_| !self.budget.is_spent()) {
            filled.push(Part { text: self.budget.copy(text), live: None });
            for part in filling.into_iter().flat_map(|(_, parts)| parts) {
                filled.push(Part { text: self.budget.copy(&part.text), live: part.live });
            }
        }
        filled
    }

    pub(super) fn live(&mut self, formula: Expr) -> Text {
        vec![Part { text: String::new(), live: Some(self.watch(formula)) }]
    }

    /// An author's text, in which `{= formula}` is a live value.
    pub(super) fn text(
        &mut self,
        owner: Option<ThingId>,
        written: Option<&Spanned<model::Text>>,
    ) -> Text {
        let Some(whole) = written else { return Text::new() };
        let written = Written::in_string(whole, whole.span);
        let (mut text, mut at) = (Text::new(), 0);
        for LiveValue { opening, formula, is_closed } in live_values(whole) {
            if !is_closed {
                let span = written.span_of(&self.context.sources, opening);
                let error = Diagnostic::new(Code::Formula, span, "this live value is never closed");
                self.context.report(error.hint("end it with `}`"));
                break;
            }
            text.extend(plain(&whole[at..opening.start]));
            at = formula.end + 1;
            let owner = owner.map(Into::into);
            let formula =
                self.formulas.resolve(self.context, owner, written.part(formula), |r| r.formula());
            self.quoted.extend(formula.clone());
            text.extend(self.live(formula.unwrap_or_default()));
        }
        text.extend(plain(&whole[at..]).into_iter().filter(|part| !part.text.is_empty()));
        text
    }
}
