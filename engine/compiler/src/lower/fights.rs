//! Lowers a fight: the stock of its currency holds the foe's wounds, and two triggers watch those.

use clicker_game::ir::{Binary, Expr, Fight, Firing, Kind, Slot, TICKS, Trigger, Unary};
use clicker_game::{Num, ThingId};

use super::Lowered;
use super::timing::seconds_since;
use crate::diagnostics::Context;
use crate::graph::{Build, choose, number};
use crate::model;
use crate::names::Property;
use crate::{Code, Diagnostic};

const DEFAULT_PER_LEVEL: f64 = 10.0;

impl Lowered<'_> {
    pub(super) fn fight(&mut self, context: &mut Context, owner: ThingId) -> Option<Fight> {
        let written = self.specs[owner].fight()?;
        let [cleared, kills, has_fallen_back, foe_since, wounds] =
            [(); 5].map(|()| self.graph.input());
        let reached = Expr::Slot(cleared).with(Binary::Add, number(1.0));
        let level = reached
            .clone()
            .with(Binary::Sub, Expr::Slot(has_fallen_back))
            .with(Binary::Max, number(1.0));
        let level = self.define(owner, self.names[owner].declared(Property::Level), level, None);

        let boss = written.boss.as_deref();
        let every = self.number_or(context, owner, boss.and_then(|it| it.every.as_ref()), 0.0);
        let is_its_turn = reached
            .with(Binary::Mod, every.clone().with(Binary::Max, number(1.0)))
            .then(Unary::Not);
        let is_boss = choose(
            Expr::Slot(has_fallen_back),
            number(false),
            every.truth().with(Binary::And, is_its_turn),
        );
        let is_boss = self.graph.add(is_boss, None);
        let factor = self.number_or(context, owner, boss.and_then(|it| it.health.as_ref()), 1.0);
        let base = self.number_or(context, owner, written.health.as_ref(), 1.0);
        let base = base.with(Binary::Mul, choose(is_boss.clone(), factor, number(1.0)));
        let health =
            self.target(owner, Property::Health, base, written.health.as_ref().map(|it| it.span));
        let left =
            health.clone().with(Binary::Sub, Expr::Slot(wounds)).with(Binary::Max, number(0.0));
        self.define(owner, self.names[owner].declared(Property::Left), left, None);

        let is_hurt = Expr::Slot(wounds).with(Binary::Above, number(0.0));
        let falls =
            is_hurt.with(Binary::And, Expr::Slot(wounds).with(Binary::AtLeast, health.clone()));
        self.fight_trigger(owner, cleared, falls, Firing::Kill);
        let mut seconds_left = number(Num::MAX);
        if let Some(within) = boss.and_then(|it| it.within.as_ref()) {
            let within = self.duration(context, owner, Property::Within, within);
            let fought = seconds_since(TICKS, foe_since);
            // A boss has at least a tick, or an `auto_use` could never end.
            let is_over =
                fought.clone().with(Binary::AtLeast, within.clone().with(Binary::Max, number(0.1)));
            self.fight_trigger(
                owner,
                has_fallen_back,
                choose(is_boss.clone(), is_over, number(false)),
                Firing::FallBack,
            );
            seconds_left = within.with(Binary::Sub, fought).with(Binary::Max, number(0.0));
        }
        self.also_require(owner, Expr::Slot(has_fallen_back));
        let per_level =
            self.number_or(context, owner, written.per_level.as_ref(), DEFAULT_PER_LEVEL);
        let currency = self.hurt_by(context, written)?;
        self.wounds.insert(currency, wounds);
        let stock = self.stock_of[&currency];
        Some(Fight {
            stock,
            cleared,
            kills,
            has_fallen_back,
            foe_since,
            level,
            health,
            is_boss,
            per_level,
            seconds_left,
        })
    }

    fn fight_trigger(&mut self, thing: ThingId, sets: Slot, ready: Expr, firing: Firing) {
        let is_unlocked = self.program.things[thing].unlocked.map_or(number(true), Expr::Slot);
        let ready = self.graph.add(choose(is_unlocked, ready, number(false)), None);
        self.program.triggers.push(Trigger { thing, sets, ready, firing });
    }

    fn hurt_by(&self, context: &mut Context, fight: &model::Fight) -> Option<ThingId> {
        let name = fight.hurt_by.as_ref()?;
        let id = &*name.value;
        let currency =
            self.names.thing(name).filter(|&it| self.specs[it].kind() == Kind::Currency)?;
        let is_in = |things: &[ThingId], property| {
            things.iter().any(|&it| {
                self.names[it].entries(property).iter().any(|it| it.entry == Some(currency))
            })
        };
        let all: Vec<_> = self.specs.keys().collect();
        let (cause, hint) = if currency == self.names.main_currency {
            (
                "is the main currency, and what hurts a foe is not held",
                "put the currency that things are bought with first, or name it as `currency` under [game]",
            )
        } else if self.wounds.contains_key(&currency) {
            ("hurts the foe of another fight already", "give each fight a currency of its own")
        } else if self.specs[currency].limit().is_some()
            || is_in(&all, Property::Cost)
            || is_in(&all, Property::Uses)
        {
            (
                "is dealt to the foe and not held, so it can have no `cap`, and nothing can cost or use it",
                "take that out, or add another currency for the damage",
            )
        } else if is_in(self.names.section(Kind::Fight), Property::Gives) {
            (
                "is given at a kill, which could bring about the next without end",
                "have the fight give another currency",
            )
        } else {
            return Some(currency);
        };
        context
            .fail(Diagnostic::new(Code::BadValue, name.span, format!("`{id}` {cause}")).hint(hint))
    }
}
