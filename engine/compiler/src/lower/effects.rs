//! Lowers effects to modifiers: a target is `((base + sums) × products) ^ powers`.

use std::collections::HashMap;

use clicker_game::ir::{Binary, Expr, Kind};

use super::Lowered;
use crate::context::Context;
use crate::declare::Thing;
use crate::graph::{Build, Origin, choose, number};
use crate::names::{EntityId, OWN};
use crate::read::Node;
use crate::resolve::{Selector, Written};
use crate::{Code, Diagnostic, Span};

#[derive(Clone)]
pub(crate) struct Modifier {
    pub(crate) owner: EntityId,
    pub(crate) selector: Selector,
    pub(crate) op: Binary,
    pub(crate) per: Per,
    /// The formula as it is written.
    pub(crate) amount: Expr,
    /// What it adds or multiplies by now, which is nothing until its owner is owned.
    pub(crate) applied: Expr,
    pub(crate) span: Span,
}

/// How often an effect applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Per {
    Once,
    Unit,
    Rank,
}

const DEFAULT_RANK_EFFECT: &str = "self.earns *= 2";

/// What a target is before its effects.
pub(crate) struct Recipe {
    pub(crate) owner: EntityId,
    /// Its place among the owner's properties.
    pub(crate) property: usize,
    pub(crate) base: Expr,
    /// A price's `growth ^ bought`.
    pub(crate) growth: Option<Expr>,
}

impl Recipe {
    pub(super) fn new(owner: EntityId, property: usize, base: Expr) -> Self {
        Self { owner, property, base, growth: None }
    }
}

/// The modifiers of one selector. A group's are folded once, however many members it has.
pub(super) struct Folded {
    stages: [Option<Expr>; 3],
    /// Whether they only ever scale by a constant that buying something else brings in.
    is_plain_factor: bool,
}

/// Each stage: how its modifiers combine with one another, and how it applies to the target.
const STAGES: [(Binary, Binary); 3] =
    [(Binary::Add, Binary::Add), (Binary::Mul, Binary::Mul), (Binary::Mul, Binary::Pow)];

impl Modifier {
    /// How `applied` is written, and its value while it changes nothing.
    pub(crate) fn sign_and_nothing(&self) -> (&'static str, f64) {
        [("+", 0.0), ("×", 1.0), ("^", 1.0)][self.stage()]
    }

    /// 0 for a sum, 1 for a product and 2 for a power.
    pub(crate) fn stage(&self) -> usize {
        match self.op {
            Binary::Add | Binary::Sub => 0,
            Binary::Pow => 2,
            _ => 1,
        }
    }
}

impl Lowered<'_> {
    pub(super) fn effects(&mut self, context: &mut Context) {
        for owner in 0..self.things.len() {
            let Thing { spec, node, .. } = self.things[owner];
            self.modifiers_of(context, owner, Per::Once, &spec.common().effect, node.get("effect"));
            let Some(goods) = spec.goods() else { continue };
            self.modifiers_of(context, owner, Per::Unit, &goods.each, node.get("each"));
            let table = node.get("ranks");
            match goods.ranks.as_ref().map(|ranks| &ranks.effect) {
                Some(Some(effects)) => {
                    self.modifiers_of(context, owner, Per::Rank, effects, table.get("effect"))
                }
                Some(None) if self.names.entities[owner].find("earns").is_some() => {
                    self.modifier(context, owner, Per::Rank, DEFAULT_RANK_EFFECT, table.span);
                }
                Some(None) if !table.is_damaged && !node.is_damaged => {
                    let message = "these ranks need an `effect`, as there is no `earns` to double";
                    let error = Diagnostic::new(Code::MissingKey, table.span, message);
                    context.report(error.hint("for example: effect = \"generators.earns *= 2\""));
                }
                _ => {}
            }
        }
        self.fold_modifiers();
    }

    fn modifiers_of(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        per: Per,
        effects: &[String],
        list: &Node,
    ) {
        for (text, node) in effects.iter().zip(list.items()) {
            self.modifier(context, owner, per, text, node.span);
        }
    }

    fn modifier(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        per: Per,
        text: &str,
        span: Span,
    ) {
        let written = Written::in_string(text, span, 0);
        let effect = self.resolve(context, Some(owner), written, |resolver| resolver.effect());
        let Some((selector, op, amount)) = effect.flatten() else { return };
        let entity = &self.names.entities[owner];
        let times = match per {
            _ if self.things[owner].spec.kind() == Kind::Currency => number(1.0),
            Per::Rank => Expr::Slot(entity.slot("rank")),
            Per::Once | Per::Unit => Expr::Slot(entity.slot(OWN)),
        };
        let is_sum = matches!(op, Binary::Add | Binary::Sub);
        let total = match per {
            Per::Once => amount.clone(),
            _ => amount.clone().with(if is_sum { Binary::Mul } else { Binary::Pow }, times.clone()),
        };
        let nothing = number(!is_sum);
        let signed = if matches!(op, Binary::Sub | Binary::Div) {
            nothing.clone().with(op, total)
        } else {
            total
        };
        let origin = Origin {
            label: format!("the effect of `{}`", entity.id),
            span: Some(span),
            is_effect: true,
        };
        let applied = self.graph.add(choose(times, signed, nothing), Some(origin));
        self.modifiers.push(Modifier { owner, selector, op, per, amount, applied, span });
    }

    fn fold_modifiers(&mut self) {
        let mut in_id_order: Vec<_> = self.modifiers.iter().collect();
        in_id_order.sort_by_key(|modifier| self.things[modifier.owner].id);
        let mut by_selector: HashMap<_, Vec<_>> = HashMap::new();
        for &modifier in &in_id_order {
            by_selector.entry(&modifier.selector).or_default().push(modifier);
        }
        // Not in the map's own order, which would give other bytes on every build.
        for modifier in in_id_order {
            let Some(modifiers) = by_selector.remove(&modifier.selector) else { continue };
            let stages = std::array::from_fn(|stage| {
                let terms = modifiers.iter().filter(|modifier| modifier.stage() == stage);
                let terms: Vec<_> = terms.map(|modifier| modifier.applied.clone()).collect();
                (!terms.is_empty()).then(|| self.graph.fold(STAGES[stage].0, terms))
            });
            let is_plain_factor = modifiers.iter().all(|modifier| {
                let is_upgrade = self.things[modifier.owner].spec.kind() == Kind::Upgrade;
                is_upgrade
                    && modifier.per == Per::Once
                    && modifier.stage() == 1
                    && modifier.amount.constant().is_some()
            });
            self.folded.insert(modifier.selector.clone(), Folded { stages, is_plain_factor });
        }
    }

    fn folded_for(&self, owner: EntityId, property: usize) -> Vec<&Folded> {
        self.names.selectors(owner, property).iter().filter_map(|s| self.folded.get(s)).collect()
    }

    /// A target's formula, with every effect on it.
    pub(super) fn modify(&mut self, recipe: Recipe) -> Expr {
        let (owner, property) = (recipe.owner, recipe.property);
        let base = recipe
            .growth
            .iter()
            .fold(recipe.base.clone(), |base, growth| base.with(Binary::Mul, growth.clone()));
        self.recipes.push(recipe);
        let folded = self.folded_for(owner, property);
        STAGES.iter().enumerate().fold(base, |value, (stage, &(combine, apply))| {
            let terms = folded.iter().filter_map(|folded| folded.stages[stage].clone());
            let terms: Vec<_> = terms.collect();
            if terms.is_empty() {
                value
            } else {
                value.with(apply, crate::graph::chain(combine, terms))
            }
        })
    }

    pub(super) fn has_effects(&self, owner: EntityId, property: usize) -> bool {
        !self.folded_for(owner, property).is_empty()
    }

    pub(super) fn has_only_plain_factors(&self, owner: EntityId, property: usize) -> bool {
        self.folded_for(owner, property).iter().all(|folded| folded.is_plain_factor)
    }
}
