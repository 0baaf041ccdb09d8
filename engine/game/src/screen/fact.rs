//! The facts that a page can ask for, by name.

use strum::{EnumDiscriminants, EnumString, VariantNames};

use crate::ir::{LiveId, Share, Source};
use crate::{Rules, ThingId};

/// `cargo xtask prebuilt` gives TypeScript these names, so that `tsc` refuses any other.
#[derive(Clone, Copy, EnumDiscriminants)]
#[strum_discriminants(name(FactName), derive(EnumString, VariantNames))]
#[strum_discriminants(vis(pub(super)), strum(serialize_all = "snake_case"))]
pub(super) enum Fact {
    Amount(ThingId),
    /// What a currency's amount really changes by each second.
    Rate(ThingId),
    /// 0 for a currency that stands still, 1 for one that rises, and 2 for one that falls.
    Trend(ThingId),
    /// Of a thing, in a currency.
    Cost(ThingId, ThingId),
    /// 1 where a price is more than is held of a currency, and 2 where it is more than can be.
    Lack(ThingId, ThingId),
    Earns(ThingId, ThingId),
    Output(ThingId, ThingId),
    Units(ThingId),
    Affordable(ThingId),
    /// Whether one can be bought, whatever the chosen quantity.
    CanBuy(ThingId),
    Shown(ThingId),
    Complete(ThingId),
    ClickEarns(ThingId),
    Producing,
    Goal,
    GoalProgress,
    /// What a Buy button's purchase adds to the main currency's income.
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
    Live(LiveId),
    When(LiveId),
    Bar(LiveId),
    Clock(LiveId),
}

impl Fact {
    /// Whether reading it takes a rehearsal, which costs far more than a formula.
    pub(super) fn is_rehearsed(self, rules: &Rules) -> bool {
        match self {
            Self::Adds(_) | Self::HasGain(_) => true,
            Self::Live(live) | Self::When(live) => {
                !matches!(rules.program.live[live].source, Source::Now(_) | Source::Delivered(..))
            }
            _ => false,
        }
    }

    /// An empty `currency` means the first one that applies.
    pub(super) fn named(rules: &Rules, name: FactName, id: &str, currency: &str) -> Option<Self> {
        let thing = rules.find(id);
        let live = id
            .parse::<usize>()
            .ok()
            .filter(|&index| index < rules.program.live.len())
            .map(LiveId::from);
        let currency_in = |shares: &[Share]| match currency {
            "" => Some(shares.first().map_or(rules.main_currency(), |s| rules.currency(s.stock))),
            _ => rules.find(currency),
        };
        let currency_of_price = || currency_in(&rules.thing(thing?).offer.as_ref()?.price);
        Some(match name {
            FactName::Amount => Self::Amount(thing?),
            FactName::Rate => Self::Rate(thing?),
            FactName::Trend => Self::Trend(thing?),
            FactName::Cost => Self::Cost(thing?, currency_of_price()?),
            FactName::Lack => Self::Lack(thing?, currency_of_price()?),
            FactName::Earns => Self::Earns(thing?, currency_in(&rules.thing(thing?).earns)?),
            FactName::Output => Self::Output(thing?, currency_in(&rules.thing(thing?).earns)?),
            FactName::Units => Self::Units(thing?),
            FactName::Affordable => Self::Affordable(thing?),
            FactName::CanBuy => Self::CanBuy(thing?),
            FactName::Shown => Self::Shown(thing?),
            FactName::Complete => Self::Complete(thing?),
            FactName::ClickEarns => Self::ClickEarns(currency_in(rules.program.click.as_ref()?)?),
            FactName::Producing => Self::Producing,
            FactName::Goal => Self::Goal,
            FactName::GoalProgress => Self::GoalProgress,
            FactName::Adds => Self::Adds(thing?),
            FactName::Uses => Self::Uses(thing?, currency_in(&rules.thing(thing?).uses)?),
            FactName::Refund => Self::Refund(
                thing?,
                currency_of_price().or_else(|| currency_in(&rules.thing(thing?).sale))?,
            ),
            FactName::Sellable => Self::Sellable(thing?),
            FactName::Usable => Self::Usable(thing?),
            FactName::Automated => Self::Automated(thing?),
            FactName::Cycle => Self::Cycle(thing?),
            FactName::IsHad => Self::IsHad(thing?),
            FactName::IsFree => Self::IsFree(thing?),
            FactName::HasGain => Self::HasGain(thing?),
            FactName::Wait => Self::Wait(thing?),
            FactName::Share => Self::Share(thing?, currency_in(&rules.thing(thing?).earns)?),
            FactName::Crowd => Self::Crowd(thing?),
            FactName::Live => Self::Live(live?),
            FactName::When => Self::When(live?),
            FactName::Bar => Self::Bar(live?),
            FactName::Clock => Self::Clock(live?),
        })
    }
}
