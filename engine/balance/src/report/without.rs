//! What each thing is worth, by how much later the goal comes without it.

use clicker_game::Rules;
use clicker_game::ir::{self, Expr, Kind};
use rayon::prelude::*;
use serde::Serialize;

use super::Spread;
use crate::play::{Shop, Until};
use crate::study::{Brief, Study};
use crate::{Bot, Options};

#[derive(Serialize)]
pub(super) struct Omission {
    thing: String,
    /// How much later greedy reaches the goal. `None` if it never does.
    delay: Option<f64>,
}

/// Plays greedy again with each thing's limit at 0, so that it can be neither bought nor given.
pub(super) fn without_each(study: &Study, options: &Options) -> Vec<Omission> {
    let Shop { program, pacing, .. } = *study.shop;
    let goal_time = |rules: &Rules| {
        let seeds = 1..options.seeds.unwrap_or(pacing.seeds) + 1;
        let brief = Brief {
            bots: &[Bot::Greedy],
            seeds,
            goal: Some(study.goal),
            until: Until::Judged,
            is_cancelled: options.is_cancelled,
        };
        Spread::of(Study::play(&Shop::new(rules, pacing), &brief).of(Bot::Greedy)?, |log| log.goal)
            .median
    };
    let usual = goal_time(study.shop.rules);
    let can_go = |(_, thing): &(usize, &ir::Thing)| {
        !matches!(thing.kind, Kind::Currency | Kind::Milestone | Kind::Boost | Kind::Story)
            && !thing.hidden
    };
    let omissions =
        program.things.raw.par_iter().enumerate().filter(can_go).map(|(index, thing)| {
            let mut program = program.clone();
            program.things.raw[index].limit = Expr::default();
            if let Some(stock) = thing.stock {
                program.stocks[stock].cap = Expr::default();
            }
            let delay = goal_time(&program.into()).zip(usual).map(|(later, usual)| later - usual);
            Omission { thing: thing.id.clone(), delay }
        });
    let mut omissions: Vec<_> = omissions.collect();
    omissions.sort_by(|a, b| b.delay.unwrap_or(f64::MAX).total_cmp(&a.delay.unwrap_or(f64::MAX)));
    omissions
}
