//! The theme file, as types.
//!
//! A field's doc comment is its schema text, its editor tooltip and its line in the reference.
//! What the schema requires is still optional here, so that checking goes on past a gap.

mod balance;
mod moves;
mod schema;
mod spec;
mod things;
mod values;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use balance::{Balance, Rules as BalanceRules};
pub(crate) use moves::{Action, Boost, Event, Reset};
pub use schema::{merged_schema, schema};
pub(crate) use spec::Spec;
pub(crate) use things::{Currency, Generator, Milestone, Upgrade};
pub(crate) use values::{Amount, Condition, Every, Keeps, List, Number, OrFalse};

/// An idle game for Clicker.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "Clicker theme", extend("required" = ["game", "currencies"]))]
pub(crate) struct Theme {
    /// The version of the theme format. It is 1.
    #[schemars(with = "Option<u8>", range(min = 1, max = 1), example = 1)]
    format: Option<f64>,
    /// Theme files to merge under this one, in order: tables merge by key, and lists are replaced.
    #[schemars(example = &"base.toml")]
    extends: List<String>,
    /// What the game is called, and how it writes numbers.
    pub(crate) game: Game,
    /// How time away from the game is paid.
    pub(crate) offline: Offline,
    /// The main button.
    pub(crate) click: Click,
    /// What the player earns and spends. The first is the main currency.
    #[schemars(extend("minProperties" = 1))]
    pub(crate) currencies: IndexMap<String, Currency>,
    /// Things that are bought again and again, and earn by themselves.
    pub(crate) generators: IndexMap<String, Generator>,
    /// Things that are bought for their effects.
    pub(crate) upgrades: IndexMap<String, Upgrade>,
    /// Moments that the game celebrates.
    pub(crate) milestones: IndexMap<String, Milestone>,
    /// Buttons that give something each time they are used.
    pub(crate) actions: IndexMap<String, Action>,
    /// Effects that hold for a while. An outcome starts one by giving 1 of it.
    pub(crate) boosts: IndexMap<String, Boost>,
    /// Buttons that come and go.
    pub(crate) events: IndexMap<String, Event>,
    /// Prestige: moves that clear things, for a reward.
    pub(crate) resets: IndexMap<String, Reset>,
    /// Named numbers or formulas, which other formulas can read and effects can change.
    pub(crate) values: IndexMap<String, Number>,
    /// Colours, font and pictures.
    pub(crate) look: Look,
    /// The game's sounds, which are made in the browser from these numbers.
    pub(crate) sounds: Sounds,
    /// Any string of the interface, by key. Words in braces are filled in by the game.
    #[schemars(schema_with = "crate::present::text_schema")]
    pub(crate) text: IndexMap<String, String>,
    /// What `clicker check` reports.
    pub(crate) check: Check,
    /// How `clicker balance` judges the pacing, and what `clicker tune` may move.
    pub(crate) balance: Balance,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["id"]))]
pub(crate) struct Game {
    /// Names the players' saves, so keep it once the game is published. Letters, digits, `-` and `_`.
    #[schemars(example = &"lemonade-stand")]
    pub(crate) id: Option<String>,
    /// The game's name. Default: from its id.
    #[schemars(example = &"Lemonade Stand")]
    pub(crate) title: Option<String>,
    /// The id of the main currency, which a bare amount means. Default: the first one.
    #[schemars(example = &"cups")]
    pub(crate) currency: Option<String>,
    /// One sentence, shown under the title and in link previews.
    pub(crate) description: Option<String>,
    /// The web address of a picture for link previews. It is not part of the page.
    #[schemars(example = &"https://example.com/cover.png")]
    pub(crate) cover: Option<String>,
    /// Who made the game, shown in the footer.
    pub(crate) author: Option<String>,
    /// The game's own version, shown in the footer.
    #[schemars(example = &"1.0")]
    pub(crate) version: Option<String>,
    /// The language of the text, as a tag. It sets the separators in numbers and the direction of writing. Default: `en`.
    #[schemars(example = &"pt-BR")]
    pub(crate) language: Option<String>,
    /// How large numbers are written: `compact` (12.4k, the default), `standard` (12,400 and 1.23M), `scientific` (1.24e4) or `engineering` (12.4e3).
    pub(crate) notation: Notation,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Notation {
    #[default]
    Compact,
    Standard,
    Scientific,
    Engineering,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Offline {
    /// The longest absence that is paid. Default: `"4h"`.
    #[schemars(example = &"4h")]
    pub(crate) limit: Option<Number>,
    /// The share of the absence that is paid. Default: 1.
    #[schemars(example = 0.5)]
    pub(crate) rate: Option<Number>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Click {
    /// What the button says.
    #[schemars(example = &"Squeeze")]
    pub(crate) name: Option<String>,
    /// The picture on the button: an emoji, or an svg, png, webp or jpg file. Default: the main currency's.
    #[schemars(example = &"🍋")]
    pub(crate) icon: Option<String>,
    /// What a click earns. Default: 1.
    #[schemars(example = 1)]
    pub(crate) earns: Option<Amount>,
    /// `false` makes a game with no main button. Default: `true`.
    pub(crate) enabled: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Look {
    /// The colour of the page. Other colours derive from it, the text and the accent.
    #[schemars(example = &"#fff8e1")]
    pub(crate) background: Option<String>,
    /// The colour of text. Default: dark or light, to suit the background.
    #[schemars(example = &"#2b2118")]
    pub(crate) text: Option<String>,
    /// The colour of the main button and of what can be bought.
    #[schemars(example = &"#d9480f")]
    pub(crate) accent: Option<String>,
    /// A Google Fonts family, or a woff2 file. Default: the device's own font.
    #[schemars(example = &"Nunito")]
    pub(crate) font: Option<String>,
    /// An svg, png, webp or jpg file that fills the window behind the game.
    #[schemars(example = &"art/street.svg")]
    pub(crate) backdrop: Option<String>,
    /// A picture six times as wide as it is high, on whose lower half the things that are owned
    /// stand. Default: hills in the theme's colours.
    #[schemars(example = &"art/square.svg")]
    pub(crate) scene: Option<String>,
    /// A stylesheet, added after ours.
    #[schemars(example = &"extra.css")]
    pub(crate) css: Option<String>,
    /// A folder whose files override our templates one by one. `clicker eject` writes ours out.
    #[schemars(example = &"templates")]
    pub(crate) templates: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Sounds {
    /// The sound of the main button, or `false`. Default: 440 Hz for 50 ms, varying a little.
    pub(crate) click: Option<OrFalse<Sound>>,
    /// The sound of buying a generator, or `false`. Default: 330 Hz for 120 ms.
    pub(crate) generator: Option<OrFalse<Sound>>,
    /// The sound of buying an upgrade, or `false`. Default: 523, 659 and 784 Hz in turn.
    pub(crate) upgrade: Option<OrFalse<Sound>>,
    /// The sound of a milestone, or `false`. Default: a bell at 880 Hz for 200 ms.
    pub(crate) milestone: Option<OrFalse<Sound>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Sound {
    /// The pitches in Hz, from 20 to 20,000, played in turn.
    #[schemars(example = 440)]
    pub(crate) notes: Option<List<f64>>,
    /// How long each note lasts, up to 5 seconds.
    #[schemars(example = &"80ms")]
    pub(crate) length: Option<Number>,
    /// How far the pitch may stray each time, as a share from 0 to 1.
    #[schemars(range(min = 0, max = 1), example = 0.05)]
    pub(crate) vary: Option<f64>,
    /// The tone: `sine`, `triangle`, `square`, `sawtooth` or `bell`.
    pub(crate) wave: Option<Wave>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    Sawtooth,
    Bell,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Check {
    /// The names of warnings to switch off.
    #[schemars(example = &"low_contrast")]
    pub(crate) allow: List<String>,
}
