//! The page that links to each game of a build of several.

use clicker_compiler::Theme;
use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::File;
use crate::maker::{Maker, sealed, sealed_by};
use crate::templates::environment;

/// What release 0.1, which set no seals, told its gallery by.
const MARK: &str = r#"<meta name="generator" content="Clicker gallery">"#;

/// `games` are each game's folder and theme.
pub fn render<'a>(
    games: impl Iterator<Item = (&'a str, &'a Theme)>,
) -> Result<File, minijinja::Error> {
    let games: Vec<_> = games
        .map(|(folder, theme)| context! { folder, ..Value::from(Serde(theme.page())) })
        .collect();
    let variables = context! { games, mark => Value::from_safe_string(MARK.into()) };
    let page =
        environment(clicker_templates::GALLERY).get_template("gallery.html")?.render(variables)?;
    Ok(sealed("index.html", page))
}

pub fn maker(page: &[u8]) -> Maker {
    let page = String::from_utf8_lossy(page);
    if !page.contains(MARK) {
        return Maker::Other;
    }
    sealed_by(&page).unwrap_or(Maker::Clicker)
}
