//! What a build tells the game's script. web/generated has the same types.

use clicker_compiler::model::{Cloud, Wave};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What main.js passes to `Clicker.start`.
#[derive(Serialize, JsonSchema)]
pub struct Config {
    pub id: String,
    pub language: String,
    /// The main currency's name.
    pub currency: String,
    /// Its name for one.
    pub singular: String,
    /// Whether it was built with `--pwa`.
    pub pwa: bool,
    pub cloud: Option<Cloud>,
    pub sounds: IndexMap<&'static str, Option<Sound>>,
    /// Its address.
    pub music: Option<String>,
    /// A Google Fonts family.
    pub font: Option<String>,
    /// The compiled rules, in base 64.
    pub rules: String,
    /// The core in base 64, in a build with `--inline`.
    pub core: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Sound {
    Tones(Tones),
    /// Its address.
    Recording(String),
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Tones {
    /// In Hz.
    pub notes: Vec<f64>,
    /// Of each note, in seconds.
    pub length: f64,
    pub vary: f64,
    pub wave: Wave,
}

/// What the script tells times with, where the browser lacks the game's language.
#[derive(Serialize, JsonSchema)]
pub struct TimeWords {
    pub second: String,
    pub minute: String,
    pub hour: String,
    pub day: String,
    pub year: String,
    pub r#in: String,
    pub ago: String,
    pub century: String,
    /// The mark before decimals.
    pub point: String,
}

/// The live `state` of a thing in a grid or a tree is a sum of these.
#[derive(Clone, Copy, Debug)]
pub enum NodeFlag {
    Had = 1,
    Complete = 2,
    Barred = 4,
    RuledOut = 8,
}

impl NodeFlag {
    pub const ALL: [Self; 4] = [Self::Had, Self::Complete, Self::Barred, Self::RuledOut];
}
