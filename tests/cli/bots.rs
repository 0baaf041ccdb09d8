//! Greedy finishes games of every kind, by moves that a player could make.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::balance::balance;
use crate::{Desk, clicker, files_in, repository};

fn greedy(theme: &Path) -> Value {
    balance(theme, &["--bots", "greedy", "--seeds", "1"]).1
}

fn trace(theme: &Path, game: &str) -> String {
    let output = clicker().arg("balance").arg(theme).args(["--trace", game]).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn greedy_reaches_each_goal_within_the_duration() {
    let examples =
        ["examples/village.toml", "examples/layers.toml", "tests/browser/themes/village.toml"];
    for theme in files_in("tests/bots", "toml").into_iter().chain(examples.map(repository)) {
        let report = greedy(&theme);
        let (bot, duration) = (&report["bots"]["greedy"], report["duration"].as_f64());
        assert_eq!(bot["outcome"], "reached", "{}: {}", theme.display(), bot["account"]);
        assert!(
            bot["goal"]["median"].as_f64().unwrap() < duration.unwrap(),
            "{}: {}",
            theme.display(),
            bot["account"]
        );
    }
}

/// The theme, to be played only as far as its goal.
fn to_the_goal(desk: &Desk, theme: &str) -> PathBuf {
    let text = std::fs::read_to_string(repository(theme)).unwrap();
    desk.write(
        "a.toml",
        format!("{}[balance]\nduration = '1d'", text.split("[balance]").next().unwrap()),
    );
    desk.path("a.toml")
}

#[test]
fn greedy_wins_each_challenge_of_the_long_game_at_the_first_try() {
    for theme in ["examples/long.toml", "tests/browser/themes/long.toml"] {
        let report = greedy(&to_the_goal(&Desk::with(&[]), theme));
        assert_eq!(report["bots"]["greedy"]["outcome"], "reached", "{theme}");
        let runs = report["runs"].as_array().unwrap().iter();
        let mut others: Vec<_> =
            runs.map(|run| run["reset"].as_str().unwrap()).filter(|&id| id != "dawn").collect();
        others.sort_unstable();
        assert_eq!(others, ["rain", "small", "thrift"], "{theme}");
    }
}

#[test]
fn every_kind_of_move_replays_from_a_trace() {
    for theme in files_in("tests/bots", "toml") {
        let script = trace(&theme, "greedy:2");
        assert!(script.lines().count() > 20, "{}", theme.display());
        clicker().arg("play").arg(&theme).stdin(script).assert().success();
    }
}

#[test]
fn a_fork_is_taken_for_the_goal_and_else_for_income() {
    let script = trace(&repository("tests/bots/fork.toml"), "greedy:1");
    let taken: Vec<_> =
        script.lines().filter(|line| line.starts_with("choose") || *line == "buy sword").collect();
    assert_eq!(taken, ["choose beggar help", "choose road high"]);
}

#[test]
fn no_bot_makes_a_move_that_never_names() {
    let classic = std::fs::read_to_string(repository("examples/classic.toml")).unwrap();
    let desk = Desk::with(&[("a.toml", &(classic + "[balance]\nnever = ['upgrades', 'g2']"))]);
    for game in ["greedy:1", "cheapest:1", "random:1"] {
        let script = trace(&desk.path("a.toml"), game);
        assert!(
            script.contains("buy g3") && !script.contains("buy g2") && !script.contains("buy u")
        );
    }
}

#[test]
fn random_saves_up_and_so_is_not_cheapest_again() {
    let report = balance(&repository("examples/classic.toml"), &["--bots", "cheapest,random"]).1;
    let timeline = report["timeline"].as_array().unwrap();
    let third = &timeline.iter().find(|row| row["thing"] == "g3").unwrap()["bots"];
    let [random, cheapest] =
        ["random", "cheapest"].map(|bot| third[bot]["median"].as_f64().unwrap());
    assert!(random < 0.8 * cheapest, "{third}");
}

#[test]
fn one_thread_gives_the_same_report_and_tells_its_progress() {
    let compiled = clicker_page::compile(&crate::Plain, &repository("tests/bots/trials.toml"));
    let writer = compiled.writer();
    let theme = compiled.theme.unwrap();
    let shares = std::sync::Mutex::new(Vec::new());
    let progress = |share| shares.lock().unwrap().push(share);
    let options = clicker_balance::Options { seeds: Some(2), ..Default::default() };
    let on_all = clicker_balance::balance(&theme, &writer, &options).unwrap();

    let options = clicker_balance::Options { progress: &progress, ..options };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let on_one =
        one_thread.install(|| clicker_balance::balance(&theme, &writer, &options)).unwrap();
    assert!(serde_json::to_value(on_all).unwrap() == serde_json::to_value(on_one).unwrap());
    let shares = shares.lock().unwrap();
    assert!(shares.len() > 4 && shares.is_sorted() && shares.last() == Some(&1.0));
}

/// `strategy` is the seconds that a script takes which knows the game.
fn assert_keeps_up(game: &str, ending: &str, strategy: f64) {
    for theme in [format!("examples/{game}.toml"), format!("tests/outcomes/{game}-by-hand.toml")] {
        let text = std::fs::read_to_string(repository(&theme)).unwrap();
        let rules = text.split("[balance]").next().unwrap();
        // A game is played for its duration, and then on to its goal.
        let desk = Desk::with(&[(
            "a.toml",
            &format!("{rules}[balance]\nclicks_per_second = 3\nduration = {strategy}"),
        )]);
        let check = format!("expect {ending} and time <= 1.3 * {strategy}");
        let script = trace(&desk.path("a.toml"), "greedy:1") + &check;
        desk.clicker("play a.toml").stdin(script).assert().success();
    }
}

#[test]
fn greedy_fights() {
    assert_keeps_up("barrow", "crown", 7_620.0);
}

#[test]
fn greedy_crafts() {
    assert_keeps_up("fen", "rung", 3_898.0);
}

#[test]
fn greedy_pays_for_a_better_price_and_does_not_count_on_luck() {
    let theme = repository("tests/bots/tea-house.toml");
    let report = crate::balance::balance(&theme, &["--bots", "greedy,cheapest"]).1;
    let time = |bot: &str| report["bots"][bot]["goal"]["median"].as_f64().unwrap();
    assert!(time("greedy") <= 1.1 * time("cheapest"), "{} s", time("greedy"));
}

#[test]
fn greedy_climbs_layers() {
    assert_keeps_up("strata", "deep_time", 15_936.0);
}

#[test]
fn a_player_spends_its_tokens() {
    let script = trace(&repository("tests/outcomes/hoarded-tokens.toml"), "casual:1");
    assert_eq!(script.matches("use sunshine").count(), 3 * script.matches("use daily").count());
}

#[test]
fn a_challenge_that_cannot_be_won_is_named() {
    let findings = greedy(&repository("tests/outcomes/unwinnable.toml"))["warnings"].to_string();
    assert!(findings.contains("unwinnable") && findings.contains("`dear`"), "{findings}");
}

#[test]
fn a_habit_holds_at_once_and_at_no_other_time() {
    let theme = "game.id = 't'\ncurrencies.c.start = 1e6\n\
        generators = { a = { cost = 10, earns = 1 }, b = { cost = 10, earns = 50 } }\n\
        [balance]\nduration = '2min'\nhabits.b = 'time >= 30 and b < 2'\n\
        players.keen = { habits.b = 'b < 5' }";
    let desk = Desk::with(&[("a.toml", theme)]);
    let script = trace(&desk.path("a.toml"), "greedy:1");
    let before =
        script.split("buy b").next().unwrap().to_owned() + "expect time >= 30 and time < 31";
    desk.clicker("play a.toml").stdin(before).assert().success();
    assert!(script.contains("expect b == 2\n"));
    assert!(trace(&desk.path("a.toml"), "keen:1").contains("expect b == 5\n"));
}

#[test]
fn a_bot_sells_its_goods_and_wears_the_better_piece() {
    let theme = "game.id = 't'\nclick.enabled = false\ncurrencies = { c.start = 10, egg.sell = 2 }\n\
        generators.hen = { cost = 10, earns = { egg = 1 } }\nslots.hat.holds = 'upgrades'\n\
        upgrades.cap = { start = 1, effect = 'hen.earns *= 2' }\n\
        upgrades.crown = { start = 1, effect = 'hen.earns *= 9' }\nbalance.duration = '2min'";
    let desk = Desk::with(&[("a.toml", theme)]);
    let script = trace(&desk.path("a.toml"), "greedy:1") + "expect crown.worn and hen > 20";
    desk.clicker("play a.toml").stdin(script).assert().success();
}
