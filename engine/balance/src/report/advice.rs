//! What to do about a game, the most pressing first. An edit is named only if it has helped.

use clicker_compiler::pacing::Rule;
use clicker_game::ThingId;
use clicker_game::ir::Kind;
use serde::Serialize;

use super::diagnosis::{Diagnosis, diagnose};
use super::figures::Figure;
use super::findings::Finding;
use super::measure::Check;
use super::spread::middle_game;
use super::trial::{Edit, Proposal, Standing, Trials};
use super::verdicts::{Verdict, Verdicts};
use super::words::clock;
use crate::Bot;
use crate::numbers::{Outlier, rounded};
use crate::play::{Who, seconds};

const DAY: f64 = 86_400.0;
pub(super) const MOST_TASKS: usize = 3;
const MOST_SUSPECTS: usize = 3;
const FACTORS: [f64; 3] = [3.0, 1.5, 10.0];
/// With so many things out of reach, or a length that is off by this factor, no one edit will do.
const MANY_THINGS: f64 = 3.0;
const FAR_OFF: f64 = 2.0;

/// One thing to do, in the author's words.
#[derive(Serialize)]
pub(super) struct Task {
    pub(super) problem: String,
    pub(super) remedy: String,
    pub(super) edit: Option<Edit>,
    /// What came of that edit when it was tried.
    pub(super) trial: Option<String>,
    pub(super) command: Option<String>,
}

impl Task {
    pub(super) fn untried(problem: &str, remedy: &str) -> Self {
        let remedy = remedy[..1].to_uppercase() + &remedy[1..] + ".";
        Self { problem: format!("{problem}."), remedy, edit: None, trial: None, command: None }
    }
}

impl Trials<'_, '_, '_> {
    /// Gives each verdict that fails its advice.
    pub(super) fn advise(self, all: &mut [(Who, Verdicts)]) -> (Vec<Task>, Vec<Finding>) {
        let before = Standing::of(self.study);
        let mut tasks = Vec::new();
        let mut findings = Vec::new();
        let mut mendings = Vec::new();
        // In a game that is slow to play and does end, odd prices are not worth so many trials.
        let is_worth_trying =
            self.study.judges().count() > 0 && !(self.is_very_heavy() && before.length.is_some());
        for outlier in self.source.outliers().into_iter().filter(|_| is_worth_trying) {
            let Some((proposal, after)) = self.back_in_line(&outlier, &before) else { continue };
            let problem = self.out_of_line(&outlier);
            let task = self.task(&problem, &proposal, &after, "");
            findings.push(Finding::about(
                self.study.shop,
                "out_of_line",
                outlier.thing,
                format!("{problem}. {}", task.remedy),
            ));
            tasks.push(task);
            mendings.push((proposal, after));
        }
        if mendings.is_empty() {
            tasks.extend(self.new_numbers(&before));
        }

        let verdicts = all.iter_mut().flat_map(|(_, verdicts)| verdicts.all_mut());
        let mut failing: Vec<_> =
            verdicts.enumerate().filter(|(_, verdict)| verdict.has_failed()).collect();
        failing.sort_by_key(|(_, verdict)| !matches!(verdict.check, Check::Rule(Rule::OutOfReach)));
        // Beside a price that is far out of line, or numbers that all are, other trials only mislead.
        let has_one_cause = !tasks.is_empty();
        for (index, verdict) in failing {
            let figure = &before.figures[index];
            if let Some(words) = self.unfinished(figure) {
                verdict.advice = Some(words);
                continue;
            }
            let diagnosis = diagnose(self.study, figure.who, verdict);
            if let Some((proposal, after)) =
                mendings.iter().find(|(_, after)| after.figures[index].off == 0.0)
            {
                self.write_advice(verdict, &diagnosis, proposal, &after.figures[index]);
                continue;
            }
            let most_tasks = if self.is_very_heavy() { 1 } else { MOST_TASKS };
            let may_try = tasks.len() < most_tasks && !has_one_cause;
            let proposals = if may_try { self.proposals(verdict, &diagnosis) } else { Vec::new() };
            let Some((proposal, after)) = self.best(proposals, index) else {
                verdict.advice = Some(format!("{}: {}.", diagnosis.what, diagnosis.cure));
                if !has_one_cause || verdict.is_unknown {
                    tasks.push(Task::untried(&diagnosis.what, diagnosis.cure));
                }
                continue;
            };
            self.write_advice(verdict, &diagnosis, &proposal, &after.figures[index]);
            if mendings.iter().any(|(other, _)| other.number.path == proposal.number.path) {
                continue;
            }
            let change = diagnosis.after_edit(&after.figures[index].verdict);
            tasks.push(self.task(&diagnosis.what, &proposal, &after, &change));
            mendings.push((proposal, after));
        }
        (tasks, findings)
    }

    /// Why no price is spoken of, if a game that the figure needs went wrong in another way.
    fn unfinished(self, figure: &Figure) -> Option<String> {
        let needs_cheapest = matches!(figure.verdict.check, Check::Rule(Rule::Dominance))
            && figure.verdict.value.is_none();
        let rival = if needs_cheapest { Some(Bot::Cheapest.into()) } else { None };
        let mut all = [figure.who].into_iter().chain(rival);
        let who = all.find(|&who| {
            self.study.of(who).is_some_and(|logs| !middle_game(logs).outcome.is_sound())
        })?;
        let subject = self.study.shop.subject(who);
        Some(format!(
            "{subject} does not finish, for a reason that prices may not mend. See to that first."
        ))
    }

    /// The price nearest to the likely one with which all passes, or else the best of those near it.
    fn back_in_line(self, outlier: &Outlier, before: &Standing) -> Option<(Proposal, Standing)> {
        let mut best: Option<(Proposal, Standing)> = None;
        for value in outlier.prices_to_try(self.source).into_iter().take(FACTORS.len() + 2) {
            let proposal = Proposal {
                thing: outlier.thing,
                number: outlier.price.clone(),
                value,
                is_price: true,
            };
            let after = self.try_fully(&proposal)?;
            let passes = after.passes;
            if best.as_ref().is_none_or(|(_, best)| after.miss < best.miss) {
                best = Some((proposal, after));
            }
            if passes {
                break;
            }
        }
        // A game that passes as it is, and has a use for the thing, was meant so.
        let is_meant = before.passes && !self.study.unbought().contains(&outlier.thing);
        let (proposal, after) = best.filter(|(_, after)| after.miss <= before.miss)?;
        if is_meant && !(after.passes && outlier.is_out_of_order()) {
            return None;
        }
        Some((proposal, after))
    }

    fn out_of_line(self, outlier: &Outlier) -> String {
        let way = if outlier.price.value > outlier.likely { "more" } else { "less" };
        let name = self.study.shop.title(outlier.thing);
        format!(
            "{name} costs {}, which is far {way} than the prices around it",
            say(outlier.price.value)
        )
    }

    /// For a game that is too far off to be mended number by number.
    fn new_numbers(self, before: &Standing) -> Option<Task> {
        let pacing = self.study.shop.pacing;
        let (goal, _) = pacing.goal.as_ref()?;
        if before.length.is_none() && !pacing.players.is_empty() && pacing.duration < DAY {
            let problem = format!(
                "A `duration` of {} is too short for someone who visits",
                clock(pacing.duration)
            );
            return Some(Task::untried(&problem, "make it some days, under `[balance]`"));
        }
        let logs = self.study.main_games();
        let target = before.figures.iter().find(|figure| {
            figure.key == *goal && self.study.shop.judges().first() == Some(&figure.who)
        });
        let window = target.and_then(|it| it.verdict.earliest.zip(it.verdict.limit));
        let wanted = window
            .map(|(earliest, latest)| earliest.midpoint(latest))
            .or(before.length)
            .unwrap_or(pacing.duration);
        let is_far =
            target.is_some_and(|it| it.off.abs() > libm::log(FAR_OFF)) || before.length.is_none();
        let out_of_reach = before
            .figures
            .iter()
            .find(|it| matches!(it.verdict.check, Check::Rule(Rule::OutOfReach)));
        let has_many =
            out_of_reach.is_some_and(|it| it.off > 0.0 && it.verdict.value >= Some(MANY_THINGS));
        if logs.is_empty() || !middle_game(logs).outcome.is_sound() || !(is_far || has_many) {
            return None;
        }
        let length = if wanted >= DAY {
            format!("{}d", (wanted / DAY).round())
        } else {
            format!("{}min", (wanted / 60.0).round().max(2.0))
        };
        Some(Task {
            command: Some(format!("clicker pace --length {length} --write")),
            ..Task::untried(
                "The numbers are too far off to be mended one by one",
                "have Clicker supply new ones",
            )
        })
    }

    fn proposals(self, verdict: &Verdict, diagnosis: &Diagnosis) -> Vec<Proposal> {
        if matches!(verdict.check, Check::Rule(Rule::OutOfReach)) {
            return diagnosis
                .suspects
                .iter()
                .take(1)
                .flat_map(|&thing| self.within_reach(thing))
                .collect();
        }
        let source = self.source;
        let mut numbers: Vec<(Proposal, ThingId)> = Vec::new();
        for &thing in &diagnosis.suspects {
            let (currency, number, is_price) = match source.thing(thing).kind {
                Kind::Milestone => (
                    thing,
                    source.threshold(thing).filter(|it| it.is_amount).map(|it| it.number),
                    false,
                ),
                _ => source
                    .prices(thing)
                    .pop()
                    .map_or((thing, None, true), |(currency, price)| (currency, Some(price), true)),
            };
            if let Some(number) = number
                .filter(|it| !it.is_fixed && !numbers.iter().any(|(other, _)| other.thing == thing))
            {
                numbers.push((Proposal { thing, value: number.value, number, is_price }, currency));
            }
        }
        numbers.truncate(MOST_SUSPECTS);
        let mut proposals = Vec::new();
        for factor in
            FACTORS.map(|factor| if verdict.is_too_soon() { factor } else { 1.0 / factor })
        {
            for (proposal, currency) in &numbers {
                let value = source.rounded_price(*currency, proposal.value * factor);
                if value != proposal.value {
                    proposals.push(Proposal { value, ..proposal.clone() });
                }
            }
        }
        proposals
    }

    /// Prices that are a few minutes of late income, or an `unlock` that asks for less.
    fn within_reach(self, thing: ThingId) -> Vec<Proposal> {
        let log = middle_game(self.study.main_games());
        if !log.too_dear.contains(&thing) {
            let Some(threshold) = self.source.threshold(thing).filter(|it| !it.number.is_fixed)
            else {
                return Vec::new();
            };
            let values = [2.0, 5.0, 30.0, 1e3]
                .map(|factor| rounded(threshold.number.value / factor).floor().max(1.0));
            return values
                .map(|value| Proposal {
                    thing,
                    number: threshold.number.clone(),
                    value,
                    is_price: false,
                })
                .into();
        }
        let Some(price) = self.source.main_price(thing).filter(|it| !it.is_fixed) else {
            let fewer = self.source.with_fewer_zeros(thing).into_iter();
            return fewer
                .map(|(number, value)| Proposal { thing, number, value, is_price: true })
                .collect();
        };
        let income = log.income_at(log.finish() * 3 / 4).to_f64();
        let main = self.study.shop.rules.main_currency();
        let values = [0.03, 0.01, 0.002]
            .map(|share| self.source.rounded_price(main, income * seconds(log.finish()) * share));
        values.map(|value| Proposal { thing, number: price.clone(), value, is_price: true }).into()
    }

    fn remedy(self, proposal: &Proposal, name: &str) -> String {
        let verb = if proposal.value > proposal.number.value { "raise" } else { "lower" };
        let what = if proposal.is_price {
            format!("the cost of {name}")
        } else {
            format!("what {name} asks for")
        };
        let shop = self.study.shop;
        let currency = proposal.number.path.last().and_then(|key| shop.rules.find(key));
        let unit = currency.map(|it| format!(" {}", shop.title(it))).unwrap_or_default();
        format!(
            "{verb} {what} from {} to {}{unit}",
            say(proposal.number.value),
            say(proposal.value)
        )
    }

    fn write_advice(
        self,
        verdict: &mut Verdict,
        diagnosis: &Diagnosis,
        proposal: &Proposal,
        after: &Figure,
    ) {
        let remedy = self.remedy(proposal, &self.study.shop.call(proposal.thing));
        let trial = format!("a trial went from {} to {}", verdict.measured, after.verdict.measured);
        verdict.advice = Some(format!("{}: {remedy}. With that edit, {trial}.", diagnosis.what));
        verdict.edit = Some(self.edit(proposal));
    }

    /// `change` says what has become of the problem, and is empty or ends in "and ".
    fn task(self, problem: &str, proposal: &Proposal, after: &Standing, change: &str) -> Task {
        let length = after.length.map_or("the game is still not finished".into(), |it| {
            format!("the game lasts {}", clock(it))
        });
        let rest =
            if after.passes { " Nothing else fails then." } else { " There is more to do then." };
        Task {
            edit: Some(self.edit(proposal)),
            trial: Some(format!("The bots have tried that: {change}{length}.{rest}")),
            ..Task::untried(problem, &self.remedy(proposal, &self.study.shop.title(proposal.thing)))
        }
    }
}

/// As people write a number, where a file has `12_000`.
fn say(number: f64) -> String {
    clicker_compiler::edit::number(number).replace('_', ",")
}
