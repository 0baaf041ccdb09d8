//! The seeded generator that all luck comes from.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A save holds only the seed and the number of draws, from which the state follows.
#[derive(Clone)]
pub(super) struct Luck {
    pub(super) seed: u64,
    pub(super) draws: u64,
    generator: Pcg32,
}

impl Luck {
    pub(super) fn new(seed: u64, draws: u64) -> Self {
        // Neighbouring states begin alike, so the seed is spread over all the bits first.
        let mut generator = Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), 0);
        generator.advance(draws);
        Self { seed, draws, generator }
    }

    /// From 0 up to, but not including, 1.
    pub(super) fn draw(&mut self) -> f64 {
        self.draws += 1;
        f64::from(self.generator.next_u32()) / (1_u64 << 32) as f64
    }
}
