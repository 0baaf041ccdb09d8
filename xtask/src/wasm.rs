//! Compiles a crate for the browser.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::{Bindgen, Output};

use crate::shell::{ask, cargo_home, root, run};
use crate::tools;

/// The compiler of the committed core. Another one gives other bytes.
pub(crate) const RUST: &str = "1.96.0";
pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

pub(crate) fn pinned_compiler() -> Result<PathBuf> {
    tools::rustc(RUST, Some(TARGET))
}

/// The module, and the script that binds it under `name`.
pub(crate) fn build(rustc: &Path, package: &str, profile: &str, name: &str) -> Result<Output> {
    let target_dir = root().join("target").join("core");
    let mut build = Command::new(rustc.with_file_name("cargo"));
    build.args(["build", "--locked", "--package", package, "--profile", profile]);
    build.args(["--target", TARGET, "--target-dir"]).arg(&target_dir).env("RUSTC", rustc);
    run(build.env("CARGO_ENCODED_RUSTFLAGS", remappings(rustc)?.join("\x1f")))?;

    let module = target_dir.join(TARGET).join(profile).join(package.replace('-', "_") + ".wasm");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    bindgen.generate_output()
}

/// Flags that keep this machine's paths out of the core, so that any machine gets the same bytes.
fn remappings(rustc: &Path) -> Result<Vec<String>> {
    let registries = fs::read_dir(cargo_home()?.join("registry").join("src"))?.flatten();
    let mut folders: Vec<_> =
        registries.map(|registry| (registry.path(), "/crates".to_owned())).collect();
    folders.push((root().into(), "/clicker".into()));

    // With rust-src installed, paths into std name it; without, they name the commit.
    let sysroot =
        ask(Command::new(rustc).args(["--print", "sysroot"])).context("rustc does not run")?;
    let about = ask(Command::new(rustc).arg("-vV")).unwrap_or_default();
    let commit =
        about.lines().find_map(|line| line.strip_prefix("commit-hash: ")).unwrap_or_default();
    folders.push((Path::new(&sysroot).join("lib/rustlib/src/rust"), format!("/rustc/{commit}")));
    Ok(folders
        .iter()
        .map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()))
        .collect())
}
