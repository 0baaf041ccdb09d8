//! Refuses a game's template with a misspelt hook or text key, and writes each without the
//! indentation and comments that only its readers need.

use std::path::Path;
use std::{env, fs};

use clicker_contract::{TextKey, hook};

fn main() {
    println!("cargo::rerun-if-changed=game");
    let folder = env::var("OUT_DIR").expect("cargo sets it");
    for entry in fs::read_dir("game").expect("it is in the package") {
        let path = entry.expect("it can be listed").path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = fs::read_to_string(&path).expect("it is text").replace('\r', "");
        for (line, number) in text.lines().zip(1..) {
            for slip in slips_in(line) {
                println!("cargo::error=templates/game/{name}:{number}: there is no {slip}");
            }
        }
        let compact =
            if name.ends_with(".css") { compact_css(&text) } else { without_indentation(&text) };
        fs::write(Path::new(&folder).join(&*name), compact).expect("cargo has made the folder");
    }
}

fn slips_in(line: &str) -> Vec<String> {
    // The macros `number` and `amounts` are given the name of a hook.
    let hooks =
        ["data-", "number(\"", "amounts(\""].into_iter().flat_map(|start| words_after(line, start));
    let unknown_hooks =
        hooks.filter(|name| hook(name).is_none()).map(|name| format!("hook `data-{name}`"));
    let keys =
        words_after(line, "text.").filter(|name| *name != "css" && TextKey::named(name).is_none());
    unknown_hooks.chain(keys.map(|name| format!("text key `{name}`"))).collect()
}

/// Each word that follows `start`, where that does not end a longer word.
fn words_after<'a>(line: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    let is_in_word = |c: char| c.is_ascii_lowercase() || c == '_' || c == '-';
    let places =
        line.match_indices(start).filter(move |(at, _)| !line[..*at].ends_with(is_in_word));
    let words =
        places.filter_map(move |(at, _)| line[at + start.len()..].split(|c| !is_in_word(c)).next());
    words.filter(|word| !word.is_empty())
}

/// The lines stay, so that a mistake is told at the right one.
fn without_indentation(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", line.trim_start())).collect()
}

fn compact_css(text: &str) -> String {
    let mut parts = text.split("/*");
    let mut rules = parts.next().unwrap_or_default().to_owned();
    rules.extend(parts.filter_map(|part| Some(part.split_once("*/")?.1)));

    let mut compact = String::new();
    for line in rules.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if line.starts_with("@custom-media") {
            continue;
        }
        let is_declaration = line.ends_with(';') && !line.starts_with('@');
        compact += &if is_declaration { line.replacen(": ", ":", 1) } else { line.into() };
        // A `{` with an id's `#` after it would begin a comment of Jinja's.
        if line.starts_with('@') || !line.ends_with([';', '{', ',']) {
            compact.push('\n');
        }
    }
    compact
}
