//! The story, and the news.

use std::cell::OnceCell;

use super::spanned::{Key, Spanned, Table, table};
use super::things::Common;
use super::values::{Amount, Condition, List, Number, OrTable, Text};

table! {
    #[schemars(extend("required" = ["when"]))]
    struct Entry {
        #[schemars(flatten)]
        common: Common,
        /// The condition on which it is told, once. `true` opens the game with it.
        #[schemars(example = &"stand >= 5")]
        when: Key<Condition>,
        /// What the log says. A blank line starts a paragraph.
        #[schemars(example = &"A letter is pushed under the door.")]
        text: Key<Text>,
        /// What being told it gives.
        #[schemars(example = 100)]
        gives: Key<Amount>,
        /// Answers by id, of which the player may take one. Formulas read it as `ENTRY.CHOICE`.
        choices: Spanned<Table<Answer>>,
    }

    struct Answer {
        #[schemars(flatten)]
        common: Common,
        /// What the log says once it is taken.
        text: Key<Text>,
        /// Its price. Default: free.
        #[schemars(example = 10)]
        cost: Key<Amount>,
        /// What must hold at the moment that it is taken.
        #[schemars(example = &"stand >= 10")]
        requires: Key<Condition>,
        /// Why it is not available, in place of the reason that the game words from `requires`.
        hint: Key<Text>,
        /// What taking it gives.
        #[schemars(example = 100)]
        gives: Key<Amount>,
        #[schemars(skip)]
        full_id: OnceCell<String>,
    }

    #[schemars(extend("required" = ["lines"]))]
    struct News {
        /// How long each line stays. Default: `"30s"`.
        #[schemars(example = &"45s")]
        every: Key<Number>,
        /// The lines to draw from: each a text, or a table with a condition.
        #[schemars(example = ["Still dark."])]
        lines: Spanned<List<OrTable<Text, NewsLine>>>,
    }

    #[schemars(extend("required" = ["text"]))]
    struct NewsLine {
        /// What it says.
        #[schemars(example = &"Lemons ask for weekends.")]
        text: Key<Text>,
        /// It is drawn only while this holds. Default: `true`.
        #[schemars(example = &"stand >= 1")]
        when: Key<Condition>,
    }
}
