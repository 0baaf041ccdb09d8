//! The licence notices of the libraries in the core, which every built game carries.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{ask, cargo};

const INTRODUCTION: &str = "\
The engine of this game contains the libraries below. It also contains parts of Rust's standard
library, Copyright (c) The Rust Project Contributors, under the MIT licence that is given here.
";

/// A library that is linked into a module.
pub(crate) struct Library {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// As its manifest names it.
    pub(crate) licence: String,
}

pub(crate) fn libraries(package: &str, target: &str) -> Result<Vec<Library>> {
    let mut tree = cargo(&["tree", "--locked", "--package", package, "--target", target]);
    tree.args(["--edges=normal,no-proc-macro", "--prefix=none", "--no-dedupe"]);
    let tree = ask(&mut tree).context("`cargo tree` failed")?;
    let linked: BTreeSet<_> = tree.lines().collect();
    let mut metadata = cargo(&["metadata", "--locked", "--format-version=1"]);
    let metadata = ask(metadata.args(["--filter-platform", target]));
    let metadata: Value = serde_json::from_str(&metadata.context("`cargo metadata` failed")?)?;
    let libraries = metadata["packages"].as_array().into_iter().flatten().filter_map(|package| {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        // Our own crates are listed with their paths, and so match no line.
        if linked.contains(&*format!("{} v{}", field("name"), field("version"))) {
            Some(Library {
                name: field("name").into(),
                folder: Path::new(field("manifest_path")).with_file_name(""),
                licence: field("license").into(),
            })
        } else {
            None
        }
    });
    Ok(libraries.collect())
}

/// Those of the core and the player.
pub(crate) fn notices(target: &str) -> Result<String> {
    let mut texts = Vec::new();
    for Library { name, folder, .. } in libraries("clicker-wasm", target)? {
        let text = licence(&folder)?;
        ensure!(!text.is_empty(), "{name} has no licence file to quote");
        texts.push((name, text));
    }
    texts.push(("lean-qr".into(), licence(Path::new("node_modules/lean-qr"))?));
    // It travels inside a comment.
    Ok((INTRODUCTION.to_owned() + &by_text(texts)).replace("*/", "* /"))
}

/// Each different licence text, under the names of the libraries that have it.
pub(crate) fn by_text(texts: Vec<(String, String)>) -> String {
    let mut names: BTreeMap<String, Vec<String>> = BTreeMap::new();
    texts.into_iter().for_each(|(name, text)| names.entry(text).or_default().push(name));
    let section = |(text, names): (String, Vec<_>)| format!("\n== {} ==\n{text}", names.join(", "));
    let mut sections: Vec<_> = names.into_iter().map(section).collect();
    sections.sort();
    sections.concat()
}

/// A crate's licence files, a paragraph to a line. Where there is a choice we take MIT, the shorter.
fn licence(folder: &Path) -> Result<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.file_name()).collect();
    names.sort();
    let mut text = String::new();
    for name in names.iter().filter_map(|name| name.to_str()) {
        if !name.starts_with("LICENSE") {
            continue;
        }
        let file = fs::read_to_string(folder.join(name))?.replace('\r', "");
        // libm has both licences in one file, between rules.
        for part in file.split("----------").filter(|part| !part.contains("Apache")) {
            for paragraph in part.trim_matches('-').split("\n\n").filter(|p| !p.trim().is_empty()) {
                text += &(paragraph.split_whitespace().collect::<Vec<_>>().join(" ") + "\n");
            }
        }
    }
    Ok(text)
}
