//! Advice, with the edits that would follow it.

use std::fmt::Display;

/// What to do about a mistake.
#[derive(Clone, Debug)]
pub struct Hint {
    /// In words.
    pub text: String,
    /// Each would mend the mistake by standing in its place.
    pub(super) replacements: Vec<String>,
}

impl Hint {
    /// "did you mean `meant`?"
    pub fn meant(meant: impl Display) -> Self {
        Self::from(format!("did you mean `{meant}`?")).or_write(meant)
    }

    #[must_use]
    pub fn or_write(mut self, replacement: impl Display) -> Self {
        self.replacements.push(replacement.to_string());
        self
    }

    /// For a mistake that is a whole TOML string, with its quotes.
    #[must_use]
    pub fn quoted(mut self) -> Self {
        for replacement in &mut self.replacements {
            *replacement = toml::Value::from(&**replacement).to_string();
        }
        self
    }

    #[must_use]
    pub fn without(mut self, is_unfit: impl Fn(&str) -> bool) -> Self {
        self.replacements.retain(|replacement| !is_unfit(replacement));
        self
    }

    /// For advice that is about more or less than the place of the mistake.
    #[must_use]
    pub fn in_words(self) -> Self {
        self.text.into()
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self { text, replacements: Vec::new() }
    }
}

impl From<&str> for Hint {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
