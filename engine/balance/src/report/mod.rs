//! The report's data. Its field names are those of `--json`, and times are in seconds.

mod advice;
mod diagnosis;
mod diary;
mod figures;
mod findings;
mod measure;
mod outcomes;
mod spread;
mod trial;
mod verdicts;
mod without;
mod words;

use std::collections::BTreeSet;

use clicker_compiler::Theme;
use clicker_game::{Num, Style};
use indexmap::IndexMap;
use serde::Serialize;

pub(crate) use figures::{Figure, NEVER, figures, outside};
pub(crate) use findings::{runaway, trivial};
pub(crate) use measure::{Check, EARLY};
pub(crate) use spread::{Spread, middle_game};
pub(crate) use verdicts::Verdicts;
pub(crate) use words::{clock, list};

use crate::numbers::Source;
use crate::play::{First, Goal, Log, Purchase, Shop, Until, Who, longest, seconds, ticks};
use crate::runner::Runner;
use crate::study::{Brief, Study, middle};
use crate::{Bot, Options};
use diary::Diary;
use without::{Omission, without_each};

const CURVE_POINTS: u64 = 160;
const OPENING_SECONDS: f64 = 300.0;
/// Income that takes this long to double is on a plateau.
const PLATEAU_SECONDS: f64 = 600.0;
/// A wait this long between two purchases is a wall.
const WALL_SECONDS: f64 = 180.0;
const MOST_LISTED: usize = 1_000;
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
    /// Whether it is the theme's own, and not an income that was worked out.
    is_goal_stated: bool,
    /// At most three, the most pressing first.
    to_do: Vec<advice::Task>,
    #[serde(flatten)]
    verdicts: Verdicts,
    warnings: Vec<findings::Finding>,
    bots: IndexMap<String, BotReport>,
    players: IndexMap<String, PlayerReport>,
    timeline: Vec<TimelineRow>,
    /// The purchases of greedy's middle game.
    purchases: Vec<PurchaseRow>,
    /// How many of `purchases` fall in the first five minutes.
    opening: usize,
    /// Of that game.
    #[serde(flatten)]
    diary: Diary,
    plateaus: Vec<[f64; 2]>,
    walls: Vec<[f64; 2]>,
    never_bought: Vec<String>,
    /// What is for sale, and is not bought before the ending by the one whose time is the length.
    unbought: Vec<String>,
    without_each: Vec<Omission>,
    /// The formulas that met an undefined operation.
    undefined: Vec<String>,
    /// What the page calls each thing, by id.
    names: IndexMap<String, String>,
}

#[derive(Serialize)]
struct PlayerReport {
    #[serde(flatten)]
    games: BotReport,
    #[serde(flatten)]
    verdicts: Verdicts,
    /// Of its middle game, as are the days.
    #[serde(flatten)]
    diary: Diary,
    days: Vec<diary::Day>,
}

#[derive(Serialize)]
struct BotReport {
    about: String,
    #[serde(flatten)]
    ending: outcomes::Ending,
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
    bots: IndexMap<String, Spread>,
}

#[derive(Serialize)]
struct PurchaseRow {
    time: f64,
    thing: String,
    price: String,
    adds: String,
    /// `None` if it added no income at once, or cost another currency than the main one.
    payback: Option<f64>,
}

impl Report {
    /// Whether every rule and target holds, and greedy or else every player reaches the goal.
    pub fn passes(&self) -> bool {
        self.pass
    }
}

/// Those who have rules and targets: greedy, and then the players.
pub(crate) fn judge(study: &Study) -> Vec<(Who, Verdicts)> {
    let judged = [Bot::Greedy.into()].into_iter().chain(study.shop.players());
    judged.map(|who| (who, Verdicts::of(study, who))).collect()
}

pub(crate) fn passes(study: &Study, verdicts: &[(Who, Verdicts)]) -> bool {
    let mut verdicts = verdicts.iter().flat_map(|(_, verdicts)| verdicts.all());
    study.judges().all(|(_, logs)| middle_game(logs).goal.is_some())
        && !verdicts.any(|(_, verdict)| verdict.has_failed())
}

/// What became of each judge that does not reach the goal.
pub(crate) fn accounts_of_unfinished(study: &Study) -> Vec<String> {
    let unfinished = study.judges().filter(|(_, logs)| middle_game(logs).goal.is_none());
    unfinished.map(|(who, logs)| outcomes::ending(study.shop, who, logs).account).collect()
}

/// The longest stretch with nothing new, if that is past its suggested limit.
fn dull_stretch(study: &Study, verdicts: &[(Who, Verdicts)]) -> Option<advice::Task> {
    let (who, logs) =
        study.judges().next().filter(|(_, logs)| middle_game(logs).outcome.is_sound())?;
    let (_, verdicts) = verdicts.iter().find(|(other, _)| *other == who)?;
    let verdict = verdicts
        .rules
        .get("novelty")
        .filter(|it| it.suggested.is_some() && it.value > it.suggested)?;
    let diagnosis = diagnosis::diagnose(study, who, verdict);
    Some(advice::Task::untried(&diagnosis.what, diagnosis.cure)).filter(|_| !logs.is_empty())
}

pub(crate) fn report(source: Source, options: &Options<'_>, runner: Runner<'_>) -> Report {
    let theme = source.theme;
    let shop = Shop::new(theme.rules(), theme.pacing());
    let seeds = options.seeds.unwrap_or(shop.pacing.seeds);
    let bots = Bot::ALL.iter().filter(|bot| options.bots.contains(bot)).map(|&bot| Who::Bot(bot));
    let who = bots.chain(shop.players()).collect();
    let brief = Brief { who, seeds: 1..seeds + 1, goal: None, until: Until::Duration };
    let study = Study::play(&shop, &brief, runner);
    let mut verdicts = judge(&study);
    let trials = trial::Trials { source, study: &study, runner: runner.silent() };
    let (mut to_do, outliers) = trials.advise(&mut verdicts);
    to_do.extend(dull_stretch(&study, &verdicts));
    to_do.truncate(advice::MOST_TASKS);
    let mut report = Report { to_do, ..assemble(theme, &study, verdicts) };
    report.warnings.splice(..0, outliers);
    if options.without_each {
        report.without_each = without_each(&study, seeds, runner);
    }
    report
}

fn assemble(theme: &Theme, study: &Study, mut verdicts: Vec<(Who, Verdicts)>) -> Report {
    let shop @ Shop { rules, pacing, .. } = study.shop;
    let greedy = study.of(Bot::Greedy).map(middle_game);
    let horizon =
        |log: Option<&Log>| log.and_then(|log| log.goal).unwrap_or(0).max(ticks(pacing.duration));
    let bots_horizon =
        if pacing.players.is_empty() { horizon(greedy) } else { crate::play::OPENING };
    let longer_than = |least: f64, stretches: fn(&Log, u64) -> Vec<(u64, u64)>| {
        let stretches =
            greedy.into_iter().flat_map(|log| stretches(log, bots_horizon.min(log.end)));
        let stretches = stretches.map(|(start, end)| [seconds(start), seconds(end)]);
        stretches.filter(|[start, end]| end - start >= least).collect()
    };
    let purchases = greedy.map(|log| list_purchases(shop, log)).unwrap_or_default();
    let is_unbought =
        |&thing: &_| !study.logs.iter().any(|(_, logs)| findings::was_bought(logs, thing));
    let listings = shop.catalogue.listings.iter().map(|listing| listing.id);
    let undefined: BTreeSet<_> =
        study.undefined.iter().filter_map(|&formula| theme.origin(formula)).collect();
    let unbought = if study.is_finished() { study.unbought() } else { Vec::new() };
    let pass = passes(study, &verdicts);
    let judged = verdicts.iter().filter(|(who, _)| shop.judges().contains(who));
    let judged = judged.filter_map(|(who, verdicts)| Some((*who, study.of(*who)?, verdicts)));
    let warnings = judged
        .flat_map(|(who, logs, verdicts)| findings::findings(shop, who, logs, verdicts))
        .collect();
    let players = verdicts.split_off(1).into_iter().filter_map(|(who, verdicts)| {
        let (logs, log) = study.of(who).map(|logs| (logs, middle_game(logs)))?;
        let games = report_games(shop, who, logs, horizon(Some(log)));
        let (diary, days) = (diary::diary(shop, who, log), diary::days(shop, log));
        Some((shop.name_of(who).into(), PlayerReport { games, verdicts, diary, days }))
    });
    let bots = bots(study)
        .map(|(who, logs)| (shop.name_of(who).into(), report_games(shop, who, logs, bots_horizon)));
    Report {
        game: shop.program.id.clone(),
        pass,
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
        is_goal_stated: pacing.goal.is_some(),
        to_do: Vec::new(),
        warnings,
        bots: bots.collect(),
        players: players.collect(),
        verdicts: verdicts.remove(0).1,
        timeline: timeline(study),
        opening: purchases.partition_point(|purchase| purchase.time <= OPENING_SECONDS),
        purchases,
        diary: greedy.map(|log| diary::diary(shop, Bot::Greedy.into(), log)).unwrap_or_default(),
        plateaus: longer_than(PLATEAU_SECONDS, |log, end| log.doublings(end).collect()),
        walls: longer_than(WALL_SECONDS, |log, end| log.waits(end).collect()),
        never_bought: listings.filter(is_unbought).map(|thing| rules.id(thing).into()).collect(),
        unbought: unbought.into_iter().map(|thing| rules.id(thing).into()).collect(),
        without_each: Vec::new(),
        undefined: undefined.into_iter().map(|(label, _)| label.into()).collect(),
        names: rules.things().map(|id| (rules.id(id).into(), pacing.names[id].clone())).collect(),
    }
}

fn bots<'a>(study: &'a Study) -> impl Iterator<Item = (Who, &'a [Log])> + Clone {
    let logs = study.logs.iter().map(|(who, logs)| (*who, &logs[..]));
    logs.filter(|(who, _)| matches!(who, Who::Bot(_)))
}

fn report_games(shop: &Shop, who: Who, logs: &[Log], horizon: u64) -> BotReport {
    let length = |(start, end): (u64, u64)| Some(end - start);
    // A curve ends where most of its games have.
    let sample = |point| {
        let tick = horizon * point / CURVE_POINTS;
        let played = logs.iter().filter(|log| log.end >= tick);
        let incomes: Vec<_> = played.map(|log| log.income_at(tick)).collect();
        let power = |income: Option<Num>| Some((income?.log10()?.to_f64() * 1e4).round() / 1e4);
        let low = incomes.iter().copied().reduce(Num::min);
        let high = incomes.iter().copied().reduce(Num::max);
        if 2 * incomes.len() > logs.len() {
            Some(Sample {
                time: seconds(tick),
                low: power(low),
                median: power(Some(middle(incomes))),
                high: power(high),
            })
        } else {
            None
        }
    };
    let spending = findings::spending(logs).into_iter();
    BotReport {
        about: shop.about(who),
        ending: outcomes::ending(shop, who, logs),
        goal: Spread::of(logs, |log| log.goal),
        dead_time: Spread::of(logs, |log| length(log.longest_dead(0, log.finish()))),
        longest_wait: Spread::of(logs, |log| length(longest(log.waits(log.finish())))),
        income: (0..=CURVE_POINTS).map_while(sample).collect(),
        spending: spending.map(|(thing, share)| (shop.rules.id(thing).into(), share)).collect(),
    }
}

fn timeline(study: &Study) -> Vec<TimelineRow> {
    let time = |log: &Log, first: &First| {
        log.firsts.get(first).copied().filter(|&tick| tick <= log.finish())
    };
    let mut firsts: BTreeSet<&First> = BTreeSet::new();
    for log in bots(study).flat_map(|(_, logs)| logs) {
        let reached = log.firsts.iter().filter(|&(_, &tick)| tick <= log.finish());
        firsts.extend(
            reached.map(|(first, _)| first).filter(|first| first.parts().2 <= Some(MOST_RANKS)),
        );
    }
    let rows = firsts.into_iter().map(|first| {
        let (kind, thing, rank) = first.parts();
        let spreads = bots(study).map(|(who, logs)| {
            (study.shop.name_of(who).into(), Spread::of(logs, |log| time(log, first)))
        });
        TimelineRow {
            kind,
            thing: study.shop.rules.id(thing).into(),
            rank,
            bots: spreads.collect(),
        }
    });
    let mut rows: Vec<_> = rows.collect();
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

fn list_purchases(shop: &Shop, log: &Log) -> Vec<PurchaseRow> {
    let rules = shop.rules;
    let format = shop.rules.number_format();
    let show = |currency, amount| format.show(amount, Style::Price(rules.decimals(currency)));
    let price = |purchase: &Purchase| {
        let main = if !purchase.price.is_zero() {
            Some(show(rules.main_currency(), purchase.price))
        } else {
            None
        };
        let sides = purchase.side_prices.iter().map(|&(currency, amount)| {
            format!("{} {}", show(currency, amount), shop.pacing.names[currency])
        });
        main.into_iter().chain(sides).collect::<Vec<_>>().join(" + ")
    };
    let purchases = log.purchases_to_goal().iter().take(MOST_LISTED).map(|purchase| PurchaseRow {
        time: seconds(purchase.tick),
        thing: rules.id(purchase.thing).into(),
        price: price(purchase),
        adds: format.show(purchase.added, Style::Rate),
        payback: if purchase.added > Num::ZERO && purchase.side_prices.is_empty() {
            Some((purchase.price / purchase.added).to_f64())
        } else {
            None
        },
    });
    purchases.collect()
}
