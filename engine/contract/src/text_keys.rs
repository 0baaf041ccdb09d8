//! The strings of the interface.

struct Row {
    key: TextKey,
    name: &'static str,
    english: &'static str,
    shown: &'static str,
}

/// The interface in a language other than English.
pub struct Translation {
    pub tag: &'static str,
    /// One for each key.
    lines: &'static str,
}

impl Translation {
    pub fn all() -> &'static [Self] {
        TRANSLATIONS
    }

    /// A region falls back on its language.
    pub fn of(tag: &str) -> Option<&'static Self> {
        let tag = tag.replace('_', "-");
        let with_tag = |tag: &str| TRANSLATIONS.iter().find(|it| it.tag.eq_ignore_ascii_case(tag));
        with_tag(&tag).or_else(|| with_tag(tag.split('-').next()?))
    }

    /// By key.
    pub fn texts(&self) -> impl Iterator<Item = Option<&'static str>> {
        self.lines.split('\n').map(|line| Some(line).filter(|line| !line.is_empty()))
    }
}

include!(concat!(env!("OUT_DIR"), "/text_keys.rs"));

impl TextKey {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.key)
    }

    /// Those that a game shows, and a theme can replace. The others are the editor's and the pacer's.
    pub fn of_games() -> impl Iterator<Item = Self> {
        Self::all().filter(|key| !key.is_of_frame() && !key.name().starts_with("fill_"))
    }

    /// Whether it is shown around a game that was opened from a link.
    pub fn is_of_frame(self) -> bool {
        self.name().starts_with("frame_")
    }

    /// In English, if the language is not ready.
    pub fn in_language(self, tag: &str) -> &'static str {
        Translation::of(tag).and_then(|it| it.texts().nth(self as usize)?).unwrap_or(self.english())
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
