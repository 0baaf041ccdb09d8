//! Saves under rules that have changed, and saves that cannot be opened.

use clicker_game::{Game, LoadError, Num, Quantity};
use proptest::num::f64::{NORMAL, POSITIVE, SUBNORMAL};

use crate::theme;

const HEAD: &str = "game.id = 'stand'\ncurrencies.cups.start = 100\n";
const TREE: &str = "generators.tree = { cost = 10, earns = 1 }\n";
const PRESS: &str = "generators.press = { cost = 20, earns = 0, start = 1 }\n";

/// Two trees, ten seconds after they were bought for 22.
fn save() -> String {
    let theme = theme(&[HEAD, TREE].concat());
    let mut game = Game::new(theme.rules(), 0);
    game.buy(theme.rules().find("tree").unwrap(), Quantity::Units(2)).unwrap();
    game.advance(100);
    game.save(Some(1234))
}

#[test]
fn an_edited_rate_does_not_rewrite_the_past() {
    let theme = theme(&[HEAD, &TREE.replace("earns = 1", "earns = 5")].concat());
    let (mut game, saved_at) = Game::load(theme.rules(), &save()).unwrap();
    game.advance(10);
    assert_eq!(game.count(theme.rules().main_currency()), Num::from(78.0 + 20.0 + 10.0));
    assert_eq!(saved_at, Some(1234));
}

#[test]
fn holdings_follow_ids_and_new_things_get_their_start() {
    let theme = theme(&[HEAD, PRESS, TREE].concat());
    let game = Game::load(theme.rules(), &save()).unwrap().0;
    let counts = ["cups", "press", "tree"].map(|id| game.count(theme.rules().find(id).unwrap()));
    assert_eq!(counts, [98.0, 1.0, 2.0].map(Num::from));
}

#[test]
fn a_renamed_thing_keeps_its_holdings() {
    let theme =
        theme(&[HEAD, "generators.orchard = { was = 'tree', cost = 10, earns = 1 }"].concat());
    let game = Game::load(theme.rules(), &save()).unwrap().0;
    assert_eq!(game.count(theme.rules().find("orchard").unwrap()), Num::from(2.0));
}

#[test]
fn a_late_was_brings_back_whichever_record_has_more() {
    let renamed =
        |was| theme(&format!("{HEAD}generators.orchard = {{ {was} cost = 1, earns = 1 }}"));
    let (careless, mended) = (renamed(""), renamed("was = 'tree',"));
    for (bought_since, expected) in [(0, 2.0), (1, 2.0), (3, 3.0)] {
        let mut game = Game::load(careless.rules(), &save()).unwrap().0;
        game.give(careless.rules().find("orchard").unwrap(), Num::from(bought_since)).unwrap();
        let game = Game::load(mended.rules(), &game.save(None)).unwrap().0;
        assert_eq!(game.count(mended.rules().find("orchard").unwrap()), Num::from(expected));
    }
}

#[test]
fn a_removed_thing_is_kept_in_case_it_returns() {
    let (without, with) = (theme(HEAD), theme(&[HEAD, TREE].concat()));
    let save = Game::load(without.rules(), &save()).unwrap().0.save(None);
    let game = Game::load(with.rules(), &save).unwrap().0;
    assert_eq!(game.count(with.rules().find("tree").unwrap()), Num::from(2.0));
}

#[test]
fn a_bad_save_is_refused_with_its_reason() {
    let theme = theme(&[HEAD, TREE].concat());
    let refusal = |text: &str| Game::load(theme.rules(), text).err();
    let save = save();
    for length in 0..save.len() {
        assert!(matches!(refusal(&save[..length]), Some(LoadError::Damaged(_))));
    }
    let in_debt = save.replace("\"owned\":2", "\"owned\":-2");
    assert!(matches!(refusal(&in_debt), Some(LoadError::Damaged(_))));
    assert_eq!(refusal("{\"format\":2}"), Some(LoadError::NewerFormat(2)));
    assert_eq!(
        refusal(&save.replace("stand", "other")),
        Some(LoadError::OtherGame("other".into()))
    );
}

proptest::proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_number_comes_back_to_the_bit(a in POSITIVE | NORMAL | SUBNORMAL, b in POSITIVE | NORMAL) {
        let theme = theme("game.id = 'stand'\ncurrencies.cups = {}");
        let (mut game, cups) = (Game::new(theme.rules(), 0), theme.rules().main_currency());
        game.give(cups, Num::from(a) * Num::from(b)).unwrap();
        let loaded = Game::load(theme.rules(), &game.save(None)).unwrap().0;
        proptest::prop_assert_eq!(loaded.count(cups), Num::from(a) * Num::from(b));
    }
}

#[test]
fn copies_and_choices_follow_whatever_is_renamed() {
    let old = "generators.tree = { cost = 10, earns = 1 }
        upgrades.tier = { for = 'tree', steps = [1, 2], cost = 1, effect = 'it.earns *= 2' }
        story.note = { when = true, choices.yes = { effect = 'cups.gain *= 2' } }";
    let new = "generators.orchard = { was = 'tree', cost = 10, earns = 1 }
        upgrades.rung = { was = 'tier', for = 'orchard', steps = [0.5, 2, 1], cost = 1, effect = 'it.earns *= 2' }
        story.letter = { was = 'note', when = false, choices.agree = { was = 'yes', effect = 'cups.gain *= 2' } }";
    let (old, new) = (theme(&[HEAD, old].concat()), theme(&[HEAD, new].concat()));
    let mut game = Game::new(old.rules(), 0);
    game.buy(old.rules().find("tier_tree_2").unwrap(), Quantity::Units(1)).unwrap();
    game.act(old.rules().find("note.yes").unwrap()).unwrap();
    let game = Game::load(new.rules(), &game.save(None)).unwrap().0;
    let ids = ["rung_orchard_0_5", "rung_orchard_2", "rung_orchard_1", "letter", "letter.agree"];
    assert_eq!(
        ids.map(|id| game.count(new.rules().find(id).unwrap()).to_f64()),
        [0.0, 1.0, 0.0, 1.0, 1.0]
    );
}
