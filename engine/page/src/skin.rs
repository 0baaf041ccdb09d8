//! A skin's data. Its stylesheet does the rest.

use clicker_compiler::model;
use clicker_library::{DEFAULT_SKIN, SKIN_STYLES, SKINS};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::config::Tones;

#[derive(Deserialize)]
pub(crate) struct Skin {
    #[serde(skip)]
    pub(crate) name: &'static str,
    pub(crate) background: String,
    pub(crate) text: String,
    pub(crate) accent: String,
    pub(crate) sounds: IndexMap<String, Tones>,
}

impl Skin {
    pub(crate) fn of(look: &model::Look) -> Self {
        let is_wanted = |name: &&str| look.skin.as_ref().is_some_and(|it| it.value == *name);
        let name = SKINS.names().find(is_wanted).unwrap_or(DEFAULT_SKIN);
        let data = SKINS.get(name).unwrap_or_default();
        Self { name, ..serde_json::from_str(data).expect("a test reads every skin") }
    }

    /// Without its comments, each of which is one line, or its indentation.
    pub(crate) fn style(&self) -> String {
        let lines = SKIN_STYLES.get(self.name).unwrap_or_default().lines().map(str::trim);
        lines.filter(|line| !line.starts_with("/*")).collect::<Vec<_>>().join(" ")
    }
}
