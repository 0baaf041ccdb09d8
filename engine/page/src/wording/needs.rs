//! Puts a condition into words: "Needs 10 Wells (7)".

use clicker_compiler::graph::{Build, number};
use clicker_compiler::lower::GuardKey;
use clicker_compiler::migrate;
use clicker_compiler::names::{EntityId, Property};
use clicker_compiler::{Code, Diagnostic};
use clicker_contract::TextKey;
use clicker_game::ir::{Binary, Expr, Figure, Kind, Unary};
use clicker_game::{Num, Style, ThingId};

use crate::Presenter;
use crate::live::{Line, Phrase, mark};
use crate::meaning::{GroupFunction, Meaning, Need, Test};
use crate::text::{Text, plain};

/// A condition of more parts is not put into words.
const MOST_PARTS: usize = 8;

/// How the number that a test looks at is told.
struct Measure {
    /// Of the string, which has an `{amount}` and may have a `{name}`.
    key: TextKey,
    name: String,
    /// Of the amount that is needed, and of the one that there is.
    figures: [Figure; 2],
}

impl Presenter<'_, '_, '_> {
    /// A line for each part of a thing's `requires`, which applies while that part fails.
    pub(crate) fn word_reasons(&mut self, thing: ThingId) -> Vec<Line> {
        let Some(need) = self.need(thing, GuardKey::Requires) else {
            if let Some(hint) = self.specs[thing].hint().filter(|_| !self.specs[thing].is_damaged) {
                let message = format!(
                    "this `hint` is never shown, as nothing stands in the way of `{}`",
                    self.specs[thing].id
                );
                let warning = Diagnostic::new(Code::Unused, hint.key, message);
                self.context.report(warning.hint(
                    "add `requires` or `after`; what waits for its `unlock` is not shown at all",
                ));
            }
            return Vec::new();
        };
        if let Some(hint) = self.specs[thing].hint() {
            let words = self.text(Some(thing), Some(hint));
            return vec![Line { words, applies: self.watch(need.holds().then(Unary::Not)) }];
        }
        let mut clauses = need.clauses();
        let is_worded = !migrate::has_one_reason_for_all(&self.model.text);
        if clauses.len() > MOST_PARTS || !is_worded {
            clauses = vec![&need];
        }
        let mut lines = Vec::new();
        for clause in clauses {
            let words = if is_worded { self.word_reason(clause) } else { None };
            let words = words.unwrap_or_else(|| self.say(TextKey::Barred, &[]));
            lines.push(Line { words, applies: self.watch(clause.holds().then(Unary::Not)) });
        }
        lines
    }

    /// "10 Wells", of a `when` or a `goal`.
    pub(crate) fn word_condition(&mut self, thing: ThingId) -> Option<Text> {
        self.phrase(&self.need(thing, GuardKey::When)?, false)
    }

    fn word_reason(&mut self, clause: &Need) -> Option<Text> {
        if let Need::Test(test) = clause
            && test.wants_none()
            && let Some(thing) = self.meanings.of(&test.measure).and_then(Meaning::count)
        {
            let key = match self.specs[thing].kind() {
                Kind::Boost => TextKey::NotDuring,
                Kind::Currency | Kind::Generator | Kind::Upgrade => TextKey::NotWith,
                Kind::Milestone | Kind::Action | Kind::Event | Kind::Reset => TextKey::NotAfter,
                Kind::Challenge | Kind::Story | Kind::Fight | Kind::Choice => TextKey::NotAfter,
            };
            if !self.can_name(thing) {
                return None;
            }
            let name = plain(&self.noun(thing, false));
            return self.say_if_translated(key, &[("name", name)]);
        }
        let what = self.phrase(clause, true)?;
        self.say_if_translated(TextKey::Needs, &[("what", what)])
    }

    pub(super) fn phrase(&mut self, need: &Need, with_progress: bool) -> Option<Text> {
        let (key, parts) = match need {
            Need::Test(test) => {
                return self.test(test, with_progress).or_else(|| self.more(test, with_progress));
            }
            _ if need.tests().len() > MOST_PARTS => return None,
            Need::All(parts) => (TextKey::NeedAll, parts),
            Need::Any(parts) => (TextKey::NeedAny, parts),
        };
        let mut words = self.phrase(parts.first()?, with_progress)?;
        for part in &parts[1..] {
            let second = self.phrase(part, with_progress)?;
            words = self.say_if_translated(key, &[("first", words), ("second", second)])?;
        }
        Some(words)
    }

    fn test(&mut self, test: &Test, with_progress: bool) -> Option<Text> {
        let meaning = self.meanings.of(&test.measure)?;
        if meaning.thing().is_some_and(|thing| !self.can_name(thing)) {
            return None;
        }
        if let Some(words) = self.yes_or_no(test, meaning) {
            return words;
        }
        let is_whole = matches!(meaning, Meaning::OfGroup(..) | Meaning::Clicks)
            || meaning.count().is_some_and(|thing| self.program.things[thing].stock.is_none());
        let (op, bound) = match test.op {
            _ if test.wants_some() && is_whole => (Binary::AtLeast, number(1.0)),
            _ if test.wants_some() && test.op != Binary::AtLeast => (Binary::Above, number(0.0)),
            op => (op, test.bound.clone()),
        };
        let Measure { key, name, figures: [needed, had] } =
            self.measure_of(meaning, bound.constant())?;
        let amount = [("amount", self.measured(meaning, bound, needed))];
        let amount = match op {
            Binary::AtLeast => amount[0].1.clone(),
            Binary::Above => self.say_if_translated(TextKey::NeedOver, &amount)?,
            Binary::Below => self.say_if_translated(TextKey::NeedUnder, &amount)?,
            Binary::AtMost => self.say_if_translated(TextKey::NeedAtMost, &amount)?,
            Binary::Equal => self.say_if_translated(TextKey::NeedExactly, &amount)?,
            _ => return None,
        };
        let what = self.say_if_translated(key, &[("amount", amount), ("name", plain(&name))])?;
        if !with_progress {
            return Some(what);
        }
        let is_percent = matches!(meaning, Meaning::Of(value, ..) if self.is_percent(value));
        let scale = number(if is_percent { 100.0 } else { 1.0 });
        Some(self.with_progress(
            what,
            test.measure.clone().with(Binary::Mul, scale),
            had,
            is_percent,
        ))
    }

    /// "10 Wells (you have 7)", and while there is none, only "10 Wells".
    fn with_progress(&mut self, what: Text, had: Expr, figure: Figure, is_percent: bool) -> Text {
        let amount =
            if is_percent { self.say(TextKey::Percent, &[("percent", mark())]) } else { mark() };
        let note = self.say(TextKey::NeedProgress, &[("what", Text::new()), ("amount", amount)]);
        [what, self.unless_zero(had, figure, Phrase::counted(|_| note.clone()))].concat()
    }

    /// One side of a test, which for a value with `percent` is a percentage.
    pub(super) fn measured(&mut self, meaning: Meaning, side: Expr, figure: Figure) -> Text {
        if !matches!(meaning, Meaning::Of(value, ..) if self.is_percent(value)) {
            return self.figure(side, figure);
        }
        let percent = self.figure(side.with(Binary::Mul, number(100.0)), figure);
        self.say(TextKey::Percent, &[("percent", percent)])
    }

    /// For a test that asks only whether there is any of a thing. `Some(None)` if it has no words.
    fn yes_or_no(&self, test: &Test, meaning: Meaning) -> Option<Option<Text>> {
        if let Meaning::Of(challenge, Property::Active, _) = meaning {
            let key = if test.wants_none() { TextKey::NeedOutside } else { TextKey::NeedRunning };
            return Some(self.say_if_translated(key, &[("name", plain(&self.name(challenge)))]));
        }
        if let Meaning::Of(piece, Property::Worn, _) = meaning {
            let key = if test.wants_none() { TextKey::NeedNone } else { TextKey::NeedWorn };
            return Some(self.say_if_translated(key, &[("name", plain(&self.name(piece)))]));
        }
        let thing = meaning.count()?;
        let name = || [("name", plain(&self.noun(thing, false)))];
        Some(match self.specs[thing].kind() {
            _ if test.wants_none() => self.say_if_translated(TextKey::NeedNone, &name()),
            _ if !test.wants_some() => return None,
            Kind::Currency | Kind::Generator | Kind::Fight => return None,
            Kind::Boost => self.say_if_translated(TextKey::NeedRunning, &name()),
            _ => Some(plain(&self.name(thing))),
        })
    }

    fn measure_of(&self, meaning: Meaning, amount: Option<Num>) -> Option<Measure> {
        let counted =
            |decimals| [Style::Price(decimals), Style::Holding(decimals)].map(Figure::Number);
        let measured = [Figure::Number(Style::Factor); 2];
        let timed = [Figure::Seconds; 2];
        let (key, name, figures) = match meaning {
            Meaning::Time => (TextKey::NeedTime, String::new(), timed),
            Meaning::Clicks => (TextKey::NeedClicks, String::new(), counted(0)),
            Meaning::OfGroup(group, function) => {
                let key = match function? {
                    GroupFunction::Count => TextKey::NeedCount,
                    GroupFunction::Sum => TextKey::NeedSum,
                    GroupFunction::Min => TextKey::NeedEach,
                    GroupFunction::Max => TextKey::NeedOneKind,
                };
                (key, self.group_noun(group), counted(0))
            }
            Meaning::Of(value @ EntityId::Value(_), ..) => {
                (TextKey::NeedValue, self.name(value), measured)
            }
            Meaning::Of(_, Property::Gives, entry) => {
                let gift = entry.filter(|&gift| self.can_name(gift))?;
                (TextKey::NeedReward, self.noun_after(gift, amount), counted(0))
            }
            Meaning::Of(entity, property, _) => {
                let thing = entity.thing()?;
                let stock = self.program.things[thing].stock;
                let counted = counted(stock.map_or(0, |stock| self.program.stocks[stock].decimals));
                let (key, figures) = match (property, self.specs[thing].kind()) {
                    (Property::Own, _) if self.is_a_counter(thing) => (TextKey::NeedValue, counted),
                    (Property::Own, Kind::Currency | Kind::Generator) => {
                        (TextKey::AmountOf, counted)
                    }
                    (Property::Own | Property::Bought, Kind::Upgrade) => {
                        (TextKey::NeedLevel, counted)
                    }
                    (Property::Bought, Kind::Generator) => (TextKey::NeedBought, counted),
                    (Property::Own, Kind::Fight) => (TextKey::NeedKills, counted),
                    (Property::Level, _) => (TextKey::NeedLevel, counted),
                    (Property::Own | Property::Bought, _) => (TextKey::NeedTimes, counted),
                    (Property::Earned, _) => (TextKey::NeedEarned, counted),
                    (Property::Lifetime, _) => (TextKey::NeedLifetime, counted),
                    (Property::Best, _) => (TextKey::NeedBest, counted),
                    (Property::Rate, _) => (TextKey::NeedRate, measured),
                    (Property::Free, _) => (TextKey::NeedFree, counted),
                    (Property::Rank, kind) => {
                        return Some(Measure {
                            key: if kind == Kind::Currency {
                                TextKey::NeedLevel
                            } else {
                                TextKey::NeedRank
                            },
                            name: self.name(thing),
                            figures: counted,
                        });
                    }
                    (Property::Since | Property::Ago, _) => (TextKey::NeedSince, timed),
                    _ => return None,
                };
                (key, self.noun_after(thing, amount), figures)
            }
        };
        Some(Measure { key, name, figures })
    }

    /// For a formula with no name of its own: "more Wood, Stone (40%)".
    fn more(&mut self, test: &Test, with_progress: bool) -> Option<Text> {
        let bound = test.bound.constant().filter(|_| test.wants_more())?;
        let (names, _) = self.name_drivers(&test.measure).filter(|&(_, rises)| rises)?;
        let what = self.say_if_translated(TextKey::NeedMore, &[("names", names)])?;
        if !with_progress || bound <= Num::ZERO {
            return Some(what);
        }
        let share: Expr = test.measure.clone().with(Binary::Div, number(bound / 100.0.into()));
        Some(self.with_progress(what, share, Figure::Number(Style::Holding(0)), true))
    }
}
