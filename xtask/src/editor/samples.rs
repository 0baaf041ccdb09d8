//! What the editor's first screen offers: the starter, the shipped themes and the recipes.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use toml_edit::visit::Visit;
use toml_edit::{DocumentMut, Formatted, Item};

pub(super) struct Sample {
    pub(super) name: String,
    /// Its theme is under the empty name, apart from the starter's, which the engine has.
    pub(super) files: BTreeMap<String, String>,
    /// As web/editor/start/samples.ts reads it.
    pub(super) card: Value,
    /// The card's, by their paths in the site.
    pub(super) pictures: Vec<(String, String)>,
}

pub(super) fn all() -> Result<Vec<Sample>> {
    let starter = fs::read_to_string("templates/starter/starter.toml")?;
    let mut samples = vec![sample("starter", "starter", &starter)?];
    samples[0].files.clear();
    let files = fs::read_dir("themes")?.flatten().map(|entry| entry.file_name());
    let names = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".toml")?.to_owned()));
    let mut names: Vec<_> = names.collect();
    names.sort();
    for name in names {
        samples.push(sample(&name, "game", &fs::read_to_string(format!("themes/{name}.toml"))?)?);
    }
    for section in fs::read_to_string("docs/cookbook.md")?.split("\n## ").skip(1) {
        samples.push(recipe(section).context("a recipe is a title, some words and a theme")??);
    }
    Ok(samples)
}

fn recipe(section: &str) -> Option<Result<Sample>> {
    let (title, rest) = section.split_once('\n')?;
    let (words, rest) = rest.split_once("```toml\n")?;
    let (theme, _) = rest.split_once("```")?;
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    let notes: String =
        words.split_inclusive(". ").map(|it| format!("# {}\n", it.trim())).collect();
    let name = title.to_lowercase().replace(' ', "-");
    let mut theme = theme.parse::<DocumentMut>().ok()?;
    theme["game"]["title"] = toml_edit::value(title);
    let caveat = "# A recipe shows one idea, and is not paced as a whole game is.";
    Some(sample(&name, "recipe", &format!("{notes}{caveat}\n\n{theme}")))
}

fn sample(name: &str, group: &str, text: &str) -> Result<Sample> {
    let mut used =
        Used { files: BTreeMap::from([(String::new(), text.into())]), themes: Vec::new() };
    used.read_theme(text)?;
    let Used { files, themes } = used;
    let get = |table, key| themes.iter().rev().find_map(|it| it.get(table)?.get(key)?.as_str());
    let currencies = themes.iter().filter_map(|it| it.get("currencies")?.as_table_like());
    let icons = currencies.flat_map(|all| all.iter()).filter_map(|(_, it)| it.get("icon"));
    let icon = get("click", "icon").or(icons.filter_map(Item::as_str).next());
    let mut pictures = Vec::new();
    let mut picture = |shelf: &str, name: Option<&str>| {
        let path = format!("library/{shelf}/{}.svg", name?.strip_prefix("clicker:")?);
        let accent = get("look", "accent").unwrap_or("orange");
        pictures
            .push((path.clone(), fs::read_to_string(&path).ok()?.replace("var(--accent)", accent)));
        Some(path)
    };
    let card = json!({
        "name": name,
        "group": group,
        "title": get("game", "title"),
        "about": get("game", "description"),
        "background": get("look", "background"),
        "accent": get("look", "accent"),
        "scene": picture("scenes", get("look", "scene")),
        "picture": picture("pictures", icon),
        "emoji": icon.filter(|icon| !icon.starts_with("clicker:")),
    });
    Ok(Sample { name: name.into(), files, card, pictures })
}

/// Gathers each file of themes/ that a theme names. All of them are text.
struct Used {
    files: BTreeMap<String, String>,
    /// Each after those that it extends.
    themes: Vec<DocumentMut>,
}

impl Used {
    fn read_theme(&mut self, text: &str) -> Result<()> {
        let theme = text.parse::<DocumentMut>()?;
        let mut strings = Strings::default();
        strings.visit_document(&theme);
        for path in strings.0.into_iter().filter(|it| it.ends_with(".toml")) {
            let file =
                fs::read_to_string(format!("themes/{path}")).with_context(|| path.clone())?;
            self.read_theme(&file)?;
            self.files.insert(path, file);
        }
        self.themes.push(theme);
        Ok(())
    }
}

#[derive(Default)]
struct Strings(Vec<String>);

impl Visit<'_> for Strings {
    fn visit_string(&mut self, string: &Formatted<String>) {
        self.0.push(string.value().clone());
    }
}
