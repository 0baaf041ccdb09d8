use std::fs;

use snapbox::str;

use crate::{Desk, LEMONADE, files_in};

#[test]
fn writes_a_folder_named_after_the_theme() {
    let desk = Desk::with(&[("lemonade.toml", LEMONADE)]);
    desk.clicker("build lemonade.toml")
        .assert()
        .success()
        .stdout_eq("Built dist/lemonade/index.html\n");
    let all = ["core.wasm", "core.wasm.js", "index.html", "main.js", "style.css"];
    assert_eq!(desk.names("dist/lemonade"), all);
}

#[test]
fn replaces_only_its_own_files() {
    let desk = Desk::with(&[("a.toml", LEMONADE), ("site/a/notes.txt", "mine")]);
    desk.clicker("build a.toml --out site").assert().success();
    desk.clicker("build a.toml --out site --inline").assert().success();
    assert_eq!(desk.names("site/a"), ["index.html", "main.js", "notes.txt", "style.css"]);
    assert_eq!(desk.read("site/a/notes.txt"), "mine");
}

#[test]
fn shipped_themes_build_to_the_same_bytes_with_no_warning() {
    let (desk, themes) = (Desk::with(&[]), files_in("themes", "toml"));
    for out in ["one", "two"] {
        desk.clicker("build --out").arg(out).args(&themes).assert().success().stderr_eq("");
    }
    for name in themes.iter().map(|theme| theme.file_stem().unwrap().to_str().unwrap()) {
        assert!(desk.contents(&format!("one/{name}")) == desk.contents(&format!("two/{name}")));
    }
}

#[test]
fn a_broken_theme_leaves_the_last_build_whole() {
    let desk = Desk::with(&[("a.toml", LEMONADE)]);
    desk.clicker("build a.toml").assert().success();
    let before = desk.contents("dist/a");
    desk.write("a.toml", LEMONADE.replace("stand >= 1", "stnad >= 1"));
    desk.clicker("build a.toml").assert().code(1).stderr_eq(str![[r#"
error: nothing is called `stnad`
  --> a.toml:16:11
   |
16 | unlock = "stnad >= 1"
   |           ^^^^^
   |
   = help: did you mean `stand`?


"#]]);
    assert!(desk.contents("dist/a") == before);
}

#[test]
fn a_file_that_cannot_be_written_leaves_the_others_as_they_were() {
    let desk = Desk::with(&[("a.toml", LEMONADE)]);
    desk.clicker("build a.toml").assert().success();
    fs::remove_file(desk.path("dist/a/index.html")).unwrap();
    fs::create_dir(desk.path("dist/a/index.html")).unwrap();
    let before = desk.contents("dist/a");
    desk.write("a.toml", LEMONADE.replace("cost = 10", "cost = 11"));
    let error = "error: `dist/a/index.html` cannot be written: it is a folder\n";
    desk.clicker("build a.toml").assert().code(1).stderr_eq(error);
    assert!(desk.contents("dist/a") == before);
}

#[test]
fn two_themes_of_one_name_are_refused() {
    let desk = Desk::with(&[("a.toml", LEMONADE), ("old/a.toml", LEMONADE)]);
    let error = "error: `a.toml` and `old/a.toml` would be built into one folder\n";
    desk.clicker("build a.toml old/a.toml").assert().code(1).stderr_eq(error);
}

#[test]
fn the_files_of_an_installable_game_come_and_go_with_the_flag() {
    let desk = Desk::with(&[("a.toml", &LEMONADE.replace("\"Lemonade\"", "'\"Lemon\" <b>'"))]);
    desk.clicker("build a.toml --pwa --inline").assert().success();
    let app = ["icon.svg", "index.html", "main.js", "manifest.webmanifest", "style.css", "sw.js"];
    assert_eq!(desk.names("dist/a"), app);
    let manifest: serde_json::Value =
        serde_json::from_str(&desk.read("dist/a/manifest.webmanifest")).unwrap();
    assert_eq!(manifest["name"], "\"Lemon\" <b>");
    desk.clicker("build a.toml --inline").assert().success();
    assert_eq!(desk.names("dist/a"), ["index.html", "main.js", "style.css"]);
}

#[test]
fn two_games_with_one_id_are_not_built_together() {
    let desk = Desk::with(&[
        ("a.toml", LEMONADE),
        ("renamed.toml", "extends = 'a.toml'\ngame.title = 'Limonada'"),
        ("other.toml", "extends = 'a.toml'\ngenerators.stand.earns = 1e6"),
    ]);
    let refusal =
        "error: `a.toml` and `other.toml` are different games with the id `lemonade-stand`, [..]\n";
    desk.clicker("build a.toml other.toml").assert().code(1).stderr_eq(refusal);
    assert!(!desk.path("dist").exists());
    desk.clicker("build a.toml renamed.toml").assert().success();
}

#[test]
fn a_single_file_holds_the_whole_game_and_replaces_only_its_own_kind() {
    let desk = Desk::with(&[("a.toml", "game.id = 't'\ncurrencies.c.name = '</script>'")]);
    for _ in 0..2 {
        desk.clicker("build --single").assert().success();
    }
    let page = desk.read("dist/a.html");
    assert_eq!(desk.contents("dist").len(), 1);
    assert!(page.contains("src=\"data:text/javascript") && !page.contains("style.css"));
    desk.write("dist/a.html", page.replace("<body", "<body class=mine"));
    desk.clicker("build --single").assert().code(1);
}
