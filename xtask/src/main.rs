//! Development tasks: `cargo xtask --help`.

mod editor;
mod install;
mod notices;
mod prebuilt;
mod release;
mod shell;
mod style;
mod test;
mod tools;
mod wasm;

use anyhow::Result;
use clap::Parser;

use shell::{cargo, node_tool, run};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every test, installing what the browser tests need
    Test {
        /// Fail if Firefox, WebKit or Neovim cannot be had, in place of skipping their tests
        #[arg(long)]
        skip_none: bool,
    },
    /// Run rustfmt, clippy, the TypeScript linter, tsc, the TOML linters and actionlint
    Lint,
    /// Measure the figures of docs/figures.md
    Bench {
        /// Only those with these names
        names: Vec<String>,
    },
    /// Install Clicker from git and from its packages, and try each with its sources gone
    Install,
    /// Check that the oldest Rust that Cargo.toml names can compile Clicker
    Oldest,
    /// Check that Clicker compiles for Windows and macOS
    Cross,
    /// Build this system's binary, try it, and pack it with its checksum into dist/release
    Release {
        /// Fail unless this tag, such as v0.3.0, is the version in Cargo.toml
        #[arg(long)]
        tag: Option<String>,
    },
    /// Take the README's screenshots again
    Screenshots,
    /// Write the browser's editor as a static site, into dist/editor
    Editor,
    /// Build the core and the player into web/prebuilt
    Prebuilt {
        /// Write nothing, and fail if the committed files differ
        #[arg(long)]
        check: bool,
    },
}

fn main() -> Result<()> {
    std::env::set_current_dir(shell::root())?;
    match Task::parse() {
        Task::Test { skip_none } => test::test(skip_none),
        Task::Bench { names } => script("benches/run.mjs", &names),
        Task::Screenshots => script("docs/screenshots/take.mjs", &[]),
        Task::Editor => editor::build(&editor::compiler()?),
        Task::Install => install::check(),
        Task::Oldest => oldest(),
        Task::Cross => release::check_other_systems(),
        Task::Release { tag } => release::release(tag),
        Task::Lint => lint(),
        Task::Prebuilt { check } => prebuilt::prebuilt(check),
    }
}

/// Runs a Node script that drives the release binary, the editor and Chromium.
fn script(path: &str, arguments: &[String]) -> Result<()> {
    let wasm_compiler = editor::compiler()?;
    let mut node = tools::node_program("node")?;
    node.env(
        "CLICKER",
        shell::root()
            .join("target")
            .join("release")
            .join("clicker")
            .with_extension(std::env::consts::EXE_EXTENSION),
    )
    .env("CHROMIUM", tools::chromium()?)
    .env("GNU_TIME", tools::gnu_time()?);
    run(&mut cargo(&["build", "--locked", "--release", "--target-dir", "target"]))?;
    editor::build(&wasm_compiler)?;
    run(node.arg(path).args(arguments))
}

fn oldest() -> Result<()> {
    let rustc = tools::rustc(concat!(env!("CARGO_PKG_RUST_VERSION"), ".0"), None)?;
    let mut check = std::process::Command::new(rustc.with_file_name("cargo"));
    run(check.args(["check", "--locked", "--target-dir", "target/oldest"]).env("RUSTC", rustc))
}

/// Taplo and Tombi are what editors' TOML plug-ins run.
fn check_themes_as_editors_do() -> Result<()> {
    let files = std::fs::read_dir("themes")?.flatten().map(|entry| entry.path());
    let themes: Vec<_> = files.filter(|path| path.extension() == Some("toml".as_ref())).collect();
    run(node_tool("taplo")?.arg("lint").args(&themes).env("RUST_LOG", "warn"))?;
    // package.json has Tombi's build for CI's platform alone.
    if cfg!(not(all(target_os = "linux", target_arch = "x86_64"))) {
        eprintln!("Tombi is not run on this platform");
        return Ok(());
    }
    let mut tombi = std::process::Command::new("node_modules/@tombi-toml/cli-linux-x64/tombi");
    run(tombi.args(["lint", "--offline", "--no-cache"]).args(&themes))
}

fn lint() -> Result<()> {
    tools::node_modules()?;
    run(&mut cargo(&["fmt", "--all", "--check"]))?;
    run(&mut cargo(&[
        "clippy",
        "--locked",
        "--workspace",
        "--all-targets",
        "--",
        "-D",
        "warnings",
    ]))?;
    run(node_tool("biome")?.args(["ci", "--error-on-warnings"]))?;
    style::check()?;
    check_themes_as_editors_do()?;
    run(std::process::Command::new(tools::actionlint()?).arg(".github/workflows/release.yml"))?;
    run(&mut node_tool("tsc")?)?;
    // A worker has other globals than a page.
    run(node_tool("tsc")?.args(["--project", "web/worker"]))
}
