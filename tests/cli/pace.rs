//! `clicker pace` keeps its five promises.

use std::fs;

use serde_json::{Value, json};

use crate::balance::balance;
use crate::{Desk, repository};

const MINUTE: f64 = 60.0;
const DAY: f64 = 86_400.0;

fn bees() -> Desk {
    Desk::with(&[("a.toml", &fs::read_to_string(repository("tests/pace/bees.toml")).unwrap())])
}

/// In file order, the plain numbers that a section's own tables have for a key.
fn numbers(theme: &str, section: &str, key: &str) -> Vec<f64> {
    let tables = theme.split("\n[").filter(|table| table.starts_with(section));
    let lines =
        tables.flat_map(str::lines).filter_map(|line| line.strip_prefix(&format!("{key} = ")));
    lines.filter_map(|value| value.replace('_', "").parse().ok()).collect()
}

/// Gives the report.
fn assert_lasts(desk: &Desk, file: &str, length: f64) -> Value {
    let (code, report) = balance(&desk.path(file), &["--bots", "greedy,cheapest"]);
    assert_eq!((code, &report["unbought"]), (0, &json!([])), "{file}: {}", report["to_do"]);
    let (game, leeway) = match report["players"].get("casual") {
        Some(player) => (player, 1.0 / 6.0),
        None => (&report["bots"]["greedy"], 0.1),
    };
    let took = game["goal"]["median"].as_f64().unwrap();
    assert!((took / length - 1.0).abs() <= leeway, "{file} takes {took} s");
    report
}

pub(crate) fn assert_is_paced(desk: &Desk, file: &str, length: f64) {
    let report = assert_lasts(desk, file, length);
    let theme = desk.read(file);
    for (section, key) in [("generators", "cost"), ("generators", "earns"), ("upgrades", "cost")] {
        let numbers = numbers(&theme, section, key);
        assert!(numbers.is_sorted_by(|a, b| a < b), "{section}, {key}: {numbers:?}");
        assert!(numbers.iter().all(|it| format!("{it:.1e}").parse() == Ok(*it)), "{numbers:?}");
    }
    let moments = report["players"].get("casual").unwrap_or(&report)["moments"].as_array().unwrap();
    let milestones = theme.lines().filter(|line| line.starts_with("[milestones.")).count();
    assert!(moments.iter().filter(|it| it["kind"] == "milestone").count() >= milestones);
}

#[test]
fn a_clubs_game_lasts_an_hour_and_keeps_its_words() {
    let desk = bees();
    let before = desk.read("a.toml");
    desk.clicker("pace a.toml --length 1h").assert().success();
    assert_eq!(desk.read("a.toml"), before);

    desk.clicker("pace a.toml --length 1h --write").assert().success();
    assert_is_paced(&desk, "a.toml", 60.0 * MINUTE);
    let words = |text: &str| -> Vec<String> {
        let starts = ["#", "[", "name", "description", "message", "icon", "effect"];
        text.lines()
            .filter(|line| starts.iter().any(|it| line.starts_with(it)))
            .map(Into::into)
            .collect()
    };
    assert_eq!(words(&desk.read("a.toml")), words(&before));

    let again = bees();
    again.clicker("pace a.toml --length 1h --write --threads 1").assert().success();
    assert_eq!(again.read("a.toml"), desk.read("a.toml"));
}

#[test]
fn a_week_is_filled_only_when_that_is_asked_for() {
    let desk = bees();
    desk.clicker("pace a.toml --length 7d --visits 3 --fill --write").assert().success();
    assert_is_paced(&desk, "a.toml", 7.0 * DAY);
    assert!(desk.read("a.toml").contains("[resets."));

    let desk = bees();
    let output = desk.clicker("pace a.toml --length 4h --write").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("more things to buy"));
    assert!(!desk.read("a.toml").contains("know_how"));
}

#[test]
fn a_number_that_is_stated_or_fixed_stays() {
    let desk = bees();
    let theme = desk
        .read("a.toml")
        .replace("Only eight months late.", "You have sold 100 jars.")
        .replace("[balance]\n", "[balance]\nfixed = [\"tree\"]\n");
    desk.write("a.toml", theme);
    desk.clicker("pace a.toml --length 1h --write").assert().success();
    let theme = desk.read("a.toml");
    assert!(
        theme.contains("cups.lifetime >= 100\"\nmessage")
            && theme.contains("cost = 10\nearns = 0.5\n")
    );
}

#[test]
fn a_game_that_is_beyond_it_is_no_success() {
    let theme = "game.id = 'a'\ncurrencies.gold = {}\ngenerators.mine = { cost = 10, earns = 1 }
        milestones.end = { description = 'Wait 300 seconds.', when = 'time >= 300', ending = true }";
    let desk = Desk::with(&[("a.toml", theme)]);
    let output = desk.clicker("pace a.toml --length 1h").assert().code(1);
    output.stdout_eq(
        "...\nThat is not the 60min that you asked for. The ending's number is stated[..]\n...\n",
    );
    desk.clicker("pace a.toml --length 60").assert().code(2);
    desk.clicker("pace a.toml --length 90d").assert().code(1).stderr_eq("error: [..] 30 days.\n");
}

#[test]
fn pacing_tells_its_progress_and_can_be_stopped() {
    use std::sync::atomic::{AtomicBool, Ordering};
    let compiled = clicker_page::compile(&crate::Plain, &repository("tests/pace/bees.toml"));
    let has_begun = AtomicBool::new(false);
    let options = clicker_balance::Options {
        is_cancelled: &|| has_begun.load(Ordering::Relaxed),
        progress: &|_| has_begun.store(true, Ordering::Relaxed),
        ..Default::default()
    };
    let wish = clicker_balance::Wish { length: 3_600.0, visits: None, fill: false };
    let writer = compiled.writer();
    let refusal = clicker_balance::pace(&compiled.theme.unwrap(), &writer, wish, &options).err();
    assert!(refusal.unwrap().contains("stopped"));
}

fn assert_shipped_game_can_last(name: &str, length: &str, seconds: f64) {
    let desk = Desk::with(&[]);
    desk.clicker(&format!("new game --from {name}")).assert().success();
    desk.clicker(&format!("pace game/game.toml --length {length} --write")).assert().success();
    assert_lasts(&desk, "game/game.toml", seconds);
}

#[test]
fn a_recipe_keeps_its_amounts_and_takes_another_time() {
    let theme = std::fs::read_to_string(repository("tests/bots/tea-house.toml")).unwrap();
    let desk = Desk::with(&[("a.toml", &theme)]);
    desk.clicker("pace a.toml --length 40min --write").output().unwrap();
    let paced = desk.read("a.toml");
    assert!(
        paced.contains("uses = { date = 2, flour = 1 }\nearns = { cake = 1, xp = 5 }"),
        "{paced}"
    );
    assert!(!paced.contains("cycle = \"5s\""), "{paced}");
}

#[test]
fn a_fight_can_be_halved() {
    let theme = std::fs::read_to_string(repository("examples/barrow.toml")).unwrap();
    let desk = Desk::with(&[("a.toml", &theme)]);
    desk.clicker("pace a.toml --length 53min --write").assert().success();
    assert_lasts(&desk, "a.toml", 53.0 * MINUTE);
}

#[test]
fn an_upgrade_doubles_the_generator_that_it_is_named_after() {
    let list = "name,kind\nGarden Gnome,\nHeap,\nUnion of Gnomes,upgrade\nShed,\nTea,upgrade\n";
    let desk = Desk::with(&[("list.csv", list)]);
    desk.clicker("new game --list list.csv --length 10min").assert().success();
    let theme: toml_edit::DocumentMut = desk.read("game/game.toml").parse().unwrap();
    let effect = |id: &str| theme["upgrades"][id]["effect"].as_str();
    assert_eq!(effect("union_of_gnomes"), Some("garden_gnome.earns *= 2"));
    assert_eq!(effect("tea"), Some("shed.earns *= 2"));
}

#[test]
fn hours_with_one_generator_have_no_dead_time() {
    let upgrades: String = (1..=32).map(|number| format!("Trick {number},upgrade\n")).collect();
    let list = format!("name,kind\nAnt,\n{upgrades}Bee,\nCow,\nDog,\n");
    let desk = Desk::with(&[("list.csv", &list)]);
    desk.clicker("new game --list list.csv --length 4h").assert().success();
    assert_is_paced(&desk, "game/game.toml", 240.0 * MINUTE);

    // Ant costs far less than Bee, and raising its price would only make things worse.
    let strict = desk.read("game/game.toml") + "\n[balance.rules]\ndead_time = \"20s\"\n";
    let report = Desk::with(&[("a.toml", &strict)]).clicker("balance a.toml --seeds 1").output();
    let report = String::from_utf8(report.unwrap().stdout).unwrap();
    assert!(report.contains("nothing is affordable"), "{report}");
    assert!(!report.contains("Raise the cost of Ant"), "{report}");
}

#[test]
fn studio_can_be_halved_and_doubled() {
    assert_shipped_game_can_last("studio", "28min", 28.0 * MINUTE);
    assert_shipped_game_can_last("studio", "110min", 110.0 * MINUTE);
}

#[test]
fn space_can_be_halved_and_doubled() {
    assert_shipped_game_can_last("space", "30min", 30.0 * MINUTE);
    assert_shipped_game_can_last("space", "2h", 120.0 * MINUTE);
}

#[test]
fn the_long_dusk_can_last_a_week() {
    assert_shipped_game_can_last("dusk", "7d", 7.0 * DAY);
}

fn any_list(luck: &mut fastrand::Rng) -> String {
    let mut kinds = vec!["generator"; luck.usize(3..=15)];
    kinds.extend(vec!["upgrade"; luck.usize(..=40)]);
    kinds.extend(vec!["milestone"; luck.usize(..4)]);
    if luck.bool() {
        luck.shuffle(&mut kinds);
    }
    let rows = kinds
        .iter()
        .map(|kind| format!("{},{kind}\n", String::from_iter([(); 6].map(|()| luck.lowercase()))));
    format!("name,kind\n{}", String::from_iter(rows))
}

/// `CASES=100 cargo test any_list` tries more.
#[test]
fn any_list_can_last_any_length() {
    for seed in 0..std::env::var("CASES").map_or(6, |cases| cases.parse().unwrap()) {
        let mut luck = fastrand::Rng::with_seed(seed);
        let desk = Desk::with(&[("list.csv", &any_list(&mut luck))]);
        let (flags, length) = if seed % 2 == 0 {
            let minutes = (10.0 * 24.0_f64.powf(luck.f64())).round();
            (format!("--length {minutes}min"), minutes * MINUTE)
        } else {
            let days = luck.u32(3..=30);
            (format!("--length {days}d --visits {}", luck.u32(1..=5)), f64::from(days) * DAY)
        };
        let output = desk.clicker(&format!("new game --list list.csv {flags}")).output().unwrap();
        assert!(
            output.status.success(),
            "seed {seed}, {flags}: {}",
            String::from_utf8_lossy(&output.stdout)
        );
        assert_is_paced(&desk, "game/game.toml", length);
    }
}
