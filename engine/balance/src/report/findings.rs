//! What is worth an author's look, though no rule forbids it.

use std::collections::BTreeMap;

use clicker_game::ir::Kind;
use clicker_game::{Num, ThingId};
use serde::Serialize;

use super::measure::{Check, length, worst};
use super::spread::{median, middle_game, typical};
use super::verdicts::Verdicts;
use super::words::{about_rule, at, clock};
use crate::play::{First, Log, MINUTE, Outcome, Shop, Who};

/// Income that grows by this many powers of ten within a minute has run away.
const RUNAWAY_POWERS: f64 = 3.0;
const DOMINANT_SHARE: f64 = 0.5;
const TRIVIAL_SECONDS: f64 = 2.0;
/// Runs that shrink by this factor, while income grows by the next, have collapsed.
const COLLAPSE_SHRINKS: u64 = 100;
const COLLAPSE_GROWS: f64 = 1000.0;

#[derive(Serialize)]
pub(crate) struct Finding {
    /// `runaway`, `collapse`, `dominant`, `useless`, `trivial`, `unwinnable`, `out_of_line`, or the name of a rule.
    kind: &'static str,
    thing: Option<String>,
    message: String,
}

impl Finding {
    pub(super) fn about(shop: &Shop, kind: &'static str, thing: ThingId, message: String) -> Self {
        Self { kind, thing: Some(shop.rules.id(thing).into()), message }
    }
}

/// Whether most of the time goes on saving for one thing. By money alone, the last purchase of any
/// steep game would be most of it.
fn takes_most_time(shop: &Shop, log: &Log, thing: ThingId) -> bool {
    let mut own = 0;
    for ((start, end), purchase) in log.waits(log.finish()).zip(log.purchases_to_goal()) {
        own += if purchase.thing == thing { end - start } else { 0 };
    }
    // Each link of a chain has its turn at being all that matters.
    let things = &shop.program.things;
    let is_made =
        |thing: ThingId| things[thing].kind == Kind::Generator && things[thing].stock.is_some();
    let is_a_link = is_made(thing)
        || things[thing].earns.iter().any(|share| is_made(shop.program.stocks[share.stock].thing));
    !is_a_link && own as f64 > DOMINANT_SHARE * log.finish() as f64
}

/// Each thing's mean share of the main currency spent up to the goal.
pub(super) fn spending(logs: &[Log]) -> Vec<(ThingId, f64)> {
    let mut shares = BTreeMap::new();
    for purchases in logs.iter().map(Log::purchases_to_goal) {
        let total = purchases.iter().fold(Num::ZERO, |total, purchase| total + purchase.price);
        for purchase in purchases {
            *shares.entry(purchase.thing).or_default() +=
                (purchase.price / total).to_f64() / logs.len() as f64;
        }
    }
    let mut shares: Vec<(ThingId, f64)> =
        shares.into_iter().filter(|&(_, share)| share > 0.0).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares
}

pub(super) fn was_bought(logs: &[Log], thing: ThingId) -> bool {
    logs.iter().any(|log| log.firsts.contains_key(&First::Bought(thing)))
}

/// The one-off upgrades that are as good as free when they appear, with their seconds of income.
pub(crate) fn trivial(logs: &[Log]) -> Vec<(ThingId, f64)> {
    let cost = |thing| {
        let offer = |log: &Log| {
            log.first_offers.get(thing).filter(|offer| offer.0 <= log.finish()).copied()
        };
        median(logs.iter().map(|log| offer(log).map_or(f64::MAX, |offer| offer.1)).collect())
    };
    let costs =
        middle_game(logs).first_offers.keys().filter_map(|thing| Some((*thing, cost(thing)?)));
    costs.filter(|&(_, cost)| cost < TRIVIAL_SECONDS).collect()
}

/// From the games of one who is judged on the goal.
pub(super) fn findings(shop: &Shop, who: Who, logs: &[Log], verdicts: &Verdicts) -> Vec<Finding> {
    let log = middle_game(logs);
    let name = shop.name_of(who);
    let about = |kind, thing, what: String| Finding {
        kind,
        thing: Some(shop.rules.id(thing).into()),
        message: format!("{} is {kind}{what}", shop.call(thing)),
    };
    let is_player = matches!(who, Who::Player(_));
    // A player's absences are jumps.
    let mut findings = Vec::from_iter(runaway(shop, log).filter(|_| !is_player));
    findings.extend(collapse(shop, log));
    if !log.outcome.is_sound() {
        return findings;
    }
    findings.extend(past_suggestions(shop, who, logs, verdicts));
    if let [(thing, share), _, ..] = spending(logs)[..]
        && share > DOMINANT_SHARE
        && takes_most_time(shop, log, thing)
        && shop.catalogue.get(thing).is_some_and(|listing| !listing.is_trade)
    {
        let what = format!(": it takes {:.0}% of {name}'s money.", share * 100.0);
        findings.push(about("dominant", thing, what));
    }
    for (thing, cost) in trivial(logs).into_iter().filter(|_| !is_player) {
        let cost = if cost < 0.05 { "under 0.1s".into() } else { clock(cost) };
        findings.push(about(
            "trivial",
            thing,
            format!(": when it appears it costs {cost} of income, so it is no decision."),
        ));
    }
    for &challenge in &log.unwinnable {
        let what = ": it cannot be won. Inside it, nothing comes in and nothing can be afforded.";
        findings.push(about("unwinnable", challenge, what.into()));
    }
    for listing in &shop.catalogue.listings {
        let thing = listing.id;
        let was_offered = log.first_offers.get(&thing).is_some_and(|offer| offer.0 < log.finish());
        let was_declined =
            was_offered && !log.passed_over.contains(&thing) && !was_bought(logs, thing);
        if !listing.matters {
            findings.push(about("useless", thing, ": nothing comes of having it.".into()));
        } else if was_declined && matches!(log.outcome, Outcome::Reached) {
            let what = format!(
                " to {name}, which reaches the goal without it. Lower its price, have it add more, or put the goal later."
            );
            findings.push(about("useless", thing, what));
        }
    }
    findings
}

fn past_suggestions(shop: &Shop, who: Who, logs: &[Log], verdicts: &Verdicts) -> Vec<Finding> {
    let finding = |verdict: &super::verdicts::Verdict| {
        let Check::Rule(rule) = verdict.check else { return None };
        let most = verdict.suggested.filter(|&most| verdict.value > Some(most))?;
        let (start, end) = worst(typical(logs, |log| length(worst(log, rule))), rule);
        let place = if rule.is_a_share() {
            String::new()
        } else {
            format!(", from {} to {}", at(start), at(end))
        };
        let message = format!(
            "For {}, `{}` ({}) is {}{place}. At most {} is suggested.",
            shop.name_of(who),
            rule.name(),
            about_rule(rule),
            verdict.measured,
            verdict.unit.say(most)
        );
        Some(Finding { kind: rule.name(), thing: None, message })
    };
    verdicts.rules.values().filter_map(finding).collect()
}

/// Looks within each series of uses of one reset, since a deeper one starts the runs over.
fn collapse(shop: &Shop, log: &Log) -> Option<Finding> {
    let starts = std::iter::once(0).chain(log.resets.iter().map(|reset| reset.tick));
    let runs = log.resets.iter().zip(starts).filter(|(reset, _)| reset.tick <= log.finish());
    let runs: Vec<_> = runs.map(|(reset, start)| (reset, reset.tick - start)).collect();
    runs.chunk_by(|a, b| a.0.thing == b.0.thing).find_map(|runs| {
        let mut longest = runs[0];
        let &(reset, short) = runs.iter().find(|&&(reset, length)| {
            longest = if length > longest.1 { (reset, length) } else { longest };
            length * COLLAPSE_SHRINKS <= longest.1 && reset.income > longest.0.income * COLLAPSE_GROWS.into()
        })?;
        let message = format!(
            "The runs before {} collapse from {} to {} by {}, while income explodes: its reward outgrows what it asks for.",
            shop.call(reset.thing),
            at(longest.1),
            at(short),
            at(reset.tick)
        );
        Some(Finding { kind: "collapse", thing: Some(shop.rules.id(reset.thing).into()), message })
    })
}

pub(crate) fn runaway(shop: &Shop, log: &Log) -> Option<Finding> {
    let power = |income: Num| income.log10().map(Num::to_f64);
    let stocks = shop.program.stocks.iter();
    let links =
        stocks.filter(|stock| shop.rules.kind(stock.thing) == Kind::Generator).count() as f64;
    let last_link = |tick: u64| {
        let bought =
            log.firsts.iter().filter(|(first, _)| first.bought().is_some()).map(|(_, &at)| at);
        bought.filter(|&at| at <= tick + MINUTE).max().unwrap_or(0).min(tick)
    };
    // Against the best so far, so that the climb back after a reset does not count.
    let mut best = Num::ZERO;
    let (from, powers) = log.incomes.iter().find_map(|&(tick, income)| {
        best = best.max(income);
        let powers = power(log.income_at(tick + MINUTE))? - power(best)?;
        // A chain's first minutes are as steep, but it slows by itself: its income goes by a power of time.
        let by_chain =
            links * libm::log10(1.0 + MINUTE as f64 / (tick - last_link(tick)).max(1) as f64);
        if powers - by_chain >= RUNAWAY_POWERS { Some((tick, powers)) } else { None }
    })?;
    let during =
        log.purchases.iter().filter(|purchase| (from..=from + MINUTE).contains(&purchase.tick));
    let mut counts = BTreeMap::new();
    during.for_each(|purchase| *counts.entry(purchase.thing).or_insert(0) += 1);
    let cause = counts.into_iter().max_by_key(|&(_, count)| count).map(|(thing, _)| thing);
    let buys = cause.map(|thing| format!(", while greedy mostly buys {}", shop.call(thing)));
    let message = format!(
        "Growth is runaway: from {}, income gains {powers:.0} digits in a minute{}. Look for an effect that feeds itself.",
        at(from),
        buys.unwrap_or_default()
    );
    Some(Finding {
        kind: "runaway",
        thing: cause.map(|thing| shop.rules.id(thing).into()),
        message,
    })
}
