//! The examples of long games, and what they were before the format had words for them.

use std::fs;

use serde_json::Value;

use crate::{Desk, LEMONADE, repository};

fn read(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

#[test]
fn the_examples_have_no_mistakes() {
    for name in ["long", "village", "layers"] {
        let desk = Desk::with(&[("a.toml", &read(&format!("examples/{name}.toml")))]);
        desk.clicker("check a.toml --deny-warnings").assert().success();
    }
}

#[test]
fn a_save_from_the_stamped_form_of_the_long_game_opens_whole() {
    let old = read("tests/browser/themes/long.toml");
    let desk = Desk::with(&[("old.toml", &old), ("new.toml", &read("examples/long.toml"))]);
    let things: toml_edit::DocumentMut = old.parse().unwrap();
    let ids =
        |section: &str| things[section].as_table().unwrap().iter().map(|(id, _)| id.to_owned());
    // Every other upgrade, so that one taken for its neighbour would show.
    let buildings =
        ids("generators").zip((40..).step_by(14)).map(|(id, count)| format!("give {id} {count}\n"));
    let upgrades = ids("upgrades").step_by(2).map(|id| format!("give {id} 1\n"));
    let script: String =
        buildings.chain(upgrades).chain(["give stars 70\nwait 10min\n".into()]).collect();
    let ask = "print light.rate\nprint light\nprint count(upgrades)\nprint count(feats)\n";
    let before =
        desk.clicker("play old.toml --save old.json").stdin(script + ask).assert().success();
    let after = desk.clicker("play new.toml --load old.json --save new.json").stdin(ask).assert();
    after.success().stdout_eq(before.get_output().stdout.clone());

    let [old, new] = ["old.json", "new.json"]
        .map(|name| serde_json::from_str::<Value>(&desk.read(name)).unwrap());
    let old = &old["things"];
    let mut new = new["things"].clone();
    for records in new.as_object_mut().unwrap().values_mut() {
        for record in records.as_object_mut().unwrap().values_mut() {
            record.as_object_mut().unwrap().remove("was");
        }
    }
    assert_eq!(new["generators"], old["generators"]);
    for building in ids("generators") {
        for tier in 1..=7 {
            assert_eq!(
                new["upgrades"][format!("tier_{building}_{tier}")],
                old["upgrades"][format!("{building}{tier}")]
            );
        }
        for mark in ["a", "b", "c"] {
            assert_eq!(
                new["milestones"][format!("own_{building}_{mark}")],
                old["milestones"][format!("{building}_{mark}")]
            );
        }
    }
}

#[test]
fn repricing_a_building_is_one_edit() {
    let desk = Desk::with(&[(
        "a.toml",
        &read("examples/long.toml").replace("cost = 1_300", "cost = 2_000"),
    )]);
    desk.clicker("play a.toml")
        .stdin("print tier_jar_3.cost")
        .assert()
        .success()
        .stdout_eq("1000000\n");
}

#[test]
fn the_tuner_moves_the_numbers_of_a_step() {
    let theme = "game.id = 'a'\ncurrencies.cups = {}\ngenerators.stand = { cost = 10, earns = 1 }\n\
        [upgrades.tier]\nfor = 'stand'\nsteps.gold = { price = 4_000, times = 2 }\n\
        cost = 'it.base_cost * step.price'\neffect = 'it.earns *= step.times'\n\
        [balance]\nduration = '30min'\nseeds = 1\ngoal = 'tier_stand_gold'\ntargets.tier_stand_gold = ['4min', '8min']\n\
        tune.'upgrades.tier.steps.gold.price' = [10, 5_000]\n\
        [balance.rules]\ndominance = false\ndead_time = false\nfirst_choice = false\nfirst_novelty = false";
    let desk = Desk::with(&[("a.toml", theme)]);
    desk.clicker("balance a.toml").assert().code(1);
    desk.clicker("tune a.toml --write").assert().success();
    assert!(!desk.read("a.toml").contains("price = 4_000"));
    desk.clicker("balance a.toml").assert().success();
}

#[test]
fn a_script_says_why_a_move_is_refused() {
    for (theme, script, cause) in [
        ("challenges", "use rain\nuse rain", "`rain` cannot be entered while `rain` is running"),
        ("challenges", "stop rain", "`rain` is not a challenge that is running"),
        ("jobs", "assign baker 7", "`baker` cannot have that many, as too few are free"),
        ("jobs", "assign farmer 4", "`farmer` is at its limit"),
        ("jobs", "buy farmer", "`farmer` is a job, so `assign` workers to it"),
        ("story", "choose letter read", "`letter.read` is not open, as `letter` has not been told"),
        (
            "story",
            "click 20\nchoose letter burn\nchoose letter read",
            "[..] as `burn` has been chosen",
        ),
        ("story", "choose letter raed", "`letter` has no choice called `raed`"),
        ("story", "use forget max", "`max` is only for an action with a price"),
    ] {
        let desk = Desk::with(&[("a.toml", &read(&format!("tests/scripts/{theme}.toml")))]);
        desk.clicker("play a.toml")
            .stdin(script)
            .assert()
            .code(1)
            .stderr_eq(format!("error: {cause}\n...\n"));
    }
}

#[test]
fn a_plain_game_downloads_none_of_this_and_may_have_files_of_the_same_names() {
    let theme = format!("look.templates = 'own'\n{LEMONADE}");
    let own = [
        "news.html",
        "story.html",
        "views.html",
        "jobs.html",
        "challenges.html",
        "log.html",
        "text.css",
    ];
    let desk = Desk::with(&[("a.toml", &theme)]);
    own.iter().for_each(|name| desk.write(&format!("own/{name}"), "{{ not_a_variable }}"));
    desk.clicker("build a.toml").assert().success();
    assert!(!desk.read("dist/a/main.js").contains("headline"));
    assert!(!desk.read("dist/a/style.css").contains(".node"));
}

#[test]
fn an_old_override_that_would_hide_the_story_is_pointed_out() {
    let desk = Desk::with(&[
        ("a.toml", &format!("look.templates = 'own'\n{}", read("tests/scripts/story.toml"))),
        ("own/shop.html", "<p>The shop</p>"),
    ]);
    desk.clicker("check a.toml")
        .assert()
        .code(1)
        .stderr_eq("error: this shop.html has nothing for the story[..]\n...\n");
}
