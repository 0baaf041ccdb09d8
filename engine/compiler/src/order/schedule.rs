//! Works out what the engine must watch in order to skip ticks.
//!
//! While rates stand still, amounts and time move one way. A comparison of such a number with
//! a still one is a *gate*: it changes at most once, so what reads it counts as still.

use clicker_game::ir::{
    Binary, Expr, PRESENT_TICKS, Program, Purpose, SkipProof, Slot, TICKS, TIME, Unary,
};
use typed_index_collections::TiVec;

use super::{Folder, Ordered};
use crate::graph::{Build, chain, choose, is_comparison, number};

/// How a number moves as time passes, while every gate stays as it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trend {
    Still,
    Rising,
    OneWay,
    Restless,
}

pub(crate) struct Motion {
    trends: TiVec<Slot, Trend>,
    /// For each slot, the condition on which it really moves. An effect that reads a growing
    /// amount should slow nothing down before it is bought.
    moves_while: TiVec<Slot, Expr>,
}

pub(crate) fn schedule(ordered: &mut Ordered) -> Motion {
    let mut motion = Motion::of_inputs(&ordered.program);
    for index in 0..ordered.program.formulas.len() {
        let formula = &ordered.program.formulas[index];
        let moves_while = ordered.folder.fold(&motion.moves_while(formula));
        motion.trends.push(motion.trend(formula));
        motion.moves_while.push(ordered.keep(moves_while));
    }
    // No formula of the game reads the slots that were added for `moves_while`.
    motion.trends.resize(ordered.folder.next_slot().into(), Trend::Restless);

    let program = &ordered.program;
    let owners = program.cycles.iter().map(|cycle| &program.things[cycle.thing]);
    let owners: Vec<_> = owners.map(|owner| Expr::Slot(owner.count).truth()).collect();
    let mut roots = program.roots(Purpose::is_read_each_tick);
    roots.extend(&owners);
    ordered.program.skip_proof = motion.skip_proof(program, &ordered.folder, &roots);
    motion
}

impl Motion {
    fn of_inputs(program: &Program) -> Self {
        let mut motion = Self {
            trends: program.per_input(Trend::Still),
            moves_while: program.per_input(number(false)),
        };
        let mut set = |slot: Slot, trend, moves_while: &Expr| {
            motion.trends[slot] = trend;
            motion.moves_while[slot] = moves_while.clone();
        };
        for clock in [TIME, TICKS, PRESENT_TICKS] {
            set(clock, Trend::Rising, &number(true));
        }
        for stock in &program.stocks {
            // One that nothing flows through, such as a prestige currency, is as still as any count.
            if stock.inflow == number(0.0) && stock.outflow == number(0.0) {
                continue;
            }
            let flows = stock.inflow.clone().with(Binary::Add, stock.outflow.clone());
            set(stock.held, Trend::OneWay, &flows);
            for total in [stock.earned, stock.lifetime, stock.best] {
                set(total, Trend::Rising, &flows);
            }
        }
        motion
    }

    /// The proof that `roots` keep their values.
    pub(crate) fn skip_proof(
        &self,
        program: &Program,
        folder: &Folder,
        roots: &[&Expr],
    ) -> SkipProof {
        let mut gates = Vec::new();
        roots.iter().for_each(|root| self.collect_gates(root, &mut gates));
        let is_read = program.upstream(roots);
        for (slot, formula) in program.derived().rev().filter(|&(slot, _)| is_read[slot]) {
            match formula {
                Expr::Rung(ladder) if self.trends[ladder.slot] != Trend::Still => {
                    gates.push(Expr::Slot(slot))
                }
                _ => self.collect_gates(formula, &mut gates),
            }
        }
        let restless =
            chain(Binary::Add, roots.iter().map(|root| self.moves_while(root)).collect());
        SkipProof { gates, restless: folder.fold(&restless) }
    }

    fn collect_gates(&self, expr: &Expr, gates: &mut Vec<Expr>) {
        if let Expr::Chain(left, rest) = expr
            && let [(op, right)] = &rest[..]
            && is_comparison(*op)
            && is_gate(self.trend(left), self.trend(right))
        {
            // `==` may come true and false again, but each of its halves changes once.
            let halves = match op {
                Binary::Equal | Binary::Unequal => &[Binary::AtLeast, Binary::AtMost][..],
                _ => std::slice::from_ref(op),
            };
            gates.extend(halves.iter().map(|&op| left.clone().with(op, right.clone())));
        }
        expr.each_operand(|operand| self.collect_gates(operand, gates));
    }

    fn trend(&self, expr: &Expr) -> Trend {
        match expr {
            Expr::Const(_) | Expr::Rung(_) => Trend::Still,
            Expr::Slot(slot) => self.trends[*slot],
            Expr::Unary(op, operand) => match (op, self.trend(operand)) {
                (_, Trend::Still) => Trend::Still,
                (Unary::Floor | Unary::Ceil | Unary::Round | Unary::Sqrt, trend) => trend,
                (Unary::Neg, Trend::Rising | Trend::OneWay) => Trend::OneWay,
                // libm does not promise that its logarithms and powers never step back.
                _ => Trend::Restless,
            },
            Expr::If(parts) => match parts.each_ref().map(|part| self.trend(part)) {
                [Trend::Still, then, otherwise] => then.max(otherwise),
                _ => Trend::Restless,
            },
            Expr::Chain(first, rest) => rest
                .iter()
                .fold(self.trend(first), |left, (op, right)| combine(left, *op, self.trend(right))),
        }
    }

    fn moves_while(&self, expr: &Expr) -> Expr {
        match expr {
            _ if self.trend(expr) == Trend::Still => number(false),
            Expr::Slot(slot) => self.moves_while[*slot].clone(),
            Expr::If(parts) if self.trend(&parts[0]) == Trend::Still => {
                choose(parts[0].clone(), self.moves_while(&parts[1]), self.moves_while(&parts[2]))
            }
            _ => {
                let mut parts = Vec::new();
                expr.each_operand(|operand| parts.push(self.moves_while(operand)));
                chain(Binary::Add, parts)
            }
        }
    }
}

fn is_gate(left: Trend, right: Trend) -> bool {
    let moves_one_way = |trend| matches!(trend, Trend::Rising | Trend::OneWay);
    (left == Trend::Still && moves_one_way(right)) || (right == Trend::Still && moves_one_way(left))
}

fn combine(left: Trend, op: Binary, right: Trend) -> Trend {
    use Binary::{Add, Div, Max, Min, Mul, Sub};
    use Trend::{OneWay, Restless, Rising, Still};
    match (left, op, right) {
        (Still, _, Still) => Still,
        (Restless, ..) | (.., Restless) => Restless,
        _ if is_comparison(op) && is_gate(left, right) => Still,
        (Rising, Add | Min | Max, Rising) => Rising,
        (trend, Add | Sub | Min | Max, Still) | (Still, Add | Min | Max, trend) => trend,
        (_, Mul | Div, Still) | (Still, Mul | Sub, _) => OneWay,
        _ => Restless,
    }
}
