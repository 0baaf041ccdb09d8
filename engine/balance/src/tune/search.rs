//! A local search over round numbers, which prefers to leave things as they are.

use clicker_compiler::pacing::Dial;
use rand_pcg::Pcg32;
use rayon::prelude::*;

use super::order;
use crate::play::{draw, generator};

/// Fixed, so that the result does not depend on the number of threads.
const CANDIDATES: usize = 4;
/// What moving one number by a factor of e weighs, beside missing a rule by that factor.
const MOVE_WEIGHT: f64 = 0.004;
/// After this many rounds with no gain, a worse candidate is taken to get out of the dip.
const STUCK_ROUNDS: usize = 50;

/// Of a neighbour that keeps the order of the prices.
const MOST_DRAWS: usize = 50;
/// More than any saving in moves can make up for.
const SLACK: f64 = 0.05;

/// What some values miss by. Once that is sure to be above the second number, it may be infinity.
type Miss<'a> = &'a (dyn Fn(&[f64], f64) -> f64 + Sync);

#[derive(Clone)]
pub(super) struct Point {
    pub(super) values: Vec<f64>,
    pub(super) miss: f64,
}

pub(super) struct Search<'a> {
    dials: &'a [Dial],
    luck: Pcg32,
    current: Point,
    pub(super) best: Point,
    stuck: usize,
}

/// A growth of 1.15 is "15% more", and it is the 15 that is scaled and rounded.
fn floor_of(dial: &Dial) -> f64 {
    if dial.path.ends_with("growth") && dial.range[0] > 1.0 { 1.0 } else { 0.0 }
}

/// `value` scaled by e to the `step`, in two digits and within the dial's range.
pub(super) fn turn(dial: &Dial, value: f64, step: f64) -> f64 {
    let floor = floor_of(dial);
    let size = Some(value - floor).filter(|&size| size > 0.0).unwrap_or(dial.range[1] / 100.0)
        * libm::exp(step);
    let is_whole =
        floor == 0.0 && dial.value.fract() == 0.0 && dial.range[1] >= 10.0 && size >= 1.0;
    let round =
        |digits: usize, number: f64| format!("{number:.digits$e}").parse().unwrap_or(number);
    let rounded = round(9, floor + round(1, size));
    (if is_whole { rounded.round() } else { rounded }).clamp(dial.range[0], dial.range[1])
}

pub(super) fn distance(dial: &Dial, value: f64) -> f64 {
    let size = |value: f64| (value - floor_of(dial)).max(1e-9);
    libm::log(size(value) / size(dial.value))
}

impl<'a> Search<'a> {
    pub(super) fn new(dials: &'a [Dial], from: &[f64]) -> Self {
        let values = dials
            .iter()
            .zip(from)
            .map(|(dial, value)| value.clamp(dial.range[0], dial.range[1]))
            .collect();
        let start = Point { values, miss: f64::INFINITY };
        Self { dials, luck: generator(0, 3), current: start.clone(), best: start, stuck: 0 }
    }

    /// Goes on from the best so far, under a new measure.
    pub(super) fn restart(&mut self, miss: Miss) {
        self.best.miss = miss(&self.best.values, f64::INFINITY);
        (self.current, self.stuck) = (self.best.clone(), 0);
    }

    fn loss(&self, point: &Point) -> f64 {
        let moves =
            self.dials.iter().zip(&point.values).map(|(dial, &value)| distance(dial, value).abs());
        let loss = point.miss + MOVE_WEIGHT * moves.sum::<f64>();
        // Passing is worth any move.
        if point.miss > 0.0 { loss } else { loss - 1e6 }
    }

    pub(super) fn round(&mut self, miss: Miss) {
        let to_beat = self.current.miss + SLACK;
        let candidates: Vec<_> = (0..CANDIDATES).map(|_| self.neighbour()).collect();
        let points: Vec<_> = candidates
            .into_par_iter()
            .map(|values| Point { miss: miss(&values, to_beat), values })
            .collect();
        let Some(point) = points.into_iter().min_by(|a, b| self.loss(a).total_cmp(&self.loss(b)))
        else {
            return;
        };
        self.stuck = if point.miss < self.current.miss - 1e-3 { 0 } else { self.stuck + 1 };
        if self.loss(&point) < self.loss(&self.best) {
            self.best = point.clone();
        }
        if self.stuck > STUCK_ROUNDS {
            (self.current, self.stuck) = (self.best.clone(), 0);
            for _ in 0..3 {
                self.current.values = self.neighbour();
            }
            self.current.miss = miss(&self.current.values, f64::INFINITY);
        } else if self.loss(&point) <= self.loss(&self.current) {
            self.current = point;
        }
    }

    fn neighbour(&mut self) -> Vec<f64> {
        for _ in 0..MOST_DRAWS {
            let values = self.any_neighbour();
            if order::is_kept(self.dials, &values) {
                return values;
            }
        }
        self.current.values.clone()
    }

    fn any_neighbour(&mut self) -> Vec<f64> {
        let mut values = self.current.values.clone();
        let mut pick = |count: usize| (draw(&mut self.luck) * count as f64) as usize;
        let first = pick(values.len());
        let reach = [0.15, 0.4, 0.9, 1.8][pick(4)];
        // Either a few numbers each their own way, or a run of neighbours together.
        let is_run = pick(4) == 0;
        let chosen: Vec<_> = match is_run {
            true => (first..values.len()).take(2 + pick(values.len())).collect(),
            false => (0..1 + pick(3)).map(|_| pick(values.len())).collect(),
        };
        let mut step = || (pick(2001) as f64 / 1000.0 - 1.0) * reach;
        let shared = step() / 2.0;
        for index in chosen {
            let dial = &self.dials[index];
            // A growth compounds, so it takes smaller steps.
            let step = (if is_run { shared } else { step() }) / (1.0 + 3.0 * floor_of(dial));
            values[index] = turn(dial, values[index], step);
        }
        values
    }

    /// Takes back each move, or as much of it as the rules allow.
    pub(super) fn trim(&mut self, miss: Miss) {
        for share in [1.0, 0.5, 1.0, 0.25] {
            for (index, dial) in self.dials.iter().enumerate() {
                let mut values = self.best.values.clone();
                let now = self.best.values[index];
                let is_allowed = (dial.range[0]..=dial.range[1]).contains(&dial.value);
                values[index] = match share {
                    _ if now == dial.value => continue,
                    1.0 if is_allowed => dial.value,
                    _ => turn(dial, now, -share * distance(dial, now)),
                };
                if values[index] != now && miss(&values, 0.0) == 0.0 {
                    self.best.values = values;
                }
            }
        }
    }
}
