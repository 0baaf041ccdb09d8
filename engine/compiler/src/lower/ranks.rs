//! Lowers `ranks`: thresholds that each apply an effect once.

use clicker_game::ir::{Binary, Expr, Firing, Kind, Ranks, Trigger, Unary};
use clicker_game::{Num, ThingId};

use super::Lowered;
use crate::diagnostics::{Context, Hint};
use crate::graph::{Build, chain, choose, number};
use crate::model::{self, Spanned};
use crate::names::Property;
use crate::{Code, Diagnostic};

/// Far more than float dust, as a share of a mark.
const MARGIN: f64 = 1e-9;

impl Lowered<'_> {
    /// Defines a thing's `rank`.
    pub(super) fn ranks(&mut self, context: &mut Context, owner: ThingId) -> Option<Ranks> {
        let ranks = self.specs[owner].ranks()?;
        let is_currency = self.specs[owner].kind() == Kind::Currency;
        let counted = match &ranks.of {
            Some(of) => {
                let of = self.number(context, owner, of);
                let is_owned = if is_currency { number(true) } else { self.count(owner) };
                self.graph.add(choose(is_owned, of, number(0.0)), None)
            }
            None => self.count(owner),
        };
        let marks: Vec<_> = ranks.at.iter().map(|mark| self.number(context, owner, mark)).collect();
        let [every, times] = [&ranks.then_every, &ranks.then_times]
            .map(|written| written.as_ref().map(|written| self.number(context, owner, written)));
        check(context, ranks, &marks, every.as_ref());
        check_times(context, ranks, marks.last(), times.as_ref());

        // The rank that the player has last been told of.
        let sets = self.graph.input();
        let passes = |mark: &Expr| counted.clone().with(Binary::AtLeast, mark.clone());
        let mut reached: Vec<_> = marks.iter().map(passes).collect();
        let mut behind: Vec<_> =
            marks.iter().map(|mark| choose(passes(mark), mark.clone(), number(0.0))).collect();
        let mut ahead: Vec<_> =
            marks.iter().map(|mark| choose(passes(mark), number(Num::MAX), mark.clone())).collect();
        let last = marks.last().cloned().unwrap_or_default();
        if let Some(stride) = every.map(Stride::Every).or(times.map(Stride::Times)) {
            let mut past = stride.count(&last, counted.clone());
            if is_currency || matches!(stride, Stride::Times(_)) {
                let told = Expr::Slot(sets).with(Binary::Sub, number(marks.len() as u64));
                past = self.graph.add(
                    choose(
                        passes(&last),
                        stride.steadied(&last, &counted, past, told),
                        number(0.0),
                    ),
                    None,
                );
            }
            reached.push(choose(passes(&last), past.clone(), number(0.0)));
            behind.push(choose(passes(&last), stride.mark(&last, past.clone()), number(0.0)));
            ahead.push(choose(passes(&last), stride.next_mark(&last, past), number(Num::MAX)));
        }
        let target = self.names[owner].declared(Property::Rank);
        let rank = self.define(owner, target, chain(Binary::Add, reached), Some(ranks.span));

        let ready = self.graph.add(rank.clone().with(Binary::Unequal, Expr::Slot(sets)), None);
        self.program.triggers.push(Trigger {
            thing: owner,
            sets,
            ready,
            firing: Firing::Rank(rank),
        });
        Some(Ranks { counted, last: chain(Binary::Max, behind), next: chain(Binary::Min, ahead) })
    }
}

/// How the marks go on past the last that is listed.
enum Stride {
    Every(Expr),
    Times(Expr),
}

impl Stride {
    /// How many further marks `counted` has passed.
    fn count(&self, last: &Expr, counted: Expr) -> Expr {
        let (distance, stride) = match self {
            Self::Every(every) => (counted.with(Binary::Sub, last.clone()), every.clone()),
            Self::Times(times) => (
                counted.with(Binary::Div, last.clone()).then(Unary::Ln),
                times.clone().then(Unary::Ln),
            ),
        };
        distance.with(Binary::Div, stride).then(Unary::Floor)
    }

    fn mark(&self, last: &Expr, count: Expr) -> Expr {
        match self {
            Self::Every(every) => {
                count.with(Binary::Mul, every.clone()).with(Binary::Add, last.clone())
            }
            Self::Times(times) => {
                times.clone().with(Binary::Pow, count).with(Binary::Mul, last.clone())
            }
        }
    }

    fn next_mark(&self, last: &Expr, count: Expr) -> Expr {
        match self {
            Self::Every(every) => self.mark(last, count).with(Binary::Add, every.clone()),
            Self::Times(times) => self.mark(last, count).with(Binary::Mul, times.clone()),
        }
    }

    /// The same number as `count`, in a form that lets time be skipped while `counted` grows: well
    /// within the marks around the count that has been `told`, it is that.
    fn steadied(&self, last: &Expr, counted: &Expr, count: Expr, told: Expr) -> Expr {
        let told = told.with(Binary::Max, number(0.0));
        let low = self.mark(last, told.clone()).with(Binary::Mul, number(1.0 + MARGIN));
        let high = self.next_mark(last, told.clone()).with(Binary::Mul, number(1.0 - MARGIN));
        let is_within = counted
            .clone()
            .with(Binary::Above, low)
            .with(Binary::And, counted.clone().with(Binary::Below, high));
        choose(is_within, told, count)
    }
}

fn check_times(
    context: &mut Context,
    ranks: &Spanned<model::Ranks>,
    last: Option<&Expr>,
    times: Option<&Expr>,
) {
    let (Some(written), Some(times)) = (&ranks.then_times, times) else { return };
    let (cause, hint) = if ranks.then_every.is_some() {
        (
            "`then_times` stands in place of `then_every`, not beside it",
            "remove one of the two".into(),
        )
    } else if last.is_none_or(|last| last.constant().is_some_and(|last| last <= Num::ZERO)) {
        ("`then_times` needs a mark above 0 to start from", "add one, as in: at = [10]".into())
    } else if let Some(times) = times.constant().filter(|&times| times <= Num::ONE) {
        let meant =
            Num::ONE + if times > Num::ZERO && times < Num::ONE { times } else { 0.5.into() };
        ("`then_times` must be above 1", Hint::meant(meant))
    } else {
        return;
    };
    context.report(Diagnostic::new(Code::BadValue, written.span, cause).hint(hint));
}

fn check(
    context: &mut Context,
    ranks: &Spanned<model::Ranks>,
    marks: &[Expr],
    every: Option<&Expr>,
) {
    if marks.is_empty() && every.is_none() && ranks.then_times.is_none() && !ranks.is_damaged {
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
