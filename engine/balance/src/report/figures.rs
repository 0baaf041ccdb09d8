//! How far each rule and target is from holding.

use super::judge;
use super::measure::Check;
use super::verdicts::Verdict;
use super::words::Unit;
use crate::play::Who;
use crate::study::Study;

/// Stands for something that never happened: as bad as missing twentyfold.
pub(crate) const NEVER: f64 = 3.0;
/// What one thing too many weighs, in a rule that counts things.
const ONE_THING: f64 = 0.3;

pub(crate) struct Figure {
    /// The rule's name, or the target's condition.
    pub(crate) key: String,
    /// That, with its player if it has one.
    pub(crate) name: String,
    pub(crate) who: Who,
    pub(crate) verdict: Verdict,
    /// As [`outside`] has it.
    pub(crate) off: f64,
}

impl Figure {
    pub(crate) fn in_words(&self) -> String {
        let Verdict { measured, allowed, about, .. } = &self.verdict;
        match self.verdict.check {
            Check::Rule(_) => {
                format!("`{}`, {about}, is {measured}, and should be {allowed}.", self.name)
            }
            Check::Target(_) => {
                format!("The target `{}` is {measured}, and should be {allowed}.", self.name)
            }
        }
    }
}

/// The logarithm of the factor by which `value` lies above a window, narrowed by `margin`, or less
/// that by which it lies below.
pub(crate) fn outside(value: Option<f64>, [low, high]: [f64; 2], margin: f64) -> f64 {
    let Some(value) = value.map(|value| value.max(1e-3)) else { return NEVER };
    let margin = if low > 0.0 { margin.min(libm::log(high / low) / 4.0) } else { margin };
    (libm::log(value / high.max(1e-3)) + margin).max(0.0)
        - (libm::log(low / value) + margin).max(0.0)
}

/// `margin` asks for room to spare.
pub(crate) fn figures(study: &Study, margin: f64) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (who, verdicts) in judge(study) {
        figures.extend(verdicts.all().map(|(key, verdict)| {
            let window = [verdict.earliest, verdict.limit].map(Option::unwrap_or_default);
            let off = match verdict.unit {
                _ if verdict.pass.is_none() => 0.0,
                Unit::Things => {
                    ONE_THING * (verdict.value.unwrap_or_default() - window[1]).max(0.0)
                }
                _ => outside(verdict.value, window, margin),
            };
            let name = match who {
                Who::Bot(_) => key.into(),
                Who::Player(_) => format!("{}: {key}", study.shop.name_of(who)),
            };
            Figure { key: key.into(), name, who, verdict: verdict.clone(), off }
        }));
    }
    figures
}
