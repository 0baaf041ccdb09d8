//! Writes under `[balance]` what the game is held to from now on.

use clicker_compiler::Theme;
use clicker_compiler::edit::quoted;
use clicker_compiler::pacing::{Rule, WAKING_SECONDS};
use clicker_contract::TextKey;
use clicker_game::{Game, ir};

use super::draft::{Draft, FAR};
use super::{Candidate, DAY, LONGEST, Pacer};
use crate::numbers::{Setting, Source};
use crate::play::Who;
use crate::report::{Check, Figure, clock};

const HOUR: f64 = 3_600.0;
/// The bots' time is this much longer than the game.
const ROOM: f64 = 1.25;
/// With the same things in so much more time, the author's limits on dull stretches cannot hold.
const MUCH_LONGER: f64 = 1.2;
/// A game of days is slow to play, and differs little from seed to seed.
const SEEDS_FOR_DAYS: &str = "5";

/// A time as a theme has it, rounded to a unit that is small beside it.
fn time(seconds: f64, round: fn(f64) -> f64) -> String {
    let unit = match seconds {
        ..600.0 => 1.0,
        600.0..DAY => 60.0,
        _ => HOUR,
    };
    // So that 0.9 of an hour is not rounded past 54 minutes.
    let seconds = round((seconds / unit * 1e6).round() / 1e6) * unit;
    let units = [("d", DAY), ("h", HOUR), ("min", 60.0)];
    let (name, size) =
        units.into_iter().find(|(_, size)| seconds % size == 0.0).unwrap_or(("s", 1.0));
    quoted(&format!("{}{name}", seconds / size))
}

fn window(earliest: f64, latest: f64) -> String {
    format!("[{}, {}]", time(earliest, f64::ceil), time(latest, f64::floor))
}

/// The path of what a bot's or a player's games are held to.
fn checks_of(theme: &Theme, who: Who) -> Vec<&str> {
    match who {
        Who::Bot(_) => vec!["balance"],
        Who::Player(index) => vec!["balance", "players", &theme.pacing().players[index].name],
    }
}

impl Pacer<'_> {
    /// The theme with an ending, its duration and its player.
    pub(super) fn with_settings(self, source: Source) -> Result<Draft, String> {
        let mut draft = Draft::new(source.writer)?;
        let pacing = source.theme.pacing();
        if pacing.goal.is_none() {
            let id = draft.unused_id("the_end");
            let when = format!("{}.lifetime >= {FAR:e}", draft.main_currency());
            let name = quoted(draft.word(TextKey::TheEnd));
            let tables = format!(
                "[milestones.{id}]\nname = {name}\nicon = \"🏁\"\nwhen = \"{when}\"\nending = true"
            );
            draft.add("milestones", &id, &tables, "an ending".into())?;
        }
        let duration = time((self.wish.length * ROOM).min(LONGEST), f64::ceil);
        let mut settings = vec![Setting::new(&["balance", "duration"], duration)];
        let Some(visits) = self.wish.visits else {
            if !pacing.players.is_empty() {
                draft.remove(&["balance", "players"])?;
                draft.notes.push(
                    "The players are gone from [balance], since the game is now for one sitting."
                        .into(),
                );
            }
            return draft.with(&settings);
        };
        if !draft.writer.has(&["balance", "seeds"]) {
            settings.push(Setting::new(&["balance", "seeds"], SEEDS_FOR_DAYS));
        }
        let player = pacing.players.first();
        if player.is_none_or(|player| player.visits != visits) {
            let name = player.map_or("casual", |player| &player.name);
            settings
                .push(Setting::new(&["balance", "players", name, "visits"], visits.to_string()));
            settings.extend(offline_limit(source.theme, visits));
        }
        if player.is_none() {
            settings.push(Setting::new(
                &["balance", "players", "casual", "first_stay"],
                quoted("15min"),
            ));
        }
        draft.with(&settings)
    }

    /// Writes the ending's target, and moves what was written for the old length.
    pub(super) fn with_targets(
        self,
        Candidate { mut draft, review }: Candidate,
        old: &Theme,
        old_length: Option<f64>,
    ) -> Result<Draft, String> {
        let theme = draft.theme.clone();
        let (goal, _) = theme.pacing().goal.as_ref().ok_or("The game has no ending.")?;
        let has_new_player = old.pacing().players.is_empty() && self.wish.visits.is_some();
        let stretch = old_length.map_or(1.0, |old| self.wish.length / old);
        let mut settings = Vec::new();
        for Figure { who, key, verdict, .. } in
            review.figures.iter().filter(|it| it.verdict.has_failed())
        {
            let table = if matches!(verdict.check, Check::Target(_)) { "targets" } else { "rules" };
            let path = [&checks_of(&theme, *who)[..], &[table, key]].concat();
            match (verdict.check, verdict.value) {
                (Check::Target(_), Some(came)) if !(has_new_player && key == goal) => {
                    settings.push(Setting::new(&path, window(came * 0.8, came * 1.25 + 1.0)));
                }
                (Check::Target(_), _) => draft.remove(&path)?,
                (Check::Rule(Rule::Novelty | Rule::Doubling | Rule::LongestWait), Some(value)) => {
                    if has_new_player {
                        draft.remove(&path)?;
                        draft
                            .notes
                            .push(format!("`{key}` was a limit for one sitting, so it is gone."));
                    } else if stretch > MUCH_LONGER {
                        let limit = (value / 60.0).ceil() * 60.0;
                        settings.push(Setting::new(&path, time(limit, f64::ceil)));
                        draft.notes.push(format!(
                            "The longer game is duller: your limit for `{key}` goes from {} to {}.",
                            clock(verdict.limit.unwrap_or_default()),
                            clock(limit),
                        ));
                    }
                }
                _ => {}
            }
        }
        let path = [&checks_of(&theme, self.judge())[..], &["targets", goal]].concat();
        let length = self.wish.length;
        settings.push(Setting::new(
            &path,
            window(length * (1.0 - self.leeway()), length * (1.0 + self.leeway())),
        ));
        draft.with(&settings)
    }
}

/// One that pays for the whole night, unless the theme's does.
fn offline_limit(theme: &Theme, visits: u64) -> Option<Setting> {
    let longest_absence = DAY - WAKING_SECONDS + 1.5 * WAKING_SECONDS / visits as f64;
    let limit = ir::eval(&Game::new(theme.rules(), 0), &ir::program(theme.rules()).offline_limit);
    if limit.to_f64() >= longest_absence {
        return None;
    }
    Some(Setting::new(
        &["offline", "limit"],
        quoted(&format!("{}h", (longest_absence / HOUR).ceil())),
    ))
}
