//! Answers questions about a place in a theme, broken or not, as plain data.

mod add;
mod complete;
mod document;
mod family;
mod hover;
mod location;
mod navigate;
mod parts;
mod paths;
mod problems;
mod rename;

use std::ops::Range;
use std::path::Path;

use clicker_compiler::language::Role;
use clicker_compiler::{Compilation, CopyOf, Defined, Files, Span};
use clicker_page::Presented;

pub use complete::{Completion, Completions, Sort};
use document::Document;
pub use family::Family;
pub use hover::Hover;
pub use location::{Cursor, Edit, Location, Position, Units};
pub use navigate::{Heading, references};
pub use problems::{Fix, Problem, Related, problems};
pub use rename::rename;

/// One theme, with all that it extends, as it stands at one moment.
pub struct Ide {
    /// The theme's own file, and then its bases.
    documents: Vec<Document>,
    translations: Vec<Document>,
    names: Vec<Name>,
    copies: Vec<CopyOf>,
    problems: Vec<Problem>,
    theme: Option<Presented>,
}

/// One place where an id or a tag is written.
struct Name {
    text: String,
    document: usize,
    range: Range<usize>,
    /// `None` where it is only used.
    defines: Option<Defined>,
}

impl Ide {
    pub fn new(files: &dyn Files, theme: &Path, units: Units) -> Self {
        let compilation = clicker_page::compile(files, theme);
        let analysis = compilation.analysis();
        let Compilation { theme, diagnostics, sources, .. } = compilation;
        let document = |&file: &Span| Document::new(sources.path(file), sources.text(file), units);
        let name = |text, span: Span, defines| {
            let document = sources.themes().iter().position(|&file| file.is_in_file_of(span))?;
            Some(Name { text, document, range: span.range(), defines })
        };
        let defined = analysis.definitions.into_iter().map(|it| (it.name, it.span, Some(it.what)));
        let used = analysis.references.into_iter().map(|it| (it.name, it.span, None));
        Self {
            documents: sources.themes().iter().map(document).collect(),
            translations: sources.translations.iter().map(document).collect(),
            names: defined
                .chain(used)
                .filter_map(|(text, at, what)| name(text, at, what))
                .collect(),
            copies: analysis.copies,
            problems: problems(&sources, &diagnostics, units),
            theme,
        }
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// `None` while it has errors.
    pub fn theme(&self) -> Option<&Presented> {
        self.theme.as_ref()
    }

    fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.iter().find(|document| document.path == path)
    }

    fn locate(&self, cursor: &Cursor) -> Option<(&Document, usize)> {
        let document = self.document(&cursor.path)?;
        Some((document, document.offset(cursor.position)))
    }

    fn name_at(&self, cursor: &Cursor) -> Option<&Name> {
        let (_, offset) = self.locate(cursor)?;
        self.names.iter().find(|name| {
            self.documents[name.document].path == cursor.path && touches(&name.range, offset)
        })
    }

    fn place_of(&self, name: &Name) -> Location {
        self.documents[name.document].location(name.range.clone())
    }

    /// Its first place in the deepest base, over which the others are laid.
    fn origin(&self, id: &str) -> Option<&Name> {
        let definitions =
            self.names.iter().filter(|name| name.text == id && name.defines.is_some());
        definitions.min_by_key(|name| std::cmp::Reverse(name.document))
    }

    fn copy(&self, id: &str) -> Option<&CopyOf> {
        self.copies.iter().find(|copy| copy.id == id)
    }

    /// What an id stands for. A copy is what its series is.
    fn meaning(&self, id: &str) -> Option<Defined> {
        self.origin(self.copy(id).map_or(id, |copy| &copy.series))?.defines
    }

    /// The thing whose `was` has this id, which no other can then take.
    fn former_owner(&self, name: &str) -> Option<String> {
        let (within, id) = name.split_once('.').unwrap_or(("", name));
        let entries = self.documents.iter().flat_map(|document| &document.toml.entries);
        let mut former =
            entries.filter(|entry| entry.value.as_ref().is_some_and(|it| it.text == id));
        former.find_map(|entry| match entry.path()[..] {
            [_, owner, "was"] if within.is_empty() => Some(owner.into()),
            [_, parent, "choices", owner, "was"] | [_, parent, "steps_were", owner]
                if parent == within =>
            {
                Some(format!("{parent}.{owner}"))
            }
            _ => None,
        })
    }

    /// The value at a path of keys, in the file that has the last word.
    fn written(&self, path: &[&str]) -> Option<&str> {
        self.documents.iter().find_map(|document| Some(&*document.toml.values(path).next()?.text))
    }
}

fn role(defined: Defined) -> Option<Role> {
    match defined {
        Defined::Thing(kind) => Some(Role::Thing(kind)),
        Defined::Value => Some(Role::Value),
        Defined::Tag | Defined::Step => None,
    }
}

fn noun(defined: Defined) -> &'static str {
    match defined {
        Defined::Step => "a step",
        _ => role(defined).map_or("a tag", Role::noun),
    }
}

/// A cursor at the end of a word is still on it.
fn touches(range: &Range<usize>, offset: usize) -> bool {
    (range.start..=range.end).contains(&offset)
}
