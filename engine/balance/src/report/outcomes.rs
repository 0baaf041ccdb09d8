//! How each bot's and player's games ended, in words.

use clicker_game::Style;
use serde::Serialize;

use super::spread::{Spread, middle_game};
use super::words::{at, clock, list};
use crate::play::{Log, Outcome, Shop, Who};

#[derive(Serialize)]
pub(super) struct Ending {
    /// `reached`, `slow`, `stuck`, `dead_end` or `cut_short`.
    outcome: &'static str,
    pub(super) account: String,
}

impl Outcome {
    /// Whether the figures of such a game say anything about its prices.
    pub(super) fn is_sound(&self) -> bool {
        matches!(self, Self::Reached | Self::Slow { .. } | Self::Opening)
    }
}

pub(super) fn ending(shop: &Shop, who: Who, logs: &[Log]) -> Ending {
    let log = middle_game(logs);
    let subject = shop.subject(who);
    let goal = Spread::of(logs, |log| log.goal);
    let trace = format!("`clicker balance --trace {}:{}`", shop.name_of(who), log.seed);
    let (outcome, account) = match &log.outcome {
        Outcome::Reached => {
            let time = goal.median.unwrap_or_default();
            let duration = shop.pacing.duration;
            let late = if time > duration {
                Some(format!(", which is past the `duration` of {}", clock(duration)))
            } else {
                None
            };
            ("reached", format!("reaches the goal in {}{}.", clock(time), late.unwrap_or_default()))
        }
        Outcome::Slow { lacks, too_hard } => {
            let mut account =
                format!("is still gaining when time runs out, after {}.", at(log.end));
            for (things, before, after) in [
                (lacks, "The goal still needs", ""),
                (too_hard, "It stays out of", ", having played ahead and not won in time"),
            ] {
                if !things.is_empty() {
                    account += &format!(
                        " {before} {}{after}.",
                        list(things.iter().map(|&thing| shop.call(thing)))
                    );
                }
            }
            if let Some(&(start, end, entry)) =
                log.stays.iter().find(|stay| stay.1 - stay.0 > log.end / 4)
            {
                account +=
                    &format!(" It spent {} of that inside {}.", at(end - start), shop.call(entry));
            }
            ("slow", account)
        }
        Outcome::Neglects(thing) => {
            let thing = shop.call(*thing);
            (
                "stuck",
                format!(
                    "runs out of time with {thing} unused, though that would help. That is the bot's fault, and not the game's: say when to use it under [balance.habits]."
                ),
            )
        }
        Outcome::Loops(since, moves) => {
            let moves =
                moves.iter().map(|&(thing, times)| format!("{} {times} times", shop.call(thing)));
            let since = at(*since);
            let moves = list(moves);
            (
                "stuck",
                format!(
                    "goes round in circles from {since} on, using {moves}. If no player would, name that move under `never` in [balance]."
                ),
            )
        }
        Outcome::Stands(since, moves) => {
            let since = at(*since);
            let moves = list(moves.iter().map(|&thing| shop.call(thing)));
            (
                "stuck",
                format!(
                    "stands still from {since} on, seeing no gain in {moves}. {trace} shows how it got there. If a move led it astray, name that under `never` in [balance]."
                ),
            )
        }
        Outcome::DeadEnd { since, holds, has_moves } => {
            let show = |count| shop.rules.number_format().show(count, Style::Holding(0));
            let holds = list(
                holds.iter().map(|&(thing, count)| format!("{} {}", show(count), shop.call(thing))),
            );
            let cause = match has_moves {
                true => "no move can lead to the goal any more",
                false => "no move is open, or can become so",
            };
            (
                "dead_end",
                format!(
                    "is at a dead end from {} on: {cause}. It has {holds}. {trace} writes the script that leads there.",
                    at(*since)
                ),
            )
        }
        Outcome::RanAway(units) => {
            let time = at(log.end);
            let thousands = units / 1000;
            (
                "cut_short",
                format!(
                    "was stopped after {time}, at the bots' limit of {thousands},000 purchases. Nothing is known of the game after that."
                ),
            )
        }
        Outcome::Opening => (
            "cut_short",
            format!("plays only the first {}, since the theme has players.", at(log.end)),
        ),
    };
    let others = match goal.games {
        games if games == 0 || games == logs.len() => String::new(),
        games => format!(" It gets to the goal in {games} of its {} games.", logs.len()),
    };
    let mut account = format!("{subject} {account}{others}");
    for &challenge in &log.unwinnable {
        account += &format!(
            " {} cannot be won: inside it, nothing comes in and nothing can be afforded.",
            shop.call(challenge)
        );
    }
    Ending { outcome, account }
}
