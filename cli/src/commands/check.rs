use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clicker_compiler::{Diagnostic, Sources};
use serde_json::{Value, json};

use crate::bundle::{self, Options};
use crate::disk::Root;
use crate::find;
use crate::report::{self, Reported, counted};
use crate::terminal::{self, say};

#[derive(Args)]
pub(crate) struct Check {
    /// The theme files [default: the only one in this folder]
    #[arg(value_name = "THEME")]
    themes: Vec<PathBuf>,
    /// Print the mistakes as JSON, for editors and CI
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    root: Root,
}

impl Check {
    pub(crate) fn run(mut self) -> Result<()> {
        if self.themes.is_empty() {
            self.themes.push(find::only_theme(&self.root)?);
        }
        let (mut listed, mut all_errors) = (Vec::new(), 0);
        for path in &self.themes {
            let built = bundle::build(&self.root.disk(path)?, path, Options::default());
            let errors =
                built.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
            all_errors += errors;
            listed.extend(
                built
                    .diagnostics
                    .iter()
                    .map(|diagnostic| to_json(path, &built.sources, diagnostic)),
            );
            if !self.json {
                report::diagnostics(&built.sources, &built.diagnostics);
                say!("{}: {}", path.display(), summary(errors, built.diagnostics.len() - errors));
            }
        }
        let warnings = listed.len() - all_errors;
        if self.json {
            let all = json!({ "errors": all_errors, "warnings": warnings, "diagnostics": listed });
            terminal::print_json(&format!("{all:#}"));
        }
        let has_failed = all_errors > 0 || (self.deny_warnings && warnings > 0);
        if has_failed { Err(Reported.into()) } else { Ok(()) }
    }
}

fn summary(errors: usize, warnings: usize) -> String {
    match (errors, warnings) {
        (0, 0) => "no mistakes".into(),
        (_, 0) => counted(errors, "error"),
        (0, _) => counted(warnings, "warning"),
        _ => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
    }
}

fn to_json(theme: &Path, sources: &Sources, diagnostic: &Diagnostic) -> Value {
    let at = diagnostic.span.map(|span| sources.locate(span));
    let (start, end) = at.as_ref().map(|at| (at.start, at.end)).unzip();
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "hints": diagnostic.hints,
        "file": at.map_or(theme, |at| at.path).to_string_lossy(),
        "line": start.map(|start| start.0),
        "column": start.map(|start| start.1),
        "end_line": end.map(|end| end.0),
        "end_column": end.map(|end| end.1),
    })
}
