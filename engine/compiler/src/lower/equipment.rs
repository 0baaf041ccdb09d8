//! Lowers `[slots]`. The player puts things on, and triggers keep each slot right.

use std::collections::BTreeSet;

use clicker_game::ir::{Binary, Equipment, Expr, Kind, Unary};
use clicker_game::{Num, ThingId};

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, choose, number};
use crate::model::{EquipmentSlot, Table};
use crate::names::{EntityId, Property};
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    pub(super) fn equipment(&mut self, context: &mut Context, slots: &Table<EquipmentSlot>) {
        let others = self.program.triggers.len();
        for (index, slot) in slots.values().enumerate() {
            let pieces = self.pieces(context, slot);
            let size = self
                .number_or(context, EntityId::Click, slot.size.as_ref(), 1.0)
                .then(Unary::Floor);
            self.fill_slot(index, &pieces, size);
        }
        // First, so that nothing else sees a slot that is too full.
        self.program.triggers.rotate_left(others);
    }

    fn pieces(&self, context: &mut Context, slot: &EquipmentSlot) -> Vec<ThingId> {
        let mut pieces = BTreeSet::new();
        for name in slot.holds.iter() {
            for thing in self.things_named(context, name, name.span) {
                let id = self.specs[thing].id;
                let (cause, hint) = if self.specs[thing].kind() != Kind::Upgrade {
                    (
                        "is no upgrade, so it cannot be worn",
                        "a slot holds upgrades, or a tag that only upgrades have",
                    )
                } else if self.program.things[thing].equipment.is_some() {
                    (
                        "is held by another slot already",
                        "give it one slot; `size` lets that hold several",
                    )
                } else {
                    pieces.insert(thing);
                    continue;
                };
                context.report(
                    Diagnostic::new(Code::BadValue, name.span, format!("`{id}` {cause}"))
                        .hint(hint),
                );
                break;
            }
        }
        pieces.into_iter().collect()
    }

    fn fill_slot(&mut self, slot: usize, pieces: &[ThingId], size: Expr) {
        let off = number(Equipment::OFF);
        let mut places = Vec::new();
        let mut worn = Vec::new();
        for &piece in pieces {
            let place = self.graph.input();
            let is_worn = Expr::Slot(place).with(Binary::Above, off.clone());
            worn.push(self.define(
                piece,
                self.names[piece].declared(Property::Worn),
                is_worn,
                None,
            ));
            places.push(place);
        }
        let if_worn = places
            .iter()
            .zip(&worn)
            .map(|(&place, is_worn)| choose(is_worn.clone(), Expr::Slot(place), number(Num::MAX)));
        let longest_worn = self.graph.fold(Binary::Min, if_worn.collect());
        let last = self.graph.fold(Binary::Max, places.iter().copied().map(Expr::Slot).collect());
        let next_place = last.with(Binary::Max, off.clone()).with(Binary::Add, number(1.0));
        let in_use = self.graph.fold(Binary::Add, worn);
        self.notes.slots.push([in_use.clone(), size.clone()]);
        let has_room = self.graph.add(in_use.clone().with(Binary::Below, size.clone()), None);
        let is_too_full = self.graph.add(in_use.with(Binary::Above, size), None);
        for (&piece, place) in pieces.iter().zip(places) {
            let must_go = is_too_full
                .clone()
                .with(Binary::And, Expr::Slot(place).with(Binary::Equal, longest_worn.clone()));
            let when_gained = choose(has_room.clone(), next_place.clone(), off.clone());
            let when_owned = choose(
                Expr::Slot(place),
                choose(must_go, off.clone(), Expr::Slot(place)),
                when_gained,
            );
            let right = self.graph.add(choose(self.count(piece), when_owned, number(0.0)), None);
            self.adjust(
                piece,
                place,
                right.clone().with(Binary::Unequal, Expr::Slot(place)),
                right,
            );
            self.program.things[piece].equipment =
                Some(Equipment { slot, place, next_place: next_place.clone() });
        }
    }
}
