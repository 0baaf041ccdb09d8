//! Finds effects that change nothing.

use std::collections::HashSet;

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr, Kind, Slot};

use super::range::Ranges;
use crate::diagnostics::Context;
use crate::lower::{Draft, Modifier, Per};
use crate::names::{Property, Role, Subject};
use crate::order::Ordered;
use crate::{Code, Diagnostic};

/// `ranges` are those of a game in which everything can be had.
pub(super) fn report_useless(
    context: &mut Context,
    draft: &Draft,
    ordered: &Ordered,
    ranges: &Ranges,
    read: &HashSet<Slot>,
) {
    let reason = |modifier: &Modifier| {
        let is_sum = matches!(modifier.op, Binary::Add | Binary::Sub);
        if ordered.folder.fold(&modifier.amount) == Expr::Const(Num::from(!is_sum)) {
            let fix = "`*= 2` doubles a number, `*= 1.1` adds a tenth, and `+= 1` adds one";
            return Some((format!("its amount is {}", u8::from(!is_sum)), fix));
        }
        let Subject::One(subject) = modifier.selector.subject else { return None };
        let entity = &draft.names[subject];
        let slots: Vec<_> =
            modifier.selector.entries(entity).map(|property| property.slot).collect();
        let is_read = slots.iter().any(|slot| read.contains(slot));
        let is_zero = |&slot| ranges.eval(&ordered.folder.fold(&Expr::Slot(slot))).is_zero();
        let is_bought_once =
            || ordered.program.things[modifier.owner].limit == Expr::Const(Num::ONE);
        match entity.role {
            Role::Value if !is_read => {
                Some((format!("nothing reads `{}`", entity.id), "use the value in a formula"))
            }
            Role::Click if ordered.program.click.is_none() => Some((
                "the game has no clicking".into(),
                "remove it, or remove `enabled = false` from [click]",
            )),
            Role::Thing(Kind::Upgrade)
                if subject == modifier.owner.into()
                    && modifier.selector.property == Property::Cost
                    && is_bought_once() =>
            {
                Some((format!("`{}` is paid for by then", entity.id), "name another thing's cost"))
            }
            _ if !is_sum
                && !slots.is_empty()
                && slots.iter().all(is_zero)
                && ordered.folder.fold(&modifier.amount) != Expr::default() =>
            {
                Some(("what it multiplies is always 0".into(), "add to it with `+=`"))
            }
            _ => None,
        }
    };
    for modifier in &draft.notes.modifiers {
        if let Some((reason, fix)) = reason(modifier) {
            let message = format!("this effect changes nothing: {reason}");
            context.report(Diagnostic::new(Code::UselessEffect, modifier.span, message).hint(fix));
        } else if applies_once_of_many(modifier, draft, ordered, ranges) {
            let message = format!(
                "this applies once, however many of `{}` are owned",
                draft.specs[modifier.owner].id
            );
            let mut warning = Diagnostic::new(Code::EffectOnce, modifier.span, message)
                .hint("to apply it for every one, write `each` in place of `effect`");
            let spec = draft.specs[modifier.owner];
            if spec.common().effect.len() == 1
                && spec.goods().is_some_and(|goods| goods.each.is_empty())
            {
                warning = warning.fix(spec.common().effect.key, "each");
            }
            context.report(warning);
        }
    }
}

fn applies_once_of_many(
    modifier: &Modifier,
    draft: &Draft,
    ordered: &Ordered,
    ranges: &Ranges,
) -> bool {
    let limit = ranges.eval(&ordered.program.things[modifier.owner].limit).high;
    let is_fixed = matches!(ordered.folder.fold(&modifier.amount), Expr::Const(_));
    modifier.per == Per::Once
        && is_fixed
        && limit > Num::ONE
        && draft.specs[modifier.owner].goods().is_some()
}
