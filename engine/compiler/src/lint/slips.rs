//! Finds what is allowed, but is seldom what the author meant.

use std::collections::HashSet;

use clicker_game::Num;
use clicker_game::ir::{Expr, Program, Slot, Thing};

use crate::diagnostics::{Context, Hint};
use crate::lower::Draft;
use crate::model::{Condition, Number, Offline, Spanned, Spec};
use crate::{Code, Diagnostic};

/// `read` holds every slot that some formula reads.
pub(super) fn report(
    context: &mut Context,
    draft: &Draft,
    program: &Program,
    read: &HashSet<Slot>,
) {
    let main = draft.specs[draft.names.main_currency].id;
    for (&spec, rules) in draft.specs.iter().zip(&program.things) {
        let conditions = spec.common().unlock.iter().chain(spec.when());
        let warnings =
            [odd_growth(spec), sell_profit(spec, rules), does_nothing(spec, rules, read)];
        let always = conditions.map(|condition| always_true(condition, main));
        warnings.into_iter().chain(always).flatten().for_each(|warning| context.report(warning));
    }
}

pub(super) fn report_offline(context: &mut Context, offline: &Offline) {
    let plain = |written: &Spanned<Number>| match written.value {
        Number::Plain(number) => Some((Num::from(number), written.span)),
        _ => None,
    };
    let is_brief = |(seconds, _): &(Num, _)| *seconds > Num::ZERO && *seconds < 60.0.into();
    if let Some((seconds, span)) = offline.limit.as_ref().and_then(plain).filter(is_brief) {
        let message = format!("a bare number is seconds, so only {seconds}s away are paid");
        let hint = Hint::from(format!("for hours, write \"{seconds}h\""));
        let hint = hint.or_write(format!("{seconds}h")).quoted();
        context.report(Diagnostic::new(Code::OddOffline, span, message).hint(hint));
    }
    let is_percentage = |(rate, _): &(Num, _)| *rate >= 10.0.into() && *rate <= 100.0.into();
    if let Some((rate, span)) = offline.rate.as_ref().and_then(plain).filter(is_percentage) {
        let message = format!("time away counts {rate} times over");
        let meant = rate / 100.0.into();
        let hint = Hint::from(format!("`rate` is a share: for {rate}%, write {meant}"));
        context.report(Diagnostic::new(Code::OddOffline, span, message).hint(hint.or_write(meant)));
    }
}

fn odd_growth(spec: Spec) -> Option<Diagnostic> {
    let written = spec.growth()?;
    let Number::Plain(growth) = written.value else { return None };
    if growth <= 0.0 || growth >= 1.0 {
        return None;
    }
    let percent = Num::from(growth * 100.0);
    let meant = Num::from(1.0 + growth);
    let hint = Hint::from(format!("for {percent}% dearer, write {meant}")).or_write(meant);
    let message = "this makes each one cheaper than the last";
    Some(Diagnostic::new(Code::OddGrowth, written.span, message).hint(hint))
}

fn sell_profit(spec: Spec, rules: &Thing) -> Option<Diagnostic> {
    let written = spec.generator()?.sell.as_ref()?;
    let Some(Expr::Const(share)) = rules.offer.as_ref()?.sell else { return None };
    if share <= Num::ONE {
        return None;
    }
    let is_percentage = share >= 5.0.into() && share <= 100.0.into();
    let percent = if is_percentage { share } else { 100.0.into() };
    let meant = percent / 100.0.into();
    let hint = Hint::from(format!("`sell` is a share of the price: for {percent}%, write {meant}"));
    let message = format!("selling `{}` pays {share} times what it costs to buy", spec.id);
    Some(Diagnostic::new(Code::SellProfit, written.span, message).hint(hint.or_write(meant)))
}

fn always_true(condition: &Spanned<Condition>, main_currency: &str) -> Option<Diagnostic> {
    let Number::Formula(text) = &condition.0 else { return None };
    if !text.replace('_', "").trim().parse::<f64>().is_ok_and(|number| number > 1.0) {
        return None;
    }
    let meant = format!("{main_currency}.lifetime >= {}", text.trim());
    let hint = Hint::from(format!("did you mean \"{meant}\"?")).or_write(meant).quoted();
    let message = "a plain number always counts as true";
    Some(Diagnostic::new(Code::AlwaysTrue, condition.span, message).hint(hint))
}

fn does_nothing(spec: Spec, rules: &Thing, read: &HashSet<Slot>) -> Option<Diagnostic> {
    let has_effect = !spec.goods()?.each.is_empty() || !spec.common().effect.is_empty();
    let works =
        has_effect || !rules.earns.is_empty() || !rules.uses.is_empty() || rules.ranks.is_some();
    let is_read = read.contains(&rules.count) || read.contains(&rules.bought);
    if rules.offer.is_none() || works || is_read {
        return None;
    }
    let line =
        if spec.generator().is_some() { "earns = 1" } else { "effect = \"click.earns *= 2\"" };
    let message = format!("nothing comes of buying `{}`", spec.id);
    let hint = format!("add a line such as: {line}");
    Some(Diagnostic::new(Code::DoesNothing, spec.key, message).hint(hint))
}
