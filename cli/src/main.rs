//! The `clicker` command.

mod commands;
mod disk;
mod find;
mod inputs;
mod lsp;
mod output;
mod preview;
mod progress;
mod report;
mod shipped;
mod terminal;
mod trial;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// A large theme is millions of small allocations, on which the system's allocator spends a fifth of a build.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles one TOML file into a complete idle game.
#[derive(Parser)]
#[command(name = "clicker", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let run = || {
        let outcome = builder_thread().spawn(|| command.run())?.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        terminal::finish()
    };
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::failure(&error);
            ExitCode::FAILURE
        }
    }
}

/// A thread with the stack that building a theme needs.
fn builder_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(clicker_site::STACK_BYTES)
}

/// Compiles our templates while the theme is read. If no thread can be had, the build does it.
fn prepare_meanwhile() {
    _ = std::thread::Builder::new().spawn(clicker_site::prepare);
}
