//! Says why each thing that no play can reach is out of reach.

use std::collections::HashMap;

use clicker_game::ThingId;
use clicker_game::ir::{Kind, Program, StockId, Thing};

use super::reach::{Agenda, Reach, TooMuchWork};
use crate::diagnostics::Context;
use crate::lower::Draft;
use crate::{Code, Diagnostic};

/// Past this many, the author has enough to be going on with.
const MOST_REPORTED: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Block {
    Unearned,
    Locked,
    Unreached,
    /// Its `requires` never holds.
    Barred,
    Ungiven,
    /// For want of the currency with this stock.
    TooDear(StockId),
}

impl Reach<'_> {
    fn block(&self, thing: &Thing) -> Option<Block> {
        let is_had = !self.ranges.get(thing.count).is_zero();
        match thing.kind {
            Kind::Currency if !is_had => Some(Block::Unearned),
            _ if is_had && thing.kind != Kind::Currency => None,
            _ if !self.is_unlocked(thing) => Some(Block::Locked),
            Kind::Milestone | Kind::Story | Kind::Fight => Some(Block::Unreached),
            Kind::Challenge if self.can_buy(thing) => Some(Block::Unreached),
            Kind::Boost => Some(Block::Ungiven),
            _ if self.ranges.eval(&thing.offer.as_ref()?.requires).is_zero() => Some(Block::Barred),
            _ => self.shortfall(&thing.offer.as_ref()?.price).map(Block::TooDear),
        }
    }

    /// Whether a block would stand even here, where everything else can be had.
    fn confirms(&self, thing_id: ThingId, block: Block) -> bool {
        let thing = &self.program.things[thing_id];
        let never_fires = |slot| {
            let mut triggers = self.program.triggers.iter();
            triggers.any(|trigger| {
                Some(trigger.sets) == slot && self.ranges.eval(&trigger.ready).is_zero()
            })
        };
        match block {
            Block::Barred => thing
                .offer
                .as_ref()
                .is_some_and(|offer| self.ranges.eval(&offer.requires).is_zero()),
            Block::Unearned | Block::Ungiven => {
                let gives_it =
                    |giver| self.gifts(giver).into_iter().any(|gift| std::ptr::eq(gift, thing));
                thing.stock.is_none_or(|stock| !self.is_earned(stock))
                    && !self.program.things.iter().any(gives_it)
            }
            Block::Locked => never_fires(thing.unlocked),
            Block::Unreached => never_fires(Some(thing.count)),
            Block::TooDear(_) => {
                thing.offer.as_ref().is_some_and(|offer| self.shortfall(&offer.price).is_some())
            }
        }
    }

    /// Reports each block, and then looks past it, so that what merely follows from it is spared.
    pub(super) fn report(
        mut self,
        context: &mut Context,
        draft: &Draft,
        everything: &Self,
    ) -> Result<(), TooMuchWork> {
        let mut agenda = Agenda::new(self.program);
        self.grow(&mut agenda)?;
        let things = &self.program.things;
        let goods = || things.iter_enumerated().filter(|(_, thing)| thing.offer.is_some());
        if let Some((first, _)) =
            goods().find(|(_, thing)| matches!(self.block(thing), Some(Block::TooDear(_))))
            && !goods().any(|(_, thing)| self.can_buy(thing))
        {
            let span = draft.specs[first].span_of(draft.specs[first].cost());
            let warning = Diagnostic::new(
                Code::NeverAffordable,
                span,
                "the player can never afford anything",
            );
            context.report(warning.hint(
                "let clicks earn this currency, or give it a `start` that pays for something",
            ));
            return Ok(());
        }
        let mut confirmed = HashMap::new();
        for _ in 0..MOST_REPORTED {
            let blocks = things
                .iter_enumerated()
                .filter_map(|(thing_id, thing)| Some((thing_id, self.block(thing)?)));
            let is_want =
                |block| matches!(block, Block::Unearned | Block::Ungiven | Block::TooDear(_));
            let mut blocks: Vec<_> = blocks.take(1000).collect();
            blocks.sort_by_cached_key(|&(thing_id, block)| {
                let known = confirmed.entry((thing_id, block));
                (!*known.or_insert_with(|| everything.confirms(thing_id, block)), is_want(block))
            });
            let Some(&(thing_id, block)) = blocks.first() else { break };
            context.report(describe(draft, self.program, thing_id, block));
            self.assume(&things[thing_id]);
            self.grow(&mut agenda)?;
        }
        Ok(())
    }
}

fn describe(draft: &Draft, program: &Program, thing_id: ThingId, block: Block) -> Diagnostic {
    let spec = draft.specs[thing_id];
    let id = spec.id;
    let impossible = "look for a number past a limit, or for things that wait for one another";
    match block {
        Block::Unearned => {
            let mut jobs = program.things.iter().filter_map(|thing| thing.job.as_ref());
            let hint = match jobs.any(|job| job.staff == thing_id) {
                true => "jobs need workers: add `start = 1`, or let an action give some".into(),
                false => format!("name it in a generator or in [click]: earns = {{ {id} = 1 }}"),
            };
            Diagnostic::new(Code::NeverEarned, spec.key, format!("nothing ever earns `{id}`"))
                .hint(hint)
        }
        Block::Locked => Diagnostic::new(
            Code::NeverUnlocks,
            spec.span_of(spec.common().unlock.as_ref()),
            format!("`{id}` can never unlock"),
        )
        .hint(impossible),
        Block::Unreached => Diagnostic::new(
            Code::NeverUnlocks,
            spec.span_of(spec.when()),
            match spec.kind() {
                Kind::Story => format!("`{id}` can never be told"),
                Kind::Fight => format!("no foe of `{id}` can ever fall"),
                Kind::Challenge => format!("`{id}` can never be completed"),
                _ => format!("`{id}` can never be reached"),
            },
        )
        .hint(impossible),
        Block::Barred => Diagnostic::new(
            Code::NeverUnlocks,
            spec.requires()
                .map(|requires| requires.span)
                .or(spec.access().map(|access| access.after.span))
                .unwrap_or(spec.span),
            format!("what `{id}` requires can never hold"),
        )
        .hint(impossible),
        Block::Ungiven => {
            Diagnostic::new(Code::NeverEarned, spec.key, format!("nothing ever starts `{id}`"))
                .hint(format!("name it in an action or an event: gives = {{ {id} = 1 }}"))
        }
        Block::TooDear(stock) => {
            let currency = draft.specs[program.stocks[stock].thing].id;
            Diagnostic::new(
                Code::NeverAffordable,
                spec.span_of(spec.cost()),
                format!("the player can never afford `{id}`"),
            )
            .hint(format!("there is never that much of `{currency}`"))
        }
    }
}
