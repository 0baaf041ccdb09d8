//! Resolves `stand`, `stand.cost` and `stand.cost.wood`, as reads and as targets.

use clicker_game::ThingId;
use clicker_game::ir::{Binary, CLICKS, Expr, Kind, TIME};

use super::Resolver;
use crate::Code;
use crate::diagnostics::{Hint, suggest};
use crate::names::{Entity, EntityId, Property, PropertySlot, Role, Selector, Subject};
use crate::syntax::formula::{self, Word};

fn spelling(path: &[Word]) -> String {
    path.iter().map(|word| word.text).collect::<Vec<_>>().join(".")
}

fn range(path: &[Word]) -> std::ops::Range<usize> {
    path[0].range.start..path[path.len() - 1].range.end
}

impl<'a> Resolver<'a> {
    pub(super) fn read(&mut self, path: &[Word]) -> Option<Expr> {
        match path {
            [Word { text: "time", .. }] => return Some(Expr::Slot(TIME)),
            [Word { text: "clicks", .. }] => return Some(Expr::Slot(CLICKS)),
            [word @ Word { text: "step", .. }, ..] if self.is_bound(word) => {
                return self.step(path);
            }
            _ => {}
        }
        let selector = self.select(path)?;
        let Subject::One(entity) = selector.subject else {
            let name = spelling(path);
            let cause = format!("`{}` is a group, not one number", path[0].text);
            let fix = format!("write `sum({name})`, or use `min`, `max` or `count`");
            return self.fail(
                Code::Formula,
                range(path),
                cause,
                Hint::from(fix).or_write(format!("sum({name})")),
            );
        };
        let entity = &self.names[entity];
        self.read_one(entity, selector, path)?
            .or_else(|| self.lacks(entity, path, Code::UnknownName))
    }

    /// What each member of a group has of a property.
    pub(super) fn read_group(&mut self, path: &[Word]) -> Option<Vec<Expr>> {
        let selector = self.select(path)?;
        let mut reads = Vec::new();
        for entity in self.members(selector.subject) {
            reads.extend(self.read_one(entity, selector, path)?);
        }
        Some(reads)
    }

    /// `Some(None)` if the entity lacks the property.
    fn read_one(
        &mut self,
        entity: &Entity,
        selector: Selector,
        path: &[Word],
    ) -> Option<Option<Expr>> {
        let entries: Vec<_> =
            selector.entries(entity).filter(|entry| entry.choice.is_none()).collect();
        let [PropertySlot { entry: Some(first), .. }, _, ..] = entries[..] else {
            return Some(entries.first().map(|property| Expr::Slot(property.slot)));
        };
        let cause = format!("`{}.{}` has several entries", entity.id, selector.property.name());
        let one = format!("{}.{}", spelling(path), self.names[*first].id);
        self.fail(
            Code::Formula,
            range(path),
            cause,
            Hint::from(format!("name one: `{one}`")).or_write(one),
        )
    }

    fn lacks<T>(&mut self, entity: &Entity, path: &[Word], code: Code) -> Option<T> {
        if entity.is_damaged {
            return self.fail_quietly();
        }
        let (cause, fix) = match path {
            [_] => (
                format!("`{}` is {}, not a number", path[0].text, entity.role.noun()),
                match entity.role {
                    Role::Click => {
                        Hint::from("did you mean `click.earns`, or `clicks` for those made?")
                            .or_write("click.earns")
                            .or_write("clicks")
                    }
                    role => suggest::hint(
                        "",
                        role.properties().iter().map(|known| known.name()),
                        "properties",
                    )
                    .in_words(),
                },
            ),
            _ => (
                format!("`{}` has no `{}`", entity.id, spelling(&path[1..])),
                match path[1].text {
                    "rank" => format!("give `{}` some `ranks` first", entity.id).into(),
                    "base_cost" => {
                        format!("give `{}` a `cost`, or leave it out of `for`", entity.id).into()
                    }
                    _ => format!("write it under `{}` first; 0 will do", entity.id).into(),
                },
            ),
        };
        self.fail(code, range(path), cause, fix)
    }

    pub(super) fn target(&mut self, path: &[Word], op: Binary) -> Option<Selector> {
        let selector = self.select(path)?;
        let members: Vec<_> = self.members(selector.subject).collect();
        if !members.is_empty() && !members.iter().any(|e| e.role.is_target(selector.property)) {
            let name = path[0].text;
            let role = members[0].role;
            let is_open =
                |&&known: &&Property| role.is_target(known) && members[0].find(known).is_some();
            let targets = role.properties().iter().filter(is_open);
            let targets: Vec<_> = targets.map(|known| format!("{name}.{}", known.name())).collect();
            let fix = match (role, selector.property) {
                (Role::Thing(Kind::Currency), Property::Rate) => {
                    let hint =
                        Hint::from(format!("did you mean `generators.earns`, or `{name}.gain`?"));
                    hint.or_write("generators.earns").or_write(format!("{name}.gain"))
                }
                (Role::Thing(Kind::Currency), Property::Own)
                    if matches!(op, Binary::Add | Binary::Sub) =>
                {
                    format!(
                        "an effect lasts; to hand some over once, an action, a milestone or a choice \
                         has `gives`, such as: gives = {{ {name} = 100 }}"
                    )
                    .into()
                }
                _ if targets.is_empty() => "change a name under [values], and read that".into(),
                _ => {
                    let choices = suggest::list(
                        &targets.iter().map(String::as_str).collect::<Vec<_>>(),
                        "or",
                    );
                    targets
                        .iter()
                        .fold(Hint::from(format!("did you mean {choices}?")), Hint::or_write)
                }
            };
            let cause = format!("an effect cannot change `{}`", spelling(path));
            return self.fail(Code::Formula, range(path), cause, fix);
        }
        let has_entry = members.iter().any(|entity| selector.entries(entity).next().is_some());
        if !has_entry && !members.iter().any(|entity| entity.is_damaged) {
            let cause = format!("this effect changes nothing: there is no `{}`", spelling(path));
            let fix = match (members.first().map(|member| member.role), selector.property) {
                (Some(Role::Thing(Kind::Currency)), Property::Earns) => format!(
                    "to multiply all that is earned of it, change `{}.gain`; `earns` is what it \
                     earns by itself",
                    path[0].text
                ),
                _ => "an effect changes only an entry that is written; one of 0 will do".into(),
            };
            self.fail::<()>(Code::UselessEffect, range(path), cause, fix);
        }
        Some(selector)
    }

    fn members(&self, subject: Subject) -> impl Iterator<Item = &'a Entity> + use<'a> {
        let names = self.names;
        let (one, group) = match subject {
            Subject::One(entity) => (Some(&names[entity]), &[][..]),
            Subject::Group(group) => (None, names.members(group)),
        };
        one.into_iter().chain(group.iter().map(|&member| &names[member]))
    }

    fn select(&mut self, path: &[Word]) -> Option<Selector> {
        let subject = self.subject(&path[0])?;
        let Some(word) = path.get(1) else {
            return Some(Selector { subject, property: Property::Own, entry: None });
        };
        if let Some(choice) = self.choice(subject, word).filter(|_| path.len() == 2) {
            return Some(Selector {
                subject: Subject::One(choice),
                property: Property::Own,
                entry: None,
            });
        }
        let property = self.property(subject, path[0].text, word)?;
        let length = if property.entry_kinds().is_empty() { 2 } else { 3 };
        if let Some(extra) = path.get(length) {
            let cause = format!("`{}` has no parts", spelling(&path[..length]));
            return self.fail(
                Code::UnknownName,
                extra.range.clone(),
                cause,
                "end it before the dot",
            );
        }
        let entry = match path.get(2) {
            Some(word) => Some(self.entry(property, word)?),
            None => None,
        };
        Some(Selector { subject, property, entry })
    }

    /// The `read` of `letter.read`.
    fn choice(&self, subject: Subject, word: &Word) -> Option<EntityId> {
        let Subject::One(entry) = subject else { return None };
        let entry =
            Some(&self.names[entry]).filter(|entry| entry.role == Role::Thing(Kind::Story))?;
        self.names.by_id.get(&format!("{}.{}", entry.id, word.text)).copied()
    }

    fn subject(&mut self, word: &Word) -> Option<Subject> {
        let names = self.names;
        let name = word.text;
        if self.is_bound(word) {
            return self.member(word).map(Subject::One);
        }
        if let Some(owner) = self.owner.filter(|_| name == "self") {
            return Some(Subject::One(owner));
        }
        if let Some(group) = names.group(name) {
            return Some(Subject::Group(group));
        }
        if let Some(&entity) = names.by_id.get(name) {
            return Some(Subject::One(entity));
        }
        if names.is_lost(name) {
            return self.fail_quietly();
        }
        let known = names.by_id.keys().map(String::as_str).chain(names.group_names());
        let known = known.chain(["time", "clicks", "self", "true", "false", "inf", "not"]);
        let fix = match (name, formula::times(name)) {
            ("self", _) => "`self` has a meaning only inside a thing".into(),
            ("it", _) => "`it` has a meaning only in a thing that has `for`".into(),
            ("step", _) => "`step` has a meaning only in a thing that has `steps`".into(),
            ("time" | "clicks", _) => {
                let cause = format!("`{name}` is a plain count that can only be read");
                let fix = "for what a click earns, write `click.earns`";
                return self.fail(Code::UnknownName, word.range.clone(), cause, fix);
            }
            (_, Some(factor)) => Hint::meant(factor),
            _ => match suggest::closest(name, known)
                .map(Hint::meant)
                .or_else(|| names.hint_by_name(name))
            {
                Some(hint) => hint,
                None => format!(
                    "the ids are {}",
                    suggest::list(&names.ids().collect::<Vec<_>>(), "and")
                )
                .into(),
            },
        };
        self.fail(Code::UnknownName, word.range.clone(), format!("nothing is called `{name}`"), fix)
    }

    fn property(&mut self, subject: Subject, name: &str, word: &Word) -> Option<Property> {
        let roles = self.members(subject).map(|entity| entity.role);
        // An empty section can be read as any might be.
        let usual = [Kind::Currency, Kind::Generator, Kind::Action].map(Role::Thing);
        let usual = usual.into_iter().filter(|_| self.members(subject).next().is_none());
        let mut known = Vec::new();
        for &property in roles.chain(usual).flat_map(Role::properties) {
            if property.name() == word.text {
                return Some(property);
            }
            if !known.contains(&property.name()) {
                known.push(property.name());
            }
        }
        if self.names.lost.contains(name) {
            return self.fail_quietly();
        }
        if let Subject::One(EntityId::Thing(entry)) = subject {
            known.extend(
                self.names
                    .choices(entry)
                    .filter_map(|choice| self.names[choice].id.rsplit('.').next()),
            );
        }
        known.sort_unstable();
        let is_count = ["owned", "count", "amount", "level", "held", "value"].contains(&word.text);
        let fix = match subject {
            _ if is_count => format!("write just `{name}`").into(),
            Subject::Group(_) if self.names.by_id.contains_key(word.text) => {
                format!("write just `{}`", word.text).into()
            }
            _ => suggest::hint(word.text, known, &format!("properties of `{name}`")),
        };
        let cause = format!("`{name}` has no property `{}`", word.text);
        self.fail(Code::UnknownName, word.range.clone(), cause, fix)
    }

    fn entry(&mut self, property: Property, word: &Word) -> Option<ThingId> {
        let member =
            if self.is_bound(word) { Some(&*self.names[self.member(word)?].id) } else { None };
        match self.names.entry(property, member.unwrap_or(word.text)) {
            Some(entry) => Some(entry),
            None if self.names.is_lost(word.text) => self.fail_quietly(),
            None => {
                let (cause, hint) = self.names.explain_entry(property, member.unwrap_or(word.text));
                self.fail(Code::UnknownName, word.range.clone(), cause, hint)
            }
        }
    }
}
