//! Finds the tools that the tasks need, and installs those that are missing where it can.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use which::which;

use crate::shell::{ask, cargo, node_tool, root, run};

const OLDEST_NODE: u32 = 20;
const OLDEST_NEOVIM: (u32, u32) = (0, 11);
const CARGO_DIST: &str = "cargo-dist@0.34.0";
const CHROMIUM_SHELL: &str = "chromium-headless-shell";

/// The `bin` folder of a conda-forge environment under target/tools.
fn conda(name: &str, program: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = root().join("target").join("tools").join(name);
    if !prefix.join("bin").join(program).exists() {
        let mut create =
            Command::new(which("micromamba").context("there is no micromamba to fetch it")?);
        run(create
            .args(["create", "-q", "-y", "-c", "conda-forge", "-p"])
            .arg(&prefix)
            .args(packages))?;
    }
    Ok(prefix.join("bin"))
}

fn apt_get(arguments: &[&str]) -> Result<()> {
    which("apt-get").context("there is no apt to fetch it")?;
    let is_root = ask(Command::new("id").arg("-u")).as_deref() == Some("0");
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    run(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments))
}

fn apt_update() -> Result<()> {
    static IS_UPDATED: OnceLock<()> = OnceLock::new();
    if IS_UPDATED.get().is_none() {
        apt_get(&["update"])?;
        IS_UPDATED.get_or_init(|| ());
    }
    Ok(())
}

fn apt_install(packages: &[&str]) -> Result<()> {
    apt_update()?;
    apt_get(&[&["install", "-y"], packages].concat())
}

/// The program that a variable names, or else the first of `names` on the PATH.
fn find(variable: &str, names: &[&str]) -> Option<PathBuf> {
    env::var_os(variable)
        .map(PathBuf::from)
        .or_else(|| names.iter().find_map(|name| which(name).ok()))
}

/// [`find`], after installing Debian's `packages` if need be.
fn find_or_install(variable: &str, names: &[&str], packages: &[&str]) -> Result<PathBuf> {
    if let Some(path) = find(variable, names) {
        return Ok(path);
    }
    apt_install(packages)?;
    find(variable, names).context("apt did not install it")
}

/// The first two numbers in a text such as `NVIM v0.11.2`.
fn version_in(text: &str) -> Option<(u32, u32)> {
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok());
    Some((numbers.next()?, numbers.next()?))
}

fn version_of(program: &Path) -> Option<(u32, u32)> {
    version_in(&ask(Command::new(program).arg("--version"))?)
}

/// `node` or `npm`, from a recent enough Node.js.
pub(crate) fn node_program(name: &str) -> Result<Command> {
    let bin = node_folder().with_context(|| {
        format!("this needs Node.js {OLDEST_NODE} or later: install it, or micromamba to have it fetched")
    })?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(bin.into_iter().chain(env::split_paths(&path)))?;
    let mut command = Command::new(which::which_in(name, Some(&path), root())?);
    command.env("PATH", path);
    Ok(command)
}

/// `None` if the one on the PATH will do.
fn node_folder() -> Result<Option<PathBuf>> {
    let oldest = Some((OLDEST_NODE, 0));
    if version_of(Path::new("node")) >= oldest && which("npm").is_ok() {
        return Ok(None);
    }
    if which("micromamba").is_ok() {
        return conda("node", "node", &["nodejs=22"]).map(Some);
    }
    apt_update()?;
    let policy = ask(Command::new("apt-cache").args(["policy", "nodejs"]).env("LC_ALL", "C"));
    let candidate = policy
        .as_deref()
        .and_then(|policy| version_in(policy.split_once("Candidate:")?.1.lines().next()?));
    ensure!(candidate >= oldest, "apt has only an older one");
    ensure!(which("node").is_err(), "the one on the PATH is older, or has no npm");
    apt_install(&["nodejs", "npm"])?;
    Ok(None)
}

/// Installs package-lock.json, unless that very file has been installed.
pub(crate) fn node_modules() -> Result<()> {
    let lock = fs::read("package-lock.json")?;
    let installed = "node_modules/.installed-lock";
    if fs::read(installed).ok().as_ref() != Some(&lock) {
        run(node_program("npm")?.args(["ci", "--no-audit", "--no-fund"]))?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

pub(crate) fn chromium() -> Result<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let packages = ["chromium", CHROMIUM_SHELL, "fonts-noto-color-emoji"];
    find_or_install("CHROMIUM", &names, &packages)
        .or_else(|_| chromium_of_playwright())
        .context("the browser tests need Chromium: install it, or set CHROMIUM to its path")
}

fn chromium_of_playwright() -> Result<PathBuf> {
    run(node_tool("playwright")?.args(["install", "chromium"]))?;
    let script = "require('@playwright/test').chromium.executablePath()";
    let path = ask(node_program("node")?.args(["-p", script]));
    path.map(PathBuf::from).context("Playwright did not install it")
}

/// Chromium without its window, in which the tests take little over half as long. Else all of it.
pub(crate) fn chromium_shell() -> Result<PathBuf> {
    let whole = chromium()?;
    Ok(which(CHROMIUM_SHELL).ok().filter(|_| env::var_os("CHROMIUM").is_none()).unwrap_or(whole))
}

pub(crate) fn firefox() -> Result<PathBuf> {
    find_or_install("FIREFOX", &["firefox-esr", "firefox"], &["firefox-esr"])
}

/// WebKit's WebDriver, which needs a display.
pub(crate) fn webkit() -> Result<PathBuf> {
    let packages = ["webkit2gtk-driver", "xvfb"];
    find_or_install("XVFB", &["Xvfb"], &packages)?;
    find_or_install("WEBKIT_DRIVER", &["WebKitWebDriver"], &packages)
}

/// A real client for the language server. An older one cannot ask for a position's units.
pub(crate) fn neovim() -> Result<PathBuf> {
    match find("NEOVIM", &["nvim"]) {
        Some(path) if version_of(&path) >= Some(OLDEST_NEOVIM) => Ok(path),
        _ => Ok(conda("neovim", "nvim", &["nvim>=0.11"])?.join("nvim")),
    }
}

pub(crate) fn actionlint() -> Result<PathBuf> {
    match find("ACTIONLINT", &["actionlint"]) {
        Some(path) => Ok(path),
        None => Ok(conda("actionlint", "actionlint", &["actionlint"])?.join("actionlint")),
    }
}

/// Cargo does nothing if that version is there already.
pub(crate) fn cargo_dist() -> Result<PathBuf> {
    let home = root().join("target").join("tools").join("dist");
    run(cargo(&["install", "--locked", "--debug", CARGO_DIST, "--root"]).arg(&home))?;
    Ok(home.join("bin").join("dist"))
}

/// GNU time, which tells a program's peak memory.
pub(crate) fn gnu_time() -> Result<PathBuf> {
    find_or_install("GNU_TIME", &["gtime", "time"], &["time"])
        .context("the benchmarks need GNU time")
}

/// The `rustc` of a version, with the standard library of another target too.
pub(crate) fn rustc(version: &str, target: Option<&str>) -> Result<PathBuf> {
    if which("micromamba").is_ok() {
        let library = target.map(|target| format!("rust-std-{target}={version}"));
        let compiler = format!("rust={version}");
        let packages: Vec<_> = library.as_deref().into_iter().chain([&*compiler]).collect();
        let name = format!("rust-{version}-{}", target.unwrap_or("alone"));
        return Ok(conda(&name, "rustc", &packages)?.join("rustc"));
    }
    if which("rustup").is_err() {
        bail!("this needs rustup or micromamba, to get Rust {version}");
    }
    let mut install = Command::new("rustup");
    install.args(["toolchain", "install", version, "--profile", "minimal", "--no-self-update"]);
    run(install.args(target.map(|target| format!("--target={target}"))))
        .with_context(|| format!("rustup could not get Rust {version}"))?;
    let rustc = ask(Command::new("rustup").args(["which", "--toolchain", version, "rustc"]));
    rustc.map(PathBuf::from).context("rustup did not install it")
}

/// The `rustc` on the PATH, if it has the standard library of `target`.
pub(crate) fn own_rustc(target: &str) -> Option<PathBuf> {
    let library =
        ask(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
    which("rustc").ok().filter(|_| Path::new(&library).is_dir())
}
