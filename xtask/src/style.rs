//! The rules of templates, stylesheets and scripts that no outside tool knows.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

const LONGEST_TEMPLATE_LINE: usize = 120;
const FOLDERS: [&str; 6] = [
    "templates/game",
    "templates/report",
    "templates/gallery",
    "web/player",
    "web/player/saves",
    "web/extras",
];

pub(crate) fn check() -> Result<()> {
    let mut faults = Vec::new();
    for folder in FOLDERS {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() {
                continue;
            }
            for (line, number) in fs::read_to_string(&path)?.lines().zip(1..) {
                if let Some(fault) = fault_in(&path, line) {
                    faults.push(format!("{}:{number}: {fault}", path.display()));
                }
            }
        }
    }
    if !faults.is_empty() {
        bail!("{}", faults.join("\n"));
    }
    Ok(())
}

fn fault_in(path: &Path, line: &str) -> Option<&'static str> {
    let is_script = path.starts_with("web");
    let is_game_style = path.starts_with("templates/game")
        && path.extension() == Some("css".as_ref())
        && !path.ends_with("tokens.css");
    let is_sized = line.contains("font-size:") || line.contains("border-radius:");

    if is_script
        && !path.ends_with("dom.ts")
        && (line.contains("data-") || line.contains("dataset"))
    {
        Some("name a hook through web/player/dom.ts, so that tsc checks it")
    } else if !is_script && line.chars().count() > LONGEST_TEMPLATE_LINE {
        Some("this line is too long")
    } else if is_game_style && is_sized && has_fixed_length(line) && !line.contains("var(") {
        Some("take this size from tokens.css")
    } else if is_game_style
        && line.contains("@media")
        && (line.contains("min-") || line.contains("max-"))
    {
        Some("take this breakpoint from tokens.css")
    } else {
        None
    }
}

fn has_fixed_length(line: &str) -> bool {
    line.contains("px") || line.contains("rem")
}
