//! The geometry of the report's charts, which have time across and a log scale up.

use clicker_game::{Num, NumberFormat, Style};
use serde_json::{Value, json};

use crate::report::clock;

const LEFT: f64 = 64.0;
const RIGHT: f64 = 944.0;
const TOP: f64 = 24.0;
const TIME_STEPS: &[f64] =
    &[10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1200.0, 1800.0, 3600.0, 7200.0, 21_600.0, 86_400.0];

struct Frame {
    seconds: f64,
    /// Powers of ten.
    low: f64,
    high: f64,
    bottom: f64,
}

fn items(list: &Value) -> impl DoubleEndedIterator<Item = &Value> + Clone {
    list.as_array().into_iter().flatten()
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

impl Frame {
    fn around(seconds: f64, powers: impl Iterator<Item = f64> + Clone, bottom: f64) -> Self {
        let low = powers.clone().reduce(f64::min).unwrap_or(0.0).floor();
        let high = powers.reduce(f64::max).unwrap_or(1.0).ceil().max(low + 1.0);
        Self { seconds: seconds.max(1.0), low, high, bottom }
    }

    fn x(&self, time: &Value) -> f64 {
        tenths(LEFT + (RIGHT - LEFT) * (time.as_f64().unwrap_or(0.0) / self.seconds).min(1.0))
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

    /// `marks` are powers of ten, each with its label.
    fn axes(&self, marks: impl Iterator<Item = (f64, String)>) -> Value {
        let step = TIME_STEPS
            .iter()
            .copied()
            .find(|step| self.seconds / step <= 9.0)
            .unwrap_or(self.seconds / 8.0);
        let times = (0..=(self.seconds / step) as u32).map(|count| f64::from(count) * step);
        json!({
            "left": LEFT, "right": RIGHT, "top": TOP, "bottom": self.bottom,
            "across": times.map(|time| json!({ "x": self.x(&time.into()), "label": clock(time) })).collect::<Value>(),
            "up": marks.map(|(power, label)| json!({ "y": self.y(Some(power)), "label": label })).collect::<Value>(),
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
    let end = bots().find_map(|(_, bot)| items(&bot["income"]).next_back()?["time"].as_f64());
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
    let stretches = |key: &str| {
        let stretches = items(&report[key]).map(|at| json!({ "x": frame.x(&at[0]), "width": tenths(frame.x(&at[1]) - frame.x(&at[0])) }));
        stretches.collect::<Value>()
    };
    let greedy = &report["bots"]["greedy"];
    let on_curve = |time: &Value| {
        let sample = items(&greedy["income"])
            .find(|sample| time.is_number() && sample["time"].as_f64() >= time.as_f64())?;
        Some(json!({ "x": frame.x(time), "y": frame.y(sample["median"].as_f64()), "time": time }))
    };
    let milestones = items(&report["timeline"]).filter(|moment| moment["kind"] == "milestone");
    let milestones = milestones.filter_map(|moment| Some(json!({ "thing": moment["thing"], "at": on_curve(&moment["bots"]["greedy"]["median"])? })));
    json!({
        "axes": frame.axes(powers.map(|power| (power, label(power)))),
        "curves": curves.collect::<Value>(),
        "previous": before.map(|income| frame.points(items(income), "median")),
        "plateaus": stretches("plateaus"),
        "walls": stretches("walls"),
        "milestones": milestones.collect::<Value>(),
        "goal": on_curve(&greedy["goal"]["median"]),
    })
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
    let dots = purchases.map(|(purchase, power)| json!({ "x": frame.x(&purchase["time"]), "y": frame.y(Some(power)), "purchase": purchase }));
    json!({
        "axes": frame.axes(marks.filter(|(power, _)| (frame.low..=frame.high).contains(power))),
        "dots": dots.collect::<Value>(),
    })
}
