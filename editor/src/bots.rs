//! The work of the bots, which may take minutes. The page stops it by ending the worker.

use std::path::PathBuf;

use clicker_balance::render::History;
use clicker_balance::tools::{self, Jump, Jumped};
use clicker_balance::{Options, Wish};
use clicker_compiler::Theme;
use clicker_compiler::edit::Rewrite;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Answer, Engine};

pub(crate) const BROKEN: &str = "The game has a mistake. Mend that first.";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReportWanted {
    /// As the last answer gave it.
    history: String,
    /// One game for each bot, in place of the theme's number.
    is_first_look: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    page: String,
    history: String,
    is_whole: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tuning {
    passes: bool,
    was_stopped: bool,
    changes: Vec<Change>,
    figures: Vec<Change>,
    misses: Vec<String>,
    losses: Vec<String>,
    /// The new text of each, by path.
    files: Vec<(PathBuf, String)>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Pacing {
    verdict: String,
    changes: Vec<Change>,
    additions: Vec<String>,
    notes: Vec<String>,
    /// With none, the game passes.
    misses: Vec<String>,
    /// The new text of each, by path.
    files: Vec<(PathBuf, String)>,
}

#[derive(Serialize, JsonSchema)]
struct Change {
    name: String,
    before: String,
    after: String,
}

pub(crate) fn report(engine: &mut Engine, wanted: ReportWanted) -> Answer<Report> {
    let compilation = engine.project.compile();
    let writer = compilation.writer();
    let theme = compilation.theme.ok_or(BROKEN)?;
    let seeds = if wanted.is_first_look { Some(1) } else { None };
    let options = Options { seeds, progress: &engine.host.progress, ..Options::default() };
    let data = json!(clicker_balance::balance(&theme, &writer, &options));
    let mut history: History = serde_json::from_str(&wanted.history).unwrap_or_default();
    let page = history.render(&theme, data, "").map_err(|error| error.to_string())?;
    let is_whole = !wanted.is_first_look || theme.pacing().seeds == 1;
    Ok(Report { page, history: json!(history).to_string(), is_whole })
}

/// It searches for at most `seconds`.
pub(crate) fn tune(engine: &mut Engine, seconds: f64) -> Answer<Tuning> {
    let compilation = engine.project.compile();
    let theme = compilation.theme.as_ref().ok_or(BROKEN)?;
    let now = engine.host.now;
    let end = now() + seconds * 1000.0;
    let options = Options { is_cancelled: &|| now() >= end, ..Options::default() };
    let tuning = clicker_balance::tune(theme, &compilation.writer(), &options);
    let tuning = tuning.ok_or("The bots did not finish this game once in that time.")?;
    Ok(Tuning {
        passes: tuning.passes,
        was_stopped: now() >= end,
        changes: tuning.changes.into_iter().map(|change| with_name(theme, change)).collect(),
        figures: tuning.figures.into_iter().map(|change| with_name(theme, change)).collect(),
        misses: tuning.misses,
        losses: tuning.losses,
        files: texts(tuning.files),
    })
}

pub(crate) fn pace(engine: &mut Engine, wish: Wish) -> Answer<Pacing> {
    let compilation = engine.project.compile();
    let theme = compilation.theme.as_ref().ok_or(BROKEN)?;
    let options = Options { progress: &engine.host.progress, ..Options::default() };
    let paced = clicker_balance::pace(theme, &compilation.writer(), wish, &options)?;
    Ok(Pacing {
        verdict: paced.verdict,
        changes: paced.changes.into_iter().map(|change| with_name(theme, change)).collect(),
        additions: paced.additions,
        notes: paced.notes,
        misses: paced.misses,
        files: texts(paced.files),
    })
}

fn texts(files: Vec<Rewrite>) -> Vec<(PathBuf, String)> {
    files.into_iter().map(|file| (file.path, String::from_utf8_lossy(&file.new).into())).collect()
}

/// `generators.stand.cost` is no help to someone who knows it as Sofa.
fn with_name(theme: &Theme, change: clicker_balance::Change) -> Change {
    let clicker_balance::Change { mut name, before, after } = change;
    if let [_, id, key] = name.splitn(3, '.').collect::<Vec<_>>()[..]
        && let Some(thing) = theme.rules().find(id)
    {
        name = format!("{}: {key}", theme.pacing().names[thing]);
    }
    Change { name, before, after }
}

pub(crate) fn jump(engine: &mut Engine, jump: Jump) -> Answer<Jumped> {
    let theme = engine.project.compile().theme.ok_or(BROKEN)?;
    tools::jump(&theme, &jump)
}
