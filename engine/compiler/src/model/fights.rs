//! Fights, and the slots that equipment is worn in.

use super::moves::Outcome;
use super::spanned::{Key, Spanned, table};
use super::things::Common;
use super::values::{Condition, List, Name, Number};

table! {
    #[schemars(extend("required" = ["hurt_by", "health"]))]
    struct Fight {
        #[schemars(flatten)]
        common: Common,
        /// The currency that is dealt to the foe as it is earned, and is not held.
        #[schemars(example = &"damage")]
        hurt_by: Key<Name>,
        /// A foe's health. `self.level` is the level, from 1.
        #[schemars(example = &"10 * 1.55 ^ (self.level - 1)")]
        health: Key<Number>,
        /// The kills that raise the level. Default: 10.
        #[schemars(example = 10)]
        per_level: Key<Number>,
        /// Who is fought, in turn. Default: the fight's own name and icon.
        foes: Spanned<List<Foe>>,
        /// Makes some levels one strong foe.
        boss: Key<Boss>,
        /// While this holds, a boss is faced again as soon as the player has fallen back. The player gets a switch.
        #[schemars(example = &"damage.rate * 30s >= self.health * 15")]
        auto_use: Key<Condition>,
        #[schemars(flatten)]
        outcome: Outcome,
    }

    struct Foe {
        /// What the player sees it called.
        #[schemars(example = &"Grave Rat")]
        name: Key<String>,
        /// An emoji or a picture.
        #[schemars(example = &"🐀")]
        icon: Key<super::theme::Icon>,
    }

    #[schemars(extend("required" = ["every"]))]
    struct Boss {
        #[schemars(flatten)]
        foe: Foe,
        /// Every so many levels is a boss.
        #[schemars(example = 5)]
        every: Key<Number>,
        /// How many times a foe's health it has. Default: 1.
        #[schemars(example = 10)]
        health: Key<Number>,
        /// If it outlasts this, the player falls back a level until they face it again. Default: it waits.
        #[schemars(example = &"30s")]
        within: Key<Number>,
        #[schemars(flatten)]
        outcome: Outcome,
    }

    #[schemars(extend("required" = ["holds"]))]
    struct EquipmentSlot {
        /// What players call it. With none, it is named after its id.
        #[schemars(example = &"Weapon")]
        name: Key<String>,
        /// The ids or groups of the upgrades that go in it. Each has its effects only while it is worn.
        #[schemars(example = &"weapons")]
        holds: Spanned<List<Name>>,
        /// How many can be worn at once. Default: 1.
        #[schemars(example = 1)]
        size: Key<Number>,
    }
}
