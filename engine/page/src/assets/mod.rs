//! Pictures, fonts and stylesheets, which travel inside the game's own files as `data:` URLs.

mod fonts;
pub(super) mod library;
mod pictures;
mod recordings;
mod stylesheets;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clicker_compiler::diagnostics::Context;
use clicker_compiler::{Code, Diagnostic, Span};
use indexmap::{IndexMap, IndexSet};

pub(super) use fonts::Font;
pub(super) use pictures::{Emblem, Icon};
pub use recordings::Recording;
pub(super) use stylesheets::Role;

const MOST_BYTES_EACH: u64 = 16 << 20;
const MOST_BYTES_IN_ALL: usize = 64 << 20;

/// Reads each file once, however often and by whatever name it is used.
#[derive(Default)]
pub(super) struct Assets {
    /// Each picture that has been opened, by its file and its longest side. `None` for a mistake.
    pictures: HashMap<(FileKey, u32), Option<pictures::Loaded>>,
    /// The largest side at which each picture is shown.
    largest_sides: HashMap<PathBuf, u32>,
    /// The URL of each different picture of an icon.
    icon_urls: IndexSet<String>,
    /// The `@import` rules for other sites, which browsers follow only at the top of a stylesheet.
    pub(super) remote_imports: IndexSet<String>,
    /// By the path that they were read from.
    pub(super) recordings: IndexMap<PathBuf, Recording>,
    bytes_used: usize,
    pixels_decoded: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum FileKey {
    Identity(u64),
    Path(PathBuf),
}

impl FileKey {
    fn of(context: &Context, path: &Path) -> Self {
        context.files.identity(path).map_or_else(|| Self::Path(path.into()), Self::Identity)
    }
}

impl Assets {
    pub(super) fn icon_urls(&self) -> Vec<String> {
        self.icon_urls.iter().cloned().collect()
    }

    /// Counts bytes that go into the game. `None` once there are too many.
    fn count(&mut self, context: &mut Context, bytes: usize, span: Span) -> Option<()> {
        self.has_room()?;
        self.bytes_used += bytes;
        self.has_room().or_else(|| {
            let message =
                "the theme's pictures, sounds, fonts, styles and templates pass 64 MiB here";
            let hint = "every player downloads them all, so save the largest smaller";
            context.fail(Diagnostic::new(Code::Limit, span, message).hint(hint))
        })
    }

    fn has_room(&self) -> Option<()> {
        if self.bytes_used <= MOST_BYTES_IN_ALL { Some(()) } else { None }
    }

    fn read_uncounted(&self, context: &mut Context, path: &Path, span: Span) -> Option<Vec<u8>> {
        self.has_room()?;
        let too_large = "a picture, sound, font, stylesheet or template may have 16 MiB";
        context.read(path, Some(span), MOST_BYTES_EACH, too_large)
    }

    fn read(&mut self, context: &mut Context, path: &Path, span: Span) -> Option<Vec<u8>> {
        let bytes = self.read_uncounted(context, path, span)?;
        self.count(context, bytes.len(), span)?;
        Some(bytes)
    }

    /// Reads a text file that is named at `span` into the sources.
    pub(super) fn read_text(
        &mut self,
        context: &mut Context,
        path: &Path,
        span: Span,
    ) -> Option<Span> {
        let bytes = self.read(context, path, span)?;
        context.add_source(path, &bytes)
    }
}

pub(super) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
}

/// Of a file that is built in as it is.
fn media_type(name: &str) -> Option<&'static str> {
    Some(match &*extension(name) {
        "cur" | "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        "woff" => "font/woff",
        "ttf" => "font/ttf",
        "otf" => "font/otf",
        _ => return None,
    })
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}
