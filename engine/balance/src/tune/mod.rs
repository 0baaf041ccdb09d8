//! Searches for numbers that meet a theme's rules and targets, moving as little as it can.

mod account;
mod bisect;
mod frozen;
mod judge;
mod order;
mod repair;
mod search;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use clicker_compiler::Theme;
use clicker_compiler::edit::{self, Rewrite, ThemeWriter};
use clicker_compiler::pacing::Dial;

use crate::Options;
use crate::numbers::{Source, with_settings};
use crate::play::Shop;
use crate::report::{Check, Figure, clock};
use crate::runner::Runner;
use crate::study::{Brief, Study};
use clicker_compiler::pacing::Rule;
use frozen::Frozen;
use judge::{Judged, SoFar, Stop};
use search::Search;

const ROUNDS: usize = 700;
/// The search plays seeds from here, and the theme's own confirm what it finds.
const FIRST_SEARCH_SEED: u64 = 1_000_001;

/// What the tuner found.
pub struct Tuning {
    /// Whether the theme passes with `changes`. If not, they are the nearest miss.
    pub passes: bool,
    /// The numbers that it would move.
    pub changes: Vec<Change>,
    /// The rules, the targets and the goal.
    pub figures: Vec<Change>,
    /// Which seeds those are from, in words.
    seeds: &'static str,
    /// What still fails.
    pub misses: Vec<String>,
    /// The ways in which `changes` make it a lesser game, which the tuner may not do.
    pub losses: Vec<String>,
    /// Each file that the changes are in.
    pub files: Vec<Rewrite>,
    /// How many candidates were played.
    pub tried: usize,
}

/// A number or a figure, before and after.
pub struct Change {
    /// Its path or its name.
    pub name: String,
    /// As it was.
    pub before: String,
    /// As it would be.
    pub after: String,
}

struct Tuner<'a> {
    writer: &'a ThemeWriter,
    dials: &'a [Dial],
    frozen: Frozen<'a>,
    seeds: u64,
    tried: AtomicUsize,
    progress: &'a (dyn Fn(f64) + Sync),
}

struct Found {
    values: Vec<f64>,
    judged: Judged,
}

/// Tunes the theme whose text `writer` has. Of `options` it heeds `progress`, and `is_cancelled`,
/// on which it gives the best so far. `None` if that came before the theme itself had been played.
pub fn tune(theme: &Theme, writer: &ThemeWriter, options: &Options) -> Option<Tuning> {
    let runner = Runner::threaded(options.is_cancelled);
    let has_own_dials = theme.pacing().has_own_dials;
    let repairs = if has_own_dials {
        Vec::new()
    } else {
        repair::back_in_line(Source { theme, writer }, runner)
    };
    if repairs.is_empty() {
        return search_from(theme, writer, options).map(|(tuning, _)| tuning);
    }
    let repaired = with_settings(writer, &repairs).ok()?;
    let (mut tuning, after) = search_from(&repaired.compile().theme?, &repaired, options)?;
    for repair in repairs.iter().rev() {
        let name = repair.path.join(".");
        let moved_on = tuning.changes.iter().position(|change| change.name == name);
        let after =
            moved_on.map_or(repair.value.clone(), |index| tuning.changes.remove(index).after);
        let before = writer.get(&repair.keys())?.text.into();
        tuning.changes.insert(0, Change { name, before, after });
    }
    tuning.figures = figures(&judged_as_it_is(theme, runner).1, &after);
    Some(tuning)
}

fn judged_as_it_is<'a>(theme: &Theme, runner: Runner<'a>) -> (Frozen<'a>, Judged) {
    let shop = Shop::new(theme.rules(), theme.pacing());
    let study =
        Study::play(&shop, &Brief::for_judging(&shop, 1..theme.pacing().seeds + 1, None), runner);
    let frozen = Frozen::of(&study, runner);
    let judged = frozen.weigh(&study, 0.0);
    (frozen, judged)
}

/// Whether the ending is never reached, or a target for it is met too late.
fn is_too_slow(theme: &Theme, judged: &Judged) -> bool {
    let goal = theme.pacing().goal.as_ref().map(|(words, _)| words);
    judged.goal_time.is_none()
        || judged.figures.iter().any(|figure| Some(&figure.key) == goal && figure.off > 0.0)
}

fn search_from(theme: &Theme, writer: &ThemeWriter, options: &Options) -> Option<(Tuning, Judged)> {
    let pacing = theme.pacing();
    let (frozen, before) = judged_as_it_is(theme, Runner::threaded(options.is_cancelled));
    if (options.is_cancelled)() {
        return None;
    }
    let mut dials = pacing.dials.clone();
    let seeds = pacing.seeds;
    let tuner = Tuner {
        writer,
        dials: &pacing.dials,
        frozen,
        seeds,
        tried: 0.into(),
        progress: options.progress,
    };
    let mut start: Vec<_> = dials.iter().map(|dial| dial.value).collect();
    if !pacing.has_own_dials && !before.passes {
        let is_out_of_reach =
            |it: &Figure| matches!(it.verdict.check, Check::Rule(Rule::OutOfReach)) && it.off > 0.0;
        if before.figures.iter().any(is_out_of_reach) {
            start = tuner.squeezed(&before).unwrap_or(start);
        }
        let may_rise = !is_too_slow(theme, &before);
        for (dial, &start) in dials.iter_mut().zip(&start) {
            dial.range[0] *= start / dial.value;
            dial.range[1] = if may_rise { dial.range[1] } else { dial.value };
        }
    }
    let (found, seeds) = match &dials[..] {
        _ if before.passes || dials.is_empty() => (None, "the theme's seeds"),
        [dial] => (tuner.bisect(dial, &before), "the theme's seeds"),
        _ => tuner.search(&dials, &start, &before),
    };

    let (values, after) =
        found.as_ref().map_or((&[][..], &before), |found| (&found.values, &found.judged));
    let changes = tuner.moved(values).map(|(dial, value)| Change {
        name: dial.path.clone(),
        before: writer
            .get(&dial.keys())
            .map_or_else(|| edit::number(dial.value), |it| it.text.into()),
        after: edit::number(value),
    });
    let tuning = Tuning {
        passes: after.passes,
        changes: changes.collect(),
        figures: figures(&before, after),
        seeds,
        misses: misses(after),
        losses: after.losses.clone(),
        files: tuner.written(values).map(|writer| writer.rewrites()).unwrap_or_default(),
        tried: tuner.tried(),
    };
    Some((tuning, found.map_or(before, |found| found.judged)))
}

impl Tuner<'_> {
    fn own_seeds(&self) -> Range<u64> {
        1..self.seeds + 1
    }

    fn tried(&self) -> usize {
        self.tried.load(Ordering::Relaxed)
    }

    fn moved(&self, values: &[f64]) -> impl Iterator<Item = (&Dial, f64)> {
        self.dials.iter().zip(values.iter().copied()).filter(|(dial, value)| dial.value != *value)
    }

    fn written(&self, values: &[f64]) -> Option<ThemeWriter> {
        let changes: Vec<_> =
            self.moved(values).map(|(dial, value)| (dial.keys(), edit::number(value))).collect();
        let mut writer = self.writer.clone();
        writer.set_all(&changes).ok()?;
        Some(writer)
    }

    fn compile(&self, values: &[f64]) -> Option<Theme> {
        self.written(values)?.compile().theme
    }

    /// `None` if they are out of the author's order, or the theme does not compile with them.
    fn try_values(
        &self,
        values: &[f64],
        terms: (Range<u64>, f64),
        is_known: &dyn Fn(&SoFar) -> bool,
    ) -> Option<Result<Judged, Stop>> {
        if (self.frozen.runner.is_cancelled)() {
            return Some(Err(Stop::Cancelled));
        }
        if !order::is_kept(self.dials, values) {
            return None;
        }
        self.tried.fetch_add(1, Ordering::Relaxed);
        Some(self.frozen.judge(&self.compile(values)?, terms, is_known))
    }

    /// A pass on the theme's own seeds stands only if `clicker balance` would agree.
    fn confirm(&self, values: &[f64], judged: Judged) -> Judged {
        let agrees = |theme| self.frozen.passes_afresh(&theme, self.own_seeds());
        Judged { passes: judged.passes && self.compile(values).is_some_and(agrees), ..judged }
    }

    /// Gives what it found, and the seeds that its figures are from.
    fn search(
        &self,
        dials: &[Dial],
        start: &[f64],
        before: &Judged,
    ) -> (Option<Found>, &'static str) {
        let is_cancelled = self.frozen.runner.is_cancelled;
        let mut search = Search::new(dials, start);
        let mut rounds = 0;
        let mut best = None::<Found>;
        let unconfirmed = Mutex::new(None::<Found>);
        for attempt in 0_u64.. {
            // Each find that the theme's own seeds refute asks for more seeds and more room to spare.
            let seeds = FIRST_SEARCH_SEED..FIRST_SEARCH_SEED + 3 + 2 * attempt.min(4);
            let margin = 0.04 + 0.02 * attempt.min(8) as f64;
            let miss = |values: &[f64], to_beat: f64| {
                let tried = self
                    .try_values(values, (seeds.clone(), margin), &|so_far| so_far.miss > to_beat);
                let Some(Ok(judged)) = tried else { return f64::INFINITY };
                let miss = judged.miss;
                let mut kept = unconfirmed.lock().unwrap_or_else(PoisonError::into_inner);
                if miss < kept.as_ref().map_or(before.miss, |kept| kept.judged.miss) {
                    *kept = Some(Found {
                        values: values.into(),
                        judged: Judged { passes: false, ..judged },
                    });
                }
                miss
            };
            search.restart(&miss);
            loop {
                search.round(&miss);
                rounds += 1 + attempt.min(4) as usize / 2;
                (self.progress)(rounds as f64 / ROUNDS as f64);
                if search.best.miss == 0.0 || rounds >= ROUNDS || is_cancelled() {
                    break;
                }
            }
            let untrimmed = search.best.values.clone();
            if search.best.miss == 0.0 {
                search.trim(&miss);
            }
            for values in [search.best.values.clone(), untrimmed] {
                let Some(Ok(judged)) =
                    self.try_values(&values, (self.own_seeds(), 0.0), &|_| false)
                else {
                    continue;
                };
                let judged = self.confirm(&values, judged);
                if judged.passes {
                    return (Some(Found { values, judged }), "seeds that the search did not use");
                }
                if judged.miss < best.as_ref().map_or(before.miss, |best| best.judged.miss) {
                    best = Some(Found { values, judged });
                }
            }
            if rounds >= ROUNDS || is_cancelled() {
                break;
            }
        }
        match unconfirmed.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Some(found) if is_cancelled() => {
                (Some(found), "the search's own seeds, and not confirmed")
            }
            _ => (best, "seeds that the search did not use"),
        }
    }
}

fn figures(before: &Judged, after: &Judged) -> Vec<Change> {
    let figures = before.figures.iter().zip(&after.figures).map(|(before, after)| Change {
        name: before.name.clone(),
        before: before.verdict.measured.clone(),
        after: after.verdict.measured.clone(),
    });
    let time = |judged: &Judged| judged.goal_time.map_or("never".into(), clock);
    figures
        .chain([Change {
            name: "time to the goal".into(),
            before: time(before),
            after: time(after),
        }])
        .collect()
}

fn misses(judged: &Judged) -> Vec<String> {
    let failed = judged.figures.iter().filter(|figure| figure.verdict.has_failed());
    let failed = failed.map(|Figure { name, verdict, .. }| {
        format!("{name}: {}, and {} is wanted", verdict.measured, verdict.allowed)
    });
    let never =
        if judged.goal_time.is_none() { Some("the goal is never reached".into()) } else { None };
    let mut misses: Vec<_> = never.into_iter().chain(failed).collect();
    if !judged.passes && misses.is_empty() && judged.losses.is_empty() {
        misses.push("it is not confirmed on the theme's seeds, or its goal is an income that has moved; state a `goal`".into());
    }
    misses
}
