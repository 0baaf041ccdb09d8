//! Finds the numbers in a theme's text that the pacer, the tuner and advice may change.

mod outliers;
mod stated;

use std::ops::Range;

use clicker_compiler::Theme;
use clicker_compiler::edit::{self, ThemeWriter};
use clicker_compiler::syntax::formula::{self, Syntax, Tree};
use clicker_game::ThingId;
use clicker_game::ir::{self, Binary, Kind, Share, Thing};

pub(crate) use outliers::Outlier;

/// A theme's text, with what it compiles to.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) theme: &'a Theme,
    pub(crate) writer: &'a ThemeWriter,
}

#[derive(Clone)]
pub(crate) struct Number {
    pub(crate) path: Vec<String>,
    pub(crate) value: f64,
    /// For one that is a part of a formula: that, and which part.
    formula: Option<(String, Range<usize>)>,
    /// Whether it is the author's to change: the thing is `fixed`, or its text states the number.
    pub(crate) is_fixed: bool,
}

/// A value to write, as TOML.
#[derive(Clone, PartialEq)]
pub(crate) struct Setting {
    pub(crate) path: Vec<String>,
    pub(crate) value: String,
}

/// A clause such as `cups.lifetime >= 100`.
#[derive(Clone)]
pub(crate) struct Threshold {
    pub(crate) number: Number,
    /// The formula on its left.
    pub(crate) measure: String,
    /// Whether that is of a currency, and so is no count of things.
    pub(crate) is_amount: bool,
}

impl Number {
    pub(crate) fn set_to(&self, value: f64) -> Setting {
        self.written_as(edit::number(value))
    }

    pub(crate) fn set_to_seconds(&self, seconds: f64) -> Setting {
        let unit = if self.formula.is_some() { "s" } else { "" };
        self.written_as(edit::number(seconds) + unit)
    }

    fn written_as(&self, mut text: String) -> Setting {
        if let Some((formula, range)) = &self.formula {
            let mut formula = formula.clone();
            formula.replace_range(range.clone(), &text);
            text = edit::quoted(&formula);
        }
        Setting { path: self.path.clone(), value: text }
    }
}

impl Setting {
    pub(crate) fn new(path: &[&str], value: impl Into<String>) -> Self {
        Self { path: path.iter().map(|&key| key.into()).collect(), value: value.into() }
    }

    pub(crate) fn keys(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }
}

/// The text with some values changed. Of two for one path, the later counts.
pub(crate) fn with_settings(
    writer: &ThemeWriter,
    settings: &[Setting],
) -> Result<ThemeWriter, String> {
    let last: indexmap::IndexMap<_, _> =
        settings.iter().map(|it| (it.keys(), it.value.clone())).collect();
    let mut writer = writer.clone();
    writer.set_all(&Vec::from_iter(last))?;
    Ok(writer)
}

/// To two significant digits.
pub(crate) fn rounded(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}

pub(crate) fn rounded_down(value: f64) -> f64 {
    let nearest = rounded(value);
    if nearest <= value {
        return nearest;
    }
    let last_digit = libm::pow(10.0, libm::floor(libm::log10(value)) - 1.0);
    rounded(libm::floor(value / last_digit) * last_digit)
}

impl<'a> Source<'a> {
    pub(crate) fn thing(self, thing: ThingId) -> &'a Thing {
        &ir::program(self.theme.rules()).things[thing]
    }

    pub(crate) fn path(self, thing: ThingId, keys: &[&'a str]) -> Vec<&'a str> {
        let thing = self.thing(thing);
        [&[thing.kind.section(), &*thing.id][..], keys].concat()
    }

    /// An amount as it can be paid: the game rounds a price up to its currency's decimals.
    pub(crate) fn rounded_price(self, currency: ThingId, amount: f64) -> f64 {
        let scale = libm::pow(10.0, self.theme.rules().decimals(currency).into());
        rounded((rounded(amount) * scale).round().max(1.0) / scale)
    }

    /// By currency, each part of its `cost` that is a plain number above zero.
    pub(crate) fn prices(self, thing: ThingId) -> Vec<(ThingId, Number)> {
        self.amounts(thing, "cost", self.thing(thing).price())
    }

    pub(crate) fn main_price(self, thing: ThingId) -> Option<Number> {
        self.in_main_currency(self.prices(thing))
    }

    pub(crate) fn main_earnings(self, thing: ThingId) -> Option<Number> {
        self.in_main_currency(self.amounts(thing, "earns", &self.thing(thing).earns))
    }

    /// With its currency, if it earns only one.
    pub(crate) fn sole_earnings(self, thing: ThingId) -> Option<(ThingId, Number)> {
        let shares = &self.thing(thing).earns;
        self.amounts(thing, "earns", shares).pop().filter(|_| shares.len() == 1)
    }

    /// All that it earns and uses.
    pub(crate) fn flows(self, thing: ThingId) -> Vec<Number> {
        let rules = self.thing(thing);
        let mut flows = self.amounts(thing, "earns", &rules.earns);
        flows.extend(self.amounts(thing, "uses", &rules.uses));
        let mut numbers: Vec<_> = flows.into_iter().map(|(_, number)| number).collect();
        if rules.kind == Kind::Currency && numbers.is_empty() {
            numbers.extend(self.number(thing, &["earns"]));
        }
        numbers
    }

    /// The time of a recipe or an activity, whose amounts are whole things: the 3 of `"3s"` or `"3 / speed"`.
    pub(crate) fn recipe_time(self, thing: ThingId) -> Option<Number> {
        let rules = self.thing(thing);
        if rules.uses.is_empty() && !rules.job.as_ref()?.is_activity {
            return None;
        }
        let path = self.path(thing, &["cycle"]);
        let Some(text) = edit::unquoted(self.writer.get(&path)?.text) else {
            return self.plain(thing, &path);
        };
        let tree = formula::parse(&text).ok()?;
        match &tree.syntax {
            Syntax::Chain(first, rest) if matches!(rest[0].0, Binary::Mul | Binary::Div) => {
                self.operand(thing, &path, &text, first)
            }
            _ => self.operand(thing, &path, &text, &tree),
        }
    }

    fn in_main_currency(self, amounts: Vec<(ThingId, Number)>) -> Option<Number> {
        let main = self.theme.rules().main_currency();
        amounts.into_iter().find(|(currency, _)| *currency == main).map(|(_, number)| number)
    }

    fn amounts(self, thing: ThingId, key: &'a str, shares: &[Share]) -> Vec<(ThingId, Number)> {
        let rules = self.theme.rules();
        let amounts = shares.iter().filter_map(|share| {
            let currency = ir::program(rules).stocks[share.stock].thing;
            let named = self.number(thing, &[key, rules.id(currency)]);
            Some((currency, named.or_else(|| self.number(thing, &[key]))?))
        });
        amounts.filter(|(_, number)| number.value > 0.0).collect()
    }

    /// A number that is written as it is, or is a step's, or has a name under `[values]`.
    pub(crate) fn number(self, thing: ThingId, keys: &[&'a str]) -> Option<Number> {
        let path = self.path(thing, keys);
        let origin = self.writer.get(&path)?;
        match edit::unquoted(origin.text) {
            Some(text) => self.operand(thing, &path, &text, &formula::parse(&text).ok()?),
            None => self.plain(thing, &path),
        }
    }

    fn plain(self, thing: ThingId, path: &[&str]) -> Option<Number> {
        // One that a copy has from its series is every other copy's too.
        let origin = self.writer.get(path).filter(|origin| origin.series.is_none())?;
        let value = origin.text.replace('_', "").parse().ok().filter(|it: &f64| it.is_finite())?;
        Some(self.found(thing, path, value, None))
    }

    fn operand(self, thing: ThingId, path: &[&str], text: &str, tree: &Tree) -> Option<Number> {
        match &tree.syntax {
            Syntax::Number(value) if self.writer.get(path)?.series.is_none() => {
                let formula = Some((text.into(), tree.range.clone()));
                Some(self.found(thing, path, value.to_f64(), formula))
                    .filter(|it| it.value < f64::MAX)
            }
            Syntax::Path(words) => match &words[..] {
                [name] => self
                    .plain(thing, &["values", name.text])
                    .or_else(|| self.plain(thing, &["values", name.text, "value"])),
                [step, key] if step.text == "step" => {
                    let series = self.theme.pacing().traits[thing].series.as_ref()?;
                    let step = series.own_step.as_ref()?;
                    self.plain(thing, &[path[0], &series.id, "steps", step, key.text])
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn found(
        self,
        thing: ThingId,
        path: &[&str],
        value: f64,
        formula: Option<(String, Range<usize>)>,
    ) -> Number {
        let mut texts = ["name", "description", "message", "text", "says", "hint"]
            .into_iter()
            .filter_map(|key| edit::unquoted(self.writer.get(&self.path(thing, &[key]))?.text));
        let is_fixed = self.theme.pacing().fixed.contains(&thing)
            || texts.any(|text| stated::states(&text, value));
        Number { path: path.iter().map(|&key| key.into()).collect(), value, formula, is_fixed }
    }

    /// The number that decides when a thing appears, or is reached.
    pub(crate) fn threshold(self, thing: ThingId) -> Option<Threshold> {
        let is_reached = matches!(self.thing(thing).kind, Kind::Milestone | Kind::Story);
        self.threshold_at(thing, &self.path(thing, &[if is_reached { "when" } else { "unlock" }]))
    }

    pub(crate) fn threshold_at(self, thing: ThingId, path: &[&str]) -> Option<Threshold> {
        let text = edit::unquoted(self.writer.get(path)?.text)?;
        let tree = formula::parse(&text).ok()?;
        let clauses = match &tree.syntax {
            Syntax::Chain(first, rest) if rest[0].0 == Binary::And => {
                [&**first].into_iter().chain(rest.iter().map(|(_, clause)| clause)).collect()
            }
            _ => vec![&tree],
        };
        let thresholds = clauses.into_iter().filter_map(|clause| {
            let Syntax::Chain(left, rest) = &clause.syntax else { return None };
            let [(Binary::AtLeast | Binary::Above, right)] = &rest[..] else { return None };
            Some(Threshold {
                number: self.operand(thing, path, &text, right)?,
                measure: self.without_self(thing, &text[left.range.clone()]),
                is_amount: self.is_amount(left),
            })
        });
        thresholds.max_by_key(|threshold| threshold.is_amount)
    }

    /// The `1e6` in a reward such as `sqrt(cups.earned / 1e6)`, with the amount that it divides.
    pub(crate) fn divisor_of_reward(self, reset: ThingId) -> Option<Threshold> {
        let gift = self.thing(reset).outcome.gives.first()?;
        let path = self.path(reset, &["gives", self.theme.rules().id(gift.thing)]);
        let text = edit::unquoted(self.writer.get(&path)?.text)?;
        let tree = formula::parse(&text).ok()?;
        let mut trees = vec![&tree];
        while let Some(tree) = trees.pop() {
            match &tree.syntax {
                Syntax::Chain(left, rest) if rest[0].0 == Binary::Div && self.is_amount(left) => {
                    let number = self.operand(reset, &path, &text, &rest[0].1)?;
                    return Some(Threshold {
                        number,
                        measure: text[left.range.clone()].into(),
                        is_amount: true,
                    });
                }
                Syntax::Chain(first, rest) => {
                    trees.extend(rest.iter().map(|it| &it.1).chain([&**first]))
                }
                Syntax::Call(_, arguments) => trees.extend(arguments),
                Syntax::Unary(_, operand) => trees.push(operand),
                Syntax::Number(_) | Syntax::Path(_) => {}
            }
        }
        None
    }

    fn is_amount(self, tree: &Tree) -> bool {
        let rules = self.theme.rules();
        let Syntax::Path(words) = &tree.syntax else { return false };
        rules.find(words[0].text).is_some_and(|thing| rules.kind(thing) == Kind::Currency)
            && words
                .get(1)
                .is_none_or(|word| ["lifetime", "earned", "best", "rate"].contains(&word.text))
    }

    fn without_self(self, thing: ThingId, text: &str) -> String {
        let mut named = text.to_owned();
        for path in formula::paths(text).iter().rev().filter(|path| path[0].text == "self") {
            named.replace_range(path[0].range.clone(), &self.thing(thing).id);
        }
        named
    }

    /// In file order, the things of a section whose prices should rise, each with its price.
    pub(crate) fn ladder(self, kind: Kind) -> Vec<(ThingId, Number)> {
        let things = self.theme.rules().things().filter(|&thing| {
            // A series repeats its prices, and a tree has an order of its own.
            self.thing(thing).kind == kind
                && self.theme.pacing().traits[thing].series.is_none()
                && !["after", "after_any"]
                    .iter()
                    .any(|key| self.writer.has(&self.path(thing, &[key])))
        });
        things.filter_map(|thing| Some((thing, self.main_price(thing)?))).collect()
    }
}
