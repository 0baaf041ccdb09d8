//! The `clicker` command.

mod bundle;
mod commands;
mod disk;
mod find;
mod gallery;
mod inputs;
mod output;
mod pacing;
mod preview;
mod report;
mod script;
mod shipped;
mod templates;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Compiles one TOML file into a complete idle game.
#[derive(Parser)]
#[command(name = "clicker", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run().and_then(|()| terminal::finish()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::failure(&error);
            ExitCode::FAILURE
        }
    }
}
