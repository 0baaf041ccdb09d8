use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clicker_site::starter;

use crate::terminal::say;
use crate::{output, report, shipped};

#[derive(Args)]
pub(crate) struct New {
    /// The name of the folder, and of the game
    name: PathBuf,
    /// Start from a copy of a shipped theme
    #[arg(long, value_name = "THEME", value_parser = clap::builder::PossibleValuesParser::new(shipped::names()))]
    from: Option<String>,
}

impl New {
    pub(crate) fn run(mut self) -> Result<()> {
        if self.name.extension().is_some_and(|extension| extension == "toml") {
            self.name.set_extension("");
        }
        let name =
            self.name.file_name().context("the name must end in a word, such as `my-game`")?;
        let name = name.to_string_lossy();
        let (theme, others) = self.from.as_deref().map(shipped::theme).unzip();
        let files = starter::project(
            (&name, &slug::slugify(&name)),
            theme,
            others.unwrap_or_default(),
            fastrand::u64(..),
        );
        let files = files.map_err(anyhow::Error::msg)?;
        output::create_files(&self.name, files)?;

        report::status("Created", self.name.join(format!("{name}.toml")).display());
        say!("\nNext:\n  cd {}\n  clicker serve --open", quoted(&self.name));
        say!("\nThen edit {name}.toml. The game follows each save.");
        Ok(())
    }
}

fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    if is_plain { text } else { format!("\"{text}\"") }
}
