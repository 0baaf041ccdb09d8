//! "Why is this number so?": the base and each effect behind a rate or a price.

use clicker_game::ir::{self, Expr, Kind};
use clicker_game::{Game, Num};

use super::Theme;
use crate::lower::Recipe;
use crate::names::Property;

/// One line of a number's working.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Where it comes from.
    pub label: String,
    /// How it counts: `+`, `−`, `×`, `^`, `=` for a result so far, or nothing for the base or a remark.
    pub sign: &'static str,
    /// Its present value.
    pub value: Num,
}

impl Theme {
    /// The names of the numbers that [`Theme::explain`] can work through, such as `stand.cost`.
    pub fn explainable(&self) -> Vec<String> {
        let rates = self.names.ids_of(Kind::Currency).map(|id| format!("{id}.rate"));
        // Every upgrade has a limit, and each entry of a pack a gift: too many to be of interest.
        let is_of_interest = |recipe: &&Recipe| {
            recipe.target.choice.is_none()
                && !(recipe.target.property == Property::Limit
                    && recipe.base == Expr::Const(Num::ONE))
        };
        rates
            .chain(self.recipes.iter().filter(is_of_interest).map(|recipe| self.label(recipe)))
            .collect()
    }

    /// How a number comes about in `game`. The step with `=` is the number itself.
    pub fn explain(&self, game: &Game, name: &str) -> Option<Vec<Step>> {
        let Some(recipe) = self.recipes.iter().find(|recipe| self.label(recipe) == name) else {
            return self.explain_rate(game, name.strip_suffix(".rate")?);
        };
        let step = |label: &str, sign, formula: &Expr| Step {
            label: label.into(),
            sign,
            value: game.eval(&self.folder.fold(formula).into()),
        };
        let mut steps = vec![step("as written", "", &recipe.base)];
        steps.extend(
            recipe.growth.iter().map(|growth| step("growth, for those bought", "×", growth)),
        );

        let selectors: Vec<_> = self.names.selectors(recipe.owner, recipe.target).collect();
        let mut modifiers: Vec<_> =
            self.modifiers.iter().filter(|m| selectors.contains(&m.selector)).collect();
        modifiers.sort_by_key(|modifier| modifier.stage());
        for modifier in modifiers {
            let (sign, nothing) = modifier.sign_and_nothing();
            let effect = step(&self.names[modifier.owner].id, sign, &modifier.applied);
            if effect.value != nothing.into() {
                steps.push(effect);
            }
        }
        steps.push(step(name, "=", &Expr::Slot(recipe.target.slot)));
        Some(steps)
    }

    /// Earnings, then `gain`, then what is drained and used.
    fn explain_rate(&self, game: &Game, id: &str) -> Option<Vec<Step>> {
        let program = ir::program(self.rules());
        let currency = self.names.thing(id)?;
        let stock = program.things[currency].stock?;
        let value = |slot| game.eval(&self.folder.fold(&Expr::Slot(slot)).into());
        let mut steps = Vec::new();
        let mut takings = Vec::new();
        for (generator, thing) in program.things.iter_enumerated() {
            let is_own = thing.kind == Kind::Currency;
            let owned = if is_own { Num::ONE } else { game.count(generator) };
            let each = |property| {
                let mut entries = self.names[generator].entries(property).iter();
                let entry = entries.find(|entry| entry.entry == Some(currency) && !owned.is_zero());
                entry.map(|entry| value(entry.slot))
            };
            let mut label = if is_own {
                format!("{}.earns", thing.id)
            } else {
                format!("{owned} of {}", thing.id)
            };
            if let Some(used) = each(Property::Uses) {
                let cycle = thing.cycle.map(|cycle| &program.cycles[cycle]);
                let cycles_a_second = cycle.map_or(Num::ONE, |it| {
                    ir::eval(game, &it.managed) / ir::eval(game, &it.seconds)
                });
                takings.push(Step {
                    label: format!("used by {label}"),
                    sign: "−",
                    value: used * owned * cycles_a_second,
                });
            }
            let Some(mut total) = each(Property::Earns).map(|earns| earns * owned) else {
                continue;
            };
            if let Some(cycle) = thing.cycle.map(|cycle| &program.cycles[cycle]) {
                let seconds = ir::eval(game, &cycle.seconds);
                let is_managed = !ir::eval(game, &cycle.managed).is_zero();
                label += &if is_managed {
                    format!(", every {seconds} s")
                } else {
                    ", not managed".into()
                };
                total = if is_managed { total / seconds } else { Num::ZERO };
            }
            match total.is_negative() {
                true => takings.push(Step { label, sign: "−", value: -total }),
                false => steps.push(Step { label, sign: "+", value: total }),
            }
        }
        let gain = value(self.names[currency].find(Property::Gain)?);
        if gain != Num::ONE && !steps.is_empty() {
            steps.push(Step { label: format!("{id}.gain"), sign: "×", value: gain });
        }
        steps.append(&mut takings);
        let rate = value(self.names[currency].find(Property::Rate)?);
        steps.push(Step { label: format!("{id}.rate"), sign: "=", value: rate });
        let flow = ir::eval(game, &program.stocks[stock].flow);
        if !(flow - rate).abs().le(&(rate.abs() * 1e-9.into())) {
            let label = "shown, as supplies and the cap allow".into();
            steps.push(Step { label, sign: "", value: flow });
        }
        Some(steps)
    }

    fn label(&self, recipe: &Recipe) -> String {
        self.names.label(recipe.owner, recipe.target)
    }
}
