//! How the templates see the story and the news.

use clicker_compiler::graph::{Build, fold_in_groups, number};
use clicker_compiler::model::{Number, OrTable, Spanned};
use clicker_compiler::names::EntityId;
use clicker_compiler::{Code, Diagnostic};
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Unary};
use serde::Serialize;
use typed_index_collections::TiSlice;

use super::Presenter;
use super::live::{Line, Live};
use super::things::Shared;

const DEFAULT_NEWS_SECONDS: f64 = 30.0;
/// Nobody could read a line in less.
const LEAST_NEWS_SECONDS: f64 = 3.0;
const MOST_NEWS_SECONDS: f64 = 86_400.0;

#[derive(Serialize)]
pub(super) struct Entry {
    thing: Shared,
    /// Whether it has a `name`, which is then its heading.
    is_titled: bool,
    /// Its place in the log, from 1. It is 0 until it is told.
    told: Live,
    choices: Vec<Shared>,
    /// Whether it waits for one of them.
    is_open: Live,
}

#[derive(Serialize)]
pub(super) struct News {
    /// In seconds.
    every: f64,
    lines: Vec<Line>,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn entry(&mut self, id: ThingId, views: &TiSlice<ThingId, Shared>) -> Entry {
        let things = &self.program.things;
        let shown = self.names.choices(id).filter(|&choice| !things[choice].hidden);
        let choices: Vec<_> = shown.map(|choice| views[choice].clone()).collect();
        let taken = self.names.choices(id).map(|choice| Expr::Slot(things[choice].count));
        let is_unanswered =
            fold_in_groups(Binary::Add, taken.collect(), |sum| sum).then(Unary::Not);
        let is_open = number(!choices.is_empty()).with(Binary::And, Expr::Slot(things[id].count));
        Entry {
            thing: views[id].clone(),
            is_titled: self.specs[id].common().name.is_some(),
            told: self.watch(things[id].told.map(Expr::Slot).unwrap_or_default()),
            is_open: self.watch(is_open.with(Binary::And, is_unanswered)),
            choices,
        }
    }

    pub(super) fn news(&mut self) -> Option<News> {
        let news = self.model.news.as_ref()?;
        let mut lines = Vec::new();
        for line in news.lines.iter() {
            let (words, when) = match &line.value {
                OrTable::Plain(text) => (self.words(None, text, line.span), None),
                OrTable::Table(line) => (self.text(None, line.text.as_ref()), line.when.as_ref()),
            };
            let holds = when.map_or(number(true), |when| {
                self.formulas.number(self.context, EntityId::Offline, when)
            });
            self.quoted.push(holds.clone());
            lines.push(Line { words, applies: self.watch(holds) });
        }
        let every =
            news.every.as_ref().map_or(DEFAULT_NEWS_SECONDS, |every| self.news_seconds(every));
        Some(News { every, lines })
    }

    fn news_seconds(&mut self, written: &Spanned<Number>) -> f64 {
        let every = self.formulas.number(self.context, EntityId::Offline, written).constant();
        let seconds = every.unwrap_or_default().to_f64();
        if !(LEAST_NEWS_SECONDS..=MOST_NEWS_SECONDS).contains(&seconds)
            && !self.context.has_errors()
        {
            let error = Diagnostic::new(
                Code::BadValue,
                written.span,
                "a line of news stays for a fixed time, from 3 seconds to a day",
            );
            self.context.report(error.hint("for example: every = \"45s\""));
        }
        seconds
    }
}
