//! The sections whose entries are things. Every list of them comes from here.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The section that a thing is written in.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Currency,
    Generator,
    Upgrade,
    Milestone,
    Action,
    Boost,
    Event,
    Reset,
    Challenge,
    Story,
    Fight,
    /// One answer to an entry of the story. Its id is `ENTRY.CHOICE`, and it follows its entry.
    Choice,
}

impl Kind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// `currency`, as templates know it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// `currencies`, as themes, saves and formulas know it.
    pub fn section(self) -> &'static str {
        match self {
            Self::Currency => "currencies",
            Self::Generator => "generators",
            Self::Upgrade => "upgrades",
            Self::Milestone => "milestones",
            Self::Action => "actions",
            Self::Boost => "boosts",
            Self::Event => "events",
            Self::Reset => "resets",
            Self::Challenge => "challenges",
            Self::Story => "story",
            Self::Fight => "fights",
            Self::Choice => "choices",
        }
    }

    /// Whether the player uses it, where other things are bought or come by themselves.
    pub fn is_used(self) -> bool {
        match self {
            Self::Action | Self::Event | Self::Reset | Self::Challenge | Self::Choice => true,
            // To face a boss again.
            Self::Fight => true,
            Self::Currency | Self::Generator | Self::Upgrade => false,
            Self::Milestone | Self::Boost | Self::Story => false,
        }
    }
}
