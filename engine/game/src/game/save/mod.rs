//! The save format: versioned JSON, keyed by id and never by position.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Game;
use super::cycles::Turning;
use super::luck::Luck;
use super::stock::{Amounts, Anchor};
use super::time::LAST_TICK;
use crate::ir::{CLICKS, Kind, Thing};
use crate::{Num, Rules};

const FORMAT: u32 = 1;

/// Why a save was not opened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// It is not a save, or it is cut short. Holds the particulars.
    Damaged(String),
    /// It has this format, which a later Clicker wrote.
    NewerFormat(u32),
    /// It belongs to the game with this id.
    OtherGame(String),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(cause) => write!(f, "the save is damaged: {cause}"),
            Self::NewerFormat(format) => {
                write!(f, "the save has format {format}, and this Clicker reads up to {FORMAT}")
            }
            Self::OtherGame(id) => write!(f, "the save belongs to another game, `{id}`"),
        }
    }
}

impl std::error::Error for LoadError {}

/// All that we may assume of a later format.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Save {
    format: u32,
    game: String,
    /// The hash of the rules, in hex. Like the seed it is text, as JavaScript would round it.
    rules: String,
    seed: String,
    /// How much luck has been used.
    draws: u64,
    /// The host's clock, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    saved_at: Option<u64>,
    ticks: u64,
    /// The ticks during which the player was there.
    played_ticks: u64,
    spare_ms: Num,
    clicks: u64,
    things: Sections,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sections {
    currencies: Section,
    generators: Section,
    upgrades: Section,
    milestones: Section,
    actions: Section,
    boosts: Section,
    events: Section,
    resets: Section,
}

type Section = BTreeMap<String, Record>;

impl Sections {
    fn of(&mut self, kind: Kind) -> &mut Section {
        match kind {
            Kind::Currency => &mut self.currencies,
            Kind::Generator => &mut self.generators,
            Kind::Upgrade => &mut self.upgrades,
            Kind::Milestone => &mut self.milestones,
            Kind::Action => &mut self.actions,
            Kind::Boost => &mut self.boosts,
            Kind::Event => &mut self.events,
            Kind::Reset => &mut self.resets,
        }
    }
}

/// What is kept of one thing. What is zero is left out.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    #[serde(skip_serializing_if = "is_default")]
    owned: Num,
    #[serde(skip_serializing_if = "is_default")]
    bought: Num,
    #[serde(skip_serializing_if = "is_default")]
    unlocked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    amounts: Option<Amounts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<Anchor>,
    #[serde(skip_serializing_if = "is_default")]
    short: bool,
    #[serde(skip_serializing_if = "is_default")]
    switched_off: bool,
    /// In ticks.
    #[serde(skip_serializing_if = "is_default")]
    used_at: Num,
    /// An event's: whether it is here, since when, and how many waits it has begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<[Num; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycle: Option<Turning>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<'r> Game<'r> {
    /// The game as JSON. `now` is the host's clock in milliseconds since 1970, if it has one.
    pub fn save(&self, now: Option<u64>) -> String {
        let program = &self.rules.program;
        let mut things = self.strays.clone();
        for thing in &program.things {
            things.of(thing.kind).insert(thing.id.clone(), self.record(thing));
        }
        let save = Save {
            format: FORMAT,
            game: program.id.clone(),
            rules: format!("{:x}", self.rules.hash),
            seed: self.luck.seed.to_string(),
            draws: self.luck.draws,
            saved_at: now,
            ticks: self.ticks,
            played_ticks: self.ticks - self.away_ticks,
            spare_ms: self.spare_ms.into(),
            clicks: self.sheet.get(CLICKS).to_f64() as u64,
            things,
        };
        serde_json::to_string(&save).expect("every key is text")
    }

    fn record(&self, thing: &Thing) -> Record {
        let is_set = |slot| !self.sheet.get(slot).is_zero();
        let visits = thing.timing.as_ref().and_then(|timing| timing.visits.as_ref());
        Record {
            owned: if thing.kind == Kind::Currency {
                Num::ZERO
            } else {
                self.sheet.get(thing.count)
            },
            bought: self.sheet.get(thing.bought),
            unlocked: thing.unlocked.is_some_and(is_set),
            amounts: thing.stock.map(|stock| self.amounts(stock)),
            anchor: thing.stock.map(|stock| self.anchors[stock as usize]),
            short: thing
                .stock
                .is_some_and(|stock| is_set(self.rules.program.stocks[stock as usize].short)),
            switched_off: thing
                .automation
                .as_ref()
                .is_some_and(|automation| is_set(automation.is_off)),
            used_at: thing
                .timing
                .as_ref()
                .map_or(Num::ZERO, |timing| self.sheet.get(timing.used_at)),
            visits: visits.map(|visits| {
                [visits.is_here, visits.since, visits.turn].map(|slot| self.sheet.get(slot))
            }),
            cycle: thing.cycle.map(|cycle| self.turnings[cycle as usize]),
        }
    }

    /// Opens a save, and gives the `now` that it was written with. No time passes.
    ///
    /// The theme may have changed since: holdings follow ids, and new things get their `start`.
    pub fn load(rules: &'r Rules, text: &str) -> Result<(Self, Option<u64>), LoadError> {
        let mut save = parse(text)?;
        if save.game != rules.program.id {
            return Err(LoadError::OtherGame(save.game));
        }
        let impossible = |what: &str| LoadError::Damaged(format!("`{what}` is impossible"));
        if save.ticks > LAST_TICK || save.played_ticks > save.ticks {
            return Err(impossible("ticks"));
        }
        let mut game = Self::empty(rules, 0);
        game.luck = Luck::new(save.seed.parse().map_err(|_| impossible("seed"))?, save.draws);
        game.ticks = save.ticks;
        game.away_ticks = save.ticks - save.played_ticks;
        game.spare_ms = save.spare_ms.to_f64().clamp(0.0, 100.0);
        game.write_clocks();
        game.sheet.set(CLICKS, save.clicks.into());

        let has_same_rules = save.rules == format!("{:x}", rules.hash);
        let mut new_things = Vec::new();
        for (id, thing) in rules.things().zip(&rules.program.things) {
            let section = save.things.of(thing.kind);
            let mut ids = std::iter::once(&thing.id).chain(&thing.was);
            let record = ids.find_map(|id| section.remove(id)).unwrap_or_else(|| {
                new_things.push(id);
                Record::default()
            });
            let Amounts { held, earned, lifetime, best } = record.amounts.unwrap_or_default();
            let numbers =
                [record.owned, record.bought, held, earned, lifetime, best, record.used_at];
            if numbers.iter().any(|number| number.is_negative()) {
                return Err(impossible(&thing.id));
            }
            game.restore(thing, &record, has_same_rules);
        }
        game.strays = save.things;
        game.begin(&new_things);
        Ok((game, save.saved_at))
    }

    fn restore(&mut self, thing: &Thing, record: &Record, has_same_rules: bool) {
        if let Some(slot) = thing.unlocked {
            self.sheet.set(slot, record.unlocked.into());
        }
        self.sheet.set(thing.bought, record.bought);
        thing
            .automation
            .iter()
            .for_each(|automation| self.sheet.set(automation.is_off, record.switched_off.into()));
        if let Some(timing) = &thing.timing {
            self.sheet.set(timing.used_at, record.used_at);
            for (visits, saved) in timing.visits.iter().zip(record.visits) {
                [visits.is_here, visits.since, visits.turn]
                    .into_iter()
                    .zip(saved)
                    .for_each(|(slot, value)| self.sheet.set(slot, value));
            }
        }
        if let Some((cycle, turning)) =
            thing.cycle.zip(record.cycle.filter(|turning| turning.tick <= self.ticks))
        {
            self.turnings[cycle as usize] = turning;
        }
        let Some(stock) = thing.stock else {
            return self.sheet.set(thing.count, record.owned);
        };
        self.sheet.set(self.rules.program.stocks[stock as usize].short, record.short.into());
        let saved = record.amounts.unwrap_or(Amounts { held: record.owned, ..Amounts::default() });
        self.restock(stock, |amounts| *amounts = saved);
        // Under changed rules the old anchor would let an edited rate rewrite the past.
        let fits = |anchor: &Anchor| anchor.tick <= self.ticks && anchor.at(self.ticks) == saved;
        if let Some(anchor) = record.anchor.filter(|anchor| has_same_rules && fits(anchor)) {
            self.anchors[stock as usize] = anchor;
        }
    }
}

fn parse(text: &str) -> Result<Save, LoadError> {
    let damaged = |error: serde_json::Error| LoadError::Damaged(error.to_string());
    match serde_json::from_str::<Header>(text).map_err(damaged)?.format {
        FORMAT => serde_json::from_str(text).map_err(damaged),
        0 => Err(LoadError::Damaged("there is no format 0".into())),
        newer => Err(LoadError::NewerFormat(newer)),
    }
}
