//! A hash of what a theme says of its play, and not of its words or its look.

use clicker_game::hash;

use crate::analysis::defined_in;
use crate::syntax::{Content, Node};

const OTHER_SECTIONS: [&str; 10] =
    ["format", "extends", "game", "stage", "tabs", "news", "look", "sounds", "text", "check"];
const WORDS: [&str; 15] = [
    "forms",
    "name",
    "names",
    "singular",
    "plural",
    "description",
    "icon",
    "text",
    "message",
    "hint",
    "verb",
    "says",
    "confirm",
    "tab",
    "decimals",
];

/// A translation has the same as its original.
pub fn fingerprint(root: &Node) -> u64 {
    let mut sum = 0_u64;
    for (section, node) in root.entries() {
        if OTHER_SECTIONS.contains(&&**section) || section == "balance" {
            continue;
        }
        let of_section = hash(section.as_bytes());
        if defined_in(section).is_none() {
            sum = sum.wrapping_add(of_values(node, of_section));
            continue;
        }
        for (id, thing) in node.entries() {
            let of_thing = extended(of_section, id);
            sum = sum.wrapping_add(of_thing).wrapping_add(of_values(thing, of_thing));
        }
    }
    sum
}

/// A sum, so that the order of the keys does not count. `path` is a hash of those that lead here.
fn of_values(node: &Node, path: u64) -> u64 {
    match &node.content {
        Content::Leaf(value) => extended(path, &value.to_string()),
        Content::Array(items) => {
            let hashes = items
                .iter()
                .zip(1..)
                .map(|(item, number)| of_values(item, path.wrapping_add(number)));
            hashes.fold(0, u64::wrapping_add)
        }
        Content::Table(entries) => {
            let rules = entries.iter().filter(|(key, _)| !WORDS.contains(&&***key));
            rules
                .map(|(key, child)| of_values(child, extended(path, key)))
                .fold(0, u64::wrapping_add)
        }
    }
}

fn extended(path: u64, text: &str) -> u64 {
    hash(&(path.rotate_left(1) ^ hash(text.as_bytes())).to_le_bytes())
}
