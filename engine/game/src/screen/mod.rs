//! What a page shows of a game, as text, and only when it changes.

mod fact;
mod reader;

use crate::{Game, Notation, Num, NumberFormat, Quantity, Rules, Style, ThingId};
use fact::Fact;
use reader::{Reader, Reading};

/// The facts that a page has asked to be told about.
pub struct Screen<'r> {
    rules: &'r Rules,
    /// Each fact, with the reading that the page has.
    cells: Vec<(Fact, Option<Reading>)>,
    format: NumberFormat,
    quantity: Quantity,
}

impl<'r> Screen<'r> {
    /// A screen that shows nothing yet.
    pub fn new(rules: &'r Rules) -> Self {
        let format = rules.number_format().clone();
        Self { rules, cells: Vec::new(), format, quantity: Quantity::Units(1) }
    }

    /// Asks to be told `field` of the thing `id`, and gives the number of its cell.
    ///
    /// An empty `currency` means the first one that applies. `None` if there is no such fact.
    pub fn watch(&mut self, field: &str, id: &str, currency: &str) -> Option<usize> {
        let fact = Fact::named(self.rules, field, id, currency)?;
        self.cells.push((fact, None));
        Some(self.cells.len() - 1)
    }

    /// Sets the notation: `chosen` or else the theme's, or with `is_switched` the scientific one.
    pub fn set_notation(&mut self, chosen: Option<Notation>, is_switched: bool) {
        let own = self.rules.number_format();
        self.format = own.with_notation(match chosen.unwrap_or(own.notation()) {
            notation if !is_switched => notation,
            // What is scientific already switches to something else.
            Notation::Scientific => Notation::Standard,
            _ => Notation::Scientific,
        });
        self.cells.iter_mut().for_each(|(_, reading)| *reading = None);
    }

    /// Sets how many units a Buy button stands for.
    pub fn set_quantity(&mut self, quantity: Quantity) {
        self.quantity = quantity;
    }

    /// Presses a Buy button: buys all that it quotes, or nothing. Says whether it bought.
    pub fn buy(&self, game: &mut Game<'r>, thing: ThingId) -> bool {
        let quote = game.quote(thing, self.quantity).filter(|quote| quote.is_affordable);
        quote.is_some_and(|quote| game.buy(thing, Quantity::Units(quote.units)).is_ok())
    }

    /// A number in the notation that the player has chosen.
    pub fn show(&self, number: Num, style: Style) -> String {
        self.format.show(number, style)
    }

    /// The cells whose readings have changed since the last call, each with its new text.
    pub fn changes(&mut self, game: &mut Game<'r>) -> Vec<(usize, String)> {
        let mut reader = Reader::new(game, self.quantity);
        let mut changes = Vec::new();
        for (cell, (fact, last)) in self.cells.iter_mut().enumerate() {
            let reading = reader.read(*fact);
            if last.replace(reading) == Some(reading) {
                continue;
            }
            let text = match reading {
                Reading::Number(number, style) => self.format.show(number, style),
                Reading::Whole(number) => number.to_string(),
                Reading::Thing(thing) => thing.map_or("", |thing| self.rules.id(thing)).into(),
            };
            changes.push((cell, text));
        }
        changes
    }
}
