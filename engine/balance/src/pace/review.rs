//! Has the bots judge a draft, and searches for the one that lasts as long as it should.

use clicker_compiler::Theme;
use clicker_compiler::pacing::Rule;
use clicker_game::ThingId;
use clicker_game::ir::Kind;

use super::Pacer;
use super::draft::Draft;
use crate::Bot;
use crate::numbers::Source;
use crate::play::{First, Shop, Until, Who, ticks};
use crate::report::{self, Check, Figure, NEVER, Spread, outside};
use crate::study::{Brief, Games, Study};

const MOST_FITTINGS: usize = 9;
/// Enough to place things in time, and to see that a draft is far from right.
pub(super) const FEW_SEEDS: u64 = 3;
/// A draft that is further off than this on a few seeds is not played on all.
const NEAR_MISS: f64 = 0.06;
/// What one thing that is unbought, or out of order, weighs beside a rule that is missed by e.
const WEIGHT_OF_A_THING: f64 = 0.1;

pub(super) struct Review {
    pub(super) length: Option<f64>,
    pub(super) figures: Vec<Figure>,
    pub(super) passes_balance: bool,
    /// What was on offer and not bought.
    pub(super) declined: Vec<ThingId>,
    /// What was for sale, and never appeared.
    pub(super) unseen: Vec<ThingId>,
    pub(super) unreached_milestones: Vec<ThingId>,
    /// Each whose price or earnings are not above those before it.
    pub(super) out_of_order: Vec<ThingId>,
    /// How a game ended that was not finished.
    pub(super) accounts: Vec<String>,
    /// How far it is from keeping its promises, and how dull its worst stretches are.
    pub(super) broken: f64,
    pub(super) dullness: f64,
}

impl Review {
    pub(super) fn excess_dominance(&self) -> f64 {
        let is_it = |figure: &&Figure| matches!(figure.verdict.check, Check::Rule(Rule::Dominance));
        self.figures.iter().find(is_it).map_or(0.0, |figure| figure.off)
    }

    pub(super) fn cost(&self) -> f64 {
        if self.broken > 0.0 { 100.0 + self.broken } else { self.dullness }
    }
}

fn is_about_dullness(rule: Rule) -> bool {
    use Rule::{Doubling, EmptyVisits, Lead, LongestWait, Novelty, WastedAway};
    matches!(rule, Novelty | Doubling | LongestWait | Lead | EmptyVisits | WastedAway)
}

impl Pacer<'_> {
    /// Whose time the length is.
    pub(super) fn judge(self) -> Who {
        if self.wish.visits.is_some() { Who::Player(0) } else { Bot::Greedy.into() }
    }

    /// Plays only the first judge's games, to their goal or to so many seconds.
    pub(super) fn play_alone<T>(
        self,
        theme: &Theme,
        seeds: u64,
        read: impl FnOnce(&Study) -> T,
        most: Option<f64>,
    ) -> T {
        let shop = Shop::new(theme.rules(), theme.pacing());
        let who = vec![shop.judges()[0]];
        let brief = Brief { who, seeds: 1..seeds + 1, goal: None, until: Until::Goal };
        let mut games = Games::begin(&shop, &brief, self.runner);
        games.play_to(most.map_or(u64::MAX, ticks), self.runner);
        read(&games.into_study())
    }

    pub(super) fn length_of(self, theme: &Theme) -> Option<f64> {
        theme.pacing().goal.as_ref()?;
        let median = |study: &Study| Spread::of(study.main_games(), |log| log.goal).median;
        self.play_alone(theme, theme.pacing().seeds.min(2 * FEW_SEEDS + 1), median, None)
    }

    pub(super) fn fit_length(self, make: impl Fn(f64) -> Option<Draft>) -> Option<Draft> {
        let length = self.wish.length;
        self.fit(MOST_FITTINGS, make, |draft| {
            self.length_of(&draft.theme).unwrap_or(8.0 * length).max(1.0) / length
        })
    }

    /// Turns a knob from 0 until `lateness` is about 1. Turning it up by 1 should make that about e times as much.
    pub(super) fn fit(
        self,
        tries: usize,
        make: impl Fn(f64) -> Option<Draft>,
        lateness: impl Fn(&Draft) -> f64,
    ) -> Option<Draft> {
        let mut best: Option<(f64, Draft)> = None;
        let mut early: Option<[f64; 2]> = None;
        let mut late: Option<[f64; 2]> = None;
        let mut knob = 0.0;
        let mut stride = 1.0;
        for _ in 0..tries {
            let Some(draft) = make(knob).filter(|_| !(self.runner.is_cancelled)()) else { break };
            let off = libm::log(lateness(&draft));
            if best.as_ref().is_none_or(|(least, _)| off.abs() < *least) {
                best = Some((off.abs(), draft));
            }
            if off.abs() < self.leeway() / 2.0 {
                break;
            } else if off < 0.0 {
                early = Some([knob, off]);
            } else {
                late = Some([knob, off]);
            }
            knob = match (early, late) {
                (Some([low, under]), Some([high, over])) => {
                    low + (high - low) * (under / (under - over)).clamp(0.2, 0.8)
                }
                _ => knob - (off * stride).clamp(-3.0, 3.0),
            };
            stride *= 1.6;
        }
        best.map(|(_, draft)| draft)
    }

    pub(super) fn review_if_near(self, draft: &Draft) -> Review {
        let seeds = draft.theme.pacing().seeds;
        let first_look = self.review(draft, seeds.min(FEW_SEEDS));
        if seeds <= FEW_SEEDS || first_look.broken > NEAR_MISS {
            return first_look;
        }
        self.review(draft, seeds)
    }

    pub(super) fn review(self, draft: &Draft, seeds: u64) -> Review {
        let theme = &draft.theme;
        let shop = Shop::new(theme.rules(), theme.pacing());
        let mut brief = Brief::for_judging(&shop, 1..seeds + 1, None);
        // A target that was written for another length may be very far off.
        brief.until = Until::Goal;
        let study = Study::play(&shop, &brief, self.runner);
        let logs = study.main_games();
        let length = Spread::of(logs, |log| log.goal).median;
        let mostly = |holds: &dyn Fn(&crate::play::Log) -> bool| {
            2 * logs.iter().filter(|log| holds(log)).count() > logs.len()
        };
        let (declined, unseen) =
            study.unbought().into_iter().partition(|&thing| mostly(&|log| log.was_offered(thing)));
        let milestones = theme.rules().things().filter(|&thing| {
            let thing = &shop.program.things[thing];
            matches!(thing.kind, Kind::Milestone | Kind::Story)
                && !thing.hidden
                && !thing.is_ending
                && !thing.is_secret
        });
        let is_steep = report::runaway(&shop, report::middle_game(logs)).is_some();
        let mut review = Review {
            length,
            figures: report::figures(&study, 0.0),
            passes_balance: report::passes(&study, &report::judge(&study)),
            declined,
            unseen,
            unreached_milestones: milestones
                .filter(|&thing| !mostly(&|log| log.had(First::Reached(thing))))
                .collect(),
            out_of_order: out_of_order(draft.source()),
            accounts: report::accounts_of_unfinished(&study),
            broken: 0.0,
            dullness: if is_steep { WEIGHT_OF_A_THING } else { 0.0 },
        };
        self.weigh(&mut review);
        review
    }

    pub(super) fn length_miss(self, length: Option<f64>) -> f64 {
        let wanted = self.wish.length;
        outside(length, [wanted * (1.0 - self.leeway()), wanted * (1.0 + self.leeway())], 0.0).abs()
    }

    fn weigh(self, review: &mut Review) {
        let things = review.declined.len() + review.unseen.len() + review.out_of_order.len();
        review.broken = 3.0 * self.length_miss(review.length)
            + WEIGHT_OF_A_THING * things as f64
            + NEVER * review.accounts.len() as f64;
        for Figure { verdict, off, who, .. } in &review.figures {
            let Check::Rule(rule) = verdict.check else { continue };
            if !is_about_dullness(rule) {
                review.broken += off.abs();
            } else if *who == self.judge() {
                let suggested = verdict.suggested.filter(|_| verdict.value.is_some());
                review.dullness += off.abs()
                    + suggested.map_or(0.0, |most| outside(verdict.value, [0.0, most], 0.0));
            }
        }
    }
}

fn out_of_order(source: Source) -> Vec<ThingId> {
    let generators = source.ladder(Kind::Generator);
    let earnings =
        generators.iter().filter_map(|&(thing, _)| Some((thing, source.main_earnings(thing)?)));
    let mut things = Vec::new();
    for ladder in [earnings.collect(), generators, source.ladder(Kind::Upgrade)] {
        // Two numbers that are both the author's are in the order that the author wants.
        let pairs = ladder.windows(2).filter(|pair| !(pair[0].1.is_fixed && pair[1].1.is_fixed));
        things
            .extend(pairs.filter(|pair| pair[1].1.value <= pair[0].1.value).map(|pair| pair[1].0));
    }
    things
}
