//! When each new thing should come: on a curve that opens quickly, and then evens out.

use clicker_compiler::pacing::WAKING_SECONDS;

use super::{DAY, Wish};
use crate::play::seconds;
use crate::report::EARLY;

const FIRST_GAP: f64 = 15.0;
/// Each gap is at least this much longer than the last, until they even out.
const LEAST_WIDENING: f64 = 1.35;
/// With room to spare under the 8 minutes of `novelty`.
const LONGEST_GOOD_GAP: f64 = 330.0;
/// The share of the game that is left for buying the last thing, unless that would be dull.
const LAST_STRETCH: f64 = 0.07;
const THINGS_OF_FIRST_VISIT: usize = 7;

/// The time of each thing at one sitting, and after those the end.
pub(super) fn times(weights: &[f64], length: f64, early_gap: f64) -> Vec<f64> {
    times_with(weights, even_gap(weights, length, early_gap), length, early_gap)
}

fn even_gap(weights: &[f64], length: f64, early_gap: f64) -> f64 {
    let mut short = 0.0;
    let mut long = 2.0 * length;
    for _ in 0..40 {
        let gap = f64::midpoint(short, long);
        if times_with(weights, gap, length, early_gap).last() > Some(&length) {
            long = gap;
        } else {
            short = gap;
        }
    }
    short
}

fn times_with(weights: &[f64], even_gap: f64, length: f64, early_gap: f64) -> Vec<f64> {
    let opening = (weights.iter().sum::<f64>() / 3.0).max(2.0);
    let widening = libm::pow(even_gap / FIRST_GAP, 1.0 / opening).max(LEAST_WIDENING);
    let mut times = vec![0.0];
    let mut time = 0.0;
    let mut gap = FIRST_GAP;
    for &weight in weights.iter().skip(1) {
        let longest = if time < seconds(EARLY) { even_gap.min(early_gap) } else { even_gap };
        time += weight * gap.min(longest);
        times.push(time);
        gap = (gap * libm::pow(widening, weight)).min(even_gap);
    }
    times.push(time + (0.8 * even_gap).max((LAST_STRETCH * length).min(LONGEST_GOOD_GAP)));
    times
}

/// The visit that comes nearest to a time, where the first is 0.
pub(super) fn visit_near(time: f64, visits_a_day: u64) -> usize {
    let distance = |&visit: &usize| (start_of_visit(visit, visits_a_day) - time).abs();
    let all = 1..=((time / DAY) as usize + 2) * visits_a_day as usize;
    all.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1)
}

/// On average.
pub(super) fn start_of_visit(visit: usize, visits_a_day: u64) -> f64 {
    let day = visit as u64 / visits_a_day;
    let turn = visit as u64 % visits_a_day;
    day as f64 * DAY + (turn as f64 + 0.25) * WAKING_SECONDS / visits_a_day as f64
}

/// How many of `count` things come in the first visit.
pub(super) fn count_in_first_visit(count: usize, later_visits: usize) -> usize {
    let even_share = count.div_ceil(later_visits + 1);
    (count / 3).clamp(3, THINGS_OF_FIRST_VISIT).max(even_share).min(count)
}

/// How many new things keep a game of this length from dragging.
pub(super) fn things_needed(wish: Wish) -> usize {
    let Some(visits) = wish.visits else {
        let is_enough =
            |&count: &usize| even_gap(&vec![1.0; count], wish.length, f64::MAX) <= LONGEST_GOOD_GAP;
        return (3..).find(is_enough).unwrap_or_default();
    };
    let days = wish.length / DAY;
    let first_week = days.min(7.0) * (visits as f64).clamp(1.5, 3.0);
    THINGS_OF_FIRST_VISIT + (first_week + (days - 7.0).max(0.0) * 1.5).ceil() as usize
}
