//! What a bot does between two looks at the game.

use clicker_game::ir::{self, StockId};
use clicker_game::{Game, Num};

use super::Playthrough;
use crate::play::seconds;

/// A bot looks at the game at each click, and at least this often.
const LOOK_TICKS: u64 = 10;
const SMALLEST_BATCH: u64 = 96;

/// Steady clicking, from a tick of the game.
#[derive(Clone, Copy)]
pub(super) struct Clicks {
    ticks_apart: f64,
    from: u64,
    made: u64,
    /// How many to try at once. Far more than go through would be summed in vain.
    batch: u64,
}

impl Clicks {
    pub(super) fn new(ticks_apart: f64) -> Self {
        Self { ticks_apart, from: 0, made: 0, batch: SMALLEST_BATCH }
    }

    pub(super) fn begin_again(&mut self, tick: u64) {
        (self.from, self.made) = (tick, 0);
    }

    /// The ticks of those to come.
    #[inline]
    fn coming(self) -> impl Iterator<Item = u64> + Clone {
        (self.made as i64 + 1..).map(move |click| {
            let exact = click as f64 * self.ticks_apart;
            // Rounded up by hand, as `ceil` is a call on plain x86-64.
            let whole = exact as i64;
            self.from + whole as u64 + u64::from((whole as f64) < exact)
        })
    }

    #[inline]
    fn next(self) -> u64 {
        self.coming().next().unwrap_or(u64::MAX)
    }
}

impl Playthrough<'_, '_> {
    /// Goes on to the next look that could differ from the last, or to `end` by the calendar.
    #[inline]
    pub(super) fn pass_time(&mut self, end: u64) {
        if self.calendar.is_over(self.now()) {
            return self.leave();
        }
        let left = end.min(self.calendar.leaves_at).saturating_sub(self.now());
        let end = self.planned.due.min(self.game.ticks().saturating_add(left));
        let has_duties = !self.habits.is_empty()
            || !self.shop.merchandise.is_empty()
            || !self.plan.sales.is_empty();
        let is_busy = has_duties || !self.plan.chores.is_empty() || self.plan.staffing.is_some();
        if !is_busy && self.prestige.chosen.is_none() && end > self.game.ticks() + 1 {
            self.skip_looks(end);
        }
        let most = LOOK_TICKS.min(self.calendar.leaves_at - self.now());
        let wait = most.min(self.clicks.next() - self.game.ticks());
        self.game.advance(wait);
        self.write(format_args!("wait {}s", seconds(wait)));
        while self.clicks.next() <= self.game.ticks() {
            self.clicks.made += 1;
            if self.game.click().is_ok() {
                self.write(format_args!("click"));
            }
        }
    }

    /// Clicks on to just before `end`, or before anything that the bot would act on or note.
    fn skip_looks(&mut self, end: u64) {
        let Self { shop, plan, game, log, checks, ceilings, clicks, .. } = self;
        let stalls = &plan.market.stalls;
        if plan.wanted.iter().any(|&place| stalls[place].is_affordable(game)) {
            return;
        }
        let has_affordable = plan.market.priced().any(|(_, stall)| stall.is_affordable(game));
        ceilings.clear();
        ceilings.resize(shop.program.stocks.len(), Num::MAX);
        let mut watch = |stock: StockId, amount: Num| {
            if !ir::read(game, shop.program.stocks[stock].held).at_least(amount) {
                ceilings[stock] = ceilings[stock].min(amount * Num::from(1.0 - 1e-12));
            }
        };
        plan.marks.iter().for_each(|&(stock, amount)| watch(stock, amount));
        let is_noted = has_affordable && log.first_choice.is_some();
        let watched = if is_noted { &plan.wanted } else { &plan.market.open };
        watched
            .iter()
            .flat_map(|&place| &stalls[place].price)
            .for_each(|due| watch(due.stock, due.amount));

        let goal = shop.pacing.goal.iter().filter(|_| log.goal.is_none()).map(|(_, goal)| goal);
        let unmet = log.targets.iter().zip(&checks.targets).filter(|(met, _)| met.is_none());
        let awaited = goal.chain(unmet.map(|(_, target)| &target.condition));
        let is_same = |game: &Game| {
            let mut stocks = shop.program.stocks.iter().zip(&*ceilings);
            stocks.all(|(stock, &ceiling)| {
                ceiling == Num::MAX || ir::read(game, stock.held) < ceiling
            }) && awaited.clone().all(|condition| ir::eval(game, condition).is_zero())
                && !plan.market.barred.iter().any(|&id| game.is_on_offer(id))
        };
        let from = game.ticks();
        let coming = clicks.coming().take_while(|&tick| tick < end);
        let mut made = 0;
        if clicks.ticks_apart.is_infinite() {
            game.skip_strides((end - 1 - from) / LOOK_TICKS, LOOK_TICKS, &is_same);
        } else if shop.has_steady_clicks && clicks.ticks_apart > 1.0 {
            made = game.skip_clicks(
                coming.clone().take(clicks.batch as usize),
                |stock| ceilings[stock],
                &is_same,
            );
        }
        self.clicks.made += made;
        self.clicks.batch = SMALLEST_BATCH.max(2 * made);
        if self.script.is_some() {
            self.write_skipped(from, coming.take(made as usize));
        }
        if has_affordable {
            self.log.stay_affordable(self.now());
        }
    }

    fn write_skipped(&mut self, mut last: u64, clicks: impl Iterator<Item = u64>) {
        for tick in clicks {
            self.write(format_args!("wait {}s\nclick", seconds(tick - last)));
            last = tick;
        }
        if let left @ 1.. = self.game.ticks() - last {
            self.write(format_args!("wait {}s", seconds(left)));
        }
    }
}
