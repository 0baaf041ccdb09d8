//! Text as phones, word processors and chats leave it.

use crate::Desk;
use crate::fixes::{diagnostics, fixed};

const HEAD: &str = "game.id = 'a'\n[currencies.coins]\n";

/// Takes the first fix of the first mistake until none is left. Gives the text and each message.
fn mend(text: &str) -> (String, Vec<String>) {
    let desk = Desk::with(&[("a.toml", text)]);
    let mut messages = Vec::new();
    while let Some(mistake) = diagnostics(&desk, "a.toml").first() {
        assert!(messages.len() < 3 && mistake["fixes"][0].is_object(), "{text}: {mistake:#}");
        messages.push(mistake["message"].as_str().unwrap().into());
        desk.write("a.toml", fixed(&desk.read("a.toml"), &mistake["fixes"][0]));
    }
    (desk.read("a.toml"), messages)
}

#[test]
fn each_kind_is_named_and_mended_by_one_action() {
    for (typed, meant, cause) in [
        ("name = “Miller’s Oil”", "name = \"Miller’s Oil\"", "curly quotes"),
        (
            "name = ‘Miller’s Oil’ # it’s “so”",
            "name = \"Miller’s Oil\" # it’s “so”",
            "curly quotes",
        ),
        ("name = \"Öl“", "name = \"Öl\"", "curly quotes"),
        ("name = „Sag “ja”, bitte“", "name = \"Sag “ja”, bitte\"", "curly quotes"),
        ("name = “A 6\" nail”", "name = \"A 6\\\" nail\"", "curly quotes"),
        ("tags = [“a”, “b”]\nname = «Or»", "tags = [\"a\", \"b\"]\nname = \"Or\"", "curly quotes"),
        (
            "description = “““\nIt’s “so”.\n”””",
            "description = \"\"\"\nIt’s “so”.\n\"\"\"",
            "curly quotes",
        ),
        (
            "start ＝ ５０\nname = '５０'\ncap = ٩٠",
            "start = 50\nname = '５０'\ncap = 90",
            "full-width",
        ),
        ("start = '５'\ncap = '９ ＊ ９'", "start = '5'\ncap = '9 * 9'", "full-width"),
        (
            "start = 50\u{200b}\n\u{feff}icon = '👩\u{200d}🍳'",
            "start = 50\nicon = '👩\u{200d}🍳'",
            "invisible",
        ),
        ("start\u{a0}=\u{3000}10\u{202f}000", "start = 10_000", "invisible"),
        ("start = '5\u{200e}'", "start = '5'", "invisible"),
        ("start = 1 # one\rcap = 9\r", "start = 1 # one\ncap = 9\n", "line end"),
        ("```toml\nstart = 1\n```\n", "start = 1\n", "Markdown fence"),
        ("start = 10.000", "start = 10_000", "a dot starts a fraction"),
        ("start = 1.000.000", "start = 1_000_000", "no dots"),
        ("icon = 👩\u{200d}🍳", "icon = \"👩\u{200d}🍳\"", "need quotes"),
    ] {
        let (text, messages) = mend(&format!("{HEAD}{typed}"));
        assert_eq!(text, format!("{HEAD}{meant}"));
        assert!(messages.len() == 1 && messages[0].contains(cause), "{typed}: {messages:?}");
    }
}

#[test]
fn a_pasted_block_takes_one_action_for_each_kind() {
    let block = "[upgrades.a]\nname_=_“A”\ncost_=_5\neffect_=_“click.earns *= 2”\n";
    let (text, messages) = mend(&format!("{HEAD}{}", block.replace('_', "\u{a0}")));
    assert_eq!(text, format!("{HEAD}{}", block.replace('_', " ").replace(['“', '”'], "\"")));
    assert_eq!(messages.len(), 2);
}

#[test]
fn a_file_is_found_however_its_accents_are_spelt() {
    for (written, stored) in [("caf\u{e9}", "cafe\u{301}"), ("cafe\u{301}", "caf\u{e9}")] {
        let desk = Desk::with(&[("a.toml", &format!("{HEAD}icon = '{written}.png'"))]);
        desk.write(&format!("{stored}.png"), crate::png(2));
        desk.clicker("check").assert().success().stderr_eq("");
    }
}
