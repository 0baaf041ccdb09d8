//! Takes the metadata out of a file, and leaves its pixels as they are.
//!
//! Each format has a list of what stays, so that a kind of metadata which is unknown here goes too.

use image::ImageFormat;
use img_parts::Bytes;
use img_parts::jpeg::{Jpeg, JpegSegment, markers};
use img_parts::png::Png;
use img_parts::riff::RiffContent;
use img_parts::webp::{CHUNK_ANIM, CHUNK_VP8X, WebP};

/// Pixels, colours and frames.
const KEPT_IN_PNG: [&[u8; 4]; 14] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP",
    b"sBIT", b"acTL", b"fcTL", b"fdAT",
];
const KEPT_IN_WEBP: [&[u8; 4]; 7] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP"];
/// The bits of a VP8X chunk which say that there is Exif or XMP.
const WEBP_METADATA_FLAGS: u8 = 0b1100;

pub(super) struct Stripped {
    pub(super) bytes: Vec<u8>,
    pub(super) is_animated: bool,
}

/// `None` if the picture must be encoded anew.
pub(super) fn strip(bytes: &[u8], format: ImageFormat) -> Option<Stripped> {
    match format {
        ImageFormat::Png => png(bytes),
        ImageFormat::WebP => webp(bytes),
        ImageFormat::Jpeg => Some(Stripped { bytes: jpeg(bytes)?, is_animated: false }),
        ImageFormat::Gif => Some(Stripped { bytes: gif(bytes)?, is_animated: false }),
        _ => None,
    }
}

fn png(bytes: &[u8]) -> Option<Stripped> {
    let mut png = Png::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    png.chunks_mut().retain(|chunk| KEPT_IN_PNG.contains(&&chunk.kind()));
    let is_animated = png.chunk_by_type(*b"acTL").is_some();
    Some(Stripped { bytes: png.encoder().bytes().into(), is_animated })
}

fn webp(bytes: &[u8]) -> Option<Stripped> {
    let mut webp = WebP::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    webp.chunks_mut().retain(|chunk| KEPT_IN_WEBP.contains(&&chunk.id()));
    for chunk in webp.chunks_mut().iter_mut().filter(|chunk| chunk.id() == CHUNK_VP8X) {
        let mut header = chunk.content().data()?.to_vec();
        *header.first_mut()? &= !WEBP_METADATA_FLAGS;
        *chunk.content_mut() = RiffContent::Data(header.into());
    }
    let is_animated = webp.has_chunk(CHUNK_ANIM);
    Some(Stripped { bytes: webp.encoder().bytes().into(), is_animated })
}

fn jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut jpeg = Jpeg::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    jpeg.segments_mut().retain(|segment| !is_metadata(segment.marker()) || is_colour(segment));
    let scans = jpeg.segments().last()?;
    let length_of_scans = scans.len_with_entropy() - scans.len();
    let mut stripped = Vec::from(jpeg.encoder().bytes());

    // Phones put further pictures and films after the end, each with metadata of its own.
    let start = stripped.len().checked_sub(length_of_scans)?;
    let length = stripped[start..].windows(2).position(|pair| {
        pair[0] == markers::P && (pair[1] == markers::EOI || is_metadata(pair[1]))
    })?;
    stripped.truncate(start + length + 2);
    if stripped.ends_with(&[markers::EOI]) { Some(stripped) } else { None }
}

fn is_metadata(marker: u8) -> bool {
    (markers::APP0..=markers::APP15).contains(&marker) || marker == markers::COM
}

fn is_colour(segment: &JpegSegment) -> bool {
    const JFIF_WITHOUT_THUMBNAIL: usize = 14;
    let contents = segment.contents();
    match segment.marker() {
        markers::APP0 => contents.starts_with(b"JFIF") && contents.len() == JFIF_WITHOUT_THUMBNAIL,
        markers::APP2 => contents.starts_with(b"ICC_PROFILE"),
        markers::APP14 => contents.starts_with(b"Adobe"),
        _ => false,
    }
}

pub(super) fn gif(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).ok()?;
    let palette = decoder.global_palette().unwrap_or_default();
    let mut encoder =
        gif::Encoder::new(Vec::new(), decoder.width(), decoder.height(), palette).ok()?;
    encoder.set_repeat(decoder.repeat()).ok()?;
    while let Some(frame) = decoder.read_next_frame().ok()? {
        encoder.write_lzw_pre_encoded_frame(frame).ok()?;
    }
    encoder.into_inner().ok()
}
