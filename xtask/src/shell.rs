//! Running other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

pub(crate) fn cargo_home() -> Result<PathBuf> {
    let chosen = env::var_os("CARGO_HOME").map(PathBuf::from);
    chosen.or_else(|| Some(env::home_dir()?.join(".cargo"))).context("there is no home folder")
}

pub(crate) fn cargo(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(args);
    command
}

/// A program from package.json, which is installed first if need be.
pub(crate) fn node_tool(name: &str) -> Result<Command> {
    tools::node_modules()?;
    let mut command = tools::node_program("npm")?;
    command.args(["exec", "--no", "--", name]);
    Ok(command)
}

/// Bundles a classic script, since modules do not load from disk.
pub(crate) fn esbuild(entry: &str) -> Result<Command> {
    let mut esbuild = node_tool("esbuild")?;
    esbuild.args([entry, "--bundle", "--minify", "--format=iife", "--target=es2022"]);
    esbuild.arg("--log-level=warning");
    Ok(esbuild)
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("`{line}` did not start"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}

/// What a command prints, if it succeeds.
pub(crate) fn ask(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
