//! A bot's clicks, many at a time.
//!
//! While a stock only rises, clicks leave it moving one way, so the gates that prove a stretch of
//! time quiet prove that with the clicks in it too.

use super::stock::{Amounts, Anchor};
use super::{Game, TICKS_PER_SECOND};
use crate::Num;
use crate::ir::{CLICKS, StockId};

/// Sums of numbers below this stay within an `f64`, whose arithmetic is then that of [`Num`].
const PLAIN: f64 = 1e280;

impl Game<'_> {
    /// Waits for each of `clicks`, which are rising ticks, and clicks then, to the same bits as
    /// doing so one by one. Says how many it made.
    ///
    /// It stops short of anything that would come of it, of holding `ceiling` of what clicks earn,
    /// and of a game that is not `is_same`. What a click earns must not depend on a moving input.
    pub fn skip_clicks(
        &mut self,
        clicks: impl Iterator<Item = u64> + Clone,
        ceiling: impl Fn(StockId) -> Num,
        is_same: &dyn Fn(&Self) -> bool,
    ) -> u64 {
        let program = &self.rules.program;
        let Some([share]) = program.click.as_deref() else { return 0 };
        if self.rules.has_lucky_clicks() || !self.begin_quiet_stretch() {
            return 0;
        }
        let start = self.anchors[share.stock];
        let amount = self.sheet.eval(&share.amount);
        let is_plain = [start.amounts.lifetime, start.amounts.best, start.inflow, amount]
            .iter()
            .all(|number| (0.0..PLAIN).contains(&number.to_f64()));
        let only_rises = !start.inflow.is_zero() && start.outflow.is_zero();
        if !is_plain || !only_rises || self.cap(share.stock) != Num::MAX {
            return 0;
        }
        let before = self.sheet.get(CLICKS);
        let ceiling = ceiling(share.stock).to_f64();
        let mut most = usize::MAX;
        loop {
            let (anchor, made) = after_clicks(start, clicks.clone().take(most), amount, ceiling);
            if made < 2 {
                self.anchors[share.stock] = start;
                return 0;
            }
            self.anchors[share.stock] = anchor;
            if self.sheet.is_within_band(CLICKS, before + made.into())
                && self.try_skip(anchor.tick, program.skip_proof.gates.iter(), is_same)
            {
                self.sheet.set_within_band(CLICKS, before + made.into());
                return made;
            }
            most = made as usize / 2;
        }
    }

    /// Lets up to `most` times `stride` ticks pass, stopping short as [`Game::skip_clicks`] does.
    pub fn skip_strides(&mut self, mut most: u64, stride: u64, is_same: &dyn Fn(&Self) -> bool) {
        let gates = &self.rules.program.skip_proof.gates;
        if self.begin_quiet_stretch() {
            while most > 1 && !self.try_skip(self.ticks + most * stride, gates.iter(), is_same) {
                most /= 2;
            }
        }
    }

    /// Reads the rates and the gates, and says whether those can prove the coming ticks quiet.
    fn begin_quiet_stretch(&mut self) -> bool {
        let proof = &self.rules.program.skip_proof;
        let is_quiet = !self.sheet.holds(&proof.restless) && !self.begin_tick();
        if is_quiet {
            self.read_gates(proof.gates.iter());
        }
        is_quiet
    }
}

/// [`Anchor::at`] and [`Amounts::earn`] in turn, and how many clicks stayed below `ceiling`.
fn after_clicks(
    start: Anchor,
    clicks: impl Iterator<Item = u64>,
    amount: Num,
    ceiling: f64,
) -> (Anchor, u64) {
    let Amounts { held, earned, lifetime, best } = start.amounts;
    let mut totals = [held, earned, lifetime].map(Num::to_f64);
    let inflow = start.inflow.to_f64();
    let amount = amount.to_f64();
    let mut last = start.tick;
    let mut made = 0;
    for tick in clicks {
        let flowed = inflow * (tick - last) as i64 as f64 / TICKS_PER_SECOND as f64;
        let next = totals.map(|total| total + flowed + amount);
        if next[0] >= ceiling {
            break;
        }
        (totals, last, made) = (next, tick, made + 1);
    }
    let [held, earned, lifetime] = totals.map(Num::from);
    let amounts = Amounts { held, earned, lifetime, best: best.max(held) };
    (Anchor { tick: last, amounts, ..start }, made)
}
