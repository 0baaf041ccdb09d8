//! Gives every id, group and property its place, before any formula is read.

use std::collections::{BTreeSet, HashMap, HashSet};

use clicker_game::ThingId;
use clicker_game::ir::{Kind, Slot};
use typed_index_collections::TiVec;

use super::Names;
use super::entity::{Entity, EntityId, GroupId, PropertySlot};
use super::ids::NewName;
use super::property::{Property, Role};
use crate::diagnostics::Context;
use crate::graph::Graph;
use crate::model::{self, Amount, Copy, MOST_THINGS, Section, Spanned, Spec};
use crate::{Code, Diagnostic, Span};

const MOST_RESETS_TIMES_THINGS: usize = 500_000;

pub struct Declared<'m> {
    pub names: Names,
    pub graph: Graph,
    pub specs: TiVec<ThingId, Spec<'m>>,
}

/// `None` if there is no currency, since every amount needs one.
pub fn declare<'m>(
    context: &mut Context,
    model: &'m model::Theme,
    copies: Vec<Copy>,
    lost: &HashSet<String>,
) -> Option<Declared<'m>> {
    let specs: TiVec<ThingId, _> = model.specs().into();
    check_limits(context, &specs.raw)?;
    let first_currency = specs.position(|spec| spec.kind() == Kind::Currency);
    let names = Names {
        things: TiVec::new(),
        values: TiVec::new(),
        click: Entity::new("click", Role::Click, model.click.key, model.click.is_damaged),
        offline: Entity::new("offline", Role::Offline, model.offline.key, model.offline.is_damaged),
        by_id: HashMap::from([
            ("click".into(), EntityId::Click),
            ("offline".into(), EntityId::Offline),
        ]),
        groups: section_names(model, &specs.raw, &copies).map(|name| (name, Vec::new())).collect(),
        copies,
        main_currency: first_currency.unwrap_or(0.into()),
        lost: lost.clone(),
        malformed: Vec::new(),
    };
    let mut declarer = Declarer { context, names, graph: Graph::new() };
    for spec in &specs {
        let thing = Entity {
            name: spec.common().name.as_ref().map(|name| name.value.clone()),
            ..Entity::new(spec.id, Role::Thing(spec.kind()), spec.key, spec.is_damaged)
        };
        let thing = declarer.names.things.push_and_get_key(thing);
        match spec.entry_and_choice() {
            Some((_, own)) => declarer.choice(thing, *spec, own),
            None => declarer.id(thing.into(), spec.id),
        }
    }
    for (id, value) in model.values.iter() {
        let value = Entity::new(id, Role::Value, value.key, value.is_damaged);
        let value = EntityId::Value(declarer.names.values.push_and_get_key(value));
        declarer.id(value, id);
        declarer.formulas(value, &[Property::Own]);
    }
    declarer.formulas(EntityId::Offline, &[Property::Limit, Property::Rate]);
    first_currency?;
    declarer.main_currency(&model.game);
    let one = model.click.with(Amount::ONE);
    declarer.amount(
        EntityId::Click,
        Property::Earns,
        None,
        model.click.earns.as_ref().or(Some(&one)),
    );
    for (place, choice) in model.click.luck.one_of.iter().enumerate() {
        declarer.amount(EntityId::Click, Property::Gives, Some(place), choice.gives.as_ref());
    }
    for (id, slot) in model.slots.iter() {
        declarer.names.check_name(declarer.context, id, slot.key, NewName::Local);
    }
    for (id, tab) in model.tabs.iter() {
        declarer.names.check_name(declarer.context, id, tab.key, NewName::Local);
    }
    for (thing, &spec) in specs.iter_enumerated() {
        declarer.groups(thing, spec);
        declarer.properties(thing.into(), spec);
        declarer.former_ids(spec);
    }

    declarer.equipment(&model.slots);

    let Declarer { mut names, graph, .. } = declarer;
    for members in names.groups.values_mut() {
        members.sort_by_key(|&member| specs[member].id);
    }
    for entity in names.things.iter_mut().chain([&mut names.offline, &mut names.click]) {
        entity.slots.sort_by_key(|slot| (slot.property, slot.choice));
    }
    Some(Declared { names, graph, specs })
}

/// What formulas call each section. A later one gives way to an author's own name, and is then
/// known by one that no formula can spell.
fn section_names(
    model: &model::Theme,
    specs: &[Spec],
    copies: &[Copy],
) -> impl Iterator<Item = String> {
    Kind::ALL.iter().map(move |&kind| {
        let name = kind.section();
        let has_it = |spec: &Spec| {
            spec.id == name || spec.common().tags.iter().any(|tag| &*tag.value == name)
        };
        let is_taken = || {
            specs.iter().any(has_it)
                || model.values.contains_key(name)
                || copies.iter().any(|copy| &*copy.series == name)
        };
        let gives_way = kind == Kind::Choice || (!crate::spelling::is_reserved(name) && is_taken());
        if gives_way { format!("[{name}]") } else { name.into() }
    })
}

fn check_limits(context: &mut Context, specs: &[Spec]) -> Option<()> {
    if let Some(spec) = specs.get(MOST_THINGS) {
        let message = format!("the theme has {} things, and the limit is 20,000", specs.len());
        let error = Diagnostic::new(Code::Limit, spec.key, message);
        return context.fail(error.hint("this is the first one past it"));
    }
    let resets = specs.iter().filter(|spec| spec.clearing().is_some());
    let most_resets = MOST_RESETS_TIMES_THINGS / specs.len().max(1);
    if let Some(reset) = resets.clone().nth(most_resets) {
        let challenges = resets.clone().filter(|spec| spec.kind() == Kind::Challenge).count();
        let what = match (resets.count() - challenges, challenges) {
            (resets, 0) => format!("{resets} resets"),
            (0, challenges) => format!("{challenges} challenges"),
            (resets, challenges) => format!("{} challenges and resets", challenges + resets),
        };
        let message =
            format!("the theme has {what}, and {} things allow {most_resets}", specs.len());
        let hint = "each reset or challenge lists what becomes of every thing, so their number × things may be 500,000";
        return context.fail(Diagnostic::new(Code::Limit, reset.key, message).hint(hint));
    }
    Some(())
}

struct Declarer<'a, 'f> {
    context: &'a mut Context<'f>,
    names: Names,
    graph: Graph,
}

impl Declarer<'_, '_> {
    fn id(&mut self, entity: EntityId, id: &str) {
        if self.names.check_name(self.context, id, self.names[entity].span, NewName::Id) {
            self.names.by_id.insert(id.into(), entity);
        }
    }

    fn choice(&mut self, thing: ThingId, spec: Spec, own: &str) {
        if self.names.check_name(self.context, own, spec.key, NewName::Local) {
            self.names.by_id.insert(spec.id.into(), thing.into());
        }
    }

    fn main_currency(&mut self, game: &model::Game) {
        let Some(id) = &game.currency else { return };
        if let Some(main) = self.entry(Property::Uses, id, id.span) {
            self.names.main_currency = main;
        }
    }

    /// The thing that a key of an amount names.
    fn entry(&mut self, property: Property, id: &str, span: Span) -> Option<ThingId> {
        let entry = self.names.entry(property, id);
        if entry.is_none() && !self.names.is_lost(id) {
            self.context.report_name(span, |sources| {
                let (cause, hint) = self.names.explain_entry(property, id);
                let is_quoted = sources.text(span).starts_with(['"', '\'']);
                Diagnostic::new(Code::UnknownName, span, cause).hint(if is_quoted {
                    hint.quoted()
                } else {
                    hint
                })
            });
        }
        entry
    }

    fn groups(&mut self, thing: ThingId, spec: Spec) {
        let section = self.names.group_name(GroupId::section(spec.kind())).to_owned();
        let mut groups = vec![&*section];
        let copy = spec.key.copy().filter(|_| spec.kind() != Kind::Choice);
        let series = copy.map(|copy| self.names.copies[copy].series.clone());
        if let Some(series) = &series
            && self.names.check_name(self.context, series, spec.key, NewName::Id)
        {
            groups.push(series);
        }
        for tag in spec.common().tags.iter() {
            if self.names.check_name(self.context, tag, tag.span, NewName::Tag) {
                groups.push(tag);
            }
        }
        groups.sort_unstable();
        groups.dedup();
        for name in groups {
            let group = self.names.groups.entry(name.into());
            self.names.things[thing].groups.push(GroupId::from(group.index()));
            group.or_default().push(thing);
        }
    }

    fn properties(&mut self, thing: EntityId, spec: Spec) {
        use Property::*;
        self.inputs(thing, &[Own, Bought]);
        self.amount(thing, Cost, None, spec.cost());
        let costs = self.names[thing].slots.iter().filter(|slot| slot.property == Cost);
        for cost in costs.copied().collect::<Vec<_>>() {
            let slot = self.graph.reserve();
            self.names[thing].slots.push(PropertySlot { property: BaseCost, slot, ..cost });
        }
        self.amount(thing, Gives, None, spec.gives());
        // What a boss is sure to give comes after all that is drawn.
        let of_boss = spec.boss_outcome().map(|outcome| &outcome.gives);
        for (place, gives) in spec.one_of().map(|choice| &choice.gives).chain(of_boss).enumerate() {
            self.amount(thing, Gives, Some(place), gives.as_ref());
        }
        if spec.limit().is_some() || matches!(spec.kind(), Kind::Upgrade | Kind::Challenge) {
            self.formulas(thing, &[Property::bound_of(spec.kind())]);
        }
        if Role::Thing(spec.kind()).properties().contains(&Since) {
            self.formulas(thing, &[Since, Ago]);
        }
        match spec.section {
            Section::Currency(currency) => {
                self.inputs(thing, &[Earned, Best, Lifetime, Short]);
                self.formulas(thing, &[Rate, Gain, Free]);
                self.formula_if(thing, Rank, currency.ranks.is_some());
                self.amount(thing, Sell, None, currency.sell.as_ref());
                if currency.earns.is_some() {
                    let entry = thing.thing();
                    let slot = self.graph.reserve();
                    self.names[thing].slots.push(PropertySlot {
                        property: Earns,
                        entry,
                        choice: None,
                        slot,
                    });
                }
            }
            Section::Generator(generator) => {
                self.formula_if(thing, Cycle, generator.cycle.is_some());
                self.formulas(thing, &[Rank]);
                if let Some(staff) = &generator.staff {
                    self.entry(Uses, staff, staff.span);
                }
                self.amount(thing, Earns, None, generator.earns.as_ref());
                self.amount(thing, Uses, None, generator.uses.as_ref());
            }
            Section::Upgrade(_) => self.formulas(thing, &[Rank]),
            Section::Action(action) => self.formula_if(thing, Cooldown, action.cooldown.is_some()),
            Section::Boost(boost) => self.formula_if(thing, Lasts, boost.lasts.is_some()),
            Section::Event(_) => self.formulas(thing, &[Lasts, Every]),
            Section::Challenge(_) => self.inputs(thing, &[Active]),
            Section::Fight(fight) => {
                self.formulas(thing, &[Level, Health, Left]);
                self.formula_if(
                    thing,
                    Within,
                    fight.boss.as_ref().is_some_and(|it| it.within.is_some()),
                );
                if let Some(currency) = &fight.hurt_by {
                    self.entry(Uses, currency, currency.span);
                }
            }
            Section::Milestone(_) | Section::Reset(_) | Section::Story(_) | Section::Choice(_) => {}
        }
    }

    /// Runs once the groups are known. A name that means no upgrade is reported when it is lowered.
    fn equipment(&mut self, slots: &model::Table<model::EquipmentSlot>) {
        let mut held = BTreeSet::new();
        for name in slots.values().flat_map(|slot| slot.holds.iter()) {
            held.extend(self.names.thing(name));
            held.extend(
                self.names.group(name).into_iter().flat_map(|group| self.names.members(group)),
            );
        }
        for thing in held {
            self.formula_if(
                thing.into(),
                Property::Worn,
                self.names[thing].role == Role::Thing(Kind::Upgrade),
            );
        }
    }

    fn former_ids(&mut self, spec: Spec) {
        for former in spec.common().was.iter().filter(|_| spec.kind() != Kind::Choice) {
            let Some(&holder) = self.names.by_id.get(&former.value) else { continue };
            let message = format!("`{}` is still the id of something", former.value);
            let mut error = Diagnostic::new(Code::BadId, former.span, message);
            if matches!(holder, EntityId::Thing(_) | EntityId::Value(_)) {
                error = error.related(self.names[holder].span, "it is an id here");
            }
            self.context
                .report(error.hint("a former id must be one that the theme no longer uses"));
        }
    }

    fn inputs(&mut self, entity: EntityId, properties: &[Property]) {
        self.add(entity, properties, Graph::input);
    }

    fn formulas(&mut self, entity: EntityId, properties: &[Property]) {
        self.add(entity, properties, Graph::reserve);
    }

    fn formula_if(&mut self, entity: EntityId, property: Property, is_written: bool) {
        if is_written {
            self.formulas(entity, &[property]);
        }
    }

    fn add(&mut self, entity: EntityId, properties: &[Property], new_slot: fn(&mut Graph) -> Slot) {
        for &property in properties {
            let slot = new_slot(&mut self.graph);
            self.names[entity].slots.push(PropertySlot {
                property,
                entry: None,
                choice: None,
                slot,
            });
        }
    }

    fn amount(
        &mut self,
        entity: EntityId,
        property: Property,
        choice: Option<usize>,
        amount: Option<&Spanned<Amount>>,
    ) {
        let Some(amount) = amount else { return };
        let entries = match &amount.value {
            Amount::Main(_) => vec![Some(self.names.main_currency)],
            Amount::ById(entries) => {
                entries.iter().map(|(id, entry)| self.entry(property, id, entry.key)).collect()
            }
        };
        let entity = &mut self.names[entity];
        entity.is_damaged |= amount.is_damaged || entries.contains(&None);
        for entry in entries.into_iter().filter(Option::is_some) {
            entity.slots.push(PropertySlot { property, entry, choice, slot: self.graph.reserve() });
        }
    }
}
