//! Pictures, fonts and stylesheets.

use crate::{Desk, LEMONADE, png};

#[test]
fn pictures_and_fonts_travel_inside_the_stylesheet() {
    let theme = format!("{LEMONADE}[click]\nicon = 'a.png'\n[look]\nfont = 'b.woff2'");
    let desk = Desk::with(&[("a.toml", &theme), ("a.png", "picture"), ("b.woff2", "font")]);
    desk.clicker("build a.toml --inline").assert().success();
    let css = desk.read("dist/a/style.css");
    assert!(css.contains("data:image/png;base64,cGljdHVyZQ=="));
    assert!(css.contains("data:font/woff2;base64,Zm9udA=="));
}

#[test]
fn a_picture_is_judged_by_its_contents() {
    let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}icon = 'a.jpg'"))]);
    desk.write("a.jpg", png(32));
    desk.clicker("check").assert().stderr_eq("");
    desk.write("a.jpg", &png(32)[..1000]);
    let warning =
        "warning[blank_picture]: `a.jpg` will show as nothing: it is damaged or cut short\n...\n";
    desk.clicker("check").assert().success().stderr_eq(warning);
}

#[test]
fn a_large_icon_is_named_and_travels_once() {
    let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}[click]\nicon = 'a.png'"))]);
    desk.write("a.png", png(800));
    let warning = "warning[large_picture]: `a.png` is 1.9 MB, [..]\n...\n";
    desk.clicker("build --pwa").assert().success().stderr_eq(warning);
    for (name, most) in [("style.css", 2_700_000), ("index.html", 60_000), ("icon.svg", 400_000)] {
        let text = desk.read(&format!("dist/a/{name}"));
        assert!(text.contains("png;base64,") && text.len() < most, "{name} has {}", text.len());
    }
}

#[test]
fn the_files_that_a_stylesheet_names_are_built_in() {
    let left_alone =
        "url(#id) url(data:,x) url(https://example.com/a.png) 'url(a.png)' /* url(a.png) */";
    let own =
        format!("@media print {{ p {{ a: URL( '../my%20font.woff2?v=1#b' ); b: {left_alone} }} }}");
    let desk = Desk::with(&[
        ("a.toml", &format!("{LEMONADE}[look]\ncss = 'styles/own.css'\ntemplates = 'own'")),
        ("styles/own.css", &own),
        (
            "own/scene.css",
            "p { {% if true %}c: image-set('../a.gif' 1x) url('{{ game.id }}'){% endif %} }",
        ),
        ("my font.woff2", "font"),
        ("a.gif", "GIF89a"),
    ]);
    desk.clicker("build").assert().success().stderr_eq("");
    let css = desk.read("dist/a/style.css");
    assert!(
        css.contains(&format!("a: url(\"data:font/woff2;base64,Zm9udA==#b\"); b: {left_alone}"))
    );
    assert!(
        css.contains("image-set(url(\"data:image/gif;base64,R0lGODlh\") 1x) url('lemonade-stand')")
    );
}
