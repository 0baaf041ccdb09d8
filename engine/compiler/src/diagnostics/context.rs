//! What every pass shares: the files, the sources read so far, and the diagnostics.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::{Code, Diagnostic, Hint, suggest};
use crate::sources::{FileError, Files, Sources, Span, UsedFiles, decode};

/// Past this many, the rest are no help, and looking for near misses would take long.
const MOST_DIAGNOSTICS: usize = 200;

/// One copy of a series, by ids.
#[derive(Clone, Debug)]
pub struct CopyOf {
    pub id: String,
    pub series: String,
    pub member: Option<String>,
    pub step: Option<String>,
}

pub struct Context<'f> {
    pub files: &'f dyn Files,
    pub sources: Sources,
    pub used: UsedFiles,
    pub diagnostics: Vec<Diagnostic>,
    pub copies: Vec<CopyOf>,
    /// The mistakes that have been reported for one copy.
    pub in_series: HashSet<(Span, &'static str)>,
    /// The places in a series that have failed for one copy.
    pub spent: HashSet<Span>,
}

impl<'f> Context<'f> {
    pub fn new(files: &'f dyn Files) -> Self {
        Self {
            files,
            sources: Sources::default(),
            used: UsedFiles::default(),
            diagnostics: Vec::new(),
            copies: Vec::new(),
            in_series: HashSet::new(),
            spent: HashSet::new(),
        }
    }

    /// A mistake in a series is reported for the first copy that shows it.
    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        let copy = diagnostic.span.and_then(Span::copy);
        let edits = diagnostic.fixes.iter_mut().flat_map(|fix| &mut fix.edits);
        let related = diagnostic.related.iter_mut().map(|related| &mut related.span);
        for span in edits.map(|edit| &mut edit.span).chain(related).chain(&mut diagnostic.span) {
            *span = span.for_copy(None);
        }
        if let Some((copy, span)) = copy.zip(diagnostic.span) {
            if !self.in_series.insert((span, diagnostic.code.name())) {
                return;
            }
            let id = format!("`{}`", self.copies[copy].id);
            if !diagnostic.message.contains(&id) {
                diagnostic.hints.push(format!("this is so in the copy {id}"));
            }
        }
        self.diagnostics.push(diagnostic);
    }

    /// Whether a mistake at `span` would be no help, so that no time need go into its hint.
    pub fn has_heard_enough_of(&self, span: Span) -> bool {
        self.is_flooded() || (span.copy().is_some() && self.spent.contains(&span.for_copy(None)))
    }

    /// Notes that what is written at `span` has a mistake, which other copies need not find again.
    pub fn give_up_on(&mut self, span: Span) {
        if span.copy().is_some() {
            self.spent.insert(span.for_copy(None));
        }
    }

    /// Reports a name that means nothing, as `describe` words it, unless that would be no help.
    pub fn report_name(&mut self, span: Span, describe: impl FnOnce(&Sources) -> Diagnostic) {
        if !self.has_heard_enough_of(span) {
            self.report(describe(&self.sources));
            self.give_up_on(span);
        }
    }

    /// Reports a mistake that leaves no result.
    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.report(diagnostic);
        None
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::stops_play)
    }

    pub fn is_flooded(&self) -> bool {
        self.diagnostics.len() >= MOST_DIAGNOSTICS && self.has_errors()
    }

    /// The file or folder that `name` means where it is written at `span`.
    pub fn resolve(&self, span: Span, name: &str) -> PathBuf {
        let folder = self.sources.path(span).parent().unwrap_or(Path::new(""));
        // A theme written on Windows must build everywhere.
        let name = name.replace('\\', "/");
        if !name.is_ascii() {
            // A Mac writes `é` in a file's name as two characters, and a keyboard as one.
            for spelling in [name.clone(), name.nfc().collect(), name.nfd().collect()] {
                let path = folder.join(spelling);
                if self.files.read(&path, 0) != Err(FileError::Missing)
                    || self.files.list(&path).is_ok()
                {
                    return path;
                }
            }
        }
        folder.join(name)
    }

    pub fn read_source(
        &mut self,
        path: &Path,
        named_at: Option<Span>,
        limit: u64,
        too_large: &str,
    ) -> Option<Span> {
        let bytes = self.read(path, named_at, limit, too_large)?;
        self.add_source(path, &bytes)
    }

    pub fn add_source(&mut self, path: &Path, bytes: &[u8]) -> Option<Span> {
        self.used.insert(path, bytes);
        let valid = match decode(bytes) {
            Ok(text) => return Some(self.sources.add(path, text)),
            Err(error) => error.valid_up_to(),
        };
        // The sound part of the file shows where the first unreadable byte is.
        let sound = decode(&bytes[..valid]).unwrap_or_default() + "\u{fffd}";
        let file = self.sources.add(path, sound);
        let span = self.sources.part(file, file.end - 1..file.end);
        let message = format!("`{}` is not UTF-8 text", path.display());
        let hint = "choose UTF-8 as the encoding in your editor's \"Save as\" window";
        self.fail(Diagnostic::new(Code::Encoding, span, message).hint(hint))
    }

    pub fn read(
        &mut self,
        path: &Path,
        at: Option<Span>,
        limit: u64,
        too_large: &str,
    ) -> Option<Vec<u8>> {
        match self.files.read(path, limit) {
            Ok(bytes) => Some(bytes),
            Err(FileError::TooLarge) => {
                let message = format!("`{}` is too large", path.display());
                self.fail(Diagnostic::new(Code::Limit, at, message).hint(too_large))
            }
            Err(error) => self.fail(self.unreadable(path, at, error)),
        }
    }

    pub fn unreadable(&self, path: &Path, at: Option<Span>, error: FileError) -> Diagnostic {
        let shown = path.display();
        let error_that = |what: &str| Diagnostic::new(Code::File, at, format!("`{shown}` {what}"));
        let is_escaped = |span| self.sources.text(span).contains('\\');
        match error {
            // In "art\tree.svg", TOML has read `\t` as a tab.
            _ if path.to_string_lossy().contains(char::is_control)
                && at.is_some_and(is_escaped) =>
            {
                let cause = "a backslash in double quotes starts an escape";
                let written = at.map_or("", |span| self.sources.text(span)).replace("\\\\", "/");
                let written = written.replace('\\', "/");
                let fix = Hint::from(format!("use `/` in the name of a file: {written}"));
                Diagnostic::new(Code::File, at, cause).hint(fix.or_write(written))
            }
            FileError::TooLarge => error_that("is too large").hint("save it smaller"),
            FileError::Outside => error_that("is outside the theme's folder")
                .hint("copy it into the theme's folder, or widen the folder with `--root`"),
            FileError::Other(cause) if at.is_none() => {
                error_that(&format!("cannot be read: {cause}")).hint("name a theme's .toml file")
            }
            FileError::Other(cause) => error_that(&format!("cannot be read: {cause}")),
            _ => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let folder = path.parent().filter(|_| !self.is_flooded());
                let others = folder.and_then(|folder| self.files.list(folder).ok());
                let others = others.iter().flatten().map(String::as_str);
                let error = error_that("does not exist");
                match (suggest::closest(&name, others), at) {
                    (Some(other), _) if other != name => {
                        let error = error.hint(Hint::meant(other).in_words());
                        match at.and_then(|span| self.last_place_of(&name, span)) {
                            Some(span) if !other.contains(['"', '\'', '\\']) => {
                                error.fix(span, other)
                            }
                            _ => error,
                        }
                    }
                    (_, Some(_)) => {
                        error.hint("a path starts from the folder of the file that names it")
                    }
                    (_, None) => error.hint("check the name, and the folder that you are in"),
                }
            }
        }
    }

    fn last_place_of(&self, part: &str, within: Span) -> Option<Span> {
        let start = self.sources.text(within).rfind(part)?;
        Some(self.sources.part(within, start..start + part.len()))
    }
}
