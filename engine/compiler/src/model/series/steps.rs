//! Reads `steps`.

use std::sync::Arc;

use clicker_game::Num;
use indexmap::IndexMap;

use super::labels::roman;
use super::{Numbers, Series};
use crate::diagnostics::{Context, suggest};
use crate::model::values::OrTable;
use crate::model::{Number, Spanned};
use crate::syntax::formula::{self, Syntax};
use crate::syntax::spelling::name_from;
use crate::{Code, Diagnostic, Span};

/// Numbers below this are spelt in digits.
const MILLION: f64 = 1e6;

pub struct Step {
    /// Its part of a copy's id.
    pub id: String,
    /// The ids that it has had.
    pub was: Vec<String>,
    /// What `{step}` says.
    pub name: String,
    /// Its place among the steps, as a Roman numeral.
    pub numeral: String,
    pub span: Span,
    /// By key. A step that is one number has it under the empty key.
    pub numbers: IndexMap<String, Num>,
    pub is_damaged: bool,
}

/// `None` for a series with no `steps`.
pub(super) fn read(context: &mut Context, series: &Series) -> Option<Vec<Arc<Step>>> {
    let written = series.steps.as_ref()?;
    let mut steps: Vec<_> = match &written.value {
        OrTable::Plain(list) => list.iter().filter_map(|number| listed(context, number)).collect(),
        OrTable::Table(table) => {
            let mut table: Vec<_> = table.iter().collect();
            table.sort_by_key(|(_, step)| step.order);
            table.into_iter().filter_map(|(id, step)| named(context, id, step)).collect()
        }
    };
    if steps.is_empty() && !context.has_errors() {
        let error = Diagnostic::new(Code::BadValue, written.span, "this series has no steps");
        context.report(error.hint("for example: steps = [1, 50, 100]"));
    }
    for (id, former) in series.steps_were.iter().flat_map(|table| table.iter()) {
        if let Some(step) = steps.iter_mut().find(|step| step.id == *id) {
            step.was = former.iter().map(|was| was.value.clone()).collect();
        } else if !context.has_errors() {
            let error = Diagnostic::new(
                Code::UnknownName,
                former.key,
                format!("this series has no step `{id}`"),
            );
            context.report(error.hint(suggest::hint(
                id,
                steps.iter().map(|step| &*step.id),
                "steps",
            )));
        }
    }
    let numbered = (1..).zip(steps).map(|(index, step)| Step { numeral: roman(index), ..step });
    Some(numbered.map(Arc::new).collect())
}

fn listed(context: &mut Context, written: &Spanned<Number>) -> Option<Step> {
    let number = fixed(context, &written.value, written.span)?;
    if number.is_negative() {
        let error =
            Diagnostic::new(Code::BadValue, written.span, "an id cannot spell a negative step");
        return context
            .fail(error.hint("give the steps names, as in: steps = { cold = -5, warm = 20 }"));
    }
    let name = spelt(number);
    let numbers = [(String::new(), number)].into();
    Some(Step {
        id: name.replace('.', "_"),
        was: Vec::new(),
        name,
        numeral: String::new(),
        span: written.span,
        numbers,
        is_damaged: false,
    })
}

pub(super) fn spelt(number: Num) -> String {
    match number.to_f64() {
        plain if plain < MILLION => (plain + 0.0).to_string(),
        plain if plain < f64::MAX => format!("{plain:e}"),
        _ => number.to_string().replace('+', ""),
    }
}

fn named(context: &mut Context, id: &str, step: &Spanned<Numbers>) -> Option<Step> {
    if id.is_empty() || !id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        let message = format!("`{id}` cannot be a step, as it becomes part of an id");
        let error = Diagnostic::new(Code::BadId, step.key, message);
        return context.fail(error.hint("use only the letters a to z, digits and `_`"));
    }
    let written: Vec<_> = match &step.value {
        OrTable::Plain(number) => vec![("", number, step.span)],
        OrTable::Table(table) => table.iter().map(|(key, n)| (&**key, &n.value, n.span)).collect(),
    };
    let read = |(key, number, span): (&str, _, _)| {
        (key.to_owned(), fixed(context, number, span).unwrap_or(Num::ONE))
    };
    let numbers = written.into_iter().map(read).collect();
    let is_damaged = step.is_damaged;
    Some(Step {
        id: id.into(),
        was: Vec::new(),
        name: name_from(id),
        numeral: String::new(),
        span: step.key,
        numbers,
        is_damaged,
    })
}

/// A number, which in quotes may be a time or very large.
fn fixed(context: &mut Context, written: &Number, span: Span) -> Option<Num> {
    let text = match written {
        Number::Plain(number) => return Some((*number).into()),
        Number::Flag(flag) => return Some((*flag).into()),
        Number::Formula(text) => text,
    };
    if let Ok(Syntax::Number(number)) = formula::parse(text).map(|tree| tree.syntax) {
        return Some(number);
    }
    let error = Diagnostic::new(Code::BadValue, span, "a step holds only fixed numbers and times");
    context.fail(error.hint("a formula goes in the series' own keys, and words go in `names`"))
}
