//! Lays a file of words over a theme, and lets nothing else through.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{Content, Node, recover};
use crate::diagnostics::Context;
use crate::{Code, Diagnostic};

const MOST_TRANSLATIONS: usize = 40;
const MOST_BYTES: u64 = 4 << 20;
const WORDS: [&str; 16] = [
    "name",
    "names",
    "singular",
    "plural",
    "forms",
    "description",
    "text",
    "message",
    "hint",
    "verb",
    "says",
    "tab",
    "lines",
    "title",
    "author",
    "language",
];
/// Tables that a translation may have where the theme has none.
const OPTIONAL_TABLES: [&str; 2] = ["click", "tabs"];
/// Where the editor notes which words each translation was made from.
const NOTES: &str = "translated_from";

/// Reads every translation that a theme names into the sources, and lays one over it if that is `chosen`.
pub fn translate(context: &mut Context, root: &mut Node, chosen: Option<usize>) -> Option<()> {
    let names = root.find("game").and_then(|game| game.find("translations"));
    for (index, name) in names.map_or(&[][..], Node::items).iter().enumerate() {
        if index == MOST_TRANSLATIONS {
            let message = format!("a game may have {MOST_TRANSLATIONS} translations");
            return context
                .fail(Diagnostic::new(Code::Limit, name.span, message).hint("take some out"));
        }
        let Some(path) = name.as_str().map(|text| context.resolve(name.span, text)) else {
            continue;
        };
        let file =
            context.read_source(&path, Some(name.span), MOST_BYTES, "a translation may have 4 MiB");
        context.sources.translations.extend(file);
    }
    let Some(chosen) = chosen else { return Some(()) };
    let file = context.sources.translations[chosen];
    let mut words = recover::parse(context, file, &mut HashSet::new())?;
    if words.find("game").and_then(|game| game.find("language")).is_none() {
        let error = Diagnostic::new(
            Code::MissingKey,
            crate::Span { end: 0, ..file },
            "this translation names no language",
        );
        return context
            .fail(error.hint("start it with these two lines:\n[game]\nlanguage = \"es\""));
    }
    words.entries_mut()?.shift_remove(NOTES);
    // The theme's own are in its own language.
    root.entries_mut()?.shift_remove("text");
    lay(context, root, words, &[]);
    Some(())
}

fn lay(context: &mut Context, base: &mut Node, over: Node, path: &[&str]) {
    if let (Content::Array(items), Content::Array(others)) = (&mut base.content, &over.content)
        && items.len() == others.len()
    {
        return items
            .iter_mut()
            .zip(others)
            .for_each(|(item, other)| lay(context, item, other.clone(), path));
    }
    // A line of news is a text or a table, and so is a value a number or a table.
    match (path, is_table(base), is_table(&over)) {
        (["news", "lines"], false, false) => return *base = over,
        (["news", "lines"], true, false) => return base.merge(table_with("text", over)),
        (["values", _], false, true) => *base = table_with("value", base.clone()),
        _ => {}
    }
    let (Content::Table(entries), Content::Table(others)) = (&mut base.content, &over.content)
    else {
        return refuse(context, &over, path);
    };
    if others.contains_key("name") {
        entries.retain(|key, _| !["singular", "plural", "forms"].contains(&key.as_str()));
    }
    for (key, node) in others {
        let path = [path, &[key]].concat();
        let is_an_id = path.len() == 2 && !["game", "click", "news"].contains(&path[0]);
        let has_conditions = entries.get(key).is_some_and(|it| it.items().iter().any(is_table));
        if WORDS.contains(&key.as_str()) && !is_an_id && !(key == "lines" && has_conditions) {
            entries.insert(key.clone(), node.clone());
            continue;
        }
        if OPTIONAL_TABLES.contains(&path[0]) && path.len() <= 2
            || is_an_id && is_a_copy(entries, key)
        {
            entries
                .entry(key.clone())
                .or_insert_with(|| node.with(Content::Table(IndexMap::new())));
        }
        match entries.get_mut(key) {
            Some(own) => lay(context, own, node.clone(), &path),
            None if is_table(node) => {
                let warning = Diagnostic::new(
                    Code::Unused,
                    node.key,
                    format!("the game has no `{}`", path.join(".")),
                );
                context
                    .report(warning.hint("give it the id that it has in the game, or take it out"));
            }
            None => refuse(context, node, &path),
        }
    }
}

fn refuse(context: &mut Context, node: &Node, path: &[&str]) {
    let message = format!("`{}` is a rule, and a translation may hold only words", path.join("."));
    let hint = "take it out; in a list such as `one_of`, write one entry for each of the game's, with its words alone";
    context.report(Diagnostic::new(Code::BadValue, node.key, message).hint(hint));
}

fn is_table(node: &Node) -> bool {
    matches!(node.content, Content::Table(_))
}

fn table_with(key: &str, node: Node) -> Node {
    node.with(Content::Table(IndexMap::from([(key.into(), node.clone())])))
}

fn is_a_copy(section: &IndexMap<String, Node>, id: &str) -> bool {
    let mut series = id.match_indices('_').filter_map(|(end, _)| section.get(&id[..end]));
    series.any(|it| it.find("for").or(it.find("steps")).is_some())
}
