//! Lowers what ties challenges to resets, and to one another.

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Kind, Unary};
use typed_index_collections::TiVec;

use super::Lowered;
use crate::diagnostics::{Context, suggest};
use crate::graph::Build;
use crate::model::{Name, Spanned};
use crate::names::Role;
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    /// Runs once each reset knows what it clears.
    pub(super) fn challenges(&mut self, context: &mut Context) {
        let challenges = self.names.section(Kind::Challenge).to_vec();
        if challenges.is_empty() {
            return;
        }
        let active =
            challenges.iter().filter_map(|&id| self.program.things[id].active.map(Expr::Slot));
        let is_any_running = self.graph.fold(Binary::Add, active.collect());
        for &challenge in &challenges {
            self.also_require(challenge, is_any_running.clone().then(Unary::Not));
            if let Some(reset) = self.reset_of(context, challenge) {
                let things = &mut self.program.things;
                things[challenge].clears = things[reset].clears.clone();
                things[reset].ends.push(challenge);
            }
            // Or its completions could never add up.
            self.program.things[challenge].clears.retain(|clear| clear.thing != challenge);
        }
        for reset in self.names.section(Kind::Reset).to_vec() {
            self.end_undone_challenges(reset, &challenges);
        }
        self.notes.is_in_a_challenge = Some(is_any_running);
    }

    /// A reset also ends a challenge that it clears, or whose whole run it would undo.
    fn end_undone_challenges(&mut self, reset: ThingId, challenges: &[ThingId]) {
        let things = &mut self.program.things;
        let mut is_cleared = TiVec::from(vec![false; things.len()]);
        for clear in &things[reset].clears {
            is_cleared[clear.thing] = true;
        }
        for &challenge in challenges {
            let run = &things[challenge].clears;
            let undoes_run = !run.is_empty() && run.iter().all(|clear| is_cleared[clear.thing]);
            if (undoes_run || is_cleared[challenge]) && !things[reset].ends.contains(&challenge) {
                things[reset].ends.push(challenge);
            }
        }
    }

    fn reset_of(&self, context: &mut Context, challenge: ThingId) -> Option<ThingId> {
        let spec = self.specs[challenge];
        let written = spec.challenge()?;
        let clears = written.clearing.clears.as_ref().map(|clears| clears.key);
        let Some(name) = &written.reset else {
            if clears.is_none() && !spec.is_damaged {
                let message = format!("`{}` does not say what entering it clears", spec.id);
                let hint = match self.names.ids_of(Kind::Reset).next() {
                    Some(reset) => {
                        format!("add `reset = \"{reset}\"`, or list ids and groups in `clears`")
                    }
                    None => {
                        "list ids and groups: clears = [\"generators\", \"upgrades\", \"coins\"]"
                            .into()
                    }
                };
                context.report(Diagnostic::new(Code::MissingKey, spec.span, message).hint(hint));
            }
            return None;
        };
        for key in clears.into_iter().chain(written.clearing.keeps.iter().map(|keeps| keeps.key)) {
            let message = format!(
                "`{}` stands in place of `reset`, not beside it",
                context.sources.text(key)
            );
            let error =
                Diagnostic::new(Code::BadValue, key, message).related(name.key, "it has this too");
            context.report(error.hint("remove one of the two"));
        }
        self.reset_named(context, name)
    }

    pub(super) fn reset_named(
        &self,
        context: &mut Context,
        name: &Spanned<Name>,
    ) -> Option<ThingId> {
        let reset = self
            .names
            .thing(name)
            .filter(|&thing| self.names[thing].role == Role::Thing(Kind::Reset));
        if reset.is_none() && !self.names.is_lost(name) {
            context.report_name(name.span, |_| {
                let hint = match self.names.section(Kind::Reset) {
                    [] => "the theme has no reset; write `clears` in place of `reset`".into(),
                    _ => suggest::hint(name, self.names.ids_of(Kind::Reset), "resets").quoted(),
                };
                Diagnostic::new(
                    Code::UnknownName,
                    name.span,
                    format!("there is no reset called `{}`", &*name.value),
                )
                .hint(hint)
            });
        }
        reset
    }
}
