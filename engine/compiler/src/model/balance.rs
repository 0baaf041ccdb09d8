//! The `[balance]` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::spanned::{Key, Spanned, Table, leaves, table};
use super::values::{Formula, List, Name, Number, OrFalse};

/// How a player chooses what to buy.
#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    #[default]
    Greedy,
    Cheapest,
    Random,
    Idle,
}

leaves!(Manner);

table! {
    struct Balance {
        /// How long the bots play, or the players by the calendar. Default: `"80min"`, or `"14d"` with players.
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
        /// The ids or groups that no bot buys or uses.
        #[schemars(example = ["give_up"])]
        never: Spanned<List<Name>>,
        /// For an id or a group, the condition on which a bot buys, uses or enters it, and on no other: `accrete = "world_gain >= 10"`.
        habits: Spanned<Table<Formula>>,
        /// The ids or groups whose numbers `clicker pace`, `clicker tune` and the report's advice leave alone.
        #[schemars(example = ["stand"])]
        fixed: Spanned<List<Name>>,
        /// Bots that come and go as people do, by name. With any, they are judged on the goal, and the bots that never leave play only the first 80 minutes.
        players: Spanned<Table<Player>>,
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
        /// The longest wait until two different things are affordable, or two activities open, at once. Default: `"5min"`.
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
        /// How many things for sale may be out of everyone's reach until after the ending. Default: 0.
        #[schemars(example = 0)]
        out_of_reach: Key<OrFalse<Number>>,
        /// The longest wait from one doubling of income to the next. Default: only reported.
        #[schemars(example = &"10min")]
        doubling: Key<OrFalse<Number>>,
        /// The longest stretch in which nothing new changes play. Default: a warning past `"8min"`.
        #[schemars(example = &"8min")]
        novelty: Key<OrFalse<Number>>,
        /// The longest gap between purchases. Default: a warning past `"4min"`.
        #[schemars(example = &"4min")]
        longest_wait: Key<OrFalse<Number>>,
        /// The most that cheapest may take to any income, as a multiple of greedy's time, after five minutes. Default: only reported.
        #[schemars(example = 2)]
        lead: Key<OrFalse<Number>>,
    }

    struct Player {
        /// How often it comes in a day's 16 waking hours. Default: 3.
        #[schemars(with = "Option<u32>", range(min = 1, max = 96), example = 3)]
        visits: Key<f64>,
        /// How long each visit lasts. Default: `"5min"`.
        #[schemars(example = &"5min")]
        stay: Key<Number>,
        /// How long the first one lasts. Default: `stay`.
        #[schemars(example = &"30min")]
        first_stay: Key<Number>,
        /// How it chooses: `greedy` (the default), `cheapest`, `random` or `idle`.
        bot: Spanned<Manner>,
        /// Its own habits, which take the place of those under [balance] for the same things.
        habits: Spanned<Table<Formula>>,
        /// For each condition, the earliest and the latest time by the calendar at which it should first hold: `"dawn >= 1" = ["1d", "2d"]`.
        #[schemars(extend("x-keys" = "formula"))]
        targets: Spanned<Table<Vec<Spanned<Number>>>>,
        /// Limits for its median game. `false` switches a rule off.
        rules: Spanned<PlayerRules>,
    }

    struct PlayerRules {
        /// The longest stretch with nothing new, by the calendar. Default: a warning past `"2d"`.
        #[schemars(example = &"2d")]
        novelty: Key<OrFalse<Number>>,
        /// The share of its visits with nothing to buy. Default: a warning past 0.1.
        #[schemars(example = 0.1)]
        empty_visits: Key<OrFalse<Number>>,
        /// The share of its absences that is lost to the offline limit or full stores. Default: only reported.
        #[schemars(example = 0.25)]
        wasted_away: Key<OrFalse<Number>>,
    }
}
