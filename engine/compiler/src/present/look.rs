//! `[look]`: the font, backdrop, stylesheet and templates.

use serde::Serialize;

use super::assets::{Assets, Font, extension};
use super::palette::Palette;
use crate::context::Context;
use crate::read::Node;
use crate::{Code, Diagnostic, Span, model};

#[derive(Serialize)]
pub(super) struct Look {
    #[serde(flatten)]
    palette: Palette,
    /// A Google Fonts family.
    font_family: Option<String>,
    /// The URL of a woff2 file, and the weights that it has.
    font_file: Option<String>,
    font_weight: Option<String>,
    backdrop: Option<String>,
    scene: Option<String>,
    css: String,
}

pub(super) fn look(
    context: &mut Context,
    assets: &mut Assets,
    look: &model::Look,
    table: &Node,
) -> Look {
    let span = |key| table.get(key).span;
    let (mut font_family, mut own_font) = (None, None);
    if let Some(font) = look.font.as_deref().map(str::trim).filter(|font| !font.is_empty()) {
        match &*extension(font) {
            "woff2" => own_font = assets.font(context, font, span("font")),
            "ttf" | "otf" | "woff" => {
                let error =
                    Diagnostic::new(Code::BadValue, span("font"), "a font file must be woff2");
                context.report(error.hint("convert it, or name a Google Fonts family"));
            }
            _ => font_family = Some(font.to_owned()),
        }
    }
    let (font_file, font_weight) = own_font.map(|Font { url, weight }| (url, weight)).unzip();
    let css = look.css.as_ref().map(|name| context.sources.resolve(span("css"), name));
    let css = css.and_then(|path| assets.read_text(context, &path, span("css")));
    let css = css.map(|file| assets.stylesheet(context, file, false));
    let mut picture =
        |name: &Option<String>, key| assets.picture(context, name.as_ref()?, span(key));
    Look {
        backdrop: picture(&look.backdrop, "backdrop"),
        scene: picture(&look.scene, "scene"),
        palette: Palette::new(context, look, table),
        font_family,
        font_file,
        font_weight,
        css: css.map_or("", |css| context.sources.text(css)).into(),
    }
}

/// The files of the `templates` folder, by name.
pub(super) fn templates(
    context: &mut Context,
    assets: &mut Assets,
    look: &model::Look,
    table: &Node,
) -> Vec<(String, Span)> {
    let Some(folder) = &look.templates else { return Vec::new() };
    let span = table.get("templates").span;
    let folder = context.sources.resolve(span, folder);
    let mut names = context.files.list(&folder).unwrap_or_else(|error| {
        context.report(context.unreadable(&folder, Some(span), error));
        Vec::new()
    });
    names.retain(|name| ["html", "css", "js", "svg", "webmanifest"].contains(&&*extension(name)));
    names.sort();
    let read = |name: String| {
        let mut text = assets.read_text(context, &folder.join(&name), span)?;
        if extension(&name) == "css" {
            text = assets.stylesheet(context, text, name == "style.css");
        }
        Some((name, text))
    };
    names.into_iter().filter_map(read).collect()
}
