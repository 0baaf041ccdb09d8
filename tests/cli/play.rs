use snapbox::str;

use crate::{Desk, LEMONADE, clicker, files_in};

fn play(script: &str) -> snapbox::cmd::OutputAssert {
    Desk::with(&[("a.toml", LEMONADE)]).clicker("play a.toml").stdin(script).assert()
}

#[test]
fn every_script_passes_on_its_theme() {
    for script in
        ["examples", "tests/scripts"].into_iter().flat_map(|folder| files_in(folder, "play"))
    {
        let theme = script.with_extension("toml");
        clicker().arg("play").args([theme, script]).assert().success().stderr_eq("");
    }
}

#[test]
fn prints_and_shows_numbers() {
    let script = "\u{feff}give cups 12449.5\r\nprint cups # all of it\r\nshow cups\nprint 1/3\nprint 1.5e400";
    play(script).success().stdout_eq("12449.5\n12.4k\n0.333333333333333\n1.5e400\n");
}

#[test]
fn a_refused_move_stops_the_script() {
    play("click 25\nbuy stand 3\nprint 1").code(1).stdout_eq("").stderr_eq(str![[r#"
error: `stand` costs 14 cups, and the player has 3
 --> <stdin>:2:5
  |
2 | buy stand 3
  |     ^^^^^
  |
  = help: that is after buying 2


"#]]);
}

#[test]
fn a_failed_expectation_shows_both_sides() {
    play("click 3\nexpect clicks == 3 and cups >= stand.cost").code(1).stderr_eq(str![[r#"
error: this does not hold
 --> <stdin>:2:8
  |
2 | expect clicks == 3 and cups >= stand.cost
  |        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: `cups` is 3
  = help: `stand.cost` is 10


"#]]);
}

#[test]
fn each_mistake_in_a_script_names_its_cause() {
    let mistakes = [
        ("buy ice", "`ice` is still locked"),
        ("buy cups", "`cups` is not for sale"),
        ("buy stnad", "nothing is called `stnad`"),
        ("give ice 1\ngive stand 1\nbuy ice", "`ice` is at its limit"),
        ("give first_hundred 1", "`first_hundred` cannot be given"),
        ("give cups", "`give` is not written like this"),
        ("clik", "there is no command called `clik`"),
        ("click 1.5", "a move cannot be made 1.5 times"),
        ("wait -1s", "-1 seconds cannot pass"),
        ("wait 10m", "`10m` is not a number"),
        ("wait until cups > 0", "this still does not hold after 30 days"),
    ];
    for (script, cause) in mistakes {
        play(script).code(1).stderr_eq(format!("error: {cause}\n...\n"));
    }
}

#[test]
fn an_undefined_operation_gives_zero_and_is_named() {
    let theme =
        format!("{LEMONADE}[values]\nsafe = 'if(stand > 0, 1 / stand, 0)'\nshare = '1 / stand'");
    let desk = Desk::with(&[("a.toml", &theme)]);
    let played = desk.clicker("play a.toml").stdin("print share\nwait 1s").assert().success();
    played.stdout_eq("0\n").stderr_eq(str![[r#"
warning: `share` met an undefined operation, which gave 0
  --> a.toml:24:9
   |
24 | share = '1 / stand'
   |         ^^^^^^^^^^^
   |
   = help: look for a division by 0, or a root or logarithm of too small a number


"#]]);
}

#[test]
fn a_game_goes_on_from_its_save() {
    let desk = Desk::with(&[("a.toml", LEMONADE), ("bad.json", "{\"format\":1")]);
    desk.clicker("play a.toml --save s.json")
        .stdin("click 10\nbuy stand\nwait 5s")
        .assert()
        .success();
    let second_half = "wait 5s\nexpect cups == 1 and clicks == 10 and time == 10";
    desk.clicker("play a.toml --load s.json").stdin(second_half).assert().success();
    let error = "error: `bad.json` cannot be loaded: the save is damaged: [..]\n";
    desk.clicker("play a.toml --load bad.json").stdin("").assert().code(1).stderr_eq(error);
}

#[test]
fn four_hours_away_equal_four_hours_watched_in_each_game_of_an_hour() {
    let desk = Desk::with(&[]);
    for theme in crate::hour_long_themes() {
        let trace = clicker().arg("balance").arg(&theme).args(["--trace", "greedy:1"]).output();
        let trace = String::from_utf8(trace.unwrap().stdout).unwrap();
        // Far enough in for chains, automation and events to be at work.
        let lines: Vec<_> = trace.lines().collect();
        let opening = lines[..lines.len() * 3 / 5].join("\n");
        let [away, watched] = ["away", "wait"].map(|verb| {
            let script = format!("{opening}\n{verb} 4h");
            desk.clicker("play --save end.json").arg(&theme).stdin(script).assert().success();
            let mut save: serde_json::Value = serde_json::from_str(&desk.read("end.json")).unwrap();
            save["played_ticks"].take();
            save["things"]["events"]
                .as_object_mut()
                .unwrap()
                .values_mut()
                .for_each(|event| _ = event["visits"].take());
            save
        });
        assert_eq!(away, watched);
    }
}

#[test]
fn max_of_what_is_locked_is_none() {
    play("give cups 1000\nbuy ice max\nexpect ice == 0 and cups == 1000").success();
}

#[test]
fn a_move_that_would_break_a_rule_is_refused() {
    for (theme, script, refusal) in [
        ("ended-challenges", "use dark\nclick\nbuy sword", "`sword`"),
        ("ended-challenges", "click\nbuy sword\nuse dark", "`dark`"),
        ("daily", "use daily\naway 3d\nuse daily\naway 19h\nuse daily", "`daily`"),
    ] {
        let theme = crate::repository(&format!("tests/scripts/{theme}.toml"));
        let output = clicker().arg("play").arg(theme).stdin(script).assert().code(1);
        let errors = String::from_utf8_lossy(&output.get_output().stderr);
        let last_line = format!("<stdin>:{}:", script.lines().count());
        assert!(errors.contains(refusal) && errors.contains(&last_line), "{errors}");
    }
}
