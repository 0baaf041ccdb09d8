use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use clicker_compiler::Theme;

use crate::bundle::{self, Options};
use crate::disk::{self, Root};
use crate::find;
use crate::output::{self, File};
use crate::report::{self, Reported};
use crate::{archive, gallery};

#[derive(Args)]
pub(crate) struct Build {
    /// The theme files. Several also get a gallery page [default: the only one in this folder]
    #[arg(value_name = "THEME")]
    themes: Vec<PathBuf>,
    /// Where to put each game's folder, which is named after its theme's file
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    /// Put the core inside main.js, so that a game is exactly three files
    #[arg(long)]
    inline: bool,
    /// Make the game installable, and playable with no network
    #[arg(long)]
    pwa: bool,
    /// Also write each game as a zip archive, ready for itch.io
    #[arg(long)]
    zip: bool,
    #[command(flatten)]
    root: Root,
}

impl Build {
    pub(crate) fn run(mut self) -> Result<()> {
        if self.themes.is_empty() {
            self.themes.push(find::only_theme(&self.root)?);
        }
        let mut by_name = HashMap::new();
        for path in &self.themes {
            // Some file systems do not tell capitals apart.
            if let Some(other) = by_name.insert(disk::stem(path).to_lowercase(), path) {
                bail!(
                    "`{}` and `{}` would be built into one folder",
                    other.display(),
                    path.display()
                );
            }
        }
        // Every theme is checked before anything is written.
        let games: Vec<_> = self.themes.iter().map(|path| self.game(path)).collect();
        let games = games.into_iter().collect::<Result<Vec<_>>>()?;
        for (name, _, files) in &games {
            let folder = self.out.join(name);
            output::replace_files(&folder, files, bundle::OPTIONAL_FILES)?;
            report::status("Built", folder.join("index.html").display());
            if self.zip {
                let path = self.out.join(format!("{name}.zip"));
                output::replace_file(&path, &archive::zip(files)?)?;
                report::status("Packed", path.display());
            }
        }
        if games.len() > 1 {
            gallery::write(&self.out, games.iter().map(|(name, theme, _)| (&**name, theme)))?;
        }
        Ok(())
    }

    fn game(&self, path: &Path) -> Result<(String, Theme, Vec<File>)> {
        let built = bundle::build(
            &self.root.disk(path)?,
            path,
            Options { inline: self.inline, pwa: self.pwa },
        );
        report::diagnostics(&built.sources, &built.diagnostics);
        let (theme, files) = built.game.ok_or(Reported)?;
        Ok((disk::stem(path), theme, files))
    }
}
