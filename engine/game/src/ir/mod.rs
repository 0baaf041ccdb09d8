//! What the compiler hands to the engine.
//!
//! This module is a private contract between `clicker-compiler` and this crate, which are
//! released in lockstep. It changes with every new mechanic and carries no promise.
//!
//! A game is a sheet of numbered slots. The first ones are inputs, which moves and time
//! write; each of the rest has a formula over the slots before it.

mod expr;
mod ids;
mod kind;
mod live;
mod mechanics;
mod roots;
mod slots;

use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

pub use expr::{Binary, Expr, Ladder, Unary};
pub use ids::{
    BUILT_IN_INPUTS, CLICKS, CycleId, LiveId, PRESENT_TICKS, Slot, StockId, TICKS, TIME, ThingId,
};
pub(crate) use ids::{at, at_mut};
pub use kind::Kind;
pub use live::{Case, Figure, Goal, Live, NUMBER_MARK, Source, TIME_MARK};
pub use mechanics::{Equipment, Fight, Recipe, Setting};
pub use roots::{Purpose, Root};

use crate::{Num, NumberFormat};

/// A longer list is folded in groups of this many, so that one change recomputes little.
pub const FAN_IN: usize = 32;

/// A whole game, with every name resolved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// The game's id, which its saves carry.
    pub id: String,
    /// A hash of the theme without its words and its look, so a translation has the same.
    pub mechanics: u64,
    pub format: NumberFormat,
    /// How many slots are inputs.
    pub inputs: usize,
    /// The formulas of the slots after them.
    pub formulas: Vec<Expr>,
    /// In file order.
    pub things: TiVec<ThingId, Thing>,
    /// In order of their ids.
    pub by_id: Vec<ThingId>,
    pub stocks: TiVec<StockId, Stock>,
    pub main_stock: StockId,
    /// What a click earns. `None` in a game without clicking.
    pub click: Option<Vec<Share>>,
    /// In file order.
    pub triggers: Vec<Trigger>,
    /// Whether any trigger is ready.
    pub due: Expr,
    /// The same for each run of [`FAN_IN`] triggers.
    pub due_among: Vec<Expr>,
    pub cycles: TiVec<CycleId, Cycle>,
    pub timers: Vec<Timer>,
    /// The things that have automation, in file order.
    pub automated: Vec<ThingId>,
    /// Whether any timer or automation is ready.
    pub busy: Expr,
    /// What proves that no rate changes and no trigger fires.
    pub skip_proof: SkipProof,
    /// In seconds.
    pub offline_limit: Expr,
    pub offline_rate: Expr,
    /// The numbers that the page's text shows.
    pub live: TiVec<LiveId, Live>,
    /// Each milestone that is not hidden.
    pub goals: Vec<Goal>,
    /// The input that counts the generators and upgrades bought in all time.
    pub purchases: Slot,
    /// Sets of things that rule one another out, each in file order.
    pub forks: Vec<Vec<ThingId>>,
    pub settings: Vec<Setting>,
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
    /// That of a currency, or of a generator that others make.
    pub stock: Option<StockId>,
    pub offer: Option<Offer>,
    /// What each unit earns a second or a cycle, `gain` included.
    pub earns: Vec<Share>,
    pub uses: Vec<Share>,
    /// How many units' worth run, for a generator that may go short of what it uses.
    pub running: Option<Expr>,
    pub cycle: Option<CycleId>,
    pub timing: Option<Timing>,
    pub automation: Option<Automation>,
    /// For a reset or a challenge, in file order.
    pub clears: Vec<Clear>,
    /// For a challenge, the input that is 1 inside it.
    pub active: Option<Slot>,
    /// For a reset, the challenges that it ends.
    pub ends: Vec<ThingId>,
    /// For an entry of the story, the input that holds its place in the log.
    pub told: Option<Slot>,
    pub job: Option<Job>,
    /// How near a milestone is, from 0 to 1.
    pub progress: Expr,
    pub is_ending: bool,
    pub ranks: Option<Ranks>,
    /// A generator's gifts come when it is bought, and its `one_of` at each cycle. The main
    /// currency's `one_of` is that of the clicks.
    pub outcome: Outcome,
    pub fight: Option<Box<Fight>>,
    pub equipment: Option<Equipment>,
    /// For a currency, what one of it fetches.
    pub sale: Vec<Share>,
    /// For a reset, whether it gives back what was paid for what it clears.
    pub refunds: bool,
    /// For the gifts whose amounts the page tells after they are handed over.
    pub receipts: Vec<Receipt>,
}

impl Thing {
    /// The shares of its next price. None, if it is not for sale.
    pub fn price(&self) -> &[Share] {
        self.offer.as_ref().map_or(&[], |offer| &offer.price)
    }

    /// An event's comings and goings.
    pub fn visits(&self) -> Option<&Visits> {
        self.timing.as_ref()?.visits.as_ref()
    }
}

/// A generator whose units are workers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub staff: ThingId,
    /// Whether it takes the one worker from any other job.
    pub is_activity: bool,
    /// How many more workers it could have.
    pub available: Expr,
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
    /// An input for each `random`. It is 0 but while gifts are read, and then from 1 up to 2.
    pub rolls: Vec<Slot>,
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
    pub thing: ThingId,
    pub amount: Expr,
}

/// The inputs that remember how much of `thing` was last handed over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    pub thing: ThingId,
    pub is_written: Slot,
    pub amount: Slot,
}

/// An amount of one currency.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Share {
    pub stock: StockId,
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
    /// What has been paid of each share, for a thing that a reset refunds. Else it is empty.
    pub paid: Vec<Slot>,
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
    pub thing: ThingId,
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
    /// What generators add less what they take, as they run now and with managed cycles.
    pub income: Expr,
    /// What the amount held changes by: the income, as far as a full or empty store allows.
    pub flow: Expr,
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
    pub thing: ThingId,
    pub seconds: Expr,
    pub managed: Expr,
    /// For each finished cycle, from all that are at work.
    pub pays: Vec<Share>,
    pub recipe: Option<Recipe>,
}

/// The clocks of an action, boost, event or reset.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// The tick at which it was last used, started or cleared.
    pub used_at: Slot,
    /// The seconds since then that passed in absences but not in the game.
    pub unplayed: Option<Slot>,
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
    pub thing: ThingId,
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
    pub thing: ThingId,
    pub is_kept: Expr,
}

/// Sets an input when it is ready.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trigger {
    pub thing: ThingId,
    pub sets: Slot,
    pub ready: Expr,
    pub firing: Firing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Firing {
    Unlock,
    /// Counts the thing once more, and hands over its outcome.
    Reach,
    /// Notes the rank that the player has been told of.
    Rank(Expr),
    /// Keeps the input right, without a word.
    Adjust(Expr),
    /// A fight's foe falls.
    Kill,
    /// Its boss has outlasted its time.
    FallBack,
    /// A recipe takes its inputs, or gives back those of units that have gone.
    Supply,
}

impl Trigger {
    /// Whether it is an unlock or a reaching, which a player may work toward.
    pub fn is_a_step(&self) -> bool {
        matches!(self.firing, Firing::Unlock | Firing::Reach)
    }
}

/// The proof that some formulas keep their values over a stretch of time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SkipProof {
    /// Each of these moves one way while rates stand still, so one that is the same at both
    /// ends of a stretch was the same throughout.
    pub gates: Vec<Expr>,
    /// While this holds there is no such proof, and time goes tick by tick.
    pub restless: Expr,
}

impl From<Expr> for crate::Formula {
    fn from(expr: Expr) -> Self {
        Self(expr)
    }
}

/// A condition that can be waited for, since `skip_proof` says when it may change.
pub fn condition(holds: Expr, skip_proof: SkipProof) -> crate::Condition {
    crate::Condition { holds, skip_proof }
}

/// The program inside compiled rules.
pub fn program(rules: &crate::Rules) -> &Program {
    &rules.program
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
