//! A diagnostic as `clicker check --json` gives it.

use std::path::Path;

use serde_json::{Value, json};

use super::{Diagnostic, Edit, Fix, Related};
use crate::{Sources, Span};

impl Diagnostic {
    /// `theme` stands as the file of a diagnostic that has no place.
    pub fn to_json(&self, sources: &Sources, theme: &Path) -> Value {
        let placed = |mut fields: Value, span: Option<Span>| {
            let at = span.map(|span| sources.locate(span));
            let (start, end) = at.as_ref().map(|at| (at.start, at.end)).unzip();
            fields["file"] = at.map_or(theme, |at| at.path).to_string_lossy().into();
            fields["line"] = start.map(|(line, _)| line).into();
            fields["column"] = start.map(|(_, column)| column).into();
            fields["end_line"] = end.map(|(line, _)| line).into();
            fields["end_column"] = end.map(|(_, column)| column).into();
            fields
        };
        let related =
            |Related { span, message }: &_| placed(json!({ "message": message }), Some(*span));
        let edit = |Edit { span, text }: &_| placed(json!({ "text": text }), Some(*span));
        let fix = |Fix { title, edits }: &_| json!({ "title": title, "edits": edits.iter().map(edit).collect::<Value>() });
        let fields = json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "code": self.code.name(),
            "message": self.message,
            "hints": self.hints,
        });
        let mut fields = placed(fields, self.span);
        fields["related"] = self.related.iter().map(related).collect();
        fields["fixes"] = self.fixes.iter().map(fix).collect();
        fields
    }
}
