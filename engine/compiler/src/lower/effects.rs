//! Lowers effects to modifiers: a target is `((base + sums) × products) ^ powers`.

use std::collections::HashMap;

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Kind};

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, Origin, chain, choose, number};
use crate::model::{Effect, List};
use crate::names::{EntityId, Property, PropertySlot, Selector};
use crate::syntax::Written;
use crate::{Code, Diagnostic, Span};

pub struct Modifier {
    pub owner: ThingId,
    pub selector: Selector,
    pub op: Binary,
    pub per: Per,
    /// The formula as it is written.
    pub amount: Expr,
    /// What it adds or multiplies by now, which is nothing until its owner is owned.
    pub applied: Expr,
    pub span: Span,
}

/// How often an effect applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Per {
    Once,
    Unit,
    Rank,
    /// Once, inside a challenge.
    Inside,
}

const DEFAULT_RANK_EFFECT: &str = "self.earns *= 2";

/// What a target is before its effects.
pub struct Recipe {
    pub owner: EntityId,
    pub target: PropertySlot,
    pub base: Expr,
    /// A price's `growth ^ bought`.
    pub growth: Option<Expr>,
}

impl Recipe {
    pub(super) fn new(owner: EntityId, target: PropertySlot, base: Expr) -> Self {
        Self { owner, target, base, growth: None }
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
    pub fn sign_and_nothing(&self) -> (&'static str, f64) {
        [("+", 0.0), ("×", 1.0), ("^", 1.0)][self.stage()]
    }

    /// 0 for a sum, 1 for a product and 2 for a power.
    pub fn stage(&self) -> usize {
        match self.op {
            Binary::Add | Binary::Sub => 0,
            Binary::Pow => 2,
            _ => 1,
        }
    }
}

impl Lowered<'_> {
    pub(super) fn effects(&mut self, context: &mut Context) {
        for owner in self.specs.keys() {
            let spec = self.specs[owner];
            let per = if spec.challenge().is_some() { Per::Inside } else { Per::Once };
            self.modifiers_of(context, owner, per, &spec.common().effect);
            let each = spec.goods().map(|goods| &goods.each);
            if let Some(each) = each.or(spec.challenge().map(|challenge| &challenge.reward)) {
                self.modifiers_of(context, owner, Per::Unit, each);
            }
            let Some(ranks) = spec.ranks() else { continue };
            if let Some(effects) = &ranks.effect {
                self.modifiers_of(context, owner, Per::Rank, effects);
            } else if spec.kind() == Kind::Currency {
                continue;
            } else if self.names[owner].find(Property::Earns).is_some() {
                self.modifier(context, owner, Per::Rank, DEFAULT_RANK_EFFECT, ranks.span);
            } else if !ranks.is_damaged && !spec.is_damaged {
                let message = "these ranks need an `effect`, as there is no `earns` to double";
                let error = Diagnostic::new(Code::MissingKey, ranks.span, message);
                context.report(error.hint("for example: effect = \"generators.earns *= 2\""));
            }
        }
        self.fold_modifiers();
    }

    fn modifiers_of(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        per: Per,
        effects: &List<Effect>,
    ) {
        for effect in effects.iter() {
            self.modifier(context, owner, per, effect, effect.span);
        }
    }

    fn modifier(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        per: Per,
        text: &str,
        span: Span,
    ) {
        let written = Written::in_string(text, span);
        let effect = self.formulas().resolve(context, Some(owner.into()), written, |r| r.effect());
        let Some((selector, op, amount)) = effect.flatten() else { return };
        let entity = &self.names[owner];
        let times = match per {
            Per::Rank => Expr::Slot(entity.slot(Property::Rank)),
            Per::Inside => Expr::Slot(entity.slot(Property::Active)),
            _ if self.specs[owner].kind() == Kind::Currency => number(1.0),
            Per::Once | Per::Unit => self.count(owner),
        };
        let times = match entity.find(Property::Worn) {
            Some(is_worn) => choose(Expr::Slot(is_worn), times, number(0.0)),
            None => times,
        };
        let is_sum = matches!(op, Binary::Add | Binary::Sub);
        let total = match per {
            Per::Once | Per::Inside => amount.clone(),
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
        self.notes.modifiers.push(Modifier { owner, selector, op, per, amount, applied, span });
    }

    fn fold_modifiers(&mut self) {
        let mut in_id_order: Vec<_> = self.notes.modifiers.iter().collect();
        in_id_order.sort_by_key(|modifier| self.specs[modifier.owner].id);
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
                if !terms.is_empty() { Some(self.graph.fold(STAGES[stage].0, terms)) } else { None }
            });
            let is_plain_factor = modifiers.iter().all(|modifier| {
                let is_upgrade = self.specs[modifier.owner].kind() == Kind::Upgrade;
                is_upgrade
                    && modifier.per == Per::Once
                    && modifier.stage() == 1
                    && modifier.amount.constant().is_some()
            });
            self.folded.insert(modifier.selector, Folded { stages, is_plain_factor });
        }
    }

    fn folded_for(&self, owner: EntityId, target: PropertySlot) -> impl Iterator<Item = &Folded> {
        self.names.selectors(owner, target).filter_map(|selector| self.folded.get(&selector))
    }

    /// A target's formula, with every effect on it.
    pub(super) fn modify(&mut self, recipe: Recipe) -> Expr {
        let mut value = recipe.base.clone();
        if let Some(growth) = &recipe.growth {
            value = value.with(Binary::Mul, growth.clone());
        }
        let folded: Vec<_> = self.folded_for(recipe.owner, recipe.target).collect();
        for (stage, &(combine, apply)) in STAGES.iter().enumerate() {
            let terms: Vec<_> =
                folded.iter().filter_map(|folded| folded.stages[stage].clone()).collect();
            if !terms.is_empty() {
                value = value.with(apply, chain(combine, terms));
            }
        }
        self.notes.recipes.push(recipe);
        value
    }

    pub(super) fn has_effects(&self, owner: ThingId, target: PropertySlot) -> bool {
        self.folded_for(owner.into(), target).next().is_some()
    }

    pub(super) fn has_only_plain_factors(&self, owner: ThingId, target: PropertySlot) -> bool {
        self.folded_for(owner.into(), target).all(|folded| folded.is_plain_factor)
    }
}
