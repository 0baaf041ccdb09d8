//! Bots that play a theme through the moves a player has, and what their games say of its pacing.

mod numbers;
mod pace;
mod play;
pub mod render;
mod report;
mod runner;
pub mod script;
mod study;
pub mod tools;
mod tune;
mod unbought;

use std::fmt;
use std::str::FromStr;

use clicker_compiler::Theme;
use clicker_compiler::edit::ThemeWriter;

pub use pace::{Paced, Wish, pace, price_newcomers};
pub use report::Report;
pub use tune::{Change, Tuning, tune};

use play::{Playthrough, Shop, Until, Who};
use runner::Runner;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bot {
    /// Buys the best payback, saving for it if need be.
    Greedy,
    /// Buys the lowest price, as soon as it can.
    Cheapest,
    /// Picks something within a few minutes' reach, and saves for it.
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

/// What to play. The theme's players always do.
pub struct Options<'a> {
    /// The bots. Rules that need one that is left out are not measured.
    pub bots: Vec<Bot>,
    /// How many seeds, in place of the theme's number.
    pub seeds: Option<u64>,
    /// Whether to play again without each thing, to see what it is worth.
    pub without_each: bool,
    /// Asked now and then; `true` abandons the work.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
    /// Told now and then what share of the games has been played. Advice is tried after that.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            bots: Bot::ALL.into(),
            seeds: None,
            without_each: false,
            is_cancelled: &|| false,
            progress: &|_| {},
        }
    }
}

/// Plays a theme and judges it. The result does not depend on the number of threads.
///
/// Its advice is tried as edits of the text that `writer` has. `None` if [`Options::is_cancelled`]
/// came true.
pub fn balance(theme: &Theme, writer: &ThemeWriter, options: &Options) -> Option<Report> {
    let runner = Runner { is_cancelled: options.is_cancelled, progress: options.progress };
    let report = report::report(numbers::Source { theme, writer }, options, runner);
    if (options.is_cancelled)() { None } else { Some(report) }
}

/// One bot's game, written out.
pub struct Trace {
    /// The script, for `clicker play`.
    pub script: String,
    /// The save that it ends in.
    pub save: String,
}

/// Plays one game of a bot or a player for the theme's duration, or to its goal if that takes longer.
pub fn trace(theme: &Theme, name: &str, seed: u64) -> Result<Trace, String> {
    let shop = Shop::new(theme.rules(), theme.pacing());
    let mut run = Playthrough::new(&shop, find(&shop, name)?, seed);
    run.record_script(seed);
    run.aim_for(study::Study::goal_of(&shop, Runner::threaded(&|| false)));
    run.play(Until::Duration, u64::MAX, usize::MAX);
    Ok(Trace { save: run.game.save(None), script: run.into_script() })
}

fn find(shop: &Shop, name: &str) -> Result<Who, String> {
    let all = || Bot::ALL.iter().map(|&bot| Who::Bot(bot)).chain(shop.players());
    all().find(|&who| shop.name_of(who) == name).ok_or_else(|| {
        let hint =
            clicker_compiler::suggest::hint(name, all().map(|who| shop.name_of(who)), "choices");
        format!("no bot or player is called `{name}`; {}", hint.text)
    })
}
