//! The number type and the notations.

use clicker_game::{Notation, Num, NumberFormat, Numerals, Style};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn num(text: &str) -> Num {
    Num::parse(text).unwrap()
}

fn show(notation: Notation, style: Style, text: &str) -> String {
    NumberFormat::new(notation, Numerals::default()).show(num(text), style)
}

fn finite() -> impl Strategy<Value = f64> {
    prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::ZERO
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn equals_f64_wherever_that_reaches(a in finite(), b in finite()) {
        let (x, y) = (Num::from(a), Num::from(b));
        for (ours, theirs) in [(x + y, a + b), (x - y, a - b), (x * y, a * b), (x / y, a / b)] {
            prop_assert!(!theirs.is_finite() || ours.to_f64() == theirs);
        }
        prop_assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b));
    }

    #[test]
    fn huge_numbers_round_as_small_ones_do(a in -1e9..1e9_f64, b in -1e9..1e9_f64, power in 1100..3_000_000_000_u64) {
        let scale = Num::from(2.0).pow(power.into()).unwrap();
        let (x, y) = (Num::from(a) * scale, Num::from(b) * scale);
        prop_assert_eq!((x + y) / scale, Num::from(a + b));
        prop_assert_eq!(x / y, Num::from(a / b));
        prop_assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b));
    }

    #[test]
    fn prints_the_15_digits_that_it_read(head in 1..10_u8, tail in "[0-9]{0,13}[1-9]", power in prop_oneof![15..400_u32, 400..1_200_000_000_u32]) {
        let text = format!("{head}.{tail}e{power}");
        prop_assert_eq!(num(&text).to_string(), text);
    }

    #[test]
    fn nothing_looks_affordable_that_is_not(mantissa in 1.0..10.0_f64, power in 0..25) {
        let text = format!("{mantissa}e{power}");
        for notation in [Notation::Compact, Notation::Standard, Notation::Scientific, Notation::Engineering] {
            let read = |style| {
                let suffixes = [("Qa", "e15"), ("Qi", "e18"), ("k", "e3"), ("m", "e6"), ("M", "e6"), ("b", "e9"), ("B", "e9"), ("t", "e12"), ("T", "e12"), (",", "")];
                num(&suffixes.iter().fold(show(notation, style, &text), |shown, (from, to)| shown.replace(from, to)))
            };
            prop_assert!(num(&text).at_least(read(Style::Holding(0))));
            prop_assert!(read(Style::Price(0)).at_least(num(&text)));
        }
    }
}

#[test]
fn overflow_saturates_and_underflow_gives_zero() {
    assert_eq!(Num::MAX * Num::MAX, Num::MAX);
    assert_eq!(-Num::MAX - Num::MAX, -Num::MAX);
    assert_eq!(num("1e99999999999999999999"), Num::MAX);
    assert_eq!(num("10").pow(Num::MAX), Some(Num::MAX));
    assert_eq!(Num::ONE / num("1e400"), Num::ZERO);
    assert!(Num::MAX > num("1e1000000000"));
}

#[test]
fn huge_powers_keep_their_digits() {
    assert_eq!(num("10").pow(num("1e9")).unwrap().to_string(), "1e1000000000");
    assert_eq!(num("1e4000").pow(num("0.25")).unwrap().to_string(), "1e1000");
    assert_eq!(num("-10").pow(num("401")).unwrap().to_string(), "-1e401");
    assert_eq!(num("-10").pow(num("0.5")), None);
}

#[test]
fn prints_plainly_where_it_can() {
    let printed = ["0", "-12.5", "0.1", "0.000001", "1e-7", "123456789012345", "1e15", "1.5e400"];
    assert_eq!(printed.map(|text| num(text).to_string()), printed);
    assert_eq!((num("0.1") + num("0.2")).to_string(), "0.3");
}

#[test]
fn notations_show_holdings() {
    use Notation::{Compact, Engineering, Scientific, Standard};
    let table = [
        (
            Compact,
            "0 999.9 1000 12449 999999 3.7e6 1.2e9 4.5e12 1e15",
            "0 999 1.0k 12.4k 999.9k 3.7m 1.2b 4.5t 1.00e15",
        ),
        (
            Standard,
            "999999 1234567 12.39e9 123e12 1e15 1e18 1e21",
            "999,999 1.23M 12.3B 123T 1.00Qa 1.00Qi 1.00e21",
        ),
        (Scientific, "999 1000 1.239e45 1.5e400", "999 1.00e3 1.23e45 1.50e400"),
        (Engineering, "999 1234 1.239e46 1.239e47", "999 1.23e3 12.3e45 123e45"),
    ];
    for (notation, numbers, shown) in table {
        let all: Vec<_> =
            numbers.split(' ').map(|n| show(notation, Style::Holding(0), n)).collect();
        assert_eq!(all.join(" "), shown);
    }
}

#[test]
fn rounding_up_moves_on_to_the_next_suffix() {
    assert_eq!(show(Notation::Compact, Style::Price(0), "999.5"), "1.0k");
    assert_eq!(show(Notation::Compact, Style::Price(0), "999901"), "1.0m");
    assert_eq!(show(Notation::Compact, Style::Price(0), "999.95e12"), "1.00e15");
    assert_eq!(show(Notation::Standard, Style::Price(0), "999999.5"), "1.00M");
    assert_eq!(show(Notation::Scientific, Style::Price(0), "9.991e45"), "1.00e46");
}

#[test]
fn small_numbers_keep_their_fraction() {
    let rates = ["0", "0.1", "0.005", "2.2", "16.666", "123.45", "-0.5", "0.00001"];
    let shown = ["0", "0.1", "0.005", "2.2", "16.7", "123.5", "-0.5", "1.00e-5"];
    assert_eq!(rates.map(|rate| show(Notation::Compact, Style::Rate, rate)), shown);
    assert_eq!(show(Notation::Compact, Style::Factor, "1.005"), "1.005");
    assert_eq!(show(Notation::Compact, Style::Holding(2), "7.809"), "7.80");
    assert_eq!(show(Notation::Compact, Style::Holding(0), "0.9999999999999999"), "1");
    assert_eq!(show(Notation::Compact, Style::Price(2), "0.0001"), "0.01");
}
