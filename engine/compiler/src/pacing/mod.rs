//! Reads `[balance]` into what the bots and the tuner need.

mod dials;
mod players;
mod rule;
mod traits;

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashSet};

use clicker_game::ir::{Binary, Expr};
use clicker_game::{Num, ThingId};
use typed_index_collections::TiVec;

pub use crate::model::Manner;
pub use dials::Dial;
pub use players::{Player, WAKING_SECONDS};
pub use rule::{Limit, Rule};
pub use traits::{InSeries, Influence, Traits};

use crate::diagnostics::Context;
use crate::graph::{Build, chain};
use crate::lower::Lowered;
use crate::model::{self, Number, OrFalse, Spanned, Spec, Table};
use crate::names::EntityId;
use crate::order::Folder;
use crate::syntax::spelling::name_from;
use crate::syntax::{Node, Written};
use crate::{Code, Diagnostic, Span};

const LONGEST_DURATION: f64 = 30.0 * 86_400.0;

/// How a theme wants to be paced. Times are in seconds.
#[derive(Clone)]
pub struct Pacing {
    pub duration: f64,
    pub seeds: u64,
    pub clicks_per_second: f64,
    /// `goal`, or else the ending: its words and its condition.
    pub goal: Option<(String, Expr)>,
    /// For the bots that never leave.
    pub checks: Checks,
    pub players: Vec<Player>,
    pub never: HashSet<ThingId>,
    pub habits: Habits,
    /// Those whose numbers are the author's to change.
    pub fixed: HashSet<ThingId>,
    pub dials: Vec<Dial>,
    /// Whether `[balance.tune]` chose those.
    pub has_own_dials: bool,
    pub traits: TiVec<ThingId, Traits>,
    /// What the page calls each thing.
    pub names: TiVec<ThingId, String>,
}

/// Things that are bought, used or entered as soon as a condition holds, and at no other time.
pub type Habits = BTreeMap<ThingId, Expr>;

/// What a bot's or a player's games are held to.
#[derive(Clone)]
pub struct Checks {
    pub rules: Vec<(Rule, Limit)>,
    pub targets: Vec<Target>,
}

#[derive(Clone)]
pub struct Target {
    pub text: String,
    pub condition: Expr,
    pub window: [f64; 2],
}

impl Pacing {
    pub(crate) fn fold(&mut self, folder: &Folder) {
        let habits = self.players.iter_mut().map(|player| &mut player.habits);
        for condition in habits.chain([&mut self.habits]).flat_map(Habits::values_mut) {
            *condition = folder.fold(condition);
        }
        let checks = self.players.iter_mut().map(|player| &mut player.checks);
        let targets = checks.chain([&mut self.checks]).flat_map(|checks| &mut checks.targets);
        let conditions = targets.map(|target| &mut target.condition);
        for condition in conditions.chain(self.goal.iter_mut().map(|(_, goal)| goal)) {
            *condition = folder.fold(condition);
        }
    }
}

pub(crate) fn pacing(
    context: &mut Context,
    balance: &model::Balance,
    root: &Node,
    lowered: &mut Lowered,
) -> Pacing {
    let never =
        balance.never.iter().flat_map(|name| lowered.things_named(context, name, name.span));
    let never = never.collect();
    let fixed =
        balance.fixed.iter().flat_map(|name| lowered.things_named(context, name, name.span));
    let fixed: HashSet<_> = fixed.collect();
    let traits = traits::of_things(lowered);
    let name = |spec: &Spec| match &spec.common().name {
        Some(name) => name.value.clone(),
        None => name_from(spec.id),
    };
    let names = lowered.specs.iter().map(name).collect();
    let mut reader = PacingReader { context, lowered };
    let duration = balance.duration.as_ref().and_then(|time| reader.duration(time));
    let goal = match &balance.goal {
        Some(goal) => Some((goal.to_string(), reader.condition(goal, goal.span))),
        None => reader.ending(),
    };
    let habits = reader.habits(&balance.habits);
    let mut players = reader.players(&balance.players);
    for player in &mut players {
        for (&thing, condition) in &habits {
            player.habits.entry(thing).or_insert_with(|| condition.clone());
        }
    }
    Pacing {
        duration: duration.unwrap_or(if players.is_empty() {
            80.0 * 60.0
        } else {
            14.0 * 86_400.0
        }),
        seeds: balance.seeds.as_ref().map_or(20, |seeds| seeds.value as u64),
        clicks_per_second: balance.clicks_per_second.as_ref().map_or(2.0, |speed| speed.value),
        goal,
        checks: reader.checks(&balance.targets, rule::of_bots(&balance.rules)),
        players,
        never,
        habits,
        dials: reader.dials(balance, root, &fixed),
        has_own_dials: !balance.tune.is_empty(),
        fixed,
        traits,
        names,
    }
}

struct PacingReader<'a, 'f, 'm> {
    context: &'a mut Context<'f>,
    lowered: &'a mut Lowered<'m>,
}

impl PacingReader<'_, '_, '_> {
    fn condition(&mut self, text: &str, span: Span) -> Expr {
        let written = Written::in_string(text, span);
        let holds = self.lowered.formulas().resolve(self.context, None, written, |r| r.formula());
        holds.unwrap_or_default().truth()
    }

    fn habits(&mut self, written: &Table<model::Formula>) -> Habits {
        let mut habits = Habits::new();
        for (name, when) in written {
            let condition = self.condition(when, when.span);
            let mut things = self.lowered.things_named(self.context, name, when.key);
            let named = things.len();
            things.retain(|&id| {
                let thing = &self.lowered.program.things[id];
                !thing.hidden && (thing.offer.is_some() || thing.equipment.is_some())
            });
            if things.is_empty() && named > 0 {
                let error = Diagnostic::new(
                    Code::BadValue,
                    when.key,
                    format!("a player cannot buy, use or enter `{name}`"),
                );
                self.context.report(error.hint("a habit is for something that has a button"));
            }
            habits.extend(things.into_iter().map(|thing| (thing, condition.clone())));
        }
        habits
    }

    fn duration(&mut self, written: &Spanned<Number>) -> Option<f64> {
        let seconds = self.fixed(written)?;
        if !(60.0..=LONGEST_DURATION).contains(&seconds) {
            let message = "`duration` is from 1 minute to 30 days, and a bare number is seconds";
            let error = Diagnostic::new(Code::BadValue, written.span, message);
            self.context.report(error.hint("for example: duration = \"80min\""));
        }
        Some(seconds)
    }

    fn ending(&self) -> Option<(String, Expr)> {
        let endings: Vec<_> =
            self.lowered.program.things.iter().filter(|thing| thing.is_ending).collect();
        let words = endings.iter().map(|ending| &*ending.id).collect::<Vec<_>>().join(" or ");
        let reached = endings.iter().map(|ending| Expr::Slot(ending.count).truth());
        if !endings.is_empty() { Some((words, chain(Binary::Or, reached.collect()))) } else { None }
    }

    /// A number that reads nothing and is not negative.
    fn fixed(&mut self, written: &Spanned<impl Borrow<Number>>) -> Option<f64> {
        let known = self.context.diagnostics.len();
        let value =
            self.lowered.formulas().number(self.context, EntityId::Offline, written).constant();
        // A broken formula stands as some number, which is not the author's to answer for.
        if self.context.diagnostics[known..].iter().any(Diagnostic::is_error) {
            return None;
        }
        value.filter(|value| !value.is_negative()).map(Num::to_f64).or_else(|| {
            let message = "this must be a fixed number, and not negative";
            let error = Diagnostic::new(Code::BadValue, written.span, message);
            self.context.fail(error.hint("write a number, or a time such as \"90s\""))
        })
    }

    fn pair(&mut self, list: &Spanned<Vec<Spanned<Number>>>, example: &str) -> Option<[f64; 2]> {
        match list.iter().map(|value| self.fixed(value)).collect::<Option<Vec<_>>>()?[..] {
            [low, high] if low <= high => Some([low, high]),
            _ if list.is_damaged => None,
            _ => {
                let message = "this must be two numbers, the lower one first";
                let error = Diagnostic::new(Code::BadValue, list.span, message);
                self.context.fail(error.hint(format!("for example: {example}")))
            }
        }
    }

    fn checks(
        &mut self,
        targets: &Table<Vec<Spanned<Number>>>,
        rules: Vec<rule::Setting>,
    ) -> Checks {
        let targets = targets.iter().filter_map(|(text, window)| {
            let condition = self.condition(text, window.key);
            let window = self.pair(window, r#"["1min", "3min"]"#)?;
            Some(Target { text: text.clone(), condition, window })
        });
        let targets = targets.collect();
        let rules = rules.into_iter().map(|setting| (setting.0, self.limit(setting)));
        Checks { rules: rules.collect(), targets }
    }

    fn limit(&mut self, (rule, written, default): rule::Setting) -> Limit {
        let Some(written) = written else { return default };
        let limit = match (&written.value, default) {
            (OrFalse::Switch(true), Limit::Suggested(limit) | Limit::Set(limit)) => Some(limit),
            (OrFalse::Switch(_), _) => None,
            (OrFalse::Set(limit), _) => self.fixed(&written.with(limit)),
        };
        if rule.is_a_share() && limit > Some(1.0) {
            let message = format!("`{}` is a share, from 0 to 1", rule.name());
            let error = Diagnostic::new(Code::BadValue, written.span, message);
            self.context.report(error.hint("for 10%, write 0.1"));
        }
        limit.map_or(Limit::None, Limit::Set)
    }
}
