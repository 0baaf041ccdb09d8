//! Searches for numbers that meet a theme's rules and targets, moving as little as it can.

mod account;
mod edit;
mod judge;
mod search;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clicker_compiler::{FileError, Files, Sources, Theme};

use crate::report::clock;
use edit::{Edited, Editor, spell};
use judge::{Frozen, Judged, passes_unfrozen};
use search::Search;

const ROUNDS: usize = 700;
/// The search plays seeds from here, and the theme's own confirm what it finds.
const FIRST_SEARCH_SEED: u64 = 1_000_001;

/// What the tuner found.
#[non_exhaustive]
pub struct Tuning {
    /// Whether the theme passes with `changes`. If not, they are the nearest miss.
    pub passes: bool,
    /// The numbers that it would move.
    pub changes: Vec<Change>,
    /// The rules, the targets and the goal, on seeds that it did not search with.
    pub figures: Vec<Change>,
    /// What still fails.
    pub misses: Vec<String>,
    /// Each file that the changes are in.
    pub files: Vec<Rewrite>,
    /// How many candidates were played.
    pub tried: usize,
}

/// A file with the new numbers in it.
#[non_exhaustive]
pub struct Rewrite {
    /// Where it is.
    pub path: PathBuf,
    /// Its bytes as they were read.
    pub old: Vec<u8>,
    /// Its bytes as they would be.
    pub new: Vec<u8>,
}

/// A number or a figure, before and after.
#[non_exhaustive]
pub struct Change {
    /// Its path or its name.
    pub name: String,
    /// As it was.
    pub before: String,
    /// As it would be.
    pub after: String,
}

/// Tunes the theme that was compiled from `path`. `progress` is told the share of the search done.
pub fn tune(
    files: &(dyn Files + Sync),
    path: &Path,
    theme: &Theme,
    sources: &Sources,
    progress: &dyn Fn(f64),
) -> Result<Tuning, FileError> {
    let dials = &theme.pacing().dials;
    let editor = Editor::new(files, sources, dials);
    let compile = |values: &[f64]| {
        clicker_compiler::compile_rules(&Edited { editor: &editor, values }, path).theme
    };
    let own_seeds = || 1..theme.pacing().seeds + 1;
    let frozen = Frozen::of(theme, own_seeds());
    let confirm = |theme: &Theme| {
        let mut judged = frozen.judge(theme, own_seeds(), 0.0);
        judged.passes = judged.passes && passes_unfrozen(theme, own_seeds());
        judged
    };

    let before = confirm(theme);
    let mut values: Vec<_> = dials.iter().map(|dial| dial.value).collect();
    let (mut after, tried) = (None, std::sync::atomic::AtomicUsize::new(0));
    let mut search = Search::new(dials);
    let (mut rounds, mut attempt) = (0, 0);
    while !before.passes
        && !dials.is_empty()
        && rounds < ROUNDS
        && !after.as_ref().is_some_and(|after: &Judged| after.passes)
    {
        // Each find that the theme's own seeds refute asks for more seeds and more room to spare.
        let (seeds, margin) = (3 + 2 * attempt.min(4), 0.04 + 0.02 * attempt.min(8) as f64);
        let miss = |values: &[f64]| {
            tried.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            let judge = |theme| {
                frozen.judge(&theme, FIRST_SEARCH_SEED..FIRST_SEARCH_SEED + seeds, margin).miss
            };
            compile(values).map_or(f64::INFINITY, judge)
        };
        search.restart(&miss);
        loop {
            search.round(&miss);
            rounds += 1 + attempt.min(4) as usize / 2;
            progress(rounds as f64 / ROUNDS as f64);
            if search.best.miss == 0.0 || rounds >= ROUNDS {
                break;
            }
        }
        let untrimmed = search.best.values.clone();
        if search.best.miss == 0.0 {
            search.trim(&miss);
        }
        for found in [search.best.values.clone(), untrimmed] {
            let Some(judged) = compile(&found).map(|theme| confirm(&theme)) else { continue };
            let best = after.as_ref().unwrap_or(&before);
            if !best.passes && (judged.passes || judged.miss < best.miss) {
                (values, after) = (found, Some(judged));
            }
        }
        attempt += 1;
    }

    let after = after.as_ref().unwrap_or(&before);
    let moved = || dials.iter().zip(&values).filter(|(dial, value)| dial.value != **value);
    let paths: BTreeSet<_> = moved().map(|(dial, _)| sources.locate(dial.span).path).collect();
    let edited = Edited { editor: &editor, values: &values };
    let unedited = Edited { editor: &editor, values: &[] };
    let change = |(dial, &value): (&clicker_compiler::pacing::Dial, &f64)| Change {
        name: dial.path.clone(),
        before: sources.text(dial.span).into(),
        after: spell(value),
    };
    Ok(Tuning {
        passes: after.passes,
        changes: moved().map(change).collect(),
        figures: figures(&before, after),
        misses: misses(after),
        files: paths
            .into_iter()
            .map(|path| {
                let (old, new) = (unedited.read(path, u64::MAX)?, edited.read(path, u64::MAX)?);
                Ok(Rewrite { path: path.into(), old, new })
            })
            .collect::<Result<_, _>>()?,
        tried: tried.into_inner(),
    })
}

fn figures(before: &Judged, after: &Judged) -> Vec<Change> {
    let verdicts = before.verdicts.all().zip(after.verdicts.all());
    let figures = verdicts.map(|((name, before), (_, after))| Change {
        name: name.into(),
        before: before.measured.clone(),
        after: after.measured.clone(),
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
    let failed = judged.verdicts.all().filter(|(_, verdict)| verdict.has_failed());
    let failed = failed.map(|(name, verdict)| {
        format!("{name}: {}, and {} is wanted", verdict.measured, verdict.allowed)
    });
    let mut misses: Vec<_> = failed.chain(judged.shrinkage.iter().cloned()).collect();
    if !judged.passes && misses.is_empty() {
        let cause = match judged.goal_time {
            Some(_) => "the rules hold for the old goal but not for the new income; state a `goal`",
            None => "greedy never reaches the goal",
        };
        misses.push(cause.into());
    }
    misses
}
