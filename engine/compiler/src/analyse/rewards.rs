//! Finds resets that wipe out their own reward.

use std::collections::HashSet;

use clicker_game::ir::{Clear, Expr, Kind, Thing};

use crate::context::Context;
use crate::lower::Lowered;
use crate::model::Spec;
use crate::{Code, Diagnostic, suggest};

/// Only what a group takes along is reported. What is named by its id is meant.
pub(super) fn report(context: &mut Context, lowered: &Lowered) {
    let things = &lowered.program.things;
    for (index, written) in lowered.things.iter().enumerate() {
        let Spec::Reset(reset) = written.spec else { continue };
        let Some(named) = &reset.clears else { continue };
        let named: HashSet<_> = named.iter().collect();
        let mut rewards = lowered.prestige_stocks(index);
        rewards.retain(|&stock| {
            !named.contains(&things[lowered.program.stocks[stock as usize].thing as usize].id)
        });
        let is_reward = |thing: &Thing| {
            let mut prices = thing.offer.iter().flat_map(|offer| &offer.price);
            match thing.kind {
                Kind::Currency => thing.stock.is_some_and(|stock| rewards.contains(&stock)),
                _ => prices.any(|share| rewards.contains(&share.stock)),
            }
        };
        let is_sure = |clear: &&Clear| clear.is_kept == Expr::default();
        let cleared =
            things[index].clears.iter().filter(is_sure).map(|c| &things[c.thing as usize]);
        let lost = cleared.filter(|thing| is_reward(thing) && !named.contains(&thing.id));
        let lost: Vec<_> = lost.map(|thing| &*thing.id).collect();
        if !lost.is_empty() {
            let (id, list) = (written.id, suggest::list(&lost, "and"));
            let message = format!("`{id}` clears its own reward, or what that buys: {list}");
            let quoted: Vec<_> = lost.iter().map(|id| format!("\"{id}\"")).collect();
            let spare = match reset.keeps {
                None => format!("spare each: keeps = [{}]", quoted.join(", ")),
                Some(_) => "add each to `keeps`".into(),
            };
            let fix = format!("{spare}; or if it is meant, name each in `clears`");
            let span = written.node.get("clears").span;
            context.report(Diagnostic::new(Code::ClearsReward, span, message).hint(fix));
        }
    }
}
