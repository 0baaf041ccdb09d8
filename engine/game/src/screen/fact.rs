//! The facts that a page can ask for, by name.

use crate::ir::Share;
use crate::{Rules, ThingId};

#[derive(Clone, Copy)]
pub(super) enum Fact {
    Amount(ThingId),
    Rate(ThingId),
    IsOne(ThingId),
    /// Of a thing, in a currency.
    Cost(ThingId, ThingId),
    Earns(ThingId, ThingId),
    Output(ThingId, ThingId),
    Units(ThingId),
    Affordable(ThingId),
    Shown(ThingId),
    Complete(ThingId),
    ClickEarns(ThingId),
    Producing,
    Goal,
    GoalProgress,
    /// What a Buy button's purchase adds to the main currency's rate.
    Adds(ThingId),
    HasGain(ThingId),
    IsHad(ThingId),
    Uses(ThingId, ThingId),
    Refund(ThingId, ThingId),
    Sellable(ThingId),
    Usable(ThingId),
    Automated(ThingId),
    Cycle(ThingId),
    IsFree(ThingId),
    /// The seconds until a Buy button's purchase can be afforded.
    Wait(ThingId),
    /// A generator's part in all that generators earn of a currency.
    Share(ThingId, ThingId),
    /// How many figures stand for the number owned.
    Crowd(ThingId),
    Live(usize),
    When(usize),
    Bar(usize),
    Clock(usize),
}

impl Fact {
    /// An empty `currency` means the first one that applies.
    pub(super) fn named(rules: &Rules, field: &str, id: &str, currency: &str) -> Option<Self> {
        let thing = rules.find(id);
        let live = id.parse().ok().filter(|&index| index < rules.program.live.len());
        let currency_in = |shares: &[Share]| match currency {
            "" => Some(shares.first().map_or(rules.main_currency(), |s| rules.currency(s.stock))),
            _ => rules.find(currency),
        };
        Some(match field {
            "amount" | "owned" => Self::Amount(thing?),
            "rate" => Self::Rate(thing?),
            "one" => Self::IsOne(thing?),
            "cost" => Self::Cost(thing?, currency_in(&rules.thing(thing?).offer.as_ref()?.price)?),
            "earns" => Self::Earns(thing?, currency_in(&rules.thing(thing?).earns)?),
            "output" => Self::Output(thing?, currency_in(&rules.thing(thing?).earns)?),
            "units" => Self::Units(thing?),
            "affordable" => Self::Affordable(thing?),
            "shown" => Self::Shown(thing?),
            "complete" => Self::Complete(thing?),
            "click" => Self::ClickEarns(currency_in(rules.program.click.as_ref()?)?),
            "producing" => Self::Producing,
            "goal" => Self::Goal,
            "progress" => Self::GoalProgress,
            "adds" => Self::Adds(thing?),
            "uses" => Self::Uses(thing?, currency_in(&rules.thing(thing?).uses)?),
            "refund" => {
                Self::Refund(thing?, currency_in(&rules.thing(thing?).offer.as_ref()?.price)?)
            }
            "sellable" => Self::Sellable(thing?),
            "usable" => Self::Usable(thing?),
            "automated" => Self::Automated(thing?),
            "cycle" => Self::Cycle(thing?),
            "has" => Self::IsHad(thing?),
            "free" => Self::IsFree(thing?),
            "gains" => Self::HasGain(thing?),
            "wait" => Self::Wait(thing?),
            "share" => Self::Share(thing?, currency_in(&rules.thing(thing?).earns)?),
            "crowd" => Self::Crowd(thing?),
            "live" => Self::Live(live?),
            "when" => Self::When(live?),
            "bar" => Self::Bar(live?),
            "clock" => Self::Clock(live?),
            _ => return None,
        })
    }
}
