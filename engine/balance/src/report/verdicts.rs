//! Judges the rules and the targets.

use clicker_compiler::pacing::Rule;
use indexmap::IndexMap;
use serde::Serialize;

use super::advice::advise;
use super::measure::{Measure, measure};
use super::spread::{Spread, clock};
use crate::Bot;
use crate::study::Study;

#[derive(Clone, Serialize)]
pub(crate) struct Verdict {
    /// In seconds, but for `dominance`. `None` if it never happened or does not apply.
    pub(crate) value: Option<f64>,
    pub(crate) limit: Option<f64>,
    /// A target's earliest time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) earliest: Option<f64>,
    /// `None` if it was not judged.
    pub(crate) pass: Option<bool>,
    /// `value` and `limit`, in words.
    pub(crate) measured: String,
    pub(crate) allowed: String,
    pub(crate) advice: Option<String>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Verdicts {
    pub(crate) rules: IndexMap<&'static str, Verdict>,
    pub(crate) targets: IndexMap<String, Verdict>,
}

impl Verdicts {
    pub(crate) fn of(study: &Study) -> Self {
        let pacing = study.shop.pacing;
        let rules = pacing.rules.iter().map(|&(rule, limit)| {
            let measure = study
                .of(Bot::Greedy)
                .map_or(Measure::Skipped("not measured"), |greedy| measure(study, greedy, rule));
            let words = |value: f64| {
                if rule == Rule::Dominance { format!("{value:.2}×") } else { clock(value) }
            };
            let allowed =
                limit.map_or("no limit".into(), |limit| format!("at most {}", words(limit)));
            let mut verdict = Verdict::new(measure, None, limit, allowed, words);
            verdict.advice = verdict.has_failed().then(|| advise(study, rule));
            (rule.name(), verdict)
        });
        let targets = pacing.targets.iter().enumerate().map(|(index, target)| {
            let median = |logs| Measure::Value(Spread::of(logs, |log| log.targets[index]).median);
            let measure = study.of(Bot::Greedy).map_or(Measure::Skipped("not measured"), median);
            let [earliest, latest] = target.window;
            let allowed = format!("{} to {}", clock(earliest), clock(latest));
            let mut verdict = Verdict::new(measure, Some(earliest), Some(latest), allowed, clock);
            verdict.advice = verdict.has_failed().then(|| match verdict.value {
                Some(value) if value < earliest => {
                    "It comes too soon: raise the prices on the way to it.".into()
                }
                _ => {
                    "It comes too late: lower the prices on the way to it, or raise what is earned."
                        .into()
                }
            });
            (target.text.clone(), verdict)
        });
        Self { rules: rules.collect(), targets: targets.collect() }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, &Verdict)> {
        let rules = self.rules.iter().map(|(name, verdict)| (*name, verdict));
        rules.chain(self.targets.iter().map(|(text, verdict)| (&**text, verdict)))
    }
}

impl Verdict {
    fn new(
        measure: Measure,
        earliest: Option<f64>,
        limit: Option<f64>,
        allowed: String,
        words: impl Fn(f64) -> String,
    ) -> Self {
        let (value, pass, measured) = match measure {
            Measure::Skipped(reason) => (None, None, reason.into()),
            Measure::Value(value) => {
                let fits = |limit| {
                    value.is_some_and(|value| (earliest.unwrap_or(0.0)..=limit).contains(&value))
                };
                (value, limit.map(fits), value.map_or("never".into(), words))
            }
        };
        Self { value, limit, earliest, pass, measured, allowed, advice: None }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.pass == Some(false)
    }
}
