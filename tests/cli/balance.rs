use std::fs;
use std::path::Path;

use clicker_balance::Bot;
use serde_json::{Value, json};

use crate::{Desk, LEMONADE, clicker, hour_long_themes, repository};

/// The exit code and the JSON of `clicker balance`.
pub(crate) fn balance(theme: &Path, flags: &[&str]) -> (i32, Value) {
    let output = clicker().arg("balance").arg(theme).arg("--json").args(flags).output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

fn classic() -> String {
    fs::read_to_string(repository("examples/classic.toml")).unwrap()
}

/// When a bot's median game first buys each thing, in seconds.
fn first_purchases<'a>(report: &'a Value, bot: &str) -> Vec<(&'a str, f64)> {
    let moments =
        report["timeline"].as_array().unwrap().iter().filter(|moment| moment["kind"] == "purchase");
    moments
        .filter_map(|moment| {
            Some((moment["thing"].as_str()?, moment["bots"][bot]["median"].as_f64()?))
        })
        .collect()
}

fn assert_passes_the_default_rules(code: i32, report: &Value) {
    let game = &report["game"];
    assert_eq!((code, &report["seeds"]), (0, &20.into()), "{game}: {}", report["rules"]);
    let defaults = [
        ("first_purchase", 30.0),
        ("first_novelty", 120.0),
        ("first_choice", 300.0),
        ("dead_time", 60.0),
        ("dead_time_late", 180.0),
        ("dominance", 1.5),
    ];
    for (rule, limit) in defaults {
        assert_eq!(report["rules"][rule]["limit"], limit, "{game} changes {rule}");
    }
}

#[test]
fn the_games_of_an_hour_are_well_paced() {
    for theme in hour_long_themes() {
        let (code, report) = balance(&theme, &["--bots", "greedy,cheapest"]);
        assert_passes_the_default_rules(code, &report);
        assert_eq!(report["warnings"], json!([]), "{theme:?}");
        for (rule, minutes) in [("novelty", 8.0), ("doubling", 10.0), ("longest_wait", 4.0)] {
            assert_eq!(report["rules"][rule]["limit"], minutes * 60.0, "{theme:?}: {rule}");
        }
        let (game, timeline) = (&report["game"], report["timeline"].as_array().unwrap());
        assert!(
            timeline
                .iter()
                .any(|moment| moment["kind"] == "milestone" && moment["thing"] == report["goal"])
        );
        let ending = report["bots"]["greedy"]["goal"]["median"].as_f64().unwrap();
        assert!((45.0..=90.0).contains(&(ending / 60.0)), "{game} ends after {ending} s");
        let quarters: Vec<_> = first_purchases(&report, "greedy")
            .iter()
            .map(|(_, at)| (at / ending * 4.0) as u8)
            .collect();
        assert!(
            (0..4).all(|quarter| quarters.contains(&quarter)),
            "{game}: new things in {quarters:?}"
        );
    }
}

#[test]
fn the_game_of_two_weeks_fits_a_casual_player() {
    const DAY: f64 = 86_400.0;
    let (code, report) = balance(&repository("themes/dusk.toml"), &["--bots", "greedy"]);
    assert_eq!((code, &report["warnings"]), (0, &json!([])));
    let (casual, daily) = (&report["players"]["casual"], &report["players"]["daily"]);
    let days = |seconds: &Value| seconds.as_f64().unwrap() / DAY;
    assert!((1.0..3.0).contains(&days(&casual["runs"][0]["end"])), "{}", casual["runs"][0]);
    assert!(days(&casual["rules"]["novelty"]["value"]) <= 2.0);
    assert!((9.0..18.0).contains(&days(&casual["goal"]["median"])), "{}", casual["goal"]);
    assert!(daily["goal"]["median"].is_number());
}

#[test]
fn the_village_takes_hours_and_the_story_minutes() {
    for (name, minutes) in [("village", 120.0..300.0), ("story", 10.0..30.0)] {
        let theme = repository(&format!("themes/{name}.toml"));
        let (code, report) = balance(&theme, &["--bots", "greedy,cheapest"]);
        assert_eq!((code, &report["warnings"]), (0, &json!([])), "{name}");
        let ending = report["bots"]["greedy"]["goal"]["median"].as_f64().unwrap() / 60.0;
        assert!(minutes.contains(&ending), "{name} ends after {ending} minutes");
    }
}

#[test]
fn the_barrow_takes_two_hours() {
    let (code, report) = balance(&repository("themes/barrow.toml"), &["--bots", "greedy,cheapest"]);
    assert_eq!(code, 0, "{}", report["rules"]);
    let ending = report["bots"]["greedy"]["goal"]["median"].as_f64().unwrap() / 60.0;
    assert!((108.0..132.0).contains(&ending), "{ending} minutes");
}

#[test]
fn the_fen_takes_a_week_and_its_activities_are_a_choice() {
    let (code, report) = balance(&repository("themes/fen.toml"), &["--bots", "greedy"]);
    assert_eq!(code, 0, "{}", report["rules"]);
    assert_eq!(report["rules"]["first_choice"]["value"], 0.0);
    let ending = report["players"]["casual"]["goal"]["median"].as_f64().unwrap() / 86_400.0;
    assert!((6.0..8.0).contains(&ending), "{ending} days");
}

#[test]
fn the_starter_is_well_paced() {
    let desk = Desk::with(&[]);
    desk.clicker("new mine").assert().success();
    let (code, report) = balance(&desk.path("mine/mine.toml"), &[]);
    assert_passes_the_default_rules(code, &report);
}

#[test]
fn the_classic_recipe_fails_dominance() {
    let (code, report) =
        balance(&repository("examples/classic.toml"), &["--bots", "greedy,cheapest"]);
    let dominance = &report["rules"]["dominance"];
    assert_eq!((code, &dominance["pass"]), (1, &false.into()));
    assert!((dominance["value"].as_f64().unwrap() - 3.4).abs() < 0.15, "{dominance}");
}

#[test]
fn cheapest_climbs_the_classic_generators_as_other_models_do() {
    let desk = Desk::with(&[("a.toml", &(classic() + "[balance]\nclicks_per_second = 1"))]);
    let report = balance(&desk.path("a.toml"), &["--bots", "cheapest"]).1;
    let firsts = first_purchases(&report, "cheapest");
    for (id, expected) in
        [("g1", 10.0), ("g2", 360.0), ("g3", 960.0), ("g4", 1920.0), ("g5", 3600.0)]
    {
        let at = firsts.iter().find(|(thing, _)| *thing == id).unwrap().1;
        assert!((at / expected - 1.0).abs() < 0.1, "{id} at {at} s");
    }
}

#[test]
fn each_planted_fault_is_named() {
    let faults = [
        ("click.earns = 0.1", "The start is slow", "lower the cost of `g1`"),
        (
            "generators = { g1.limit = 5, g2.limit = 1, g3.cost = 3000, g4.cost = 9000 }\nupgrades = { u3.cost = 200, u4.cost = 4000 }",
            "nothing is affordable",
            "lower the cost of",
        ),
        ("generators.g3.each = 'generators.earns *= 1.5'", "Growth is runaway", "`g3`"),
        ("generators.g2 = { earns = 400, growth = 1.05 }", "`g2` is dominant", ""),
        ("upgrades.trinket.cost = 20", "`trinket` is useless", "nothing comes of having it"),
        (
            "generators.dud = { cost = 900, earns = 0.00001 }",
            "`dud` is useless",
            "the goal without it",
        ),
    ];
    let desk = Desk::with(&[("classic.toml", &classic())]);
    let report = |change: &str| {
        desk.write(
            "a.toml",
            format!(
                "extends = 'classic.toml'\nbalance = {{ duration = '40min', seeds = 2 }}\n{change}"
            ),
        );
        String::from_utf8(desk.clicker("balance a.toml --bots greedy").output().unwrap().stdout)
            .unwrap()
    };
    let sound = report("");
    for (change, name, advice) in faults {
        let report = report(change);
        assert!(
            report.contains(name) && report.contains(advice) && !sound.contains(name),
            "{change}\n{report}"
        );
    }
}

#[test]
fn a_goal_that_is_never_reached_is_no_pass() {
    let desk = Desk::with(&[(
        "a.toml",
        &format!("{LEMONADE}[balance]\nduration = '5min'\ngoal = 'cups >= 1e30'"),
    )]);
    let (code, report) = balance(&desk.path("a.toml"), &["--seeds", "3", "--bots", "greedy"]);
    assert_eq!((code, &report["bots"]["greedy"]["goal"]["median"]), (1, &Value::Null));
    assert!(
        (report["game_hours"].as_f64().unwrap() - 1.0).abs() < 0.01,
        "three games of 4 × 5 minutes"
    );
    assert_eq!(report["rules"]["dead_time_late"]["measured"], "not applicable");
}

#[test]
fn greedy_sells_to_move_a_worker_to_another_job() {
    let theme = "game.id = 'jobs'
        currencies = { food = {}, wood = {}, hands.start = 3 }
        generators.farmer = { cost.hands = 1, growth = 1, sell = 1, earns = 1 }
        generators.sawyer = { cost.hands = 1, growth = 1, sell = 1, earns.wood = 1, unlock = 'time >= 60' }
        upgrades.hall = { cost.wood = 100, effect = 'click.earns *= 2' }
        balance = { duration = '5min', goal = 'hall' }";
    let desk = Desk::with(&[("a.toml", theme)]);
    let script =
        String::from_utf8(desk.clicker("balance --trace greedy:1").output().unwrap().stdout)
            .unwrap();
    assert!(script.contains("sell farmer\nbuy sawyer") && script.contains("buy hall"));
    assert!(script.matches("sell ").count() <= 5, "it does not swap back and forth");
    desk.clicker("play a.toml").stdin(script).assert().success();
}

#[test]
fn the_report_shows_each_run_between_resets() {
    let report = balance(&repository("themes/space.toml"), &["--seeds", "1", "--bots", "greedy"]).1;
    let first = &report["runs"][0];
    assert_eq!((&first["reset"], &first["start"]), (&"warp_jump".into(), &0.0.into()));
    assert_eq!(first["end"], report["targets"]["warp_jump >= 1"]["value"]);
    assert!(first["gave"]["star_charts"].is_string());
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let with = |threads| {
        balance(&repository("themes/sushi.toml"), &["--seeds", "3", "--threads", threads])
    };
    assert!(with("1") == with("3"));
}

#[test]
fn without_each_says_what_a_thing_is_worth() {
    let report = balance(
        &repository("themes/sushi.toml"),
        &["--seeds", "3", "--bots", "greedy", "--without-each"],
    )
    .1;
    let delay = |id: &str| {
        report["without_each"].as_array().unwrap().iter().find(|row| row["thing"] == id).unwrap()["delay"].as_f64()
    };
    assert_eq!(delay("rice"), None);
    let [tamago, stools] = ["tamago", "stools"].map(|id| delay(id).unwrap());
    assert!(0.0 < tamago && tamago < stools);
}

#[test]
fn a_trace_replays_to_the_bots_exact_state() {
    let desk = Desk::with(&[]);
    for (path, &bot) in hour_long_themes()
        .iter()
        .rev()
        .zip([Bot::Greedy, Bot::Random, Bot::Greedy, Bot::Cheapest].iter().cycle())
    {
        let script = clicker()
            .arg("balance")
            .arg(path)
            .args(["--trace", &format!("{bot}:7")])
            .output()
            .unwrap()
            .stdout;
        desk.clicker("play --save end.json").arg(path).stdin(script).assert().success();
        let theme = clicker_page::compile(&crate::Plain, path).theme.unwrap();
        assert_eq!(
            desk.read("end.json"),
            clicker_balance::trace(&theme, &bot.to_string(), 7).unwrap().save
        );

        // A game that is not written down skips its idle looks, and must be the same game.
        let written = clicker_balance::trace(&theme, "greedy", 1).unwrap().save;
        let ticks = serde_json::from_str::<serde_json::Value>(&written).unwrap()["ticks"].as_f64();
        let end = clicker_balance::tools::Jump::Minute(ticks.unwrap() / 600.0);
        assert_eq!(clicker_balance::tools::jump(&theme, &end).unwrap().save, written);
    }
}

#[test]
fn the_page_stands_alone_and_keeps_text_as_text() {
    let desk =
        Desk::with(&[("a.toml", &LEMONADE.replace("\"Lemonade\"", "'</title><script>{{ 1 }}'"))]);
    desk.clicker("balance a.toml --seeds 2 --html a.html").output().unwrap();
    let page = desk.read("a.html");
    assert!(page.contains("&lt;script&gt;{{ 1 }}") && page.contains("<polyline"));
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("http"));
}

#[test]
fn a_price_in_a_side_currency_is_named_and_has_no_payback() {
    let report = balance(&repository("tests/bots/savings.toml"), &["--seeds", "1"]).1;
    let rows = report["purchases"].as_array().unwrap();
    let row = |id: &str| rows.iter().find(|row| row["thing"] == id).unwrap();
    assert_eq!((&row("box")["price"], row("box")["payback"].as_f64()), (&"10".into(), Some(10.0)));
    assert_eq!(
        (&row("frames")["price"], row("frames")["payback"].as_f64()),
        (&"100 Notes".into(), None)
    );
}

#[test]
fn a_goal_that_is_only_late_without_a_thing_is_not_called_impossible() {
    let theme = "game.id = 'a'\ncurrencies.honey = {}\ngenerators.box = { cost = 10, earns = 10 }
        balance = { goal = 'honey.lifetime >= 10_000', duration = '10min', seeds = 1 }";
    let desk = Desk::with(&[("a.toml", theme)]);
    let output = desk.clicker("balance --without-each").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("  Box                       not before time ran out\n"), "{text}");
}
