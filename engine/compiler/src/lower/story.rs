//! Lowers the story. An entry is reached as a milestone is, and a choice is an action for one use.

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Kind, Unary};

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, number};
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    /// Gives each entry its place in the log at once, before another can be told.
    pub(super) fn number_in_log(&mut self, entry: ThingId) {
        let told = self.graph.input();
        let last = *self.last_told.get_or_insert_with(|| self.graph.reserve());
        self.program.things[entry].told = Some(told);
        let is_new = self.count(entry).with(Binary::Above, Expr::Slot(told));
        self.adjust(entry, told, is_new, Expr::Slot(last).with(Binary::Add, number(1.0)));
    }

    pub(super) fn story(&mut self, context: &mut Context) {
        let Some(last_told) = self.last_told else { return };
        let places = self.program.things.iter().filter_map(|thing| thing.told.map(Expr::Slot));
        let last = self.graph.fold(Binary::Max, places.collect());
        self.graph.define(last_told, last, None);

        for entry in self.names.section(Kind::Story).to_vec() {
            let choices: Vec<_> = self.names.choices(entry).collect();
            let taken = choices.iter().map(|&choice| self.count(choice)).collect();
            let is_unanswered = self.graph.fold(Binary::Add, taken).then(Unary::Not);
            if choices.len() > 1 {
                self.program.forks.push(choices.clone());
            }
            for choice in choices {
                self.also_require(
                    choice,
                    self.count(entry).with(Binary::And, is_unanswered.clone()),
                );
                self.follow_entry(choice, entry);
                self.check_choice(context, choice);
            }
        }
    }

    /// A choice's id holds its entry's, so it has had another whenever either has.
    fn follow_entry(&mut self, choice: ThingId, entry: ThingId) {
        let Some((id, own)) = self.specs[choice].entry_and_choice() else { return };
        let things = &mut self.program.things;
        let renamed = things[choice].was.iter().map(|was| format!("{id}.{was}"));
        let moved = things[entry].was.iter().map(|was| format!("{was}.{own}"));
        let both =
            things[entry].was.first().into_iter().flat_map(|entry| {
                things[choice].was.iter().map(move |was| format!("{entry}.{was}"))
            });
        things[choice].was = renamed.chain(moved).chain(both).collect();
    }

    fn check_choice(&self, context: &mut Context, choice: ThingId) {
        let common = self.specs[choice].common();
        for key in common.series.keys().chain(common.tab.iter().map(|tab| tab.key)) {
            let message = format!("a choice takes no `{}`", context.sources.text(key));
            context.report(
                Diagnostic::new(Code::BadValue, key, message).hint("write it under the entry"),
            );
        }
    }
}
