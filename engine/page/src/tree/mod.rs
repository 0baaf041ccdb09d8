//! Lays a tree out in rows, by the method of Sugiyama: each node goes below those that it comes
//! after, each row is ordered so that few lines cross, and then each is spaced.
//!
//! The crates that do this give no routes for edges, or differ from run to run.

mod order;
mod spacing;

/// Nodes, and the places where a line passes a row. Ordering takes the square of a row's lines.
const MOST_POINTS: usize = 2_000;
/// Nodes with no line go underneath, in rows of at least this many.
const LEAST_COLUMNS: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    /// In the widths of a node, from the first.
    pub(super) x: f64,
    pub(super) row: usize,
}

pub(super) struct Drawing {
    pub(super) places: Vec<Point>,
    /// For each link, a point in every row from its upper end to its lower.
    pub(super) routes: Vec<Vec<Point>>,
    pub(super) columns: f64,
    pub(super) rows: usize,
}

/// A graph in which each line joins neighbouring rows. Its first points are the nodes.
struct Layered {
    nodes: usize,
    row_of: Vec<usize>,
    above: Vec<Vec<usize>>,
    below: Vec<Vec<usize>>,
}

/// Each link is `(before, after)`. `None` if there is too much to draw.
pub(super) fn lay_out(nodes: usize, links: &[(usize, usize)]) -> Option<Drawing> {
    if nodes.max(links.len()) > MOST_POINTS {
        return None;
    }
    let (sorted, links) = without_circles(nodes, links);
    let row_of = assign_rows(&sorted, &links);
    let passings: usize = links.iter().map(|&(from, to)| row_of[to] - row_of[from] - 1).sum();
    if nodes + passings > MOST_POINTS {
        return None;
    }
    let none = vec![Vec::new(); nodes + passings];
    let mut graph = Layered { nodes, row_of, above: none.clone(), below: none };
    let routes: Vec<_> = links.iter().map(|&(from, to)| graph.route(from, to)).collect();

    let rows = order::order(&graph);
    let across = spacing::space(&graph, &rows);
    let point = |point: usize| Point { x: across[point], row: graph.row_of[point] };
    let mut drawing = Drawing {
        places: (0..nodes).map(point).collect(),
        routes: routes.into_iter().map(|route| route.into_iter().map(point).collect()).collect(),
        columns: rows.iter().flatten().map(|&point| across[point] + 1.0).fold(1.0, f64::max),
        rows: rows.len(),
    };
    drawing.add_loose(&(0..nodes).filter(|&node| graph.is_loose(node)).collect::<Vec<_>>());
    Some(drawing)
}

impl Layered {
    fn route(&mut self, from: usize, to: usize) -> Vec<usize> {
        let first = self.row_of.len();
        self.row_of.extend(self.row_of[from] + 1..self.row_of[to]);
        let route: Vec<_> =
            [from].into_iter().chain(first..self.row_of.len()).chain([to]).collect();
        for pair in route.windows(2) {
            self.below[pair[0]].push(pair[1]);
            self.above[pair[1]].push(pair[0]);
        }
        route
    }

    fn is_loose(&self, point: usize) -> bool {
        self.above[point].is_empty() && self.below[point].is_empty()
    }
}

impl Drawing {
    fn add_loose(&mut self, loose: &[usize]) {
        let columns = self.columns.max(LEAST_COLUMNS.min(loose.len() as f64));
        let shift = (columns - self.columns) / 2.0;
        self.places
            .iter_mut()
            .chain(self.routes.iter_mut().flatten())
            .for_each(|point| point.x += shift);
        self.columns = columns;
        for row in loose.chunks(columns as usize) {
            let margin = (columns - row.len() as f64) / 2.0;
            for (place, &node) in row.iter().enumerate() {
                self.places[node] = Point { x: margin + place as f64, row: self.rows };
            }
            self.rows += 1;
        }
    }
}

/// The nodes in an order that every link follows, and the links, some turned round for that.
/// `after_any` may well go in a circle.
fn without_circles(nodes: usize, links: &[(usize, usize)]) -> (Vec<usize>, Vec<(usize, usize)>) {
    let mut waiting_for = vec![0; nodes];
    let mut opened = vec![false; nodes];
    links.iter().for_each(|&(_, to)| waiting_for[to] += 1);
    let mut sorted = Vec::new();
    let mut turn = vec![None; nodes];
    while let Some(next) = (0..nodes)
        .filter(|&node| turn[node].is_none())
        .min_by_key(|&node| (waiting_for[node] > 0, waiting_for[node] > 0 && !opened[node]))
    {
        turn[next] = Some(sorted.len());
        sorted.push(next);
        for &(_, to) in links.iter().filter(|&&(from, _)| from == next) {
            (waiting_for[to], opened[to]) = (waiting_for[to] - 1, true);
        }
    }
    let downward =
        |&(from, to): &(usize, usize)| if turn[from] < turn[to] { (from, to) } else { (to, from) };
    (sorted, links.iter().map(downward).collect())
}

/// Each node is as high as it can be, but a root is just above the first that needs it.
fn assign_rows(sorted: &[usize], links: &[(usize, usize)]) -> Vec<usize> {
    let mut rows = vec![0; sorted.len()];
    for &node in sorted {
        rows[node] = links
            .iter()
            .filter(|link| link.1 == node)
            .map(|link| rows[link.0] + 1)
            .max()
            .unwrap_or(0);
    }
    for root in sorted.iter().copied().filter(|&node| links.iter().all(|link| link.1 != node)) {
        rows[root] = links
            .iter()
            .filter(|link| link.0 == root)
            .map(|link| rows[link.1] - 1)
            .min()
            .unwrap_or(0);
    }
    rows
}

#[cfg(test)]
mod tests;
