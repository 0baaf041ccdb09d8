//! Foes that fall, and bosses that outlast their time.

use super::{Game, Notice};
use crate::ir::{Fight, TICKS};
use crate::{Num, ThingId};

impl Game<'_> {
    pub(super) fn kill(&mut self, id: ThingId) {
        let thing = self.rules.thing(id);
        let Some(fight) = &thing.fight else { return };
        let drawn = self.draw(id);
        let is_boss = self.sheet.holds(&fight.is_boss);
        let per_level = self.sheet.eval(&fight.per_level);
        let kills = self.sheet.get(fight.kills) + Num::ONE;
        self.count_bought(id, Num::ONE);
        if !self.sheet.get(fight.has_fallen_back).is_zero() {
            self.sheet.set(fight.kills, per_level);
        } else if is_boss || kills.at_least(per_level) {
            self.sheet.add(fight.cleared, Num::ONE);
            self.sheet.set(fight.kills, Num::ZERO);
        } else {
            self.sheet.set(fight.kills, kills);
        }
        self.bring_next_foe(fight);
        self.announce(if is_boss { Notice::BossFell(id) } else { Notice::Fell(id) });
        self.forget_deliveries(id);
        self.hand_over(drawn);
        self.tally_gifts(id);
    }

    /// Falls back from a boss, or faces it again.
    pub(super) fn set_fallen_back(&mut self, id: ThingId, has_fallen_back: bool) {
        let Some(fight) = &self.rules.thing(id).fight else { return };
        self.sheet.set(fight.has_fallen_back, has_fallen_back.into());
        self.sheet.set(fight.kills, Num::ZERO);
        self.bring_next_foe(fight);
        if has_fallen_back {
            self.announce(Notice::FellBack(id));
        }
    }

    pub(super) fn clear_fight(&mut self, fight: &Fight) {
        for slot in [fight.cleared, fight.kills, fight.has_fallen_back] {
            self.sheet.set(slot, Num::ZERO);
        }
        self.bring_next_foe(fight);
    }

    /// What the last one was dealt beyond its health is lost.
    fn bring_next_foe(&mut self, fight: &Fight) {
        self.restock(fight.stock, |amounts| amounts.held = Num::ZERO);
        self.sheet.set(fight.foe_since, self.sheet.get(TICKS));
    }
}
