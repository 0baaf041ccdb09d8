//! What the report says is so.

use serde_json::Value;

use crate::balance::balance;
use crate::{Desk, LEMONADE};

fn greedy(theme: &str) -> Value {
    let desk =
        Desk::with(&[("a.toml", &format!("game.id = 'a'\nbalance.duration = '10min'\n{theme}"))]);
    balance(&desk.path("a.toml"), &["--bots", "greedy", "--seeds", "1"]).1
}

fn warnings<'a>(report: &'a Value, kind: &str) -> Vec<&'a str> {
    let all = report["warnings"].as_array().unwrap().iter();
    all.filter(|warning| warning["kind"] == kind)
        .map(|warning| warning["message"].as_str().unwrap())
        .collect()
}

#[test]
fn each_way_of_not_finishing_is_told_apart() {
    for (theme, outcome, words) in [
        (
            "currencies.gold = {}\ngenerators.mine = { cost = 10, earns = 1 }\nbalance.goal = 'gold >= 1e30'",
            "slow",
            "still gaining",
        ),
        (
            "click.enabled = false\ncurrencies.gold.start = 10\nupgrades.hat = { cost = 5, effect = 'mine.earns *= 2' }\ngenerators.mine = { cost = 10, earns = 1, unlock = 'hat' }\nbalance.goal = 'gold >= 100'",
            "dead_end",
            "no move is open, or can become so. It has 5 `gold` and 1 `hat`. `clicker balance --trace greedy:1`",
        ),
        (
            "currencies.gold = {}\nmilestones.late.when = 'time >= 5'\nupgrades.early = { cost = 1e3, requires = 'not late' }\nbalance.goal = 'early'",
            "dead_end",
            "no move can lead to the goal any more",
        ),
        (
            "currencies.gold = {}\nupgrades.key = { cost = 10, effect = 'gold.gain *= 0.5' }\nbalance.goal = 'mod(key, 2) - 0.5 > 0 * time'\nbalance.never = 'key'",
            "stuck",
            "stands still from 0s on, seeing no gain in `key`",
        ),
        (
            "currencies = { gold = {}, gems = {} }\nresets.again = { clears = ['gold', 'gems'], gives = { gems = 1 } }\nbalance.goal = 'gems >= 2'",
            "stuck",
            "goes round in circles",
        ),
        (
            "currencies.gold = {}\ngenerators.mine = { cost = 1, growth = 1, earns = 1 }\nbalance.goal = 'time >= 1d'",
            "cut_short",
            "limit of 300,000 purchases",
        ),
    ] {
        let report = greedy(theme);
        let bot = &report["bots"]["greedy"];
        assert!(
            bot["outcome"] == outcome && bot["account"].as_str().unwrap().contains(words),
            "{theme}\n{}",
            bot["account"]
        );
        assert!(report["pass"] == false && warnings(&report, "useless").is_empty());
        let speaks_of_prices = ["lower", "raise", "cheap"].iter().any(|word| {
            report["rules"]
                .as_object()
                .unwrap()
                .values()
                .any(|rule| rule["advice"].to_string().contains(word))
        });
        assert!(outcome == "slow" || !speaks_of_prices, "{}", report["rules"]);
        let drawn = bot["income"].as_array().unwrap().last().unwrap()["time"].as_f64().unwrap();
        assert!(
            drawn <= report["game_hours"].as_f64().unwrap() * 3600.0
                && (outcome != "cut_short" || report["walls"] == serde_json::json!([]))
        );
    }
}

#[test]
fn only_what_changes_play_is_new() {
    let is_new = |thing: &str| {
        let theme = format!(
            "currencies.gold.earns = 10\nbalance.clicks_per_second = 0\nbalance.goal = 'time >= 60'\n\
            generators.mine = {{ cost = 1e9, earns = 1 }}\n{thing}"
        );
        let report = greedy(&theme);
        let mut moments = report["moments"].as_array().unwrap().iter();
        let is_new = moments.find(|it| it["thing"] == "x").unwrap()["is_new"] == true;
        assert_eq!(report["rules"]["novelty"]["value"].as_f64().unwrap() < 45.0, is_new, "{thing}");
        is_new
    };
    let badge = "[milestones.x]\nwhen = 'time >= 30'\n";
    assert!(!is_new(badge));
    assert!(!is_new(&format!("{badge}effect = 'gold.gain *= 1.02'")));
    assert!(!is_new(&format!("{badge}effect = 'mine.earns *= 2'")), "nobody has a mine");
    assert!(is_new(&format!("{badge}effect = 'gold.gain *= 1.05'")));
    assert!(is_new(&format!("{badge}effect = 'mine.cost *= 0.5'")));
    assert!(is_new(&format!(
        "{badge}[upgrades.hat]\ncost = 1e9\nunlock = 'x'\neffect = 'gold.gain *= 2'"
    )));
}

#[test]
fn a_near_miss_shows_its_digits_and_a_long_time_its_days() {
    let report = greedy(
        "currencies.gold = {}\nbalance.goal = 'time >= 20min'\nbalance.clicks_per_second = 0\n\
        [balance.targets]\n'time >= 718' = ['12min', '18min']\n'time >= 1' = ['36h', '14d']",
    );
    let words = |target: &str| {
        ["measured", "allowed"].map(|key| report["targets"][target][key].as_str().unwrap())
    };
    assert_eq!(words("time >= 718"), ["11min 58s", "12min to 18min"]);
    assert_eq!(words("time >= 1"), ["1s", "1d 12h to 14d"]);
}

#[test]
fn new_measures_warn_until_a_limit_is_set() {
    let theme = "currencies.gold.earns = 10\nbalance.clicks_per_second = 0\nbalance.goal = 'bell'\n\
        upgrades.pin = { cost = 5, effect = 'gold.gain *= 2' }\nupgrades.bell = { cost = 12_000, effect = 'gold.gain *= 2' }\n";
    let report = greedy(theme);
    for rule in ["novelty", "longest_wait"] {
        let verdict = &report["rules"][rule];
        assert_eq!((&verdict["value"], &verdict["pass"]), (&600.0.into(), &Value::Null));
        assert_eq!(warnings(&report, rule).len(), 1);
    }
    assert_eq!(report["lulls"], serde_json::json!([[1.0, 601.0]]));
    assert_eq!(
        warnings(&report, "trivial"),
        ["`pin` is trivial: when it appears it costs 0.5s of income, so it is no decision."]
    );
    let report =
        greedy(&format!("{theme}balance.rules = {{ novelty = '9min', longest_wait = false }}"));
    assert!(
        report["rules"]["novelty"]["pass"] == false && warnings(&report, "longest_wait").is_empty()
    );
}

#[test]
fn runs_that_shrink_while_income_explodes_are_a_collapse() {
    let theme = |factor| {
        format!(
            "currencies = {{ gold.earns = 1, fame.effect = 'gold.gain *= {factor} ^ fame' }}\nbalance.clicks_per_second = 0\nbalance.goal = 'fame >= 6'\n\
        resets.retire = {{ requires = 'gold >= 1_500 * 100 ^ fame', clears = 'gold', gives = {{ fame = 1 }} }}"
        )
    };
    assert_eq!(warnings(&greedy(&theme(1_000)), "collapse").len(), 1);
    assert!(warnings(&greedy(&theme(100)), "collapse").is_empty());
}

#[test]
fn with_nothing_judged_the_page_says_so() {
    let desk = Desk::with(&[("a.toml", LEMONADE)]);
    desk.clicker("balance a.toml --bots idle --seeds 1 --html a.html").assert().success();
    let page = desk.read("a.html");
    assert!(page.contains("Nothing was judged") && !page.contains("Nothing fails"));
}
