//! The theme file, as types.
//!
//! A field's doc comment is its schema text, its editor tooltip and its line in the reference.
//! What the schema requires is still optional here, so that checking goes on past a gap.

mod balance;
mod fights;
mod moves;
mod schema;
mod series;
mod spanned;
mod spec;
mod story;
mod strings;
mod theme;
mod things;
mod validate;
mod values;

pub use balance::Manner;
pub use balance::{Balance, Player, PlayerRules, Rules as BalanceRules};
pub use fights::{Boss, EquipmentSlot, Fight, Foe};
pub use moves::{Action, Boost, Choice, Clearing, Event, Outcome};
pub use schema::{Holds, Shape, merged_schema, schema};
pub use series::{Copy, MOST_THINGS, Step};
pub use spanned::{Key, Spanned, Table};
pub use spec::{Section, Spec};
pub use theme::{
    AnySound, Check, Click, Cloud, Game, Icon, Layout, Look, Navigation, Notation, Offline, Range,
    Sound, Sounds, Tab, Theme, Value, View, Wave,
};
pub use things::{Currency, Generator, Ranks};
pub use validate::validate;
pub use values::{
    Amount, Condition, Effect, Every, Formula, Keeps, List, Name, Number, OrFalse, OrTable, Text,
};
