//! How the templates see a thing.

use clicker_game::Num;
use clicker_game::ir::{self, Binary, Expr, Kind, Share, Unary};
use serde::Serialize;

use super::Presenter;
use super::assets::Icon;
use super::meters::Meters;
use super::text::Text;
use crate::graph::{Build, number};
use crate::lower::Per;
use crate::model::Spec;
use crate::names::EntityId;

/// The number of a live value, for `data-live`, `data-when`, `data-bar` and `data-clock`.
pub(super) type Live = usize;

#[derive(Clone, Serialize)]
pub(super) struct Thing {
    id: String,
    /// `currency`, `generator`, `upgrade`, `milestone`, `action`, `boost`, `event` or `reset`.
    kind: &'static str,
    name: String,
    singular: String,
    description: Text,
    icon: Option<Icon>,
    tags: Vec<String>,
    /// The tab that the theme names for it.
    tab: Option<String>,
    /// Each effect, in words.
    effects: Vec<Text>,
    /// The currencies of its price.
    cost: Vec<Mention>,
    earns: Vec<Mention>,
    /// Those of the causes that reach its earnings.
    topics: Vec<usize>,
    /// What it is sure to give, in words.
    gives: Vec<Text>,
    is_for_sale: bool,
    limit: Option<Live>,
    rank: Option<Rank>,
    message: Text,
    /// The message of each entry of `one_of`.
    choices: Vec<Text>,
    /// For a card: 1 for the likeliest to be drawn, and more for rarer ones.
    rarity: usize,
    is_ending: bool,
    is_secret: bool,
    is_hidden: bool,
    uses: Vec<Mention>,
    #[serde(flatten)]
    meters: Meters,
}

#[derive(Clone, Serialize)]
struct Rank {
    effects: Vec<Text>,
    message: Text,
    has_next: Live,
    next: Live,
    left: Live,
    progress: Live,
}

/// A currency, where another thing mentions it.
#[derive(Clone, Serialize)]
pub(super) struct Mention {
    id: String,
    name: String,
    icon: Option<Icon>,
}

impl Thing {
    /// Whether using or reaching it may show a toast.
    pub(super) fn has_message(&self) -> bool {
        !self.message.is_empty() || self.choices.iter().any(|message| !message.is_empty())
    }
}

impl Presenter<'_, '_, '_> {
    pub(super) fn currencies(&self, shares: &[Share]) -> Vec<Mention> {
        let mention = |share: &Share| {
            let index = self.lowered.program.stocks[share.stock as usize].thing as usize;
            let id = self.budget.copy(self.lowered.things[index].id);
            Mention { id, name: self.name(index), icon: self.icons[index].clone() }
        };
        shares.iter().map(mention).collect()
    }

    pub(super) fn things(&mut self) -> Vec<Thing> {
        let mut things: Vec<_> =
            (0..self.lowered.things.len()).map(|index| self.thing(index)).collect();
        for modifier in self.lowered.modifiers.clone() {
            let thing = &mut things[modifier.owner];
            let effects = match &mut thing.rank {
                Some(rank) if modifier.per == Per::Rank => &mut rank.effects,
                _ => &mut thing.effects,
            };
            effects.extend(self.word(&modifier));
        }
        for outcome in self.lowered.program.things.iter().map(|thing| &thing.outcome) {
            let weight =
                |choice: &ir::Choice| choice.weight.constant().unwrap_or(Num::ONE).to_f64();
            let mut weights: Vec<_> = outcome.one_of.iter().map(weight).collect();
            weights.sort_by(|a, b| b.total_cmp(a));
            weights.dedup();
            for choice in &outcome.one_of {
                let rarity = 1 + weights.partition_point(|&other| other > weight(choice));
                choice
                    .gives
                    .iter()
                    .for_each(|gift| things[gift.thing as usize].rarity = rarity.min(5));
            }
        }
        things
    }

    fn thing(&mut self, index: EntityId) -> Thing {
        let crate::declare::Thing { id, spec, node } = self.lowered.things[index];
        let rules = self.lowered.program.things[index].clone();
        let name = self.name(index);
        let singular = match spec {
            Spec::Currency(currency) => currency.singular.clone(),
            _ => None,
        };
        let choices = spec.outcome().into_iter().flat_map(|outcome| outcome.one_of.iter());
        let choices = choices.zip(node.get("one_of").items());
        let has_limit = spec.limit().1.is_some() && rules.limit.constant() != Some(Num::MAX);
        Thing {
            id: id.into(),
            is_secret: rules.is_secret,
            is_hidden: rules.hidden,
            uses: self.currencies(&rules.uses),
            meters: self.meters(&rules),
            kind: match spec.kind() {
                Kind::Currency => "currency",
                Kind::Generator => "generator",
                Kind::Upgrade => "upgrade",
                Kind::Milestone => "milestone",
                Kind::Action => "action",
                Kind::Boost => "boost",
                Kind::Event => "event",
                Kind::Reset => "reset",
            },
            singular: singular.unwrap_or_else(|| name.clone()),
            name,
            icon: self.icons[index].clone(),
            tags: spec.common().tags.to_vec(),
            tab: spec.common().tab.clone(),
            effects: Vec::new(),
            cost: self.currencies(rules.offer.as_ref().map_or(&[], |offer| &offer.price)),
            earns: self.currencies(&rules.earns),
            topics: self.topics_of(index),
            gives: rules.outcome.gives.iter().filter_map(|gift| self.word_gift(gift)).collect(),
            is_for_sale: rules.offer.is_some(),
            limit: has_limit.then(|| self.watch(rules.limit.clone())),
            rank: rules.ranks.map(|ranks| self.rank(index, ranks)),
            description: self.text(
                Some(index),
                &spec.common().description,
                node.get("description"),
            ),
            message: self.text(Some(index), spec.message(), node.get("message")),
            choices: choices
                .map(|(choice, node)| self.text(Some(index), &choice.message, node.get("message")))
                .collect(),
            rarity: 0,
            is_ending: rules.is_ending,
        }
    }

    fn rank(&mut self, index: EntityId, ir::Ranks { counted, last, next }: ir::Ranks) -> Rank {
        let thing = self.lowered.things[index];
        let written = thing.spec.goods().and_then(|goods| goods.ranks.as_ref());
        let since = |mark: Expr| mark.with(Binary::Sub, last.clone());
        // A rank past the limit will never come.
        let limit = match written.is_some_and(|ranks| ranks.of.is_none()) {
            true => self.lowered.program.things[index].limit.clone(),
            false => number(Num::MAX),
        };
        let is_in_reach = next.clone().with(Binary::AtMost, limit);
        let message = written.map_or(&None, |ranks| &ranks.message);
        Rank {
            effects: Vec::new(),
            message: self.text(Some(index), message, thing.node.get("ranks").get("message")),
            has_next: self.watch(
                next.clone().with(Binary::Below, number(Num::MAX)).with(Binary::And, is_in_reach),
            ),
            left: self.watch(next.clone().with(Binary::Sub, counted.clone()).then(Unary::Ceil)),
            progress: self.watch(since(counted).with(Binary::Div, since(next.clone()))),
            next: self.watch(next),
        }
    }
}
