//! What the report and the tuner tell an author to do.

use std::fs;

use serde_json::{Value, json};

use crate::balance::balance;
use crate::{Desk, repository};

fn text_of(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

fn starter_with(old: &str, new: &str) -> Desk {
    let starter = text_of("templates/starter/starter.toml");
    assert!(starter.contains(old));
    Desk::with(&[("a.toml", &starter.replace(old, new))])
}

fn report_of(desk: &Desk) -> Value {
    balance(&desk.path("a.toml"), &["--bots", "greedy,cheapest"]).1
}

fn make_edit(desk: &Desk, edit: &Value) {
    let key = edit["keys"].as_array().unwrap().last().unwrap().as_str().unwrap();
    let [old, new] =
        ["before", "after"].map(|it| format!("{key} = {}\n", edit[it].as_str().unwrap()));
    assert_eq!(desk.read("a.toml").matches(&old).count(), 1);
    desk.write("a.toml", desk.read("a.toml").replace(&old, &new));
}

#[test]
fn a_price_far_out_of_line_is_the_first_thing_said_and_the_one_thing_changed() {
    let coffee = text_of("themes/coffee.toml")
        .replace("translations =", "# ")
        .replace("cost = 500\n", "cost = 500_000\n");
    for (desk, path) in [
        (Desk::with(&[("a.toml", &coffee)]), "generators.coffee_cart.cost"),
        (starter_with("cost = 2_600\n", "cost = 2_600_000\n"), "generators.truck.cost"),
        (starter_with("cost = 10\n", "cost = 10_000\n"), "generators.tree.cost"),
    ] {
        let to_do = report_of(&desk)["to_do"].clone();
        assert_eq!((to_do.as_array().unwrap().len(), &to_do[0]["edit"]["path"]), (1, &json!(path)));

        let before = desk.read("a.toml");
        desk.clicker("tune a.toml --write").assert().success();
        let after = desk.read("a.toml");
        assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1, "{path}");
        let report = report_of(&desk);
        assert_eq!((&report["pass"], &report["unbought"]), (&json!(true), &json!([])));
    }
}

#[test]
fn advice_comes_out_as_it_was_tried_and_is_never_taken_back() {
    let desk = starter_with("cost = 1_700", "cost = 7_000");
    let dear = report_of(&desk)["rules"]["dominance"].clone();
    make_edit(&desk, &dear["edit"]);
    let followed = report_of(&desk);
    let [from, to] =
        [&dear, &followed["rules"]["dominance"]].map(|it| it["measured"].as_str().unwrap());
    assert!(
        dear["advice"].as_str().unwrap().ends_with(&format!("a trial went from {from} to {to}."))
    );

    let mut edits = followed["to_do"].as_array().unwrap().iter().map(|task| &task["edit"]);
    let price = |text: &Value| text.as_str().unwrap().replace('_', "").parse::<f64>().unwrap();
    assert!(
        !edits
            .any(|it| it["path"] == dear["edit"]["path"]
                && price(&it["after"]) > price(&it["before"]))
    );
}

#[test]
fn a_price_that_rounds_back_to_itself_is_not_advised() {
    let report = balance(&repository("tests/pace/untrue-trial.toml"), &[]).1;
    let verdict = &report["rules"]["first_purchase"];
    assert_eq!((&verdict["pass"], &verdict["edit"]), (&json!(false), &Value::Null));
    assert!(!verdict["advice"].as_str().unwrap().contains("trial"));
}

#[test]
fn what_can_never_be_bought_before_the_ending_fails() {
    let extra = "[upgrades.gold_cups]\nunlock = 'cups.lifetime >= 1e9'\ncost = 3_000\neffect = 'click.earns *= 2'\n[balance]\n";
    let report = report_of(&starter_with("[balance]\n", extra));
    assert_eq!(report["rules"]["out_of_reach"]["pass"], false);
    assert!(report["to_do"][0]["problem"].as_str().unwrap().contains("Gold Cups"));
}

#[test]
fn a_target_that_a_player_puts_out_of_the_bots_sight_fails() {
    let theme = "game.id = 'a'\ncurrencies.gold = {}\ngenerators.mine = { cost = 10, earns = 1 }
        [balance]\nduration = '2d'\nseeds = 1\ngoal = 'time >= 3h'\nplayers.casual = {}
        targets.'time >= 2h' = ['110min', '130min']";
    let report = report_of(&Desk::with(&[("a.toml", theme)]));
    let target = &report["targets"]["time >= 2h"];
    assert_eq!((&target["pass"], &target["measured"]), (&json!(false), &json!("not measured")));
    assert!(target["advice"].as_str().unwrap().contains("a player's `targets`"));
}

#[test]
fn an_ordinary_chain_is_neither_runaway_nor_dominated() {
    let report = balance(&repository("tests/pace/false-warnings.toml"), &[]).1;
    let kinds: Vec<_> =
        report["warnings"].as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["novelty", "longest_wait"]);
}

#[test]
fn the_report_opens_on_the_length_and_names_no_rule_before_its_details() {
    let desk = starter_with("cost = 1_700", "cost = 7_000");
    let output = desk.clicker("balance a.toml --html a.html").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let page = desk.read("a.html");
    let summaries = [
        text.split("The details").next().unwrap(),
        page.split("<main>").nth(1).unwrap().split("<details").next().unwrap(),
    ];
    for summary in summaries {
        assert!(
            summary.contains("It lasts about") && summary.contains("upgrades.mint.cost"),
            "{summary}"
        );
        assert!(
            !["dominance", "greedy", "×"].iter().any(|word| summary.contains(word)),
            "{summary}"
        );
    }
}

#[test]
fn a_slip_in_a_side_currency_is_mended_too() {
    let extra = "[currencies.peel]\nearns = 1\n[upgrades.zest]\ncost = { peel = 500_000 }\n\
        effect = 'generators.earns *= 1.01'\n[balance]\n";
    let desk = starter_with("[balance]\n", extra);
    assert_eq!(report_of(&desk)["to_do"][0]["edit"]["path"], "upgrades.zest.cost.peel");
    desk.clicker("tune a.toml --write").assert().success();
    assert!(desk.read("a.toml").contains("peel = 500 }"));
}
