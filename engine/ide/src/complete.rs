//! What can be written at the cursor.

use std::collections::{HashMap, HashSet};

use clicker_compiler::Defined;
use clicker_compiler::edit::{Entry, quoted};
use clicker_compiler::language::{Holds, Role, Shape, defined_in, functions, live_values};
use clicker_game::ir::Kind;
use schemars::JsonSchema;
use serde::Serialize;

use crate::document::{Document, shape_at};
use crate::{Cursor, Ide, Location, noun, role};

/// The words of a formula that are no id and no function.
pub(crate) const WORDS: &[(&str, &str)] = &[
    ("self", "The thing that this formula is written in."),
    ("click", "The main button, as in `click.earns`."),
    ("clicks", "The clicks made."),
    ("time", "The seconds of game time passed."),
    ("offline", "Time away, as in `offline.limit`."),
    ("and", "True if both sides are."),
    ("or", "True if either side is."),
    ("not", "True if what follows is false."),
];

#[derive(Serialize, JsonSchema)]
pub struct Completions {
    /// The word that each would replace.
    pub location: Location,
    pub items: Vec<Completion>,
}

#[derive(Serialize, JsonSchema)]
pub struct Completion {
    pub label: String,
    pub sort: Sort,
    /// What players call a thing, by which it is found too.
    pub name: String,
    /// A few words, for beside the label.
    pub detail: String,
    pub help: String,
    /// What is written.
    pub text: String,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Section,
    Key,
    Id,
    Property,
    Function,
    Word,
}

impl Completion {
    fn new(sort: Sort, label: &str, help: &str) -> Self {
        Self {
            label: label.into(),
            sort,
            name: String::new(),
            detail: String::new(),
            help: help.into(),
            text: label.into(),
        }
    }
}

pub(crate) fn is_word_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl Ide {
    /// All that fits there. The editor narrows it down by what has been typed.
    pub fn complete(&self, cursor: &Cursor) -> Option<Completions> {
        let (document, offset) = self.locate(cursor)?;
        let (before, after) = document.toml.text.split_at(offset);
        let start = before.trim_end_matches(is_word_part).len();
        let end = document.toml.text.len() - after.trim_start_matches(is_word_part).len();
        if before[start..].starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        // With a letter at the cursor, there is a key or a value there even before one is typed.
        let probe = Document::new(&document.path, &format!("{before}x{after}"), crate::Units::Utf8);
        let entry = probe.toml.entries.iter().find(|entry| entry.word().range.contains(&offset))?;
        // The range of a string that is not closed leaves out its quote.
        let opening = before.get(..entry.word().range.start)?.trim_end_matches(['"', '\'']).len();
        let typed = before.get(opening..start).unwrap_or_default();
        let mut items = match entry.value {
            None => self.keys_for(&probe, entry, typed),
            Some(_) => self.values_for(&entry.path(), typed),
        };
        let mut seen = HashSet::new();
        items.retain(|item| seen.insert(item.label.clone()));
        if !items.is_empty() {
            Some(Completions { location: document.location(start..end), items })
        } else {
            None
        }
    }

    fn keys_for(&self, probe: &Document, entry: &Entry, typed: &str) -> Vec<Completion> {
        let path = entry.path();
        let table = &path[..path.len() - 1];
        let shape = shape_at(table);
        let is_header = probe.toml.is_in_header(entry);
        match (shape.keys_hold(), table) {
            (Some(Holds::Formula), _) => return self.formula_words(&[], typed),
            (Some(Holds::Name), [.., "cost" | "uses"]) => return self.currencies(),
            (Some(Holds::Name), _) => return self.ids(|it| matches!(it, Defined::Thing(_))),
            (_, [section]) if defined_in(section).is_some() => {
                // Those of a base, or copies of a series, over which something can be laid.
                let own: HashSet<_> = probe.toml.keys(table).map(|key| &*key.text).collect();
                let mut ids = self.ids(|it| Some(it) == defined_in(section));
                ids.retain(|id| !own.contains(&*id.label) && id.label != unprobed(entry));
                return ids;
            }
            _ => {}
        }
        let written: HashSet<_> = probe.toml.keys(table).map(|key| &*key.text).collect();
        let fits = |&(key, shape): &(&str, Shape)| match is_header {
            true => shape.takes("object"),
            false => !written.contains(key),
        };
        let rest = probe.toml.text[entry.word().range.end..].trim_start_matches(' ');
        let joint = if is_header || rest.starts_with(['=', '.']) { "" } else { " = " };
        let sort = if table.is_empty() { Sort::Section } else { Sort::Key };
        let item = |(key, shape): (&str, Shape)| Completion {
            text: format!("{key}{joint}"),
            ..Completion::new(sort, key, shape.help().unwrap_or_default())
        };
        shape.keys().filter(fits).map(item).collect()
    }

    /// `typed` is the value up to the word at the cursor, with its opening quote.
    fn values_for(&self, path: &[&str], typed: &str) -> Vec<Completion> {
        let shape = shape_at(path);
        let is_quoted = typed.starts_with(['"', '\'']);
        let word = |word: &str| Completion::new(Sort::Word, word, "");
        let mut items = match shape.values_hold() {
            Some(Holds::Formula) if is_quoted => return self.formula_words(path, typed),
            Some(Holds::Text) => {
                let open =
                    live_values(typed).find(|live| live.end.is_none() && live.picks.is_none());
                return open
                    .map_or(Vec::new(), |live| self.formula_words(path, &typed[live.formula]));
            }
            Some(Holds::Name) => self.ids_and_groups(|it| it != Defined::Value),
            Some(Holds::Tag) => self.ids(|it| it == Defined::Tag),
            _ if path.last() == Some(&"tab") => {
                let tabs = self.documents.iter().flat_map(|document| document.toml.keys(&["tabs"]));
                tabs.map(|tab| word(&tab.text)).collect()
            }
            _ => shape.choices().map(word).collect(),
        };
        if !is_quoted {
            items.iter_mut().for_each(|item| item.text = quoted(&item.label));
            if shape.takes("boolean") {
                items.extend(["true", "false"].map(word));
            }
        }
        items
    }

    /// What can follow the start of a formula, which is written at `path`.
    fn formula_words(&self, path: &[&str], before: &str) -> Vec<Completion> {
        let dotted = &before[before.trim_end_matches(|c| is_word_part(c) || c == '.').len()..];
        match dotted.split('.').collect::<Vec<_>>()[..] {
            [_] => {}
            [owner, _] => return self.properties(path, owner),
            [_, "cost" | "base_cost" | "earns" | "uses" | "gives", _] => return self.currencies(),
            _ => return Vec::new(),
        }
        let mut items = self.ids_and_groups(|_| true);
        for (key, word) in [("for", "it"), ("steps", "step")] {
            if self.has_key(path, key) {
                items.push(Completion::new(Sort::Word, word, "That of each copy of this series."));
            }
        }
        items.extend(WORDS.iter().map(|(word, help)| Completion::new(Sort::Word, word, help)));
        items.extend(functions().map(|function| Completion {
            detail: format!("({})", function.arguments),
            text: format!("{}(", function.name),
            ..Completion::new(Sort::Function, function.name, function.help)
        }));
        items
    }

    /// Whether the thing at the start of `path` has a key.
    pub(crate) fn has_key(&self, path: &[&str], key: &str) -> bool {
        let mut keys =
            self.documents.iter().flat_map(|it| it.toml.keys(&path[..path.len().min(2)]));
        keys.any(|written| written.text == key)
    }

    /// What can follow `owner.`.
    fn properties(&self, path: &[&str], owner: &str) -> Vec<Completion> {
        let entries = self.documents.iter().flat_map(|document| &document.toml.entries);
        let own_words = entries.filter_map(|entry| match entry.path()[..] {
            ["story", id, "choices", choice] if id == owner => {
                Some((choice, "1 once this is chosen."))
            }
            [_, id, "steps", _, key] if owner == "step" && path.get(1) == Some(&id) => {
                Some((key, "This number of each step."))
            }
            _ => None,
        });
        let properties = self.role_of(path, owner).map_or(&[][..], Role::properties);
        let words = own_words.chain(properties.iter().map(|it| (it.name(), it.help())));
        words.map(|(word, help)| Completion::new(Sort::Property, word, help)).collect()
    }

    /// That of an id, or of a group's first member, in a formula at `path`.
    pub(crate) fn role_of(&self, path: &[&str], owner: &str) -> Option<Role> {
        let owner = match owner {
            "click" => return Some(Role::Click),
            "offline" => return Some(Role::Offline),
            "self" => *path.first()?,
            "it" if self.origin("it").is_none() => {
                self.written(&[path.first()?, path.get(1)?, "for"])?
            }
            owner => owner,
        };
        match self.meaning(owner).or(defined_in(owner))? {
            Defined::Tag | Defined::Step => {
                let tag = self.origin(owner)?;
                let entry = self.documents[tag.document].entry_at(tag.range.start)?;
                role(defined_in(&entry.keys[0].text)?)
            }
            defined => role(defined),
        }
    }

    fn currencies(&self) -> Vec<Completion> {
        self.ids(|it| it == Defined::Thing(Kind::Currency))
    }

    fn ids(&self, fits: impl Fn(Defined) -> bool) -> Vec<Completion> {
        let written = self.names.iter().filter_map(|name| Some((&*name.text, name.defines?)));
        let series = self.copies.chunk_by(|a, b| a.series == b.series);
        let copies = series.flat_map(|copies| {
            let meaning = self.meaning(&copies[0].series);
            copies.iter().filter_map(move |copy| Some((&*copy.id, meaning?)))
        });
        let entries = self.documents.iter().rev().flat_map(|document| &document.toml.entries);
        let names = entries.filter_map(|entry| match entry.path()[..] {
            [_, id, "name"] => Some((id, &*entry.value.as_ref()?.text)),
            _ => None,
        });
        let names: HashMap<_, _> = names.collect();
        let item = |(id, defined)| {
            let name = names.get(id).copied();
            let noun = noun(defined);
            Completion {
                name: name.unwrap_or_default().into(),
                detail: name.map_or(noun.into(), |name| format!("{name}, {noun}")),
                ..Completion::new(Sort::Id, id, "")
            }
        };
        let ids = written.chain(copies).filter(|&(id, defined)| fits(defined) && !id.contains('.'));
        ids.map(item).collect()
    }

    fn ids_and_groups(&self, fits: impl Fn(Defined) -> bool) -> Vec<Completion> {
        let has_any = |kind: &&Kind| {
            **kind != Kind::Choice
                && self.names.iter().any(|it| it.defines == Some(Defined::Thing(**kind)))
        };
        let groups = Kind::ALL.iter().filter(has_any).map(|kind| Completion {
            detail: "all of them".into(),
            ..Completion::new(Sort::Id, kind.section(), "")
        });
        self.ids(fits).into_iter().chain(groups).collect()
    }
}

/// A key of the probe as it is in the file, if the cursor is at its end.
fn unprobed(entry: &Entry) -> &str {
    let text = &entry.word().text;
    text.strip_suffix('x').unwrap_or(text)
}
