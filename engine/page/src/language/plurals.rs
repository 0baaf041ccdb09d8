//! The form of a name that goes with a number.
//!
//! For a number that changes, web/languages/plurals.ts chooses by the same rules, which the browser has too.

use clicker_compiler::model::Section;
use clicker_game::ir::NUMBER_MARK;
use clicker_game::{Num, ThingId};
use icu_decimal::input::Decimal;
use icu_plurals::{PluralCategory, PluralOperands};
use indexmap::IndexMap;

use crate::Presenter;

/// Stands before a number, before the name that is to agree with it, and after that.
pub(crate) const FORM_MARK: char = '\u{3}';
const CATEGORIES: [(PluralCategory, &str); 6] = [
    (PluralCategory::Zero, "zero"),
    (PluralCategory::One, "one"),
    (PluralCategory::Two, "two"),
    (PluralCategory::Few, "few"),
    (PluralCategory::Many, "many"),
    (PluralCategory::Other, "other"),
];
/// A number that is written with a suffix takes the form that this does.
const LARGE: u32 = 1_000_000;

/// For each name that has several forms, those by category.
pub type FormsByName = IndexMap<String, IndexMap<&'static str, String>>;

impl Presenter<'_, '_, '_> {
    /// As it is written under `forms`.
    pub(crate) fn written_form(&self, thing: ThingId, category: PluralCategory) -> Option<String> {
        let forms = match self.specs[thing].section {
            Section::Currency(currency) => currency.forms.as_ref()?,
            Section::Generator(generator) => generator.forms.as_ref()?,
            _ => return None,
        };
        let others = forms.other.as_ref().or(forms.many.as_ref());
        let form = match category {
            PluralCategory::Zero => forms.zero.as_ref().or(forms.many.as_ref()).or(others),
            PluralCategory::One => forms.one.as_ref(),
            PluralCategory::Two => forms.two.as_ref().or(forms.few.as_ref()).or(others),
            PluralCategory::Few => forms.few.as_ref().or(others),
            PluralCategory::Many => forms.many.as_ref().or(others),
            PluralCategory::Other => others,
        };
        form.map(|form| self.budget.copy(form))
    }

    fn form(&self, thing: ThingId, category: PluralCategory) -> String {
        self.written_form(thing, category)
            .unwrap_or_else(|| self.noun(thing, category == PluralCategory::One))
    }

    /// The page's own rule, that only 1 is one, is right for English.
    fn is_inflected(&self, thing: ThingId) -> bool {
        if self.strings.is_english {
            return false;
        }
        let many = self.noun(thing, false);
        CATEGORIES.iter().any(|&(category, _)| self.form(thing, category) != many)
    }

    /// After a number, if that is known.
    pub(crate) fn noun_after(&self, thing: ThingId, number: Option<Num>) -> String {
        let small = number.map(Num::to_f64).filter(|number| number.abs() < 1_000.0);
        let operands = small.and_then(|it| it.abs().to_string().parse::<Decimal>().ok());
        let operands = operands.as_ref().map(PluralOperands::from);
        match &self.plural_rules {
            Some(rules) => self.form(thing, rules.category_for(operands.unwrap_or(LARGE.into()))),
            None => self.noun(thing, number == Some(Num::ONE)),
        }
    }

    /// After the number of a [`crate::live::Phrase`].
    pub(crate) fn noun_in_phrase(&self, thing: ThingId, is_one: bool) -> String {
        if !self.is_inflected(thing) {
            return self.noun(thing, is_one);
        }
        format!("{FORM_MARK}{NUMBER_MARK}{FORM_MARK}{}{FORM_MARK}", self.noun(thing, false))
    }

    /// Chooses each form in a phrase whose number is known.
    pub(crate) fn inflected(&self, phrase: &str, number: Num) -> String {
        let parts: Vec<_> = phrase.split(FORM_MARK).collect();
        let pieces = parts.chunks(3).map(|piece| match *piece {
            [text, _, name] => {
                let thing = self.inflected_things.get(name);
                text.to_owned()
                    + &thing.map_or(name.into(), |&it| self.noun_after(it, Some(number)))
            }
            _ => piece.concat(),
        });
        pieces.collect()
    }

    /// By each name under which the page may look for one.
    pub(crate) fn find_inflected_things(&self) -> IndexMap<String, ThingId> {
        let things = self.specs.keys().filter(|&thing| self.is_inflected(thing));
        things
            .flat_map(|thing| [(self.name(thing), thing), (self.noun(thing, false), thing)])
            .collect()
    }

    pub(crate) fn forms_by_name(&self) -> FormsByName {
        let is_used = |category| {
            self.plural_rules.iter().any(|rules| rules.categories().any(|it| it == category))
        };
        let forms = self.inflected_things.iter().map(|(name, &thing)| {
            let used = CATEGORIES.into_iter().filter(|&(category, _)| is_used(category));
            (name.clone(), used.map(|(category, key)| (key, self.form(thing, category))).collect())
        });
        forms.collect()
    }
}
