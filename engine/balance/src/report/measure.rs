//! What each rule and target measures.

use clicker_compiler::pacing::{Checks, Rule};
use clicker_game::Num;

use super::spread::{Spread, median};
use crate::Bot;
use crate::play::{Log, MINUTE, Shop, Who, longest, seconds, ticks};
use crate::study::Study;

pub(crate) const EARLY: u64 = 30 * MINUTE;
/// Before this, a few seconds make a large ratio.
const LEAD_FROM: u64 = 5 * MINUTE;

#[derive(Clone, Copy)]
pub(crate) enum Check {
    Rule(Rule),
    /// By its index.
    Target(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Measure {
    /// `None` if it never happened.
    Value(Option<f64>),
    /// With the reason.
    Skipped(&'static str),
    /// A target whose games were stopped before its time. That is no pass.
    Unknown,
}

const NOT_MEASURED: Measure = Measure::Skipped("not measured");
const NOT_APPLICABLE: Measure = Measure::Skipped("not applicable");

impl<'t> Shop<'t> {
    pub(crate) fn checks(&self, who: Who) -> &'t Checks {
        match who {
            Who::Bot(_) => &self.pacing.checks,
            Who::Player(index) => &self.pacing.players[index].checks,
        }
    }
}

/// The worst stretch of a game by a rule, from one tick to another.
pub(super) fn worst(log: &Log, rule: Rule) -> (u64, u64) {
    match rule {
        Rule::DeadTime => log.longest_dead(0, EARLY.min(log.finish())),
        Rule::DeadTimeLate => log.longest_dead(EARLY.min(log.finish()), log.finish()),
        Rule::Doubling => longest(log.doublings(log.finish())),
        Rule::Novelty => longest(log.lulls()),
        _ => longest(log.waits(log.finish())),
    }
}

pub(super) fn length((start, end): (u64, u64)) -> u64 {
    end - start
}

pub(super) fn measure(study: &Study, who: Who, check: Check) -> Measure {
    let Some(logs) = study.of(who) else { return NOT_MEASURED };
    match check {
        Check::Rule(rule) => measure_rule(study, logs, rule),
        Check::Target(index) => {
            let latest = ticks(study.shop.checks(who).targets[index].window[1]);
            let is_unknown =
                |log: &&Log| log.targets[index].is_none() && log.is_cut_short() && log.end < latest;
            match Spread::of(logs, |log| log.targets[index]).median {
                None if logs.iter().any(|log| is_unknown(&log)) => Measure::Unknown,
                time => Measure::Value(time),
            }
        }
    }
}

fn measure_rule(study: &Study, logs: &[Log], rule: Rule) -> Measure {
    let time = |ticks: &dyn Fn(&Log) -> Option<u64>| Spread::of(logs, ticks).median;
    let share = |of: &dyn Fn(&Log) -> f64| Measure::Value(median(logs.iter().map(of).collect()));
    let stretch = |from: u64| match time(&|log| Some(log.finish())) <= Some(seconds(from)) {
        true => NOT_APPLICABLE,
        false => Measure::Value(time(&|log| Some(length(worst(log, rule))))),
    };
    let is_opening = !study.shop.pacing.players.is_empty();
    match rule {
        Rule::FirstPurchase => Measure::Value(time(&|log| Some(log.purchases.first()?.tick))),
        Rule::FirstNovelty => Measure::Value(time(&|log| {
            Some(log.purchases.iter().find(|other| other.thing != log.purchases[0].thing)?.tick)
        })),
        Rule::FirstChoice => Measure::Value(time(&|log| log.first_choice)),
        Rule::DeadTimeLate | Rule::Dominance if is_opening => NOT_APPLICABLE,
        Rule::DeadTimeLate => stretch(EARLY),
        Rule::DeadTime | Rule::Doubling | Rule::Novelty | Rule::LongestWait => stretch(0),
        Rule::Dominance => {
            let Some(cheapest) = study.of(Bot::Cheapest) else { return NOT_MEASURED };
            match time(&|log| log.goal).zip(Spread::of(cheapest, |log| log.goal).median) {
                Some((a, b)) if a.min(b) == 0.0 => NOT_APPLICABLE,
                None if logs.iter().chain(cheapest).any(|log| log.is_cut_short()) => NOT_MEASURED,
                times => Measure::Value(times.map(|(a, b)| a.max(b) / a.min(b))),
            }
        }
        Rule::OutOfReach if study.is_finished() => {
            Measure::Value(Some(study.out_of_reach().len() as f64))
        }
        Rule::OutOfReach => NOT_APPLICABLE,
        Rule::Lead => {
            let Some(cheapest) = study.of(Bot::Cheapest) else { return NOT_MEASURED };
            let leads =
                logs.iter().zip(cheapest).filter_map(|(greedy, cheapest)| lead(greedy, cheapest));
            median(leads.collect()).map_or(NOT_APPLICABLE, |lead| Measure::Value(Some(lead)))
        }
        Rule::EmptyVisits => share(&|log| {
            let visits = log.visits_to_goal();
            visits.iter().filter(|visit| !visit.had_something).count() as f64
                / visits.len().max(1) as f64
        }),
        Rule::WastedAway => share(&|log| {
            let visits = log.visits_to_goal();
            let away = seconds(visits.iter().map(|visit| visit.away).sum());
            visits.iter().map(|visit| visit.wasted).sum::<f64>() / away.max(1.0)
        }),
    }
}

/// Of the incomes that both came to by their goals, the one that took cheapest longest beside greedy.
fn lead(greedy: &Log, cheapest: &Log) -> Option<f64> {
    let mut best = Num::ZERO;
    let records = greedy.incomes.iter().filter(|&&(tick, income)| {
        let is_record = income > best;
        best = best.max(income);
        is_record && (LEAD_FROM..=greedy.finish()).contains(&tick)
    });
    let mut behind =
        cheapest.incomes.iter().filter(|&&(tick, _)| tick <= cheapest.finish()).peekable();
    let ratios = records.map_while(|&(tick, income)| {
        while behind.next_if(|(_, other)| !other.at_least(income)).is_some() {}
        Some(behind.peek()?.0 as f64 / tick as f64)
    });
    ratios.reduce(f64::max)
}
