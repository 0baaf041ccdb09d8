//! Says what a thing does by being named in the conditions of others: "Runs Stall by itself".

use clicker_compiler::lower::{Guard, GuardKey};
use clicker_compiler::names::Subject;
use clicker_contract::TextKey;
use clicker_game::ThingId;
use clicker_game::ir::Kind;
use indexmap::{IndexMap, IndexSet};
use typed_index_collections::TiVec;

use crate::Presenter;
use crate::meaning::{Meaning, Need, Test};
use crate::text::{Text, plain};

const OPENS: TextKey = TextKey::Opens;
const LEADS_TO: TextKey = TextKey::LeadsTo;
const RULES_OUT: TextKey = TextKey::RulesOut;

/// For each thing, what it does to others: by the key of the words, and the reset if there is one.
pub(crate) struct Openings(TiVec<ThingId, IndexMap<Deed, IndexSet<Subject>>>);

type Deed = (TextKey, Option<ThingId>);

impl Openings {
    /// Whether having it bars an upgrade, so that buying it is a choice.
    pub(crate) fn is_a_choice(&self, thing: ThingId) -> bool {
        self.0[thing].contains_key(&(RULES_OUT, None))
    }
}

impl Presenter<'_, '_, '_> {
    pub(crate) fn openings(&self) -> Openings {
        let mut openings: TiVec<ThingId, IndexMap<_, IndexSet<_>>> =
            self.specs.iter().map(|_| IndexMap::new()).collect();
        for guard in self.notes.guards.iter().filter(|guard| self.can_name(guard.owner)) {
            let need = self.meanings.need(guard.owner, &guard.holds);
            let is_one_purchase = self.purchases_in(&need) == 1;
            for (test, is_enough) in need.tests() {
                let Some(thing) = self.tested(test).filter(|&thing| thing != guard.owner) else {
                    continue;
                };
                let is_automation =
                    !matches!(guard.key, GuardKey::Unlock | GuardKey::When | GuardKey::Requires);
                // In `manager and self.cost < 100` it is still the manager that buys.
                let is_enough =
                    test.wants_some() && (is_enough || (is_automation && is_one_purchase));
                if let Some((deed, subject)) = self.deed(guard, test, is_enough) {
                    openings[thing].entry(deed).or_default().insert(subject);
                }
            }
        }
        Openings(openings)
    }

    /// The generator, upgrade, milestone or challenge that a test counts.
    fn tested(&self, test: &Test) -> Option<ThingId> {
        let thing = self.meanings.of(&test.measure).and_then(Meaning::count);
        thing.filter(|&thing| self.specs[thing].goods().is_some() || self.is_reached(thing))
    }

    fn is_reached(&self, thing: ThingId) -> bool {
        matches!(self.specs[thing].kind(), Kind::Milestone | Kind::Challenge)
    }

    fn purchases_in(&self, need: &Need) -> usize {
        need.tests()
            .iter()
            .filter(|(test, _)| test.wants_more() && self.tested(test).is_some())
            .count()
    }

    fn deed(&self, guard: &Guard, test: &Test, is_enough: bool) -> Option<(Deed, Subject)> {
        let is_upgrade = self.specs[guard.owner].kind() == Kind::Upgrade;
        let key = match guard.key {
            GuardKey::Requires if test.wants_none() && is_upgrade => RULES_OUT,
            _ if !test.wants_more() => return None,
            GuardKey::Keeps(kept) if is_enough => {
                return Some(((TextKey::Keeps, Some(guard.owner)), kept));
            }
            GuardKey::Unlock | GuardKey::Requires if is_enough => OPENS,
            GuardKey::Unlock | GuardKey::Requires | GuardKey::When => LEADS_TO,
            GuardKey::Managed if is_enough => TextKey::Manages,
            GuardKey::AutoBuy if is_enough => TextKey::BuysForYou,
            GuardKey::AutoUse if is_enough => TextKey::UsesForYou,
            _ => TextKey::HelpsAutomate,
        };
        let key = if matches!(guard.key, GuardKey::Keeps(_)) { LEADS_TO } else { key };
        Some(((key, None), Subject::One(guard.owner.into())))
    }

    /// What is merely opened is a surprise, unless the thing has nothing else to say for itself.
    pub(crate) fn word_openings(&self, openings: &Openings, thing: ThingId) -> Vec<Text> {
        let has_a_use = !self.effects[thing].is_empty()
            || !self.program.things[thing].earns.is_empty()
            || self.is_reached(thing);
        let name = |subject: &Subject| match *subject {
            Subject::One(entity) => plain(&self.name(entity)),
            Subject::Group(group) => plain(&self.group_noun(group)),
        };
        let deeds = openings.0[thing].iter();
        let deeds = deeds.filter(|((key, _), _)| !has_a_use || ![OPENS, LEADS_TO].contains(key));
        let lines = deeds.filter_map(|(&(key, reset), subjects)| {
            let names = self.list_of(subjects.len(), subjects.iter().map(name))?;
            let reset = reset.map(|reset| plain(&self.name(reset))).unwrap_or_default();
            self.say_if_translated(key, &[("names", names), ("reset", reset)])
        });
        lines.collect()
    }
}
