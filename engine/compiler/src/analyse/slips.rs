//! Finds what is allowed, but is seldom what the author meant.

use std::collections::HashSet;

use clicker_game::Num;
use clicker_game::ir::{Expr, Program, Slot};

use crate::context::Context;
use crate::declare::Thing;
use crate::lower::Lowered;
use crate::model::{Number, Spec};
use crate::{Code, Diagnostic};

/// `read` holds every slot that some formula reads.
pub(super) fn report(
    context: &mut Context,
    lowered: &Lowered,
    program: &Program,
    read: &HashSet<Slot>,
) {
    for (&Thing { id, spec, node }, rules) in lowered.things.iter().zip(&program.things) {
        if let &Some(Number::Plain(growth)) = spec.growth()
            && growth > 0.0
            && growth < 1.0
        {
            let warning = Diagnostic::new(
                Code::OddGrowth,
                node.get("growth").span,
                "this makes each one cheaper than the last",
            );
            let percent = Num::from(growth * 100.0);
            context.report(
                warning.hint(format!("for {percent}% dearer, write {}", Num::from(1.0 + growth))),
            );
        }
        if let Some(&Expr::Const(share)) =
            rules.offer.as_ref().and_then(|offer| offer.sell.as_ref())
            && share > Num::ONE
        {
            let message = format!("selling `{id}` pays {share} times what it costs to buy");
            let is_percentage = share >= 5.0.into() && share <= 100.0.into();
            let percent = if is_percentage { share } else { 100.0.into() };
            let fix = format!(
                "`sell` is a share of the price: for {percent}%, write {}",
                percent / 100.0.into()
            );
            context.report(
                Diagnostic::new(Code::SellProfit, node.get("sell").span, message).hint(fix),
            );
        }
        let when = match spec {
            Spec::Milestone(milestone) => &milestone.when,
            _ => &None,
        };
        for (key, condition) in [("unlock", &spec.common().unlock), ("when", when)] {
            if let Some(Number::Formula(text)) = condition.as_ref().map(|condition| &condition.0)
                && text.replace('_', "").trim().parse::<f64>().is_ok_and(|number| number > 1.0)
            {
                let main = lowered.things[lowered.names.main_currency].id;
                let warning = Diagnostic::new(
                    Code::AlwaysTrue,
                    node.get(key).span,
                    "a plain number always counts as true",
                );
                context.report(
                    warning.hint(format!("did you mean \"{main}.lifetime >= {}\"?", text.trim())),
                );
            }
        }
        let has_effect = !spec.common().effect.is_empty()
            || spec.goods().is_some_and(|goods| !goods.each.is_empty());
        let is_idle =
            !has_effect && rules.earns.is_empty() && rules.uses.is_empty() && rules.ranks.is_none();
        if spec.goods().is_some()
            && rules.offer.is_some()
            && is_idle
            && !read.contains(&rules.count)
            && !read.contains(&rules.bought)
        {
            let fix = if matches!(spec, Spec::Generator(_)) {
                "earns = 1"
            } else {
                "effect = \"click.earns *= 2\""
            };
            let warning = Diagnostic::new(
                Code::DoesNothing,
                node.key,
                format!("nothing comes of buying `{id}`"),
            );
            context.report(warning.hint(format!("add a line such as: {fix}")));
        }
    }
}
