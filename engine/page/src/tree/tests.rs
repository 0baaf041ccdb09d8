use super::{Drawing, lay_out};

fn crossings(drawing: &Drawing) -> usize {
    let lines: Vec<_> = drawing.routes.iter().flat_map(|route| route.windows(2)).collect();
    let crossed = |a: &&[super::Point]| {
        lines.iter().filter(|b| a[0].row == b[0].row && a[0].x < b[0].x && a[1].x > b[1].x).count()
    };
    lines.iter().map(crossed).sum()
}

/// Rows whose lines can be drawn with no crossing, with the nodes then numbered at random.
fn flat_graph(luck: &mut fastrand::Rng) -> (usize, Vec<(usize, usize)>) {
    let (mut above, mut links) = (0..1, Vec::new());
    for _ in 0..luck.usize(2..10) {
        let row = above.end..above.end + luck.usize(1..9);
        let (mut from, mut to) = (above.start, row.start);
        links.push((from, to));
        while to + 1 < row.end {
            let steps = [(0, 1), (1, 1), (1, 0)][luck.usize(..3)];
            (from, to) = ((from + steps.0).min(above.end - 1), to + steps.1);
            links.push((from, to));
        }
        above = row;
    }
    let mut numbers: Vec<_> = (0..above.end).collect();
    luck.shuffle(&mut numbers);
    links.dedup();
    luck.shuffle(&mut links);
    (above.end, links.into_iter().map(|(from, to)| (numbers[from], numbers[to])).collect())
}

#[test]
fn lines_that_need_not_cross_do_not() {
    let mut luck = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (nodes, links) = flat_graph(&mut luck);
        assert_eq!(crossings(&lay_out(nodes, &links).unwrap()), 0, "{links:?}");
    }
}

#[test]
fn in_any_graph_nodes_keep_apart_and_lines_pass_beside_them() {
    let mut luck = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let nodes = luck.usize(2..16);
        let mut links: Vec<_> =
            (0..luck.usize(..20)).map(|_| (luck.usize(..nodes), luck.usize(..nodes))).collect();
        links.retain(|(from, to)| from != to);
        let drawing = lay_out(nodes, &links).unwrap();
        let passings: Vec<_> =
            drawing.routes.iter().flat_map(|route| &route[1..route.len() - 1]).collect();
        for (node, place) in drawing.places.iter().enumerate() {
            assert!(place.x >= 0.0 && place.x + 1.0 <= drawing.columns && place.row < drawing.rows);
            let is_within = |other: &super::Point, gap| {
                other.row == place.row && (other.x - place.x).abs() < gap
            };
            assert!(!drawing.places[..node].iter().any(|other| is_within(other, 1.0)), "{links:?}");
            assert!(!passings.iter().any(|other| is_within(other, 0.6)), "{links:?}");
        }
    }
}
