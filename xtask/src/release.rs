//! Makes the archive that people without a compiler download, and checks the other systems' builds.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::install::try_out;
use crate::shell::{ask, cargo, root, run};
use crate::{tools, wasm};

const FOLDER: &str = "dist/release";
const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// For this machine's system. cargo-dist refuses a `tag` that is not the version in Cargo.toml.
pub(crate) fn release(tag: Option<String>) -> Result<()> {
    let host = ask(Command::new("rustc").args(["--print", "host-tuple"]));
    let host = host.context("there is no rustc")?;
    let mut dist = Command::new(tools::cargo_dist()?);
    dist.args(["build", "--artifacts=local", "--target", &host]);
    run(dist.args(tag.map(|tag| format!("--tag={tag}"))))?;

    // cargo-dist leaves what it has packed beside the archive.
    let name = format!("clicker-cli-{host}");
    let packed = root().join("target/distrib").join(&name);
    try_out(&packed.join(format!("clicker{EXE_SUFFIX}")), TempDir::new()?.path())?;

    let extension = if cfg!(windows) { "zip" } else { "tar.xz" };
    fs::create_dir_all(FOLDER)?;
    for file in [format!("{name}.{extension}"), format!("{name}.{extension}.sha256")] {
        fs::copy(packed.with_file_name(&file), Path::new(FOLDER).join(&file))?;
        eprintln!("Wrote {FOLDER}/{file}");
    }
    Ok(())
}

/// Compiles as far as that can be done without each system's linker and C compiler.
pub(crate) fn check_other_systems() -> Result<()> {
    for target in OTHER_SYSTEMS {
        let mut check = cargo(&["check", "--locked", "--no-default-features", "--target", target]);
        run(check.args(["--target-dir", "target/cross"]).env("RUSTC", compiler_for(target)?))?;
    }
    Ok(())
}

fn compiler_for(target: &str) -> Result<PathBuf> {
    match tools::own_rustc(target) {
        Some(rustc) => Ok(rustc),
        None => tools::rustc(wasm::RUST, Some(target)),
    }
}
