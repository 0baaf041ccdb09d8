//! Makes a theme of a list of names. Its numbers are blanks, for the pacer to fill.

mod rows;

use std::collections::HashSet;
use std::fmt::Write;

use clicker_compiler::edit::quoted;
use clicker_compiler::spelling::is_reserved;

pub use rows::{Kind, Row, cells, read_typed};

/// No text is likely to state this, which would make it a number to keep.
const BLANK: &str = "987_654";
pub const MONEY: &str = "coins";
const HEAD: &str = include_str!("head.toml");
const LONGEST_ID: usize = 40;

pub struct ListedTheme {
    pub text: String,
    /// What the author should know of how the list was read.
    pub notes: Vec<String>,
}

/// `list` is CSV, or rows pasted from a spreadsheet. A refusal is a sentence that names the cause.
pub fn theme(list: &str) -> Result<ListedTheme, String> {
    let (rows, notes) = rows::read(list)?;
    Ok(ListedTheme { text: of_rows(&rows)?, notes })
}

/// The text of a theme whose main currency has the id [`MONEY`].
pub fn of_rows(rows: &[Row]) -> Result<String, String> {
    if !rows.iter().any(|row| row.kind == Kind::Generator) {
        return Err("the list has no generator; a game needs a row whose `kind` is `generator`, or is empty".into());
    }
    let ending = rows.iter().rposition(|row| row.kind == Kind::Milestone);
    let mut taken = HashSet::from([MONEY.to_owned()]);
    let mut targets = Targets::default();
    let mut text = HEAD.to_owned();
    let ids: Vec<_> = rows.iter().map(|row| new_id(&row.name, &mut taken)).collect();
    for (index, (row, id)) in rows.iter().zip(&ids).enumerate() {
        text += &table(row, id);
        match row.kind {
            Kind::Generator => {
                _ = writeln!(text, "cost = {BLANK}\nearns = 0.987");
                targets.add(id.clone(), &row.name);
            }
            Kind::Upgrade => {
                let target = targets.next(&row.name);
                _ = writeln!(text, "cost = {BLANK}\neffect = \"{target}.earns *= 2\"");
            }
            Kind::Milestone => {
                let when = stated_count(&row.description, rows, &ids);
                let when = when.unwrap_or(format!("{MONEY}.lifetime >= {BLANK}"));
                _ = writeln!(text, "when = \"{when}\"");
            }
        }
        if Some(index) == ending {
            text += "ending = true\n";
        }
    }
    Ok(text)
}

/// The condition that "Own 10 Wells" describes.
fn stated_count(description: &str, rows: &[Row], ids: &[String]) -> Option<String> {
    let description = description.to_lowercase();
    let start = description.find(|c: char| c.is_ascii_digit())?;
    let (count, rest) = description[start..].split_once(' ')?;
    let count: u32 = count.parse().ok()?;
    // Its last letter may change in the plural.
    let is_named =
        |row: &Row| rest.starts_with(row.name.to_lowercase().trim_end_matches(['y', 'f']));
    let generators =
        rows.iter().zip(ids).filter(|(row, _)| row.kind == Kind::Generator && is_named(row));
    let (_, id) = generators.max_by_key(|(row, _)| row.name.len())?;
    Some(format!("{id} >= {count}"))
}

fn table(row: &Row, id: &str) -> String {
    let section = match row.kind {
        Kind::Generator => "generators",
        Kind::Upgrade => "upgrades",
        Kind::Milestone => "milestones",
    };
    let mut table = format!("\n[{section}.{id}]\nname = {}\n", quoted(&row.name));
    for (key, text) in [("description", &row.description), ("icon", &row.icon)] {
        if !text.is_empty() {
            _ = writeln!(table, "{key} = {}", quoted(text));
        }
    }
    table
}

fn new_id(name: &str, taken: &mut HashSet<String>) -> String {
    let stem = id_for(name);
    let mut ids =
        (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
    ids.find(|id| taken.insert(id.clone())).unwrap_or_default()
}

/// An id that reads like a name, in any script.
pub fn id_for(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    let words: Vec<_> =
        plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("_");
    stem.truncate(LONGEST_ID);
    let is_a_word_of_formulas = is_reserved(&stem)
        || ["it", "step", "story", "challenges", "choices", "fights"].contains(&&*stem);
    if is_a_word_of_formulas || !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
        stem = format!("my_{stem}");
    }
    stem.trim_end_matches('_').into()
}

/// What each upgrade doubles: something that is out by then and still matters, and if it can, what it
/// is named after.
#[derive(Default)]
struct Targets {
    /// Each one's id, with the last word of its name until an upgrade has been named after it.
    generators: Vec<(String, String)>,
    /// How many upgrades have come since the last of those.
    since: usize,
    has_doubled_clicks: bool,
}

impl Targets {
    fn add(&mut self, id: String, name: &str) {
        self.generators.push((id, singular_words(name).pop().unwrap_or_default()));
        self.since = 0;
    }

    fn next(&mut self, name: &str) -> &str {
        let words = singular_words(name);
        self.since += 1;
        // Doubling an older one would be worth too little to cost more than the upgrade before.
        let mut recent = (0..self.generators.len()).rev().take(2);
        if let Some(index) = recent.find(|&index| words.contains(&self.generators[index].1)) {
            let (id, noun) = &mut self.generators[index];
            noun.clear();
            return id;
        }
        match self.generators.last() {
            Some((newest, _)) if self.since % 3 == 1 => newest,
            None if !self.has_doubled_clicks => {
                self.has_doubled_clicks = true;
                "click"
            }
            _ => "generators",
        }
    }
}

/// Those that have a letter, so that "Mk 2" is not named after "Shed 2".
fn singular_words(name: &str) -> Vec<String> {
    let words = name.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    words.map(|word| word.to_lowercase().trim_end_matches('s').into()).collect()
}
