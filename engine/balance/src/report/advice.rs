//! What to try when a rule fails.

use clicker_compiler::pacing::Rule;

use super::measure::{Worst, early_dead_time, late_dead_time, length, slowest_doubling};
use super::spread::{Spread, clock, typical};
use crate::Bot;
use crate::play::{First, Log, seconds};
use crate::study::Study;

pub(super) fn advise(study: &Study, rule: Rule) -> String {
    let greedy = study.of(Bot::Greedy).unwrap_or_default();
    let worst: Worst = match rule {
        Rule::DeadTime => early_dead_time,
        Rule::DeadTimeLate => late_dead_time,
        _ => slowest_doubling,
    };
    let log = typical(greedy, |log| length(worst(log)));
    let next_from = |tick| {
        let next = log.purchases.iter().find(|purchase| purchase.tick >= tick)?;
        Some(format!("`{}`", study.shop.rules.id(next.thing)))
    };
    let Some(first) = next_from(0) else {
        return "Greedy never buys anything: give it something that it can afford and that earns."
            .into();
    };
    let (start, end) = worst(log);
    let span = format!("From {} to {}", clock(seconds(start)), clock(seconds(end)));
    match rule {
        Rule::FirstPurchase => {
            format!("The start is slow: lower the cost of {first}, or give the currency a `start`.")
        }
        Rule::FirstNovelty => format!(
            "There is only {first} to buy for too long: add a cheap second thing, or unlock one sooner."
        ),
        Rule::FirstChoice => {
            "The player never has to choose: put two early things at about the same price.".into()
        }
        Rule::Dominance => advise_on_dominance(study, greedy),
        Rule::Doubling => format!(
            "{span} income does not double: put a multiplier there, or lower the price of the next one."
        ),
        Rule::DeadTime | Rule::DeadTimeLate => match next_from(end) {
            Some(next) => format!(
                "{span} nothing is affordable: lower the cost of {next}, or add something cheaper before it."
            ),
            None => format!(
                "{span} there is nothing left within reach: add something to buy, or bring the goal closer."
            ),
        },
    }
}

fn advise_on_dominance(study: &Study, greedy: &[Log]) -> String {
    let cheapest = study.of(Bot::Cheapest).unwrap_or_default();
    let median = |logs, first| Spread::of(logs, |log: &Log| log.firsts.get(&first).copied()).median;
    let goal = |logs| Spread::of(logs, |log| log.goal).median;
    let Some(greedy_goal) = goal(greedy) else {
        return "Greedy never reaches the goal: lower it, or raise late income.".into();
    };
    let times = format!(
        "Greedy takes {}, and cheapest {}.",
        clock(greedy_goal),
        goal(cheapest).map_or("never gets there".into(), clock)
    );
    // The thing whose late purchase cost cheapest the most time, beyond the delay that it had already.
    let mut firsts: Vec<_> = (study.shop.rules.things())
        .filter_map(|thing| {
            Some((median(greedy, First::Bought(thing)).filter(|&at| at <= greedy_goal)?, thing))
        })
        .collect();
    firsts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let delays = firsts.iter().scan(0.0_f64, |so_far, &(at, thing)| {
        let delay = median(cheapest, First::Bought(thing))? - at;
        Some((delay - std::mem::replace(so_far, delay.max(*so_far)), thing))
    });
    match delays
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|_| goal(cheapest).is_none_or(|slow| slow > greedy_goal))
    {
        Some((_, thing)) => format!(
            "{times} Cheapest loses most on the way to `{}`. Bring prices closer together, or make cheap things count: an upgrade by which every unit owned raises all income does both.",
            study.shop.rules.id(thing)
        ),
        None => format!("{times} Make the cheap things and the dear ones pay back more alike."),
    }
}
