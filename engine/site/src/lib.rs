//! A theme in, the files of a game out.

pub mod archive;
mod authorship;
mod bundle;
mod file;
pub mod gallery;
pub mod hooks;
mod languages;
pub mod list;
mod offline;
mod single;
mod stamp;
pub mod starter;
mod templates;

pub use authorship::Authorship;
pub use bundle::{Built, News, Options, build, prepare, render};
pub use clicker_templates::GAME as GAME_TEMPLATES;
pub use file::{FILE_NAMES, File, is_name_of_a_build};
pub use single::single_page;
pub use templates::{MOST_FILE_BYTES, STACK_BYTES};
