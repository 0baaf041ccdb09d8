use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clicker_compiler::spelling::name_from;
use toml_edit::{DocumentMut, Item, Value};

use crate::terminal::say;
use crate::{output, report, shipped};

const STARTER: &str = include_str!("../../../templates/starter.toml");
const SCHEMA_FILE: &str = "theme.schema.json";

#[derive(Args)]
pub(crate) struct New {
    /// The name of the folder, and of the game
    name: PathBuf,
    /// Start from a copy of a shipped theme
    #[arg(long, value_name = "THEME", value_parser = clap::builder::PossibleValuesParser::new(shipped::names()))]
    from: Option<String>,
}

impl New {
    pub(crate) fn run(mut self) -> Result<()> {
        if self.name.extension().is_some_and(|extension| extension == "toml") {
            self.name.set_extension("");
        }
        let name =
            self.name.file_name().context("the name must end in a word, such as `my-game`")?;
        let name = name.to_string_lossy();
        let theme_file = PathBuf::from(format!("{name}.toml"));
        let (theme, mut files) = self.from.as_deref().map_or((STARTER, Vec::new()), shipped::theme);
        let is_free = files.iter().all(|(path, _)| *path != theme_file);
        ensure!(is_free, "that theme needs a file called `{name}.toml`, so choose another name");

        let mut theme: DocumentMut = theme.parse()?;
        set_keeping_notes(&mut theme["game"]["id"], &unique_id(&name));
        if self.from.is_none() {
            set_keeping_notes(&mut theme["game"]["title"], &name_from(&name));
        }
        files.push((SCHEMA_FILE.into(), format!("{:#}\n", clicker_compiler::schema()).into()));
        // Last, since it alone differs from one attempt to the next.
        files.push((theme_file, theme.to_string().into()));
        for (_, text) in
            files.iter_mut().filter(|(path, _)| path.extension().is_some_and(|e| e == "toml"))
        {
            *text = with_schema_line(&String::from_utf8_lossy(text)).into();
        }
        output::create_files(&self.name, files)?;

        report::status("Created", self.name.join(format!("{name}.toml")).display());
        say!("\nNext:\n  cd {}\n  clicker serve --open", quoted(&self.name));
        say!("\nThen edit {name}.toml. The game follows each save.");
        Ok(())
    }
}

/// Games on one site share the browser's storage, and all of those on itch.io are on one site.
fn unique_id(name: &str) -> String {
    // No vowels, so that it spells no word.
    const SIGNS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
    let word = Some(slug::slugify(name)).filter(|word| !word.is_empty()).unwrap_or("game".into());
    let tail: String = (0..8).map(|_| char::from(SIGNS[fastrand::usize(..SIGNS.len())])).collect();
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

fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    if is_plain { text } else { format!("\"{text}\"") }
}
