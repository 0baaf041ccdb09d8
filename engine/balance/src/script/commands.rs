//! What each command of a script does.

use clicker_compiler::{Span, suggest};
use clicker_game::{Kind, Num, Quantity, Refusal, Style, TICKS_PER_SECOND, ir};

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
    ("wear", "wear sword"),
    ("remove", "remove sword"),
    ("set", "set reset_at 5"),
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
            ("sell", id, _) if !id.is_empty() => self.sell(first, after_first)?,
            (name @ ("wear" | "remove"), id, "") if !id.is_empty() => {
                let thing = self.thing(first)?;
                self.game
                    .set_worn(thing, name == "wear")
                    .map_err(|refusal| self.refused(first, thing, refusal))?;
            }
            ("set", _, number) if !number.is_empty() => self.set(first, after_first)?,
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

    fn sell(&mut self, id: Span, quantity: Span) -> Result<(), Stop> {
        let thing = self.thing(id)?;
        let is_max = self.sources.text(quantity) == "max";
        if self.theme.rules().kind(thing) != Kind::Currency {
            let times =
                if is_max { self.game.count(thing).to_f64() as u64 } else { self.times(quantity)? };
            for _ in 0..times {
                self.game.sell(thing).map_err(|refusal| self.refused(id, thing, refusal))?;
            }
            return Ok(());
        }
        let wanted = if is_max { Num::MAX } else { self.times(quantity)?.into() };
        match self.game.sell_goods(thing, wanted) {
            Err(Refusal::NoneOwned | Refusal::NoRoom) if is_max || wanted.is_zero() => Ok(()),
            Err(refusal) => Err(self.refused(id, thing, refusal)),
            Ok(sold) if is_max || sold == wanted => Ok(()),
            Ok(sold) => Err(Stop::new(quantity, format!("only {sold} could be sold"))),
        }
    }

    fn set(&mut self, name: Span, number: Span) -> Result<(), Stop> {
        let id = self.sources.text(name);
        match self.game.set_number(id, self.number(number)?) {
            Ok(()) => Ok(()),
            Err(Refusal::OutOfRange { from, to }) => {
                Err(Stop::new(number, format!("`{id}` can be set from {from} to {to}")))
            }
            Err(_) => {
                let settings = ir::program(self.theme.rules()).settings.iter().map(|it| &*it.id);
                Err(Stop::new(name, format!("`{id}` is not a value with `set`"))
                    .hint(suggest::hint(id, settings, "values that can be set")))
            }
        }
    }

    fn misused(&self, verb: Span, name: &str) -> Stop {
        match COMMANDS.iter().find(|(known, _)| *known == name) {
            Some((_, example)) => Stop::new(verb, format!("`{name}` is not written like this"))
                .hint(format!("for example: {example}")),
            None => Stop::new(verb, format!("there is no command called `{name}`"))
                .hint(suggest::hint(name, COMMANDS.iter().map(|(name, _)| *name), "commands")),
        }
    }
}
