//! A theme as forms show it: its values by path, with no text in sight.

mod bench;
pub(crate) mod edit;
pub(crate) mod languages;

use std::path::Path;

use clicker_balance::tools;
use clicker_compiler::language::{Property, Role, functions};
use clicker_contract::Translation;
use clicker_game::ir::{self, Kind};
use clicker_game::{Game, Num};
use clicker_ide::Problem;
use clicker_site::list;
use schemars::JsonSchema;
use serde::Serialize;

use crate::bots::BROKEN;
use crate::{Answer, Engine};

/// What does not depend on the game.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Language {
    /// JSON, with the notes that say which input a key takes.
    schema: String,
    /// The sections that hold things.
    sections: Vec<Section>,
    /// The tags of those that Clicker has the interface in.
    languages: Vec<&'static str>,
    /// Each with its help.
    functions: Vec<(&'static str, &'static str)>,
}

#[derive(Serialize, JsonSchema)]
struct Section {
    name: &'static str,
    properties: Vec<PropertyHelp>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct PropertyHelp {
    name: &'static str,
    help: &'static str,
    is_target: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Reading {
    /// JSON of all that is written. `None` if the text is too broken to be read.
    document: Option<String>,
    /// By id. It is empty while the theme has a mistake.
    names: Vec<(String, String)>,
    /// The id of each copy, and of its series.
    copies: Vec<(String, String)>,
    /// Each with the keys that lead to it.
    problems: Vec<(Problem, Vec<String>)>,
}

/// What a player's save can hold of a thing.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Saved {
    id: String,
    name: String,
    was: Vec<String>,
    /// The most that can be had at the start, if there is a most.
    limit: Option<f64>,
}

pub(crate) fn language(_: &mut Engine, (): ()) -> Answer<Language> {
    let kinds = Kind::ALL.iter().filter(|&&kind| kind != Kind::Choice);
    let sections = kinds.map(|&kind| {
        let role = Role::Thing(kind);
        let properties = role.properties().iter().map(|&it: &Property| PropertyHelp {
            name: it.name(),
            help: it.help(),
            is_target: role.is_target(it),
        });
        Section { name: kind.section(), properties: properties.collect() }
    });
    Ok(Language {
        schema: clicker_compiler::merged_schema().to_string(),
        sections: sections.collect(),
        languages: ["en"].into_iter().chain(Translation::all().iter().map(|it| it.tag)).collect(),
        functions: functions().map(|it| (it.name, it.help)).collect(),
    })
}

/// Finding the problems takes most of the time.
pub(crate) fn read(engine: &mut Engine, wants_problems: bool) -> Answer<Reading> {
    let compilation = clicker_compiler::compile(&engine.project, Path::new(&engine.project.main));
    let is_readable = !compilation.sources.themes().is_empty();
    let document = Some(compilation.writer()).filter(|_| is_readable).and_then(|it| it.document());
    Ok(Reading {
        document: document.map(|it| it.to_string()),
        names: compilation.theme.as_ref().map_or(Vec::new(), tools::names),
        copies: compilation.copies.iter().map(|it| (it.id.clone(), it.series.clone())).collect(),
        problems: if wants_problems { placed_problems(engine) } else { Vec::new() },
    })
}

fn placed_problems(engine: &mut Engine) -> Vec<(Problem, Vec<String>)> {
    let ide = engine.main_ide();
    let placed = ide.problems().iter().map(|problem| {
        (problem.clone(), problem.location.as_ref().map_or(Vec::new(), |it| ide.path_at(it)))
    });
    placed.collect()
}

/// The game's id, and its things.
pub(crate) fn saved(engine: &mut Engine, (): ()) -> Answer<(String, Vec<Saved>)> {
    let theme = engine.project.compile().theme.ok_or(BROKEN)?;
    let program = ir::program(theme.rules());
    let game = Game::new(theme.rules(), 0);
    let things = program.things.iter().zip(tools::names(&theme)).map(|(thing, (id, name))| Saved {
        id,
        name,
        was: thing.was.clone(),
        limit: Some(ir::eval(&game, &thing.limit)).filter(|&it| it < Num::MAX).map(Num::to_f64),
    });
    Ok((program.id.clone(), things.collect()))
}

pub(crate) fn cells(_: &mut Engine, text: String) -> Answer<Vec<Vec<String>>> {
    list::cells(&text)
}

/// With notes on what was left out.
pub(crate) fn rows(_: &mut Engine, text: String) -> Answer<(Vec<list::Row>, Vec<String>)> {
    list::read_typed(&text)
}
