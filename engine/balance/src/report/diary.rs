//! One game as it went: what was new when, its runs between resets, and a player's days.

use std::collections::BTreeMap;

use clicker_compiler::pacing::{Limit, Rule};
use clicker_game::ir::Kind;
use clicker_game::{Num, Style};
use indexmap::IndexMap;
use serde::Serialize;

use super::MOST_LISTED;
use crate::play::{DAY, First, Log, Shop, Visit, Who, seconds, ticks};

#[derive(Default, Serialize)]
pub(super) struct Diary {
    /// Up to the goal.
    moments: Vec<Moment>,
    /// The stretches with nothing new that are longer than `novelty` allows or suggests.
    lulls: Vec<[f64; 2]>,
    /// The goal, or the end of a game that never reached it.
    finish: f64,
    /// Those that ended in a reset.
    runs: Vec<Run>,
}

#[derive(Serialize)]
pub(super) struct Moment {
    time: f64,
    kind: &'static str,
    thing: String,
    rank: Option<u32>,
    /// Whether it changed play, and so counts for `novelty`.
    is_new: bool,
}

#[derive(Serialize)]
struct Run {
    start: f64,
    end: f64,
    reset: String,
    /// Whether that enters a challenge.
    enters: bool,
    /// At its end.
    income: String,
    gave: IndexMap<String, String>,
}

#[derive(Serialize)]
pub(super) struct Day {
    /// From 1.
    day: u64,
    new: Vec<Moment>,
    visits: Vec<VisitRow>,
    /// At its end.
    income: String,
}

#[derive(Serialize)]
struct VisitRow {
    time: f64,
    /// How many of each, most first.
    bought: IndexMap<String, u64>,
    resets: Vec<String>,
    is_empty: bool,
}

fn show(shop: &Shop, number: Num) -> String {
    shop.rules.number_format().show(number, Style::Rate)
}

/// In order of time.
fn moments(shop: &Shop, log: &Log, (from, to): (u64, u64)) -> Vec<Moment> {
    let mut firsts: Vec<_> =
        log.firsts.iter().filter(|(_, tick)| (from..=to).contains(tick)).collect();
    firsts.sort_by_key(|&(_, tick)| tick);
    let moment = |(first, &tick): (&First, _)| {
        let (kind, thing, rank) = first.parts();
        let kind = match (first, shop.rules.kind(thing)) {
            (First::Bought(_), Kind::Reset | Kind::Challenge) => "reset",
            (_, Kind::Story | Kind::Choice) => "story",
            _ => kind,
        };
        Moment {
            time: seconds(tick),
            kind,
            thing: shop.rules.id(thing).into(),
            rank,
            is_new: !log.unremarkable.contains(first),
        }
    };
    firsts.into_iter().take(MOST_LISTED).map(moment).collect()
}

pub(super) fn diary(shop: &Shop, who: Who, log: &Log) -> Diary {
    let limit = shop.checks(who).rules.iter().find_map(|setting| match setting {
        (Rule::Novelty, Limit::Set(limit) | Limit::Suggested(limit)) => Some(ticks(*limit)),
        _ => None,
    });
    let limit = limit.filter(|_| shop.judges().contains(&who));
    let lulls = log.lulls().filter(|(start, end)| limit.is_some_and(|limit| end - start > limit));
    let starts = std::iter::once(0).chain(log.resets.iter().map(|reset| reset.tick));
    let runs = starts.zip(&log.resets).take(MOST_LISTED).map(|(start, reset)| Run {
        start: seconds(start),
        end: seconds(reset.tick),
        reset: shop.rules.id(reset.thing).into(),
        enters: shop.enters(reset.thing),
        income: show(shop, reset.income),
        gave: reset
            .gifts
            .iter()
            .map(|&(thing, amount)| (shop.rules.id(thing).into(), show(shop, amount)))
            .collect(),
    });
    Diary {
        moments: moments(shop, log, (0, log.finish())),
        lulls: lulls.map(|(start, end)| [seconds(start), seconds(end)]).collect(),
        finish: seconds(log.finish()),
        runs: runs.collect(),
    }
}

/// Up to the goal.
pub(super) fn days(shop: &Shop, log: &Log) -> Vec<Day> {
    let days = log.visits_to_goal().chunk_by(|a, b| a.start / DAY == b.start / DAY);
    let day = |visits: &[Visit]| {
        let start = visits[0].start;
        let end = visits[visits.len() - 1].end;
        Day {
            day: start / DAY + 1,
            new: moments(shop, log, (start, end))
                .into_iter()
                .filter(|moment| moment.is_new)
                .collect(),
            visits: visits.iter().map(|visit| visit_row(shop, log, visit)).collect(),
            income: show(shop, log.income_at(end)),
        }
    };
    days.map(day).collect()
}

fn visit_row(shop: &Shop, log: &Log, visit: &Visit) -> VisitRow {
    let from = log.purchases.partition_point(|purchase| purchase.tick < visit.start);
    let mut units = BTreeMap::new();
    for purchase in log.purchases[from..].iter().take_while(|purchase| purchase.tick <= visit.end) {
        let sum = units.entry(purchase.thing).or_insert(0_u64);
        *sum = sum.saturating_add(purchase.units);
    }
    let mut bought: IndexMap<_, _> =
        units.into_iter().map(|(thing, units)| (shop.rules.id(thing).into(), units)).collect();
    bought.sort_by(|_, a, _, b| b.cmp(a));
    let resets = log.resets.iter().filter(|reset| (visit.start..=visit.end).contains(&reset.tick));
    VisitRow {
        time: seconds(visit.start),
        bought,
        resets: resets.map(|reset| shop.rules.id(reset.thing).into()).collect(),
        is_empty: !visit.had_something,
    }
}
