use clicker_compiler::Code;
use serde_json::{Value, json};
use snapbox::Data;

use crate::{Desk, LEMONADE, clicker, files_in};

/// A new test is a new theme in tests/diagnostics. `SNAPSHOTS=overwrite` writes its snapshot.
#[test]
fn each_broken_theme_gives_its_snapshot() {
    for theme in files_in("tests/diagnostics", "toml") {
        let check =
            clicker().current_dir(theme.parent().unwrap()).args(["check", "--deny-warnings"]);
        let snapshot = Data::read_from(&theme.with_extension("txt"), None).raw();
        check.arg(theme.file_name().unwrap()).assert().code(1).stderr_eq(snapshot);
    }
}

#[test]
fn every_kind_of_mistake_has_a_broken_theme() {
    let output = clicker()
        .args(["check", "--json"])
        .args(files_in("tests/diagnostics", "toml"))
        .output()
        .unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    let found = |code: &Code| {
        json["diagnostics"].as_array().unwrap().iter().any(|d| d["code"] == code.name())
    };
    let missing: Vec<_> = Code::ALL.iter().filter(|code| !found(code)).collect();
    // Their files would be huge, no text or no theme, or must be free of mistakes, so other tests make them.
    let elsewhere = [
        Code::Encoding,
        Code::Limit,
        Code::OldTemplate,
        Code::LargePicture,
        Code::Untranslated,
        Code::Unchecked,
    ];
    assert_eq!(missing, Vec::from_iter(&elsewhere));
}

#[test]
fn json_gives_the_place_in_characters() {
    let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}description = 'é {{= cupz}}'"))]);
    let output = desk.clicker("check a.toml --json").assert().code(1).stderr_eq("");
    let expected = json!({ "errors": 1, "warnings": 0, "diagnostics": [{
        "severity": "error", "code": "unknown_name", "message": "nothing is called `cupz`",
        "hints": ["did you mean `cups`?"],
        "file": "a.toml", "line": 22, "column": 21, "end_line": 22, "end_column": 25,
        "related": [],
        "fixes": [{ "title": "Write `cups`", "edits": [{
            "text": "cups",
            "file": "a.toml", "line": 22, "column": 21, "end_line": 22, "end_column": 25,
        }]}],
    }]});
    assert_eq!(serde_json::from_slice::<Value>(&output.get_output().stdout).unwrap(), expected);
}

#[test]
fn a_warning_fails_only_when_denied_and_can_be_switched_off() {
    let theme = format!("{LEMONADE}[currencies.gems]\n");
    let desk = Desk::with(&[
        ("a.toml", &theme),
        ("b.toml", &format!("{theme}[check]\nallow = 'never_earned'")),
    ]);
    desk.clicker("check a.toml").assert().success().stdout_eq("a.toml: 1 warning\n");
    desk.clicker("check a.toml --deny-warnings").assert().code(1);
    desk.clicker("check b.toml --deny-warnings")
        .assert()
        .success()
        .stdout_eq("b.toml: no mistakes\n");
}

#[test]
fn a_file_as_windows_saves_it_builds_the_same_game() {
    let theme = format!("{LEMONADE}description = '''\ntwo\nlines'''\nicon = 'art/a.svg'\n");
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'>\n</svg>\n";
    let windows =
        |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("art/", "art\\"));
    let desk = Desk::with(&[
        ("a.toml", &theme),
        ("art/a.svg", svg),
        ("Mes jeux é/a.toml", &windows(&theme)),
        ("Mes jeux é/art/a.svg", &windows(svg)),
    ]);
    desk.clicker("build a.toml --out plain").assert().success();
    desk.clicker("build --out windows").arg("Mes jeux é/a.toml").assert().success();
    assert!(desk.contents("plain/a") == desk.contents("windows/a"));
}

#[test]
fn a_file_that_is_not_utf8_is_told_so() {
    let desk = Desk::with(&[]);
    desk.write("latin.toml", b"[game]\ntitle = \"Caf\xe9\"\n");
    desk.write(
        "wide.toml",
        "\u{feff}[game]".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    desk.clicker("check wide.toml")
        .assert()
        .code(1)
        .stderr_eq("error: `wide.toml` is not UTF-8 text\n...\n");
    desk.clicker("check latin.toml").assert().code(1).stderr_eq(snapbox::str![[r#"
error: `latin.toml` is not UTF-8 text
 --> latin.toml:2:13
  |
2 | title = "Caf�
  |             ^
  |
  = help: choose UTF-8 as the encoding in your editor's "Save as" window


"#]]);
}

#[test]
fn root_widens_what_a_theme_may_use() {
    let desk = Desk::with(&[("games/a.toml", "extends = '../base.toml'"), ("base.toml", LEMONADE)]);
    desk.clicker("check games/a.toml")
        .assert()
        .code(1)
        .stderr_eq("error: [..] is outside the theme's folder\n...\n");
    desk.clicker("check games/a.toml --root .").assert().success();
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    let desk = Desk::with(&[
        ("game/a.toml", &format!("{LEMONADE}icon = 'a.png'")),
        ("private.png", "private"),
    ]);
    std::os::unix::fs::symlink(desk.path("private.png"), desk.path("game/a.png")).unwrap();
    desk.clicker("build game/a.toml")
        .assert()
        .code(1)
        .stderr_eq("error: [..] is outside the theme's folder\n...\n");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let desk = Desk::with(&[
        ("a.toml", &format!("{LEMONADE}icon = '\u{9b}2J\u{85}.png'\n\"\\u001b]0;x\\u0007\" = 1")),
        ("b.toml", &LEMONADE.replace("\"Lemonade\"", "\"\\u001b[2J\u{9b}2J\"")),
    ]);
    let ours = regex::Regex::new(r"\x1b\[[0-9;]*m|\n").unwrap();
    for command in ["check a.toml", "check a.toml --json", "balance b.toml --seeds 1"] {
        let output = desk
            .clicker(command)
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let uncoloured = ours.replace_all(&text, "");
        assert!(text.contains("2J") && !uncoloured.contains(char::is_control), "{text:?}");
    }
}
