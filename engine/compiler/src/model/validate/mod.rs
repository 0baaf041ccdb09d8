//! Checks the document against the schema, and turns it into the model.
//!
//! Each mistake is mended or taken out once it is reported, so later passes still run and
//! report only what is independent of it.

mod check;
mod wording;

use std::collections::HashSet;

use super::schema::merged_schema;
use super::series::{self, Copy};
use super::spanned::FromNode;
use super::theme::Theme;
use crate::diagnostics::Context;
use crate::syntax::{Content, Document, Node};
use check::{Kind, departures};
use wording::{report_fault, report_gap};

enum Repair {
    Remove,
    Rename(String),
}

/// The keys and list indices that lead to a node.
type Path = Vec<String>;

/// The model, in which each series has given way to its copies, and how each of those came about.
pub fn validate(context: &mut Context, document: &mut Document) -> Option<(Theme, Vec<Copy>)> {
    loop {
        let (gaps, faults): (Vec<_>, Vec<_>) = departures(&document.root, merged_schema())
            .into_iter()
            .partition(|it| matches!(it.kind, Kind::MissingKey(_)));
        // A gap may be a misspelt key, so gaps wait until nothing is left to mend.
        if faults.is_empty() {
            let expanded = series::expand(context, &document.root, &mut document.lost_names)?;
            for gap in gaps {
                if let Kind::MissingKey(key) = gap.kind
                    && !gap.path.get(1).is_some_and(|id| expanded.laid_over.contains(id))
                {
                    report_gap(context, &gap, key);
                }
            }
            return Some((Theme::from_node(&expanded.root), expanded.copies));
        }
        let mut repairs = Vec::new();
        for fault in faults {
            repairs.push(report_fault(context, &fault));
            if context.is_flooded() {
                return None;
            }
        }
        // From the back, so that taking out an item moves none that is still to be found.
        for (path, repair) in repairs.into_iter().rev() {
            mend(document, &path, repair);
        }
    }
}

fn mend(document: &mut Document, path: &[String], repair: Repair) -> Option<()> {
    let (last, steps) = path.split_last()?;
    let mut parent = &mut document.root;
    for step in steps {
        parent = match &mut parent.content {
            Content::Table(entries) => entries.get_mut(step)?,
            Content::Array(items) => items.get_mut(step.parse::<usize>().ok()?)?,
            Content::Leaf(_) => return None,
        };
    }
    let removed = match (&mut parent.content, repair) {
        (Content::Table(entries), Repair::Rename(key)) => {
            let node = entries.shift_remove(last)?;
            Node::merge_entry(entries, key, node);
            return Some(());
        }
        (Content::Table(entries), Repair::Remove) => entries.shift_remove(last)?,
        (Content::Array(items), _) => {
            items.remove(last.parse().ok().filter(|&index| index < items.len())?)
        }
        (Content::Leaf(_), _) => return None,
    };
    parent.is_damaged = true;
    document.lost_names.insert(last.clone());
    lose_names(&removed, &mut document.lost_names);
    Some(())
}

/// Any key or text in a part that was taken out may have been meant as an id or a tag.
fn lose_names(node: &Node, names: &mut HashSet<String>) {
    match &node.content {
        Content::Table(entries) => entries.iter().for_each(|(key, child)| {
            names.insert(key.clone());
            lose_names(child, names);
        }),
        Content::Array(items) => items.iter().for_each(|item| lose_names(item, names)),
        Content::Leaf(value) => names.extend(value.as_str().map(str::to_lowercase)),
    }
}
