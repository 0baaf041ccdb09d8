//! Prices a game by playing it: up to each thing's time, where that gets its numbers.

mod newcomers;
mod pricing;
mod style;

use clicker_compiler::edit::quoted;
use clicker_game::ir::{self, Expr, Kind};
use clicker_game::{Game, Num, ThingId};

use super::beats::{self, Beat};
use super::draft::{Draft, FAR, ending_threshold, value_of};
use super::review::FEW_SEEDS;
use super::{Candidate, Pacer, schedule};
use crate::numbers::{Setting, rounded};
use crate::play::{First, Log, Paused, Playthrough, Shop, average_seed, ticks};
use crate::report::Spread;
use crate::study::Study;
pub use newcomers::price_newcomers;
use pricing::{Budget, Pricing};
pub(super) use style::Style;

/// Each step compiles the theme, so a game with more things has several in each.
const MOST_STEPS: usize = 100;
/// The share of the opening in which things come.
const BUSY_SHARE: f64 = 0.8;

/// Some things that get their numbers together.
struct Step<'b> {
    beats: &'b [Beat],
    when: When,
}

enum When {
    /// At so many seconds, with so many more until the next step.
    Playing { time: f64, gap: f64 },
    /// On coming back for a visit.
    Returning(usize),
}

impl Pacer<'_> {
    pub(super) fn forward(self, base: &Draft, style: Style) -> Option<Candidate> {
        let base = base.with(&unlocks_and_ranks(base)).ok()?;
        let beats = beats::in_order(base.source(), style.early_generators);
        let last = beats.iter().rfind(|beat| !beat.prices.is_empty())?.thing;
        let length = self.wish.length;
        let mut aim = length;
        let over = |knob: f64| self.pass(&base, &beats, style, length * libm::exp(knob));
        let draft = match ending_threshold(base.source()) {
            // The ending will follow, so only the last thing has to be on time.
            Some(ending) if !ending.number.is_fixed => {
                let steps = steps(&base, &beats, style, length);
                let is_last = |step: &&Step| step.beats.iter().any(|beat| beat.thing == last);
                let planned = self.time_of(steps.iter().find(is_last)?).max(1.0);
                let draft = self.fit(3, over, |draft| self.coming_of(last, draft) / planned)?;
                if self.wish.visits.is_none() {
                    // So that the wait for the ending is as long as was planned.
                    let most = length * self.leeway() / 2.0;
                    aim += (self.coming_of(last, &draft) - planned).clamp(-most, most);
                }
                draft
            }
            // The game has to come to that number in its time, so its numbers are larger or grow less.
            Some(ending) if ending.is_amount => self.fit_length(|knob| {
                let style =
                    Style { payback: style.payback * libm::exp(3.0 * knob.max(0.0)), ..style };
                self.pass(
                    &with_larger_start(&base, libm::exp(-8.0 * knob.min(0.0)))?,
                    &beats,
                    style,
                    length,
                )
            })?,
            _ => self.fit_length(over)?,
        };
        self.mended(draft, Some(aim))
    }

    /// When a thing is first on offer in the middle game.
    fn coming_of(self, thing: ThingId, draft: &Draft) -> f64 {
        let most = self.wish.length * 1.5;
        let came = |log: &Log| {
            let offered = log.first_offers.get(&thing).map(|&(tick, _)| tick);
            offered.or(log.firsts.get(&First::Bought(thing)).copied())
        };
        let median = |study: &Study| Spread::of(study.main_games(), came).median;
        self.play_alone(&draft.theme, FEW_SEEDS, median, Some(most)).unwrap_or(most).max(1.0)
    }

    fn time_of(self, step: &Step) -> f64 {
        match step.when {
            When::Playing { time, .. } => time,
            When::Returning(visit) => {
                schedule::start_of_visit(visit, self.wish.visits.unwrap_or(1))
            }
        }
    }

    fn pass(self, base: &Draft, beats: &[Beat], style: Style, length: f64) -> Option<Draft> {
        let mut settings = held_back(beats);
        let ending =
            ending_threshold(base.source()).filter(|it| it.is_amount && !it.number.is_fixed);
        settings.extend(ending.map(|it| it.number.set_to(FAR)));
        self.priced(base.with(&settings).ok()?, steps(base, beats, style, length), style)
    }

    fn priced(self, mut draft: Draft, steps: Vec<Step>, style: Style) -> Option<Draft> {
        let mut paused: Option<Paused> = None;
        for step in steps {
            if (self.runner.is_cancelled)() {
                return None;
            }
            let mut pacing = draft.theme.pacing().clone();
            // With an ending in sight, a bot would stop investing.
            pacing.goal = None;
            for player in &mut pacing.players {
                player.first_stay = player.first_stay.max(style.opening);
            }
            let shop = Shop::new(draft.theme.rules(), &pacing);
            let mut run = match paused.take() {
                Some(paused) => Playthrough::resume(&shop, paused)?,
                None => Playthrough::new(&shop, self.judge(), average_seed()),
            };
            let (thresholds, budget) = play_up_to(&draft, &mut run, &step);
            let pricing = Pricing { source: draft.source(), run: &run, style, budget };
            let settings = pricing.settings(step.beats, &thresholds);
            paused = Some(run.pause());
            draft = draft.with(&settings).ok()?;
        }
        Some(draft)
    }
}

fn steps<'b>(base: &Draft, beats: &'b [Beat], style: Style, length: f64) -> Vec<Step<'b>> {
    let Some(player) = base.theme.pacing().players.first() else {
        return steps_of_sitting(beats, length, style);
    };
    // All must be bought by the visit before that of the ending.
    let later_visits = schedule::visit_near(length, player.visits) - 1;
    let news: Vec<_> = (0..beats.len()).filter(|&index| beats[index].weight() == 1.0).collect();
    let generators = (0..news.len()).filter(|&number| beats[news[number]].kind == Kind::Generator);
    let up_to_early = generators.take(style.early_generators).last().map_or(0, |number| number + 1);
    let at_first = schedule::count_in_first_visit(news.len(), later_visits).max(up_to_early);
    let mut taken = news.get(at_first).copied().unwrap_or(beats.len());
    let opening = player.first_stay.max(style.opening);
    let mut steps = steps_of_sitting(&beats[..taken], opening * BUSY_SHARE, style);
    for visit in 1..=later_visits {
        let due = at_first + ((news.len() - at_first) * visit) / later_visits;
        let end = news.get(due).copied().unwrap_or(beats.len());
        if end > taken {
            steps.push(Step { beats: &beats[taken..end], when: When::Returning(visit) });
            taken = end;
        }
    }
    steps
}

fn steps_of_sitting(beats: &[Beat], length: f64, style: Style) -> Vec<Step<'_>> {
    let weights: Vec<_> = beats.iter().map(Beat::weight).collect();
    let times = schedule::times(&weights, length, style.early_gap);
    let size = beats.len().div_ceil(MOST_STEPS).max(1);
    let steps = beats.chunks(size).enumerate().map(|(number, group)| {
        let first = number * size;
        let next_news = (first + 1..beats.len()).find(|&index| weights[index] == 1.0);
        let gap = times[next_news.unwrap_or(beats.len())] - times[first];
        Step { beats: group, when: When::Playing { time: times[first], gap } }
    });
    steps.collect()
}

/// Gives what each beat's threshold measures by then, and what there is to spend.
fn play_up_to(draft: &Draft, run: &mut Playthrough, step: &Step) -> (Vec<f64>, Budget) {
    let measures = |game: &Game| -> Vec<f64> {
        let thresholds = step.beats.iter().map(|beat| beat.threshold.as_ref());
        thresholds
            .map(|it| it.map_or(0.0, |it| value_of(&draft.theme, game, &it.measure)))
            .collect()
    };
    match step.when {
        When::Playing { time, gap } => {
            run.play_until(ticks(time));
            (measures(&run.game), Budget::Seconds(gap))
        }
        When::Returning(visit) => {
            run.play_through_visit(visit - 1);
            let on_leaving = measures(&run.game);
            run.come_again();
            // Well inside the absence, so that it is the same visit for those who come a little early.
            let count = step.beats.len() as f64;
            let inside = on_leaving.into_iter().zip(measures(&run.game)).enumerate().map(
                |(index, (left, back))| {
                    left + (back - left) * (0.3 + 0.4 * (index as f64 + 0.5) / count)
                },
            );
            (inside.collect(), Budget::Savings)
        }
    }
}

/// So that things appear in turn, and that owning many is rewarded.
fn unlocks_and_ranks(draft: &Draft) -> Vec<Setting> {
    let source = draft.source();
    let has = |thing, key| draft.writer.has(&source.path(thing, &[key]));
    let mut settings = Vec::new();
    for (index, beat) in beats::in_order(source, 0).iter().enumerate() {
        let thing = source.thing(beat.thing);
        if beat.prices.is_empty() {
            continue;
        }
        if index > 0
            && !["unlock", "after", "after_any", "start"].iter().any(|key| has(beat.thing, key))
        {
            let unlock = format!("{}.lifetime >= {FAR:e}", draft.main_currency());
            settings.push(Setting::new(&source.path(beat.thing, &["unlock"]), quoted(&unlock)));
        }
        let is_unlimited = thing.limit == Expr::Const(Num::MAX);
        if beat.kind == Kind::Generator
            && beat.earnings.is_some()
            && thing.ranks.is_none()
            && is_unlimited
        {
            settings
                .push(Setting::new(&source.path(beat.thing, &["ranks"]), "{ at = [25, 50, 100] }"));
        }
    }
    settings
}

fn held_back(beats: &[Beat]) -> Vec<Setting> {
    let thresholds = beats.iter().flat_map(|beat| &beat.threshold).cloned();
    let amounts = thresholds.filter(|it| it.is_amount).map(|it| it.number);
    let prices = beats.iter().flat_map(|beat| &beat.prices).map(|(_, price)| price.clone());
    amounts.chain(prices).map(|number| number.set_to(FAR)).collect()
}

/// Every price follows from what is earned at first, so this makes them all larger.
fn with_larger_start(base: &Draft, factor: f64) -> Option<Draft> {
    let program = ir::program(base.theme.rules());
    let is_plain =
        base.writer.get(&["click", "earns"]).is_none_or(|it| it.text.parse::<f64>().is_ok());
    let mut settings = Vec::new();
    if let Some([share]) = program.click.as_deref().filter(|_| is_plain && factor >= 1.5) {
        let earns = ir::eval(&Game::new(base.theme.rules(), 0), &share.amount).to_f64();
        let earns = rounded((earns * factor).round().max(1.0));
        settings.push(Setting::new(&["click", "earns"], clicker_compiler::edit::number(earns)));
    }
    base.with(&settings).ok()
}
