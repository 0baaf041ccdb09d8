//! The rules of `[balance.rules]`, and of a player's `rules`.

use strum::IntoStaticStr;

use crate::model::{BalanceRules, Key, Number, OrFalse, PlayerRules};

const DAY: f64 = 86_400.0;

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    FirstPurchase,
    FirstNovelty,
    FirstChoice,
    DeadTime,
    DeadTimeLate,
    Dominance,
    OutOfReach,
    Doubling,
    Novelty,
    LongestWait,
    Lead,
    EmptyVisits,
    WastedAway,
}

/// What a rule allows.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    /// It is only measured.
    None,
    /// More is a warning.
    Suggested(f64),
    /// More is a failure.
    Set(f64),
}

/// A rule, what the theme says of it, and its limit where that is nothing.
pub(super) type Setting<'a> = (Rule, &'a Key<OrFalse<Number>>, Limit);

impl Rule {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_a_share(self) -> bool {
        matches!(self, Self::EmptyVisits | Self::WastedAway)
    }
}

pub(super) fn of_bots(rules: &BalanceRules) -> Vec<Setting<'_>> {
    let BalanceRules {
        first_purchase,
        first_novelty,
        first_choice,
        dead_time,
        dead_time_late,
        dominance,
        out_of_reach,
        doubling,
        novelty,
        longest_wait,
        lead,
    } = rules;
    vec![
        (Rule::FirstPurchase, first_purchase, Limit::Set(30.0)),
        (Rule::FirstNovelty, first_novelty, Limit::Set(120.0)),
        (Rule::FirstChoice, first_choice, Limit::Set(300.0)),
        (Rule::DeadTime, dead_time, Limit::Set(60.0)),
        (Rule::DeadTimeLate, dead_time_late, Limit::Set(180.0)),
        (Rule::Dominance, dominance, Limit::Set(1.5)),
        (Rule::OutOfReach, out_of_reach, Limit::Set(0.0)),
        (Rule::Doubling, doubling, Limit::None),
        (Rule::Novelty, novelty, Limit::Suggested(480.0)),
        (Rule::LongestWait, longest_wait, Limit::Suggested(240.0)),
        (Rule::Lead, lead, Limit::None),
    ]
}

pub(super) fn of_player(rules: &PlayerRules) -> Vec<Setting<'_>> {
    let PlayerRules { novelty, empty_visits, wasted_away } = rules;
    vec![
        (Rule::Novelty, novelty, Limit::Suggested(2.0 * DAY)),
        (Rule::EmptyVisits, empty_visits, Limit::Suggested(0.1)),
        (Rule::WastedAway, wasted_away, Limit::None),
    ]
}
