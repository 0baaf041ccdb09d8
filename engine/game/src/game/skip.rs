//! Passing over ticks that are proven quiet.

use super::Game;
use super::stock::Amounts;
use crate::Num;
use crate::ir::{CLICKS, Expr, Slot, Stock};

impl Game<'_> {
    /// Goes to `tick` with no formula worked out, if nothing has changed since the rates were read
    /// and no clock or amount passes a threshold on the way. That is most of the time between clicks.
    #[inline]
    pub(super) fn coast_to(&mut self, tick: u64) -> bool {
        let can_coast = self.can_coast_to(tick, |_, _| true);
        if can_coast {
            self.ticks = tick;
            self.clocks_at(tick).into_iter().for_each(|(slot, time)| self.sheet.glide(slot, time));
            let amounts = self.glides.as_flattened();
            amounts.iter().for_each(|&(slot, amount)| self.sheet.glide(slot, amount));
        }
        can_coast
    }

    /// Leaves the amounts that it would come to in `self.glides`. `allows` judges each stock's.
    #[inline]
    fn can_coast_to(&mut self, tick: u64, allows: impl Fn(usize, &Amounts) -> bool) -> bool {
        let sheet = &self.sheet;
        let can_glide =
            |moves: &[(Slot, Num)]| moves.iter().all(|&(slot, to)| sheet.can_glide(slot, to));
        if !sheet.is_calm || !can_glide(&self.clocks_at(tick)) || self.finishes_a_cycle_by(tick) {
            return false;
        }
        self.glides.clear();
        let stocks = self.rules.program.stocks.iter().zip(&self.anchors).enumerate();
        stocks.filter(|(_, (_, anchor))| !anchor.is_still()).all(|(index, (stock, anchor))| {
            let amounts = anchor.at(tick);
            self.glides.push(amounts.in_slots(stock));
            can_glide(&amounts.in_slots(stock)) && allows(index, &amounts)
        })
    }

    /// Waits for each of `clicks`, which are rising ticks, and clicks then, to the same bits as
    /// doing so one by one. It stops short of tick `end`, of anything that would come of it, and of
    /// holding `ceilings` of any stock. Says how many clicks it made.
    #[doc(hidden)]
    pub fn click_quietly(
        &mut self,
        clicks: impl Iterator<Item = u64>,
        mut end: u64,
        ceilings: &[Num],
    ) -> u64 {
        let program = &self.rules.program;
        let Some([share]) = program.click.as_deref() else { return 0 };
        let (index, amount) = (share.stock as usize, self.sheet.eval(&share.amount));
        // Time alone takes the clicked stock no further than time and clicks do.
        while !self.can_coast_to(end, |other, then| other == index || then.held < ceilings[other]) {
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
            if !fits || !self.sheet.can_glide(CLICKS, before + (made + 1).into()) {
                break;
            }
            (anchor.tick, anchor.amounts, made) = (tick, amounts, made + 1);
        }
        if made > 0 {
            self.anchors[index] = anchor;
            self.move_to(anchor.tick);
            self.sheet.glide(CLICKS, before + made.into());
        }
        made
    }

    /// What each amount of a stock must stay below in order to glide.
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
    pub(super) fn skip_quiet_ticks<'a>(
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
