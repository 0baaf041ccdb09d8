//! What translating a game needs.

use std::path::PathBuf;

use clicker_compiler::plain_path;
use clicker_contract::TextKey;
use clicker_site::Options;
use schemars::JsonSchema;
use serde::Serialize;

use crate::bots::BROKEN;
use crate::{Answer, Engine};

#[derive(Serialize, JsonSchema)]
pub(crate) struct GameLanguage {
    tag: String,
    file: PathBuf,
    /// JSON of all that the file says.
    document: String,
    /// The keys of `[text]` that the game uses and that are still English, each with that.
    phrases: Vec<(&'static str, &'static str)>,
}

/// The game's own, and then each translation.
pub(crate) fn languages(engine: &mut Engine, (): ()) -> Answer<Vec<GameLanguage>> {
    let built = clicker_site::render(engine.project.compile(), Options::default());
    let (theme, _) = built.game.as_ref().ok_or(BROKEN)?;
    let files = built.sources.themes().iter().take(1).chain(&built.sources.translations);
    let languages = theme.in_each_language().zip(files).map(|(theme, &file)| {
        let file = plain_path(built.sources.path(file));
        let document = clicker_compiler::compile(&engine.project, &file).writer().document();
        let phrases =
            theme.strings().untranslated().into_iter().map(|key| (key.name(), key.english()));
        GameLanguage {
            tag: theme.language().into(),
            document: document.unwrap_or_default().to_string(),
            phrases: phrases.collect(),
            file,
        }
    });
    Ok(languages.collect())
}

/// What a new game's currency is called in a language, for many and for one.
pub(crate) fn coins(_: &mut Engine, tag: String) -> Answer<(&'static str, &'static str)> {
    Ok((TextKey::FillCoins.in_language(&tag), TextKey::FillCoin.in_language(&tag)))
}
