//! Compiled rules, ready to be played.

use typed_index_collections::{TiSlice, TiVec};

use crate::ir::{Expr, Kind, Program, Purpose, SkipProof, Slot, StockId, Thing};
use crate::{Num, NumberFormat, ThingId};

/// Leads the encoded rules, so that a core refuses those of another version.
const VERSION: &str = concat!("clicker ", env!("CARGO_PKG_VERSION"), "\n");

/// The rules of one game, as the compiler made them.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) program: Program,
    /// For each slot, the slots whose formulas read it, in ascending order.
    pub(crate) readers: TiVec<Slot, Vec<Slot>>,
    /// For each input, whether it matters to a tick only when it passes a ladder's threshold.
    pub(crate) has_band: TiVec<Slot, bool>,
    /// Tells a save whether the rules have changed since it was written.
    pub(crate) hash: u64,
}

/// A formula, compiled against some [`Rules`].
#[derive(Clone, Debug)]
pub struct Formula(pub(crate) Expr);

/// A formula that can be waited for, compiled against some [`Rules`].
#[derive(Clone, Debug)]
pub struct Condition {
    pub(crate) holds: Expr,
    pub(crate) skip_proof: SkipProof,
}

impl From<Program> for Rules {
    fn from(program: Program) -> Self {
        let bytes = encode(&program);
        Self::link(program, &bytes)
    }
}

impl Rules {
    /// Whether `[click]` has a `one_of`.
    #[inline]
    pub fn has_lucky_clicks(&self) -> bool {
        !self.thing(self.main_currency()).outcome.one_of.is_empty()
    }

    fn link(program: Program, bytes: &[u8]) -> Self {
        let readers = program.readers();
        Self { has_band: banded(&program, &readers), readers, program, hash: hash(bytes) }
    }

    /// The rules as they travel to the page.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&self.program)
    }

    /// Reads what [`Rules::to_bytes`] wrote. `None` if another version of Clicker wrote it.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let program = postcard::from_bytes(bytes.strip_prefix(VERSION.as_bytes())?).ok()?;
        Some(Self::link(program, bytes))
    }

    /// The thing with this id.
    pub fn find(&self, id: &str) -> Option<ThingId> {
        let by_id = &self.program.by_id;
        let index = by_id.binary_search_by(|&thing| self.id(thing).cmp(id)).ok()?;
        Some(by_id[index])
    }

    /// Every thing, in file order.
    pub fn things(&self) -> impl Iterator<Item = ThingId> + use<> {
        (0..self.program.things.len()).map(ThingId::from)
    }

    /// The id that the author gave a thing.
    pub fn id(&self, thing: ThingId) -> &str {
        &self.thing(thing).id
    }

    /// The section that a thing is written in.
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
        self.thing(thing).stock.map_or(0, |stock| self.program.stocks[stock].decimals)
    }

    /// How the game writes numbers.
    pub fn number_format(&self) -> &NumberFormat {
        &self.program.format
    }

    #[inline]
    pub(crate) fn thing(&self, thing: ThingId) -> &Thing {
        &self.program.things[thing]
    }

    pub(crate) fn currency(&self, stock: StockId) -> ThingId {
        self.program.stocks[stock].thing
    }
}

fn banded(program: &Program, readers: &TiSlice<Slot, Vec<Slot>>) -> TiVec<Slot, bool> {
    let only_ladders =
        |readers: &Vec<Slot>| readers.iter().all(|&slot| program.ladder(slot).is_some());
    let mut has_band: TiVec<Slot, _> =
        readers.iter().take(program.inputs).map(only_ladders).collect();
    let mut deny = |slot: Slot| {
        if let Some(has) = has_band.get_mut(slot) {
            *has = false;
        }
    };
    // Ticks and clicks also read some inputs directly, or by way of roots.
    for stock in &program.stocks {
        if stock.cap != Expr::Const(Num::MAX) || stock.outflow != Expr::default() {
            deny(stock.held);
        }
    }
    program.cycles.iter().for_each(|cycle| deny(program.things[cycle.thing].count));
    program.each_root(|root, formula| {
        if root.purpose.is_read_each_tick() || root.purpose == Purpose::Click {
            formula.each_read(&mut deny);
        }
    });
    has_band
}

fn encode(program: &Program) -> Vec<u8> {
    postcard::to_extend(program, VERSION.as_bytes().to_vec()).expect("a Vec has room")
}

/// FNV-1a, since std's hashers may change from one Rust release to the next.
pub fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
