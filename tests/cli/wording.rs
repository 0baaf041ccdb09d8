//! Every sentence that Clicker words for the shipped games and the recipes, as a new game shows it.
//! Read a change to tests/wording aloud before you accept it.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use clicker_game::{Game, Screen};
use serde_json::{Value, json};

use crate::{Desk, files_in, repository};

const SECTIONS: [&str; 11] = [
    "currencies",
    "generators",
    "upgrades",
    "milestones",
    "actions",
    "boosts",
    "events",
    "resets",
    "challenges",
    "story",
    "choices",
];
const LISTS: [&str; 9] = [
    "/effects",
    "/details",
    "/gives",
    "/reasons",
    "/rank/effects",
    "/challenge/rewards",
    "/reset/gifts",
    "/reset/worth",
    "/reset/takings",
];

fn sentences(path: &Path) -> String {
    let theme = clicker_page::compile(&crate::Plain, path).theme.unwrap();
    let page = json!(theme.page());
    let mut game = Game::new(theme.rules(), 1);
    let mut read = |words: &Value| -> String {
        let parts = words.get("words").unwrap_or(words).as_array().into_iter().flatten();
        let texts = parts.map(|part| {
            let Some(live) = part["live"].as_u64() else {
                return part["text"].as_str().unwrap().into();
            };
            let mut screen = Screen::new(theme.rules());
            screen.watch("live", &live.to_string(), "");
            // A time is in milliseconds, which the browser words.
            screen.changes(&mut game).remove(0).1.replacen('\u{2}', "", 1).replace('\u{2}', " ms")
        });
        texts.collect()
    };
    let source = fs::read_to_string(path).unwrap();
    let mut text = String::new();
    for thing in SECTIONS.iter().flat_map(|section| page[section].as_array().unwrap()) {
        let lists = LISTS.iter().filter_map(|list| thing.pointer(list)?.as_array()).flatten();
        let goal = Some(&thing["description"]).filter(|_| thing["kind"] == "milestone");
        let others = [thing.pointer("/challenge/goal"), thing.pointer("/reset/next"), goal];
        let mut lines: Vec<_> = lists.chain(others.into_iter().flatten()).map(&mut read).collect();
        lines.retain(|line| !line.is_empty() && !source.contains(line));
        if !lines.is_empty() {
            writeln!(text, "{}: {}", thing["name"].as_str().unwrap(), lines.join(" | ")).unwrap();
        }
    }
    text
}

fn assert_is_as_reviewed(name: &str, text: String) {
    let reviewed =
        snapbox::Data::read_from(&repository(&format!("tests/wording/{name}.txt")), None);
    snapbox::assert_data_eq!(text, reviewed.raw());
}

#[test]
fn the_shipped_games_say_what_has_been_reviewed() {
    for path in files_in("themes", "toml") {
        assert_is_as_reviewed(path.file_stem().unwrap().to_str().unwrap(), sentences(&path));
    }
}

#[test]
fn the_recipes_say_what_has_been_reviewed() {
    let mut text = String::new();
    for section in
        fs::read_to_string(repository("docs/cookbook.md")).unwrap().split("\n## ").skip(1)
    {
        let theme = section.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
        let desk = Desk::with(&[("a.toml", theme)]);
        writeln!(
            text,
            "# {}\n{}",
            section.lines().next().unwrap(),
            sentences(&desk.path("a.toml"))
        )
        .unwrap();
    }
    assert_is_as_reviewed("recipes", text);
}

#[test]
fn a_milestone_says_what_it_grants_and_a_card_spoils_nothing() {
    let grants = sentences(&repository("tests/page/milestone-rewards.toml"));
    assert!(grants.contains("First: Keeps Mote through Compact | Buys Mote for you"), "{grants}");
    assert!(!sentences(&repository("tests/page/spoiler.toml")).contains("Gardener"));
    let floors = sentences(&repository("tests/page/braces-in-name.toml"));
    assert_eq!(floors, "Floor 10: Have 10 Heroes.\nFloor 50: Have 50 Heroes.\n");
}
