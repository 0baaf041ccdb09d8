//! Installs Clicker in both of the ways that users do, and uses it with its sources gone.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::shell::{ask, cargo, cargo_home, root, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The crates that the binary's package depends on.
const LIBRARIES: [&str; 10] = [
    "clicker-contract",
    "clicker-library",
    "clicker-page",
    "clicker-web",
    "clicker-templates",
    "clicker-site",
    "clicker-game",
    "clicker-ide",
    "clicker-compiler",
    "clicker-balance",
];
const OPTIMISED_FOR_TESTS: [&str; 4] =
    ["clicker-game", "clicker-page", "clicker-compiler", "clicker-balance"];

pub(crate) fn check() -> Result<()> {
    for install in [from_git, from_packages] {
        let sources = TempDir::with_prefix("clicker-sources-")?;
        let home = TempDir::new()?;
        install(sources.path(), home.path())?;
        sources.close()?;
        let clicker = home.path().join("bin").join(format!("clicker{EXE_SUFFIX}"));
        try_out(&clicker, TempDir::new()?.path())?;
    }
    Ok(())
}

/// Unoptimised and beside the other builds, so that only our own crates are compiled again.
fn cargo_install(home: &Path) -> Command {
    let mut install = cargo(&["install", "--debug", "--root"]);
    install.arg(home).arg("--target-dir").arg(root().join("target"));
    for name in OPTIMISED_FOR_TESTS {
        install.args(["--config", &format!("profile.dev.package.{name}.opt-level=0")]);
    }
    install
}

/// From a repository of the work tree as it stands, committed or not.
fn from_git(sources: &Path, home: &Path) -> Result<()> {
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.arg("--git-dir").arg(sources).arg("--work-tree").arg(root());
        git.args(["-c", "user.name=xtask", "-c", "user.email=xtask@localhost"]);
        run(git.args(arguments.split(' ')))
    };
    run(Command::new("git").args(["init", "--quiet", "--bare"]).arg(sources))?;
    git("add --all")?;
    git("commit --quiet --no-verify --no-gpg-sign --message=copy")?;
    let path = sources.to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    let installed = run(cargo_install(home).args(["--locked", "--git", &url, "clicker-cli"]));

    // Cargo keeps a checkout of its own, named after the repository.
    let name = sources.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    for folder in ["db", "checkouts"] {
        for copy in
            fs::read_dir(cargo_home()?.join("git").join(folder)).into_iter().flatten().flatten()
        {
            if copy.file_name().to_string_lossy().to_lowercase().starts_with(&name) {
                fs::remove_dir_all(copy.path())?;
            }
        }
    }
    installed
}

/// Our libraries are in no registry yet, so their packages stand in for it.
fn from_packages(sources: &Path, home: &Path) -> Result<()> {
    let mut package = cargo(&["package", "--workspace", "--allow-dirty", "--no-verify"]);
    run(package.arg("--target-dir").arg(sources))?;
    let unpack = |name: &str| -> Result<PathBuf> {
        let folder = format!("{name}-{VERSION}");
        let archive = sources.join("package").join(format!("{folder}.crate"));
        run(Command::new("tar").arg("-xzf").arg(archive).arg("-C").arg(sources))?;
        Ok(sources.join(folder))
    };
    let mut install = cargo_install(home);
    for name in LIBRARIES {
        let path = unpack(name)?;
        install.arg("--config").arg(format!("patch.crates-io.{name}.path='{}'", path.display()));
    }
    run(install.arg("--locked").arg("--path").arg(unpack("clicker-cli")?))
}

pub(crate) fn try_out(clicker: &Path, folder: &Path) -> Result<()> {
    let command = |folder: &Path, arguments: &str| {
        let mut command = Command::new(clicker);
        command.current_dir(folder).args(arguments.split(' '));
        command
    };
    for (name, source) in [("plain", ""), ("copied", " --from sushi")] {
        run(&mut command(folder, &format!("new {name}{source}")))?;
        let game = folder.join(name);
        run(&mut command(&game, "build --pwa"))?;
        ensure!(game.join("dist").join(name).join("core.wasm").is_file(), "no game was built");

        let mut server = command(&game, "serve --port 0").stdout(Stdio::piped()).spawn()?;
        let page = fetch_page(server.stdout.take().context("`serve` has no output")?);
        server.kill()?;
        server.wait()?;
        ensure!(page?.contains("data-click"), "`serve` served no game");
    }
    let report = ask(&mut command(&folder.join("plain"), "balance --json"));
    ensure!(
        report.context("`balance` failed")?.contains("\"game_hours\""),
        "no report was printed"
    );
    Ok(())
}

/// The page at the address that a server prints first.
fn fetch_page(output: impl Read) -> Result<String> {
    let mut line = String::new();
    let mut output = BufReader::new(output);
    output.read_line(&mut line)?;
    let address = line.split('/').nth(2).with_context(|| format!("`serve` printed {line:?}"))?;
    let mut connection = TcpStream::connect(address)?;
    let mut page = String::new();
    write!(connection, "GET / HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
    connection.read_to_string(&mut page)?;
    Ok(page)
}
