//! The numbers that the tuner may move.

use std::collections::HashSet;

use clicker_game::ThingId;

use super::PacingReader;
use crate::diagnostics::{Hint, suggest};
use crate::lower::DEFAULT_GROWTH;
use crate::syntax::{Content, Node, formula};
use crate::{Code, Diagnostic, model};

/// How far a price may move, either way, where the theme gives no range.
const DEFAULT_REACH: f64 = 10.0;

#[derive(Clone)]
pub struct Dial {
    /// `generators.stand.cost`.
    pub path: String,
    pub value: f64,
    pub range: [f64; 2],
}

impl Dial {
    pub fn keys(&self) -> Vec<&str> {
        self.path.split('.').collect()
    }
}

impl PacingReader<'_, '_, '_> {
    pub(super) fn dials(
        &mut self,
        balance: &model::Balance,
        root: &Node,
        fixed: &HashSet<ThingId>,
    ) -> Vec<Dial> {
        let mut numbers = Vec::new();
        for (section, node) in root.entries().filter(|(section, _)| *section != "balance") {
            plain_numbers(node, section, &mut numbers);
        }
        if balance.tune.is_empty() {
            let fixed: HashSet<_> =
                fixed.iter().map(|&thing| self.lowered.specs[thing].id).collect();
            numbers.retain(|dial| {
                is_price(root, &dial.path) && dial.value > 0.0 && !fixed.contains(dial.keys()[1])
            });
            return numbers;
        }
        let dials = balance.tune.iter().filter_map(|(path, range)| {
            let key = range.key;
            let range = self.pair(range, "[50, 300]")?;
            let written = numbers.iter().find(|dial| dial.path == *path);
            let Some(value) = written.map(|dial| dial.value).or_else(|| default_of(root, path))
            else {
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
            Some(Dial { path: path.clone(), value, range })
        });
        dials.collect()
    }
}

/// The default of a number that is not written.
fn default_of(root: &Node, path: &str) -> Option<f64> {
    let path: Vec<_> = path.split('.').collect();
    let (name, tables) = path.split_last()?;
    let table = tables.iter().try_fold(root, |table, name| table.find(name));
    let has = |name| table.is_some_and(|table| table.find(name).is_some());
    match path[..] {
        _ if has(*name) => None,
        ["generators" | "upgrades", _, "growth"] if has("cost") => Some(DEFAULT_GROWTH),
        ["actions", _, "growth"] if has("cost") => Some(1.0),
        ["currencies" | "generators", _, "start"] if table.is_some() => Some(0.0),
        ["click", "earns"] | ["offline", "rate"] => Some(1.0),
        ["offline", "limit"] => Some(4.0 * 3600.0),
        _ => None,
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
        // So that a whole price stays whole at the end of its range.
        let least = if value.fract() == 0.0 {
            (value / DEFAULT_REACH).ceil()
        } else {
            value / DEFAULT_REACH
        };
        found.push(Dial { path: path.into(), value, range: [least, value * DEFAULT_REACH] });
    }
    node.entries().for_each(|(key, child)| plain_numbers(child, &format!("{path}.{key}"), found));
}
