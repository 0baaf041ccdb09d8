//! Plain text with live values in it.

use std::borrow::Cow;
use std::cell::LazyCell;

use clicker_compiler::diagnostics::Hint;
use clicker_compiler::graph::{Build, number};
use clicker_compiler::model::{self, Spanned};
use clicker_compiler::syntax::Written;
use clicker_compiler::syntax::formula::{LiveValue, live_values};
use clicker_compiler::syntax::spelling::pieces;
use clicker_compiler::{Code, Diagnostic, Span};
use clicker_contract::TextKey;
use clicker_game::ir::{self, Binary, Case, Expr, Source, Unary};
use clicker_game::{Game, Rules, Style, ThingId};
use serde::Serialize;

use super::Presenter;
use super::live::Live;
use super::meaning::Meaning;

/// The text of a part that stands between two paragraphs.
const PARAGRAPH: &str = "\n\n";

pub(super) type Text = Vec<Part>;

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Part {
    pub(super) text: String,
    /// The number of a live value, which stands in place of `text`.
    pub(super) live: Option<Live>,
    /// On an effect's first part: whether there is anything to say just now.
    pub(super) when: Option<Live>,
}

impl Part {
    pub(super) fn live(live: Live) -> Self {
        Self { text: String::new(), live: Some(live), when: None }
    }
}

pub(super) fn plain(text: &str) -> Text {
    vec![Part { text: text.into(), live: None, when: None }]
}

/// A text as a new game shows it.
pub(super) fn at_start(text: &Text, rules: &Rules) -> String {
    let game = LazyCell::new(|| Game::new(rules, 0));
    let show = |live: Live| {
        let ir::Live { source: Source::Now(formula), cases, .. } = &ir::program(rules).live[live]
        else {
            return String::new();
        };
        let number = ir::eval(&game, formula);
        match cases.iter().rfind(|case| number >= case.from).or(cases.first()) {
            Some(case) => case.words.clone(),
            None => rules.number_format().show(number, Style::Factor),
        }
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
                    _ => filled.push(Part { text, live, when: None }),
                }
            }
        }
        filled
    }

    /// A string of the interface, filled.
    pub(super) fn say(&self, key: TextKey, fillings: &[(&str, Text)]) -> Text {
        self.fill(self.strings.get(key), fillings)
    }

    pub(super) fn say_if_translated(
        &self,
        key: TextKey,
        fillings: &[(&str, Text)],
    ) -> Option<Text> {
        if self.strings.is_translated(key) { Some(self.say(key, fillings)) } else { None }
    }

    /// An author's text, in which `{= formula}` is a live value.
    pub(super) fn text(
        &mut self,
        owner: Option<ThingId>,
        written: Option<&Spanned<model::Text>>,
    ) -> Text {
        written.map_or(Text::new(), |whole| self.words(owner, whole, whole.span))
    }

    pub(super) fn words(&mut self, owner: Option<ThingId>, whole: &str, span: Span) -> Text {
        let written = Written::in_string(whole, span);
        self.check_braces(written, span);
        let mut text = Text::new();
        let mut at = 0;
        for LiveValue { opening, formula, picks, end } in live_values(whole) {
            let Some(end) = end else {
                let span = written.span_of(&self.context.sources, opening);
                let error = Diagnostic::new(Code::Formula, span, "this live value is never closed");
                self.context.report(error.hint("end it with `}`"));
                break;
            };
            text.extend(paragraphs(&self.for_copy(&whole[at..opening.start], span)));
            at = end;
            let owner = owner.map(Into::into);
            let formula =
                self.formulas.resolve(self.context, owner, written.part(formula), |r| r.formula());
            self.quoted.extend(formula.clone());
            let formula = formula.unwrap_or_default();
            text.extend(match picks {
                Some(picks) => self.pick(formula, written.part(picks)),
                None => self.quote(formula),
            });
        }
        text.extend(paragraphs(&self.for_copy(&whole[at..], span)));
        text
    }

    /// `{season}` is shown as it is typed, which is seldom meant.
    fn check_braces(&mut self, written: Written, span: Span) {
        let is_series = span.copy().is_some();
        for (at, _) in written.text.match_indices('{') {
            let rest = &written.text[at + 1..];
            let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            let hint = match word {
                "it" | "step" if is_series && after.starts_with('}') => continue,
                "it" | "step" | "steps" if is_series => {
                    "a name is `{it}` or `{step}`, and a number begins with `{=`".into()
                }
                _ if self.names.thing(word).is_some() || self.model.values.contains_key(word) => {
                    Hint::from("a live value begins with `{=`").or_write("{= ")
                }
                _ => continue,
            };
            let span = written.span_of(&self.context.sources, at..at + 1);
            let message = "these braces will be shown as they are typed";
            self.context.report(Diagnostic::new(Code::PlainBraces, span, message).hint(hint));
        }
    }

    /// With `{it}` and `{step}` filled in, if it is written in a series.
    fn for_copy<'t>(&self, text: &'t str, span: Span) -> Cow<'t, str> {
        match span.copy() {
            Some(copy) => {
                self.names.copies[copy].fill(text).map(|piece| self.budget.copy(piece)).collect()
            }
            None => text.into(),
        }
    }

    /// A live number, which for a value with `percent` is a percentage.
    pub(super) fn quote(&mut self, formula: Expr) -> Text {
        if !matches!(self.meanings.of(&formula), Some(Meaning::Of(value, ..)) if self.is_percent(value))
        {
            return self.live(formula);
        }
        let percent = self.live(formula.with(Binary::Mul, number(100.0)));
        self.say(TextKey::Percent, &[("percent", percent)])
    }

    /// `{= season: Spring | Summer}`.
    fn pick(&mut self, formula: Expr, picks: Written) -> Text {
        if !picks.text.contains('|') {
            let span = picks.span_of(&self.context.sources, 0..picks.text.len());
            let error = Diagnostic::new(Code::Formula, span, "there is only one word to pick from");
            let hint = Hint::from("put `|` between them, as in {= season: Spring | Summer}");
            let meant = picks.text.replace([',', '/', ';'], " |");
            self.context.report(error.hint(
                hint.or_write(meant).without(|meant| {
                    !meant.contains('|') || meant.contains(['"', '\'', '\\', '\n'])
                }),
            ));
        }
        let case = |(from, words): (u64, &str)| Case {
            from: from.into(),
            words: self.for_copy(words.trim(), picks.place()).replace(char::is_control, " "),
            words_for_one: None,
        };
        let cases = (0..).zip(picks.text.split('|')).map(case).collect();
        let live = self.watch(ir::Live { cases, ..formula.then(Unary::Floor).into() });
        vec![Part::live(live)]
    }
}

/// A text in parts, with a [`PARAGRAPH`] wherever it has blank lines.
fn paragraphs(text: &str) -> Text {
    let mut parts = Text::new();
    let mut start = 0;
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        if at > 0 && line.ends_with('\n') && line.trim().is_empty() {
            if start < at {
                parts.extend([plain(&text[start..at - 1]), plain(PARAGRAPH)].concat());
            }
            start = at + line.len();
        }
        at += line.len();
    }
    parts.extend(plain(&text[start..]));
    parts.retain(|part| !part.text.is_empty());
    parts
}
