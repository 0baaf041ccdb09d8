//! What follows the dot in a formula, and which things have it.

use clicker_game::ir::Kind;
use strum::{EnumMessage, IntoStaticStr};

/// A variant's doc comment is its help in editors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Property {
    /// What a bare id reads.
    #[strum(serialize = "")]
    Own,
    /// 1 inside this challenge.
    Active,
    /// Like `since`, with each absence counted whole.
    Ago,
    /// Its `cost` as written, before growth and effects.
    BaseCost,
    /// The most that was held since a reset last cleared it.
    Best,
    /// The number paid for, leaving out gifts.
    Bought,
    /// The most that can be held.
    Cap,
    /// Its rest after each use, in seconds.
    Cooldown,
    /// The next price.
    Cost,
    /// The length of its cycle, in seconds.
    Cycle,
    /// All that has been earned since a reset last cleared it.
    Earned,
    /// What it earns: a second, a cycle or a click.
    Earns,
    /// The wait before it comes, in seconds.
    Every,
    /// Those with no job.
    Free,
    /// A multiplier, at first 1, on all that is earned of it.
    Gain,
    /// Its gifts.
    Gives,
    /// The health of its foe when that is whole.
    Health,
    /// How long it stays or runs, in seconds.
    Lasts,
    /// The health that its foe has left.
    Left,
    /// Its level, from 1.
    Level,
    /// All that has ever been earned.
    Lifetime,
    /// The most that can be had, or the longest absence that is paid.
    Limit,
    /// The ranks that it stands at.
    Rank,
    /// What is earned a second, or the share of an absence that is paid.
    Rate,
    /// What one of it fetches.
    Sell,
    /// 1 if those that use it went short in the last tick.
    Short,
    /// The seconds since it was last used.
    Since,
    /// What one needs a second.
    Uses,
    /// The seconds in which its boss must be beaten.
    Within,
    /// 1 while it is worn.
    Worn,
}

impl Property {
    /// As a formula spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it means.
    pub fn help(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// For an amount, the things that it can have an entry for.
    pub fn entry_kinds(self) -> &'static [Kind] {
        use Property::*;
        match self {
            Gives => &[Kind::Currency, Kind::Generator, Kind::Upgrade, Kind::Boost],
            Earns | BaseCost | Cost => &[Kind::Currency, Kind::Generator],
            Sell | Uses => &[Kind::Currency],
            Ago | Health | Left | Level | Within | Worn => &[],
            Own | Best | Bought | Cap | Cooldown | Cycle | Earned | Every | Gain | Lasts => &[],
            Active | Free | Lifetime | Limit | Rank | Rate | Short | Since => &[],
        }
    }

    /// Whether it is in seconds.
    pub fn is_duration(self) -> bool {
        use Property::*;
        match self {
            Cooldown | Cycle | Every | Lasts | Since | Ago | Within => true,
            Health | Left | Level | Sell | Worn => false,
            Own | Best | Bought | Cap | Cost | Earned | Earns | Gain | Gives | Lifetime => false,
            Active | BaseCost | Free | Limit | Rank | Rate | Short | Uses => false,
        }
    }

    /// The one that bounds a thing.
    pub fn bound_of(kind: Kind) -> Self {
        if kind == Kind::Currency { Self::Cap } else { Self::Limit }
    }
}

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Thing(Kind),
    Value,
    Click,
    Offline,
}

impl Role {
    /// The properties that an entity of this role can have.
    pub fn properties(self) -> &'static [Property] {
        use Property::*;
        match self {
            Self::Thing(Kind::Currency) => {
                &[Earned, Best, Lifetime, Rate, Gain, Cap, Short, Earns, Rank, Free, Sell]
            }
            Self::Thing(Kind::Generator) => {
                &[Bought, Cost, BaseCost, Earns, Uses, Cycle, Limit, Rank, Gives]
            }
            Self::Thing(Kind::Upgrade) => &[Bought, Cost, BaseCost, Limit, Rank, Gives, Worn],
            Self::Thing(Kind::Action) => {
                &[Bought, Cost, BaseCost, Gives, Limit, Cooldown, Since, Ago]
            }
            Self::Thing(Kind::Boost) => &[Lasts],
            Self::Thing(Kind::Event) => &[Bought, Gives, Every, Lasts, Since, Ago],
            Self::Thing(Kind::Reset) => &[Bought, Gives, Since, Ago],
            Self::Thing(Kind::Fight) => &[Level, Health, Left, Gives, Within],
            Self::Thing(Kind::Milestone | Kind::Story) => &[Gives],
            Self::Thing(Kind::Challenge) => &[Active, Gives, Limit, Since, Ago],
            // Its id has a dot already.
            Self::Thing(Kind::Choice) => &[],
            Self::Value => &[],
            Self::Click => &[Earns, Gives],
            Self::Offline => &[Limit, Rate],
        }
    }

    /// Whether an effect can change this property of it.
    pub fn is_target(self, property: Property) -> bool {
        use Property::*;
        match property {
            Own => self == Self::Value,
            Rate => self == Self::Offline,
            Cap | Cooldown | Cost | Cycle | Earns | Every | Gain | Gives | Lasts | Limit | Uses
            | Health | Sell | Within => self.properties().contains(&property),
            Active | BaseCost | Best | Bought | Earned | Free => false,
            Lifetime | Rank | Short | Since | Ago | Left | Level | Worn => false,
        }
    }

    /// "a generator".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Thing(Kind::Currency) => "a currency",
            Self::Thing(Kind::Generator) => "a generator",
            Self::Thing(Kind::Upgrade) => "an upgrade",
            Self::Thing(Kind::Milestone) => "a milestone",
            Self::Thing(Kind::Action) => "an action",
            Self::Thing(Kind::Boost) => "a boost",
            Self::Thing(Kind::Event) => "an event",
            Self::Thing(Kind::Reset) => "a reset",
            Self::Thing(Kind::Challenge) => "a challenge",
            Self::Thing(Kind::Story) => "an entry of the story",
            Self::Thing(Kind::Fight) => "a fight",
            Self::Thing(Kind::Choice) => "a choice",
            Self::Value => "a value",
            Self::Click => "the main button",
            Self::Offline => "time away",
        }
    }
}
