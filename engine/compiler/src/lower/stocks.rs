//! Lowers currencies to stocks, and generators to the flows into and out of them.

use clicker_game::ir::{Binary, Cycle, CycleId, Expr, Kind, Share, Stock, StockId, Thing, Unary};
use clicker_game::{TICKS_PER_SECOND, ThingId};
use typed_index_collections::{TiSlice, TiVec};

use super::targets::Entry;
use super::{GuardKey, Lowered};
use crate::diagnostics::Context;
use crate::graph::{Build, Graph, chain, choose, number};
use crate::model::{Amount, Generator, Spanned};
use crate::names::Property;
use crate::{Code, Diagnostic};

/// A cycle of no length would finish without end.
const SHORTEST_CYCLE: f64 = 1e-9;

/// The terms of one stock's sums.
#[derive(Clone, Default)]
struct Flows {
    inflow: Vec<Expr>,
    outflow: Vec<Expr>,
    /// What `.rate` adds up: before shortage, and with managed cycles.
    rate: Vec<Expr>,
    /// What managed cycles pay in an average second.
    cycles: Vec<Expr>,
}

/// How well a stock meets the demand on it in the coming tick.
struct Supply {
    is_short: Expr,
    share_met: Expr,
}

impl Lowered<'_> {
    /// Defines a generator's `uses`, for each unit and second or cycle.
    pub(super) fn uses(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        generator: &Generator,
    ) -> Vec<Share> {
        let Some(uses) = &generator.uses else { return Vec::new() };
        self.never_negative(context, owner, Property::Uses, uses)
    }

    /// Defines an amount that effects stop at 0.
    pub(super) fn never_negative(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        property: Property,
        amount: &Spanned<Amount>,
    ) -> Vec<Share> {
        let mut shares = Vec::new();
        for Entry { recipe, span } in self.own_entries(context, owner, property, amount) {
            let target = recipe.target;
            let amount = self.modify(recipe).with(Binary::Max, number(0.0));
            shares.push(Share {
                stock: self.stock(target),
                amount: self.define(owner, target, amount, Some(span)),
            });
        }
        shares
    }

    /// Defines a generator's `cycle`.
    pub(super) fn cycle(
        &mut self,
        context: &mut Context,
        owner: ThingId,
        generator: &Generator,
        earns: &[Share],
        uses: &[Share],
    ) -> Option<CycleId> {
        let Some(cycle) = &generator.cycle else {
            if !generator.luck.one_of.is_empty() && !self.specs[owner].is_damaged {
                let message =
                    "a generator's `one_of` is drawn at each cycle, and there is no `cycle`";
                let error = Diagnostic::new(Code::BadValue, generator.luck.one_of.key, message);
                context.report(error.hint("add a line such as: cycle = \"3s\""));
            }
            if let Some(managed) =
                generator.managed.as_ref().filter(|_| !self.specs[owner].is_damaged)
            {
                let error =
                    Diagnostic::new(Code::BadValue, managed.key, "there is no `cycle` to manage");
                context.report(error.hint("add a line such as: cycle = \"3s\""));
            }
            return None;
        };
        let base = self.number(context, owner, cycle);
        let seconds = self.target(owner, Property::Cycle, base, Some(cycle.span));
        let managed = generator
            .managed
            .as_ref()
            .map(|managed| self.condition(context, owner, GuardKey::Managed, managed));
        let managed = managed.unwrap_or(number(true));
        let recipe = if uses.is_empty() { None } else { Some(self.recipe(owner, uses, &managed)) };
        let at_work = recipe.as_ref().map_or(self.count(owner), |recipe| Expr::Slot(recipe.batch));
        let pays = earns.iter().map(|share| Share {
            stock: share.stock,
            amount: share.amount.clone().with(Binary::Mul, at_work.clone()),
        });
        let pays = pays.collect();
        Some(self.program.cycles.push_and_get_key(Cycle {
            thing: owner,
            seconds: seconds.with(Binary::Max, number(SHORTEST_CYCLE)),
            managed,
            pays,
            recipe,
        }))
    }

    pub(super) fn stocks(&mut self) {
        let Self { program, names, graph, .. } = self;
        let owners: TiVec<StockId, _> =
            program.things.keys().filter(|&id| program.things[id].stock.is_some()).collect();
        // In id order, so that moving a generator in the file changes no sum.
        let generators = || names.section(Kind::Generator).iter().map(|&id| &program.things[id]);

        let mut demands: TiVec<StockId, _> = vec![Vec::new(); owners.len()].into();
        for generator in generators().filter(|it| it.cycle.is_none()) {
            for Share { stock, amount } in &generator.uses {
                demands[*stock].push(amount.clone().with(Binary::Mul, Expr::Slot(generator.count)));
            }
        }
        let supply_of = |(&owner, demand)| supply(graph, &program.things[owner], demand);
        let supplies: TiVec<StockId, _> = owners.iter().zip(demands).map(supply_of).collect();

        let mut flows: TiVec<StockId, _> = vec![Flows::default(); owners.len()].into();
        let mut shortages = Vec::new();
        for &id in names.section(Kind::Generator) {
            let generator = &program.things[id];
            let running = match generator.cycle.and_then(|it| program.cycles[it].recipe.as_ref()) {
                Some(recipe) => Expr::Slot(recipe.batch),
                None => running(graph, generator, &supplies),
            };
            add_flows(
                &mut flows,
                generator,
                generator.cycle.map(|cycle| &program.cycles[cycle]),
                [&Expr::Slot(generator.count), &running],
            );
            if !generator.uses.is_empty() {
                shortages.push((id, running));
            }
        }
        // A currency that earns by itself does so once, however much of it is held.
        let earners = names.section(Kind::Currency).iter().map(|&id| (id, &program.things[id]));
        for (id, currency) in earners.filter(|(_, currency)| !currency.earns.is_empty()) {
            add_flows(&mut flows, currency, None, [&number(1.0); 2]);
            shortages.push((id, number(1.0)));
        }
        let is_plain =
            generators().all(|generator| generator.uses.is_empty() && generator.cycle.is_none());
        for (id, running) in shortages {
            program.things[id].running = Some(running);
        }
        for ((owner, flows), supply) in owners.into_iter().zip(flows).zip(supplies) {
            self.push_stock(owner, flows, supply.is_short, is_plain);
        }
    }

    fn push_stock(&mut self, owner: ThingId, flows: Flows, is_short: Expr, is_plain: bool) {
        let inflow = self.graph.fold(Binary::Add, flows.inflow);
        let outflow = self.graph.fold(Binary::Add, flows.outflow);
        // With no cycle and no shortage, the sums that are there already will do.
        let mut rate = match is_plain {
            true => inflow.clone().with(Binary::Sub, outflow.clone()),
            false => self.graph.fold(Binary::Add, flows.rate),
        };
        if self.specs[owner].kind() == Kind::Currency {
            self.target(owner, Property::Gain, number(1.0), None);
            rate = self.define(owner, self.names[owner].declared(Property::Rate), rate, None);
        }
        let [held, earned, lifetime, best, short] =
            [Property::Own, Property::Earned, Property::Lifetime, Property::Best, Property::Short]
                .map(|property| {
                    self.names[owner].find(property).unwrap_or_else(|| self.graph.input())
                });
        let held = self.wounds.get(&owner).copied().unwrap_or(held);
        let cap = self.program.things[owner].limit.clone();
        let decimals = self.decimals(owner);
        let cycles = self.graph.fold(Binary::Add, flows.cycles);
        let income = difference(inflow.clone().with(Binary::Add, cycles.clone()), outflow.clone());
        let flow = flow(Expr::Slot(held), &cap, [&inflow, &outflow, &cycles]);
        self.program.stocks.push(Stock {
            thing: owner,
            decimals,
            held,
            earned,
            lifetime,
            best,
            short,
            is_short,
            cap,
            inflow,
            outflow,
            rate,
            income,
            flow,
        });
    }
}

/// With no dust left where the two are as good as equal.
fn difference(a: Expr, b: Expr) -> Expr {
    choose(a.clone().with(Binary::Equal, b.clone()), number(0.0), a.with(Binary::Sub, b))
}

/// What a second of ticks like the coming one does to a stock: each takes, and then fills to the cap.
fn flow(held: Expr, cap: &Expr, [inflow, outflow, cycles]: [&Expr; 3]) -> Expr {
    let per_tick = |rate: &Expr| rate.clone().with(Binary::Div, number(TICKS_PER_SECOND));
    let left = held.clone().with(Binary::Sub, per_tick(outflow)).with(Binary::Max, number(0.0));
    let filled = left.clone().with(Binary::Add, per_tick(inflow));
    let is_steady = held.clone().with(Binary::AtLeast, per_tick(outflow));
    let is_steady = is_steady.with(Binary::And, filled.clone().with(Binary::AtMost, cap.clone()));
    let next = filled.with(Binary::Min, cap.clone().with(Binary::Max, left));
    let at_an_end = difference(next, held.clone()).with(Binary::Mul, number(TICKS_PER_SECOND));
    let is_full = held.with(Binary::AtLeast, cap.clone());
    let paid = choose(
        is_full.with(Binary::And, cycles.clone().with(Binary::Above, number(0.0))),
        number(0.0),
        cycles.clone(),
    );
    choose(is_steady, difference(inflow.clone(), outflow.clone()), at_an_end)
        .with(Binary::Add, paid)
}

fn supply(graph: &mut Graph, owner: &Thing, demand: Vec<Expr>) -> Supply {
    if demand.is_empty() {
        return Supply { is_short: number(false), share_met: number(1.0) };
    }
    let held = Expr::Slot(owner.count);
    let demand = graph.fold(Binary::Add, demand).with(Binary::Div, number(TICKS_PER_SECOND));
    let is_short = graph.add(held.clone().with(Binary::Below, demand.clone()), None);
    let share_met = choose(is_short.clone(), held.with(Binary::Div, demand), number(1.0));
    Supply { is_short, share_met: graph.add(share_met, None) }
}

/// How many units' worth of a generator run, given what it is short of.
fn running(graph: &mut Graph, generator: &Thing, supplies: &TiSlice<StockId, Supply>) -> Expr {
    let owned = Expr::Slot(generator.count);
    if generator.uses.is_empty() {
        return owned;
    }
    let met = |share: &Share| {
        choose(share.amount.clone(), supplies[share.stock].share_met.clone(), number(1.0))
    };
    let least = chain(Binary::Min, generator.uses.iter().map(met).chain([number(1.0)]).collect());
    graph.add(owned.with(Binary::Mul, least), None)
}

fn add_flows(
    flows: &mut TiSlice<StockId, Flows>,
    generator: &Thing,
    cycle: Option<&Cycle>,
    [owned, running]: [&Expr; 2],
) {
    let of_all = |amount: &Expr| amount.clone().with(Binary::Mul, owned.clone());
    let of_running = |amount: Expr| amount.with(Binary::Mul, running.clone());
    if let Some(Cycle { managed, seconds, .. }) = cycle {
        let per_second = |amount: Expr| {
            choose(managed.clone(), amount.with(Binary::Div, seconds.clone()), number(0.0))
        };
        let earned = generator.earns.iter().map(|it| (it.stock, it.amount.clone()));
        for (stock, amount) in earned
            .chain(generator.uses.iter().map(|it| (it.stock, it.amount.clone().then(Unary::Neg))))
        {
            flows[stock].rate.push(per_second(of_all(&amount)));
            flows[stock].cycles.push(per_second(of_running(amount)));
        }
        return;
    }
    for Share { stock, amount } in &generator.earns {
        let flows = &mut flows[*stock];
        flows.rate.push(of_all(amount));
        flows.inflow.push(of_running(amount.clone().with(Binary::Max, number(0.0))));
        flows
            .outflow
            .push(of_running(amount.clone().with(Binary::Min, number(0.0)).then(Unary::Abs)));
    }
    for Share { stock, amount } in &generator.uses {
        flows[*stock].rate.push(of_all(amount).then(Unary::Neg));
        flows[*stock].outflow.push(of_running(amount.clone()));
    }
}
