//! Random themes that use every mechanic, and random moves on them.

use clicker_game::{Game, Num, Quantity, Rules};
use proptest::prelude::*;
use proptest::sample::select;

/// Conditions of every kind that the scheduler tells apart.
pub(crate) const CONDITIONS: &[&str] = &[
    "a >= 30",
    "a > 30",
    "a < 3",
    "b <= 1",
    "a.lifetime >= 400",
    "b.earned > 25",
    "a.best >= 90",
    "70 <= a",
    "a >= g0.cost.a",
    "a.lifetime + b.lifetime >= 250",
    "a + b >= 60 and a + b < 61",
    "a - b > 17",
    "a >= 20 and a < 20.5",
    "time == 12.3",
    "floor(a) == 44",
    "not b",
    "mod(time, 7) < 0.15 and time > 20",
    "log10(1 + a.lifetime) >= 2",
    "sqrt(a) * 3 > 25",
    "g0 >= 3 or time > 45",
    "sum(generators) >= 4",
    "clicks >= 5",
    "a.rate > 3",
    "v > 2",
    "b.short",
    "pack.since >= 7.5",
    "rush",
    "g0 >= 2.5",
    "trial.active",
    "den.level >= 3",
    "den.left < 2",
    "u0.worn",
    "pack.ago >= 40",
    "a >= mark",
    "letter.keep or folk.free >= 1",
];

/// Only `click.earns` may read a rate, so that there are no loops.
const EFFECTS: &[&str] = &[
    "g0.earns *= 2",
    "generators.earns *= 1.3",
    "g1.earns += 0.7",
    "g2.earns -= 1.1",
    "g0.earns /= 3",
    "generators.earns ^= 1.1",
    "generators.cost *= 0.9",
    "g0.cost += 2 * g1",
    "a.gain *= 1 + 0.01 * sum(generators)",
    "b.gain *= 1 + log10(1 + a)",
    "g0.earns *= if(a > 50, 3, 1)",
    "g1.earns *= if(mod(time, 10) < 5, 2, 0.5)",
    "g2.earns *= 1 + time / 100",
    "click.earns += a.rate / 10",
    "v += 1.5",
    "currencies.cap += 15.5",
    "currencies.cap *= 0.5",
    "generators.cycle /= 1.7",
    "generators.uses *= 2",
    "rush.lasts += time / 50",
    "offline.rate *= 0.37",
    "currencies.earns += 0.4",
    "den.health *= 0.5",
    "den.within += 2",
    "den.gives *= 3",
];

const EARNS: &[&str] = &[
    "0.1",
    "1.7",
    "{ g0 = 0.2 }",
    "{ b = 0.33 }",
    "{ a = 2.5, b = -0.4 }",
    "{ a = -1.3, b = 0.9 }",
    "\"0.3 * v\"",
    "\"1e305 * g0\"",
];

fn line(key: &'static str, values: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(values).prop_map(move |value| format!("{key} = {value}\n"))
}

fn quoted(key: &'static str, values: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(values).prop_map(move |value| format!("{key} = \"{value}\"\n"))
}

fn maybe(line: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::option::weighted(0.4, line).prop_map(Option::unwrap_or_default)
}

fn rarely(line: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::option::weighted(0.15, line).prop_map(Option::unwrap_or_default)
}

fn table(header: String, lines: Vec<BoxedStrategy<String>>) -> BoxedStrategy<String> {
    lines.prop_map(move |lines| format!("[{header}]\n{}\n", lines.concat())).boxed()
}

macro_rules! table {
    ($header:expr, $($line:expr),+ $(,)?) => { table($header.into(), vec![$($line.boxed()),+]) };
}

pub(crate) fn theme() -> impl Strategy<Value = String> {
    let cost = || line("cost", &["3", "7.5", "{ a = 4, b = 2 }"]);
    let mut tables = vec![
        table!("game", quoted("id", &["generated"])),
        table!("offline", quoted("limit", &["30s", "70s"])),
        table!(
            "values",
            line("v", &["1", "\"1 + g1 / 2\""]),
            line("mark", &["{ value = 20, set = { from = 1, to = 90 } }"])
        ),
        table!(
            "click",
            rarely(line("one_of", &["[{ weight = 3 }, { gives = \"random(1, 4)\" }]"]))
        ),
        table!(
            "currencies.a",
            line("start", &["0", "12", "150"]),
            line("decimals", &["0", "2"]),
            maybe(line("cap", &["60", "\"200 + time\""]))
        ),
        table!(
            "currencies.b",
            line("start", &["0", "9"]),
            maybe(line("cap", &["10", "33.3"])),
            line("sell", &["2"]),
            maybe(quoted("effect", EFFECTS)),
            maybe(line("earns", &["0.6", "-0.25", "\"g0 - folk\""])),
            maybe(line(
                "ranks",
                &[
                    "{ at = [2], then_times = 1.3, effect = \"g1.earns *= 1.1\" }",
                    "{ then_every = 2.5, effect = \"a.gain *= 1.05\" }"
                ]
            ))
        ),
        table!(
            "currencies.folk",
            line("start", &["1", "3", "5"]),
            maybe(line("cap", &["1", "6"])),
            maybe(line("earns", &["0.07", "-0.05"]))
        ),
        table!(
            "generators.job",
            line("steps", &["[1, 2]"]),
            quoted("staff", &["folk"]),
            line("earns", &["\"step * 0.7\"", "{ b = \"step / 9\" }"]),
            rarely(line("limit", &["\"g0\"", "\"3 - time / 30\""])),
            rarely(quoted("requires", CONDITIONS))
        ),
        table!(
            "challenges.trial",
            line("limit", &["1", "3"]),
            prop_oneof![quoted("reset", &["again"]), line("clears", &["[\"a\", \"story\"]"])],
            quoted("goal", CONDITIONS),
            maybe(quoted("effect", EFFECTS)),
            maybe(quoted("reward", EFFECTS)),
            maybe(line("gives", &["{ a = 9, folk = 1 }"]))
        ),
        table!(
            "story.rumour",
            quoted("when", CONDITIONS),
            maybe(line("gives", &["{ folk = -1 }"]))
        ),
        table!(
            "story.letter",
            quoted("when", CONDITIONS),
            line("choices.keep.text", &["\"Kept.\""]),
            quoted("choices.keep.effect", EFFECTS),
            line("choices.burn", &["{ cost = 2, gives = { b = 4 } }"])
        ),
        table!("currencies.hits", line("earns", &["0", "0.7", "\"g0 + g1\"", "\"clicks\""])),
        table!(
            "fights.den",
            quoted("hurt_by", &["hits"]),
            line("health", &["3", "\"2 * 1.4 ^ self.level\""]),
            line("gives", &["1", "{ b = \"random(0, 2)\" }"]),
            line("per_level", &["1", "3"]),
            line(
                "boss",
                &[
                    "{ every = 2, health = 4, within = 6 }",
                    "{ every = 3, within = 9, one_of = [{ gives = { u1 = 1 } }, {}] }"
                ]
            ),
            maybe(quoted("auto_use", CONDITIONS))
        ),
        table!(
            "slots.hand",
            line("holds", &["\"u0\"", "[\"u0\", \"u1\"]"]),
            line("size", &["1", "\"1 + (g0 > 2)\""])
        ),
        table!(
            "resets.respec",
            line("requires", &["\"u2\""]),
            line("refunds", &["true"]),
            line("clears", &["[\"u2\", \"g2\"]"]),
            maybe(quoted("includes", &["again"]))
        ),
        table!("boosts.rush", quoted("effect", EFFECTS), quoted("lasts", &["3s", "12.34s"])),
        table!(
            "events.visitor",
            line("every", &["4", "{ from = 2, to = 15 }"]),
            line("gives", &["{ rush = 1, a = 3 }"]),
            maybe(quoted("unlock", CONDITIONS))
        ),
        table!(
            "resets.again",
            line("gives", &["{ b = \"a.earned / 20\" }"]),
            line("clears", &["[\"a\", \"generators\", \"upgrades\", \"boosts\", \"den\"]"]),
            maybe(line("keeps", &["{ g1 = \"u1\" }"])),
            rarely(quoted("auto_use", &["a.earned > 70"]))
        ),
        table!(
            "actions.pack",
            cost(),
            maybe(quoted("cooldown", &["2.5s"])),
            rarely(quoted("auto_use", CONDITIONS)),
            line("draws", &["1", "3"]),
            line(
                "one_of",
                &[
                    "[{ weight = 2, gives = { u0 = 1 } }, { weight = \"a\", gives = { b = 5, g0 = -1 } }]"
                ]
            )
        ),
    ];
    for index in 0..3 {
        tables.push(table!(
            format!("generators.g{index}"),
            cost(),
            line("earns", EARNS),
            maybe(prop_oneof![
                line("uses", &["0.3", "{ b = 0.7 }", "{ a = 1, b = 0.1 }"]),
                line(
                    "cycle",
                    &[
                        "0.6",
                        "0.03",
                        "1.3\nuses = { b = 1 }",
                        "0.04\nuses = 0.5",
                        "2\none_of = [{ gives = { b = 1 } }, {}]",
                        "\"7s\"\nmanaged = \"u0 or time > 50\""
                    ]
                )
            ]),
            rarely(quoted("auto_buy", CONDITIONS)),
            rarely(quoted("requires", CONDITIONS)),
            line("sell", &["0.5"]),
            maybe(line("start", &["1", "2"])),
            maybe(line("growth", &["1", "1.07", "2"])),
            maybe(line("limit", &["4", "\"2 + u0\""])),
            maybe(line(
                "ranks",
                &[
                    "{ at = [2, 4] }",
                    "{ of = \"a.lifetime\", at = [50, 300] }",
                    "{ of = \"min(time, 90)\", then_every = 30 }"
                ]
            )),
            maybe(quoted("unlock", CONDITIONS)),
        ));
        tables.push(table!(
            format!("upgrades.u{index}"),
            cost(),
            prop_oneof![quoted("effect", EFFECTS), quoted("limit = 3\neach", EFFECTS)],
            maybe(quoted("unlock", CONDITIONS)),
            rarely(line("after", &["\"g0\"", "\"letter\"\nexcludes = \"g2\""])),
        ));
        tables.push(table!(
            format!("milestones.m{index}"),
            quoted("when", CONDITIONS),
            maybe(quoted("effect", EFFECTS)),
        ));
    }
    tables.prop_map(|tables| tables.concat())
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Wait(u64),
    Away(u64),
    Click,
    Use(&'static str),
    Sell(&'static str),
    Buy(&'static str, Quantity),
    Give(&'static str, f64),
    Assign(&'static str, u64),
    OpenPacks(u64),
    GiveUp,
    Wear(&'static str, bool),
    Set(f64),
}

pub(crate) const GOODS: &[&str] = &["g0", "g1", "g2", "u0", "u1", "u2"];

pub(crate) fn steps() -> impl Strategy<Value = Vec<Step>> {
    let quantity =
        prop_oneof![4 => (1..4_u64).prop_map(Quantity::Units), 1 => Just(Quantity::Units(30))];
    let step = prop_oneof![
        4 => (0..400_u64).prop_map(Step::Wait),
        1 => (0..100_000_u64).prop_map(Step::Away),
        2 => Just(Step::Click),
        4 => select(&["pack", "visitor", "again", "g0", "g1", "g2"][..]).prop_map(Step::Use),
        2 => select(&["trial", "letter.keep", "letter.burn", "den", "respec"][..]).prop_map(Step::Use),
        2 => (select(&["job_1", "job_2"][..]), 0..4_u64).prop_map(|(id, n)| Step::Assign(id, n)),
        1 => prop_oneof![(2..5_u64).prop_map(Step::OpenPacks), Just(Step::GiveUp)],
        1 => prop_oneof![select(GOODS).prop_map(Step::Sell), Just(Step::Sell("b")), (select(GOODS), any::<bool>()).prop_map(|(id, is_worn)| Step::Wear(id, is_worn)), (0.0..100.0).prop_map(Step::Set)],
        5 => (select(GOODS), quantity).prop_map(|(id, quantity)| Step::Buy(id, quantity)),
        1 => (select(&["a", "b", "g1", "rush"][..]), -5.0..40.0).prop_map(|(id, n)| Step::Give(id, n)),
    ];
    prop::collection::vec(step, 1..25)
}

impl Step {
    /// A refused move is part of the game too, so its outcome does not matter here.
    pub(crate) fn play(self, rules: &Rules, game: &mut Game) {
        match self {
            Self::Wait(ticks) => game.advance(ticks),
            Self::Away(ms) => game.away(ms.into()),
            Self::Click => game.click().unwrap(),
            Self::Use(id) => _ = game.act(rules.find(id).unwrap()),
            Self::Sell(id) => _ = game.sell(rules.find(id).unwrap()),
            Self::Buy(id, quantity) => _ = game.buy(rules.find(id).unwrap(), quantity),
            Self::Assign(id, workers) => _ = game.assign(rules.find(id).unwrap(), workers),
            Self::OpenPacks(count) => {
                _ = game.act_in_bulk(rules.find("pack").unwrap(), Quantity::Units(count))
            }
            Self::Wear(id, is_worn) => _ = game.set_worn(rules.find(id).unwrap(), is_worn),
            Self::Set(number) => _ = game.set_number("mark", number.into()),
            Self::GiveUp => _ = game.stop(rules.find("trial").unwrap()),
            Self::Give(id, amount) => {
                game.give(rules.find(id).unwrap(), Num::from(amount)).unwrap()
            }
        }
    }
}

/// A game that has had `steps` played on it.
pub(crate) fn played<'r>(rules: &'r Rules, steps: &[Step]) -> Game<'r> {
    let mut game = Game::new(rules, 7);
    steps.iter().for_each(|step| step.play(rules, &mut game));
    game
}
