//! Clearing things back to their start.

use super::Game;
use super::cycles::CycleAnchor;
use super::stock::Amounts;
use crate::ir::{StockId, Thing};
use crate::{Num, ThingId};

impl<'r> Game<'r> {
    /// What a reset would clear now, with `keeps` read.
    pub(super) fn cleared_by(&self, reset: &Thing) -> Vec<ThingId> {
        let cleared = reset.clears.iter().filter(|clear| !self.sheet.holds(&clear.is_kept));
        cleared.map(|clear| clear.thing).collect()
    }

    pub(super) fn paid_for(&self, things: &[ThingId]) -> Vec<(StockId, Num)> {
        let offers = things.iter().filter_map(|&id| self.rules.thing(id).offer.as_ref());
        let shares = offers.flat_map(|offer| offer.price.iter().zip(&offer.paid));
        shares.map(|(share, &paid)| (share.stock, self.sheet.get(paid))).collect()
    }

    pub(super) fn clear(&mut self, id: ThingId) {
        let thing = self.rules.thing(id);
        if let Some(stock) = thing.stock {
            self.restock(stock, |amounts| {
                *amounts = Amounts { lifetime: amounts.lifetime, ..Amounts::default() }
            });
        }
        let slots =
            [Some(thing.count), Some(thing.bought), thing.unlocked, thing.active, thing.told];
        for slot in slots.into_iter().flatten() {
            self.sheet.set(slot, Num::ZERO);
        }
        for &paid in thing.offer.iter().flat_map(|offer| &offer.paid) {
            self.sheet.set(paid, Num::ZERO);
        }
        if let Some(equipment) = &thing.equipment {
            self.sheet.set(equipment.place, Num::ZERO);
        }
        if let Some(fight) = &thing.fight {
            self.clear_fight(fight);
        }
        if let Some(cycle) = thing.cycle {
            self.cycle_anchors[cycle] = CycleAnchor::default();
        }
        self.restart_timers(id);
        self.blank_receipts(id);
    }

    /// Every `start` is read before any is handed out, so their order does not matter.
    pub(super) fn hand_out_starts(&mut self, things: &[ThingId]) {
        let starts = things.iter().map(|&id| (id, self.sheet.eval(&self.rules.thing(id).start)));
        let starts: Vec<_> = starts.filter(|(_, start)| *start > Num::ZERO).collect();
        let is_currency = |id| self.rules.kind(id) == crate::Kind::Currency;
        let (currencies, goods): (Vec<_>, Vec<_>) =
            starts.into_iter().partition(|&(id, _)| is_currency(id));
        for (id, start) in goods {
            self.count_bought(id, start.floor().min(self.room(self.rules.thing(id)).into()));
        }
        // Caps are read with the starting goods in place, since those may raise them.
        self.sheet.update();
        for (id, start) in currencies {
            let Some(stock) = self.rules.thing(id).stock else { continue };
            let cap = self.cap(stock);
            self.restock(stock, |amounts| _ = amounts.add_unearned(start, cap));
        }
        self.sheet.update();
    }
}
