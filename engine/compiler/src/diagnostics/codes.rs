//! The kinds of mistake.

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The theme cannot be built.
    Error,
    /// The game can be previewed, but players would find it broken, so it is not published.
    Blocker,
    /// A guess, which `[check] allow` can switch off.
    Warning,
}

macro_rules! codes {
    ($($severity:ident { $($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)* })*) => {
        /// The kind of a mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($($(#[doc = $doc])+ $variant,)*)*
        }

        impl Code {
            /// Every kind.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The name by which JSON output and `[check] allow` know it.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// Whether it stops the build.
            pub fn severity(self) -> Severity {
                match self { $($(Self::$variant => Severity::$severity,)*)* }
            }
        }
    };
}

codes! {
    Error {
        /// A file is missing, unreadable or outside the theme's folder.
        File = "file",
        /// A file is not UTF-8.
        Encoding = "encoding",
        /// A theme is past one of the size limits.
        Limit = "limit",
        /// The text is not TOML.
        Syntax = "syntax",
        /// A key or section does not exist.
        UnknownKey = "unknown_key",
        /// A key or section that is needed is not there.
        MissingKey = "missing_key",
        /// A value has the wrong type or is out of range.
        BadValue = "bad_value",
        /// An id or tag is malformed, reserved or taken.
        BadId = "bad_id",
        /// A formula or effect cannot be read.
        Formula = "formula",
        /// A formula names an id, property or function that does not exist.
        UnknownName = "unknown_name",
        /// Formulas, or files in `extends`, depend on each other in a circle.
        Loop = "loop",
        /// A price is below zero.
        NegativePrice = "negative_price",
        /// A template cannot be rendered.
        Template = "template",
    }
    Blocker {
        /// A picture would show as nothing.
        BlankPicture = "blank_picture",
        /// A stylesheet names a file that cannot be built into the game.
        MissingFile = "missing_file",
        /// A stylesheet has an `@import` that cannot be built in.
        IgnoredImport = "ignored_import",
        /// An override of a template has nothing for a part of the theme.
        OldTemplate = "old_template",
    }
    Warning {
        /// The player can never afford a thing, or anything at all.
        NeverAffordable = "never_affordable",
        /// Nothing earns a currency.
        NeverEarned = "never_earned",
        /// A thing can never unlock, or a milestone can never be reached.
        NeverUnlocks = "never_unlocks",
        /// A thing can be bought for nothing, without limit.
        FreeWithoutLimit = "free_without_limit",
        /// An effect changes nothing.
        UselessEffect = "useless_effect",
        /// An `effect` applies once, on a thing that can be owned many times.
        EffectOnce = "effect_once",
        /// A thing can be bought, and nothing comes of it.
        DoesNothing = "does_nothing",
        /// A `growth` looks like a percentage.
        OddGrowth = "odd_growth",
        /// A condition is a plain number, so it always holds.
        AlwaysTrue = "always_true",
        /// Text and background are under the WCAG AA contrast.
        LowContrast = "low_contrast",
        /// A `cost` rises with the count by way of a value, and the default `growth` applies on top.
        DoubleGrowth = "double_growth",
        /// Selling a thing refunds more than buying it costs.
        SellProfit = "sell_profit",
        /// A bare number under `[offline]` is likely meant as hours, or as a percentage.
        OddOffline = "odd_offline",
        /// A reset clears its own reward, or what that has bought.
        ClearsReward = "clears_reward",
        /// A number such as `10.000` may be meant as thousands.
        OddNumber = "odd_number",
        /// A picture is so large that it slows the first load.
        LargePicture = "large_picture",
        /// A long absence cannot be skipped, so the player must wait for it.
        SlowAbsence = "slow_absence",
        /// A challenge's goal reads nothing that entering it clears or changes.
        FreeChallenge = "free_challenge",
        /// A `tab` is nearly the id of one under `[tabs]`, and makes a tab of its own.
        StrayTab = "stray_tab",
        /// A theme's template has a `data-` attribute that is misspelt, or names nothing.
        UnknownHook = "unknown_hook",
        /// A text has braces around a name, without the `=` that makes it a live value.
        PlainBraces = "plain_braces",
        /// An `icon` is a short word, which is shown as letters.
        WordAsIcon = "word_as_icon",
        /// The game shows English phrases, since Clicker has no interface in its language.
        Untranslated = "untranslated",
        /// A tab or a name is written and never shown.
        Unused = "unused",
        /// The search for what can never be reached was cut short.
        Unchecked = "unchecked",
    }
}
