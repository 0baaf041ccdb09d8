//! What the preview's drawer asks. A refusal is a sentence that says why.

use clicker_compiler::{Message, Paint, Sources, Theme};
use clicker_game::{Game, Kind, Style};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Bot;
use crate::play::{DAY, Moment, Playthrough, Shop, Who, seconds};
use crate::report::clock;

/// What the drawer's lists offer.
#[derive(Serialize, JsonSchema)]
pub struct Lists {
    currencies: Vec<String>,
    milestones: Vec<String>,
    numbers: Vec<String>,
    players: Vec<String>,
    /// What the player sees each thing called, by id.
    names: Vec<(String, String)>,
}

pub fn lists(theme: &Theme) -> Lists {
    Lists {
        currencies: ids_of(theme, Kind::Currency),
        milestones: ids_of(theme, Kind::Milestone),
        numbers: theme.explainable(),
        players: theme.pacing().players.iter().map(|player| player.name.clone()).collect(),
        names: names(theme),
    }
}

/// Each thing's id and name.
pub fn names(theme: &Theme) -> Vec<(String, String)> {
    let rules = theme.rules();
    rules.things().map(|it| (rules.id(it).into(), theme.pacing().names[it].clone())).collect()
}

fn ids_of(theme: &Theme, kind: Kind) -> Vec<String> {
    let rules = theme.rules();
    rules
        .things()
        .filter(|&thing| rules.kind(thing) == kind)
        .map(|thing| rules.id(thing).into())
        .collect()
}

#[derive(Deserialize, JsonSchema)]
pub struct Why {
    save: String,
    number: String,
}

/// How a number comes about in a saved game: a label, a sign and a number for each step.
pub fn why(theme: &Theme, why: &Why) -> Result<Vec<[String; 3]>, String> {
    let rules = theme.rules();
    let (game, _) = Game::load(rules, &why.save).map_err(|error| error.to_string())?;
    let steps = theme.explain(&game, &why.number).ok_or("There is no such number.")?;
    let rows = steps.into_iter().map(|step| {
        [step.label, step.sign.into(), rules.number_format().show(step.value, Style::Factor)]
    });
    Ok(rows.collect())
}

/// Names the formulas that have met an undefined operation in the page's game.
pub fn undefined(theme: &Theme, sources: &Sources, formulas: &[usize]) -> Vec<String> {
    let origins = formulas.iter().filter_map(|&formula| theme.origin(formula.into()));
    let messages = origins.map(|(label, span)| Message::undefined(label, span));
    messages.map(|message| message.render(sources, Paint::Plain)).collect()
}

#[derive(Serialize, JsonSchema)]
pub struct Jumped {
    pub save: String,
    /// Whose game it is, and after how long.
    pub note: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Jump {
    Minute(f64),
    Milestone(String),
    /// A player's first visit of a day, from 1.
    Day(String, f64),
}

/// A game at a moment: greedy's, or where the theme has players, the first one's before a milestone.
pub fn jump(theme: &Theme, jump: &Jump) -> Result<Jumped, String> {
    let shop = Shop::new(theme.rules(), theme.pacing());
    let (who, moment) = match jump {
        Jump::Minute(minute) => (Bot::Greedy.into(), Moment::At(minute * 60.0)),
        Jump::Day(name, day) => (crate::find(&shop, name)?, Moment::At((day - 1.0) * seconds(DAY))),
        Jump::Milestone(id) => {
            let milestone = theme.rules().find(id).ok_or("There is no such milestone.")?;
            (shop.judges()[0], Moment::Before(milestone))
        }
    };
    let name = shop.name_of(who);
    let kind = if let Who::Bot(_) = who { "bot" } else { "player" };
    let (game, time) = Playthrough::new(&shop, who, 1).jump(moment).ok_or_else(|| {
        format!("The {name} {kind} does not get there in four times the [balance] duration.")
    })?;
    let note = format!("This is {name}'s game after {}.", clock(seconds(time)));
    Ok(Jumped { save: game.save(None), note })
}
