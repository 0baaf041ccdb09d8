//! Prices, alone and in bulk.

use clicker_game::{Game, Num, Quantity};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::select;

use crate::generate::{self, GOODS, played};
use crate::{seeded, theme};

fn shop(cost: u64, growth: &str, start: &str) -> String {
    format!(
        "game.id = 'shop'\ncurrencies.a.start = '{start}'\ngenerators.g = {{ cost = {cost}, growth = {growth}, earns = 1 }}"
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn buying_n_is_n_single_purchases(text in generate::theme(), steps in generate::steps(), id in select(GOODS), units in 0..25_u64) {
        let theme = theme(&text);
        let thing = theme.rules().find(id).unwrap();
        let mut bulk = played(theme.rules(), &steps);
        let mut singles = bulk.clone();
        let outcome = bulk.buy(thing, Quantity::Units(units));
        let each = (0..units).try_for_each(|_| singles.buy(thing, Quantity::Units(1)).map(drop));
        prop_assert_eq!(outcome, each.map(|()| units));
        prop_assert_eq!(bulk.save(None), singles.save(None));
    }

    #[test]
    fn the_quote_is_the_charge(text in generate::theme(), steps in generate::steps(), id in select(GOODS), quantity in select(&[Quantity::Units(1), Quantity::Units(10), Quantity::Max][..])) {
        let theme = theme(&text);
        let thing = theme.rules().find(id).unwrap();
        let mut game = played(theme.rules(), &steps);
        let before = game.clone();
        let quote = game.quote(thing, quantity).unwrap();
        prop_assert_eq!(game.save(None), before.save(None), "a quote changes nothing");
        let bought = game.buy(thing, if quantity == Quantity::Max { quantity } else { Quantity::Units(quote.units) });
        prop_assert_eq!(bought == Ok(quote.units), quote.is_affordable);
        // A recipe takes its inputs as soon as it is bought.
        let has_recipes = clicker_game::ir::program(theme.rules()).cycles.iter().any(|it| it.recipe.is_some());
        let has_kills = game.firings() != before.firings() && game.count(theme.rules().find("den").unwrap()) > Num::ZERO;
        for &(currency, price) in quote.price.iter().filter(|_| quote.is_affordable && !has_recipes && !has_kills) {
            let (had, has) = (before.count(currency), game.count(currency));
            prop_assert!((had - has - price).abs() <= had * Num::from(1e-12));
        }
    }

    #[test]
    fn prices_match_exact_arithmetic(cost in 1..100_000_u64, percent in select(&[100, 105, 107, 110, 115, 120, 150, 200][..])) {
        let theme = theme(&shop(cost, &(f64::from(percent) / 100.0).to_string(), "1e300"));
        let thing = theme.rules().find("g").unwrap();
        let mut game = Game::new(theme.rules(), 0);
        for owned in 0..300 {
            let divisor = BigUint::from(100_u32).pow(owned);
            let exact = (BigUint::from(percent as u32).pow(owned) * cost + &divisor - 1_u32) / divisor;
            let exact: f64 = exact.to_string().parse().unwrap();
            let price = game.quote(thing, Quantity::Units(1)).unwrap().price[0].1.to_f64();
            // Past a billion, the last digits of a growth such as 1.15 begin to show.
            let slack = if exact < 1e9 { 0.0 } else { 1.0 + exact * 1e-13 };
            prop_assert!((price - exact).abs() <= slack, "{owned} owned: {price}, not {exact}");
            game.buy(thing, Quantity::Units(1)).unwrap();
        }
    }
}

#[test]
fn the_closed_form_agrees_with_single_purchases() {
    for (growth, money) in [("1", "50_005"), ("1.15", "1e400")] {
        let theme = theme(&shop(10, growth, money));
        let (thing, money) = (theme.rules().find("g").unwrap(), theme.rules().main_currency());
        let (mut bulk, mut singles) = (Game::new(theme.rules(), 0), Game::new(theme.rules(), 0));
        assert!(bulk.buy(thing, Quantity::Max).unwrap() >= 5_000);
        while singles.buy(thing, Quantity::Units(1)).is_ok() {}
        assert_eq!(bulk.count(thing), singles.count(thing));
        assert!(((bulk.count(money) / singles.count(money)).to_f64() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn max_stops_where_there_is_no_closed_form() {
    let theme = theme(&shop(0, "1", "0"));
    let thing = theme.rules().find("g").unwrap();
    assert_eq!(Game::new(theme.rules(), 0).buy(thing, Quantity::Max), Ok(100_000));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_action_in_bulk_is_so_many_single_uses_at_the_price_quoted(text in generate::theme(), steps in generate::steps(), count in 2..12_u64) {
        let theme = theme(&text);
        let (rules, pack) = (theme.rules(), theme.rules().find("pack").unwrap());
        let mut in_bulk = generate::played(rules, &steps);
        let mut singly = in_bulk.clone();
        let quote = in_bulk.quote(pack, Quantity::Units(count)).unwrap();
        _ = in_bulk.act_in_bulk(pack, Quantity::Units(count));
        let (mut uses, mut paid) = (0, Num::ZERO);
        while uses < count && singly.can_act(pack) {
            paid = paid + singly.quote(pack, Quantity::Units(1)).unwrap().price[0].1;
            singly.act(pack).unwrap();
            uses += 1;
        }
        prop_assert_eq!(in_bulk.save(None), singly.save(None));
        if quote.is_affordable {
            prop_assert_eq!((quote.units, quote.price[0].1), (uses, paid));
        }
    }
}
