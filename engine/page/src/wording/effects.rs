//! Puts an effect into words: "Stand earns ×2".

use std::collections::{HashMap, HashSet};

use clicker_compiler::graph::{Build, number};
use clicker_compiler::lower::{Modifier, Per};
use clicker_compiler::names::{EntityId, Property, PropertySlot, Selector, Subject};
use clicker_contract::TextKey;
use clicker_game::ir::{Binary, Expr, Figure, Kind, Source};
use clicker_game::{Num, Style, ThingId};

use crate::Presenter;
use crate::live::{Phrase, mark};
use crate::text::{Text, plain};

/// The effects that come after others, and so change what those are worth.
#[derive(Default)]
pub(crate) struct Bonuses {
    /// The last stage that reaches each selector, and each property of anything.
    of_selector: HashMap<Selector, usize>,
    of_property: HashMap<Property, usize>,
    /// The selectors on which one thing has several effects, whose worth cannot be told apart.
    shared: HashSet<(ThingId, Selector)>,
}

impl Bonuses {
    pub(crate) fn new(modifiers: &[Modifier]) -> Self {
        let mut bonuses = Self::default();
        let mut seen = HashSet::new();
        for modifier in modifiers {
            let Modifier { owner, selector, .. } = *modifier;
            let raise = |last: &mut usize, stage: usize| *last = stage.max(*last);
            // Any effect on a currency's gain multiplies earnings.
            let is_gain = selector.property == Property::Gain;
            raise(bonuses.of_selector.entry(selector).or_default(), modifier.stage());
            raise(bonuses.of_property.entry(selector.property).or_default(), modifier.stage());
            raise(bonuses.of_property.entry(Property::Earns).or_default(), is_gain.into());
            if !seen.insert((owner, selector)) {
                bonuses.shared.insert((owner, selector));
            }
        }
        bonuses
    }
}

/// The size of an effect, as the page can honestly give it.
enum Size {
    /// What it does to its target, found by rehearsal.
    Rehearsed(Source),
    Written,
    /// A sum that other effects go on to multiply.
    BeforeBonuses,
}

/// An effect in a few words, and if those leave something out, in full.
pub(crate) struct Worded {
    pub(crate) short: Text,
    pub(crate) full: Option<Text>,
}

impl Presenter<'_, '_, '_> {
    /// `None` for an effect on something hidden, which has no name to give away.
    pub(crate) fn word_effect(&mut self, modifier: &Modifier) -> Option<Worded> {
        let size = self.size(modifier);
        let is_before_bonuses = matches!(size, Size::BeforeBonuses);
        let is_fixed = modifier.amount.constant().is_some();
        let source = match size {
            Size::Rehearsed(source) => source,
            _ => self.as_it_would_be(modifier, self.as_shown(modifier, modifier.amount.clone())),
        };
        let is_rehearsed = matches!(source, Source::Change(..));
        let sign = match modifier.op {
            Binary::Add | Binary::Sub if is_rehearsed => "+",
            Binary::Div if is_rehearsed => "×",
            Binary::Add => "+",
            Binary::Sub => "−",
            Binary::Mul => "×",
            Binary::Div => "÷",
            _ => "^",
        };
        let change = self.change(modifier, sign, source);
        let mut short = self.word_change(modifier, change)?;
        let mut full = None;
        if is_before_bonuses {
            full = Some(self.say(TextKey::EffectBeforeBonuses, &[("effect", short)]));
            let is_negative = modifier.amount.constant().is_some_and(Num::is_negative);
            let arrow = if is_negative == (modifier.op == Binary::Sub) { "▲" } else { "▼" };
            short = self.word_target(modifier, plain(arrow))?;
        } else if !is_fixed {
            full = Some(self.say(TextKey::EffectVaries, &[("effect", short.clone())]));
        }
        if let Some(((names, rises), effect)) =
            self.name_drivers(&modifier.amount).zip(full.clone())
        {
            let key = if rises { TextKey::EffectRises } else { TextKey::EffectDepends };
            full = self.say_if_translated(key, &[("effect", effect), ("names", names)]).or(full);
        }
        if let Some(first) = short.first_mut().filter(|_| !is_fixed) {
            let (_, nothing) = modifier.sign_and_nothing();
            let does_anything = modifier.amount.clone().with(Binary::Unequal, number(nothing));
            first.when = Some(self.watch(self.as_it_would_be(modifier, does_anything)));
        }
        Some(Worded { short, full })
    }

    /// A formula, once the owner of an effect has been bought.
    fn as_it_would_be(&self, modifier: &Modifier, formula: Expr) -> Source {
        let is_offered =
            self.program.things[modifier.owner].offer.is_some() && self.can_foresee(modifier.owner);
        if is_offered && modifier.amount.constant().is_none() {
            Source::After(modifier.owner, formula)
        } else {
            Source::Now(formula)
        }
    }

    /// With how often it applies.
    fn word_change(&self, modifier: &Modifier, change: Text) -> Option<Text> {
        let effect = self.word_target(modifier, change)?;
        let owner = &self.program.things[modifier.owner];
        let key = match (modifier.per, owner.kind) {
            (Per::Unit, Kind::Generator) => TextKey::EffectEach,
            (Per::Unit, Kind::Challenge) if owner.limit == number(1.0) => return Some(effect),
            (Per::Unit, Kind::Challenge) => TextKey::EffectPerCompletion,
            (Per::Unit, _) => TextKey::EffectPerLevel,
            _ => return Some(effect),
        };
        Some(self.say(key, &[("effect", effect)]))
    }

    /// "×2", for a rank that only multiplies what its own thing earns.
    pub(crate) fn word_own_factor(&mut self, modifier: &Modifier) -> Option<Text> {
        let Selector { subject, property, entry } = modifier.selector;
        let is_own = subject == Subject::One(modifier.owner.into()) && property == Property::Earns;
        if !is_own || entry.is_some() || modifier.op != Binary::Mul {
            return None;
        }
        Some(self.change(modifier, "×", Source::Now(modifier.amount.clone())))
    }

    /// What an effect comes to in all once `reset` is used: "Coins earned ×3 (now ×1)".
    pub(crate) fn word_worth(&mut self, reset: ThingId, modifier: &Modifier) -> Option<Text> {
        let ((sign, _), applied) =
            (modifier.sign_and_nothing(), self.as_shown(modifier, modifier.applied.clone()));
        let after = self.change(modifier, sign, Source::After(reset, applied.clone()));
        let now = self.change(modifier, sign, Source::Now(applied));
        self.say_if_translated(
            TextKey::Worth,
            &[("effect", self.word_target(modifier, after)?), ("now", now)],
        )
    }

    /// What a generator's earnings go by, if they are a formula.
    pub(crate) fn word_earnings(&self, base: &Expr) -> Option<Text> {
        let (names, rises) = self.name_drivers(base)?;
        self.say_if_translated(
            if rises { TextKey::EarnsRises } else { TextKey::EarnsDepends },
            &[("names", names)],
        )
    }

    fn word_target(&self, modifier: &Modifier, change: Text) -> Option<Text> {
        let Selector { subject, property, .. } = modifier.selector;
        let name = match subject {
            Subject::One(EntityId::Thing(thing)) if self.program.things[thing].hidden => {
                return None;
            }
            Subject::One(entity) => plain(&self.name(entity)),
            Subject::Group(group) => self.all_of(group),
        };
        let is_added = modifier.stage() == 0 && change != plain("▲") && change != plain("▼");
        let key = match (subject, property) {
            (Subject::One(EntityId::Click), _) if is_added => TextKey::EffectPerClick,
            (Subject::One(EntityId::Click), _) => TextKey::EffectClick,
            (Subject::One(EntityId::Value(_)), _) => TextKey::EffectValue,
            (Subject::One(EntityId::Offline), Property::Limit) => TextKey::EffectOfflineLimit,
            (Subject::One(EntityId::Offline), _) => TextKey::EffectOfflineRate,
            (Subject::One(EntityId::Thing(thing)), Property::Earns)
                if self.specs[thing].kind() == Kind::Currency =>
            {
                TextKey::EffectOwnEarns
            }
            (Subject::Group(_), Property::Earns) => TextKey::EffectGroupEarns,
            (Subject::Group(_), Property::Cost) => TextKey::EffectGroupCost,
            (_, Property::Earns) => TextKey::EffectEarns,
            (_, Property::Cost) => TextKey::EffectCost,
            (_, Property::Gain) => TextKey::EffectGain,
            (_, Property::Gives) => TextKey::EffectGives,
            (_, Property::Limit) => TextKey::EffectLimit,
            (_, Property::Uses) => TextKey::EffectUses,
            (_, Property::Cycle) => TextKey::EffectCycle,
            (_, Property::Cap) => TextKey::EffectCap,
            (_, Property::Cooldown) => TextKey::EffectCooldown,
            (_, Property::Lasts) => TextKey::EffectLasts,
            (_, Property::Every) => TextKey::EffectEvery,
            (_, Property::Health) => TextKey::EffectHealth,
            (_, Property::Within) => TextKey::EffectWithin,
            (_, Property::Sell) => TextKey::EffectSell,
            _ => return None,
        };
        Some(self.say(key, &[("name", name), ("change", change)]))
    }

    /// The one number that an effect changes, unless it changes several.
    fn only_target(&self, selector: Selector) -> Option<(EntityId, PropertySlot)> {
        let Subject::One(entity) = selector.subject else { return None };
        let mut targets = selector.entries(&self.names[entity]);
        let first = *targets.next()?;
        if targets.next().is_none() { Some((entity, first)) } else { None }
    }

    fn size(&self, modifier: &Modifier) -> Size {
        let Modifier { owner, selector, per, .. } = *modifier;
        let target = self.only_target(selector);
        let last_stage = match target {
            Some((entity, target)) => self.last_stage(entity, target),
            None => self.bonuses.of_property[&selector.property],
        };
        if last_stage <= modifier.stage() || self.is_percentage(modifier) {
            return Size::Written;
        }
        let thing = &self.program.things[owner];
        let follows_count = match per {
            Per::Once => thing.kind != Kind::Currency && thing.limit.constant() == Some(Num::ONE),
            Per::Unit => true,
            Per::Rank | Per::Inside => false,
        };
        // A thing's own price also grows with the purchase.
        let is_own_price =
            selector.subject == Subject::One(owner.into()) && selector.property == Property::Cost;
        let can_rehearse = follows_count
            && self.can_foresee(owner)
            && !is_own_price
            && !self.bonuses.shared.contains(&(owner, selector));
        let op = if modifier.stage() == 0 { Binary::Sub } else { Binary::Div };
        match target.filter(|_| can_rehearse) {
            Some((entity, target)) => {
                Size::Rehearsed(Source::Change(owner, op, self.in_play(entity, target)))
            }
            None if modifier.stage() == 0 => Size::BeforeBonuses,
            None => Size::Written,
        }
    }

    /// Whether a press of its button is all that it takes to have one more.
    fn can_foresee(&self, thing: ThingId) -> bool {
        let thing = &self.program.things[thing];
        thing.job.is_none()
            && thing.equipment.is_none()
            && !matches!(thing.kind, Kind::Challenge | Kind::Story | Kind::Choice)
    }

    /// Whether it adds to a number that is a share of 1.
    fn is_percentage(&self, modifier: &Modifier) -> bool {
        let Selector { subject, property, .. } = modifier.selector;
        let is_share = matches!(property, Property::Gain | Property::Rate)
            || matches!(subject, Subject::One(value) if self.is_percent(value));
        modifier.stage() == 0 && is_share
    }

    /// Of the effects that reach a target.
    fn last_stage(&self, entity: EntityId, target: PropertySlot) -> usize {
        let stages = |entity, target| {
            self.names
                .selectors(entity, target)
                .filter_map(|selector| self.bonuses.of_selector.get(&selector))
        };
        let currency = target.entry.filter(|_| target.property == Property::Earns);
        let has_gain = currency.is_some_and(|currency| {
            let mut gains = self.names[currency].entries(Property::Gain).iter();
            gains.any(|&gain| stages(currency.into(), gain).next().is_some())
        });
        stages(entity, target).copied().fold(has_gain.into(), usize::max)
    }

    /// A target as the player meets it, which for earnings is with their currency's `gain`.
    fn in_play(&self, entity: EntityId, target: PropertySlot) -> Expr {
        let shares = match (entity, target.property) {
            (EntityId::Click, _) => self.program.click.as_deref().unwrap_or_default(),
            (EntityId::Thing(thing), Property::Earns) => &self.program.things[thing].earns,
            _ => &[],
        };
        let share = shares
            .iter()
            .find(|share| Some(self.program.stocks[share.stock].thing) == target.entry);
        share.map_or(Expr::Slot(target.slot), |share| share.amount.clone())
    }

    fn as_shown(&self, modifier: &Modifier, amount: Expr) -> Expr {
        if self.is_percentage(modifier) { amount.with(Binary::Mul, number(100.0)) } else { amount }
    }

    /// "×2", "×0.9 in Wood", "+25%" or "+5 Wood".
    fn change(&mut self, modifier: &Modifier, sign: &str, source: Source) -> Text {
        let Selector { subject, property, entry } = modifier.selector;
        if modifier.stage() > 0 {
            let factor = [plain(sign), self.figure(source, Figure::Number(Style::Factor))].concat();
            let has_one_entry = matches!(subject, Subject::One(one) if self.names[one].entries(property).len() == 1);
            return match entry.filter(|_| !has_one_entry) {
                Some(entry) => self.say(
                    TextKey::EffectIn,
                    &[("change", factor), ("name", plain(&self.name(entry)))],
                ),
                None => factor,
            };
        }
        let is_time = property.is_duration()
            || (subject, property) == (Subject::One(EntityId::Offline), Property::Limit);
        let figure = if is_time { Figure::Seconds } else { Figure::Number(Style::Factor) };
        let phrase = |sign: &str| {
            let words = |is_one| match entry {
                Some(entry) => self.say(
                    TextKey::AmountOf,
                    &[("amount", mark()), ("name", plain(&self.noun_in_phrase(entry, is_one)))],
                ),
                None if self.is_percentage(modifier) => {
                    self.say(TextKey::Percent, &[("percent", mark())])
                }
                None => mark(),
            };
            Phrase::counted(|is_one| [plain(sign), words(is_one)].concat())
        };
        let below_zero = phrase(if sign == "+" { "−" } else { "+" });
        let from_zero = phrase(sign);
        self.by_sign(source, figure, below_zero, from_zero)
    }
}
