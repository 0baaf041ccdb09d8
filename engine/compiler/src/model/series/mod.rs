//! Series: a thing with `for` or `steps` stands for several copies of itself.
//!
//! A copy is the series' own text with spans that are marked as that copy's. The mark is how a
//! formula knows its `it` and `step`, and how a mistake is reported only once.

mod copy;
mod labels;
mod limits;
mod plan;
mod steps;

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use schemars::{Schema, SchemaGenerator, json_schema};

pub use steps::Step;

use super::spanned::{Key, Spanned, Table, table};
use super::values::{List, Name, Number, OrTable};
use crate::Span;
use crate::diagnostics::Context;
use crate::syntax::Node;

/// The most things that a theme may have.
pub const MOST_THINGS: usize = 20_000;

/// Those that say how to make the copies, and are no part of them.
const KEYS_OF_SERIES: [&str; 4] = ["for", "steps", "steps_were", "names"];

type Numbers = OrTable<Number, Table<Number>>;

table! {
    struct Series {
        /// Makes it a series, with a copy for each of these ids or each member of these groups. That one is `it`.
        #[schemars(example = &"generators")]
        r#for: Key<List<Name>>,
        /// Makes it a series, with a copy for each step: a list of numbers, each of which is `step`, or a table of steps whose numbers are `step.KEY`.
        #[schemars(schema_with = "steps_schema")]
        steps: Key<OrTable<List<Number>, Table<Numbers>>>,
        /// By step, the name or names that it had before, so that saves follow a rename.
        #[schemars(extend("examples" = [{ "gold": "golden" }]))]
        steps_were: Key<Table<List<String>>>,
        /// The names of a series' copies: a list, or a table of lists by member. Default: the member's name or else the series', and a Roman numeral.
        #[schemars(schema_with = "names_schema")]
        names: Key<OrTable<List<String>, Table<List<String>>>>,
    }
}

fn steps_schema(_: &mut SchemaGenerator) -> Schema {
    let number = json_schema!({ "type": ["number", "string"] });
    json_schema!({
        "type": ["array", "object"],
        "items": number,
        "additionalProperties": { "type": ["number", "string", "object"], "additionalProperties": number },
        "examples": [[1, 50, 100]],
    })
}

fn names_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": ["array", "object"],
        "items": { "type": "string" },
        "additionalProperties": { "type": ["string", "array"], "items": { "type": "string" } },
        "examples": [["Bronze", "Silver"]],
        "x-keys": "name",
    })
}

impl Series {
    /// Each of its keys that is written.
    pub fn keys(&self) -> impl Iterator<Item = Span> {
        fn key<T>(written: Option<&Spanned<T>>) -> Option<Span> {
            written.map(|written| written.key)
        }
        [
            key(self.r#for.as_ref()),
            key(self.steps.as_ref()),
            key(self.steps_were.as_ref()),
            key(self.names.as_ref()),
        ]
        .into_iter()
        .flatten()
    }
}

/// How one copy came about. The spans of its text know its place in the list of all copies.
pub struct Copy {
    /// The id of its series, which is also a group.
    pub series: Arc<str>,
    /// What `it` means: an id, and the name that the player sees.
    pub member: Option<(String, String)>,
    pub step: Option<Arc<Step>>,
}

impl Copy {
    /// A text with its `{it}` and `{step}` filled in.
    pub fn fill<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let member = self.member.as_ref().map(|(_, name)| &**name);
        labels::fill(text, member, self.step.as_ref().map(|step| &*step.name))
    }
}

pub(super) struct Expanded<'d> {
    pub(super) root: Cow<'d, Node>,
    pub(super) copies: Vec<Copy>,
    /// The ids under which something is written that only adds to a copy.
    pub(super) laid_over: HashSet<String>,
}

/// `None` if there would be too many copies.
pub(super) fn expand<'d>(
    context: &mut Context,
    root: &'d Node,
    lost: &mut HashSet<String>,
) -> Option<Expanded<'d>> {
    let mut expanded =
        Expanded { root: Cow::Borrowed(root), copies: Vec::new(), laid_over: HashSet::new() };
    let written = plan::things(root);
    if written.iter().any(plan::Written::is_series) {
        let plan = plan::plan(context, &written, lost)?;
        copy::make(context, &written, plan, &mut expanded);
    }
    Some(expanded)
}
