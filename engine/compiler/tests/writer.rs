//! The TOML writer changes what it is told to, in the author's own style, and nothing else.

use std::path::Path;

use clicker_compiler::edit::{Origin, ThemeWriter, TomlFile};
use clicker_compiler::{UsedFiles, compile};

fn set(text: &str, path: &str, value: &str) -> String {
    let file = TomlFile::new(text);
    let edit = file.set(&path.split('.').collect::<Vec<_>>(), value).unwrap();
    file.edited(vec![edit]).text
}

fn remove(text: &str, path: &str) -> String {
    let file = TomlFile::new(text);
    file.edited(file.remove(&path.split('.').collect::<Vec<_>>())).text
}

fn writer(files: &[(&str, &str)]) -> ThemeWriter {
    let mut used = UsedFiles::default();
    files.iter().for_each(|(path, text)| used.insert(Path::new(path), text.as_bytes()));
    compile(&used, Path::new(files[0].0)).writer()
}

fn changed(writer: &ThemeWriter) -> Vec<(String, String)> {
    let rewrites = writer.rewrites().into_iter();
    rewrites.map(|it| (it.path.display().to_string(), String::from_utf8(it.new).unwrap())).collect()
}

#[test]
fn a_value_is_replaced_and_its_comment_stays() {
    let text = "[generators.a]\ncost = [\n 1, # one\n] # dear\nearns = 1\n";
    assert_eq!(set(text, "generators.a.cost", "5"), "[generators.a]\ncost = 5 # dear\nearns = 1\n");
    assert_eq!(set("[game]\nid = “x”\n[", "game.id", "'y'"), "[game]\nid = 'y'\n[");
}

#[test]
fn a_key_is_added_in_the_style_of_its_table() {
    for (before, after) in [
        (
            "[generators.a]\nname = 'A'\nearns = 1\n",
            "[generators.a]\nname = 'A'\ncost = 5\nearns = 1\n",
        ),
        ("generators.a = { name = 'A' }", "generators.a = { name = 'A', cost = 5 }"),
        ("generators.a = {}", "generators.a = { cost = 5 }"),
        ("generators = { b = {} }", "generators = { b = {}, a.cost = 5 }"),
        ("[generators]\n  a.earns = 1", "[generators]\n  a.cost = 5\n  a.earns = 1"),
        (
            "[generators.b]\n\n# Last\n[look]\n",
            "[generators.b]\n\n[generators.a]\ncost = 5\n\n# Last\n[look]\n",
        ),
    ] {
        assert_eq!(set(before, "generators.a.cost", "5"), after);
    }
    let file = TomlFile::new("generators.a.cost = 1");
    assert_eq!(file.set(&["generators", "a", "cost", "wood"], "5"), None);
}

#[test]
fn what_is_removed_takes_only_its_own_comments() {
    let text = "# A\n[upgrades.a]\ncost = 1\n\n# B\n[upgrades.b]\n# Cheap\ncost = 2 # two\nname = 'B'\n\n[upgrades.a.x]\n";
    assert_eq!(
        remove(text, "upgrades.a"),
        "# B\n[upgrades.b]\n# Cheap\ncost = 2 # two\nname = 'B'\n\n"
    );
    assert_eq!(remove(text, "upgrades.b.cost"), text.replace("# Cheap\ncost = 2 # two\n", ""));
    assert_eq!(remove("a = { b = 1, c = [2, 3] }", "a.b"), "a = { c = [2, 3] }");
    assert_eq!(remove("a = { b = 1, c = [2, 3] }", "a.c"), "a = { b = 1 }");
    assert_eq!(remove("a.b.c = 1\nd = 2\na.b.e = 3", "a.b"), "d = 2\n");
}

#[test]
fn a_thing_moves_with_its_comments() {
    let mut theme =
        writer(&[("a.toml", "[upgrades.a]\ncost = 1\n\n# B\n[upgrades.b]\ncost = 2\n\n[look]\n")]);
    theme.move_before(&["upgrades", "b"], &["upgrades", "a"]).unwrap();
    assert_eq!(
        changed(&theme)[0].1,
        "# B\n[upgrades.b]\ncost = 2\n\n[upgrades.a]\ncost = 1\n\n[look]\n"
    );
    theme.move_after(&["upgrades", "b"], &["upgrades", "a"]).unwrap();
    assert_eq!(
        changed(&theme)[0].1,
        "[upgrades.a]\ncost = 1\n\n# B\n[upgrades.b]\ncost = 2\n\n[look]\n"
    );
}

const SHOP: &str = "\u{feff}currencies.c = {}\r\n[upgrades.tier]\r\nsteps = [1, 2]\r\ncost = 7\r\n";

#[test]
fn a_value_is_traced_to_its_file_and_series() {
    let mut theme =
        writer(&[("a.toml", "extends = 'shop.toml'\ngame.id = 'a'\n"), ("shop.toml", SHOP)]);
    let path = ["upgrades", "tier_2", "cost"];
    assert_eq!(
        theme.get(&path),
        Some(Origin { file: Path::new("shop.toml"), series: Some("tier"), text: "7" })
    );
    assert_eq!(
        theme.remove(&path).unwrap_err(),
        "`upgrades.tier_2.cost` comes from the series `tier`"
    );

    theme.set(&["upgrades", "tier", "cost"], "8").unwrap();
    assert_eq!(changed(&theme), [("shop.toml".into(), SHOP.replace('7', "8"))]);
    theme.set(&path, "9").unwrap();
    assert_eq!(
        theme.get(&path),
        Some(Origin { file: Path::new("a.toml"), series: None, text: "9" })
    );
    assert_eq!(theme.get(&["upgrades", "tier_1", "cost"]).unwrap().text, "8");
}

#[test]
fn another_game_is_never_changed() {
    let base = "game.id = 'base'\ncurrencies.c = {}\nupgrades.u.cost = 7\n";
    let mut theme = writer(&[("a.toml", "extends = 'base.toml'\n"), ("base.toml", base)]);
    theme.set(&["upgrades", "u", "cost"], "8").unwrap();
    assert_eq!(
        changed(&theme),
        [("a.toml".into(), "extends = 'base.toml'\n\n[upgrades.u]\ncost = 8\n".into())]
    );
    assert!(theme.remove(&["upgrades", "u"]).unwrap_err().ends_with("a part of another game"));
}
