//! Finds games that keep a returning player waiting.

use clicker_game::ir::Program;
use clicker_game::{Num, ThingId};

use super::range::Ranges;
use crate::diagnostics::Context;
use crate::model::{Offline, Spanned};
use crate::{Code, Diagnostic};

/// Six million ticks, which a small game plays in a few seconds.
const LONG_SECONDS: f64 = 7.0 * 86_400.0;

/// `at_start` are the ranges of a new game, and `in_full` those of one that has everything.
pub(super) fn report(
    context: &mut Context,
    program: &Program,
    offline: &Spanned<Offline>,
    at_start: &Ranges,
    in_full: &Ranges,
) {
    let paid = |ranges: &Ranges| {
        ranges.eval(&program.offline_limit).high * ranges.eval(&program.offline_rate).high
    };
    // Levels with no limit raise it without end only in theory.
    let longest = Some(paid(in_full)).filter(|seconds| seconds.to_f64().is_finite());
    if longest.unwrap_or_default().max(paid(at_start)) <= Num::from(LONG_SECONDS) {
        return;
    }
    let is_used = |&thing: &ThingId| program.things[thing].kind.is_used();
    let cause = if !in_full.eval(&program.skip_proof.restless).is_zero() {
        "a chain, or a formula that reads a growing amount, changes the rates on every tick"
    } else if !program.cycles.is_empty() {
        "each cycle is played"
    } else if program.automated.iter().any(is_used) {
        "each automatic use is played"
    } else {
        return;
    };
    let message = format!("a player who is back after weeks may wait long to catch up: {cause}");
    let warning =
        Diagnostic::new(Code::SlowAbsence, offline.span_of(offline.limit.as_ref()), message);
    context.report(warning.hint("pay a week at most: under [offline], write limit = \"7d\""));
}
