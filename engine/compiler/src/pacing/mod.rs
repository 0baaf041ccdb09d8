//! Reads `[balance]` into what the bots and the tuner need.

mod rule;

use std::borrow::Borrow;

use clicker_game::Num;
use clicker_game::ir::{Binary, Expr};
use strum::VariantArray;

pub use rule::Rule;

use crate::diagnostics::{Context, Hint, suggest};
use crate::graph::{Build, chain};
use crate::lower::Lowered;
use crate::model::{self, Number, OrFalse, Spanned};
use crate::names::EntityId;
use crate::order::Folder;
use crate::syntax::{Content, Node, Written, formula};
use crate::{Code, Diagnostic, Span};

const LONGEST_DURATION: f64 = 30.0 * 86_400.0;
/// How far a price may move, either way, where the theme gives no range.
const DEFAULT_REACH: f64 = 10.0;

/// How a theme wants to be paced. Times are in seconds.
pub struct Pacing {
    pub duration: f64,
    pub seeds: u64,
    pub clicks_per_second: f64,
    /// `goal`, or else the ending: its words and its condition.
    pub goal: Option<(String, Expr)>,
    /// Each rule, and its limit unless it is switched off.
    pub rules: Vec<(Rule, Option<f64>)>,
    pub targets: Vec<Target>,
    pub dials: Vec<Dial>,
}

pub struct Target {
    pub text: String,
    pub condition: Expr,
    pub window: [f64; 2],
}

/// A number that the tuner may move.
#[derive(Clone)]
pub struct Dial {
    /// `generators.stand.cost`.
    pub path: String,
    pub span: Span,
    pub value: f64,
    pub range: [f64; 2],
}

impl Pacing {
    pub(crate) fn fold(&mut self, folder: &Folder) {
        let targets = self.targets.iter_mut().map(|target| &mut target.condition);
        for condition in targets.chain(self.goal.iter_mut().map(|(_, goal)| goal)) {
            *condition = folder.fold(condition);
        }
    }
}

pub(crate) fn pacing(
    context: &mut Context,
    balance: &model::Balance,
    root: &Node,
    lowered: &mut Lowered,
) -> Pacing {
    let mut reader = PacingReader { context, lowered };
    let duration = balance.duration.as_ref().and_then(|time| reader.duration(time));
    let goal = match &balance.goal {
        Some(goal) => Some((goal.to_string(), reader.condition(goal, goal.span))),
        None => reader.ending(),
    };
    let targets = balance.targets.iter().filter_map(|(text, window)| {
        let condition = reader.condition(text, window.key);
        Some(Target {
            text: text.clone(),
            condition,
            window: reader.pair(window, r#"["1min", "3min"]"#)?,
        })
    });
    Pacing {
        duration: duration.unwrap_or(80.0 * 60.0),
        seeds: balance.seeds.as_ref().map_or(20, |seeds| seeds.value as u64),
        clicks_per_second: balance.clicks_per_second.as_ref().map_or(2.0, |speed| speed.value),
        goal,
        targets: targets.collect(),
        rules: Rule::VARIANTS
            .iter()
            .map(|&rule| (rule, reader.limit(rule, &balance.rules)))
            .collect(),
        dials: reader.dials(balance, root),
    }
}

struct PacingReader<'a, 'f, 'm> {
    context: &'a mut Context<'f>,
    lowered: &'a mut Lowered<'m>,
}

impl PacingReader<'_, '_, '_> {
    fn condition(&mut self, text: &str, span: Span) -> Expr {
        let written = Written::in_string(text, span);
        let holds = self.lowered.formulas().resolve(self.context, None, written, |r| r.formula());
        holds.unwrap_or_default().truth()
    }

    fn duration(&mut self, written: &Spanned<Number>) -> Option<f64> {
        let seconds = self.fixed(written)?;
        if !(60.0..=LONGEST_DURATION).contains(&seconds) {
            let message = "`duration` is from 1 minute to 30 days, and a bare number is seconds";
            let error = Diagnostic::new(Code::BadValue, written.span, message);
            self.context.report(error.hint("for example: duration = \"80min\""));
        }
        Some(seconds)
    }

    fn ending(&self) -> Option<(String, Expr)> {
        let endings: Vec<_> =
            self.lowered.program.things.iter().filter(|thing| thing.is_ending).collect();
        let words = endings.iter().map(|ending| &*ending.id).collect::<Vec<_>>().join(" or ");
        let reached = endings.iter().map(|ending| Expr::Slot(ending.count).truth());
        (!endings.is_empty()).then(|| (words, chain(Binary::Or, reached.collect())))
    }

    /// A number that reads nothing and is not negative.
    fn fixed(&mut self, written: &Spanned<impl Borrow<Number>>) -> Option<f64> {
        let value =
            self.lowered.formulas().number(self.context, EntityId::Offline, written).constant();
        value.filter(|value| !value.is_negative()).map(Num::to_f64).or_else(|| {
            let message = "this must be a fixed number, and not negative";
            let error = Diagnostic::new(Code::BadValue, written.span, message);
            self.context.fail(error.hint("write a number, or a time such as \"90s\""))
        })
    }

    fn pair(&mut self, list: &Spanned<Vec<Spanned<Number>>>, example: &str) -> Option<[f64; 2]> {
        match list.iter().map(|value| self.fixed(value)).collect::<Option<Vec<_>>>()?[..] {
            [low, high] if low <= high => Some([low, high]),
            _ if list.is_damaged => None,
            _ => {
                let message = "this must be two numbers, the lower one first";
                let error = Diagnostic::new(Code::BadValue, list.span, message);
                self.context.fail(error.hint(format!("for example: {example}")))
            }
        }
    }

    fn limit(&mut self, rule: Rule, rules: &model::BalanceRules) -> Option<f64> {
        let (written, default) = rule.setting(rules);
        let Some(written) = written else { return default };
        match &written.value {
            OrFalse::Switch(is_on) => default.filter(|_| *is_on),
            OrFalse::Set(limit) => self.fixed(&written.with(limit)),
        }
    }

    fn dials(&mut self, balance: &model::Balance, root: &Node) -> Vec<Dial> {
        let mut numbers = Vec::new();
        for (section, node) in root.entries().filter(|(section, _)| *section != "balance") {
            plain_numbers(node, section, &mut numbers);
        }
        if balance.tune.is_empty() {
            numbers.retain(|dial| is_price(root, &dial.path) && dial.value > 0.0);
            return numbers;
        }
        let dials = balance.tune.iter().filter_map(|(path, range)| {
            let key = range.key;
            let range = self.pair(range, "[50, 300]")?;
            let Some(dial) = numbers.iter().find(|dial| dial.path == *path) else {
                let hint = match suggest::closest(path, numbers.iter().map(|dial| &*dial.path)) {
                    Some(meant) => Hint::meant(meant).quoted(),
                    None => {
                        "name one as \"generators.ID.cost\"; a formula can read it from [values]"
                            .into()
                    }
                };
                let message = format!("the theme has no plain number at `{path}`");
                return self
                    .context
                    .fail(Diagnostic::new(Code::UnknownName, key, message).hint(hint));
            };
            Some(Dial { range, ..dial.clone() })
        });
        dials.collect()
    }
}

/// Whether a number is a `cost`, or is a step's and read by one.
fn is_price(root: &Node, path: &str) -> bool {
    let (series, key) = match path.split('.').collect::<Vec<_>>()[..] {
        [_, _, "cost", ..] => return true,
        [section, id, "steps", _, ref key @ ..] => {
            (root.find(section).and_then(|all| all.find(id)), key.first().copied())
        }
        _ => return false,
    };
    let cost = series.and_then(|series| series.find("cost")).into_iter();
    let formulas = cost.flat_map(|cost| cost.entries().map(|(_, entry)| entry).chain([cost]));
    let mut paths = formulas.filter_map(Node::as_str).flat_map(formula::paths);
    paths.any(|path| path[0].text == "step" && path.get(1).map(|word| word.text) == key)
}

fn plain_numbers(node: &Node, path: &str, found: &mut Vec<Dial>) {
    if let Content::Leaf(value) = &node.content
        && let Some(value) = value.as_f64()
    {
        found.push(Dial {
            path: path.into(),
            span: node.span,
            value,
            range: [value / DEFAULT_REACH, value * DEFAULT_REACH],
        });
    }
    node.entries().for_each(|(key, child)| plain_numbers(child, &format!("{path}.{key}"), found));
}
