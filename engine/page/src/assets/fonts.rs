//! A theme's own font file.

use clicker_compiler::Span;
use clicker_compiler::diagnostics::Context;
use ttf_parser::{Face, Tag};

use super::{Assets, data_url};

pub(crate) struct Font {
    pub(crate) url: String,
    /// The weights that it has, as CSS. A browser thickens a font only if it claims no bold.
    pub(crate) weight: String,
}

impl Assets {
    pub(crate) fn font(&mut self, context: &mut Context, name: &str, span: Span) -> Option<Font> {
        let path = context.resolve(span, name);
        let bytes = self.read(context, &path, span)?;
        context.used.insert(&path, &*bytes);
        let weight = weights(&bytes).unwrap_or("400".into());
        Some(Font { url: data_url("font/woff2", &bytes), weight })
    }
}

fn weights(woff2: &[u8]) -> Option<String> {
    let font = wuff::decompress_woff2(woff2).ok()?;
    let face = Face::parse(&font, 0).ok()?;
    let axis = face.variation_axes().into_iter().find(|axis| axis.tag == Tag::from_bytes(b"wght"));
    Some(match axis {
        Some(axis) => format!("{} {}", axis.min_value, axis.max_value),
        None => face.weight().to_number().to_string(),
    })
}
