//! The functions of the formula language.

use clicker_game::ir::{Binary, Expr, Unary};

use super::Resolver;
use crate::Code;
use crate::diagnostics::suggest;
use crate::graph::{Build, chain, choose, fold_in_groups, number};
use crate::syntax::formula::{Syntax, Tree, Word};

#[derive(Clone, Copy)]
enum Function {
    Unary(Unary),
    /// Over any mix of numbers and groups.
    Fold(Binary),
    Count,
    If,
    Clamp,
    Mod,
    Random,
}

const FUNCTIONS: &[(&str, Function, &str)] = &[
    ("if", Function::If, "`a` if the condition holds, or else `b`."),
    ("min", Function::Fold(Binary::Min), "The least of any numbers and groups."),
    ("max", Function::Fold(Binary::Max), "The greatest of any numbers and groups."),
    ("sum", Function::Fold(Binary::Add), "The total of any numbers and groups."),
    ("count", Function::Count, "How many of them are above zero."),
    ("clamp", Function::Clamp, "`x`, kept between the two."),
    ("mod", Function::Mod, "The remainder of a division."),
    (
        "random",
        Function::Random,
        "A whole number by luck, ends included. It may stand only in a gift.",
    ),
    ("abs", Function::Unary(Unary::Abs), "`x` without its sign."),
    ("floor", Function::Unary(Unary::Floor), "`x` rounded down."),
    ("ceil", Function::Unary(Unary::Ceil), "`x` rounded up."),
    ("round", Function::Unary(Unary::Round), "`x` rounded to the nearest."),
    ("sqrt", Function::Unary(Unary::Sqrt), "The square root."),
    ("cbrt", Function::Unary(Unary::Cbrt), "The cube root."),
    ("ln", Function::Unary(Unary::Ln), "The natural logarithm."),
    ("log2", Function::Unary(Unary::Log2), "The logarithm to base 2."),
    ("log10", Function::Unary(Unary::Log10), "The logarithm to base 10."),
    ("exp", Function::Unary(Unary::Exp), "e to the power `x`."),
];

impl Function {
    fn arguments(self) -> &'static str {
        match self {
            Self::Unary(_) => "x",
            Self::Mod => "x, divisor",
            Self::Random => "low, high",
            Self::If => "condition, a, b",
            Self::Clamp => "x, lowest, highest",
            Self::Fold(_) | Self::Count => "generators",
        }
    }
}

/// A function, as an editor tells of it.
pub struct FunctionHelp {
    pub name: &'static str,
    pub arguments: &'static str,
    pub help: &'static str,
}

/// Every function.
pub fn functions() -> impl Iterator<Item = FunctionHelp> {
    FUNCTIONS.iter().map(|&(name, it, help)| FunctionHelp { name, arguments: it.arguments(), help })
}

impl Resolver<'_> {
    pub(super) fn call(&mut self, word: &Word, arguments: &[Tree]) -> Option<Expr> {
        let name = word.text;
        let Some(&(_, function, _)) = FUNCTIONS.iter().find(|(known, ..)| *known == name) else {
            let fix = match name {
                "pow" => "write a power as `a ^ b`".into(),
                _ => suggest::hint(name, FUNCTIONS.iter().map(|(name, ..)| *name), "functions"),
            };
            let cause = format!("there is no function called `{name}`");
            return self.fail(Code::UnknownName, word.range.clone(), cause, fix);
        };
        let usage = match (function, arguments) {
            (Function::Unary(op), [x]) => return Some(self.expr(x).then(op)),
            (Function::Mod, [a, b]) => return Some(self.expr(a).with(Binary::Mod, self.expr(b))),
            (Function::If, [condition, a, b]) => {
                return Some(choose(self.expr(condition).truth(), self.expr(a), self.expr(b)));
            }
            (Function::Clamp, [x, low, high]) => {
                let raised = self.expr(x).with(Binary::Max, self.expr(low));
                return Some(raised.with(Binary::Min, self.expr(high)));
            }
            (Function::Random, [low, high]) => return self.random(word, low, high),
            (Function::Fold(op), [_, ..]) => return Some(self.fold(name, op, arguments, |x| x)),
            (Function::Count, [_, ..]) => {
                let is_above_zero = |x: Expr| x.with(Binary::Above, number(0.0));
                return Some(self.fold(name, Binary::Add, arguments, is_above_zero));
            }
            _ => function.arguments(),
        };
        let given = if arguments.len() == 1 {
            "1 number".into()
        } else {
            format!("{} numbers", arguments.len())
        };
        let cause = format!("`{name}` does not take {given}");
        self.fail(Code::Formula, word.range.clone(), cause, format!("write `{name}({usage})`"))
    }

    fn random(&mut self, word: &Word, low: &Tree, high: &Tree) -> Option<Expr> {
        let Some(roll) = self.graph.as_mut().and_then(|graph| graph.roll()) else {
            let hint = "put it in a `gives`; for a lucky click or cycle, in that of a `one_of`";
            return self.fail(
                Code::Formula,
                word.range.clone(),
                "`random` may stand only in a gift",
                hint,
            );
        };
        let ends = [self.expr(low), self.expr(high)];
        let low = chain(Binary::Min, ends.to_vec()).then(Unary::Ceil);
        let high = chain(Binary::Max, ends.to_vec()).then(Unary::Floor);
        // Whatever reads the gift at another time sees its middle.
        let luck =
            choose(Expr::Slot(roll), Expr::Slot(roll).with(Binary::Sub, number(1.0)), number(0.5));
        let count = high.clone().with(Binary::Sub, low.clone()).with(Binary::Add, number(1.0));
        Some(
            count
                .with(Binary::Mul, luck)
                .then(Unary::Floor)
                .with(Binary::Add, low)
                .with(Binary::Min, high),
        )
    }

    fn fold(&mut self, name: &str, op: Binary, arguments: &[Tree], each: fn(Expr) -> Expr) -> Expr {
        let terms = arguments.iter().filter_map(|argument| match &argument.syntax {
            Syntax::Path(path)
                if self.names.groups.contains_key(path[0].text) && !self.is_bound(&path[0]) =>
            {
                let spelling = format!("{name} {}", &self.written.text[argument.range.clone()]);
                self.fold_group(spelling, op, path, each)
            }
            _ => Some(each(self.expr(argument))),
        });
        chain(op, terms.collect())
    }

    /// `None` for an empty group.
    fn fold_group(
        &mut self,
        spelling: String,
        op: Binary,
        path: &[Word],
        each: fn(Expr) -> Expr,
    ) -> Option<Expr> {
        if let Some(shared) = self.graph.as_ref().and_then(|graph| graph.shared.get(&spelling)) {
            return Some(shared.clone());
        }
        let terms: Vec<_> = self.read_group(path)?.into_iter().map(each).collect();
        if terms.is_empty() {
            return None;
        }
        let Some(graph) = &mut self.graph else { return Some(fold_in_groups(op, terms, |x| x)) };
        let shared = graph.fold(op, terms);
        graph.shared.insert(spelling, shared.clone());
        Some(shared)
    }
}
