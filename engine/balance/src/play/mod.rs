//! One bot playing one game.

mod catalogue;
mod economy;
mod greedy;
mod log;
mod needs;
mod plan;
mod playthrough;
mod prestige;
mod shop;
mod staffing;
mod swap;

use clicker_game::TICKS_PER_SECOND;

pub(crate) use log::{First, Log, longest};
pub(crate) use playthrough::{Goal, Moment, Playthrough, Until};
pub(crate) use shop::Shop;

pub(crate) fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

pub(crate) fn ticks(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND as f64).round() as u64
}

/// A generator for one purpose, so that no two purposes draw the same numbers.
pub(crate) fn generator(seed: u64, purpose: u64) -> rand_pcg::Pcg32 {
    rand_pcg::Pcg32::new(seed.wrapping_mul(0xd134_2543_de82_ef95), purpose)
}

/// From 0 up to, but not including, 1.
pub(crate) fn draw(generator: &mut rand_pcg::Pcg32) -> f64 {
    f64::from(rand_pcg::rand_core::Rng::next_u32(generator)) / (1_u64 << 32) as f64
}
