//! Turns a compiled theme into the files of a game.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clicker_compiler::{Compilation, Diagnostic, Files, Sources, Theme};
use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::output::File;
use crate::templates::Templates;

const CORE: &[u8] = include_bytes!("../../templates/prebuilt/core.wasm");
const PLAYER: &str = include_str!("../../templates/prebuilt/player.js");

/// Files that some builds write and others do not.
pub(crate) const OPTIONAL_FILES: &[&str] =
    &["core.wasm", "core.wasm.js", "manifest.webmanifest", "icon.svg", "sw.js"];

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub(crate) inline: bool,
    pub(crate) pwa: bool,
}

/// A theme taken as far as it would go.
pub(crate) struct Built {
    /// The theme and its game's files, unless there were errors.
    pub(crate) game: Option<(Theme, Vec<File>)>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) sources: Sources,
}

/// Compiles a theme and renders its templates.
pub(crate) fn build(files: &dyn Files, path: &Path, options: Options) -> Built {
    let Compilation { theme, mut diagnostics, sources, .. } =
        clicker_compiler::compile(files, path);
    let game = theme.and_then(|theme| {
        let files = bundle(&theme, &sources, options).map_err(|error| diagnostics.push(error));
        Some((theme, files.ok()?))
    });
    Built { game, diagnostics, sources }
}

fn bundle(theme: &Theme, sources: &Sources, options: Options) -> Result<Vec<File>, Diagnostic> {
    let core = BASE64_STANDARD.encode(CORE);
    let variables = context! {
        player => Value::from_safe_string(PLAYER.into()),
        rules => BASE64_STANDARD.encode(theme.rules().to_bytes()),
        pwa => options.pwa,
        core => options.inline.then_some(&*core),
        ..Value::from(Serde(theme.page()))
    };
    let templates = Templates::new(sources, theme.templates())?;
    let mut files = Vec::new();
    if !options.inline {
        files.push(File { name: "core.wasm", bytes: CORE.into() });
        // Browsers will not fetch wasm for a page opened from disk, but they will run a script.
        let script = format!("self.clickerCore = \"{core}\";\n");
        files.push(File { name: "core.wasm.js", bytes: script.into_bytes().into() });
    }
    let app: &[_] = if options.pwa { &["icon.svg", "manifest.webmanifest"] } else { &[] };
    for &name in app.iter().chain(&["main.js", "style.css", "index.html"]) {
        files.push(File { name, bytes: templates.render(name, &variables)?.into_bytes().into() });
    }
    if options.pwa {
        crate::offline::add_worker(&mut files);
    }
    Ok(files)
}
