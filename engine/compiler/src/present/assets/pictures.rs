//! Icons and other pictures.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;

use super::{Assets, FileKey, data_url, decode, extension, media_type};
use crate::diagnostics::Context;
use crate::model::Key;
use crate::{Code, Diagnostic, Span};

/// What would end a quoted CSS string or a URL. The rest stays as it is and compresses well.
const UNSAFE_IN_URL: &AsciiSet =
    &CONTROLS.add(b'"').add(b'\'').add(b'#').add(b'%').add(b'\\').add(b'<').add(b'>');
/// Over four times a whole game without it.
const LARGE_BYTES: usize = 500_000;
/// A longer URL is not repeated for the tab's icon or the installed game's.
const LONGEST_REPEATED_URL: usize = 64_000;
const TAB_PIXELS: u32 = 64;
const APP_PIXELS: u32 = 256;

#[derive(Clone, Serialize)]
pub(in crate::present) struct Icon {
    emoji: Option<String>,
    /// Its place in `pictures`.
    picture: Option<usize>,
}

/// The URLs of the main button's picture for use outside the page, made smaller if it is large.
#[derive(Default, Serialize)]
pub(in crate::present) struct Emblem {
    tab: Option<String>,
    app: Option<String>,
}

impl Assets {
    pub(in crate::present) fn icon(
        &mut self,
        context: &mut Context,
        icon: &Key<String>,
    ) -> Option<Icon> {
        let written = icon.as_ref().filter(|icon| !icon.trim().is_empty())?;
        let (icon, span) = (written.trim(), written.span);
        // A short sign, such as `$` or `XP`, will do for an emoji.
        if icon.chars().filter(char::is_ascii).count() <= 3 && icon.chars().count() <= 16 {
            return Some(Icon { emoji: Some(icon.into()), picture: None });
        }
        let path = picture_path(context, icon, span)?;
        let key = FileKey::of(context, &path);
        if !self.icons.contains_key(&key) {
            let place = self.url(context, &path, span).map(|url| self.icon_urls.insert_full(url).0);
            self.icons.insert(key.clone(), place.map(|_| Icon { emoji: None, picture: place }));
        }
        self.icons[&key].clone()
    }

    /// A picture's URL. The page shows it as an image, in which no script runs and nothing is fetched.
    pub(in crate::present) fn picture(
        &mut self,
        context: &mut Context,
        name: &str,
        span: Span,
    ) -> Option<String> {
        let path = picture_path(context, name, span)?;
        self.url(context, &path, span).map(|url| url.to_string())
    }

    pub(in crate::present) fn emblem(&self, icon: Option<&Icon>) -> Emblem {
        let Some(url) = icon.and_then(|icon| self.icon_urls.get_index(icon.picture?)) else {
            return Emblem::default();
        };
        if url.len() <= LONGEST_REPEATED_URL {
            return Emblem { tab: Some(url.to_string()), app: Some(url.to_string()) };
        }
        let bytes =
            url.split_once(";base64,").and_then(|(_, data)| BASE64_STANDARD.decode(data).ok());
        let small = bytes.and_then(|bytes| decode::thumbnails(&bytes, [TAB_PIXELS, APP_PIXELS]));
        let [tab, app] =
            small.map_or([None, None], |both| both.map(|png| Some(data_url("image/png", &png))));
        Emblem { tab, app }
    }

    fn url(&mut self, context: &mut Context, path: &Path, span: Span) -> Option<Rc<str>> {
        let key = FileKey::of(context, path);
        if !self.urls.contains_key(&key) {
            let url = self.load(context, path, span);
            self.urls.insert(key.clone(), url.map(Rc::from));
        }
        self.urls[&key].clone()
    }

    fn load(&mut self, context: &mut Context, path: &Path, span: Span) -> Option<String> {
        let name = path.to_string_lossy();
        let bytes = self.read(context, path, span)?;
        if extension(&name) != "svg" {
            self.inspect(context, &name, &bytes, span);
            return Some(data_url(media_type(&name)?, &bytes));
        }
        let file = context.add_source(path, &bytes)?;
        let svg = context.sources.text(file).trim();
        if !svg.contains(decode::SVG_NAMESPACE) {
            let error =
                Diagnostic::new(Code::BadValue, span, format!("browsers will not show `{name}`"));
            return context.fail(error.hint(decode::Flaw::of_svg(svg)?.fix));
        }
        let (url, svg) = (utf8_percent_encode(svg, UNSAFE_IN_URL).to_string(), svg.to_owned());
        self.inspect(context, &name, svg.as_bytes(), span);
        Some(format!("data:image/svg+xml,{url}"))
    }

    /// Warns of a picture that will show as nothing, or slow the first load.
    pub(super) fn inspect(&mut self, context: &mut Context, name: &str, bytes: &[u8], span: Span) {
        let flaw = match &*extension(name) {
            "svg" => decode::Flaw::of_svg(&String::from_utf8_lossy(bytes)),
            _ => self.decoder.flaw(bytes),
        };
        if let Some(decode::Flaw { cause, fix }) = flaw {
            let message = format!("`{name}` will show as nothing: {cause}");
            context.report(Diagnostic::new(Code::BlankPicture, span, message).hint(fix));
        } else if bytes.len() > LARGE_BYTES {
            let size = bytes.len() as f64 / 1e6;
            let message =
                format!("`{name}` is {size:.1} MB, which players wait for before the game shows");
            let fix = "save it smaller, or as webp: 256 pixels are enough for an icon, and 1,600 for a backdrop";
            context.report(Diagnostic::new(Code::LargePicture, span, message).hint(fix));
        }
    }
}

/// The file that `name` means, if that is a picture's name.
fn picture_path(context: &mut Context, name: &str, span: Span) -> Option<PathBuf> {
    let error = |message: String| Diagnostic::new(Code::BadValue, span, message);
    if name.contains("://") {
        let message = "a picture is a file, not a web address".into();
        return context.fail(error(message).hint("save it beside the theme, and name that file"));
    }
    if !["svg", "png", "webp", "jpg", "jpeg"].contains(&&*extension(name)) {
        let fix = "name an svg, png, webp or jpg file; an `icon` may also be an emoji";
        let message = format!("`{name}` is not a picture that Clicker can use");
        return context.fail(error(message).hint(fix));
    }
    Some(context.sources.resolve(span, name))
}
