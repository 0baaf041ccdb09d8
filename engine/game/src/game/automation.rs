//! What automation does, and a record of that for the page. No rule reads the record.

use super::{Game, TICKS_PER_SECOND};
use crate::ir::StockId;
use crate::{Num, ThingId};

/// Gifts that came this many ticks ago count half as much as those of now.
const MEMORY: f64 = 100.0;
/// Gifts have stopped once so many usual gaps, and a little, have passed without one.
const GAPS_OF_PATIENCE: f64 = 3.0;

/// Of one stock.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    spent: Num,
    /// The tick of the last gift.
    last: u64,
    /// The recent gifts, the ticks between them and their number, each fading with age.
    given: Num,
    ticks: f64,
    gifts: f64,
}

impl Tally {
    fn add_gift(&mut self, amount: Num, now: u64) {
        let gap = now.saturating_sub(self.last) as f64;
        let kept = (MEMORY / (MEMORY + gap)).max(0.5);
        self.given = self.given * kept.into() + amount;
        self.ticks = self.ticks * kept + gap;
        self.gifts = self.gifts * kept + if gap > 0.0 { 1.0 } else { 0.0 };
        self.last = now;
    }

    fn rate(&self, now: u64) -> Num {
        let quiet = now.saturating_sub(self.last) as f64 - TICKS_PER_SECOND as f64;
        if self.ticks == 0.0 || quiet * self.gifts > GAPS_OF_PATIENCE * self.ticks {
            return Num::ZERO;
        }
        self.given * (TICKS_PER_SECOND as f64 / self.ticks).into()
    }
}

impl Game<'_> {
    /// Step 4 of a tick.
    pub(super) fn automate(&mut self) {
        self.begin_tallies();
        for &id in &self.rules.program.automated {
            let thing = self.rules.thing(id);
            if !thing.automation.as_ref().is_some_and(|auto| self.sheet.holds(&auto.ready)) {
                continue;
            }
            if self.check(id, false).is_err() {
                continue;
            }
            for share in thing.price() {
                let spent = &mut self.tallies[share.stock].spent;
                *spent = *spent + self.sheet.eval(&share.amount);
            }
            _ = if thing.kind.is_used() { self.use_once(id) } else { self.buy_one(id) };
            self.tally_gifts(id);
            self.firings += 1;
            self.routine_firings += u64::from(thing.clears.is_empty());
            self.sheet.update();
        }
    }

    fn begin_tallies(&mut self) {
        if self.tallies.is_empty() {
            let fresh = Tally { last: self.opened_at, ..Tally::default() };
            self.tallies = vec![fresh; self.rules.program.stocks.len()].into();
        }
    }

    pub(super) fn tally_gifts(&mut self, source: ThingId) {
        // A rehearsal would not take it back.
        if !self.rehearsed.is_empty() {
            return;
        }
        self.begin_tallies();
        for delivery in self.deliveries.iter().filter(|delivery| delivery.source == source) {
            let stock = self.rules.thing(delivery.thing).stock;
            if let Some(stock) = stock.filter(|_| delivery.amount > Num::ZERO) {
                self.tallies[stock].add_gift(delivery.amount, self.ticks);
            }
        }
    }

    fn tally(&self, currency: ThingId) -> Option<&Tally> {
        let stock: StockId = self.rules.thing(currency).stock?;
        self.tallies.get(stock)
    }

    /// Its [`Game::flow`] and its [`Game::gift_rate`].
    pub fn income(&self, currency: ThingId) -> Num {
        self.flow(currency) + self.gift_rate(currency)
    }

    /// What kills and automatic actions have lately given of it in a second.
    pub fn gift_rate(&self, currency: ThingId) -> Num {
        self.tally(currency).map_or(Num::ZERO, |it| it.rate(self.ticks))
    }

    /// What automation has paid of a currency since the game was opened.
    pub fn spent_by_automation(&self, currency: ThingId) -> Num {
        self.tally(currency).map_or(Num::ZERO, |tally| tally.spent)
    }
}
