//! Makes a game that works run faster or slower, by scaling all that is earned and used.
//!
//! Its prices and conditions then mean what they did, and so do the numbers in its text. A recipe keeps
//! its amounts, and takes more or less time.

use clicker_game::ir::Kind;

use super::draft::Draft;
use super::{Candidate, Pacer};
use crate::numbers::{Number, Setting, Source, rounded};

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether prices are put into file order.
    sorts: bool,
    /// On the price of each upgrade. With cheap ones, it matters less in which order a player buys.
    discount: f64,
    /// The power to which the gaps between generators' earnings are raised. Under 1, the older ones
    /// stay worth buying.
    spread: f64,
}

impl Style {
    const AS_IT_IS: Self = Self { sorts: true, discount: 1.0, spread: 1.0 };
    pub(super) const ALL: [Self; 8] = [
        Self::AS_IT_IS,
        Self { discount: 0.4, ..Self::AS_IT_IS },
        Self { discount: 0.15, ..Self::AS_IT_IS },
        Self { spread: 0.8, ..Self::AS_IT_IS },
        Self { spread: 0.7, ..Self::AS_IT_IS },
        Self { spread: 0.6, ..Self::AS_IT_IS },
        Self { spread: 0.5, ..Self::AS_IT_IS },
        Self { sorts: false, ..Self::AS_IT_IS },
    ];
}

impl Pacer<'_> {
    pub(super) fn stretch(self, base: &Draft, style: Style) -> Option<Candidate> {
        let base = base.with(&prices(base.source(), style)).ok()?;
        let narrowed = closer_earnings(base.source(), style.spread);
        if style.spread < 1.0 && narrowed.is_empty() {
            return None;
        }
        let base = base.with(&narrowed).ok()?;
        let source = base.source();
        let mut flows = Vec::new();
        let mut times = Vec::new();
        for thing in base.theme.rules().things() {
            match source.recipe_time(thing) {
                Some(time) => times.push(time),
                None => flows.extend(source.flows(thing)),
            }
        }
        flows.retain(|flow| !flow.is_fixed);
        times.retain(|time| !time.is_fixed);
        let draft = self.fit_length(|knob| {
            let slowness = libm::exp(knob);
            let mut settings = Vec::new();
            if knob != 0.0 {
                settings.extend(flows.iter().map(|it| it.set_to(rounded(it.value / slowness))));
                settings
                    .extend(times.iter().map(|it| it.set_to_seconds(rounded(it.value * slowness))));
            }
            base.with(&settings).ok()
        })?;
        self.mended(draft, None)
    }
}

fn prices(source: Source, style: Style) -> Vec<Setting> {
    let generators = source.ladder(Kind::Generator);
    let earnings =
        generators.iter().filter_map(|&(thing, _)| source.main_earnings(thing)).collect();
    let upgrades = source.ladder(Kind::Upgrade);
    let main = source.theme.rules().main_currency();
    let as_price = |value: f64| source.rounded_price(main, value);
    let numbers = |ladder: Vec<(_, Number)>| ladder.into_iter().map(|(_, price)| price).collect();

    let mut settings = dealt_again(earnings, style.sorts, 1.0, rounded);
    settings.extend(dealt_again(numbers(generators), style.sorts, 1.0, as_price));
    settings.extend(dealt_again(numbers(upgrades), style.sorts, style.discount, as_price));
    settings
}

/// Of the generators that earn the same side currency, such as damage. Pricing a game afresh sets
/// earnings of the main currency, and does that better.
fn closer_earnings(source: Source, spread: f64) -> Vec<Setting> {
    let mut generators = source.ladder(Kind::Generator);
    generators.retain(|&(thing, _)| source.thing(thing).uses.is_empty());
    let earnings: Vec<_> =
        generators.iter().filter_map(|&(thing, _)| source.sole_earnings(thing)).collect();
    let main = source.theme.rules().main_currency();
    let first = earnings.first().filter(|(currency, _)| *currency != main && spread < 1.0);
    let Some((currency, first)) = first else {
        return Vec::new();
    };
    let mut settings = Vec::new();
    for (earned, number) in &earnings[1..] {
        if earned == currency && !number.is_fixed {
            let gap = libm::pow(number.value / first.value, spread);
            settings.push(number.set_to(rounded(first.value * gap)));
        }
    }
    settings
}

/// The same values, times `factor`, and if it `sorts` from the least to the most.
fn dealt_again(
    mut numbers: Vec<Number>,
    sorts: bool,
    factor: f64,
    round: impl Fn(f64) -> f64,
) -> Vec<Setting> {
    numbers.retain(|number| !number.is_fixed);
    let mut values: Vec<_> = numbers.iter().map(|number| number.value * factor).collect();
    if sorts {
        values.sort_by(f64::total_cmp);
    }
    let mut settings = Vec::new();
    let mut last = 0.0;
    for (number, mut value) in numbers.iter().zip(values) {
        if value != number.value {
            value = round(value);
        }
        if sorts && value <= last {
            value = Some(round(last * 1.11)).filter(|&next| next > last).unwrap_or(last + 1.0);
        }
        if value != number.value {
            settings.push(number.set_to(value));
        }
        last = value;
    }
    settings
}
