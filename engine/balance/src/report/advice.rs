//! What to try when a rule or a target fails. A thing is named only if changing it has helped.

use std::collections::BTreeMap;

use clicker_compiler::pacing::Rule;
use clicker_game::ThingId;

use super::measure::{Check, length, worst};
use super::spread::{Spread, middle_game, typical};
use super::trial::{Trial, best_trial};
use super::verdicts::Verdict;
use super::words::{at, clock};
use crate::Bot;
use crate::play::{First, Log, Who, seconds};
use crate::runner::Runner;
use crate::study::Study;

const MOST_SUSPECTS: usize = 3;

/// What is wrong, what to do in general, and whose prices may be the cause.
struct Diagnosis {
    what: String,
    cure: &'static str,
    suspects: Vec<ThingId>,
}

pub(super) fn advise(
    study: &Study<'_, '_>,
    who: Who,
    verdict: &Verdict,
    runner: Runner<'_>,
) -> String {
    let logs = study.of(who).unwrap_or_default();
    let needs_cheapest =
        matches!(verdict.check, Check::Rule(Rule::Dominance)) && verdict.value.is_none();
    let cheapest = study.of(Bot::Cheapest).filter(|_| needs_cheapest);
    for (who, logs) in
        [(who, logs)].into_iter().chain(cheapest.map(|logs| (Bot::Cheapest.into(), logs)))
    {
        if !middle_game(logs).outcome.is_sound() {
            return format!(
                "{} does not finish, for a reason that prices may not mend. See to that first.",
                study.shop.subject(who)
            );
        }
    }
    let Diagnosis { what, cure, mut suspects } = match verdict.check {
        Check::Rule(rule) => diagnose_rule(study, logs, rule),
        Check::Target(index) => diagnose_target(study, (who, index), verdict),
    };
    let mut seen = Vec::new();
    suspects.retain(|&thing| {
        let is_new = !seen.contains(&thing) && !study.shop.program.things[thing].price().is_empty();
        seen.push(thing);
        is_new
    });
    suspects.truncate(MOST_SUSPECTS);
    let (verb, how, factor) = match verdict.is_too_soon() {
        true => ("raise", "three times", 3.0),
        false => ("lower", "a third of", 1.0 / 3.0),
    };
    let Some(Trial { thing, before, after }) =
        best_trial(study, (who, verdict), (&suspects, factor), runner)
    else {
        return format!("{what}: {cure}.");
    };
    let thing = study.shop.call(thing);
    let say = |figure| verdict.unit.say(figure);
    let before = before.map_or("never".into(), say);
    let after = say(after);
    format!(
        "{what}: {verb} the cost of {thing}. At {how} its price, a trial went from {before} to {after}."
    )
}

fn diagnose_rule(study: &Study, logs: &[Log], rule: Rule) -> Diagnosis {
    let log = typical(logs, |log| length(worst(log, rule)));
    let (start, end) = worst(log, rule);
    let bought_from = |tick| -> Vec<_> {
        let later = log.purchases.iter().filter(|purchase| purchase.tick >= tick);
        later.take(50).map(|purchase| purchase.thing).collect()
    };
    let span = |what| format!("From {} to {} {what}", at(start), at(end));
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
            "put an upgrade, a milestone or a rank there",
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
        let what = "Greedy never reaches the goal".into();
        let cure = "lower that, or raise late income";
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
            "Greedy takes {time}, and cheapest {}",
            goal(cheapest).unwrap_or("never gets there".into())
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
    let (what, cure) = match verdict.is_too_soon() {
        true => ("It comes too soon", "raise the prices on the way to it"),
        false => {
            ("It comes too late", "lower the prices on the way to it, or raise what is earned")
        }
    };
    Diagnosis { what: what.into(), cure, suspects }
}
