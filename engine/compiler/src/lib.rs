//! Checks a Clicker theme and compiles it: sources in, rules and a page out.

mod analyse;
mod context;
mod declare;
mod diagnostic;
mod explain;
mod fold;
mod formula;
mod graph;
mod lower;
mod model;
mod names;
mod order;
#[doc(hidden)]
#[allow(missing_docs, reason = "a private contract with clicker-balance")]
pub mod pacing;
mod present;
mod read;
mod resolve;
mod schedule;
mod source;
#[doc(hidden)]
pub mod spelling;
#[doc(hidden)]
pub mod suggest;
mod theme;
mod validate;

use std::path::Path;

use context::Context;
use diagnostic::Severity;
pub use diagnostic::{Code, Diagnostic};
pub use model::schema;
pub use source::{FileError, Files, Location, Sources, Span};
pub use theme::Theme;
#[doc(hidden)]
pub use {explain::Step, model::merged_schema, source::decode, theme::Clause};

/// What came of compiling a theme.
#[non_exhaustive]
pub struct Compilation {
    /// The theme, unless there were errors.
    pub theme: Option<Theme>,
    /// Every mistake, each once, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the diagnostics point into.
    pub sources: Sources,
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
    let Context { sources, mut diagnostics, .. } = context;
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
    Compilation { theme, diagnostics, sources }
}

/// 1. **Read** the TOML, with what it extends, into one document.
/// 2. **Validate** it against the schema, giving the model.
/// 3. **Declare** every id, group and property.
/// 4. **Lower** sections and effects to a graph of formulas.
/// 5. **Present** it as the variables of the page's templates, and read its **pacing**.
/// 6. **Order** the graph, finding loops and folding constants.
/// 7. **Schedule** it: work out which ticks can be skipped.
/// 8. **Analyse** it for what only play would find.
fn run_stages(context: &mut Context, path: &Path) -> Option<Theme> {
    let mut document = read::read(context, path)?;
    let model = validate::validate(context, &mut document)?;
    let declared = declare::declare(context, &model, &document)?;
    let mut lowered = lower::lower(context, &model, &document.root, declared);
    let presented = present::present(context, &model, &document.root, &mut lowered);
    let pacing = pacing::pacing(context, &model.balance, &document.root, &mut lowered);
    let mut ordered = order::order(context, &lowered);
    let motion = schedule::schedule(&mut ordered);
    analyse::analyse(context, &model, &document.root, &lowered, &ordered);
    (!context.has_errors()).then(|| Theme::new(lowered, ordered, motion, presented, pacing))
}
