//! What the tuner may not trade away.

use std::collections::{BTreeMap, BTreeSet};

use clicker_compiler::pacing::Rule;
use clicker_game::{Num, ThingId};

use super::judge::{Figure, NEVER, figures, outside};
use crate::play::{Goal, Log};
use crate::report::{Check, Spread, trivial};
use crate::runner::Runner;
use crate::study::{Study, middle};

/// The time to the goal may move by this share, and a dull stretch grow by half of it.
const LEEWAY: f64 = 0.2;

pub(super) struct Frozen<'a> {
    pub(super) runner: Runner<'a>,
    pub(super) goal: Goal,
    /// `None` where a target speaks for it, or it was never reached.
    pub(super) goal_window: Option<[f64; 2]>,
    counts: BTreeMap<ThingId, f64>,
    /// For each figure that tells of a dull stretch, by its place, the longest that it may be.
    dullest: Vec<(usize, f64)>,
    trivial: BTreeSet<ThingId>,
}

fn logs<'a>(study: &'a Study) -> &'a [Log] {
    study.judges().next().map_or(&[], |(_, logs)| logs)
}

pub(super) fn goal_time(study: &Study) -> Option<f64> {
    Spread::of(logs(study), |log| log.goal).median
}

/// How many of each thing the median game buys on the way to the goal.
fn counts(logs: &[Log]) -> BTreeMap<ThingId, f64> {
    let mut counts: BTreeMap<_, Vec<Num>> = BTreeMap::new();
    for (game, log) in logs.iter().enumerate() {
        for purchase in log.purchases_to_goal() {
            let count = &mut counts
                .entry(purchase.thing)
                .or_insert_with(|| vec![Num::ZERO; logs.len()])[game];
            *count = *count + purchase.units.into();
        }
    }
    counts.into_iter().map(|(thing, counts)| (thing, middle(counts).to_f64())).collect()
}

/// A failing target moves the goal along with it, and overrules its time if it is about as late.
fn goal_window(time: f64, figures: &[Figure]) -> Option<[f64; 2]> {
    let (mut low, mut high) = (time * (1.0 - LEEWAY), time * (1.0 + LEEWAY));
    for verdict in
        figures.iter().map(|figure| &figure.verdict).filter(|verdict| verdict.has_failed())
    {
        let Some((earliest, latest)) = verdict.earliest.zip(verdict.limit) else { continue };
        let value = verdict.value.filter(|value| value.max(earliest) < time * (1.0 - LEEWAY))?;
        low = low.min((time + latest - value) * (1.0 - LEEWAY));
        high = high.max((time + earliest - value) * (1.0 + LEEWAY));
    }
    Some([low, high])
}

impl<'a> Frozen<'a> {
    pub(super) fn of(study: &Study, runner: Runner<'a>) -> Self {
        let figures = figures(study, 0.0);
        let dullest = figures.iter().enumerate().filter_map(|(place, Figure { verdict, .. })| {
            let is_dullness =
                matches!(verdict.check, Check::Rule(Rule::Novelty | Rule::LongestWait));
            let usual = verdict.value.filter(|_| is_dullness)? * (1.0 + LEEWAY / 2.0);
            Some((place, usual.max(verdict.suggested?)))
        });
        let time = goal_time(study).filter(|&time| time > 0.0);
        Self {
            runner,
            goal: study.goal,
            goal_window: time.and_then(|time| goal_window(time, &figures)),
            counts: time.map(|_| counts(logs(study))).unwrap_or_default(),
            dullest: dullest.collect(),
            trivial: trivial(logs(study)).into_iter().map(|(thing, _)| thing).collect(),
        }
    }

    /// The ways in which a game has become a lesser one, and what they add to its miss.
    pub(super) fn losses(&self, study: &Study, margin: f64) -> (f64, Vec<String>) {
        let (shop, logs, time) = (study.shop, logs(study), goal_time(study));
        let (mut miss, mut losses) = (0.0, Vec::new());
        if time.is_none() {
            // More income is at least nearer to a goal that is out of reach.
            let income = middle(logs.iter().map(|log| log.income_at(log.end)).collect());
            miss += NEVER
                + 10.0 / (1.0 + (income + Num::ONE).log10().unwrap_or_default().to_f64().abs());
        } else if let Some(window) = self.goal_window {
            miss += 2.0 * outside(time, window, margin).abs();
            losses.extend(
                (outside(time, window, 0.0) != 0.0)
                    .then(|| "the time to the goal moves by more than a fifth".into()),
            );
        }
        let (counts, name) = (counts(logs), shop.name_of(shop.judges()[0]));
        for (&thing, &usual) in &self.counts {
            let count = counts.get(&thing).copied().unwrap_or_default();
            if count < usual / 2.0 {
                miss += 0.2 + 0.3 * (1.0 - 2.0 * count / usual);
                losses
                    .push(format!("{name} gets {count} of {}, and got {usual}", shop.call(thing)));
            }
        }
        let figures = figures(study, 0.0);
        for &(place, most) in &self.dullest {
            let Figure { name, verdict, .. } = &figures[place];
            if let Some(value) = verdict.value.filter(|&value| value > most) {
                miss += outside(Some(value), [0.0, most], margin);
                losses
                    .push(format!("it adds a dull stretch: {name} grows to {}", verdict.measured));
            }
        }
        for (thing, _) in
            trivial(logs).into_iter().filter(|(thing, _)| !self.trivial.contains(thing))
        {
            miss += 0.2;
            losses.push(format!("it makes {} trivial", shop.call(thing)));
        }
        (miss, losses)
    }
}
