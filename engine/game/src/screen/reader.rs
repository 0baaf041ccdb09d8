//! Works out facts at one moment.

use typed_index_collections::TiVec;

use super::fact::Fact;
use super::live;
use super::quotes::Quotes;
use crate::ir::{Kind, LiveId, Share, StockId};
use crate::{Game, Num, Quote, Style, ThingId};

/// A crowd gains a figure at each of these counts.
const CROWD: [u64; 12] = [1, 2, 3, 5, 10, 15, 25, 40, 60, 80, 100, 150];
/// A century. A longer wait is as good as never.
const LONGEST_WAIT: f64 = 3.2e9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Number(Num, Style),
    Live(LiveId, Num),
    /// Plain digits, for the page's own use.
    Whole(u64),
    Goal(Outlook),
}

/// What the progress bar follows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    Toward(ThingId),
    /// There are milestones to come, and nothing that the player can see leads to any.
    OutOfView,
    Done,
}

/// Keeps what several facts need, so that it is worked out once.
pub(super) struct FactReader<'a, 'r> {
    game: &'a mut Game<'r>,
    quotes: &'a mut Quotes,
    show: &'a dyn Fn(Num, Style) -> String,
    goal: (Outlook, Num),
    /// What the purchases that have been rehearsed add.
    added: Vec<(ThingId, Num)>,
    /// What generators earn of each stock.
    incomes: TiVec<StockId, Num>,
}

impl<'a, 'r> FactReader<'a, 'r> {
    pub(super) fn new(
        game: &'a mut Game<'r>,
        quotes: &'a mut Quotes,
        show: &'a dyn Fn(Num, Style) -> String,
    ) -> Self {
        let program = &game.rules.program;
        let mut incomes = TiVec::from(vec![Num::ZERO; program.stocks.len()]);
        for id in game.rules.things() {
            for share in &game.rules.thing(id).earns {
                let income = &mut incomes[share.stock];
                *income = *income + income_from(game, id, share);
            }
        }
        Self { goal: next_milestone(game), game, quotes, show, added: Vec::new(), incomes }
    }

    /// At the present rates. `None` if there is no wait, or if waiting will not do.
    fn wait(&mut self, thing: ThingId) -> Option<u64> {
        let price = self.quote(thing).filter(|quote| !quote.is_affordable)?.price.clone();
        let game = Some(&*self.game).filter(|game| game.is_on_offer(thing))?;
        let mut longest = Num::ZERO;
        for (currency, price) in price {
            let held = game.count(currency);
            let rate = game.income(currency);
            if held.at_least(price) {
                continue;
            }
            let fits = game.sheet.eval(&game.rules.thing(currency).limit).at_least(price);
            if !fits || rate <= Num::ZERO {
                return None;
            }
            longest = longest.max((price - held) / rate);
        }
        let seconds = Some(longest.ceil().to_f64()).filter(|&all| all < LONGEST_WAIT)? as u64;
        // A long wait is shown roughly, so it need not be redrawn every second.
        let grain = 10_u64.pow(seconds.checked_ilog10()?.saturating_sub(2));
        Some(seconds.next_multiple_of(grain))
    }

    fn share_of_income(&self, thing: ThingId, currency: ThingId) -> Option<Num> {
        let rules = self.game.rules;
        let mut shares = rules.thing(thing).earns.iter();
        let share = shares.find(|share| rules.currency(share.stock) == currency)?;
        Some(income_from(self.game, thing, share) / self.incomes[share.stock])
    }

    fn quote(&mut self, thing: ThingId) -> Option<&Quote> {
        self.quotes.get(self.game, thing)
    }

    fn adds(&mut self, thing: ThingId) -> Num {
        if !is_shown(self.game, thing) || !self.game.is_on_offer(thing) {
            return Num::ZERO;
        }
        if let Some(&(_, added)) = self.added.iter().find(|(other, _)| *other == thing) {
            return added;
        }
        let program = &self.game.rules.program;
        let income = |game: &Game| game.sheet.eval(&program.stocks[program.main_stock].income);
        let quote = self.quote(thing).cloned();
        let before = income(self.game);
        let after = self.game.foresee(thing, quote, &income);
        let added = if after.is_close(before) { Num::ZERO } else { after - before };
        self.added.push((thing, added));
        added
    }

    fn price(&mut self, thing: ThingId, currency: ThingId) -> Num {
        let price = self.quote(thing).map_or(&[][..], |quote| &quote.price);
        price.iter().find(|(other, _)| *other == currency).map_or(Num::ZERO, |share| share.1)
    }

    /// Rounded up, unless a price that can be paid would then look like more than is held.
    fn cost(&mut self, thing: ThingId, currency: ThingId) -> Reading {
        let price = self.price(thing, currency);
        let held = self.game.count(currency);
        let decimals = self.game.rules.decimals(currency);
        let rounded_down = |number| (self.show)(number, Style::Holding(decimals));
        let is_near = held.at_least(price) && held < price * 1.1.into();
        match is_near && rounded_down(price) == rounded_down(held) {
            true => Reading::Number(price, Style::Holding(decimals)),
            false => Reading::Number(price, Style::Price(decimals)),
        }
    }

    fn lack(&mut self, thing: ThingId, currency: ThingId) -> u64 {
        let price = self.price(thing, currency);
        let game = &*self.game;
        let fits = game.sheet.eval(&game.rules.thing(currency).limit).at_least(price);
        if game.count(currency).at_least(price) { 0 } else { 2 - u64::from(fits) }
    }

    fn live(&mut self, id: LiveId) -> Num {
        live::value(self.game, &self.game.rules.program.live[id].source)
    }

    fn share(&self, shares: &[Share], currency: ThingId) -> Num {
        let share = shares.iter().find(|share| self.game.rules.currency(share.stock) == currency);
        share.map_or(Num::ZERO, |share| self.game.sheet.eval(&share.amount))
    }

    pub(super) fn read(&mut self, fact: Fact) -> Reading {
        let rules = self.game.rules;
        let game = &*self.game;
        let rate = |number| Reading::Number(number, Style::Rate);
        let bar = |share: Num| Reading::Whole((share * 1000.0.into()).floor().to_f64() as u64);
        let flag = |holds: bool| Reading::Whole(holds.into());
        match fact {
            Fact::Amount(thing) => {
                Reading::Number(game.count(thing), Style::Holding(rules.decimals(thing)))
            }
            Fact::Rate(currency) => rate(game.income(currency)),
            Fact::Trend(currency) => {
                let flow = game.income(currency);
                Reading::Whole(if flow.is_negative() { 2 } else { (!flow.is_zero()).into() })
            }
            Fact::Cost(thing, currency) => self.cost(thing, currency),
            Fact::Lack(thing, currency) => Reading::Whole(self.lack(thing, currency)),
            Fact::Earns(thing, currency) => rate(self.share(&rules.thing(thing).earns, currency)),
            Fact::Output(thing, currency) => {
                rate(self.share(&rules.thing(thing).earns, currency) * running(game, thing))
            }
            Fact::Units(thing) => {
                let units = self.quote(thing).map_or(0, |quote| quote.units);
                Reading::Number(units.into(), Style::Holding(0))
            }
            Fact::Affordable(thing) => flag(self.quote(thing).is_some_and(|q| q.is_affordable)),
            Fact::CanBuy(thing) => flag(game.check(thing, false).is_ok()),
            Fact::Shown(thing) => flag(is_shown(game, thing)),
            Fact::Complete(thing) => flag(game.room(rules.thing(thing)) == 0),
            Fact::ClickEarns(currency) => {
                rate(self.share(rules.program.click.as_deref().unwrap_or_default(), currency))
            }
            Fact::Producing => flag(game.income(rules.main_currency()) > Num::ZERO),
            Fact::Goal => Reading::Goal(self.goal.0),
            Fact::GoalProgress => bar(self.goal.1),
            Fact::Adds(thing) => rate(self.adds(thing)),
            Fact::HasGain(thing) => flag(self.adds(thing) > Num::ZERO),
            Fact::IsHad(thing) => flag(!game.count(thing).is_zero()),
            Fact::IsFree(thing) => flag(
                self.quote(thing)
                    .is_some_and(|quote| quote.price.iter().all(|share| share.1.is_zero())),
            ),
            Fact::Uses(thing, currency) => rate(self.share(&rules.thing(thing).uses, currency)),
            // Goods keep their price while there are none to sell.
            Fact::Refund(thing, currency) if !rules.thing(thing).sale.is_empty() => {
                Reading::Number(
                    self.share(&rules.thing(thing).sale, currency),
                    Style::Holding(rules.decimals(currency)),
                )
            }
            Fact::Refund(thing, currency) => {
                let mut shares = self.game.refund(thing).into_iter().flatten();
                let share = shares.find(|&(stock, _)| rules.currency(stock) == currency);
                Reading::Number(
                    share.map_or(Num::ZERO, |share| share.1),
                    Style::Holding(rules.decimals(currency)),
                )
            }
            Fact::Sellable(thing) => flag(self.game.refund(thing).is_some()),
            Fact::Usable(thing) if self.quotes.in_bulk.contains(&thing) => {
                self.read(Fact::Affordable(thing))
            }
            Fact::Usable(thing) => flag(game.can_act(thing)),
            Fact::Automated(thing) => flag(game.is_automated(thing)),
            Fact::Cycle(thing) => bar(game.cycle_progress(thing).unwrap_or_default()),
            Fact::Wait(thing) => Reading::Whole(self.wait(thing).unwrap_or(0)),
            Fact::Share(thing, currency) => {
                let share = self.share_of_income(thing, currency).unwrap_or_default();
                let tenths = (share * 1000.0.into()).round();
                rate(tenths / 10.0.into())
            }
            Fact::Crowd(thing) => {
                let owned = game.count(thing);
                Reading::Whole(CROWD.partition_point(|&mark| owned.at_least(mark.into())) as u64)
            }
            Fact::When(index) => flag(!self.live(index).is_zero()),
            Fact::Bar(index) => bar(self.live(index)),
            Fact::Clock(index) => Reading::Whole(self.live(index).ceil().to_f64() as u64),
            Fact::Live(index) => Reading::Live(index, self.live(index)),
        }
    }
}

/// What all that are owned of a generator earn a second, while they run.
fn income_from(game: &Game, id: ThingId, share: &Share) -> Num {
    let cycle = game.rules.thing(id).cycle.map(|cycle| &game.rules.program.cycles[cycle]);
    let seconds = cycle.map_or(Num::ONE, |cycle| game.sheet.eval(&cycle.seconds));
    game.sheet.eval(&share.amount).max(Num::ZERO) * running(game, id) / seconds
}

/// How many units' worth of a generator run.
fn running(game: &Game, id: ThingId) -> Num {
    game.rules.thing(id).running.as_ref().map_or(game.count(id), |units| game.sheet.eval(units))
}

/// A gift shows even if it came before its `unlock`, but a currency may be earned unseen.
pub(super) fn is_shown(game: &Game, id: ThingId) -> bool {
    let thing = game.rules.thing(id);
    let is_owned = thing.kind != Kind::Currency && game.count(id) > game.sheet.eval(&thing.start);
    !thing.hidden && (game.is_unlocked(id) || is_owned)
}

/// The nearest milestone that is in view and not yet reached, and how near it is.
fn next_milestone(game: &Game) -> (Outlook, Num) {
    let mut nearest = (Outlook::Done, Num::ONE);
    for goal in game.rules.program.goals.iter().filter(|goal| game.count(goal.milestone).is_zero())
    {
        let is_open = is_shown(game, goal.milestone) && game.sheet.holds(&goal.is_in_view);
        let progress = game.sheet.eval(&game.rules.thing(goal.milestone).progress);
        nearest = match nearest {
            (Outlook::Toward(_), best) if best >= progress => nearest,
            _ if is_open => (Outlook::Toward(goal.milestone), progress),
            (Outlook::Done, _) => (Outlook::OutOfView, Num::ZERO),
            _ => nearest,
        };
    }
    nearest
}
