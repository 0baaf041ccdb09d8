//! Turns a compiled theme into the files of a game.

use std::path::Path;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clicker_compiler::edit::ThemeWriter;
use clicker_compiler::{Compilation, CopyOf, Diagnostic, Files, Sources, UsedFiles};
use clicker_page::config::Config;
use clicker_page::{Presented, Recording};
use clicker_web::{CORE, EXTRAS, NOTICES, PLAYER};
use minijinja::Value;
use minijinja::value::Serde;
use schemars::JsonSchema;
use serde::Serialize;

use crate::authorship::sealed;
use crate::file::{CORE_SCRIPT_START, File};
use crate::templates::{self, Templates};
use crate::{hooks, languages, offline, stamp};

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub inline: bool,
    pub pwa: bool,
}

/// A theme taken as far as it would go.
pub struct Built {
    /// The theme and its game's files, unless an error stops it from being played.
    pub game: Option<(Presented, Vec<File>)>,
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    /// The files that the game is made from, and no others.
    pub used: UsedFiles,
    copies: Vec<CopyOf>,
}

impl Built {
    /// For changing the theme's text.
    pub fn writer(&self) -> ThemeWriter {
        ThemeWriter::new(&self.sources, self.used.clone(), &self.copies)
    }

    /// A game with errors may still be previewed, but it is not handed to players.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// What a preview's page is told after each build.
#[derive(Default, Serialize, JsonSchema)]
pub struct News {
    /// Names the last good build by its contents. A page with another one reloads.
    pub build: String,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

/// What templates can read.
#[derive(Serialize)]
struct Variables<'a, Page> {
    player: Value,
    config: &'a Config,
    rules: &'a str,
    pwa: bool,
    core: Option<&'a str>,
    #[serde(flatten)]
    page: Page,
}

/// Compiles a theme and renders its templates, which needs a stack of [`crate::STACK_BYTES`].
pub fn build(files: &dyn Files, path: &Path, options: Options) -> Built {
    render(clicker_page::compile(files, path), options)
}

/// The second half of [`build`].
pub fn render(compilation: Compilation<Presented>, options: Options) -> Built {
    let Compilation { theme, diagnostics, sources, used, copies } = compilation;
    let mut built = Built { game: None, diagnostics, sources, used, copies };
    if let Some(theme) = theme {
        match bundle(&theme, options, &mut built) {
            Ok(files) => built.game = Some((theme, files)),
            Err(error) => built.diagnostics.push(*error),
        }
    }
    built
}

/// Makes what the first [`build`] needs once it has its theme. A host may run it meanwhile.
pub fn prepare() {
    clicker_page::prepare_plurals();
    LazyLock::force(&templates::COMPILED);
}

fn bundle(
    theme: &Presented,
    options: Options,
    built: &mut Built,
) -> Result<Vec<File>, Box<Diagnostic>> {
    let templates = Templates::new(&built.sources, theme.templates())?;
    let core = BASE64_STANDARD.encode(CORE);
    let mut files = Vec::new();
    let mut packs = Vec::new();
    for other in &theme.translations {
        let config = config(other, options, &core);
        let page = page(other, &templates, &variables(other, &config, ""))?;
        packs.push(languages::pack(
            other,
            &config,
            &page,
            Some(&mut files).filter(|_| !options.inline),
        ));
    }
    let variables =
        variables(theme, &config(theme, options, &core), &languages::script(theme, &packs));

    if !options.inline {
        for Recording { name, bytes } in theme.recordings() {
            files.push(File { name: name.clone(), bytes: bytes.to_vec().into() });
        }
        files.push(File { name: "core.wasm".into(), bytes: CORE.into() });
        // Browsers will not fetch wasm for a page opened from disk, but they will run a script.
        let script = format!("{CORE_SCRIPT_START}{core}\";\n");
        files.push(File { name: "core.wasm.js".into(), bytes: script.into_bytes().into() });
    }
    if options.pwa {
        let icon = sealed("icon.svg", templates.render("icon.svg", &variables)?);
        let manifest =
            stamp::in_manifest(&templates.render("manifest.webmanifest", &variables)?, &icon);
        files.extend([icon, sealed("manifest.webmanifest", manifest)]);
    }
    // Outside the template, so that no override can lose them.
    let mut script = format!("{}\n/*!\n{NOTICES}*/\n", templates.render("main.js", &variables)?);
    let style = clicker_templates::expand_custom_media(templates.render("style.css", &variables)?);
    files.push(sealed("style.css", theme.remote_imports().to_owned() + &style));
    let mut page = page(theme, &templates, &variables)?;

    let own_files = built.sources.themes().iter().take(1).chain(&built.sources.translations);
    built.diagnostics.extend(
        theme
            .in_each_language()
            .zip(own_files)
            .filter_map(|(it, &file)| languages::warning(it, file)),
    );
    built.diagnostics.extend(hooks::warnings(&page, theme, &built.sources));
    for path in templates.unused() {
        built.used.remove(path);
        built.used.keep_folder(path.parent().unwrap_or(path));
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

fn page(
    theme: &Presented,
    templates: &Templates,
    variables: &Value,
) -> Result<String, Box<Diagnostic>> {
    languages::overhear(theme, variables, |variables| templates.render("index.html", variables))
}

fn config(theme: &Presented, options: Options, core: &str) -> Config {
    Config {
        pwa: options.pwa,
        rules: BASE64_STANDARD.encode(theme.rules().to_bytes()),
        core: if options.inline { Some(core.into()) } else { None },
        ..theme.config(options.inline)
    }
}

/// `languages` is the script for the game's plurals and translations.
fn variables(theme: &Presented, config: &Config, languages: &str) -> Value {
    let extras = if theme.needs_extras() { EXTRAS } else { "" };
    let time_words = serde_json::to_string(theme.time_words()).expect("they are all text");
    Value::from(Serde(Variables {
        player: Value::from_safe_string(format!(
            "{PLAYER}{extras}Clicker.timeWords = {time_words};\n{languages}"
        )),
        config,
        rules: &config.rules,
        pwa: config.pwa,
        core: config.core.as_deref(),
        page: theme.page(),
    }))
}
