//! Tries a piece of advice as the very edit that it recommends.

use clicker_compiler::edit::dotted;
use clicker_game::ThingId;
use serde::Serialize;

use super::figures::{Figure, NEVER, figures};
use super::spread::{Spread, middle_game};
use crate::Bot;
use crate::numbers::{Number, Source, with_settings};
use crate::play::{Shop, Until, Who};
use crate::runner::Runner;
use crate::study::{Brief, Study};

const FEW_SEEDS: usize = 3;
/// A game of more work than this is slow to play, so few changes are tried, on one seed first.
const HEAVY_WORK: u64 = 250_000;
const TRIES_IF_HEAVY: usize = 3;
/// Past this, each trial would take seconds, so only one is made.
const VERY_HEAVY_WORK: u64 = 500_000;
/// Of the changes that helped on a few seeds, so many are played on all.
const MOST_CONFIRMED: usize = 2;
/// The logarithm of the factor by which a figure must move to count as having moved.
const LEAST_MOVE: f64 = 0.03;

/// A change to the theme's text.
#[derive(Clone, Serialize)]
pub(super) struct Edit {
    /// Such as `generators.stand.cost`.
    path: String,
    /// The same, key by key.
    keys: Vec<String>,
    /// As TOML.
    before: String,
    after: String,
}

#[derive(Clone)]
pub(super) struct Proposal {
    pub(super) thing: ThingId,
    pub(super) number: Number,
    pub(super) value: f64,
    /// Whether that is a price, or else what a condition asks for.
    pub(super) is_price: bool,
}

/// What some games came to.
pub(super) struct Standing {
    pub(super) figures: Vec<Figure>,
    pub(super) length: Option<f64>,
    pub(super) passes: bool,
    /// All the figures' misses together.
    pub(super) miss: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Trials<'a, 's, 't> {
    pub(super) source: Source<'a>,
    pub(super) study: &'a Study<'s, 't>,
    pub(super) runner: Runner<'a>,
}

impl Standing {
    pub(super) fn of(study: &Study) -> Self {
        let figures = figures(study, 0.0);
        let unfinished =
            study.judges().filter(|(_, logs)| middle_game(logs).goal.is_none()).count();
        Self {
            miss: figures.iter().map(|figure| figure.off.abs()).sum::<f64>()
                + NEVER * unfinished as f64,
            passes: unfinished == 0 && !figures.iter().any(|figure| figure.verdict.has_failed()),
            length: Spread::of(study.main_games(), |log| log.goal).median,
            figures,
        }
    }

    /// Whether one figure is better, with no harm done to the rest. Undoing such a change never is.
    fn improves_on(&self, before: &Self, index: usize) -> bool {
        let was = before.figures[index].off;
        let now = self.figures[index].off;
        let is_better =
            was != 0.0 && (now == 0.0 || (now * was > 0.0 && now.abs() < was.abs() - LEAST_MOVE));
        let mut pairs = before.figures.iter().zip(&self.figures);
        is_better
            && self.miss < before.miss
            && pairs.all(|(was, now)| was.off != 0.0 || now.off == 0.0)
    }
}

impl Trials<'_, '_, '_> {
    pub(super) fn edit(self, proposal: &Proposal) -> Edit {
        let setting = proposal.number.set_to(proposal.value);
        let before = self.source.writer.get(&setting.keys()).map_or("", |it| it.text).into();
        Edit { path: dotted(&setting.keys()), keys: setting.path, before, after: setting.value }
    }

    /// With the report's own seeds, so that an author who makes the edit sees the same.
    pub(super) fn try_fully(self, proposal: &Proposal) -> Option<Standing> {
        self.play(proposal, self.seeds())
    }

    /// The proposal that does most good, of those that help the figure at `index`.
    pub(super) fn best(
        self,
        proposals: Vec<Proposal>,
        index: usize,
    ) -> Option<(Proposal, Standing)> {
        proposals.first()?;
        let is_heavy = self.work() > HEAVY_WORK;
        let seeds = if is_heavy { 1 } else { FEW_SEEDS.min(self.seeds()) };
        let few = self.study.logs.iter().map(|(who, logs)| (*who, logs[..seeds].to_vec()));
        let on_few =
            Standing::of(&Study { logs: few.collect(), undefined: Vec::new(), ..*self.study });
        let on_all = Standing::of(self.study);

        let tries = if self.is_very_heavy() { 1 } else { TRIES_IF_HEAVY };
        let tried = proposals.into_iter().take(if is_heavy { tries } else { usize::MAX });
        let mut tried: Vec<_> = tried.filter_map(|it| Some((self.play(&it, seeds)?, it))).collect();
        // A near miss may not show on so few seeds.
        tried.retain(|(after, _)| {
            after.improves_on(&on_few, index)
                || (on_few.figures[index].off == 0.0 && after.miss <= on_few.miss)
        });
        tried.sort_by(|a, b| a.0.miss.total_cmp(&b.0.miss));
        for (after, proposal) in tried.into_iter().take(MOST_CONFIRMED) {
            let after = if seeds == self.seeds() { after } else { self.try_fully(&proposal)? };
            if after.improves_on(&on_all, index) {
                return Some((proposal, after));
            }
        }
        None
    }

    /// Of the longest single game.
    fn work(self) -> u64 {
        self.study.logs.iter().map(|(_, logs)| logs[0].work).max().unwrap_or_default()
    }

    pub(super) fn is_very_heavy(self) -> bool {
        self.work() > VERY_HEAVY_WORK
    }

    fn seeds(self) -> usize {
        self.study.logs.first().map_or(0, |(_, logs)| logs.len())
    }

    fn play(self, proposal: &Proposal, seeds: usize) -> Option<Standing> {
        let writer =
            with_settings(self.source.writer, &[proposal.number.set_to(proposal.value)]).ok()?;
        let theme = writer.compile().theme.filter(|_| !(self.runner.is_cancelled)())?;
        let shop = Shop::new(theme.rules(), theme.pacing());
        let who = self.study.logs.iter().map(|&(who, _)| who);
        let who = who.filter(|who| !matches!(who, Who::Bot(Bot::Random | Bot::Idle))).collect();
        let goal = if seeds == self.seeds() { None } else { Some(self.study.goal) };
        let brief = Brief { who, seeds: 1..seeds as u64 + 1, goal, until: Until::Judged };
        Some(Standing::of(&Study::play(&shop, &brief, self.runner)))
    }
}
