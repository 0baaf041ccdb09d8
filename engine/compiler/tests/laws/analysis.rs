//! What is known of a theme's names, however broken it is.

use std::collections::BTreeSet;
use std::path::Path;

use clicker_compiler::{Compilation, FileError, Files};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{compile, seeded};

/// Each capital marks a name: `D` before one that is defined there, `R` before one that is used.
const MARKED: &str = r#"
[game]
id = "shop"
description = "You have {= Rcoins.lifetime} in all."
[currencies.Dcoins]
[currencies."Dwood"]
cap = "100 * Rshed"
[values]
Dluck = "if(Rstand >= 5, Rstand.cost.Rcoins, 1)"
[generators.Dstand]
tags = ["Dstalls"]
cost = { Rcoins = 10, Rwood = "2 * Rluck" }
earns = 1
ranks = { then_every = 10, effect = "Rstand.earns *= Rluck" }
[upgrades]
Dshed = { cost = 5, unlock = "sum(Rstalls) > 1", effect = ["Rstalls.earns *= 2"] }
[actions.Dchop]
one_of = [{ weight = "Rluck", gives.Rwood = 1, message = "Now \u00e9 {= Rwood}." }]
[resets.Dmove]
clears = ["Rstand", "Rcoins"]
gives = { Rwood = 1 }
[upgrades.Dtier]
for = "Rstalls"
steps = { Dlow = { price = 2 }, Dhigh = { price = 9 } }
names.Rstand = ["low", "high"]
cost = "it.base_cost.Rcoins * step.price"
after = "Rshed"
effect = "it.earns *= Rluck"
[generators.Dhand]
staff = "Rwood"
earns = 1
[challenges.Dtrial]
reset = "Rmove"
goal = "Rstand > self"
[story.Dnote]
when = "Rtrial"
text = "{= Rwood: none | some}"
choices.Dkeep = { cost.Rwood = 1, effect = "Rluck += 1" }
[news]
lines = ["{= Rwood}", { text = "hm", when = "Rnote.Rkeep" }]
[balance]
goal = "Rstand >= 9"
targets = { "Rshed" = ["1min", "2min"] }
tune = { "generators.Rstand.earns" = [1, 2] }
"#;

/// `D` or `R`, the file, the line and column, and the name.
type Names = BTreeSet<(char, String, (usize, usize), String)>;

fn unmarked(file: &str, marked: &str) -> (String, Names) {
    let mut names = Names::new();
    for (number, line) in (1..).zip(marked.lines()) {
        for (marks, (at, mark)) in line.match_indices(['D', 'R']).enumerate() {
            let name = line[at + 1..].chars().take_while(char::is_ascii_lowercase).collect();
            names.insert((mark.parse().unwrap(), file.into(), (number, at - marks + 1), name));
        }
    }
    (marked.replace(['D', 'R'], ""), names)
}

/// The `keep` of `note.keep`.
fn own_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap()
}

fn found<T>(compilation: &Compilation<T>) -> Names {
    let analysis = compilation.analysis();
    let defined = analysis.definitions.into_iter().map(|it| ('D', it.span, it.name));
    let used = analysis.references.into_iter().map(|it| ('R', it.span, it.name));
    let placed = defined.chain(used).map(|(mark, span, name)| {
        let at = compilation.sources.locate(span);
        (mark, at.path.display().to_string(), at.start, own_part(&name).into())
    });
    placed.collect()
}

#[test]
fn every_definition_and_reference_is_found() {
    let (text, names) = unmarked("theme.toml", MARKED);
    let compilation = compile(&text);
    assert!(compilation.theme.is_some(), "{:#?}", compilation.diagnostics);
    assert_eq!(found(&compilation), names);
}

#[test]
fn what_is_half_typed_loses_no_name() {
    let slips = [
        ("[\"Dstalls\"]", "[\"Dstalls\""),
        ("\"2 * Rluck\" }", "\"2 * Rluck\""),
        ("\"100 * Rshed\"", "\"100 * Rshed"),
        ("\"100 * Rshed\"", "\"100 * (Rshed + Rnothing.\""),
        ("[generators.Dstand]", "[generators.Dstand"),
        ("{= Rcoins.lifetime} in all.", "{= Rcoins.lifetime"),
        ("earns = 1", "earns ="),
        ("earns = 1", "ear"),
        ("id = \"shop\"", ""),
    ];
    for (whole, half) in slips {
        let (text, names) = unmarked("theme.toml", &MARKED.replace(whole, half));
        let compilation = compile(&text);
        assert!(compilation.theme.is_none(), "{half}");
        assert_eq!(found(&compilation), names, "{half}");
    }
}

struct Chain([(&'static str, String); 2]);

impl Files for Chain {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let file = self.0.iter().find(|(name, _)| path == *name);
        file.map(|(_, text)| text.clone().into()).ok_or(FileError::Missing)
    }

    fn list(&self, _: &Path) -> Result<Vec<String>, FileError> {
        Err(FileError::Missing)
    }
}

#[test]
fn each_file_of_a_chain_has_its_names_even_where_another_overrides_them() {
    let (base, mut names) = unmarked("base.toml", MARKED);
    let own = "extends = 'base.toml'\n[currencies.Dwood]\ncap = 'Rluck'\ntags = [";
    let (own, own_names) = unmarked("own.toml", own);
    names.extend(own_names);
    let files = Chain([("base.toml", base), ("own.toml", own)]);
    assert_eq!(found(&clicker_compiler::compile(&files, Path::new("own.toml"))), names);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_edit_gives_diagnostics_and_names_at_real_places(
        edits in prop::collection::vec((any::<Index>(), 0..30_usize, r#"[\[\]{}"'=.,#\\ \né(a1]{0,3}"#), 1..4),
    ) {
        let mut text: Vec<_> = unmarked("", MARKED).0.chars().collect();
        for (at, length, typed) in edits {
            let start = at.index(text.len());
            text.splice(start..text.len().min(start + length), typed.chars());
        }
        let compilation = compile(&String::from_iter(text));
        let Compilation { sources, diagnostics, theme, .. } = &compilation;
        prop_assert_eq!(theme.is_none(), diagnostics.iter().any(|mistake| mistake.stops_play()));
        for mistake in diagnostics {
            let message = clicker_compiler::Message::from(mistake);
            prop_assert!(!message.render(sources, clicker_compiler::Paint::Plain).is_empty());
            prop_assert!(mistake.to_json(sources, Path::new("")).is_object());
        }
        for reference in compilation.analysis().references {
            let written = sources.text(reference.span);
            prop_assert!(written == own_part(&reference.name) || written.contains('\\'), "{reference:?}: {written}");
        }
    }
}
