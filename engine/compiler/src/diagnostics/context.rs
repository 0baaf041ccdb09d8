//! What every pass shares: the files, the sources read so far, and the diagnostics.

use std::path::Path;

use super::{Code, Diagnostic, Hint, suggest};
use crate::sources::{FileError, Files, Sources, Span, decode};

/// Past this many, the rest are no help, and looking for near misses would take long.
const MOST_DIAGNOSTICS: usize = 200;

pub(crate) struct Context<'f> {
    pub(crate) files: &'f dyn Files,
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) skips_assets: bool,
}

impl<'f> Context<'f> {
    pub(crate) fn new(files: &'f dyn Files) -> Self {
        Self { files, sources: Sources::default(), diagnostics: Vec::new(), skips_assets: false }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports a mistake that leaves no result.
    pub(crate) fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.report(diagnostic);
        None
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub(crate) fn is_flooded(&self) -> bool {
        self.diagnostics.len() >= MOST_DIAGNOSTICS && self.has_errors()
    }

    pub(crate) fn read_source(
        &mut self,
        path: &Path,
        named_at: Option<Span>,
        limit: u64,
        too_large: &str,
    ) -> Option<Span> {
        let bytes = self.read(path, named_at, limit, too_large)?;
        self.add_source(path, &bytes)
    }

    pub(crate) fn add_source(&mut self, path: &Path, bytes: &[u8]) -> Option<Span> {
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

    pub(crate) fn read(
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

    pub(crate) fn unreadable(&self, path: &Path, at: Option<Span>, error: FileError) -> Diagnostic {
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
