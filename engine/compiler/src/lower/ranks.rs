//! Lowers `ranks`: thresholds that each apply an effect once.

use clicker_game::ir::{Binary, Expr, Ranks, Trigger, Unary};
use clicker_game::{Num, ThingId};

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, chain, choose, number};
use crate::model::{self, Spanned};
use crate::names::Property;
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    /// Defines a thing's `rank`.
    pub(super) fn ranks(&mut self, context: &mut Context, owner: ThingId) -> Option<Ranks> {
        let ranks = self.specs[owner].ranks()?;
        let counted = match &ranks.of {
            Some(of) => {
                let of = self.number(context, owner, of);
                self.graph.add(choose(self.count(owner), of, number(0.0)), None)
            }
            None => self.count(owner),
        };
        let marks: Vec<_> = ranks.at.iter().map(|mark| self.number(context, owner, mark)).collect();
        let every = ranks.then_every.as_ref().map(|every| self.number(context, owner, every));
        check(context, ranks, &marks, every.as_ref());

        let passes = |mark: &Expr| counted.clone().with(Binary::AtLeast, mark.clone());
        let mut reached: Vec<_> = marks.iter().map(passes).collect();
        let mut behind: Vec<_> =
            marks.iter().map(|mark| choose(passes(mark), mark.clone(), number(0.0))).collect();
        let mut ahead: Vec<_> =
            marks.iter().map(|mark| choose(passes(mark), number(Num::MAX), mark.clone())).collect();
        if let Some(every) = every {
            let last = marks.last().cloned().unwrap_or_default();
            let past =
                counted.clone().with(Binary::Sub, last.clone()).with(Binary::Div, every.clone());
            let past = past.then(Unary::Floor);
            let latest =
                past.clone().with(Binary::Mul, every.clone()).with(Binary::Add, last.clone());
            reached.push(choose(passes(&last), past, number(0.0)));
            behind.push(choose(passes(&last), latest.clone(), number(0.0)));
            ahead.push(choose(passes(&last), latest.with(Binary::Add, every), number(Num::MAX)));
        }
        let target = self.names[owner].declared(Property::Rank);
        let rank = self.define(owner, target, chain(Binary::Add, reached), Some(ranks.span));

        // The rank that the player has last been told of.
        let sets = self.graph.input();
        let ready = self.graph.add(rank.clone().with(Binary::Unequal, Expr::Slot(sets)), None);
        self.program.triggers.push(Trigger { thing: owner, sets, ready, rank: Some(rank) });
        Some(Ranks { counted, last: chain(Binary::Max, behind), next: chain(Binary::Min, ahead) })
    }
}

fn check(
    context: &mut Context,
    ranks: &Spanned<model::Ranks>,
    marks: &[Expr],
    every: Option<&Expr>,
) {
    if marks.is_empty() && every.is_none() && !ranks.is_damaged {
        let error =
            Diagnostic::new(Code::MissingKey, ranks.span, "`ranks` needs `at` or `then_every`");
        context.report(error.hint("for example: ranks = { at = [25, 50], then_every = 50 }"));
    }
    if !marks.iter().filter_map(Build::constant).is_sorted() {
        let error = Diagnostic::new(Code::BadValue, ranks.at.span, "these ranks are out of order");
        context.report(error.hint("list them from the lowest to the highest"));
    }
    if every.and_then(Build::constant).is_some_and(|every| every <= Num::ZERO) {
        let span = ranks.span_of(ranks.then_every.as_ref());
        let error = Diagnostic::new(Code::BadValue, span, "`then_every` must be above 0");
        context.report(error.hint("leave it out if the ranks end"));
    }
}
