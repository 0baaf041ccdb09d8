//! Finds the names in one file, by what the schema says that each key and value holds.

use std::collections::HashSet;

use clicker_game::ir::Kind;

use super::{Analysis, Defined, Definition, Reference};
use crate::model::{Holds, Shape};
use crate::syntax::formula::{self, Word};
use crate::syntax::outline::{self, Part, Scalar};
use crate::syntax::{Written, spelling};
use crate::{Sources, Span};

/// Adds the ids of a file's series.
pub(super) fn find_series(sources: &Sources, file: Span, series: &mut HashSet<String>) {
    outline::walk(sources.text(file), &mut |path, _| {
        if let [_, id, key] = path
            && (key.text == "for" || key.text == "steps")
        {
            series.insert(id.text.to_string());
        }
    });
}

pub(super) fn find(
    sources: &Sources,
    file: Span,
    series: &HashSet<String>,
    analysis: &mut Analysis,
) {
    let mut finder = Finder { sources, file, analysis, series, is_in_series: false };
    outline::walk(sources.text(file), &mut |path, part| match finder.enter(path, part) {
        ([section, id], Part::Key) if defined_in(&section.text).is_some() => {
            finder.define(id, defined_in(&section.text));
        }
        ([table @ .., key], Part::Key) => finder.read(key, shape_at(table).keys_hold()),
        (_, Part::Value(value)) => finder.read(value, shape_at(path).values_hold()),
        ([], Part::Key) => {}
    });
}

fn shape_at(path: &[Scalar]) -> Shape {
    path.iter().fold(Shape::root(), |shape, key| shape.key(&key.text))
}

/// What the keys of a section define.
pub fn defined_in(section: &str) -> Option<Defined> {
    let kind = Kind::ALL.iter().find(|&&kind| kind != Kind::Choice && kind.section() == section);
    kind.map(|&kind| Defined::Thing(kind)).or((section == "values").then_some(Defined::Value))
}

struct Finder<'a> {
    sources: &'a Sources,
    file: Span,
    analysis: &'a mut Analysis,
    series: &'a HashSet<String>,
    /// Whether what is being read is in a series, or laid over a copy.
    is_in_series: bool,
}

impl Finder<'_> {
    fn enter<'p, 't, P>(&mut self, path: &'p [Scalar<'t>], part: P) -> (&'p [Scalar<'t>], P) {
        let id = path.get(1).map_or("", |id| &id.text);
        let mut prefixes = id.match_indices('_').map(|(end, _)| &id[..end]).take(8).chain([id]);
        self.is_in_series = !self.series.is_empty() && prefixes.any(|id| self.series.contains(id));
        (path, part)
    }

    fn read(&mut self, scalar: &Scalar, holds: Option<Holds>) {
        let text = &*scalar.text;
        let words = match holds {
            None => return,
            Some(Holds::Tag) => return self.define(scalar, Some(Defined::Tag)),
            Some(Holds::Name) => vec![whole(text)],
            Some(Holds::Formula) => names_in_formula(text, 0),
            Some(Holds::Text) => formula::live_values(text)
                .flat_map(|live| names_in_formula(&text[live.formula.clone()], live.formula.start))
                .collect(),
            Some(Holds::Path) => names_in_path(text),
        };
        let references = self.placed(scalar, words).into_iter();
        let is_bound = |name: &str| self.is_in_series && (name == "it" || name == "step");
        let references: Vec<_> = references
            .filter(|(name, _)| !spelling::is_reserved(name) && !is_bound(name))
            .collect();
        self.analysis
            .references
            .extend(references.into_iter().map(|(name, span)| Reference { name, span }));
    }

    fn define(&mut self, scalar: &Scalar, what: Option<Defined>) {
        let names = self.placed(scalar, vec![whole(&scalar.text)]).into_iter().zip(what);
        let definitions = names.map(|((name, span), what)| Definition { name, span, what });
        self.analysis.definitions.extend(definitions);
    }

    fn placed(&self, scalar: &Scalar, mut words: Vec<Word>) -> Vec<(String, Span)> {
        words.retain(|word| !word.text.is_empty());
        let span = self.sources.part(self.file, scalar.range.clone());
        let ranges: Vec<_> = words.iter().map(|word| word.range.clone()).collect();
        let spans = Written::in_string(&scalar.text, span).spans_of(self.sources, &ranges);
        words.iter().map(|word| word.text.to_owned()).zip(spans).collect()
    }
}

fn whole(text: &str) -> Word<'_> {
    Word { text, range: 0..text.len() }
}

/// The `stand` and the `wood` of `stand.cost.wood`, in a formula that starts at `offset`.
fn names_in_formula(text: &str, offset: usize) -> Vec<Word<'_>> {
    let words =
        formula::paths(text).into_iter().flat_map(|path| path.into_iter().step_by(2).take(2));
    words
        .map(|Word { text, range }| Word { text, range: offset + range.start..offset + range.end })
        .collect()
}

/// The `stand` and the `wood` of `generators.stand.cost.wood`.
fn names_in_path(text: &str) -> Vec<Word<'_>> {
    let (mut names, mut shape, mut at) = (Vec::new(), Shape::root(), 0);
    let has_ids = text.split('.').next().and_then(defined_in).is_some();
    for (depth, key) in text.split('.').enumerate() {
        if (has_ids && depth == 1) || matches!(shape.keys_hold(), Some(Holds::Name)) {
            names.push(Word { text: key, range: at..at + key.len() });
        }
        (shape, at) = (shape.key(key), at + key.len() + 1);
    }
    names
}
