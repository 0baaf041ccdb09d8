//! What follows from a theme's language: separators and the direction of writing.

use clicker_game::{Notation, NumberFormat};
use num_format::Locale;

use crate::diagnostics::Context;
use crate::{Code, Diagnostic, model};

const RIGHT_TO_LEFT: &[&str] = &["ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"];
const RIGHT_TO_LEFT_SCRIPTS: &[&str] = &["adlm", "arab", "hebr", "nkoo", "syrc", "thaa"];

pub(super) struct Language {
    pub(super) tag: String,
    pub(super) direction: &'static str,
    pub(super) format: NumberFormat,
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
        let known = (1..=parts.len().min(3)).rev().find_map(|length| {
            let name = parts[..length].join("-");
            let names = Locale::available_names().iter();
            Locale::from_name(names.copied().find(|known| known.eq_ignore_ascii_case(&name))?).ok()
        });
        // Arabic marks go with Arabic digits, and the game writes 0 to 9.
        let locale = known.filter(|locale| locale.decimal().is_ascii()).unwrap_or(Locale::en);
        let notation = match game.notation.value {
            model::Notation::Compact => Notation::Compact,
            model::Notation::Standard => Notation::Standard,
            model::Notation::Scientific => Notation::Scientific,
            model::Notation::Engineering => Notation::Engineering,
        };
        Self {
            tag,
            direction: if is_right_to_left { "rtl" } else { "ltr" },
            format: NumberFormat::new(notation, locale.decimal(), locale.separator()),
        }
    }
}
