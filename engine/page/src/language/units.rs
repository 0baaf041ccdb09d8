//! The suffixes of large numbers, and the power of ten that each stands for.

use clicker_game::Units;
use icu_decimal::CompactDecimalFormatter;
use icu_locale_core::Locale;

/// CLDR has no word for a larger power of ten.
const LARGEST: i16 = 20;
/// The signs of Chinese, Japanese and Korean, by their power. Two in a row multiply.
const SIGNS: [(i64, &str); 15] = [
    (1, "十십"),
    (2, "百백"),
    (3, "千천"),
    (4, "万萬만"),
    (8, "亿億억"),
    (12, "兆조"),
    (16, "京경"),
    (20, "垓해"),
    (24, "秭𥝱자"),
    (28, "穰穣양"),
    (32, "沟溝구"),
    (36, "涧澗간"),
    (40, "正정"),
    (44, "载載재"),
    (48, "极極극"),
];
const INDIAN_WORDS: [(i64, &str); 4] = [(5, "lakh"), (5, "लाख"), (7, "crore"), (7, "करोड़")];

/// `None` for a language that CLDR lacks, or that writes its word before the digits.
pub(super) fn of_language(locale: &Locale) -> Option<Units> {
    let formatter =
        CompactDecimalFormatter::try_new_short(locale.into(), Default::default()).ok()?;
    let mut units = Units::new();
    for magnitude in 3..=LARGEST {
        let power = formatter.compact_exponent_for_magnitude(magnitude).into();
        if power > units.last().map_or(0, |unit| unit.0) {
            // Of 25 or more, since Arabic has other words for the first ten.
            let number = format!("25{}", "0".repeat(magnitude as usize));
            let written = formatter.format(&number.parse().ok()?).to_string();
            let suffix = written.rsplit(|c: char| c.is_ascii_digit()).next()?;
            units.push((power, Some(suffix).filter(|it| !it.trim().is_empty())?.into()));
        }
    }
    Some(ended(units, 3))
}

/// An author's own. One that the language has means what it does there, and any other is a step above the last.
pub(super) fn written(list: &str, first: i64, of_language: &Units) -> Units {
    let mut units = Units::new();
    for suffix in list.split(',').filter(|suffix| !suffix.is_empty()) {
        let least = units.last().map_or(1, |unit| unit.0 + 1);
        let known = known_power(suffix.trim(), of_language).filter(|&power| power >= least);
        let power = known.unwrap_or_else(|| next_power(&units, first));
        units.push((power, suffix.replace(char::is_control, " ")));
    }
    ended(units, first)
}

fn known_power(suffix: &str, of_language: &Units) -> Option<i64> {
    let of_signs = suffix.chars().map(|sign| Some(SIGNS.iter().find(|it| it.1.contains(sign))?.0));
    let is_it = |word: &str| word.trim().trim_end_matches('.') == suffix.trim_end_matches('.');
    // A single letter, such as B, means one thing here and another in English.
    let is_a_word = suffix.len() > 1;
    let indian = INDIAN_WORDS.iter().find(|it| it.1 == suffix.to_lowercase()).map(|it| it.0);
    let own = of_language.iter().find(|it| is_a_word && is_it(&it.1)).map(|it| it.0);
    of_signs.sum::<Option<i64>>().or(indian).or(own)
}

fn next_power(units: &Units, first: i64) -> i64 {
    let Some((last, suffix)) = units.last() else { return first };
    let is_of_myriads =
        last % 4 == 0 && (last % 3 != 0 || known_power(suffix.trim(), &Units::new()).is_some());
    last + if is_of_myriads { 4 } else { 3 }
}

fn ended(mut units: Units, first: i64) -> Units {
    units.push((next_power(&units, first), String::new()));
    units
}
