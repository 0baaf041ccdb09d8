//! A thing's numbers, from the game as it stands when the thing comes.

use std::collections::HashMap;

use clicker_game::ThingId;
use clicker_game::ir::{self, Kind};

use super::Style;
use crate::numbers::{Number, Setting, Source, rounded, rounded_down};
use crate::pace::beats::Beat;
use crate::pace::draft::{FAR, value_of};
use crate::play::Playthrough;

const FIRST_PAYBACK: f64 = 30.0;
/// An upgrade pays for itself in this share of the time that a generator takes, so that it is bought.
const BARGAIN: f64 = 0.7;
/// What the bots take an upgrade to be worth that adds no income at once.
const CURIOSITY: f64 = 0.05;
/// The least step up from the last of its section.
const DEARER_GENERATOR: f64 = 1.6;
const DEARER_UPGRADE: f64 = 1.12;
const STRONGER_GENERATOR: f64 = 1.25;
/// A first reset should give so much of its reward.
const FIRST_REWARD: f64 = 10.0;

#[derive(Clone, Copy)]
pub(super) enum Budget {
    /// Those until the next thing comes.
    Seconds(f64),
    /// What an absence has brought in.
    Savings,
}

pub(super) struct Pricing<'a, 's, 't> {
    pub(super) source: Source<'a>,
    pub(super) run: &'a Playthrough<'s, 't>,
    pub(super) style: Style,
    pub(super) budget: Budget,
}

/// What has been set in this step, which the text does not have yet.
type Fresh = HashMap<Vec<String>, f64>;

impl Pricing<'_, '_, '_> {
    /// `thresholds` has what each beat's threshold measures just now.
    pub(super) fn settings(&self, beats: &[Beat], thresholds: &[f64]) -> Vec<Setting> {
        let main = self.source.theme.rules().main_currency();
        let sharers = beats.iter().filter(|beat| !beat.prices.is_empty()).count().max(1) as f64;
        let mut fresh = Fresh::new();
        let mut settings = Vec::new();
        let mut set = |fresh: &mut Fresh, number: &Number, value: f64| {
            fresh.insert(number.path.clone(), value);
            settings.push(number.set_to(value));
        };
        for (beat, &measured) in beats.iter().zip(thresholds) {
            for (currency, number) in &beat.prices {
                let mut price = self.fair_price(beat, *currency, sharers).unwrap_or(number.value);
                if *currency == main {
                    price = self.in_order(beat, price, &fresh);
                }
                let price = self.source.rounded_price(*currency, price);
                set(&mut fresh, number, price);
                if let Some(earnings) = beat.earnings.as_ref().filter(|_| *currency == main) {
                    let earns = self.earnings(beat, earnings, price, &fresh);
                    set(&mut fresh, earnings, earns);
                }
            }
            if let Some(threshold) = &beat.threshold {
                let least = if threshold.is_amount { 0.0 } else { threshold.number.value.min(1.0) };
                set(&mut fresh, &threshold.number, rounded_down(measured.floor().max(least)));
            }
            if let Some(divisor) = &beat.divisor_of_reward {
                set(&mut fresh, &divisor.number, self.divisor_of_reward(beat, &divisor.number));
            }
        }
        settings
    }

    /// `None` in a currency of which there is nothing yet.
    fn fair_price(&self, beat: &Beat, currency: ThingId, sharers: f64) -> Option<f64> {
        let rules = self.source.thing(currency);
        let income = self.run.income_of(rules.stock?).to_f64();
        let held = self.run.game.count(currency).to_f64();
        let gain =
            Some(self.run.gain_of(beat.thing)).filter(|&gain| gain > 0.0).unwrap_or(CURIOSITY);
        let price = match self.budget {
            _ if income <= 0.0 => Some(held / sharers).filter(|&share| share > 0.0)?,
            Budget::Seconds(gap) => {
                let mut seconds = self.style.saving * gap;
                if beat.kind == Kind::Upgrade {
                    seconds = seconds.min(BARGAIN * gain * self.payback());
                }
                income * seconds.max(self.style.least_seconds)
            }
            Budget::Savings if beat.kind == Kind::Upgrade => {
                held * (self.style.saving / sharers).min(BARGAIN * gain)
            }
            // Several of a generator should be within reach.
            Budget::Savings => held * self.style.saving / sharers / 4.0,
        };
        let cap = ir::eval(&self.run.game, &rules.limit).to_f64();
        Some(price.min(0.8 * cap).min(FAR / 1e10))
    }

    /// The seconds in which the best generator pays for itself, once what is held has been spent.
    fn payback(&self) -> f64 {
        let now = self.run.best_payback().unwrap_or(FIRST_PAYBACK);
        let Budget::Savings = self.budget else { return now };
        let program = ir::program(self.source.theme.rules());
        let held = self.run.game.count(program.stocks[program.main_stock].thing);
        now.max(0.1 * (held / self.run.income_of(program.main_stock)).to_f64())
    }

    /// Above those before it, and with room under any after it whose price is the author's.
    fn in_order(&self, beat: &Beat, price: f64, fresh: &Fresh) -> f64 {
        let step = if beat.kind == Kind::Generator { DEARER_GENERATOR } else { DEARER_UPGRADE };
        let (before, after) = self.neighbours(beat, fresh, Source::main_price);
        between(price, before.map(|before| (before * step).max(before + 1.0)), before, after)
    }

    fn earnings(&self, beat: &Beat, number: &Number, price: f64, fresh: &Fresh) -> f64 {
        let program = ir::program(self.source.theme.rules());
        // With its cycle, and all the bonuses that are in force.
        let per_written =
            self.run.earned_by_one(beat.thing, program.main_stock).to_f64() / number.value;
        if per_written <= 0.0 {
            return number.value;
        }
        let earns = price / (self.style.payback * self.payback()) / per_written;
        let (before, after) = self.neighbours(beat, fresh, Source::main_earnings);
        rounded(between(earns, before.map(|before| before * STRONGER_GENERATOR), before, after))
    }

    /// The same number of the last thing before it in its lane, and the most that later ones allow.
    fn neighbours<'a>(
        &'a self,
        beat: &Beat,
        fresh: &Fresh,
        number_of: fn(Source<'a>, ThingId) -> Option<Number>,
    ) -> (Option<f64>, Option<f64>) {
        let source = self.source;
        let lane: Vec<_> = match &source.theme.pacing().traits[beat.thing].series {
            Some(_) => {
                let series = |thing: ThingId| {
                    source.theme.pacing().traits[thing].series.as_ref().map(|it| &it.id)
                };
                source
                    .theme
                    .rules()
                    .things()
                    .filter(|&thing| series(thing) == Some(&beat.lane))
                    .collect()
            }
            None => source.ladder(beat.kind).into_iter().map(|(thing, _)| thing).collect(),
        };
        let Some(index) = lane.iter().position(|&thing| thing == beat.thing) else {
            return (None, None);
        };
        let mut earlier = lane[..index].iter().rev().filter_map(|&thing| number_of(source, thing));
        let before = earlier.next().map(|it| fresh.get(&it.path).copied().unwrap_or(it.value));
        let later = lane[index + 1..].iter().filter_map(|&thing| number_of(source, thing)).zip(1..);
        let ceilings = later
            .filter(|(it, _)| it.is_fixed)
            .map(|(it, steps)| it.value / libm::pow(DEARER_UPGRADE, steps.into()));
        (before.filter(|&before| before < FAR), ceilings.reduce(f64::min))
    }

    /// The largest that gives a first reward which is worth starting again for.
    fn divisor_of_reward(&self, beat: &Beat, divisor: &Number) -> f64 {
        let theme = self.source.theme;
        let measure = beat.divisor_of_reward.as_ref().map_or("", |it| &it.measure);
        let measured = value_of(theme, &self.run.game, measure);
        let divisors = (0..60).map(|halvings| rounded_down(measured / libm::exp2(halvings.into())));
        let mut divisors = divisors.take_while(|&divisor| divisor >= 1.0);
        let gives_enough = |&value: &f64| {
            let reward = clicker_compiler::edit::unquoted(&divisor.set_to(value).value);
            // A divisor with a name is no part of the formula.
            reward.map_or(measured / value >= 100.0, |it| {
                value_of(theme, &self.run.game, &it) >= FIRST_REWARD
            })
        };
        divisors.find(gives_enough).unwrap_or(1.0)
    }
}

/// `wanted`, but at least `good_step` if `most` allows that, and in any case above `before`.
fn between(wanted: f64, good_step: Option<f64>, before: Option<f64>, most: Option<f64>) -> f64 {
    let value = wanted.max(good_step.unwrap_or(0.0)).min(most.unwrap_or(f64::MAX));
    value.max(before.unwrap_or(0.0) * 1.1)
}
