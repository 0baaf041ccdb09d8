//! The strings of the interface.

struct Row {
    key: TextKey,
    name: &'static str,
    english: &'static str,
    shown: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/text_keys.rs"));

impl TextKey {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.key)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name() == name)
    }

    /// As themes and templates write it.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    pub fn english(self) -> &'static str {
        ROWS[self as usize].english
    }

    /// Where on the page it is shown, for translators.
    pub fn shown(self) -> &'static str {
        ROWS[self as usize].shown
    }
}
