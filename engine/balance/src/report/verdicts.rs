//! Judges the rules and the targets.

use clicker_compiler::pacing::Limit;
use indexmap::IndexMap;
use serde::Serialize;

use super::measure::{Check, Measure, measure};
use super::trial::Edit;
use super::words::{Unit, about_rule};
use crate::play::Who;
use crate::study::Study;

#[derive(Clone, Serialize)]
pub(crate) struct Verdict {
    /// In seconds, unless it is a ratio or a share. `None` if it never happened or does not apply.
    pub(crate) value: Option<f64>,
    pub(crate) limit: Option<f64>,
    /// A target's earliest time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) earliest: Option<f64>,
    /// For a rule with no limit, the figure past which it is a warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) suggested: Option<f64>,
    /// `None` if it was not judged.
    pub(crate) pass: Option<bool>,
    /// `value` and `limit`, in words.
    pub(crate) measured: String,
    pub(crate) allowed: String,
    pub(super) about: &'static str,
    pub(crate) advice: Option<String>,
    /// The one that the advice has tried.
    pub(super) edit: Option<Edit>,
    /// Whether its games were stopped too soon to tell.
    #[serde(skip)]
    pub(super) is_unknown: bool,
    #[serde(skip)]
    pub(crate) check: Check,
    #[serde(skip)]
    pub(super) unit: Unit,
}

#[derive(Clone, Serialize)]
pub(crate) struct Verdicts {
    pub(crate) rules: IndexMap<&'static str, Verdict>,
    pub(crate) targets: IndexMap<String, Verdict>,
}

impl Verdicts {
    pub(crate) fn of(study: &Study, who: Who) -> Self {
        let checks = study.shop.checks(who);
        // The suggestions are for a whole game.
        let is_whole = study.shop.judges().contains(&who);
        let rules = checks.rules.iter().map(|&(rule, limit)| {
            let set = if let Limit::Set(limit) = limit { Some(limit) } else { None };
            let mut verdict = Verdict::new(study, who, Check::Rule(rule), [None, set]);
            if let (Limit::Suggested(most), true) = (limit, is_whole) {
                verdict.suggested = Some(most);
                verdict.allowed = format!("{} suggested", verdict.unit.say(most));
            }
            (rule.name(), verdict)
        });
        let targets = checks.targets.iter().enumerate().map(|(index, target)| {
            let verdict = Verdict::new(study, who, Check::Target(index), target.window.map(Some));
            (target.text.clone(), verdict)
        });
        Self { rules: rules.collect(), targets: targets.collect() }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, &Verdict)> {
        let rules = self.rules.iter().map(|(name, verdict)| (*name, verdict));
        rules.chain(self.targets.iter().map(|(text, verdict)| (&**text, verdict)))
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Verdict> {
        self.rules.values_mut().chain(self.targets.values_mut())
    }
}

impl Verdict {
    fn new(study: &Study, who: Who, check: Check, [earliest, limit]: [Option<f64>; 2]) -> Self {
        let (unit, about) = match check {
            Check::Rule(rule) => (Unit::of(rule), about_rule(rule)),
            Check::Target(_) => (Unit::Time, "when this first holds"),
        };
        let measure = measure(study, who, check);
        let is_unknown = matches!(measure, Measure::Unknown);
        let (value, skipped) = match measure {
            Measure::Value(value) => (value, None),
            Measure::Unknown => (None, None),
            Measure::Skipped(reason) => (None, Some(reason)),
        };
        let fits =
            |limit| value.is_some_and(|value| (earliest.unwrap_or(0.0)..=limit).contains(&value));
        let pass = limit.filter(|_| skipped.is_none()).map(fits);
        // A miss must not be rounded into the bound that it misses.
        let mut bounds = [earliest, limit].into_iter().flatten();
        let is_close = pass == Some(false)
            && value.is_some_and(|value| bounds.any(|bound| unit.say(bound) == unit.say(value)));
        let say = |number| if is_close { unit.say_exactly(number) } else { unit.say(number) };
        let allowed = match (earliest, limit) {
            (Some(earliest), Some(latest)) => format!("{} to {}", say(earliest), say(latest)),
            (None, Some(0.0)) if matches!(unit, Unit::Things) => "none".into(),
            (None, Some(limit)) => format!("at most {}", say(limit)),
            (_, None) => "no limit".into(),
        };
        let absent = if is_unknown { "not measured" } else { skipped.unwrap_or("never") };
        let measured = value.map_or(absent.into(), say);
        Self {
            value,
            limit,
            earliest,
            suggested: None,
            pass,
            measured,
            allowed,
            about,
            advice: None,
            edit: None,
            is_unknown,
            check,
            unit,
        }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.pass == Some(false)
    }

    pub(super) fn is_too_soon(&self) -> bool {
        self.value.zip(self.earliest).is_some_and(|(value, earliest)| value < earliest)
    }
}
