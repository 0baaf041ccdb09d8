//! Puts free workers to work, and moves one to where it is worth more.

use clicker_game::ir::{self, Job};
use clicker_game::{Game, ThingId};

use super::economy::Economy;
use super::shop::Shop;

/// A smaller rise in the economy's worth is not worth the trouble.
const LEAST_GAIN: f64 = 0.01;

/// Jobs, each with the number of workers that it is to have, in the order in which to set them.
pub(super) type Staffing = Vec<(ThingId, u64)>;

/// The best single change, if any is for the better.
pub(super) fn best<'t>(
    shop: &Shop<'t>,
    game: &mut Game<'t>,
    economy: &Economy,
) -> Option<Staffing> {
    let jobs = shop
        .catalogue
        .jobs
        .iter()
        .filter_map(|&id| Some((id, shop.program.things[id].job.as_ref()?)));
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
        let others = jobs
            .clone()
            .filter(|&(from, job)| from != to && job.staff == *staff && workers(from) > 0);
        changes.extend(
            others.map(|(from, _)| {
                vec![(from, workers(from) - 1), (to, workers(to).saturating_add(1))]
            }),
        );
    }
    changes.first()?;
    let to_beat = economy.worth(shop, game) + LEAST_GAIN;
    let worths = changes.into_iter().filter_map(|change| {
        let worth = game.rehearse(|game| {
            change.iter().try_for_each(|&(job, workers)| game.assign(job, workers)).ok()?;
            Some(economy.worth(shop, game))
        })?;
        let takes_a_free_one = change.len() == 1 && worth > to_beat - LEAST_GAIN;
        (worth > to_beat || takes_a_free_one).then_some((worth, change))
    });
    worths.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, change)| change)
}
