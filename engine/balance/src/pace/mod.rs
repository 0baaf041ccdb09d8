//! Supplies the numbers that make a game last as long as its author wants.
//!
//! There are two ways to a game. `forward` prices each thing afresh, by playing up to its time.
//! `stretch` keeps a game that already works, and changes how fast it runs. The bots judge both.

mod account;
mod beats;
mod draft;
mod fill;
mod forward;
mod mend;
mod review;
mod schedule;
mod settings;
mod stretch;

use clicker_compiler::Theme;
use clicker_compiler::edit::{Rewrite, ThemeWriter};
use clicker_game::ir::{self, Kind};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::numbers::Source;
use crate::runner::Runner;
use crate::{Change, Options};
use draft::Draft;
use forward::Style;
pub use forward::price_newcomers;
use review::Review;

const DAY: f64 = 86_400.0;
const SHORTEST: f64 = 120.0;
const LONGEST: f64 = 30.0 * DAY;
const MOST_THINGS: usize = 1_000;
const MOST_VISITS: u64 = 24;
const USUAL_VISITS: u64 = 3;
/// A game that is stretched by more than this has lost its shape.
const MOST_STRETCH: f64 = 4.0;
/// Once a game keeps every promise, so many more are tried for one with fewer dull stretches.
const TRIES_FOR_BETTER: usize = 2;
/// At most this much of `dominance`'s logarithm goes with each step to a meeker style.
const DOMINANCE_A_STYLE: f64 = 0.25;

/// What the author asks for.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Wish {
    /// In seconds.
    pub length: f64,
    /// In a day. With none, a game of under a day is played at one sitting.
    pub visits: Option<u64>,
    /// Whether to add what a game that is too short for its length lacks.
    pub fill: bool,
}

/// A theme with its new numbers.
pub struct Paced {
    /// How long it now lasts, and for whom, as a sentence.
    pub verdict: String,
    pub changes: Vec<Change>,
    /// What was added, each in words.
    pub additions: Vec<String>,
    pub notes: Vec<String>,
    /// Each promise that it does not keep, and why.
    pub misses: Vec<String>,
    /// Each file that the changes are in.
    pub files: Vec<Rewrite>,
}

impl Paced {
    /// `clicker balance` then passes too.
    pub fn passes(&self) -> bool {
        self.misses.is_empty()
    }
}

#[derive(Clone, Copy)]
struct Pacer<'a> {
    /// With its visits settled.
    wish: Wish,
    runner: Runner<'a>,
}

#[derive(Clone, Copy)]
enum Method {
    Forward(Style),
    Stretch(stretch::Style),
}

struct Candidate {
    draft: Draft,
    review: Review,
}

/// Paces the theme whose text `writer` has. Of `options` it heeds `progress` and `is_cancelled`.
/// A refusal is a sentence that says why.
pub fn pace(
    theme: &Theme,
    writer: &ThemeWriter,
    wish: Wish,
    options: &Options,
) -> Result<Paced, String> {
    let source = Source { theme, writer };
    let pacer =
        Pacer { wish: settled(wish, theme)?, runner: Runner::threaded(options.is_cancelled) };
    let old_length = pacer.length_of(theme);
    let base = pacer.with_settings(source)?;
    let (filled, shortage) = pacer.filled(&base)?;

    let methods = pacer.methods(source, old_length);
    let mut best: Option<Candidate> = None;
    let mut tries_left = TRIES_FOR_BETTER;
    let mut next = 0;
    for (index, &method) in methods.iter().enumerate() {
        let is_pointless = match method {
            Method::Forward(_) => index < next,
            // Each stretch is as dull as the last.
            Method::Stretch(_) => tries_left < TRIES_FOR_BETTER,
        };
        if is_pointless {
            continue;
        }
        let candidate = match method {
            Method::Forward(style) => pacer.forward(&filled, style),
            Method::Stretch(style) => pacer.stretch(&base, style),
        };
        if (options.is_cancelled)() {
            return Err("Pacing was stopped, and nothing was changed.".into());
        }
        (options.progress)((index + 1) as f64 / methods.len() as f64);
        if let (Method::Forward(_), Some(Candidate { review, .. })) = (method, &candidate) {
            // The next style or two would still be too bold.
            next = index + 1 + (review.excess_dominance() / DOMINANCE_A_STYLE).min(2.0) as usize;
        }
        best = best
            .into_iter()
            .chain(candidate)
            .min_by(|a, b| a.review.cost().total_cmp(&b.review.cost()));
        if let Some(Candidate { review, .. }) = best.as_ref().filter(|it| it.review.broken == 0.0) {
            if review.dullness == 0.0 || tries_left == 0 {
                break;
            }
            tries_left -= 1;
        }
    }
    let best = best.ok_or("No numbers that were tried make a game that can be played.")?;
    let draft = pacer.with_targets(best, theme, old_length)?;
    let review = pacer.review(&draft, draft.theme.pacing().seeds);
    if (options.is_cancelled)() {
        return Err("Pacing was stopped, and nothing was changed.".into());
    }
    Ok(pacer.account(source, &draft, &review, shortage))
}

fn settled(mut wish: Wish, theme: &Theme) -> Result<Wish, String> {
    if !(SHORTEST..=LONGEST).contains(&wish.length) {
        return Err("A game can be paced to last from 2 minutes to 30 days.".into());
    }
    if theme.rules().things().count() > MOST_THINGS {
        return Err(format!("A game of over {MOST_THINGS} things cannot be paced."));
    }
    match wish.visits {
        Some(_) if wish.length < DAY => {
            return Err("Visits are for a game that lasts a day or more.".into());
        }
        Some(visits) if !(1..=MOST_VISITS).contains(&visits) => {
            return Err(format!("A player makes from 1 to {MOST_VISITS} visits a day."));
        }
        None if wish.length >= DAY => wish.visits = visits_in(theme).or(Some(USUAL_VISITS)),
        _ => {}
    }
    Ok(wish)
}

fn visits_in(theme: &Theme) -> Option<u64> {
    theme.pacing().players.first().map(|player| player.visits)
}

impl Pacer<'_> {
    /// The likeliest first.
    fn methods(self, source: Source, old_length: Option<f64>) -> Vec<Method> {
        let forward = Style::all(self.wish).into_iter().map(Method::Forward);
        let stretch = stretch::Style::ALL.map(Method::Stretch).into_iter();
        let is_near = old_length.is_some_and(|old| {
            (1.0 / MOST_STRETCH..=MOST_STRETCH).contains(&(self.wish.length / old))
        });
        let has_same_player = visits_in(source.theme).is_some() == self.wish.visits.is_some();
        if !has_same_player || !(is_near || has_a_design(source)) {
            forward.collect()
        } else if is_near && has_a_design(source) && !self.wish.fill {
            stretch.chain(forward).collect()
        } else {
            forward.chain(stretch).collect()
        }
    }

    /// By how much a time may miss the length.
    fn leeway(self) -> f64 {
        if self.wish.visits.is_some() { 1.0 / 6.0 } else { 0.1 }
    }
}

/// Whether the game's numbers are tied to each other in ways that pricing it afresh would undo.
fn has_a_design(source: Source) -> bool {
    let program = ir::program(source.theme.rules());
    let is_tied = program.things.iter().any(|thing| {
        matches!(thing.kind, Kind::Reset | Kind::Challenge | Kind::Fight)
            || !thing.sale.is_empty()
            || thing.price().iter().any(|share| share.stock != program.main_stock)
    });
    is_tied || draft::ending_threshold(source).is_some_and(|it| it.number.is_fixed)
}
