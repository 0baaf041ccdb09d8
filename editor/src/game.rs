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
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    Build(()),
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
struct Game<'a> {
    id: &'a str,
    title: &'a str,
    files: Vec<(&'a str, &'a Bytes)>,
}

impl Engine {
    pub(crate) fn answer_game(&mut self, question: Question) -> Answer {
        let playing = self.playing.as_ref().ok_or("The theme has not built yet.");
        match question {
            Question::Build(()) => self.build(),
            Question::Zip(modified) => {
                let main = Path::new(&self.project.main);
                let built = clicker_site::build(&self.project, main, Options::default());
                let (_, files) = built.game.ok_or(crate::bots::BROKEN)?;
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

    fn build(&mut self) -> Answer {
        let options = Options { inline: true, pwa: false };
        let built = clicker_site::build(&self.project, Path::new(&self.project.main), options);
        let game = built.game.as_ref().map(|(theme, files)| Game {
            id: &clicker_game::ir::program(theme.rules()).id,
            title: theme.title(),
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
