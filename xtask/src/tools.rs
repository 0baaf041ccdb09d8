//! Finds the tools that the tasks need, and installs those that are missing.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use which::which;

use crate::shell::{ask, node_tool, root, run};

const OLDEST_NODE: u32 = 20;
const CHROMIUM_SHELL: &str = "chromium-headless-shell";

/// The `bin` folder of a conda-forge environment under target/tools.
fn conda(name: &str, program: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = root().join("target").join("tools").join(name);
    if !prefix.join("bin").join(program).exists() {
        let mut create = Command::new(which("micromamba")?);
        run(create
            .args(["create", "-q", "-y", "-c", "conda-forge", "-p"])
            .arg(&prefix)
            .args(packages))?;
    }
    Ok(prefix.join("bin"))
}

/// Installs Debian packages.
fn apt(packages: &[&str]) -> Result<()> {
    let is_root = ask(Command::new("id").arg("-u")).as_deref() == Some("0");
    let apt_get = |args: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        run(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(args))
    };
    apt_get(&["update"])?;
    apt_get(&[&["install", "-y"], packages].concat())
}

/// `node` or `npm`, from a recent enough Node.js.
pub(crate) fn node_program(name: &str) -> Result<Command> {
    let is_recent = || {
        let version = ask(Command::new("node").args(["-p", "parseInt(process.versions.node)"]));
        version.and_then(|major| major.parse().ok()) >= Some(OLDEST_NODE) && which("npm").is_ok()
    };
    if !is_recent() && which("micromamba").is_ok() {
        let bin = conda("node", "node", &["nodejs=22"])?;
        let path = env::var_os("PATH").unwrap_or_default();
        let mut command = Command::new(bin.join(name));
        command.env("PATH", env::join_paths(std::iter::once(bin).chain(env::split_paths(&path)))?);
        return Ok(command);
    }
    if !is_recent() && which("apt-get").is_ok() {
        apt(&["nodejs", "npm"])?;
    }
    if !is_recent() {
        bail!(
            "this needs Node.js {OLDEST_NODE} or later: install it, or micromamba to have it fetched"
        );
    }
    Ok(Command::new(which(name)?))
}

/// Installs package-lock.json, unless that very file has been installed.
pub(crate) fn node_modules() -> Result<()> {
    let (lock, installed) = (fs::read("package-lock.json")?, "node_modules/.installed-lock");
    if fs::read(installed).ok().as_ref() != Some(&lock) {
        run(node_program("npm")?.args(["ci", "--no-audit", "--no-fund"]))?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

pub(crate) fn chromium() -> Result<PathBuf> {
    let on_path = || {
        ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find_map(|name| which(name).ok())
    };
    if let Some(path) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(on_path) {
        return Ok(path);
    }
    let failed = "the browser tests need Chromium: install it, or set CHROMIUM to its path";
    if which("apt-get").is_ok() {
        apt(&["chromium", CHROMIUM_SHELL, "fonts-noto-color-emoji"]).context(failed)?;
        return on_path().context(failed);
    }
    run(node_tool("playwright")?.args(["install", "chromium"])).context(failed)?;
    let script = "require('@playwright/test').chromium.executablePath()";
    ask(node_program("node")?.args(["-p", script])).map(PathBuf::from).context(failed)
}

/// Chromium without its window, in which the tests take little over half as long. Else all of it.
pub(crate) fn chromium_shell() -> Result<PathBuf> {
    let whole = chromium()?;
    Ok(which(CHROMIUM_SHELL).ok().filter(|_| env::var_os("CHROMIUM").is_none()).unwrap_or(whole))
}

pub(crate) fn firefox() -> Result<PathBuf> {
    let on_path = || ["firefox-esr", "firefox"].into_iter().find_map(|name| which(name).ok());
    if let Some(path) = env::var_os("FIREFOX").map(PathBuf::from).or_else(on_path) {
        return Ok(path);
    }
    let failed = "one browser test needs Firefox: install it, or set FIREFOX to its path";
    apt(&["firefox-esr"]).context(failed)?;
    on_path().context(failed)
}

/// A real client for the language server. Debian's is too old to ask for a position's units.
pub(crate) fn neovim() -> Result<PathBuf> {
    if let Some(path) = env::var_os("NEOVIM") {
        return Ok(path.into());
    }
    let failed =
        "one test needs Neovim 0.11 or later: install micromamba, or set NEOVIM to its path";
    Ok(conda("neovim", "nvim", &["nvim>=0.11"]).context(failed)?.join("nvim"))
}

/// GNU time, which tells a program's peak memory.
pub(crate) fn gnu_time() -> Result<PathBuf> {
    let on_path = || ["gtime", "time"].into_iter().find_map(|name| which(name).ok());
    let failed = "the benchmarks need GNU time";
    if on_path().is_none() {
        apt(&["time"]).context(failed)?;
    }
    on_path().context(failed)
}

/// The `rustc` of a version, with the standard library of another target too.
pub(crate) fn rustc(version: &str, target: Option<&str>) -> Result<PathBuf> {
    if which("micromamba").is_ok() {
        let library = target.map(|target| format!("rust-std-{target}={version}"));
        let compiler = format!("rust={version}");
        let packages: Vec<_> = library.as_deref().into_iter().chain([&*compiler]).collect();
        return Ok(conda(&format!("rust-{version}"), "rustc", &packages)?.join("rustc"));
    }
    let failed = format!("this needs rustup or micromamba, to get Rust {version}");
    let mut install = Command::new("rustup");
    install.args(["toolchain", "install", version, "--profile", "minimal"]);
    run(install.args(target.map(|target| format!("--target={target}")))).context(failed.clone())?;
    let rustc = ask(Command::new("rustup").args(["which", "--toolchain", version, "rustc"]));
    rustc.map(PathBuf::from).context(failed)
}
