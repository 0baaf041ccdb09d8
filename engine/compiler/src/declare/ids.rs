//! What can be an id or a tag.

use super::Declarer;
use crate::{Code, Diagnostic, Span};

/// Reserved for good. Any name added later is shadowed by an author's id.
pub(crate) const SECTIONS: &[&str] = &[
    "currencies",
    "generators",
    "upgrades",
    "milestones",
    "boosts",
    "actions",
    "events",
    "resets",
];
const KEYWORDS: &[&str] =
    &["click", "clicks", "time", "offline", "self", "and", "or", "not", "true", "false", "inf"];

impl Declarer<'_, '_> {
    /// Whether `name` can be a new id or tag.
    pub(super) fn check_name(&mut self, name: &str, span: Span, what: &str) -> bool {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let (cause, fix) = if let Some(&other) =
            self.names.by_id.get(name).filter(|_| !is_reserved(name))
        {
            let other = &self.names.entities[other];
            let at = self.context.sources.locate(other.span);
            let mut line = at.start.0.to_string();
            if other.span.file != span.file {
                line += &format!(" of `{}`", at.path.display());
            }
            let fix = "ids and tags share one set of names, so rename one of the two";
            (format!("it is already the id of {}, on line {line}", other.role.noun()), fix.into())
        } else if is_reserved(name) {
            ("formulas use that word".into(), format!("choose another, such as `my_{name}`"))
        } else if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
            ("it must start with a letter".into(), format!("choose another, such as `my_{name}`"))
        } else if let Some(odd) = name.chars().find(|&c| !is_allowed(c)) {
            let plain = name.replace(['-', ' ', '.'], "_");
            let fix = match plain.chars().all(is_allowed) {
                true => format!("did you mean `{plain}`?"),
                false => {
                    "use only the letters a to z, digits and `_`; `name` can be any text".into()
                }
            };
            let cause = match odd {
                '-' => "formulas would read its hyphen as a minus".into(),
                _ => format!("it holds `{odd}`"),
            };
            self.names.lost.insert(plain);
            (cause, fix)
        } else {
            return true;
        };
        let message = format!("`{name}` cannot be {what}: {cause}");
        self.context.report(Diagnostic::new(Code::BadId, span, message).hint(fix));
        self.names.lost.insert(name.into());
        let is_spelt_wrong = !name.chars().all(is_allowed) || name.starts_with(char::is_numeric);
        if is_spelt_wrong && !self.context.is_flooded() {
            self.names.malformed.push(name.into());
        }
        false
    }
}

fn is_reserved(name: &str) -> bool {
    SECTIONS.contains(&name) || KEYWORDS.contains(&name)
}
