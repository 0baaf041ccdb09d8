//! The report's data. Its field names are those of `--json`, and times are in seconds.

mod advice;
mod findings;
mod measure;
mod spread;
mod verdicts;
mod without;

use std::collections::BTreeSet;

use clicker_compiler::Theme;
use clicker_game::{Num, Rules, Style};
use indexmap::IndexMap;
use serde::Serialize;

pub(crate) use spread::{Spread, clock};
pub(crate) use verdicts::Verdicts;

use crate::play::{First, Goal, Log, Shop, longest, seconds, ticks};
use crate::study::{Study, middle};
use crate::{Bot, Options};
use spread::typical;
use without::{Omission, without_each};

const CURVE_POINTS: u64 = 160;
const OPENING_SECONDS: f64 = 300.0;
/// Income that takes this long to double is on a plateau.
const PLATEAU_SECONDS: f64 = 600.0;
/// A wait this long between two purchases is a wall.
const WALL_SECONDS: f64 = 180.0;
const MOST_LISTED_PURCHASES: usize = 1_000;
/// The ranks of one thing that the timeline lists.
const MOST_RANKS: u32 = 12;

/// What the bots found. Serialize it to read it.
#[derive(Serialize)]
pub struct Report {
    game: String,
    pass: bool,
    duration: f64,
    seeds: usize,
    clicks_per_second: f64,
    game_hours: f64,
    goal: String,
    #[serde(flatten)]
    verdicts: Verdicts,
    warnings: Vec<findings::Finding>,
    bots: IndexMap<&'static str, BotReport>,
    timeline: Vec<TimelineRow>,
    /// The purchases of greedy's middle game.
    purchases: Vec<PurchaseRow>,
    /// How many of `purchases` fall in the first five minutes.
    opening: usize,
    /// The runs of that game that ended in a reset.
    runs: Vec<RunRow>,
    plateaus: Vec<[f64; 2]>,
    walls: Vec<[f64; 2]>,
    never_bought: Vec<String>,
    without_each: Vec<Omission>,
    /// The formulas that met an undefined operation.
    undefined: Vec<String>,
}

#[derive(Serialize)]
struct BotReport {
    goal: Spread,
    dead_time: Spread,
    /// Between two purchases.
    longest_wait: Spread,
    income: Vec<Sample>,
    spending: IndexMap<String, f64>,
}

/// Income, as powers of ten. `None` is no income.
#[derive(Serialize)]
struct Sample {
    time: f64,
    low: Option<f64>,
    median: Option<f64>,
    high: Option<f64>,
}

#[derive(Serialize)]
struct TimelineRow {
    /// `purchase`, `card`, `rank` or `milestone`.
    kind: &'static str,
    thing: String,
    rank: Option<u32>,
    bots: IndexMap<&'static str, Spread>,
}

#[derive(Serialize)]
struct PurchaseRow {
    time: f64,
    thing: String,
    price: String,
    adds: String,
    /// `None` if it added no income at once.
    payback: Option<f64>,
}

#[derive(Serialize)]
struct RunRow {
    start: f64,
    end: f64,
    reset: String,
    /// At its end.
    income: String,
    gave: IndexMap<String, String>,
}

impl Report {
    /// Whether every rule and target holds, and greedy reaches the goal.
    pub fn passes(&self) -> bool {
        self.pass
    }
}

pub(crate) fn passes(study: &Study, verdicts: &Verdicts) -> bool {
    let reaches_goal =
        study.of(Bot::Greedy).is_none_or(|logs| Spread::of(logs, |log| log.goal).median.is_some());
    reaches_goal && !verdicts.all().any(|(_, verdict)| verdict.has_failed())
}

pub(crate) fn report(theme: &Theme, study: &Study, options: &Options) -> Report {
    let Shop { rules, pacing, .. } = *study.shop;
    let verdicts = Verdicts::of(study);
    let greedy = study.of(Bot::Greedy).map(|logs| typical(logs, Log::finish));
    let horizon = greedy.and_then(|log| log.goal).unwrap_or(0).max(ticks(pacing.duration));
    let longer_than = |least: f64, stretches: &mut dyn Iterator<Item = (u64, u64)>| {
        stretches
            .map(|(start, end)| [seconds(start), seconds(end)])
            .filter(|[start, end]| end - start >= least)
            .collect()
    };
    let purchases = greedy.map(|log| list_purchases(rules, log)).unwrap_or_default();
    let is_unbought =
        |&thing: &_| !study.logs.iter().any(|(_, logs)| findings::was_bought(logs, thing));
    let listings = study.shop.catalogue.listings.iter().map(|listing| listing.id);
    let undefined: BTreeSet<_> =
        study.undefined.iter().filter_map(|&formula| theme.origin(formula)).collect();
    Report {
        game: study.shop.program.id.clone(),
        pass: passes(study, &verdicts),
        duration: pacing.duration,
        seeds: study.logs.first().map_or(0, |(_, logs)| logs.len()),
        clicks_per_second: pacing.clicks_per_second,
        game_hours: seconds(study.ticks_played) / 3600.0,
        goal: match (study.goal, &pacing.goal) {
            (Goal::Income(income), _) => {
                format!("an income of {} a second", rules.number_format().show(income, Style::Rate))
            }
            (_, stated) => stated.as_ref().map(|(words, _)| words.clone()).unwrap_or_default(),
        },
        verdicts,
        warnings: findings::findings(study),
        bots: study
            .logs
            .iter()
            .map(|(bot, logs)| (bot.name(), report_bot(rules, logs, horizon)))
            .collect(),
        timeline: timeline(study),
        opening: purchases.partition_point(|purchase| purchase.time <= OPENING_SECONDS),
        purchases,
        runs: greedy.map(|log| list_runs(rules, log)).unwrap_or_default(),
        plateaus: greedy
            .map_or(Vec::new(), |log| longer_than(PLATEAU_SECONDS, &mut log.doublings(horizon))),
        walls: greedy.map_or(Vec::new(), |log| longer_than(WALL_SECONDS, &mut log.waits(horizon))),
        never_bought: listings.filter(is_unbought).map(|thing| rules.id(thing).into()).collect(),
        without_each: if options.without_each { without_each(study, options) } else { Vec::new() },
        undefined: undefined.into_iter().map(|(label, _)| label.into()).collect(),
    }
}

fn report_bot(rules: &Rules, logs: &[Log], horizon: u64) -> BotReport {
    let length = |(start, end): (u64, u64)| Some(end - start);
    let sample = |point| {
        let tick = horizon * point / CURVE_POINTS;
        let incomes: Vec<_> = logs.iter().map(|log| log.income_at(tick)).collect();
        let power = |income: Option<Num>| Some((income?.log10()?.to_f64() * 1e4).round() / 1e4);
        let (low, high) =
            (incomes.iter().copied().reduce(Num::min), incomes.iter().copied().reduce(Num::max));
        Sample {
            time: seconds(tick),
            low: power(low),
            median: power(Some(middle(incomes))),
            high: power(high),
        }
    };
    BotReport {
        goal: Spread::of(logs, |log| log.goal),
        dead_time: Spread::of(logs, |log| length(log.longest_dead(0, log.finish()))),
        longest_wait: Spread::of(logs, |log| length(longest(log.waits(log.finish())))),
        income: (0..=CURVE_POINTS).map(sample).collect(),
        spending: findings::spending(logs)
            .into_iter()
            .map(|(thing, share)| (rules.id(thing).into(), share))
            .collect(),
    }
}

fn timeline(study: &Study) -> Vec<TimelineRow> {
    let time = |log: &Log, first: &First| {
        log.firsts.get(first).copied().filter(|&tick| tick <= log.finish())
    };
    let logs = study.logs.iter().flat_map(|(_, logs)| logs);
    let firsts: BTreeSet<_> = logs
        .flat_map(|log| log.firsts.keys().filter(move |first| time(log, first).is_some()))
        .collect();
    let rows = firsts.into_iter().map(|first| {
        let (kind, thing, rank) = match *first {
            First::Bought(thing) => ("purchase", thing, None),
            First::Found(thing) => ("card", thing, None),
            First::Ranked(thing, rank) => ("rank", thing, Some(rank)),
            First::Reached(thing) => ("milestone", thing, None),
        };
        let bots = study
            .logs
            .iter()
            .map(|(bot, logs)| (bot.name(), Spread::of(logs, |log| time(log, first))));
        TimelineRow { kind, thing: study.shop.rules.id(thing).into(), rank, bots: bots.collect() }
    });
    let mut rows: Vec<_> = rows.filter(|row| row.rank <= Some(MOST_RANKS)).collect();
    // By the first bot that usually gets there.
    let order = |row: &TimelineRow| {
        let times = row
            .bots
            .values()
            .enumerate()
            .find_map(|(bot, spread)| Some((bot, ticks(spread.median?))));
        times.unwrap_or((usize::MAX, 0))
    };
    rows.sort_by_key(order);
    rows
}

fn list_purchases(rules: &Rules, log: &Log) -> Vec<PurchaseRow> {
    let (format, decimals) = (rules.number_format(), rules.decimals(rules.main_currency()));
    let purchases =
        log.purchases_to_goal().iter().take(MOST_LISTED_PURCHASES).map(|purchase| PurchaseRow {
            time: seconds(purchase.tick),
            thing: rules.id(purchase.thing).into(),
            price: format.show(purchase.price, Style::Price(decimals)),
            adds: format.show(purchase.added, Style::Rate),
            payback: (purchase.added > Num::ZERO)
                .then(|| (purchase.price / purchase.added).to_f64()),
        });
    purchases.collect()
}

fn list_runs(rules: &Rules, log: &Log) -> Vec<RunRow> {
    let show = |number| rules.number_format().show(number, Style::Rate);
    let starts = std::iter::once(0).chain(log.resets.iter().map(|reset| reset.tick));
    let runs = starts.zip(&log.resets).take(MOST_LISTED_PURCHASES).map(|(start, reset)| RunRow {
        start: seconds(start),
        end: seconds(reset.tick),
        reset: rules.id(reset.thing).into(),
        income: show(reset.income),
        gave: reset
            .gifts
            .iter()
            .map(|&(thing, amount)| (rules.id(thing).into(), show(amount)))
            .collect(),
    });
    runs.collect()
}
