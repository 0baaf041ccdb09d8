//! Where each name is defined and used. It reads the text, and not the model, so that it has
//! all of a theme that is half written, and what one file of an `extends` chain hides of another.

mod finder;

use clicker_game::ir::Kind;

pub use finder::defined_in;

use crate::{CopyOf, Sources, Span};

/// The names of a theme, each file's in the order in which they are written.
#[derive(Debug, Default)]
pub struct Analysis {
    /// A name has one for each place that writes it as a key or a tag.
    pub definitions: Vec<Definition>,
    /// Also those to names that nothing defines.
    pub references: Vec<Reference>,
    /// Those of each series that is sound enough to be expanded.
    pub copies: Vec<CopyOf>,
}

/// A place that gives a name its meaning, or adds to that.
#[derive(Debug)]
pub struct Definition {
    /// That of a choice is `ENTRY.CHOICE`, and that of a step `SERIES.STEP`.
    pub name: String,
    /// The name alone, without any quotes.
    pub span: Span,
    pub what: Defined,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defined {
    Thing(Kind),
    Value,
    Tag,
    Step,
}

/// A place that uses a name.
#[derive(Debug)]
pub struct Reference {
    pub name: String,
    /// The name alone, without any quotes.
    pub span: Span,
}

impl Analysis {
    pub(crate) fn of(sources: &Sources, copies: Vec<CopyOf>) -> Self {
        let mut analysis = Self::default();
        let survey = finder::Survey::of(sources, &copies);
        for &file in &sources.themes {
            finder::find(sources, file, &survey, &mut analysis);
        }
        Self { copies, ..analysis }
    }
}
