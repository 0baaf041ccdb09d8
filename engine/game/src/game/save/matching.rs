//! Finds which of a save's records belongs to which thing, when ids have changed.

use typed_index_collections::TiVec;

use super::{Json, LoadError, migrate};
use crate::ir::Kind;
use crate::{Num, Rules, ThingId};

/// The record of a thing that the theme no longer has, kept in case it returns.
#[derive(Clone)]
pub(in crate::game) struct Orphan {
    pub(super) kind: Kind,
    pub(super) id: String,
    pub(super) record: Json,
}

pub(super) struct Matched<'s> {
    /// `None` for a thing that is new.
    pub(super) records: TiVec<ThingId, Option<&'s Json>>,
    /// Whether the player has played on without the thing's record since it was written.
    pub(super) is_returning: TiVec<ThingId, bool>,
    pub(super) orphans: Vec<Orphan>,
}

/// A record whose id the theme does not have.
struct Stray<'s> {
    kind: Kind,
    id: &'s str,
    record: &'s Json,
}

pub(super) fn match_records<'s>(
    rules: &Rules,
    sections: &'s Json,
    has_same_rules: bool,
) -> Result<Matched<'s>, LoadError> {
    let count = rules.program.things.len();
    let mut records = TiVec::from(vec![None; count]);
    let mut strays = Vec::new();
    for &kind in Kind::ALL {
        if migrate::may_lack_section(kind) && matches!(sections.get(kind.section()), Json::Null) {
            continue;
        }
        for (id, record) in sections.need(kind.section(), Json::as_table)? {
            match find(rules, kind, id) {
                Some(thing) => records[thing] = Some(record),
                None => strays.push(Stray { kind, id, record }),
            }
        }
    }

    let mut is_returning = TiVec::from(vec![false; count]);
    for (id, thing) in rules.program.things.iter_enumerated() {
        let own = records[id];
        let former = thing.was.iter().find_map(|was| {
            strays.iter().position(|stray| {
                // An author may add `was` an update late, when the new id has a record too.
                let takes_over =
                    own.is_none_or(|own| !has_same_rules && progress(stray.record) > progress(own));
                stray.kind == thing.kind && stray.id == was && takes_over
            })
        });
        if let Some(index) = former {
            records[id] = Some(strays.remove(index).record);
            is_returning[id] = own.is_some();
        }
    }

    let mut orphans = Vec::new();
    for Stray { kind, id, record } in strays {
        // An author who takes a rename back leaves no `was`, so the record brings its own.
        let former_ids = record.get("was").items().iter().filter_map(Json::as_text);
        let mut former_things = former_ids.filter_map(|was| find(rules, kind, was));
        match former_things.find(|&thing| records[thing].is_none()) {
            Some(thing) => records[thing] = Some(record),
            None => orphans.push(Orphan { kind, id: id.into(), record: as_dormant(record) }),
        }
    }
    for (id, record) in records.iter_enumerated() {
        is_returning[id] |= record.is_some_and(is_dormant);
    }
    Ok(Matched { records, is_returning, orphans })
}

fn find(rules: &Rules, kind: Kind, id: &str) -> Option<ThingId> {
    rules.find(id).filter(|&thing| rules.kind(thing) == kind)
}

/// How many of a thing a record has, or how much has ever been earned of a currency.
fn progress(record: &Json) -> Num {
    let lifetime = record.get("amounts").get("lifetime").as_num();
    record.get("owned").as_num().or(lifetime).unwrap_or_default()
}

fn is_dormant(record: &Json) -> bool {
    record.get("dormant").as_flag() == Some(true)
}

fn as_dormant(record: &Json) -> Json {
    let mut marked = record.clone();
    if let Json::Table(fields) = &mut marked
        && !is_dormant(record)
    {
        fields.push(("dormant".into(), Json::Flag(true)));
    }
    marked
}
