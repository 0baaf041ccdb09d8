//! The Clicker engine: rules, state, moves, time, numbers and saves.
//!
//! It knows no TOML, file, clock or page. A host makes a [`Game`] from compiled [`Rules`],
//! sends it moves and elapsed time, and presents what it reports.
//!
//! One law holds throughout: how time is sliced never matters. The same moves at the same
//! ticks give the same bits, natively or in wasm, with or without a save in between.

mod game;
pub mod ir;
mod notation;
mod number;
mod rules;
mod screen;
mod sheet;

pub use game::{Game, Kinship, LoadError, Notice, Quantity, Quote, Refusal, TICKS_PER_SECOND};
pub use ir::ThingId;
pub use notation::{NumberFormat, Style};
pub use number::Num;
pub use rules::{Condition, Formula, Rules};
// For our own crates, which are released in lockstep.
pub use rules::hash;
pub use {
    game::Absence, game::Heeded, game::Json, game::Rehearsal, ir::Kind, notation::Notation,
    notation::Numerals, notation::Units, screen::Screen,
};
