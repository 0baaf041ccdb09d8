//! From text to trees: TOML with its places, and formulas.

mod document;
pub(crate) mod formula;
mod node;
pub(crate) mod outline;
mod place;
mod recover;
mod slips;
pub mod spelling;
mod statements;
mod typing;

pub(crate) use document::{Document, read};
pub(crate) use node::{Content, Node};
pub(crate) use place::Written;
pub(crate) use typing::join_typing_slips;
