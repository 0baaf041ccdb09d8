//! What is under the pointer.

use clicker_compiler::edit::Entry;
use clicker_compiler::language::{Holds, Role, functions};
use clicker_compiler::{Defined, Theme};
use clicker_game::{Game, Style};
use schemars::JsonSchema;
use serde::Serialize;

use crate::complete::{WORDS, is_word_part};
use crate::document::{Document, shape_at};
use crate::{Cursor, Ide, Location, noun};

/// Plain text, since some of it is the author's.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hover {
    pub location: Location,
    pub title: String,
    pub lines: Vec<String>,
    /// Whether it is an id, which has a definition and uses.
    pub is_id: bool,
}

impl Ide {
    pub fn hover(&self, cursor: &Cursor) -> Option<Hover> {
        if let Some(name) = self.name_at(cursor)
            && let Some(defined) = self.meaning(&name.text)
        {
            let (title, lines) = self.describe(&name.text, defined);
            return Some(Hover { location: self.place_of(name), title, lines, is_id: true });
        }
        let (document, offset) = self.locate(cursor)?;
        let entry = document.entry_at(offset)?;
        if entry.value.is_some() {
            return self.hover_in_formula(document, entry, offset);
        }
        let key = entry.word();
        let shape = shape_at(&entry.path());
        let example = shape.example().map(|value| format!("For example: `{} = {value}`", key.text));
        let lines = std::iter::once(shape.help()?.to_owned()).chain(example).collect();
        let location = document.location(key.range.clone());
        Some(Hover { location, title: key.text.clone(), lines, is_id: false })
    }

    fn hover_in_formula(&self, document: &Document, entry: &Entry, offset: usize) -> Option<Hover> {
        let path = entry.path();
        let Holds::Formula = shape_at(&path).values_hold()? else { return None };
        let before = document.toml.text[..offset].trim_end_matches(is_word_part);
        let after = document.toml.text[offset..].trim_start_matches(is_word_part);
        let range = before.len()..document.toml.text.len() - after.len();
        let word = &document.toml.text[range.clone()];
        let (title, help) = if let Some(before) = before.strip_suffix('.') {
            let owner = &before[before.trim_end_matches(is_word_part).len()..];
            let properties = self.role_of(&path, owner).map(Role::properties)?;
            (format!("{owner}.{word}"), properties.iter().find(|it| it.name() == word)?.help())
        } else if after.trim_start().starts_with('(') && word != "not" {
            let function = functions().find(|function| function.name == word)?;
            (format!("{word}({})", function.arguments), function.help)
        } else {
            (word.into(), WORDS.iter().find(|(known, _)| *known == word)?.1)
        };
        Some(Hover {
            location: document.location(range),
            title,
            lines: vec![help.into()],
            is_id: false,
        })
    }

    fn describe(&self, id: &str, defined: Defined) -> (String, Vec<String>) {
        let Defined::Thing(kind) = defined else {
            let value = self.written(&["values", id]).or(self.written(&["values", id, "value"]));
            let lines = value.map(|value| format!("It is written as `{value}`."));
            return (format!("{id}, {}", noun(defined)), lines.into_iter().collect());
        };
        let copies = self.copies.iter().filter(|copy| copy.series == id).count();
        if copies > 0 {
            return (
                format!("{id}, a series"),
                vec![format!("It makes {copies} {}.", kind.section())],
            );
        }
        let written = |key| self.written(&[kind.section(), id, key]);
        let compiled = self.theme().and_then(|theme| Some((theme, name_in(theme, id)?)));
        let name = compiled.map(|(_, name)| name).or(written("name")).unwrap_or(id);
        let price = match compiled {
            Some((theme, _)) => first_price(theme, id),
            None => written("cost").map(str::to_owned),
        };
        let price = price.map(|price| format!("It costs {price} at first."));
        let lines = price.into_iter().chain(written("description").map(str::to_owned));
        (format!("{name}, {}", noun(defined)), lines.collect())
    }
}

fn name_in<'t>(theme: &'t Theme, id: &str) -> Option<&'t str> {
    Some(&theme.pacing().names[theme.rules().find(id)?])
}

/// "10 Wood and 5 Stone".
fn first_price(theme: &Theme, id: &str) -> Option<String> {
    let rules = theme.rules();
    let game = Game::new(theme.rules(), 1);
    let program = clicker_game::ir::program(rules);
    let price = program.things[rules.find(id)?].price();
    let shares = price.iter().map(|share| {
        let amount =
            rules.number_format().show(game.eval(&share.amount.clone().into()), Style::Factor);
        format!("{amount} {}", theme.pacing().names[program.stocks[share.stock].thing])
    });
    Some(shares.collect::<Vec<_>>().join(" and ")).filter(|price| !price.is_empty())
}
