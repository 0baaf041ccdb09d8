//! Takes out of an SVG what its editor noted there, which can name a person and their folders.

use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use roxmltree::{Document, Node, ParsingOptions};

use super::{Flaw, Picture, SAVE_AGAIN, clean_pixels, is_web_page, raster};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Any other namespace is an editor's own.
const DRAWN_NAMESPACES: [&str; 5] = [
    NAMESPACE,
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/1998/Math/MathML",
    "http://www.w3.org/XML/1998/namespace",
];

pub(super) fn clean(bytes: &[u8], side: u32) -> Result<Picture, Flaw> {
    let text = clicker_compiler::decode(bytes).map_err(|_| Flaw::of_other_file(bytes))?;
    let text = text.trim();
    let document = parse(text)?;

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut decoded_pixels = 0;
    for node in document.descendants() {
        if is_note(node) {
            edits.push((node.range(), String::new()));
        }
        for attribute in node.attributes() {
            if is_foreign(attribute.namespace()) {
                edits.push((attribute.range(), String::new()));
            } else if attribute.name() == "href"
                && (node.has_tag_name("image") || node.has_tag_name("feImage"))
                && let Some(picture) = embedded(node, attribute.value(), side)?
            {
                let data = BASE64_STANDARD.encode(&picture.bytes);
                edits.push((
                    attribute.range_value(),
                    format!("data:{};base64,{data}", picture.media_type),
                ));
                decoded_pixels += picture.decoded_pixels;
            }
        }
        if decoded_pixels > 2 * raster::MOST_PIXELS {
            return Err(raster::too_many_pixels());
        }
    }

    edits.sort_by_key(|(range, _)| range.start);
    let mut cleaned = String::new();
    let mut copied = 0;
    for (range, replacement) in edits {
        // One that starts earlier is inside an element that has gone.
        if range.start >= copied {
            cleaned += &text[copied..range.start];
            cleaned += &replacement;
            copied = range.end;
        }
    }
    cleaned += &text[copied..];
    Ok(Picture {
        bytes: cleaned.trim().as_bytes().into(),
        media_type: "image/svg+xml",
        decoded_pixels,
    })
}

fn parse(text: &str) -> Result<Document<'_>, Flaw> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    match Document::parse_with_options(text, options) {
        Ok(document) if document.root_element().has_tag_name((NAMESPACE, "svg")) => Ok(document),
        Ok(document) if document.root_element().has_tag_name("svg") => {
            let fix = "its <svg> tag needs xmlns=\"http://www.w3.org/2000/svg\"";
            Err(Flaw::new("it has no `xmlns`", fix))
        }
        Err(error) if text.contains("<svg") && !is_web_page(text.as_bytes()) => {
            Err(Flaw::new(format!("its XML is broken ({error})"), SAVE_AGAIN))
        }
        _ => Err(Flaw::of_other_file(text.as_bytes())),
    }
}

/// A comment that starts with `!` is a licence, by the custom of minifiers.
fn is_note(node: Node) -> bool {
    if node.is_comment() {
        return !node.text().is_some_and(|text| text.starts_with('!'));
    }
    node.is_pi()
        || is_foreign(node.tag_name().namespace())
        || ["metadata", "title", "desc"].into_iter().any(|name| node.has_tag_name(name))
}

fn is_foreign(namespace: Option<&str>) -> bool {
    namespace.is_some_and(|namespace| !DRAWN_NAMESPACES.contains(&namespace))
}

/// The photo in a `data:` address, if there is one.
fn embedded(node: Node, address: &str, side: u32) -> Result<Option<Picture>, Flaw> {
    if node.has_tag_name("image") && !address.trim().starts_with("data:") {
        let fix = "embed that picture in the svg, or name it in place of the svg";
        return Err(Flaw::new("it links to another picture, which browsers will not load", fix));
    }
    match address.split_once(";base64,") {
        Some((kind, data)) if !kind.contains("svg") && !data.trim().is_empty() => {
            let data = data.replace(char::is_whitespace, "");
            let bytes = BASE64_STANDARD.decode(data).map_err(|_| Flaw::damaged())?;
            clean_pixels(&bytes, side).map(Some)
        }
        _ => Ok(None),
    }
}
