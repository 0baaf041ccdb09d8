//! "Did you mean", and other wording that messages share.

use std::cmp::Reverse;

use super::Hint;

/// Words that authors bring from other tools, and ours for them.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("cost", &["price", "base_cost", "basecost", "base_price"]),
    ("earns", &["rate", "base_rate", "income", "produces", "production", "per_second", "power"]),
    ("growth", &["cost_multiplier", "multiplier", "scaling"]),
    ("unlock", &["when", "condition", "visible"]),
    ("when", &["condition", "trigger"]),
    ("goal", &["when", "condition", "target"]),
    ("staff", &["worker", "workers"]),
    ("after", &["parent", "parents", "branches"]),
    ("description", &["desc", "text", "flavour", "flavor"]),
    ("message", &["text", "toast"]),
    ("name", &["title", "label"]),
    ("title", &["name"]),
    ("icon", &["image", "emoji", "picture"]),
    ("limit", &["max", "levels", "max_level"]),
    ("ranks", &["level", "levels"]),
    ("lifetime", &["total"]),
    ("generators", &["buildings", "producers"]),
    ("currencies", &["currency", "resources"]),
    ("milestones", &["achievements"]),
    ("look", &["style", "colors", "colours", "theme"]),
    ("background", &["bg"]),
    ("log10", &["log"]),
];

/// The candidate that `word` most likely stands for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Distances take quadratic time, and nobody mistypes a paragraph.
    if word.len() > 100 {
        return None;
    }
    let word = word.to_lowercase().replace(['-', ' '], "_");
    let allowed = word.chars().count().max(3) / 3;
    let is_synonym = |ours: &str| {
        SYNONYMS.iter().any(|(known, theirs)| *known == ours && theirs.contains(&word.as_str()))
    };
    let score = |candidate: &str| {
        let lower = candidate.to_lowercase();
        if is_synonym(&lower) {
            return Some(1);
        }
        if lower.len().abs_diff(word.len()) <= allowed {
            let distance = strsim::osa_distance(&word, &lower);
            if distance <= allowed && distance < word.len() {
                return Some(distance * 2);
            }
        }
        let shares_start = lower.starts_with(&word) || word.starts_with(&lower);
        if shares_start && word.len().min(lower.len()) >= 4 { Some(100) } else { None }
    };
    // Slips are rarer at the start of a word.
    let same_start =
        |name: &str| name.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
    let scored = candidates.into_iter().filter_map(|name| Some((score(name)?, name)));
    scored
        .min_by_key(|&(score, name)| (score, Reverse(same_start(name)), name))
        .map(|(_, name)| name)
}

/// "did you mean", or else the choices, called `what`.
pub fn hint<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>, what: &str) -> Hint {
    let candidates: Vec<_> = candidates.into_iter().collect();
    match closest(word, candidates.iter().copied()) {
        Some(name) => Hint::meant(name),
        None if candidates.is_empty() => format!("there are no {what}").into(),
        None => format!("the {what} are {}", list(&candidates, "and")).into(),
    }
}

/// [`hint`] for a string that should be the id of one thing or group, and may hold several.
pub fn thing<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Hint {
    let known: Vec<_> = known.into_iter().collect();
    let words = || name.split([',', ' ']).filter(|word| !word.is_empty());
    let ids: Vec<_> = words().filter(|word| !["and", "or"].contains(word)).collect();
    if ids.len() < 2 || !ids.iter().all(|id| known.contains(id)) {
        return hint(name, known, "choices").quoted();
    }
    let is_either = words().any(|word| word == "or");
    let either = if is_either { "; `after_any` asks for one of them" } else { "" };
    format!("several go in a list, each in quotes: {ids:?}{either}").into()
}

/// "`a`, `b` and `c`", cut short when it is long.
pub fn list(names: &[&str], conjunction: &str) -> String {
    const MOST: usize = 36;
    let mut quoted: Vec<_> = names.iter().take(MOST).map(|name| format!("`{name}`")).collect();
    if names.len() > MOST {
        quoted.push(format!("{} more", names.len() - MOST));
    }
    join(&quoted, conjunction)
}

/// "a, b and c".
pub fn join(words: &[String], conjunction: &str) -> String {
    match words {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}
