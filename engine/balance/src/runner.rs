//! Plays games on every thread, or on one thread in slices.
//!
//! The work is written as `async`, only so that it can be left between slices and taken up again.

use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

use rayon::prelude::*;

use crate::play::{Playthrough, Until, ticks};

/// The looks of one slice, after each of which a game may be left.
const SLICE_LOOKS: usize = 256;
const GAME_STEPS: f64 = 1000.0;

#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub(crate) is_cancelled: &'a (dyn Fn() -> bool + Sync),
    pub(crate) progress: &'a (dyn Fn(f64) + Sync),
    pub(crate) is_sliced: bool,
}

impl<'a> Runner<'a> {
    pub(crate) fn threaded(is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_cancelled, progress: &|_| {}, is_sliced: false }
    }

    pub(crate) fn silent(self) -> Self {
        Self { progress: &|_| {}, ..self }
    }

    /// Plays each game to its end, or to `pause` by the calendar.
    pub(crate) async fn play(self, runs: &mut [Playthrough<'_, '_>], until: Until, pause: u64) {
        let (done, count) = (AtomicU64::new(0), runs.len() as f64);
        let slice = |run: &mut Playthrough, counted: &mut u64| {
            let is_over = (self.is_cancelled)() || run.play(until, pause, SLICE_LOOKS);
            let likely_end = run.end(until).min(pause).min(ticks(run.duration()));
            let share =
                if is_over { 1.0 } else { (run.now() as f64 / likely_end as f64).min(0.95) };
            let steps = ((share * GAME_STEPS) as u64).saturating_sub(*counted);
            *counted += steps;
            let done = done.fetch_add(steps, Ordering::Relaxed) + steps;
            (self.progress)(done as f64 / GAME_STEPS / count);
            is_over
        };
        if !self.is_sliced {
            return runs.par_iter_mut().with_max_len(1).for_each(|run| {
                let mut counted = 0;
                while !slice(run, &mut counted) {}
            });
        }
        for run in runs {
            let (mut counted, mut is_over) = (0, false);
            while !is_over {
                is_over = slice(run, &mut counted);
                end_slice().await;
            }
        }
    }
}

async fn end_slice() {
    let mut has_ended = false;
    let poll = |_: &mut Context| match std::mem::replace(&mut has_ended, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    };
    std::future::poll_fn(poll).await;
}

/// Does one slice of some work, and gives its result if that was the last.
pub(crate) fn step<T>(work: std::pin::Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = step(work.as_mut()) {
            return result;
        }
    }
}
