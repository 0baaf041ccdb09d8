//! Every bot's games over every seed.

use clicker_game::Num;
use clicker_game::ir::Slot;
use rayon::prelude::*;

use crate::Bot;
use crate::play::{Goal, Log, Playthrough, Shop, Until, ticks};

/// With no goal and no ending, the goal is greedy's income this far into the duration.
const GOAL_SHARE: f64 = 0.75;

/// What to play.
#[non_exhaustive]
pub struct Options<'a> {
    /// The bots. Rules that need one that is left out are not measured.
    pub bots: Vec<Bot>,
    /// How many seeds, in place of the theme's number.
    pub seeds: Option<u64>,
    /// Whether to play again without each thing, to see what it is worth.
    pub without_each: bool,
    /// Asked now and then; `true` abandons the work.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { bots: Bot::ALL.into(), seeds: None, without_each: false, is_cancelled: &|| false }
    }
}

/// Which games to play, and for how long.
pub(crate) struct Brief<'a> {
    pub(crate) bots: &'a [Bot],
    pub(crate) seeds: std::ops::Range<u64>,
    /// `None` works it out from the theme.
    pub(crate) goal: Option<Goal>,
    pub(crate) until: Until,
    pub(crate) is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

pub(crate) struct Study<'s, 't> {
    pub(crate) shop: &'s Shop<'t>,
    pub(crate) goal: Goal,
    /// In the order of [`Bot::ALL`], each with a log for every seed.
    pub(crate) logs: Vec<(Bot, Vec<Log>)>,
    pub(crate) ticks_played: u64,
    /// The formulas that met an undefined operation in any game.
    pub(crate) undefined: Vec<Slot>,
}

impl<'s, 't> Study<'s, 't> {
    pub(crate) fn new(shop: &'s Shop<'t>, options: &Options) -> Self {
        let seeds = 1..options.seeds.unwrap_or(shop.pacing.seeds) + 1;
        let brief = Brief {
            bots: &options.bots,
            seeds,
            goal: None,
            until: Until::Duration,
            is_cancelled: options.is_cancelled,
        };
        Self::play(shop, &brief)
    }

    pub(crate) fn goal_of(shop: &'s Shop<'t>) -> Goal {
        Self::new(shop, &Options { bots: Vec::new(), ..Options::default() }).goal
    }

    pub(crate) fn play(shop: &'s Shop<'t>, brief: &Brief) -> Self {
        let known_goal = brief.goal.or(shop.pacing.goal.as_ref().map(|_| Goal::Stated));
        let is_played =
            |bot: &Bot| brief.bots.contains(bot) || (*bot == Bot::Greedy && known_goal.is_none());
        let games = Bot::ALL
            .iter()
            .copied()
            .filter(is_played)
            .flat_map(|bot| brief.seeds.clone().map(move |seed| (bot, seed)));
        let mut runs: Vec<_> = games
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|(bot, seed)| Playthrough::new(shop, bot, seed))
            .collect();

        let goal = known_goal.unwrap_or_else(|| {
            let tick = ticks(shop.pacing.duration * GOAL_SHARE);
            let greedy =
                runs.par_iter_mut().with_max_len(1).filter(|run| run.bot == Bot::Greedy).map(
                    |run| {
                        run.play_to(tick, brief.is_cancelled);
                        run.log.income_at(tick)
                    },
                );
            Goal::Income(middle(greedy.collect()))
        });
        runs.par_iter_mut().with_max_len(1).filter(|run| brief.bots.contains(&run.bot)).for_each(
            |run| {
                run.aim_for(goal);
                run.finish(brief.until, brief.is_cancelled);
            },
        );

        let ticks_played = runs.iter().map(|run| run.log.end).sum();
        let undefined = runs.iter().flat_map(|run| run.game.undefined()).copied().collect();
        let mut logs: Vec<(Bot, Vec<Log>)> = Vec::new();
        for run in runs.into_iter().filter(|run| brief.bots.contains(&run.bot)) {
            match logs.last_mut() {
                Some((bot, logs)) if *bot == run.bot => logs.push(run.log),
                _ => logs.push((run.bot, vec![run.log])),
            }
        }
        Self { shop, goal, logs, ticks_played, undefined }
    }

    pub(crate) fn of(&self, bot: Bot) -> Option<&[Log]> {
        self.logs.iter().find(|(other, _)| *other == bot).map(|(_, logs)| &logs[..])
    }
}

/// The lower median, which is always one of the numbers.
pub(crate) fn middle(mut numbers: Vec<Num>) -> Num {
    numbers.sort_by(|a, b| a.partial_cmp(b).expect("no number is NaN"));
    numbers.get(numbers.len().saturating_sub(1) / 2).copied().unwrap_or_default()
}
