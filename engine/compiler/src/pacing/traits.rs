//! What the text says of each thing, and its rules no longer show.

use std::collections::HashMap;

use clicker_game::ThingId;
use clicker_game::ir::{Kind, Slot};
use typed_index_collections::TiVec;

use crate::lower::{Lowered, Per};
use crate::names::{EntityId, Property, Subject};

/// A condition that counts more things than this is about a group, and no one of them opens it.
const MOST_OPENERS: usize = 8;

#[derive(Clone, Default)]
pub struct Traits {
    /// Of having it.
    pub influence: Influence,
    pub influence_of_ranks: Influence,
    pub series: Option<InSeries>,
    /// The things whose counts its conditions and links read.
    pub needs: Vec<ThingId>,
    /// The things that its effects name.
    pub improves: Vec<ThingId>,
}

/// The most that something bears on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Influence {
    #[default]
    Nothing,
    Earnings,
    /// One under `[values]`, which may be about earnings or about anything else.
    Value,
    /// It opens something, or changes a rule other than earnings.
    Rules,
}

#[derive(Clone)]
pub struct InSeries {
    pub id: String,
    /// The name of its step, if no other copy has that step.
    pub own_step: Option<String>,
}

pub(super) fn of_things(lowered: &Lowered) -> TiVec<ThingId, Traits> {
    let things = &lowered.program.things;
    let mut all: TiVec<ThingId, Traits> = things.iter().map(|_| Traits::default()).collect();
    for (thing, spec) in lowered.specs.iter_enumerated() {
        let Some(copy) = spec.key.copy().map(|copy| &lowered.names.copies[copy]) else { continue };
        let step = copy.step.as_ref().filter(|_| copy.member.is_none());
        let own_step = step.map(|step| step.id.clone());
        all[thing].series = Some(InSeries { id: copy.series.to_string(), own_step });
    }
    note_effects(lowered, &mut all);
    note_conditions(lowered, &mut all);
    for (traits, thing) in all.iter_mut().zip(things) {
        if thing.outcome.gifts().any(|gift| things[gift.thing].kind != Kind::Currency) {
            traits.influence = Influence::Rules;
        }
    }
    all
}

fn note_effects(lowered: &Lowered, all: &mut TiVec<ThingId, Traits>) {
    for modifier in &lowered.notes.modifiers {
        let influence = match modifier.selector.property {
            Property::Earns | Property::Gain | Property::Cycle => Influence::Earnings,
            Property::Own => Influence::Value,
            _ => Influence::Rules,
        };
        let traits = &mut all[modifier.owner];
        if modifier.per == Per::Rank {
            traits.influence_of_ranks = traits.influence_of_ranks.max(influence);
            continue;
        }
        traits.influence = traits.influence.max(influence);
        if let Subject::One(EntityId::Thing(target)) = modifier.selector.subject {
            traits.improves.push(target);
        }
    }
}

fn note_conditions(lowered: &Lowered, all: &mut TiVec<ThingId, Traits>) {
    let things = &lowered.program.things;
    let counted: HashMap<Slot, ThingId> =
        things.iter_enumerated().map(|(id, thing)| (thing.count, id)).collect();
    for guard in &lowered.notes.guards {
        let mut read: Vec<ThingId> = Vec::new();
        guard.holds.each_read(&mut |slot| read.extend(counted.get(&slot)));
        read.retain(|&thing| thing != guard.owner);
        if read.len() > MOST_OPENERS {
            continue;
        }
        // A badge is nothing to open.
        if things[guard.owner].kind != Kind::Milestone {
            for &opener in &read {
                all[opener].influence = Influence::Rules;
            }
        }
        all[guard.owner].needs.extend(read);
    }
}
