//! The `[balance]` section.

use super::spanned::{Key, Spanned, Table, table};
use super::values::{Formula, Number, OrFalse};

table! {
    struct Balance {
        /// How long the bots play. Default: `"80min"`.
        #[schemars(example = &"80min")]
        duration: Key<Number>,
        /// How many games each bot plays, each with its own luck and click rate. Default: 20.
        #[schemars(with = "Option<u32>", range(min = 1, max = 10_000), example = 20)]
        seeds: Key<f64>,
        /// How fast the bots click, give or take a fifth. Default: 2.
        #[schemars(range(min = 0, max = 50), example = 2)]
        clicks_per_second: Key<f64>,
        /// The condition that the bots play toward. Default: the ending, or else the income that greedy has at three quarters of the duration.
        #[schemars(example = &"cups.rate >= 12_000")]
        goal: Key<Formula>,
        /// What a well-paced game must do, judged on greedy's median. `false` switches a rule off.
        rules: Spanned<Rules>,
        /// For each condition, the earliest and the latest time at which it should first hold for greedy's median: `"stand >= 1" = ["1min", "3min"]`.
        #[schemars(extend("x-keys" = "formula"))]
        targets: Spanned<Table<Vec<Spanned<Number>>>>,
        /// For each number that `clicker tune` may move, its lowest and highest value: `"generators.stand.cost" = [5, 50]`. Default: every price, within 10× either way.
        #[schemars(extend("x-keys" = "path"))]
        tune: Spanned<Table<Vec<Spanned<Number>>>>,
    }

    struct Rules {
        /// The longest wait for the first purchase. Default: `"30s"`.
        #[schemars(example = &"30s")]
        first_purchase: Key<OrFalse<Number>>,
        /// The longest wait until a second kind of thing is bought or used. Default: `"2min"`.
        #[schemars(example = &"2min")]
        first_novelty: Key<OrFalse<Number>>,
        /// The longest wait until two different things are affordable at once. Default: `"5min"`.
        #[schemars(example = &"5min")]
        first_choice: Key<OrFalse<Number>>,
        /// The longest stretch with nothing affordable, in the first 30 minutes. Default: `"60s"`.
        #[schemars(example = &"60s")]
        dead_time: Key<OrFalse<Number>>,
        /// The longest stretch with nothing affordable, from 30 minutes to the goal. Default: `"3min"`.
        #[schemars(example = &"3min")]
        dead_time_late: Key<OrFalse<Number>>,
        /// The most that the slower of cheapest and greedy may take to the goal, as a multiple of the faster. Default: 1.5.
        #[schemars(example = 1.5)]
        dominance: Key<OrFalse<Number>>,
        /// The longest wait from one doubling of income to the next. Default: only reported.
        #[schemars(example = &"10min")]
        doubling: Key<OrFalse<Number>>,
    }
}
