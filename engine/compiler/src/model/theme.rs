//! The theme's top level, and the sections that hold no things.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::balance::Balance;
use super::fights::{EquipmentSlot, Fight};
use super::moves::{Action, Boost, Challenge, Event, Luck, Reset};
use super::spanned::{Key, Spanned, Table, leaves, table};
use super::story::{Entry, News};
use super::things::{Currency, Generator, Milestone, Upgrade};
use super::values::{Amount, List, Name, Number, OrFalse, OrTable, Text};

leaves!(Cloud, Layout, Navigation, Notation, View, Wave);

table! {
    /// An idle game for Clicker.
    #[schemars(title = "Clicker theme", extend("required" = ["game", "currencies"]))]
    struct Theme {
        /// The version of the theme format. It is 1.
        #[schemars(with = "Option<u8>", range(min = 1, max = 1), example = 1)]
        format: Key<f64>,
        /// Theme files to merge under this one, in order: tables merge by key, and lists are replaced.
        #[schemars(example = &"base.toml")]
        extends: Spanned<List<String>>,
        /// What the game is called, and how it writes numbers.
        game: Spanned<Game>,
        /// How time away from the game is paid.
        offline: Spanned<Offline>,
        /// The main button.
        click: Spanned<Click>,
        /// What the player earns and spends. The first is the main currency.
        #[schemars(extend("minProperties" = 1))]
        currencies: Spanned<Table<Currency>>,
        /// Things that are bought again and again, and earn by themselves.
        generators: Spanned<Table<Generator>>,
        /// Things that are bought for their effects.
        upgrades: Spanned<Table<Upgrade>>,
        /// Moments that the game celebrates.
        milestones: Spanned<Table<Milestone>>,
        /// Buttons that give something each time they are used.
        actions: Spanned<Table<Action>>,
        /// Effects that hold for a while. An outcome starts one by giving 1 of it.
        boosts: Spanned<Table<Boost>>,
        /// Buttons that come and go.
        events: Spanned<Table<Event>>,
        /// Prestige: moves that clear things, for a reward.
        resets: Spanned<Table<Reset>>,
        /// Runs under a handicap, for a lasting reward. One runs at a time.
        challenges: Spanned<Table<Challenge>>,
        /// Passages that are told once and stay in a log. One may offer choices.
        story: Spanned<Table<Entry>>,
        /// Foes that take the main button's place, level after level.
        fights: Spanned<Table<Fight>>,
        /// Places in which upgrades are worn.
        slots: Spanned<Table<EquipmentSlot>>,
        /// One quiet line that changes now and then. It changes nothing in the game.
        news: Key<News>,
        /// Named numbers or formulas, which other formulas can read and effects can change.
        values: Spanned<Table<Value>>,
        /// Tabs of the shop, which come first and in this order. A thing joins one by `tab = "ID"`, and the id of one of the game's own, such as `upgrades`, changes that one.
        tabs: Spanned<Table<Tab>>,
        /// What stands by the main button.
        stage: Spanned<Stage>,
        /// Skin, colours, font and pictures.
        look: Spanned<Look>,
        /// The game's sounds and music.
        sounds: Spanned<Sounds>,
        /// Any string of the interface, by key. Words in braces are filled in by the game.
        #[schemars(schema_with = "super::strings::text_schema")]
        text: Spanned<Table<String>>,
        /// What `clicker check` reports.
        check: Spanned<Check>,
        /// How `clicker balance` judges the pacing, and what `clicker tune` may move.
        balance: Spanned<Balance>,
    }

    #[schemars(extend("required" = ["id"]))]
    struct Game {
        /// Names the players' saves, so keep it once the game is published. Letters, digits, `-` and `_`.
        #[schemars(example = &"lemonade-stand")]
        id: Key<String>,
        /// The game's name. Default: from its id.
        #[schemars(example = &"Lemonade Stand")]
        title: Key<String>,
        /// The id of the main currency, which a bare amount means. Default: the first one.
        #[schemars(example = &"cups")]
        currency: Key<Name>,
        /// One sentence, shown under the title and in link previews.
        description: Key<Text>,
        /// The web address of a picture for link previews. It is not part of the page.
        #[schemars(example = &"https://example.com/cover.png")]
        cover: Key<String>,
        /// Who made the game, shown in the footer.
        author: Key<String>,
        /// The game's own version, shown in the footer.
        #[schemars(example = &"1.0")]
        version: Key<String>,
        /// What each version changed. A returning player sees each entry once.
        changes: Spanned<List<Change>>,
        /// `galaxy` also keeps the save with galaxy.click, while the game is played on that site. Default: none.
        cloud: Key<Cloud>,
        /// The language of the text, as a tag. It sets the words of the interface, the numbers and the direction of writing. Default: `en`.
        #[schemars(example = &"pt-BR")]
        language: Key<String>,
        /// Files that hold the game's words in other languages. A player gets the one that their browser asks for.
        #[schemars(example = ["es.toml"])]
        translations: Spanned<List<String>>,
        /// How large numbers are written: `compact` (12.4k, the default), `standard` (12,400 and 1.23M), `scientific` (1.24e4) or `engineering` (12.4e3).
        notation: Spanned<Notation>,
    }

    #[schemars(extend("required" = ["version", "text"]))]
    struct Change {
        /// The version that it came with.
        #[schemars(example = &"1.1")]
        version: Key<String>,
        /// What is new in it.
        #[schemars(example = &"There is a second stand.")]
        text: Key<Text>,
    }
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cloud {
    #[default]
    Galaxy,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    #[default]
    Compact,
    Standard,
    Scientific,
    Engineering,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Classic,
    Wide,
    Text,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum View {
    #[default]
    Rows,
    Cards,
    Grid,
    Tree,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Navigation {
    #[default]
    Tabs,
    Tree,
}

pub type Value = OrTable<Number, ValueTable>;
pub type Icon = OrTable<String, ChangingIcon>;
/// A file's name, or tones.
pub type AnySound = OrFalse<OrTable<String, Sound>>;

fn skin_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "string", "enum": Vec::from_iter(clicker_library::SKINS.names()) })
}

impl Spanned<Value> {
    pub fn formula(&self) -> Option<Spanned<&Number>> {
        match &self.value {
            OrTable::Plain(formula) => Some(self.with(formula)),
            OrTable::Table(table) => table.value.as_ref().map(|value| value.with(&value.value)),
        }
    }

    pub fn table(&self) -> Option<&ValueTable> {
        if let OrTable::Table(table) = &self.value { Some(table) } else { None }
    }
}

table! {
    #[schemars(extend("required" = ["value"]))]
    struct ValueTable {
        /// The number or formula.
        #[schemars(example = 1)]
        value: Key<Number>,
        /// What the game's wording calls it. Default: from its id.
        #[schemars(example = &"Luck")]
        name: Key<String>,
        /// `true` writes 0.25 as 25%.
        percent: bool,
        /// `true` shows it beside the currencies.
        shown: bool,
        /// What is shown there in place of its number.
        #[schemars(example = &"{= season: Summer | Winter}")]
        says: Key<Text>,
        /// An emoji or a picture for that.
        #[schemars(example = &"🍀")]
        icon: Key<Icon>,
        /// Makes it a bar, which is full at this.
        #[schemars(example = 100)]
        of: Key<Number>,
        /// Lets the player set it, beside the automation switch of whatever reads it.
        set: Key<Range>,
    }

    #[schemars(extend("required" = ["from", "to"]))]
    struct Range {
        /// The least that it can be set to.
        #[schemars(example = 1)]
        from: Key<Number>,
        /// The most.
        #[schemars(example = 100)]
        to: Key<Number>,
    }

    struct Stage {
        /// The currencies, values, actions and resets on it, by id or group and in order. The first currency is the large one. Default: the main currency.
        #[schemars(example = ["ore", "depth", "dig_deeper"])]
        show: Spanned<List<Name>>,
    }

    struct Tab {
        /// What players call it. With none, it is named after its id.
        #[schemars(example = &"The Sky")]
        name: Key<String>,
        /// An emoji or a picture.
        #[schemars(example = &"🌌")]
        icon: Key<Icon>,
        /// A colour of its own, in place of the game's accent.
        #[schemars(example = &"green", extend("x-input" = "colour"))]
        accent: Key<String>,
        /// Things, groups and values to show in it, in order. Whatever names this tab follows them.
        #[schemars(example = ["worlds", "accrete"])]
        show: Spanned<List<Name>>,
        /// The ids of the tabs that it follows from, where `[look] navigation` is a tree.
        #[schemars(example = &"stone")]
        after: Spanned<List<String>>,
        /// Words at its top.
        description: Key<Text>,
        /// `rows`, `cards`, `grid` (icons, with details on hover, focus or tap) or `tree` (a drawing of `after` and `after_any`). Default: rows for what is bought many times, and cards for the rest.
        view: Key<View>,
    }

    struct Offline {
        /// The longest absence that is paid. Default: `"4h"`.
        #[schemars(example = &"4h")]
        limit: Key<Number>,
        /// The share of the absence that is paid. Default: 1.
        #[schemars(example = 0.5)]
        rate: Key<Number>,
    }

    struct Click {
        /// What the button says.
        #[schemars(example = &"Squeeze")]
        name: Key<String>,
        /// The emoji or picture on the button. Default: the main currency's.
        #[schemars(example = &"🍋")]
        icon: Key<Icon>,
        /// What a click earns. Default: 1.
        #[schemars(example = 1)]
        earns: Key<Amount>,
        #[schemars(flatten)]
        luck: Luck,
        /// `false` makes a game with no main button. Default: `true`.
        enabled: Key<bool>,
    }

    struct Look {
        /// The shapes, type, tones and default colours of the page. Default: `plain`.
        #[schemars(schema_with = "skin_schema")]
        skin: Key<String>,
        /// The colour of the page. Other colours derive from it, the text and the accent.
        #[schemars(example = &"#fff8e1", extend("x-input" = "colour"))]
        background: Key<String>,
        /// The colour of text. Default: dark or light, to suit the background.
        #[schemars(example = &"#2b2118", extend("x-input" = "colour"))]
        text: Key<String>,
        /// The colour of the main button and of what can be bought.
        #[schemars(example = &"#d9480f", extend("x-input" = "colour"))]
        accent: Key<String>,
        /// A Google Fonts family, or a woff2 file. Default: the device's own font.
        #[schemars(example = &"Nunito")]
        font: Key<String>,
        /// A picture that fills the window behind the game. Default: the one that goes with a scene of Clicker's.
        #[schemars(example = &"art/street.svg")]
        backdrop: Key<String>,
        /// A picture six times as wide as it is high, on whose lower half the things that are owned
        /// stand, or `false` for no scene. Default: hills in the theme's colours.
        #[schemars(example = &"clicker:meadow")]
        scene: Key<OrFalse<String>>,
        /// `classic` (two panels, the default), `wide` (the whole window, for many resources and tabs) or `text` (the log first, and plain buttons).
        layout: Spanned<Layout>,
        /// `tabs` (the default), or `tree`, which draws them as layers by their `after`.
        navigation: Spanned<Navigation>,
        /// `true` keeps small pictures crisp where they are enlarged.
        pixelated: bool,
        /// A stylesheet, added after ours.
        #[schemars(example = &"extra.css")]
        css: Key<String>,
        /// A folder whose files override our templates one by one. `clicker eject` writes ours out.
        #[schemars(example = &"templates")]
        templates: Key<String>,
    }

    struct Sounds {
        /// The sound of the main button: tones, an mp3, ogg, m4a or wav file, or `false`. Default: the skin's.
        click: Key<AnySound>,
        /// The same, for buying a generator.
        generator: Key<AnySound>,
        /// The same, for buying an upgrade.
        upgrade: Key<AnySound>,
        /// The same, for a milestone.
        milestone: Key<AnySound>,
        /// An mp3, ogg, m4a or wav file that loops, from the player's first press. It has a switch of its own.
        #[schemars(example = &"tune.mp3")]
        music: Key<String>,
    }

    #[schemars(extend("required" = ["by", "pictures"]))]
    struct ChangingIcon {
        /// Which of the pictures shows, counted from 0.
        #[schemars(example = &"season")]
        by: Key<Number>,
        /// Emoji or pictures.
        #[schemars(example = ["🌱", "🌻"])]
        pictures: Spanned<List<String>>,
    }

    struct Sound {
        /// The pitches in Hz, from 20 to 20,000, played in turn.
        #[schemars(example = 440)]
        notes: Key<List<f64>>,
        /// How long each note lasts, up to 5 seconds.
        #[schemars(example = &"80ms")]
        length: Key<Number>,
        /// How far the pitch may stray each time, as a share from 0 to 1.
        #[schemars(range(min = 0, max = 1), example = 0.05)]
        vary: Key<f64>,
        /// The tone: `sine`, `triangle`, `square`, `sawtooth` or `bell`.
        wave: Key<Wave>,
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    #[default]
    Sine,
    Triangle,
    Square,
    Sawtooth,
    Bell,
}

table! {
    struct Check {
        /// The names of warnings to switch off.
        #[schemars(example = &"low_contrast")]
        allow: Spanned<List<String>>,
    }
}
