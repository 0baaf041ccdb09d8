//! What a bot knows of a theme before it plays.

mod catalogue;
mod origins;
mod ventures;
mod watch;

use clicker_compiler::pacing::Pacing;
use clicker_game::ir::{self, Expr, Kind, Program, Purpose, Slot, StockId, Thing, Trigger};
use clicker_game::{Heeded, Num, Rules, ThingId};
use typed_index_collections::TiVec;

pub(super) use catalogue::{Catalogue, Listing};
pub(super) use origins::{Input, Origins};
pub(super) use ventures::Venture;
pub(super) use watch::{Watch, Watches};

/// A chain of milestones, each of which matters only for the next, is followed this far.
const LONGEST_CHAIN: usize = 8;

pub(crate) struct Shop<'t> {
    pub(crate) rules: &'t Rules,
    pub(crate) program: &'t Program,
    pub(crate) pacing: &'t Pacing,
    pub(crate) catalogue: Catalogue<'t>,
    pub(super) origins: Origins<'t>,
    pub(super) watches: Watches,
    /// What incomes and caps depend on.
    pub(super) incomes: Heeded,
    pub(super) ventures: Vec<Venture>,
    /// Events and manual cycles, which every bot sees to at each look.
    pub(super) errands: Vec<ThingId>,
    pub(super) manual_cycles: Vec<&'t ir::Cycle>,
    /// The goods that are of no use but to be sold.
    pub(super) merchandise: Vec<StockId>,
    /// Every move that is not a purchase or a job.
    pub(super) options: Vec<ThingId>,
    /// Boosts that run out, which income leaves out.
    pub(super) timed_boosts: Vec<ThingId>,
    /// Whether what a click earns stands still while time passes.
    pub(super) has_steady_clicks: bool,
    /// Whether time or clicks can ever change each stock.
    pub(super) stock_flows: TiVec<StockId, bool>,
    /// Whether anything goes by how much there is of each stock.
    pub(super) stock_matters: TiVec<StockId, bool>,
    /// What may be worth buying toward.
    pub(super) prizes: Vec<Prize<'t>>,
}

/// A rank, an unlock, a milestone or the goal.
pub(super) struct Prize<'t> {
    pub(super) formula: &'t Expr,
    /// What the formula must come to. `None` for a condition.
    pub(super) mark: Option<&'t Expr>,
    /// What it unlocks.
    pub(super) opens: Option<ThingId>,
    pub(super) is_goal: bool,
    pub(super) watch: Watch,
}

impl<'t> Shop<'t> {
    pub(crate) fn new(rules: &'t Rules, pacing: &'t Pacing) -> Self {
        let program = ir::program(rules);
        let those = |is_wanted: fn(&Thing) -> bool| -> Vec<_> {
            rules.things().filter(|&id| is_wanted(&program.things[id])).collect()
        };
        let timed_boosts = those(|thing| {
            let runs_out = |timing: &ir::Timing| timing.length != Expr::Const(Num::MAX);
            thing.kind == Kind::Boost && thing.timing.as_ref().is_some_and(runs_out)
        });
        let manual_cycles: Vec<_> =
            program.cycles.iter().filter(|it| it.managed != Expr::Const(Num::ONE)).collect();
        let mut errands = those(|thing| thing.kind == Kind::Event);
        errands.extend(manual_cycles.iter().map(|cycle| cycle.thing));
        errands.sort();
        let mut options = those(|thing| {
            (thing.kind.is_used() && thing.kind != Kind::Event) || thing.equipment.is_some()
        });
        for moves in [&mut errands, &mut options] {
            moves.retain(|&id| !pacing.never.contains(&id) && !rules.is_hidden(id));
        }
        let matters = what_matters(program, pacing);
        let stock_matters = program.stocks.iter().map(|stock| {
            [stock.held, stock.earned, stock.lifetime, stock.best].iter().any(|&slot| matters[slot])
        });
        let stock_matters: TiVec<StockId, _> = stock_matters.collect();
        let origins = Origins::new(program);
        let ventures = ventures::find(program, pacing, &timed_boosts);
        let mut watches = Watches::new(program, &origins);
        let catalogue =
            Catalogue::new(program, pacing, &matters, &timed_boosts, &ventures, &mut watches);
        let in_clicks = program.upstream(&program.roots(|purpose| purpose == Purpose::Click));
        let flows = |(id, stock): (StockId, &ir::Stock)| {
            [&stock.inflow, &stock.outflow] != [&Expr::default(); 2]
                || program.click.iter().flatten().any(|share| share.stock == id)
                || program
                    .cycles
                    .iter()
                    .flat_map(|cycle| &cycle.pays)
                    .any(|share| share.stock == id)
        };
        let stock_flows = program.stocks.iter_enumerated().map(flows).collect();
        let moving = program.stocks.iter_enumerated().filter(|&stock| flows(stock));
        let moving =
            moving.flat_map(|(_, stock)| [stock.held, stock.earned, stock.lifetime, stock.best]);
        let mut shop = Self {
            has_steady_clicks: !moving.chain(ir::BUILT_IN_INPUTS).any(|slot| in_clicks[slot]),
            stock_flows,
            merchandise: catalogue
                .goods
                .iter()
                .copied()
                .filter(|&it| catalogue.buyers[it] == 0 && !stock_matters[it])
                .collect(),
            stock_matters,
            manual_cycles,
            options,
            prizes: Vec::new(),
            incomes: Heeded::of(program, &watch::income_roots(program)),
            rules,
            program,
            pacing,
            catalogue,
            origins,
            watches,
            ventures,
            errands,
            timed_boosts,
        };
        shop.find_prizes(&matters);
        shop
    }

    /// Whether a move begins a challenge, however that is written.
    pub(crate) fn enters(&self, thing: ThingId) -> bool {
        self.ventures.iter().any(|venture| venture.entry == thing)
    }

    fn find_prizes(&mut self, matters: &TiVec<Slot, bool>) {
        let program = self.program;
        let mut found = Vec::new();
        for ranks in program.things.iter().filter_map(|thing| thing.ranks.as_ref()) {
            found.push((&ranks.counted, Some(&ranks.next), None, false));
        }
        for trigger in program.triggers.iter().filter(|trigger| trigger.is_a_step()) {
            let thing = &program.things[trigger.thing];
            let opens = self.catalogue.get(trigger.thing).map(|listing| listing.id);
            let is_prize = if trigger.sets == thing.count {
                matters[thing.count] || thing.outcome.gifts().next().is_some()
            } else {
                opens.is_some() && self.reads_what_earns_nothing(&trigger.ready, thing, 0)
            };
            if is_prize {
                found.push((&trigger.ready, None, opens, false));
            }
        }
        found.extend(self.pacing.goal.iter().map(|(_, goal)| (goal, None, None, true)));
        for (formula, mark, opens, is_goal) in found {
            let watch = self.watches.of([formula].into_iter().chain(mark));
            self.prizes.push(Prize { formula, mark, opens, is_goal, watch });
        }
    }

    /// An unlock that asks only for generators is no prize: they are bought for their own sake.
    fn reads_what_earns_nothing(&self, formula: &Expr, own: &Thing, depth: usize) -> bool {
        let mut does = false;
        formula.each_read(&mut |slot| {
            does = does
                || match (self.program.formula(slot), self.origins.inputs.get(slot)) {
                    (Some(formula), _) => {
                        depth < LONGEST_CHAIN
                            && self.reads_what_earns_nothing(formula, own, depth + 1)
                    }
                    (_, Some(&Input::Count(id))) => {
                        let thing = &self.program.things[id];
                        thing.earns.is_empty() && thing.count != own.count
                    }
                    _ => false,
                };
        });
        does
    }
}

/// For each slot, whether it bears on income, prices, gifts, unlocks or the goal.
fn what_matters(program: &Program, pacing: &Pacing) -> TiVec<Slot, bool> {
    let mut roots = program.roots(Purpose::bears_on_progress);
    roots.extend(pacing.goal.iter().map(|(_, goal)| goal));
    let kills =
        program.triggers.iter().filter(|trigger| matches!(trigger.firing, ir::Firing::Kill));
    roots.extend(kills.map(|trigger| &trigger.ready));
    let machinery =
        program.things.iter().filter(|thing| thing.hidden).flat_map(|thing| &thing.automation);
    roots.extend(machinery.map(|automation| &automation.ready));
    // A milestone matters only if something comes of it, which may be another milestone.
    let mut waiting: Vec<_> =
        program.triggers.iter().filter(|trigger| trigger.is_a_step()).collect();
    let mut matters = program.upstream(&roots);
    for _ in 0..LONGEST_CHAIN {
        let found = roots.len();
        let leads_on = |trigger: &mut &Trigger| {
            let thing = &program.things[trigger.thing];
            trigger.sets != thing.count
                || matters[thing.count]
                || thing.outcome.gifts().next().is_some()
        };
        roots.extend(waiting.extract_if(.., leads_on).map(|trigger| &trigger.ready));
        if roots.len() == found {
            break;
        }
        matters = program.upstream(&roots);
    }
    matters
}
