//! What the browser's editor runs in its workers: Clicker's libraries, over a project in memory.
//!
//! web/editor/engine/questions.ts has the same questions, with their answers.

#![doc(hidden)]

mod bots;
mod game;
mod project;
mod source;

use std::collections::HashMap;
use std::path::PathBuf;

use clicker_compiler::{Sources, Theme};
use clicker_ide::{Ide, Units};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::*;

use project::Project;

/// JavaScript's strings are counted in these.
const UNITS: Units = Units::Utf16;

/// An answer, or a sentence for the author.
type Answer = Result<JsValue, String>;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    project: Project,
    /// By the path of each theme, until the next change.
    themes: HashMap<PathBuf, Ide>,
    /// The last build that worked, which is the game on show.
    playing: Option<(Theme, Sources)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Source(source::Question),
    Game(game::Question),
    Bots(bots::Question),
    Project(project::Question),
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `changes` are the files that differ from the last time, with `null` for one that has gone.
    pub fn update(&mut self, main: String, changes: JsValue) -> Result<(), String> {
        let changes: Vec<(String, Option<ByteBuf>)> = read(changes)?;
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
        Ok(())
    }

    pub fn ask(&mut self, question: JsValue) -> Result<JsValue, String> {
        match read(question)? {
            Question::Source(question) => self.answer_source(question),
            Question::Game(question) => self.answer_game(question),
            Question::Bots(question) => bots::answer(&self.project, question),
            Question::Project(question) => project::answer(&self.project, question),
        }
    }
}

fn read<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, String> {
    serde_wasm_bindgen::from_value(value).map_err(|error| error.to_string())
}

fn reply(answer: impl Serialize) -> Answer {
    let plain = serde_wasm_bindgen::Serializer::json_compatible().serialize_bytes_as_arrays(false);
    answer.serialize(&plain).map_err(|error| error.to_string())
}
