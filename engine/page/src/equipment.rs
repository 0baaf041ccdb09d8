//! How the templates see the slots that equipment is worn in.

use std::collections::HashMap;

use clicker_compiler::graph::Build;
use clicker_compiler::names::Property;
use clicker_compiler::syntax::spelling::name_from;
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr};
use serde::Serialize;
use typed_index_collections::TiSlice;

use super::Presenter;
use super::live::Live;
use super::shelves::Shelf;
use super::things::Shared;

#[derive(Serialize)]
pub(super) struct SlotView {
    name: String,
    worn: Live,
    size: Live,
    /// Whether the player has anything for it.
    is_shown: Live,
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
struct Piece {
    thing: Shared,
    is_worn: Live,
}

impl Presenter<'_, '_, '_> {
    /// Each with the place of its tab, which is the first that has a piece for it.
    pub(super) fn slots(
        &mut self,
        shelves: &[Shelf],
        things: &TiSlice<ThingId, Shared>,
    ) -> Vec<(usize, SlotView)> {
        let rules = &self.program.things;
        let mut tabs = HashMap::new();
        for (tab, shelf) in shelves.iter().enumerate() {
            for equipment in shelf.things().filter_map(|id| rules[id].equipment.as_ref()) {
                tabs.entry(equipment.slot).or_insert(tab);
            }
        }
        let mut pieces = vec![Vec::new(); self.model.slots.len()];
        for (id, thing) in rules.iter_enumerated().filter(|(_, thing)| !thing.hidden) {
            if let Some(equipment) = &thing.equipment {
                pieces[equipment.slot].push(id);
            }
        }
        let mut slots = Vec::new();
        for (index, (id, written)) in self.model.slots.iter().enumerate() {
            let [worn, size] = self.notes.slots[index].clone();
            let owned = pieces[index].iter().map(|&piece| Expr::Slot(rules[piece].count)).collect();
            let owned = self.formulas.graph.fold(Binary::Add, owned);
            let view = SlotView {
                name: written.name.as_deref().cloned().unwrap_or_else(|| name_from(id)),
                worn: self.watch(worn),
                size: self.watch(size),
                is_shown: self.watch(owned.truth()),
                pieces: pieces[index].iter().map(|&piece| self.piece(piece, things)).collect(),
            };
            slots.push((tabs.get(&index).copied().unwrap_or_default(), view));
        }
        slots
    }

    fn piece(&mut self, id: ThingId, things: &TiSlice<ThingId, Shared>) -> Piece {
        let is_worn = self.watch(Expr::Slot(self.names[id].slot(Property::Worn)));
        Piece { thing: things[id].clone(), is_worn }
    }
}
