use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clicker_balance::script::{self, Console};
use clicker_compiler::{Message, Sources, decode};
use clicker_game::{Game, Rules};

use crate::disk::{Compiled, Root};
use crate::output;
use crate::report::{self, Reported};
use crate::terminal::say;

#[derive(Args)]
#[command(after_help = script::HELP)]
pub(crate) struct Play {
    /// The theme file
    theme: PathBuf,
    /// One command a line [default: standard input]
    script: Option<PathBuf>,
    /// The seed of a new game's luck
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "load")]
    seed: u64,
    /// Start from this save, as the browser writes it
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Write a save when the script has passed
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    root: Root,
}

impl Play {
    pub(crate) fn run(self) -> Result<()> {
        let Compiled { theme, sources, mut guard } = self.root.compile(&self.theme)?;
        // Not `--load`: a game may go on in the save that it came from.
        guard.protect(self.script.as_deref());
        self.save.iter().try_for_each(|save| guard.check_flag("--save", save))?;
        let mut game = match &self.load {
            Some(path) => load(theme.rules(), path)
                .with_context(|| format!("`{}` cannot be loaded", path.display()))?,
            None => Game::new(theme.rules(), self.seed),
        };
        let (path, lines): (_, Box<dyn BufRead>) = match &self.script {
            Some(path) => {
                let file = fs::File::open(path);
                let file = file.with_context(|| format!("`{}` cannot be read", path.display()))?;
                (path.as_path(), Box::new(BufReader::new(file)))
            }
            None => (Path::new("<stdin>"), Box::new(io::stdin().lock())),
        };
        if !script::run(&theme, sources, &mut game, path, lines, &Terminal) {
            return Err(Reported.into());
        }
        self.save.map_or(Ok(()), |path| output::replace_file(&path, game.save(None)))
    }
}

struct Terminal;

impl Console for Terminal {
    fn print(&self, line: &str) {
        say!("{line}");
    }

    fn report(&self, message: &Message, sources: &Sources) {
        report::message(message, sources);
    }
}

fn load<'r>(rules: &'r Rules, path: &Path) -> Result<Game<'r>> {
    let text = decode(&fs::read(path)?).context("it is not UTF-8 text")?;
    Ok(Game::load(rules, &text)?.0)
}
