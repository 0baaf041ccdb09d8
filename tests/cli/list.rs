//! `clicker new --list` reads a list as spreadsheets save it.

use crate::Desk;
use crate::pace::assert_is_paced;

const LESSON: &str = include_str!("../pace/lesson.csv");
const PLAIN: &str = "name,kind,description\nCafé,generator,\"Crème, très bonne\"\nThé glacé,generator,Été\nSucre,upgrade,\nPâtisserie,generator,À côté\n";

/// The theme, without its id, which is drawn by lot.
fn theme_of(list: impl AsRef<[u8]>) -> String {
    let desk = Desk::with(&[]);
    desk.write("list.csv", list);
    desk.clicker("new game --list list.csv --length 10min").assert().success();
    desk.read("game/game.toml")
        .lines()
        .filter(|line| !line.starts_with("id ="))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_lesson_lasts_20_minutes_and_ends_on_its_last_milestone() {
    let desk = Desk::with(&[("lesson.csv", LESSON)]);
    desk.clicker("new water --list lesson.csv --length 20min").assert().success();
    assert_is_paced(&desk, "water/water.toml", 1_200.0);
    let theme = desk.read("water/water.toml");
    assert!(
        theme.split("[milestones.a_tap_in_every_home]").nth(1).unwrap().contains("ending = true")
    );
    desk.clicker("check water/water.toml").assert().success().stdout_eq("[..]: no mistakes\n");
}

#[test]
fn every_way_of_saving_it_gives_the_same_game() {
    let clean = theme_of(PLAIN);
    assert!(clean.contains("[generators.the_glace]\nname = \"Thé glacé\""));
    let separated = |by: &str| PLAIN.replace(',', by).replace(&format!("{by} très"), ", très");
    let utf_16 = format!("\u{feff}{}", separated("\t"));
    for list in [
        separated(";").into_bytes(),
        separated("\t").replace('"', "").into_bytes(),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")).into_bytes(),
        PLAIN.replace("name,kind", "Name, KIND").replace("upgrade", "Upgrade").into_bytes(),
        format!("Ma liste,,\n,,\n{}", PLAIN.replace("Sucre", ",,\n\nSucre")).into_bytes(),
        format!("sep=;\n{}", separated(";")).into_bytes(),
        PLAIN.chars().map(|letter| u8::try_from(letter).unwrap()).collect(),
        utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(theme_of(&list), clean, "{}", String::from_utf8_lossy(&list));
    }
}

#[test]
fn names_in_any_script_get_ids_and_stay_text() {
    let theme = theme_of("name\nКолодец\n水井\n水井\nTime\n3 \"Wells\" {x}\n");
    for line in [
        "[generators.kolodets]",
        "[generators.shui_jing_2]",
        "[generators.my_time]",
        "'3 \"Wells\" {x}'",
    ] {
        assert!(theme.contains(line), "{line}\n{theme}");
    }
}

#[test]
fn a_list_that_cannot_be_read_is_refused_with_its_cause() {
    for (list, cause) in [
        ("Bucket,generator\nWell,generator\n", "no header"),
        ("name,kind\nBucket,generator\nRope,upgarde\n", "line 3 of the list: `upgarde` is no kind"),
        ("name,description\nBucket,It rained, a lot\n", "more cells than the header"),
        ("name,kind\nRope,upgrade\n", "no generator"),
        ("PK\u{3}\u{4}", "save its sheet as CSV"),
    ] {
        let desk = Desk::with(&[("list.csv", list)]);
        let refusal = desk.clicker("new game --list list.csv --length 10min").assert().code(1);
        refusal.stderr_eq(format!("error: [..]{cause}[..]\n"));
        assert_eq!(desk.names(""), ["list.csv"]);
    }
}

#[test]
fn a_milestone_waits_for_the_count_that_it_states() {
    let list = "name,kind,description\nWell,,\nBakery,,\nBusy,milestone,Own 5 bakeries!\nPump,,\nEnd,milestone,\n";
    assert!(theme_of(list).contains("when = \"bakery >= 5\""));
}
