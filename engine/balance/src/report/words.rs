//! How the report says things.

use clicker_compiler::pacing::Rule;
use clicker_compiler::spelling::name_from;
use clicker_game::ThingId;

use crate::Bot;
use crate::play::{Shop, Who, seconds};

const DAY_HOURS: u64 = 24;
/// A longer list of things is cut short.
const MOST_LISTED: usize = 6;

/// A time as people say it: `4.5s`, `2min 10s`, `2h 05min` or `3d 04h`.
pub(crate) fn clock(seconds: f64) -> String {
    let [whole, minutes, hours] = [1.0, 60.0, 3600.0].map(|unit| (seconds / unit).round() as u64);
    match whole {
        ..10 => format!("{}s", (seconds * 10.0).round() / 10.0),
        10..=90 => format!("{whole}s"),
        _ if minutes >= DAY_HOURS * 60 && hours % DAY_HOURS == 0 => {
            format!("{}d", hours / DAY_HOURS)
        }
        _ if minutes >= DAY_HOURS * 60 => {
            format!("{}d {:02}h", hours / DAY_HOURS, hours % DAY_HOURS)
        }
        _ if minutes >= 120 && minutes % 60 == 0 => format!("{}h", minutes / 60),
        _ if minutes >= 120 => format!("{}h {:02}min", minutes / 60, minutes % 60),
        _ if whole >= 600 || whole % 60 == 0 => format!("{minutes}min"),
        _ => format!("{}min {}s", whole / 60, whole % 60),
    }
}

/// A time with nothing rounded away: `11min 58.5s`.
fn exact_clock(seconds: f64) -> String {
    let mut left = (seconds * 100.0).round() as u64;
    let mut parts = Vec::new();
    for (unit, length) in [("d", 8_640_000), ("h", 360_000), ("min", 6_000)] {
        if left >= length {
            parts.push(format!("{}{unit}", left / length));
        }
        left %= length;
    }
    if left > 0 || parts.is_empty() {
        parts.push(format!("{}s", left as f64 / 100.0));
    }
    parts.join(" ")
}

pub(super) fn at(ticks: u64) -> String {
    clock(seconds(ticks))
}

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Time,
    Times,
    Share,
    Things,
}

impl Unit {
    pub(super) fn of(rule: Rule) -> Self {
        match rule {
            Rule::Dominance | Rule::Lead => Self::Times,
            Rule::OutOfReach => Self::Things,
            _ if rule.is_a_share() => Self::Share,
            _ => Self::Time,
        }
    }

    pub(super) fn say(self, value: f64) -> String {
        match self {
            Self::Time => clock(value),
            Self::Times => format!("{value:.2}×"),
            Self::Share => format!("{:.0}%", value * 100.0),
            Self::Things if value == 0.0 => "none".into(),
            Self::Things => format!("{value} thing{}", if value == 1.0 { "" } else { "s" }),
        }
    }

    pub(super) fn say_exactly(self, value: f64) -> String {
        let digits = |number: f64| (number * 1e5).round() / 1e5;
        match self {
            Self::Time => exact_clock(value),
            Self::Times => format!("{}×", digits(value)),
            Self::Share => format!("{}%", (value * 1e5).round() / 1e3),
            Self::Things => self.say(value),
        }
    }
}

pub(super) fn about_rule(rule: Rule) -> &'static str {
    match rule {
        Rule::FirstPurchase => "the wait for the first purchase",
        Rule::FirstNovelty => "the wait for a second kind of thing",
        Rule::FirstChoice => "the wait until there are two things to choose from",
        Rule::DeadTime => "the longest with nothing affordable, in the first 30min",
        Rule::DeadTimeLate => "the same from 30min to the goal",
        Rule::Dominance => "how much later the slower of greedy and cheapest finishes",
        Rule::OutOfReach => "what is for sale, and cannot be bought before the ending",
        Rule::Doubling => "the longest wait for income to double",
        Rule::Novelty => "the longest stretch with nothing new",
        Rule::LongestWait => "the longest gap between purchases",
        Rule::Lead => "how far cheapest falls behind greedy on the way",
        Rule::EmptyVisits => "the visits with nothing to buy",
        Rule::WastedAway => "the time away that is lost to the offline limit or full stores",
    }
}

impl Shop<'_> {
    /// The id by which an author finds a thing, with its name if that is another word.
    pub(crate) fn call(&self, thing: ThingId) -> String {
        let id = self.rules.id(thing);
        let name = self.title(thing);
        if name == name_from(id) { format!("`{id}`") } else { format!("{name} (`{id}`)") }
    }

    /// As players see it.
    pub(super) fn title(&self, thing: ThingId) -> String {
        self.pacing.names[thing].replace(|c: char| c.is_control() || c == '`', " ")
    }

    pub(crate) fn name_of(&self, who: Who) -> &str {
        match who {
            Who::Bot(bot) => bot.name(),
            Who::Player(place) => &self.pacing.players[place].name,
        }
    }

    /// At the start of a sentence.
    pub(super) fn subject(&self, who: Who) -> String {
        match who {
            Who::Bot(bot) => name_from(bot.name()),
            Who::Player(_) => format!("The {} player", self.name_of(who)),
        }
    }

    pub(super) fn about(&self, who: Who) -> String {
        match who {
            Who::Bot(Bot::Greedy) => "buys what pays back soonest, and plans for the goal".into(),
            Who::Bot(Bot::Cheapest) => "buys the cheapest thing as soon as it can".into(),
            Who::Bot(Bot::Random) => {
                "picks something within three minutes' reach, and saves for it".into()
            }
            Who::Bot(Bot::Idle) => "only clicks".into(),
            Who::Player(place) => {
                let player = &self.pacing.players[place];
                let visits = player.visits;
                let plural = if player.visits == 1 { "" } else { "s" };
                let first = Some(player.first_stay).filter(|&first| first != player.stay);
                let first = first.map(|first| format!(", and {} at the first", clock(first)));
                format!(
                    "makes {visits} visit{plural} a day of {}{}",
                    clock(player.stay),
                    first.unwrap_or_default()
                )
            }
        }
    }
}

/// "a, b and c", cut short when it is long.
pub(crate) fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().checked_sub(MOST_LISTED).filter(|&more| more > 0);
    let mut items: Vec<_> = items.take(MOST_LISTED).collect();
    items.extend(more.map(|more| format!("{more} more")));
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_else(|| "nothing".into()),
    }
}
