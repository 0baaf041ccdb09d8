//! The numbers that the core keeps up to date for the page.

use clicker_compiler::graph::Build;
use clicker_game::Num;
use clicker_game::ir::{self, Case, Expr, Figure, LiveId, NUMBER_MARK, Source};
use serde::Serialize;

use super::Presenter;
use super::language::plurals::FORM_MARK;
use super::text::{Part, Text, plain};

/// The number of a live value, for `data-live`, `data-when`, `data-bar` and `data-clock`.
pub(super) type Live = LiveId;

/// Words that show only while they apply.
#[derive(Serialize)]
pub(super) struct Line {
    pub(super) words: Text,
    pub(super) applies: Live,
}

/// Words around a [`mark`], for many and for one.
pub(super) struct Phrase([String; 2]);

/// Where a phrase has its number.
pub(super) fn mark() -> Text {
    vec![Part::live(0.into())]
}

impl Phrase {
    pub(super) fn counted(words: impl Fn(bool) -> Text) -> Self {
        let written = |part: Part| match part.live {
            Some(_) => NUMBER_MARK.into(),
            None => part
                .text
                .replace(|c: char| c.is_control() && c != FORM_MARK && c != NUMBER_MARK, " "),
        };
        Self([false, true].map(|is_one| words(is_one).into_iter().map(written).collect()))
    }

    fn starting_at(self, from: Num) -> Case {
        let [words, for_one] = self.0;
        Case { from, words_for_one: Some(for_one).filter(|one| *one != words), words }
    }
}

impl Presenter<'_, '_, '_> {
    pub(super) fn watch(&mut self, live: impl Into<ir::Live>) -> Live {
        self.live.push_and_get_key(live.into())
    }

    /// A number in a text.
    pub(super) fn figure(&mut self, source: impl Into<ir::Live>, figure: Figure) -> Text {
        let live = ir::Live { figure, ..source.into() };
        match self.fixed(&live) {
            Some((_, shown)) => plain(&shown),
            None => vec![Part::live(self.watch(live))],
        }
    }

    pub(super) fn live(&mut self, formula: Expr) -> Text {
        vec![Part::live(self.watch(formula))]
    }

    /// Words around a number, which are not said while that is zero.
    pub(super) fn unless_zero(&mut self, formula: Expr, figure: Figure, words: Phrase) -> Text {
        let silence = Phrase(Default::default()).starting_at(Num::ZERO);
        let cases = vec![silence, words.starting_at(1e-9.into())];
        vec![Part::live(self.watch(ir::Live { source: Source::Now(formula), figure, cases }))]
    }

    /// The size of a number, in words that go by its sign.
    pub(super) fn by_sign(
        &mut self,
        source: Source,
        figure: Figure,
        below_zero: Phrase,
        from_zero: Phrase,
    ) -> Text {
        let mut live = ir::Live { source, figure, cases: Vec::new() };
        if let Some((number, shown)) = self.fixed(&live).filter(|(number, _)| !number.is_negative())
        {
            let words = self.inflected(&from_zero.0[usize::from(shown == "1")], number);
            return plain(&words.replace(NUMBER_MARK, &shown));
        }
        live.cases = vec![below_zero.starting_at(-Num::ONE), from_zero.starting_at(Num::ZERO)];
        vec![Part::live(self.watch(live))]
    }

    /// A constant that every notation writes alike, which needs no keeping up to date.
    fn fixed(&self, live: &ir::Live) -> Option<(Num, String)> {
        let (Source::Now(formula), Figure::Number(style)) = (&live.source, live.figure) else {
            return None;
        };
        let number = formula.constant().filter(|number| number.abs() < 999.0.into())?;
        Some((number, self.format.show(number, style)))
    }
}
