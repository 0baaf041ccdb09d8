//! When a player comes and goes.

use clicker_compiler::pacing::{Player, WAKING_SECONDS};
use clicker_game::{Num, TICKS_PER_SECOND, ir};
use rand_pcg::Pcg32;

use super::Playthrough;
use crate::play::log::Visit;
use crate::play::{DAY, draw, generator, seconds, ticks};

/// What a player makes of its last moment, however rich it is.
const MOST_PARTING_MOVES: usize = 200;

#[derive(Clone)]
pub(super) struct Calendar {
    /// How far the calendar is ahead of the game's own clock.
    pub(super) offset: i64,
    came_at: u64,
    /// The largest number, for a bot that never leaves.
    pub(super) leaves_at: u64,
    /// In a day.
    visits: u64,
    stay: u64,
    /// How many times to visit have passed.
    turn: u64,
    luck: Pcg32,
}

impl Calendar {
    pub(super) fn new(player: Option<&Player>, seed: u64) -> Self {
        Self {
            offset: 0,
            came_at: 0,
            leaves_at: player.map_or(u64::MAX, |player| ticks(player.first_stay.round())),
            visits: player.map_or(0, |player| player.visits),
            stay: player.map_or(0, |player| ticks(player.stay.round())),
            turn: 0,
            luck: generator(seed, 4),
        }
    }

    pub(super) fn has_visits(&self) -> bool {
        self.visits > 0
    }

    #[inline]
    pub(super) fn is_over(&self, now: u64) -> bool {
        now >= self.leaves_at
    }

    pub(super) fn seconds_left(&self, now: u64) -> f64 {
        if self.has_visits() { seconds(self.leaves_at.saturating_sub(now)) } else { f64::INFINITY }
    }

    /// Whether half of the visit is left, in which to build up again after a reset.
    pub(super) fn has_time(&self, now: u64) -> bool {
        now <= self.came_at.midpoint(self.leaves_at)
    }

    /// Each visit has an equal part of the waking hours, and begins in the first half of that.
    fn next_visit(&mut self) -> u64 {
        let part = WAKING_SECONDS / self.visits as f64;
        loop {
            self.turn += 1;
            let shift = draw(&mut self.luck) * (part / 2.0).min(part - seconds(self.stay));
            let second = ((self.turn % self.visits) as f64 * part + shift) as u64;
            let start = self.turn / self.visits * DAY + second * TICKS_PER_SECOND;
            if start >= self.leaves_at {
                return start;
            }
        }
    }
}

impl Playthrough<'_, '_> {
    /// Spends, goes away as the page would have it, and comes back.
    pub(super) fn leave(&mut self) {
        self.replan();
        self.sell_goods();
        self.spend(MOST_PARTING_MOVES);
        self.do_chores();
        for _ in 0..MOST_PARTING_MOVES {
            self.move_workers();
        }
        let left_at = self.now();
        let start = self.calendar.next_visit();
        self.log.visits.last_mut().into_iter().for_each(|visit| visit.end = left_at);
        let away = start - left_at;
        let before = self.game.clone();
        let program = self.shop.program;
        self.game.away(Num::from(seconds(away)) * 1000.0.into());
        self.write(format_args!("away {}s", seconds(away)));

        // Of each stock that came in, the share of the time for which it had room.
        let played = Num::from(seconds(self.game.ticks() - before.ticks()));
        let flowing =
            program.stocks.iter().filter(|stock| ir::eval(&before, &stock.income) > Num::ZERO);
        let kept = flowing.clone().map(|stock| {
            let room = ir::eval(&before, &stock.cap) - ir::read(&before, stock.held);
            let is_full =
                ir::read(&self.game, stock.held).at_least(ir::eval(&self.game, &stock.cap));
            let share = room / (ir::eval(&before, &stock.income) * played);
            if is_full { share.to_f64().clamp(0.0, 1.0) } else { 1.0 }
        });
        let kept =
            if let count @ 1.. = flowing.count() { kept.sum::<f64>() / count as f64 } else { 1.0 };
        let paid = ir::eval(&before, &program.offline_limit).to_f64().clamp(0.0, seconds(away));
        let wasted = seconds(away) - paid * kept;
        self.log.visits.push(Visit { start, end: start, had_something: false, away, wasted });

        self.calendar.offset = start as i64 - self.game.ticks() as i64;
        (self.calendar.came_at, self.calendar.leaves_at) = (start, start + self.calendar.stay);
        self.clicks.begin_again(self.game.ticks());
        (self.planned.route_due, self.prestige.due) = (0, 0);
        self.replan();
    }

    #[inline]
    pub(super) fn note_something_to_do(&mut self) {
        if let Some(visit) = self.log.visits.last_mut() {
            visit.had_something = true;
        }
    }
}
