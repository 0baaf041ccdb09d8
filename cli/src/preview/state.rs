//! What the server has to show at one moment.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use clicker_compiler::{Message, Paint, Sources};
use clicker_page::Presented;
use clicker_site::{File, News};

use crate::disk::Root;
use crate::inputs::{Inputs, Recorder, hash};
use crate::report;

pub(super) type States = tokio::sync::watch::Receiver<Arc<State>>;

#[derive(Default)]
pub(super) struct State {
    /// The last build that worked.
    pub(super) game: Option<Arc<Build>>,
    pub(super) news: News,
}

pub(super) struct Build {
    pub(super) theme: Presented,
    pub(super) writer: clicker_compiler::edit::ThemeWriter,
    pub(super) sources: Sources,
    pub(super) files: Vec<File>,
}

impl State {
    pub(super) fn is_broken(&self) -> bool {
        !self.news.errors.is_empty()
    }

    pub(super) fn rebuild(&self, root: &Root, theme: &Path) -> Result<(Self, Inputs)> {
        let recorder = Recorder::new(root.disk(theme)?);
        let built = crate::trial::build(&recorder, theme, clicker_site::Options::default());
        report::diagnostics(&built.sources, &built.diagnostics);
        // One that only stops a build is listed with the warnings, beside the running game.
        let rendered = |are_errors| {
            let chosen =
                built.diagnostics.iter().filter(|diagnostic| diagnostic.stops_play() == are_errors);
            chosen
                .map(|diagnostic| Message::from(diagnostic).render(&built.sources, Paint::Plain))
                .collect()
        };
        let errors = rendered(true);
        let warnings = rendered(false);
        let writer = built.writer();
        let game = built
            .game
            .map(|(theme, files)| Arc::new(Build { theme, writer, sources: built.sources, files }));
        // The inputs count too, since `[balance]` changes the report and none of the files.
        let inputs = recorder.finish();
        let build = game
            .as_ref()
            .map_or(self.news.build.clone(), |game| format!("{:x}", hash(&(&game.files, &inputs))));
        let state = Self {
            game: game.or_else(|| self.game.clone()),
            news: News { build, errors, warnings },
        };
        Ok((state, inputs))
    }
}
