//! What the browser's editor runs in its workers: Clicker's libraries, over a project in memory.

mod bots;
#[cfg(target_arch = "wasm32")]
mod browser;
mod form;
mod game;
mod project;
pub mod questions;
mod source;

use std::collections::HashMap;
use std::path::PathBuf;

use clicker_compiler::Sources;
use clicker_ide::{Ide, Units};
use clicker_page::Presented;

use project::Project;
use questions::Update;

/// JavaScript's strings are counted in these.
const UNITS: Units = Units::Utf16;

/// An answer, or a sentence for the author.
type Answer<T> = Result<T, String>;

/// What only the worker around the engine can do.
#[derive(Clone, Copy)]
pub struct Host {
    /// The clock, in milliseconds.
    pub now: fn() -> f64,
    /// Takes the share of a long question that is done.
    pub progress: fn(f64),
}

pub struct Engine {
    host: Host,
    project: Project,
    /// By the path of each theme, until the next change.
    themes: HashMap<PathBuf, Ide>,
    /// The last build that worked, which is the game on show.
    playing: Option<(Presented, Sources)>,
}

impl Engine {
    pub fn new(host: Host) -> Self {
        Self { host, project: Project::default(), themes: HashMap::new(), playing: None }
    }

    pub fn update(&mut self, Update { main, changes }: Update) {
        if !changes.is_empty() || main != self.project.main {
            self.themes.clear();
        }
        self.project.main = main;
        for (path, bytes) in changes {
            match bytes {
                Some(bytes) => self.project.files.insert(path, bytes),
                None => self.project.files.remove(&path),
            };
        }
    }
}
