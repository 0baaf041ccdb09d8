//! A game in progress.

mod automation;
mod buy;
mod choosing;
mod clicking;
mod cycles;
mod fights;
mod foresight;
mod jobs;
mod luck;
mod moves;
mod outcome;
mod recipes;
mod rehearsal;
mod reset;
mod save;
mod sell;
mod skip;
mod stock;
mod time;
mod timers;

pub(crate) use buy::CLOSED_FORM_FROM;
pub use buy::{Quantity, Quote};
pub use moves::Refusal;
pub use rehearsal::{Heeded, Rehearsal};
pub use save::{Json, Kinship, LoadError};
pub use time::{Absence, TICKS_PER_SECOND};

use typed_index_collections::TiVec;

use crate::ir::{CycleId, FAN_IN, Firing, Kind, Slot, StockId, Trigger};
use crate::sheet::Sheet;
use crate::{Condition, Formula, Num, Rules, ThingId};
use luck::Luck;
use stock::Anchor;

/// Past this many, only a notice that is not yet among them is added.
const MOST_NOTICES: usize = 256;

/// Something that has happened, for the host to present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Notice {
    /// A milestone was reached, a challenge was met, or an entry of the story was told.
    Reached(ThingId),
    /// A thing rose to a new rank.
    Ranked(ThingId),
    /// An event came.
    Came(ThingId),
    /// An action, event or reset was used, or a choice was taken.
    Used(ThingId),
    /// This entry of a thing's `one_of` was drawn.
    Drew(ThingId, usize),
    /// A card was given for the first time.
    NewCard(ThingId),
    /// A card was given again, to no effect.
    SpareCard(ThingId),
    /// A card was given again, and gained a level.
    RaisedCard(ThingId),
    /// A fight's foe fell.
    Fell(ThingId),
    /// Its boss did.
    BossFell(ThingId),
    /// Its boss outlasted its time.
    FellBack(ThingId),
}

impl Notice {
    /// What it is about.
    pub fn thing(self) -> ThingId {
        match self {
            Self::Reached(thing) | Self::Ranked(thing) | Self::Came(thing) | Self::Used(thing) => {
                thing
            }
            Self::Drew(thing, _) => thing,
            Self::Fell(thing) | Self::BossFell(thing) | Self::FellBack(thing) => thing,
            Self::NewCard(thing) | Self::SpareCard(thing) | Self::RaisedCard(thing) => thing,
        }
    }
}

/// The state of one game, and everything a player can do to it.
#[derive(Clone)]
pub struct Game<'r> {
    pub(crate) rules: &'r Rules,
    pub(crate) sheet: Sheet<'r>,
    anchors: TiVec<StockId, Anchor>,
    cycle_anchors: TiVec<CycleId, cycles::CycleAnchor>,
    is_away: bool,
    ticks: u64,
    /// How many of `ticks` passed while the player was away.
    away_ticks: u64,
    /// Time that has passed but does not yet fill a tick.
    spare_ms: f64,
    luck: Luck,
    /// What the host has yet to present.
    notices: Vec<Notice>,
    /// What each action, event and reset handed over when it was last used.
    deliveries: Vec<outcome::Delivery>,
    /// The page's record of past incomes, which the engine only carries in the save.
    pub chart: String,
    firings: u64,
    /// How many of those were kills, supplies or automation short of a reset.
    routine_firings: u64,
    /// Empty until automation first acts.
    tallies: TiVec<StockId, automation::Tally>,
    /// The tick at which it was started or loaded.
    opened_at: u64,
    orphans: Vec<save::Orphan>,
    /// Scratch space for the gates' values, so that passing time does not allocate.
    gates: Vec<Num>,
    /// The anchors as they were when each open rehearsal began.
    rehearsed: Vec<Anchor>,
    /// Scratch space for the amounts that a skip comes to.
    skipped_amounts: Vec<[(Slot, Num); 4]>,
    /// Scratch space for what cycles pay in a tick.
    payouts: Vec<cycles::Payout>,
    /// Scratch space for the cycles that have more to do than that, and how often each finished.
    endings: Vec<(CycleId, Num)>,
}

impl<'r> Game<'r> {
    /// A new game, whose luck comes from `seed`.
    pub fn new(rules: &'r Rules, seed: u64) -> Self {
        let mut game = Self::empty(rules, seed);
        game.begin(&rules.things().collect::<Vec<_>>());
        game
    }

    fn empty(rules: &'r Rules, seed: u64) -> Self {
        Self {
            rules,
            sheet: Sheet::new(rules),
            anchors: vec![Anchor::default(); rules.program.stocks.len()].into(),
            ticks: 0,
            away_ticks: 0,
            spare_ms: 0.0,
            luck: Luck::new(seed, 0),
            notices: Vec::new(),
            deliveries: Vec::new(),
            chart: String::new(),
            firings: 0,
            routine_firings: 0,
            tallies: TiVec::new(),
            opened_at: 0,
            orphans: Vec::new(),
            gates: Vec::new(),
            rehearsed: Vec::new(),
            skipped_amounts: Vec::new(),
            payouts: Vec::new(),
            endings: Vec::new(),
            is_away: false,
            cycle_anchors: vec![cycles::CycleAnchor::default(); rules.program.cycles.len()].into(),
        }
    }

    /// Readies a game whose inputs have been set, giving `new_things` their `start`.
    fn begin(&mut self, new_things: &[ThingId]) {
        self.opened_at = self.ticks;
        new_things.iter().for_each(|&thing| self.restart_timers(thing));
        self.draw_waits();
        self.hand_out_starts(new_things);
        // Formulas that divide by a starting amount were not at fault before it came.
        self.sheet.recheck_undefined();
        // The ranks that a game begins with are no news.
        for trigger in &self.rules.program.triggers {
            if let Firing::Rank(rank) = &trigger.firing {
                self.sheet.set(trigger.sets, self.sheet.eval(rank));
            }
        }
        self.settle();
    }

    fn draw_waits(&mut self) {
        for id in self.rules.things() {
            if let Some(visits) = self.rules.thing(id).visits() {
                self.draw_wait(id, visits);
            }
        }
        self.sheet.update();
    }

    /// Fires unlocks and milestones, in file order, until none is ready.
    #[inline]
    fn settle(&mut self) {
        self.sheet.update();
        while self.sheet.holds(&self.rules.program.due) {
            self.fire_ready();
        }
    }

    fn fire_ready(&mut self) {
        let program = &self.rules.program;
        for (triggers, any) in program.triggers.chunks(FAN_IN).zip(&program.due_among) {
            if !self.sheet.holds(any) {
                continue;
            }
            for trigger in triggers {
                if self.sheet.holds(&trigger.ready) {
                    self.fire(trigger);
                    self.sheet.update();
                }
            }
        }
    }

    fn fire(&mut self, trigger: &Trigger) {
        let id = trigger.thing;
        self.firings += 1;
        self.routine_firings += u64::from(matches!(trigger.firing, Firing::Kill | Firing::Supply));
        match &trigger.firing {
            Firing::Unlock => {
                self.sheet.set(trigger.sets, Num::ONE);
                if let Some(visits) = self.rules.thing(id).visits() {
                    self.send_away(id, visits);
                }
            }
            Firing::Reach => {
                let drawn = self.draw(id);
                self.sheet.add(trigger.sets, Num::ONE);
                _ = self.leave_challenge(id);
                self.announce(Notice::Reached(id));
                self.forget_deliveries(id);
                self.hand_over(drawn);
            }
            Firing::Kill => self.kill(id),
            Firing::FallBack => self.set_fallen_back(id, true),
            Firing::Supply => self.supply(id),
            Firing::Rank(value) | Firing::Adjust(value) => {
                let value = self.sheet.eval(value);
                if matches!(trigger.firing, Firing::Rank(_)) && value > self.sheet.get(trigger.sets)
                {
                    self.announce(Notice::Ranked(id));
                }
                self.sheet.set(trigger.sets, value);
            }
        }
    }

    fn announce(&mut self, notice: Notice) {
        // Automation may act on every tick of a long absence.
        if self.notices.len() < MOST_NOTICES || !self.notices.iter().rev().any(|&it| it == notice) {
            self.notices.push(notice);
        }
    }

    /// A count that rises whenever the game changes by itself, as at an unlock or a milestone.
    pub fn firings(&self) -> u64 {
        self.firings
    }

    /// The same, without what goes on all the time: kills, supplies, and automation short of a reset.
    pub fn rare_firings(&self) -> u64 {
        self.firings - self.routine_firings
    }

    /// Takes luck from `seed` from now on.
    pub fn reseed(&mut self, seed: u64) {
        self.luck = Luck::new(seed, 0);
        self.draw_waits();
    }

    /// The present value of a formula.
    pub fn eval(&self, formula: &Formula) -> Num {
        self.sheet.eval(&formula.0)
    }

    /// Whether working out a formula meets an undefined operation, which gives 0.
    pub fn is_undefined(&self, formula: &Formula) -> bool {
        self.sheet.is_undefined(&formula.0)
    }

    /// The formulas of the rules that have met an undefined operation, each once. The compiler
    /// knows them by these numbers.
    pub fn undefined(&self) -> &[Slot] {
        self.sheet.undefined()
    }

    /// Whether a condition holds now.
    pub fn holds(&self, condition: &Condition) -> bool {
        self.sheet.holds(&condition.holds)
    }

    /// How much of a thing is held or owned; for a milestone, 1 once it is reached.
    #[inline]
    pub fn count(&self, thing: ThingId) -> Num {
        self.sheet.get(self.rules.thing(thing).count)
    }

    /// What a currency has gained in all time. 0 for other things.
    pub fn lifetime(&self, currency: ThingId) -> Num {
        let stock = self
            .rules
            .thing(currency)
            .stock
            .filter(|_| self.rules.kind(currency) == Kind::Currency);
        stock.map_or(Num::ZERO, |stock| self.amounts(stock).lifetime)
    }

    /// What generators add to a currency each second. 0 for other things.
    pub fn rate(&self, currency: ThingId) -> Num {
        self.rules
            .thing(currency)
            .stock
            .map_or(Num::ZERO, |stock| self.sheet.eval(&self.rules.program.stocks[stock].rate))
    }

    /// What a currency gains each second, given shortages and its cap. 0 for other things.
    pub fn flow(&self, currency: ThingId) -> Num {
        let stock = self.rules.thing(currency).stock;
        stock.map_or(Num::ZERO, |stock| self.sheet.eval(&self.rules.program.stocks[stock].flow))
    }

    /// Whether a thing's `unlock` has been met.
    #[inline]
    pub fn is_unlocked(&self, thing: ThingId) -> bool {
        self.rules.thing(thing).unlocked.is_none_or(|slot| !self.sheet.get(slot).is_zero())
    }

    /// What has happened since the last call, in order.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }
}
