//! Pictures, fonts and stylesheets.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::{Desk, LEMONADE, png};

fn png_address() -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png(2)))
}

#[test]
fn pictures_and_fonts_travel_inside_the_stylesheet() {
    let theme = format!("{LEMONADE}[click]\nicon = 'a.png'\n[look]\nfont = 'b.woff2'");
    let desk = Desk::with(&[("a.toml", &theme), ("b.woff2", "font")]);
    desk.write("a.png", png(2));
    desk.clicker("build a.toml --inline").assert().success();
    let css = desk.read("dist/a/style.css");
    assert!(css.contains(&png_address()));
    assert!(css.contains("data:font/woff2;base64,Zm9udA=="));
}

#[test]
fn a_picture_is_judged_by_its_contents() {
    let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}icon = 'a.jpg'"))]);
    desk.write("a.jpg", png(32));
    desk.clicker("check").assert().stderr_eq("");
    desk.write("a.jpg", &png(32)[..1000]);
    let error = "error: `a.jpg` would show as nothing: it is damaged or cut short\n...\n";
    desk.clicker("check").assert().code(1).stderr_eq(error);
}

#[test]
fn a_picture_that_stays_large_is_named() {
    let theme = format!("{LEMONADE}[look]\ncss = 'a.css'");
    let desk = Desk::with(&[("a.toml", &theme), ("a.css", "p { a: url(a.png) }")]);
    desk.write("a.png", png(800));
    let warning = "warning[large_picture]: `a.png` adds 1.9 MB, [..]\n...\n";
    desk.clicker("build").assert().success().stderr_eq(warning);
}

#[test]
fn what_would_break_the_page_stops_a_build_and_nothing_else() {
    for (code, keys, file, text) in [
        ("blank_picture", "icon = 'a.png'", "a.png", ""),
        ("missing_file", "[look]\ncss = 'a.css'", "a.css", "p { a: url(gone.png) }"),
        ("missing_file", "[look]\ncss = 'a.css'", "a.css", "@import 'gone.css';"),
        ("ignored_import", "[look]\ncss = 'a.css'", "a.css", "@import 'b.css' layer(b);"),
        (
            "old_template",
            "[news]\nlines = 'Hi'\n[look]\ntemplates = 'own'",
            "own/index.html",
            "<p>",
        ),
    ] {
        let theme = format!("{LEMONADE}{keys}\n[check]\nallow = '{code}'");
        let desk = Desk::with(&[("a.toml", &theme), (file, text)]);
        let mistakes = crate::fixes::diagnostics(&desk, "a.toml");
        assert_eq!(Vec::from_iter(mistakes.iter().map(|it| &it["code"])), [code]);
        desk.clicker("build")
            .assert()
            .code(1)
            .stderr_eq("error: [..]\n...\n[..]`allow` cannot[..]\n...\n");
        assert!(!desk.path("dist").exists());
        desk.clicker("play a.toml").stdin("click").assert().success().stderr_eq("");
    }
}

#[test]
fn an_import_is_built_in_or_moved_to_the_top() {
    let remote = "@import url(https://example.com/a.css) screen;";
    let desk = Desk::with(&[
        ("a.toml", &format!("{LEMONADE}[look]\ncss = 'a.css'\ntemplates = 'own'")),
        ("a.css", &format!("{remote}\n@import 'parts/b.css' print;\n.a {{ b: c }}")),
        ("parts/b.css", "@import '../a.css'; .b { c: url(../a.png) }"),
        ("own/scene.css", "@import '../c.css';"),
        ("c.css", "@media print{#c{d:e}}"),
    ]);
    desk.write("a.png", png(2));
    desk.clicker("build").assert().success().stderr_eq("");
    let css = desk.read("dist/a/style.css");
    assert_eq!(css.lines().nth(1), Some(remote));
    assert_eq!(css.matches("@import").count(), 1);
    assert!(
        css.contains(&format!(
            "@media print {{\n .b {{ c: url(\"{}\") }}\n}}\n.a {{",
            png_address()
        ))
    );
    assert!(css.contains("@media print{#c{d:e}}"));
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
    ]);
    desk.write("a.gif", png(2));
    desk.clicker("build").assert().success().stderr_eq("");
    let css = desk.read("dist/a/style.css");
    assert!(
        css.contains(&format!("a: url(\"data:font/woff2;base64,Zm9udA==#b\"); b: {left_alone}"))
    );
    assert!(
        css.contains(&format!("image-set(url(\"{}\") 1x) url('lemonade-stand')", png_address()))
    );
}
