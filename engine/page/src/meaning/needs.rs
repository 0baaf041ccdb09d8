//! A condition as the separate things that it asks for.

use clicker_compiler::graph::{Build, chain, is_comparison, number};
use clicker_compiler::names::Property;
use clicker_game::ir::{Binary, Expr, Unary};
use clicker_game::{Num, ThingId};

use super::{GroupFunction, Meaning, Meanings};

/// "None of a group" is told member by member, up to this many.
const MOST_NAMED: usize = 8;

/// With every `not` taken down to the tests.
pub(crate) enum Need {
    All(Vec<Need>),
    Any(Vec<Need>),
    Test(Test),
}

/// `measure OP bound`.
pub(crate) struct Test {
    pub(crate) measure: Expr,
    pub(crate) op: Binary,
    pub(crate) bound: Expr,
}

impl Test {
    fn is(&self, op: Binary, bound: f64) -> bool {
        self.op == op && self.bound.constant() == Some(Num::from(bound))
    }

    /// Whether, of a count, it asks only that there is some.
    pub(crate) fn wants_some(&self) -> bool {
        self.is(Binary::Unequal, 0.0)
            || self.is(Binary::Above, 0.0)
            || self.is(Binary::AtLeast, 1.0)
    }

    pub(crate) fn wants_none(&self) -> bool {
        self.is(Binary::Equal, 0.0) || self.is(Binary::AtMost, 0.0) || self.is(Binary::Below, 1.0)
    }

    pub(crate) fn wants_more(&self) -> bool {
        matches!(self.op, Binary::AtLeast | Binary::Above) || self.wants_some()
    }
}

impl Need {
    pub(crate) fn holds(&self) -> Expr {
        match self {
            Self::All(parts) => chain(Binary::And, parts.iter().map(Self::holds).collect()),
            Self::Any(parts) => chain(Binary::Or, parts.iter().map(Self::holds).collect()),
            Self::Test(test) => test.measure.clone().with(test.op, test.bound.clone()),
        }
    }

    /// The parts that must each hold.
    pub(crate) fn clauses(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) => parts.iter().flat_map(Self::clauses).collect(),
            _ => vec![self],
        }
    }

    /// Each test, and whether it is enough by itself.
    pub(crate) fn tests(&self) -> Vec<(&Test, bool)> {
        match self {
            Self::All(parts) => {
                parts.iter().flat_map(Self::tests).map(|(test, _)| (test, false)).collect()
            }
            Self::Any(parts) => parts.iter().flat_map(Self::tests).collect(),
            Self::Test(test) => vec![(test, true)],
        }
    }
}

impl Meanings<'_> {
    /// Of a condition that is written in `owner`.
    pub(crate) fn need(&self, owner: ThingId, condition: &Expr) -> Need {
        self.need_to_be(true, owner, condition)
    }

    fn need_to_be(&self, wanted: bool, owner: ThingId, condition: &Expr) -> Need {
        let (measure, op, bound) = match condition {
            Expr::Unary(Unary::Not, inner) => return self.need_to_be(!wanted, owner, inner),
            Expr::Chain(first, rest) if is_logic(rest) => {
                let parts = std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part));
                let parts = parts.map(|part| self.need_to_be(wanted, owner, part)).collect();
                return if (rest[0].0 == Binary::And) == wanted {
                    Need::All(parts)
                } else {
                    Need::Any(parts)
                };
            }
            Expr::Chain(left, rest) if rest.len() == 1 && is_comparison(rest[0].0) => {
                let (left, (op, right)) = ((**left).clone(), rest[0].clone());
                if left.constant().is_some() {
                    (right, mirrored(op), left)
                } else {
                    (left, op, right)
                }
            }
            _ => (condition.clone(), Binary::Unequal, number(0.0)),
        };
        let test = Test { measure, op: if wanted { op } else { negated(op) }, bound };
        self.by_members(owner, &test).unwrap_or(Need::Test(test))
    }

    fn by_members(&self, owner: ThingId, test: &Test) -> Option<Need> {
        let Meaning::OfGroup(group, Some(GroupFunction::Count | GroupFunction::Sum)) =
            self.of(&test.measure)?
        else {
            return None;
        };
        let members = self.names.members(group);
        let has_none = |&member: &ThingId| {
            let measure = Expr::Slot(self.names[member].slot(Property::Own));
            Need::Test(Test { measure, op: Binary::Equal, bound: number(0.0) })
        };
        // The owner comes last, as it is the least likely to be the reason.
        let others = members.iter().filter(|&&member| member != owner);
        let members = others.chain(members.iter().filter(|&&member| member == owner));
        let is_short = test.wants_none() && self.names.members(group).len() <= MOST_NAMED;
        if is_short { Some(Need::All(members.map(has_none).collect())) } else { None }
    }
}

fn is_logic(rest: &[(Binary, Expr)]) -> bool {
    [Binary::And, Binary::Or].iter().any(|logic| rest.iter().all(|(op, _)| op == logic))
}

/// With its sides swapped.
fn mirrored(op: Binary) -> Binary {
    match op {
        Binary::Below => Binary::Above,
        Binary::Above => Binary::Below,
        Binary::AtMost => Binary::AtLeast,
        Binary::AtLeast => Binary::AtMost,
        _ => op,
    }
}

fn negated(op: Binary) -> Binary {
    match op {
        Binary::Below => Binary::AtLeast,
        Binary::AtLeast => Binary::Below,
        Binary::Above => Binary::AtMost,
        Binary::AtMost => Binary::Above,
        Binary::Equal => Binary::Unequal,
        _ => Binary::Equal,
    }
}
