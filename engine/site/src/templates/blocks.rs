//! Finds what an override that extends one of our templates would have no effect with.

use std::ops::Range;

use clicker_compiler::{Code, Diagnostic, Sources, Span, suggest};
use clicker_templates::{BUILT_IN, GAME};
use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

/// A tag's first word, and the name or text after it.
struct Tag<'t> {
    keyword: &'t str,
    name: &'t str,
    range: Range<usize>,
}

fn tags<'t>(text: &'t str, syntax: &SyntaxConfig) -> Vec<Tag<'t>> {
    let tokens: Vec<_> = tokenize(text, false, syntax.clone()).map_while(Result::ok).collect();
    let tag = |window: &[(Token<'t>, _)]| {
        let [(Token::BlockStart, _), (Token::Ident(keyword), _), (next, span)] = window else {
            return None;
        };
        let minijinja::machinery::Span { start_offset, end_offset, .. } = *span;
        let name = if let Token::Ident(name) | Token::Str(name) = next { name } else { "" };
        Some(Tag { keyword, name, range: start_offset as usize..end_offset as usize })
    };
    tokens.windows(3).filter_map(tag).collect()
}

pub(super) fn check(
    sources: &Sources,
    file: Span,
    syntax: &SyntaxConfig,
) -> Result<(), Box<Diagnostic>> {
    let own = tags(sources.text(file), syntax);
    let Some(extends) = own.iter().find(|tag| tag.keyword == "extends") else { return Ok(()) };
    let name = extends.name.strip_prefix(BUILT_IN);
    let Some((name, text)) = GAME.iter().find(|(known, _)| Some(*known) == name) else {
        return Ok(());
    };
    let blocks = tags(text, syntax).into_iter().filter(|tag| tag.keyword == "block");
    let blocks: Vec<_> = blocks.map(|tag| tag.name).collect();
    let error = |tag: &Tag, message| {
        Diagnostic::new(Code::Template, sources.part(file, tag.range.clone()), message)
    };
    if blocks.is_empty() {
        let message = format!("Clicker's {name} has no blocks to extend");
        return Err(error(extends, message).hint("write `include` in place of `extends`").into());
    }
    let mut depth = 0;
    for tag in &own {
        if tag.keyword == "block" && depth == 0 && !blocks.contains(&tag.name) {
            let message = format!("Clicker's {name} has no block `{}`", tag.name);
            return Err(error(tag, message).hint(suggest::hint(tag.name, blocks, "blocks")).into());
        }
        depth += i32::from(tag.keyword == "block") - i32::from(tag.keyword == "endblock");
    }
    Ok(())
}
