//! The things of a tab that has a `view`, and the drawing of a tree.

use std::collections::HashMap;
use std::fmt::Write;

use clicker_compiler::graph::{Build, fold_in_groups, number};
use clicker_compiler::model::{Spanned, View};
use clicker_compiler::{Code, Diagnostic};
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Unary};
use serde::Serialize;
use typed_index_collections::TiSlice;

use super::Presenter;
use super::config::NodeFlag;
use super::live::Live;
use super::tabs::Shape;
use super::things::Shared;
use super::tree::{self, Drawing, Point};

/// The width and the height of one node's room, in the units of a path.
const CELL: f64 = 100.0;
/// Down its room: the middle of a node's icon, and the foot of its name.
const MIDDLE: f64 = 24.0;
const FOOT: f64 = 68.0;

#[derive(Serialize)]
pub(super) struct Node {
    thing: Shared,
    shape: Shape,
    /// For a step of a series, whose icon the other steps may share.
    numeral: Option<String>,
    /// In a grid or a tree, a sum of [`NodeFlag`]s.
    state: Option<Live>,
    /// In a tree, in rooms from the first corner.
    x: f64,
    y: usize,
}

#[derive(Serialize)]
pub(super) struct Tree {
    columns: f64,
    rows: usize,
    edges: Vec<Edge>,
    /// The paths between neighbours that exclude each other.
    rivalries: Vec<String>,
}

#[derive(Serialize)]
struct Edge {
    from: String,
    to: String,
    /// Whether it is one of an `after_any`.
    is_optional: bool,
    /// For SVG, in which a room is 100 by 100.
    path: String,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn nodes(
        &mut self,
        view: &Spanned<View>,
        members: &[(ThingId, Shape)],
        things: &TiSlice<ThingId, Shared>,
    ) -> (Vec<Node>, Option<Tree>) {
        let members =
            members.iter().filter(|(_, shape)| !matches!(shape, Shape::Gauge | Shape::Entry));
        let node = |&(id, shape): &(ThingId, Shape)| {
            let state = match view.value {
                View::Grid | View::Tree => Some(self.watch(self.state(id))),
                _ => None,
            };
            let copy = self.specs[id].key.copy().map(|copy| &self.names.copies[copy]);
            let numeral = copy.and_then(|copy| Some(copy.step.as_ref()?.numeral.clone()));
            (id, Node { thing: things[id].clone(), shape, numeral, state, x: 0.0, y: 0 })
        };
        let (ids, mut nodes): (Vec<_>, Vec<_>) = members.map(node).unzip();
        let tree = if view.value == View::Tree { self.tree(view, &ids, &mut nodes) } else { None };
        (nodes, tree)
    }

    fn state(&self, id: ThingId) -> Expr {
        let things = &self.program.things;
        let thing = &things[id];
        let count = Expr::Slot(things[id].count);
        let is_complete = count.clone().with(Binary::AtLeast, thing.limit.clone());
        let is_open = thing.offer.as_ref().map_or(count.clone(), |offer| offer.requires.clone());
        let is_open = thing
            .active
            .into_iter()
            .fold(is_open, |is_open, active| is_open.with(Binary::Or, Expr::Slot(active)));
        let rivals = self.notes.links.get(&id).into_iter().flat_map(|links| &links.excludes);
        let rivals = rivals.map(|&rival| Expr::Slot(things[rival].count)).collect();
        let is_ruled_out =
            fold_in_groups(Binary::Add, rivals, |sum| sum).with(Binary::AtLeast, number(1.0));
        let mut state = count.truth();
        for (flag, holds) in [
            (NodeFlag::Complete, is_complete),
            (NodeFlag::Barred, is_open.then(Unary::Not)),
            (NodeFlag::RuledOut, is_ruled_out),
        ] {
            state = state.with(Binary::Add, holds.with(Binary::Mul, number(f64::from(flag as u8))));
        }
        state
    }

    fn tree(&mut self, view: &Spanned<View>, ids: &[ThingId], nodes: &mut [Node]) -> Option<Tree> {
        let place_of: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
        let mut links = Vec::new();
        let mut are_optional = Vec::new();
        let mut rivals = Vec::new();
        for (to, own) in
            ids.iter().enumerate().filter_map(|(to, id)| Some((to, self.notes.links.get(id)?)))
        {
            let needed = own.after.iter().map(|from| (from, false));
            let optional =
                own.after_any.difference(&own.after).map(|from| (from, own.after_any.len() > 1));
            for (from, is_optional) in
                needed.chain(optional).filter_map(|(from, is)| Some((*place_of.get(from)?, is)))
            {
                links.push((from, to));
                are_optional.push(is_optional);
            }
            rivals
                .extend(own.excludes.iter().filter_map(|rival| Some((to, *place_of.get(rival)?))));
        }
        let Some(Drawing { places, routes, columns, rows }) = tree::lay_out(ids.len(), &links)
        else {
            let message = format!(
                "this tree is too large to draw: it has {} things and {} lines",
                ids.len(),
                links.len()
            );
            let error = Diagnostic::new(Code::Limit, view.span, message);
            return self
                .context
                .fail(error.hint("split it into several tabs, or use `view = \"grid\"`"));
        };
        for (node, place) in nodes.iter_mut().zip(&places) {
            (node.x, node.y) = (place.x, place.row);
        }
        let id = |place: usize| self.budget.copy(self.specs[ids[place]].id);
        let edges = links.iter().zip(are_optional).zip(&routes);
        let edges = edges.map(|((&(from, to), is_optional), route)| Edge {
            from: id(from),
            to: id(to),
            is_optional,
            path: path(route),
        });
        let pairs = rivals.into_iter().map(|(left, right)| (places[left], places[right]));
        let is_between = |left: Point, right: Point, other: &Point| {
            other.row == left.row && left.x < other.x && other.x < right.x
        };
        let pairs = pairs.filter(|&(left, right)| {
            left.row == right.row
                && left.x < right.x
                && !places.iter().any(|other| is_between(left, right, other))
        });
        let rivalries = pairs.map(|(left, right)| {
            format!("M{} {:.0}H{}", across(left), left.row as f64 * CELL + MIDDLE, across(right))
        });
        Some(Tree { columns, rows, edges: edges.collect(), rivalries: rivalries.collect() })
    }
}

fn across(point: Point) -> f64 {
    ((point.x + 0.5) * CELL).round()
}

/// Straight down through each row, behind the name, and bending only between rows.
fn path(route: &[Point]) -> String {
    let top = |point: Point| point.row as f64 * CELL;
    let mut path = String::new();
    for (place, &point) in route.iter().enumerate() {
        let x = across(point);
        let bend = top(point) - (CELL - FOOT) / 2.0;
        _ = match place.checked_sub(1).map(|before| route[before]) {
            None => write!(path, "M{x} {}", top(point) + MIDDLE),
            Some(before) if before.x == point.x => write!(path, "V{}", top(point) + MIDDLE),
            Some(before) => {
                let foot = top(before) + FOOT;
                let from = across(before);
                write!(
                    path,
                    "V{foot}C{from} {bend} {x} {bend} {x} {}V{}",
                    top(point),
                    top(point) + MIDDLE
                )
            }
        };
    }
    path
}
