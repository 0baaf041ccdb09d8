//! A theme in, the files of a game out.
//!
//! Private to Clicker's own hosts, which are released in lockstep.

#![doc(hidden)]

pub mod archive;
mod bundle;
mod file;
pub mod gallery;
mod maker;
mod offline;
mod stamp;
pub mod starter;
mod templates;

pub use bundle::{Built, Options, build, prepare, render};
pub use clicker_templates::GAME as GAME_TEMPLATES;
pub use file::{FILE_NAMES, File};
pub use maker::{Maker, maker};
pub use templates::{MOST_FILE_BYTES, STACK_BYTES};
