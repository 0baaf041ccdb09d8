//! The things whose coming the pacer decides, in the order in which they come.

use std::collections::HashMap;

use clicker_game::ThingId;
use clicker_game::ir::Kind;

use crate::numbers::{Number, Source, Threshold};

/// A badge or a lucky visitor takes this share of the room that a new thing does.
const WEIGHT_OF_BADGE: f64 = 0.15;
/// The turns at which the opening is over, and at which the last generator comes.
const OPENING: f64 = 0.08;
const LAST_TURN: f64 = 0.93;
/// Things that need each other in a circle would be moved on for ever.
const MOST_ROUNDS: usize = 20;

/// One thing, with those of its numbers that may be set.
#[derive(Clone)]
pub(super) struct Beat {
    pub(super) thing: ThingId,
    pub(super) kind: Kind,
    /// By currency.
    pub(super) prices: Vec<(ThingId, Number)>,
    /// Of the main currency.
    pub(super) earnings: Option<Number>,
    pub(super) threshold: Option<Threshold>,
    pub(super) divisor_of_reward: Option<Threshold>,
    /// The series that it is of, or else its section. Within that, things come in file order.
    pub(super) lane: String,
}

impl Beat {
    pub(super) fn weight(&self) -> f64 {
        if matches!(self.kind, Kind::Milestone | Kind::Event) { WEIGHT_OF_BADGE } else { 1.0 }
    }
}

/// How many things the theme has that a player would call new.
pub(super) fn count_of_news(source: Source) -> usize {
    let things = source.theme.rules().things().map(|thing| source.thing(thing));
    let is_news = |kind| {
        !matches!(kind, Kind::Currency | Kind::Milestone | Kind::Boost | Kind::Event | Kind::Choice)
    };
    things.filter(|thing| is_news(thing.kind) && !thing.hidden).count()
}

/// The first `early_generators` come at the start.
pub(super) fn in_order(source: Source, early_generators: usize) -> Vec<Beat> {
    let beats: Vec<_> =
        source.theme.rules().things().filter_map(|thing| beat(source, thing)).collect();
    let mut turns = turns_as_written(source, &beats, early_generators);
    put_after_what_they_need(source, &beats, &mut turns);
    let mut ordered: Vec<_> = turns.into_iter().zip(beats).collect();
    ordered.sort_by(|a, b| a.0.total_cmp(&b.0));
    ordered.into_iter().map(|(_, beat)| beat).collect()
}

fn beat(source: Source, thing: ThingId) -> Option<Beat> {
    let rules = source.thing(thing);
    let pacing = source.theme.pacing();
    if rules.hidden
        || rules.is_ending
        || pacing.never.contains(&thing)
        || matches!(rules.kind, Kind::Currency | Kind::Choice)
    {
        return None;
    }
    let series = pacing.traits[thing].series.as_ref();
    let mut beat = Beat {
        thing,
        kind: rules.kind,
        prices: source.prices(thing),
        earnings: source.main_earnings(thing).filter(|it| !it.is_fixed),
        threshold: source.threshold(thing).filter(|it| !it.number.is_fixed),
        divisor_of_reward: source
            .divisor_of_reward(thing)
            .filter(|it| rules.kind == Kind::Reset && !it.number.is_fixed),
        lane: series.map_or(rules.kind.section(), |series| &series.id).into(),
    };
    beat.prices.retain(|(_, price)| !price.is_fixed);
    // What waits for a count of other things comes in its turn by itself.
    if beat.prices.is_empty() && beat.threshold.as_ref().is_none_or(|it| !it.is_amount) {
        return None;
    }
    Some(beat)
}

/// From 0 to 1. A file that mixes its sections gives the order, and any other is dealt like cards.
fn turns_as_written(source: Source, beats: &[Beat], early_generators: usize) -> Vec<f64> {
    let is_alone = |beat: &Beat| source.theme.pacing().traits[beat.thing].series.is_none();
    let is_listed = |beat: &&Beat| {
        is_alone(beat) && matches!(beat.kind, Kind::Generator | Kind::Upgrade | Kind::Milestone)
    };
    let mut runs: Vec<_> = beats.iter().filter(is_listed).map(|beat| beat.kind).collect();
    runs.dedup();
    let usual = [Kind::Generator, Kind::Upgrade, Kind::Milestone].into_iter();
    let is_mixed = !usual.filter(|kind| runs.contains(kind)).eq(runs.iter().copied());

    let mut hands: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, beat) in beats.iter().enumerate() {
        let hand = if is_mixed && is_listed(&beat) { "" } else { &beat.lane };
        hands.entry(hand).or_default().push(index);
    }
    let mut turns = vec![0.0; beats.len()];
    for (hand, members) in hands {
        let count = members.len() as f64;
        let step = LAST_TURN / (count - 1.0).max(1.0);
        let generators =
            (0..members.len()).filter(|&it| beats[members[it]].kind == Kind::Generator);
        let last_early = generators.take(early_generators).last();
        for (number, index) in members.into_iter().enumerate() {
            let is_early = Some(number) <= last_early;
            let number = number as f64;
            turns[index] = match hand {
                "" | "generators" if is_early => {
                    let last = last_early.unwrap_or_default().max(1) as f64;
                    number * (OPENING / last).min(step)
                }
                "" | "generators" => number * step,
                "milestones" => share_among_milestones(source, beats[index].thing),
                _ if is_alone(&beats[index]) => (number + 0.7) / (count + 0.2),
                _ => 0.15 + 0.85 * (number + 0.5) / count,
            };
        }
    }
    // A game opens with something that can be bought again.
    if let Some(first) = beats.iter().position(|beat| beat.kind == Kind::Generator) {
        turns[first] = -1.0;
    }
    turns
}

/// Those that wait for a count of things have their turns too, though they are no beats.
fn share_among_milestones(source: Source, thing: ThingId) -> f64 {
    let rules = source.theme.rules();
    let all: Vec<_> = rules.things().filter(|&it| rules.kind(it) == Kind::Milestone).collect();
    let before = all.iter().position(|&it| it == thing).unwrap_or_default();
    (before + 1) as f64 / (all.len() + 1) as f64
}

fn put_after_what_they_need(source: Source, beats: &[Beat], turns: &mut [f64]) {
    let index_of: HashMap<_, _> =
        beats.iter().enumerate().map(|(index, beat)| (beat.thing, index)).collect();
    for _ in 0..MOST_ROUNDS {
        let mut last_in_lane: HashMap<&str, usize> = HashMap::new();
        for (index, beat) in beats.iter().enumerate() {
            let traits = &source.theme.pacing().traits[beat.thing];
            let improved = traits.improves.iter().filter(|_| beat.kind == Kind::Upgrade);
            let needed =
                traits.needs.iter().chain(improved).filter_map(|it| index_of.get(it).copied());
            for earlier in needed.chain(last_in_lane.insert(&beat.lane, index)) {
                if earlier != index {
                    turns[index] = turns[index].max(turns[earlier] + 1e-6);
                }
            }
        }
    }
}
