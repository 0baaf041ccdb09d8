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
        let mut times: Vec<_> = logs.iter().filter_map(ticks).collect();
        times.sort_unstable();
        // A game in which it never happened counts as later than all the others.
        let at = |place: usize| times.get(place).copied();
        let middles = at(logs.len().saturating_sub(1) / 2).zip(at(logs.len() / 2));
        Self {
            median: middles.map(|(low, high)| seconds(low + high) / 2.0),
            earliest: at(0).map(seconds),
            latest: at(logs.len().saturating_sub(1)).map(seconds),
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

/// A time as people say it: `4.5s`, `2min 10s` or `1h 05min`.
pub(crate) fn clock(seconds: f64) -> String {
    let (whole, minutes) = (seconds.round() as u64, (seconds / 60.0).round() as u64);
    match whole {
        ..10 => format!("{}s", (seconds * 10.0).round() / 10.0),
        10..=90 => format!("{whole}s"),
        _ if minutes >= 120 && minutes % 60 == 0 => format!("{}h", minutes / 60),
        _ if minutes >= 120 => format!("{}h {:02}min", minutes / 60, minutes % 60),
        _ if whole >= 600 || whole % 60 == 0 => format!("{minutes}min"),
        _ => format!("{}min {}s", whole / 60, whole % 60),
    }
}
