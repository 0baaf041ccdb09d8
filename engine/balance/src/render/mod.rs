//! The balance report, for the terminal and as a page.

mod chart;
mod timeline;

use anstyle::{AnsiColor, Style};
use clicker_page::Presented;
use minijinja::value::Serde;
use minijinja::{Environment, Error, Value, context};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::report::clock;

/// What the preview adds to the page.
pub struct Live<'a> {
    /// The report before the last change.
    pub previous: Option<&'a Json>,
    pub build: &'a str,
}

/// The last report, and the last before it that was another.
#[derive(Default, Serialize, Deserialize)]
pub struct History {
    last: Option<Json>,
    before: Option<Json>,
}

impl History {
    /// Draws the next report with the one before behind it.
    pub fn render(
        &mut self,
        theme: &Presented,
        report: Json,
        build: &str,
    ) -> Result<String, Error> {
        // A change that moves no figure, as of a comment, leaves the comparison as it was.
        let has_same_figures = |last: &Json| {
            ["bots", "players", "rules", "targets"].iter().all(|&key| last[key] == report[key])
        };
        if !self.last.as_ref().is_some_and(has_same_figures) {
            self.before = self.last.take();
        }
        let report = self.last.insert(report);
        html(theme, report, Some(Live { previous: self.before.as_ref(), build }))
    }
}

fn templates() -> Environment<'static> {
    let mut environment = clicker_templates::environment(clicker_templates::REPORT);
    environment.add_filter("clock", |seconds: Option<f64>| match seconds {
        Some(seconds) if seconds < 0.0 => format!("−{}", clock(-seconds)),
        seconds => seconds.map_or("never".into(), clock),
    });
    environment.add_filter("prose", |text: &str| {
        let parts = text.split('`').map(minijinja::HtmlEscape).enumerate();
        let parts = parts.map(|(index, part)| {
            if index % 2 == 1 { format!("<code>{part}</code>") } else { part.to_string() }
        });
        Value::from_safe_string(parts.collect())
    });
    environment.add_filter("pad", |text: &str, width: usize| format!("{text:width$}"));
    environment.add_filter("paint", |text: &str, colour: &str| {
        let style = match colour {
            "green" => AnsiColor::Green.on_default(),
            "red" => AnsiColor::Red.on_default().bold(),
            "yellow" => AnsiColor::Yellow.on_default().bold(),
            _ => Style::new().bold(),
        };
        // The author's text must not steer the terminal, here or in `plain`.
        format!("{style}{}{style:#}", text.replace(char::is_control, " "))
    });
    environment.add_filter("plain", |text: &str| text.replace(char::is_control, " "));
    environment
}

/// That of the first player, or else greedy's.
fn main_game(report: &Json) -> &Json {
    report["players"].as_object().and_then(|players| players.values().next()).unwrap_or(report)
}

pub fn text(theme: &Presented, report: &Json) -> Result<String, Error> {
    let variables = context! {
        theme => Value::from(Serde(theme.page())),
        slices => Value::from(Serde(timeline::slices(main_game(report)))),
        ..Value::from(Serde(report))
    };
    templates().get_template("report.txt")?.render(variables)
}

pub fn html(theme: &Presented, report: &Json, live: Option<Live>) -> Result<String, Error> {
    // Times to another goal say nothing about these.
    let is_comparable = |previous: &&Json| previous["goal"] == report["goal"];
    let before = live.as_ref().and_then(|live| live.previous);
    let previous = before.filter(is_comparable);
    let format = theme.rules().number_format();
    let players = report["players"].as_object().into_iter().flatten().map(|(name, player)| {
        let income = chart::player_income(
            player,
            before.and_then(|before| before["players"].get(name)),
            format,
        );
        (
            name.clone(),
            json!({ "income": income, "timeline": timeline::drawings(player, &report["names"]) }),
        )
    });
    let variables = context! {
        theme => Value::from(Serde(theme.page())),
        income_chart => Value::from(Serde(chart::income(report, before, format))),
        main_timeline => Value::from(Serde(timeline::drawings(main_game(report), &report["names"]))),
        player_charts => Value::from(Serde(players.collect::<Json>())),
        has_before => before.is_some(),
        payback_chart => Value::from(Serde(chart::payback(report))),
        previous => Value::from(Serde(previous)),
        build => live.map(|live| live.build),
        ..Value::from(Serde(report))
    };
    templates().get_template("report.html")?.render(variables)
}
