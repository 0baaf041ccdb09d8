//! Builds the game, and answers the tools that run beside it.

use clicker_balance::tools::{self, Lists, Why};
use clicker_compiler::Sources;
use clicker_contract::TextKey;
use clicker_ide::Problem;
use clicker_page::Presented;
use clicker_site::{File, Options, archive};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::bots::BROKEN;
use crate::questions::Bytes;
use crate::{Answer, Engine, UNITS};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Build {
    /// Without this, Clicker's main.js takes the place of the theme's own.
    allows_scripts: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Built {
    game: Option<Game>,
    problems: Vec<Problem>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Game {
    id: String,
    title: String,
    /// Whether the theme has templates of HTML, which may hold script.
    has_own_markup: bool,
    has_own_main_script: bool,
    /// For each of its languages, the words of the page around it. No theme can change them.
    frames: Vec<(String, Vec<(&'static str, &'static str)>)>,
    files: Vec<(String, Bytes)>,
}

pub(crate) fn build(engine: &mut Engine, Build { allows_scripts }: Build) -> Answer<Built> {
    let mut compilation = engine.project.compile();
    let mut own_templates = Vec::new();
    if let Some(theme) = &mut compilation.theme {
        own_templates.extend(theme.templates().iter().map(|(name, _)| name.to_lowercase()));
        if !allows_scripts {
            theme.drop_template("main.js");
        }
    }
    let built = clicker_site::render(compilation, Options { inline: true, pwa: false });
    let problems = clicker_ide::problems(&built.sources, &built.diagnostics, UNITS);
    let Some((theme, files)) = built.game else { return Ok(Built { game: None, problems }) };
    let game = Game {
        id: clicker_game::ir::program(theme.rules()).id.clone(),
        title: theme.title().into(),
        has_own_markup: own_templates.iter().any(|name| name.ends_with(".html")),
        has_own_main_script: own_templates.iter().any(|name| name == "main.js"),
        frames: theme
            .in_each_language()
            .map(|it| (it.language().into(), frame_words(it.language())))
            .collect(),
        files: files.into_iter().map(|file| (file.name, Bytes(file.bytes.into()))).collect(),
    };
    engine.playing = Some((theme, built.sources));
    Ok(Built { game: Some(game), problems })
}

fn frame_words(language: &str) -> Vec<(&'static str, &'static str)> {
    let keys = TextKey::all()
        .filter(|key| key.is_of_frame() || [TextKey::UseSave, TextKey::Close].contains(key));
    keys.map(|key| (key.name(), key.in_language(language))).collect()
}

/// `modified` is the time of the last change, in seconds since 1970.
pub(crate) fn zip(engine: &mut Engine, modified: u32) -> Answer<Bytes> {
    let files = finished(engine, Options::default())?;
    archive::zip(&files, modified).map(Bytes).map_err(|error| error.to_string())
}

pub(crate) fn single(engine: &mut Engine, (): ()) -> Answer<Bytes> {
    Ok(Bytes(clicker_site::single_page(&finished(engine, Options { inline: true, pwa: false })?)))
}

fn finished(engine: &Engine, options: Options) -> Answer<Vec<File>> {
    let built = clicker_site::render(engine.project.compile(), options);
    if built.has_errors() {
        return Err(BROKEN.into());
    }
    Ok(built.game.ok_or(BROKEN)?.1)
}

pub(crate) fn lists(engine: &mut Engine, (): ()) -> Answer<Lists> {
    let (theme, _) = playing(engine)?;
    Ok(tools::lists(theme))
}

pub(crate) fn why(engine: &mut Engine, why: Why) -> Answer<Vec<[String; 3]>> {
    let (theme, _) = playing(engine)?;
    tools::why(theme, &why)
}

pub(crate) fn undefined(engine: &mut Engine, formulas: Vec<usize>) -> Answer<Vec<String>> {
    let (theme, sources) = playing(engine)?;
    Ok(tools::undefined(theme, sources, &formulas))
}

fn playing(engine: &Engine) -> Answer<&(Presented, Sources)> {
    Ok(engine.playing.as_ref().ok_or("The theme has not built yet.")?)
}
