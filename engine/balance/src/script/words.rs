//! Reads the words and numbers of a script's line.

use clicker_compiler::{Message, Span, suggest};
use clicker_game::{Num, ThingId};

use super::{Runner, Stop};

/// Moves are made one by one, and more would look like a hang.
const MOST_MOVES: f64 = 100_000_000.0;
const MOST_SECONDS: f64 = 1000.0 * 365.0 * 86_400.0;

impl Runner<'_, '_> {
    /// The first word of `span` and the rest, without spaces or a comment around them.
    pub(super) fn split(&self, span: Span) -> (Span, Span) {
        let text = self.sources.text(span).split('#').next().unwrap_or_default().trim_end();
        let start = text.len() - text.trim_start().len();
        let end =
            text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length);
        let rest = text.len() - text[end..].trim_start().len();
        (self.sources.part(span, start..end), self.sources.part(span, rest..text.len()))
    }

    pub(super) fn thing(&self, span: Span) -> Result<ThingId, Stop> {
        let rules = self.theme.rules();
        let id = self.sources.text(span);
        rules.find(id).ok_or_else(|| {
            let ids = rules.things().map(|thing| rules.id(thing));
            Stop::new(span, format!("nothing is called `{id}`")).hint(suggest::hint(id, ids, "ids"))
        })
    }

    /// Each choice of an entry of the story, by its own id.
    pub(super) fn choices_of(&self, entry: &str) -> impl Iterator<Item = (&str, ThingId)> {
        let rules = self.theme.rules();
        rules.things().filter_map(move |thing| {
            Some((rules.id(thing).strip_prefix(entry)?.strip_prefix('.')?, thing))
        })
    }

    pub(super) fn choice(&self, entry: Span, choice: Span) -> Result<ThingId, Stop> {
        let id = self.theme.rules().id(self.thing(entry)?);
        let wanted = self.sources.text(choice);
        let found = self.choices_of(id).find(|&(own, _)| own == wanted);
        found.map(|(_, thing)| thing).ok_or_else(|| match self.choices_of(id).next() {
            None => Stop::new(entry, format!("`{id}` has no choices")),
            Some(_) => Stop::new(choice, format!("`{id}` has no choice called `{wanted}`"))
                .hint(suggest::hint(wanted, self.choices_of(id).map(|(own, _)| own), "choices")),
        })
    }

    pub(super) fn number(&self, span: Span) -> Result<Num, Stop> {
        let formula = self.theme.formula(&self.sources, span)?;
        if self.game.is_undefined(&formula) {
            self.console.report(&Message::undefined("this formula", Some(span)), &self.sources);
        }
        Ok(self.game.eval(&formula))
    }

    /// How many times to make a move. Nothing means once.
    pub(super) fn times(&self, span: Span) -> Result<u64, Stop> {
        let text = self.sources.text(span);
        let times = if text.is_empty() { Num::ONE } else { self.number(span)? };
        if times.is_negative() || times > MOST_MOVES.into() || !times.is_close(times.round()) {
            let stop = Stop::new(span, format!("a move cannot be made {times} times"));
            return Err(stop.hint("write a whole number from 0 to 100_000_000"));
        }
        Ok(times.round().to_f64() as u64)
    }

    pub(super) fn milliseconds(&self, span: Span) -> Result<Num, Stop> {
        let seconds = self.number(span)?;
        if seconds.is_negative() || seconds > MOST_SECONDS.into() {
            let stop = Stop::new(span, format!("{seconds} seconds cannot pass"));
            return Err(stop.hint("write a time from 0s to a thousand years, such as 90s or 10min"));
        }
        Ok(seconds * 1000.0.into())
    }
}
