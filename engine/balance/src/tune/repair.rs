//! What comes before the search: faults that moving prices a little at a time would never mend.

use clicker_compiler::pacing::Dial;
use rayon::prelude::*;

use super::judge::Judged;
use super::{FIRST_SEARCH_SEED, Tuner, order};
use crate::numbers::{Outlier, Setting, Source, rounded, with_settings};
use crate::play::Shop;
use crate::report;
use crate::runner::Runner;
use crate::study::{Brief, Study};

/// Each price's ratio to the cheapest of its section is raised to one of these.
const SQUEEZES: [f64; 8] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.42, 0.35];

/// Puts each price that is far out of line where the game passes, or else where it likely was.
pub(super) fn back_in_line(source: Source, runner: Runner) -> Vec<Setting> {
    let mut settings = Vec::new();
    let outliers = source.outliers();
    let Some(before) = play(source, &[], runner) else { return settings };
    if let ([], [thing], false) = (&outliers[..], &before.unbought[..], before.passes) {
        let lower = source.with_fewer_zeros(*thing).into_iter().map(|(price, it)| price.set_to(it));
        let mends = |it: &Setting| {
            play(source, std::slice::from_ref(it), runner).is_some_and(|it| it.unbought.is_empty())
        };
        return lower.filter(mends).take(1).collect();
    }
    let is_a_slip = |it: &&Outlier| {
        !before.passes || it.is_out_of_order() || before.unbought.contains(&it.thing)
    };
    for outlier in outliers.iter().filter(is_a_slip) {
        let passes = |price: &f64| {
            let tried = [&settings[..], &[outlier.price.set_to(*price)]].concat();
            play(source, &tried, runner).is_some_and(|it| it.passes && it.unbought.is_empty())
        };
        let price = outlier.prices_to_try(source).into_iter().find(passes);
        settings.push(outlier.price.set_to(price.unwrap_or(outlier.likely)));
    }
    settings
}

struct Played {
    passes: bool,
    unbought: Vec<clicker_game::ThingId>,
}

fn play(source: Source, settings: &[Setting], runner: Runner) -> Option<Played> {
    let theme = with_settings(source.writer, settings).ok()?.compile().theme?;
    let shop = Shop::new(theme.rules(), theme.pacing());
    let study =
        Study::play(&shop, &Brief::for_judging(&shop, 1..theme.pacing().seeds + 1, None), runner);
    let unbought = if study.is_finished() { study.unbought() } else { Vec::new() };
    Some(Played { passes: report::passes(&study, &report::judge(&study)), unbought })
}

impl Tuner<'_> {
    /// Where to search from when the dearest things are out of reach: with prices closer together.
    pub(super) fn squeezed(&self, before: &Judged) -> Option<Vec<f64>> {
        let pairs = SQUEEZES.iter().flat_map(|&first| SQUEEZES.map(|rest| [first, rest]));
        let all: Vec<_> = pairs.map(|powers| squeeze(self.dials, powers)).collect();
        let seeds = FIRST_SEARCH_SEED..FIRST_SEARCH_SEED + 3;
        let misses = all.into_par_iter().filter_map(|values| {
            let judged =
                self.try_values(&values, (seeds.clone(), 0.0), &|so_far| so_far.miss > before.miss);
            Some((judged?.ok()?.miss, values))
        });
        let misses: Vec<_> = misses.collect();
        misses.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, values)| values)
    }
}

/// The first power is for generators, and the second for all else.
fn squeeze(dials: &[Dial], [first, rest]: [f64; 2]) -> Vec<f64> {
    let mut values: Vec<_> = dials.iter().map(|dial| dial.value).collect();
    for ladder in order::ladders(dials) {
        let power = if dials[ladder[0]].path.starts_with("generators.") { first } else { rest };
        let cheapest = ladder.iter().map(|&index| values[index]).fold(f64::MAX, f64::min);
        for index in ladder.into_iter().filter(|_| power < 1.0) {
            values[index] = rounded(cheapest * libm::pow(values[index] / cheapest, power)).ceil();
        }
    }
    values
}
