//! One bot playing one game.
//!
//! | Folder | Holds |
//! |---|---|
//! | `shop` | What is known of a theme before play, and shared by every game |
//! | `plan` | What to buy, craft and staff next |
//! | `playthrough` | The loop, the calendar, and the decisions that are made by playing ahead |

mod log;
mod plan;
mod playthrough;
mod shop;

use clicker_game::{Num, TICKS_PER_SECOND};

pub(crate) use log::{First, Log, Outcome, Purchase, Visit, longest};
pub(crate) use playthrough::{
    Goal, Moment, OPENING, Paused, Playthrough, Until, Who, average_seed,
};
pub(crate) use shop::Shop;

pub(crate) const MINUTE: u64 = 60 * TICKS_PER_SECOND;
pub(crate) const DAY: u64 = 24 * 60 * MINUTE;

pub(crate) fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

pub(crate) fn ticks(seconds: f64) -> u64 {
    (seconds.min(1e15) * TICKS_PER_SECOND as f64).round() as u64
}

/// 0 for a number that has none.
fn ln(number: Num) -> f64 {
    number.log10().unwrap_or_default().to_f64() * std::f64::consts::LN_10
}

/// A generator for one purpose, so that no two purposes draw the same numbers.
pub(crate) fn generator(seed: u64, purpose: u64) -> rand_pcg::Pcg32 {
    rand_pcg::Pcg32::new(seed.wrapping_mul(0xd134_2543_de82_ef95), purpose)
}

/// From 0 up to, but not including, 1.
pub(crate) fn draw(generator: &mut rand_pcg::Pcg32) -> f64 {
    f64::from(rand_pcg::rand_core::Rng::next_u32(generator)) / (1_u64 << 32) as f64
}
