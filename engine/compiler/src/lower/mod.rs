//! Lowers the author's sections to the engine's few primitives.

mod challenges;
mod effects;
mod equipment;
mod fights;
mod guards;
mod jobs;
mod links;
pub mod mechanics;
mod outcomes;
mod prices;
mod ranks;
mod recipes;
mod resets;
mod stocks;
mod story;
mod targets;
mod things;
mod timing;
mod triggers;

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};

use clicker_game::ir::{self, Binary, Expr, Kind, Program, Slot, StockId};
use clicker_game::{Notation, Num, NumberFormat, Numerals, ThingId};
use typed_index_collections::TiVec;

pub use effects::{Modifier, Per, Recipe};
pub use guards::{Guard, GuardKey};
pub use links::Links;
pub use prices::DEFAULT_GROWTH;
pub use resets::prestige_stocks;

use crate::diagnostics::Context;
use crate::graph::{Build, Graph, Origin, number};
use crate::model::{self, Number, Spanned, Spec};
use crate::names::{Declared, EntityId, Formulas, Names, Property, Selector};
use crate::{Code, Diagnostic, Span};

/// The theme as formulas that are not yet ordered.
pub struct Lowered<'m> {
    pub names: Names,
    pub graph: Graph,
    pub specs: TiVec<ThingId, Spec<'m>>,
    pub program: Program,
    pub notes: Notes,
    /// The modifiers of each selector, folded.
    folded: HashMap<Selector, effects::Folded>,
    stock_of: HashMap<ThingId, StockId>,
    /// Everything that an outcome gives or a generator makes.
    supplied: HashSet<ThingId>,
    /// For each currency that hurts a foe, the input that holds the wounds.
    wounds: HashMap<ThingId, Slot>,
    /// The highest place in the log of the story.
    last_told: Option<Slot>,
}

/// What is left of a [`Lowered`] once its program has gone on to be ordered.
pub struct Draft<'m> {
    pub names: Names,
    pub graph: Graph,
    pub specs: TiVec<ThingId, Spec<'m>>,
    pub notes: Notes,
}

/// What the author wrote, which the program no longer shows.
#[derive(Default)]
pub struct Notes {
    /// Every effect, by owner in file order.
    pub modifiers: Vec<Modifier>,
    /// Every number that effects can change.
    pub recipes: Vec<Recipe>,
    pub guards: Vec<Guard>,
    /// The `after`, `after_any` and `excludes` of each thing that has any.
    pub links: HashMap<ThingId, Links>,
    /// `None` in a game with no challenges.
    pub is_in_a_challenge: Option<Expr>,
    /// Each `cost` and `growth` as it is written.
    pub prices: Vec<(Expr, Span)>,
    /// The slots of the gifts that are written as fixed amounts below zero.
    pub takings: HashSet<Slot>,
    /// For each action that has a price and may come to give nothing, whether it would give anything.
    pub gives_anything: HashMap<ThingId, Expr>,
    /// The least and the most of each gift that has a `random`, by its slot.
    pub ranges: HashMap<Slot, [Expr; 2]>,
    /// For each of `[slots]`, how many pieces are worn and how many can be.
    pub slots: Vec<[Expr; 2]>,
    /// The live values in the author's text.
    pub quoted: Vec<Expr>,
}

pub fn lower<'m>(
    context: &mut Context,
    model: &'m model::Theme,
    declared: Declared<'m>,
) -> Lowered<'m> {
    let mut lowered = Lowered::new(game_id(context, &model.game), declared);
    lowered.links(context);
    lowered.effects(context);
    lowered.values(context, &model.values);
    lowered.click(context, &model.click);
    lowered.offline(context, &model.offline);
    for thing in lowered.specs.keys() {
        let rules = lowered.thing(context, thing);
        lowered.program.things.push(rules);
        lowered.triggers(context, thing);
        lowered.program.things[thing].timing = lowered.timing(context, thing);
        lowered.program.things[thing].fight = lowered.fight(context, thing).map(Box::new);
        lowered.program.things[thing].outcome = lowered.outcome(context, thing);
    }
    lowered.lucky_clicks(context, &model.click);
    lowered.equipment(context, &model.slots);
    lowered.stocks();
    lowered.jobs(context);
    lowered.story(context);
    lowered.resets(context);
    lowered.challenges(context);
    lowered.refuse_empty_gifts();
    for thing in lowered.specs.keys() {
        lowered.program.things[thing].automation = lowered.automation(context, thing);
    }
    lowered.alarms();
    lowered.program.inputs = lowered.graph.inputs;
    lowered
}

fn game_id(context: &mut Context, game: &model::Game) -> String {
    let Some(id) = &game.id else { return String::new() };
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if id.is_empty() || !id.chars().all(is_allowed) {
        let message = "a game's id has only the letters a to z, digits, `-` and `_`";
        let hint = "for example: id = \"my-game\"; `title` can be any text";
        context.report(Diagnostic::new(Code::BadId, id.span, message).hint(hint));
    }
    id.value.clone()
}

impl<'m> Lowered<'m> {
    fn new(id: String, Declared { names, mut graph, specs }: Declared<'m>) -> Self {
        let entries = |property| {
            let slots = names.entities().flat_map(move |entity| entity.entries(property));
            slots.filter_map(|slot| slot.entry)
        };
        let counted: HashSet<_> = entries(Property::Earns).chain(entries(Property::Cost)).collect();
        let supplied = entries(Property::Earns).chain(entries(Property::Gives)).collect();
        let stocks = specs
            .keys()
            .filter(|&thing| specs[thing].kind() == Kind::Currency || counted.contains(&thing));
        let stock_of: HashMap<_, _> = stocks.zip((0..).map(StockId::from)).collect();
        let program = Program {
            mechanics: 0,
            id,
            format: NumberFormat::new(Notation::Compact, Numerals::default()),
            inputs: 0,
            formulas: Vec::new(),
            things: TiVec::new(),
            by_id: Vec::new(),
            stocks: TiVec::new(),
            main_stock: stock_of[&names.main_currency],
            click: None,
            triggers: Vec::new(),
            due: Expr::default(),
            due_among: Vec::new(),
            cycles: TiVec::new(),
            timers: Vec::new(),
            automated: Vec::new(),
            busy: Expr::default(),
            skip_proof: ir::SkipProof::default(),
            offline_limit: Expr::default(),
            offline_rate: Expr::default(),
            live: TiVec::new(),
            goals: Vec::new(),
            purchases: graph.input(),
            forks: Vec::new(),
            settings: Vec::new(),
        };
        Self {
            names,
            graph,
            specs,
            program,
            notes: Notes::default(),
            folded: HashMap::new(),
            stock_of,
            supplied,
            wounds: HashMap::new(),
            last_told: None,
        }
    }

    pub fn split(self) -> (Draft<'m>, Program) {
        let Self { names, graph, specs, program, notes, .. } = self;
        (Draft { names, graph, specs, notes }, program)
    }

    pub fn formulas(&mut self) -> Formulas<'_> {
        Formulas { names: &self.names, graph: &mut self.graph }
    }

    fn number(
        &mut self,
        context: &mut Context,
        owner: impl Into<EntityId>,
        written: &Spanned<impl Borrow<Number>>,
    ) -> Expr {
        self.formulas().number(context, owner.into(), written)
    }

    /// A number that may be left out.
    fn number_or(
        &mut self,
        context: &mut Context,
        owner: impl Into<EntityId>,
        written: Option<&Spanned<Number>>,
        default: impl Into<Num>,
    ) -> Expr {
        written.map_or(number(default), |written| self.number(context, owner, written))
    }

    fn origin_of_key(&self, owner: ThingId, key: &str, span: Span) -> Origin {
        Origin::new(format!("the `{key}` of `{}`", self.specs[owner].id), span)
    }

    /// How many there are of a thing.
    fn count(&self, thing: ThingId) -> Expr {
        Expr::Slot(self.names[thing].slot(Property::Own))
    }

    /// Lets a thing be bought or used only while `holds`, with no reason given for it.
    fn also_require(&mut self, thing: ThingId, holds: Expr) {
        if let Some(offer) = &mut self.program.things[thing].offer {
            offer.requires = std::mem::take(&mut offer.requires).with(Binary::And, holds);
        }
    }

    /// A trigger that keeps an input of `thing` right.
    fn adjust(&mut self, thing: ThingId, sets: Slot, ready: Expr, value: Expr) {
        let ready = self.graph.add(ready, None);
        self.program.triggers.push(ir::Trigger {
            thing,
            sets,
            ready,
            firing: ir::Firing::Adjust(value),
        });
    }

    /// Sums up whether a tick has more to do than to let stocks flow.
    fn alarms(&mut self) {
        let Self { program, graph, .. } = self;
        let automations = program.things.iter().flat_map(|thing| &thing.automation);
        let timers = program.timers.iter().map(|timer| &timer.ready);
        let busy = timers.chain(automations.map(|automation| &automation.ready));
        program.busy = graph.fold(Binary::Add, busy.cloned().collect());
        for triggers in program.triggers.chunks(ir::FAN_IN) {
            let ready = triggers.iter().map(|trigger| trigger.ready.clone()).collect();
            program.due_among.push(graph.fold(Binary::Add, ready));
        }
        program.due = graph.fold(Binary::Add, program.due_among.clone());
    }
}
