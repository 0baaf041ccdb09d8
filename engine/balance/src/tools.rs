//! What the preview's drawer asks. Each gives JSON, or a sentence that says why not.

use clicker_compiler::{Message, Paint, Sources, Theme};
use clicker_game::ir::Slot;
use clicker_game::{Game, Kind, Style};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Bot;
use crate::play::{DAY, Moment, Playthrough, Shop, Who, seconds};
use crate::report::clock;

/// What the drawer's lists offer.
pub fn choices(theme: &Theme) -> Value {
    let rules = theme.rules();
    let ids = |kind| -> Vec<_> {
        let things = rules.things().filter(|&thing| rules.kind(thing) == kind);
        things.map(|thing| rules.id(thing)).collect()
    };
    json!({
        "currencies": ids(Kind::Currency),
        "milestones": ids(Kind::Milestone),
        "numbers": theme.explainable(),
        "players": theme.pacing().players.iter().map(|player| &player.name).collect::<Vec<_>>(),
    })
}

#[derive(Deserialize)]
pub struct Why {
    save: String,
    number: String,
}

/// How a number comes about in a saved game.
pub fn why(theme: &Theme, why: &Why) -> Result<Value, String> {
    let rules = theme.rules();
    let (game, _) = Game::load(rules, &why.save).map_err(|error| error.to_string())?;
    let steps = theme.explain(&game, &why.number).ok_or("There is no such number.")?;
    let rows = steps.iter().map(|step| {
        json!([step.label, step.sign, rules.number_format().show(step.value, Style::Factor)])
    });
    Ok(rows.collect())
}

/// Names the formulas that have met an undefined operation in the page's game.
pub fn undefined(theme: &Theme, sources: &Sources, formulas: &[Slot]) -> Value {
    let origins = formulas.iter().filter_map(|&formula| theme.origin(formula));
    let messages = origins.map(|(label, span)| Message::undefined(label, span));
    messages.map(|message| message.render(sources, Paint::Plain)).collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Jump {
    Minute(f64),
    Milestone(String),
    /// A player's first visit of a day, from 1.
    Day(String, f64),
}

/// A game at a moment: greedy's, or where the theme has players, the first one's before a milestone.
pub fn jump(theme: &Theme, jump: &Jump) -> Result<Value, String> {
    let shop = Shop::new(theme.rules(), theme.pacing());
    let (who, moment) = match jump {
        Jump::Minute(minute) => (Bot::Greedy.into(), Moment::At(minute * 60.0)),
        Jump::Day(name, day) => (crate::find(&shop, name)?, Moment::At((day - 1.0) * seconds(DAY))),
        Jump::Milestone(id) => {
            let milestone = theme.rules().find(id).ok_or("There is no such milestone.")?;
            (shop.judges()[0], Moment::Before(milestone))
        }
    };
    let (name, kind) = (shop.name_of(who), if let Who::Bot(_) = who { "bot" } else { "player" });
    let (game, time) = Playthrough::new(&shop, who, 1).jump(moment).ok_or_else(|| {
        format!("The {name} {kind} does not get there in four times the [balance] duration.")
    })?;
    let note = format!("This is {name}'s game after {}.", clock(seconds(time)));
    Ok(json!({ "save": game.save(None), "note": note }))
}
