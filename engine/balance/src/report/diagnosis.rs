//! Says what is wrong when a rule or a target fails, in words that need no knowledge of the bots.

use std::collections::BTreeMap;

use clicker_compiler::pacing::Rule;
use clicker_game::ThingId;

use super::measure::{Check, length, worst};
use super::spread::{Spread, middle_game, typical};
use super::verdicts::Verdict;
use super::words::{at, clock, list};
use crate::Bot;
use crate::play::{First, Log, Who, seconds};
use crate::study::Study;

/// What is wrong, what to do in general, and whose numbers may be the cause.
pub(super) struct Diagnosis {
    pub(super) what: String,
    pub(super) cure: &'static str,
    pub(super) suspects: Vec<ThingId>,
}

impl Diagnosis {
    /// What has become of it, as the start of a sentence.
    pub(super) fn after_edit(&self, verdict: &Verdict) -> String {
        let measured = &verdict.measured;
        match verdict.check {
            Check::Rule(Rule::OutOfReach) => "it can then be bought, and ".into(),
            Check::Rule(Rule::Dominance | Rule::Lead) => {
                let percent = (verdict.value.unwrap_or(1.0) - 1.0) * 100.0;
                format!("the slower player then takes {percent:.0}% longer, and ")
            }
            Check::Rule(Rule::EmptyVisits | Rule::WastedAway) => {
                format!("that is then {measured}, and ")
            }
            Check::Rule(_) => format!("the longest such wait is then {measured}, and "),
            Check::Target(_) => format!("it then comes after {measured}, and "),
        }
    }
}

pub(super) fn diagnose(study: &Study, who: Who, verdict: &Verdict) -> Diagnosis {
    match verdict.check {
        Check::Rule(Rule::OutOfReach) => diagnose_reach(study),
        Check::Rule(rule) => diagnose_rule(study, study.of(who).unwrap_or_default(), rule),
        Check::Target(index) => diagnose_target(study, (who, index), verdict),
    }
}

fn diagnose_reach(study: &Study) -> Diagnosis {
    let suspects = study.out_of_reach();
    let names = list(suspects.iter().map(|&thing| study.shop.title(thing)));
    Diagnosis {
        what: format!("The game ends before {names} can be bought"),
        cure: "lower the price or the `unlock`, or put the ending later",
        suspects,
    }
}

fn diagnose_rule(study: &Study, logs: &[Log], rule: Rule) -> Diagnosis {
    let log = typical(logs, |log| length(worst(log, rule)));
    let (start, end) = worst(log, rule);
    let bought_from = |tick| -> Vec<_> {
        let later = log.purchases.iter().filter(|purchase| purchase.tick >= tick);
        later.take(50).map(|purchase| purchase.thing).collect()
    };
    let next =
        log.purchases.iter().find(|purchase| purchase.tick >= end && rule == Rule::LongestWait);
    let doing = match (log.inside(start, end), next) {
        (Some(challenge), _) => {
            format!(", while the player is inside {}", study.shop.title(challenge))
        }
        (None, Some(next)) => {
            format!(", while the player saves for {}", study.shop.title(next.thing))
        }
        (None, None) => String::new(),
    };
    let span = |what| format!("From {} to {} {what}{doing}", at(start), at(end));
    let (what, cure, suspects) = match rule {
        _ if log.purchases.is_empty() => (
            "Nothing is ever bought".into(),
            "add something that can be afforded and that earns",
            Vec::new(),
        ),
        Rule::FirstPurchase => (
            "The start is slow".into(),
            "give the currency a `start`, or raise what a click earns",
            vec![log.purchases[0].thing],
        ),
        Rule::FirstNovelty => {
            let others =
                bought_from(0).into_iter().filter(|&thing| thing != log.purchases[0].thing);
            (
                "There is only one thing to buy for too long".into(),
                "add a cheap second thing, or unlock one sooner",
                others.collect(),
            )
        }
        Rule::FirstChoice => (
            "The player has no choice to make".into(),
            "put two early things at about the same price",
            bought_from(0),
        ),
        Rule::DeadTime | Rule::DeadTimeLate => (
            span("nothing is affordable"),
            "add something cheaper there, or bring the goal closer",
            bought_from(end),
        ),
        Rule::LongestWait => (
            span("nothing is bought"),
            "add something there that pays back sooner",
            bought_from(end),
        ),
        Rule::Doubling => {
            (span("income does not double"), "put a multiplier there", news_from(log, start + 1))
        }
        Rule::Novelty => (
            span("nothing is new"),
            "put a new generator there, or an upgrade that adds 5% or more",
            news_from(log, end),
        ),
        Rule::EmptyVisits => {
            let empty = log.visits_to_goal().iter().find(|visit| !visit.had_something);
            let suspects = bought_from(empty.map_or(0, |visit| visit.start));
            (
                "Too many visits have nothing to buy".into(),
                "add something cheap that can be bought again and again",
                suspects,
            )
        }
        Rule::WastedAway => (
            "Too much of the time away earns nothing".into(),
            "raise `[offline] limit`, or the caps",
            Vec::new(),
        ),
        Rule::OutOfReach => return diagnose_reach(study),
        Rule::Dominance | Rule::Lead => return diagnose_dominance(study, logs),
    };
    Diagnosis { what, cure, suspects }
}

/// What is first bought from a time on, in order.
fn news_from(log: &Log, from: u64) -> Vec<ThingId> {
    let firsts = log.firsts.iter().filter(|&(_, &tick)| tick >= from);
    let mut bought: Vec<_> =
        firsts.filter_map(|(first, tick)| Some((tick, first.bought()?))).collect();
    bought.sort();
    bought.into_iter().map(|(_, thing)| thing).collect()
}

fn diagnose_dominance(study: &Study, greedy: &[Log]) -> Diagnosis {
    let cheapest = study.of(Bot::Cheapest).unwrap_or_default();
    let goal = |logs| Spread::of(logs, |log| log.goal).median.map(clock);
    let Some(time) = goal(greedy) else {
        let what = "Even a player who picks the best buys never finishes".into();
        let cure = "bring the ending closer, or raise late income";
        return Diagnosis { what, cure, suspects: Vec::new() };
    };
    // What is not bought by the goal is as late as the goal.
    let first_bought = |logs, thing| {
        let time = |log: &Log| {
            log.firsts
                .get(&First::Bought(thing))
                .map_or(log.finish(), |&tick| tick.min(log.finish()))
        };
        Spread::of(logs, |log| Some(time(log))).median.unwrap_or_default()
    };
    let finish = seconds(middle_game(greedy).finish());
    let mut firsts: Vec<_> =
        study.shop.rules.things().map(|thing| (first_bought(greedy, thing), thing)).collect();
    firsts.retain(|&(time, _)| time < finish * 0.99);
    firsts.sort_by(|a, b| a.0.total_cmp(&b.0));
    // How much later cheapest comes to each, beyond the delay that it had already.
    let delays = firsts.into_iter().scan(0.0_f64, |so_far, (time, thing)| {
        let delay = first_bought(cheapest, thing) - time;
        Some((delay - std::mem::replace(so_far, delay.max(*so_far)), thing))
    });
    let mut delays: Vec<_> = delays.collect();
    delays.sort_by(|a, b| b.0.total_cmp(&a.0));
    Diagnosis {
        what: format!(
            "A player who picks the best buys takes {time}, and one who always buys the cheapest thing {}",
            goal(cheapest).map_or("never finishes".into(), |time| format!("takes {time}"))
        ),
        cure: "bring prices closer together, or add an upgrade by which every unit owned raises all income",
        suspects: delays.into_iter().map(|(_, thing)| thing).collect(),
    }
}

fn diagnose_target(study: &Study, (who, index): (Who, usize), verdict: &Verdict) -> Diagnosis {
    let program = study.shop.program;
    let logs = study.of(who).unwrap_or_default();
    let met = |log: &Log| log.targets[index].unwrap_or(log.end);
    let log = typical(logs, met);
    let mut counts = Vec::new();
    study.shop.checks(who).targets[index].condition.each_read(&mut |slot| counts.push(slot));
    let named = program.things.iter_enumerated().filter(|(_, thing)| counts.contains(&thing.count));
    // Then those that were waited for longest on the way.
    let mut waits = BTreeMap::new();
    for ((start, end), purchase) in log.waits(met(log) + 1).zip(&log.purchases) {
        *waits.entry(purchase.thing).or_insert(0) += end - start;
    }
    let mut waits: Vec<_> = waits.into_iter().collect();
    waits.sort_by_key(|&(_, wait)| std::cmp::Reverse(wait));
    let suspects = named.map(|(id, _)| id).chain(waits.into_iter().map(|(id, _)| id)).collect();
    let text = &study.shop.checks(who).targets[index].text;
    let name =
        study.shop.rules.find(text).map_or(format!("`{text}`"), |thing| study.shop.title(thing));
    if verdict.is_unknown {
        let what = format!(
            "The target for {name} cannot be measured, since the bots stop after {}",
            at(log.end)
        );
        let cure = match who {
            Who::Bot(_) if !study.shop.pacing.players.is_empty() => {
                "move it from `[balance.targets]` to a player's `targets`"
            }
            _ => "see first to what stops them",
        };
        return Diagnosis { what, cure, suspects: Vec::new() };
    }
    let (way, cure) = match verdict.is_too_soon() {
        true => ("soon", "raise the prices on the way to it"),
        false => ("late", "lower the prices on the way to it, or raise what is earned"),
    };
    let came = verdict
        .value
        .map_or("never comes".into(), |_| format!("comes too {way}, after {}", verdict.measured));
    Diagnosis {
        what: format!("{name} {came}, and is wanted in {}", verdict.allowed),
        cure,
        suspects,
    }
}
