//! Says why a script's move was refused, or why its condition does not hold.

use clicker_compiler::Span;
use clicker_game::{Kind, Refusal, ThingId, ir};

use super::{Runner, Stop};

impl Runner<'_, '_> {
    pub(super) fn refused(&self, span: Span, thing: ThingId, refusal: Refusal) -> Stop {
        let rules = self.theme.rules();
        let reason = match refusal {
            Refusal::TooDear { currency, price } => {
                let held = self.game.count(currency);
                format!("costs {price} {}, and the player has {held}", rules.id(currency))
            }
            Refusal::Locked => "is still locked".into(),
            Refusal::AtLimit => "is at its limit".into(),
            Refusal::NotAGift => "cannot be given".into(),
            Refusal::NotUsable => "is not something to `use`".into(),
            Refusal::NotAJob => "is not a job: it has no `staff`".into(),
            Refusal::TooFewFree => "cannot have that many, as too few are free".into(),
            Refusal::NotInside => "is not a challenge that is running".into(),
            Refusal::Unmet if rules.kind(thing) == Kind::Fight => {
                "has no boss that the player has fallen back from".into()
            }
            Refusal::Unmet => self.why_barred(thing),
            Refusal::NotYet if rules.kind(thing) == Kind::Event => "is not here".into(),
            Refusal::NotYet => "is still cooling down".into(),
            Refusal::Running => "is running already".into(),
            Refusal::NoneOwned => "is not owned, or was not bought".into(),
            Refusal::NotSellable => "cannot be sold".into(),
            Refusal::NoSwitch => "has no automation switch".into(),
            Refusal::ShortOfInputs => "has too little of what it uses".into(),
            Refusal::NoRoom => "would fetch what there is no room for".into(),
            Refusal::NotEquipment => "is not equipment: no slot holds it".into(),
            _ if ir::program(rules).things[thing].job.is_some() => {
                "is a job, so `assign` workers to it".into()
            }
            _ if rules.kind(thing).is_used() => "is not bought, so `use` it".into(),
            _ => "is not for sale".into(),
        };
        Stop::new(span, format!("`{}` {reason}", rules.id(thing)))
    }

    fn why_barred(&self, id: ThingId) -> String {
        let rules = self.theme.rules();
        let game = &*self.game;
        let things = &ir::program(rules).things;
        let is_had = |thing| !game.count(thing).is_zero();
        let running = things
            .iter()
            .find(|other| other.active.is_some_and(|slot| !ir::read(game, slot).is_zero()));
        if let Some(running) = running.filter(|_| things[id].active.is_some()) {
            return format!("cannot be entered while `{}` is running", running.id);
        }
        if let Some(job) =
            things[id].job.as_ref().filter(|job| game.count(job.staff).floor().is_zero())
        {
            return format!("has nobody to do it, as there is no `{}`", rules.id(job.staff));
        }
        if let Some((entry, _)) = rules.id(id).split_once('.') {
            if !rules.find(entry).is_some_and(is_had) {
                return format!("is not open, as `{entry}` has not been told");
            }
            if let Some((taken, _)) = self.choices_of(entry).find(|&(_, other)| is_had(other)) {
                return format!("is not open, as `{taken}` has been chosen");
            }
        }
        "is not available: its `requires`, `after` or `excludes` stands in the way".into()
    }

    /// Shows both sides of each part of a condition that is false.
    pub(super) fn unmet(&self, condition: Span, cause: String) -> Stop {
        let clauses = self.theme.clauses(&self.sources, condition);
        let sides = clauses.iter().filter(|clause| self.game.eval(&clause.holds).is_zero());
        sides.flat_map(|clause| &clause.sides).fold(
            Stop::new(condition, cause),
            |stop, (span, side)| {
                stop.hint(format!("`{}` is {}", self.sources.text(*span), self.game.eval(side)))
            },
        )
    }
}
