//! The theme file, as types.
//!
//! A field's doc comment is its schema text, its editor tooltip and its line in the reference.
//! What the schema requires is still optional here, so that checking goes on past a gap.

mod balance;
mod moves;
mod schema;
mod series;
mod spanned;
mod spec;
mod story;
pub(crate) mod strings;
mod theme;
mod things;
mod validate;
mod values;

pub use balance::Manner;
pub(crate) use balance::{Balance, Player, PlayerRules, Rules as BalanceRules};
pub(crate) use moves::{Action, Boost, Clearing, Event};
pub use schema::{Holds, Shape, merged_schema, schema};
pub(crate) use series::{Copy, MOST_THINGS, Step};
pub(crate) use spanned::{Key, Spanned, Table};
pub(crate) use spec::{Section, Spec};
pub(crate) use theme::{
    Check, Click, Game, Layout, Look, Notation, Offline, Sound, Sounds, Tab, Theme, Value, View,
    Wave,
};
pub(crate) use things::{Generator, Ranks};
pub(crate) use validate::validate;
pub(crate) use values::{
    Amount, Condition, Effect, Every, Keeps, List, Name, Number, OrFalse, OrTable, Text,
};
