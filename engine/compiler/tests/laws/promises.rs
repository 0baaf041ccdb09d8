//! What the page says is what happens.

use clicker_game::{Game, Kind, Num, Quantity, Rules, Screen, Style, TICKS_PER_SECOND};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::generate::{self, GOODS, played};
use crate::{seeded, theme};

/// The text of one fact, as a page that has just opened would get it.
fn shown<'r>(rules: &'r Rules, game: &mut Game<'r>, fact: &str, id: &str) -> String {
    let mut screen = Screen::new(rules);
    screen.watch(fact, id, "a").unwrap();
    screen.changes(game).remove(0).1
}

/// A thing's effects or gifts, as its card has them.
fn card<'r>(rules: &'r Rules, game: &mut Game<'r>, page: &Value, id: &str, field: &str) -> String {
    let lines = view(page, id)[field].as_array().unwrap();
    lines.iter().map(|line| words(rules, game, line)).collect()
}

fn view<'p>(page: &'p Value, id: &str) -> &'p Value {
    let mut things = Kind::ALL.iter().flat_map(|kind| page[kind.section()].as_array().unwrap());
    things.find(|thing| thing["id"] == id).unwrap()
}

fn words<'r>(rules: &'r Rules, game: &mut Game<'r>, text: &Value) -> String {
    let parts = text.as_array().unwrap().iter();
    let text = |part: &Value| match &part["live"] {
        Value::Null => part["text"].as_str().unwrap().to_owned(),
        live => shown(rules, game, "live", &live.to_string()),
    };
    parts.map(text).collect()
}

fn change(before: Num, after: Num) -> Num {
    if after.is_close(before) { Num::ZERO } else { after - before }
}

/// A generated theme, with a card that adds to the click and an action that gives or takes.
fn with_promises(text: &str) -> String {
    format!(
        "{text}[upgrades.brew]\ncost = 1\neffect = 'click.earns += 1 + b / 3'\n\
         [upgrades.triple]\nstart = 1\neffect = 'click.earns *= 3'\n\
         [actions.trade]\ngives = {{ b = '20 - a / 2' }}\n"
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_purchase_adds_the_income_that_it_shows(text in generate::theme(), steps in generate::steps(), id in select(GOODS)) {
        let theme = theme(&text);
        let rules = theme.rules();
        let mut game = played(rules, &steps);
        let before = game.save(None);
        let promise = shown(rules, &mut game, "adds", id);
        prop_assert_eq!(game.save(None), before, "a promise changes nothing");
        let income = |game: &Game| {
            let program = clicker_game::ir::program(rules);
            clicker_game::ir::eval(game, &program.stocks[program.main_stock].income)
        };
        let before = income(&game);
        if game.buy(rules.find(id).unwrap(), Quantity::Units(1)).is_ok() {
            prop_assert_eq!(promise, rules.number_format().show(change(before, income(&game)), Style::Rate));
        }
    }

    #[test]
    fn a_card_promises_what_the_move_delivers(text in generate::theme(), steps in generate::steps()) {
        let theme = theme(&with_promises(&text));
        let (rules, page) = (theme.rules(), serde_json::to_value(theme.page()).unwrap());
        let [b, brew, trade] = ["b", "brew", "trade"].map(|id| rules.find(id).unwrap());
        let show = |number: Num| rules.number_format().show(number.abs(), Style::Factor);
        let mut game = played(rules, &steps);

        let click = |game: &Game| {
            let shares = clicker_game::ir::program(rules).click.as_ref().unwrap();
            clicker_game::ir::eval(game, &shares[0].amount)
        };
        let (promise, before) = (card(rules, &mut game, &page, "brew", "effects"), click(&game));
        if game.buy(brew, Quantity::Units(1)).is_ok() {
            let added = change(before, click(&game));
            let expected = format!("{}{} per click", if added.is_negative() { "−" } else { "+" }, show(added));
            prop_assert!(promise.starts_with(&expected), "{promise} / {expected}");
        }

        let (promise, before) = (card(rules, &mut game, &page, "trade", "gives"), game.count(b));
        game.act(trade).unwrap();
        let given = game.count(b) - before;
        let verb = if given.is_negative() { "Takes" } else { "Gives" };
        // Beside a huge amount, a small gift is lost in the sum.
        if before < Num::from(1e9) {
            prop_assert_eq!(promise, format!("{verb} {} B", show(given)));
        }
    }

    #[test]
    fn no_promise_changes_the_game(text in generate::theme(), steps in generate::steps()) {
        let theme = theme(&text);
        let rules = theme.rules();
        let (mut watched, mut alone) = (played(rules, &steps), played(rules, &steps));
        let mut screen = Screen::new(rules);
        let lives = (0..).map_while(|live| screen.watch("live", &live.to_string(), "")).count();
        prop_assert_eq!(screen.changes(&mut watched).len(), lives);
        for step in &steps {
            step.play(rules, &mut watched);
            step.play(rules, &mut alone);
        }
        prop_assert_eq!(watched.save(None), alone.save(None));
        prop_assert_eq!(watched.take_notices(), alone.take_notices());
    }

    #[test]
    fn a_steady_rate_is_the_gain(text in generate::theme(), steps in generate::steps(), id in select(&["a", "b"][..])) {
        // A cycle pays in lumps, of which the rate is the average.
        let text: String = text.lines().filter(|line| !line.contains("cycle") && !line.starts_with("uses") && !line.starts_with("one_of = [{ gives = { b") && !line.starts_with("managed")).map(|line| format!("{line}\n")).collect();
        let theme = theme(&text);
        let rules = theme.rules();
        let currency = rules.find(id).unwrap();
        let mut game = played(rules, &steps);
        let (rate, held, firings) = (game.flow(currency), game.count(currency), game.firings());
        prop_assert_eq!(shown(rules, &mut game, "rate", id), rules.number_format().show(game.income(currency), Style::Rate));
        game.advance(1);
        if game.firings() == firings {
            let error = game.count(currency) - held - rate / TICKS_PER_SECOND.into();
            prop_assert!(error.abs() <= (held + rate.abs()) * 1e-9.into(), "{rate} from {held} gave {}", game.count(currency));
        }
    }

    #[test]
    fn the_rows_of_a_rate_add_up(text in generate::theme(), steps in generate::steps(), name in select(&["a.rate", "b.rate"][..])) {
        let theme = theme(&text);
        let (mut total, mut size) = (Num::ZERO, Num::ZERO);
        for step in theme.explain(&played(theme.rules(), &steps), name).unwrap() {
            size = size.max(total.abs()).max(step.value.abs());
            match step.sign {
                "+" => total = total + step.value,
                "−" => total = total - step.value,
                "×" => total = total * step.value,
                "=" => prop_assert!((total - step.value).abs() <= size * 1e-9.into(), "{total} = {}", step.value),
                _ => {}
            }
        }
    }
}

#[test]
fn a_message_gives_the_amount_that_was_handed_over() {
    let theme = theme(
        "game.id = 'gifts'
        currencies.coins = { start = 100, cap = 500 }
        actions.chest = { gives = 'coins * 2', message = 'Found {= self.gives}, half is {= self.gives / 2}' }
        milestones.rich = { when = 'coins >= 300', gives = 'coins / 10' }",
    );
    let rules = theme.rules();
    let page = serde_json::to_value(theme.page()).unwrap();
    let message = &view(&page, "chest")["message"];
    let mut game = Game::new(rules, 0);
    game.act(rules.find("chest").unwrap()).unwrap();
    assert_eq!(words(rules, &mut game, message), "Found 200, half is 100");
    game.act(rules.find("chest").unwrap()).unwrap();
    let mut game = Game::load(rules, &game.save(None)).unwrap().0;
    assert_eq!(words(rules, &mut game, message), "Found 170, half is 85", "the cap took the rest");
    assert_eq!(card(rules, &mut game, &page, "rich", "gives"), "Gives 30 Coins");
}

#[test]
fn a_resets_dialog_names_the_challenge_that_it_would_end() {
    let theme = theme(include_str!("../../../../tests/scripts/ended-challenges.toml"));
    let rules = theme.rules();
    let page = serde_json::to_value(theme.page()).unwrap();
    let mut game = Game::new(rules, 0);
    game.act(rules.find("dark").unwrap()).unwrap();
    game.give(rules.main_currency(), Num::from(465.0)).unwrap();
    for (reset, expected) in [("sleep", "Your run of Dark, which is 93% done"), ("sweep", "")] {
        let mut lost = String::new();
        for line in view(&page, reset)["reset"]["takings"].as_array().unwrap() {
            if shown(rules, &mut game, "live", &line["applies"].to_string()) != "0" {
                lost += &words(rules, &mut game, &line["words"]);
            }
        }
        assert_eq!(lost, expected);
    }
}
