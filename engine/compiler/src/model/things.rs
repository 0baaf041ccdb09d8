//! The sections whose entries are things.

use super::moves::Luck;
use super::series::Series;
use super::spanned::{Key, Spanned, table};
use super::theme::Icon;
use super::values::{Amount, Condition, Effect, List, Name, Number, Tag, Text};

table! {
    struct Common {
        /// What players call it. With none, it is named after its id.
        #[schemars(example = &"Lemon Tree")]
        name: Key<String>,
        /// A line of your own. The game says what it does, so this can be a joke. `{= cups}` shows a live number.
        description: Key<Text>,
        /// An emoji, `clicker:NAME` for one of Clicker's pictures, or an svg, png, jpg, webp, gif or avif file.
        #[schemars(example = &"🍋")]
        icon: Key<Icon>,
        /// The groups that it belongs to, which formulas and effects can name.
        #[schemars(example = &"fruit")]
        tags: Spanned<List<Tag>>,
        /// The tab that it is in: an id under [tabs], or else a name. Default: that of its section.
        #[schemars(example = &"Kitchen")]
        tab: Key<String>,
        /// Its former ids, so that players' saves follow it. In a series, `{it}` and `{step}` stand for their ids.
        #[schemars(example = &"old_id")]
        was: Spanned<List<String>>,
        /// `true` keeps it off the page while it goes on working. Its `message` still shows.
        hidden: bool,
        /// The condition on which it appears, which then stays met. Default: from the start.
        #[schemars(example = &"stand >= 1")]
        unlock: Key<Condition>,
        /// What it changes, for as long as it is owned, reached, running or entered, and always for a currency. Owning more does not add to it.
        #[schemars(example = &"click.earns *= 2")]
        effect: Spanned<List<Effect>>,
        /// Your own words for its effects and gifts, in place of the game's. `""` shows none.
        #[schemars(example = &"Everything is a little brighter.")]
        says: Key<Text>,
        #[schemars(flatten)]
        series: Series,
    }

    // The keys of whatever has a button in the shop.
    struct Access {
        /// What must hold at the moment of purchase or use. It spends nothing. Default for a reset: it gives at least 1 of something.
        #[schemars(example = &"stand >= 10")]
        requires: Key<Condition>,
        /// The ids or groups that must each be owned first. It is in view meanwhile, and a tree draws a line from each.
        #[schemars(example = &"wheel")]
        after: Spanned<List<Name>>,
        /// The same, where any one of them will do.
        #[schemars(example = ["sword", "spell"])]
        after_any: Spanned<List<Name>>,
        /// The ids or groups that it cannot be had with. Neither can be bought while the other is owned.
        #[schemars(example = &"sceptre")]
        excludes: Spanned<List<Name>>,
        /// Why it is not available, in place of the reason that the game words from those four keys.
        #[schemars(example = &"The door is locked.")]
        hint: Key<Text>,
        /// The word on its button.
        #[schemars(example = &"Craft")]
        verb: Key<String>,
    }

    struct Currency {
        #[schemars(flatten)]
        common: Common,
        /// What one of it is called. Default: in English, from its name; in other languages, its name.
        #[schemars(example = &"Cup")]
        singular: Key<String>,
        /// What it is called after each kind of number, in a language that has more than two forms.
        forms: Key<Forms>,
        /// How much the player starts with. Default: 0.
        #[schemars(example = 10)]
        start: Key<Number>,
        /// The most that can be held. What it turns away is not earned. Default: no cap.
        #[schemars(example = 500)]
        cap: Key<Number>,
        /// How many decimals are shown, from 0 to 6. Prices round up to them. Default: 0.
        #[schemars(with = "u8", range(min = 0, max = 6), example = 2)]
        decimals: Spanned<f64>,
        /// What comes in by itself each second. `gain` applies, and a negative amount drains.
        #[schemars(example = 0.5)]
        earns: Key<Number>,
        /// What one of it fetches, which counts as earned. Default: it cannot be sold.
        #[schemars(example = 14)]
        sell: Key<Amount>,
        /// Marks on the amount held, shown as a level with a bar.
        ranks: Key<Ranks>,
    }

    // CLDR's plural categories.
    struct Forms {
        /// After 0, in Arabic.
        zero: Key<String>,
        /// After 1, and in Russian after 21 too.
        #[schemars(example = &"Pomysł")]
        one: Key<String>,
        /// After 2, in Arabic.
        two: Key<String>,
        /// After 2 to 4, in Polish and Russian.
        #[schemars(example = &"Pomysły")]
        few: Key<String>,
        /// After 5 and more, in Polish and Russian. It also stands in for a form that is left out.
        #[schemars(example = &"Pomysłów")]
        many: Key<String>,
        /// After any other number, such as a fraction.
        other: Key<String>,
    }

    // The keys that generators and upgrades share.
    struct Goods {
        /// What the first one costs, in currencies or in generators. With no price, players get it only as a gift or at the `start`, and an upgrade is then a card to collect.
        #[schemars(example = 10)]
        cost: Key<Amount>,
        /// What each purchase multiplies the price by. A `cost` that reads the thing's own count takes none. Default: 1.15.
        #[schemars(example = 1.15)]
        growth: Key<Number>,
        /// How many the player starts with. They count as bought. Default: 0.
        #[schemars(example = 1)]
        start: Key<Number>,
        /// The most that can be owned, or `inf`. Default: 1 for an upgrade, where more makes a line of levels; no limit for a generator.
        #[schemars(example = 10)]
        limit: Key<Number>,
        #[schemars(flatten)]
        access: Access,
        /// While this holds it is bought as soon as it can be, once a tick. The player gets a switch, unless it is hidden.
        #[schemars(example = &"manager")]
        auto_buy: Key<Condition>,
        /// Effects that apply once for each unit or level owned.
        #[schemars(example = &"click.earns += 1")]
        each: Spanned<List<Effect>>,
        /// What each purchase gives.
        #[schemars(example = 5)]
        gives: Key<Amount>,
        /// Marks at which an effect applies once more.
        ranks: Key<Ranks>,
    }

    struct Ranks {
        /// The marks, from the lowest.
        #[schemars(example = 25)]
        at: Spanned<List<Number>>,
        /// A further rank at every so many past the last mark.
        #[schemars(example = 100)]
        then_every: Key<Number>,
        /// A further rank at every so many times the last mark.
        #[schemars(example = 1.5)]
        then_times: Key<Number>,
        /// What is measured against the marks, while the thing is owned. Default: the number owned or held.
        #[schemars(example = &"self.bought")]
        of: Key<Number>,
        /// What each rank does. Default: `self.earns *= 2`, and nothing for a currency.
        #[schemars(example = &"self.earns *= 3")]
        effect: Key<List<Effect>>,
        /// What the banner says at each rank.
        message: Key<Text>,
    }

    struct Generator {
        #[schemars(flatten)]
        common: Common,
        #[schemars(flatten)]
        goods: Goods,
        /// What several of it are called. Default: in English, from its name; in other languages, its name.
        #[schemars(example = &"Lemon Trees")]
        plural: Key<String>,
        /// What it is called after each kind of number, in a language that has more than two forms.
        forms: Key<Forms>,
        /// What each one earns a second, or a cycle. It may name generators, which makes a chain. A negative amount drains.
        #[schemars(example = 0.1)]
        earns: Key<Amount>,
        /// What each one needs a second. When that runs short it slows down. With a `cycle`, it is what each cycle takes as it starts.
        #[schemars(example = 0.5)]
        uses: Key<Amount>,
        /// The share of what buying it back would cost that selling one refunds. Default: it cannot be sold.
        #[schemars(example = 0.25)]
        sell: Key<Number>,
        /// Makes it pay `earns` once in this time, and not each second.
        #[schemars(example = &"3s")]
        cycle: Key<Number>,
        /// Until this holds, the player starts each cycle. Default: `true`.
        #[schemars(example = &"manager")]
        managed: Key<Condition>,
        #[schemars(flatten)]
        luck: Luck,
        /// Makes it a job: each unit occupies one of this currency, and it takes no `cost`. If the currency has `cap = 1`, it is an activity.
        #[schemars(example = &"villagers")]
        staff: Key<Name>,
    }

    struct Upgrade {
        #[schemars(flatten)]
        common: Common,
        #[schemars(flatten)]
        goods: Goods,
    }

    #[schemars(extend("required" = ["when"]))]
    struct Milestone {
        #[schemars(flatten)]
        common: Common,
        /// The condition on which it is reached.
        #[schemars(example = &"cups.lifetime >= 100")]
        when: Key<Condition>,
        /// What the toast says. `{= formula}` shows a live value.
        message: Key<Text>,
        /// How near it is, from 0 to 1. Default: from `when`, as a ÷ b for `a >= b`.
        #[schemars(example = &"cups.lifetime / 100")]
        progress: Key<Number>,
        /// What reaching it gives, once.
        #[schemars(example = 100)]
        gives: Key<Amount>,
        /// `true` keeps it unnamed until it is reached. A game with one, or with over 12 milestones, gets a tab of achievements.
        secret: bool,
        /// `true` makes it the end of the game: a screen with the run's figures, after which play may go on.
        ending: bool,
    }
}
