//! What things, groups and their numbers are called.

use clicker_compiler::model::Section;
use clicker_compiler::names::{EntityId, GroupId, Property};
use clicker_compiler::syntax::spelling::name_from;
use clicker_contract::TextKey;
use clicker_game::ThingId;
use clicker_game::ir::{Expr, Kind};
use icu_plurals::PluralCategory;

use crate::Presenter;
use crate::meaning::Meaning;
use crate::text::{Text, plain};

/// A longer list ends in "and 5 more".
const MOST_LISTED: usize = 4;

/// Inflects the noun of "Ore Cart" or "Bag of Nails".
fn inflect(name: &str, count: isize) -> String {
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let (before, noun) = head.split_at(head.rfind(' ').map_or(0, |space| space + 1));
    let is_word = (2..30).contains(&noun.len()) && noun.chars().all(|c| c.is_ascii_alphabetic());
    if !is_word || (count == 1 && !noun.ends_with('s')) {
        return name.into();
    }
    format!("{before}{}{tail}", pluralizer::pluralize(noun, count, false))
}

/// Compiles the rules of English plurals, which is slow beside a small build.
pub fn prepare_plurals() {
    inflect("Cup", 2);
}

impl Presenter<'_, '_, '_> {
    /// A currency is named for many of it, and other things for one.
    pub(crate) fn noun(&self, thing: ThingId, is_one: bool) -> String {
        let category = if is_one { PluralCategory::One } else { PluralCategory::Other };
        // In other languages, a form for many may be one that cannot stand alone.
        if let Some(form) =
            self.written_form(thing, category).filter(|_| is_one || self.strings.is_english)
        {
            return form;
        }
        let (written, count) = match self.specs[thing].section {
            Section::Currency(currency) if is_one => (&currency.singular, 1),
            Section::Generator(generator) if !is_one => (&generator.plural, 2),
            _ => return self.name(thing),
        };
        match written {
            Some(written) => self.budget.copy(written),
            None if self.strings.is_english => inflect(&self.name(thing), count),
            None => self.name(thing),
        }
    }

    /// Whether naming it gives nothing away.
    pub(crate) fn can_name(&self, thing: ThingId) -> bool {
        let thing = &self.program.things[thing];
        !thing.hidden && !thing.is_secret && !matches!(thing.kind, Kind::Story | Kind::Choice)
    }

    /// Whether it is a currency that is counted up and never spent, as "Floor" is.
    pub(super) fn is_a_counter(&self, id: ThingId) -> bool {
        let thing = &self.program.things[id];
        thing.kind == Kind::Currency
            && thing.stock.is_some_and(|stock| !self.spent.contains(&stock))
            && self.noun(id, true) == self.name(id)
    }

    /// Those of a thing's tags that the wording has named.
    pub(crate) fn marks(&self, thing: ThingId) -> Vec<String> {
        let named = self.named_tags.borrow();
        let groups = self.names[thing].groups.iter().filter(|group| named.contains(group));
        groups.map(|&group| self.budget.copy(&name_from(self.names.group_name(group)))).collect()
    }

    fn with_tag(&self, key: TextKey, tag: GroupId) -> Text {
        self.named_tags.borrow_mut().insert(tag);
        self.say(key, &[("tag", plain(&name_from(self.names.group_name(tag))))])
    }

    /// "All generators", or "Things marked Fruit".
    pub(super) fn all_of(&self, group: GroupId) -> Text {
        let key = match group.as_section() {
            Some(Kind::Currency) => TextKey::AllCurrencies,
            Some(Kind::Generator) => TextKey::AllGenerators,
            Some(Kind::Upgrade) => TextKey::AllUpgrades,
            Some(Kind::Milestone) => TextKey::AllMilestones,
            Some(Kind::Action) => TextKey::AllActions,
            Some(Kind::Boost) => TextKey::AllBoosts,
            Some(Kind::Event) => TextKey::AllEvents,
            Some(Kind::Reset) => TextKey::AllResets,
            Some(Kind::Challenge) => TextKey::AllChallenges,
            Some(Kind::Fight) => TextKey::AllFights,
            Some(Kind::Story | Kind::Choice) | None => {
                return self.with_tag(TextKey::AllTagged, group);
            }
        };
        plain(self.strings.get(key))
    }

    /// "Generators", or "things marked Fruit".
    pub(super) fn group_noun(&self, group: GroupId) -> String {
        let key = match group.as_section() {
            Some(Kind::Generator) => TextKey::Generators,
            Some(Kind::Upgrade) => TextKey::Upgrades,
            Some(Kind::Milestone) => TextKey::MilestonesReached,
            Some(Kind::Action) => TextKey::Actions,
            Some(Kind::Challenge) => TextKey::Challenges,
            Some(Kind::Story) => TextKey::Story,
            Some(Kind::Choice) => TextKey::Choices,
            Some(_) => return name_from(self.names.group_name(group)),
            None => {
                return self
                    .with_tag(TextKey::Marked, group)
                    .into_iter()
                    .map(|it| it.text)
                    .collect();
            }
        };
        self.strings.get(key).into()
    }

    fn measure(&self, meaning: Meaning) -> Option<Text> {
        let (entity, property) = match meaning {
            Meaning::Time => return Some(self.say(TextKey::TimePlayed, &[])),
            Meaning::Clicks => return Some(self.say(TextKey::Clicks, &[])),
            Meaning::OfGroup(group, _) => return Some(plain(&self.group_noun(group))),
            Meaning::Of(entity, property, _) => (entity, property),
        };
        let name = match entity {
            EntityId::Thing(thing) if self.can_name(thing) => self.noun(thing, false),
            EntityId::Value(_) => self.name(entity),
            EntityId::Thing(_) | EntityId::Click | EntityId::Offline => return None,
        };
        let name = [("name", plain(&name))];
        match property {
            Property::Own | Property::Bought | Property::Best | Property::Rank | Property::Free => {
                Some(name[0].1.clone())
            }
            Property::Earned | Property::Lifetime => Some(self.say(TextKey::TotalEarned, &name)),
            Property::Rate => Some(self.say(TextKey::IncomeChart, &name)),
            Property::Level => Some(self.say(TextKey::Level, &[])),
            Property::Since | Property::Ago => self.say_if_translated(TextKey::TimeSince, &name),
            _ => None,
        }
    }

    /// What a formula goes by, and whether it rises with all of that.
    pub(super) fn name_drivers(&self, formula: &Expr) -> Option<(Text, bool)> {
        let drivers = self.meanings.drivers(formula);
        let mut names: Vec<_> = drivers.iter().filter_map(|d| self.measure(d.meaning)).collect();
        names.dedup();
        Some((self.list(names)?, drivers.iter().all(|driver| driver.raises)))
    }

    /// `None` for an empty list.
    pub(super) fn list(&self, items: Vec<Text>) -> Option<Text> {
        let count = items.len();
        self.list_of(count, items.into_iter())
    }

    /// Takes no more of `items` than it shows.
    pub(super) fn list_of(&self, count: usize, items: impl Iterator<Item = Text>) -> Option<Text> {
        let shown = if count > MOST_LISTED { MOST_LISTED - 1 } else { count };
        let list = items.take(shown).reduce(|list, item| [list, plain(", "), item].concat())?;
        if shown == count {
            return Some(list);
        }
        let more = plain(&(count - shown).to_string());
        Some(self.say(TextKey::AndMore, &[("names", list), ("count", more)]))
    }
}
