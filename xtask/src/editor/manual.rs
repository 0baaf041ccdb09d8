//! The manual, as sections of HTML for the editor's help.

use std::fs;

use anyhow::Result;
use pulldown_cmark::{Options, Parser, html};
use serde_json::{Value, json};

/// In the order in which the help lists them. The others are for those who work on Clicker.
const PAGES: [&str; 16] = [
    "editor",
    "tutorial",
    "pacing",
    "looks",
    "languages",
    "themes",
    "formulas",
    "cookbook",
    "long-games",
    "mechanics",
    "balancing",
    "bots",
    "saves",
    "publishing",
    "templates",
    "reference",
];

/// As web/editor/help.tsx reads them.
pub(super) fn sections() -> Result<Value> {
    let mut sections = Vec::new();
    for page in PAGES {
        for text in split(&fs::read_to_string(format!("docs/{page}.md"))?) {
            let title = text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
            let mut body = String::new();
            html::push_html(&mut body, Parser::new_ext(&text, Options::ENABLE_TABLES));
            let title = title.replace('`', "");
            sections.push(
                json!({ "page": page, "anchor": anchor(&title), "title": title, "html": body }),
            );
        }
    }
    Ok(sections.into())
}

/// At each heading. A `#` inside a block of code starts a comment.
fn split(page: &str) -> Vec<String> {
    let mut sections = Vec::<String>::new();
    let mut is_in_code = false;
    for line in page.split_inclusive('\n') {
        is_in_code ^= line.starts_with("```");
        if line.starts_with('#') && !is_in_code {
            sections.push(String::new());
        }
        if let Some(section) = sections.last_mut() {
            *section += line;
        }
    }
    sections
}

/// As GitHub makes it, so that the manual's own links hold.
fn anchor(title: &str) -> String {
    let kept = title.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
