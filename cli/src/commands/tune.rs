use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use clicker_balance::{Rewrite, Tuning};
use clicker_compiler::Files;
use indicatif::{ProgressBar, ProgressStyle};

use super::balance::Threads;
use crate::disk::{Compiled, Disk, Root};
use crate::output::{Batch, Bounds};
use crate::terminal::{self, say};
use crate::{find, report};

const BAR_STEPS: f64 = 1000.0;

#[derive(Args)]
pub(crate) struct Tune {
    /// The theme file [default: the only one in this folder]
    theme: Option<PathBuf>,
    /// Put the new numbers into the theme, and add them to the balance log beside it
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    root: Root,
}

impl Tune {
    pub(crate) fn run(self) -> Result<()> {
        let path = find::named_or_only(&self.theme, &self.root)?;
        let Compiled { theme, sources, guard } = self.root.compile(&path)?;
        self.threads.start()?;
        let disk = self.root.disk(&path)?;
        let log = path.with_extension("balance.log");
        if self.write {
            Bounds::Within(vec![disk.root.clone()]).check(&log)?;
            guard.check(&log)?;
        }
        let style =
            ProgressStyle::with_template("Searching {wide_bar} {elapsed}, at most {eta} more")?;
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        let progress = |share: f64| bar.set_position((share * BAR_STEPS) as u64);
        let tuning = clicker_balance::tune(&disk, &path, &theme, &sources, &progress);
        bar.finish_and_clear();
        let tuning = tuning.map_err(|_| anyhow!("the theme changed while it was being tuned"))?;

        if tuning.passes && tuning.changes.is_empty() {
            say!("Every rule and target holds already, so there is nothing to change.");
            return Ok(());
        }
        terminal::print(if tuning.passes { "" } else { "The nearest miss:\n\n" });
        terminal::print(&tuning.to_string());
        ensure!(
            tuning.passes,
            "no numbers within the ranges pass; widen [balance.tune], or change the game's shape"
        );
        if self.write {
            return write(&log, &disk, &tuning);
        }
        say!("Nothing was written. `--write` puts these into the theme.");
        Ok(())
    }
}

fn write(log: &Path, disk: &Disk, tuning: &Tuning) -> Result<()> {
    // A search takes a minute, in which the author may well have saved.
    for Rewrite { path, old, .. } in &tuning.files {
        let is_same = disk.read(path, u64::MAX).is_ok_and(|now| now == *old);
        ensure!(
            is_same,
            "`{}` changed while it was being tuned, so nothing was written",
            path.display()
        );
    }
    let mut batch = Batch::default();
    for Rewrite { path, new, .. } in &tuning.files {
        batch.replace(path, &new[..])?;
    }
    let earlier = if log.is_file() { fs::read(log) } else { Ok(Vec::new()) };
    let mut entries = earlier.with_context(|| format!("`{}` cannot be read", log.display()))?;
    entries.extend(format!("== clicker tune ==\n\n{tuning}").bytes());
    batch.replace(log, entries)?;
    batch.commit()?;
    tuning.files.iter().for_each(|file| report::status("Wrote", file.path.display()));
    report::status("Logged", log.display());
    Ok(())
}
