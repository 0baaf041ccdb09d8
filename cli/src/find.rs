//! Finds the theme that a command means when none is named.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::disk::Root;
use crate::inputs::Recorder;
use crate::report;

pub(crate) fn named_or_only(theme: &Option<PathBuf>, root: &Root) -> Result<PathBuf> {
    theme.clone().map_or_else(|| only_theme(root), Ok)
}

/// The one theme in this folder, leaving out files that are parts of another.
pub(crate) fn only_theme(root: &Root) -> Result<PathBuf> {
    let names = fs::read_dir(".")?.flatten().map(|entry| PathBuf::from(entry.file_name()));
    let is_toml = |name: &PathBuf| name.extension().is_some_and(|e| e.eq_ignore_ascii_case("toml"));
    let mut themes: Vec<_> = names.filter(|name| is_toml(name) && name.is_file()).collect();
    themes.sort();
    match &themes[..] {
        [] => bail!(
            "there is no theme in this folder: no file's name ends in .toml; name one, or start one with `clicker new my-game`"
        ),
        [only] => return Ok(only.clone()),
        _ => {}
    }

    let mut parts = Vec::new();
    let mut games = Vec::new();
    for theme in &themes {
        let recorder = Recorder::new(root.disk(theme)?);
        games.extend(clicker_compiler::compile(&recorder, theme).theme.map(|_| theme));
        let inputs = recorder.finish();
        parts.extend(inputs.files().filter(|path| path != theme).flat_map(fs::canonicalize));
    }
    let is_part = |theme: &Path| fs::canonicalize(theme).is_ok_and(|real| parts.contains(&real));
    let [only] = themes.iter().filter(|theme| !is_part(theme)).collect::<Vec<_>>()[..] else {
        let names: Vec<_> = themes.iter().map(|theme| theme.display().to_string()).collect();
        bail!("this folder has several themes, so name one: {}", names.join(", "))
    };
    for other in games.into_iter().filter(|&game| game != only) {
        let only = only.display();
        let other = other.display();
        report::note(&format!(
            "using `{only}`, which extends `{other}`; that is a whole game too, and is left out unless you name it"
        ));
    }
    Ok(only.clone())
}
