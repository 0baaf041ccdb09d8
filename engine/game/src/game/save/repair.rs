//! Brings a save that was written under other rules into a state that these rules allow.

use typed_index_collections::TiSlice;

use crate::game::Game;
use crate::ir::{Expr, Thing};
use crate::{Num, ThingId};

/// Prices rise, so the last units bought are nearly all that was paid.
const MOST_REFUNDED_UNITS: usize = 1_000;

impl Game<'_> {
    pub(super) fn begin_under_new_rules(
        &mut self,
        new_things: &[ThingId],
        is_returning: &TiSlice<ThingId, bool>,
    ) {
        // These come before anything fires, or an impossible state could earn a milestone.
        self.sheet.update();
        for fork in &self.rules.program.forks {
            self.keep_one_of(fork, is_returning);
        }
        self.leave_all_but_one_challenge(is_returning);
        self.rules.things().for_each(|id| self.work_out_what_was_paid(id));
        for &id in new_things {
            if let Some(fight) = &self.rules.thing(id).fight {
                self.clear_fight(fight);
            }
        }
        self.begin(new_things);

        // An `unlock` that the update added has had its chance to be met by now.
        for (id, thing) in self.rules.program.things.iter_enumerated() {
            let is_out_of_reach = thing.hidden && thing.automation.is_none();
            if is_out_of_reach || !self.is_unlocked(id) || self.room(thing) == 0 {
                _ = self.leave_challenge(id);
            }
            // A hidden thing has no switch with which to turn its automation on again.
            if let Some(automation) = &thing.automation
                && thing.hidden
            {
                self.sheet.set(automation.is_off, Num::ZERO);
            }
        }
        self.settle();
    }

    /// For what was bought before any reset refunded it.
    fn work_out_what_was_paid(&mut self, id: ThingId) {
        let thing = self.rules.thing(id);
        let Some(offer) = thing.offer.as_ref().filter(|it| !it.paid.is_empty()) else { return };
        if offer.paid.iter().any(|&paid| !self.sheet.get(paid).is_zero()) {
            return;
        }
        let bought =
            self.sheet.get(thing.bought).min(self.count(id)).take(self.sheet.eval(&thing.start));
        let units = (bought.to_f64() as usize).min(MOST_REFUNDED_UNITS);
        for _ in 0..units {
            self.count_bought(id, -Num::ONE);
            self.sheet.update();
            for (share, &paid) in offer.price.iter().zip(&offer.paid) {
                self.sheet.add(paid, self.sheet.eval(&share.amount));
            }
        }
        self.count_bought(id, (units as u64).into());
        self.sheet.update();
    }

    /// What the player chose last stays. Failing that, what cannot be refunded does.
    fn keep_one_of(&mut self, fork: &[ThingId], is_returning: &TiSlice<ThingId, bool>) {
        let chosen: Vec<_> = fork.iter().copied().filter(|&id| self.is_chosen(id)).collect();
        let kept =
            chosen.iter().min_by_key(|&&id| (is_returning[id], is_bought(self.rules.thing(id))));
        for id in &chosen {
            if Some(id) != kept {
                self.take_away(*id);
            }
        }
    }

    /// Whether the player has a thing by a move. Gifts and starts ignore `excludes` in any game.
    fn is_chosen(&self, id: ThingId) -> bool {
        let thing = self.rules.thing(id);
        let has_start = thing.start != Expr::default();
        let is_by_a_move = thing.job.is_some()
            || thing.active.is_some()
            || !self.sheet.get(thing.bought).is_zero();
        let is_had = self.count(id).at_least(Num::ONE) || self.is_inside(id);
        is_had && is_by_a_move && !has_start
    }

    fn is_inside(&self, challenge: ThingId) -> bool {
        self.rules.thing(challenge).active.is_some_and(|active| !self.sheet.get(active).is_zero())
    }

    fn take_away(&mut self, id: ThingId) {
        let thing = self.rules.thing(id);
        for _ in 0..MOST_REFUNDED_UNITS {
            let units = self.sheet.get(thing.bought).min(self.count(id));
            if !is_bought(thing) || !units.at_least(Num::ONE) {
                break;
            }
            self.count_bought(id, -Num::ONE);
            self.sheet.update();
            for share in thing.price() {
                self.pay_back(share.stock, self.sheet.eval(&share.amount));
            }
        }
        let was_unlocked = self.is_unlocked(id);
        self.clear(id);
        if let Some(unlocked) = thing.unlocked {
            self.sheet.set(unlocked, was_unlocked.into());
        }
        self.sheet.update();
    }

    fn leave_all_but_one_challenge(&mut self, is_returning: &TiSlice<ThingId, bool>) {
        let running = self.rules.things().filter(|&id| self.is_inside(id));
        let Some(kept) = running.min_by_key(|&id| is_returning[id]) else { return };
        for id in self.rules.things().filter(|&id| id != kept) {
            _ = self.leave_challenge(id);
        }
    }
}

fn is_bought(thing: &Thing) -> bool {
    !thing.kind.is_used() && thing.job.is_none()
}
