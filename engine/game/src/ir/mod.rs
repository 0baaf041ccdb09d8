//! What the compiler hands to the engine.
//!
//! This module is a private contract between `clicker-compiler` and this crate, which are
//! released in lockstep. It changes with every new mechanic and carries no promise.
//!
//! A game is a sheet of numbered slots. The first ones are inputs, which moves and time
//! write; each of the rest has a formula over the slots before it.

#![allow(missing_docs, reason = "the names are the theme format's own")]

mod expr;

use serde::{Deserialize, Serialize};

pub use expr::{Binary, Expr, Ladder, Unary};

use crate::{Num, NumberFormat};

/// The place of a number in the sheet.
pub type Slot = u32;

/// The input that holds the game seconds passed.
pub const TIME: Slot = 0;
/// The input that holds the clicks made.
pub const CLICKS: Slot = 1;
/// The input that holds the ticks passed.
pub const TICKS: Slot = 2;
/// The input that holds the ticks passed while the player was there.
pub const PRESENT_TICKS: Slot = 3;

/// A longer list is folded in groups of this many, so that one change recomputes little.
pub const FAN_IN: usize = 32;

/// A whole game, with every name resolved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// The game's id, which its saves carry.
    pub id: String,
    pub format: NumberFormat,
    pub inputs: Slot,
    /// The formulas of the slots from `inputs` on.
    pub formulas: Vec<Expr>,
    /// In file order.
    pub things: Vec<Thing>,
    /// The places of the things, in order of their ids.
    pub by_id: Vec<u32>,
    pub stocks: Vec<Stock>,
    pub main_stock: u32,
    /// What a click earns. `None` in a game without clicking.
    pub click: Option<Vec<Share>>,
    /// Unlocks, milestones and ranks, in file order.
    pub triggers: Vec<Trigger>,
    /// Whether any trigger is ready.
    pub due: Expr,
    /// The same for each run of [`FAN_IN`] triggers.
    pub due_among: Vec<Expr>,
    pub cycles: Vec<Cycle>,
    pub timers: Vec<Timer>,
    /// The things that have automation, in file order.
    pub automated: Vec<u32>,
    /// Whether any timer or automation is ready.
    pub busy: Expr,
    /// What proves that no rate changes and no trigger fires.
    pub watch: Watch,
    /// In seconds.
    pub offline_limit: Expr,
    pub offline_rate: Expr,
    /// The numbers that the page's text shows.
    pub live: Vec<Expr>,
}

/// The section that a thing is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    Currency,
    Generator,
    Upgrade,
    Milestone,
    Action,
    Boost,
    Event,
    Reset,
}

impl Kind {
    /// Whether the player uses it, where other things are bought or come by themselves.
    pub fn is_used(self) -> bool {
        matches!(self, Self::Action | Self::Event | Self::Reset)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing {
    pub id: String,
    /// Its former ids.
    pub was: Vec<String>,
    pub kind: Kind,
    pub hidden: bool,
    pub is_secret: bool,
    /// Held, owned, level, or 1 once reached.
    pub count: Slot,
    pub bought: Slot,
    /// `None` for a thing that is there from the start.
    pub unlocked: Option<Slot>,
    pub start: Expr,
    /// A currency's cap, or the most that can be owned or used.
    pub limit: Expr,
    /// The place in `stocks` of a currency, or of a generator that others make.
    pub stock: Option<u32>,
    pub offer: Option<Offer>,
    /// What each unit earns a second or a cycle, `gain` included.
    pub earns: Vec<Share>,
    pub uses: Vec<Share>,
    /// Its place in `cycles`.
    pub cycle: Option<u32>,
    pub timing: Option<Timing>,
    pub automation: Option<Automation>,
    /// For a reset, in file order.
    pub clears: Vec<Clear>,
    /// How near a milestone is, from 0 to 1.
    pub progress: Expr,
    pub is_ending: bool,
    pub ranks: Option<Ranks>,
    pub outcome: Outcome,
}

/// Where a thing stands between its ranks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranks {
    /// The number that its ranks are measured on.
    pub counted: Expr,
    /// The mark of the last rank reached, or 0.
    pub last: Expr,
    /// The mark of the next rank, or the largest number.
    pub next: Expr,
}

/// What using or reaching a thing gives.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub gives: Vec<Gift>,
    pub one_of: Vec<Choice>,
    pub draws: Expr,
}

impl Outcome {
    /// Everything that it may give.
    pub fn gifts(&self) -> impl Iterator<Item = &Gift> {
        self.gives.iter().chain(self.one_of.iter().flat_map(|choice| &choice.gives))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    pub weight: Expr,
    pub gives: Vec<Gift>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gift {
    pub thing: u32,
    pub amount: Expr,
}

/// An amount of one currency.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Share {
    pub stock: u32,
    pub amount: Expr,
}

/// The terms on which a thing is sold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    /// The next price.
    pub price: Vec<Share>,
    pub requires: Expr,
    /// The share of the price that selling refunds.
    pub sell: Option<Expr>,
    /// Set where buying changes the price by `growth` and in no other way.
    pub geometric: Option<Geometric>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Geometric {
    pub growth: Num,
    /// The next price before it is rounded, share by share.
    pub exact: Vec<Expr>,
}

/// An amount that time fills and drains.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stock {
    pub thing: u32,
    pub decimals: u8,
    pub held: Slot,
    pub earned: Slot,
    pub lifetime: Slot,
    pub best: Slot,
    /// Added each second.
    pub inflow: Expr,
    /// Taken each second.
    pub outflow: Expr,
    /// What `.rate` reads.
    pub rate: Expr,
    pub cap: Expr,
    /// Whether its users go short in the coming tick.
    pub is_short: Expr,
    /// Whether they did in the last one.
    pub short: Slot,
}

impl Stock {
    /// How many of its smallest amount make 1.
    pub(crate) fn scale(&self) -> Num {
        10_u64.pow(self.decimals.into()).into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cycle {
    pub thing: u32,
    pub seconds: Expr,
    pub managed: Expr,
    /// For each finished cycle, from all that are owned.
    pub pays: Vec<Share>,
}

/// The clocks of an action, boost, event or reset.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// The tick at which it was last used, started or cleared.
    pub used_at: Slot,
    /// The seconds of its cooldown, or that it lasts. The largest number if it has neither.
    pub length: Expr,
    /// Whether time allows it to be used.
    pub is_rested: Expr,
    pub visits: Option<Visits>,
}

/// An event's coming and going.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visits {
    pub is_here: Slot,
    /// When it came, in ticks; or when its wait began, in ticks of the player's presence.
    pub since: Slot,
    /// How many waits it has begun.
    pub turn: Slot,
    /// Where this wait lies in its range, from 0 to 1.
    pub luck: Slot,
}

/// Ends a boost, or brings or removes an event, when it is ready.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timer {
    pub thing: u32,
    pub ready: Expr,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Automation {
    /// The player's switch.
    pub is_off: Slot,
    /// Whether the switch is shown.
    pub is_available: Expr,
    /// Whether it would act now.
    pub ready: Expr,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clear {
    pub thing: u32,
    pub is_kept: Expr,
}

/// Sets an input to 1 when it is ready.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trigger {
    pub thing: u32,
    pub sets: Slot,
    pub ready: Expr,
    /// Set for a trigger that announces ranks: it sets its input to this instead.
    pub rank: Option<Expr>,
}

/// The proof that some formulas keep their values over a stretch of time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Watch {
    /// Each of these moves one way while rates stand still, so one that is the same at both
    /// ends of a stretch was the same throughout.
    pub gates: Vec<Expr>,
    /// While this holds there is no such proof, and time goes tick by tick.
    pub restless: Expr,
}

impl Program {
    /// The ladder that a formula's slot climbs, if that is all that it does.
    pub(crate) fn ladder(&self, slot: Slot) -> Option<&Ladder> {
        match &self.formulas[(slot - self.inputs) as usize] {
            Expr::Rung(ladder) => Some(ladder),
            _ => None,
        }
    }

    /// The inputs that time and clicks change: the clocks, and each stock's amounts.
    pub fn moving_inputs(&self) -> impl Iterator<Item = Slot> {
        let amounts = self.stocks.iter().flat_map(|s| [s.held, s.earned, s.lifetime, s.best]);
        amounts.chain([TIME, TICKS, PRESENT_TICKS, CLICKS])
    }

    /// For each slot, the slots whose formulas read it.
    pub fn readers(&self) -> Vec<Vec<Slot>> {
        let mut readers = vec![Vec::new(); self.inputs as usize + self.formulas.len()];
        for (reader, formula) in (self.inputs..).zip(&self.formulas) {
            formula.each_read(&mut |slot| {
                let readers = &mut readers[slot as usize];
                if readers.last() != Some(&reader) {
                    readers.push(reader);
                }
            });
        }
        readers
    }
}

impl From<Expr> for crate::Formula {
    fn from(expr: Expr) -> Self {
        Self(expr)
    }
}

impl From<(Expr, Watch)> for crate::Condition {
    fn from((holds, watch): (Expr, Watch)) -> Self {
        Self { holds, watch }
    }
}

/// The program inside compiled rules.
pub fn program(rules: &crate::Rules) -> &Program {
    &rules.program
}

/// The thing at a place in the program.
pub fn thing_id(index: u32) -> crate::ThingId {
    crate::ThingId(index)
}

/// The present value of one of the program's formulas.
#[inline]
pub fn eval(game: &crate::Game<'_>, expr: &Expr) -> Num {
    game.sheet.eval(expr)
}

/// The present value of a slot.
#[inline]
pub fn read(game: &crate::Game<'_>, slot: Slot) -> Num {
    game.sheet.get(slot)
}
