//! What the tuner may not trade away.

use std::collections::{BTreeMap, BTreeSet};

use clicker_compiler::pacing::Rule;
use clicker_game::{Num, ThingId};

use crate::Bot;
use crate::play::{Goal, Log};
use crate::report::{Check, Figure, NEVER, Spread, figures, list, outside, trivial};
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
    /// What may stay unbought, since no number that may be moved is its price.
    excused: BTreeSet<ThingId>,
}

pub(super) fn goal_time(study: &Study) -> Option<f64> {
    Spread::of(study.main_games(), |log| log.goal).median
}

/// The most of each thing that the median game buys in one run, on the way to the goal.
fn counts(logs: &[Log]) -> BTreeMap<ThingId, f64> {
    let mut counts: BTreeMap<_, Vec<Num>> = BTreeMap::new();
    for (game, log) in logs.iter().enumerate() {
        let mut by_run = BTreeMap::new();
        for purchase in log.purchases_to_goal() {
            let run = log.resets.partition_point(|reset| reset.tick <= purchase.tick);
            let count = by_run.entry((run, purchase.thing)).or_insert(Num::ZERO);
            *count = *count + purchase.units.into();
            let most = &mut counts
                .entry(purchase.thing)
                .or_insert_with(|| vec![Num::ZERO; logs.len()])[game];
            *most = most.max(*count);
        }
    }
    counts.into_iter().map(|(thing, counts)| (thing, middle(counts).to_f64())).collect()
}

fn has_dial(study: &Study, thing: ThingId) -> bool {
    let pacing = study.shop.pacing;
    !pacing.has_own_dials
        && pacing.dials.iter().any(|dial| dial.keys()[1] == study.shop.rules.id(thing))
}

fn trivial_to_greedy(study: &Study) -> impl Iterator<Item = ThingId> + use<> {
    study.of(Bot::Greedy).map(trivial).unwrap_or_default().into_iter().map(|(thing, _)| thing)
}

/// A failing target moves the goal along with it, and overrules its time if it is about as late.
/// With `is_one_number` there is nothing to make up with, so it may stretch the whole game alike.
fn goal_window(time: f64, figures: &[Figure], is_one_number: bool) -> Option<[f64; 2]> {
    let mut low = time;
    let mut high = time;
    let verdicts = figures.iter().map(|figure| &figure.verdict);
    for verdict in verdicts.filter(|verdict| verdict.has_failed()) {
        let Some((earliest, latest)) = verdict.earliest.zip(verdict.limit) else { continue };
        let value = verdict.value.filter(|value| value.max(earliest) < time * (1.0 - LEEWAY))?;
        (low, high) = (low.min(time + latest - value), high.max(time + earliest - value));
        if is_one_number {
            (low, high) = (low.min(time * earliest / value), high.max(time * latest / value));
        }
    }
    Some([low * (1.0 - LEEWAY), high * (1.0 + LEEWAY)])
}

impl<'a> Frozen<'a> {
    pub(super) fn of(study: &Study, runner: Runner<'a>) -> Self {
        let figures = figures(study, 0.0);
        let dullest = figures.iter().enumerate().filter_map(|(index, Figure { verdict, .. })| {
            let is_dullness =
                matches!(verdict.check, Check::Rule(Rule::Novelty | Rule::LongestWait));
            let usual = verdict.value.filter(|_| is_dullness)? * (1.0 + LEEWAY / 2.0);
            Some((index, usual.max(verdict.suggested?)))
        });
        let time = goal_time(study).filter(|&time| time > 0.0);
        Self {
            runner,
            goal: study.goal,
            goal_window: time
                .and_then(|time| goal_window(time, &figures, study.shop.pacing.dials.len() == 1)),
            counts: time.map(|_| counts(study.main_games())).unwrap_or_default(),
            dullest: dullest.collect(),
            trivial: trivial_to_greedy(study).collect(),
            excused: study
                .unbought()
                .into_iter()
                .filter(|&thing| !has_dial(study, thing))
                .collect(),
        }
    }

    /// The ways in which a game has become a lesser one, and what they add to its miss.
    pub(super) fn losses(&self, study: &Study, margin: f64) -> (f64, Vec<String>) {
        let shop = study.shop;
        let logs = study.main_games();
        let time = goal_time(study);
        let mut miss = 0.0;
        let mut losses = Vec::new();
        if time.is_none() {
            // More income is at least nearer to a goal that is out of reach.
            let income = middle(logs.iter().map(|log| log.income_at(log.end)).collect());
            miss += NEVER
                + 10.0 / (1.0 + (income + Num::ONE).log10().unwrap_or_default().to_f64().abs());
        } else if let Some(window) = self.goal_window {
            miss += 2.0 * outside(time, window, margin).abs();
            if outside(time, window, 0.0) != 0.0 {
                losses.push("it moves the time to the goal too far".into());
            }
        }
        let counts = counts(logs);
        let name = shop.name_of(shop.judges()[0]);
        let mut rarer = Vec::new();
        for (&thing, &usual) in &self.counts {
            let count = counts.get(&thing).copied().unwrap_or_default();
            if count < usual / 2.0 {
                miss += 0.2 + 0.3 * (1.0 - 2.0 * count / usual);
                rarer.push(shop.call(thing));
            }
        }
        if !rarer.is_empty() && time.is_some() {
            losses.push(format!("{name} buys under half as many of {}", list(rarer.into_iter())));
        }
        let mut unbought = if study.is_finished() { study.unbought() } else { Vec::new() };
        unbought.retain(|thing| !self.excused.contains(thing));
        if !unbought.is_empty() {
            miss += 0.3 * unbought.len() as f64;
            losses.push(format!(
                "{name} never buys {}",
                list(unbought.into_iter().map(|it| shop.call(it)))
            ));
        }
        let figures = figures(study, 0.0);
        for &(index, most) in &self.dullest {
            let Figure { name, verdict, .. } = &figures[index];
            if let Some(value) = verdict.value.filter(|&value| value > most) {
                miss += outside(Some(value), [0.0, most], margin);
                losses
                    .push(format!("it adds a dull stretch: {name} grows to {}", verdict.measured));
            }
        }
        for thing in trivial_to_greedy(study).filter(|thing| !self.trivial.contains(thing)) {
            miss += 0.2;
            losses.push(format!("it makes {} trivial", shop.call(thing)));
        }
        (miss, losses)
    }
}
