//! The files that a new game begins with.

use std::path::PathBuf;

use clicker_compiler::spelling::name_from;
use clicker_templates::STARTER;
use toml_edit::{DocumentMut, Item, Value};

const SCHEMA_FILE: &str = "theme.schema.json";

/// A project called `name`: a copy of a theme and the other `files` that it uses, or else the
/// starter. `luck` is any random number.
pub fn project(
    name: &str,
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
    let theme = copied.unwrap_or(STARTER).parse::<DocumentMut>();
    let mut theme = theme.map_err(|error| error.to_string())?;
    set_keeping_notes(&mut theme["game"]["id"], &unique_id(name, luck));
    if copied.is_none() {
        set_keeping_notes(&mut theme["game"]["title"], &name_from(name));
    }
    files.push((SCHEMA_FILE.into(), format!("{:#}\n", clicker_compiler::schema()).into()));
    // Last, since it alone differs from one attempt to the next.
    files.push((theme_file, theme.to_string().into()));
    for (path, text) in &mut files {
        if path.extension().is_some_and(|extension| extension == "toml") {
            *text = with_schema_line(&String::from_utf8_lossy(text)).into();
        }
    }
    Ok(files)
}

/// Games on one site share the browser's storage, and all of those on itch.io are on one site.
fn unique_id(name: &str, luck: u64) -> String {
    // No vowels, so that it spells no word.
    const SIGNS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
    let word = Some(slug::slugify(name)).filter(|word| !word.is_empty()).unwrap_or("game".into());
    let base = SIGNS.len() as u64;
    let sign = |place| char::from(SIGNS[(luck / base.pow(place) % base) as usize]);
    let tail: String = (0..8).map(sign).collect();
    format!("{word}-{tail}")
}

fn set_keeping_notes(item: &mut Item, text: &str) {
    let mut value = Value::from(text);
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value.into();
}

fn with_schema_line(theme: &str) -> String {
    let lines = theme.split_inclusive('\n').filter(|line| !line.starts_with("#:schema"));
    format!("#:schema ./{SCHEMA_FILE}\n{}", lines.collect::<String>())
}
