//! The one walk over a program's *roots*: the formulas that stand outside the sheet.
//!
//! It names every field, so a new one does not compile until it is given a [`Purpose`], and a
//! new purpose does not until each question below has an answer for it.

use super::{
    Automation, Choice, Clear, Cycle, Equipment, Expr, Fight, Firing, Geometric, Gift, Goal, Job,
    Live, Offer, Outcome, Program, Ranks, Recipe, Setting, Share, SkipProof, Source, Stock, Thing,
    ThingId, Timer, Timing, Trigger,
};

/// What a root is for, and whose it is.
#[derive(Clone, Copy)]
pub struct Root {
    pub purpose: Purpose,
    /// `None` for one of the whole game.
    pub thing: Option<ThingId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// How a stock or a cycle moves in the coming tick.
    Flow,
    /// Whether the coming tick has anything else to do.
    Alarm,
    /// Part of the proof that ticks can be skipped.
    Gate,
    /// What a click earns.
    Click,
    /// Whether a boost ends, or an event comes or goes.
    Timer,
    /// Whether an unlock, a milestone, a rank or an automation acts.
    Trigger,
    Price,
    /// A price before it is rounded.
    ExactPrice,
    /// A `requires` or a limit.
    Permit,
    /// Whether time allows a thing to be used.
    Rest,
    /// What an outcome gives, and how likely that is.
    Gift,
    /// Any other number that the player gains by, such as a duration or what a reset keeps.
    Benefit,
    Start,
    Refund,
    /// What one unit earns or uses. The flows have that in them already.
    PerUnit,
    /// How near a milestone or a rank is.
    Progress,
    /// What only the page shows.
    Live,
}

impl Purpose {
    /// Whether every tick reads it, so that no skip may pass a change in it.
    pub fn is_read_each_tick(self) -> bool {
        use Purpose::*;
        match self {
            Flow | Alarm => true,
            // An alarm stands for each timer and trigger.
            Timer | Trigger => false,
            Gate | Click | Price | ExactPrice | Permit | Rest | Gift | Benefit => false,
            Start | Refund | PerUnit | Progress | Live => false,
        }
    }

    /// Whether it can open or bar a move while nothing fires, so that a bot must keep looking.
    pub fn can_open_a_move(self) -> bool {
        use Purpose::*;
        match self {
            Permit | Rest => true,
            // A bot reads prices when it plans.
            Price | ExactPrice => false,
            Flow | Alarm | Gate | Click | Timer | Trigger | Gift | Benefit => false,
            Start | Refund | PerUnit | Progress | Live => false,
        }
    }

    /// Whether a change in it can put its thing within the player's reach.
    pub fn can_bring_within_reach(self) -> bool {
        use Purpose::*;
        match self {
            Flow | Trigger | Price | Permit | Gift => true,
            // Time passes in any game.
            Timer | Rest => false,
            Alarm | Gate | Click | ExactPrice | Benefit | Start | Refund | PerUnit => false,
            Progress | Live => false,
        }
    }

    /// Whether a thing is worth having for being read by it.
    pub fn bears_on_progress(self) -> bool {
        use Purpose::*;
        match self {
            Flow | Click | Timer | Price | Permit | Gift | Benefit => true,
            // That depends on what comes of the trigger.
            Trigger | Alarm => false,
            Gate | ExactPrice | Rest | Start | Refund | PerUnit | Progress | Live => false,
        }
    }
}

/// One body for the walk that reads and the one that rewrites.
macro_rules! walk {
    ($program:expr, $visit:expr, $unbox:ident) => {{
        use Purpose as For;
        let Program {
            id: _,
            mechanics: _,
            format: _,
            inputs: _,
            formulas: _,
            by_id: _,
            main_stock: _,
            automated: _,
            purchases: _,
            forks: _,
            things,
            stocks,
            cycles,
            timers,
            click,
            triggers,
            due,
            due_among,
            busy,
            skip_proof: SkipProof { gates, restless },
            offline_limit,
            offline_rate,
            live,
            goals,
            settings,
        } = $program;

        for (index, thing) in things.into_iter().enumerate() {
            let mut visit =
                |purpose, root| $visit(Root { purpose, thing: Some(index.into()) }, root);
            let Thing {
                id: _,
                was: _,
                kind: _,
                hidden: _,
                is_secret: _,
                is_ending: _,
                count: _,
                bought: _,
                unlocked: _,
                stock: _,
                cycle: _,
                active: _,
                ends: _,
                told: _,
                receipts: _,
                job,
                start,
                limit,
                progress,
                earns,
                uses,
                running,
                clears,
                timing,
                automation,
                ranks,
                offer,
                outcome: Outcome { gives, one_of, draws, rolls: _ },
                fight,
                equipment,
                sale,
                refunds: _,
            } = thing;
            if let Some(Fight {
                stock: _,
                cleared: _,
                kills: _,
                has_fallen_back: _,
                foe_since: _,
                level,
                health,
                is_boss,
                per_level,
                seconds_left,
            }) = fight.$unbox()
            {
                [level, health, is_boss, per_level]
                    .into_iter()
                    .for_each(|it| visit(For::Benefit, it));
                visit(For::Live, seconds_left);
            }
            if let Some(Equipment { slot: _, place: _, next_place }) = equipment {
                visit(For::Start, next_place);
            }
            for Share { stock: _, amount } in sale {
                visit(For::Gift, amount);
            }
            visit(For::Start, start);
            visit(For::Permit, limit);
            visit(For::Progress, progress);
            for Share { stock: _, amount } in earns.into_iter().chain(uses) {
                visit(For::PerUnit, amount);
            }
            running.into_iter().for_each(|units| visit(For::PerUnit, units));
            if let Some(Job { staff: _, is_activity: _, available }) = job {
                visit(For::Permit, available);
            }
            for Clear { thing: _, is_kept } in clears {
                visit(For::Benefit, is_kept);
            }
            if let Some(Timing { used_at: _, unplayed: _, visits: _, length, is_rested }) = timing {
                visit(For::Benefit, length);
                visit(For::Rest, is_rested);
            }
            if let Some(Automation { is_off: _, is_available, ready }) = automation {
                visit(For::Benefit, is_available);
                visit(For::Trigger, ready);
            }
            if let Some(Ranks { counted, last, next }) = ranks {
                [counted, last, next].into_iter().for_each(|mark| visit(For::Progress, mark));
            }
            if let Some(Offer { price, requires, sell, paid: _, geometric }) = offer {
                visit(For::Permit, requires);
                sell.into_iter().for_each(|share| visit(For::Refund, share));
                for Share { stock: _, amount } in price {
                    visit(For::Price, amount);
                }
                if let Some(Geometric { growth: _, exact }) = geometric {
                    exact.into_iter().for_each(|price| visit(For::ExactPrice, price));
                }
            }
            visit(For::Gift, draws);
            for Gift { thing: _, amount } in gives {
                visit(For::Gift, amount);
            }
            for Choice { weight, gives } in one_of {
                visit(For::Gift, weight);
                for Gift { thing: _, amount } in gives {
                    visit(For::Gift, amount);
                }
            }
        }

        let mut visit = |purpose, thing, root| $visit(Root { purpose, thing }, root);
        for stock in stocks {
            let Stock {
                decimals: _,
                held: _,
                earned: _,
                lifetime: _,
                best: _,
                short: _,
                thing,
                inflow,
                outflow,
                cap,
                is_short,
                rate,
                income,
                flow,
            } = stock;
            [income, flow].into_iter().for_each(|shown| visit(For::Live, Some(*thing), shown));
            for formula in [inflow, outflow, cap, is_short] {
                visit(For::Flow, Some(*thing), formula);
            }
            visit(For::Benefit, Some(*thing), rate);
        }
        for Setting { id: _, chosen: _, is_chosen: _, value, from, to } in settings {
            [value, from, to].into_iter().for_each(|number| visit(For::Start, None, number));
        }
        for Cycle { thing, seconds, managed, pays, recipe } in cycles {
            if let Some(Recipe { batch: _, taken: _, supplied }) = recipe {
                visit(For::PerUnit, Some(*thing), supplied);
            }
            visit(For::Flow, Some(*thing), seconds);
            visit(For::Flow, Some(*thing), managed);
            for Share { stock: _, amount } in pays {
                visit(For::Benefit, Some(*thing), amount);
            }
        }
        for Timer { thing, ready } in timers {
            visit(For::Timer, Some(*thing), ready);
        }
        for Trigger { thing, sets: _, ready, firing } in triggers {
            visit(For::Trigger, Some(*thing), ready);
            match firing {
                Firing::Rank(value) | Firing::Adjust(value) => {
                    visit(For::Trigger, Some(*thing), value)
                }
                Firing::Unlock
                | Firing::Reach
                | Firing::Kill
                | Firing::FallBack
                | Firing::Supply => {}
            }
        }
        for Share { stock: _, amount } in click.into_iter().flatten() {
            visit(For::Click, None, amount);
        }
        due_among.into_iter().for_each(|any| visit(For::Trigger, None, any));
        [due, busy, restless].into_iter().for_each(|alarm| visit(For::Alarm, None, alarm));
        gates.into_iter().for_each(|gate| visit(For::Gate, None, gate));
        visit(For::Benefit, None, offline_limit);
        visit(For::Benefit, None, offline_rate);
        for Goal { milestone, is_in_view } in goals {
            visit(For::Live, Some(*milestone), is_in_view);
        }
        for Live { source, figure: _, cases: _ } in live {
            match source {
                Source::Now(formula) | Source::After(_, formula) => visit(For::Live, None, formula),
                Source::Change(_, _, formula) | Source::Missing(_, formula) => {
                    visit(For::Live, None, formula)
                }
                Source::Gift(..) | Source::Delivered(..) => {}
            }
        }
    }};
}

impl Program {
    pub fn each_root<'a>(&'a self, mut visit: impl FnMut(Root, &'a Expr)) {
        walk!(self, visit, as_deref);
    }

    pub fn each_root_mut(&mut self, mut visit: impl FnMut(Root, &mut Expr)) {
        walk!(self, visit, as_deref_mut);
    }

    /// The roots whose purposes are wanted.
    pub fn roots(&self, is_wanted: impl Fn(Purpose) -> bool) -> Vec<&Expr> {
        let mut roots = Vec::new();
        self.each_root(|root, formula| {
            if is_wanted(root.purpose) {
                roots.push(formula);
            }
        });
        roots
    }
}
