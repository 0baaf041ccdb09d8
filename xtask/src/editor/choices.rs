//! What the editor's pickers offer: the library, emoji by word, and fonts. Each is fetched when it is needed.

use std::fs;

use anyhow::Result;
use serde_json::{Value, json};

use super::{put, put_data};

pub(super) const EMOJI_WORDS: &str = "cldr-annotations-full";
const LANGUAGES: [&str; 30] = [
    "ar", "cs", "da", "de", "el", "en", "es", "fa", "fi", "fr", "he", "hi", "hu", "id", "it", "ja",
    "ko", "nl", "no", "pl", "pt", "ro", "ru", "sv", "sw", "th", "tr", "uk", "vi", "zh",
];
/// Families of Google Fonts, whose samples come from npm.
const FONTS: [&str; 8] = [
    "Nunito",
    "Fredoka",
    "Patrick Hand",
    "Zen Maru Gothic",
    "Space Grotesk",
    "Exo 2",
    "Bitter",
    "Cinzel",
];

/// As web/editor/choose/library.ts reads it.
pub(super) fn write() -> Result<Value> {
    let mut skins = Vec::new();
    for name in names("library/skins/data")? {
        let mut skin: Value =
            serde_json::from_slice(&fs::read(format!("library/skins/data/{name}.json"))?)?;
        skin["name"] = name.into();
        skins.push(skin);
    }
    for family in FONTS {
        let name = file_name(family);
        let file = format!("node_modules/@fontsource/{name}/files/{name}-latin-400-normal.woff2");
        put(&format!("fonts/{name}.woff2"), &fs::read(file)?)?;
    }
    for language in LANGUAGES {
        put_data(&format!("emoji/{language}"), &emoji(language)?)?;
    }
    Ok(json!({
        "pictures": copy_shelf("pictures")?,
        "scenes": copy_shelf("scenes")?,
        "backdrops": copy_shelf("backdrops")?,
        "skins": skins,
        "fonts": FONTS,
        "emojiLanguages": &LANGUAGES[..],
    }))
}

/// Those of npm that [`write`] takes files from.
pub(super) fn packages() -> impl Iterator<Item = String> {
    let fonts = FONTS.into_iter().map(|family| format!("@fontsource/{}", file_name(family)));
    fonts.chain([EMOJI_WORDS.into()])
}

fn file_name(family: &str) -> String {
    family.to_lowercase().replace(' ', "-")
}

fn names(folder: &str) -> Result<Vec<String>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut names: Vec<_> =
        paths.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
    names.sort();
    Ok(names)
}

fn copy_shelf(shelf: &str) -> Result<Vec<String>> {
    let names = names(&format!("library/{shelf}"))?;
    for name in &names {
        let path = format!("library/{shelf}/{name}.svg");
        put(&path, fs::read_to_string(&path)?.replace("var(--accent)", "orange").as_bytes())?;
    }
    Ok(names)
}

/// Each sign, with its name and then its other words, between bars.
fn emoji(language: &str) -> Result<Value> {
    let path = format!("node_modules/{EMOJI_WORDS}/annotations/{language}/annotations.json");
    let file: Value = serde_json::from_slice(&fs::read(path)?)?;
    let signs = file["annotations"]["annotations"].as_object().into_iter().flatten();
    let entries = signs.map(|(sign, words)| {
        let lists = ["tts", "default"].into_iter().filter_map(|key| words[key].as_array());
        json!([sign, Vec::from_iter(lists.flatten().filter_map(Value::as_str)).join("|")])
    });
    Ok(entries.collect())
}
