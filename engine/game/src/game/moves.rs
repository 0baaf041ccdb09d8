//! Clicks, gifts and actions, and the reasons for which a move is refused.

use super::outcome::Drawn;
use super::{Game, Notice};
use crate::ir::{CLICKS, Kind, Offer};
use crate::{Num, ThingId};

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// The game has no clicking.
    NoClicking,
    /// The thing has no price.
    NotForSale,
    /// The thing's `unlock` has not been met.
    Locked,
    /// The player has as many as there can be.
    AtLimit,
    /// The player holds less than `price` of `currency`.
    TooDear {
        /// The first currency that falls short.
        currency: ThingId,
        /// What the thing costs in it.
        price: Num,
    },
    /// A thing of this kind cannot be given.
    NotAGift,
    /// A thing of this kind cannot be used.
    NotUsable,
    /// The thing's `requires` does not hold.
    Unmet,
    /// The action is cooling down, or the event is not here.
    NotYet,
    /// The cycle is running already, or runs by itself.
    Running,
    /// The player has none that could be started or sold.
    NoneOwned,
    /// The thing has no `sell`.
    NotSellable,
    /// The thing has no automation that the player can switch.
    NoSwitch,
    /// The thing has no `staff`.
    NotAJob,
    /// Too few workers have no job.
    TooFewFree,
    /// The thing is not a challenge that is running.
    NotInside,
    /// There is too little of what the cycle uses.
    ShortOfInputs,
    /// What it would fetch is at its cap.
    NoRoom,
    /// No slot holds the thing.
    NotEquipment,
    /// It is not a value with `set`.
    NotSettable,
    /// The value can only be set between these.
    OutOfRange { from: Num, to: Num },
}

impl Game<'_> {
    /// Presses the main button.
    pub fn click(&mut self) -> Result<(), Refusal> {
        let earns = self.rules.program.click.as_ref().ok_or(Refusal::NoClicking)?;
        // The sheet is updated only afterwards, so every share is read as it was before.
        for share in earns {
            self.earn(share.stock, self.sheet.eval(&share.amount));
        }
        if self.rules.has_lucky_clicks() {
            self.try_luck(self.rules.main_currency(), Num::ONE);
        }
        self.sheet.track(CLICKS, self.sheet.get(CLICKS) + Num::ONE);
        self.settle();
        Ok(())
    }

    /// Hands over a gift, up to the thing's limit. A negative one takes, down to zero.
    pub fn give(&mut self, thing: ThingId, amount: Num) -> Result<(), Refusal> {
        let kind = self.rules.kind(thing);
        if matches!(kind, Kind::Milestone | Kind::Story) || kind.is_used() {
            return Err(Refusal::NotAGift);
        }
        self.receive(thing, amount);
        self.settle();
        Ok(())
    }

    /// Uses an action or a reset, catches an event, enters a challenge, takes a choice, faces a
    /// boss again, or starts a generator's cycle.
    pub fn act(&mut self, thing: ThingId) -> Result<(), Refusal> {
        if !self.rules.kind(thing).is_used() {
            return self.start_cycle(thing);
        }
        self.use_once(thing)?;
        self.settle();
        Ok(())
    }

    /// Whether [`Game::act`] would be allowed now.
    pub fn can_act(&self, thing: ThingId) -> bool {
        if self.rules.kind(thing).is_used() {
            self.check(thing, false).is_ok()
        } else {
            self.check_start(thing).is_ok()
        }
    }

    pub(super) fn use_once(&mut self, id: ThingId) -> Result<(), Refusal> {
        let offer = self.check(id, false)?;
        // A challenge gives only when it is met, and a fight at a kill.
        let gives_now = !matches!(self.rules.kind(id), Kind::Challenge | Kind::Fight);
        let drawn = if gives_now { Some(self.draw(id)) } else { None };
        self.forget_deliveries(id);
        self.carry_out(id, Some(offer), drawn);
        Ok(())
    }

    /// Uses a thing, paying the price of `offer` if there is one.
    pub(super) fn carry_out(&mut self, id: ThingId, offer: Option<&Offer>, drawn: Option<Drawn>) {
        let thing = self.rules.thing(id);
        if thing.fight.is_some() {
            return self.set_fallen_back(id, false);
        }
        let cleared = self.cleared_by(thing);
        let refunds = if thing.refunds { self.paid_for(&cleared) } else { Vec::new() };
        // First, so that what comes back is cleared with the rest.
        cleared.iter().for_each(|&thing| self.stop_recipe(thing, Num::ZERO));
        offer.into_iter().for_each(|offer| self.pay_next(offer));
        cleared.iter().for_each(|&thing| self.clear(thing));
        thing.ends.iter().for_each(|&challenge| _ = self.leave_challenge(challenge));
        self.restart_timers(id);
        if let Some(active) = thing.active {
            self.sheet.set(active, Num::ONE);
        } else if let Some(drawn) = drawn {
            self.count_bought(id, Num::ONE);
            self.announce(Notice::Used(id));
            self.hand_over(drawn);
        }
        if !cleared.is_empty() {
            self.sheet.update();
            self.hand_out_starts(&cleared);
        }
        for (stock, amount) in refunds {
            self.pay_back(stock, amount);
        }
    }

    /// Gives up a challenge. It clears nothing.
    pub fn stop(&mut self, challenge: ThingId) -> Result<(), Refusal> {
        self.leave_challenge(challenge)?;
        self.settle();
        Ok(())
    }

    pub(super) fn leave_challenge(&mut self, id: ThingId) -> Result<(), Refusal> {
        let active = self.rules.thing(id).active.filter(|&slot| !self.sheet.get(slot).is_zero());
        self.sheet.set(active.ok_or(Refusal::NotInside)?, Num::ZERO);
        Ok(())
    }

    /// Switches a thing's automation on or off.
    pub fn set_automated(&mut self, thing: ThingId, is_on: bool) -> Result<(), Refusal> {
        let thing = self.rules.thing(thing);
        let automation =
            thing.automation.as_ref().filter(|_| !thing.hidden).ok_or(Refusal::NoSwitch)?;
        self.sheet.set(automation.is_off, (!is_on).into());
        self.sheet.update();
        Ok(())
    }

    /// Whether a thing has automation that is switched on.
    pub fn is_automated(&self, thing: ThingId) -> bool {
        self.rules
            .thing(thing)
            .automation
            .as_ref()
            .is_some_and(|automation| self.sheet.get(automation.is_off).is_zero())
    }
}
