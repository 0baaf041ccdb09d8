//! A theme on its way to being paced.

use std::path::Path;
use std::sync::Arc;

use clicker_compiler::edit::{ThemeWriter, unquoted};
use clicker_compiler::{Sources, Theme};
use clicker_contract::TextKey;
use clicker_game::Game;
use indexmap::IndexSet;

use crate::numbers::{Setting, Source, Threshold, with_settings};

/// Out of any game's reach. What has not had its turn yet costs this, or waits for it.
pub(super) const FAR: f64 = 1e300;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) writer: ThemeWriter,
    pub(super) theme: Arc<Theme>,
    /// Each path that has been written or removed.
    pub(super) touched: IndexSet<Vec<String>>,
    /// The ids of what has been added, each with that in words.
    pub(super) additions: Vec<(String, String)>,
    pub(super) notes: Vec<String>,
}

impl Draft {
    pub(super) fn new(writer: &ThemeWriter) -> Result<Self, String> {
        let theme = compile(writer)?;
        Ok(Self {
            writer: writer.clone(),
            theme,
            touched: IndexSet::new(),
            additions: Vec::new(),
            notes: Vec::new(),
        })
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source { theme: &self.theme, writer: &self.writer }
    }

    pub(super) fn with(&self, settings: &[Setting]) -> Result<Self, String> {
        let mut draft = self.clone();
        if !settings.is_empty() {
            draft.writer = with_settings(&self.writer, settings)?;
            draft.theme = compile(&draft.writer)?;
            draft.touched.extend(settings.iter().map(|setting| setting.path.clone()));
        }
        Ok(draft)
    }

    pub(super) fn remove(&mut self, path: &[&str]) -> Result<(), String> {
        self.writer.remove(path)?;
        self.theme = compile(&self.writer)?;
        self.touched.insert(path.iter().map(|&key| key.into()).collect());
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        section: &str,
        id: &str,
        tables: &str,
        words: String,
    ) -> Result<(), String> {
        self.writer.add_tables(section, tables);
        let compilation = self.writer.compile();
        // It may be a series, whose copies a writer learns of from the compiler.
        self.writer.follow(&compilation);
        self.theme = compile(&self.writer)?;
        self.additions.push((id.into(), words));
        Ok(())
    }

    /// `wanted`, or if the theme has that id already, another like it.
    pub(super) fn unused_id(&self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while self.writer.mentions(&id) {
            id += "_too";
        }
        id
    }

    /// In the game's language.
    pub(super) fn word(&self, key: TextKey) -> &'static str {
        let language = self.writer.get(&["game", "language"]).and_then(|it| unquoted(it.text));
        key.in_language(&language.unwrap_or_default())
    }

    pub(super) fn main_currency(&self) -> &str {
        self.theme.rules().id(self.theme.rules().main_currency())
    }
}

fn compile(writer: &ThemeWriter) -> Result<Arc<Theme>, String> {
    let compilation = writer.compile();
    let cause =
        compilation.diagnostics.iter().find(|it| it.is_error()).map_or("", |it| &it.message);
    Ok(compilation
        .theme
        .ok_or_else(|| format!("With new numbers, the theme has a mistake: {cause}."))?
        .into())
}

/// The number that decides when the game is over, if it has one such.
pub(super) fn ending_threshold(source: Source) -> Option<Threshold> {
    let rules = source.theme.rules();
    let threshold = if source.writer.has(&["balance", "goal"]) {
        source.threshold_at(rules.main_currency(), &["balance", "goal"])
    } else {
        match rules.things().filter(|&thing| source.thing(thing).is_ending).collect::<Vec<_>>()[..]
        {
            [ending] => source.threshold(ending),
            _ => None,
        }
    };
    // "Buy one ringworld" is about that thing, and not about a number.
    threshold.filter(|it| it.is_amount || it.number.value > 1.0)
}

/// What a formula comes to in a game.
pub(super) fn value_of(theme: &Theme, game: &Game, formula: &str) -> f64 {
    let mut sources = Sources::default();
    let span = sources.add(Path::new(""), formula.into());
    theme
        .formula(&sources, span)
        .map_or(0.0, |formula| game.eval(&formula).to_f64().min(FAR / 1e10))
}
