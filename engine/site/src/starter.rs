//! The files that a new game begins with.

use std::path::PathBuf;

use clicker_compiler::edit::{TomlFile, quoted};
use clicker_compiler::spelling::name_from;
use clicker_templates::STARTER;

/// Where a project keeps the schema, for the TOML plug-ins of text editors.
pub const SCHEMA_FILE: &str = "theme.schema.json";

pub fn schema_text() -> String {
    format!("{:#}\n", clicker_compiler::schema())
}

/// A project called `name`: a copy of a theme and the other `files` that it uses, or else the
/// starter. Its id is made of the letters a to z and digits of `plain_name`, and of `luck`, which is
/// any random number.
pub fn project(
    (name, plain_name): (&str, &str),
    copied: Option<&str>,
    mut files: Vec<(PathBuf, Vec<u8>)>,
    luck: u64,
) -> Result<Vec<(PathBuf, Vec<u8>)>, String> {
    let theme_file = PathBuf::from(format!("{name}.toml"));
    if files.iter().any(|(path, _)| *path == theme_file) {
        return Err(format!(
            "that theme needs a file called `{name}.toml`, so choose another name"
        ));
    }
    let mut theme = with_own_id(copied.unwrap_or(STARTER), plain_name, luck)?;
    if copied.is_none() {
        theme = with_game_key(&theme, "title", &name_from(name))?;
    }
    files.push((SCHEMA_FILE.into(), schema_text().into()));
    // Last, since it alone differs from one attempt to the next.
    files.push((theme_file, theme.text.into()));
    for (path, text) in &mut files {
        if path.extension().is_some_and(|extension| extension == "toml") {
            *text = with_schema_line(&String::from_utf8_lossy(text)).into();
        }
    }
    Ok(files)
}

/// A copy of a theme, whose saves are apart from the original's. It may have mistakes.
pub fn with_own_id(theme: &str, name: &str, luck: u64) -> Result<TomlFile, String> {
    let mut theme = TomlFile::new(theme);
    let title = theme.values(&["game", "id"]).next().map(|id| name_from(&id.text));
    // A missing title is made from the id, and the new one is no word.
    if let Some(title) = title
        && !theme.has(&["game", "title"])
        && !theme.has(&["extends"])
    {
        theme = with_game_key(&theme, "title", &title)?;
    }
    with_game_key(&theme, "id", &unique_id(name, luck))
}

fn with_game_key(theme: &TomlFile, key: &str, text: &str) -> Result<TomlFile, String> {
    let edit = theme.set(&["game", key], &quoted(text)).ok_or("`game` is not a table")?;
    Ok(theme.edited(vec![edit]))
}

/// Games on one site share the browser's storage, and all of those on itch.io are on one site.
fn unique_id(name: &str, luck: u64) -> String {
    // No vowels, so that it spells no word.
    const SIGNS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let word = Some(words.collect::<Vec<_>>().join("-")).filter(|word| !word.is_empty());
    let word = word.map_or("game".into(), |word| word.to_lowercase());
    let base = SIGNS.len() as u64;
    let sign = |place| char::from(SIGNS[(luck / base.pow(place) % base) as usize]);
    let tail: String = (0..8).map(sign).collect();
    format!("{word}-{tail}")
}

fn with_schema_line(theme: &str) -> String {
    let lines = theme.split_inclusive('\n').filter(|line| !line.starts_with("#:schema"));
    format!("#:schema ./{SCHEMA_FILE}\n{}", lines.collect::<String>())
}
