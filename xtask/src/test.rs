//! Runs every test that this machine can.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{cargo, node_tool, run};
use crate::{editor, tools};

/// A program that only a few tests need. They skip themselves when its variable is not set.
struct Optional {
    variable: &'static str,
    name: &'static str,
    find: fn() -> Result<PathBuf>,
}

const OPTIONAL: [Optional; 3] = [
    Optional { variable: "FIREFOX", name: "Firefox", find: tools::firefox },
    Optional {
        variable: "WEBKIT_DRIVER",
        name: "WebKit's WebDriver and Xvfb",
        find: tools::webkit,
    },
    Optional { variable: "NEOVIM", name: "Neovim 0.11 or later", find: tools::neovim },
];

pub(crate) fn test(skips_none: bool) -> Result<()> {
    // All of these come first, so that nobody waits for a compiler only to be refused.
    tools::node_modules()?;
    let wasm_compiler = editor::compiler()?;
    let mut programs =
        vec![("CHROMIUM", tools::chromium()?), ("CHROMIUM_SHELL", tools::chromium_shell()?)];
    let mut skipped = Vec::new();
    for Optional { variable, name, find } in OPTIONAL {
        match find().with_context(|| {
            format!("some tests need {name}: install it, or set {variable} to its path")
        }) {
            Ok(path) => programs.push((variable, path)),
            Err(error) if skips_none => return Err(error),
            Err(error) => skipped.push(format!("Skipped, as {error:#}")),
        }
    }
    skipped.iter().for_each(|line| eprintln!("{line}"));

    // Side by side, since each leaves a core idle for minutes.
    let mut compiling = cargo(&["test", "--locked", "--no-run"]).spawn()?;
    let built = editor::build(&wasm_compiler);
    compiling.wait()?;
    built?;
    run(&mut cargo(&["test", "--locked"]))?;
    run(node_tool("playwright")?.arg("test").envs(programs))?;
    skipped.iter().for_each(|line| eprintln!("{line}"));
    Ok(())
}
