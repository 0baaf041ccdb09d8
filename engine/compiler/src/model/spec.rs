//! One view of a thing, whatever its section.

use clicker_game::ir::Kind;

use super::fights::Fight;
use super::moves::{Action, Boost, Challenge, Choice, Clearing, Event, Outcome, Reset};
use super::spanned::{Spanned, Table};
use super::story::{Answer, Entry};
use super::theme::Theme;
use super::things::{Access, Common, Currency, Generator, Goods, Milestone, Ranks, Upgrade};
use super::values::{Amount, Condition, Name, Number, Text};
use crate::Span;

/// A thing as it is written.
#[derive(Clone, Copy)]
pub struct Spec<'m> {
    pub id: &'m str,
    pub section: Section<'m>,
    /// Its header.
    pub span: Span,
    /// Its id, where that is written.
    pub key: Span,
    pub is_damaged: bool,
}

#[derive(Clone, Copy)]
pub enum Section<'m> {
    Currency(&'m Currency),
    Generator(&'m Generator),
    Upgrade(&'m Upgrade),
    Milestone(&'m Milestone),
    Action(&'m Action),
    Boost(&'m Boost),
    Event(&'m Event),
    Reset(&'m Reset),
    Challenge(&'m Challenge),
    Story(&'m Entry),
    Fight(&'m Fight),
    Choice(&'m Answer),
}

impl Theme {
    /// Every thing, in file order.
    pub fn specs(&self) -> Vec<Spec<'_>> {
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
            Kind::Challenge => of(&self.challenges, Section::Challenge),
            Kind::Story => of(&self.story, Section::Story),
            Kind::Fight => of(&self.fights, Section::Fight),
            // They follow their entries.
            Kind::Choice => Vec::new(),
        });
        let mut specs: Vec<_> = sections.collect();
        specs.sort_by_key(|&(order, _)| order);
        specs.into_iter().flat_map(|(_, spec)| std::iter::once(spec).chain(choices(spec))).collect()
    }
}

fn choices(of: Spec<'_>) -> Vec<Spec<'_>> {
    let Section::Story(entry) = of.section else { return Vec::new() };
    let mut choices: Vec<_> = entry.choices.iter().collect();
    choices.sort_by_key(|(_, choice)| choice.order);
    let specs = choices.into_iter().map(|(own, choice)| {
        let id = choice.full_id.get_or_init(|| format!("{}.{own}", of.id));
        let Spanned { span, key, is_damaged, .. } = *choice;
        Spec { id, section: Section::Choice(choice), span, key, is_damaged }
    });
    specs.collect()
}

/// Each key that several sections have. It is `None` where it is left out, or cannot be written.
impl<'m> Spec<'m> {
    /// Where one of its keys has its value, or else its header.
    pub fn span_of<T>(self, key: Option<&Spanned<T>>) -> Span {
        key.map_or(self.span, |key| key.span)
    }

    pub fn kind(self) -> Kind {
        match self.section {
            Section::Currency(_) => Kind::Currency,
            Section::Generator(_) => Kind::Generator,
            Section::Upgrade(_) => Kind::Upgrade,
            Section::Milestone(_) => Kind::Milestone,
            Section::Action(_) => Kind::Action,
            Section::Boost(_) => Kind::Boost,
            Section::Event(_) => Kind::Event,
            Section::Reset(_) => Kind::Reset,
            Section::Challenge(_) => Kind::Challenge,
            Section::Story(_) => Kind::Story,
            Section::Fight(_) => Kind::Fight,
            Section::Choice(_) => Kind::Choice,
        }
    }

    pub fn common(self) -> &'m Common {
        match self.section {
            Section::Currency(thing) => &thing.common,
            Section::Generator(thing) => &thing.common,
            Section::Upgrade(thing) => &thing.common,
            Section::Milestone(thing) => &thing.common,
            Section::Action(thing) => &thing.common,
            Section::Boost(thing) => &thing.common,
            Section::Event(thing) => &thing.common,
            Section::Reset(thing) => &thing.common,
            Section::Challenge(thing) => &thing.common,
            Section::Story(thing) => &thing.common,
            Section::Fight(thing) => &thing.common,
            Section::Choice(thing) => &thing.common,
        }
    }

    pub fn goods(self) -> Option<&'m Goods> {
        match self.section {
            Section::Generator(thing) => Some(&thing.goods),
            Section::Upgrade(thing) => Some(&thing.goods),
            Section::Currency(_) | Section::Milestone(_) | Section::Boost(_) => None,
            Section::Action(_) | Section::Event(_) | Section::Reset(_) | Section::Fight(_) => None,
            Section::Challenge(_) | Section::Story(_) | Section::Choice(_) => None,
        }
    }

    pub fn outcome(self) -> Option<&'m Outcome> {
        match self.section {
            Section::Action(thing) => Some(&thing.outcome),
            Section::Event(thing) => Some(&thing.outcome),
            Section::Reset(thing) => Some(&thing.outcome),
            Section::Fight(thing) => Some(&thing.outcome),
            Section::Currency(_) | Section::Milestone(_) | Section::Boost(_) => None,
            Section::Generator(_) | Section::Upgrade(_) => None,
            Section::Challenge(_) | Section::Story(_) | Section::Choice(_) => None,
        }
    }

    pub fn fight(self) -> Option<&'m Fight> {
        if let Section::Fight(fight) = self.section { Some(fight) } else { None }
    }

    /// A boss's outcome, if it has one of its own.
    pub fn boss_outcome(self) -> Option<&'m Outcome> {
        let outcome = &self.fight()?.boss.as_ref()?.outcome;
        Some(outcome).filter(|it| it.gives.is_some() || !it.one_of.is_empty())
    }

    /// Its own entries, and then a boss's.
    pub fn one_of(self) -> impl Iterator<Item = &'m Spanned<Choice>> {
        let outcomes = self.outcome().into_iter().chain(self.boss_outcome()).map(|it| &it.one_of);
        outcomes.chain(self.generator().map(|it| &it.luck.one_of)).flat_map(|list| list.iter())
    }

    pub fn access(self) -> Option<&'m Access> {
        match self.section {
            Section::Action(thing) => Some(&thing.access),
            Section::Reset(thing) => Some(&thing.access),
            Section::Challenge(thing) => Some(&thing.access),
            _ => Some(&self.goods()?.access),
        }
    }

    pub fn clearing(self) -> Option<&'m Clearing> {
        match self.section {
            Section::Reset(thing) => Some(&thing.clearing),
            _ => Some(&self.challenge()?.clearing),
        }
    }

    pub fn challenge(self) -> Option<&'m Challenge> {
        if let Section::Challenge(challenge) = self.section { Some(challenge) } else { None }
    }

    /// The ids of a choice's entry, and of the choice within it.
    pub fn entry_and_choice(self) -> Option<(&'m str, &'m str)> {
        self.id.split_once('.').filter(|_| self.kind() == Kind::Choice)
    }

    pub fn staff(self) -> Option<&'m Spanned<Name>> {
        self.generator()?.staff.as_ref()
    }

    /// The condition on which it is reached, told or completed.
    pub fn when(self) -> Option<&'m Spanned<Condition>> {
        match self.section {
            Section::Story(entry) => entry.when.as_ref(),
            Section::Challenge(challenge) => challenge.goal.as_ref(),
            _ => self.milestone()?.when.as_ref(),
        }
    }

    pub fn hint(self) -> Option<&'m Spanned<Text>> {
        match self.section {
            Section::Choice(choice) => choice.hint.as_ref(),
            _ => self.access()?.hint.as_ref(),
        }
    }

    pub fn verb(self) -> Option<&'m Spanned<String>> {
        match self.section {
            Section::Event(event) => event.verb.as_ref(),
            _ => self.access()?.verb.as_ref(),
        }
    }

    pub fn generator(self) -> Option<&'m Generator> {
        if let Section::Generator(generator) = self.section { Some(generator) } else { None }
    }

    pub fn milestone(self) -> Option<&'m Milestone> {
        if let Section::Milestone(milestone) = self.section { Some(milestone) } else { None }
    }

    pub fn cost(self) -> Option<&'m Spanned<Amount>> {
        match self.section {
            Section::Action(action) => action.cost.as_ref(),
            Section::Choice(choice) => choice.cost.as_ref(),
            _ => self.goods()?.cost.as_ref(),
        }
    }

    pub fn growth(self) -> Option<&'m Spanned<Number>> {
        match self.section {
            Section::Action(action) => action.growth.as_ref(),
            _ => self.goods()?.growth.as_ref(),
        }
    }

    pub fn start(self) -> Option<&'m Spanned<Number>> {
        match self.section {
            Section::Currency(currency) => currency.start.as_ref(),
            _ => self.goods()?.start.as_ref(),
        }
    }

    /// A currency's `cap`, or another thing's `limit`.
    pub fn limit(self) -> Option<&'m Spanned<Number>> {
        match self.section {
            Section::Currency(currency) => currency.cap.as_ref(),
            Section::Action(action) => action.limit.as_ref(),
            Section::Challenge(challenge) => challenge.limit.as_ref(),
            _ => self.goods()?.limit.as_ref(),
        }
    }

    pub fn requires(self) -> Option<&'m Spanned<Condition>> {
        match self.section {
            Section::Choice(choice) => choice.requires.as_ref(),
            _ => self.access()?.requires.as_ref(),
        }
    }

    /// Its `auto_use` or `auto_buy`.
    pub fn automation(self) -> Option<&'m Spanned<Condition>> {
        match self.section {
            Section::Action(action) => action.auto_use.as_ref(),
            Section::Reset(reset) => reset.auto_use.as_ref(),
            Section::Fight(fight) => fight.auto_use.as_ref(),
            _ => self.goods()?.auto_buy.as_ref(),
        }
    }

    pub fn ranks(self) -> Option<&'m Spanned<Ranks>> {
        match self.section {
            Section::Currency(currency) => currency.ranks.as_ref(),
            _ => self.goods()?.ranks.as_ref(),
        }
    }

    pub fn gives(self) -> Option<&'m Spanned<Amount>> {
        match self.section {
            Section::Milestone(milestone) => milestone.gives.as_ref(),
            Section::Challenge(challenge) => challenge.gives.as_ref(),
            Section::Story(entry) => entry.gives.as_ref(),
            Section::Choice(choice) => choice.gives.as_ref(),
            Section::Generator(_) | Section::Upgrade(_) => self.goods()?.gives.as_ref(),
            _ => self.outcome()?.gives.as_ref(),
        }
    }

    /// What its toast says, or the log.
    pub fn message(self) -> Option<&'m Spanned<Text>> {
        match self.section {
            Section::Milestone(milestone) => milestone.message.as_ref(),
            Section::Challenge(challenge) => challenge.message.as_ref(),
            Section::Story(entry) => entry.text.as_ref(),
            Section::Choice(choice) => choice.text.as_ref(),
            _ => self.outcome()?.message.as_ref(),
        }
    }
}
