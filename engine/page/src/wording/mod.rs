//! Puts a theme's formulas into the player's words.
//!
//! A sentence that needs a string which a translation lacks is left out.

mod effects;
mod gifts;
mod goals;
mod needs;
mod nouns;
mod openings;

pub(super) use effects::{Bonuses, Worded};
pub use nouns::prepare_plurals;
pub(super) use openings::Openings;
