//! Puts the copies of each series in its place.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::plan::{Plan, PlannedCopy, Written};
use super::{Copy, Expanded, KEYS_OF_SERIES};
use crate::diagnostics::{Context, CopyOf, Hint, suggest};
use crate::model::{Holds, Shape};
use crate::syntax::{Content, Node};
use crate::{Code, Diagnostic};

/// What is written with none of these keys is no thing by itself.
const SUBSTANCE: [&str; 8] = ["cost", "when", "every", "goal", "start", "earns", "gives", "effect"];

pub(super) fn make(
    context: &mut Context,
    written: &[Written],
    mut plan: Plan,
    expanded: &mut Expanded,
) {
    let copies = plan.values().flatten().filter(|copy| copy.laid_over.is_some());
    expanded.laid_over.extend(copies.map(|copy| copy.thing.id.clone()));
    report_strays(context, written, &plan, &mut expanded.laid_over);

    let mut sections = IndexMap::<_, IndexMap<_, _>>::new();
    for (index, thing) in written.iter().enumerate() {
        let section = sections.entry(thing.kind.section()).or_default();
        let Some(copies) = plan.remove(&index) else {
            if !expanded.laid_over.contains(thing.id) {
                section.insert(thing.id.to_owned(), thing.node.clone());
            }
            continue;
        };
        let keys = thing.node.entries().filter(|(key, _)| !KEYS_OF_SERIES.contains(&&***key));
        let pattern = thing
            .node
            .with(Content::Table(keys.map(|(key, node)| (key.clone(), node.clone())).collect()));
        let shape = Shape::root().key(thing.kind.section()).key(thing.id);
        let series = Arc::from(thing.id);
        for copy in copies {
            section.insert(
                copy.thing.id.clone(),
                node_of(&pattern, shape, &copy, expanded.copies.len()),
            );
            let member = copy.member.as_ref().map(|(id, _)| id.clone());
            let step = copy.step.as_ref().map(|step| step.id.clone());
            context.copies.push(CopyOf {
                id: copy.thing.id,
                series: thing.id.into(),
                member,
                step,
            });
            expanded.copies.push(Copy {
                series: Arc::clone(&series),
                member: copy.member,
                step: copy.step,
            });
        }
    }
    let root = expanded.root.to_mut().entries_mut().into_iter().flatten();
    for (name, section) in root {
        if let Some(things) = sections.swap_remove(&**name) {
            section.content = Content::Table(things);
        }
    }
}

fn node_of(pattern: &Node, shape: Shape, copy: &PlannedCopy, index: usize) -> Node {
    let member = copy.member.as_ref().map(|(id, _)| &**id);
    let bound = |node: &Node| bind(node, shape, index, member);
    let mut node = bound(pattern);
    if let Some(over) = copy.laid_over {
        node.merge(bound(over));
    }
    let text = |key, text: &str| node.find(key).unwrap_or(&node).with(Content::Leaf(text.into()));
    let was = Content::Array(copy.thing.was.iter().map(|id| text("was", id)).collect());
    let labels = [("name", text("name", &copy.thing.name)), ("was", node.with(was))];
    let labels = labels.into_iter().chain(copy.thing.icon.map(|icon| ("icon", icon.clone())));
    if let Some(keys) = node.entries_mut() {
        keys.extend(labels.map(|(key, label)| (key.to_owned(), label)));
    }
    node
}

/// A node as it is read for one copy, with `member` wherever `it` stands as a name.
fn bind(node: &Node, shape: Shape, index: usize, member: Option<&str>) -> Node {
    let named = |name: &str, holds: &dyn Fn() -> Option<Holds>| {
        member.filter(|_| name == "it" && matches!(holds(), Some(Holds::Name)))
    };
    let content = match &node.content {
        Content::Table(entries) => {
            let entries = entries.iter().map(|(key, child)| {
                let name = named(key, &|| shape.keys_hold()).unwrap_or(key);
                (name.to_owned(), bind(child, shape.key(key), index, member))
            });
            Content::Table(entries.collect())
        }
        Content::Array(items) => {
            Content::Array(items.iter().map(|item| bind(item, shape, index, member)).collect())
        }
        Content::Leaf(value) => {
            let name = value.as_str().and_then(|name| named(name, &|| shape.values_hold()));
            Content::Leaf(name.map_or_else(|| value.clone(), Into::into))
        }
    };
    Node {
        content,
        span: node.span.for_copy(Some(index)),
        key: node.key.for_copy(Some(index)),
        ..*node
    }
}

/// Finds what was meant to be laid over a copy, and has a slip in its id.
fn report_strays(
    context: &mut Context,
    written: &[Written],
    plan: &Plan,
    laid_over: &mut HashSet<String>,
) {
    let series: IndexMap<_, _> = plan
        .iter()
        .map(|(&index, copies)| ((written[index].kind, written[index].id), copies))
        .collect();
    for thing in written.iter().filter(|thing| !thing.is_series()) {
        if laid_over.contains(thing.id)
            || SUBSTANCE.iter().any(|key| thing.node.find(key).is_some())
            || context.is_flooded()
        {
            continue;
        }
        let mut prefixes = thing.id.match_indices('_').map(|(end, _)| &thing.id[..end]);
        let Some((id, copies)) =
            prefixes.find_map(|id| Some((id, *series.get(&(thing.kind, id))?)))
        else {
            continue;
        };
        // A series that has gone wrong has been reported, and has fewer copies than were meant.
        if copies.is_empty() {
            laid_over.insert(thing.id.into());
        } else if let Some(meant) =
            suggest::closest(thing.id, copies.iter().map(|copy| &*copy.thing.id))
        {
            let message = format!("`{id}` has no copy called `{}`", thing.id);
            let hint = Hint::meant(meant).without(|meant| laid_over.contains(meant));
            context.report(Diagnostic::new(Code::UnknownName, thing.node.key, message).hint(hint));
            laid_over.insert(thing.id.into());
        }
    }
}
