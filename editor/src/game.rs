//! Builds the game, and answers the tools that run beside it.

use std::path::Path;

use clicker_balance::tools::{self, Why};
use clicker_game::ir::Slot;
use clicker_ide::Problem;
use clicker_site::{Options, archive};
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use crate::{Answer, Engine, UNITS, reply};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", rename_all_fields = "camelCase")]
pub(crate) enum Question {
    /// With a main.js of the theme's own, or with Clicker's in its place.
    Build {
        allows_scripts: bool,
    },
    /// With the time of the last change, in seconds since 1970.
    Zip(u32),
    Tools(()),
    Why(Why),
    Undefined(Vec<Slot>),
}

#[derive(Serialize)]
struct Built<'a> {
    game: Option<Game<'a>>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Game<'a> {
    id: &'a str,
    title: &'a str,
    /// Whether the theme has templates of HTML, which may hold script.
    has_own_markup: bool,
    has_own_main_script: bool,
    files: Vec<(&'a str, &'a Bytes)>,
}

impl Engine {
    pub(crate) fn answer_game(&mut self, question: Question) -> Answer {
        let playing = self.playing.as_ref().ok_or("The theme has not built yet.");
        match question {
            Question::Build { allows_scripts } => self.build(allows_scripts),
            Question::Zip(modified) => {
                let main = Path::new(&self.project.main);
                let built = clicker_site::build(&self.project, main, Options::default());
                let has_errors = built.has_errors();
                let (_, files) = built.game.filter(|_| !has_errors).ok_or(crate::bots::BROKEN)?;
                reply(Bytes::new(&archive::zip(&files, modified).map_err(|it| it.to_string())?))
            }
            Question::Tools(()) => reply(tools::choices(&playing?.0)),
            Question::Why(why) => reply(tools::why(&playing?.0, &why)?),
            Question::Undefined(formulas) => {
                let (theme, sources) = playing?;
                reply(tools::undefined(theme, sources, &formulas))
            }
        }
    }

    fn build(&mut self, allows_scripts: bool) -> Answer {
        let mut compilation =
            clicker_compiler::compile(&self.project, Path::new(&self.project.main));
        let mut own_templates = Vec::new();
        if let Some(theme) = &mut compilation.theme {
            own_templates.extend(theme.templates().iter().map(|(name, _)| name.to_lowercase()));
            if !allows_scripts {
                theme.drop_template("main.js");
            }
        }
        let built = clicker_site::render(compilation, Options { inline: true, pwa: false });
        let game = built.game.as_ref().map(|(theme, files)| Game {
            id: &clicker_game::ir::program(theme.rules()).id,
            title: theme.title(),
            has_own_markup: own_templates.iter().any(|name| name.ends_with(".html")),
            has_own_main_script: own_templates.iter().any(|name| name == "main.js"),
            files: files.iter().map(|file| (file.name, Bytes::new(&file.bytes))).collect(),
        });
        let problems = clicker_ide::problems(&built.sources, &built.diagnostics, UNITS);
        let answer = reply(Built { game, problems });
        if let Some((theme, _)) = built.game {
            self.playing = Some((theme, built.sources));
        }
        answer
    }
}
