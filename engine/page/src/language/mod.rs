//! What follows from a theme's language: numbers, plurals and the direction of writing.

pub(crate) mod plurals;
mod units;

use clicker_compiler::diagnostics::Context;
use clicker_compiler::{Code, Diagnostic, model};
use clicker_contract::TextKey;
use clicker_game::{Notation, NumberFormat, Numerals, Style};
use icu_decimal::DecimalFormatter;
use icu_locale_core::{LanguageIdentifier, Locale};
use icu_plurals::PluralRules;

use super::config::TimeWords;
use super::strings::Strings;

const RIGHT_TO_LEFT: &[&str] = &["ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"];
const RIGHT_TO_LEFT_SCRIPTS: &[&str] = &["adlm", "arab", "hebr", "nkoo", "syrc", "thaa"];

pub(super) struct Language {
    pub(super) tag: String,
    pub(super) direction: &'static str,
    pub(super) is_english: bool,
    notation: Notation,
}

impl Language {
    pub(super) fn of(context: &mut Context, game: &model::Spanned<model::Game>) -> Self {
        let tag = game.language.as_ref().map_or("en", |tag| tag).replace('_', "-");
        let lower = tag.to_lowercase();
        let parts: Vec<_> = lower.split('-').collect();
        let is_part =
            |part: &&str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric());
        if !(2..=3).contains(&parts[0].len()) || !parts.iter().all(is_part) {
            let message = format!("`{tag}` is not a language tag");
            let error =
                Diagnostic::new(Code::BadValue, game.span_of(game.language.as_ref()), message);
            context.report(error.hint("write a code such as \"en\", \"es\" or \"pt-BR\""));
        }

        let is_right_to_left = match parts.get(1).filter(|part| part.len() == 4) {
            Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(script),
            None => RIGHT_TO_LEFT.contains(&parts[0]),
        };
        let notation = match game.notation.value {
            model::Notation::Compact => Notation::Compact,
            model::Notation::Standard => Notation::Standard,
            model::Notation::Scientific => Notation::Scientific,
            model::Notation::Engineering => Notation::Engineering,
        };
        Self {
            is_english: parts[0] == "en",
            tag,
            direction: if is_right_to_left { "rtl" } else { "ltr" },
            notation,
        }
    }

    pub(super) fn number_format(&self, strings: &Strings) -> NumberFormat {
        let locale = with_our_digits(&self.tag);
        let usual = match locale.as_ref().and_then(units::of_language) {
            _ if self.is_english => Vec::new(),
            Some(units) => units,
            // In many languages a "billion" is a million millions, and these mean the same in all.
            None => units::written("k,M,G,T", 3, &Vec::new()),
        };
        let units = |key, first| match strings.own(key) {
            Some(list) => units::written(list, first, &usual),
            None if self.is_english => units::written(key.english(), first, &usual),
            None => usual.iter().filter(|unit| first == 3 || unit.0 > 3).cloned().collect(),
        };
        let numerals = Numerals {
            compact: units(TextKey::SuffixesCompact, 3),
            standard: units(TextKey::SuffixesStandard, 6),
            drops_zeros: !self.is_english,
            ..locale.and_then(separators).unwrap_or_default()
        };
        NumberFormat::new(self.notation, numerals)
    }

    pub(super) fn plural_rules(&self) -> Option<PluralRules> {
        PluralRules::try_new_cardinal(with_our_digits(&self.tag)?.into())
            .ok()
            .filter(|_| !self.is_english)
    }
}

pub(super) fn time_words(strings: &Strings, format: &NumberFormat) -> TimeWords {
    TimeWords {
        second: strings.get(TextKey::Seconds).into(),
        minute: strings.get(TextKey::Minutes).into(),
        hour: strings.get(TextKey::Hours).into(),
        day: strings.get(TextKey::Days).into(),
        year: strings.get(TextKey::Years).into(),
        r#in: strings.get(TextKey::TimeIn).into(),
        ago: strings.get(TextKey::TimeAgo).into(),
        century: strings.get(TextKey::OverACentury).into(),
        point: format.show(0.5.into(), Style::Rate).trim_matches(['0', '5']).into(),
    }
}

/// The core writes 0 to 9 in every language.
fn with_our_digits(tag: &str) -> Option<Locale> {
    let language: LanguageIdentifier = tag.parse::<Locale>().ok()?.id;
    format!("{language}-u-nu-latn").parse().ok()
}

/// Those of CLDR, read off numbers that ICU writes.
fn separators(locale: Locale) -> Option<Numerals> {
    let formatter = DecimalFormatter::try_new(locale.into(), Default::default()).ok()?;
    let write = |number: &str| Some(formatter.format(&number.parse().ok()?).to_string());
    let sample = write("1234567890.5")?;
    let mut marks = sample.rsplit(|c: char| c.is_ascii_digit()).filter(|mark| !mark.is_empty());
    let decimal_mark = marks.next()?;
    let group_mark = marks.next()?;
    Some(Numerals {
        group_size: sample.rsplit(group_mark).nth(1)?.len().max(1),
        groups_from: if write("1234")? == "1234" { 5 } else { 4 },
        decimal_mark: decimal_mark.into(),
        group_mark: group_mark.into(),
        ..Numerals::default()
    })
}
