//! What a save keeps of one thing. What is zero or false is left out.

use super::json::Json;
use crate::game::Game;
use crate::game::cycles::CycleAnchor;
use crate::game::stock::{Amounts, Anchor};
use crate::ir::{Kind, Recipe, Share, Slot, Thing};
use crate::{Num, ThingId};

/// A field of a record that is simply a slot.
enum Field {
    Number(Slot),
    Flag(Slot),
}

impl Game<'_> {
    fn fields(&self, thing: &Thing) -> [(&'static str, Option<Field>); 15] {
        let fight = thing.fight.as_deref();
        let stock = thing.stock.map(|stock| &self.rules.program.stocks[stock]);
        let owned =
            if thing.kind == Kind::Currency { None } else { Some(Field::Number(thing.count)) };
        [
            ("owned", owned),
            ("levels_cleared", fight.map(|fight| Field::Number(fight.cleared))),
            ("kills_on_level", fight.map(|fight| Field::Number(fight.kills))),
            ("fallen_back", fight.map(|fight| Field::Flag(fight.has_fallen_back))),
            ("foe_since", fight.map(|fight| Field::Number(fight.foe_since))),
            ("place", thing.equipment.as_ref().map(|it| Field::Number(it.place))),
            ("batch", self.recipe_of(thing).map(|recipe| Field::Number(recipe.batch))),
            ("bought", Some(Field::Number(thing.bought))),
            ("unlocked", thing.unlocked.map(Field::Flag)),
            ("active", thing.active.map(Field::Flag)),
            ("told", thing.told.map(Field::Number)),
            ("short", stock.map(|stock| Field::Flag(stock.short))),
            ("switched_off", thing.automation.as_ref().map(|auto| Field::Flag(auto.is_off))),
            ("used_at", thing.timing.as_ref().map(|timing| Field::Number(timing.used_at))),
            (
                "unplayed",
                thing.timing.as_ref().and_then(|timing| timing.unplayed).map(Field::Number),
            ),
        ]
    }

    fn recipe_of(&self, thing: &Thing) -> Option<&Recipe> {
        self.rules.program.cycles[thing.cycle?].recipe.as_ref()
    }

    /// The fields that are tables of slots, each by the id of its currency.
    fn tables(&self, thing: &Thing) -> [(&'static str, Vec<(ThingId, Slot)>); 2] {
        let by_currency = |shares: &[Share], slots: &[Slot]| {
            shares
                .iter()
                .zip(slots)
                .map(|(share, &slot)| (self.rules.currency(share.stock), slot))
                .collect()
        };
        [
            ("paid", by_currency(thing.price(), thing.offer.as_ref().map_or(&[], |it| &it.paid))),
            ("taken", by_currency(&thing.uses, self.recipe_of(thing).map_or(&[], |it| &it.taken))),
        ]
    }

    pub(super) fn record(&self, thing: &Thing) -> Json {
        let mut fields = Vec::new();
        for (key, field) in self.fields(thing) {
            match field {
                Some(Field::Number(slot) | Field::Flag(slot)) if self.sheet.get(slot).is_zero() => {
                }
                Some(Field::Number(slot)) => fields.push((key, Json::num(self.sheet.get(slot)))),
                Some(Field::Flag(_)) => fields.push((key, Json::Flag(true))),
                None => {}
            }
        }
        for (key, slots) in self.tables(thing).into_iter().filter(|(_, slots)| !slots.is_empty()) {
            let entries = slots
                .into_iter()
                .map(|(id, slot)| (self.rules.id(id).into(), Json::num(self.sheet.get(slot))));
            fields.push((key, Json::Table(entries.collect())));
        }
        if let Some(stock) = thing.stock {
            fields.push(("amounts", self.amounts(stock).write()));
            fields.push(("anchor", self.anchors[stock].write()));
        }
        if let Some(slots) = visit_slots(thing) {
            let numbers = slots.iter().map(|&slot| Json::num(self.sheet.get(slot)));
            fields.push(("visits", Json::List(numbers.collect())));
        }
        if let Some(cycle) = thing.cycle {
            fields.push(("cycle", self.cycle_anchors[cycle].write()));
        }
        let mut gave = Vec::new();
        for receipt in &thing.receipts {
            if !self.sheet.get(receipt.is_written).is_zero() {
                let amount = Json::num(self.sheet.get(receipt.amount));
                gave.push((self.rules.id(receipt.thing).into(), amount));
            }
        }
        if !gave.is_empty() {
            fields.push(("gave", Json::Table(gave)));
        }
        if !thing.was.is_empty() {
            fields.push(("was", Json::List(thing.was.iter().cloned().map(Json::Text).collect())));
        }
        Json::table(&mut fields)
    }

    /// `None` if the record is damaged.
    pub(super) fn restore(
        &mut self,
        thing: &Thing,
        record: &Json,
        has_same_rules: bool,
    ) -> Option<()> {
        record.as_table()?;
        let given = |key| Some(record.get(key)).filter(|value| !matches!(value, Json::Null));
        for (key, field) in self.fields(thing) {
            match (field, given(key)) {
                (Some(Field::Number(slot)), Some(value)) => self.sheet.set(slot, holding(value)?),
                (Some(Field::Flag(slot)), Some(value)) => {
                    self.sheet.set(slot, value.as_flag()?.into())
                }
                _ => {}
            }
        }
        for (key, slots) in self.tables(thing) {
            for (currency, slot) in slots {
                let thing = self.rules.thing(currency);
                let mut ids = thing.was.iter().chain([&thing.id]);
                self.sheet.set(
                    slot,
                    ids.find_map(|id| holding(record.get(key).get(id))).unwrap_or_default(),
                );
            }
        }
        if let Some((slots, visits)) = visit_slots(thing).zip(given("visits")) {
            let Json::List(numbers) = visits else { return None };
            for (index, slot) in slots.into_iter().enumerate() {
                self.sheet.set(slot, numbers.get(index)?.as_num()?);
            }
        }
        if let Some((cycle, anchor)) = thing.cycle.zip(given("cycle")) {
            let anchor =
                Some(CycleAnchor::read(anchor)?).filter(|anchor| anchor.tick <= self.ticks);
            self.cycle_anchors[cycle] = anchor.unwrap_or_default();
        }
        for receipt in &thing.receipts {
            if let Some(amount) = record.get("gave").get(self.rules.id(receipt.thing)).as_num() {
                self.sheet.set(receipt.is_written, Num::ONE);
                self.sheet.set(receipt.amount, amount);
            }
        }
        let Some(stock) = thing.stock else { return Some(()) };
        let saved = match given("amounts") {
            Some(amounts) => Amounts::read(amounts)?,
            None => Amounts { held: self.sheet.get(thing.count), ..Amounts::default() },
        };
        self.restock(stock, |amounts| *amounts = saved);
        if let Some(anchor) = given("anchor") {
            let anchor = Anchor::read(anchor)?;
            // Under changed rules the old anchor would let an edited rate rewrite the past.
            if has_same_rules && anchor.tick <= self.ticks && anchor.at(self.ticks) == saved {
                self.anchors[stock] = anchor;
            }
        }
        Some(())
    }
}

fn visit_slots(thing: &Thing) -> Option<[Slot; 3]> {
    let visits = thing.visits()?;
    Some([visits.is_here, visits.since, visits.turn])
}

fn holding(json: &Json) -> Option<Num> {
    json.as_num().filter(|number| !number.is_negative())
}

impl Amounts {
    fn write(self) -> Json {
        Json::table(&mut [
            ("held", Json::num(self.held)),
            ("earned", Json::num(self.earned)),
            ("lifetime", Json::num(self.lifetime)),
            ("best", Json::num(self.best)),
        ])
    }

    fn read(json: &Json) -> Option<Self> {
        Some(Self {
            held: holding(json.get("held"))?,
            earned: holding(json.get("earned"))?,
            lifetime: holding(json.get("lifetime"))?,
            best: holding(json.get("best"))?,
        })
    }
}

impl Anchor {
    fn write(self) -> Json {
        Json::table(&mut [
            ("tick", Json::whole(self.tick)),
            ("amounts", self.amounts.write()),
            ("inflow", Json::num(self.inflow)),
            ("outflow", Json::num(self.outflow)),
        ])
    }

    fn read(json: &Json) -> Option<Self> {
        Some(Self {
            tick: json.get("tick").as_whole()?,
            amounts: Amounts::read(json.get("amounts"))?,
            inflow: json.get("inflow").as_num()?,
            outflow: json.get("outflow").as_num()?,
        })
    }
}

impl CycleAnchor {
    fn write(self) -> Json {
        Json::table(&mut [
            ("tick", Json::whole(self.tick)),
            ("progress", Json::num(self.progress)),
            ("seconds", Json::num(self.seconds)),
            ("is_started", Json::Flag(self.is_started)),
        ])
    }

    fn read(json: &Json) -> Option<Self> {
        Some(Self {
            tick: json.get("tick").as_whole()?,
            progress: json.get("progress").as_num()?,
            seconds: json.get("seconds").as_num()?,
            is_started: json.get("is_started").as_flag()?,
        })
    }
}
