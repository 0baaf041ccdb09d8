use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clicker_balance::{Options, Tuning};

use super::balance::Threads;
use crate::disk::{Compiled, Disk, Root};
use crate::output::{self, Batch, Bounds};
use crate::progress::Bar;
use crate::terminal::{self, say};
use crate::{find, report};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(crate) struct Tune {
    /// The theme file [default: the only one in this folder]
    theme: Option<PathBuf>,
    /// Put the new numbers into the theme, and add them to the balance log beside it
    #[arg(long)]
    write: bool,
    /// Stop after this long, such as 90s or 5min, and print the best so far. So does Ctrl+C
    #[arg(long, value_name = "TIME", value_parser = time)]
    time: Option<Duration>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    root: Root,
}

/// A bare number is seconds, as in a theme.
fn time(text: &str) -> Result<Duration, String> {
    let unit = if text.parse::<f64>().is_ok() { "s" } else { "" };
    humantime::parse_duration(&format!("{text}{unit}"))
        .map_err(|_| "write a time, such as 90s or 5min".into())
}

impl Tune {
    pub(crate) fn run(self) -> Result<()> {
        let path = find::named_or_only(&self.theme, &self.root)?;
        let (Compiled { theme, guard, .. }, writer) = self.root.compile_for_editing(&path)?;
        self.threads.start()?;
        let disk = self.root.disk(&path)?;
        let log = path.with_extension("balance.log");
        if self.write {
            Bounds::Within(vec![disk.root.clone()]).check(&log)?;
            guard.check(&log)?;
        }
        // A second Ctrl+C ends the command at once.
        ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        })?;
        let bar = Bar::new("Searching")?;
        let start = Instant::now();
        let is_late = || self.time.is_some_and(|time| start.elapsed() >= time);
        let is_stopped = || IS_INTERRUPTED.load(Ordering::Relaxed) || is_late();
        let progress = |share| bar.show(share);
        let options =
            Options { is_cancelled: &is_stopped, progress: &progress, ..Options::default() };
        let tuning = clicker_balance::tune(&theme, &writer, &options);
        let was_stopped = is_stopped();
        bar.clear();
        let tuning = tuning
            .context("the search was stopped before the bots had played the theme as it is")?;

        if tuning.passes && tuning.changes.is_empty() {
            say!("Every rule and target holds already, so there is nothing to change.");
            return Ok(());
        }
        terminal::print(match (was_stopped, tuning.passes) {
            (true, _) => "The best so far:\n\n",
            (false, true) => "",
            (false, false) => "The nearest miss:\n\n",
        });
        terminal::print(&tuning.to_string());
        ensure!(tuning.passes || !was_stopped, "the search was stopped before any numbers passed");
        ensure!(
            tuning.passes || !tuning.misses.is_empty(),
            "these numbers meet your rules, but make it a lesser game; if you want them, write them by hand"
        );
        ensure!(
            tuning.passes,
            "no numbers within the ranges pass; widen [balance.tune], or have `clicker pace` supply new ones"
        );
        if self.write {
            return write(&log, &disk, &tuning);
        }
        say!("Nothing was written. `--write` puts these into the theme.");
        Ok(())
    }
}

fn write(log: &Path, disk: &Disk, tuning: &Tuning) -> Result<()> {
    let mut batch = Batch::default();
    output::rewrite(&mut batch, disk, &tuning.files)?;
    let earlier = if log.is_file() { fs::read(log) } else { Ok(Vec::new()) };
    let mut entries = earlier.with_context(|| format!("`{}` cannot be read", log.display()))?;
    entries.extend(format!("== clicker tune ==\n\n{tuning}").bytes());
    batch.replace(log, entries)?;
    batch.commit()?;
    tuning.files.iter().for_each(|file| report::status("Wrote", file.path.display()));
    report::status("Logged", log.display());
    Ok(())
}
