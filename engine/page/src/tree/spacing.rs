//! Spaces each row, so that each point is as near as it can be to the middle of its neighbours.

use super::Layered;

const ROUNDS: usize = 12;
/// The room that a passing line takes, where a node takes 1.
const LINE_WIDTH: f64 = 0.25;
/// Places are multiples of this, so that what is nearly in line is quite in line.
const GRAIN: f64 = 0.125;

/// How far across each point is. No row is wider than the widest must be, since a phone scrolls it.
pub(super) fn space(graph: &Layered, rows: &[Vec<usize>]) -> Vec<f64> {
    let width = |point: usize| if point < graph.nodes { 1.0 } else { LINE_WIDTH };
    // The least distance of each point from the first of its row.
    let mut offsets = vec![0.0; graph.row_of.len()];
    for pair in rows.iter().flat_map(|row| row.windows(2)) {
        offsets[pair[1]] = offsets[pair[0]] + (width(pair[0]) + width(pair[1])) / 2.0;
    }
    let span = |row: &[usize]| row.last().map_or(0.0, |&last| offsets[last]);
    let widest = rows.iter().map(|row| span(row)).fold(0.0, f64::max);
    let mut across = offsets.clone();
    for row in rows {
        row.iter().for_each(|&point| across[point] += (widest - span(row)) / 2.0);
    }
    // Parents last go over their children, and then the lines below them are straightened.
    for round in 0..=ROUNDS {
        let is_downward = round % 2 == 0;
        let (first, second) =
            if is_downward { (&graph.above, &graph.below) } else { (&graph.below, &graph.above) };
        for step in 0..rows.len() {
            let row = &rows[if is_downward { step } else { rows.len() - 1 - step }];
            let wanted = row.iter().map(|&point| {
                let neighbours =
                    if first[point].is_empty() { &second[point] } else { &first[point] };
                neighbours.iter().map(|&other| across[other]).sum::<f64>() / neighbours.len() as f64
                    - offsets[point]
            });
            for (&point, shift) in row.iter().zip(nearest_rising(wanted.collect())) {
                across[point] = offsets[point]
                    + ((shift / GRAIN).round() * GRAIN).clamp(0.0, widest - span(row));
            }
        }
    }
    across
}

/// The list that never falls and is nearest to `wanted`: each run that would fall takes its mean.
fn nearest_rising(wanted: Vec<f64>) -> Vec<f64> {
    let mut runs: Vec<(f64, usize)> = Vec::new();
    for value in wanted {
        let mut sum = value;
        let mut count = 1;
        while let Some((before, length)) =
            runs.pop_if(|(before, length)| *before / *length as f64 > sum / count as f64)
        {
            (sum, count) = (sum + before, count + length);
        }
        runs.push((sum, count));
    }
    runs.into_iter()
        .flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count))
        .collect()
}
