use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clicker_site::starter;

use super::listed;
use crate::terminal::{self, say};
use crate::{output, report, shipped};
use clicker_balance::Wish;

#[derive(Args)]
pub(crate) struct New {
    /// The name of the folder, and of the game
    name: PathBuf,
    /// Start from a copy of a shipped theme
    #[arg(long, value_name = "THEME", value_parser = clap::builder::PossibleValuesParser::new(shipped::names()))]
    from: Option<String>,
    /// Make a whole game of the names in a CSV file, with the columns name, kind, description and icon
    #[arg(long, value_name = "FILE", requires = "length", conflicts_with = "from")]
    list: Option<PathBuf>,
    /// How long that game should last, such as 20min, 1h or 7d
    #[arg(long, value_name = "TIME", requires = "list", value_parser = super::pace::length)]
    length: Option<f64>,
    /// How often a player looks in each day, for a game of days [default: 3]
    #[arg(long, value_name = "N", requires = "list")]
    visits: Option<u64>,
}

impl New {
    pub(crate) fn run(mut self) -> Result<()> {
        if self.name.extension().is_some_and(|extension| extension == "toml") {
            self.name.set_extension("");
        }
        let name =
            self.name.file_name().context("the name must end in a word, such as `my-game`")?;
        let name = name.to_string_lossy();
        let mut made = None;
        if let Some((list, length)) = self.list.as_ref().zip(self.length) {
            let wish = Wish { length, visits: self.visits, fill: true };
            made = Some(listed::game(list, &name, wish)?);
        }
        let (theme, others) = match &made {
            Some(game) => (Some(&*game.theme), Some(game.pictures.clone())),
            None => self.from.as_deref().map(shipped::theme).unzip(),
        };
        let files = starter::project(
            (&name, &slug::slugify(&name)),
            theme,
            others.unwrap_or_default(),
            fastrand::u64(..),
        );
        output::create_files(&self.name, files.map_err(anyhow::Error::msg)?)?;

        made.iter().for_each(|game| terminal::print(&game.account));
        report::status("Created", self.name.join(format!("{name}.toml")).display());
        say!("\nNext:\n  cd {}\n  clicker serve --open", quoted(&self.name));
        say!("\nThen edit {name}.toml. The game follows each save.");
        if made.is_some_and(|game| !game.passes) { Err(report::Reported.into()) } else { Ok(()) }
    }
}

fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    if is_plain { text } else { format!("\"{text}\"") }
}
