//! The parts of a program that only some kinds of game have.

use serde::{Deserialize, Serialize};

use super::{Expr, Slot, StockId};

/// Its thing counts the kills.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    /// What this holds is the foe's wounds.
    pub stock: StockId,
    /// The levels that have been cleared.
    pub cleared: Slot,
    /// The kills on this level.
    pub kills: Slot,
    /// 1 from when a boss outlasts its time until the player faces it again.
    pub has_fallen_back: Slot,
    /// The tick at which this foe came.
    pub foe_since: Slot,
    pub level: Expr,
    pub health: Expr,
    pub is_boss: Expr,
    pub per_level: Expr,
    /// Until the boss has outlasted its time. The largest number if it has no time.
    pub seconds_left: Expr,
}

/// An upgrade that a slot holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Equipment {
    /// The index of that slot in the theme.
    pub slot: usize,
    /// 0 until it is owned, and then [`Equipment::OFF`], or more while it is worn: the later, the higher.
    pub place: Slot,
    /// The place of whatever is put on next.
    pub next_place: Expr,
}

impl Equipment {
    pub const OFF: f64 = 1.0;
}

/// A cycle that takes inputs when it starts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// How many units are at work.
    pub batch: Slot,
    /// What they have taken of each thing that the generator uses.
    pub taken: Vec<Slot>,
    /// How many units could be supplied now.
    pub supplied: Expr,
}

/// A value that the player sets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setting {
    pub id: String,
    pub chosen: Slot,
    pub is_chosen: Slot,
    /// As it stands, before effects.
    pub value: Expr,
    pub from: Expr,
    pub to: Expr,
}
