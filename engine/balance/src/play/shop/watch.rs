//! Which changes can bear on which figures, so that a plan works out again only those.

use std::collections::HashMap;
use std::ops::BitOrAssign;

use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Firing, Program, Slot, Unary};
use typed_index_collections::TiVec;

use super::{Input, Origins};

const WORDS: usize = 8;
const BITS: usize = WORDS * 64;

/// A set of things and other inputs. Several may share a bit, which costs only needless work.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Watch([u64; WORDS]);

impl Watch {
    pub(crate) const ALL: Self = Self([u64::MAX; WORDS]);

    fn only(bit: usize) -> Self {
        let mut watch = Self::default();
        watch.0[bit % BITS / 64] = 1 << (bit % 64);
        watch
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |any, (a, b)| any | (a & b)) != 0
    }

    fn bits(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(place, word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0)
                .map(move |word| place * 64 + word.trailing_zeros() as usize)
        })
    }
}

impl BitOrAssign for Watch {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }
}

pub(crate) struct Watches {
    /// What each slot goes by. A ladder stands for its input, which moves far more often.
    reads: TiVec<Slot, Watch>,
    /// The inputs and ladders that some watch has in it.
    pub(crate) sources: Vec<(Slot, Watch)>,
    /// For each slot, the slots that it reads, until those are among `sources`.
    unvisited: TiVec<Slot, Option<Vec<Slot>>>,
    /// For each bit, those that change how much it changes an income or a cap.
    partners: Vec<Watch>,
    triggers: HashMap<Slot, Watch>,
}

impl Watches {
    pub(super) fn new(program: &Program, origins: &Origins) -> Self {
        // From the top, as far as can be from those of the things.
        let mut spare = (0..BITS).rev().cycle();
        let mut own_bit = || Watch::only(spare.next().unwrap_or_default());
        let mut watches = Self {
            reads: TiVec::new(),
            sources: Vec::new(),
            unvisited: program.per_input(Some(Vec::new())),
            partners: vec![Watch::default(); BITS],
            triggers: HashMap::new(),
        };
        for input in &origins.inputs {
            watches.reads.push(match *input {
                Input::Count(id) | Input::Unlocked(id) | Input::Active(id) => {
                    Watch::only(id.into())
                }
                Input::Held(stock) | Input::Total(stock) => {
                    Watch::only(program.stocks[stock].thing.into())
                }
                Input::Other => own_bit(),
            });
        }
        for (_, formula) in program.derived() {
            let mut watch = Watch::default();
            let mut slots = Vec::new();
            match formula {
                // What is bought must go on being followed through its ladders.
                Expr::Rung(ladder) if !matches!(origins.inputs[ladder.slot], Input::Count(_)) => {
                    watch = own_bit();
                }
                _ => formula.each_read(&mut |slot| {
                    watch |= watches.reads[slot];
                    slots.push(slot);
                }),
            }
            watches.reads.push(watch);
            watches.unvisited.push(Some(slots));
        }
        watches.find_partners(program);
        for trigger in
            program.triggers.iter().filter(|trigger| matches!(trigger.firing, Firing::Reach))
        {
            let watch = watches.of([&trigger.ready]);
            watches.triggers.insert(trigger.sets, watch);
        }
        watches
    }

    fn find_partners(&mut self, program: &Program) {
        for cycle in &program.cycles {
            let pays = cycle.pays.iter().map(|share| &share.amount);
            let all = self.of(pays.chain([&cycle.seconds, &cycle.managed]));
            self.pair(all, all);
        }
        for thing in program
            .things
            .iter()
            .filter(|thing| thing.job.as_ref().is_some_and(|job| job.is_activity))
        {
            let permit = thing.offer.iter().map(|offer| &offer.requires);
            let all = self.of(thing.earns.iter().map(|share| &share.amount).chain(permit));
            self.pair(all, all);
        }
        let roots = income_roots(program);
        self.of(roots.iter().copied());
        let is_read = program.upstream(&roots);
        let formulas = program.derived().filter(|&(slot, _)| is_read[slot]);
        for formula in formulas.map(|(_, formula)| formula).chain(roots) {
            self.mix(formula);
        }
    }

    /// What a formula goes by. The terms of a sum leave one another alone, and nothing else does.
    fn mix(&mut self, formula: &Expr) -> Watch {
        let mut all = Watch::default();
        match formula {
            Expr::Const(_) => {}
            Expr::Slot(slot) => all = self.reads[*slot],
            Expr::Rung(ladder) => all = self.reads[ladder.slot],
            Expr::Chain(first, rest) => {
                all = self.mix(first);
                for (op, operand) in rest {
                    let before = all;
                    let other = self.mix(operand);
                    all |= other;
                    match op {
                        Binary::Add | Binary::Sub => {}
                        // These part what is earned from what is drained, which seldom changes sides.
                        Binary::Max | Binary::Min if *operand == Expr::default() => {}
                        Binary::Mul => self.pair(before, other),
                        Binary::Div => self.pair(all, other),
                        _ => self.pair(all, all),
                    }
                }
            }
            Expr::If(parts) => {
                let mixed = parts.each_ref().map(|part| self.mix(part));
                mixed.iter().for_each(|&part| all |= part);
                self.pair(mixed[0], all);
            }
            Expr::Unary(op, operand) => {
                all = self.mix(operand);
                if *op != Unary::Neg {
                    self.pair(all, all);
                }
            }
        }
        all
    }

    fn pair(&mut self, some: Watch, others: Watch) {
        if some != Watch::default() && others != Watch::default() {
            some.bits().for_each(|bit| self.partners[bit] |= others);
            others.bits().for_each(|bit| self.partners[bit] |= some);
        }
    }

    /// What these formulas go by.
    pub(super) fn of<'e>(&mut self, formulas: impl IntoIterator<Item = &'e Expr>) -> Watch {
        let mut watch = Watch::default();
        let mut waiting = Vec::new();
        formulas.into_iter().for_each(|formula| formula.each_read(&mut |slot| waiting.push(slot)));
        waiting.iter().for_each(|&slot| watch |= self.reads[slot]);
        while let Some(slot) = waiting.pop() {
            match self.unvisited[slot].take() {
                Some(reads) if reads.is_empty() => self.sources.push((slot, self.reads[slot])),
                reads => waiting.extend(reads.into_iter().flatten()),
            }
        }
        watch
    }

    /// What the condition that sets an input goes by.
    pub(crate) fn of_trigger(&self, sets: Slot) -> Watch {
        self.triggers[&sets]
    }

    /// What the income that one more of a thing adds goes by.
    pub(super) fn bearing_on(&self, thing: ThingId) -> Watch {
        let mut watch = Watch::only(thing.into());
        watch |= self.partners[usize::from(thing) % BITS];
        watch
    }
}

/// What a bot reads to know its incomes and caps.
pub(super) fn income_roots(program: &Program) -> Vec<&Expr> {
    let stocks = program.stocks.iter().flat_map(|stock| [&stock.rate, &stock.cap]);
    let pays = program.cycles.iter().flat_map(|cycle| &cycle.pays);
    let shares = program.click.iter().flatten().chain(pays).map(|share| &share.amount);
    let cycles = program.cycles.iter().flat_map(|cycle| [&cycle.seconds, &cycle.managed]);
    let workers = program.things.iter().filter(|thing| thing.job.is_some());
    let others = workers
        .flat_map(|it| it.earns.iter().chain(&it.uses))
        .chain(program.things.iter().flat_map(|it| &it.sale));
    stocks.chain(shares).chain(cycles).chain(others.map(|share| &share.amount)).collect()
}
