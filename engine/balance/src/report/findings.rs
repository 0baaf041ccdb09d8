//! What is worth an author's look, though no rule forbids it.

use std::collections::BTreeMap;

use clicker_game::{Num, ThingId};
use serde::Serialize;

use super::spread::{clock, typical};
use crate::Bot;
use crate::play::{First, Log, seconds, ticks};
use crate::study::Study;

/// Income that grows by this many powers of ten within a minute has run away.
const RUNAWAY_POWERS: f64 = 3.0;
const DOMINANT_SHARE: f64 = 0.5;

#[derive(Serialize)]
pub(crate) struct Finding {
    /// `runaway`, `dominant` or `useless`.
    kind: &'static str,
    thing: Option<String>,
    message: String,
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

pub(super) fn findings(study: &Study) -> Vec<Finding> {
    let Some(greedy) = study.of(Bot::Greedy) else { return Vec::new() };
    let rules = study.shop.rules;
    let about =
        |kind, thing, message| Finding { kind, thing: Some(rules.id(thing).into()), message };
    let mut findings = Vec::from_iter(runaway(study, typical(greedy, Log::finish)));

    if let [(thing, share), _, ..] = spending(greedy)[..]
        && share > DOMINANT_SHARE
    {
        let message = format!(
            "`{}` is dominant: it takes {:.0}% of greedy's money. Raise its price or its growth, or strengthen the rest.",
            rules.id(thing),
            share * 100.0
        );
        findings.push(about("dominant", thing, message));
    }
    for listing in &study.shop.catalogue.listings {
        let (thing, id) = (listing.id, &listing.thing.id);
        let message = if !listing.matters {
            format!(
                "`{id}` is useless: nothing comes of having it. Give it an `earns` or an `effect`."
            )
        } else if !was_bought(greedy, thing) {
            format!(
                "`{id}` is useless to greedy, which never buys it. Lower its price, make it stronger, or unlock it sooner."
            )
        } else {
            continue;
        };
        findings.push(about("useless", thing, message));
    }
    findings
}

fn runaway(study: &Study, log: &Log) -> Option<Finding> {
    let power = |income: Num| income.log10().map(Num::to_f64);
    // Against the best so far, so that the climb back after a reset does not count.
    let mut best = Num::ZERO;
    let (from, powers) = log.incomes.iter().find_map(|&(tick, income)| {
        best = best.max(income);
        let powers = power(log.income_at(tick + ticks(60.0)))? - power(best)?;
        (powers >= RUNAWAY_POWERS).then_some((tick, powers))
    })?;
    let during = log
        .purchases
        .iter()
        .filter(|purchase| (from..=from + ticks(60.0)).contains(&purchase.tick));
    let mut counts = BTreeMap::new();
    during.for_each(|purchase| *counts.entry(purchase.thing).or_insert(0) += 1);
    let cause = counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|(thing, _)| study.shop.rules.id(thing).to_owned());
    let advice = cause.as_ref().map_or("Look for an effect that feeds itself.".into(), |id| {
        format!("Greedy mostly buys `{id}` then: raise its `growth`, or weaken what it multiplies.")
    });
    let message = format!(
        "Growth is runaway: from {}, income gains {powers:.0} digits in a minute. {advice}",
        clock(seconds(from))
    );
    Some(Finding { kind: "runaway", thing: cause, message })
}
