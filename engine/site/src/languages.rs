//! A game's other languages, and the phrases that it has in none.

use std::sync::{Arc, Mutex, PoisonError};

use clicker_compiler::edit::quoted;
use clicker_compiler::{Code, Diagnostic, Span};
use clicker_contract::TextKey;
use clicker_page::Presented;
use clicker_page::config::Config;
use clicker_web::LANGUAGES;
use minijinja::value::{Enumerator, Object};
use minijinja::{Value, context};
use serde_json::json;

use crate::authorship::sealed;
use crate::{File, stamp};

pub(crate) const FILE_START: &str = "language-";

/// A translation, as web/languages/main.ts takes it. It is a file of its own, unless the build is inline.
pub(crate) fn pack(
    theme: &Presented,
    config: &Config,
    page: &str,
    files: Option<&mut Vec<File>>,
) -> serde_json::Value {
    let Config { language, currency, singular, rules, .. } = config;
    let pack = json!({
        "page": page,
        "config": { "language": language, "currency": currency, "singular": singular, "rules": rules },
        "timeWords": theme.time_words(),
        "forms": theme.forms(),
    });
    let Some(files) = files else { return json!([language, pack]) };
    let file =
        sealed(&format!("{FILE_START}{language}.js"), format!("Clicker.translation = {pack};\n"));
    let address = format!("{}?v={}", file.name, stamp::hash([&*file.bytes]));
    files.push(file);
    json!([language, address])
}

/// What follows the player's script in a game that needs it.
pub(crate) fn script(theme: &Presented, packs: &[serde_json::Value]) -> String {
    if packs.is_empty() && theme.forms().is_empty() {
        return String::new();
    }
    format!("{LANGUAGES}Clicker.speak({}, {});\n", json!(theme.forms()), json!(packs))
}

/// The templates' `text`, which notes what they read of it.
#[derive(Debug)]
struct Overheard {
    text: Value,
    read: Mutex<Vec<TextKey>>,
}

impl Object for Overheard {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.read
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(TextKey::named(key.as_str()?)?);
        self.text.get_item(key).ok()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(TextKey::of_games().map(|key| key.name().into()).collect())
    }
}

/// Runs `render`, and has the theme learn which phrases its page wants.
pub(crate) fn overhear<T>(
    theme: &Presented,
    variables: &Value,
    render: impl FnOnce(&Value) -> T,
) -> T {
    if theme.strings().is_ready() {
        return render(variables);
    }
    let text = variables.get_attr("text").unwrap_or_default();
    let overheard = Arc::new(Overheard { text, read: Mutex::default() });
    let page = render(
        &context! { text => Value::from_dyn_object(overheard.clone()), ..variables.clone() },
    );
    for &key in overheard.read.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        theme.strings().note_wanted(key);
    }
    page
}

/// `file` is the one in which the phrases would be written.
pub(crate) fn warning(theme: &Presented, file: Span) -> Option<Diagnostic> {
    let keys = theme.strings().untranslated();
    if keys.is_empty() || theme.allows(Code::Untranslated) {
        return None;
    }
    let message = format!(
        "Clicker has no interface in `{}`, so {} of this game's phrases are in English, or left out",
        theme.language(),
        keys.len()
    );
    let lines = keys.iter().map(|key| format!("\n{} = {}", key.name(), quoted(key.english())));
    let hint = format!(
        "translate these under [text], and leave the words in braces:{}",
        String::from_iter(lines)
    );
    Some(Diagnostic::new(Code::Untranslated, Span { end: 0, ..file }, message).hint(hint))
}
