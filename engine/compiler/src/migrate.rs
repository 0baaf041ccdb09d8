//! The older forms of a stored theme. Nothing else knows them.

use clicker_contract::TextKey;

use crate::model::Table;

/// The key whose translation serves for `key` until a theme has one of its own.
pub fn former_text_key(key: TextKey) -> Option<TextKey> {
    match key {
        TextKey::ShareOf => Some(TextKey::Share),
        TextKey::EachEvery => Some(TextKey::EachPerCycle),
        TextKey::EffectPerClick => Some(TextKey::EffectClick),
        TextKey::DoneCount => Some(TextKey::BoughtCount),
        _ => None,
    }
}

/// A theme that words `barred` and not `needs` was written when `barred` was the only reason given.
pub fn has_one_reason_for_all(text: &Table<String>) -> bool {
    text.contains_key(TextKey::Barred.name()) && !text.contains_key(TextKey::Needs.name())
}
