//! Checks the `data-` attributes of a rendered page against the table of hooks.

use std::collections::HashSet;

use clicker_compiler::{Code, Diagnostic, Hint, Sources, Span, suggest};
use clicker_contract::{HookValue, hook, hook_rows};
use clicker_game::{Rules, ir};
use clicker_page::Presented;
use html5gum::{DefaultEmitter, Token, Tokenizer};

/// An attribute with which the game can do nothing.
#[derive(Debug, PartialEq)]
pub struct Slip {
    /// Without its `data-`.
    pub name: String,
    /// `None` if there is no such hook.
    pub wrong_value: Option<String>,
}

/// Those in a page, each name once.
pub fn slips(page: &str, rules: &Rules) -> Vec<Slip> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut slips = Vec::new();
    let mut reported = HashSet::new();
    for token in Tokenizer::new_with_emitter(page, emitter).flatten() {
        let Token::StartTag(tag) = token else { continue };
        for (name, value) in &tag.attributes {
            let Some(name) = name.strip_prefix(b"data-") else { continue };
            let name = String::from_utf8_lossy(name);
            let value = String::from_utf8_lossy(value);
            let wrong_value = match hook(&name) {
                Some(hook) if fits(&hook.value(), &value, rules) => continue,
                Some(_) => Some(value.into()),
                None => None,
            };
            if reported.insert(name.to_string()) {
                slips.push(Slip { name: name.into(), wrong_value });
            }
        }
    }
    slips
}

fn fits(wanted: &HookValue, value: &str, rules: &Rules) -> bool {
    match wanted {
        HookValue::Thing => rules.find(value).is_some(),
        HookValue::Live => {
            value.parse().is_ok_and(|number: usize| number < ir::program(rules).live.len())
        }
        HookValue::OneOf(choices) => choices.contains(&value),
        HookValue::Anything => true,
    }
}

/// For the page of a theme that has templates of its own.
pub(crate) fn warnings(page: &str, theme: &Presented, sources: &Sources) -> Vec<Diagnostic> {
    let has_markup = theme.templates().iter().any(|(name, _)| name.ends_with(".html"));
    if !has_markup || theme.allows(Code::UnknownHook) {
        return Vec::new();
    }
    let slips = slips(page, theme.rules());
    slips.iter().filter_map(|slip| warning(slip, theme, sources)).collect()
}

/// `None` for a name that is nothing like a hook's, which is the author's own.
fn warning(
    Slip { name, wrong_value }: &Slip,
    theme: &Presented,
    sources: &Sources,
) -> Option<Diagnostic> {
    let attribute = format!("data-{name}");
    let with_value = wrong_value.as_ref().map(|value| format!("{attribute}=\"{value}\""));
    let span = with_value.and_then(|it| first_use(&it, theme, sources));
    let span = span.or_else(|| first_use(&attribute, theme, sources));
    let Some(value) = wrong_value else {
        let known = hook_rows().iter().flat_map(|row| &row.hooks).map(|hook| hook.name);
        let meant = suggest::closest(name, known)?;
        let message = format!("the game knows no attribute `{attribute}`");
        return Some(
            Diagnostic::new(Code::UnknownHook, span, message)
                .hint(Hint::meant(format!("data-{meant}"))),
        );
    };
    let rules = theme.rules();
    let hint = match hook(name)?.value() {
        HookValue::Thing => {
            suggest::thing(value, rules.things().map(|thing| rules.id(thing))).in_words()
        }
        HookValue::OneOf(choices) => suggest::hint(value, choices, "values").in_words(),
        HookValue::Live | HookValue::Anything => {
            "it takes one of the live numbers among the variables".into()
        }
    };
    let message = format!("`{attribute}=\"{value}\"` names nothing in this game");
    Some(Diagnostic::new(Code::UnknownHook, span, message).hint(hint))
}

fn first_use(attribute: &str, theme: &Presented, sources: &Sources) -> Option<Span> {
    let mut pages = theme.templates().iter().filter(|(name, _)| name.ends_with(".html"));
    pages.find_map(|&(_, file)| {
        let text = sources.text(file);
        let mut starts = text.match_indices(attribute).map(|(start, _)| start);
        let start = starts.find(|start| {
            !text[start + attribute.len()..].starts_with(|c: char| c == '-' || c.is_alphanumeric())
        })?;
        Some(sources.part(file, start..start + attribute.len()))
    })
}
