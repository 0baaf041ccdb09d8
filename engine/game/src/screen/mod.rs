//! What a page shows of a game, as text, and only when it changes.

mod fact;
mod live;
mod quotes;
mod reader;

use crate::{Game, Kind, Notation, Num, Quantity, Rules, Style, ThingId};
use fact::{Fact, FactName};
use quotes::Quotes;
use reader::{FactReader, Outlook, Reading};

const SLOW_TURNS: u32 = 30;
/// With more cells than this, even the cheap ones add up.
const MANY_CELLS: usize = 5_000;

/// The facts that a page has asked to be told about.
pub struct Screen<'r> {
    rules: &'r Rules,
    cells: Vec<Cell>,
    /// How often the changes have been asked for.
    turn: u32,
    notation: Notation,
    quotes: Quotes,
}

struct Cell {
    fact: Fact,
    reading: Option<Reading>,
    /// What the page has. Many readings round to the same text.
    text: Option<String>,
    /// For a cell that is out of sight, the one turn of [`SLOW_TURNS`] in which it is read.
    slow_turn: Option<u32>,
    /// Whether it is in a closed tab or dialog, and costs enough to be slow there too.
    is_resting: bool,
}

impl<'r> Screen<'r> {
    /// The name of each fact that [`Screen::watch`] knows.
    pub const FACTS: &'static [&'static str] = <FactName as strum::VariantNames>::VARIANTS;

    /// A screen that shows nothing yet.
    pub fn new(rules: &'r Rules) -> Self {
        let notation = rules.number_format().notation();
        let quotes = Quotes::new(rules.program.things.len());
        Self { rules, cells: Vec::new(), turn: 0, notation, quotes }
    }

    /// Asks to be told a fact about the thing `id`, and gives the number of its cell.
    ///
    /// An empty `currency` means the first one that applies. `None` if there is no such fact.
    pub fn watch(&mut self, fact: &str, id: &str, currency: &str) -> Option<usize> {
        let fact = Fact::named(self.rules, fact.parse().ok()?, id, currency)?;
        if let Fact::Units(thing) = fact
            && self.rules.kind(thing) == Kind::Action
        {
            self.quotes.in_bulk.push(thing);
        }
        self.cells.push(Cell {
            fact,
            reading: None,
            text: None,
            slow_turn: None,
            is_resting: false,
        });
        Some(self.cells.len() - 1)
    }

    /// Sets the notation: `chosen` or else the theme's, or with `is_switched` the scientific one.
    /// Gives the one that is then in use.
    pub fn set_notation(&mut self, chosen: Option<Notation>, is_switched: bool) -> Notation {
        self.notation = match chosen.unwrap_or(self.rules.number_format().notation()) {
            notation if !is_switched => notation,
            // What is scientific already switches to something else.
            Notation::Scientific => Notation::Standard,
            _ => Notation::Scientific,
        };
        self.cells.iter_mut().for_each(|cell| cell.reading = None);
        self.notation
    }

    /// Has cells that are out of sight read only now and then, all in one turn, or as usual again.
    pub fn set_slow(&mut self, cells: &[usize], turn: Option<u32>) {
        for &cell in cells {
            if let Some(cell) = self.cells.get_mut(cell) {
                cell.slow_turn = turn.map(|turn| turn % SLOW_TURNS);
            }
        }
    }

    /// Says whether cells are in a tab or a dialog that is closed.
    pub fn set_closed(&mut self, cells: &[usize], is_closed: bool) {
        let has_many = self.cells.len() > MANY_CELLS;
        for &cell in cells {
            if let Some(cell) = self.cells.get_mut(cell) {
                cell.is_resting = is_closed && (has_many || cell.fact.is_rehearsed(self.rules));
            }
        }
    }

    /// Sets how many units a Buy button stands for.
    pub fn set_quantity(&mut self, quantity: Quantity) {
        self.quotes.set_quantity(quantity);
    }

    /// Presses a Buy button: buys all that it quotes, or nothing. Says whether it bought.
    pub fn buy(&mut self, game: &mut Game<'r>, thing: ThingId) -> bool {
        let quote = self.quotes.at_press(game, thing).filter(|quote| quote.is_affordable);
        quote.is_some_and(|quote| game.buy(thing, Quantity::Units(quote.units)).is_ok())
    }

    /// Presses the button of a thing that is used. Says whether that was allowed.
    pub fn act(&mut self, game: &mut Game<'r>, thing: ThingId) -> bool {
        if !self.quotes.in_bulk.contains(&thing) {
            return game.act(thing).is_ok();
        }
        let quote = self.quotes.at_press(game, thing).filter(|quote| quote.is_affordable);
        quote.is_some_and(|quote| game.act_in_bulk(thing, Quantity::Units(quote.units)).is_ok())
    }

    /// Presses a job's + or −, which moves up to the chosen quantity. Says whether any moved.
    pub fn assign(&self, game: &mut Game<'r>, job: ThingId, is_more: bool) -> bool {
        let [now, most] = [game.count(job), game.most_workers(job)].map(|n| n.to_f64() as u64);
        let step = if let Quantity::Units(units) = self.quotes.quantity { units } else { u64::MAX };
        let wanted =
            if is_more { now.saturating_add(step).min(most) } else { now.saturating_sub(step) };
        wanted != now && game.assign(job, wanted).is_ok()
    }

    /// A number in the notation that the player has chosen.
    pub fn show(&self, number: Num, style: Style) -> String {
        self.rules.number_format().show_in(self.notation, number, style)
    }

    /// The cells whose texts have changed since the last call, each with its new one.
    pub fn changes(&mut self, game: &mut Game<'r>) -> Vec<(usize, String)> {
        self.quotes.age(game);
        let rules = self.rules;
        let notation = self.notation;
        let show = |number, style| rules.number_format().show_in(notation, number, style);
        let mut reader = FactReader::new(game, &mut self.quotes, &show);
        let mut changes = Vec::new();
        self.turn = (self.turn + 1) % SLOW_TURNS;
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let resting_turn = if cell.is_resting { Some(index as u32 % SLOW_TURNS) } else { None };
            let turn = cell.slow_turn.or(resting_turn).filter(|_| cell.reading.is_some());
            if turn.is_some_and(|turn| turn != self.turn) {
                continue;
            }
            let reading = reader.read(cell.fact);
            if cell.reading.replace(reading) == Some(reading) {
                continue;
            }
            let text = match reading {
                Reading::Number(number, style) => show(number, style),
                Reading::Live(id, number) => live::words(&rules.program.live[id], number, &show),
                Reading::Whole(number) => number.to_string(),
                Reading::Goal(Outlook::Toward(milestone)) => rules.id(milestone).into(),
                Reading::Goal(Outlook::OutOfView) => "?".into(),
                Reading::Goal(Outlook::Done) => String::new(),
            };
            if cell.text.as_ref() != Some(&text) {
                changes.push((index, cell.text.insert(text).clone()));
            }
        }
        changes
    }

    /// A cell's text, as [`Screen::changes`] last gave it.
    pub fn text_of(&self, cell: usize) -> &str {
        self.cells.get(cell).and_then(|cell| cell.text.as_deref()).unwrap_or_default()
    }
}
