//! The last touches to a draft: its ending, and whatever would not come before that.

use clicker_game::ThingId;

use super::draft::{Draft, ending_threshold, value_of};
use super::review::{FEW_SEEDS, Review};
use super::{Candidate, Pacer, schedule};
use crate::numbers::{Setting, Source, rounded, rounded_down};
use crate::play::{Goal, Shop, Until, ticks};
use crate::study::{Brief, Games};

const MOST_ROUNDS: usize = 6;
/// On the price of what was not worth buying.
const DISCOUNT: f64 = 0.2;
/// What would come too late is moved to between these shares of the length.
const LATE_GAME: [f64; 2] = [0.55, 0.88];

impl Pacer<'_> {
    /// With an `aim`, the ending is moved to whatever has been earned at that time.
    pub(super) fn mended(self, mut draft: Draft, mut aim: Option<f64>) -> Option<Candidate> {
        let mut best: Option<Candidate> = None;
        for _ in 0..MOST_ROUNDS {
            let ending = aim.and_then(|aim| self.ending_at(&draft, aim));
            draft = draft.with(ending.as_slice()).ok()?;
            let review = self.review_if_near(&draft);
            let too_dear = [&review.declined[..], &too_few(draft.source(), &review)].concat();
            let mut settings = cheaper(draft.source(), &too_dear);
            settings.extend(self.sooner(&draft, &review));
            let is_off = ending.is_some() && self.length_miss(review.length) > 0.0;
            if let Some(aim) = aim.as_mut().filter(|_| is_off) {
                *aim *= self.wish.length / review.length.unwrap_or(2.0 * *aim).max(*aim / 2.0);
            }
            let next = draft.with(&settings).ok()?;
            // A milestone that has been moved weighs nothing, so a later one that is as good is better.
            if best.as_ref().is_none_or(|best| review.broken <= best.review.broken) {
                best = Some(Candidate { draft, review });
            }
            if (settings.is_empty() && !is_off) || (self.runner.is_cancelled)() {
                break;
            }
            draft = next;
        }
        best
    }

    fn ending_at(self, draft: &Draft, time: f64) -> Option<Setting> {
        let ending = ending_threshold(draft.source()).filter(|it| !it.number.is_fixed)?;
        let value = match self.wish.visits {
            None => rounded(self.measured(draft, &[(time, &ending.measure)])[0]),
            Some(visits) => {
                let visit = schedule::visit_near(time, visits);
                let start = |visit| schedule::start_of_visit(visit, visits);
                // A game that is stopped in an absence is found at the start of the next visit.
                let absence = start(visit - 1).midpoint(start(visit));
                let back = self.measured(draft, &[(absence, &ending.measure)])[0];
                rounded_down(if ending.is_amount { 0.85 * back } else { back })
            }
        };
        Some(ending.number.set_to(value.floor().max(1.0)))
    }

    /// Lowers the numbers in the conditions that did not come true.
    fn sooner(self, draft: &Draft, review: &Review) -> Vec<Setting> {
        let source = draft.source();
        let late = review.unseen.iter().chain(&review.unreached_milestones);
        let mut thresholds: Vec<_> = late.filter_map(|&thing| source.threshold(thing)).collect();
        thresholds.retain(|it| !it.number.is_fixed && it.number.value > 1.0);
        let Some(length) = review.length.filter(|_| !thresholds.is_empty()) else {
            return Vec::new();
        };
        let [from, to] = LATE_GAME;
        let count = thresholds.len() as f64;
        let moments = thresholds.iter().zip(1..).map(|(threshold, number)| {
            (
                self.last_look_before(length * (from + (to - from) * f64::from(number) / count)),
                &*threshold.measure,
            )
        });
        let values = self.measured(draft, &Vec::from_iter(moments));
        let lowered = thresholds.iter().zip(values).map(|(threshold, value)| {
            let value = value.min(0.9 * threshold.number.value).floor().max(1.0);
            threshold.number.set_to(rounded_down(value))
        });
        lowered.collect()
    }

    /// For a player, a time in the absence before the last visit by then.
    fn last_look_before(self, time: f64) -> f64 {
        let Some(visits) = self.wish.visits else { return time };
        let last = schedule::visit_near(self.wish.length, visits) - 1;
        let visit = schedule::visit_near(time, visits).min(last).max(1);
        schedule::start_of_visit(visit - 1, visits)
            .midpoint(schedule::start_of_visit(visit, visits))
    }

    /// What each formula comes to at its time in the middle game. The times must be in order.
    fn measured(self, draft: &Draft, moments: &[(f64, &str)]) -> Vec<f64> {
        let mut pacing = draft.theme.pacing().clone();
        pacing.goal = None;
        let shop = Shop::new(draft.theme.rules(), &pacing);
        let seeds = 1..pacing.seeds.min(FEW_SEEDS) + 1;
        let brief = Brief {
            who: vec![self.judge()],
            seeds,
            goal: Some(Goal::None),
            until: Until::Duration,
        };
        let mut games = Games::begin(&shop, &brief, self.runner);
        let medians = moments.iter().map(|&(time, formula)| {
            games.play_to(ticks(time), self.runner);
            let mut values: Vec<_> =
                games.runs.iter().map(|run| value_of(&draft.theme, &run.game, formula)).collect();
            values.sort_by(f64::total_cmp);
            values[(values.len() - 1) / 2]
        });
        medians.collect()
    }
}

/// The generators of which a milestone's text asks for more than are bought.
fn too_few(source: Source, review: &Review) -> Vec<ThingId> {
    let mut generators = Vec::new();
    for &milestone in &review.unreached_milestones {
        if source.threshold(milestone).is_some_and(|it| it.number.is_fixed && !it.is_amount) {
            generators.extend(&source.theme.pacing().traits[milestone].needs);
        }
    }
    generators.retain(|&thing| source.main_earnings(thing).is_some());
    generators
}

/// Lowers the price of each, and of those before it that would then be dearer.
fn cheaper(source: Source, declined: &[ThingId]) -> Vec<Setting> {
    let main = source.theme.rules().main_currency();
    let mut settings = Vec::new();
    for &thing in declined {
        for (currency, price) in
            source.prices(thing).into_iter().filter(|(_, price)| !price.is_fixed)
        {
            let lower = source.rounded_price(currency, price.value * DISCOUNT);
            if lower < price.value {
                settings.push(price.set_to(lower));
            }
        }
    }
    let mut kinds: Vec<_> = declined.iter().map(|&thing| source.thing(thing).kind).collect();
    kinds.dedup();
    for kind in kinds {
        let ladder = source.ladder(kind);
        let mut next = f64::MAX;
        for (index, (thing, price)) in ladder.iter().enumerate().rev() {
            let own = if declined.contains(thing) { price.value * DISCOUNT } else { price.value };
            let mut lower = own.min(rounded_down(next / 1.05));
            if lower < price.value && !price.is_fixed {
                // Each before it needs a whole number of its own.
                lower = source.rounded_price(main, lower.floor().max(index as f64 + 1.0));
                settings.push(price.set_to(lower));
            }
            next = lower;
        }
    }
    settings
}
