//! A theme with its page.

use std::ops::Deref;
use std::path::Path;

use clicker_compiler::{Code, Compilation, Diagnostic, Files, Span, Theme};
use serde::Serialize;

use crate::assets::Recording;
use crate::config::{Config, Sound, TimeWords};
use crate::language::plurals::FormsByName;
use crate::page::{Features, Page};
use crate::strings::Strings;
use crate::text;

/// All that is made for the page while a theme is compiled.
pub(crate) struct Parts {
    pub(crate) page: Page,
    pub(crate) templates: Vec<(String, Span)>,
    pub(crate) remote_imports: String,
    pub(crate) recordings: Vec<Recording>,
    pub(crate) time_words: TimeWords,
    pub(crate) forms: FormsByName,
    pub(crate) allowed_warnings: Vec<String>,
}

pub struct Presented {
    theme: Theme,
    parts: Parts,
    /// The same game in each of its other languages.
    pub translations: Vec<Presented>,
}

/// Compiles the theme at `path`, with all that its page shows.
pub fn compile(files: &dyn Files, path: &Path) -> Compilation<Presented> {
    let mut whole = compile_in(files, path, None);
    for (index, &file) in whole.sources.translations.iter().enumerate() {
        let Some(game) = &mut whole.theme else { break };
        let Compilation { theme, mut diagnostics, .. } = compile_in(files, path, Some(index));
        // Every compilation reads the same files in the same order, so their spans agree.
        diagnostics
            .retain(|it| it.stops_play() || it.span.is_some_and(|span| span.is_in_file_of(file)));
        whole.diagnostics.extend(diagnostics);
        match theme.map(|theme| (game.clash_with(&theme), theme)) {
            Some((None, theme)) => game.translations.push(theme),
            Some((Some((cause, fix)), _)) => {
                whole.diagnostics.push(
                    Diagnostic::new(Code::BadValue, Span { end: 0, ..file }, cause).hint(fix),
                );
                whole.theme = None;
            }
            None => whole.theme = None,
        }
    }
    whole
}

fn compile_in(
    files: &dyn Files,
    path: &Path,
    translation: Option<usize>,
) -> Compilation<Presented> {
    clicker_compiler::compile_with(files, path, translation, crate::present).map(
        |(theme, mut parts)| {
            let game = &mut parts.page.game;
            game.summary = text::at_start(&game.description, theme.rules());
            Presented { theme, parts, translations: Vec::new() }
        },
    )
}

impl Deref for Presented {
    type Target = Theme;

    fn deref(&self) -> &Theme {
        &self.theme
    }
}

impl Presented {
    /// The variables of the page's templates.
    pub fn page(&self) -> &impl Serialize {
        &self.parts.page
    }

    pub fn title(&self) -> &str {
        &self.parts.page.game.title
    }

    pub fn language(&self) -> &str {
        &self.parts.page.game.language
    }

    /// Itself, and then its translations.
    pub fn in_each_language(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.translations)
    }

    /// Why another cannot be one of its translations, and what to do about that.
    fn clash_with(&self, other: &Self) -> Option<(String, &'static str)> {
        let language = other.language();
        if self.in_each_language().any(|it| it.language().eq_ignore_ascii_case(language)) {
            return Some((
                format!("the game is in `{language}` already"),
                "give this file another `language`",
            ));
        }
        let mut ids = other.rules().things().map(|thing| other.rules().id(thing));
        let stray = ids.find(|id| self.rules().find(id).is_none())?;
        Some((
            format!("the game has no `{stray}`"),
            "give it the id that it has in the game, or take it out",
        ))
    }

    pub fn strings(&self) -> &Strings {
        &self.parts.page.text
    }

    pub fn forms(&self) -> &FormsByName {
        &self.parts.forms
    }

    pub fn recordings(&self) -> &[Recording] {
        &self.parts.recordings
    }

    /// For a build without `--pwa`, and with no rules or core yet. `is_inline` puts the recordings in.
    pub fn config(&self, is_inline: bool) -> Config {
        let Page { game, main, look, sounds, music, .. } = &self.parts.page;
        let mut sounds = sounds.clone();
        let mut music = music.clone();
        let files = sounds.values_mut().filter_map(|sound| match sound {
            Some(Sound::Recording(address)) => Some(address),
            _ => None,
        });
        for address in files.chain(&mut music).filter(|_| is_inline) {
            let recording = self.recordings().iter().find(|it| it.name == *address);
            *address = recording.map(Recording::data_url).unwrap_or_default();
        }
        Config {
            id: game.id.clone(),
            language: game.language.clone(),
            currency: main.name.clone(),
            singular: main.singular.clone(),
            pwa: false,
            cloud: game.cloud,
            sounds,
            music,
            font: look.font_family.clone(),
            rules: String::new(),
            core: None,
        }
    }

    /// Whether the page needs the script that a plain game does without.
    pub fn needs_extras(&self) -> bool {
        let game = &self.parts.page.game;
        let Features { views, jobs, challenges, log, news, fights, slots, goods, numbers, drops } =
            self.parts.page.has;
        [views, jobs, challenges, log, news, fights, slots, goods, numbers, drops].contains(&true)
            || game.cloud.is_some()
            || !game.changes.is_empty()
    }

    pub fn time_words(&self) -> &TimeWords {
        &self.parts.time_words
    }

    /// The theme's own templates, each with its name and its text in the sources.
    pub fn templates(&self) -> &[(String, Span)] {
        &self.parts.templates
    }

    /// Has Clicker's template of this name used, and not the theme's own.
    pub fn drop_template(&mut self, name: &str) {
        self.parts.templates.retain(|(own, _)| own != name);
    }

    /// The `@import` rules that style.css must begin with.
    pub fn remote_imports(&self) -> &str {
        &self.parts.remote_imports
    }

    /// Whether `[check] allow` switches a warning off.
    pub fn allows(&self, code: Code) -> bool {
        self.parts.allowed_warnings.iter().any(|name| name == code.name())
    }
}
