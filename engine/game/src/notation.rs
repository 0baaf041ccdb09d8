//! Numbers as players see them.

use serde::{Deserialize, Serialize};

use crate::number::{Digits, Num};

/// How large numbers are shortened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Notation {
    /// `999`, `12.4k`, `3.7m`, then scientific from 1e15.
    #[default]
    Compact,
    /// `999,999`, `1.23M`, `12.3B`, then scientific from 1e21.
    Standard,
    /// `1.23e45`.
    Scientific,
    /// `12.3e45`.
    Engineering,
}

/// What a number stands for, which decides how it is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Rounded down, with this many decimals while it is small.
    Holding(u8),
    /// Rounded up, so that nothing looks affordable that is not.
    Price(u8),
    /// Rounded to the nearest, keeping a small number's fraction.
    Rate,
    /// Like a rate with one more decimal, since ×1.005 and ×1.01 are far apart.
    Factor,
}

/// A notation, with the separators of a language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberFormat {
    notation: Notation,
    decimal_mark: String,
    group_mark: String,
}

/// Where a notation puts the decimal mark and what it writes after the digits.
struct Layout {
    /// The power of ten that the suffix stands for.
    unit: i64,
    decimals: i64,
    /// `None` writes the unit as an exponent.
    suffix: Option<&'static str>,
}

impl NumberFormat {
    /// A notation, written with these marks before the decimals and between thousands.
    #[doc(hidden)]
    pub fn new(notation: Notation, decimal_mark: &str, group_mark: &str) -> Self {
        Self { notation, decimal_mark: decimal_mark.into(), group_mark: group_mark.into() }
    }

    /// The same separators in another notation.
    pub(crate) fn with_notation(&self, notation: Notation) -> Self {
        Self { notation, ..self.clone() }
    }

    /// The notation in use.
    pub(crate) fn notation(&self) -> Notation {
        self.notation
    }

    /// The number as the game shows it.
    pub fn show(&self, number: Num, style: Style) -> String {
        let mut digits = Digits::of(number);
        let (layout, shown) = loop {
            let layout = self.layout(digits.power, style);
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
        let (whole, mut fraction) = padded.split_at(padded.len() - layout.decimals as usize);
        for (index, digit) in whole.chars().enumerate() {
            if index > 0 && (whole.len() - index) % 3 == 0 {
                text.push_str(&self.group_mark);
            }
            text.push(digit);
        }
        if matches!(style, Style::Rate | Style::Factor) && layout.unit == 0 {
            fraction = fraction.trim_end_matches('0');
        }
        if !fraction.is_empty() {
            text.push_str(&self.decimal_mark);
            text.push_str(fraction);
        }
        match layout.suffix {
            Some(suffix) => text + suffix,
            None => format!("{text}e{}", layout.unit),
        }
    }

    fn layout(&self, power: i64, style: Style) -> Layout {
        let plain = |decimals| Layout { unit: 0, decimals, suffix: Some("") };
        let scientific = Layout { unit: power, decimals: 2, suffix: None };
        let thousands = power.div_euclid(3);
        let three_digits = Layout { unit: thousands * 3, decimals: 2 - power % 3, suffix: None };
        let is_small = power < if self.notation == Notation::Standard { 6 } else { 3 };
        match (self.notation, style) {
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
            (Notation::Compact, _) if power < 15 => Layout {
                decimals: 1,
                suffix: Some(["k", "m", "b", "t"][thousands as usize - 1]),
                ..three_digits
            },
            (Notation::Standard, _) if power < 21 => Layout {
                suffix: Some(["M", "B", "T", "Qa", "Qi"][thousands as usize - 2]),
                ..three_digits
            },
            (Notation::Engineering, _) => three_digits,
            _ => scientific,
        }
    }
}
