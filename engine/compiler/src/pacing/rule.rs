//! The rules of `[balance.rules]`.

use strum::{IntoStaticStr, VariantArray};

use crate::model::{BalanceRules, Key, Number, OrFalse};

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    FirstPurchase,
    FirstNovelty,
    FirstChoice,
    DeadTime,
    DeadTimeLate,
    Dominance,
    Doubling,
}

impl Rule {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the theme says of it, and its limit where that is nothing.
    pub(super) fn setting(self, rules: &BalanceRules) -> (&Key<OrFalse<Number>>, Option<f64>) {
        let BalanceRules {
            first_purchase,
            first_novelty,
            first_choice,
            dead_time,
            dead_time_late,
            dominance,
            doubling,
        } = rules;
        match self {
            Self::FirstPurchase => (first_purchase, Some(30.0)),
            Self::FirstNovelty => (first_novelty, Some(120.0)),
            Self::FirstChoice => (first_choice, Some(300.0)),
            Self::DeadTime => (dead_time, Some(60.0)),
            Self::DeadTimeLate => (dead_time_late, Some(180.0)),
            Self::Dominance => (dominance, Some(1.5)),
            Self::Doubling => (doubling, None),
        }
    }
}
