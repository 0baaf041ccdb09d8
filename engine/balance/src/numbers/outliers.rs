//! Prices that are far out of line with those beside them, as after a slip of some zeros.

use clicker_game::ThingId;
use clicker_game::ir::Kind;

use super::{Number, Source};

/// Well-paced games differ from their own trend by up to half of this.
const FAR: f64 = 30.0;
/// Less is needed where a generator also costs more than the next, or less than the last.
const FAR_AND_OUT_OF_ORDER: f64 = 8.0;
/// From one generator's payback to the next's, at most.
const STEEPEST_TREND: f64 = 4.0;

#[derive(Clone)]
pub(crate) struct Outlier {
    pub(crate) thing: ThingId,
    pub(crate) price: Number,
    /// The price that would be in line.
    pub(crate) likely: f64,
    /// Between these it would be in order.
    pub(crate) range: [f64; 2],
    /// By what factor it is beyond all that would be in line.
    excess: f64,
}

impl Outlier {
    pub(crate) fn is_out_of_order(&self) -> bool {
        !(self.range[0]..=self.range[1]).contains(&self.price.value)
    }

    /// Those that are in order, from the likeliest outwards.
    pub(crate) fn prices_to_try(&self, source: Source) -> Vec<f64> {
        let main = source.theme.rules().main_currency();
        let mut prices = vec![self.likely];
        for step in 1..=8 {
            for way in [-1.0, 1.0] {
                let price = source
                    .rounded_price(main, self.likely * libm::exp(way * 0.25 * f64::from(step)));
                if price > self.range[0] && price < self.range[1] && !prices.contains(&price) {
                    prices.push(price);
                }
            }
        }
        prices
    }
}

impl Source<'_> {
    /// Each price of a thing, less one to four zeros. A side currency has no trend to go by.
    pub(crate) fn with_fewer_zeros(self, thing: ThingId) -> Vec<(Number, f64)> {
        let mut lower = Vec::new();
        for factor in [1e1, 1e2, 1e3, 1e4] {
            for (currency, price) in self.prices(thing).into_iter().filter(|(_, it)| !it.is_fixed) {
                let value = self.rounded_price(currency, price.value / factor);
                lower.push((price, value));
            }
        }
        lower
    }

    /// In each section the worst one, since beside it its neighbours look odd too.
    pub(crate) fn outliers(self) -> Vec<Outlier> {
        let generators = self.ladder(Kind::Generator).into_iter();
        let (generators, earnings): (Vec<_>, Vec<_>) = generators
            // A cycle's or a limited generator's payback is of another kind.
            .filter(|&(thing, _)| self.thing(thing).cycle.is_none())
            .filter(|&(thing, _)| !self.writer.has(&self.path(thing, &["growth"])))
            .filter_map(|(thing, price)| Some(((thing, price), self.main_earnings(thing)?.value)))
            .unzip();
        let upgrades = self.ladder(Kind::Upgrade);
        let odd_generators =
            (0..generators.len()).filter_map(|it| odd_generator(&generators, &earnings, it));
        let odd_upgrades = (0..upgrades.len()).filter_map(|index| odd_upgrade(&upgrades, index));
        let mut outliers: Vec<_> =
            worst(odd_generators).into_iter().chain(worst(odd_upgrades)).collect();
        for outlier in &mut outliers {
            outlier.likely = self.rounded_price(self.theme.rules().main_currency(), outlier.likely);
        }
        outliers
    }
}

fn worst(outliers: impl Iterator<Item = Outlier>) -> Option<Outlier> {
    outliers.filter(|it| !it.price.is_fixed).max_by(|a, b| a.excess.total_cmp(&b.excess))
}

/// Goes by the seconds that each takes to pay for itself.
fn odd_generator(ladder: &[(ThingId, Number)], earnings: &[f64], index: usize) -> Option<Outlier> {
    let payback = |offset: isize| {
        let other = index.checked_add_signed(offset)?;
        Some(ladder.get(other)?.1.value / earnings[other])
    };
    let trend = |earlier: f64, later: f64| (later / earlier).clamp(1.0, STEEPEST_TREND);
    let (likely, [least, most]) = match (payback(-1), payback(1)) {
        (Some(before), Some(after)) => {
            (libm::sqrt(before * after), [before.min(after), before.max(after)])
        }
        (Some(before), None) => {
            (before * trend(payback(-2)?, before), [before, before * STEEPEST_TREND])
        }
        (None, Some(after)) => (after / trend(after, payback(2)?), [after / STEEPEST_TREND, after]),
        (None, None) => return None,
    };
    let own = payback(0)?;
    let outlier = outlier(ladder, index, likely * earnings[index], (own / most).max(least / own));
    Some(outlier)
        .filter(|it| it.excess > if it.is_out_of_order() { FAR_AND_OUT_OF_ORDER } else { FAR })
}

/// A cheap one among dear ones is often meant, and the last has nothing to go by.
fn odd_upgrade(ladder: &[(ThingId, Number)], index: usize) -> Option<Outlier> {
    let after = ladder.get(index + 1)?.1.value;
    let before = index.checked_sub(1).map_or(after / 100.0, |before| ladder[before].1.value);
    let near = ladder
        .iter()
        .enumerate()
        .filter(|&(other, _)| other != index && other.abs_diff(index) <= 2);
    let dearest = near.map(|(_, (_, price))| price.value).fold(0.0, f64::max);
    let outlier =
        outlier(ladder, index, libm::sqrt(before * after), ladder[index].1.value / dearest);
    Some(outlier).filter(|it| it.excess > FAR)
}

fn outlier(ladder: &[(ThingId, Number)], index: usize, likely: f64, excess: f64) -> Outlier {
    let before = index.checked_sub(1).map_or(0.0, |before| ladder[before].1.value);
    let after = ladder.get(index + 1).map_or(f64::INFINITY, |(_, price)| price.value);
    let (thing, price) = ladder[index].clone();
    Outlier { thing, price, likely, range: [before.min(after), before.max(after)], excess }
}
