use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clicker_site::Options;
use serde_json::json;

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
        crate::prepare_meanwhile();
        if self.themes.is_empty() {
            self.themes.push(find::only_theme(&self.root)?);
        }
        let mut listed = Vec::new();
        let mut all_errors = 0;
        for path in &self.themes {
            let built = crate::trial::build(&self.root.disk(path)?, path, Options::default());
            let errors =
                built.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
            all_errors += errors;
            listed.extend(
                built.diagnostics.iter().map(|diagnostic| diagnostic.to_json(&built.sources, path)),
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
