use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, ensure};
use clap::Args;
use clicker_compiler::spelling::name_from;
use toml_edit::{DocumentMut, Item, Value};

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
        // Its own id, or it would share its players' saves with the theme that it came from.
        let id = Some(slug::slugify(&name)).filter(|id| !id.is_empty()).unwrap_or("my-game".into());
        set_keeping_notes(&mut theme["game"]["id"], &id);
        if self.from.is_none() {
            set_keeping_notes(&mut theme["game"]["title"], &name_from(&name));
        }
        files.push((theme_file, theme.to_string().into()));
        for (_, text) in
            files.iter_mut().filter(|(path, _)| path.extension().is_some_and(|e| e == "toml"))
        {
            *text = with_schema_line(&String::from_utf8_lossy(text)).into();
        }
        files.push((SCHEMA_FILE.into(), format!("{:#}\n", clicker_compiler::schema()).into()));
        output::create_files(&self.name, &files)?;

        report::status("Created", self.name.join(format!("{name}.toml")).display());
        println!("\nNext:\n  cd {}\n  clicker serve --open", quoted(&self.name));
        println!("\nThen edit {name}.toml. The game follows each save.");
        Ok(())
    }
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
