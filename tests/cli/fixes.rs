//! What `check --json` offers to an editor.

use std::fs;

use serde_json::Value;

use crate::{Desk, LEMONADE, files_in, repository};

pub(crate) fn diagnostics(desk: &Desk, theme: &str) -> Vec<Value> {
    let output = desk.clicker("check --json").arg(theme).output().unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    json["diagnostics"].as_array().unwrap().clone()
}

/// The text after a fix whose edits are all in it.
pub(crate) fn fixed(text: &str, fix: &Value) -> String {
    fix["edits"]
        .as_array()
        .unwrap()
        .iter()
        .rev()
        .fold(text.into(), |text, edit| edited(&text, edit))
}

fn edited(text: &str, edit: &Value) -> String {
    let offset = |line: &str, column: &str| {
        let number = |key| edit[key].as_u64().unwrap() as usize - 1;
        let start: usize = text.split_inclusive('\n').take(number(line)).map(str::len).sum();
        start + text[start..].chars().take(number(column)).map(char::len_utf8).sum::<usize>()
    };
    let (start, end) = (offset("line", "column"), offset("end_line", "end_column"));
    [&text[..start], edit["text"].as_str().unwrap(), &text[end..]].concat()
}

#[test]
fn each_fix_removes_its_mistake_and_breaks_no_syntax() {
    let (desk, mut tried) = (Desk::with(&[]), 0);
    for path in files_in("tests/diagnostics", "toml") {
        let name = path.strip_prefix(repository("tests/diagnostics")).unwrap();
        desk.write(name.to_str().unwrap(), fs::read(&path).unwrap());
    }
    for theme in desk.names("").iter().filter(|name| name.ends_with(".toml")) {
        let before = diagnostics(&desk, theme);
        for mistake in &before {
            for fix in mistake["fixes"].as_array().unwrap() {
                let file = fix["edits"][0]["file"].as_str().unwrap();
                let text = desk.read(file);
                desk.write(file, fixed(&text, fix));
                let after = diagnostics(&desk, theme);
                let alike = |all: &[Value], key: &str, value: &Value| {
                    all.iter().filter(|other| other[key] == *value).count()
                };
                let (message, syntax) = (&mistake["message"], &"syntax".into());
                assert!(
                    alike(&after, "message", message) < alike(&before, "message", message),
                    "{theme}: {mistake:#}"
                );
                assert!(
                    alike(&after, "code", syntax) <= alike(&before, "code", syntax),
                    "{theme}: {mistake:#}"
                );
                desk.write(file, text);
                tried += 1;
            }
        }
    }
    assert!(tried >= 30, "{tried}");
}

#[test]
fn a_mistake_points_at_its_other_places_in_any_file() {
    let desk = Desk::with(&[
        ("base.toml", &format!("{LEMONADE}[values]\nup = 'down + 1'\n")),
        ("a.toml", "extends = 'base.toml'\nvalues.down = 'up'"),
    ]);
    let [mistake] = &diagnostics(&desk, "a.toml")[..] else { panic!() };
    let mut files = [&mistake["file"], &mistake["related"][0]["file"]].map(|file| file.as_str());
    files.sort();
    assert_eq!(files, [Some("a.toml"), Some("base.toml")]);
}

#[test]
fn a_fix_writes_what_was_meant() {
    for (slip, meant) in [
        ("[generators.tree]\nname = Lemon Tree\"", "[generators.tree]\nname = \"Lemon Tree\""),
        ("[generators.tree]\nname = \"Lemon Tree'", "[generators.tree]\nname = \"Lemon Tree\""),
        ("[generators.tree]\nname = \"Couch\"\"", "[generators.tree]\nname = \"Couch\""),
        ("[generators.tree]\ncost = 2 million", "[generators.tree]\ncost = 2_000_000"),
        ("[generators.tree # trees", "[generators.tree] # trees"),
        ("[balance.targets]\n\"stand\" = \"12min", "[balance.targets]\n\"stand\" = \"12min\""),
    ] {
        let text = format!("{LEMONADE}{slip}\n");
        let mistakes = diagnostics(&Desk::with(&[("a.toml", &text)]), "a.toml");
        let mistake = mistakes.iter().find(|mistake| mistake["code"] == "syntax").unwrap();
        assert_eq!(edited(&text, &mistake["fixes"][0]["edits"][0]), format!("{LEMONADE}{meant}\n"));
    }
}

#[test]
fn a_name_in_a_formula_leads_to_its_id() {
    for word in ["Sofa", "red_sofa"] {
        let thing = format!("[upgrades.seat]\nname = 'Red Sofa'\ncost = 1\nunlock = 'not {word}'");
        let mistakes =
            diagnostics(&Desk::with(&[("a.toml", &format!("{LEMONADE}{thing}"))]), "a.toml");
        assert_eq!(mistakes[0]["hints"][0], "formulas use ids, and that of \"Red Sofa\" is `seat`");
        assert_eq!(mistakes[0]["fixes"][0]["edits"][0]["text"], "seat");
    }
}

#[test]
fn a_quote_inside_text_is_not_taken_for_a_missing_one() {
    let text = format!("{LEMONADE}[generators.tree]\nname = \"A 6\" tree\"\n");
    let mistakes = diagnostics(&Desk::with(&[("a.toml", &text)]), "a.toml");
    assert_eq!(mistakes[0]["message"], "there is more after the closing quote");
}

#[test]
fn what_is_written_twice_points_at_the_first() {
    let desk = Desk::with(&[("a.toml", "game.id = 'a'\n[currencies.b]\n\n[currencies.b]\n")]);
    assert_eq!(diagnostics(&desk, "a.toml")[0]["related"][0]["line"], 2);
}
