//! The zip archive and the gallery.

use std::fs::File;
use std::io::Read;
use std::time::{Duration, UNIX_EPOCH};

use crate::{Desk, LEMONADE};

#[test]
fn the_archive_holds_the_game_at_its_root() {
    let desk = Desk::with(&[("a.toml", LEMONADE)]);
    desk.clicker("build a.toml --zip").assert().success();
    let mut archive = zip::ZipArchive::new(File::open(desk.path("dist/a.zip")).unwrap()).unwrap();
    assert_eq!(archive.len(), desk.names("dist/a").len());
    for (name, bytes) in desk.contents("dist/a") {
        let mut packed = Vec::new();
        archive.by_name(&name).unwrap().read_to_end(&mut packed).unwrap();
        assert!(packed == bytes, "{name} differs");
    }
}

#[test]
fn several_themes_get_a_gallery_that_replaces_no_other_page() {
    let desk =
        Desk::with(&[("a.toml", LEMONADE), ("b#2.toml", LEMONADE), ("site/index.html", "mine")]);
    for _ in 0..2 {
        desk.clicker("build a.toml b#2.toml").assert().success().stderr_eq("");
    }
    assert!(desk.read("dist/index.html").contains("href=\"./b%232/index.html\""));
    desk.clicker("build a.toml b#2.toml --out site")
        .assert()
        .success()
        .stderr_eq("warning: [..] left alone[..]\n...\n");
    assert_eq!(desk.read("site/index.html"), "mine");
}

#[test]
fn a_page_carries_its_tags() {
    let theme = LEMONADE.replace(
        "title =",
        "description = 'So \"sour\"'\ncover = 'https://example.com/a.png'\ntitle =",
    );
    let desk = Desk::with(&[("a.toml", &theme)]);
    desk.clicker("build a.toml").assert().success();
    let page = desk.read("dist/a/index.html").replace("&#x2f;", "/");
    for tag in [
        "<title>Lemonade</title>",
        "<meta name=\"description\" content=\"So &quot;sour&quot;\">",
        "<meta property=\"og:title\" content=\"Lemonade\">",
        "<meta property=\"og:image\" content=\"https://example.com/a.png\">",
        "<link rel=\"icon\" href=\"data:image/svg+xml,",
    ] {
        assert!(page.contains(tag), "{tag} is missing");
    }
}

#[test]
fn the_archive_is_as_old_as_the_newest_source() {
    let desk = Desk::with(&[("a.toml", "extends = 'base.toml'"), ("base.toml", LEMONADE)]);
    for (name, seconds) in [("a.toml", 1_700_000_000), ("base.toml", 1_800_000_000)] {
        let file = File::options().write(true).open(desk.path(name)).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    }
    desk.clicker("build a.toml --zip").assert().success();
    let mut archive = zip::ZipArchive::new(File::open(desk.path("dist/a.zip")).unwrap()).unwrap();
    let date = archive.by_name("main.js").unwrap().last_modified().unwrap();
    assert_eq!(date.to_string(), "2027-01-15 08:00:00");
}

#[test]
fn a_live_value_has_its_starting_number_in_previews() {
    let theme = LEMONADE.replace("title =", "description = 'From {= stand.cost} cups'\ntitle =");
    let desk = Desk::with(&[("a.toml", &theme), ("b.toml", LEMONADE)]);
    desk.clicker("build a.toml b.toml").assert().success();
    assert!(desk.read("dist/a/index.html").contains("og:description\" content=\"From 10 cups\""));
    assert!(desk.read("dist/index.html").contains("<p>From 10 cups</p>"));
}

#[test]
fn every_build_carries_the_notices_of_the_core() {
    let theme = format!("{LEMONADE}[look]\ntemplates = 'own'");
    let desk = Desk::with(&[("a.toml", &theme), ("own/main.js", "// Mine")]);
    desk.clicker("build --inline").assert().success();
    let script = desk.read("dist/a/main.js");
    for notice in ["== libm ==\n", "Sun Microsystems", "Permission is hereby granted", "postcard"] {
        assert!(script.contains(notice), "{notice} is missing");
    }
}
