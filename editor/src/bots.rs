//! The work of the bots, which may take minutes. The page stops it by ending the worker.

use std::path::Path;

use clicker_balance::render::History;
use clicker_balance::tools::{self, Jump};
use clicker_balance::{Change, Options};
use clicker_compiler::Theme;
use clicker_compiler::edit::{Rewrite, ThemeWriter};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::project::Project;
use crate::{Answer, reply};

pub(crate) const BROKEN: &str = "The text has a mistake. Mend that first.";

#[wasm_bindgen]
extern "C" {
    /// Set by web/editor/engine/worker.ts.
    #[wasm_bindgen(js_name = clickerProgress)]
    fn tell_progress(share: f64);
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", rename_all_fields = "camelCase")]
pub(crate) enum Question {
    Report {
        /// As the last answer gave it.
        history: String,
        /// One game for each bot, in place of the theme's number.
        is_first_look: bool,
    },
    /// For at most so many seconds.
    Tune(f64),
    Jump(Jump),
}

pub(crate) fn answer(project: &Project, question: Question) -> Answer {
    let compilation = clicker_compiler::compile_rules(project, Path::new(&project.main));
    let theme = compilation.theme.as_ref().ok_or(BROKEN)?;
    match question {
        Question::Report { history, is_first_look } => report(theme, &history, is_first_look),
        Question::Tune(seconds) => tune(theme, &compilation.writer(), seconds),
        Question::Jump(jump) => reply(tools::jump(theme, &jump)?),
    }
}

fn report(theme: &Theme, history: &str, is_first_look: bool) -> Answer {
    let mut options = Options::default();
    (options.seeds, options.progress) = (is_first_look.then_some(1), &|share| tell_progress(share));
    let data = json!(clicker_balance::balance(theme, &options));
    let mut history: History = serde_json::from_str(history).unwrap_or_default();
    let page = history.render(theme, data, "").map_err(|error| error.to_string())?;
    let is_whole = !is_first_look || theme.pacing().seeds == 1;
    reply(json!({ "page": page, "history": json!(history).to_string(), "isWhole": is_whole }))
}

fn tune(theme: &Theme, writer: &ThemeWriter, seconds: f64) -> Answer {
    let end = js_sys::Date::now() + seconds * 1000.0;
    let is_late = || js_sys::Date::now() >= end;
    let mut options = Options::default();
    options.is_cancelled = &is_late;
    let tuning = clicker_balance::tune(theme, writer, &options);
    let tuning = tuning.ok_or("The bots did not finish this game once in that time.")?;
    // `generators.stand.cost` is no help to someone who knows it as Sofa.
    let row = |Change { name, before, after, .. }: &Change| {
        let thing = name.split('.').nth(1).and_then(|id| theme.rules().find(id));
        let own = thing.map(|thing| format!("{}: ", theme.pacing().names[thing]));
        json!([own.unwrap_or_default() + name, before, after])
    };
    let rows = |changes: &[Change]| -> Value { changes.iter().map(row).collect() };
    let file = |Rewrite { path, new, .. }: &_| {
        json!([clicker_compiler::plain_path(path), String::from_utf8_lossy(new)])
    };
    reply(json!({
        "passes": tuning.passes,
        "wasStopped": is_late(),
        "changes": rows(&tuning.changes),
        "figures": rows(&tuning.figures),
        "misses": tuning.misses,
        "losses": tuning.losses,
        "files": tuning.files.iter().map(file).collect::<Value>(),
    }))
}
