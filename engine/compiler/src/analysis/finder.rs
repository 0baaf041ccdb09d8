//! Finds the names in one file, by what the schema says that each key and value holds.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use clicker_game::ir::Kind;

use super::{Analysis, Defined, Definition, Reference};
use crate::model::{Holds, Shape};
use crate::syntax::formula::{self, Word};
use crate::syntax::outline::{self, Part, Scalar};
use crate::syntax::{Written, spelling};
use crate::{CopyOf, Sources, Span};

/// What must be known of all files before the names in one can be read.
#[derive(Default)]
pub(super) struct Survey<'a> {
    series: HashSet<String>,
    /// As `ENTRY.CHOICE`.
    choices: HashSet<String>,
    series_of_copy: HashMap<&'a str, &'a str>,
    /// What `it` can stand for in each series, with a series in the place of its copies.
    members: HashMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(sources: &Sources, copies: &'a [CopyOf]) -> Self {
        let series_of_copy = copies.iter().map(|copy| (&*copy.id, &*copy.series)).collect();
        let mut survey = Self { series_of_copy, ..Self::default() };
        for copy in copies {
            if let Some(member) = &copy.member {
                let member = survey.as_written(member);
                survey.members.entry(&copy.series).or_default().insert(member);
            }
        }
        for &file in &sources.themes {
            outline::walk(sources.text(file), &mut |path, _| match texts(path)[..] {
                [_, id, "for" | "steps"] => _ = survey.series.insert(id.into()),
                ["story", entry, "choices", choice] => {
                    survey.choices.insert(format!("{}.{choice}", survey.as_written(entry)));
                }
                _ => {}
            });
        }
        survey
    }

    /// The series of a copy, or else the id itself.
    fn as_written<'i>(&self, id: &'i str) -> &'i str
    where
        'a: 'i,
    {
        self.series_of_copy.get(id).copied().unwrap_or(id)
    }

    /// Whether an id is that of a series, or may be laid over a copy.
    fn is_in_series(&self, id: &str) -> bool {
        let mut prefixes = id.match_indices('_').map(|(end, _)| &id[..end]).take(8).chain([id]);
        prefixes.any(|id| self.series.contains(id))
    }
}

pub(super) fn find(sources: &Sources, file: Span, survey: &Survey, analysis: &mut Analysis) {
    let mut finder = Finder { sources, file, analysis, survey };
    outline::walk(sources.text(file), &mut |keys, part| {
        let path = texts(keys);
        match (part, keys.last()) {
            (Part::Value(value), _) => finder.read(&path, value, shape_at(&path).values_hold()),
            (Part::Key, Some(key)) => finder.key(&path, key),
            (Part::Key, None) => {}
        }
    });
}

fn texts<'p>(path: &'p [Scalar]) -> Vec<&'p str> {
    path.iter().map(|key| &*key.text).collect()
}

fn shape_at(path: &[&str]) -> Shape {
    path.iter().fold(Shape::root(), |shape, key| shape.key(key))
}

/// What the keys of a section define.
pub fn defined_in(section: &str) -> Option<Defined> {
    if section == "values" {
        return Some(Defined::Value);
    }
    let kind = Kind::ALL.iter().find(|&&kind| kind != Kind::Choice && kind.section() == section)?;
    Some(Defined::Thing(*kind))
}

/// A name, and the bytes of a key or a value that stand for it.
struct Mention {
    name: String,
    range: Range<usize>,
}

impl From<&Word<'_>> for Mention {
    fn from(word: &Word) -> Self {
        Self { name: word.text.into(), range: word.range.clone() }
    }
}

struct Finder<'a> {
    sources: &'a Sources,
    file: Span,
    analysis: &'a mut Analysis,
    survey: &'a Survey<'a>,
}

impl Finder<'_> {
    fn key(&mut self, path: &[&str], key: &Scalar) {
        match *path {
            [section, id] if defined_in(section).is_some() => {
                self.define(key, id.into(), defined_in(section))
            }
            ["story", entry, "choices", choice] => {
                let name = format!("{}.{choice}", self.survey.as_written(entry));
                self.define(key, name, Some(Defined::Thing(Kind::Choice)));
            }
            [_, series, "steps", step] => {
                self.define(key, format!("{series}.{step}"), Some(Defined::Step))
            }
            [_, series, "steps_were", step] => {
                self.refer(
                    key,
                    vec![Mention { name: format!("{series}.{step}"), range: 0..step.len() }],
                );
            }
            _ => self.read(path, key, shape_at(&path[..path.len() - 1]).keys_hold()),
        }
    }

    fn read(&mut self, path: &[&str], scalar: &Scalar, holds: Option<Holds>) {
        let text = &*scalar.text;
        let mut mentions = match holds {
            None => return,
            Some(Holds::Tag) => return self.define(scalar, text.into(), Some(Defined::Tag)),
            Some(Holds::Name) => self.in_dotted(path, &split_at_dots(text)),
            Some(Holds::Formula) => self.in_formula(path, text, 0..text.len()),
            Some(Holds::Text) => formula::live_values(text)
                .flat_map(|live| self.in_formula(path, text, live.formula))
                .collect(),
            Some(Holds::Path) => self.in_path_of_keys(text),
        };
        let is_in_series = path.get(1).is_some_and(|id| self.survey.is_in_series(id));
        mentions.retain(|Mention { name, .. }| {
            let is_bound = is_in_series && (name == "it" || name == "step");
            !name.is_empty() && !spelling::is_reserved(name) && !is_bound
        });
        self.refer(scalar, mentions);
    }

    fn in_formula(&self, path: &[&str], text: &str, formula: Range<usize>) -> Vec<Mention> {
        let paths = formula::paths(&text[formula.clone()]);
        let mentions = paths.iter().flat_map(|words| self.in_dotted(path, words));
        let shifted = mentions.map(|Mention { name, range }| Mention {
            name,
            range: formula.start + range.start..formula.start + range.end,
        });
        shifted.collect()
    }

    /// The `stand` and the `wood` of `stand.cost.wood`, or both words of `fork.left`.
    fn in_dotted(&self, path: &[&str], words: &[Word]) -> Vec<Mention> {
        let mut mentions = vec![Mention::from(&words[0])];
        if let Some(second) = words.get(1) {
            let names = self
                .entries_meant(path, words[0].text)
                .into_iter()
                .map(|entry| format!("{entry}.{}", second.text));
            let choices = names.filter(|name| self.survey.choices.contains(name));
            mentions.extend(choices.map(|name| Mention { name, range: second.range.clone() }));
        }
        mentions.extend(words.get(2).map(Mention::from));
        mentions
    }

    /// The things, as they are written, that a word can stand for under `path`.
    fn entries_meant<'w>(&'w self, path: &[&'w str], word: &'w str) -> Vec<&'w str> {
        let owner = self.survey.as_written(path.get(1).copied().unwrap_or_default());
        match (word, self.survey.members.get(owner)) {
            ("self", _) if path.get(2) != Some(&"choices") => vec![owner],
            ("it", Some(members)) => members.iter().copied().collect(),
            _ => vec![self.survey.as_written(word)],
        }
    }

    /// The `stand` and the `wood` of `generators.stand.cost.wood`.
    fn in_path_of_keys(&self, text: &str) -> Vec<Mention> {
        let words = split_at_dots(text);
        let keys: Vec<_> = words.iter().map(|word| word.text).collect();
        let mut mentions = Vec::new();
        for (depth, word) in words.iter().enumerate() {
            match keys[..depth] {
                [section] if defined_in(section).is_some() => mentions.push(word.into()),
                [_, owner, "steps" | "choices"] => {
                    let name = format!("{}.{}", self.survey.as_written(owner), word.text);
                    mentions.push(Mention { name, range: word.range.clone() });
                }
                _ if matches!(shape_at(&keys[..depth]).keys_hold(), Some(Holds::Name)) => {
                    mentions.push(word.into())
                }
                _ => {}
            }
        }
        mentions
    }

    fn define(&mut self, scalar: &Scalar, name: String, what: Option<Defined>) {
        if let Some(what) = what.filter(|_| !scalar.text.is_empty()) {
            let whole = 0..scalar.text.len();
            let span = self.spans(scalar, &[whole])[0];
            self.analysis.definitions.push(Definition { name, span, what });
        }
    }

    fn refer(&mut self, scalar: &Scalar, mentions: Vec<Mention>) {
        // `it.yes` is one word for the choices of several entries.
        let by_word: Vec<_> = mentions.chunk_by(|a, b| a.range == b.range).collect();
        let ranges: Vec<_> = by_word.iter().map(|mentions| mentions[0].range.clone()).collect();
        for (mentions, span) in by_word.into_iter().zip(self.spans(scalar, &ranges)) {
            let references = mentions.iter().map(|it| Reference { name: it.name.clone(), span });
            self.analysis.references.extend(references);
        }
    }

    fn spans(&self, scalar: &Scalar, ranges: &[Range<usize>]) -> Vec<Span> {
        let span = self.sources.part(self.file, scalar.range.clone());
        Written::in_string(&scalar.text, span).spans_of(self.sources, ranges)
    }
}

fn split_at_dots(text: &str) -> Vec<Word<'_>> {
    let mut start = 0;
    let words = text.split('.').map(|text| {
        let range = start..start + text.len();
        start = range.end + 1;
        Word { text, range }
    });
    words.collect()
}
