//! Checks a Clicker theme and compiles it: sources in, rules and a page out.
//!
//! Each folder below uses only those above it.

// What every stage shares.
mod sources;

mod diagnostics;

pub mod picture;

// The text, and what it says.
mod syntax;

mod model;

mod analysis;

pub mod edit;

// From names to formulas.
mod graph;

mod names;

mod lower;

mod present;

mod order;

#[doc(hidden)]
#[allow(missing_docs, reason = "a private contract with clicker-balance")]
pub mod pacing;

// What comes of it.
mod lint;

mod theme;

use std::path::Path;

use diagnostics::Context;
pub use diagnostics::{Code, Diagnostic, Edit, Fix, Related};
pub use model::schema;
pub use sources::{FileError, Files, Location, Sources, Span, UsedFiles};
pub use theme::Theme;
#[doc(hidden)]
pub use {
    analysis::{Analysis, Defined, Definition, Reference},
    diagnostics::{CopyOf, Hint, Level, Message, Paint, suggest},
    model::merged_schema,
    sources::{decode, plain_path},
    syntax::spelling,
    theme::{Clause, Step},
};

/// What an editor needs to know of the theme format.
#[doc(hidden)]
pub mod language {
    pub use crate::analysis::defined_in;
    pub use crate::model::{Holds, Shape};
    pub use crate::names::{FunctionHelp, Property, Role, functions};
    pub use crate::syntax::formula::{LiveValue, live_values};
}

/// What came of compiling a theme.
#[non_exhaustive]
pub struct Compilation {
    /// The theme, unless an error stops it from being played.
    pub theme: Option<Theme>,
    /// Every mistake, each once, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the diagnostics point into.
    pub sources: Sources,
    /// The files that it was made from.
    pub used: UsedFiles,
    copies: Vec<CopyOf>,
}

impl Compilation {
    /// Where each name is defined and used, however broken the theme is.
    #[doc(hidden)]
    pub fn analysis(&self) -> Analysis {
        Analysis::of(&self.sources, self.copies.clone())
    }

    /// For changing the theme's text.
    pub fn writer(&self) -> edit::ThemeWriter {
        edit::ThemeWriter::new(&self.sources, self.used.clone(), &self.copies)
    }
}

/// Compiles the theme at `path`.
pub fn compile(files: &dyn Files, path: &Path) -> Compilation {
    finish(Context::new(files), path)
}

/// [`compile`], for those who want only the rules. It reads no picture, font or template.
#[doc(hidden)]
pub fn compile_rules(files: &dyn Files, path: &Path) -> Compilation {
    finish(Context { skips_assets: true, ..Context::new(files) }, path)
}

fn finish(mut context: Context, path: &Path) -> Compilation {
    let theme = run_stages(&mut context, path);
    let Context { sources, used, mut diagnostics, copies, .. } = context;
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
    syntax::join_typing_slips(&mut diagnostics);
    Compilation { theme, diagnostics, sources, used, copies }
}

/// 1. **Read** the TOML, with what it extends, into one document.
/// 2. **Validate** it against the schema and expand its series, giving the model.
/// 3. **Declare** every id, group and property.
/// 4. **Lower** sections and effects to a graph of formulas.
/// 5. **Present** it as the variables of the page's templates, and read its **pacing**.
/// 6. **Order** the graph, finding loops and folding constants.
/// 7. **Schedule** it: work out which ticks can be skipped.
/// 8. **Lint** it for what only play would find.
fn run_stages(context: &mut Context, path: &Path) -> Option<Theme> {
    let mut document = syntax::read(context, path)?;
    let (model, copies) = model::validate(context, &mut document)?;
    let declared = names::declare(context, &model, copies, &document.lost_names)?;
    let mut lowered = lower::lower(context, &model, declared);
    lowered.program.mechanics = lower::mechanics::fingerprint(&document.root);
    let presented = present::present(context, &model, &mut lowered);
    let pacing = pacing::pacing(context, &model.balance, &document.root, &mut lowered);
    let (draft, program) = lowered.split();
    let read = lint::slots_read(&draft, &program, pacing.goal.as_ref().map(|(_, goal)| goal));
    let mut ordered = order::order(context, &draft.graph, program);
    let motion = order::schedule(&mut ordered);
    lint::lint(context, &model, &document.root, &draft, &ordered, &read);
    (!context.has_errors()).then(|| Theme::new(draft, ordered, motion, presented, pacing))
}
