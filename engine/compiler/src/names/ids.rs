//! What can be an id or a tag.

use super::Names;
use crate::diagnostics::{Context, Hint};
use crate::syntax::spelling::is_reserved;
use crate::{Code, Diagnostic, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NewName {
    Id,
    Tag,
    /// The name of a choice or a tab, which is apart from all ids.
    Local,
}

impl Names {
    /// Whether `name`, which is written at `span`, can be a new id or tag.
    pub(super) fn check_name(
        &mut self,
        context: &mut Context,
        name: &str,
        span: Span,
        what: NewName,
    ) -> bool {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let another = || Hint::from(format!("choose another, such as `my_{name}`"));
        let is_reserved = what != NewName::Local && is_reserved(name);
        let taken = self.by_id.get(name).filter(|_| !is_reserved && what != NewName::Local);
        let taken = taken.map(|&other| &self[other]);
        let first_use = taken.map(|other| other.span);
        let (cause, hint) = if let Some(other) = taken {
            let at = context.sources.locate(other.span);
            let mut line = at.start.0.to_string();
            if !other.span.is_in_file_of(span) {
                line += &format!(" of `{}`", at.path.display());
            }
            let hint = "ids and tags share one set of names, so rename one of the two";
            (format!("it is already the id of {}, on line {line}", other.role.noun()), hint.into())
        } else if is_reserved {
            ("formulas use that word".into(), another())
        } else if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
            ("it must start with a letter".into(), another())
        } else if let Some(odd) = name.chars().find(|&c| !is_allowed(c)) {
            let plain = name.replace(['-', ' ', '.'], "_");
            let hint = match plain.chars().all(is_allowed) {
                true => Hint::meant(&plain),
                false => {
                    "use only the letters a to z, digits and `_`; `name` can be any text".into()
                }
            };
            let cause = match odd {
                '-' => "formulas would read its hyphen as a minus".into(),
                _ => format!("it holds `{odd}`"),
            };
            self.lost.insert(plain);
            (cause, hint)
        } else {
            return true;
        };
        let mut error = match what {
            NewName::Id | NewName::Local => {
                Diagnostic::new(Code::BadId, span, format!("`{name}` cannot be an id: {cause}"))
                    .hint(hint)
            }
            NewName::Tag => {
                Diagnostic::new(Code::BadId, span, format!("`{name}` cannot be a tag: {cause}"))
                    .hint(hint.quoted())
            }
        };
        if let Some(span) = first_use {
            error = error.related(span, "it is an id here");
        }
        context.report(error);
        self.lost.insert(name.into());
        let is_spelt_wrong = !name.chars().all(is_allowed) || name.starts_with(char::is_numeric);
        if is_spelt_wrong && !context.is_flooded() {
            self.malformed.push(name.into());
        }
        false
    }
}
