//! What the core keeps up to date for the page, beyond the facts that every game has.

use serde::{Deserialize, Serialize};

use super::{Binary, Expr, ThingId};
use crate::{Num, Style};

/// Stands for the number in a [`Case`], where no other control character may be.
pub const NUMBER_MARK: char = '\u{1}';
/// Stands on both sides of a number of milliseconds, which the page puts into words.
pub const TIME_MARK: char = '\u{2}';

/// A number, and how it is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Live {
    pub source: Source,
    pub figure: Figure,
    /// Words that go by the number, in ascending order. With none, it stands alone with its sign.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    Now(Expr),
    /// Once one more of the thing is had or used. As it is now, if there can be no more.
    After(ThingId, Expr),
    /// `with OP without` the next of the thing, or the last if there can be no more.
    Change(ThingId, Binary, Expr),
    /// What using the first thing would hand over of the second.
    Gift(ThingId, ThingId),
    /// What it did hand over, when it was last used.
    Delivered(ThingId, ThingId),
    /// How much more of the thing takes the formula to its next whole number. 0 if none would.
    Missing(ThingId, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    Number(Style),
    Seconds,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// The lowest number that it is for. The first case takes any lower one too.
    pub from: Num,
    pub words: String,
    /// For a number that is written as 1, if they differ.
    pub words_for_one: Option<String>,
}

/// A milestone that the progress bar may follow.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Goal {
    pub milestone: ThingId,
    /// Whether the player can see what leads to it.
    pub is_in_view: Expr,
}

impl From<Expr> for Live {
    fn from(formula: Expr) -> Self {
        Source::Now(formula).into()
    }
}

impl From<Source> for Live {
    fn from(source: Source) -> Self {
        Self { source, figure: Figure::Number(Style::Factor), cases: Vec::new() }
    }
}
