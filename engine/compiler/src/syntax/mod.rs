//! From text to trees: TOML with its places, and formulas.

mod document;
pub mod formula;
mod node;
pub mod outline;
mod place;
mod recover;
mod slips;
pub mod spelling;
mod statements;
mod translation;
mod typing;

pub use document::{Document, read};
pub use node::{Content, Node};
pub use place::Written;
pub use translation::translate;
pub use typing::join_typing_slips;
