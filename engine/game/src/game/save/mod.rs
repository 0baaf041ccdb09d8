//! The save format: versioned JSON, keyed by id and never by position.

mod json;
mod kinship;
mod matching;
mod migrate;
mod record;
mod repair;

use std::fmt;

pub use json::Json;
pub use kinship::Kinship;
pub(super) use matching::Orphan;

use super::Game;
use super::luck::Luck;
use crate::Rules;
use crate::ir::{CLICKS, Kind};

const FORMAT: u32 = 1;

/// Why a save was not opened.
#[derive(Clone, Debug, PartialEq, Eq)]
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

impl LoadError {
    fn at(key: &str) -> Self {
        Self::Damaged(format!("`{key}` is missing or impossible"))
    }
}

impl<'r> Game<'r> {
    /// The game as JSON. `now` is the host's clock in milliseconds since 1970, if it has one.
    pub fn save(&self, now: Option<u64>) -> String {
        serde_json::Value::from(self.to_json(now)).to_string()
    }

    /// Opens a save, and gives the `now` that it was written with. No time passes.
    ///
    /// The theme may have changed since: holdings follow ids, and new things get their `start`.
    pub fn load(rules: &'r Rules, text: &str) -> Result<(Self, Option<u64>), LoadError> {
        let parsed = serde_json::from_str::<serde_json::Value>(text);
        Self::from_json(
            rules,
            &parsed.map_err(|error| LoadError::Damaged(error.to_string()))?.into(),
        )
    }

    pub fn to_json(&self, now: Option<u64>) -> Json {
        let program = &self.rules.program;
        let sections = Kind::ALL.iter().map(|&kind| (kind.section().into(), self.records_of(kind)));
        Json::table(&mut [
            ("format", Json::whole(FORMAT.into())),
            ("game", Json::Text(program.id.clone())),
            // These three are text, as JavaScript would round them.
            ("mechanics", Json::Text(format!("{:x}", program.mechanics))),
            ("rules", Json::Text(format!("{:x}", self.rules.hash))),
            ("seed", Json::Text(self.luck.seed.to_string())),
            ("draws", Json::whole(self.luck.draws)),
            ("saved_at", now.map_or(Json::Null, Json::whole)),
            ("ticks", Json::whole(self.ticks)),
            ("played_ticks", Json::whole(self.ticks - self.away_ticks)),
            ("spare_ms", Json::Number(self.spare_ms)),
            ("clicks", Json::num(self.sheet.get(CLICKS))),
            ("purchases", Json::num(self.sheet.get(program.purchases))),
            ("income", Json::num(self.flow(self.rules.main_currency()))),
            (
                "chart",
                if self.chart.is_empty() { Json::Null } else { Json::Text(self.chart.clone()) },
            ),
            ("values", self.chosen_numbers()),
            ("things", Json::Table(sections.collect())),
        ])
    }

    fn chosen_numbers(&self) -> Json {
        let mut numbers = Vec::new();
        for setting in &self.rules.program.settings {
            if !self.sheet.get(setting.is_chosen).is_zero() {
                numbers.push((setting.id.clone(), Json::num(self.sheet.get(setting.chosen))));
            }
        }
        if numbers.is_empty() { Json::Null } else { Json::Table(numbers) }
    }

    fn records_of(&self, kind: Kind) -> Json {
        let things = self.rules.program.by_id.iter().map(|&thing| self.rules.thing(thing));
        let mut records = Vec::new();
        for thing in things.filter(|thing| thing.kind == kind) {
            records.push((thing.id.clone(), self.record(thing)));
        }
        for orphan in self.orphans.iter().filter(|orphan| orphan.kind == kind) {
            records.push((orphan.id.clone(), orphan.record.clone()));
        }
        Json::Table(records)
    }

    pub fn from_json(rules: &'r Rules, save: &Json) -> Result<(Self, Option<u64>), LoadError> {
        // This is all that may be assumed of a later format.
        match save.need("format", |format| format.as_whole()?.try_into().ok())? {
            FORMAT => {}
            0 => return Err(LoadError::at("format")),
            newer => return Err(LoadError::NewerFormat(newer)),
        }
        let id = save.need("game", Json::as_text)?;
        if id != rules.program.id {
            return Err(LoadError::OtherGame(id.into()));
        }
        let mut game = Self::empty(rules, 0);
        let seed = save.need("seed", |seed| seed.as_text()?.parse().ok())?;
        game.luck = Luck::new(seed, save.need("draws", Json::as_whole)?);
        game.ticks = save.need("ticks", Json::as_whole)?;
        let away_ticks = game.ticks.checked_sub(save.need("played_ticks", Json::as_whole)?);
        game.away_ticks = away_ticks.ok_or_else(|| LoadError::at("played_ticks"))?;
        game.spare_ms = save.need("spare_ms", Json::as_num)?.to_f64().clamp(0.0, 100.0);
        game.write_clocks();
        game.sheet.set(CLICKS, save.need("clicks", Json::as_whole)?.into());

        let has_same_rules = save.need("rules", Json::as_text)? == format!("{:x}", rules.hash);
        let matched = matching::match_records(rules, save.get("things"), has_same_rules)?;
        let mut new_things = Vec::new();
        for (id, record) in matched.records.iter_enumerated() {
            let thing = rules.thing(id);
            if record.is_none() {
                new_things.push(id);
            }
            game.restore(thing, record.unwrap_or(&Json::Table(Vec::new())), has_same_rules)
                .ok_or_else(|| LoadError::at(&thing.id))?;
        }
        game.orphans = matched.orphans;
        for setting in &rules.program.settings {
            if let Some(number) = save.get("values").get(&setting.id).as_num() {
                game.sheet.set(setting.chosen, number);
                game.sheet.set(setting.is_chosen, crate::Num::ONE);
            }
        }
        let purchases = save.get("purchases").as_num().unwrap_or_else(|| migrate::purchases(&game));
        game.sheet.set(rules.program.purchases, purchases);
        game.chart = save.get("chart").as_text().unwrap_or_default().into();
        if has_same_rules {
            game.begin(&new_things);
        } else {
            game.begin_under_new_rules(&new_things, &matched.is_returning);
        }
        Ok((game, save.get("saved_at").as_whole()))
    }
}
