//! Prices a few new things in a game whose other numbers stay as they are.

use clicker_compiler::Theme;
use clicker_compiler::edit::ThemeWriter;

use super::{Step, Style, When, held_back, unlocks_and_ranks};
use crate::pace::draft::Draft;
use crate::pace::{Pacer, Wish, beats, schedule, visits_in};
use crate::runner::Runner;

/// A long gap between its neighbours is no reason for a long wait to afford it.
const LONGEST_SAVING: f64 = 240.0;

/// The text with numbers for `ids`, each of which comes between its neighbours in its section.
/// `None` if the bots cannot play the game.
pub fn price_newcomers(theme: &Theme, writer: &ThemeWriter, ids: &[String]) -> Option<ThemeWriter> {
    let wish = Wish { length: theme.pacing().duration, visits: visits_in(theme), fill: false };
    let pacer = Pacer { wish, runner: Runner::threaded(&|| false) };
    let style = *Style::all(wish).first()?;
    let base = Draft::new(writer).ok()?;
    let mut settings = unlocks_and_ranks(&base);
    settings.retain(|setting| ids.contains(&setting.path[1]));
    let base = base.with(&settings).ok()?;

    let is_new = |beat: &beats::Beat| ids.iter().any(|id| id == theme.rules().id(beat.thing));
    let all = beats::in_order(base.source(), 0);
    let new: Vec<_> = all.iter().filter(|beat| is_new(beat)).cloned().collect();
    let draft = base.with(&held_back(&new)).ok().filter(|_| !new.is_empty())?;
    let end = pacer.length_of(&draft.theme).unwrap_or(wish.length);

    let mut turns = Vec::new();
    for beat in &new {
        let lane: Vec<_> = all.iter().filter(|it| it.lane == beat.lane).collect();
        let place = lane.iter().position(|it| it.thing == beat.thing)?;
        let before = lane[..place].iter().rposition(|it| !is_new(it));
        let after = (place..lane.len()).find(|&index| !is_new(lane[index]));
        let time_of = |index: usize| pacer.coming_of(lane[index].thing, &draft).min(end);
        let from = before.map_or(0.0, time_of);
        let to = after.map_or(end, time_of).max(from);
        let first = before.map_or(0, |index| index + 1);
        let gap = (to - from) / (after.unwrap_or(lane.len()) - first + 1) as f64;
        let is_opening = before.is_none() && place == 0 && beat.earnings.is_some();
        let time = if is_opening { 0.0 } else { from + gap * (place - first + 1) as f64 };
        turns.push((time, gap, beat));
    }
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    let steps = turns.into_iter().map(|(time, gap, beat)| {
        let when = match theme.pacing().players.first() {
            Some(player) if time > player.first_stay => {
                When::Returning(schedule::visit_near(time, player.visits))
            }
            _ => When::Playing { time, gap: gap.min(LONGEST_SAVING) },
        };
        Step { beats: std::slice::from_ref(beat), when }
    });
    Some(pacer.priced(draft, steps.collect(), style)?.writer)
}
