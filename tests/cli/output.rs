//! No command destroys an author's work.

use std::fs;

use crate::{Desk, LEMONADE};

const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg'/>";
/// A theme that `tune` has one number to mend in.
const DEAR: &str = "game.id = 'a'\ncurrencies.c = {}\ngenerators.g = { cost = 100, earns = 1 }
[balance]\nduration = '2min'\ngoal = 'clicks >= 200'\nseeds = 2
rules = { first_novelty = false, first_choice = false, dominance = false }";

fn refuses(desk: &Desk, command: &str, cause: &str) {
    desk.clicker(command).stdin("").assert().code(1).stderr_eq(format!("error: {cause}[..]\n"));
}

#[test]
fn a_report_or_a_save_replaces_no_theme_and_no_input() {
    let theme = format!("{LEMONADE}icon = 'a.svg'");
    let files = [("a.toml", &*theme), ("a.svg", SVG), ("a.play", "click"), ("old.txt", LEMONADE)];
    let desk = Desk::with(&files);
    desk.write("other/broken.TOML", "[game");
    let before = desk.contents("");
    refuses(
        &desk,
        "balance --html a.toml",
        "`a.toml` is a theme, so it was not written over; after `--html`",
    );
    for theme in ["./a.toml", "old.txt", "other/broken.TOML"] {
        refuses(&desk, &format!("play a.toml --save {theme}"), &format!("`{theme}` is a theme"));
    }
    for input in ["a.play", "other/../a.svg"] {
        let cause = format!("`{input}` is read by this command");
        refuses(&desk, &format!("play a.toml a.play --save {input}"), &cause);
    }
    #[cfg(unix)]
    desk.shell("$CLICKER play a.toml --save a.play < a.play").assert().code(1);
    assert!(desk.contents("") == before);
}

#[test]
fn a_build_beside_the_theme_keeps_its_files() {
    let theme = format!("{LEMONADE}icon = 'icon.svg'\n");
    let desk = Desk::with(&[("game/game.toml", &theme), ("game/icon.svg", SVG)]);
    desk.clicker("build game/game.toml --out .").assert().success();
    let before = desk.contents("game");
    assert_eq!(desk.read("game/icon.svg"), SVG);
    refuses(
        &desk,
        "build game/game.toml --out . --pwa",
        "`./game/icon.svg` is one of the theme's own files",
    );
    assert!(desk.contents("game") == before);
}

#[test]
fn a_build_stops_at_any_file_that_is_not_its_own() {
    let desk = Desk::with(&[("a.toml", LEMONADE), ("b.toml", LEMONADE)]);
    let command = "build a.toml b.toml --pwa --zip --out docs";
    desk.clicker(command).assert().success();
    let mut names: Vec<_> =
        desk.names("docs/b").iter().map(|name| format!("docs/b/{name}")).collect();
    names.push("docs/b.zip".into());
    fs::remove_dir_all(desk.path("docs/a")).unwrap();
    for name in names {
        let built = fs::read(desk.path(&name)).unwrap();
        desk.write(&name, "mine");
        refuses(&desk, command, &format!("`{name}` [..], so nothing was written"));
        assert!(desk.read(&name) == "mine" && !desk.path("docs/a").exists());
        desk.write(&name, built);
    }

    let page = desk.read("docs/b/index.html");
    desk.write("docs/b/index.html", page.replace("<body>", "<body>Hello"));
    refuses(&desk, command, "`docs/b/index.html` has been edited since Clicker built it");
    // As git checks it out on Windows.
    desk.write("docs/b/index.html", page.replace('\n', "\r\n"));
    desk.write("docs/b/sw.js", "mine");
    desk.clicker("build b.toml --inline --out docs").assert().success();
    assert_eq!(desk.names("docs/b"), ["index.html", "main.js", "style.css", "sw.js"]);
}

#[cfg(unix)]
#[test]
fn a_link_leads_no_default_output_out_of_the_folder() {
    for (link, target, command) in [
        ("dist", "elsewhere", "build"),
        ("dist/a", "elsewhere", "build"),
        ("dist/a", "elsewhere", "build --out dist"),
        ("dist/a/main.js", "elsewhere/new", "build"),
        ("dist/a.zip", "elsewhere/new", "build --zip"),
        ("a.balance.log", "elsewhere/notes", "tune --write"),
        ("a.balance.log", "elsewhere/new", "tune --write"),
    ] {
        let desk = Desk::with(&[("theme/a.toml", DEAR), ("elsewhere/notes", "mine")]);
        desk.link(&format!("theme/{link}"), target);
        let inside = |line: &str| desk.clicker(line).current_dir(desk.path("theme")).assert();
        inside(command)
            .code(1)
            .stderr_eq("error: a link leads [..] outside the theme's folder[..]\n");
        assert_eq!(desk.contents("elsewhere"), [("notes".into(), "mine".into())]);
        assert_eq!(desk.read("theme/a.toml"), DEAR);
        inside(&format!("{command} --root ..")).success();
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::with(&[("real/a.toml", DEAR), ("real/save.json", "")]);
    let set_mode =
        |name, mode| fs::set_permissions(desk.path(name), PermissionsExt::from_mode(mode)).unwrap();
    for (name, real, command) in [
        ("a.toml", "real/a.toml", "tune a.toml --write"),
        ("save.json", "real/save.json", "play a.toml --save save.json"),
    ] {
        desk.link(name, real);
        let before = desk.read(real);
        set_mode(real, 0o444);
        refuses(&desk, command, &format!("`{name}` cannot be written: it is read-only"));
        assert_eq!(desk.read(real), before);
        set_mode(real, 0o600);
        desk.clicker(command).stdin("").assert().success();
        assert!(desk.path(name).is_symlink() && desk.read(real) != before);
        assert_eq!(desk.path(real).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

/// A limit on the size of files kills a program at that byte or, if the signal is ignored, fails
/// the write as a full disk does.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_or_a_full_disk_leaves_nothing_in_the_way() {
    for trouble in ["ulimit -f 8", "trap '' XFSZ; ulimit -f 8"] {
        let desk = Desk::with(&[("a.toml", LEMONADE)]);
        for (command, folder) in [("build", "dist/a"), ("new b", "b"), ("eject", "templates")] {
            desk.shell(&format!("{trouble}; $CLICKER {command}")).assert().failure();
            let is_staged = |name: &String| name.contains(".clicker-staged-");
            assert!(desk.names(folder).iter().all(is_staged));
            desk.clicker(command).assert().success();
            assert!(!desk.names(folder).iter().any(is_staged));
        }
    }
}

#[test]
fn an_attempt_that_got_halfway_can_be_repeated() {
    let desk =
        Desk::with(&[("a.toml", LEMONADE), ("dist/a/.main.js.clicker-staged-x1Y2z3", "cut")]);
    desk.clicker("build --inline").assert().success();
    assert_eq!(desk.names("dist/a"), ["index.html", "main.js", "style.css"]);
    for (command, last) in [("new b --from sushi", "b/b.toml"), ("eject", "templates/main.js")] {
        desk.clicker(command).assert().success();
        fs::remove_file(desk.path(last)).unwrap();
        desk.clicker(command).assert().success();
        assert!(desk.path(last).is_file());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let desk = Desk::with(&[("a.toml", DEAR)]);
    for command in ["schema", "completions bash", "check", "check --json", "balance --trace idle:1"]
    {
        let lost = desk.shell(&format!("$CLICKER {command} > /dev/full")).assert();
        lost.code(1)
            .stderr_eq("error: the output cannot be written: No space left on device[..]\n");
    }
    desk.shell("$CLICKER check none.toml 2> /dev/full").assert().code(1);
}

#[test]
fn what_a_build_leaves_behind_is_named() {
    let desk = Desk::with(&[("a.toml", LEMONADE), ("b.toml", LEMONADE)]);
    refuses(&desk, "build a.toml --out b.toml", "[..] `b.toml` is a file, and not a folder");
    desk.clicker("build a.toml b.toml --zip").assert().success();
    let gallery = desk.read("dist/index.html").replace("<body>", "<body>Hello");
    desk.write("dist/index.html", &gallery);
    desk.clicker("build a.toml b.toml").assert().success().stderr_eq(
        "note: `dist/a.zip` is left as it was[..]\n...\nwarning: `dist/index.html` has been edited[..]\n\n",
    );
    assert_eq!(desk.read("dist/index.html"), gallery);
}
