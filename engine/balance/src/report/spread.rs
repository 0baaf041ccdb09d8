//! A time over many seeds.

use serde::Serialize;

use crate::play::{Log, seconds};

/// In seconds. `None` means that it never happened.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Spread {
    pub(crate) median: Option<f64>,
    earliest: Option<f64>,
    latest: Option<f64>,
    /// In how many games it happened.
    pub(crate) games: usize,
}

impl Spread {
    pub(crate) fn of(logs: &[Log], ticks: impl Fn(&Log) -> Option<u64>) -> Self {
        Self::of_times(logs.iter().map(ticks).collect())
    }

    /// From the tick, if any, in each game.
    pub(crate) fn of_times(games: Vec<Option<u64>>) -> Self {
        let mut times: Vec<_> = games.iter().flatten().copied().collect();
        times.sort_unstable();
        // A game in which it never happened counts as later than all the others.
        let at = |index: usize| times.get(index).copied();
        let middles = at(games.len().saturating_sub(1) / 2).zip(at(games.len() / 2));
        Self {
            median: middles.map(|(low, high)| seconds(low + high) / 2.0),
            earliest: at(0).map(seconds),
            latest: at(games.len().saturating_sub(1)).map(seconds),
            games: times.len(),
        }
    }
}

/// The game that is in the middle by some measure.
pub(crate) fn typical(logs: &[Log], measure: impl Fn(&Log) -> u64) -> &Log {
    let mut sorted: Vec<_> = logs.iter().collect();
    sorted.sort_by_cached_key(|log| measure(log));
    sorted[sorted.len() / 2]
}

/// The game that is in the middle by its time to the goal. It got there only if the median did.
pub(crate) fn middle_game(logs: &[Log]) -> &Log {
    typical(logs, |log| log.goal.unwrap_or(u64::MAX))
}

pub(super) fn median(mut numbers: Vec<f64>) -> Option<f64> {
    numbers.sort_by(f64::total_cmp);
    Some(numbers.get(numbers.len() / 2)?.midpoint(numbers[(numbers.len() - 1) / 2]))
}
