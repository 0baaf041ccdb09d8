//! The sections that give things, and boosts, which they give.

use super::spanned::{Key, Spanned, table};
use super::things::{Access, Common};
use super::values::{Amount, Condition, Effect, Every, Keeps, List, Name, Number, Text};

table! {
    struct Outcome {
        /// What it gives: an amount of the main currency, or a table of currencies, generators, upgrades and boosts. A negative entry takes, or stops a boost.
        #[schemars(example = 100)]
        gives: Key<Amount>,
        /// Outcomes to draw from by luck.
        one_of: Spanned<List<Choice>>,
        /// How many times `one_of` is drawn from. Default: 1.
        #[schemars(example = 3)]
        draws: Key<Number>,
        /// What a toast says. `{= formula}` shows a live value.
        message: Key<Text>,
    }

    // The keys of whatever draws by luck, and has its sure part under another key.
    struct Luck {
        /// Outcomes to draw from by luck: one at each click, or at each cycle of a generator.
        one_of: Spanned<List<Choice>>,
    }

    struct Choice {
        /// How likely it is, beside the others. Default: 1.
        #[schemars(example = 3)]
        weight: Key<Number>,
        /// What it gives when it is drawn.
        #[schemars(example = 100)]
        gives: Key<Amount>,
        /// What a toast says when it is drawn.
        message: Key<Text>,
    }

    struct Action {
        #[schemars(flatten)]
        common: Common,
        /// The first price. Default: free.
        #[schemars(example = 10)]
        cost: Key<Amount>,
        /// What each use multiplies the price by. Default: 1.
        #[schemars(example = 1.2)]
        growth: Key<Number>,
        #[schemars(flatten)]
        access: Access,
        /// How long after each use it rests. It starts ready.
        #[schemars(example = &"30s")]
        cooldown: Key<Number>,
        /// While this holds it is used as soon as it can be, once a tick. The player gets a switch, unless it is hidden.
        #[schemars(example = &"manager")]
        auto_use: Key<Condition>,
        /// The most times that it can be used. Default: no limit.
        #[schemars(example = 1)]
        limit: Key<Number>,
        #[schemars(flatten)]
        outcome: Outcome,
    }

    struct Boost {
        #[schemars(flatten)]
        common: Common,
        /// How long it runs. Default: until it is stopped or cleared.
        #[schemars(example = &"77s")]
        lasts: Key<Number>,
    }

    #[schemars(extend("required" = ["every"]))]
    struct Event {
        #[schemars(flatten)]
        common: Common,
        /// The wait before it comes, or `{ from, to }` to draw one evenly. It pauses while the player is away.
        #[schemars(example = &"2min")]
        every: Key<Every>,
        /// How long it stays. Default: `"10s"`.
        #[schemars(example = &"10s")]
        lasts: Key<Number>,
        /// A word before the name on its button.
        #[schemars(example = &"Catch")]
        verb: Key<String>,
        #[schemars(flatten)]
        outcome: Outcome,
    }

    // The keys that resets and challenges share.
    struct Clearing {
        /// The ids and groups that go back to their start. Default: currencies, generators, upgrades and boosts, but for cards, the currencies that it gives and what is priced in them.
        #[schemars(example = &"generators")]
        clears: Key<List<Name>>,
        /// The ids and groups that it spares: a list, or a table of conditions.
        #[schemars(example = &"ice")]
        keeps: Key<Keeps>,
        /// `false` makes it act at one press, without first showing what is lost and kept. Default: `true`.
        confirm: Key<bool>,
    }

    #[schemars(extend("required" = ["goal"]))]
    struct Challenge {
        #[schemars(flatten)]
        common: Common,
        #[schemars(flatten)]
        access: Access,
        /// Entering clears what this reset clears, and gives nothing. Using the reset ends the challenge. `clears` and `keeps` can stand in its place.
        #[schemars(example = &"dawn")]
        reset: Key<Name>,
        #[schemars(flatten)]
        clearing: Clearing,
        /// The condition that completes it. `self` is the completions so far.
        #[schemars(example = &"cups.earned >= 1e6 * 100 ^ self")]
        goal: Key<Condition>,
        /// Effects that hold once for each completion. A one-off prize goes in `gives`.
        #[schemars(example = &"cups.gain *= 2")]
        reward: Spanned<List<Effect>>,
        /// How often it can be completed. Default: 1.
        #[schemars(example = 3)]
        limit: Key<Number>,
        /// What each completion gives.
        #[schemars(example = 100)]
        gives: Key<Amount>,
        /// What the toast says at a completion.
        message: Key<Text>,
    }

    struct Reset {
        #[schemars(flatten)]
        common: Common,
        #[schemars(flatten)]
        access: Access,
        #[schemars(flatten)]
        clearing: Clearing,
        /// Other resets, all of whose clearing this one does too.
        #[schemars(example = &"accrete")]
        includes: Spanned<List<Name>>,
        /// `true` gives back what was paid for what it clears. That is not earned.
        refunds: bool,
        /// While this holds it is used as soon as it can be, once a tick. The player gets a switch, unless it is hidden.
        #[schemars(example = &"manager")]
        auto_use: Key<Condition>,
        #[schemars(flatten)]
        outcome: Outcome,
    }
}
