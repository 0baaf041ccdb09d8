//! Writes a bot's game down: in its log, and as a script if one is wanted.

use std::fmt::Write;

use clicker_game::{Notice, ThingId, ir};

use super::{Goal, Playthrough};
use crate::play::log::{First, ResetUse};

impl Playthrough<'_, '_> {
    /// Logs what has happened since the last plan.
    pub(super) fn note_changes(&mut self) {
        let now = self.game.ticks();
        for &thing in &self.shop.program.automated {
            if !self.shop.rules.is_hidden(thing) && !self.game.count(thing).is_zero() {
                self.log.firsts.entry(First::Bought(thing)).or_insert(now);
            }
        }
        self.log.note_income(now, self.income());
        if matches!(self.goal, Goal::Income(mark) if self.income().at_least(mark)) {
            self.log.goal.get_or_insert(now);
        }
        for notice in self.game.take_notices() {
            let first = match notice {
                Notice::Reached(thing) => First::Reached(thing),
                Notice::NewCard(thing) => First::Found(thing),
                Notice::Ranked(thing) => First::Ranked(thing, self.rank(thing)),
                _ => continue,
            };
            if !self.shop.rules.is_hidden(notice.thing()) {
                self.log.firsts.entry(first).or_insert(now);
            }
        }
    }

    /// Logs a reset that is about to be used.
    pub(super) fn note_reset(&mut self, thing: ThingId) {
        let rules = &self.shop.program.things[thing];
        let gifts = rules.outcome.gives.iter().filter(|_| rules.active.is_none());
        let gifts = gifts.map(|gift| (gift.thing, ir::eval(&self.game, &gift.amount)));
        let tick = self.game.ticks();
        self.log.resets.push(ResetUse {
            tick,
            thing,
            income: self.income(),
            gifts: gifts.collect(),
        });
    }

    fn rank(&self, thing: ThingId) -> u32 {
        let triggers = self.shop.program.triggers.iter().filter(|trigger| trigger.thing == thing);
        triggers
            .filter_map(|trigger| {
                if let ir::Firing::Rank(rank) = &trigger.firing { Some(rank) } else { None }
            })
            .map(|rank| ir::eval(&self.game, rank).to_f64() as u32)
            .sum()
    }

    #[inline]
    pub(super) fn check_conditions(&mut self) {
        let (pacing, now) = (self.shop.pacing, self.game.ticks());
        let holds = |condition| !ir::eval(&self.game, condition).is_zero();
        if let (Goal::Stated, None, Some((_, goal))) = (self.goal, self.log.goal, &pacing.goal) {
            self.log.goal = holds(goal).then_some(now);
        }
        for (met, target) in
            self.log.targets.iter_mut().zip(&pacing.targets).filter(|(met, _)| met.is_none())
        {
            *met = holds(&target.condition).then_some(now);
        }
    }

    /// Starts writing the game down. It must come before the first move.
    pub(crate) fn record_script(&mut self, seed: u64) {
        self.script = Some(format!("# The {} bot's game.\nseed {seed}\n", self.bot));
    }

    #[inline]
    pub(super) fn write(&mut self, line: std::fmt::Arguments) {
        if let Some(script) = &mut self.script {
            _ = writeln!(script, "{line}");
        }
    }

    /// The script, ending in a check of every holding.
    pub(crate) fn into_script(mut self) -> String {
        let rules = self.shop.rules;
        for thing in rules.things() {
            let count = self.game.count(thing);
            self.write(format_args!("expect {} == {count}", rules.id(thing)));
        }
        self.script.unwrap_or_default()
    }
}
