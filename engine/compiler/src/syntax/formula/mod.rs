//! The formula language: text in, syntax tree out.

mod lex;
mod parse;
mod scan;

use std::ops::Range;

use clicker_game::Num;
use clicker_game::ir::{Binary, Unary};

pub(crate) use parse::{parse, parse_effect, times};
pub(crate) use scan::paths;
pub use scan::{LiveValue, live_values};

use crate::diagnostics::Hint;

#[derive(Clone, Debug)]
pub(crate) struct Tree<'t> {
    pub(crate) syntax: Syntax<'t>,
    /// Bytes in the formula.
    pub(crate) range: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Syntax<'t> {
    Number(Num),
    /// `stand`, `stand.cost` or `stand.cost.wood`.
    Path(Vec<Word<'t>>),
    Call(Word<'t>, Vec<Tree<'t>>),
    Unary(Unary, Box<Tree<'t>>),
    /// Operators of one precedence, folded from the left.
    Chain(Box<Tree<'t>>, Vec<(Binary, Tree<'t>)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Word<'t> {
    pub(crate) text: &'t str,
    pub(crate) range: Range<usize>,
}

/// `TARGET OP FORMULA`.
pub(crate) struct Effect<'t> {
    pub(crate) target: Vec<Word<'t>>,
    pub(crate) op: Binary,
    pub(crate) amount: Tree<'t>,
}

#[derive(Debug)]
pub(crate) struct Error {
    pub(crate) range: Range<usize>,
    pub(crate) cause: String,
    pub(crate) hint: Hint,
    /// What would mend it by being added at the end of the formula.
    pub(crate) ending: Option<&'static str>,
    /// Whether the mistake is in how a number is spelt, which quotes would not mend.
    pub(crate) is_in_number: bool,
}

impl Error {
    fn new(range: Range<usize>, cause: impl Into<String>, hint: impl Into<Hint>) -> Self {
        Self { range, cause: cause.into(), hint: hint.into(), ending: None, is_in_number: false }
    }
}
