use crate::{Desk, LEMONADE};

const SLOW: &str = "\u{feff}# Mine.\r\nextends = 'base.toml'\r\n[generators.stand]\r\ncost   = 90 # dear\r\n\
    [balance]\r\nduration = '10min'\r\nseeds = 4\r\ngoal = 'time >= 5min'\r\n";

#[test]
fn tune_writes_only_the_numbers_and_logs_them() {
    let desk = Desk::with(&[
        ("base.toml", LEMONADE),
        ("a.toml", &format!("{SLOW}tune.'generators.stand.cost' = [5, 200]\r\n")),
    ]);
    let before = desk.read("a.toml");
    desk.clicker("balance a.toml").assert().code(1);
    desk.clicker("tune a.toml").assert().success();
    assert_eq!(desk.read("a.toml"), before);

    desk.clicker("tune a.toml --write").assert().success();
    desk.clicker("balance a.toml").assert().success();
    let after = desk.read("a.toml");
    let cost = after.split("cost   = ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(after, before.replace("= 90 #", &format!("= {cost} #")));
    desk.write(
        "b.toml",
        before.replace("= 90 #", &format!("= {} #", cost.parse::<f64>().unwrap() * 1.3)),
    );
    desk.clicker("balance b.toml").assert().code(1);
    assert!(desk.read("a.balance.log").contains(&format!("90 → {cost}\n")));
}

#[test]
fn tune_gives_its_nearest_miss_and_writes_nothing() {
    let theme =
        format!("{SLOW}tune.'generators.stand.cost' = [80, 200]\r\n").replace("10min", "2min");
    let desk = Desk::with(&[("base.toml", LEMONADE), ("a.toml", &theme)]);
    let tuned = desk.clicker("tune a.toml --write").assert().code(1);
    tuned.stdout_eq("The nearest miss:\n...\nStill failing: first_purchase: [..]\n...\n");
    assert_eq!((desk.read("a.toml"), desk.names("").len()), (theme, 2));
}

/// What `clicker tune` prints, having passed or not.
fn tune(desk: &Desk, flags: &str, code: i32) -> String {
    let output = desk.clicker(format!("tune a.toml {flags}").trim()).assert().code(code);
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

const ONLY_TARGETS: &str = "rules = { first_purchase = false, first_novelty = false, first_choice = false, dead_time = false, dead_time_late = false, dominance = false }";

#[test]
fn one_number_meets_a_players_target_within_15_trials() {
    let theme = format!(
        "game.id = 'a'\ncurrencies.gold = {{}}\nvalues.far = 1e4\ngenerators.mine = {{ cost = 10, earns = 1 }}\n\
        milestones.rich = {{ when = 'gold.lifetime >= far', ending = true }}\n\
        [balance]\nseeds = 3\n{ONLY_TARGETS}\ntune.'values.far' = [1, 1e12]\n\
        players.casual = {{ targets.rich = ['3d', '4d'], rules.novelty = false }}"
    );
    let desk = Desk::with(&[("a.toml", &theme)]);
    let account = tune(&desk, "--write", 0);
    let trials: u32 = account.split(' ').nth(2).unwrap().parse().unwrap();
    assert!(trials <= 15 && account.contains("casual: rich"), "{account}");
    desk.clicker("balance a.toml").assert().success();
}

#[test]
fn a_number_at_its_default_is_written_into_any_kind_of_table() {
    for (mine, path, range, after) in [
        (
            "[generators.mine]\r\ncost = 10\r\nearns = 1",
            "generators.mine.growth",
            "[1.05, 2]",
            "cost = 10\r\ngrowth = ",
        ),
        (
            "[generators]\r\nmine = { cost = 10, earns = 1 }",
            "generators.mine.growth",
            "[1.05, 2]",
            "cost = 10, growth = ",
        ),
        (
            "[generators]\r\nmine.cost = 10\r\nmine.earns = 1",
            "generators.mine.growth",
            "[1.05, 2]",
            "\r\nmine.growth = ",
        ),
        (
            "[generators]\r\nmine = { cost = 10, earns = 1 }",
            "click.earns",
            "[0.001, 1]",
            "\r\n[click]\r\nearns = ",
        ),
    ] {
        let theme = format!(
            "game.id = 'a'\r\ncurrencies.gold = {{}}\r\n{mine}\r\n[balance]\r\nseeds = 1\r\nduration = '20min'\r\ngoal = 'mine >= 12'\r\n\
            {ONLY_TARGETS}\r\ntargets.'mine >= 12' = ['3min', '5min']\r\ntune.'{path}' = {range}"
        );
        let desk = Desk::with(&[("a.toml", &theme)]);
        tune(&desk, "--write", 0);
        let tuned = desk.read("a.toml");
        assert!(tuned.contains(after) && !tuned.replace("\r\n", "").contains('\n'), "{tuned}");
        desk.clicker("balance a.toml").assert().success();
    }
}

#[test]
fn a_dull_stretch_or_a_trivial_upgrade_is_no_pass() {
    for (unlock, window, loss) in [
        ("true", "['30min', '40min']", "it adds a dull stretch"),
        ("'time >= 60'", "['0s', '61s']", "it makes `bell` trivial"),
    ] {
        let theme = format!(
            "game.id = 'a'\ncurrencies.gold = {{ earns = 8 }}\nupgrades.bell = {{ cost = 2_000, unlock = {unlock}, effect = 'gold.gain *= 2' }}\n\
            upgrades.sink = {{ cost = 590, effect = 'gold.gain *= 1.1' }}\n\
            [balance]\nseeds = 1\ngoal = 'bell'\n{ONLY_TARGETS}\ntargets.bell = {window}\ntune.'upgrades.bell.cost' = {}",
            if unlock == "true" { "[2_000, 1e5]" } else { "[1, 15]" }
        );
        let account = tune(&Desk::with(&[("a.toml", &theme)]), "", 1);
        assert!(account.contains(loss) && !account.contains("Still failing: bell"), "{account}");
    }
}

/// Two numbers that cannot meet their target, so that the search would go on and on.
fn hopeless() -> Desk {
    let theme = format!(
        "{LEMONADE}[generators.cart]\ncost = 90\nearns = 3\n[balance]\nseeds = 1\nduration = '10h'\ngoal = 'cups >= 1e30'"
    );
    Desk::with(&[("a.toml", &theme)])
}

#[test]
fn time_bounds_the_search() {
    let desk = hopeless();
    let stopped = desk.clicker("tune a.toml --write --time 0s").assert().code(1);
    stopped
        .stderr_eq("error: the search was stopped before the bots had played the theme as it is\n");
    desk.clicker("tune a.toml --time soon").assert().code(2);
}

#[test]
fn a_search_that_is_stopped_gives_its_best_so_far() {
    use std::sync::atomic::{AtomicBool, Ordering};
    let desk = hopeless();
    let compiled = clicker_page::compile(&crate::Plain, &desk.path("a.toml"));
    let has_begun = AtomicBool::new(false);
    let (stop, progress) =
        (|| has_begun.load(Ordering::Relaxed), |_| has_begun.store(true, Ordering::Relaxed));
    let mut options = clicker_balance::Options::default();
    (options.is_cancelled, options.progress) = (&stop, &progress);
    let writer = compiled.writer();
    desk.write("a.toml", "A save in the middle of the search changes nothing.");
    let tuning = clicker_balance::tune(&compiled.theme.unwrap(), &writer, &options).unwrap();
    assert!(!tuning.passes && tuning.tried == 5 && !tuning.misses.is_empty(), "{tuning}");
}

#[test]
fn a_game_that_is_extended_is_left_as_it_is() {
    let base = "game.id = 'base'\ncurrencies.gold.earns = 1\nupgrades.bell = { cost = 10, effect = 'gold.gain *= 2' }\n";
    let theme = format!(
        "extends = 'base.toml'\n[balance]\nseeds = 1\nclicks_per_second = 0\ngoal = 'bell'\n{ONLY_TARGETS}\ntargets.bell = ['40s', '60s']\n"
    );
    let desk = Desk::with(&[("a.toml", &theme), ("base.toml", base)]);
    tune(&desk, "--write", 0);
    assert_eq!(desk.read("base.toml"), base);
    assert!(desk.read("a.toml").contains("[upgrades.bell]\ncost = "));
    desk.clicker("balance a.toml").assert().success();
}
