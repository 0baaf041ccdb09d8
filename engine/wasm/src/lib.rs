//! The wasm-bindgen face of `clicker-game`, and nothing else.

mod json;

use clicker_game::{
    Absence, Game, Kind, LoadError, Notation, Notice, Num, Quantity, Refusal, Rules, Screen, Style,
    TICKS_PER_SECOND, ThingId,
};
use js_sys::JsString;
use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller than the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

const NOTATIONS: [(&str, Notation); 4] = [
    ("compact", Notation::Compact),
    ("standard", Notation::Standard),
    ("scientific", Notation::Scientific),
    ("engineering", Notation::Engineering),
];

/// How opening a save went.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Loaded {
    /// The game goes on from the save.
    Opened,
    /// The text is no save.
    Damaged,
    /// The save belongs to another game.
    OtherGame,
    /// A later version of Clicker wrote the save.
    Newer,
}

/// How near a save's rules are to this game's.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Kinship {
    /// They differ at most in their words.
    Same,
    /// They may well be those of an earlier version.
    Close,
    /// They are most likely those of another game.
    Distant,
}

/// What an absence may change about a thing.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Tally {
    Held,
    Earned,
    SpentByAutomation,
}

/// Something that the page may announce.
#[wasm_bindgen]
pub struct Happening {
    kind: &'static str,
    id: String,
}

#[wasm_bindgen]
impl Happening {
    #[wasm_bindgen(getter, unchecked_return_type = "Notice")]
    pub fn kind(&self) -> String {
        self.kind.into()
    }

    /// That of its thing, with the number of any entry of `one_of` after a dot.
    #[wasm_bindgen(getter)]
    pub fn id(&self) -> String {
        self.id.clone()
    }
}

/// One game and the page's view of it.
#[wasm_bindgen]
pub struct Core {
    rules: &'static Rules,
    game: Game<'static>,
    screen: Screen<'static>,
    saved_at: Option<u64>,
    absence: Option<Absence>,
    /// Of each thing, when the last absence began.
    tallies: Vec<[Num; 3]>,
}

#[wasm_bindgen]
impl Core {
    /// Starts a new game. Gives nothing if the rules were compiled for another version.
    pub fn start(rules: &[u8], seed: u32) -> Option<Core> {
        // A page has one set of rules for as long as it lives.
        let rules: &Rules = Box::leak(Box::new(Rules::from_bytes(rules)?));
        let game = Game::new(rules, seed.into());
        let screen = Screen::new(rules);
        Some(Self { rules, game, screen, saved_at: None, absence: None, tallies: Vec::new() })
    }

    /// Starts afresh.
    pub fn restart(&mut self, seed: u32) {
        self.game = Game::new(self.rules, seed.into());
    }

    /// Goes on from a save. If it cannot be opened, the game is left as it was.
    pub fn load(&mut self, save: &JsString) -> Loaded {
        verdict(json::load(self.rules, save).map(|loaded| (self.game, self.saved_at) = loaded))
    }

    /// How `load` would go.
    pub fn check(&self, save: &JsString) -> Loaded {
        verdict(json::load(self.rules, save).map(drop))
    }

    /// Gives nothing for a save that cannot be opened.
    pub fn kinship(&self, save: &JsString) -> Option<Kinship> {
        let save = json::read(save);
        let (game, _) = Game::from_json(self.rules, &save).ok()?;
        Some(match game.kinship(&save) {
            clicker_game::Kinship::Same => Kinship::Same,
            clicker_game::Kinship::Close => Kinship::Close,
            clicker_game::Kinship::Distant => Kinship::Distant,
        })
    }

    /// What is held of the main currency.
    pub fn amount(&self) -> String {
        let main = self.rules.main_currency();
        self.show_holding(main, self.game.count(main))
    }

    /// What a save holds of the main currency, if it can be opened.
    #[wasm_bindgen(js_name = amountIn)]
    pub fn amount_in(&self, save: &JsString) -> Option<String> {
        let (game, _) = json::load(self.rules, save).ok()?;
        let main = self.rules.main_currency();
        Some(self.show_holding(main, game.count(main)))
    }

    /// The game time that has passed.
    pub fn seconds(&self) -> f64 {
        self.game.ticks() as f64 / TICKS_PER_SECOND as f64
    }

    /// The main currency's rate as a power of ten, if it is above zero.
    #[wasm_bindgen(js_name = incomePower)]
    pub fn income_power(&self) -> Option<f64> {
        self.game.income(self.rules.main_currency()).log10().map(Num::to_f64)
    }

    /// The page's record of past incomes, which travels with the save.
    pub fn chart(&self) -> String {
        self.game.chart.clone()
    }

    /// Replaces that record.
    #[wasm_bindgen(js_name = setChart)]
    pub fn set_chart(&mut self, chart: String) {
        self.game.chart = chart;
    }

    /// Ten to a power, written as a rate.
    #[wasm_bindgen(js_name = showPower)]
    pub fn show_power(&self, power: f64) -> String {
        self.screen.show(Num::from(10.0).pow(power.into()).unwrap_or_default(), Style::Rate)
    }

    /// When the save that was last opened was written.
    #[wasm_bindgen(js_name = savedAt)]
    pub fn saved_at(&self) -> Option<f64> {
        self.saved_at.map(|ms| ms as f64)
    }

    /// The game as a save, written at `now`.
    pub fn save(&self, now: Option<f64>) -> JsString {
        json::save(&self.game, now.map(|ms| ms as u64))
    }

    /// Lets milliseconds pass.
    pub fn elapse(&mut self, ms: f64) {
        self.game.elapse(ms.into());
    }

    /// Lets milliseconds pass for at most `steps` ticks that are not skipped, and gives those left.
    #[wasm_bindgen(js_name = elapseInPart)]
    pub fn elapse_in_part(&mut self, ms: f64, steps: u32) -> f64 {
        self.game.elapse_in_part(ms.into(), steps.into())
    }

    /// The game time that is left of the absence.
    #[wasm_bindgen(js_name = secondsToCatchUp)]
    pub fn seconds_to_catch_up(&self) -> f64 {
        self.absence.as_ref().map_or(0, Absence::ticks_left) as f64 / TICKS_PER_SECOND as f64
    }

    /// Begins an absence, which `catchUp` then plays.
    pub fn leave(&mut self, ms: f64) {
        self.tallies = self.rules.things().map(|thing| self.tallies_of(thing)).collect();
        self.absence = Some(self.game.leave(ms.into()));
    }

    /// Plays some more of the absence, and says how much of it is done, from 0 to 1.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, steps: u32) -> f64 {
        self.absence.as_mut().map_or(1.0, |absence| {
            self.game.catch_up(absence, steps.into());
            absence.progress()
        })
    }

    /// Ends the absence, and gives up what is left of it.
    #[wasm_bindgen(js_name = comeBack)]
    pub fn come_back(&mut self) {
        if let Some(absence) = self.absence.take() {
            self.game.come_back(absence);
        }
    }

    /// By how much a thing in view has changed since the last absence began, if it has.
    #[wasm_bindgen(js_name = changedAway)]
    pub fn changed_away(&self, id: &str, tally: Tally) -> Option<String> {
        let thing = self.rules.find(id)?;
        let before = self.tallies.get(usize::from(thing))?[tally as usize];
        let now = self.tallies_of(thing)[tally as usize];
        // The difference of the two amounts as the page shows them.
        let scale = Num::from(10_u64.pow(self.rules.decimals(thing).into()));
        let change = (now * scale).floor() - (before * scale).floor();
        if change.is_zero() || !self.game.is_unlocked(thing) {
            return None;
        }
        Some(self.show_holding(thing, change / scale))
    }

    /// Presses the main button. Says whether the game has one.
    pub fn click(&mut self) -> bool {
        self.game.click().is_ok()
    }

    /// Presses a thing's Buy button. Says whether it bought.
    pub fn buy(&mut self, id: &str) -> bool {
        self.rules.find(id).is_some_and(|thing| self.screen.buy(&mut self.game, thing))
    }

    /// The largest share of any currency held that a thing's next price takes.
    pub fn dearness(&mut self, id: &str) -> f64 {
        let quote = self.rules.find(id).and_then(|id| self.game.quote(id, Quantity::Units(1)));
        let shares = quote.iter().flat_map(|quote| &quote.price);
        shares.map(|&(id, price)| price / self.game.count(id)).fold(Num::ZERO, Num::max).to_f64()
    }

    /// Sells one unit. Says whether that was allowed.
    pub fn sell(&mut self, id: &str) -> bool {
        self.rules.find(id).is_some_and(|thing| self.game.sell(thing).is_ok())
    }

    /// Buys as many as can be afforded. Says whether that was any.
    #[wasm_bindgen(js_name = buyMax)]
    pub fn buy_max(&mut self, id: &str) -> bool {
        self.rules
            .find(id)
            .is_some_and(|thing| self.game.buy(thing, Quantity::Max).is_ok_and(|units| units > 0))
    }

    /// Sells all of some goods. Says whether that was any.
    #[wasm_bindgen(js_name = sellAll)]
    pub fn sell_all(&mut self, id: &str) -> bool {
        self.rules.find(id).is_some_and(|thing| self.game.sell_goods(thing, Num::MAX).is_ok())
    }

    /// Puts a piece of equipment on, or takes it off.
    #[wasm_bindgen(js_name = flipWorn)]
    pub fn flip_worn(&mut self, id: &str) -> bool {
        self.rules
            .find(id)
            .is_some_and(|thing| self.game.set_worn(thing, !self.game.is_worn(thing)).is_ok())
    }

    /// What a value that the player sets stands at.
    pub fn number(&self, id: &str) -> f64 {
        self.game.number(id).unwrap_or_default().to_f64()
    }

    /// Sets such a value, as nearly as its range allows.
    #[wasm_bindgen(js_name = setNumber)]
    pub fn set_number(&mut self, id: &str, number: f64) -> bool {
        match self.game.set_number(id, number.into()) {
            Err(Refusal::OutOfRange { from, to }) => {
                self.game.set_number(id, Num::from(number).max(from).min(to)).is_ok()
            }
            result => result.is_ok(),
        }
    }

    /// Flips a thing's automation switch.
    #[wasm_bindgen(js_name = flipSwitch)]
    pub fn flip_switch(&mut self, id: &str) -> bool {
        self.rules.find(id).is_some_and(|thing| {
            self.game.set_automated(thing, !self.game.is_automated(thing)).is_ok()
        })
    }

    /// Uses a thing, or starts its cycle. Says whether that was allowed.
    pub fn act(&mut self, id: &str) -> bool {
        self.rules.find(id).is_some_and(|thing| self.screen.act(&mut self.game, thing))
    }

    /// Gives up a challenge. Says whether it was running.
    pub fn stop(&mut self, id: &str) -> bool {
        self.rules.find(id).is_some_and(|thing| self.game.stop(thing).is_ok())
    }

    /// Presses a job's + or −. Says whether any worker moved.
    pub fn assign(&mut self, id: &str, is_more: bool) -> bool {
        self.rules.find(id).is_some_and(|job| self.screen.assign(&mut self.game, job, is_more))
    }

    /// Hands over a gift, in the preview.
    pub fn give(&mut self, id: &str, amount: f64) -> bool {
        self.rules.find(id).is_some_and(|thing| self.game.give(thing, amount.into()).is_ok())
    }

    /// The formulas that have met an undefined operation, for the preview to name.
    #[wasm_bindgen(js_name = undefinedFormulas)]
    pub fn undefined(&self) -> Vec<usize> {
        self.game.undefined().iter().map(|&slot| slot.into()).collect()
    }

    /// Whether a thing is a generator.
    #[wasm_bindgen(js_name = isGenerator)]
    pub fn is_generator(&self, id: &str) -> bool {
        self.rules.find(id).is_some_and(|thing| self.rules.kind(thing) == Kind::Generator)
    }

    /// Whether a thing is a reset, or a challenge, which begins with one.
    #[wasm_bindgen(js_name = isReset)]
    pub fn is_reset(&self, id: &str) -> bool {
        let kind = self.rules.find(id).map(|thing| self.rules.kind(thing));
        matches!(kind, Some(Kind::Reset | Kind::Challenge))
    }

    /// Sets how many units a Buy button stands for; nothing means as many as can be afforded.
    #[wasm_bindgen(js_name = setQuantity)]
    pub fn set_quantity(&mut self, units: Option<u32>) {
        self.screen.set_quantity(units.map_or(Quantity::Max, |n| Quantity::Units(n.into())));
    }

    /// Chooses a notation by name, or else the theme's, and whether it is switched to scientific.
    /// Gives the name of the one that is then in use.
    #[wasm_bindgen(js_name = setNotation)]
    pub fn set_notation(&mut self, name: &str, is_switched: bool) -> String {
        let chosen = NOTATIONS.iter().find(|(known, _)| *known == name);
        let used = self.screen.set_notation(chosen.map(|&(_, notation)| notation), is_switched);
        NOTATIONS.iter().find(|(_, known)| *known == used).map_or("", |(name, _)| name).into()
    }

    /// Asks to be told about a fact, and gives the number of its cell.
    pub fn watch(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Fact")] fact: &str,
        id: &str,
        currency: &str,
    ) -> Option<usize> {
        self.screen.watch(fact, id, currency)
    }

    /// Has cells read only in one of every few turns, or with no turn, as usual again.
    #[wasm_bindgen(js_name = setSlow)]
    pub fn set_slow(&mut self, cells: &[usize], turn: Option<u32>) {
        self.screen.set_slow(cells, turn);
    }

    /// Says whether cells are in a tab or a dialog that is closed.
    #[wasm_bindgen(js_name = setClosed)]
    pub fn set_closed(&mut self, cells: &[usize], is_closed: bool) {
        self.screen.set_closed(cells, is_closed);
    }

    /// The cells whose text has changed since the last call.
    #[wasm_bindgen(js_name = changedCells)]
    pub fn changed_cells(&mut self) -> Vec<usize> {
        self.screen.changes(&mut self.game).into_iter().map(|(cell, _)| cell).collect()
    }

    #[wasm_bindgen(js_name = textOf)]
    pub fn text_of(&self, cell: usize) -> String {
        self.screen.text_of(cell).into()
    }

    /// What has happened since the last call.
    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices(&mut self) -> Vec<Happening> {
        let notices = self.game.take_notices().into_iter();
        let happenings = notices.map(|notice| {
            let id = self.rules.id(notice.thing());
            let id = match notice {
                Notice::Drew(_, choice) => format!("{id}.{choice}"),
                _ => id.into(),
            };
            Happening { kind: notice.into(), id }
        });
        happenings.collect()
    }
}

impl Core {
    /// In the order of [`Tally`].
    fn tallies_of(&self, thing: ThingId) -> [Num; 3] {
        [self.game.count(thing), self.game.lifetime(thing), self.game.spent_by_automation(thing)]
    }

    fn show_holding(&self, thing: ThingId, amount: Num) -> String {
        self.screen.show(amount, Style::Holding(self.rules.decimals(thing)))
    }
}

fn verdict(opened: Result<(), LoadError>) -> Loaded {
    match opened {
        Ok(()) => Loaded::Opened,
        Err(LoadError::NewerFormat(_)) => Loaded::Newer,
        Err(LoadError::OtherGame(_)) => Loaded::OtherGame,
        Err(LoadError::Damaged(_)) => Loaded::Damaged,
    }
}
