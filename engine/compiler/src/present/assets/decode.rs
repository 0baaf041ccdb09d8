//! Decodes pictures, to find those that a browser could not.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};
use roxmltree::{Document, Node, ParsingOptions};

pub(super) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// A few kilobytes can stand for gigabytes of pixels. Past this many, only headers are read.
const MOST_DECODED_BYTES: u64 = 256 << 20;
/// Browsers go by the contents, so they show these too under the name of a png.
const ALSO_SHOWN: [ImageFormat; 4] =
    [ImageFormat::Gif, ImageFormat::Avif, ImageFormat::Bmp, ImageFormat::Ico];
const SAVE_AGAIN: &str = "open it in a picture editor and export it again";
const DOWNLOAD_AGAIN: &str = "download the picture itself, and not the page that shows it";

/// Why a picture will show as nothing.
pub(super) struct Flaw {
    pub(super) cause: String,
    pub(super) fix: &'static str,
}

fn flaw(cause: impl Into<String>, fix: &'static str) -> Option<Flaw> {
    Some(Flaw { cause: cause.into(), fix })
}

impl Flaw {
    pub(super) fn of_svg(text: &str) -> Option<Self> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text.trim_start_matches('\u{feff}'), options);
        let document = match document {
            Ok(document) if document.root_element().has_tag_name("svg") => document,
            Ok(_) => return Self::of_other(text.as_bytes()),
            Err(error) if text.contains("<svg") && !is_web_page(text.as_bytes()) => {
                return flaw(format!("its XML is broken ({error})"), SAVE_AGAIN);
            }
            Err(_) => return Self::of_other(text.as_bytes()),
        };
        if !document.root_element().has_tag_name((SVG_NAMESPACE, "svg")) {
            return flaw(
                "it has no `xmlns`",
                "its <svg> tag needs xmlns=\"http://www.w3.org/2000/svg\"",
            );
        }
        let links_out = |node: Node| {
            let mut links = node.attributes().filter(|attribute| attribute.name() == "href");
            node.has_tag_name("image")
                && links.any(|link| !link.value().trim().starts_with("data:"))
        };
        if document.descendants().any(links_out) {
            let fix = "embed that picture in the svg, or name it in place of the svg";
            return flaw("it links to another picture, which browsers will not load", fix);
        }
        None
    }

    /// Of a file that is not the kind of picture that its name says.
    fn of_other(bytes: &[u8]) -> Option<Self> {
        if bytes.trim_ascii().is_empty() {
            flaw("the file is empty", "copy or download it again")
        } else if is_web_page(bytes) {
            flaw("it is a web page", DOWNLOAD_AGAIN)
        } else {
            flaw("it is not the kind of picture that its name says", SAVE_AGAIN)
        }
    }
}

fn is_web_page(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase().contains("<html")
}

#[derive(Default)]
pub(super) struct Decoder {
    decoded_bytes: u64,
}

impl Decoder {
    /// Of a picture made of pixels.
    pub(super) fn flaw(&mut self, bytes: &[u8]) -> Option<Flaw> {
        match image::guess_format(bytes) {
            Ok(format) if ALSO_SHOWN.contains(&format) => None,
            Ok(format) if format.reading_enabled() => match self.decode(bytes) {
                Ok(_) | Err(ImageError::Limits(_) | ImageError::Unsupported(_)) => None,
                Err(_) => flaw("it is damaged or cut short", SAVE_AGAIN),
            },
            _ => Flaw::of_other(bytes),
        }
    }

    fn decode(&mut self, bytes: &[u8]) -> ImageResult<Option<DynamicImage>> {
        let mut decoder =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        if decoder.total_bytes() > MOST_DECODED_BYTES - self.decoded_bytes {
            return Ok(None);
        }
        self.decoded_bytes += decoder.total_bytes();
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(Some(picture))
    }
}

/// A picture as PNGs that fit squares of these sizes.
pub(super) fn thumbnails(bytes: &[u8], sizes: [u32; 2]) -> Option<[Vec<u8>; 2]> {
    let picture = Decoder::default().decode(bytes).ok()??;
    let [first, second] = sizes.map(|size| {
        let mut png = Cursor::new(Vec::new());
        picture.thumbnail(size, size).to_rgba8().write_to(&mut png, ImageFormat::Png).ok()?;
        Some(png.into_inner())
    });
    Some([first?, second?])
}
