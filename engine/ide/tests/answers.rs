//! What the library says at a cursor, which `‸` marks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clicker_compiler::{FileError, Files};
use clicker_game::{Game, Quantity};
use clicker_ide::{Cursor, Edit, Family, Ide, Position, Units, references, rename};

const MAIN: &str = "game.toml";
const SHOP: &str = r#"[game]
id = "shop"
description = "🍋 {= cups.lifetime} sold"

[currencies.cups]

[values]
luck = 1

[generators.stand]
name = "Lemon Stand"
tags = "stalls"
cost = 10
earns = "luck"

# The second.
[generators.truck]
cost = { cups = 80 }
earns = 6
unlock = "stand >= 1"

[upgrades.tier]
for = "stalls"
steps.low = { price = 2 }
cost = "it.base_cost * step.price"
effect = "it.earns *= 2"

[milestones.keen]
for = "tier"
when = "it"

[milestones.done]
when = "keen_tier_stand_low and tier_stand_low"

[balance.tune]
"generators.stand.cost" = [5, 50]
"#;

#[derive(Clone)]
struct Folder {
    files: BTreeMap<PathBuf, String>,
    cursor: Cursor,
}

impl Files for Folder {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        self.files.get(path).map(|text| text.clone().into()).ok_or(FileError::Missing)
    }

    fn list(&self, _: &Path) -> Result<Vec<String>, FileError> {
        Err(FileError::Missing)
    }
}

impl Folder {
    fn of(marked: &[(&str, &str)]) -> Self {
        let mut cursor = Cursor { path: MAIN.into(), position: Position { line: 0, character: 0 } };
        for (path, text) in marked {
            if let Some((before, _)) = text.split_once('‸') {
                let line = before.matches('\n').count();
                let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
                cursor = Cursor { path: path.into(), position: Position { line, character } };
            }
        }
        let files = marked.iter().map(|(path, text)| (path.into(), text.replace('‸', "")));
        Self { files: files.collect(), cursor }
    }

    fn themes(&self) -> Vec<Ide> {
        let family = Family::of(self, self.files.keys().cloned());
        let theme = family.theme_for(&self.cursor.path).unwrap();
        family.relatives(theme).map(|theme| Ide::new(self, theme, Units::Utf16)).collect()
    }

    fn ide(&self) -> Ide {
        self.themes().remove(0)
    }

    fn text(&self, path: &str) -> &str {
        &self.files[Path::new(path)]
    }

    fn edited(&self, edits: &[Edit]) -> Self {
        let mut edited = self.clone();
        for Edit { location, text } in edits.iter().rev() {
            let file = edited.files.get_mut(&location.path).unwrap();
            let mut units: Vec<_> = file.encode_utf16().collect();
            let offset = |at: Position| {
                let lines = self.files[&location.path].split_inclusive('\n').take(at.line);
                lines.flat_map(str::encode_utf16).count() + at.character
            };
            units.splice(offset(location.start)..offset(location.end), text.encode_utf16());
            *file = String::from_utf16(&units).unwrap();
        }
        edited
    }

    fn renamed(&self, id: &str) -> Self {
        self.edited(&rename(&self.themes(), &self.cursor, id).unwrap())
    }

    fn problems(&self) -> Vec<String> {
        let themes = self.themes();
        themes.iter().flat_map(Ide::problems).map(|problem| problem.message.clone()).collect()
    }
}

/// The shop, with one part of it written otherwise.
fn shop(whole: &str, marked: &str) -> Folder {
    assert!(SHOP.contains(whole), "{whole}");
    Folder::of(&[(MAIN, &SHOP.replacen(whole, marked, 1))])
}

fn on(marked: &str) -> Folder {
    shop(&marked.replace('‸', ""), marked)
}

#[test]
fn completion_offers_what_fits_however_broken_the_text_is() {
    let cases: &[(&str, &str, &[&str], &[&str])] = &[
        ("[values]", "[gen‸", &["generators", "look"], &["format"]),
        ("earns = 6", "‸", &["earns = ", "growth = "], &["cost = ", "when = "]),
        ("earns = 6", "ear‸ = 6", &["earns"], &["earns = "]),
        ("earns = 6", "ranks = { a‸", &["at = ", "effect = "], &["earns = "]),
        ("cups = 80", "‸", &["cups"], &["stand"]),
        (
            "\"stand >= 1\"",
            "\"st‸",
            &["stand", "luck", "stalls", "sqrt(", "tier_stand_low"],
            &["it"],
        ),
        ("stand >= 1", "1 + stand.‸", &["cost", "bought"], &["lifetime", "stand"]),
        ("stand >= 1", "stalls.‸", &["earns"], &["lifetime"]),
        ("stand >= 1", "self.cost.‸", &["cups"], &["stand"]),
        ("step.price", "step.‸", &["price"], &["cost"]),
        ("it.base_cost", "it.‸", &["base_cost"], &["lifetime"]),
        ("{= cups.lifetime}", "{= cups.‸", &["lifetime"], &["bought"]),
        ("for = \"stalls\"", "for = ‸", &["\"generators\"", "\"stalls\""], &["\"luck\""]),
        ("id = \"shop\"", "notation = \"‸\"", &["scientific"], &["cups"]),
        ("earns = 6", "hidden = ‸", &["true"], &["cups"]),
    ];
    for (whole, marked, wanted, unwanted) in cases {
        let folder = shop(whole, marked);
        let items = folder.ide().complete(&folder.cursor).expect(marked).items;
        let has = |text: &&str| items.iter().any(|item| item.text == *text);
        assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "{marked}");
    }
    for marked in ["# The sec‸ond.", "cost = 1‸0", "Lemon‸ Stand", "} so‸ld"] {
        let folder = on(marked);
        assert!(folder.ide().complete(&folder.cursor).is_none(), "{marked}");
    }
}

#[test]
fn hover_gives_a_keys_help_and_a_things_name_and_price() {
    let cases = [
        (on("\"sta‸nd >= 1"), "Lemon Stand, a generator\nIt costs 10 Cups at first."),
        (on("and tier‸_stand_low"), "an upgrade\nIt costs 20 Cups at first."),
        (
            shop("\"stand >= 1\"", "\"sta‸nd >= ("),
            "Lemon Stand, a generator\nIt costs 10 at first.",
        ),
        (on("un‸lock"), "unlock\nThe condition on which it appears"),
        (on("it.base‸_cost"), "it.base_cost\nIts `cost` as written"),
        (shop("\"luck\"", "\"sq‸rt(luck)\""), "sqrt(x)\nThe square root."),
    ];
    for (folder, expected) in cases {
        let hover = folder.ide().hover(&folder.cursor).unwrap();
        let said = [vec![hover.title], hover.lines].concat().join("\n");
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn positions_are_counted_in_the_units_that_are_asked_for() {
    let folder = on("[currencies.c‸ups]");
    for (units, column) in [(Units::Utf8, 23), (Units::Utf16, 21), (Units::Utf32, 20)] {
        let themes = [Ide::new(&folder, Path::new(MAIN), units)];
        let first = references(&themes, &folder.cursor, false).remove(0);
        assert_eq!(first.start, Position { line: 2, character: column });
        let there = Cursor { path: MAIN.into(), position: first.end };
        assert_eq!(themes[0].definition(&there).unwrap().start.line, 4);
    }
}

#[test]
fn the_outline_has_each_section_and_thing_once() {
    let outline = on("[game]").ide().outline(Path::new(MAIN));
    let names: Vec<_> = outline
        .iter()
        .map(|it| it.name.as_ref().or(it.id.as_ref()).unwrap_or(&it.section))
        .collect();
    assert_eq!(names[5..9], ["generators", "Lemon Stand", "truck", "upgrades"]);
}

#[test]
fn a_rename_reaches_copies_and_extending_files_and_saves_follow() {
    let base = SHOP.replace("[generators.stand]", "[generators.st‸and]");
    let folder = Folder::of(&[
        (MAIN, &base),
        ("es.toml", "extends = 'game.toml'\ngenerators.stand.description = '{= stand} puestos'"),
        ("other.toml", "game.id = 'b'\ncurrencies.stand = {}"),
    ]);
    let renamed = folder.renamed("kiosk");
    assert_eq!(renamed.problems(), [""; 0]);
    assert!(renamed.text("es.toml").ends_with("kiosk.description = '{= kiosk} puestos'"));
    assert_eq!(renamed.text("other.toml"), folder.text("other.toml"));
    assert!(renamed.text(MAIN).contains("tags = \"stalls\"\nwas = \"stand\"\ncost"));
    assert_eq!(renamed.text(MAIN).matches("stand").count(), 1);

    let (before, after) = (folder.ide(), renamed.ide());
    let [old, new] = [&before, &after].map(|ide| ide.theme().unwrap().rules());
    let mut game = Game::new(old, 1);
    game.give(old.find("cups").unwrap(), 100.0.into()).unwrap();
    for id in ["stand", "tier_stand_low"] {
        game.buy(old.find(id).unwrap(), Quantity::Units(1)).unwrap();
    }
    let (game, _) = Game::load(new, &game.save(None)).unwrap();
    for id in ["kiosk", "tier_kiosk_low", "keen_tier_kiosk_low"] {
        assert_eq!(game.count(new.find(id).unwrap()), 1.0.into(), "{id}");
    }
}

#[test]
fn was_is_added_in_whichever_way_the_thing_is_written() {
    let cases = [
        ("[currencies.‸a] # note", "[currencies.b] # note\nwas = \"a\""),
        ("currencies.‸a = {}", "currencies.b = { was = \"a\" }"),
        ("currencies.‸a = { start = 1 }", "currencies.b = { was = \"a\", start = 1 }"),
        ("currencies.‸a.start = 1", "currencies.b.was = \"a\"\ncurrencies.b.start = 1"),
        ("[currencies]\n  '‸a'.start = 1", "[currencies]\n  b.was = \"a\"\n  'b'.start = 1"),
        ("currencies = { ‸a.start = 1 }", "currencies = { b.was = \"a\", b.start = 1 }"),
        ("currencies.‸a.was = 'z'", "currencies.b.was = [\"a\", 'z']"),
        ("currencies.‸a.was = ['y', 'z']", "currencies.b.was = [\"a\", 'y', 'z']"),
        ("currencies.‸a.was = []", "currencies.b.was = [\"a\"]"),
        ("currencies.‸a.was = 'b'", "currencies.b.was = \"a\""),
        (
            "[currencies.‸a.ranks]\nat = 1",
            "[currencies.b.ranks]\nat = 1\n\n[currencies.b]\nwas = \"a\"",
        ),
    ];
    for (before, after) in cases {
        let renamed = Folder::of(&[(MAIN, &format!("game.id = 't'\n{before}"))]).renamed("b");
        assert_eq!(renamed.text(MAIN), format!("game.id = 't'\n{after}"));
        assert!(renamed.ide().theme().is_some(), "{after}");
    }
}

#[test]
fn a_rename_that_would_break_the_theme_is_refused_with_the_cause() {
    let cases = [
        ("\"sta‸nd >=", "truck", "`truck` is already a generator."),
        ("\"sta‸nd >=", "time", "Formulas use the word `time`"),
        ("\"sta‸nd >=", "my stand", "An id starts with a letter"),
        ("and tier‸_stand_low", "x", "Rename its series, `tier`."),
        ("un‸lock", "x", "Put the cursor on an id"),
    ];
    for (marked, id, cause) in cases {
        let folder = on(marked);
        let refusal = rename(&folder.themes(), &folder.cursor, id).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_former_id_is_neither_added_again_nor_given_to_another() {
    let folder = shop(
        "[generators.truck]",
        "[generators.tr‸uck]\nwas = 'x'\n[generators.van]\nwas = 'new_generator'",
    );
    assert!(
        folder.ide().add(Path::new(MAIN), "generators").unwrap()[0]
            .text
            .contains(".new_generator_2]")
    );
    let refusal = rename(&folder.themes(), &folder.cursor, "new_generator").unwrap_err();
    assert!(refusal.starts_with("Old saves know `van`"), "{refusal}");
}

#[test]
fn a_part_is_checked_as_the_theme_that_extends_it() {
    let folder = Folder::of(&[
        (MAIN, "extends = 'parts/shop.toml'\ngame.id = 't'\ncurrencies.cups = {}"),
        ("parts/shop.toml", "generators.stand = { cost.cu‸ps = 1, earns = 1 }"),
        ("Cargo.toml", "[package]\nname = 'x'"),
    ]);
    assert!(folder.ide().problems().is_empty());
    assert_eq!(folder.ide().definition(&folder.cursor).unwrap().path, Path::new(MAIN));
    let family = Family::of(&folder, folder.files.keys().cloned());
    assert_eq!(family.theme_for(Path::new("Cargo.toml")), None);
}

#[test]
fn each_thing_that_is_added_works_as_it_is() {
    let sections =
        "currencies generators upgrades milestones actions boosts events resets challenges story";
    let starter = include_str!("../../../templates/starter/starter.toml");
    for theme in [SHOP, starter, "game.id = 't'\ncurrencies.cups = {}"] {
        for section in sections.split(' ') {
            let mut folder = Folder::of(&[(MAIN, theme)]);
            for _ in 0..2 {
                folder = folder.edited(&folder.ide().add(Path::new(MAIN), section).unwrap());
                assert_eq!(folder.problems(), [""; 0], "{}", folder.text(MAIN));
            }
        }
    }
}

#[test]
fn a_new_generator_follows_the_last_in_place_and_in_price() {
    let folder = on("[game]");
    let added = folder.edited(&folder.ide().add(Path::new(MAIN), "generators").unwrap());
    let between = added.text(MAIN).split("\"stand >= 1\"\n\n").nth(1).unwrap();
    assert!(between.starts_with("[generators.new_generator]\n"), "{between}");
    assert!(between.contains("cost = 640\nearns = 30\n\n[upgrades.tier]"), "{between}");
}

#[test]
fn an_upgrade_that_is_added_helps_what_is_in_reach() {
    let starter = include_str!("../../../templates/starter/starter.toml");
    let mut folder = Folder::of(&[(MAIN, starter)]);
    for section in ["generators", "generators", "upgrades"] {
        folder = folder.edited(&folder.ide().add(Path::new(MAIN), section).unwrap());
    }
    assert!(folder.text(MAIN).contains("cost = 17_000\neffect = \"truck.earns *= 2\""));
}

#[test]
fn what_is_added_fits_under_a_cap() {
    let theme =
        "game.id = 't'\ncurrencies.cups.cap = 100\ngenerators.stand = { cost = 60, earns = 1 }";
    let folder = Folder::of(&[(MAIN, theme)]);
    let added = folder.edited(&folder.ide().add(Path::new(MAIN), "upgrades").unwrap());
    assert_eq!(added.problems(), [""; 0]);
    assert!(added.text(MAIN).contains("\ncost = 60\n"));
}

#[test]
fn a_currency_that_is_added_to_a_part_does_not_become_the_main_one() {
    let theme = "extends = 'part.toml'\n[game]\nid = 't'\n[currencies.cups]";
    for section in ["currencies", "resets"] {
        let folder = Folder::of(&[(MAIN, theme), ("part.toml", "")]);
        let ide = Ide::new(&folder, Path::new(MAIN), Units::Utf16);
        let added = folder.edited(&ide.add(Path::new("part.toml"), section).unwrap());
        assert!(added.text(MAIN).contains("id = 't'\ncurrency = \"cups\"\n"), "{section}");
        assert!(Ide::new(&added, Path::new(MAIN), Units::Utf16).problems().is_empty());
    }
}

#[test]
fn a_new_part_joins_those_that_a_theme_extends() {
    for (before, after) in [
        ("#:schema s.json\n", "#:schema s.json\nextends = \"b.toml\"\n\n"),
        ("extends = 'a.toml'\n", "extends = ['a.toml', \"b.toml\"]\n"),
        ("extends = [\n 'a.toml', # a\n]\n", "extends = [\n 'a.toml', \"b.toml\", # a\n]\n"),
        ("extends = []\n", "extends = [\"b.toml\"]\n"),
    ] {
        let theme = format!("{before}[game]\nid = 't'\n[currencies.cups]");
        let folder = Folder::of(&[(MAIN, &theme), ("a.toml", ""), ("b.toml", "")]);
        let edits = Ide::new(&folder, Path::new(MAIN), Units::Utf16).extend("b.toml");
        assert_eq!(
            folder.edited(&edits).text(MAIN),
            format!("{after}[game]\nid = 't'\ncurrency = \"cups\"\n[currencies.cups]")
        );
    }
}

#[test]
fn a_picture_goes_to_the_thing_at_the_cursor_and_a_font_to_the_game() {
    for (marked, file, expected) in [
        ("earns = ‸6", "a.png", "[generators.truck]\nicon = \"a.png\"\n"),
        ("id = ‸", "a.png", "\n[click]\nicon = \"a.png\""),
        ("earns = ‸6", "a.woff2", "\n[look]\nfont = \"a.woff2\""),
    ] {
        let folder = on(marked);
        let used = folder.edited(&[folder.ide().use_file(&folder.cursor, file).unwrap().0]);
        assert!(used.text(MAIN).contains(expected), "{}", used.text(MAIN));
    }
}

#[test]
fn no_question_panics_wherever_the_text_is_cut() {
    let text = SHOP.replace("luck = 1", "'é' = \"\"\"\n\\u00e9 é.é\"\"\"\n= [{ . }]");
    for (cut, _) in text.char_indices().step_by(3) {
        let (before, after) = text.split_at(cut);
        for rest in ["", after] {
            let folder = Folder::of(&[(MAIN, &format!("{before}‸{rest}"))]);
            let (themes, cursor) =
                ([Ide::new(&folder, Path::new(MAIN), Units::Utf16)], &folder.cursor);
            let ide = &themes[0];
            let hovered = ide.hover(cursor).map(|hover| hover.location);
            let completed = ide.complete(cursor).map(|completions| completions.location);
            for location in hovered.into_iter().chain(completed) {
                assert!((location.start..=location.end).contains(&cursor.position), "{before}");
            }
            folder.edited(&rename(&themes, cursor, "fresh").unwrap_or_default());
            folder.edited(&ide.add(&cursor.path, "boosts").unwrap_or_default());
            folder.edited(ide.use_file(cursor, "a.png").map(|(edit, _)| edit).as_slice());
            folder.edited(&ide.extend("part.toml"));
        }
    }
}

const TALE: &str = r#"game.id = "tale"
currencies.cups.start = 9

[story.fork]
when = true
text = "{= self.left: | You went left.}"
choices.left = { cost = 1 }
choices.right = { cost = 2 }

[story.again]
when = "fork.left and not fork.right"
choices.left = {}

[upgrades.tier]
steps = { low = 1, high = 2 }
after = "fork.left"
cost = "step"
effect = "click.earns *= 2"

[milestones.done]
when = "tier_low"
"#;

/// Whether a save in which `old` is had still has it, as `new`, after the rename.
fn follows(before: &Folder, after: &Folder, old: &str, new: &str) -> bool {
    let before = before.ide();
    let rules = before.theme().unwrap().rules();
    let mut game = Game::new(rules, 0);
    let thing = rules.find(old).unwrap();
    assert!(game.give(thing, 1_u64.into()).is_ok() || game.act(thing).is_ok());
    let after = after.ide();
    let rules = after.theme().unwrap().rules();
    let game = Game::load(rules, &game.save(None)).unwrap().0;
    !game.count(rules.find(new).unwrap()).is_zero()
}

#[test]
fn a_rename_reaches_a_choice_and_no_namesake_in_another_entry() {
    let folder = Folder::of(&[(MAIN, &TALE.replacen("choices.left", "choices.le‸ft", 1))]);
    let renamed = folder.renamed("west");
    let expected = TALE.replace("fork.left", "fork.west").replace("self.left", "self.west");
    let expected =
        expected.replace("choices.left = { cost", "choices.west = { was = \"left\", cost");
    assert_eq!(renamed.text(MAIN), expected);
    assert!(follows(&folder, &renamed, "fork.left", "fork.west"));
    let refusal = rename(&folder.themes(), &folder.cursor, "right").unwrap_err();
    assert_eq!(refusal, "`right` is already a choice.");
}

#[test]
fn a_rename_reaches_a_step_and_its_copies() {
    let folder = Folder::of(&[(MAIN, &TALE.replace("{ low", "{ lo‸w"))]);
    let renamed = folder.renamed("small");
    assert!(
        renamed
            .text(MAIN)
            .contains("steps = { small = 1, high = 2 }\nsteps_were.small = \"low\"\n")
    );
    assert!(renamed.text(MAIN).contains("when = \"tier_small\""));
    assert!(follows(&folder, &renamed, "tier_low", "tier_small"));
    let again = renamed.renamed("tiny");
    assert!(again.text(MAIN).contains("steps_were.tiny = [\"small\", \"low\"]\n"));
    assert!(follows(&folder, &again, "tier_low", "tier_tiny"));
}
