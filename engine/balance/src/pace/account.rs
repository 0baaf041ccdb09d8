//! What the pacer did, and what it could not do.

use std::fmt;

use clicker_compiler::edit::dotted;
use clicker_game::ThingId;

use super::draft::{Draft, ending_threshold};
use super::review::Review;
use super::{Paced, Pacer};
use crate::Change;
use crate::numbers::Source;
use crate::report::{Check, clock, list};

impl Pacer<'_> {
    pub(super) fn account(
        self,
        old: Source,
        draft: &Draft,
        review: &Review,
        shortage: usize,
    ) -> Paced {
        let whom = match self.wish.visits {
            None => "of steady play".into(),
            Some(1) => "for someone who looks in once a day".into(),
            Some(visits) => format!("for someone who looks in {visits} times a day"),
        };
        let mut notes = draft.notes.clone();
        if shortage > 0 && review.dullness > 0.0 {
            let things = if shortage == 1 { "thing" } else { "things" };
            let remedy =
                if self.wish.fill { "" } else { " Write them, or have `--fill` add them." };
            let length = clock(self.wish.length);
            notes.push(format!("To fill {length} without dull stretches, it needs about {shortage} more {things} to buy.{remedy}"));
        }
        let traits = &draft.theme.pacing().traits;
        let later = review
            .unreached_milestones
            .iter()
            .copied()
            .filter(|&thing| traits[thing].series.is_none());
        let later: Vec<_> = later.collect();
        if !later.is_empty() {
            notes.push(format!(
                "No number that may be changed brings these before the ending: {}.",
                names(draft, &later)
            ));
        }
        Paced {
            verdict: match review.length {
                Some(length) => format!("The ending comes after {} {whom}.", clock(length)),
                None => "The bots do not get to the ending.".into(),
            },
            changes: changes(old, draft),
            additions: draft.additions.iter().map(|(_, words)| words.clone()).collect(),
            notes,
            misses: self.misses(draft, review),
            files: draft.writer.rewrites(),
        }
    }

    fn misses(self, draft: &Draft, review: &Review) -> Vec<String> {
        let mut misses = review.accounts.clone();
        if review.length.is_some() && self.length_miss(review.length) > 0.0 {
            let why = match ending_threshold(draft.source()) {
                Some(ending) if !ending.number.is_fixed => "",
                Some(_) => {
                    " The ending's number is stated in its text, or is `fixed`, so it has to stay."
                }
                None => {
                    " The ending has no number that could be moved, and the prices and earnings that are plain numbers do not decide it."
                }
            };
            misses.push(format!(
                "That is not the {} that you asked for.{why}",
                clock(self.wish.length)
            ));
        }
        for figure in review.figures.iter().filter(|figure| figure.verdict.has_failed()) {
            let is_the_length =
                matches!(figure.verdict.check, Check::Target(_)) && !misses.is_empty();
            if !is_the_length {
                misses.push(figure.in_words());
            }
        }
        for (things, words) in [
            (
                &review.declined,
                "These are not worth buying before the ending, at any price that was tried",
            ),
            (
                &review.unseen,
                "These do not appear before the ending, whatever number their conditions have",
            ),
            (&review.out_of_order, "These cost or earn no more than the one before"),
        ] {
            if !things.is_empty() && review.length.is_some() {
                misses.push(format!("{words}: {}.", names(draft, things)));
            }
        }
        if misses.is_empty() && !review.passes_balance {
            misses.push("The balance report does not pass.".into());
        }
        misses
    }
}

fn names(draft: &Draft, things: &[ThingId]) -> String {
    list(
        things
            .iter()
            .map(|&thing| draft.theme.pacing().names[thing].replace(char::is_control, " ")),
    )
}

/// In file order, and without the numbers of what has been added.
fn changes(old: Source, draft: &Draft) -> Vec<Change> {
    let mut paths: Vec<Vec<&str>> =
        draft.touched.iter().map(|path| path.iter().map(String::as_str).collect()).collect();
    paths.retain(|path| !draft.additions.iter().any(|(id, _)| id == path[1]));
    paths.sort_by_key(|path| draft.theme.rules().find(path[1]).map_or(usize::MAX, usize::from));
    let changes = paths.iter().map(|path| Change {
        name: dotted(path),
        before: old.writer.get(path).map_or("nothing", |it| it.text).into(),
        after: draft.writer.get(path).map_or("nothing", |it| it.text).into(),
    });
    changes.filter(|change| change.before != change.after).collect()
}

impl fmt::Display for Paced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            self.changes.iter().map(|change| change.name.chars().count()).max().unwrap_or(0);
        for Change { name, before, after } in &self.changes {
            let line = format!("{name:width$}  {before} → {after}");
            writeln!(f, "  {}", line.replace(char::is_control, " "))?;
        }
        if !self.changes.is_empty() {
            writeln!(f)?;
        }
        if !self.additions.is_empty() {
            writeln!(f, "Added: {}.", list(self.additions.iter().cloned()))?;
        }
        writeln!(f, "{}", self.verdict)?;
        if self.passes() {
            writeln!(f, "Everything for sale is bought on the way, and `clicker balance` passes.")?;
        }
        self.misses.iter().chain(&self.notes).try_for_each(|line| writeln!(f, "{line}"))
    }
}
