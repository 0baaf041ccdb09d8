//! Works back from the goal through all that it needs: unlocks, prices, crafts, resets and choices.
//!
//! It is hopeful. What it cannot follow counts as possible, so "impossible" can be believed.

use clicker_game::ir::{self, Binary, Expr, Kind, Slot, StockId, Unary};
use clicker_game::{Game, Num, ThingId};

use crate::play::ln;
use crate::play::shop::{Input, Shop};

const MOST_STEPS: usize = 2_000;
const MOST_DEPTH: usize = 100;
/// Of a sum that falls short, this many terms are worked toward.
const MOST_TERMS: f64 = 4.0;

#[derive(Clone, Default)]
pub(crate) struct Route {
    pub(crate) is_impossible: bool,
    needs: Vec<Need>,
}

/// An input that must rise to a mark.
#[derive(Clone, Copy)]
pub(crate) struct Need {
    slot: Slot,
    input: Input,
    pub(crate) mark: Num,
    /// Whether it is needed only for what it gives or earns.
    pub(crate) is_a_means: bool,
    /// Whether it is needed only on the way to such a means.
    is_a_gate: bool,
}

impl Route {
    pub(crate) fn of<'t>(shop: &Shop<'t>, game: &Game<'t>) -> Self {
        let mut search =
            Search { shop, game, needs: Vec::new(), steps: 0, depth: 0, is_for_a_means: false };
        let is_impossible = shop.pacing.goal.iter().any(|(_, goal)| !search.raise(goal, Num::ONE));
        Self { is_impossible, needs: search.needs }
    }

    fn unmet<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a Need> {
        self.needs.iter().filter(|need| !ir::read(game, need.slot).at_least(need.mark))
    }

    /// How much is left of it.
    pub(crate) fn length(&self) -> usize {
        self.needs.len()
    }

    /// The things that it still needs more of.
    pub(crate) fn things<'a>(
        &'a self,
        game: &'a Game,
    ) -> impl Iterator<Item = (ThingId, &'a Need)> {
        self.unmet(game).filter_map(|need| match need.input {
            Input::Count(id) | Input::Active(id) => Some((id, need)),
            _ => None,
        })
    }

    pub(crate) fn need_of<'a>(&'a self, game: &'a Game, thing: ThingId) -> Option<&'a Need> {
        self.things(game).find(|&(id, _)| id == thing).map(|(_, need)| need)
    }

    /// The things that it needs for their own sake, met or not, and how many.
    pub(crate) fn ends(&self) -> impl Iterator<Item = (ThingId, Num)> {
        self.needs.iter().filter_map(|need| match need.input {
            Input::Count(id) if !need.is_a_means => Some((id, need.mark)),
            _ => None,
        })
    }

    pub(crate) fn is_a_gate(&self, stock: StockId) -> bool {
        self.needs
            .iter()
            .any(|need| need.is_a_gate && matches!(need.input, Input::Held(own) if own == stock))
    }

    /// How far a game has come along it, as a sum of logarithms.
    pub(crate) fn nearness(&self, shop: &Shop, game: &Game) -> f64 {
        let mut nearness = 0.0;
        for need in self.needs.iter().filter(|need| !need.is_a_gate && !need.is_a_means) {
            // Spending is no step back.
            let slot = match need.input {
                Input::Held(stock) => shop.program.stocks[stock].best,
                _ => need.slot,
            };
            nearness += ln(Num::ONE + ir::read(game, slot).min(need.mark));
        }
        nearness
    }

    /// How much to hold of each currency that it needs more of.
    pub(crate) fn holdings<'a>(
        &'a self,
        shop: &'a Shop,
        game: &'a Game,
    ) -> impl Iterator<Item = (StockId, Num)> {
        self.unmet(game).filter_map(|need| match need.input {
            Input::Held(stock) => Some((stock, need.mark)),
            Input::Total(stock) => {
                let rules = &shop.program.stocks[stock];
                let amount = ir::read(game, rules.held) + need.mark - ir::read(game, need.slot);
                Some((stock, amount.min(ir::eval(game, &rules.cap))))
            }
            _ => None,
        })
    }
}

struct Search<'a, 't> {
    shop: &'a Shop<'t>,
    game: &'a Game<'t>,
    needs: Vec<Need>,
    steps: usize,
    depth: usize,
    is_for_a_means: bool,
}

impl Search<'_, '_> {
    fn value(&self, formula: &Expr) -> Num {
        ir::eval(self.game, formula)
    }

    /// One way of several, which leaves nothing behind if it fails.
    fn attempt(&mut self, way: impl FnOnce(&mut Self) -> bool) -> bool {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.depth > MOST_DEPTH {
            return true;
        }
        let before = self.needs.len();
        self.depth += 1;
        let is_possible = way(self);
        self.depth -= 1;
        self.needs.truncate(if is_possible { usize::MAX } else { before });
        is_possible
    }

    /// Whether a formula can come to `mark`.
    fn raise(&mut self, formula: &Expr, mark: Num) -> bool {
        let value = self.value(formula);
        value.at_least(mark)
            || self.attempt(|search| match formula {
                Expr::Const(_) => false,
                Expr::Slot(slot) => search.raise_slot(*slot, mark),
                Expr::Rung(ladder) => search.raise(&Expr::Slot(ladder.slot), mark),
                Expr::Unary(Unary::Not, operand) => search.lower(operand),
                Expr::Unary(Unary::Floor, operand) => search.raise(operand, mark.ceil()),
                Expr::Unary(_, operand) => search.grow(operand),
                Expr::If(parts) => search.raise_either(parts, mark),
                Expr::Chain(first, rest) => search.raise_chain(first, rest, mark - value, mark),
            })
    }

    /// For a formula whose way to a mark is not known.
    fn grow(&mut self, formula: &Expr) -> bool {
        let value = self.value(formula);
        self.raise(formula, value + value.abs().max(Num::ONE));
        true
    }

    fn raise_either(&mut self, [condition, then, otherwise]: &[Expr; 3], mark: Num) -> bool {
        if self.value(condition).is_zero() {
            self.raise(otherwise, mark)
                || (self.raise(then, mark) && self.raise(condition, Num::ONE))
        } else {
            self.raise(then, mark) || (self.raise(otherwise, mark) && self.lower(condition))
        }
    }

    fn raise_chain(&mut self, first: &Expr, rest: &[(Binary, Expr)], lack: Num, mark: Num) -> bool {
        use Binary::{Above, Add, And, AtLeast, AtMost, Below, Equal, Max, Min, Or, Unequal};
        let mut parts = std::iter::once(first).chain(rest.iter().map(|(_, part)| part));
        let are_all = |wanted: &[Binary]| rest.iter().all(|(op, _)| wanted.contains(op));
        let is_fixed = |part: &Expr| matches!(part, Expr::Const(_));
        match rest {
            _ if are_all(&[And]) => parts.all(|part| self.make_true(part)),
            _ if are_all(&[Or]) => parts.any(|part| self.make_true(part)),
            _ if are_all(&[Min]) => parts.all(|part| self.raise(part, mark)),
            _ if are_all(&[Max]) => parts.any(|part| self.raise(part, mark)),
            _ if are_all(&[Add]) => {
                let terms = lack.ceil().to_f64().min(MOST_TERMS) as usize;
                let can_rise =
                    |part: &&Expr| self.raise(part, self.value(part) + lack.min(Num::ONE));
                parts.filter(can_rise).take(terms).count() > 0
            }
            // A comparison is 1 at the most.
            [(Above | AtLeast | AtMost | Below | Equal | Unequal, _)] if mark > Num::ONE => false,
            [(AtLeast, other)] => self.raise(first, self.value(other)) || !is_fixed(other),
            [(Equal | AtMost, zero)] if *zero == Expr::default() => self.lower(first),
            [(Equal, other)] => self.raise(first, self.value(other)) || !is_fixed(other),
            [(Unequal, zero)] if *zero == Expr::default() => self.make_true(first),
            [(Above, other)] => {
                self.raise(first, self.value(other).floor() + Num::ONE);
                true
            }
            [(AtMost | Below, other)] if !is_fixed(other) => {
                self.raise(other, self.value(first));
                true
            }
            [(AtMost | Below | Unequal, _)] => true,
            _ => self.grow(first),
        }
    }

    fn make_true(&mut self, condition: &Expr) -> bool {
        !self.value(condition).is_zero() || self.raise(condition, Num::ONE)
    }

    /// Whether a formula can come to 0.
    fn lower(&mut self, formula: &Expr) -> bool {
        use Binary::{Above, Add, And, AtLeast, Or, Unequal};
        self.value(formula).is_zero()
            || self.attempt(|search| match formula {
                Expr::Const(_) => false,
                Expr::Unary(Unary::Not, operand) => search.make_true(operand),
                Expr::Slot(slot) => search.lower_slot(*slot),
                Expr::Chain(first, rest) => {
                    let mut parts =
                        std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part));
                    match rest[..] {
                        [(Above | AtLeast | Unequal, Expr::Const(_))] => search.lower(first),
                        _ if rest.iter().all(|(op, _)| *op == And) => {
                            parts.any(|part| search.lower(part))
                        }
                        _ if rest.iter().all(|(op, _)| matches!(op, Add | Or)) => {
                            parts.all(|part| search.lower(part))
                        }
                        _ => true,
                    }
                }
                Expr::Unary(..) | Expr::If(_) | Expr::Rung(_) => true,
            })
    }

    fn lower_slot(&mut self, slot: Slot) -> bool {
        let Shop { program, origins, .. } = self.shop;
        if let Some(formula) = program.formula(slot) {
            return self.lower(formula);
        }
        let Input::Count(id) = origins.inputs[slot] else { return true };
        let thing = &program.things[id];
        let is_sold = thing.offer.as_ref().is_some_and(|offer| offer.sell.is_some());
        let passes = thing.kind == Kind::Boost || thing.job.is_some() || thing.stock.is_some();
        passes || is_sold || origins.takers[id].iter().any(|&taker| self.use_again(taker, false))
    }

    fn raise_slot(&mut self, slot: Slot, mark: Num) -> bool {
        let Shop { program, origins, .. } = self.shop;
        let ranks = origins.ranked.get(&slot).and_then(|&id| program.things[id].ranks.as_ref());
        match (ranks, program.formula(slot)) {
            (Some(ranks), _) => _ = self.raise(&ranks.counted, self.value(&ranks.next)),
            (_, Some(formula)) => return self.raise(formula, mark),
            _ => return self.need(slot, mark, false),
        }
        true
    }

    fn use_again(&mut self, thing: ThingId, is_a_means: bool) -> bool {
        let count = self.shop.program.things[thing].count;
        self.attempt(|search| search.need(count, search.game.count(thing) + Num::ONE, is_a_means))
    }

    fn need(&mut self, slot: Slot, mark: Num, is_a_means: bool) -> bool {
        let Shop { program, origins, .. } = self.shop;
        let input = origins.inputs[slot];
        let is_known = self.needs.iter().any(|need| need.slot == slot);
        self.needs.push(Need { slot, input, mark, is_a_means, is_a_gate: self.is_for_a_means });
        is_known
            || match input {
                Input::Other => true,
                Input::Held(stock) | Input::Total(stock) => {
                    let lack = mark - ir::read(self.game, slot);
                    self.collect(stock, lack).unwrap_or_else(|| self.supply(stock))
                }
                Input::Unlocked(_) => {
                    origins.triggers.get(&slot).is_none_or(|when| self.make_true(when))
                }
                Input::Active(id) => self.open(id),
                Input::Count(id) => {
                    let thing = &program.things[id];
                    let has_room = self.value(&thing.limit).at_least(mark)
                        || !matches!(thing.limit, Expr::Const(_))
                        || !origins.takers[id].is_empty();
                    has_room && (self.attempt(|search| search.get(id)) || self.is_supplied(id))
                }
            }
    }

    /// By its own condition, or by buying or using it.
    fn get(&mut self, id: ThingId) -> bool {
        let Shop { program, origins, .. } = self.shop;
        let thing = &program.things[id];
        match (origins.triggers.get(&thing.count), &thing.automation) {
            (Some(when), _) => self.make_true(when),
            (_, Some(automation)) if thing.hidden => self.make_true(&automation.ready),
            _ => thing.offer.is_some() && self.open(id),
        }
    }

    /// Whether a thing can come to be on offer, and be paid for.
    fn open(&mut self, id: ThingId) -> bool {
        let program = self.shop.program;
        let thing = &self.shop.program.things[id];
        let can_pay = |search: &mut Self, share: &ir::Share| {
            search.raise(&Expr::Slot(program.stocks[share.stock].held), search.value(&share.amount))
        };
        thing.unlocked.is_none_or(|slot| self.make_true(&Expr::Slot(slot)))
            && thing.offer.as_ref().is_none_or(|offer| self.make_true(&offer.requires))
            && thing.price().iter().all(|share| can_pay(self, share))
    }

    /// Whether the gifts that are left come to `lack`. `None` unless each is fixed and comes only once.
    fn collect(&mut self, stock: StockId, mut lack: Num) -> Option<bool> {
        let Shop { program, origins, stock_flows, .. } = self.shop;
        let currency = program.stocks[stock].thing;
        let gift_of = |&source: &ThingId| {
            let thing = &program.things[source];
            let is_once = matches!(thing.kind, Kind::Milestone | Kind::Story | Kind::Choice)
                || thing.limit == Expr::Const(Num::ONE);
            let gift = thing.outcome.gives.iter().find(|gift| gift.thing == currency)?;
            let Expr::Const(amount) = gift.amount else { return None };
            if is_once && origins.takers[source].is_empty() { Some((source, amount)) } else { None }
        };
        let gifts: Vec<_> = origins.sources[currency].iter().map(gift_of).collect::<Option<_>>()?;
        if stock_flows[stock] || gifts.is_empty() || self.comes_back(stock) {
            return None;
        }
        for (source, amount) in gifts {
            if lack > Num::ZERO
                && self.game.count(source).is_zero()
                && self.use_again(source, false)
            {
                lack = lack - amount;
            }
        }
        Some(lack <= Num::ZERO)
    }

    fn supply(&mut self, stock: StockId) -> bool {
        let program = self.shop.program;
        let rules = &program.stocks[stock];
        program.click.iter().flatten().any(|share| share.stock == stock)
            || !self.value(&rules.inflow).is_zero()
            || self.is_supplied(rules.thing)
            || self.shop.stock_flows[stock]
            || self.comes_back(stock)
    }

    /// By a refund, or by its `start` after a reset.
    fn comes_back(&self, stock: StockId) -> bool {
        let Shop { program, origins, catalogue, .. } = self.shop;
        let currency = program.stocks[stock].thing;
        let is_refunded =
            |thing: &&ir::Thing| thing.offer.as_ref().is_some_and(|offer| !offer.paid.is_empty());
        let sellable = catalogue.sellable.iter().map(|&id| &program.things[id]);
        let mut refunds =
            sellable.chain(program.things.iter().filter(is_refunded)).flat_map(ir::Thing::price);
        let starts = program.things[currency].start != Expr::default();
        (starts && !origins.takers[currency].is_empty())
            || refunds.any(|share| share.stock == stock)
    }

    /// Whether something that earns or gives it can be had.
    fn is_supplied(&mut self, id: ThingId) -> bool {
        let Shop { program, origins, .. } = self.shop;
        let is_there = |&source: &ThingId| {
            let thing = &program.things[source];
            !thing.earns.is_empty()
                && !self.game.count(source).is_zero()
                && !self.shop.catalogue.activities.contains(&source)
        };
        let was_for_a_means = std::mem::replace(&mut self.is_for_a_means, true);
        let sources = &origins.sources[id];
        let source = sources
            .iter()
            .find(|it| is_there(it))
            .or_else(|| sources.iter().find(|&&it| self.use_again(it, true)));
        if let Some(&activity) = source.filter(|it| self.shop.catalogue.activities.contains(it)) {
            self.feed(&program.things[activity], id);
        }
        self.is_for_a_means = was_for_a_means;
        source.is_some()
    }

    /// Adds what an activity must have in order to earn `product`.
    fn feed(&mut self, activity: &ir::Thing, product: ThingId) {
        let stocks = &self.shop.program.stocks;
        for input in &activity.uses {
            self.raise(&Expr::Slot(stocks[input.stock].held), self.value(&input.amount));
        }
        for output in activity.earns.iter().filter(|share| stocks[share.stock].thing == product) {
            self.raise(&output.amount, f64::EPSILON.into());
        }
    }
}
