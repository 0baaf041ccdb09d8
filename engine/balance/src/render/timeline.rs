//! When each thing comes in one game: as a drawing, and as rows for the terminal.

use serde::Serialize;
use serde_json::{Value, json};

use super::chart::{Frame, items, time_step};

const ROW_HEIGHT: f64 = 19.0;
const LETTER_WIDTH: f64 = 6.8;
const MOST_LETTERS: usize = 24;
const MARGIN: f64 = 22.0;
const BOTTOM: f64 = 400.0;
const MOST_SLICES: f64 = 14.0;
/// In the order in which they have their pick of the room for names.
const KINDS: [&str; 7] = ["reset", "story", "purchase", "milestone", "card", "rank", "plain"];

#[derive(Serialize)]
struct Mark<'a> {
    x: f64,
    kind: &'a str,
    moment: &'a Value,
    label: Option<Label>,
}

#[derive(Serialize)]
struct Label {
    text: String,
    y: f64,
    /// Whether it stands to the left of its stem.
    is_before: bool,
}

#[derive(Serialize)]
pub(super) struct Slice<'a> {
    time: f64,
    things: Vec<&'a Value>,
    is_dull: bool,
}

/// One for a wide page, and one for a phone.
pub(super) fn drawings(game: &Value, names: &Value) -> Value {
    json!({ "wide": drawing(game, names, 980.0, 9), "narrow": drawing(game, names, 380.0, 16) })
}

/// With as many names as there is room for.
fn drawing(game: &Value, names: &Value, width: f64, most_rows: usize) -> Value {
    let frame = Frame::across(time_of(&game["finish"]), [MARGIN, width - MARGIN], BOTTOM);
    let mut marks: Vec<_> = items(&game["moments"])
        .map(|moment| Mark {
            x: frame.x(&moment["time"]),
            kind: kind_of(moment),
            moment,
            label: None,
        })
        .collect();
    marks.sort_by_key(|mark| KINDS.iter().position(|&kind| kind == mark.kind));

    let mut rows: Vec<Vec<[f64; 2]>> = vec![Vec::new(); most_rows];
    for mark in marks.iter_mut().filter(|mark| mark.kind != "plain" && mark.kind != "rank") {
        let text = short_name(mark.moment, names);
        let length = LETTER_WIDTH * text.chars().count() as f64 + 12.0;
        let is_before = mark.x + length > width;
        let [left, right] =
            if is_before { [mark.x - length, mark.x] } else { [mark.x, mark.x + length] };
        let free =
            rows.iter().position(|row| row.iter().all(|other| other[1] < left || right < other[0]));
        if let Some(row) = free {
            rows[row].push([left, right]);
            mark.label =
                Some(Label { text, y: BOTTOM - 34.0 - ROW_HEIGHT * row as f64, is_before });
        }
    }
    let used_rows = rows.iter().filter(|row| !row.is_empty()).count();
    json!({
        "width": width,
        "top": BOTTOM - 52.0 - ROW_HEIGHT * used_rows as f64,
        "axes": frame.axes(std::iter::empty()),
        "marks": marks,
        "lulls": frame.stretches(&game["lulls"]),
    })
}

fn time_of(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

/// A first purchase is named whatever it changes, since the author will look for it.
fn kind_of(moment: &Value) -> &str {
    let kind = moment["kind"].as_str().unwrap_or_default();
    if moment["is_new"] == true || kind == "purchase" { kind } else { "plain" }
}

fn short_name(moment: &Value, names: &Value) -> String {
    let name = moment["thing"].as_str().and_then(|id| names[id].as_str()).unwrap_or_default();
    let cut = if name.chars().count() > MOST_LETTERS { "…" } else { "" };
    name.chars().take(MOST_LETTERS).chain(cut.chars()).collect()
}

pub(super) fn slices(game: &Value) -> Vec<Slice<'_>> {
    let finish = time_of(&game["finish"]);
    let step = time_step(finish, MOST_SLICES);
    let mut slices = Vec::new();
    for number in 0..(finish / step).ceil() as u32 {
        let time = f64::from(number) * step;
        let things = items(&game["moments"])
            .filter(|moment| (time..time + step).contains(&time_of(&moment["time"])))
            .filter(|moment| kind_of(moment) != "plain" && moment["kind"] != "rank")
            .map(|moment| &moment["thing"]);
        let middle = time + step / 2.0;
        let is_dull = items(&game["lulls"])
            .any(|lull| (time_of(&lull[0])..time_of(&lull[1])).contains(&middle));
        slices.push(Slice { time, things: things.collect(), is_dull });
    }
    slices
}
