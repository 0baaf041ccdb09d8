//! Tells the save of an earlier version of this game from that of another game with the same id.

use super::Json;
use crate::Num;
use crate::game::Game;
use crate::ir::Kind;

/// An update that moves a player's income further than this is as good as another game.
const WIDEST_CHANGE_OF_INCOME: f64 = 100.0;

/// How near a save's rules are to those that it has been opened under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kinship {
    /// They differ at most in their words.
    Same,
    /// Most of its things are still there, and they earn about what they did.
    Close,
    /// Neither.
    Distant,
}

impl Game<'_> {
    /// For a game that has just been opened from `save`.
    pub fn kinship(&self, save: &Json) -> Kinship {
        let has = |key, hash: u64| save.get(key).as_text() == Some(&format!("{hash:x}"));
        if has("rules", self.rules.hash) || has("mechanics", self.rules.program.mechanics) {
            return Kinship::Same;
        }
        let mut records = 0;
        let mut were_dormant = 0;
        for kind in Kind::ALL {
            for (_, record) in save.get("things").get(kind.section()).as_table().unwrap_or_default()
            {
                records += 1;
                were_dormant += usize::from(record.get("dormant").as_flag() == Some(true));
            }
        }
        let newly_lost = self.orphans.len().saturating_sub(were_dormant);
        if 2 * newly_lost >= records - were_dormant || self.has_income_leapt(save) {
            Kinship::Distant
        } else {
            Kinship::Close
        }
    }

    fn has_income_leapt(&self, save: &Json) -> bool {
        let Some(before) = save.get("income").as_num() else { return false };
        let before = before.max(Num::ONE);
        let after = self.flow(self.rules.main_currency()).max(Num::ONE);
        (after / before).max(before / after) > WIDEST_CHANGE_OF_INCOME.into()
    }
}
