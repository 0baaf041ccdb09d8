//! Turns a compiled theme into the files of a game.

use std::path::Path;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clicker_compiler::{Compilation, Diagnostic, Files, Sources, Theme, UsedFiles};
use clicker_web::{CORE, EXTRAS, NOTICES, PLAYER};
use minijinja::Value;
use minijinja::value::Serde;
use serde::Serialize;

use crate::file::{CORE_SCRIPT_START, File};
use crate::maker::sealed;
use crate::templates::{self, Templates};
use crate::{offline, stamp};

/// How widgets.css begins.
const WIDGETS_MARK: &str = "/* Widgets */";

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub inline: bool,
    pub pwa: bool,
}

/// A theme taken as far as it would go.
pub struct Built {
    /// The theme and its game's files, unless an error stops it from being played.
    pub game: Option<(Theme, Vec<File>)>,
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    /// The files that the game is made from, and no others.
    pub used: UsedFiles,
}

impl Built {
    /// A game with errors may still be previewed, but it is not handed to players.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// What templates can read.
#[derive(Serialize)]
struct Variables<'a, Page> {
    player: Value,
    rules: String,
    pwa: bool,
    core: Option<&'a str>,
    #[serde(flatten)]
    page: Page,
}

/// Compiles a theme and renders its templates, which needs a stack of [`crate::STACK_BYTES`].
pub fn build(files: &dyn Files, path: &Path, options: Options) -> Built {
    render(clicker_compiler::compile(files, path), options)
}

/// The second half of [`build`].
pub fn render(compilation: Compilation, options: Options) -> Built {
    let Compilation { theme, mut diagnostics, sources, mut used, .. } = compilation;
    let mut game = None;
    if let Some(theme) = theme {
        match bundle(&theme, &sources, options, &mut used) {
            Ok(files) => game = Some((theme, files)),
            Err(error) => diagnostics.push(*error),
        }
    }
    Built { game, diagnostics, sources, used }
}

/// Makes what the first [`build`] needs once it has its theme. A host may run it meanwhile.
pub fn prepare() {
    LazyLock::force(&templates::COMPILED);
    LazyLock::force(&stamp::ADDRESS);
}

fn bundle(
    theme: &Theme,
    sources: &Sources,
    options: Options,
    used: &mut UsedFiles,
) -> Result<Vec<File>, Box<Diagnostic>> {
    let templates = Templates::new(sources, theme.templates())?;
    let (mut page, (mut script, mut files)) = templates.with_shop(
        || Serde(theme.page()).into(),
        |templates| render_all(templates, theme, options),
    )?;
    for path in templates.unused() {
        used.remove(path);
        used.keep_folder(path.parent().unwrap_or(path));
    }
    let stamp = stamp::pair(&mut page, &mut script, &files);
    if options.pwa {
        page += &offline::page_mark(&stamp);
    }
    files.extend([sealed("index.html", page), sealed("main.js", script)]);
    if options.pwa {
        files.push(sealed("sw.js", offline::worker(&stamp, &files)));
    }
    Ok(files)
}

/// The page, and then the script and the files that are finished. The first two are yet to be paired.
type Rendered = (String, (String, Vec<File>));

fn render_all(
    templates: &Templates,
    theme: &Theme,
    options: Options,
) -> Result<Rendered, Box<Diagnostic>> {
    let core = BASE64_STANDARD.encode(CORE);
    let extras = if theme.needs_extras() { EXTRAS } else { "" };
    let player = format!("{PLAYER}{extras}Clicker.timeWords = {};\n", theme.time_words());
    let variables = Value::from(Serde(Variables {
        player: Value::from_safe_string(player),
        rules: BASE64_STANDARD.encode(theme.rules().to_bytes()),
        pwa: options.pwa,
        core: options.inline.then_some(&core),
        page: theme.page(),
    }));
    let render = |name| templates.render(name, &variables);

    let mut files = Vec::new();
    if !options.inline {
        files.push(File { name: "core.wasm", bytes: CORE.into() });
        // Browsers will not fetch wasm for a page opened from disk, but they will run a script.
        let script = format!("{CORE_SCRIPT_START}{core}\";\n");
        files.push(File { name: "core.wasm.js", bytes: script.into_bytes().into() });
    }
    if options.pwa {
        let icon = sealed("icon.svg", render("icon.svg")?);
        let manifest = stamp::in_manifest(&render("manifest.webmanifest")?, &icon);
        files.extend([icon, sealed("manifest.webmanifest", manifest)]);
    }
    // Outside the template, so that no override can lose them.
    let script = format!("{}\n/*!\n{NOTICES}*/\n", render("main.js")?);
    let mut style = theme.remote_imports().to_owned() + &render("style.css")?;
    // A style.css that was written for release 0.1 does not know of these.
    if !style.contains(WIDGETS_MARK) {
        style += &render("widgets.css")?;
    }
    files.push(sealed("style.css", style));
    Ok((render("index.html")?, (script, files)))
}
