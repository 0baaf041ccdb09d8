//! Numbers as players see them.

use serde::{Deserialize, Serialize};

use crate::number::{Digits, Num};

/// Of a factor that is close to 1.
const MOST_DECIMALS: i64 = 10;

/// How large numbers are shortened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notation {
    /// `999`, `12.4k`, `3.7m`, and scientific past the last suffix.
    #[default]
    Compact,
    /// `999,999`, `1.23M`, `12.3B`, and scientific past the last suffix.
    Standard,
    /// `1.23e45`.
    Scientific,
    /// `12.3e45`.
    Engineering,
}

/// What a number stands for, which decides how it is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// Rounded down, with this many decimals while it is small.
    Holding(u8),
    /// Rounded up, so that nothing looks affordable that is not.
    Price(u8),
    /// Rounded to the nearest, keeping a small number's fraction.
    Rate,
    /// Like a rate with one more decimal, since ×1.005 and ×1.01 are far apart. Close to 1 it
    /// has as many as it takes to tell the two apart.
    Factor,
}

/// A notation, with the separators of a language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberFormat {
    notation: Notation,
    numerals: Numerals,
}

/// How a language writes numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numerals {
    pub decimal_mark: String,
    pub group_mark: String,
    /// The digits of each group but the last, which has three.
    pub group_size: usize,
    /// The fewest digits that are grouped.
    pub groups_from: usize,
    pub compact: Units,
    pub standard: Units,
    /// Whether 20,000 is `20k`, and not `20.0k`.
    pub drops_zeros: bool,
}

/// Suffixes, each with the power of ten that it stands for, from the lowest. At the last, which is
/// empty, numbers turn scientific.
pub type Units = Vec<(i64, String)>;

impl Default for Numerals {
    fn default() -> Self {
        Self {
            decimal_mark: ".".into(),
            group_mark: ",".into(),
            group_size: 3,
            groups_from: 4,
            compact: (3..).step_by(3).zip(["k", "m", "b", "t", ""].map(String::from)).collect(),
            standard: (6..)
                .step_by(3)
                .zip(["M", "B", "T", "Qa", "Qi", ""].map(String::from))
                .collect(),
            drops_zeros: false,
        }
    }
}

/// Where a notation puts the decimal mark and what it writes after the digits.
struct Layout<'a> {
    /// The power of ten that the suffix stands for.
    unit: i64,
    decimals: i64,
    /// `None` writes the unit as an exponent.
    suffix: Option<&'a str>,
}

impl NumberFormat {
    pub fn new(notation: Notation, numerals: Numerals) -> Self {
        Self { notation, numerals }
    }

    /// The notation in use.
    pub(crate) fn notation(&self) -> Notation {
        self.notation
    }

    /// The number as the game shows it.
    pub fn show(&self, number: Num, style: Style) -> String {
        self.show_in(self.notation, number, style)
    }

    pub(crate) fn show_in(&self, notation: Notation, number: Num, style: Style) -> String {
        let numerals = &self.numerals;
        let mut digits = Digits::of(number);
        let (layout, shown) = loop {
            let mut layout = self.layout(notation, digits.power, style);
            if style == Style::Factor && !number.abs().is_close(Num::ONE) && digits.power.abs() <= 1
            {
                let two_digits = 1 - Digits::of(number.abs() - Num::ONE).power;
                layout.decimals = layout.decimals.max(two_digits.min(MOST_DECIMALS));
            }
            let kept = digits.power - layout.unit + layout.decimals + 1;
            let exact =
                Num::from(digits.digits as f64 / libm::pow(10.0, (15 - kept).min(99) as f64));
            let shown = match style {
                Style::Holding(_) => exact.floor(),
                Style::Price(_) => exact.ceil(),
                Style::Rate | Style::Factor => exact.round(),
            };
            let shown = shown.to_f64() as u64;
            // Rounding up may add a digit: 999.96k is 1.0m, never 1000.0k.
            if kept < 1 || shown < 10_u64.pow(kept.min(18) as u32) {
                break (layout, shown);
            }
            digits = Digits { digits: Digits::ONE, power: digits.power + 1 };
        };

        let mut text = String::from(if number.is_negative() && shown > 0 { "-" } else { "" });
        let padded = format!("{shown:0width$}", width = layout.decimals as usize + 1);
        // `split_at` would add its panic's message, and the tables behind it, to the core.
        let parts = padded.split_at_checked(padded.len() - layout.decimals as usize);
        let (whole, mut fraction) = parts.unwrap_or_default();
        for (index, digit) in whole.chars().enumerate() {
            let before_last = (whole.len() - index).checked_sub(3);
            let starts_group = before_last.is_some_and(|n| n.is_multiple_of(numerals.group_size));
            if index > 0 && starts_group && whole.len() >= numerals.groups_from {
                text.push_str(&numerals.group_mark);
            }
            text.push(digit);
        }
        let drops_zeros = match layout.unit {
            0 => matches!(style, Style::Rate | Style::Factor),
            _ => numerals.drops_zeros && layout.suffix.is_some(),
        };
        if drops_zeros {
            fraction = fraction.trim_end_matches('0');
        }
        if !fraction.is_empty() {
            text.push_str(&numerals.decimal_mark);
            text.push_str(fraction);
        }
        match layout.suffix {
            Some(suffix) => text + suffix,
            None => format!("{text}e{}", layout.unit),
        }
    }

    fn layout(&self, notation: Notation, power: i64, style: Style) -> Layout<'_> {
        let plain = |decimals| Layout { unit: 0, decimals, suffix: Some("") };
        let scientific = Layout { unit: power, decimals: 2, suffix: None };
        let units = match notation {
            Notation::Compact => &self.numerals.compact[..],
            Notation::Standard => &self.numerals.standard,
            Notation::Scientific | Notation::Engineering => &[],
        };
        let is_small = power < units.first().map_or(3, |unit| unit.0);
        let unit = units.iter().rfind(|unit| unit.0 <= power).filter(|unit| !unit.1.is_empty());
        match (notation, style) {
            (_, Style::Holding(decimals) | Style::Price(decimals)) if is_small => {
                plain(decimals.into())
            }
            _ if is_small => match power {
                ..-4 => scientific,
                -4..0 => plain(2 - power),
                0..3 if style == Style::Factor => plain(3 - power),
                0..3 => plain((2 - power).max(1)),
                _ => plain(0),
            },
            (Notation::Engineering, _) => {
                Layout { unit: power - power % 3, decimals: 2 - power % 3, suffix: None }
            }
            _ => unit.map_or(scientific, |(unit, suffix)| {
                let decimals = match notation {
                    Notation::Compact => (power - unit < 3).into(),
                    _ => (2 - (power - unit)).max(0),
                };
                Layout { unit: *unit, decimals, suffix: Some(suffix) }
            }),
        }
    }
}
