//! Our templates, and a theme's overrides of them.

mod blocks;
mod filters;
mod limits;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use clicker_compiler::{Code, Diagnostic, Sources, Span};
use clicker_templates::{BUILT_IN, COMPACT_GAME, GAME, Set};
use minijinja::{Environment, Error, ErrorKind, Value};

pub use limits::{MOST_FILE_BYTES, STACK_BYTES};

/// Our templates, compiled once for all builds.
pub(crate) static COMPILED: LazyLock<Environment> = LazyLock::new(|| {
    let environment = environment(COMPACT_GAME);
    for (name, _) in GAME {
        environment.get_template(name).expect("our templates are sound");
    }
    environment
});

pub(crate) struct Templates<'s> {
    environment: Environment<'s>,
    sources: &'s Sources,
    overrides: &'s [(String, Span)],
    /// The names that have been included, imported or extended.
    included: Arc<Mutex<HashSet<String>>>,
}

impl<'s> Templates<'s> {
    pub(crate) fn new(
        sources: &'s Sources,
        overrides: &'s [(String, Span)],
    ) -> Result<Self, Box<Diagnostic>> {
        let mut templates =
            Self { environment: COMPILED.clone(), sources, overrides, included: Arc::default() };
        if !overrides.is_empty() {
            let included = Arc::clone(&templates.included);
            templates.environment.set_path_join_callback(move |name, _| {
                included.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
                name.into()
            });
            templates.environment.set_fuel(Some(limits::FUEL));
        }
        for (name, text) in overrides {
            // What `eject` wrote and nobody has changed gives the same game as no file would.
            if GAME.contains(&(name, sources.text(*text))) {
                continue;
            }
            let syntax = templates.environment.syntax().clone();
            if let Some(link) = limits::overlong_chain(sources.text(*text), syntax) {
                let message = format!("this chain has over {} links", limits::MOST_LINKS);
                let error = Diagnostic::new(Code::Limit, sources.part(*text, link), message);
                return Err(error.hint("use a loop, or split it with `set`").into());
            }
            blocks::check(sources, *text, templates.environment.syntax())?;
            let added = templates.environment.add_template(name, sources.text(*text));
            added.map_err(|error| templates.explain(name, &error))?;
        }
        Ok(templates)
    }

    /// The files in the theme's folder of templates that replace none of ours, and that none has used.
    pub(crate) fn unused(&self) -> Vec<&'s Path> {
        let included = self.included.lock().unwrap_or_else(PoisonError::into_inner);
        let unused = self.overrides.iter().filter(|(name, _)| {
            !included.contains(name) && !GAME.iter().any(|(ours, _)| ours == name)
        });
        unused.map(|&(_, file)| self.sources.path(file)).collect()
    }

    pub(crate) fn render(&self, name: &str, variables: &Value) -> Result<String, Box<Diagnostic>> {
        let mut output = limits::Output::default();
        let template = self.environment.get_template(name);
        let rendered = template.and_then(|t| t.render_captured_to(variables, &mut output));
        match rendered {
            Ok(_) => Ok(String::from_utf8(output.0).expect("a template writes text")),
            Err(error) => Err(self.explain(name, &error).into()),
        }
    }

    /// Blames the override that lacks a macro of the file that it replaces.
    fn missing_macro(&self, cause: &Error) -> Option<Diagnostic> {
        let wanted = cause.detail()?.rsplit_once("has no method named ")?.1;
        let opening = format!("{{% macro {wanted}(");
        let (name, _) = GAME.iter().find(|(_, text)| text.contains(&opening))?;
        let &(_, file) = self.overrides.iter().find(|(own, _)| own == name)?;
        let message = format!("this {name} has no macro `{wanted}`, which the page uses");
        let hint = format!(
            "to keep Clicker's other macros, begin with {{% include \"{BUILT_IN}{name}\" %}}"
        );
        Some(Diagnostic::new(Code::Template, self.sources.part(file, 0..0), message).hint(hint))
    }

    /// Blames the innermost template that is the author's own.
    fn explain(&self, name: &str, error: &Error) -> Diagnostic {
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
        if cause.kind() == ErrorKind::WriteFailure {
            let message = format!("{name} would be over {} MiB", MOST_FILE_BYTES >> 20);
            let hint = "look for a loop in a template, or a long text that is repeated many times";
            return Diagnostic::new(Code::Limit, span, message).hint(hint);
        }
        if let Some(error) = self.missing_macro(cause) {
            return error;
        }
        let (message, hint) = match (cause.kind(), cause.detail()) {
            (ErrorKind::UndefinedError, _) => (
                "this template reads a variable that does not exist".into(),
                "check its spelling against the templates that `clicker eject` writes",
            ),
            (ErrorKind::OutOfFuel, _) => ("this template never finishes".into(), "check its loops"),
            (_, Some(detail)) if detail.contains("cycle in") || detail.contains("recursion") => {
                let own = cause.name().unwrap_or(name);
                let hint = format!("to build on Clicker's own {own}, call it \"{BUILT_IN}{own}\"");
                return Diagnostic::new(
                    Code::Template,
                    span,
                    "this template uses itself without end",
                )
                .hint(hint);
            }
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

/// An environment for pages, with their filters.
pub(crate) fn environment<'s>(templates: Set) -> Environment<'s> {
    let mut environment = clicker_templates::environment(templates);
    environment.add_filter("fill", filters::fill);
    environment.add_filter("initial", filters::initial);
    environment.add_filter("css_string", filters::css_string);
    environment
}
