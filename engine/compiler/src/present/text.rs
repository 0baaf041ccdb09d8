//! Plain text with live values in it.

use std::cell::LazyCell;

use clicker_game::ir::{self, Source};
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

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Part {
    pub(super) text: String,
    /// The number of a live value, which stands in place of `text`.
    pub(super) live: Option<Live>,
}

pub(super) fn plain(text: &str) -> Text {
    vec![Part { text: text.into(), live: None }]
}

/// A text as a new game shows it.
pub(super) fn at_start(text: &Text, rules: &Rules) -> String {
    let game = LazyCell::new(|| Game::new(rules, 0));
    let show = |live: Live| {
        let Source::Now(formula) = &ir::program(rules).live[live].source else {
            return String::new();
        };
        rules.number_format().show(ir::eval(&game, formula), Style::Factor)
    };
    text.iter().map(|part| part.live.map_or_else(|| part.text.clone(), show)).collect()
}

impl Presenter<'_, '_, '_> {
    /// `pattern`, with each `{name}` replaced by its text.
    pub(super) fn fill(&self, pattern: &str, fillings: &[(&str, Text)]) -> Text {
        let find = |name: &str| fillings.iter().find(|(known, _)| *known == name);
        let mut filled = Text::new();
        for (text, filling) in pieces(pattern, find).take_while(|_| !self.budget.is_spent()) {
            let parts = filling.into_iter().flat_map(|(_, parts)| parts);
            let parts = parts.map(|part| (&*part.text, part.live));
            for (text, live) in std::iter::once((text, None)).chain(parts) {
                let text = self.budget.copy(text);
                match filled.last_mut() {
                    Some(last) if last.live.is_none() && live.is_none() => last.text += &text,
                    _ => filled.push(Part { text, live }),
                }
            }
        }
        filled
    }

    /// A string of the interface, filled.
    pub(super) fn say(&self, key: &str, fillings: &[(&str, Text)]) -> Text {
        self.fill(self.strings.get(key), fillings)
    }

    pub(super) fn say_if_translated(&self, key: &str, fillings: &[(&str, Text)]) -> Option<Text> {
        self.strings.is_translated(key).then(|| self.say(key, fillings))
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
