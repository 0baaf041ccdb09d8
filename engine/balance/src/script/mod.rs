//! Runs the scripts of `clicker play`, a line at a time.

mod commands;
mod refusals;
mod words;

use std::io::BufRead;
use std::path::Path;

use clicker_compiler::{Diagnostic, Level, Message, Sources, Span, Theme, decode};
use clicker_game::Game;

pub const HELP: &str = "\
Commands, one a line (# starts a comment):
  click [N]               press the main button
  buy ID [N|max]          buy one, N, or as many as can be afforded
  sell ID [N|max]         sell goods, or sell units back
  use ID [N|max]          use an action or a reset, catch an event, enter a challenge, face a boss again, or start a cycle
  stop ID                 give up a challenge
  assign ID N             set how many work at a job
  choose ID CHOICE        answer an entry of the story
  wear ID                 put equipment on, in place of the longest worn
  remove ID               take it off
  set ID N                set a value that has `set`
  auto ID on|off          flip an automation switch
  seed N                  take luck from this seed from here on
  give ID N               hand over a gift, to set a scene
  wait DURATION           let time pass, such as 90s or 10min
  wait until CONDITION    let time pass, for up to 30 days
  away DURATION           leave the game and come back
  print FORMULA           print a number to 15 digits
  show FORMULA            print a number as the game shows it
  expect CONDITION        stop unless it holds";

/// Where a script's output goes.
pub trait Console {
    fn print(&self, line: &str);
    fn report(&self, message: &Message, sources: &Sources);
}

/// Why a script stopped.
struct Stop(Box<Message>);

impl Stop {
    fn new(span: impl Into<Option<Span>>, cause: impl Into<String>) -> Self {
        Self(Message::new(Level::Error, span, cause).into())
    }

    fn hint(self, hint: impl Into<clicker_compiler::Hint>) -> Self {
        Self(self.0.hint(hint).into())
    }
}

impl From<Vec<Diagnostic>> for Stop {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self(Message::from(&diagnostics[0]).into())
    }
}

struct Runner<'a, 'r> {
    theme: &'r Theme,
    sources: Sources,
    game: &'a mut Game<'r>,
    console: &'a dyn Console,
    /// How many of the theme's undefined formulas have been named.
    undefined: usize,
}

/// Says whether the script, which is called `path`, ran to its end. If not, `console` is told why.
pub fn run<'r>(
    theme: &'r Theme,
    sources: Sources,
    game: &mut Game<'r>,
    path: &Path,
    script: impl BufRead,
    console: &dyn Console,
) -> bool {
    let mut runner = Runner { theme, sources, game, console, undefined: 0 };
    let outcome = runner.lines(path, script);
    if let Err(Stop(message)) = &outcome {
        console.report(message, &runner.sources);
    }
    outcome.is_ok()
}

impl Runner<'_, '_> {
    fn lines(&mut self, path: &Path, script: impl BufRead) -> Result<(), Stop> {
        let shown = path.display();
        self.name_undefined();
        for (number, line) in (1..).zip(script.split(b'\n')) {
            let line = line
                .map_err(|error| Stop::new(None, format!("`{shown}` cannot be read: {error}")))?;
            let line = decode(&line).map_err(|_| {
                Stop::new(None, format!("{shown}:{number}: the script is not UTF-8 text"))
            })?;
            let line = self.sources.add_lines(path, number, line.trim_end().into());
            let outcome = self.line(line);
            self.name_undefined();
            self.game.take_notices();
            outcome?;
        }
        Ok(())
    }

    fn name_undefined(&mut self) {
        let news = self.game.undefined().iter().skip(self.undefined);
        for (label, span) in news.filter_map(|&formula| self.theme.origin(formula)) {
            self.console.report(&Message::undefined(label, span), &self.sources);
        }
        self.undefined = self.game.undefined().len();
    }
}
