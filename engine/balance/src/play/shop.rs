//! What a bot knows of a theme before it plays.

use std::collections::HashMap;

use clicker_compiler::pacing::Pacing;
use clicker_game::ir::{self, Expr, Gift, Kind, Program, Slot, Thing, Trigger};
use clicker_game::{Game, Num, Rules};

use super::needs::Needs;

pub(crate) struct Shop<'t> {
    pub(crate) rules: &'t Rules,
    pub(crate) program: &'t Program,
    pub(crate) pacing: &'t Pacing,
    /// What a player can see and buy or use, in file order.
    pub(crate) goods: Vec<Good<'t>>,
    pub(super) resets: Vec<Good<'t>>,
    /// Events and manual cycles, which every bot sees to at each look.
    pub(super) errands: Vec<u32>,
    /// Boosts that run out, which income leaves out.
    pub(super) timed_boosts: Vec<u32>,
    pub(super) can_hop: bool,
    /// Each thing's place in `goods`.
    good_of: Vec<Option<usize>>,
    /// The thing that each count belongs to.
    pub(super) owner_of: HashMap<Slot, u32>,
    /// Unlocks and milestones that are worth buying toward.
    pub(super) prizes: Vec<&'t Trigger>,
}

pub(crate) struct Good<'t> {
    pub(crate) index: u32,
    pub(crate) thing: &'t Thing,
    /// Whether having it bears on anything, now or later.
    pub(crate) matters: bool,
    pub(super) changes_prices: bool,
    /// Whether it only turns currencies into currencies, or into boosts that run out.
    pub(super) is_trade: bool,
}

impl<'t> Shop<'t> {
    pub(crate) fn new(rules: &'t Rules, pacing: &'t Pacing) -> Self {
        let program = ir::program(rules);
        let prices =
            || program.things.iter().flat_map(|thing| &thing.offer).flat_map(|offer| &offer.price);
        let in_prices = upstream(program, prices().map(|share| &share.amount));
        let matters = what_matters(program, pacing, prices().map(|share| &share.amount));
        let of = |wanted: fn(&Thing) -> bool| {
            (0..)
                .zip(&program.things)
                .filter(|(_, thing)| wanted(thing))
                .map(|(index, _)| index)
                .collect::<Vec<u32>>()
        };
        let timed_boosts = of(|thing| {
            thing.kind == Kind::Boost
                && thing
                    .timing
                    .as_ref()
                    .is_some_and(|timing| timing.length != Expr::Const(Num::MAX))
        });
        let errands =
            of(|thing| !thing.hidden && (thing.kind == Kind::Event || thing.cycle.is_some()));
        let is_fleeting = |gift: &Gift| {
            program.things[gift.thing as usize].kind == Kind::Currency
                || timed_boosts.contains(&gift.thing)
        };

        let for_sale = (0..).zip(&program.things).filter(|(_, thing)| {
            thing.offer.is_some() && !thing.hidden && thing.kind != Kind::Event
        });
        let (resets, goods): (Vec<_>, Vec<_>) = for_sale
            .map(|(index, thing)| {
                let has_gifts = thing.outcome.gifts().next().is_some();
                Good {
                    index,
                    thing,
                    matters: matters[thing.count as usize] || has_gifts,
                    changes_prices: in_prices[thing.count as usize],
                    is_trade: has_gifts && thing.outcome.gifts().all(is_fleeting),
                }
            })
            .partition(|good| good.thing.kind == Kind::Reset);
        let mut good_of = vec![None; program.things.len()];
        goods
            .iter()
            .enumerate()
            .for_each(|(place, good)| good_of[good.index as usize] = Some(place));
        let counts = (0..)
            .zip(&program.things)
            .flat_map(|(index, thing)| [(thing.count, index), (thing.bought, index)]);
        let mut shop = Self {
            rules,
            program,
            pacing,
            goods,
            resets,
            errands,
            timed_boosts,
            can_hop: super::hop::is_possible(program, pacing),
            good_of,
            owner_of: counts.collect(),
            prizes: Vec::new(),
        };
        shop.prizes = shop.find_prizes(&matters);
        shop
    }

    pub(crate) fn good(&self, thing: u32) -> Option<&Good<'t>> {
        self.good_of[thing as usize].map(|place| &self.goods[place])
    }

    /// An unlock that asks only for generators is no prize: they are bought for their own sake.
    fn find_prizes(&self, matters: &[bool]) -> Vec<&'t Trigger> {
        let game = Game::new(self.rules, 0);
        let is_prize = |trigger: &&Trigger| {
            let thing = &self.program.things[trigger.thing as usize];
            if trigger.sets == thing.count {
                return matters[thing.count as usize] || thing.outcome.gifts().next().is_some();
            }
            let earns_nothing =
                |&(index, _): &(u32, u64)| self.program.things[index as usize].earns.is_empty();
            let needs = Needs::of(self, &game, &trigger.ready, Num::ONE);
            self.good(trigger.thing).is_some()
                && needs.is_some_and(|needs| needs.units.iter().any(earns_nothing))
        };
        self.program
            .triggers
            .iter()
            .filter(|trigger| trigger.rank.is_none())
            .filter(is_prize)
            .collect()
    }
}

/// For each slot, whether any of `roots` depends on it.
fn upstream<'a>(program: &Program, roots: impl Iterator<Item = &'a Expr>) -> Vec<bool> {
    let mut is_read = vec![false; program.inputs as usize + program.formulas.len()];
    roots.for_each(|root| root.each_read(&mut |slot| is_read[slot as usize] = true));
    for (index, formula) in program.formulas.iter().enumerate().rev() {
        if is_read[program.inputs as usize + index] {
            formula.each_read(&mut |slot| is_read[slot as usize] = true);
        }
    }
    is_read
}

/// For each slot, whether it bears on income, prices, gifts, unlocks or the goal.
fn what_matters<'a>(
    program: &'a Program,
    pacing: &'a Pacing,
    prices: impl Iterator<Item = &'a Expr>,
) -> Vec<bool> {
    let mut roots: Vec<_> = prices.chain(pacing.goal.iter().map(|(_, goal)| goal)).collect();
    roots.extend(
        program.stocks.iter().flat_map(|stock| [&stock.inflow, &stock.outflow, &stock.rate]),
    );
    roots.extend(program.cycles.iter().flat_map(|cycle| {
        cycle.pays.iter().map(|share| &share.amount).chain([&cycle.seconds, &cycle.managed])
    }));
    roots.extend(program.timers.iter().map(|timer| &timer.ready));
    roots.extend(program.click.iter().flatten().map(|share| &share.amount));
    roots.extend([&program.offline_limit, &program.offline_rate]);
    for thing in &program.things {
        roots.extend(
            thing
                .outcome
                .gifts()
                .map(|gift| &gift.amount)
                .chain([&thing.limit, &thing.outcome.draws]),
        );
        roots.extend(
            thing
                .offer
                .iter()
                .map(|offer| &offer.requires)
                .chain(thing.timing.iter().map(|timing| &timing.length)),
        );
        roots.extend(
            thing
                .automation
                .iter()
                .map(|auto| &auto.is_available)
                .chain(thing.clears.iter().map(|clear| &clear.is_kept)),
        );
        roots.extend(thing.outcome.one_of.iter().map(|choice| &choice.weight));
    }
    // A milestone matters only if something comes of it, which may be another milestone.
    let mut waiting: Vec<_> =
        program.triggers.iter().filter(|trigger| trigger.rank.is_none()).collect();
    let mut matters = upstream(program, roots.iter().copied());
    for _ in 0..8 {
        let found = roots.len();
        let leads_on = |trigger: &mut &Trigger| {
            let thing = &program.things[trigger.thing as usize];
            trigger.sets != thing.count
                || matters[thing.count as usize]
                || thing.outcome.gifts().next().is_some()
        };
        roots.extend(waiting.extract_if(.., leads_on).map(|trigger| &trigger.ready));
        if roots.len() == found {
            break;
        }
        matters = upstream(program, roots.iter().copied());
    }
    matters
}
