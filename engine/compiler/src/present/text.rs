//! Plain text with live values in it.

use std::cell::LazyCell;

use clicker_game::ir::{self, Expr};
use clicker_game::{Game, Rules, Style};
use serde::Serialize;

use super::Presenter;
use super::things::Live;
use crate::names::EntityId;
use crate::read::Node;
use crate::resolve::Written;
use crate::spelling::pieces;
use crate::{Code, Diagnostic};

pub(super) type Text = Vec<Part>;

#[derive(Clone, Serialize)]
pub(super) struct Part {
    text: String,
    /// The number of a live value, which stands in place of `text`.
    live: Option<usize>,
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

    /// Has the core keep a formula's value for the page.
    pub(super) fn watch(&mut self, formula: Expr) -> Live {
        let live = &mut self.lowered.program.live;
        live.push(formula);
        live.len() - 1
    }

    pub(super) fn live(&mut self, formula: Expr) -> Text {
        vec![Part { text: String::new(), live: Some(self.watch(formula)) }]
    }

    /// An author's text, in which `{= formula}` is a live value.
    pub(super) fn text(
        &mut self,
        owner: Option<EntityId>,
        written: &Option<String>,
        node: &Node,
    ) -> Text {
        let whole = written.as_deref().unwrap_or_default();
        let (mut text, mut at) = (Text::new(), 0);
        while let Some(open) = whole[at..].find("{=").map(|index| at + index) {
            let Some(close) = whole[open..].find('}').map(|index| open + index) else {
                let written = Written::in_string(whole, node.span, 0);
                let span = written.span_of(&self.context.sources, open..open + 2);
                let error = Diagnostic::new(Code::Formula, span, "this live value is never closed");
                self.context.report(error.hint("end it with `}`"));
                break;
            };
            let written = Written::in_string(&whole[open + 2..close], node.span, open + 2);
            let formula = self.lowered.resolve(self.context, owner, written, |r| r.formula());
            self.lowered.quoted.extend(formula.clone());
            text.extend(plain(&whole[at..open]));
            text.extend(self.live(formula.unwrap_or_default()));
            at = close + 1;
        }
        text.extend(plain(&whole[at..]).into_iter().filter(|part| !part.text.is_empty()));
        text
    }
}
