//! How far a candidate is from passing.

use std::ops::Range;

use clicker_compiler::Theme;

use super::frozen::{Frozen, goal_time};
use crate::play::{Playthrough, Shop, Who, ticks};
use crate::report::{Check, Figure, NEVER, figures, judge, outside, passes};
use crate::study::{Brief, Games, Study};

/// A trial is looked at each time that it has grown longer by this factor.
const LOOK_FACTOR: f64 = 1.25;

pub(super) struct Judged {
    /// 0 if nothing is missed. Each miss adds the logarithm of its factor.
    pub(super) miss: f64,
    pub(super) passes: bool,
    pub(super) figures: Vec<Figure>,
    pub(super) goal_time: Option<f64>,
    /// The ways in which the game has become a lesser one.
    pub(super) losses: Vec<String>,
}

/// What is known of the targets while a trial is being played.
pub(super) struct SoFar {
    /// For each whose side is known, at least how far [`outside`] it is.
    targets: Vec<(Who, usize, f64)>,
    /// At least what the whole trial will miss by.
    pub(super) miss: f64,
}

impl SoFar {
    pub(super) fn off(&self, figure: &Figure) -> Option<f64> {
        let is_it = |&&(who, index, _): &&(Who, usize, f64)| {
            who == figure.who && matches!(figure.verdict.check, Check::Target(own) if own == index)
        };
        self.targets.iter().find(is_it).map(|target| target.2)
    }
}

/// Why a trial was not played to its end.
pub(super) enum Stop {
    Known(SoFar),
    Cancelled,
}

impl Frozen<'_> {
    /// Plays until `is_known`, or else to the end. `margin` asks for room to spare.
    pub(super) fn judge(
        &self,
        theme: &Theme,
        (seeds, margin): (Range<u64>, f64),
        is_known: &dyn Fn(&SoFar) -> bool,
    ) -> Result<Judged, Stop> {
        let shop = Shop::new(theme.rules(), theme.pacing());
        let mut games =
            Games::begin(&shop, &Brief::for_judging(&shop, seeds, Some(self.goal)), self.runner);
        let mut pause = shop.pacing.duration / 50.0;
        while !games.play_to(ticks(pause), self.runner) {
            let so_far = self.so_far(&shop, &games.runs, margin);
            if is_known(&so_far) {
                return Err(Stop::Known(so_far));
            }
            pause *= LOOK_FACTOR;
        }
        if (self.runner.is_cancelled)() {
            return Err(Stop::Cancelled);
        }
        Ok(self.weigh(&games.into_study(), margin))
    }

    pub(super) fn weigh(&self, study: &Study, margin: f64) -> Judged {
        let (figures, (lost, losses)) = (figures(study, margin), self.losses(study, margin));
        Judged {
            miss: figures.iter().map(|figure| figure.off.abs()).sum::<f64>() + lost,
            passes: losses.is_empty() && passes(study, &judge(study)),
            figures,
            goal_time: goal_time(study),
            losses,
        }
    }

    fn so_far(&self, shop: &Shop, runs: &[Playthrough], margin: f64) -> SoFar {
        // The median, if what has not happened yet were to happen now, and if it never did.
        let bounds = |who: Who, time: &dyn Fn(&Playthrough) -> Option<u64>| {
            let own = || runs.iter().filter(|run| run.who == who);
            [true, false].map(|is_now| {
                let times =
                    own().map(|run| if is_now { time(run).or(Some(run.now())) } else { time(run) });
                crate::report::Spread::of_times(times.collect()).median
            })
        };
        let mut targets = Vec::new();
        for who in shop.judges() {
            for (index, target) in shop.checks(who).targets.iter().enumerate() {
                let [soonest, latest] = bounds(who, &|run| run.log.targets[index]);
                let [least, most] =
                    [soonest, latest].map(|time| outside(time, target.window, margin));
                let off = match latest {
                    _ if least > 0.0 => least.min(NEVER),
                    Some(_) if most < 0.0 || least == most => most,
                    _ => continue,
                };
                targets.push((who, index, off));
            }
        }
        let [soonest, _] = bounds(shop.judges()[0], &|run| run.log.goal);
        let late = self
            .goal_window
            .map_or(0.0, |window| outside(soonest, window, margin).clamp(0.0, NEVER / 2.0));
        SoFar {
            miss: targets.iter().map(|target| target.2.abs()).sum::<f64>() + 2.0 * late,
            targets,
        }
    }

    /// Whether `clicker balance` would pass, with a goal that it works out afresh.
    pub(super) fn passes_afresh(&self, theme: &Theme, seeds: Range<u64>) -> bool {
        let shop = Shop::new(theme.rules(), theme.pacing());
        shop.pacing.goal.is_some() || {
            let study = Study::play(&shop, &Brief::for_judging(&shop, seeds, None), self.runner);
            !(self.runner.is_cancelled)() && passes(&study, &judge(&study))
        }
    }
}
