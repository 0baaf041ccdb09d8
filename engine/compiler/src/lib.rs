//! Checks a Clicker theme and compiles it: sources in, rules and an analysis out.
//!
//! Each folder below uses only those above it.

// What every stage shares.
mod sources;

pub mod diagnostics;

pub mod migrate;

// The text, and what it says.
pub mod syntax;

pub mod model;

mod analysis;

pub mod edit;

// From names to formulas.
pub mod graph;

pub mod names;

pub mod lower;

mod order;

pub mod pacing;

// What comes of it.
mod lint;

mod theme;

use std::path::Path;

pub use analysis::{Analysis, Defined, Definition, Reference};
use diagnostics::Context;
pub use diagnostics::{
    Code, CopyOf, Diagnostic, Edit, Fix, Hint, Level, Message, Paint, Related, suggest,
};
use lower::Lowered;
pub use model::{merged_schema, schema};
pub use sources::{FileError, Files, Location, Sources, Span, UsedFiles, decode, plain_path};
pub use syntax::spelling;
pub use theme::{Clause, Step, Theme};

/// What an editor needs to know of the theme format.
pub mod language {
    pub use crate::analysis::defined_in;
    pub use crate::model::{Holds, Shape};
    pub use crate::names::{FunctionHelp, Property, Role, functions};
    pub use crate::syntax::formula::{LiveValue, live_values};
}

/// What came of compiling a theme.
pub struct Compilation<T = Theme> {
    /// The theme, unless an error stops it from being played.
    pub theme: Option<T>,
    /// Every mistake, each once, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the diagnostics point into.
    pub sources: Sources,
    /// The files that it was made from.
    pub used: UsedFiles,
    pub copies: Vec<CopyOf>,
}

impl<T> Compilation<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Compilation<U> {
        let Self { theme, diagnostics, sources, used, copies } = self;
        Compilation { theme: theme.map(change), diagnostics, sources, used, copies }
    }

    /// Where each name is defined and used, however broken the theme is.
    pub fn analysis(&self) -> Analysis {
        Analysis::of(&self.sources, self.copies.clone())
    }

    /// For changing the theme's text.
    pub fn writer(&self) -> edit::ThemeWriter {
        edit::ThemeWriter::new(&self.sources, self.used.clone(), &self.copies)
    }
}

/// Compiles the rules of the theme at `path`, for a game that has no page.
pub fn compile(files: &dyn Files, path: &Path) -> Compilation {
    compile_with(files, path, None, |_, _, _| ()).map(|(theme, ())| theme)
}

/// [`compile`], with a stage of the caller's that may add formulas, as a page's live numbers are.
/// `translation` is the index of one in [`Sources::translations`].
pub fn compile_with<P>(
    files: &dyn Files,
    path: &Path,
    translation: Option<usize>,
    present: impl FnOnce(&mut Context, &model::Theme, &mut Lowered) -> P,
) -> Compilation<(Theme, P)> {
    let mut context = Context::new(files);
    let theme = run_stages(&mut context, path, translation, present);
    let Context { sources, used, mut diagnostics, copies, .. } = context;
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
    syntax::join_typing_slips(&mut diagnostics);
    Compilation { theme, diagnostics, sources, used, copies }
}

/// 1. **Read** the TOML, with what it extends, into one document.
/// 2. **Validate** it against the schema and expand its series, giving the model.
/// 3. **Declare** every id, group and property.
/// 4. **Lower** sections and effects to a graph of formulas.
/// 5. Have it **presented**, and read its **pacing**.
/// 6. **Order** the graph, finding loops and folding constants.
/// 7. **Schedule** it: work out which ticks can be skipped.
/// 8. **Lint** it for what only play would find.
fn run_stages<P>(
    context: &mut Context,
    path: &Path,
    translation: Option<usize>,
    present: impl FnOnce(&mut Context, &model::Theme, &mut Lowered) -> P,
) -> Option<(Theme, P)> {
    let mut document = syntax::read(context, path)?;
    let mechanics = lower::mechanics::fingerprint(&document.root);
    syntax::translate(context, &mut document.root, translation)?;
    let (model, copies) = model::validate(context, &mut document)?;
    let declared = names::declare(context, &model, copies, &document.lost_names)?;
    let mut lowered = lower::lower(context, &model, declared);
    lowered.program.mechanics = mechanics;
    let presented = present(context, &model, &mut lowered);
    let pacing = pacing::pacing(context, &model.balance, &document.root, &mut lowered);
    let (draft, program) = lowered.split();
    let read = lint::slots_read(&draft, &program, pacing.goal.as_ref().map(|(_, goal)| goal));
    let mut ordered = order::order(context, &draft.graph, program);
    let motion = order::schedule(&mut ordered);
    lint::lint(context, &model, &document.root, &draft, &ordered, &read);
    if context.has_errors() {
        return None;
    }
    Some((Theme::new(draft, ordered, motion, pacing), presented))
}
