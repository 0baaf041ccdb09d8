//! Tunes one number, by halving the gap between a value that falls short and one that does not.

use clicker_compiler::pacing::Dial;

use super::judge::{Judged, SoFar, Stop};
use super::search::{distance, turn};
use super::{Found, Tuner};
use crate::report::Check;

const MOST_TRIALS: usize = 15;
const MARGIN: f64 = 0.04;
/// Values whose logarithms are this close are as good as one.
const NEAR_ENOUGH: f64 = 0.08;

impl Tuner<'_> {
    /// It plays the theme's own seeds, since one number cannot be fitted to their luck.
    pub(super) fn bisect(&self, dial: &Dial, before: &Judged) -> Option<Found> {
        let failing =
            || before.figures.iter().enumerate().filter(|(_, figure)| figure.verdict.has_failed());
        let target = failing().find(|(_, figure)| matches!(figure.verdict.check, Check::Target(_)));
        // With no rule or target at fault, it is the goal that is out of reach.
        let lead = target.or_else(|| failing().max_by(|a, b| a.1.off.total_cmp(&b.1.off)));
        let mut best: Option<Found> = None;
        let mut falls_short = |value: f64, may_stop: bool| {
            let is_known = |so_far: &SoFar| {
                may_stop
                    && so_far.miss > 0.0
                    && lead.is_some_and(|(_, lead)| so_far.off(lead).is_some())
            };
            let judged = match self.try_values(&[value], (self.own_seeds(), MARGIN), &is_known) {
                Some(Ok(judged)) => self.confirm(&[value], judged),
                Some(Err(Stop::Known(so_far))) => {
                    return Some(lead.is_some_and(|(_, lead)| {
                        so_far.off(lead).unwrap_or(0.0) * lead.off > 0.0
                    }));
                }
                Some(Err(Stop::Cancelled)) => return None,
                None => return Some(false),
            };
            let off = |index: usize| judged.figures[index].off;
            // Any other failing figure that this number has moved the right way may need more of it.
            let is_on_its_way = |(index, was): (usize, &crate::report::Figure)| {
                off(index) * was.off > 0.0 && off(index).abs() < was.off.abs()
            };
            let is_short = match lead {
                Some((index, lead)) if off(index) != 0.0 => off(index) * lead.off > 0.0,
                Some(_) => judged.losses.is_empty() && failing().any(is_on_its_way),
                None => judged.goal_time.is_none(),
            };
            let rank = |found: &Found| {
                (
                    !found.judged.passes,
                    found.judged.figures.iter().any(|figure| figure.verdict.has_failed()),
                    (found.judged.miss * 100.0).round(),
                    distance(dial, found.values[0]).abs(),
                )
            };
            let found = Found { values: vec![value], judged };
            let is_no_worse = found.judged.goal_time.is_some() || before.goal_time.is_none();
            if is_no_worse && best.as_ref().is_none_or(|best| rank(&found) < rank(best)) {
                best = Some(found);
            }
            Some(is_short)
        };
        let mut search = || {
            let mut near = dial.value.clamp(dial.range[0], dial.range[1]);
            let ends = dial.range.into_iter().filter(|&end| end != dial.value);
            let mut bracket = None;
            for end in ends.clone() {
                if bracket.is_none() && !falls_short(end, true)? {
                    bracket = Some(end);
                }
            }
            let Some(mut far) = bracket else {
                // What is wanted may lie in a dip between the ends.
                for share in [1.0, 0.5, 0.25] {
                    for end in ends.clone() {
                        falls_short(
                            turn(dial, near, share * (distance(dial, end) - distance(dial, near))),
                            false,
                        )?;
                    }
                }
                return Some(());
            };
            while self.tried() < MOST_TRIALS - 1 {
                let gap = distance(dial, far) - distance(dial, near);
                let between = if near.min(far) > 0.0 {
                    turn(dial, near, gap / 2.0)
                } else {
                    turn(dial, near.midpoint(far), 0.0)
                };
                if gap.abs() < NEAR_ENOUGH || between == near || between == far {
                    break;
                }
                *if falls_short(between, true)? { &mut near } else { &mut far } = between;
            }
            // Every trial may have been cut short, and there must be figures to show.
            falls_short(far, false).map(drop)
        };
        search();
        best
    }
}
