//! Orders each row so that few lines cross. With no reason to do otherwise, it keeps file order.

use super::Layered;

const SWEEPS: usize = 8;
/// Further starts, shuffled by a fixed seed, are tried while they take fewer comparisons than this.
const MOST_WORK: usize = 20_000_000;
const MOST_STARTS: usize = 200;

type Rows = Vec<Vec<usize>>;

struct Orderer<'g> {
    graph: &'g Layered,
    rows: Rows,
    /// Each point's place in its row.
    places: Vec<usize>,
    work: usize,
}

/// The points of each row, but for the nodes that have no line.
pub(super) fn order(graph: &Layered) -> Rows {
    let mut orderer =
        Orderer { graph, rows: Vec::new(), places: vec![0; graph.row_of.len()], work: 0 };
    let mut luck = fastrand::Rng::with_seed(1);
    let mut best: Option<(usize, Rows)> = None;
    for start in 0..MOST_STARTS {
        orderer.begin(&mut |points| {
            if start > 0 {
                points.sort_by_cached_key(|_| luck.u32(..))
            }
        });
        for sweep in 0..SWEEPS {
            let crossings = orderer.crossings();
            if best.as_ref().is_none_or(|(fewest, _)| crossings < *fewest) {
                best = Some((crossings, orderer.rows.clone()));
            }
            if crossings == 0 || orderer.work > MOST_WORK {
                return best.unwrap_or_default().1;
            }
            orderer.sweep(sweep % 2 == 0);
            orderer.swap_neighbours();
        }
    }
    best.unwrap_or_default().1
}

impl Orderer<'_> {
    /// Depth first, which leaves no crossing where nothing comes after two things.
    fn begin(&mut self, shuffle: &mut dyn FnMut(&mut [usize])) {
        let graph = self.graph;
        let mut unvisited: Vec<_> = (0..graph.nodes)
            .rev()
            .filter(|&node| graph.above[node].is_empty() && !graph.is_loose(node))
            .collect();
        shuffle(&mut unvisited);
        let mut is_placed = vec![false; self.places.len()];
        self.rows.clear();
        while let Some(point) = unvisited.pop() {
            if std::mem::replace(&mut is_placed[point], true) {
                continue;
            }
            let row = graph.row_of[point];
            self.rows.resize(self.rows.len().max(row + 1), Vec::new());
            self.places[point] = self.rows[row].len();
            self.rows[row].push(point);
            let from = unvisited.len();
            unvisited.extend(graph.below[point].iter().rev());
            shuffle(&mut unvisited[from..]);
        }
    }

    /// Sorts each row by the mean place of each point's neighbours in the row before.
    fn sweep(&mut self, is_downward: bool) {
        let neighbours = if is_downward { &self.graph.above } else { &self.graph.below };
        for step in 1..self.rows.len() {
            let row = if is_downward { step } else { self.rows.len() - 1 - step };
            let row = &mut self.rows[row];
            let places = &mut self.places;
            let mean = |&point: &usize| {
                neighbours[point].iter().map(|&other| places[other]).sum::<usize>() as f64
                    / neighbours[point].len() as f64
            };
            let mut pulled: Vec<_> =
                row.iter().copied().filter(|&point| !neighbours[point].is_empty()).collect();
            pulled.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
            // A point with no neighbour there stays where it is.
            row.iter_mut()
                .filter(|point| !neighbours[**point].is_empty())
                .zip(pulled)
                .for_each(|(slot, point)| *slot = point);
            row.iter().enumerate().for_each(|(place, &point)| places[point] = place);
        }
    }

    fn swap_neighbours(&mut self) {
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) && self.work <= MOST_WORK {
            for row in 0..self.rows.len() {
                for place in 1..self.rows[row].len() {
                    let left = self.rows[row][place - 1];
                    let right = self.rows[row][place];
                    if self.between(right, left) < self.between(left, right) {
                        self.rows[row].swap(place - 1, place);
                        self.places.swap(left, right);
                        has_improved = true;
                    }
                }
            }
        }
    }

    /// How often the lines of two points cross while they are in this order.
    fn between(&mut self, left: usize, right: usize) -> usize {
        let graph = self.graph;
        self.on_one_side(&graph.above[left], &graph.above[right])
            + self.on_one_side(&graph.below[left], &graph.below[right])
    }

    fn on_one_side(&mut self, of_left: &[usize], of_right: &[usize]) -> usize {
        self.work += 1 + of_left.len() * of_right.len();
        let crossed =
            |&a: &usize| of_right.iter().filter(|&&b| self.places[a] > self.places[b]).count();
        of_left.iter().map(crossed).sum()
    }

    fn crossings(&mut self) -> usize {
        let graph = self.graph;
        let mut count = 0;
        for row in self.rows.clone() {
            for (place, &left) in row.iter().enumerate() {
                for &right in &row[place + 1..] {
                    count += self.on_one_side(&graph.below[left], &graph.below[right]);
                }
            }
        }
        count
    }
}
