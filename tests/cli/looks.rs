//! Skins, the library of pictures, and recorded sound.

use crate::{Desk, LEMONADE};

fn style_of(look: &str) -> String {
    let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}[look]\n{look}"))]);
    desk.clicker("check a.toml --deny-warnings").assert().success();
    desk.clicker("build a.toml").assert().success();
    desk.read("dist/a/style.css")
}

#[test]
fn every_skin_builds_with_readable_colours_and_only_its_own_style() {
    let skins = crate::files_in("library/skins/data", "json");
    assert!(skins.len() >= 5);
    for skin in skins.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        assert_eq!(
            style_of(&format!("skin = '{skin}'")).contains("Clicker Pixel"),
            skin == "arcade"
        );
    }
    assert!(style_of("skin = 'terminal'\naccent = '#ff0000'").contains("--accent:#ff0000"));
}

#[test]
fn a_scene_brings_its_backdrop_in_the_games_colours() {
    let style = style_of("scene = 'clicker:meadow'\naccent = '#123456'");
    let backdrop = style.split("--backdrop:url(").nth(1).unwrap().split("\")").next().unwrap();
    assert!(backdrop.contains("%23123456") && !backdrop.contains("currentColor"));
}

#[test]
fn a_misspelt_picture_gets_the_nearest() {
    let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}icon = 'clicker:barrista'"))]);
    desk.clicker("check a.toml").assert().code(1).stderr_eq("...\n[..]clicker:barista[..]\n...\n");
}

#[test]
fn a_recording_loses_its_tags_and_goes_when_it_is_no_longer_used() {
    let boxed = |name: &str, inside: &[u8]| {
        [&(inside.len() as u32 + 8).to_be_bytes(), name.as_bytes(), inside].concat()
    };
    let m4a =
        [boxed("ftyp", b"M4A "), boxed("moov", &boxed("udta", b"SECRET")), boxed("mdat", b"sound")];
    for (name, bytes) in [
        ("a.mp3", b"ID3\x04\0\0\0\0\0\x06SECRET\xff\xfbsound".to_vec()),
        ("a.wav", b"RIFF....WAVELIST\x06\0\0\0SECRETdata\x05\0\0\0sound".to_vec()),
        ("a.m4a", m4a.concat()),
    ] {
        let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}[sounds]\nmusic = '{name}'"))]);
        desk.write(name, bytes);
        desk.clicker("build a.toml --zip").assert().success();
        let files = desk.contents("dist/a");
        let (file, built) = files.iter().find(|(name, _)| name.starts_with("sound-")).unwrap();
        let built = String::from_utf8_lossy(built);
        assert!(built.ends_with("sound") && !built.contains("SECRET"), "{name}");
        assert!(desk.read("dist/a/main.js").contains(file));

        desk.write("a.toml", LEMONADE);
        desk.clicker("build a.toml --zip").assert().success();
        assert!(!desk.names("dist/a").contains(file));
    }
}
