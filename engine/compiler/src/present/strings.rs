//! Every string of the interface, and a theme's replacements for them.

use indexmap::IndexMap;
use serde::Serialize;

use crate::diagnostics::{Context, suggest};
use crate::model::Table;
use crate::model::strings::{holes, rows};
use crate::syntax::Written;
use crate::{Code, Diagnostic};

#[derive(Serialize)]
pub(super) struct Strings(IndexMap<&'static str, String>);

impl Strings {
    pub(super) fn new(context: &mut Context, own: &Table<String>) -> Self {
        let strings = rows().map(|[key, english, _]| {
            let Some(text) = own.get(key) else { return (key, english.to_owned()) };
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
        Self(strings.collect())
    }

    pub(super) fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(super) fn get(&self, key: &str) -> &str {
        &self.0[key]
    }
}
