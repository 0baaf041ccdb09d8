//! The Clicker engine: rules, state, moves, time, numbers and saves.
//!
//! It knows no TOML, file, clock or page. A host makes a [`Game`] from compiled [`Rules`],
//! sends it moves and elapsed time, and presents what it reports.
//!
//! One law holds throughout: how time is sliced never matters. The same moves at the same
//! ticks give the same bits, natively or in wasm, with or without a save in between.

mod game;
#[doc(hidden)]
pub mod ir;
mod notation;
mod number;
mod rules;
mod screen;
mod sheet;

#[doc(hidden)]
pub use game::Json;
pub use game::{
    Absence, Game, LoadError, Notice, Quantity, Quote, Refusal, Rehearsal, TICKS_PER_SECOND,
};
pub use ir::Kind;
pub use notation::{Notation, NumberFormat, Style};
pub use number::Num;
pub use rules::{Condition, Formula, Rules, ThingId};
pub use screen::Screen;
