//! The `clicker` command.

mod archive;
mod bundle;
mod commands;
mod disk;
mod find;
mod gallery;
mod inputs;
mod offline;
mod output;
mod pacing;
mod preview;
mod report;
mod script;
mod shipped;
mod templates;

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
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::failure(&error);
            ExitCode::FAILURE
        }
    }
}
