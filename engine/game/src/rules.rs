//! Compiled rules, ready to be played.

use crate::ir::{Expr, Kind, Program, Slot, Thing, Watch};
use crate::{Num, NumberFormat};

/// Leads the encoded rules, so that a core refuses those of another version.
const VERSION: &str = concat!("clicker ", env!("CARGO_PKG_VERSION"), "\n");

/// The rules of one game, as the compiler made them.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) program: Program,
    /// For each slot, the slots whose formulas read it.
    pub(crate) readers: Vec<Vec<Slot>>,
    /// For each input, whether it matters to a tick only when it passes a ladder's threshold.
    pub(crate) has_band: Vec<bool>,
    /// Tells a save whether the rules have changed since it was written.
    pub(crate) hash: u64,
}

/// A currency, generator or other thing of some [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub(crate) u32);

/// A formula, compiled against some [`Rules`].
#[derive(Clone, Debug)]
pub struct Formula(pub(crate) Expr);

/// A formula that can be waited for, compiled against some [`Rules`].
#[derive(Clone, Debug)]
pub struct Condition {
    pub(crate) holds: Expr,
    pub(crate) watch: Watch,
}

impl From<Program> for Rules {
    fn from(program: Program) -> Self {
        let bytes = encode(&program);
        Self::link(program, &bytes)
    }
}

impl Rules {
    fn link(program: Program, bytes: &[u8]) -> Self {
        let readers = program.readers();
        Self { has_band: banded(&program, &readers), readers, program, hash: hash(bytes) }
    }

    /// The rules as they travel to the page.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&self.program)
    }

    /// Reads what [`Rules::to_bytes`] wrote. `None` if another version of Clicker wrote it.
    #[doc(hidden)]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let program = postcard::from_bytes(bytes.strip_prefix(VERSION.as_bytes())?).ok()?;
        Some(Self::link(program, bytes))
    }

    /// The thing with this id.
    pub fn find(&self, id: &str) -> Option<ThingId> {
        let by_id = &self.program.by_id;
        let place = by_id.binary_search_by(|&thing| self.id(ThingId(thing)).cmp(id)).ok()?;
        Some(ThingId(by_id[place]))
    }

    /// Every thing, in file order.
    pub fn things(&self) -> impl Iterator<Item = ThingId> + use<> {
        (0..self.program.things.len() as u32).map(ThingId)
    }

    /// The id that the author gave a thing.
    pub fn id(&self, thing: ThingId) -> &str {
        &self.thing(thing).id
    }

    /// The section that a thing is written in.
    #[doc(hidden)]
    pub fn kind(&self, thing: ThingId) -> Kind {
        self.thing(thing).kind
    }

    /// Whether a thing works without ever being shown.
    pub fn is_hidden(&self, thing: ThingId) -> bool {
        self.thing(thing).hidden
    }

    /// The currency that a bare amount means.
    pub fn main_currency(&self) -> ThingId {
        self.currency(self.program.main_stock)
    }

    /// How many decimals a currency shows. 0 for other things.
    pub fn decimals(&self, thing: ThingId) -> u8 {
        self.thing(thing).stock.map_or(0, |stock| self.program.stocks[stock as usize].decimals)
    }

    /// How the game writes numbers.
    pub fn number_format(&self) -> &NumberFormat {
        &self.program.format
    }

    #[inline]
    pub(crate) fn thing(&self, thing: ThingId) -> &Thing {
        &self.program.things[thing.0 as usize]
    }

    pub(crate) fn currency(&self, stock: u32) -> ThingId {
        ThingId(self.program.stocks[stock as usize].thing)
    }
}

fn banded(program: &Program, readers: &[Vec<Slot>]) -> Vec<bool> {
    let only_ladders =
        |readers: &Vec<Slot>| readers.iter().all(|&slot| program.ladder(slot).is_some());
    let mut has_band: Vec<_> =
        readers[..program.inputs as usize].iter().map(only_ladders).collect();
    // Ticks and clicks also read some inputs by way of formulas that are not in the sheet.
    let mut deny =
        |slot: Slot| has_band.get_mut(slot as usize).into_iter().for_each(|has| *has = false);
    for stock in &program.stocks {
        if stock.cap != Expr::Const(Num::MAX) || stock.outflow != Expr::default() {
            deny(stock.held);
        }
        for formula in [&stock.inflow, &stock.outflow, &stock.cap, &stock.is_short] {
            formula.each_read(&mut deny);
        }
    }
    program.click.iter().flatten().for_each(|share| share.amount.each_read(&mut deny));
    let cycles = program.cycles.iter();
    cycles.clone().for_each(|cycle| deny(program.things[cycle.thing as usize].count));
    let cycles = cycles.flat_map(|cycle| [&cycle.seconds, &cycle.managed]);
    for formula in cycles.chain([&program.due, &program.busy, &program.watch.restless]) {
        formula.each_read(&mut deny);
    }
    has_band
}

fn encode(program: &Program) -> Vec<u8> {
    postcard::to_extend(program, VERSION.as_bytes().to_vec()).expect("a Vec has room")
}

/// FNV-1a, since std's hashers may change from one Rust release to the next.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
