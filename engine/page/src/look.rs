//! `[look]`: the font, backdrop, stylesheet and templates.

use clicker_compiler::diagnostics::Context;
use clicker_compiler::model::{self, Layout, OrFalse, Spanned};
use clicker_compiler::{Code, Diagnostic, Span};
use clicker_library::{BACKDROPS, PREFIX, SCENES, Shelf};
use serde::Serialize;

use super::assets::{Assets, Font, Role, extension, library};
use super::palette::Palette;
use super::skin::Skin;

#[derive(Serialize)]
pub(super) struct Look {
    #[serde(flatten)]
    pub(super) palette: Palette,
    skin: &'static str,
    skin_css: String,
    /// A Google Fonts family.
    pub(super) font_family: Option<String>,
    /// The URL of a woff2 file, and the weights that it has.
    font_file: Option<String>,
    font_weight: Option<String>,
    backdrop: Option<String>,
    scene: Option<String>,
    has_scene: bool,
    pub(super) layout: Layout,
    pixelated: bool,
    css: String,
}

pub(super) fn look(
    context: &mut Context,
    assets: &mut Assets,
    look: &Spanned<model::Look>,
    skin: &Skin,
) -> Look {
    let palette = Palette::new(context, look, skin);
    let mut font_family = None;
    let mut own_font = None;
    if let Some(font) = look.font.as_ref().filter(|font| !font.trim().is_empty()) {
        match &*extension(font.trim()) {
            "woff2" => own_font = assets.font(context, font.trim(), font.span),
            "ttf" | "otf" | "woff" => {
                let error = Diagnostic::new(Code::BadValue, font.span, "a font file must be woff2");
                context.report(error.hint("convert it, or name a Google Fonts family"));
            }
            _ => font_family = Some(font.trim().to_owned()),
        }
    }
    let (font_file, font_weight) = own_font.map(|Font { url, weight }| (url, weight)).unzip();
    let css = look.css.as_ref().and_then(|name| {
        let file = assets.read_text(context, &context.resolve(name.span, name), name.span)?;
        Some(assets.stylesheet(context, file, Role::Plain))
    });
    let mut picture = |shelf: &'static Shelf, name: &str, span| match name.strip_prefix(PREFIX) {
        Some(name) => Some(library::url(&palette.tint(library::find(context, shelf, name, span)?))),
        None => assets.picture(context, name, span),
    };
    let backdrop = match &look.backdrop {
        Some(name) => picture(&BACKDROPS, name, name.span),
        None => backdrop_of_scene(look).map(|svg| library::url(&palette.tint(svg))),
    };
    let (scene, has_scene) = match look.scene.as_ref().map(|scene| (&scene.value, scene.span)) {
        Some((OrFalse::Set(name), span)) => (picture(&SCENES, name, span), true),
        Some((&OrFalse::Switch(is_on), _)) => (None, is_on),
        None => (None, *look.layout != Layout::Text),
    };
    Look {
        backdrop,
        scene,
        has_scene,
        layout: *look.layout,
        pixelated: look.pixelated,
        palette,
        skin: skin.name,
        skin_css: skin.style(),
        font_family,
        font_file,
        font_weight,
        css: css.map_or("", |css| context.sources.text(css)).into(),
    }
}

/// Only one that takes the game's colours is sure to suit them.
fn backdrop_of_scene(look: &model::Look) -> Option<&'static str> {
    let OrFalse::Set(scene) = look.scene.as_deref()? else { return None };
    BACKDROPS.get(scene.strip_prefix(PREFIX)?).filter(|svg| svg.contains("currentColor"))
}

/// The files of the `templates` folder, by name.
pub(super) fn templates(
    context: &mut Context,
    assets: &mut Assets,
    look: &model::Look,
) -> Vec<(String, Span)> {
    let Some(folder) = &look.templates else { return Vec::new() };
    let span = folder.span;
    let folder = context.resolve(span, folder);
    let mut names = context.files.list(&folder).unwrap_or_else(|error| {
        context.report(context.unreadable(&folder, Some(span), error));
        Vec::new()
    });
    names.retain(|name| ["html", "css", "js", "svg", "webmanifest"].contains(&&*extension(name)));
    names.sort();
    if names.is_empty() {
        context.used.keep_folder(&folder);
    }
    let read = |name: String| {
        let mut text = assets.read_text(context, &folder.join(&name), span)?;
        if extension(&name) == "css" {
            let role = if name == "style.css" { Role::MainTemplate } else { Role::OtherTemplate };
            text = assets.stylesheet(context, text, role);
        }
        Some((name, text))
    };
    names.into_iter().filter_map(read).collect()
}
