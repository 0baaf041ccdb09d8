//! Turns and shrinks a picture that is made of pixels.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, ImageResult, RgbaImage,
    imageops,
};

use super::{Flaw, Picture, strip};

/// A few kilobytes can stand for gigabytes of pixels.
pub(super) const MOST_PIXELS: u64 = 64_000_000;
const MOST_DECODED_BYTES: u64 = 256 << 20;
const JPEG_QUALITY: u8 = 85;
/// A longer colour profile would outweigh the picture.
const LONGEST_PROFILE: usize = 10_000;
/// A picture with few colours can grow by being shrunk. This much growth is accepted.
const SPARE_BYTES: usize = 20_000;

pub(super) fn too_many_pixels() -> Flaw {
    Flaw::new("it has too many pixels", "save it smaller: 1,920 pixels across fill any window")
}

pub(super) fn clean(bytes: &[u8], format: ImageFormat, side: u32) -> Result<Picture, Flaw> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(|_| Flaw::damaged())?;
    let (width, height) = decoder.dimensions();
    let decoded_pixels = u64::from(width) * u64::from(height);
    if decoded_pixels > MOST_PIXELS || decoder.total_bytes() > MOST_DECODED_BYTES {
        return Err(too_many_pixels());
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten().filter(|it| is_small_rgb_profile(it));
    let mut image = DynamicImage::from_decoder(decoder).map_err(|_| Flaw::damaged())?;

    let is_upright = orientation == Orientation::NoTransforms;
    let fits = width.max(height) <= side;
    let stripped = strip::strip(bytes, format);
    let picture = |bytes: Vec<u8>, format: ImageFormat| Picture {
        bytes: bytes.into(),
        media_type: format.to_mime_type(),
        decoded_pixels,
    };
    // Only the first frame of an animation has been decoded.
    if let Some(stripped) = &stripped
        && (stripped.is_animated || (is_upright && fits))
    {
        return Ok(picture(stripped.bytes.clone(), format));
    }

    if !fits {
        image = shrink(image, side);
    }
    image.apply_orientation(orientation);
    let (encoded, new_format) = encode(image, format, profile).map_err(|_| Flaw::damaged())?;
    match stripped {
        Some(stripped) if is_upright && encoded.len() > 2 * stripped.bytes.len() + SPARE_BYTES => {
            Ok(picture(stripped.bytes, format))
        }
        _ => Ok(picture(encoded, new_format)),
    }
}

fn is_small_rgb_profile(profile: &[u8]) -> bool {
    profile.len() <= LONGEST_PROFILE && profile.get(16..20) == Some(b"RGB ")
}

fn shrink(image: DynamicImage, side: u32) -> DynamicImage {
    if image.color().has_alpha() {
        shrink_with_alpha(image.into_rgba8(), side).into()
    } else {
        image.thumbnail(side, side)
    }
}

/// Colours are weighed by their opacity, or those of clear pixels would show as a fringe.
pub(super) fn shrink_with_alpha(mut image: RgbaImage, side: u32) -> RgbaImage {
    for pixel in image.pixels_mut() {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel.0[..3] {
            *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
    let longest = u64::from(image.width().max(image.height()));
    let [width, height] = [image.width(), image.height()]
        .map(|length| (u64::from(length) * u64::from(side) / longest).max(1) as u32);
    let mut small = imageops::thumbnail(&image, width, height);
    for pixel in small.pixels_mut() {
        let alpha = u32::from(pixel[3]).max(1);
        for channel in &mut pixel.0[..3] {
            *channel = (u32::from(*channel) * 255 / alpha).min(255) as u8;
        }
    }
    small
}

/// A drawing stays sharp as a PNG, and a photo is many times smaller as a JPEG.
fn encode(
    image: DynamicImage,
    original: ImageFormat,
    profile: Option<Vec<u8>>,
) -> ImageResult<(Vec<u8>, ImageFormat)> {
    let with_alpha = DynamicImage::from(image.into_rgba8());
    if with_alpha.as_bytes().chunks(4).any(|pixel| pixel[3] < u8::MAX) {
        return Ok((as_png(&with_alpha, profile)?, ImageFormat::Png));
    }
    let opaque = DynamicImage::from(with_alpha.into_rgb8());
    let mut jpeg = Vec::new();
    write(&opaque, JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY), profile.clone())?;
    if original != ImageFormat::Jpeg {
        let png = as_png(&opaque, profile)?;
        if png.len() < 2 * jpeg.len() {
            return Ok((png, ImageFormat::Png));
        }
    }
    Ok((jpeg, ImageFormat::Jpeg))
}

fn as_png(image: &DynamicImage, profile: Option<Vec<u8>>) -> ImageResult<Vec<u8>> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
    write(image, encoder, profile)?;
    Ok(png)
}

fn write(
    image: &DynamicImage,
    mut encoder: impl ImageEncoder,
    profile: Option<Vec<u8>>,
) -> ImageResult<()> {
    if let Some(profile) = profile {
        encoder.set_icc_profile(profile).map_err(image::ImageError::Unsupported)?;
    }
    encoder.write_image(image.as_bytes(), image.width(), image.height(), image.color().into())
}
