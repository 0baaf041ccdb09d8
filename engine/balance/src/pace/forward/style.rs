//! How bold a new thing is. The bolder, the more it matters what the player buys.

use crate::pace::Wish;

#[derive(Clone, Copy)]
pub(in crate::pace) struct Style {
    /// The share of the time until the next thing that it takes to save for this one.
    pub(super) saving: f64,
    /// It costs at least so many seconds of income.
    pub(super) least_seconds: f64,
    /// A new generator's payback, over the best that was on offer.
    pub(super) payback: f64,
    /// So many generators come in the opening. With too few, a player who stays for half an hour
    /// runs out of things to buy.
    pub(super) early_generators: usize,
    /// The most seconds between two things, while `dead_time` counts.
    pub(super) early_gap: f64,
    /// In a game of days, the opening lasts at least so many seconds.
    pub(super) opening: f64,
}

/// A dear new thing costs more `dominance` than a strong one does, and gives less joy. The last are
/// for a game that is crowded with things.
const FOR_A_SITTING: [Style; 12] = [
    sitting(0.08, 5.0, 0.25),
    sitting(0.02, 5.0, 0.15),
    sitting(0.01, 5.0, 0.2),
    sitting(0.01, 5.0, 0.28),
    sitting(0.01, 5.0, 0.38),
    sitting(0.01, 3.0, 0.5),
    sitting(0.01, 2.0, 0.7),
    sitting(0.01, 1.0, 0.8),
    sitting(0.005, 0.5, 1.0),
    sitting(0.003, 0.2, 1.3),
    sitting(0.002, 0.05, 2.0),
    sitting(0.001, 0.01, 3.0),
];

const LONG_SITTING: f64 = 3_000.0;
/// With a doubling this often, even a game of one generator has a purchase every minute.
const BRISK_GAP: f64 = 180.0;

const FOR_VISITS: [Style; 5] = [
    visiting(0.2, 0.4, 2, 0.0),
    visiting(0.2, 0.4, 2, 2_000.0),
    visiting(0.15, 0.5, 3, 0.0),
    visiting(0.1, 0.8, 3, 2_000.0),
    visiting(0.05, 1.2, 4, 2_000.0),
];

const fn sitting(saving: f64, least_seconds: f64, payback: f64) -> Style {
    Style { saving, least_seconds, payback, early_generators: 0, early_gap: f64::MAX, opening: 0.0 }
}

const fn visiting(saving: f64, payback: f64, early_generators: usize, opening: f64) -> Style {
    Style { saving, least_seconds: 5.0, payback, early_generators, early_gap: f64::MAX, opening }
}

impl Style {
    /// The boldest first.
    pub(in crate::pace) fn all(wish: Wish) -> Vec<Self> {
        if wish.visits.is_some() {
            return FOR_VISITS.into();
        }
        if wish.length <= LONG_SITTING {
            return FOR_A_SITTING.into();
        }
        let even = FOR_A_SITTING.map(|style| Self { early_generators: 2, ..style });
        let brisk = even.map(|style| Self { early_gap: BRISK_GAP, ..style });
        [even, brisk].concat()
    }
}
