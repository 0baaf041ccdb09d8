//! Icons and other pictures.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clicker_compiler::diagnostics::Context;
use clicker_compiler::{Code, Diagnostic, Span, plain_path};
use clicker_library::{PICTURES, PREFIX};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde::Serialize;

use super::{Assets, FileKey, data_url, extension, library};
use crate::live::Live;
use crate::picture::{self, BACKDROP_SIDE, Flaw, ICON_SIDE, Picture};

/// What would end a quoted CSS string or a URL. The rest stays as it is and compresses well.
pub(super) const UNSAFE_IN_URL: &AsciiSet =
    &CONTROLS.add(b'"').add(b'\'').add(b'#').add(b'%').add(b'\\').add(b'<').add(b'>');
/// Over four times a whole game without it.
const LARGE_BYTES: usize = 500_000;
/// About eighty photos from a phone.
const MOST_PIXELS_IN_ALL: u64 = 1_000_000_000;
/// A longer URL is not repeated for the tab's icon or the installed game's.
const LONGEST_REPEATED_URL: usize = 64_000;
const TAB_SIDE: u32 = 64;

#[derive(Clone, Serialize)]
pub(crate) struct Icon {
    emoji: Option<String>,
    /// Its place in `pictures`.
    picture: Option<usize>,
    /// For one that changes: which of `choices` shows. The two above are then the first's.
    pub(crate) by: Option<Live>,
    pub(crate) choices: Vec<Icon>,
}

impl Icon {
    fn new(emoji: Option<String>, picture: Option<usize>) -> Self {
        Self { emoji, picture, by: None, choices: Vec::new() }
    }
}

/// The URLs of the main button's picture for use outside the page, made smaller if it is large.
#[derive(Default, Serialize)]
pub(crate) struct Emblem {
    tab: Option<String>,
    app: Option<String>,
}

#[derive(Clone)]
pub(super) struct Loaded {
    url: Rc<str>,
    bytes: Arc<[u8]>,
    /// Its index in `icon_urls`, once it has been used as an icon.
    icon: Option<usize>,
}

impl Assets {
    pub(crate) fn icon(&mut self, context: &mut Context, name: &str, span: Span) -> Option<Icon> {
        let name = Some(name.trim()).filter(|name| !name.is_empty())?;
        if let Some(name) = name.strip_prefix(PREFIX) {
            let url = library::url(library::find(context, &PICTURES, name, span)?);
            return Some(Icon::new(None, Some(self.icon_urls.insert_full(url).0)));
        }
        // A short sign, such as `$` or `XP`, will do for an emoji.
        if name.chars().filter(char::is_ascii).count() <= 3 && name.chars().count() <= 16 {
            if name.len() == 3 && name.chars().all(|c| c.is_ascii_lowercase()) {
                let message = format!("this shows the letters `{name}`, and no picture");
                let hint = "write an emoji, or name a picture; for letters, write them as capitals";
                context.report(Diagnostic::new(Code::WordAsIcon, span, message).hint(hint));
            }
            return Some(Icon::new(Some(name.into()), None));
        }
        let path = picture_path(context, name, span)?;
        self.url(context, &path, span, ICON_SIDE)?;
        let loaded = self.pictures.get_mut(&(FileKey::of(context, &path), ICON_SIDE))?.as_mut()?;
        if loaded.icon.is_none() {
            loaded.icon = Some(self.icon_urls.insert_full(loaded.url.to_string()).0);
        }
        Some(Icon::new(None, loaded.icon))
    }

    /// A picture's URL. The page shows it as an image, in which no script runs and nothing is fetched.
    pub(crate) fn picture(
        &mut self,
        context: &mut Context,
        name: &str,
        span: Span,
    ) -> Option<String> {
        let path = picture_path(context, name, span)?;
        self.url(context, &path, span, BACKDROP_SIDE).map(|url| url.to_string())
    }

    pub(crate) fn emblem(&self, icon: Option<&Icon>) -> Emblem {
        match icon.and_then(|icon| self.icon_urls.get_index(icon.picture?)) {
            Some(url) => Emblem { tab: small_copy(url, TAB_SIDE), app: small_copy(url, ICON_SIDE) },
            None => Emblem::default(),
        }
    }

    pub(super) fn url(
        &mut self,
        context: &mut Context,
        path: &Path,
        span: Span,
        side: u32,
    ) -> Option<Rc<str>> {
        let key = (FileKey::of(context, path), side);
        if !self.pictures.contains_key(&key) {
            let loaded = self.load(context, path, span, side);
            self.pictures.insert(key.clone(), loaded);
        }
        let loaded = self.pictures[&key].clone()?;
        let largest = self.largest_sides.entry(plain_path(path)).or_default();
        if side > *largest {
            *largest = side;
            context.used.insert(path, loaded.bytes);
        }
        Some(loaded.url)
    }

    fn load(
        &mut self,
        context: &mut Context,
        path: &Path,
        span: Span,
        side: u32,
    ) -> Option<Loaded> {
        let name = path.to_string_lossy();
        let bytes = self.read_uncounted(context, path, span)?;
        let cleaned = if self.pixels_decoded > MOST_PIXELS_IN_ALL {
            let cause = "the theme's pictures pass 1,000 million pixels here".into();
            Err(Flaw { cause, fix: "save the largest smaller" })
        } else {
            picture::clean(&name, &bytes, side)
        };
        let picture = match cleaned {
            Ok(picture) => picture,
            Err(Flaw { cause, fix }) => {
                let message = format!("`{name}` would show as nothing: {cause}");
                context.report(Diagnostic::new(Code::BlankPicture, span, message).hint(fix));
                // None of it is kept, as what cannot be read cannot be rid of its metadata.
                return Some(Loaded { url: "data:,".into(), bytes: Arc::default(), icon: None });
            }
        };
        self.pixels_decoded += picture.decoded_pixels;
        self.count(context, picture.bytes.len(), span)?;
        if picture.bytes.len() > LARGE_BYTES {
            let size = picture.bytes.len() as f64 / 1e6;
            let message =
                format!("`{name}` adds {size:.1} MB, which players wait for before the game shows");
            let fix = "save it smaller, or as webp: 256 pixels are enough for an icon, and 1,600 for a backdrop";
            context.report(Diagnostic::new(Code::LargePicture, span, message).hint(fix));
        }
        Some(Loaded { url: url_of(&picture).into(), bytes: picture.bytes, icon: None })
    }
}

fn url_of(picture: &Picture) -> String {
    match picture.media_type {
        "image/svg+xml" => {
            format!("data:image/svg+xml,{}", percent_encode(&picture.bytes, UNSAFE_IN_URL))
        }
        media_type => data_url(media_type, &picture.bytes),
    }
}

fn small_copy(url: &str, side: u32) -> Option<String> {
    if url.len() <= LONGEST_REPEATED_URL {
        return Some(url.into());
    }
    let bytes = BASE64_STANDARD.decode(url.split_once(";base64,")?.1).ok()?;
    let small = picture::clean("", &bytes, side).ok()?;
    let uncompressed_bytes = 4 * side as usize * side as usize;
    if small.bytes.len() <= uncompressed_bytes { Some(url_of(&small)) } else { None }
}

pub(super) fn is_picture(name: &str) -> bool {
    picture::EXTENSIONS.contains(&&*extension(name))
}

/// The file that `name` means, if that is a picture's name.
fn picture_path(context: &mut Context, name: &str, span: Span) -> Option<PathBuf> {
    if name.contains("://") {
        let error = Diagnostic::new(Code::BadValue, span, "a picture is a file, not a web address");
        return context.fail(error.hint("save it beside the theme, and name that file"));
    }
    if !is_picture(name) {
        let fix = "name an svg, png, jpg, webp, gif or avif file, or one of Clicker's own as `clicker:NAME`; \
                   an `icon` may also be an emoji";
        let message = format!("`{name}` is not a picture that Clicker can use");
        return context.fail(Diagnostic::new(Code::BadValue, span, message).hint(fix));
    }
    Some(context.resolve(span, name))
}
