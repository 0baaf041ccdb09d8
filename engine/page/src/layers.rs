//! The tabs as a tree of layers. It grows sideways, as a phone has little height to spare.

use clicker_compiler::diagnostics::suggest;
use clicker_compiler::model::Navigation;
use clicker_compiler::{Code, Diagnostic};
use serde::Serialize;

use super::Presenter;
use super::live::Live;
use super::tabs::Tab;
use super::tree::{self, Point};

#[derive(Serialize)]
pub(super) struct Layers {
    columns: usize,
    lanes: f64,
    /// Where the lanes begin, in the units of the lines.
    first_lane: f64,
    /// The column and the lane of each tab.
    places: Vec<(usize, f64)>,
    lines: Vec<Link>,
}

#[derive(Serialize)]
struct Link {
    /// For SVG, in which a tab has a room of 1 by 1.
    points: String,
    /// That of the tab that it leads to.
    is_shown: Option<Live>,
}

impl Presenter<'_, '_, '_> {
    pub(super) fn layers(&mut self, tabs: &[Tab]) -> Option<Layers> {
        let links = self.links_between(tabs);
        let navigation = &self.model.look.navigation;
        if navigation.value != Navigation::Tree {
            return None;
        }
        let Some(drawing) = tree::lay_out(tabs.len(), &links) else {
            let error = Diagnostic::new(
                Code::Limit,
                navigation.span,
                "there are too many tabs to draw as a tree",
            );
            return self.context.fail(error.hint("use `navigation = \"tabs\"`"));
        };
        let lines = links.iter().zip(&drawing.routes).map(|(&(_, to), route)| Link {
            points: route.iter().map(middle).collect::<Vec<_>>().join(" "),
            is_shown: tabs[to].is_shown,
        });
        let mut layers = Layers {
            columns: 0,
            lanes: 1.0,
            first_lane: 0.0,
            places: Vec::new(),
            lines: lines.collect(),
        };
        let is_linked = |tab: usize| links.iter().any(|&(from, to)| from == tab || to == tab);
        let linked =
            || (0..tabs.len()).filter(|&tab| is_linked(tab)).map(|tab| drawing.places[tab]);
        layers.columns = linked().map(|place| place.row + 1).max().unwrap_or_default();
        let across = drawing.routes.iter().flatten().map(|point| point.x);
        let first_lane = across.clone().fold(f64::MAX, f64::min);
        layers.lanes = across.fold(1.0, |lanes, x| f64::max(lanes, x - first_lane + 1.0));
        layers.first_lane = if links.is_empty() { 0.0 } else { first_lane };
        // The others fill the columns that follow.
        let lanes = layers.lanes as usize;
        let mut loose = 0;
        for (tab, place) in drawing.places.iter().enumerate() {
            if is_linked(tab) {
                layers.places.push((place.row, place.x - first_lane));
            } else {
                layers.places.push((layers.columns + loose / lanes, (loose % lanes) as f64));
                loose += 1;
            }
        }
        layers.columns += loose.div_ceil(lanes);
        Some(layers)
    }

    /// Each `(before, after)`, by the places of the tabs.
    fn links_between(&mut self, tabs: &[Tab]) -> Vec<(usize, usize)> {
        let mut links = Vec::new();
        for (to, tab) in tabs.iter().enumerate() {
            let Some(written) = self.model.tabs.get(&tab.id) else { continue };
            if !written.after.is_empty() && *self.model.look.navigation != Navigation::Tree {
                let warning = Diagnostic::new(
                    Code::Unused,
                    written.after.key,
                    "a tab's `after` shows only in a tree",
                );
                self.context.report(warning.hint("add this under [look]: navigation = \"tree\""));
            }
            for name in written.after.iter() {
                if let Some(from) = tabs.iter().position(|other| other.id == name.value) {
                    links.extend(Some((from, to)).filter(|_| from != to));
                } else if !self.model.tabs.contains_key(&name.value) {
                    let message = format!("no tab is called `{}`", name.value);
                    let hint = suggest::hint(name, tabs.iter().map(|it| &*it.id), "tabs");
                    self.context.report(
                        Diagnostic::new(Code::UnknownName, name.span, message).hint(hint.quoted()),
                    );
                }
            }
        }
        links
    }
}

fn middle(point: &Point) -> String {
    format!("{},{}", point.row as f64 + 0.5, point.x + 0.5)
}
