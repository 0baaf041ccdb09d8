//! What each input stands for, and where each thing comes from.

use std::collections::HashMap;

use clicker_game::ThingId;
use clicker_game::ir::{Expr, Firing, Kind, Program, Slot, StockId};
use typed_index_collections::{TiVec, ti_vec};

#[derive(Clone, Copy)]
pub(crate) enum Input {
    Other,
    /// Of a currency.
    Held(StockId),
    /// What a currency has earned, or come to at best.
    Total(StockId),
    Count(ThingId),
    Unlocked(ThingId),
    /// Inside a challenge.
    Active(ThingId),
}

pub(crate) struct Origins<'t> {
    pub(crate) inputs: TiVec<Slot, Input>,
    /// The condition that sets each unlock, and each count that is reached.
    pub(crate) triggers: HashMap<Slot, &'t Expr>,
    /// The thing whose rank a slot is.
    pub(crate) ranked: HashMap<Slot, ThingId>,
    /// For each thing, those that earn or give it.
    pub(crate) sources: TiVec<ThingId, Vec<ThingId>>,
    /// For each thing, the resets that may clear it and the moves that take it.
    pub(crate) takers: TiVec<ThingId, Vec<ThingId>>,
}

impl<'t> Origins<'t> {
    pub(super) fn new(program: &'t Program) -> Self {
        let mut origins = Self {
            inputs: program.per_input(Input::Other),
            triggers: HashMap::new(),
            ranked: HashMap::new(),
            sources: ti_vec![Vec::new(); program.things.len()],
            takers: ti_vec![Vec::new(); program.things.len()],
        };
        for (id, thing) in program.things.iter_enumerated() {
            let slots = [
                (Some(thing.count), Input::Count(id)),
                (Some(thing.bought), Input::Count(id)),
                (thing.unlocked, Input::Unlocked(id)),
                (thing.active, Input::Active(id)),
            ];
            for (slot, input) in slots {
                if let Some(place) = slot.and_then(|slot| origins.inputs.get_mut(slot)) {
                    *place = input;
                }
            }
            for share in
                thing.earns.iter().chain(&thing.sale).filter(|share| !is_negative(&share.amount))
            {
                origins.sources[program.stocks[share.stock].thing].push(id);
            }
            for gift in thing.outcome.gifts() {
                let lists = match is_negative(&gift.amount) {
                    true => &mut origins.takers,
                    false => &mut origins.sources,
                };
                lists[gift.thing].push(id);
            }
            let is_sure = |is_kept: &Expr| matches!(is_kept, Expr::Const(kept) if !kept.is_zero());
            for clear in thing.clears.iter().filter(|clear| !is_sure(&clear.is_kept)) {
                origins.takers[clear.thing].push(id);
            }
        }
        for (id, stock) in program.stocks.iter_enumerated() {
            if program.things[stock.thing].kind == Kind::Currency {
                for total in [stock.earned, stock.lifetime, stock.best] {
                    origins.inputs[total] = Input::Total(id);
                }
                origins.inputs[stock.held] = Input::Held(id);
            }
        }
        for trigger in &program.triggers {
            match trigger.firing {
                Firing::Rank(Expr::Slot(rank)) => _ = origins.ranked.insert(rank, trigger.thing),
                Firing::Unlock | Firing::Reach => {
                    origins.triggers.insert(trigger.sets, &trigger.ready);
                }
                Firing::Rank(_) | Firing::Adjust(_) => {}
                Firing::Kill | Firing::FallBack | Firing::Supply => {}
            }
        }
        origins
    }
}

pub(super) fn is_negative(amount: &Expr) -> bool {
    matches!(amount, Expr::Const(amount) if amount.is_negative())
}
