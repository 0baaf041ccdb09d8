//! Every string of the interface, and a theme's replacements for them.

use clicker_compiler::diagnostics::{Context, suggest};
use clicker_compiler::model::{Spanned, Table};
use clicker_compiler::syntax::Written;
use clicker_compiler::{Code, Diagnostic, migrate};
use clicker_contract::TextKey;
use serde::{Serialize, Serializer};

pub(super) struct Strings {
    /// By key: the theme's own, if it has one.
    own: Vec<Option<String>>,
    pub(super) is_english: bool,
}

impl Strings {
    pub(super) fn new(context: &mut Context, written: &Table<String>, is_english: bool) -> Self {
        let mut own = Vec::new();
        for key in TextKey::all() {
            let text = written.get(key.name());
            if let Some(text) = text {
                check_holes(context, key, text);
            }
            let text = text.or_else(|| written.get(migrate::former_text_key(key)?.name()));
            own.push(text.map(|text| text.value.clone()));
        }
        Self { own, is_english }
    }

    pub(super) fn get(&self, key: TextKey) -> &str {
        self.own[key as usize].as_deref().unwrap_or(key.english())
    }

    /// Whether a string is in the game's language.
    pub(super) fn is_translated(&self, key: TextKey) -> bool {
        self.is_english || self.own[key as usize].is_some()
    }
}

impl Serialize for Strings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(TextKey::all().map(|key| (key.name(), self.get(key))))
    }
}

/// The names in braces.
fn holes(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn check_holes(context: &mut Context, key: TextKey, text: &Spanned<String>) {
    let known: Vec<_> = holes(key.english()).collect();
    let mut names =
        holes(text).filter(|hole| !hole.is_empty() && hole.chars().all(char::is_alphabetic));
    let Some(hole) = names.find(|hole| !known.contains(hole)) else { return };

    let start = text.find(&format!("{{{hole}}}")).unwrap_or_default();
    let span = Written::in_string(text, text.span)
        .span_of(&context.sources, start..start + hole.len() + 2);
    let message = format!("the game has nothing to put in `{{{hole}}}`");
    let mut hint = suggest::hint(hole, known.clone(), "words in braces here").in_words();
    if let Some(meant) = suggest::closest(hole, known) {
        hint = hint.or_write(format!("{{{meant}}}"));
    }
    context.report(Diagnostic::new(Code::BadValue, span, message).hint(hint));
}
