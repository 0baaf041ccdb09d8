//! Gives every id, group and property its place, before any formula is read.

mod ids;

use clicker_game::ir::Kind;

pub(crate) use ids::SECTIONS;

use crate::context::Context;
use crate::graph::Graph;
use crate::model::{self, Amount, Number, Spec};
use crate::names::{Entity, EntityId, Names, OWN, Property, Role, section};
use crate::read::{Document, Node};
use crate::{Code, Diagnostic, Span};

const MOST_THINGS: usize = 20_000;
const MOST_RESETS_TIMES_THINGS: usize = 500_000;

pub(crate) struct Declared<'m> {
    pub(crate) names: Names,
    pub(crate) graph: Graph,
    /// In file order. A thing's index is its [`EntityId`].
    pub(crate) things: Vec<Thing<'m>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Thing<'m> {
    pub(crate) id: &'m str,
    pub(crate) spec: Spec<'m>,
    pub(crate) node: &'m Node,
}

/// `None` if there is no currency, since every amount needs one.
pub(crate) fn declare<'m>(
    context: &mut Context,
    model: &'m model::Theme,
    document: &'m Document,
) -> Option<Declared<'m>> {
    let root = &document.root;
    let things = things_in_file_order(model, root);
    if let Some(thing) = things.get(MOST_THINGS) {
        let message = format!("the theme has {} things, and the limit is 20,000", things.len());
        let error = Diagnostic::new(Code::Limit, thing.node.key, message);
        return context.fail(error.hint("this is the first one past it"));
    }
    let resets = things.iter().filter(|thing| thing.spec.kind() == Kind::Reset);
    let most_resets = MOST_RESETS_TIMES_THINGS / things.len().max(1);
    if let Some(reset) = resets.clone().nth(most_resets) {
        let (resets, things) = (resets.count(), things.len());
        let message =
            format!("the theme has {resets} resets, and {things} things allow {most_resets}");
        let hint =
            "each reset lists what becomes of every thing, so resets × things may be 500,000";
        return context.fail(Diagnostic::new(Code::Limit, reset.node.key, message).hint(hint));
    }
    let names = Names { lost: document.lost_names.clone(), ..Names::default() };
    let mut declarer = Declarer { context, names, graph: Graph::new() };
    declarer.names.groups.extend(ids::SECTIONS.iter().map(|name| (name.to_string(), Vec::new())));
    for thing in &things {
        declarer.entity(thing.id, Role::Thing(thing.spec.kind()), thing.node);
    }
    for id in model.values.keys() {
        let value = declarer.entity(id, Role::Value, root.get("values").get(id));
        declarer.formulas(value, &[OWN]);
    }
    let click = declarer.entity("click", Role::Click, root.get("click"));
    let offline = declarer.entity("offline", Role::Offline, root.get("offline"));
    declarer.formulas(offline, &["limit", "rate"]);
    declarer.main_currency(model, root.get("game"))?;
    let one = Amount::Main(Number::Plain(1.0));
    let earns = model.click.earns.as_ref().unwrap_or(&one);
    declarer.amount(click, ("earns", None), Some(earns), root.get("click"));
    for (index, thing) in things.iter().enumerate() {
        declarer.groups(index, thing);
        declarer.properties(index, thing);
    }

    let Declarer { mut names, graph, .. } = declarer;
    for members in names.groups.values_mut() {
        members.sort_by_key(|&member| &names.entities[member].id);
    }
    Some(Declared { names, graph, things })
}

fn things_in_file_order<'m>(model: &'m model::Theme, root: &'m Node) -> Vec<Thing<'m>> {
    let mut things: Vec<_> = model
        .specs()
        .map(|(id, spec)| Thing { id, spec, node: root.get(section(spec.kind())).get(id) })
        .collect();
    things.sort_by_key(|thing| thing.node.order);
    things
}

struct Declarer<'a, 'f> {
    context: &'a mut Context<'f>,
    names: Names,
    graph: Graph,
}

impl Declarer<'_, '_> {
    fn entity(&mut self, id: &str, role: Role, node: &Node) -> EntityId {
        let index = self.names.entities.len();
        let is_authors = matches!(role, Role::Thing(_) | Role::Value);
        if !is_authors || self.check_name(id, node.key, "an id") {
            self.names.by_id.insert(id.into(), index);
        }
        self.names.entities.push(Entity {
            id: id.into(),
            role,
            span: node.key,
            groups: Vec::new(),
            properties: Vec::new(),
            is_damaged: node.is_damaged,
        });
        index
    }

    fn main_currency(&mut self, model: &model::Theme, game: &Node) -> Option<()> {
        let is_currency = |entity: &Entity| entity.role == Role::Thing(Kind::Currency);
        self.names.main_currency = self.names.entities.iter().position(is_currency)?;
        let named = model.game.currency.as_ref();
        if let Some(main) = named.and_then(|id| self.entry("cost", id, game.get("currency").span)) {
            self.names.main_currency = main;
        }
        Some(())
    }

    /// The thing that a key of an amount names.
    fn entry(&mut self, property: &str, id: &str, span: Span) -> Option<EntityId> {
        match self.names.entry(property, id) {
            Ok(entry) => Some(entry),
            Err(_) if self.names.lost.contains(id) || self.context.is_flooded() => None,
            Err(mistake) => {
                let (cause, fix) = mistake.describe(&self.names);
                self.context.fail(Diagnostic::new(Code::UnknownName, span, cause).hint(fix))
            }
        }
    }

    fn groups(&mut self, index: EntityId, thing: &Thing) {
        let mut groups = vec![section(thing.spec.kind()).to_owned()];
        for (tag, node) in thing.spec.common().tags.iter().zip(thing.node.get("tags").items()) {
            if self.check_name(tag, node.span, "a tag") {
                groups.push(tag.clone());
            }
        }
        groups.sort();
        groups.dedup();
        for group in &groups {
            self.names.groups.entry(group.clone()).or_default().push(index);
        }
        self.names.entities[index].groups = groups;
    }

    fn properties(&mut self, index: EntityId, thing: &Thing) {
        self.inputs(index, &[OWN, "bought"]);
        let Thing { spec, node, .. } = *thing;
        self.amount(index, ("cost", None), spec.cost(), node);
        self.amount(index, ("gives", None), spec.gives(), node);
        let choices = spec.outcome().into_iter().flat_map(|outcome| outcome.one_of.iter());
        for (choice, (entry, table)) in choices.zip(node.get("one_of").items()).enumerate() {
            self.amount(index, ("gives", Some(choice)), entry.gives.as_ref(), table);
        }
        let (bound, written) = spec.limit();
        if written.is_some() || spec.kind() == Kind::Upgrade {
            self.formulas(index, &[bound]);
        }
        if spec.outcome().is_some() {
            self.formulas(index, &["since"]);
        }
        let durations = ["cycle", "cooldown", "lasts", "every"].into_iter();
        let is_event = |key: &str| spec.kind() == Kind::Event && ["lasts", "every"].contains(&key);
        self.formulas(
            index,
            &durations.filter(|key| node.find(key).is_some() || is_event(key)).collect::<Vec<_>>(),
        );
        for (former, place) in spec.common().was.iter().zip(node.get("was").items()) {
            if self.names.by_id.contains_key(former) {
                let error = Diagnostic::new(
                    Code::BadId,
                    place.span,
                    format!("`{former}` is still the id of something"),
                );
                self.context
                    .report(error.hint("a former id must be one that the theme no longer uses"));
            }
        }
        if spec.goods().is_some() {
            self.formulas(index, &["rank"]);
        }
        match spec {
            Spec::Currency(_) => {
                self.inputs(index, &["earned", "best", "lifetime", "short"]);
                self.formulas(index, &["rate", "gain"]);
            }
            Spec::Generator(spec) => {
                self.amount(index, ("earns", None), spec.earns.as_ref(), node);
                self.amount(index, ("uses", None), spec.uses.as_ref(), node);
            }
            _ => {}
        }
    }

    fn inputs(&mut self, entity: EntityId, names: &[&'static str]) {
        let inputs = names.iter().map(|name| Property {
            name,
            entry: None,
            choice: None,
            slot: self.graph.input(),
        });
        self.names.entities[entity].properties.extend(inputs);
    }

    fn formulas(&mut self, entity: EntityId, names: &[&'static str]) {
        let slots = names.iter().map(|name| Property {
            name,
            entry: None,
            choice: None,
            slot: self.graph.reserve(),
        });
        self.names.entities[entity].properties.extend(slots);
    }

    fn amount(
        &mut self,
        entity: EntityId,
        (name, choice): (&'static str, Option<usize>),
        amount: Option<&Amount>,
        table: &Node,
    ) {
        let node = table.get(name);
        let entries = match amount {
            None => return,
            Some(Amount::Main(_)) => vec![Some(self.names.main_currency)],
            Some(Amount::ById(entries)) => {
                entries.keys().map(|id| self.entry(name, id, node.get(id).key)).collect()
            }
        };
        let entity = &mut self.names.entities[entity];
        entity.is_damaged |= node.is_damaged || entries.contains(&None);
        for entry in entries.into_iter().filter(Option::is_some) {
            entity.properties.push(Property { name, entry, choice, slot: self.graph.reserve() });
        }
    }
}
