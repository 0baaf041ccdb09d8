//! The geometry of the report's charts, which have time across.

use clicker_game::{Num, NumberFormat, Style};
use serde_json::{Value, json};

use crate::report::clock;

const LEFT: f64 = 64.0;
const RIGHT: f64 = 944.0;
const TOP: f64 = 24.0;
const TIME_STEPS: &[f64] = &[
    10.0,
    30.0,
    60.0,
    120.0,
    300.0,
    600.0,
    1200.0,
    1800.0,
    HOUR,
    2.0 * HOUR,
    6.0 * HOUR,
    DAY,
    2.0 * DAY,
    7.0 * DAY,
    14.0 * DAY,
];
const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
/// The room that a label on the axis of time needs.
const LABEL_WIDTH: f64 = 80.0;

pub(super) struct Frame {
    seconds: f64,
    left: f64,
    right: f64,
    /// Powers of ten.
    low: f64,
    high: f64,
    bottom: f64,
}

pub(super) fn items(list: &Value) -> impl DoubleEndedIterator<Item = &Value> + Clone {
    list.as_array().into_iter().flatten()
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

/// A round time that goes into `seconds` at most so often.
pub(super) fn time_step(seconds: f64, most: f64) -> f64 {
    TIME_STEPS.iter().copied().find(|step| seconds / step <= most).unwrap_or(seconds / most)
}

impl Frame {
    /// One that has only time.
    pub(super) fn across(seconds: f64, [left, right]: [f64; 2], bottom: f64) -> Self {
        Self { seconds: seconds.max(1.0), left, right, low: 0.0, high: 1.0, bottom }
    }

    fn around(seconds: f64, powers: impl Iterator<Item = f64> + Clone, bottom: f64) -> Self {
        let low = powers.clone().reduce(f64::min).unwrap_or(0.0).floor();
        let high = powers.reduce(f64::max).unwrap_or(1.0).ceil().max(low + 1.0);
        Self { low, high, ..Self::across(seconds, [LEFT, RIGHT], bottom) }
    }

    pub(super) fn x(&self, time: &Value) -> f64 {
        let share = (time.as_f64().unwrap_or(0.0) / self.seconds).min(1.0);
        tenths(self.left + (self.right - self.left) * share)
    }

    /// No income at all is drawn on the floor.
    fn y(&self, power: Option<f64>) -> f64 {
        let share = (power.unwrap_or(self.low) - self.low) / (self.high - self.low);
        tenths(self.bottom - (self.bottom - TOP) * share)
    }

    fn points<'a>(&self, samples: impl Iterator<Item = &'a Value>, key: &str) -> String {
        let samples = samples.filter(|sample| sample["time"].as_f64() <= Some(self.seconds));
        samples
            .map(|sample| format!("{},{} ", self.x(&sample["time"]), self.y(sample[key].as_f64())))
            .collect()
    }

    pub(super) fn stretches(&self, list: &Value) -> Value {
        let stretch = |at: &Value| {
            let x = self.x(&at[0]);
            let length = at[1].as_f64().zip(at[0].as_f64()).map(|(end, start)| end - start);
            json!({ "x": x, "width": tenths(self.x(&at[1]) - x), "length": length })
        };
        items(list).map(stretch).collect()
    }

    /// `marks` are powers of ten, each with its label.
    pub(super) fn axes(&self, marks: impl Iterator<Item = (f64, String)>) -> Value {
        let step = time_step(self.seconds, (self.right - self.left) / LABEL_WIDTH);
        let times = (0..=(self.seconds / step) as u32).map(|count| f64::from(count) * step);
        let across = times.map(|time| json!({ "x": self.x(&time.into()), "label": clock(time) }));
        let up = marks.map(|(power, label)| json!({ "y": self.y(Some(power)), "label": label }));
        json!({
            "left": self.left, "right": self.right, "top": TOP, "bottom": self.bottom,
            "across": across.collect::<Value>(),
            "up": up.collect::<Value>(),
        })
    }
}

pub(super) fn income(report: &Value, previous: Option<&Value>, format: &NumberFormat) -> Value {
    let bots = || report["bots"].as_object().into_iter().flatten();
    let before = previous.map(|previous| &previous["bots"]["greedy"]["income"]);
    let samples =
        bots().map(|(_, bot)| &bot["income"]).chain(before).flat_map(items).collect::<Vec<_>>();
    let powers = samples
        .iter()
        .flat_map(|sample| [&sample["low"], &sample["high"]])
        .filter_map(Value::as_f64);
    let ends = bots().filter_map(|(_, bot)| items(&bot["income"]).next_back()?["time"].as_f64());
    let end = ends.reduce(f64::max);
    let frame = Frame::around(end.unwrap_or_default(), powers, 380.0);

    let step = ((frame.high - frame.low) / 9.0).ceil();
    let powers = (0..)
        .map(|count| frame.low + f64::from(count) * step)
        .take_while(|&power| power <= frame.high);
    let label = |power: f64| {
        format.show(Num::from(10.0).pow(power.into()).unwrap_or_default(), Style::Rate)
    };
    let curves = bots().rev().map(|(name, bot)| {
        let samples = items(&bot["income"]);
        let band =
            frame.points(samples.clone(), "high") + &frame.points(samples.clone().rev(), "low");
        json!({ "bot": name, "line": frame.points(samples, "median"), "band": band })
    });
    let greedy = &report["bots"]["greedy"];
    let on_curve = |time: &Value| {
        let sample = items(&greedy["income"])
            .find(|sample| time.is_number() && sample["time"].as_f64() >= time.as_f64())?;
        Some(json!({ "x": frame.x(time), "y": frame.y(sample["median"].as_f64()), "time": time }))
    };
    let milestones = items(&report["timeline"]).filter(|moment| moment["kind"] == "milestone");
    let milestones = milestones.filter_map(|moment| {
        let at = on_curve(&moment["bots"]["greedy"]["median"])?;
        Some(json!({ "thing": moment["thing"], "at": at }))
    });
    json!({
        "axes": frame.axes(powers.map(|power| (power, label(power)))),
        "curves": curves.collect::<Value>(),
        "previous": before.map(|income| frame.points(items(income), "median")),
        "plateaus": frame.stretches(&report["plateaus"]),
        "walls": frame.stretches(&report["walls"]),
        "milestones": milestones.collect::<Value>(),
        "goal": on_curve(&greedy["goal"]["median"]),
    })
}

/// A player's curve, drawn as greedy's is.
pub(super) fn player_income(
    player: &Value,
    previous: Option<&Value>,
    format: &NumberFormat,
) -> Value {
    let alone = |player| json!({ "bots": { "greedy": player } });
    income(&alone(player), previous.map(alone).as_ref(), format)
}

pub(super) fn payback(report: &Value) -> Value {
    let power = |seconds: f64| Num::from(seconds.clamp(1.0, 1e6)).log10().map(Num::to_f64);
    let purchases = items(&report["purchases"])
        .filter_map(|purchase| Some((purchase, power(purchase["payback"].as_f64()?)?)));
    let end =
        items(&report["purchases"]).next_back().and_then(|purchase| purchase["time"].as_f64());
    let frame =
        Frame::around(end.unwrap_or_default(), purchases.clone().map(|(_, power)| power), 220.0);
    let marks = [1.0, 10.0, 60.0, 600.0, 3600.0, 36_000.0]
        .into_iter()
        .filter_map(|seconds| Some((power(seconds)?, clock(seconds))));
    let dots = purchases.map(|(purchase, power)| {
        let x = frame.x(&purchase["time"]);
        json!({ "x": x, "y": frame.y(Some(power)), "purchase": purchase })
    });
    json!({
        "axes": frame.axes(marks.filter(|(power, _)| (frame.low..=frame.high).contains(power))),
        "dots": dots.collect::<Value>(),
    })
}
