//! Ready translations, numbers, and several languages in one game.

use std::collections::BTreeSet;

use clicker_contract::{TextKey, Translation};

use crate::Desk;

fn variables(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
}

#[test]
fn every_language_has_every_message_with_its_variables() {
    assert!(Translation::all().len() >= 12);
    for translation in Translation::all() {
        // CLDR has the suffixes.
        let messages = TextKey::all()
            .zip(translation.texts())
            .filter(|(key, _)| !key.name().starts_with("suffixes"));
        for (key, text) in messages {
            assert_eq!(
                text.map(variables),
                Some(variables(key.english())),
                "{} in {}",
                key.name(),
                translation.tag
            );
        }
    }
}

#[test]
fn large_numbers_are_shortened_as_the_language_does_and_never_by_a_wrong_power() {
    for (language, suffixes, number, shown) in [
        ("zh", "", "20_000", "2万"),
        ("ja", "", "1.23e8", "1.2億"),
        ("de", "", "20_000", "20.000"),
        ("es-ES", "", "1.9e9", "1,9\u{a0}mil\u{a0}M"),
        ("ru", "", "1e15", "1,00e15"),
        ("zh", "万,亿,兆", "20_000", "2万"),
        ("zh", "千,万,百万,亿", "3e6", "3百万"),
        ("zh", "K,M", "20_000", "20K"),
        ("ko", "만,억,A", "5e12", "5A"),
        ("de", " Mio., Mrd.", "2e6", "2 Mio."),
        ("en-IN", "k, lakh, crore", "2e7", "2.0 crore"),
    ] {
        let own = if suffixes.is_empty() {
            String::new()
        } else {
            format!("text.suffixes_compact = '{suffixes}'")
        };
        let desk = Desk::with(&[(
            "a.toml",
            &format!("game = {{ id = 't', language = '{language}' }}\ncurrencies.c = {{}}\n{own}"),
        )]);
        desk.clicker("play a.toml")
            .stdin(format!("show {number}"))
            .assert()
            .success()
            .stdout_eq(format!("{shown}\n"));
    }
}

#[test]
fn a_fixed_amount_takes_its_plural_form() {
    let theme = "game = { id = 't', language = 'ru' }\n\
        currencies.c = { name = 'Монеты', forms = { one = 'монета', few = 'монеты', many = 'монет' } }\n\
        milestones.a.when = 'c.lifetime >= 2'\n\
        milestones.b.when = 'c.lifetime >= 21'\n\
        milestones.d.when = 'c.lifetime >= 11'\n\
        milestones.m.when = 'c.lifetime >= 3'";
    let desk = Desk::with(&[("a.toml", theme)]);
    desk.clicker("build").assert().success();
    let page = desk.read("dist/a/index.html");
    for words in ["2 монеты", "21 монета", "11 монет."] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_language_that_is_not_ready_has_the_games_own_phrases_listed() {
    let desk = Desk::with(&[(
        "a.toml",
        "game = { id = 't', language = 'nl' }\ncurrencies.c = {}\ntext.settings = 'Instellingen'",
    )]);
    let said = String::from_utf8(desk.clicker("check").output().unwrap().stderr).unwrap();
    assert!(said.contains("volume = \"Volume\""), "{said}");
    assert!(!said.contains("settings = ") && !said.contains("give_up = "), "{said}");
}

#[test]
fn a_translation_holds_only_words() {
    let theme = "game = { id = 't', translations = 'es.toml' }\ncurrencies.c = {}\ngenerators.g = { cost = 1, earns = 1 }\n\
        upgrades.u = { steps = [1, 2], cost = 1, effect = 'g.earns *= 2' }\n\
        actions.a.one_of = [{ gives = 1, message = 'One' }, { weight = 2, message = 'None' }]";
    let words = "game.language = 'es'\nupgrades.u_2.name = 'Segunda'\nactions.a.one_of = [{ message = 'Uno' }, {}]\n";
    let desk = Desk::with(&[("a.toml", theme), ("es.toml", words)]);
    desk.clicker("build").assert().success();
    let spanish = desk.read("dist/a/language-es.js");
    assert!(spanish.contains("Segunda") && spanish.contains("Uno") && spanish.contains("None"));
    assert!(!desk.read("dist/a/main.js").contains("Segunda"));
    for (line, cause) in [
        ("generators.g.cost = 2", "`generators.g.cost` is a rule"),
        ("generators.h.name = 'H'", "the game has no `generators.h`"),
        ("upgrades.u_3.name = 'H'", "u_3"),
        ("generators.g.description = '{= oro}'", "`oro`"),
    ] {
        desk.write("es.toml", format!("{words}{line}"));
        let said = String::from_utf8(desk.clicker("check").output().unwrap().stderr).unwrap();
        assert!(said.contains(cause) && said.contains("es.toml"), "{said}");
    }
}

#[test]
fn what_the_pacer_adds_is_in_the_games_language() {
    let desk = Desk::with(&[(
        "a.toml",
        "game = { id = 't', language = 'de' }\ncurrencies.c = {}\ngenerators.g = { cost = 10, earns = 1 }\ngenerators.h = { cost = 99, earns = 5 }",
    )]);
    desk.clicker("pace --length 30min --fill --write").assert().success();
    for key in [TextKey::TheEnd, TextKey::FillLuckyFind] {
        assert!(desk.read("a.toml").contains(&format!("name = \"{}\"", key.in_language("de"))));
    }
}
