use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use clicker_balance::{Options, Paced, Wish};
use clicker_compiler::Theme;
use clicker_compiler::edit::ThemeWriter;

use super::balance::Threads;
use crate::disk::{Compiled, Root};
use crate::find;
use crate::output::{self, Batch};
use crate::progress::Bar;
use crate::report::{self, Reported};
use crate::terminal::{self, say};

#[derive(Args)]
pub(crate) struct Pace {
    /// The theme file [default: the only one in this folder]
    theme: Option<PathBuf>,
    /// How long the game should last, such as 20min, 1h or 7d
    #[arg(long, value_name = "TIME", value_parser = length)]
    length: f64,
    /// How often a player looks in each day, for a game of days [default: the theme's player's, or 3]
    #[arg(long, value_name = "N")]
    visits: Option<u64>,
    /// Add what a game that is too short for its length lacks: upgrades, achievements, an event, a prestige
    #[arg(long)]
    fill: bool,
    /// Put the new numbers into the theme
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    root: Root,
}

/// In seconds. A bare number could be minutes as well as days.
pub(super) fn length(text: &str) -> Result<f64, String> {
    let length = humantime::parse_duration(text);
    Ok(length.map_err(|_| "write a time with its unit, such as 20min, 1h or 7d")?.as_secs_f64())
}

/// With a bar for its progress. Ctrl+C ends the command, which has written nothing by then.
pub(super) fn paced(theme: &Theme, writer: &ThemeWriter, wish: Wish) -> Result<Paced> {
    let bar = Bar::new("Pacing")?;
    let progress = |share| bar.show(share);
    let options = Options { progress: &progress, ..Options::default() };
    let paced = clicker_balance::pace(theme, writer, wish, &options);
    bar.clear();
    paced.map_err(|cause| anyhow!(cause))
}

impl Pace {
    pub(crate) fn run(self) -> Result<()> {
        let path = find::named_or_only(&self.theme, &self.root)?;
        let (Compiled { theme, .. }, writer) = self.root.compile_for_editing(&path)?;
        self.threads.start()?;
        let paced = paced(
            &theme,
            &writer,
            Wish { length: self.length, visits: self.visits, fill: self.fill },
        )?;
        terminal::print(&paced.to_string());
        if self.write {
            let mut batch = Batch::default();
            output::rewrite(&mut batch, &self.root.disk(&path)?, &paced.files)?;
            batch.commit()?;
            paced.files.iter().for_each(|file| report::status("Wrote", file.path.display()));
        } else {
            say!("\nNothing was written. `--write` puts these into the theme.");
        }
        if paced.passes() { Ok(()) } else { Err(Reported.into()) }
    }
}
