//! The licences of the libraries in the editor.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use crate::notices::{Library, by_text, libraries};
use crate::wasm;

const INTRODUCTION: &str = "\
Clicker's own code and art are under the MIT-0 licence. This editor contains the libraries below, and
parts of Rust's standard library, Copyright (c) The Rust Project Contributors, under the MIT licence.
";

/// `metafile` is esbuild's list of what it bundled.
pub(super) fn all(metafile: &str) -> Result<String> {
    let bundled: Value = serde_json::from_slice(&fs::read(metafile)?)?;
    let inputs = bundled["inputs"].as_object().into_iter().flatten();
    let mut packages: BTreeSet<_> = inputs.filter_map(|(path, _)| package_of(path)).collect();
    packages.extend(super::choices::packages());
    let mut all = libraries("clicker-editor", wasm::TARGET)?;
    for name in packages {
        let folder = Path::new("node_modules").join(&name);
        let manifest: Value = serde_json::from_slice(&fs::read(folder.join("package.json"))?)?;
        let licence = manifest["license"].as_str().unwrap_or_default().into();
        all.push(Library { name, folder, licence });
    }
    let mut texts = Vec::new();
    for Library { name, folder, licence } in all {
        texts.push((name, format!("Licence: {licence}\n{}", licence_files(&folder)?)));
    }
    Ok(INTRODUCTION.to_owned() + &by_text(texts))
}

fn package_of(path: &str) -> Option<String> {
    let inside = path.strip_prefix("node_modules/")?;
    let parts = if inside.starts_with('@') { 2 } else { 1 };
    Some(inside.split('/').take(parts).collect::<Vec<_>>().join("/"))
}

fn licence_files(folder: &Path) -> Result<String> {
    let paths: BTreeSet<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    let mut text = String::new();
    for path in paths.iter().filter(|path| path.is_file()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if name.starts_with("LICEN") {
            text += &String::from_utf8_lossy(&fs::read(path)?);
        }
    }
    Ok(text)
}
