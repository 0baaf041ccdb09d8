//! Puts free workers to work, and moves one to where it is worth more.

use clicker_game::ir::{self, Job, StockId};
use clicker_game::{Game, Num, ThingId};

use super::Plan;
use super::economy::Supply;
use super::pursuit::SUPPLY_SECONDS;
use crate::play::shop::Shop;

/// A smaller rise in the economy's worth is not worth the trouble.
pub(super) const LEAST_GAIN: f64 = 0.01;
/// What the income of a stock that the best aim lacks counts for, on top of its weight.
const FOCUS_WEIGHT: f64 = 6.0;
/// The share of its weight that a full store keeps.
const FULL_SHARE: f64 = 0.1;
/// Running dry outweighs any income, and so does a worker whom the goal needs.
const OVERRIDING: f64 = 1e3;

/// Jobs, each with the number of workers that it is to have, in the order in which to set them.
pub(crate) type Staffing = Vec<(ThingId, u64)>;

/// The logarithms of the incomes of `game`, weighed. It is the same from whichever side it is
/// seen, so changes that raise it never go round in a circle.
pub(super) fn worth(shop: &Shop, game: &Game, plan: &Plan) -> f64 {
    let power = |number: Num| number.max(1e-6.into()).log10().unwrap_or_default().to_f64();
    let of_stock = |(id, supply): (StockId, &Supply)| {
        let income = plan.economy.gross_income(shop, game, id);
        let weight = match plan.focus.contains(&id) {
            true => supply.weight + FOCUS_WEIGHT,
            false if supply.held.at_least(supply.cap) => supply.weight * FULL_SHARE,
            false => supply.weight,
        };
        let reserve = (-income * SUPPLY_SECONDS.into()).min(supply.cap / 2.0.into());
        let runs_dry = income.is_negative() && supply.held < reserve;
        weight * power(income) - if runs_dry { OVERRIDING * (7.0 + power(-income)) } else { 0.0 }
    };
    let jobs = plan.route.ends().filter(|&(id, _)| shop.program.things[id].job.is_some());
    let needed = jobs.map(|(job, mark)| OVERRIDING * game.count(job).min(mark).to_f64());
    plan.economy.stocks.iter_enumerated().map(of_stock).chain(needed).sum()
}

/// The best single change, if any is for the better.
pub(super) fn best<'t>(shop: &Shop<'t>, game: &mut Game<'t>, plan: &Plan) -> Option<Staffing> {
    if let Some(task) = plan.task.filter(|&task| game.count(task).is_zero()) {
        return Some(vec![(task, 1)]);
    }
    let job_of = |id: ThingId| Some((id, shop.program.things[id].job.as_ref()?));
    let busy = plan.task.and_then(job_of).map(|(_, job)| job.staff);
    let jobs = shop.catalogue.jobs.iter().copied().filter_map(job_of);
    let jobs = jobs.filter(|(id, job)| Some(job.staff) != busy && !plan.shunned.contains(id));
    let manned: Vec<_> = jobs.clone().filter(|&(id, _)| !game.count(id).is_zero()).collect();
    let workers = |id| game.count(id).to_f64() as u64;
    let mut changes = Vec::new();
    for (to, Job { staff, available, .. }) in jobs.clone().filter(|&(id, _)| game.is_on_offer(id)) {
        // Half of those who are free at a time, so that a crowd takes few moves and is still shared out.
        let free = ir::eval(game, available).to_f64() as u64;
        if free > 0 {
            changes.push(vec![(to, workers(to).saturating_add(free.div_ceil(2)))]);
            changes.push(vec![(to, workers(to).saturating_add(1))]);
            continue;
        }
        let others =
            manned.iter().copied().filter(|&(from, job)| from != to && job.staff == *staff);
        changes.extend(
            others.map(|(from, _)| {
                vec![(from, workers(from) - 1), (to, workers(to).saturating_add(1))]
            }),
        );
    }
    changes.first()?;
    let to_beat = worth(shop, game, plan) + LEAST_GAIN;
    let worths = changes.into_iter().filter_map(|change| {
        let after = game.rehearse(|game| {
            change.iter().try_for_each(|&(job, workers)| game.assign(job, workers)).ok()?;
            Some(worth(shop, game, plan))
        })?;
        let takes_a_free_one = change.len() == 1 && after > to_beat - LEAST_GAIN;
        if after > to_beat || takes_a_free_one { Some((after, change)) } else { None }
    });
    worths.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, change)| change)
}
