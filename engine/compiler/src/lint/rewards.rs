//! Finds resets that wipe out their own reward.

use std::collections::HashSet;

use clicker_game::ir::{Clear, Expr, Kind, Program, Thing};

use crate::diagnostics::{Context, suggest};
use crate::lower::{Draft, prestige_stocks};
use crate::model::Section;
use crate::{Code, Diagnostic};

/// Only what a group takes along is reported. What is named by its id is meant.
pub(super) fn report(context: &mut Context, draft: &Draft, program: &Program) {
    let things = &program.things;
    for (owner, spec) in draft.specs.iter_enumerated() {
        let Section::Reset(reset) = spec.section else { continue };
        let Some(clears) = &reset.clearing.clears else { continue };
        let named: HashSet<_> = clears.iter().map(|name| &*name.value).collect();
        let mut rewards = prestige_stocks(program, owner);
        rewards.retain(|&stock| !named.contains(&*things[program.stocks[stock].thing].id));
        let is_reward = |thing: &Thing| match thing.kind {
            Kind::Currency => thing.stock.is_some_and(|stock| rewards.contains(&stock)),
            _ => thing.price().iter().any(|share| rewards.contains(&share.stock)),
        };
        let is_sure = |clear: &&Clear| clear.is_kept == Expr::default();
        let cleared = things[owner].clears.iter().filter(is_sure).map(|clear| &things[clear.thing]);
        let lost = cleared.filter(|thing| is_reward(thing) && !named.contains(&*thing.id));
        let lost: Vec<_> = lost.map(|thing| &*thing.id).collect();
        if !lost.is_empty() {
            let id = spec.id;
            let list = suggest::list(&lost, "and");
            let message = format!("`{id}` clears its own reward, or what that buys: {list}");
            let quoted: Vec<_> = lost.iter().map(|id| format!("\"{id}\"")).collect();
            let spare = match reset.clearing.keeps {
                None => format!("spare each: keeps = [{}]", quoted.join(", ")),
                Some(_) => "add each to `keeps`".into(),
            };
            let fix = format!("{spare}; or if it is meant, name each in `clears`");
            context.report(Diagnostic::new(Code::ClearsReward, clears.span, message).hint(fix));
        }
    }
}
