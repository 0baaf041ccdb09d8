//! Works out which copies there will be.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use clicker_game::ir::Kind;

use super::limits::Totals;
use super::{Series, Step, labels, steps};
use crate::diagnostics::{Context, suggest};
use crate::model::spanned::FromNode;
use crate::model::{Name, Spanned};
use crate::syntax::spelling::name_from;
use crate::syntax::{Content, Node};
use crate::{Code, Diagnostic, Span};

/// Of series that are each `for` the next.
const MOST_DEPTH: usize = 16;

/// A thing as it is written: a plain one, a series, or what is laid over a copy.
pub(super) struct Written<'d> {
    pub(super) kind: Kind,
    pub(super) id: &'d str,
    pub(super) node: &'d Node,
}

impl<'d> Written<'d> {
    pub(super) fn is_series(&self) -> bool {
        self.node.find("for").or(self.node.find("steps")).is_some()
    }

    pub(super) fn texts(&self, key: &str) -> impl Iterator<Item = &'d str> + use<'d> {
        self.node.find(key).into_iter().flat_map(Node::items).filter_map(Node::as_str)
    }
}

/// In file order.
pub(super) fn things(root: &Node) -> Vec<Written<'_>> {
    let sections = Kind::ALL.iter().filter_map(|&kind| Some((kind, root.find(kind.section())?)));
    let things = sections
        .flat_map(|(kind, all)| all.entries().map(move |(id, node)| Written { kind, id, node }));
    let mut things: Vec<_> = things.collect();
    things.sort_by_key(|thing| thing.node.order);
    things
}

/// A thing that there will be, with what a copy takes from it.
#[derive(Clone)]
pub(super) struct Planned<'d> {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) icon: Option<&'d Node>,
    pub(super) was: Vec<String>,
    /// Of what stands for it among the written things, and then among the copies of that.
    index: (usize, usize),
}

pub(super) struct PlannedCopy<'d> {
    pub(super) thing: Planned<'d>,
    /// The id and name of `it`.
    pub(super) member: Option<(String, String)>,
    pub(super) step: Option<Arc<Step>>,
    /// What is written under its own id.
    pub(super) laid_over: Option<&'d Node>,
}

/// The copies of each series, by its place among the written things.
pub(super) type Plan<'d> = HashMap<usize, Vec<PlannedCopy<'d>>>;

struct Planner<'a, 'f, 'd> {
    context: &'a mut Context<'f>,
    lost: &'a mut HashSet<String>,
    written: &'a [Written<'d>],
    by_id: HashMap<&'d str, usize>,
    /// What is written in each section, or with each tag.
    groups: HashMap<&'d str, Vec<usize>>,
    plan: Plan<'d>,
    /// Each copy's series, and its place in that.
    copies: HashMap<String, (usize, usize)>,
    /// The series that are being planned, each for the sake of the one before.
    open: Vec<usize>,
    totals: Totals,
}

pub(super) fn plan<'d>(
    context: &mut Context,
    written: &[Written<'d>],
    lost: &mut HashSet<String>,
) -> Option<Plan<'d>> {
    let by_id: HashMap<_, _> =
        written.iter().enumerate().map(|(index, thing)| (thing.id, index)).collect();
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (index, thing) in written.iter().enumerate() {
        thing.texts("tags").for_each(|tag| groups.entry(tag).or_default().push(index));
    }
    for &kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::Choice) {
        if !by_id.contains_key(kind.section()) {
            let members = (0..written.len()).filter(|&index| written[index].kind == kind);
            groups.entry(kind.section()).or_insert_with(|| members.collect());
        }
    }
    let mut planner = Planner {
        context,
        lost,
        written,
        by_id,
        groups,
        plan: Plan::new(),
        copies: HashMap::new(),
        open: Vec::new(),
        totals: Totals::default(),
    };
    for index in (0..written.len()).filter(|&index| written[index].is_series()) {
        planner.series(index)?;
    }
    Some(planner.plan)
}

impl<'d> Planner<'_, '_, 'd> {
    fn series(&mut self, index: usize) -> Option<()> {
        if self.plan.contains_key(&index) {
            return Some(());
        }
        let thing = &self.written[index];
        if self.open.len() > MOST_DEPTH {
            let message = format!("over {MOST_DEPTH} series are each `for` the next");
            let error = Diagnostic::new(Code::Limit, thing.node.key, message);
            return self.context.fail(error.hint("make them all for the same things"));
        }
        self.open.push(index);
        let series = Series::from_node(thing.node);
        let members = match &series.r#for {
            Some(names) => self.members(names)?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let steps = steps::read(self.context, &series);
        let steps = steps.map_or(vec![None], |steps| steps.into_iter().map(Some).collect());
        if let Err(error) = self.totals.add(thing, &members, steps.len()) {
            return self.context.fail(*error);
        }
        self.check_names(thing, &members, steps.len());

        let mut copies = Vec::new();
        for (of_member, member) in members.iter().enumerate() {
            for (of_step, step) in steps.iter().enumerate() {
                let copy =
                    self.copy((index, copies.len()), (of_member, member.as_ref()), (of_step, step));
                match self.copies.insert(copy.thing.id.clone(), copy.thing.index) {
                    None => copies.push(copy),
                    Some(first) => self.report_twin(copy, first, thing),
                }
            }
        }
        if copies.is_empty() || self.lost.contains(thing.id) || self.context.has_errors() {
            // With the `_`, it stands for any copy.
            self.lost.extend([thing.id.into(), format!("{}_", thing.id)]);
        }
        self.plan.insert(index, copies);
        self.open.pop().map(drop)
    }

    fn report_twin(&mut self, copy: PlannedCopy, first: (usize, usize), series: &Written) {
        let span = copy.step.map_or(series.node.key, |step| step.span);
        let message = format!("two copies would be called `{}`", copy.thing.id);
        if self.lost.insert(series.id.into()) {
            let error = Diagnostic::new(Code::BadId, span, message);
            self.context.report(error.hint("remove or rename one of the two"));
        }
        self.copies.insert(copy.thing.id, first);
    }

    fn check_names(&mut self, series: &Written, members: &[Option<Planned>], steps: usize) {
        let name = series.node.find("name").filter(|_| series.node.find("for").is_some());
        if let Some(name) = name.filter(|name| {
            name.as_str().is_some_and(|name| labels::holes(name) == 0 && !name.contains("{="))
        }) {
            let message = "this name is never shown, as each copy takes its member's";
            let written = name.as_str().unwrap_or_default();
            let meant = toml::Value::from(
                labels::with_small_holes(written).unwrap_or_else(|| format!("{{it}} {written}")),
            );
            let warning = Diagnostic::new(Code::Unused, name.span, message);
            self.context.report(
                warning
                    .hint(format!("to show both, write {meant}"))
                    .fix(name.span, meant.to_string()),
            );
        }
        let Some(names) = series.node.find("names") else { return };
        let ids: HashSet<_> = members.iter().flatten().map(|member| &*member.id).collect();
        for (id, list) in names.entries().filter(|(id, _)| !ids.contains(&***id)) {
            if !self.context.is_flooded() && !self.lost.contains(series.id) {
                let error = Diagnostic::new(
                    Code::UnknownName,
                    list.key,
                    format!("this series is not for `{id}`"),
                );
                let known = members.iter().flatten().map(|member| &*member.id);
                self.context.report(error.hint(suggest::hint(id, known, "members")));
            }
        }
        let is_list = matches!(names.content, Content::Array(_));
        let wanted =
            if is_list && series.node.find("steps").is_none() { members.len() } else { steps };
        let lists =
            if is_list { vec![names] } else { names.entries().map(|(_, list)| list).collect() };
        for list in lists {
            if let Some(extra) = list.items().get(wanted).filter(|_| !self.context.has_errors()) {
                let message = format!("this name is never shown, as the list needs only {wanted}");
                let hint = "a list has a name for each step; for each member too, write `names.MEMBER = […]`";
                self.context.report(Diagnostic::new(Code::Unused, extra.span, message).hint(hint));
            }
        }
    }

    fn copy(
        &self,
        index: (usize, usize),
        (of_member, member): (usize, Option<&Planned<'d>>),
        (of_step, step): (usize, &Option<Arc<Step>>),
    ) -> PlannedCopy<'d> {
        let series = &self.written[index.0];
        let step_id = step.as_ref().map(|step| &*step.id);
        let id = labels::id(series.id, member.map(|it| &*it.id), step_id);
        let laid_over = self.by_id.get(&*id).map(|&other| &self.written[other]);
        let laid_over = laid_over.filter(|other| other.kind == series.kind && !other.is_series());
        let own = |key| laid_over.and_then(|over| over.node.find(key));

        let listed = series.node.find("names").and_then(|names| match &names.content {
            Content::Array(list) => list.get(if step.is_some() { of_step } else { of_member }),
            _ => names.find(&member?.id)?.items().get(of_step),
        });
        let name = own("name").or(listed).and_then(Node::as_str).map(str::to_owned);
        let written = series.texts("name").next();
        let numbered = name.as_deref().or(written).zip(step.as_deref());
        let numbered = numbered.and_then(|(name, step)| labels::with_numbers(name, step));
        let name = numbered.or(name).unwrap_or_else(|| {
            let stem = match (written.filter(|name| labels::holes(name) > 0), member) {
                (Some(pattern), _) => pattern.into(),
                (None, Some(_)) => "{it}".into(),
                (None, None) => written.map_or_else(|| name_from(series.id), str::to_owned),
            };
            if step.is_none() || stem.contains("{step}") {
                stem
            } else {
                format!("{stem} {}", labels::roman(of_step + 1))
            }
        });
        let name =
            labels::fill(&name, member.map(|it| &*it.name), step.as_ref().map(|step| &*step.name))
                .collect();

        let series_ids: Vec<_> = [series.id].into_iter().chain(series.texts("was")).collect();
        let member_ids = member.into_iter().flat_map(|it| [&it.id].into_iter().chain(&it.was));
        let mut member_ids: Vec<_> = member_ids.map(|id| Some(&**id)).collect();
        if member.is_none() {
            member_ids.push(None);
        }
        let mut was: Vec<_> =
            laid_over.into_iter().flat_map(|over| over.texts("was")).map(str::to_owned).collect();
        let former_steps = step.iter().flat_map(|step| &step.was).map(|id| Some(&**id));
        let step_ids: Vec<_> = [step_id].into_iter().chain(former_steps).collect();
        was.extend(labels::former_ids(&series_ids, &member_ids, &step_ids));
        let icon = own("icon").or(series.node.find("icon")).or(member.and_then(|it| it.icon));
        PlannedCopy {
            thing: Planned { id, name, icon, was, index },
            member: member.map(|it| (it.id.clone(), it.name.clone())),
            step: step.clone(),
            laid_over: laid_over.map(|over| over.node),
        }
    }

    /// What a `for` names: a group's members in file order, and each only once.
    fn members(&mut self, names: &[Spanned<Name>]) -> Option<Vec<Planned<'d>>> {
        let mut members = Vec::new();
        let mut named = HashSet::new();
        let mut seen = HashSet::new();
        for name in names.iter().filter(|name| named.insert(&*name.value)) {
            let errors = self.context.diagnostics.len();
            let mut found = Vec::new();
            match self.groups.get(&*name.value).cloned() {
                Some(group) => group
                    .into_iter()
                    .try_for_each(|index| self.stands_for(index, name, &mut found))?,
                None => match self.by_id.get(&*name.value) {
                    Some(&index) => self.stands_for(index, name, &mut found)?,
                    None => found.extend(self.copy_called(name)?),
                },
            }
            if found.is_empty() {
                self.report_no_members(name, self.context.diagnostics.len() > errors);
            }
            found.sort_by_key(|member| member.index);
            members.extend(found.into_iter().filter(|member| seen.insert(member.index)));
        }
        Some(members)
    }

    fn report_no_members(&mut self, name: &Spanned<Name>, is_explained: bool) {
        self.lost.extend(self.open.last().map(|&series| self.written[series].id.to_owned()));
        if is_explained || self.lost.contains(&*name.value) || self.context.is_flooded() {
            return;
        }
        let (span, name): (Span, &str) = (name.span, name);
        let error = if self.groups.contains_key(name) {
            Diagnostic::new(
                Code::BadValue,
                span,
                format!("there is nothing in `{name}` to make copies for"),
            )
            .hint("name a section or a tag that has members")
        } else {
            let mut known: Vec<_> = self.by_id.keys().chain(self.groups.keys()).copied().collect();
            known.sort_unstable();
            Diagnostic::new(
                Code::UnknownName,
                span,
                format!("no thing or group is called `{name}`"),
            )
            .hint(suggest::thing(name, known))
        };
        self.context.report(error);
    }

    /// Adds the things that one written thing stands for.
    fn stands_for(
        &mut self,
        index: usize,
        name: &Spanned<Name>,
        found: &mut Vec<Planned<'d>>,
    ) -> Option<()> {
        let thing = &self.written[index];
        if !thing.is_series() {
            let plain = || Planned {
                id: thing.id.into(),
                name: thing.texts("name").next().map_or_else(|| name_from(thing.id), str::to_owned),
                icon: thing.node.find("icon"),
                was: thing.texts("was").map(str::to_owned).collect(),
                index: (index, 0),
            };
            found.push(self.copy_called(thing.id)?.unwrap_or_else(plain));
        } else if self.open.contains(&index) {
            let message = format!("`{}` would be made for its own copies", thing.id);
            let circle = self.open.iter().skip_while(|&&open| open != index).chain([&index]);
            let circle: Vec<_> = circle.map(|&series| self.written[series].id).collect();
            let hint = match circle[..] {
                [_, _] => format!(
                    "it is itself in `{}`; give the others a tag, and name that",
                    &*name.value
                ),
                _ => format!("each of these is for the next: {}", circle.join(" → ")),
            };
            self.context.report(Diagnostic::new(Code::Loop, name.span, message).hint(hint));
        } else {
            self.series(index)?;
            found.extend(self.plan[&index].iter().map(|copy| copy.thing.clone()));
        }
        Some(())
    }

    /// `Some(None)` if no copy has this id.
    fn copy_called(&mut self, id: &str) -> Option<Option<Planned<'d>>> {
        for (end, _) in id.match_indices('_').take(MOST_DEPTH) {
            let series = self.by_id.get(&id[..end]).copied();
            if let Some(series) = series
                .filter(|series| self.written[*series].is_series() && !self.open.contains(series))
            {
                self.series(series)?;
            }
        }
        let copy =
            self.copies.get(id).and_then(|(series, index)| self.plan.get(series)?.get(*index));
        Some(copy.map(|copy| copy.thing.clone()))
    }
}
