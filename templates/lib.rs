//! Clicker's templates, a folder for each product.

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};

/// Each template's name, with its text.
pub type Set = &'static [(&'static str, &'static str)];

/// Before a name, this means our template even where a theme overrides it.
pub const BUILT_IN: &str = "clicker/";

macro_rules! embed {
    ($folder:literal, $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!($folder, $name)))),*]
    };
}

macro_rules! game_templates {
    ($($name:literal),* $(,)?) => {
        /// The templates of a game, which a theme can override.
        pub const GAME: Set = embed!["game/", $($name),*];
        /// The same, without indentation or the comments of stylesheets.
        pub const COMPACT_GAME: Set = &[$(($name, include_str!(concat!(env!("OUT_DIR"), "/", $name)))),*];
    };
}

game_templates![
    "index.html",
    "parts.html",
    "stage.html",
    "shop.html",
    "goods.html",
    "details.html",
    "labels.html",
    "exhibits.html",
    "gauges.html",
    "hints.html",
    "jobs.html",
    "challenges.html",
    "fights.html",
    "belongings.html",
    "views.html",
    "story.html",
    "log.html",
    "news.html",
    "scene.html",
    "notices.html",
    "overlays.html",
    "statistics.html",
    "settings.html",
    "style.css",
    "tokens.css",
    "base.css",
    "frame.css",
    "stage.css",
    "shop.css",
    "collection.css",
    "depth.css",
    "scene.css",
    "overlays.css",
    "menus.css",
    "widgets.css",
    "details.css",
    "tabs.css",
    "rows.css",
    "purse.css",
    "jobs.css",
    "challenges.css",
    "fights.css",
    "belongings.css",
    "layers.css",
    "views.css",
    "story.css",
    "news.css",
    "wide.css",
    "text.css",
    "main.js",
    "icon.svg",
    "manifest.webmanifest",
];

pub const GALLERY: Set = embed!["gallery/", "gallery.html", "gallery.css"];
pub const REPORT: Set = embed![
    "report/",
    "report.txt",
    "report.html",
    "report.css",
    "charts.html",
    "parts.html",
    "details.html",
    "tables.txt",
    "summary.txt"
];
/// The theme that `clicker new` begins with.
pub const STARTER: &str = include_str!("starter/starter.toml");

/// An environment that compiles each of `templates` when it is first used.
pub fn environment<'s>(templates: Set) -> Environment<'s> {
    let mut environment = Environment::new();
    environment.set_loader(|name: &str| {
        let name = name.strip_prefix(BUILT_IN).unwrap_or(name);
        Ok(templates.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string()))
    });
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|name| match name.rsplit('.').next() {
        Some("html" | "svg") => AutoEscape::Html,
        Some("js" | "webmanifest") => AutoEscape::Json,
        _ => AutoEscape::None,
    });
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build();
    environment.set_syntax(syntax.expect("the delimiters are the defaults"));
    environment
}

/// Writes out each `@custom-media` of tokens.css where a stylesheet uses it, as no browser does yet.
pub fn expand_custom_media(mut stylesheet: String) -> String {
    let definitions = include_str!("game/tokens.css").lines().filter_map(|line| {
        line.strip_prefix("@custom-media ")?.trim_end().strip_suffix(';')?.split_once(' ')
    });
    for (name, query) in definitions {
        stylesheet = stylesheet.replace(&format!(" ({name})"), &format!(" {query}"));
    }
    stylesheet
}
