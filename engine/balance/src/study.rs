//! Every bot's and player's games over every seed.

use std::ops::Range;

use clicker_game::Num;
use clicker_game::ir::Slot;

use crate::Bot;
use crate::play::{Goal, Log, Playthrough, Shop, Until, Who, ticks};
use crate::runner::Runner;

/// With no goal and no ending, the goal is the first judge's income this far into the duration.
const GOAL_SHARE: f64 = 0.75;

/// Which games to play, and for how long.
pub(crate) struct Brief {
    pub(crate) who: Vec<Who>,
    pub(crate) seeds: Range<u64>,
    /// `None` works it out from the theme.
    pub(crate) goal: Option<Goal>,
    pub(crate) until: Until,
}

impl Brief {
    /// All that the rules and the targets need, and no more.
    pub(crate) fn for_judging(shop: &Shop, seeds: Range<u64>, goal: Option<Goal>) -> Self {
        let bots = [Bot::Greedy, Bot::Cheapest].map(Who::Bot);
        Self {
            who: bots.into_iter().chain(shop.players()).collect(),
            seeds,
            goal,
            until: Until::Judged,
        }
    }
}

/// Games that are being played.
pub(crate) struct Games<'s, 't> {
    shop: &'s Shop<'t>,
    goal: Goal,
    until: Until,
    pub(crate) runs: Vec<Playthrough<'s, 't>>,
    /// Of games that were played only to find the goal.
    spare_ticks: u64,
}

pub(crate) struct Study<'s, 't> {
    pub(crate) shop: &'s Shop<'t>,
    pub(crate) goal: Goal,
    /// In the order of the brief, each with a log for every seed.
    pub(crate) logs: Vec<(Who, Vec<Log>)>,
    pub(crate) ticks_played: u64,
    /// The formulas that met an undefined operation in any game.
    pub(crate) undefined: Vec<Slot>,
}

impl Shop<'_> {
    pub(crate) fn players(&self) -> impl Iterator<Item = Who> + use<> {
        (0..self.pacing.players.len()).map(Who::Player)
    }

    /// Those who must reach the goal: the players, or with none, greedy.
    pub(crate) fn judges(&self) -> Vec<Who> {
        let greedy =
            if self.pacing.players.is_empty() { Some(Who::Bot(Bot::Greedy)) } else { None };
        self.players().chain(greedy).collect()
    }
}

impl<'s, 't> Games<'s, 't> {
    pub(crate) fn begin(shop: &'s Shop<'t>, brief: &Brief, runner: Runner<'_>) -> Self {
        let start = |who| brief.seeds.clone().map(move |seed| Playthrough::new(shop, who, seed));
        let mut runs: Vec<_> = brief.who.iter().copied().flat_map(start).collect();
        let stated = shop.pacing.goal.as_ref().map(|_| Goal::Stated);
        let mut spare_ticks = 0;
        let goal = match brief.goal.or(stated) {
            Some(goal) => goal,
            None => {
                let judge = shop.judges()[0];
                let tick = ticks(shop.pacing.duration * GOAL_SHARE);
                let count = brief.seeds.clone().count();
                let mut spare = Vec::new();
                let scouts = match brief.who.iter().position(|&who| who == judge) {
                    Some(place) => &mut runs[place * count..][..count],
                    None => {
                        spare.extend(start(judge));
                        &mut spare[..]
                    }
                };
                runner.silent().play(scouts, Until::Duration, tick);
                let income = middle(scouts.iter().map(|run| run.log.income_at(tick)).collect());
                spare_ticks = spare.iter().map(Playthrough::now).sum();
                Goal::Income(income)
            }
        };
        runs.iter_mut().for_each(|run| run.aim_for(goal));
        Self { shop, goal, until: brief.until, runs, spare_ticks }
    }

    /// Plays on to `pause` by the calendar, and says whether every game has ended.
    pub(crate) fn play_to(&mut self, pause: u64, runner: Runner<'_>) -> bool {
        runner.play(&mut self.runs, self.until, pause);
        self.runs.iter().all(|run| run.now() < pause)
    }

    pub(crate) fn into_study(self) -> Study<'s, 't> {
        let ticks_played = self.runs.iter().map(Playthrough::now).sum::<u64>() + self.spare_ticks;
        let undefined = self.runs.iter().flat_map(|run| run.game.undefined()).copied().collect();
        let mut logs: Vec<(Who, Vec<Log>)> = Vec::new();
        for run in self.runs {
            match logs.last_mut() {
                Some((who, logs)) if *who == run.who => logs.push(run.into_log()),
                _ => logs.push((run.who, vec![run.into_log()])),
            }
        }
        Study { shop: self.shop, goal: self.goal, logs, ticks_played, undefined }
    }
}

impl<'s, 't> Study<'s, 't> {
    pub(crate) fn play(shop: &'s Shop<'t>, brief: &Brief, runner: Runner<'_>) -> Self {
        let mut games = Games::begin(shop, brief, runner);
        games.play_to(u64::MAX, runner);
        games.into_study()
    }

    pub(crate) fn goal_of(shop: &'s Shop<'t>, runner: Runner<'_>) -> Goal {
        let seeds = 1..shop.pacing.seeds + 1;
        let brief = Brief { who: Vec::new(), seeds, goal: None, until: Until::Judged };
        Games::begin(shop, &brief, runner).goal
    }

    pub(crate) fn of(&self, who: impl Into<Who>) -> Option<&[Log]> {
        let who = who.into();
        self.logs.iter().find(|(other, _)| *other == who).map(|(_, logs)| &logs[..])
    }

    /// Those of the shop's judges that have played.
    pub(crate) fn judges(&self) -> impl Iterator<Item = (Who, &[Log])> {
        self.shop.judges().into_iter().filter_map(|who| Some((who, self.of(who)?)))
    }
}

/// The lower median, which is always one of the numbers.
pub(crate) fn middle(mut numbers: Vec<Num>) -> Num {
    numbers.sort_by(|a, b| a.partial_cmp(b).expect("no number is NaN"));
    numbers.get(numbers.len().saturating_sub(1) / 2).copied().unwrap_or_default()
}
