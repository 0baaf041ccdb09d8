//! Our templates, and a theme's overrides of them.

mod filters;

use clicker_compiler::{Code, Diagnostic, Sources, Span};
use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior, Value};

/// Each template's name, with its text.
macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $name)))),*]
    };
}

pub(crate) use embed;

/// The templates of a game, which a theme can override.
pub(crate) const GAME: &[(&str, &str)] = embed![
    "index.html",
    "parts.html",
    "stage.html",
    "shop.html",
    "goods.html",
    "gauges.html",
    "scene.html",
    "notices.html",
    "overlays.html",
    "statistics.html",
    "settings.html",
    "style.css",
    "stage.css",
    "shop.css",
    "collection.css",
    "depth.css",
    "scene.css",
    "overlays.css",
    "menus.css",
    "main.js",
    "icon.svg",
    "manifest.webmanifest",
];

/// Enough for the largest theme, and an end to a template that loops for ever.
const FUEL: u64 = 200_000_000;

pub(crate) struct Templates<'s> {
    environment: Environment<'s>,
    sources: &'s Sources,
    overrides: &'s [(String, Span)],
}

impl<'s> Templates<'s> {
    pub(crate) fn new(
        sources: &'s Sources,
        overrides: &'s [(String, Span)],
    ) -> Result<Self, Diagnostic> {
        let mut templates = Self { environment: environment(GAME), sources, overrides };
        for (name, text) in overrides {
            let added = templates.environment.add_template(name, sources.text(*text));
            added.map_err(|error| templates.explain(&error))?;
        }
        Ok(templates)
    }

    pub(crate) fn render(&self, name: &str, variables: &Value) -> Result<String, Diagnostic> {
        let template = self.environment.get_template(name);
        template
            .and_then(|template| template.render(variables))
            .map_err(|error| self.explain(&error))
    }

    /// Blames the innermost template that is the author's own.
    fn explain(&self, error: &Error) -> Diagnostic {
        let chain = std::iter::successors(Some(error), |&error| {
            std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<Error>())
        });
        let chain: Vec<_> = chain.collect();
        let span = chain.iter().rev().find_map(|error| {
            let &(_, file) =
                self.overrides.iter().find(|(name, _)| Some(&**name) == error.name())?;
            let lines = self.sources.text(file).split_inclusive('\n');
            let line_start = lines.take(error.line().unwrap_or(1) - 1).map(str::len).sum();
            Some(self.sources.part(file, error.range().unwrap_or(line_start..line_start)))
        });
        let cause = chain[chain.len() - 1];
        let (message, hint) = match (cause.kind(), cause.detail()) {
            (ErrorKind::UndefinedError, _) => (
                "this template reads a variable that does not exist".into(),
                "check its spelling against the templates that `clicker eject` writes",
            ),
            (ErrorKind::OutOfFuel, _) => ("this template never finishes".into(), "check its loops"),
            (kind, detail) => (
                format!(
                    "this template has a mistake: {}",
                    detail.map_or(kind.to_string(), str::to_owned)
                ),
                "compare it with the templates that `clicker eject` writes",
            ),
        };
        let diagnostic = Diagnostic::new(Code::Template, span, message).hint(hint);
        match (span, cause.name(), cause.line()) {
            (None, Some(name), Some(line)) => diagnostic
                .hint(format!("it is in Clicker's own {name}, line {line}, which uses yours")),
            _ => diagnostic,
        }
    }
}

/// An environment that compiles each of `templates` when it is first used.
pub(crate) fn environment<'s>(templates: &'static [(&str, &str)]) -> Environment<'s> {
    let mut environment = Environment::new();
    environment.set_loader(|name: &str| {
        Ok(templates.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string()))
    });
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|name| match name.rsplit('.').next() {
        Some("html" | "svg") => AutoEscape::Html,
        Some("js" | "webmanifest") => AutoEscape::Json,
        _ => AutoEscape::None,
    });
    let syntax = minijinja::syntax::SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build();
    environment.set_syntax(syntax.expect("the delimiters are the defaults"));
    environment.set_fuel(Some(FUEL));
    environment.add_filter("fill", filters::fill);
    environment.add_filter("css_string", filters::css_string);
    environment
}
