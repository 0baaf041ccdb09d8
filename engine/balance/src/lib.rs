//! Bots that play a theme through the moves a player has, and what their games say of its pacing.

mod play;
#[doc(hidden)]
pub mod render;
mod report;
#[doc(hidden)]
pub mod script;
mod study;
#[doc(hidden)]
pub mod tools;
mod tune;

use std::fmt;
use std::str::FromStr;

use clicker_compiler::Theme;

pub use report::Report;
pub use study::Options;
#[doc(hidden)]
pub use tune::{Change, Rewrite, Tuning, tune};

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// Buys the best payback, saving for it if need be.
    Greedy,
    /// Buys the lowest price, as soon as it can.
    Cheapest,
    /// Buys one of the things that it can afford.
    Random,
    /// Buys nothing.
    Idle,
}

impl Bot {
    /// Every bot.
    pub const ALL: &[Self] = &[Self::Greedy, Self::Cheapest, Self::Random, Self::Idle];

    fn name(self) -> &'static str {
        match self {
            Self::Greedy => "greedy",
            Self::Cheapest => "cheapest",
            Self::Random => "random",
            Self::Idle => "idle",
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let bot = Self::ALL.iter().copied().find(|bot| bot.name() == name);
        bot.ok_or_else(|| {
            clicker_compiler::suggest::hint(name, Self::ALL.iter().map(|bot| bot.name()), "bots")
                .text
        })
    }
}

/// Plays a theme and judges it. The result does not depend on the number of threads.
///
/// `None` if [`Options::is_cancelled`] came true.
pub fn balance(theme: &Theme, options: &Options) -> Option<Report> {
    let shop = play::Shop::new(theme.rules(), theme.pacing());
    let report = report::report(theme, &study::Study::new(&shop, options), options);
    (!(options.is_cancelled)()).then_some(report)
}

/// One bot's game, written out.
#[doc(hidden)]
pub struct Trace {
    /// The script, for `clicker play`.
    pub script: String,
    /// The save that it ends in.
    pub save: String,
}

/// Plays one game for the theme's duration, or to its goal if that takes longer.
#[doc(hidden)]
pub fn trace(theme: &Theme, bot: Bot, seed: u64) -> Trace {
    let shop = play::Shop::new(theme.rules(), theme.pacing());
    let goal = study::Study::goal_of(&shop);
    let mut run = play::Playthrough::new(&shop, bot, seed);
    run.record_script(seed);
    run.aim_for(goal);
    run.finish(play::Until::Duration, &|| false);
    Trace { save: run.game.save(None), script: run.into_script() }
}
