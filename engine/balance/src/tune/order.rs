//! The order of the author's prices, which the tuner keeps.

use clicker_compiler::pacing::Dial;

/// The dials of one section's prices in one currency, by index and in file order.
pub(super) fn ladders(dials: &[Dial]) -> Vec<Vec<usize>> {
    let mut ladders = indexmap::IndexMap::<_, Vec<usize>>::new();
    for (index, dial) in dials.iter().enumerate() {
        if let [section, _, "cost", ref currency @ ..] = dial.keys()[..] {
            ladders.entry((section, currency.first().copied())).or_default().push(index);
        }
    }
    ladders.into_values().collect()
}

/// Whether each price that was above an earlier one still is.
pub(super) fn is_kept(dials: &[Dial], values: &[f64]) -> bool {
    ladders(dials).iter().all(|ladder| {
        ladder.iter().enumerate().all(|(turn, &later)| {
            let was_below = |&&earlier: &&usize| dials[earlier].value < dials[later].value;
            ladder[..turn].iter().filter(was_below).all(|&earlier| values[earlier] < values[later])
        })
    })
}
