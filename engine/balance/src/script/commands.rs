//! What each command of a script does.

use clicker_compiler::{Span, suggest};
use clicker_game::{Kind, Quantity, Refusal, Style, TICKS_PER_SECOND, ThingId, ir};

use super::{Runner, Stop};

const PATIENCE_DAYS: u64 = 30;

/// Each command, with an example of it.
const COMMANDS: &[(&str, &str)] = &[
    ("click", "click 10"),
    ("buy", "buy stand 5"),
    ("use", "use pack"),
    ("stop", "stop rain"),
    ("assign", "assign farmer 3"),
    ("choose", "choose letter read"),
    ("sell", "sell stand 2"),
    ("auto", "auto stand off"),
    ("seed", "seed 7"),
    ("give", "give coins 100"),
    ("wait", "wait 90s"),
    ("away", "away 2h"),
    ("print", "print coins.rate"),
    ("show", "show coins"),
    ("expect", "expect coins >= 100"),
];

impl Runner<'_, '_> {
    pub(super) fn line(&mut self, line: Span) -> Result<(), Stop> {
        let (verb, rest) = self.split(line);
        let (first, after_first) = self.split(rest);
        let rules = self.theme.rules();
        let text = |span| self.sources.text(span);
        match (text(verb), text(first), text(after_first)) {
            ("", ..) => {}
            ("click", ..) => {
                for _ in 0..self.times(rest)? {
                    let stop = || {
                        Stop::new(verb, "this game has no clicking")
                            .hint("its [click] has `enabled = false`")
                    };
                    self.game.click().map_err(|_| stop())?;
                }
            }
            ("buy", id, quantity) if !id.is_empty() => {
                let thing = self.thing(first)?;
                let quantity = match quantity {
                    "max" => Quantity::Max,
                    _ => Quantity::Units(self.times(after_first)?),
                };
                let before = self.game.count(thing);
                self.game.buy(thing, quantity).map_err(|refusal| {
                    let stop = self.refused(first, thing, refusal);
                    let bought = self.game.count(thing) - before;
                    if bought.is_zero() {
                        stop
                    } else {
                        stop.hint(format!("that is after buying {bought}"))
                    }
                })?;
            }
            ("use", id, "max") if !id.is_empty() => {
                let thing = self.thing(first)?;
                if rules.kind(thing) != Kind::Action
                    || ir::program(rules).things[thing].price().is_empty()
                {
                    return Err(Stop::new(after_first, "`max` is only for an action with a price")
                        .hint("write a number"));
                }
                _ = self.game.act_in_bulk(thing, Quantity::Max);
            }
            ("use", id, _) if !id.is_empty() => {
                let thing = self.thing(first)?;
                for uses in 0..self.times(after_first)? {
                    self.game.act(thing).map_err(|refusal| {
                        let stop = self.refused(first, thing, refusal);
                        if uses == 0 {
                            stop
                        } else {
                            stop.hint(format!("that is after using it {uses} times"))
                        }
                    })?;
                }
            }
            ("stop", id, "") if !id.is_empty() => {
                let thing = self.thing(first)?;
                self.game.stop(thing).map_err(|refusal| self.refused(first, thing, refusal))?;
            }
            ("assign", _, workers) if !workers.is_empty() => {
                let job = self.thing(first)?;
                let workers = self.times(after_first)?;
                self.game
                    .assign(job, workers)
                    .map_err(|refusal| self.refused(first, job, refusal))?;
            }
            ("choose", _, choice) if !choice.is_empty() => {
                let choice = self.choice(first, after_first)?;
                self.game
                    .act(choice)
                    .map_err(|refusal| self.refused(after_first, choice, refusal))?;
            }
            ("sell", id, _) if !id.is_empty() => {
                let thing = self.thing(first)?;
                for _ in 0..self.times(after_first)? {
                    self.game.sell(thing).map_err(|refusal| self.refused(first, thing, refusal))?;
                }
            }
            ("auto", _, switch @ ("on" | "off")) => {
                let thing = self.thing(first)?;
                let is_on = switch == "on";
                self.game
                    .set_automated(thing, is_on)
                    .map_err(|refusal| self.refused(first, thing, refusal))?;
            }
            ("seed", seed, "") if !seed.is_empty() => {
                let seed =
                    seed.parse().map_err(|_| Stop::new(first, "a seed is a whole number"))?;
                self.game.reseed(seed);
            }
            ("give", _, amount) if !amount.is_empty() => {
                let thing = self.thing(first)?;
                let amount = self.number(after_first)?;
                self.game
                    .give(thing, amount)
                    .map_err(|refusal| self.refused(first, thing, refusal))?;
            }
            ("wait", "until", _) => {
                let condition = self.theme.condition(&self.sources, after_first)?;
                if !self.game.advance_until(&condition, PATIENCE_DAYS * 86_400 * TICKS_PER_SECOND) {
                    let cause = format!("this still does not hold after {PATIENCE_DAYS} days");
                    return Err(self.unmet(after_first, cause));
                }
            }
            (name, "", _) | (name @ "give", ..) => return Err(self.misused(verb, name)),
            ("wait", ..) => self.game.elapse(self.milliseconds(rest)?),
            ("away", ..) => self.game.away(self.milliseconds(rest)?),
            ("print", ..) => self.console.print(&self.number(rest)?.to_string()),
            ("show", ..) => {
                let style = Style::Holding(rules.decimals(rules.main_currency()));
                self.console.print(&rules.number_format().show(self.number(rest)?, style));
            }
            ("expect", condition, _) if !condition.is_empty() => {
                if self.number(rest)?.is_zero() {
                    return Err(self.unmet(rest, "this does not hold".into()));
                }
            }
            (name, ..) => return Err(self.misused(verb, name)),
        }
        Ok(())
    }

    fn misused(&self, verb: Span, name: &str) -> Stop {
        match COMMANDS.iter().find(|(known, _)| *known == name) {
            Some((_, example)) => Stop::new(verb, format!("`{name}` is not written like this"))
                .hint(format!("for example: {example}")),
            None => Stop::new(verb, format!("there is no command called `{name}`"))
                .hint(suggest::hint(name, COMMANDS.iter().map(|(name, _)| *name), "commands")),
        }
    }

    fn refused(&self, span: Span, thing: ThingId, refusal: Refusal) -> Stop {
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
            Refusal::Unmet => self.why_barred(thing),
            Refusal::NotYet if rules.kind(thing) == Kind::Event => "is not here".into(),
            Refusal::NotYet => "is still cooling down".into(),
            Refusal::Running => "is running already".into(),
            Refusal::NoneOwned => "is not owned, or was not bought".into(),
            Refusal::NotSellable => "cannot be sold".into(),
            Refusal::NoSwitch => "has no automation switch".into(),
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
    fn unmet(&self, condition: Span, cause: String) -> Stop {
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
