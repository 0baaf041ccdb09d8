//! `[look]`: the font, backdrop, stylesheet and templates.

use serde::Serialize;

use super::palette::Palette;
use super::pictures::{data_url, extension, picture};
use crate::context::Context;
use crate::read::Node;
use crate::{Code, Diagnostic, Span, model};

#[derive(Serialize)]
pub(super) struct Look {
    #[serde(flatten)]
    palette: Palette,
    /// A Google Fonts family.
    font_family: Option<String>,
    /// The URL of a woff2 file.
    font_file: Option<String>,
    backdrop: Option<String>,
    scene: Option<String>,
    css: String,
}

pub(super) fn look(context: &mut Context, look: &model::Look, table: &Node) -> Look {
    let span = |key| table.get(key).span;
    let (mut font_family, mut font_file) = (None, None);
    if let Some(font) = look.font.as_deref().map(str::trim).filter(|font| !font.is_empty()) {
        match &*extension(font) {
            "woff2" => font_file = context.read_asset(font, span("font")),
            "ttf" | "otf" | "woff" => {
                let error =
                    Diagnostic::new(Code::BadValue, span("font"), "a font file must be woff2");
                context.report(error.hint("convert it, or name a Google Fonts family"));
            }
            _ => font_family = Some(font.to_owned()),
        }
    }
    let css = look.css.as_ref().and_then(|name| context.read_text_asset(name, span("css")));
    Look {
        palette: Palette::new(context, look, table),
        font_family,
        font_file: font_file.map(|bytes| data_url("font/woff2", &bytes)),
        backdrop: look.backdrop.as_ref().and_then(|name| picture(context, name, span("backdrop"))),
        scene: look.scene.as_ref().and_then(|name| picture(context, name, span("scene"))),
        css: css.map_or("", |css| context.sources.text(css)).into(),
    }
}

/// The files of the `templates` folder, by name.
pub(super) fn templates(
    context: &mut Context,
    look: &model::Look,
    table: &Node,
) -> Vec<(String, Span)> {
    let Some(folder) = &look.templates else { return Vec::new() };
    let span = table.get("templates").span;
    let path = context.sources.resolve(span, folder);
    let mut names = context.files.list(&path).unwrap_or_else(|error| {
        context.report(context.unreadable(&path, Some(span), error));
        Vec::new()
    });
    names.retain(|name| ["html", "css", "js", "svg", "webmanifest"].contains(&&*extension(name)));
    names.sort();
    let read = |name: String| {
        Some((
            context.read_text_asset(
                &std::path::Path::new(folder).join(&name).to_string_lossy(),
                span,
            )?,
            name,
        ))
    };
    names.into_iter().filter_map(read).map(|(text, name)| (name, text)).collect()
}
