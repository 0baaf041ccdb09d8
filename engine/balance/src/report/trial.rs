//! Tries a change of price on a few seeds, so that advice can say what came of it.

use clicker_compiler::pacing::Rule;
use clicker_game::ir::{Binary, Expr, Program};
use clicker_game::{Rules, ThingId};

use super::measure::{Check, EARLY, Measure, measure};
use super::verdicts::Verdict;
use crate::Bot;
use crate::play::{Shop, Until, Who, ticks};
use crate::runner::Runner;
use crate::study::{Brief, Games, Study};

const SEEDS: usize = 3;
/// A game of more purchases than this is slow to play, so one change is tried on one seed.
const HEAVY_PURCHASES: usize = 3_000;
/// A figure must move by this share to count as having moved.
const LEAST_MOVE: f64 = 0.03;

pub(super) struct Trial {
    pub(super) thing: ThingId,
    /// The figure on the seeds that were tried. `None` is never.
    pub(super) before: Option<f64>,
    pub(super) after: f64,
}

/// Of `suspects`, the one whose price times `factor` moves a figure furthest the right way.
pub(super) fn best_trial(
    study: &Study<'_, '_>,
    (who, verdict): (Who, &Verdict),
    (suspects, factor): (&[ThingId], f64),
    runner: Runner<'_>,
) -> Option<Trial> {
    let logs = study.of(who)?;
    let (until, pause) = match verdict.check {
        Check::Target(index) => (Until::Target(index), u64::MAX),
        Check::Rule(
            Rule::FirstPurchase | Rule::FirstNovelty | Rule::FirstChoice | Rule::DeadTime,
        ) => (Until::Goal, EARLY.max(verdict.value.map_or(0, ticks))),
        Check::Rule(_) => (Until::Goal, u64::MAX),
    };
    let reach = match verdict.check {
        Check::Target(index) => logs[0].targets[index].unwrap_or(u64::MAX),
        Check::Rule(_) => logs[0].finish().min(pause),
    };
    let is_heavy =
        logs[0].purchases.get(HEAVY_PURCHASES).is_some_and(|purchase| purchase.tick < reach);
    let (seeds, tries) = if is_heavy { (1, 1) } else { (SEEDS.min(logs.len()), usize::MAX) };
    let has_rival = matches!(verdict.check, Check::Rule(Rule::Dominance | Rule::Lead));
    let players = if has_rival { vec![who, Bot::Cheapest.into()] } else { vec![who] };
    let few = players.iter().filter_map(|&who| Some((who, study.of(who)?[..seeds].to_vec())));
    let few = Study { logs: few.collect(), undefined: Vec::new(), ..*study };
    let figure = |study: &Study| match measure(study, who, verdict.check) {
        Measure::Value(value) => value,
        Measure::Skipped(_) => None,
    };
    let brief = Brief { who: players, seeds: 1..seeds as u64 + 1, goal: Some(study.goal), until };
    let before = figure(&few);
    let sign = if verdict.is_too_soon() { -1.0 } else { 1.0 };
    let mut to_beat = before.map_or(sign * f64::MAX, |before| sign * before - LEAST_MOVE * before);
    let mut best = None;
    for &thing in suspects.iter().take(tries) {
        let rules = repriced(study.shop.program, thing, factor);
        let shop = Shop::new(&rules, study.shop.pacing);
        let mut games = Games::begin(&shop, &brief, runner);
        games.play_to(pause, runner);
        if let Some(after) = figure(&games.into_study()).filter(|after| sign * after < to_beat) {
            (to_beat, best) = (sign * after, Some(Trial { thing, before, after }));
        }
    }
    best
}

/// The rules with a thing's `cost` multiplied, in its price and in whatever reads that.
fn repriced(program: &Program, thing: ThingId, factor: f64) -> Rules {
    let mut program = program.clone();
    let scale = |price: &mut Expr| {
        *price = Expr::Chain(
            std::mem::take(price).into(),
            vec![(Binary::Mul, Expr::Const(factor.into()))],
        );
    };
    if let Some(offer) = &mut program.things[thing].offer {
        for share in &mut offer.price {
            let formula = match share.amount {
                Expr::Slot(slot) => usize::from(slot).checked_sub(program.inputs),
                _ => None,
            };
            scale(formula.map_or(&mut share.amount, |index| &mut program.formulas[index]));
        }
        offer.geometric.iter_mut().flat_map(|curve| &mut curve.exact).for_each(scale);
    }
    program.into()
}
