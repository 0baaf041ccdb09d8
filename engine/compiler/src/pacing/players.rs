//! Reads `[balance.players]`.

use super::{Checks, Habits, Manner, PacingReader, rule};
use crate::model::{self, Number, Spanned, Table};
use crate::{Code, Diagnostic};

/// The part of a day in which a player visits.
pub const WAKING_SECONDS: f64 = 16.0 * 3600.0;
const SHORTEST_STAY: f64 = 10.0;
const MOST_PLAYERS: usize = 100;
const BOTS: [&str; 4] = ["greedy", "cheapest", "random", "idle"];

/// A bot that comes and goes.
#[derive(Clone)]
pub struct Player {
    pub name: String,
    /// In a day.
    pub visits: u64,
    pub stay: f64,
    pub first_stay: f64,
    pub manner: Manner,
    /// With those of [balance] that it does not replace.
    pub habits: Habits,
    pub checks: Checks,
}

impl PacingReader<'_, '_, '_> {
    pub(super) fn players(&mut self, written: &Table<model::Player>) -> Vec<Player> {
        let mut written: Vec<_> = written.iter().collect();
        written.sort_by_key(|(_, player)| player.order);
        if let Some((_, extra)) = written.get(MOST_PLAYERS) {
            let message =
                format!("the theme has {} players, and the limit is {MOST_PLAYERS}", written.len());
            let error = Diagnostic::new(Code::Limit, extra.key, message);
            self.context.report(error.hint("this is the first one past it"));
            return Vec::new();
        }
        written.into_iter().map(|(name, player)| self.player(name, player)).collect()
    }

    fn player(&mut self, name: &str, player: &Spanned<model::Player>) -> Player {
        let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        if BOTS.contains(&name) || name.is_empty() || !name.chars().all(is_plain) {
            let message = format!("a player cannot be called `{name}`");
            let hint = "use one word that is not a bot's name, such as `casual`";
            self.context.report(Diagnostic::new(Code::BadId, player.key, message).hint(hint));
        }
        let visits = player.visits.as_ref().map_or(3, |visits| visits.value as u64).max(1);
        let longest = WAKING_SECONDS / visits as f64;
        let stay = player.stay.as_ref().and_then(|stay| self.stay(stay, longest)).unwrap_or(300.0);
        let first = player.first_stay.as_ref().and_then(|stay| self.stay(stay, WAKING_SECONDS));
        Player {
            name: name.into(),
            visits,
            stay,
            first_stay: first.unwrap_or(stay),
            manner: player.bot.value,
            habits: self.habits(&player.habits),
            checks: self.checks(&player.targets, rule::of_player(&player.rules)),
        }
    }

    fn stay(&mut self, written: &Spanned<Number>, longest: f64) -> Option<f64> {
        let (message, hint) = match self.fixed(written)? {
            ..SHORTEST_STAY => (
                "a visit lasts at least 10 seconds, and a bare number is seconds",
                "for example: \"5min\"",
            ),
            seconds if seconds > longest => {
                ("the visits do not fit into a day's 16 waking hours", "make them shorter or fewer")
            }
            seconds => return Some(seconds),
        };
        self.context.fail(Diagnostic::new(Code::BadValue, written.span, message).hint(hint))
    }
}
