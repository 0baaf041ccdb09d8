//! However a published game is edited, a save opens in a state that the new rules allow.

use clicker_game::{Game, Num, Quantity, Rules, ir};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{seeded, theme};

const HEAD: &str = "game.id = 'edited'
    currencies.gold.start = 100
    currencies.folk.start = 3
    generators.mine = { cost = 10, earns = 1 }
    story.fork.when = true
    story.fork.choices.y = { effect = 'gold.gain *= 3' }
";
const X: &str = "story.fork.choices.x = { effect = 'gold.gain *= 2' }\n";
const X_RENAMED: &str = "story.fork.choices.xx = { effect = 'gold.gain *= 2' }\n";
const X_WITH_WAS: &str = "story.fork.choices.xx = { was = 'x', effect = 'gold.gain *= 2' }\n";
const SWORD: &str = "upgrades.sword = { cost = 7, effect = 'gold.gain *= 2' }\n";
const SHIELD: &str = "upgrades.shield = { cost = 9, effect = 'gold.gain *= 2' }\n";
const RIVAL_SHIELD: &str =
    "upgrades.shield = { cost = 9, effect = 'gold.gain *= 2', excludes = 'sword' }\n";

/// A thing that an update may leave out, or give one of these keys.
fn optional(start: &'static str, keys: &'static [&'static str]) -> impl Strategy<Value = String> {
    let written = select(keys).prop_map(move |key| format!("{start}{key} }}\n"));
    prop::option::weighted(0.8, written).prop_map(Option::unwrap_or_default)
}

fn version() -> impl Strategy<Value = String> {
    let parts = (
        select(&["", X, X_RENAMED, X_WITH_WAS][..]),
        select(&["", SHIELD, RIVAL_SHIELD][..]),
        optional(
            "challenges.rain = { clears = 'mine', goal = 'mine >= 3'",
            &["", "", ", hidden = true", ", unlock = 'mine >= 50'"],
        ),
        optional(
            "challenges.fog = { clears = 'mine', goal = 'mine >= 2'",
            &["", ", excludes = 'sword'"],
        ),
        optional(
            "generators.guard = { staff = 'folk', earns = 1",
            &["", "", ", hidden = true", ", unlock = 'mine >= 50'", ", limit = 1"],
        ),
    );
    parts.prop_map(|(x, shield, rain, fog, guard)| {
        format!("{HEAD}{SWORD}{x}{shield}{rain}{fog}{guard}")
    })
}

fn moves() -> impl Strategy<Value = Vec<&'static str>> {
    let ids = &["fork.x", "fork.xx", "fork.y", "sword", "shield", "rain", "fog", "guard", "mine"];
    prop::collection::vec(select(&ids[..]), 0..6)
}

/// Whichever move the thing takes, if the page shows it. A refused one is part of the game too.
fn press(rules: &Rules, game: &mut Game, id: &str) {
    if let Some(thing) = rules.find(id)
        && !ir::program(rules).things[thing].hidden
    {
        _ = game.act(thing);
        _ = game.buy(thing, Quantity::Units(1));
        _ = game.assign(thing, 2);
    }
}

fn count(rules: &Rules, game: &Game, id: &str) -> f64 {
    rules.find(id).map_or(0.0, |thing| game.count(thing).to_f64())
}

fn is_running(rules: &Rules, game: &Game, id: &str) -> bool {
    rules.find(id).is_some_and(|challenge| game.clone().stop(challenge).is_ok())
}

fn check_invariants(text: &str, rules: &Rules, game: &Game) {
    let has = |id| count(rules, game, id) > 0.0;
    let says = |id, key| text.lines().any(|line| line.contains(id) && line.contains(key));
    let choices = ["fork.x", "fork.xx", "fork.y"].into_iter().filter(|id| has(id));
    assert!(choices.count() <= 1, "two choices");
    assert!(!(says("shield", "excludes") && has("sword") && has("shield")), "rivals");
    let is_in_fog = is_running(rules, game, "fog");
    assert!(
        !(says("fog", "excludes") && has("sword") && (has("fog") || is_in_fog)),
        "a rival challenge"
    );
    if is_running(rules, game, "rain") {
        assert!(!is_in_fog, "two challenges");
        assert!(!says("rain", "hidden") && game.is_unlocked(rules.find("rain").unwrap()));
    }
    if has("guard") {
        assert!(!says("guard", "hidden") && game.is_unlocked(rules.find("guard").unwrap()));
        assert!(!says("guard", "limit") || count(rules, game, "guard") == 1.0);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn loading_restores_every_invariant(updates in prop::collection::vec((version(), moves()), 2..5)) {
        let mut save: Option<String> = None;
        for (text, moves) in updates {
            let theme = theme(&text);
            let rules = theme.rules();
            let mut game = match &save {
                Some(save) => Game::load(rules, save).unwrap().0,
                None => Game::new(rules, 0),
            };
            check_invariants(&text, rules, &game);
            for id in moves {
                press(rules, &mut game, id);
                check_invariants(&text, rules, &game);
            }
            save = Some(game.save(None));
        }
    }
}

/// Plays each version in turn with one press, and gives these counts at the end.
fn counts_after<const N: usize>(updates: &[(&[&str], &str)], ids: [&str; N]) -> [f64; N] {
    let mut save: Option<String> = None;
    let mut counts = [0.0; N];
    for (parts, pressed) in updates {
        let theme = theme(&[HEAD, &parts.concat()].concat());
        let mut game = match &save {
            Some(save) => Game::load(theme.rules(), save).unwrap().0,
            None => Game::new(theme.rules(), 0),
        };
        press(theme.rules(), &mut game, pressed);
        counts = ids.map(|id| count(theme.rules(), &game, id));
        save = Some(game.save(None));
    }
    counts
}

#[test]
fn the_choice_that_was_made_last_stays() {
    let late_was = [(&[X][..], "fork.x"), (&[X_RENAMED], "fork.y"), (&[X_WITH_WAS], "")];
    assert_eq!(counts_after(&late_was, ["fork.xx", "fork.y"]), [0.0, 1.0]);
    let returned = [
        (&[SWORD, RIVAL_SHIELD][..], "sword"),
        (&[SHIELD], "shield"),
        (&[SWORD, RIVAL_SHIELD], ""),
    ];
    assert_eq!(counts_after(&returned, ["sword", "shield"]), [0.0, 1.0]);
}

#[test]
fn a_rival_that_must_go_is_refunded() {
    let updates = [
        (&[SWORD, SHIELD][..], "sword"),
        (&[SWORD, SHIELD], "shield"),
        (&[SWORD, RIVAL_SHIELD], ""),
    ];
    assert_eq!(counts_after(&updates, ["sword", "shield", "gold"]), [1.0, 0.0, 93.0]);
}

#[test]
fn a_rename_can_be_taken_back() {
    let renamed = "upgrades.blade = { was = 'sword', cost = 7, effect = 'gold.gain *= 2' }\n";
    let updates = [(&[SWORD][..], "sword"), (&[renamed], ""), (&[SWORD], "")];
    assert_eq!(counts_after(&updates, ["sword"]), [1.0]);
}

#[test]
fn a_gift_of_a_rival_outlasts_an_update() {
    let before = theme(&[HEAD, SWORD, RIVAL_SHIELD].concat());
    let mut game = Game::new(before.rules(), 0);
    press(before.rules(), &mut game, "sword");
    game.give(before.rules().find("shield").unwrap(), Num::ONE).unwrap();
    let after = theme(&[HEAD, SWORD, RIVAL_SHIELD, X].concat());
    let game = Game::load(after.rules(), &game.save(None)).unwrap().0;
    assert_eq!(["sword", "shield"].map(|id| count(after.rules(), &game, id)), [1.0, 1.0]);
}
