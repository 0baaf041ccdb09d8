//! Plays games on every thread, telling of progress and stopping when asked.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use crate::play::{Playthrough, Until, ticks};

/// A bot looks at its game this many times between two asks of whether to stop.
const LOOKS_BETWEEN_ASKS: usize = 256;
/// Progress is counted in this many steps for each game.
const GAME_STEPS: f64 = 1000.0;

#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub(crate) is_cancelled: &'a (dyn Fn() -> bool + Sync),
    pub(crate) progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Runner<'a> {
    pub(crate) fn threaded(is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_cancelled, progress: &|_| {} }
    }

    pub(crate) fn silent(self) -> Self {
        Self::threaded(self.is_cancelled)
    }

    /// Plays each game to its end, or to `pause` by the calendar.
    pub(crate) fn play(self, runs: &mut [Playthrough<'_, '_>], until: Until, pause: u64) {
        let steps_in_all = GAME_STEPS * runs.len() as f64;
        let steps_done = AtomicU64::new(0);
        runs.par_iter_mut().with_max_len(1).for_each(|run| {
            let mut counted = 0;
            let mut is_over = false;
            while !is_over {
                is_over = (self.is_cancelled)() || run.play(until, pause, LOOKS_BETWEEN_ASKS);
                let likely_end = run.end(until).min(pause).min(ticks(run.duration()));
                let share =
                    if is_over { 1.0 } else { (run.now() as f64 / likely_end as f64).min(0.95) };
                let steps = ((share * GAME_STEPS) as u64).saturating_sub(counted);
                counted += steps;
                let done = steps_done.fetch_add(steps, Ordering::Relaxed) + steps;
                (self.progress)(done as f64 / steps_in_all);
            }
        });
    }
}
