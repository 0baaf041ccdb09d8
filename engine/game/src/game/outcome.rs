//! What actions and milestones give.

use super::{Game, Notice};
use crate::ir::{Gift, Kind};
use crate::{Num, ThingId};

/// More draws than this at once would look like a hang.
const MOST_DRAWS: f64 = 10_000.0;

/// An outcome that has been read and drawn, and is yet to be handed over.
pub(super) struct Drawn {
    source: ThingId,
    choices: Vec<usize>,
    gifts: Vec<(ThingId, Num)>,
}

/// How much of `thing` came of using `source`, once caps and limits had had their say.
#[derive(Clone)]
pub(super) struct Delivery {
    pub(super) source: ThingId,
    pub(super) thing: ThingId,
    pub(super) amount: Num,
}

impl Game<'_> {
    /// Reads a thing's outcome. That comes before the move is paid for or counted.
    pub(super) fn draw(&mut self, source: ThingId) -> Drawn {
        let choices = self.draw_choices(source, Num::ONE);
        let mut drawn = self.draw_gifts(source);
        self.add_choices(&mut drawn, choices);
        drawn
    }

    /// What a thing is sure to give, in amounts that may be random.
    pub(super) fn draw_gifts(&mut self, source: ThingId) -> Drawn {
        let mut drawn = Drawn { source, choices: Vec::new(), gifts: Vec::new() };
        self.roll(&mut drawn, &self.rules.thing(source).outcome.gives);
        drawn
    }

    /// Hands over what comes of a `one_of` alone, for a click or for some cycles.
    pub(super) fn try_luck(&mut self, source: ThingId, times: Num) {
        let mut drawn = Drawn { source, choices: Vec::new(), gifts: Vec::new() };
        let choices = self.draw_choices(source, times);
        self.add_choices(&mut drawn, choices);
        self.forget_deliveries(source);
        self.hand_over(drawn);
    }

    fn add_choices(&mut self, drawn: &mut Drawn, choices: Vec<usize>) {
        for &choice in &choices {
            self.roll(drawn, &self.rules.thing(drawn.source).outcome.one_of[choice].gives);
        }
        drawn.choices = choices;
    }

    /// Reads gifts, with fresh luck for each `random` of their outcome.
    fn roll(&mut self, drawn: &mut Drawn, gifts: &[Gift]) {
        let rolls =
            if gifts.is_empty() { &[][..] } else { &self.rules.thing(drawn.source).outcome.rolls };
        for &roll in rolls {
            self.sheet.set(roll, (1.0 + self.luck.draw()).into());
            self.sheet.update();
        }
        drawn.gifts.extend(gifts.iter().map(|gift| (gift.thing, self.sheet.eval(&gift.amount))));
        for &roll in rolls {
            self.sheet.set(roll, Num::ZERO);
            self.sheet.update();
        }
    }

    fn draw_choices(&mut self, source: ThingId, times: Num) -> Vec<usize> {
        let outcome = &self.rules.thing(source).outcome;
        let weights = outcome.one_of.iter().map(|choice| self.sheet.eval(&choice.weight));
        let weights: Vec<_> = weights.map(|weight| weight.max(Num::ZERO)).collect();
        let total = weights.iter().fold(Num::ZERO, |total, &weight| total + weight);
        let draws =
            (self.sheet.eval(&outcome.draws).floor() * times).to_f64().min(MOST_DRAWS) as usize;
        (0..if total.is_zero() { 0 } else { draws })
            .filter_map(|_| {
                let mark = total * self.luck.draw().into();
                let mut sum = Num::ZERO;
                weights.iter().position(|&weight| {
                    sum = sum + weight;
                    mark < sum
                })
            })
            .collect()
    }

    /// What a thing is sure to give, with each `random` at its middle.
    pub(super) fn sure_outcome(&self, source: ThingId) -> Drawn {
        let gives = self.rules.thing(source).outcome.gives.iter();
        Drawn {
            source,
            choices: Vec::new(),
            gifts: gives.map(|it| (it.thing, self.sheet.eval(&it.amount))).collect(),
        }
    }

    pub(super) fn hand_over(&mut self, drawn: Drawn) {
        let Drawn { source, choices, gifts } = drawn;
        // Caps and limits are read as the move has left them.
        self.sheet.update();
        choices.into_iter().for_each(|choice| self.announce(Notice::Drew(source, choice)));
        for (id, amount) in gifts {
            let thing = self.rules.thing(id);
            let before = self.count(id);
            self.receive(id, amount);
            let after = self.count(id);
            // A difference of large amounts would lose the last digits of a small gift.
            let is_whole = after.is_close(before + amount) || thing.kind == Kind::Boost;
            let delivered = if is_whole { amount } else { after - before };
            self.add_to_receipt(source, id, delivered);
            if !matches!(self.rules.kind(source), Kind::Milestone | Kind::Story) {
                self.note_delivery(source, id, delivered);
            }
            let is_card = thing.kind == Kind::Upgrade && thing.offer.is_none() && !thing.hidden;
            if is_card && amount.at_least(Num::ONE) {
                self.announce(match after > before {
                    true if before.is_zero() => Notice::NewCard(id),
                    true => Notice::RaisedCard(id),
                    false => Notice::SpareCard(id),
                });
            }
        }
    }

    pub(super) fn forget_deliveries(&mut self, source: ThingId) {
        self.deliveries.retain(|delivery| delivery.source != source);
        self.blank_receipts(source);
    }

    pub(super) fn blank_receipts(&mut self, source: ThingId) {
        for receipt in &self.rules.thing(source).receipts {
            self.sheet.set(receipt.is_written, Num::ZERO);
            self.sheet.set(receipt.amount, Num::ZERO);
        }
    }

    fn add_to_receipt(&mut self, source: ThingId, thing: ThingId, amount: Num) {
        let receipts = &self.rules.thing(source).receipts;
        if let Some(receipt) = receipts.iter().find(|receipt| receipt.thing == thing) {
            self.sheet.set(receipt.is_written, Num::ONE);
            self.sheet.add(receipt.amount, amount);
        }
    }

    fn note_delivery(&mut self, source: ThingId, thing: ThingId, amount: Num) {
        let is_same = |other: &&mut Delivery| (other.source, other.thing) == (source, thing);
        match self.deliveries.iter_mut().find(is_same) {
            Some(delivery) => delivery.amount = delivery.amount + amount,
            None => self.deliveries.push(Delivery { source, thing, amount }),
        }
    }

    /// How much of `thing` came of the last use of `source`.
    pub(crate) fn delivered(&self, source: ThingId, thing: ThingId) -> Num {
        let is_it = |other: &&Delivery| (other.source, other.thing) == (source, thing);
        self.deliveries.iter().find(is_it).map_or(Num::ZERO, |delivery| delivery.amount)
    }

    /// Adds a gift, up to the thing's limit. A negative one takes, down to zero.
    pub(super) fn receive(&mut self, id: ThingId, amount: Num) {
        let thing = self.rules.thing(id);
        if let Some(stock) = thing.stock {
            self.earn(stock, amount);
        } else if thing.kind == Kind::Boost {
            if !amount.is_zero() {
                self.sheet.set(thing.count, (!amount.is_negative()).into());
                self.restart_timers(id);
            }
        } else {
            let owned = self.sheet.get(thing.count);
            let most = self.sheet.eval(&thing.limit).floor().max(owned);
            let amount = if thing.kind == Kind::Upgrade { amount.floor() } else { amount };
            self.sheet.set(thing.count, (owned + amount).min(most).max(Num::ZERO));
        }
    }
}
