use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::terminal::say;
use crate::{output, report};

#[derive(Args)]
pub(crate) struct Eject {
    /// The folder to write them into
    #[arg(value_name = "DIR", default_value = "templates")]
    folder: PathBuf,
}

impl Eject {
    pub(crate) fn run(self) -> Result<()> {
        let files: Vec<_> = clicker_site::GAME_TEMPLATES
            .iter()
            .map(|&(name, text)| (name.into(), text.into()))
            .collect();
        let count = files.len();
        output::create_files(&self.folder, files)?;
        report::status("Wrote", format!("{count} templates to {}", self.folder.display()));
        say!(
            "\nDelete those that you do not change, so that they keep up with Clicker.\n\
             Then name the folder in your theme:\n\n  [look]\n  templates = {}",
            clicker_compiler::edit::quoted(&self.folder.to_string_lossy())
        );
        Ok(())
    }
}
