//! The page that links to each game of a build of several.

use clicker_page::Presented;
use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::File;
use crate::authorship::{Authorship, sealed};
use crate::templates::environment;

/// A game's own page has a seal too, and must not be taken for a gallery.
const MARK: &str = r#"<meta name="generator" content="Clicker gallery">"#;

/// `games` are each game's folder and theme.
pub fn render<'a>(
    games: impl Iterator<Item = (&'a str, &'a Presented)>,
) -> Result<File, minijinja::Error> {
    let games: Vec<_> = games
        .map(|(folder, theme)| context! { folder, ..Value::from(Serde(theme.page())) })
        .collect();
    let variables = context! { games, mark => Value::from_safe_string(MARK.into()) };
    let page =
        environment(clicker_templates::GALLERY).get_template("gallery.html")?.render(variables)?;
    Ok(sealed("index.html", page))
}

pub fn authorship(page: &[u8]) -> Authorship {
    if String::from_utf8_lossy(page).contains(MARK) {
        Authorship::of("index.html", page)
    } else {
        Authorship::Other
    }
}
