//! The sections whose entries are things.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amount, Condition, List, Number};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Common {
    /// What the player sees it called. Default: from its id.
    #[schemars(example = &"Lemon Tree")]
    pub(crate) name: Option<String>,
    /// Flavour text; the game words effects by itself. `{= formula}` shows a live value.
    pub(crate) description: Option<String>,
    /// An emoji, or an svg, png, webp or jpg file.
    #[schemars(example = &"🍋")]
    pub(crate) icon: Option<String>,
    /// The groups that it belongs to, which formulas and effects can name.
    #[schemars(example = &"fruit")]
    pub(crate) tags: List<String>,
    /// The name of the shop tab that it is in. Default: that of its section.
    #[schemars(example = &"Kitchen")]
    pub(crate) tab: Option<String>,
    /// Its former ids, so that players' saves follow it.
    #[schemars(example = &"old_id")]
    pub(crate) was: List<String>,
    /// `true` keeps it off the page while it goes on working. Its `message` still shows.
    pub(crate) hidden: bool,
    /// The condition on which it appears, which then stays met. Default: from the start.
    #[schemars(example = &"stand >= 1")]
    pub(crate) unlock: Option<Condition>,
    /// Standing changes to other numbers, which hold while it is owned, reached or running, and always for a currency. Each applies once, however many are owned.
    #[schemars(example = &"click.earns *= 2")]
    pub(crate) effect: List<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Currency {
    #[serde(flatten)]
    pub(crate) common: Common,
    /// What one of it is called. Default: its name.
    #[schemars(example = &"Cup")]
    pub(crate) singular: Option<String>,
    /// How much the player starts with. Default: 0.
    #[schemars(example = 10)]
    pub(crate) start: Option<Number>,
    /// The most that can be held. What it turns away is not earned. Default: no cap.
    #[schemars(example = 500)]
    pub(crate) cap: Option<Number>,
    /// How many decimals are shown, from 0 to 6. Prices round up to them. Default: 0.
    #[schemars(with = "u8", range(min = 0, max = 6), example = 2)]
    pub(crate) decimals: f64,
}

// The keys that generators and upgrades share.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Goods {
    /// The first price. With none it is not for sale, and needs a `start` or something that gives it; such an upgrade is a card.
    #[schemars(example = 10)]
    pub(crate) cost: Option<Amount>,
    /// What each purchase multiplies the price by. A `cost` that reads the thing's own count takes none. Default: 1.15.
    #[schemars(example = 1.15)]
    pub(crate) growth: Option<Number>,
    /// How many the player starts with. They count as bought. Default: 0.
    #[schemars(example = 1)]
    pub(crate) start: Option<Number>,
    /// The most that can be owned, or `inf`. Default: 1 for an upgrade, where more makes a line of levels; no limit for a generator.
    #[schemars(example = 10)]
    pub(crate) limit: Option<Number>,
    /// What must hold at the moment of purchase. It spends nothing.
    #[schemars(example = &"stand >= 10")]
    pub(crate) requires: Option<Condition>,
    /// While this holds it is bought as soon as it can be, once a tick. The player gets a switch, unless it is hidden.
    #[schemars(example = &"manager")]
    pub(crate) auto_buy: Option<Condition>,
    /// Effects that apply once for each unit or level owned.
    #[schemars(example = &"click.earns += 1")]
    pub(crate) each: List<String>,
    /// Marks at which an effect applies once more.
    pub(crate) ranks: Option<Ranks>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Ranks {
    /// The marks, from the lowest.
    #[schemars(example = 25)]
    pub(crate) at: List<Number>,
    /// A further rank at every so many past the last mark.
    #[schemars(example = 100)]
    pub(crate) then_every: Option<Number>,
    /// What is measured against the marks, while the thing is owned. Default: the number owned.
    #[schemars(example = &"self.bought")]
    pub(crate) of: Option<Number>,
    /// What each rank does. Default: `self.earns *= 2`.
    #[schemars(example = &"self.earns *= 3")]
    pub(crate) effect: Option<List<String>>,
    /// What the banner says at each rank.
    pub(crate) message: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Generator {
    #[serde(flatten)]
    pub(crate) common: Common,
    #[serde(flatten)]
    pub(crate) goods: Goods,
    /// What each one earns a second, or a cycle. It may name generators, which makes a chain. A negative amount drains.
    #[schemars(example = 0.1)]
    pub(crate) earns: Option<Amount>,
    /// What each one needs a second. When that runs short it slows down.
    #[schemars(example = 0.5)]
    pub(crate) uses: Option<Amount>,
    /// The share of what buying it back would cost that selling one refunds. Default: it cannot be sold.
    #[schemars(example = 0.25)]
    pub(crate) sell: Option<Number>,
    /// Makes it pay `earns` once in this time, and not each second.
    #[schemars(example = &"3s")]
    pub(crate) cycle: Option<Number>,
    /// Until this holds, the player starts each cycle. Default: `true`.
    #[schemars(example = &"manager")]
    pub(crate) managed: Option<Condition>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Upgrade {
    #[serde(flatten)]
    pub(crate) common: Common,
    #[serde(flatten)]
    pub(crate) goods: Goods,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["when"]))]
pub(crate) struct Milestone {
    #[serde(flatten)]
    pub(crate) common: Common,
    /// The condition on which it is reached.
    #[schemars(example = &"cups.lifetime >= 100")]
    pub(crate) when: Option<Condition>,
    /// What the toast says. `{= formula}` shows a live value.
    pub(crate) message: Option<String>,
    /// How near it is, from 0 to 1. Default: from `when`, as a ÷ b for `a >= b`.
    #[schemars(example = &"cups.lifetime / 100")]
    pub(crate) progress: Option<Number>,
    /// What reaching it gives, once.
    #[schemars(example = 100)]
    pub(crate) gives: Option<Amount>,
    /// `true` keeps it unnamed until it is reached. A game with one gets a tab of achievements.
    pub(crate) secret: bool,
    /// `true` makes it the end of the game: a screen with the run's figures, after which play may go on.
    pub(crate) ending: bool,
}
