//! The formula language: text in, syntax tree out.

mod lex;
mod parse;
mod scan;

use std::ops::Range;

use clicker_game::Num;
use clicker_game::ir::{Binary, Unary};

pub use parse::{parse, parse_effect, times};
pub use scan::paths;
pub use scan::{LiveValue, live_values};

use crate::diagnostics::Hint;

#[derive(Clone, Debug)]
pub struct Tree<'t> {
    pub syntax: Syntax<'t>,
    /// Bytes in the formula.
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Syntax<'t> {
    Number(Num),
    /// `stand`, `stand.cost` or `stand.cost.wood`.
    Path(Vec<Word<'t>>),
    Call(Word<'t>, Vec<Tree<'t>>),
    Unary(Unary, Box<Tree<'t>>),
    /// Operators of one precedence, folded from the left.
    Chain(Box<Tree<'t>>, Vec<(Binary, Tree<'t>)>),
}

#[derive(Clone, Debug)]
pub struct Word<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
}

/// `TARGET OP FORMULA`.
pub struct Effect<'t> {
    pub target: Vec<Word<'t>>,
    pub op: Binary,
    pub amount: Tree<'t>,
}

#[derive(Debug)]
pub struct Error {
    pub range: Range<usize>,
    pub cause: String,
    pub hint: Hint,
    /// What would mend it by being added at the end of the formula.
    pub ending: Option<&'static str>,
    /// Whether the mistake is in how a number is spelt, which quotes would not mend.
    pub is_in_number: bool,
}

impl Error {
    fn new(range: Range<usize>, cause: impl Into<String>, hint: impl Into<Hint>) -> Self {
        Self { range, cause: cause.into(), hint: hint.into(), ending: None, is_in_number: false }
    }
}
