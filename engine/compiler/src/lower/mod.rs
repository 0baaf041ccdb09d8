//! Lowers the author's sections to the engine's few primitives.

mod effects;
mod outcomes;
mod prices;
mod ranks;
mod resets;
mod stocks;
mod things;
mod timing;
mod triggers;

use std::collections::{HashMap, HashSet};

use clicker_game::ir::{self, Binary, Expr, Kind, Program, Share, Slot};
use clicker_game::{Notation, Num, NumberFormat};

pub(crate) use effects::{Modifier, Per, Recipe};

use crate::context::Context;
use crate::declare::{Declared, Thing};
use crate::graph::{Build, Graph, Origin, number};
use crate::model::{self, Amount, Condition, Number};
use crate::names::{EntityId, Names};
use crate::read::Node;
use crate::resolve::{Resolver, Selector, Written};
use crate::{Code, Diagnostic, Span};

/// The theme as formulas that are not yet ordered.
pub(crate) struct Lowered<'m> {
    pub(crate) names: Names,
    pub(crate) graph: Graph,
    pub(crate) things: Vec<Thing<'m>>,
    pub(crate) program: Program,
    /// Every effect, by owner in file order.
    pub(crate) modifiers: Vec<Modifier>,
    /// Each `cost` and `growth` as it is written.
    pub(crate) prices: Vec<(Expr, Span)>,
    /// The slots of the gifts that are written as fixed amounts below zero.
    takings: HashSet<Slot>,
    /// The live values in the author's text.
    pub(crate) quoted: Vec<Expr>,
    /// Every number that effects can change.
    pub(crate) recipes: Vec<Recipe>,
    /// The modifiers of each selector, folded.
    folded: HashMap<Selector, effects::Folded>,
    /// Each currency's place among the stocks.
    stock_of: HashMap<EntityId, u32>,
    /// Everything that an outcome gives or a generator makes.
    supplied: HashSet<EntityId>,
}

pub(crate) fn lower<'m>(
    context: &mut Context,
    model: &'m model::Theme,
    root: &'m Node,
    declared: Declared<'m>,
) -> Lowered<'m> {
    let Declared { names, graph, things } = declared;
    let earns = names.entities.iter().flat_map(|entity| entity.entries("earns"));
    let earned: HashSet<_> = earns.filter_map(|property| property.entry).collect();
    let stocks = (0..things.len())
        .filter(|index| things[*index].spec.kind() == Kind::Currency || earned.contains(index));
    let stock_of: HashMap<_, _> = stocks.zip(0..).collect();
    let program = Program {
        id: game_id(context, model, root.get("game")),
        format: NumberFormat::new(Notation::Compact, ".", ","),
        inputs: 0,
        formulas: Vec::new(),
        things: Vec::new(),
        by_id: Vec::new(),
        stocks: Vec::new(),
        main_stock: stock_of[&names.main_currency],
        click: None,
        triggers: Vec::new(),
        due: Expr::default(),
        due_among: Vec::new(),
        cycles: Vec::new(),
        timers: Vec::new(),
        automated: Vec::new(),
        busy: Expr::default(),
        watch: ir::Watch::default(),
        offline_limit: Expr::default(),
        offline_rate: Expr::default(),
        live: Vec::new(),
    };
    let properties = names.entities.iter().flat_map(|entity| &entity.properties);
    let supplied = properties
        .filter(|property| matches!(property.name, "earns" | "gives"))
        .filter_map(|property| property.entry)
        .collect();
    let (modifiers, prices, takings, quoted, recipes, folded) = Default::default();
    let mut lowered = Lowered {
        names,
        graph,
        things,
        program,
        modifiers,
        prices,
        takings,
        quoted,
        recipes,
        folded,
        stock_of,
        supplied,
    };
    lowered.effects(context);
    lowered.values(context, model, root.get("values"));
    lowered.click(context, &model.click, root.get("click"));
    lowered.offline(context, &model.offline, root.get("offline"));
    for index in 0..lowered.things.len() {
        let thing = lowered.thing(context, index);
        lowered.program.things.push(thing);
        lowered.triggers(context, index);
        lowered.program.things[index].timing = lowered.timing(context, index);
    }
    lowered.stocks();
    for index in 0..lowered.things.len() {
        lowered.reset(context, index);
        lowered.program.things[index].automation = lowered.automation(context, index);
    }
    let automations = lowered
        .program
        .things
        .iter()
        .flat_map(|thing| &thing.automation)
        .map(|automation| &automation.ready);
    let busy = lowered
        .program
        .timers
        .iter()
        .map(|timer| &timer.ready)
        .chain(automations)
        .cloned()
        .collect();
    lowered.program.busy = lowered.graph.fold(Binary::Add, busy);
    for triggers in lowered.program.triggers.chunks(ir::FAN_IN) {
        let ready = triggers.iter().map(|trigger| trigger.ready.clone()).collect();
        lowered.program.due_among.push(lowered.graph.fold(Binary::Add, ready));
    }
    lowered.program.due = lowered.graph.fold(Binary::Add, lowered.program.due_among.clone());
    lowered.program.inputs = lowered.graph.inputs;
    lowered
}

fn game_id(context: &mut Context, model: &model::Theme, game: &Node) -> String {
    let Some(id) = &model.game.id else { return String::new() };
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if id.is_empty() || !id.chars().all(is_allowed) {
        let message = "a game's id has only the letters a to z, digits, `-` and `_`";
        let hint = "for example: id = \"my-game\"; `title` can be any text";
        context.report(Diagnostic::new(Code::BadId, game.get("id").span, message).hint(hint));
    }
    id.clone()
}

impl Lowered<'_> {
    /// Runs a resolver over text that is written in `owner`. `None` if it has a mistake.
    pub(crate) fn resolve<T>(
        &mut self,
        context: &mut Context,
        owner: Option<EntityId>,
        written: Written,
        run: impl FnOnce(&mut Resolver) -> T,
    ) -> Option<T> {
        if context.is_flooded() {
            return None;
        }
        let graph = Some(&mut self.graph);
        let mut resolver = Resolver::new(&self.names, graph, owner, &context.sources, written);
        let result = run(&mut resolver);
        context.diagnostics.append(&mut resolver.errors);
        (!resolver.has_failed).then_some(result)
    }

    /// A number or formula that is written at `node` in `owner`. One with a mistake stands as 1.
    pub(crate) fn number(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        value: &Number,
        node: &Node,
    ) -> Expr {
        match value {
            Number::Plain(value) => number(*value),
            Number::Flag(value) => number(*value),
            Number::Formula(text) => {
                let written = Written::in_string(text, node.span, 0);
                let formula = self.resolve(context, Some(owner), written, |r| r.formula());
                formula.unwrap_or(number(1.0))
            }
        }
    }

    /// A condition that a thing has under `key`, in a slot of its own.
    fn condition(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        written: &Option<Condition>,
        key: &str,
    ) -> Option<Expr> {
        let Thing { id, node, .. } = self.things[owner];
        let holds = self.number(context, owner, &written.as_ref()?.0, node.get(key)).truth();
        Some(
            self.graph.add(
                holds,
                Some(Origin::new(format!("the `{key}` of `{id}`"), node.get(key).span)),
            ),
        )
    }

    /// A number that may be left out.
    fn setting(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        (value, node): (&Option<Number>, &Node),
        default: impl Into<Num>,
    ) -> Expr {
        value.as_ref().map_or(number(default), |value| self.number(context, owner, value, node))
    }

    /// Each entry of an amount: its place among the owner's properties, its formula and its span.
    fn entries(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        (name, choice): (&str, Option<usize>),
        (amount, node): (&Amount, &Node),
    ) -> Vec<(usize, Expr, Span)> {
        let mut entries = Vec::new();
        for index in 0..self.names.entities[owner].properties.len() {
            let property = &self.names.entities[owner].properties[index];
            let is_wanted = property.name == name && property.choice == choice;
            let Some(entry) = property.entry.filter(|_| is_wanted) else { continue };
            let id = &self.names.entities[entry].id;
            let (value, node) = match amount {
                Amount::Main(value) => (value, node),
                Amount::ById(values) => (&values[id], node.get(id)),
            };
            entries.push((index, self.number(context, owner, value, node), node.span));
        }
        entries
    }

    /// Gives a property its formula.
    fn define(
        &mut self,
        owner: EntityId,
        property: usize,
        formula: Expr,
        span: Option<Span>,
    ) -> Expr {
        let property = &self.names.entities[owner].properties[property];
        let origin = Origin::new(format!("`{}`", self.names.label(owner, property)), span);
        self.graph.define(property.slot, formula, Some(origin));
        Expr::Slot(property.slot)
    }

    fn property(&self, owner: EntityId, name: &str) -> usize {
        let mut properties = self.names.entities[owner].properties.iter();
        properties.position(|property| property.name == name).expect("declared for this role")
    }

    /// Defines a target that has one entry and stops at 0.
    fn target(&mut self, owner: EntityId, name: &str, base: Expr, span: Option<Span>) -> Expr {
        let property = self.property(owner, name);
        let formula =
            self.modify(Recipe::new(owner, property, base)).with(Binary::Max, number(0.0));
        self.define(owner, property, formula, span)
    }

    fn stock(&self, owner: EntityId, property: usize) -> (EntityId, u32) {
        let currency = self.names.entities[owner].properties[property].entry.unwrap_or_default();
        (currency, self.stock_of[&currency])
    }

    /// Defines an `earns`, and gives what it comes to with each currency's `gain`.
    fn earns(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        amount: (&Amount, &Node),
    ) -> Vec<Share> {
        let entries = self.entries(context, owner, ("earns", None), amount).into_iter();
        entries
            .map(|(property, base, span)| {
                let earns = self.modify(Recipe::new(owner, property, base));
                let earns = self.define(owner, property, earns, Some(span));
                let (currency, stock) = self.stock(owner, property);
                let gain =
                    self.names.entities[currency].find("gain").map_or(number(1.0), Expr::Slot);
                let gained = earns.clone().with(Binary::Max, number(0.0)).with(Binary::Mul, gain);
                let amount = gained.with(Binary::Add, earns.with(Binary::Min, number(0.0)));
                Share { stock, amount: self.graph.add(amount, None) }
            })
            .collect()
    }

    fn values(&mut self, context: &mut Context, model: &model::Theme, table: &Node) {
        for (owner, (id, value)) in (self.things.len()..).zip(&model.values) {
            let node = table.get(id);
            let base = self.number(context, owner, value, node);
            let formula = self.modify(Recipe::new(owner, 0, base));
            self.define(owner, 0, formula, Some(node.span));
        }
    }

    fn click(&mut self, context: &mut Context, click: &model::Click, table: &Node) {
        let one = Amount::Main(Number::Plain(1.0));
        let amount = (click.earns.as_ref().unwrap_or(&one), table.get("earns"));
        let earns = self.earns(context, self.names.by_id["click"], amount);
        self.program.click = click.enabled.unwrap_or(true).then_some(earns);
    }

    fn offline(&mut self, context: &mut Context, offline: &model::Offline, table: &Node) {
        let owner = self.names.by_id["offline"];
        let mut target = |name, value, default: f64| {
            let base = self.setting(context, owner, (value, table.get(name)), default);
            self.target(owner, name, base, table.find(name).map(|node| node.span))
        };
        let (limit, rate) =
            (target("limit", &offline.limit, 4.0 * 3600.0), target("rate", &offline.rate, 1.0));
        (self.program.offline_limit, self.program.offline_rate) = (limit, rate);
    }
}
