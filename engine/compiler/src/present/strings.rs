//! Every string of the interface, and a theme's replacements for them.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Serialize;

use crate::diagnostics::{Context, suggest};
use crate::model::Table;
use crate::model::strings::{holes, rows};
use crate::syntax::Written;
use crate::{Code, Diagnostic};

/// Keys that have taken the place of others, whose translations serve until they have their own.
const FORMER: [(&str, &str); 2] = [("share_of", "share"), ("each_every", "each_per_cycle")];

#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Strings {
    by_key: IndexMap<&'static str, String>,
    #[serde(skip)]
    own: HashSet<String>,
    #[serde(skip)]
    pub(super) is_english: bool,
}

impl Strings {
    pub(super) fn new(context: &mut Context, own: &Table<String>, is_english: bool) -> Self {
        let strings = rows().map(|[key, english, _]| {
            let Some(text) = own.get(key) else {
                let former =
                    FORMER.iter().find(|(new, _)| *new == key).and_then(|(_, old)| own.get(*old));
                return (key, former.map_or(english, |text| text).to_owned());
            };
            let is_name = |hole: &&str| !hole.is_empty() && hole.chars().all(char::is_alphabetic);
            let is_unknown = |hole: &&str| holes(english).all(|known| known != *hole);
            if let Some(hole) = holes(text).filter(is_name).find(is_unknown) {
                let start = text.find(&format!("{{{hole}}}")).unwrap_or_default();
                let written = Written::in_string(text, text.span);
                let span = written.span_of(&context.sources, start..start + hole.len() + 2);
                let message = format!("the game has nothing to put in `{{{hole}}}`");
                let mut hint =
                    suggest::hint(hole, holes(english), "words in braces here").in_words();
                if let Some(meant) = suggest::closest(hole, holes(english)) {
                    hint = hint.or_write(format!("{{{meant}}}"));
                }
                context.report(Diagnostic::new(Code::BadValue, span, message).hint(hint));
            }
            (key, text.value.clone())
        });
        Self { by_key: strings.collect(), own: own.keys().cloned().collect(), is_english }
    }

    pub(super) fn find(&self, key: &str) -> Option<&str> {
        self.by_key.get(key).map(String::as_str)
    }

    pub(super) fn get(&self, key: &str) -> &str {
        &self.by_key[key]
    }

    pub(super) fn is_own(&self, key: &str) -> bool {
        self.own.contains(key)
    }

    /// Whether a string is in the game's language.
    pub(super) fn is_translated(&self, key: &str) -> bool {
        self.is_english || self.is_own(key)
    }
}
