//! Lowers one thing, whatever its section.

use clicker_game::ir::{self, Expr, Kind};
use clicker_game::{Num, ThingId};

use super::Lowered;
use crate::diagnostics::Context;
use crate::graph::{Build, number};
use crate::model::{Currency, Section};
use crate::names::Property;
use crate::{Code, Diagnostic};

impl Lowered<'_> {
    pub(super) fn thing(&mut self, context: &mut Context, thing: ThingId) -> ir::Thing {
        let spec = self.specs[thing];
        let mut earns = Vec::new();
        let mut uses = Vec::new();
        let mut cycle = None;
        if let Some(generator) = spec.generator() {
            if let Some(amount) = &generator.earns {
                earns = self.earns(context, thing.into(), amount);
            }
            uses = self.uses(context, thing, generator);
            cycle = self.cycle(context, thing, generator, &earns, &uses);
        }
        if let Section::Currency(currency) = spec.section
            && let Some(written) = &currency.earns
        {
            earns = self.own_earnings(context, thing.into(), written);
        }
        // A series has none of these keys left, and a choice's are reported with the story.
        if let Some(key) = spec
            .common()
            .series
            .keys()
            .next()
            .filter(|_| spec.kind() != Kind::Choice && !spec.is_damaged)
        {
            let error = Diagnostic::new(Code::BadValue, key, "only a series has `names`");
            context.report(error.hint("add `for` or `steps`, or write one `name`"));
        }
        ir::Thing {
            id: spec.id.into(),
            was: spec.common().was.iter().map(|former| former.value.clone()).collect(),
            kind: spec.kind(),
            hidden: spec.common().hidden,
            is_secret: spec.milestone().is_some_and(|milestone| milestone.secret),
            is_ending: spec.milestone().is_some_and(|milestone| milestone.ending),
            count: self.names[thing].slot(Property::Own),
            bought: self.names[thing].slot(Property::Bought),
            stock: self.stock_of.get(&thing).copied(),
            earns,
            uses,
            cycle,
            limit: self.limit(context, thing),
            start: self.number_or(context, thing, spec.start(), 0.0),
            offer: self.offer(context, thing),
            ranks: self.ranks(context, thing),
            sale: self.sale(context, thing),
            refunds: matches!(spec.section, Section::Reset(reset) if reset.refunds),
            active: self.names[thing].find(Property::Active),
            // These are filled in once the thing is in the program.
            outcome: ir::Outcome::default(),
            fight: None,
            equipment: None,
            unlocked: None,
            progress: Expr::default(),
            running: None,
            timing: None,
            automation: None,
            clears: Vec::new(),
            ends: Vec::new(),
            told: None,
            job: None,
            receipts: Vec::new(),
        }
    }

    fn sale(&mut self, context: &mut Context, thing: ThingId) -> Vec<ir::Share> {
        let Section::Currency(Currency { sell: Some(sell), .. }) = self.specs[thing].section else {
            return Vec::new();
        };
        let shares = self.never_negative(context, thing, Property::Sell, sell);
        if shares.iter().any(|share| Some(&share.stock) == self.stock_of.get(&thing)) {
            let error = Diagnostic::new(
                Code::BadValue,
                sell.span,
                format!("`{}` would be sold for itself", self.specs[thing].id),
            );
            context.report(error.hint("name what it fetches, as in: sell = { coins = 14 }"));
        }
        shares
    }

    fn limit(&mut self, context: &mut Context, thing: ThingId) -> Expr {
        let spec = self.specs[thing];
        let default = match spec.kind() {
            Kind::Upgrade | Kind::Milestone | Kind::Boost => Num::ONE,
            Kind::Challenge | Kind::Story | Kind::Choice => Num::ONE,
            Kind::Currency
            | Kind::Generator
            | Kind::Action
            | Kind::Event
            | Kind::Reset
            | Kind::Fight => Num::MAX,
        };
        let base = self.number_or(context, thing, spec.limit(), default);
        let bound = Property::bound_of(spec.kind());
        let Some(&target) = self.names[thing].entries(bound).first() else { return base };
        // An untouched limit stays a constant, by which the page tells a line from a single upgrade.
        let fixed = base.constant().filter(|_| !self.has_effects(thing, target));
        let slot = self.target(thing, bound, base, spec.limit().map(|limit| limit.span));
        fixed.map_or(slot, |limit| number(limit.max(Num::ZERO)))
    }
}
