//! Skipping ticks that are proven to change nothing but amounts and clocks.

use typed_index_collections::TiSlice;

use super::Game;
use super::stock::Amounts;
use crate::Num;
use crate::ir::{CLICKS, Expr, Slot, Stock, StockId};

impl Game<'_> {
    /// Goes to `tick` with no formula worked out, if nothing has changed since the rates were read
    /// and no clock or amount passes a threshold on the way. That is most of the time between clicks.
    #[inline]
    pub(super) fn skip_within_bands(&mut self, tick: u64) -> bool {
        let can_skip = self.can_skip_within_bands(tick, |_, _| true);
        if can_skip {
            self.ticks = tick;
            self.clocks_at(tick)
                .into_iter()
                .for_each(|(slot, time)| self.sheet.set_within_band(slot, time));
            let amounts = self.skipped_amounts.as_flattened();
            amounts.iter().for_each(|&(slot, amount)| self.sheet.set_within_band(slot, amount));
        }
        can_skip
    }

    /// Leaves the amounts that it would come to in `self.skipped_amounts`. `allows` judges each stock's.
    #[inline]
    fn can_skip_within_bands(
        &mut self,
        tick: u64,
        allows: impl Fn(StockId, &Amounts) -> bool,
    ) -> bool {
        let sheet = &self.sheet;
        let is_within_band =
            |moves: &[(Slot, Num)]| moves.iter().all(|&(slot, to)| sheet.is_within_band(slot, to));
        if !sheet.is_calm
            || !is_within_band(&self.clocks_at(tick))
            || self.finishes_a_cycle_by(tick)
        {
            return false;
        }
        self.skipped_amounts.clear();
        let stocks = self.rules.program.stocks.iter_enumerated().zip(&self.anchors);
        stocks.filter(|(_, anchor)| !anchor.is_still()).all(|((id, stock), anchor)| {
            let amounts = anchor.at(tick);
            self.skipped_amounts.push(amounts.in_slots(stock));
            is_within_band(&amounts.in_slots(stock)) && allows(id, &amounts)
        })
    }

    /// Waits for each of `clicks`, which are rising ticks, and clicks then, to the same bits as
    /// doing so one by one. It stops short of tick `end`, of anything that would come of it, and of
    /// holding `ceilings` of any stock. Says how many clicks it made.
    #[doc(hidden)]
    pub fn skip_clicks(
        &mut self,
        clicks: impl Iterator<Item = u64>,
        mut end: u64,
        ceilings: &TiSlice<StockId, Num>,
    ) -> u64 {
        let program = &self.rules.program;
        let Some([share]) = program.click.as_deref() else { return 0 };
        let (index, amount) = (share.stock, self.sheet.eval(&share.amount));
        // Time alone takes the clicked stock no further than time and clicks do.
        while !self
            .can_skip_within_bands(end, |other, then| other == index || then.held < ceilings[other])
        {
            end = self.ticks.midpoint(end);
            if end <= self.ticks + 1 || !self.sheet.is_calm {
                return 0;
            }
        }
        let (stock, mut anchor) = (&program.stocks[index], self.anchors[index]);
        let Some(most) = self.room_to_rise(stock, ceilings[index]).filter(|_| amount > Num::ZERO)
        else {
            return 0;
        };
        let (before, mut made) = (self.sheet.get(CLICKS), 0);
        for tick in clicks.take_while(|&tick| tick < end) {
            let mut amounts = anchor.at(tick);
            amounts.earn(amount, Num::MAX);
            let fits = amounts.held < most.held
                && amounts.earned < most.earned
                && amounts.lifetime < most.lifetime
                && amounts.best < most.best;
            if !fits || !self.sheet.is_within_band(CLICKS, before + (made + 1).into()) {
                break;
            }
            (anchor.tick, anchor.amounts, made) = (tick, amounts, made + 1);
        }
        if made > 0 {
            self.anchors[index] = anchor;
            self.move_to(anchor.tick);
            self.sheet.set_within_band(CLICKS, before + made.into());
        }
        made
    }

    /// What each amount of a stock must stay below in order to stay in its band.
    fn room_to_rise(&self, stock: &Stock, ceiling: Num) -> Option<Amounts> {
        Some(Amounts {
            held: self.sheet.band_top(stock.held)?.min(ceiling),
            earned: self.sheet.band_top(stock.earned)?,
            lifetime: self.sheet.band_top(stock.lifetime)?,
            best: self.sheet.band_top(stock.best)?,
        })
    }

    /// Goes to `end`, or to the last tick before anything changes.
    ///
    /// The crossing is found by trying the forward formula, since price ÷ rate can miss by a
    /// tick. Strides start short, so that a gate that changes often costs little.
    pub(super) fn skip_to_next_change<'a>(
        &mut self,
        end: u64,
        gates: impl Iterator<Item = &'a Expr> + Clone,
    ) {
        self.gates.clear();
        gates.clone().for_each(|gate| self.gates.push(self.sheet.eval(gate)));
        if self.try_skip(end, gates.clone()) {
            return;
        }
        let (mut too_far, mut stride) = (end, 1);
        while too_far - self.ticks > 1 {
            let tick = self.ticks + stride.min((too_far - self.ticks) / 2);
            if self.try_skip(tick, gates.clone()) {
                stride = stride.saturating_mul(2);
            } else {
                too_far = tick;
            }
        }
    }

    /// Goes to `tick` if no cycle finishes on the way, and every gate and course is the same there.
    fn try_skip<'a>(&mut self, tick: u64, gates: impl Iterator<Item = &'a Expr>) -> bool {
        if self.finishes_a_cycle_by(tick) {
            return false;
        }
        let (from, checkpoint) = ((self.ticks, self.away_ticks), self.sheet.checkpoint());
        self.move_to(tick);
        self.sheet.update();
        let is_quiet = gates.zip(&self.gates).all(|(gate, &was)| self.sheet.eval(gate) == was)
            && self.stocks_hold_course();
        if is_quiet {
            self.sheet.commit(checkpoint);
        } else {
            self.sheet.roll_back(checkpoint);
            (self.ticks, self.away_ticks) = from;
        }
        is_quiet
    }
}
