//! One view of a thing, whatever its section.

use clicker_game::ir::Kind;

use super::moves::{Action, Boost, Event, Outcome, Reset};
use super::spanned::{Spanned, Table};
use super::theme::Theme;
use super::things::{Common, Currency, Generator, Goods, Milestone, Ranks, Upgrade};
use super::values::{Amount, Condition, Number, Text};
use crate::Span;

/// A thing as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Spec<'m> {
    pub(crate) id: &'m str,
    pub(crate) section: Section<'m>,
    /// Its header.
    pub(crate) span: Span,
    /// Its id, where that is written.
    pub(crate) key: Span,
    pub(crate) is_damaged: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Section<'m> {
    Currency(&'m Currency),
    Generator(&'m Generator),
    Upgrade(&'m Upgrade),
    Milestone(&'m Milestone),
    Action(&'m Action),
    Boost(&'m Boost),
    Event(&'m Event),
    Reset(&'m Reset),
}

impl Theme {
    /// Every thing, in file order.
    pub(crate) fn specs(&self) -> Vec<Spec<'_>> {
        fn of<'m, T>(
            table: &'m Table<T>,
            section: fn(&'m T) -> Section<'m>,
        ) -> Vec<((usize, usize), Spec<'m>)> {
            let spec = |(id, thing): (&'m String, &'m Spanned<T>)| {
                let Spanned { span, key, order, is_damaged, .. } = *thing;
                (order, Spec { id, section: section(thing), span, key, is_damaged })
            };
            table.iter().map(spec).collect()
        }
        let sections = Kind::ALL.iter().flat_map(|kind| match kind {
            Kind::Currency => of(&self.currencies, Section::Currency),
            Kind::Generator => of(&self.generators, Section::Generator),
            Kind::Upgrade => of(&self.upgrades, Section::Upgrade),
            Kind::Milestone => of(&self.milestones, Section::Milestone),
            Kind::Action => of(&self.actions, Section::Action),
            Kind::Boost => of(&self.boosts, Section::Boost),
            Kind::Event => of(&self.events, Section::Event),
            Kind::Reset => of(&self.resets, Section::Reset),
        });
        let mut specs: Vec<_> = sections.collect();
        specs.sort_by_key(|&(order, _)| order);
        specs.into_iter().map(|(_, spec)| spec).collect()
    }
}

/// Each key that several sections have. It is `None` where it is left out, or cannot be written.
impl<'m> Spec<'m> {
    /// Where one of its keys has its value, or else its header.
    pub(crate) fn span_of<T>(self, key: Option<&Spanned<T>>) -> Span {
        key.map_or(self.span, |key| key.span)
    }

    pub(crate) fn kind(self) -> Kind {
        match self.section {
            Section::Currency(_) => Kind::Currency,
            Section::Generator(_) => Kind::Generator,
            Section::Upgrade(_) => Kind::Upgrade,
            Section::Milestone(_) => Kind::Milestone,
            Section::Action(_) => Kind::Action,
            Section::Boost(_) => Kind::Boost,
            Section::Event(_) => Kind::Event,
            Section::Reset(_) => Kind::Reset,
        }
    }

    pub(crate) fn common(self) -> &'m Common {
        match self.section {
            Section::Currency(thing) => &thing.common,
            Section::Generator(thing) => &thing.common,
            Section::Upgrade(thing) => &thing.common,
            Section::Milestone(thing) => &thing.common,
            Section::Action(thing) => &thing.common,
            Section::Boost(thing) => &thing.common,
            Section::Event(thing) => &thing.common,
            Section::Reset(thing) => &thing.common,
        }
    }

    pub(crate) fn goods(self) -> Option<&'m Goods> {
        match self.section {
            Section::Generator(thing) => Some(&thing.goods),
            Section::Upgrade(thing) => Some(&thing.goods),
            Section::Currency(_) | Section::Milestone(_) | Section::Boost(_) => None,
            Section::Action(_) | Section::Event(_) | Section::Reset(_) => None,
        }
    }

    pub(crate) fn outcome(self) -> Option<&'m Outcome> {
        match self.section {
            Section::Action(thing) => Some(&thing.outcome),
            Section::Event(thing) => Some(&thing.outcome),
            Section::Reset(thing) => Some(&thing.outcome),
            Section::Currency(_) | Section::Milestone(_) | Section::Boost(_) => None,
            Section::Generator(_) | Section::Upgrade(_) => None,
        }
    }

    pub(crate) fn generator(self) -> Option<&'m Generator> {
        if let Section::Generator(generator) = self.section { Some(generator) } else { None }
    }

    pub(crate) fn milestone(self) -> Option<&'m Milestone> {
        if let Section::Milestone(milestone) = self.section { Some(milestone) } else { None }
    }

    pub(crate) fn cost(self) -> Option<&'m Spanned<Amount>> {
        match self.section {
            Section::Action(action) => action.cost.as_ref(),
            _ => self.goods()?.cost.as_ref(),
        }
    }

    pub(crate) fn growth(self) -> Option<&'m Spanned<Number>> {
        match self.section {
            Section::Action(action) => action.growth.as_ref(),
            _ => self.goods()?.growth.as_ref(),
        }
    }

    pub(crate) fn start(self) -> Option<&'m Spanned<Number>> {
        match self.section {
            Section::Currency(currency) => currency.start.as_ref(),
            _ => self.goods()?.start.as_ref(),
        }
    }

    /// A currency's `cap`, or another thing's `limit`.
    pub(crate) fn limit(self) -> Option<&'m Spanned<Number>> {
        match self.section {
            Section::Currency(currency) => currency.cap.as_ref(),
            Section::Action(action) => action.limit.as_ref(),
            _ => self.goods()?.limit.as_ref(),
        }
    }

    pub(crate) fn requires(self) -> Option<&'m Spanned<Condition>> {
        match self.section {
            Section::Action(action) => action.requires.as_ref(),
            Section::Reset(reset) => reset.requires.as_ref(),
            _ => self.goods()?.requires.as_ref(),
        }
    }

    /// Its `auto_use` or `auto_buy`.
    pub(crate) fn automation(self) -> Option<&'m Spanned<Condition>> {
        match self.section {
            Section::Action(action) => action.auto_use.as_ref(),
            Section::Reset(reset) => reset.auto_use.as_ref(),
            _ => self.goods()?.auto_buy.as_ref(),
        }
    }

    pub(crate) fn ranks(self) -> Option<&'m Spanned<Ranks>> {
        self.goods()?.ranks.as_ref()
    }

    pub(crate) fn gives(self) -> Option<&'m Spanned<Amount>> {
        match self.section {
            Section::Milestone(milestone) => milestone.gives.as_ref(),
            _ => self.outcome()?.gives.as_ref(),
        }
    }

    pub(crate) fn message(self) -> Option<&'m Spanned<Text>> {
        match self.section {
            Section::Milestone(milestone) => milestone.message.as_ref(),
            _ => self.outcome()?.message.as_ref(),
        }
    }
}
