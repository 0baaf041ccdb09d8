//! What each rule measures.

use clicker_compiler::pacing::Rule;

use super::spread::Spread;
use crate::Bot;
use crate::play::{Log, longest, ticks};
use crate::study::Study;

const EARLY_SECONDS: f64 = 30.0 * 60.0;

pub(super) enum Measure {
    /// `None` if it never happened.
    Value(Option<f64>),
    /// With the reason.
    Skipped(&'static str),
}

/// The worst stretch of a game in some respect, from one tick to another.
pub(super) type Worst = fn(&Log) -> (u64, u64);

pub(super) fn early_dead_time(log: &Log) -> (u64, u64) {
    log.longest_dead(0, ticks(EARLY_SECONDS).min(log.finish()))
}

pub(super) fn late_dead_time(log: &Log) -> (u64, u64) {
    log.longest_dead(ticks(EARLY_SECONDS).min(log.finish()), log.finish())
}

pub(super) fn slowest_doubling(log: &Log) -> (u64, u64) {
    longest(log.doublings(log.finish()))
}

pub(super) fn length((start, end): (u64, u64)) -> u64 {
    end - start
}

pub(super) fn measure(study: &Study, greedy: &[Log], rule: Rule) -> Measure {
    let median = |ticks: &dyn Fn(&Log) -> Option<u64>| Spread::of(greedy, ticks).median;
    let stretch = |worst: Worst, from: f64| {
        if median(&|log| Some(log.finish())).unwrap_or_default() <= from {
            return Measure::Skipped("not applicable");
        }
        Measure::Value(median(&|log| Some(length(worst(log)))))
    };
    match rule {
        Rule::FirstPurchase => Measure::Value(median(&|log| Some(log.purchases.first()?.tick))),
        Rule::FirstNovelty => Measure::Value(median(&|log| {
            Some(log.purchases.iter().find(|other| other.thing != log.purchases[0].thing)?.tick)
        })),
        Rule::FirstChoice => Measure::Value(median(&|log| log.first_choice)),
        Rule::DeadTime => stretch(early_dead_time, 0.0),
        Rule::DeadTimeLate => stretch(late_dead_time, EARLY_SECONDS),
        Rule::Doubling => stretch(slowest_doubling, 0.0),
        Rule::Dominance => {
            let Some(cheapest) = study.of(Bot::Cheapest) else {
                return Measure::Skipped("not measured");
            };
            match median(&|log| log.goal).zip(Spread::of(cheapest, |log| log.goal).median) {
                Some((a, b)) if a.min(b) == 0.0 => Measure::Skipped("not applicable"),
                times => Measure::Value(times.map(|(a, b)| a.max(b) / a.min(b))),
            }
        }
    }
}
