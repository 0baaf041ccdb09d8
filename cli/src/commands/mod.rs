//! One file for each command.

mod balance;
mod build;
mod check;
mod eject;
mod listed;
mod lsp;
mod new;
mod pace;
mod play;
mod serve;
mod tune;

use anyhow::Result;
use clap::{CommandFactory, Subcommand};

use crate::terminal::{self, say};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Start a new theme, in a folder of its own
    New(new::New),
    /// Play a theme in the browser, and see each save of it at once
    Serve(serve::Serve),
    /// Find the mistakes in themes
    Check(check::Check),
    /// Compile themes into games, each a folder that is ready to publish
    Build(build::Build),
    /// Play a theme from a script, without a browser
    Play(play::Play),
    /// Supply the numbers that make a theme last as long as you want
    Pace(pace::Pace),
    /// Have bots play a theme, and judge its pacing
    Balance(balance::Balance),
    /// Search for prices that pass the balance rules
    Tune(tune::Tune),
    /// Print the JSON schema of theme files
    Schema,
    /// Write out the page's templates, to start your own from
    Eject(eject::Eject),
    /// Run the language server, for a text editor
    Lsp(lsp::Lsp),
    /// Print a script that makes a shell complete these commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    TryTemplates,
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::TryTemplates => crate::trial::run_as_child(),
            Self::New(new) => new.run(),
            Self::Serve(serve) => serve.run(),
            Self::Check(check) => check.run(),
            Self::Eject(eject) => eject.run(),
            Self::Lsp(lsp) => lsp.run(),
            Self::Completions { shell } => {
                // Into memory first, since the generator panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut crate::Cli::command(), "clicker", &mut script);
                terminal::print(&String::from_utf8_lossy(&script));
                Ok(())
            }
            Self::Build(build) => build.run(),
            Self::Balance(balance) => balance.run(),
            Self::Pace(pace) => pace.run(),
            Self::Tune(tune) => tune.run(),
            Self::Play(play) => play.run(),
            Self::Schema => {
                say!("{:#}", clicker_compiler::schema());
                Ok(())
            }
        }
    }
}
