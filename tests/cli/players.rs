//! Bots that come and go.

use serde_json::Value;

use crate::Desk;
use crate::balance::balance;

const MINE: &str = "game.id = 'a'
    offline = { limit = '2h', rate = 0.5 }
    generators.mine = { cost = 10, earns = 1 }
    milestones.rich = { when = 'gold.lifetime >= 2e6', ending = true }
    [balance]
    seeds = 3
    duration = '6d'
    players.casual = { visits = 3, stay = '2min', first_stay = '10min', targets.rich = ['1d', '5d'] }
    [currencies.gold]\n";

fn report(theme: &str) -> Value {
    balance(&Desk::with(&[("a.toml", theme)]).path("a.toml"), &[]).1
}

#[test]
fn a_player_visits_by_day_and_is_judged_by_the_calendar() {
    let report = report(MINE);
    let casual = &report["players"]["casual"];
    assert_eq!(
        (&casual["outcome"], &casual["targets"]["rich"]["pass"]),
        (&"reached".into(), &true.into())
    );
    assert_eq!(casual["goal"]["median"], casual["targets"]["rich"]["value"]);
    let days = casual["days"].as_array().unwrap();
    assert!(days.len() > 1 && days[0]["new"][0]["thing"] == "mine");
    for (number, day) in days[..days.len() - 1].iter().enumerate() {
        let hour = |visit: &Value| visit["time"].as_f64().unwrap() / 3600.0 - 24.0 * number as f64;
        let hours: Vec<_> = day["visits"].as_array().unwrap().iter().map(hour).collect();
        assert!(
            hours.len() == 3 && hours.iter().all(|hour| (0.0..16.0).contains(hour)),
            "{hours:?}"
        );
    }
    // Two hours of each eight or so are paid.
    let wasted = casual["rules"]["wasted_away"]["value"].as_f64().unwrap();
    assert!((0.65..0.8).contains(&wasted), "{wasted}");

    let greedy = &report["bots"]["greedy"];
    assert_eq!(greedy["income"].as_array().unwrap().last().unwrap()["time"], 4800.0);
    assert_eq!(report["rules"]["dominance"].get("pass"), Some(&Value::Null));
}

#[test]
fn a_full_store_wastes_absences_and_empties_visits() {
    let report = report(&format!("{MINE}cap = 100"));
    let rules = &report["players"]["casual"]["rules"];
    assert!(rules["wasted_away"]["value"].as_f64() > Some(0.99));
    assert!(rules["empty_visits"]["value"].as_f64() > Some(0.9));
    let warnings = report["warnings"].as_array().unwrap();
    assert!(
        rules["empty_visits"].get("pass") == Some(&serde_json::Value::Null)
            && warnings.iter().any(|w| w["kind"] == "empty_visits")
    );
}

#[test]
fn a_players_trace_replays_and_it_leaves_nothing_affordable() {
    let desk = Desk::with(&[("a.toml", MINE)]);
    let script =
        String::from_utf8(desk.clicker("balance --trace casual:2").output().unwrap().stdout)
            .unwrap();
    assert_eq!(script.matches("\naway ").count(), 18);
    let script = script.replace("\naway ", "\nexpect gold < mine.cost\naway ");
    desk.clicker("play a.toml").stdin(script).assert().success();
    let wrong = desk.clicker("balance --trace casul:1").assert().code(1);
    wrong.stderr_eq("error: no bot or player is called `casul`; did you mean `casual`?\n");
}
