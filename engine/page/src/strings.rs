//! Every string of the interface, and a theme's replacements for them.

use std::sync::atomic::{AtomicBool, Ordering};

use clicker_compiler::diagnostics::{Context, suggest};
use clicker_compiler::model::{Spanned, Table};
use clicker_compiler::syntax::Written;
use clicker_compiler::{Code, Diagnostic, migrate};
use clicker_contract::{TextKey, Translation};
use serde::{Serialize, Serializer};

use crate::language::Language;

pub struct Strings {
    /// By key: the theme's own, if it has one.
    own: Vec<Option<String>>,
    /// By key: Clicker's, if it has the language.
    ready: Vec<Option<&'static str>>,
    /// By key: whether the game has wanted it.
    wanted: Vec<AtomicBool>,
    pub(super) is_english: bool,
}

impl Strings {
    pub(super) fn new(context: &mut Context, written: &Table<String>, language: &Language) -> Self {
        let mut own = Vec::new();
        for key in TextKey::all() {
            let text = written.get(key.name());
            if let Some(text) = text {
                check_holes(context, key, text);
            }
            let text = text.or_else(|| written.get(migrate::former_text_key(key)?.name()));
            own.push(text.map(|text| text.value.clone()));
        }
        let ready = match Translation::of(&language.tag) {
            Some(translation) => translation.texts().collect(),
            None => TextKey::all()
                .map(|key| Some(key.english()).filter(|_| language.is_english))
                .collect(),
        };
        let wanted = TextKey::all().map(|_| AtomicBool::default()).collect();
        Self { own, ready, wanted, is_english: language.is_english }
    }

    pub(super) fn own(&self, key: TextKey) -> Option<&str> {
        self.own[key as usize].as_deref()
    }

    fn translated(&self, key: TextKey) -> Option<&str> {
        self.own(key).or(self.ready[key as usize])
    }

    pub(super) fn get(&self, key: TextKey) -> &str {
        self.note_wanted(key);
        self.translated(key).unwrap_or(key.english())
    }

    /// Whether a string is in the game's language.
    pub(super) fn is_translated(&self, key: TextKey) -> bool {
        self.note_wanted(key);
        self.translated(key).is_some()
    }

    pub fn note_wanted(&self, key: TextKey) {
        self.wanted[key as usize].store(true, Ordering::Relaxed);
    }

    /// Whether Clicker has the game's language.
    pub fn is_ready(&self) -> bool {
        self.ready.iter().any(Option::is_some)
    }

    /// Those that the game has wanted so far, and that are still English.
    pub fn untranslated(&self) -> Vec<TextKey> {
        let wanted =
            TextKey::all().filter(|&key| self.wanted[key as usize].load(Ordering::Relaxed));
        wanted.filter(|&key| self.translated(key).is_none()).collect()
    }
}

impl Serialize for Strings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            TextKey::of_games()
                .map(|key| (key.name(), self.translated(key).unwrap_or(key.english()))),
        )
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
