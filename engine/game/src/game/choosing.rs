//! What the player may change at no price: what is worn, and the numbers that are theirs to set.

use super::{Game, Refusal};
use crate::ir::Equipment;
use crate::{Num, ThingId};

impl Game<'_> {
    /// Puts a piece of equipment on, in place of the longest worn if its slot is full, or takes it off.
    pub fn set_worn(&mut self, id: ThingId, is_worn: bool) -> Result<(), Refusal> {
        let equipment = self.rules.thing(id).equipment.as_ref().ok_or(Refusal::NotEquipment)?;
        if self.count(id).is_zero() {
            return Err(Refusal::NoneOwned);
        }
        if is_worn != self.is_worn(id) {
            let place = if is_worn {
                self.sheet.eval(&equipment.next_place)
            } else {
                Equipment::OFF.into()
            };
            self.sheet.set(equipment.place, place);
            self.settle();
        }
        Ok(())
    }

    pub fn is_worn(&self, id: ThingId) -> bool {
        let equipment = self.rules.thing(id).equipment.as_ref();
        equipment.is_some_and(|it| self.sheet.get(it.place) > Equipment::OFF.into())
    }

    /// Sets a value that has `set`.
    pub fn set_number(&mut self, id: &str, number: Num) -> Result<(), Refusal> {
        let mut settings = self.rules.program.settings.iter();
        let setting = settings.find(|it| it.id == id).ok_or(Refusal::NotSettable)?;
        let from = self.sheet.eval(&setting.from);
        let to = self.sheet.eval(&setting.to);
        if number < from || number > to {
            return Err(Refusal::OutOfRange { from, to });
        }
        self.sheet.set(setting.chosen, number);
        self.sheet.set(setting.is_chosen, Num::ONE);
        self.settle();
        Ok(())
    }

    /// What such a value is set to.
    pub fn number(&self, id: &str) -> Option<Num> {
        Some(self.sheet.eval(&self.rules.program.settings.iter().find(|it| it.id == id)?.value))
    }
}
