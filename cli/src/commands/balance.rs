use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use clicker_balance::{Bot, Options, render};

use crate::disk::{Compiled, Root};
use crate::progress::Bar;
use crate::report::Reported;
use crate::{find, output, terminal};

#[derive(Args)]
pub(crate) struct Balance {
    /// The theme file [default: the only one in this folder]
    theme: Option<PathBuf>,
    /// Also write the whole report, with charts, as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the report's data as JSON
    #[arg(long)]
    json: bool,
    /// Print one game of a bot or a player as a script for `clicker play`, such as greedy:1
    #[arg(long, value_name = "BOT:SEED", value_parser = game, conflicts_with_all = ["html", "json", "without_each"])]
    trace: Option<(String, u64)>,
    /// The bots that play [default: greedy,cheapest,random,idle]
    #[arg(long, value_delimiter = ',')]
    bots: Option<Vec<Bot>>,
    /// How many games each bot plays [default: the theme's, or 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000))]
    seeds: Option<u64>,
    /// Also find how much later the goal comes without each thing
    #[arg(long)]
    without_each: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    root: Root,
}

#[derive(Args)]
pub(crate) struct Threads {
    /// How many threads play. The result is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub(crate) fn start(&self) -> Result<()> {
        let threads = self.threads.map_or(0, |threads| threads.get().min(256));
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}

fn game(text: &str) -> Result<(String, u64), String> {
    let (bot, seed) = text.split_once(':').ok_or("write a bot and a seed, such as greedy:1")?;
    Ok((bot.into(), seed.parse().map_err(|_| "a seed is a whole number")?))
}

impl Balance {
    pub(crate) fn run(self) -> Result<()> {
        let path = find::named_or_only(&self.theme, &self.root)?;
        let (Compiled { theme, guard, .. }, writer) = self.root.compile_for_editing(&path)?;
        self.html.iter().try_for_each(|page| guard.check_flag("--html", page))?;
        self.threads.start()?;
        if let Some((name, seed)) = self.trace {
            let trace =
                clicker_balance::trace(&theme, &name, seed).map_err(|cause| anyhow!(cause))?;
            terminal::print(&trace.script);
            return Ok(());
        }
        let bar = Bar::new("Playing")?;
        let progress = |share| bar.show(share);
        let options = Options {
            bots: self.bots.unwrap_or(Bot::ALL.into()),
            seeds: self.seeds,
            without_each: self.without_each,
            progress: &progress,
            ..Options::default()
        };
        let report = clicker_balance::balance(&theme, &writer, &options).ok_or(Reported)?;
        bar.clear();
        let data = serde_json::to_value(&report)?;
        if self.json {
            terminal::print_json(&data.to_string());
        } else {
            terminal::print(&render::text(&theme, &data)?);
        }
        if let Some(path) = &self.html {
            output::replace_file(path, render::html(&theme, &data, None)?)?;
        }
        if report.passes() { Ok(()) } else { Err(Reported.into()) }
    }
}
