//! Resolves `it` and `step`, which are bound inside a series.

use clicker_game::ir::Expr;

use super::Resolver;
use crate::diagnostics::{Hint, suggest};
use crate::model::{Copy, Step};
use crate::names::EntityId;
use crate::syntax::formula::Word;
use crate::{Code, Diagnostic};

impl<'a> Resolver<'a> {
    fn copy(&self) -> Option<&'a Copy> {
        self.names.copies.get(self.written.copy()?)
    }

    pub(super) fn is_bound(&self, word: &Word) -> bool {
        self.copy().is_some_and(|copy| match word.text {
            "it" => copy.member.is_some(),
            "step" => copy.step.is_some(),
            _ => false,
        })
    }

    /// What a word that [is bound](Self::is_bound) stands for, where a thing is wanted.
    pub(super) fn member(&mut self, word: &Word) -> Option<EntityId> {
        let Some((id, _)) = self.copy()?.member.as_ref().filter(|_| word.text == "it") else {
            let cause = "`step` is a fixed number, which nothing can change";
            return self.fail(
                Code::Formula,
                word.range.clone(),
                cause,
                "the member of the series is `it`",
            );
        };
        self.names.by_id.get(id).copied().or_else(|| self.fail_quietly())
    }

    /// `step`, or `step.KEY`.
    pub(super) fn step(&mut self, path: &[Word]) -> Option<Expr> {
        let Step { id, span, numbers, is_damaged, .. } = self.copy()?.step.as_deref()?;
        let key = path[1..].iter().map(|word| word.text).collect::<Vec<_>>().join(".");
        if let Some(&number) = numbers.get(&key) {
            return Some(Expr::Const(number));
        }
        if *is_damaged {
            return self.fail_quietly();
        }
        let range = path[0].range.start..path[path.len() - 1].range.end;
        let keys = || numbers.keys().map(String::as_str);
        let (cause, hint) = match suggest::closest(&key, keys())
            .or(keys().next().filter(|_| key.is_empty()))
        {
            _ if numbers.contains_key("") => {
                ("this step is one number".into(), Hint::meant("step"))
            }
            Some(meant) if key.is_empty() => (
                "this step has its numbers under keys".into(),
                Hint::meant(format!("step.{meant}")),
            ),
            Some(meant) => {
                let hint =
                    format!("did you mean `step.{meant}`, or `{key}` for `{meant}` in the step?");
                (
                    format!("the step `{id}` has no `{key}`"),
                    Hint::from(hint).or_write(format!("step.{meant}")),
                )
            }
            None => {
                (format!("the step `{id}` has no `{key}`"), "give every step the same keys".into())
            }
        };
        let error =
            Diagnostic::new(Code::UnknownName, self.written.span_of(self.sources, range), cause);
        self.report(error.related(*span, "the step is written here").hint(hint))
    }
}
