//! What each thing is worth, by how much later the goal comes without it.

use clicker_game::ir::{Expr, Kind};
use serde::Serialize;

use super::Spread;
use crate::play::{Log, Shop, Until, Who};
use crate::runner::Runner;
use crate::study::{Brief, Study};

#[derive(Serialize)]
pub(super) struct Omission {
    thing: String,
    /// How much later the goal comes. `None` if time runs out first.
    delay: Option<f64>,
}

/// Plays again with each thing's limit at 0, so that it can be neither bought nor given.
pub(super) fn without_each(study: &Study<'_, '_>, seeds: u64, runner: Runner<'_>) -> Vec<Omission> {
    let Shop { program, pacing, .. } = *study.shop;
    let who: Who = study.shop.judges()[0];
    let brief =
        Brief { who: vec![who], seeds: 1..seeds + 1, goal: Some(study.goal), until: Until::Goal };
    let goal_time = |logs: Option<&[Log]>| Spread::of(logs?, |log| log.goal).median;
    let usual = goal_time(Study::play(study.shop, &brief, runner.silent()).of(who));
    let mut omissions = Vec::new();
    for (id, thing) in program.things.iter_enumerated() {
        (runner.progress)(usize::from(id) as f64 / program.things.len() as f64);
        if thing.hidden
            || matches!(thing.kind, Kind::Currency | Kind::Milestone | Kind::Boost | Kind::Story)
        {
            continue;
        }
        let mut program = program.clone();
        program.things[id].limit = Expr::default();
        if let Some(stock) = thing.stock {
            program.stocks[stock].cap = Expr::default();
        }
        let rules = program.into();
        let shop = Shop::new(&rules, pacing);
        let later = goal_time(Study::play(&shop, &brief, runner.silent()).of(who));
        let delay = later.zip(usual).map(|(later, usual)| later - usual);
        omissions.push(Omission { thing: thing.id.clone(), delay });
    }
    omissions.sort_by(|a, b| b.delay.unwrap_or(f64::MAX).total_cmp(&a.delay.unwrap_or(f64::MAX)));
    omissions
}
