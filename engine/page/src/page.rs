//! The variables of the page's templates. The field names here are public: authors' templates use them.

use clicker_compiler::model::Cloud;
use indexmap::IndexMap;
use serde::Serialize;

use super::assets::{Emblem, Icon};
use super::config::Sound;
use super::live::Live;
use super::strings::Strings;
use super::text::Text;
use super::things::{Mention, Shared};
use super::{causes, drops, exhibits, layers, look, numbers, story, tabs, values};

#[derive(Serialize)]
pub(crate) struct Page {
    pub(super) game: Game,
    pub(super) look: look::Look,
    pub(super) click: Option<Click>,
    /// The main currency.
    pub(super) main: Shared,
    /// The things of each section that are not hidden.
    #[serde(flatten)]
    pub(super) sections: IndexMap<&'static str, Vec<Shared>>,
    /// Hidden things that have something to say.
    pub(super) voices: Vec<Shared>,
    pub(super) stage: exhibits::Stage,
    pub(super) tabs: Vec<tabs::Tab>,
    /// With `navigation = "tree"`.
    pub(super) layers: Option<layers::Layers>,
    pub(super) drops: Vec<drops::Find>,
    /// The values with `set` that no automation reads.
    pub(super) numbers: Vec<numbers::OwnNumber>,
    /// The entries of the story that are in no tab, in a layout that has a place for them.
    pub(super) log: Vec<story::Entry>,
    pub(super) news: Option<story::News>,
    /// Those with `shown`.
    pub(super) values: Vec<values::Shown>,
    pub(super) has: Features,
    pub(super) causes: Vec<causes::Cause>,
    pub(super) figures: Figures,
    /// The URL of each different picture of an icon.
    pub(super) pictures: Vec<String>,
    pub(super) emblem: Emblem,
    pub(super) sounds: IndexMap<&'static str, Option<Sound>>,
    pub(super) music: Option<String>,
    pub(super) text: Strings,
}

#[derive(Serialize)]
pub(super) struct Game {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) description: Text,
    /// The description as a new game shows it, for where nothing is live.
    pub(super) summary: String,
    pub(super) cover: Option<String>,
    pub(super) author: Option<String>,
    pub(super) version: Option<String>,
    pub(super) language: String,
    pub(super) direction: &'static str,
    pub(super) has_translations: bool,
    pub(super) changes: Vec<Change>,
    pub(super) cloud: Option<Cloud>,
}

#[derive(Serialize)]
pub(super) struct Change {
    pub(super) version: String,
    pub(super) text: Text,
}

#[derive(Serialize)]
pub(super) struct Click {
    pub(super) name: String,
    pub(super) icon: Option<Icon>,
    pub(super) earns: Vec<Mention>,
}

/// Which of the larger parts of the page the game has. It downloads no other.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Features {
    /// Whether any tab is declared.
    pub(super) views: bool,
    pub(super) jobs: bool,
    pub(super) challenges: bool,
    pub(super) log: bool,
    pub(super) news: bool,
    pub(super) fights: bool,
    pub(super) slots: bool,
    /// Whether any currency can be sold.
    pub(super) goods: bool,
    /// Whether the player sets any value.
    pub(super) numbers: bool,
    pub(super) drops: bool,
}

/// What the statistics and the ending show of the whole game.
#[derive(Serialize)]
pub(super) struct Figures {
    pub(super) time: Live,
    pub(super) clicks: Live,
    pub(super) earned: Live,
    pub(super) rate: Live,
    pub(super) purchases: Live,
    pub(super) milestones: Live,
}
